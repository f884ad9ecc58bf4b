package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

func (b *tab) upload(selector, name, text string) {
	path := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.t.Fatal(err)
	}
	await[bool](b, "!!document.querySelector(%q)", selector)
	b.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// skirmish is a whole game in a few decisions. Its names would be markup, if they were not kept as text.
const skirmish = `rules: evolution
turns: 1
armies:
  - {name: <img src=x id=blue>, units: [{name: <i id=unit>, models: [3 x regular]}]}
  - name: Red
    models: {sentry: {like: regular, move: 0, weapons: [SMG]}}
    units: [{name: picket, models: [3 x sentry]}]
`

func TestThePagePlaysAWholeGame(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.upload(".game-form input[type=file]", "skirmish.yaml", skirmish)
	b.shows("select", "skirmish.yaml")
	b.choose("Opponent", "Script")
	b.press(".begin", "")
	id := b.gameID()
	b.shows(".briefing", "<img src=x id=blue>")
	b.press(".to-battle", "")
	b.press(".set-up", "")
	b.shows(".clock", "Turn 1")
	b.shows(".card", "<i id=unit>")
	if markup := b.text(`document.querySelector("#blue, #unit")`); markup != "" {
		t.Error("a name became", markup)
	}

	b.press(".bar .rule", "")
	b.shows(".rulebook .cited", "E4")
	b.press(".rulebook .close", "")
	b.press(".measure", "")
	b.drag(b.spot("20,20"), b.spot("23,24"))
	b.shows(".length", `5.0"`)
	b.press(".measure", "")

	b.perform("at 36,24; confirm")
	b.shows(".prompt", "1 action left")
	b.press(".undo", "")
	b.shows(".prompt", "two actions")
	b.perform("at 36,24; confirm")
	b.shows(".prompt", "1 action left")
	b.do(chromedp.Reload())
	b.shows(".prompt", "1 action left")
	b.text(`window.prompted = document.querySelector(".prompt")`)
	b.perform("button Hold; warned")
	b.shows(".cover", "Your rating is")

	b.press(".cover a", "Review")
	b.shows(".account", "Result")
	b.press("[data-jump=End]", "")
	b.shows(".prompt", "after the last turn")
	if must(readSave(b.savePath(id))).Record.Result == nil {
		t.Error("the saved game is not over")
	}

	b.goTo("#/league")
	b.shows(".levels .person", "Ann")
	b.shows(".levels", "Level 5")
}

func TestThePagePlaysByButtons(t *testing.T) {
	b := visit(launch(t), newSite(t))
	m := b.begin("connect4/empty-board", Person, Person)
	b.goTo("#/game/" + m.id())
	// A second click on a button comes after the answer to the first, if the server is quick.
	four := b.pixel(`.bar [data-action="4"]`, "")
	b.click(four)
	b.shows(".prompt", "Red")
	b.do(chromedp.MouseClickXY(four[0], four[1], chromedp.ClickCount(2)))
	// Another tab moves, and then this one tries to.
	m = b.open(m.id())
	m.do("play", "1")
	b.press(`.bar [data-action="7"]`, "")
	b.shows(".prompt", "Blue")
	for _, column := range []string{"4", "1", "4", "1"} {
		b.press(`.bar [data-action="`+column+`"]`, "")
	}
	b.press(".cells td:nth-child(4)", "")
	b.shows(".cover", "Blue (Player 1) wins")
	if lit := b.text(`[...document.querySelectorAll(".lit")].map((cell) => cell.cellIndex)`); lit != "3,3,3,3" {
		t.Errorf("the winning line is in the columns %q", lit)
	}
	if entries := m.saved().Entries; len(entries) != 7 {
		t.Errorf("the game took %d steps", len(entries))
	}

	b.goTo("#/new/pig")
	b.upload(".saved input[type=file]", "game.json", string(must(json.Marshal(m.saved()))))
	b.press("[data-jump=Next]", "")
	b.shows(".prompt", "Step 1 of 7")

	b.goTo("#/new/pig")
	b.choose("You play", "Neither")
	b.choose("Blue agent", "Script")
	b.choose("Red agent", "Script")
	b.press(".begin", "")
	b.do(chromedp.WaitReady(chromedp.CSS(".log .step.side1")))
}

func TestThePageBuildsAnArmy(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.goTo("#/army/acw")
	b.upload(".heading input[type=file]", "mine.yaml", "\ufeffName: Mine\r\nallegiance: union\r\nunits: [{type: line, size: company}]\r\n")
	b.shows(".entries", "Line company")
	b.shows(".total", "Points57")
	b.press(".palette button", "Cannon")
	b.shows(".total", "Points129")
	b.press(`.editor [name=points]`, "")
	b.do(chromedp.KeyEvent("0"))
	b.shows(".remarks", "points")
	b.do(chromedp.KeyEvent("\b99"))
	b.shows(".total", "Points156")
	b.goTo("#/new/acw")
	b.goTo("#/army/acw")
	b.shows(".total", "Points156")
	b.press(".play", "")
	b.shows(".remarks", "Blue has 156 points")
	b.choose("Opponent", "Script")
	b.press(".begin", "")
	if scenario := string(must(readSave(b.savePath(b.gameID()))).Record.Scenario); !strings.Contains(scenario, `{"type":"cannon","points":99}`) {
		t.Errorf("the game has other armies: %s", scenario)
	}

	b.goTo("#/army/acw")
	b.choose("Start from", "Union")
	b.shows(".entries", "regiment")
	b.press(".notices .back", "")
	b.shows(".total", "Points156")
	b.choose("Start from", "Union")
	b.shows(".entries", "regiment")
	b.choose("Start from", "Mine.yaml")
	b.shows(".total", "Points156")
	b.goTo("#/")
	b.shows(".resume", "Ann against Script")
	b.shows(".field small", "no look-ahead")
}

