// Package bench measures the speed of a game, of search and of the network, in
// CPU time, over positions from games between scripted agents.
package bench

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/sandtable/sandtable/env"
)

// A Report is every figure. Rates are per CPU-second, and a decision is a step with a choice.
type Report struct {
	Game string `json:"game"`
	// Player is the agent whose games gave the positions.
	Player           string  `json:"player"`
	DecisionsPerGame float64 `json:"decisions_per_game"`
	MeanMenu         float64 `json:"mean_menu"`
	MeanEntities     float64 `json:"mean_entities"`

	Decisions         float64 `json:"decisions_per_second"`
	Games             float64 `json:"games_per_second"`
	ObservedDecisions float64 `json:"observed_decisions_per_second"`
	Allocations       float64 `json:"allocations_per_decision"`

	UCTSimulations    float64 `json:"uct_simulations_per_second"`
	UCTBytes          float64 `json:"uct_bytes_per_simulation"`
	MCTSSimulations   float64 `json:"mcts_simulations_per_second,omitempty"`
	NeuralSimulations float64 `json:"neural_simulations_per_second,omitempty"`

	Parameters int     `json:"parameters"`
	Inferences float64 `json:"inferences_per_second"`
	GFLOPS     float64 `json:"inference_gflops"`
	PeakGFLOPS float64 `json:"peak_gflops"`
	// The batched figures are at inferenceBatch positions a call.
	BatchedInferences float64 `json:"batched_inferences_per_second"`
	BatchedGFLOPS     float64 `json:"batched_inference_gflops"`
	Instructions      string  `json:"instructions"`

	LearnerParameters int     `json:"learner_parameters"`
	LearnerSamples    float64 `json:"learner_samples_per_second"`
}

// A bench is a measurement in progress.
type bench struct {
	Report
	ctx  context.Context
	game env.Game
	seed env.Seed
	// each is the CPU time to spend on a figure.
	each  time.Duration
	games []playthrough
	// views are some of the games' decisions, and observations are theirs.
	views        []env.State
	observations []env.Observation
}

// Run takes every figure on one goroutine, spending about the given CPU time on
// each. It tells progress the share that is done.
func Run(
	ctx context.Context, game env.Game, seed env.Seed, each time.Duration, progress func(share float64, part string),
) (*Report, error) {
	b := &bench{Report: Report{Game: game.Name}, ctx: ctx, game: game, seed: seed, each: each}
	parts := []struct {
		name    string
		measure func() error
	}{
		{"positions", b.collect}, {"steps", b.steps}, {"search", b.search},
		{"inference", b.inference}, {"learning", b.learning},
	}
	for i, part := range parts {
		progress(float64(i)/float64(len(parts)), part.name)
		if err := part.measure(); err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return &b.Report, nil
}

// rate repeats some work, which returns how much it did, for a budget of CPU time.
// It gives the amount per CPU-second.
func (b *bench) rate(budget time.Duration, work func(round int) int) float64 {
	runtime.GC()
	start, done, round := cpuTime(), 0, 0
	for rounds := 1; ; rounds += rounds/4 + 1 {
		for i := 0; i < rounds && b.ctx.Err() == nil; i++ {
			done += work(round)
			round++
		}
		if spent := cpuTime() - start; spent >= budget || b.ctx.Err() != nil {
			return float64(done) / spent.Seconds()
		}
	}
}

func (r *Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, over games between %s agents: %.0f decisions a game, menus of %.1f, %.1f entities\n\n",
		r.Game, r.Player, r.DecisionsPerGame, r.MeanMenu, r.MeanEntities)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(work string, rate float64, remark string, args ...any) {
		if rate > 0 {
			fmt.Fprintf(table, "%s\t%10.0f\t%s\n", work, rate, fmt.Sprintf(remark, args...))
		}
	}
	fmt.Fprintln(table, "Work\tPer CPU-second\t")
	row("decisions, with set-up and menus", r.Decisions, "%.0f games", r.Games)
	row("the same, with observations", r.ObservedDecisions, "%.3g allocations a decision", r.Allocations)
	row("simulations of "+uctSpec, r.UCTSimulations, "from the start; %.0f bytes of tree each", r.UCTBytes)
	row("simulations of "+mctsSpec, r.MCTSSimulations, "")
	row("simulations of "+neuralSpec, r.NeuralSimulations, "")
	row("inferences", r.Inferences, "%d parameters; %.1f GFLOP/s, %.0f%% of this core's %.0f",
		r.Parameters, r.GFLOPS, 100*r.GFLOPS/r.PeakGFLOPS, r.PeakGFLOPS)
	row(fmt.Sprint("the same, in batches of ", inferenceBatch), r.BatchedInferences, "%.1f GFLOP/s, %.0f%%, in %s",
		r.BatchedGFLOPS, 100*r.BatchedGFLOPS/r.PeakGFLOPS, r.Instructions)
	row("samples learned", r.LearnerSamples, "%d parameters", r.LearnerParameters)
	_ = table.Flush()
	return text.String()
}
