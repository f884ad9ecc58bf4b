package web

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// painted is a script for the time at which the page has drawn all that it now holds.
const painted = `new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))`

// TestMeasureThePage prints how long a load, a step of a drag and a hint take, in the games
// that SANDTABLE_MEASURE lists. It asserts no time: run it with -v on a quiet machine.
func TestMeasureThePage(t *testing.T) {
	names := strings.FieldsFunc(os.Getenv("SANDTABLE_MEASURE"), func(r rune) bool { return r == ',' })
	if len(names) == 0 {
		t.Skip("set SANDTABLE_MEASURE to games, such as evolution,acw")
	}
	for _, name := range names {
		b := visit(launch(t), newSite(t))
		unit := b.openAMove(name)
		t.Log(name, "load:", b.measure(4, func(int) float64 {
			b.do(chromedp.Reload())
			return b.promise(`new Promise(function look(done) { document.querySelector(".piece") ? done() : setTimeout(look, 10, done) }).then(() => ` + painted + `)`)
		}))
		if b.text(`document.querySelector(".cover:not([hidden])")`) != "" {
			b.press(".lift", "")
		}
		from := b.pixel(fmt.Sprintf(`[data-piece=%q] .base, [data-piece^="%s."] .base`, unit, unit), "")
		b.mouse(chromedp.MousePressed, from)
		b.mouse(chromedp.MouseMoved, [2]float64{from[0] + 9, from[1]})
		b.shows(".bubble", "")
		b.text(`addEventListener("pointermove", (event) => {
			window.answered = new Promise((done) => {
				const busy = document.querySelector(".bar [aria-busy]");
				new MutationObserver((_, observer) => busy.ariaBusy === "false" && done(observer.disconnect())).observe(busy, {attributes: true});
			}).then(() => ` + painted + `).then((end) => end - event.timeStamp);
		}, true)`)
		t.Log(name, "drag:", b.measure(20, func(i int) float64 {
			b.mouse(chromedp.MouseMoved, [2]float64{from[0] + 11 + float64(i), from[1] + float64(i) - 10})
			return b.promise("answered")
		}))
		b.mouse(chromedp.MouseReleased, from)
		m, start := b.open(b.gameID()), time.Now()
		m.hint()
		t.Log(name, "hint:", time.Since(start).Round(time.Millisecond))
	}
}

// openAMove shows a position of the second turn in which a unit can move, and returns that unit.
func (b *tab) openAMove(game string) (unit string) {
	for referee := range positions(b.t, must(catalogue.Open(game, nil)), 0) {
		view := referee.View(referee.Seat())
		for entry := range view.Menu() {
			_, drawing := describe(view, view.Text(entry))
			trace := parts[struct {
				Card   string
				Ghosts []struct{ Card string }
			}](drawing)
			stands := func(piece struct{ ID string }) bool { return strings.Split(piece.ID, ".")[0] == trace.Card }
			if p := sceneOf(view); len(trace.Ghosts) > 0 && p.Turn >= 2 && slices.ContainsFunc(parts[sceneParts](p).Pieces, stands) {
				b.openPosition(referee)
				return trace.Card
			}
		}
	}
	b.t.Fatal("no unit moves in", game)
	return ""
}

func (b *tab) promise(script string) float64 {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[float64](script, chromedp.EvalAwaitPromise)))
}

// measure repeats something that returns its own milliseconds, and sums it up.
func (b *tab) measure(times int, once func(int) float64) string {
	var took []float64
	before := b.processorTime()
	for i := range times {
		took = append(took, once(i))
	}
	after := b.processorTime()
	each := func(of string) float64 { return 1000 * (after[of] - before[of]) / float64(times) }
	slices.Sort(took)
	return fmt.Sprintf("median %.0f ms, longest %.0f ms; CPU each: renderer %.0f ms, compositor %.0f, browser and network %.0f",
		took[times/2], took[times-1], each("renderer"), each("GPU"), each("all")-each("renderer")-each("GPU"))
}

// processorTime returns the seconds that each kind of the browser's processes has used.
func (b *tab) processorTime() map[string]float64 {
	seconds := map[string]float64{}
	for _, p := range must(chromedp.CallBrowser(b.ctx, systeminfo.GetProcessInfo, cdp.Empty{})).ProcessInfo {
		seconds[p.Type] += p.CPUTime
		seconds["all"] += p.CPUTime
	}
	return seconds
}