func TestThePageShowsALeague(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Metrics = filepath.Join(c.Saves, "metrics.jsonl") })
	for name, spec := range map[string]string{"<b>script</b>": "scripted", "dice": "random"} {
		if err := s.League.Add(store.Entry{Name: name, Spec: spec}); err != nil {
			t.Fatal(err)
		}
	}
	pool := must(s.League.OpenPool(must(catalogue.Open("pig/short", nil)), bot.Clock{}))
	run := func(games int) {
		if err := (league.Run{Games: games, Workers: 1}).Play(t.Context(), pool); err != nil {
			t.Fatal(err)
		}
	}
	run(40)
	b := visit(launch(t), s)
	b.goTo("#/league")
	b.shows(".standings", "<b>script</b>")
	b.shows(".cross", "%")
	b.shows(".key", "dice")
	b.mouse(chromedp.MouseMoved, b.pixel(".chart > svg", ""))
	b.shows(".tip", ": ")
	run(60)
	b.shows(".league", "60 games")
	b.press(".played a", "Replay")
	b.shows(".prompt", "Step 0 of")

	if err := os.WriteFile(s.Metrics, []byte(`{"kind":"learning","games":500,"value_loss":0.6}`), 0o600); err != nil {
		t.Fatal(err)
	}
	b.goTo("#/training")
	b.shows(".chart:has(.line)", "Value loss")
}

func TestThePagePlaysOnATablet(t *testing.T) {
	b := visit(launch(t), newSite(t, seeded))
	b.do(chromedp.EmulateViewport(768, 1024, chromedp.EmulateTouch))
	defer b.do(chromedp.EmulateViewport(1280, 720))
	m := b.begin("acw", Person, Person)
	m.do("play", "first")
	b.goTo("#/game/" + m.id())
	tap := func(at [2]float64) { b.do(chromedp.TapXY(at[0], at[1])) }
	b.shows(".hint", "Click a place")
	tap(b.spot("36,24"))
	b.shows(".bubble .refusal", "A1")
	tap(b.spot([]string{"10,2", "10,46"}[m.Seat]))
	tap(b.pixel(".confirm", ""))
	b.shows(".tag", "")
	b.fits("button")
}

// fits fails the test if elements reach past the side of the screen, or out of the bar that holds them.
func (b *tab) fits(selector string) {
	b.t.Helper()
	b.shows(selector, "")
	if cut := b.text(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => {
		const [box, bar] = [e, e.closest(".bar") ?? e].map((e) => e.getBoundingClientRect());
		return box.right > visualViewport.width || box.top < bar.top || box.bottom > bar.bottom;
	}).map((e) => e.innerText)`, selector)); cut != "" {
		b.t.Error("these are cut off:", cut)
	}
}

func TestThePageFitsAPhone(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateTouch))
	defer b.do(chromedp.EmulateViewport(1280, 720))
	b.openPosition(refereeOf(patrol))
	b.shows(".bar", "Each weapon")
	b.fits(".top button, .side, .bar button, .card dd")
	b.goTo("#/layout/acw")
	b.fits(".top button")
	b.goTo("#/")
	b.fits(".saved :is(th, td)")
}

func TestThePageLeadsBackToTheUnitThatIsToAct(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.drill(refereeOf(patrol), "unit 3; button Pick Squad 1; button Board", "board 1")
}

func TestThePageWarnsBeforeAnUndoThatCostsTheRating(t *testing.T) {
	b := visit(launch(t), newSite(t))
	m := b.begin("connect4/empty-board", Person, "scripted")
	m.step()
	m.step()
	b.goTo("#/game/" + m.id())
	b.press(".undo", "")
	b.shows(".notices", "not rated")
	if !b.open(m.id()).Rated {
		t.Error("the warning came too late")
	}
	b.press(".anyway", "")
	await[bool](b, `document.querySelector(".undo").disabled`)
}

func TestThePageReachesAnOldGameWhoseOpponentIsMissing(t *testing.T) {
	named := newSite(t, func(c *Config) { c.Agents = []string{"mcts:sims=2"} })
	named.begin("connect4/empty-board", "mcts:sims=2", Person)
	// A file's time may be too coarse to tell games apart that are begun at once.
	for range savesPerPage {
		path, later := named.savePath(newID()), time.Now().Add(time.Hour)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, later, later)); err != nil {
			t.Fatal(err)
		}
	}
	without := named.Config
	without.Agents = nil
	b := visit(launch(t), serve(t, without))
	b.press(".older", "(1)")
	b.press(".saved a", "Go on")
	b.shows(".notices", "--vs")
	b.press(".stand-in", "")
	b.shows(".prompt", "Your decision")
}
