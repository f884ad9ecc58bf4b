package web

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

// screens has a way to each screen. They are taken in order, as later ones list what earlier ones have left.
var screens = []struct {
	name string
	pose func(*tab)
}{
	{"first-visit", func(b *tab) { b.goTo("#/new/evolution"); b.shows(".welcome", "New to") }},
	{"briefing", func(b *tab) {
		b.goTo("#/game/" + b.begin("blitzkrieg", "scripted", Person).id())
		b.shows(".briefing", "Blue, the Attacker")
	}},
	{"edge", func(b *tab) { b.press(".to-battle", ""); b.shows(".compass", "north") }},
	{"rulebook", func(b *tab) { b.press(".top button", "Rules"); b.shows(".rulebook", "How to win") }},
	{"lesson", func(b *tab) {
		b.lesson("evolution", "cover")
		b.press(".show-me", "")
		b.shows(".bubble .risk", "gun team 2")
	}},
	{"lesson-done", func(b *tab) { b.press(".confirm", ""); b.shows(".guide.done", "In cover") }},
	{"jet", func(b *tab) { b.lesson("battle", "jet"); b.shows(".tag.aside", "Jet") }},
	{"buying", func(b *tab) {
		b.openNew(b.begin("battle", Person, "scripted").id())
		b.press(".bar button", "Done")
		b.shows(".warning", "lose at once")
	}},
	{"shot", poseAShot},
	{"word", func(b *tab) {
		b.mouse(chromedp.MouseMoved, b.pixel(".card dt", "Target"))
		b.shows(".tip", "force a save")
	}},
	{"options", func(b *tab) { b.press("[data-tab=Options]", ""); b.shows(".routine", "Reactions") }},
	{"end", func(b *tab) {
		b.text(`window.confirm = () => true`)
		b.press(".resign", "")
		b.shows(".cover", "resigned")
	}},
	{"puzzle", func(b *tab) { b.goTo("#/puzzle/acw/flank-not-front"); b.shows(".guide", "Find the best move") }},
	{"hot-seat", func(b *tab) { b.openNew(b.begin("battle", Person, Person).id()); b.shows(".cover", "is next") }},
	{"review", func(b *tab) { b.goTo("#/review/game-" + b.blunder()); b.shows(".why", "Played out") }},
	{"try-again", func(b *tab) { b.press(".try-again", ""); b.shows(".guide", "Find something better") }},
	{"pig", func(b *tab) { b.goTo("#/game/" + b.begin("pig", Person, "scripted").id()); b.shows(".bar", "roll") }},
	{"tabletop", poseOrders},
	{"saved", func(b *tab) {
		b.goTo("#/new/acw")
		b.pixel(".saved tr:nth-child(5)", "")
		b.pixel(".saved .thumbnail", "")
	}},
	{"builder", func(b *tab) { b.goTo("#/army/evolution"); b.shows(".builder .card", "Target") }},
	{"limits", func(b *tab) {
		b.choose("Start from", "Regulars")
		b.choose("Limit a card", "Light vehicle")
		b.shows(".counts", "Light vehicle")
		b.retype("Cap on points", "500")
		b.pixel(".total .over", "of 500")
		b.pixel(".limits select", "")
	}},
	{"tool", func(b *tab) { b.goTo("#/price/acw"); b.shows(".about", "fair price") }},
	{"price", func(b *tab) {
		b.inquire("evolution", "price", question{tableForm: tableForm{Scenario: lopsided}, Army: file{Name: "regulars"}, Games: 40_000})
		b.goTo("#/price/evolution")
		b.shows(".plot", "Gunner")
		b.pixel(".progress", "of about")
	}},
	{"price-stopped", func(b *tab) { b.press(".stop", ""); b.shows(".stopped", "Stopped after") }},
	{"best-list", func(b *tab) { b.answered("evolution", "best-list", question{Army: file{Name: "raiders"}, Games: 100}) }},
	{"openings", func(b *tab) { b.answered("battle", "openings", question{Seats: []env.Seat{0}, Games: 60}) }},
	{"deployment", func(b *tab) {
		b.press(".choice", "Deployment 2")
		b.shows(".choice[aria-pressed=true]", "Deployment 2")
		b.pixel(".comparison:last-of-type .picture:has(.pieces g)", "")
	}},
	{"balance", func(b *tab) {
		b.answered("evolution", "balance", question{tableForm: tableForm{Scenario: lopsided}, Games: 100})
	}},
	{"print", func(b *tab) { b.goTo("#/print/blitzkrieg"); b.pixel(".redraw", "") }},
	{"layout", func(b *tab) { b.goTo("#/layout/acw"); b.shows(".board", "") }},
	{"league", func(b *tab) { b.goTo("#/league"); b.shows(".standings", "dice") }},
	{"training", func(b *tab) { b.goTo("#/training"); b.shows(".chart:has(.line)", "Value loss") }},
}

func (b *tab) lesson(game, name string) { b.goTo("#/game/" + b.exercise(lessonKind, game, name).id()) }

// TestEveryScreenIsAccessible runs axe-core on each, at both sizes. It saves their pictures if SANDTABLE_SCREENS names a folder.
func TestEveryScreenIsAccessible(t *testing.T) {
	axe, err := os.ReadFile("page/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Skip("it needs the page's npm packages")
	}
	for _, size := range []string{"desk", "phone"} {
		t.Run(size, func(t *testing.T) {
			b := visit(launch(t), siteWithALeague(t))
			if size == "phone" {
				b.onAPhone()
			}
			must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(axe)+";true")))
			for _, screen := range screens {
				screen.pose(b)
				if folder := os.Getenv("SANDTABLE_SCREENS"); folder != "" {
					b.photograph(filepath.Join(folder, size+"-"+screen.name+".png"))
				}
				const audit = `axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
					.filter(({impact}) => impact === "serious" || impact === "critical")
					.map(({id, nodes}) => id + ": " + nodes.slice(0, 3).map((n) => n.target + " " + n.failureSummary)).join("\n"))`
				if found := must(chromedp.Run(b.ctx, chromedp.Evaluate[string](audit, chromedp.EvalAwaitPromise))); found != "" {
					t.Errorf("%s: %s", screen.name, found)
				}
				if wide := b.text(`document.documentElement.scrollWidth > innerWidth || ""`); wide != "" {
					t.Errorf("%s is wider than the screen", screen.name)
				}
			}
		})
	}
}

func (b *tab) photograph(path string) {
	b.promise(painted)
	if err := os.WriteFile(path, must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot())), 0o600); err != nil {
		b.t.Fatal(err)
	}
}

// siteWithALeague has some games in its league, and a line in its training log.
func siteWithALeague(t *testing.T) *site {
	s := newSite(t, seeded, oneWorker, func(c *Config) { c.Metrics = filepath.Join(c.Saves, "metrics.jsonl") })
	for name, spec := range map[string]string{"script": "scripted", "dice": "random"} {
		if err := s.League.Add(store.Entry{Name: name, Spec: spec}); err != nil {
			t.Fatal(err)
		}
	}
	pool := must(s.League.OpenPool(must(catalogue.Open("pig/short", nil)), bot.Clock{}))
	if err := (league.Run{Games: 20, Workers: 1}).Play(t.Context(), pool); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(s.Metrics, []byte(`{"kind":"learning","games":500,"value_loss":0.6}`), 0o600); err != nil {
		t.Fatal(err)
	}
	return s
}
