package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) actions() (played []string) {
	for _, entry := range must(readSave(b.savePath(b.gameID()))).Record.Entries {
		played = append(played, entry.Action)
	}
	return played
}

func TestThePageWaitsForAServerThatHasStopped(t *testing.T) {
	s := newSite(t)
	var stopped atomic.Bool
	var firstPath atomic.Value
	routes := s.handler()
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stopped.Load() {
			// Requests after the first are seen to fail only once the server is back.
			firstPath.CompareAndSwap(nil, r.URL.Path)
			if r.Method == http.MethodGet && r.URL.Path != "/api/start" && r.URL.Path != firstPath.Load() {
				w.(http.Flusher).Flush()
				for stopped.Load() && r.Context().Err() == nil {
					time.Sleep(10 * time.Millisecond)
				}
			}
			panic(http.ErrAbortHandler)
		}
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	s.url = front.URL
	b := visit(launch(t), s)
	// Each press is made with the server stopped, and takes effect once it is back.
	during := func(selector, text string) {
		at := b.pixel(selector, text)
		b.mouse(chromedp.MouseMoved, at)
		await[bool](b, "true")
		stopped.Store(true)
		b.click(at)
		b.do(chromedp.WaitVisible(chromedp.CSS(".outage")))
		stopped.Store(false)
	}
	during(".games a", "ACW")
	b.shows("h1", "ACW")
	b.openPosition(refereeOf(patrol))
	during(".bar button", "Board")
	b.shows(".tag", "3 aboard")
	if b.text(`document.querySelector(".outage")`) != "" {
		t.Error("the message stays")
	}
}

func TestKeysActOnWhatHasTheFocus(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.openPosition(refereeOf(patrol))
	b.perform("at 33,14")
	b.press(".bar .rule", "")
	b.shows(".rulebook", "")
	b.keys(kb.Escape)
	await[bool](b, `!document.querySelector(".rulebook")`)
	b.tabTo(".choices button", "Cancel")
	await[bool](b, `document.querySelector(".bubble").hidden`)
	if played := b.actions(); len(played) > 0 {
		t.Error("Cancel has played", played)
	}
}

func TestKeysTurnAUnitAndPlaceItsModels(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.openPosition(refereeOf(patrol))
	b.tabTo("[data-tool=models]", "")
	b.keys("m", kb.ArrowLeft, kb.ArrowLeft, "m", "m", kb.ArrowUp)
	b.shows(".confirm", "")
	b.keys(kb.Enter)
	b.shows(".prompt", "1 action left")
	if played := b.actions()[0]; played != "move 1: 1 to 36,7 facing 90; 3 to 37,11.5 facing 90" {
		t.Error("the models were placed by", played)
	}
	b.press(".undo", "")
	b.shows(".prompt", "two actions")
	b.perform("unit 2")
	b.perform("at 44,15")
	b.shows(".confirm", "")
	facing := func() int {
		return await[int](b, `Number(/facing (\d+)/.exec(document.querySelector(".bubble").dataset.preview)[1])`)
	}
	before := facing()
	b.keys("q", "q", "E")
	if after := facing(); (after-before+360)%360 != 29 {
		t.Errorf("it has turned from %d to %d", before, after)
	}
}

func TestADoubleClickStopsAtTheNextDecision(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.openPosition(refereeOf(patrol))
	b.perform("at 33,10")
	b.press(".confirm", "")
	b.shows(".prompt", "1 action left")
	for _, at := range [][2]float64{b.spot("30,14"), b.pixel(".undo", ""), b.pixel(".brand", "")} {
		b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	}
	b.shows(".prompt", "1 action left")
	if b.text(`document.querySelector(".bubble.settled:not([hidden])")?.dataset.preview.includes("30,14") || ""`) != "" {
		t.Error("the second click has marked the table")
	}
}

