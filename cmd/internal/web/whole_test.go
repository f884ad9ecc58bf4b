package web

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// onAPhone has a test go on at a phone's size, with touch.
func (b *tab) onAPhone() {
	b.do(chromedp.EmulateViewport(390, 780, chromedp.EmulateTouch))
	b.t.Cleanup(func() { b.do(chromedp.EmulateViewport(1280, 720)) })
}

// takeLessons does each task by a gesture, and plays the short battle that ends the course.
func (p *player) takeLessons(game string) {
	p.goTo("#/new/" + game)
	p.push(".welcome .learn")
	for !await[struct{ Free bool }](p.tab, `document.querySelector(".guide") && {Free: !!document.querySelector(".to-battle")}`).Free {
		for view := p.position(); view != nil; view = p.position() {
			p.give(view, p.open(p.gameID()).Guide.Answer)
		}
		p.text(`window.last = document.querySelector(".stage")`)
		p.push(".guide.done .onwards")
		await[bool](p.tab, "!last.isConnected")
	}
	if p.listed > 0 {
		p.t.Errorf("%d tasks could not be done by a gesture", p.listed)
	}
	p.playOut(must(catalogue.Rules(game)), true)
	p.shows(".cover", "That is the whole game")
	for _, l := range ask[course](p.site, "course/"+game, nil).Lessons {
		if !l.Done {
			p.t.Errorf("%s is not done", l.Name)
		}
	}
}

func TestEveryLessonByMouse(t *testing.T) {
	for _, game := range wargames {
		t.Run(game, func(t *testing.T) {
			(&player{tab: visit(launch(t), newSite(t, seeded))}).takeLessons(game)
		})
	}
}

// A full battle takes some hundreds of clicks, so without SANDTABLE_FULL_BATTLES the short ones stand for them.
func TestFullBattlesByMouse(t *testing.T) {
	if os.Getenv("SANDTABLE_FULL_BATTLES") == "" {
		t.Skip("set SANDTABLE_FULL_BATTLES")
	}
	for _, name := range append(wargames, "blitzkrieg as Red") {
		t.Run(name, func(t *testing.T) {
			p := &player{tab: visit(launch(t), newSite(t, seeded))}
			game, red := strings.CutSuffix(name, " as Red")
			seats := []string{Person, "scripted"}
			if red {
				seats = []string{"scripted", Person}
			}
			p.goTo("#/game/" + p.begin(game, seats...).id())
			p.playOut(must(catalogue.Rules(game)), false)
			p.shows(".cover", "Review it")
			t.Logf("%d clicks for %d decisions, %d from the list", p.clicks, p.decisions, p.listed)
		})
	}
}

// openBattle opens the short battle of evolution or, with SANDTABLE_FULL_BATTLES, a full one, against the script.
func (b *tab) openBattle() {
	if os.Getenv("SANDTABLE_FULL_BATTLES") != "" {
		b.goTo("#/game/" + b.begin("evolution", Person, "scripted").id())
		return
	}
	g := must(b.liveGame(b.exercise(lessonKind, "evolution", "battle").id()))
	g.Seats[1] = "scripted"
	b.goTo("#/game/" + g.id)
}

func TestEvolutionByTouch(t *testing.T) {
	p := &player{tab: visit(launch(t), newSite(t, seeded)), touch: true}
	p.onAPhone()
	p.openBattle()
	p.playOut(must(catalogue.Rules("evolution")), false)
	p.shows(".cover", "Review it")
	if t.Logf("%d taps for %d decisions, %d from the list", p.clicks, p.decisions, p.listed); 2*p.listed > p.decisions {
		t.Error("too many actions could not be given by touch")
	}
}

func (b *tab) keys(keys ...string) {
	for _, key := range keys {
		await[bool](b, "true")
		b.do(chromedp.KeyEvent(key))
	}
}

// tabTo presses Tab until an element that holds a text has the focus, and then Enter.
func (b *tab) tabTo(selector, text string) {
	b.t.Helper()
	b.shows(selector, text)
	const mostStops = 80
	for range mostStops {
		if await[string](b, `String(document.activeElement.matches(%q) && document.activeElement.textContent.includes(%q))`, selector, text) == "true" {
			b.keys(kb.Enter)
			return
		}
		b.keys(kb.Tab)
	}
	b.t.Fatalf("Tab does not reach %s %s", selector, text)
}

// The player shoots at the first enemy that it can harm, or else makes for an objective, or else holds.
func TestEvolutionByKeyboard(t *testing.T) {
	p := &player{tab: visit(launch(t), newSite(t, seeded))}
	p.openBattle()
	p.tabTo(".to-battle", "")
	sound := func() bool { return p.sees(".bubble:has(.words):not(:has(.warning))") }
	for p.position() != nil {
		switch {
		case p.sees(".set-up"):
			p.tabTo(".set-up", "")
		case p.sees(".confirm"):
			p.keys(kb.Enter)
		default:
			if p.keys("n", "t"); !sound() {
				p.keys("o", kb.ArrowDown)
			}
			if sound() {
				p.keys(" ", kb.Enter)
			} else {
				p.tabTo(`.bar :is([data-action^=hold], [data-action^=decline], [data-action^=activate])`, "")
			}
		}
	}
	p.shows(".cover", "Review it")
	verbs := map[string]int{}
	for _, entry := range p.open(p.gameID()).saved().Entries {
		if entry.Seat == 0 {
			verbs[verbOf(entry.Action)]++
		}
	}
	if t.Log(verbs); verbs["move"] == 0 || verbs["shoot"] == 0 || p.clicks > 0 {
		t.Errorf("the keys gave %v, with %d clicks", verbs, p.clicks)
	}
}

func TestTheSmokeTestInFirefox(t *testing.T) {
	esr, _ := exec.LookPath("firefox-esr")
	plain, _ := exec.LookPath("firefox")
	if _, err := os.Stat("page/node_modules/puppeteer-core"); err != nil || esr+plain == "" || testing.Short() {
		t.Skip("it needs Firefox on PATH, the page's npm packages, and no -short")
	}
	s := newSite(t, seeded)
	smoke := exec.CommandContext(t.Context(), "node", "page/smoke.js", cmp.Or(esr, plain), s.url+"/?token="+s.Token())
	if out, err := smoke.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if games := ask[savedPage](s, "games", nil).Games; len(games) != 1 || games[0].Result == nil {
		t.Errorf("Firefox has left %+v", games)
	}
}
