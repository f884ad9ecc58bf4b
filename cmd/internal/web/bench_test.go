package web

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// painted is a script for the time at which the page has drawn all that it now holds.
const painted = `new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))`

// BenchmarkThePage times a load, a step of a drag and a hint, in each wargame. Run it on a quiet machine.
func BenchmarkThePage(bench *testing.B) {
	parts := map[string]func(*tab, *testing.B, string){"load": timeLoad, "drag": timeDrag, "hint": timeHint}
	for _, game := range []string{"evolution", "battle", "acw", "blitzkrieg"} {
		for name, part := range parts {
			bench.Run(game+"/"+name, func(bench *testing.B) {
				b := visit(launch(bench), newSite(bench))
				part(b, bench, b.openAMove(game))
			})
		}
	}
}

func timeLoad(b *tab, bench *testing.B, _ string) {
	b.measure(bench, func(int) float64 {
		b.do(chromedp.Reload())
		return b.promise(`new Promise(function look(done) {
			document.querySelector(".piece") ? done() : setTimeout(look, 10, done)
		}).then(() => ` + painted + `)`)
	})
}

func timeDrag(b *tab, bench *testing.B, unit string) {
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
			new MutationObserver((_, observer) => busy.ariaBusy === "false" && done(observer.disconnect()))
				.observe(busy, {attributes: true});
		}).then(() => ` + painted + `).then((end) => end - event.timeStamp);
	}, true)`)
	b.measure(bench, func(i int) float64 {
		const pathPixels = 20
		along := float64(i % pathPixels)
		b.mouse(chromedp.MouseMoved, [2]float64{from[0] + 11 + along, from[1] + along - 10})
		return b.promise("answered")
	})
	b.mouse(chromedp.MouseReleased, from)
}

func timeHint(b *tab, bench *testing.B, _ string) {
	m := b.open(b.gameID())
	for bench.Loop() {
		m.hint()
	}
}

// BenchmarkOpeningARecord opens a game of 1,000 models a side, and checks it for comparison.
func BenchmarkOpeningARecord(b *testing.B) {
	const host = `{name: host, units: [{name: squad, count: 200, models: [5 x regular]}]}`
	text := "rules: evolution\ntable: [240, 72]\ndeployment: {depth: 24, gap: 24}\narmies: [" + host + ", " + host + "]\n"
	game := must(catalogue.Load(env.File{Name: "large.yaml", Text: []byte(text)}, nil))
	referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{Recording: true})
	for rng := (env.Seed{}).Rand(); referee.Seat() != env.Nobody; {
		_ = referee.Step(rng.IntN(referee.View(referee.Seat()).Menu()))
	}
	record := must(referee.Record([2]string{}))
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			must(env.Replay(game.Rules, record))
		}
	})
	b.Run("page", func(b *testing.B) {
		s := newSite(b)
		for b.Loop() {
			must(s.openReplay("", &save{Record: record})).reach(0)
		}
	})
}

// openAMove shows a position of the second turn in which a unit can move, and returns that unit.
func (b *tab) openAMove(game string) (unit string) {
	for referee := range positions(b.t, must(catalogue.Open(game, nil)), 0) {
		view := referee.View(referee.Seat())
		for entry := range view.Menu() {
			_, trace := describe(view, view.Text(entry))
			stands := func(piece scene.Piece) bool { return piece.Card == trace.Card }
			if drawn := sceneOf(view); len(trace.Ghosts) > 0 && drawn.Turn >= 2 && slices.ContainsFunc(drawn.Pieces, stands) {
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

// measure repeats something that returns its own milliseconds, and reports those and the browser's CPU time.
func (b *tab) measure(bench *testing.B, once func(int) float64) {
	var took []float64
	before := b.processorTime()
	for i := 0; bench.Loop(); i++ {
		took = append(took, once(i))
	}
	after := b.processorTime()
	slices.Sort(took)
	bench.ReportMetric(took[len(took)/2], "median-ms")
	bench.ReportMetric(took[len(took)-1], "longest-ms")
	for _, process := range []string{"renderer", "all"} {
		bench.ReportMetric(1000*(after[process]-before[process])/float64(len(took)), process+"-cpu-ms/op")
	}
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