func TestAMoveThatCanBeUndoneTakesOneClick(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.openPosition(refereeOf(patrol))
	point := func(at string) {
		b.mouse(chromedp.MouseMoved, b.spot(at))
		b.shows(".bubble", "moves")
		b.click(b.spot(at))
	}
	point("33,10")
	b.shows(".prompt", "1 action left")
	b.press(".undo", "")
	b.shows(".prompt", "two actions")
	// Where a vehicle faces matters, so it waits to be turned.
	b.perform("unit 2")
	point("44,15")
	b.shows(".confirm", "")
	if played := b.actions(); len(played) > 0 {
		t.Error(played)
	}
}

func TestQuickPurchasesAllCount(t *testing.T) {
	b := visit(launch(t), newSite(t))
	id := ask[map[string]string](b.site, "games", gameForm{
		Scenario: file{Name: "battle/airfield"}, Seating: Seating{Seats: [2]string{Person, "scripted"}},
	})["id"]
	b.openNew(id)
	places := func() string {
		return await[string](b, `String([...document.querySelectorAll(".bar [data-repeats]")].map((e) => e.getBoundingClientRect().x))`)
	}
	at, before := b.pixel(".bar button", "+ Rifleman"), places()
	for count := range int64(3) {
		b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(int(count+1))))
	}
	b.shows(".unit", "3 bought")
	if after := places(); after != before {
		t.Errorf("the buttons have moved from %s to %s", before, after)
	}
	b.shows(`[data-unit^=Red]`, "Costs")
	for b.text(`document.querySelector(".bubble.settled:not([hidden]) .warning")`) == "" {
		b.press(".bar [data-repeats]:enabled", "")
		await[bool](b, "true")
	}
	b.shows(".warning", "completes your force")
	bought := len(b.actions())
	b.press(".choices button", "Cancel")
	b.press(".undo", "")
	if await[bool](b, "true"); len(b.actions()) != bought-1 {
		t.Error("the purchase before the last cannot be undone:", b.actions())
	}
}

func TestATagLetsAClickThroughToTheGround(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.openPosition(refereeOf(patrol))
	b.shows(".hint", "click a place")
	b.press(`.tag[data-card="2"]`, "")
	b.shows(".bubble", "Squad 1 moves")
}

func TestTheCoverShowsBothPlayersTheRoll(t *testing.T) {
	b := visit(launch(t), newSite(t, seeded))
	m := b.begin("battle", Person, Person)
	for m.Seat == 0 {
		m.step()
	}
	m.do("play", m.Menu[0].Action)
	b.goTo("#/game/" + m.id())
	b.press(".lift", "")
	b.perform("button Done; confirm")
	for b.text(`document.querySelector(".cover:not([hidden])")`) == "" {
		b.press(".bar button:not(.rule, .ask)", "")
		await[bool](b, "true")
	}
	b.shows(".cover .public", "Blue rolls")
	if told := b.text(`document.querySelector(".cover").innerText`); strings.Contains(told, "uys") {
		t.Error("the cover tells of a purchase:", told)
	}
}

func TestTheBuilderKeepsAndAddsFields(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.goTo("#/army/evolution")
	b.upload(".heading input[type=file]", "mine.yaml", "name: Mine\nunits: [{name: T72, models: [medium tank]}, {name: squad, models: [3 x regular]}]\n")
	b.shows(".entries", "T72")
	retype := func(name, text string) {
		b.text(`(window.field = [...document.querySelectorAll('.builder section:last-child [name="` + name + `"]')].at(-1)).select()`)
		b.do(chromedp.KeyEvent("\b" + text))
	}
	retype("kill", "")
	b.shows(".remarks", "kill")
	b.press(".entries .unit", "Squad")
	b.press(".entries .unit", "T72")
	retype("kill", "11")
	retype("count", "2")
	b.shows(".entries", "2 × T72")
	b.press(".entries .unit", "Squad")
	retype("hits", "4")
	b.press("[data-add=traits]", "")
	await[bool](b, `!!document.querySelector("[name=traits]")`)
	retype("traits", "Unshakeable")
	b.shows(".builder .card", "Unshakeable")
	b.shows(".builder .card", "Hits4")

	b.goTo("#/army/blitzkrieg")
	b.shows(".builder .card", "")
	b.press(".play", "")
	b.shows(".remarks", "Blue has")
	b.press(".begin", "")
	b.shows(".briefing", "How to win")
}
