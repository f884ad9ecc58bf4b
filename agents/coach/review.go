package coach

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/env"
)

const (
	// suspects is how many of the costliest decisions are judged again, as a hint would.
	suspects = 10
	// leastCost is the least cost that is told from the estimates' own error.
	leastCost = 0.01
	// firstPassShare is about how much of a review's time goes before the suspects are judged again.
	firstPassShare = 0.7
)

// A Review is a game split into luck and decisions, in seat 0's expected score.
// Start, Luck, both Decisions and Corrections add up to Result.
type Review struct {
	// Start is the value of the game as set up, after any opening drawn from the seed.
	Start float64 `json:"start"`
	// Result is seat 0's score or, unless the game is Finished, the value of its last position.
	Result   float64 `json:"result"`
	Finished bool    `json:"finished"`
	Change
	// LuckSpread is the standard deviation of the luck that the game's rolls allowed,
	// and 0 in a game without dice. LuckPercentile places seat 0's luck in that
	// range, from 0 for the worst dice to 100 for the best.
	LuckSpread     float64 `json:"luck_spread"`
	LuckPercentile float64 `json:"luck_percentile"`
	// MeanCosts is the mean [Step.Cost] of each seat's decisions: the lower, the better it played.
	MeanCosts [2]float64 `json:"mean_costs"`
	// Steps has an element for each entry of the record, but for a drawn opening and
	// those that [env.Record.Unchecked] counts.
	Steps []Step `json:"steps"`
	// Costliest holds up to ten steps of either seat, the costliest first.
	Costliest []Step `json:"costliest"`
}

// A Change in seat 0's expected score is split by its causes.
type Change struct {
	// Luck is the value after the real dice, less the mean after fresh ones.
	Luck float64 `json:"luck"`
	// Decisions is by seat. A decision's part is the mean value after it, for all that
	// its maker knew, less the value before. What the other seat's secrets then add is
	// that seat's doing. A forfeit is a decision, and both share a draw at the step limit.
	Decisions [2]float64 `json:"decisions"`
	// Costs and Unforeseen split the sum of Decisions another way, as Costs[1] - Costs[0] + Unforeseen.
	// Costs is what each seat gave away by its [Step.Cost] or by a forfeit. Unforeseen is the
	// rest: the judge changed its mind, or a secret came out.
	Costs      [2]float64 `json:"costs"`
	Unforeseen float64    `json:"unforeseen"`
	// Corrections is what matching the position to a real table changed.
	Corrections float64 `json:"corrections"`
}

// The kinds of [Step], besides [env.ForfeitEntry] and [env.CorrectionEntry].
const (
	DecisionStep = "decision"
	ForcedStep   = "forced"
)

// A Step is an entry of a record, with what it changed.
type Step struct {
	// Entry indexes the record's entries: [env.Record.Cut] there gives the game before it.
	Entry  int      `json:"entry"`
	Kind   string   `json:"kind"`
	Seat   env.Seat `json:"seat"`
	Action string   `json:"action,omitempty"`
	// Before and After are seat 0's expected score.
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	Change
	// Cost is how much more the deciding seat could expect from Better, for all that
	// it knew, with the same dice for both. It is the surer measure of a decision:
	// the change in value also holds what the evaluator had failed to foresee.
	Cost   float64 `json:"cost"`
	Better *Option `json:"better,omitempty"`
}

// ReviewOptions say how a review is made. None of them changes it.
type ReviewOptions struct {
	// Workers is how many steps are judged at once. Its default is the number of cores.
	Workers int
	// Progress, if set, is told the share that is done, by one goroutine at a time.
	Progress func(share float64)
}

