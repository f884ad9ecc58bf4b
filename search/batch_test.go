package search_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// arbitrary answers from a state's hash alone.
type arbitrary struct{ asked *int }

func (a arbitrary) Evaluate(state env.State) (logits []float32, value float32) {
	if a.asked != nil {
		*a.asked++
	}
	for i := range uint64(state.Menu()) {
		logits = append(logits, float32((state.Hash()+i)*2654435761%97)/50)
	}
	return logits, float32(state.Hash()*40503%89) / 88
}

type batching struct {
	arbitrary
	logits  [][]float32
	values  []float32
	largest int
}

func (b *batching) Add(state env.State) {
	logits, value := b.Evaluate(state)
	b.logits, b.values = append(b.logits, logits), append(b.values, value)
}

func (b *batching) Flush() (logits [][]float32, values []float32) {
	logits, values, b.logits, b.values = b.logits, b.values, nil, nil
	b.largest = max(b.largest, len(values))
	return logits, values
}

// playOut returns the results of a searcher's decisions for both seats.
func playOut(t *testing.T, searcher *search.Searcher, state env.State, budget int) (results []search.Result) {
	dice := env.RandomDice(env.Seed{}.Rand())
	for state = state.Copy(nil); state.Seat() != env.Nobody; {
		result := searcher.Search(t.Context(), state, sims(budget))
		result.Policy = slices.Clone(result.Policy)
		results = append(results, result)
		state.Step(result.Entry, dice, nil)
	}
	return results
}

func TestBatchesAndTheCacheSaveWorkAndChangeNothing(t *testing.T) {
	long := &raid{health: [2]int8{30, 30}, turns: 60, actions: 2}
	for _, method := range []search.Method{search.Gumbel, search.Rollouts} {
		var singly, together int
		batch, settings := &batching{arbitrary: arbitrary{&together}}, search.Settings{Method: method}
		plain := search.New(raidRules, settings, func(env.Dice) search.Evaluator { return arbitrary{&singly} })
		batched := search.New(raidRules, settings, func(env.Dice) search.Evaluator { return batch })
		if !reflect.DeepEqual(playOut(t, plain, long, 400), playOut(t, batched, long, 400)) {
			t.Errorf("method %d: batches change the search", method)
		}
		if batch.largest != 3 || together > singly*3/4 {
			t.Errorf("method %d: batches of up to %d, and %d evaluations for %d", method, batch.largest, together, singly)
		}
		// The model may have changed since.
		before := together
		batched.Reset(env.Seed{})
		if playOut(t, batched, long, 400); together != 2*before {
			t.Errorf("method %d: %d evaluations in one game, and %d in two", method, before, together)
		}
	}
}

func TestThreadsShareOneBudgetAndRepeat(t *testing.T) {
	for _, method := range []search.Method{search.Gumbel, search.UCT, search.Rollouts} {
		for _, threads := range []int{2, 7} {
			play := func() []search.Result {
				settings := search.Settings{Method: method, Threads: threads}
				searcher := search.New(raidRules, settings, func(env.Dice) search.Evaluator { return new(batching) })
				return playOut(t, searcher, &raid{health: [2]int8{4, 4}, turns: 6, actions: 2}, 200)
			}
			results := play()
			if spent := results[0].Simulations; spent > 200 || spent < 150 || !reflect.DeepEqual(results, play()) {
				t.Errorf("method %d on %d threads spent %d simulations, or did not repeat", method, threads, spent)
			}
		}
	}
}

// A stuck game's steps last until a channel is closed.
type stuck struct {
	raid
	until chan struct{}
}

func (s *stuck) Copy(env.State) env.State { return new(*s) }

func (s *stuck) Step(entry int, dice env.Dice, log *env.Log) {
	<-s.until
	s.raid.Step(entry, dice, log)
}

func TestTimeIsKeptWhileAStepNeverEnds(t *testing.T) {
	for _, method := range []search.Method{search.Gumbel, search.UCT, search.Rollouts} {
		state := &stuck{raid{health: [2]int8{9, 9}, turns: 9, actions: 2}, make(chan struct{})}
		searcher := search.New(raidRules, search.Settings{Method: method}, func(env.Dice) search.Evaluator {
			return &ignorant{taste: 4}
		})
		for range 4 {
			searcher.Reset(env.Seed{})
			result := searcher.Search(t.Context(), state, search.Budget{Time: 10 * time.Millisecond})
			if len(result.Policy) != 3 || result.Policy[result.Entry] == 0 {
				t.Errorf("method %d: %+v", method, result)
			}
		}
		close(state.until)
		if result := searcher.Search(t.Context(), state, sims(50)); result.Simulations == 0 {
			t.Errorf("method %d does not recover: %+v", method, result)
		}
	}
}
