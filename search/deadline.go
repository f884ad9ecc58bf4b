package search

import (
	"context"
	"math"
	"time"
)

const (
	// A search that is this late is left to finish alone, and its best so far is the answer.
	// Only a step or an evaluation that is slow in itself makes it so.
	lateness = 20 * time.Millisecond
	// blindLateness is added if it has not even judged the root, as the answer is then the menu's first entry.
	blindLateness = 80 * time.Millisecond
	// The best so far is noted each time that the simulations have grown by this factor.
	publishGrowth = 1.25
)

// A limit is a budget being spent.
type limit struct {
	Budget
	ctx   context.Context
	start time.Time
}

// spent returns the share of the budget that is gone, 1 or more at its end.
func (l *limit) spent(simulations int) float64 {
	if l.ctx.Err() != nil {
		return 1
	}
	share := 0.0
	if l.Simulations > 0 {
		share = float64(simulations) / float64(l.Simulations)
	}
	if l.Time > 0 {
		share = max(share, float64(time.Since(l.start))/float64(l.Time))
	}
	return share
}

// isOver reports whether the time is up or the context has ended.
func (l *limit) isOver() bool { return l.spent(0) >= 1 }

// left returns how many more simulations the budget allows, whatever the time.
func (l *limit) left(simulations int) int {
	if l.Simulations == 0 {
		return math.MaxInt32
	}
	return l.Simulations - simulations
}

// An answer is what a search would choose if it ended now.
type answer struct {
	entry, simulations int
	value              float32
	known              bool
}

// publish notes the best so far, under a budget of time.
func (t *tree) publish() {
	if t.limit.Time == 0 || t.best.known && float64(t.simulations) <= publishGrowth*float64(t.best.simulations) {
		return
	}
	result := t.result()
	t.publishing.Lock()
	defer t.publishing.Unlock()
	t.best = answer{result.Entry, result.Simulations, result.Value, true}
}

func (t *tree) published() answer {
	t.publishing.Lock()
	defer t.publishing.Unlock()
	return t.best
}

// searchInTime runs the search on a goroutine, so that it can answer without it.
func (s *Searcher) searchInTime(t *tree, entries int) Result {
	t.best, t.busy = answer{}, true
	limit := t.limit
	go func() {
		defer func() { t.finished <- recover() }()
		t.search()
	}()
	if s.await(t, limit.Time-time.Since(limit.start)+lateness) || !t.published().known && s.await(t, blindLateness) {
		return t.result()
	}
	return s.lateResult(t.published(), entries)
}

// await reports whether a busy tree finishes within a time.
func (s *Searcher) await(t *tree, wait time.Duration) bool {
	s.timer.Reset(wait)
	defer s.timer.Stop()
	select {
	case cause := <-t.finished:
		t.release(cause)
	case <-s.timer.C:
	}
	return !t.busy
}

// release passes on any panic that ended a tree's goroutine.
func (t *tree) release(cause any) {
	t.busy = false
	if cause != nil {
		panic(cause)
	}
}

func (s *Searcher) lateResult(best answer, entries int) Result {
	if !best.known {
		best.value = 0.5
	}
	policy := make([]float32, entries)
	policy[best.entry] = 1
	return Result{Entry: best.entry, Value: best.value, Policy: policy, Simulations: best.simulations}
}

// freeTree returns a tree that no late search is still using, or nil if the limit's time
// is up first. There are two at most, so that late searches cannot pile up.
func (s *Searcher) freeTree(limit limit) *tree {
	for i, t := range s.trees {
		if t == nil {
			s.trees[i] = s.newTree()
			return s.trees[i]
		}
		if t.busy && len(t.finished) > 0 {
			t.release(<-t.finished)
		}
		if !t.busy {
			return t
		}
	}
	var timeUp <-chan time.Time
	if limit.Time > 0 {
		timeUp = time.After(limit.Time)
	}
	select {
	case cause := <-s.trees[0].finished:
		s.trees[0].release(cause)
	case cause := <-s.trees[1].finished:
		s.trees[1].release(cause)
	case <-timeUp:
		return nil
	case <-limit.ctx.Done():
		return nil
	}
	return s.freeTree(limit)
}