// Review judges a record, which must hold. The same record always gets the same review.
func (c *Coach) Review(ctx context.Context, record *env.Record, options ReviewOptions) (*Review, error) {
	game, err := record.Game(c.Rules)
	if err != nil {
		return nil, err
	}
	options.Workers = cmp.Or(max(options.Workers, 0), runtime.GOMAXPROCS(0))
	r := &reviewer{ReviewOptions: options, coach: c, record: record, key: keyOf(record)}
	first := max(record.Unchecked(), min(game.Scenario.Info().Opening, len(record.Entries)))
	if forfeit := len(record.Entries) - 1; forfeit >= 0 && record.Entries[forfeit].Type == env.ForfeitEntry {
		first = min(first, forfeit)
	}
	findings := make([]finding, len(record.Entries)-first)
	var entries []int
	for i := range findings {
		entries = append(entries, first+i)
	}
	last, err := r.visit(ctx, entries, firstPassShare, func(a *analyst, i int, state env.State) {
		findings[i-first] = a.examine(ctx, state, &record.Entries[i], r.key.child(i))
		findings[i-first].Entry = i
	})
	if err != nil {
		return nil, err
	}
	lastValue := c.newAnalyst().value(ctx, last, quick, r.key.child(len(record.Entries)))
	review := settle(findings, lastValue, record.Result)

	entries = entries[:0]
	for _, step := range costliest(review.Steps, nil) {
		entries = append(entries, step.Entry)
	}
	slices.Sort(entries)
	_, err = r.visit(ctx, entries, 1-firstPassShare, func(a *analyst, i int, state env.State) {
		a.charge(ctx, &review.Steps[i-first], state, thorough)
	})
	if err != nil {
		return nil, err
	}
	review.splitDecisions()
	review.Costliest, review.MeanCosts = costliest(review.Steps, entries), meanCosts(review.Steps)
	r.advance(1)
	return review, nil
}

// splitDecisions fills in the costs and the unforeseen, once each step has its last cost.
func (r *Review) splitDecisions() {
	for i := range r.Steps {
		step := &r.Steps[i]
		step.Costs[step.Seat] = step.Cost
		if step.Kind == env.ForfeitEntry {
			step.Costs[step.Seat] = math.Abs(step.Decisions[step.Seat])
		}
		step.Unforeseen = step.Decisions[0] + step.Decisions[1] - (step.Costs[1] - step.Costs[0])
		r.Costs[step.Seat] += step.Costs[step.Seat]
		r.Unforeseen += step.Unforeseen
	}
}

// costliest returns the steps that cost most: of all, or of some entries if those are not nil.
func costliest(steps []Step, entries []int) []Step {
	costly := []Step{}
	for _, step := range steps {
		if step.Cost >= leastCost && (entries == nil || slices.Contains(entries, step.Entry)) {
			costly = append(costly, step)
		}
	}
	slices.SortStableFunc(costly, func(a, b Step) int { return cmp.Compare(b.Cost, a.Cost) })
	return costly[:min(len(costly), suspects)]
}

func meanCosts(steps []Step) [2]float64 {
	var costs, decisions [2]float64
	for _, step := range steps {
		if step.Kind == DecisionStep {
			costs[step.Seat] += step.Cost
			decisions[step.Seat]++
		}
	}
	return [2]float64{costs[0] / max(decisions[0], 1), costs[1] / max(decisions[1], 1)}
}

// A reviewer shares the entries of a record among workers.
type reviewer struct {
	ReviewOptions
	coach  *Coach
	record *env.Record
	key    key

	mutex sync.Mutex
	done  float64
}

// A judgement is work on an entry of the record, given the state before it.
type judgement func(a *analyst, entry int, state env.State)

// visit calls judge with the state before each of some entries, which are in order
// and make up a share of the whole review. It returns the record's last state.
func (r *reviewer) visit(ctx context.Context, entries []int, share float64, judge judgement) (env.State, error) {
	analysts := sync.Pool{New: func() any { return r.coach.newAnalyst() }}
	var group errgroup.Group
	group.SetLimit(r.Workers)
	last, err := env.Walk(r.coach.Rules, r.record, func(i int, before, _ env.State) error {
		if _, wanted := slices.BinarySearch(entries, i); wanted {
			state := before.Copy(nil)
			group.Go(func() error {
				a := analysts.Get().(*analyst)
				defer analysts.Put(a)
				judge(a, i, state)
				r.advance(share / float64(len(entries)))
				return nil
			})
		}
		return ctx.Err()
	})
	return last, cmp.Or(group.Wait(), err, ctx.Err())
}

func (r *reviewer) advance(share float64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.done += share
	if r.Progress != nil {
		r.Progress(min(r.done, 1))
	}
}
