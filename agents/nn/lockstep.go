package nn

import (
	"iter"

	"github.com/sandtable/sandtable/env"
)

// A Lockstep gathers the questions of several tasks, such as games, into one batch
// for a network. The tasks take turns on the caller's thread: each runs until it
// needs an answer, and goes on once all have asked.
type Lockstep struct {
	predictor Predictor
	lanes     []lane
	batch     []*env.Observation
}

// A lane is the [Predictor] of one task.
type lane struct {
	// resume runs the task until it calls pause or ends, and is nil after that.
	resume func() (struct{}, bool)
	pause  func(struct{}) bool
	asked  []*env.Observation
	logits [][]float32
	values []float32
}

// NewLockstep returns one for up to so many tasks.
func NewLockstep(p Predictor, tasks int) *Lockstep {
	return &Lockstep{predictor: p, lanes: make([]lane, tasks)}
}

// Predictor returns what task i, and no other goroutine, asks during [Lockstep.Run].
func (l *Lockstep) Predictor(i int) Predictor { return &l.lanes[i] }

func (l *lane) Predict(batch []*env.Observation) (logits [][]float32, values []float32) {
	l.asked = batch
	l.pause(struct{}{})
	return l.logits, l.values
}

// Run calls task with each number below count, and returns when all have.
func (l *Lockstep) Run(count int, task func(i int)) {
	lanes := l.lanes[:count]
	for i := range lanes {
		// Each is resumed until it ends, so none needs stopping.
		lanes[i].resume, _ = iter.Pull(func(pause func(struct{}) bool) {
			lanes[i].pause = pause
			task(i)
		})
	}
	for l.gather(lanes) {
		logits, values := l.predictor.Predict(l.batch)
		for i := range lanes {
			n := len(lanes[i].asked)
			lanes[i].logits, logits = logits[:n], logits[n:]
			lanes[i].values, values = values[:n], values[n:]
		}
	}
}

// gather gives each task its turn, and reports whether any is waiting.
func (l *Lockstep) gather(lanes []lane) (waiting bool) {
	l.batch = l.batch[:0]
	for i := range lanes {
		lane := &lanes[i]
		lane.asked = nil
		if lane.resume == nil {
			continue
		}
		if _, paused := lane.resume(); !paused {
			lane.resume, lane.asked = nil, nil
			continue
		}
		l.batch, waiting = append(l.batch, lane.asked...), true
	}
	return waiting
}
