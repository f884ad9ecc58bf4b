package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// A task is work that searches with a network in Python, and the [search.BatchEvaluator] that
// stands for that network. It is a coroutine, which pauses whenever it has leaves to be judged.
type task struct {
	format format
	resume func() (struct{}, bool)
	stop   func()
	pause  func(struct{}) bool

	// leaves are those that wait, and past its length memory to use again.
	leaves []*timestep
	spare  env.State
	logits [][]float32
	values []float32
}

// start readies work, which the first call of resume begins. Stop lets it run to its end on blank answers.
func (t *task) start(work func()) {
	t.resume, t.stop = iter.Pull(func(pause func(struct{}) bool) {
		t.pause = pause
		work()
	})
}

func (t *task) evaluator(env.Dice) search.Evaluator { return t }

func (t *task) Add(state env.State) {
	n := len(t.leaves)
	if n == cap(t.leaves) || t.leaves[:n+1][n] == nil {
		t.leaves = append(t.leaves, new(timestep))
	}
	t.leaves = t.leaves[:n+1]
	t.spare = t.format.observeWorld(state, t.leaves[n], t.spare)
}

func (t *task) Flush() (logits [][]float32, values []float32) {
	if !t.pause(struct{}{}) {
		t.take(make([]float32, entriesOf(t.leaves)), make([]float32, len(t.leaves)))
	}
	t.leaves = t.leaves[:0]
	return t.logits, t.values
}

func (t *task) Evaluate(state env.State) (logits []float32, value float32) {
	t.Add(state)
	all, values := t.Flush()
	return all[0], values[0]
}

// take takes the answers to its leaves from the front, and returns the rest.
func (t *task) take(logits, values []float32) (otherLogits, otherValues []float32) {
	t.logits, t.values = t.logits[:0], values[:len(t.leaves)]
	for _, leaf := range t.leaves {
		entries := len(leaf.Observation.Links)
		t.logits, logits = append(t.logits, logits[:entries]), logits[entries:]
	}
	return logits, values[len(t.leaves):]
}

func entriesOf(leaves []*timestep) (entries int) {
	for _, leaf := range leaves {
		entries += len(leaf.Observation.Links)
	}
	return entries
}

// splitAnswers returns the parts of a network's answer: a logit for each entry of each leaf, and then their values.
func splitAnswers(sent []float32, leaves []*timestep) (logits, values []float32, err error) {
	entries := entriesOf(leaves)
	if len(sent) != entries+len(leaves) {
		return nil, nil, fmt.Errorf("%d numbers do not answer %d leaves with %d entries", len(sent), len(leaves), entries)
	}
	return sent[:entries], sent[entries:], nil
}

// A botSearch is the neural agent's search through one game of a bot.
type botSearch struct {
	task
	searcher *search.Searcher
	// entry is the last search's choice.
	entry int
}

// beginSearch starts a search of a bot's position. The seed counts only for the first of its game.
func (w *sampledState) beginSearch(ctx context.Context, simulations int, seed *string) (reply, error) {
	if w.search == nil {
		settings, err := agents.NeuralSearch(w.game.Rules)
		if err != nil {
			return reply{}, err
		}
		w.search = &botSearch{task: task{format: w.format}}
		w.search.searcher = search.New(w.game.Rules, settings, w.search.evaluator)
		w.search.searcher.Reset(seedOf(seed))
	}
	b := w.search
	b.start(func() { b.entry = b.searcher.Search(ctx, w.view(), search.Budget{Simulations: simulations}).Entry })
	return b.goOn(nil)
}

// goOn takes the network's answers, and replies with the next leaves or else with the entry that is chosen.
func (b *botSearch) goOn(answers []float32) (reply, error) {
	if b == nil {
		return reply{}, errors.New("no search is going on")
	}
	logits, values, err := splitAnswers(answers, b.leaves)
	if err != nil {
		return reply{}, err
	}
	b.take(logits, values)
	if _, paused := b.resume(); paused {
		return b.format.ask(b.leaves...), nil
	}
	return reply{value: map[string]any{"asks": false, "entry": b.entry}}, nil
}
