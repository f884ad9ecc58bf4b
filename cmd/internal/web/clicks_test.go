package web

import (
	"strconv"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// BenchmarkClicks counts the clicks of whole games of evolution, as Blue against the script, on the seeds 1, 2 and so on.
func BenchmarkClicks(bench *testing.B) {
	browser, games, clicks, decisions := launch(bench), 0, 0, 0
	for bench.Loop() {
		games++
		s := newSite(bench, func(c *Config) { c.Seed = new(env.ParseSeed(strconv.Itoa(games))) })
		p := &player{tab: visit(browser, s), exact: true}
		p.goTo("#/game/" + s.begin("evolution", Person, "scripted").id())
		p.playOut(must(catalogue.Rules("evolution")), false)
		bench.Logf("seed %d: %d clicks for %d decisions, %d from the list", games, p.clicks, p.decisions, p.listed)
		clicks, decisions = clicks+p.clicks, decisions+p.decisions
	}
	bench.ReportMetric(float64(clicks)/float64(games), "clicks/game")
	bench.ReportMetric(float64(decisions)/float64(games), "decisions/game")
}
