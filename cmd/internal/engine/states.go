package engine

import (
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// A stateBatch is sampled states that Python steps and observes in one request.
type stateBatch []*sampledState

// mostSpare bounds the states whose memory is kept for later copies.
const mostSpare = 4096

// release forgets a state or a batch, and keeps a batch's memory.
func (s *server) release(id int) {
	if batch := s.batches[id]; len(s.spare) < mostSpare {
		s.spare = append(s.spare, batch...)
	}
	delete(s.batches, id)
	delete(s.states, id)
}

// fresh returns a batch of states to overwrite. Those with memory to use again are much the quicker.
func (s *server) fresh(size int) stateBatch {
	kept := max(len(s.spare)-size, 0)
	batch := append(make(stateBatch, 0, size), s.spare[kept:]...)
	for s.spare = s.spare[:kept]; len(batch) < size; {
		batch = append(batch, new(sampledState))
	}
	return batch
}

// pool returns workers for so many jobs.
func (s *server) pool(jobs int) *env.Batch {
	return env.BatchOf(make([]env.BatchMember, jobs), s.options.Workers)
}

// each has the workers call do for every index of a batch.
func (s *server) each(batch stateBatch, do func(i int)) {
	_ = s.pool(len(batch)).Each(func(i int) error {
		do(i)
		return nil
	})
}

func (s *server) keepBatch(batch stateBatch) reply {
	s.lastState++
	s.batches[s.lastState] = batch
	return batch.summary(s.lastState)
}

// summary replies with the id, and with each state's seat, menu's size and seats' rewards.
func (b stateBatch) summary(id int) reply {
	figures := make([]float32, 0, 4*len(b))
	for _, w := range b {
		if result := w.result(); result != nil {
			figures = append(figures, float32(w.viewer), 0, float32(2*result.Scores[0]-1), float32(2*result.Scores[1]-1))
		} else {
			figures = append(figures, float32(w.viewer), float32(w.state.Menu()), 0, 0)
		}
	}
	return reply{id, [][]byte{bytesOf(figures)}}
}

// sampleBatch keeps a batch of states that each fit one of some positions. One that is over is copied.
func (s *server) sampleBatch(size int, seed *string, positionOf func(i int) position) reply {
	batch, root := s.fresh(size), seedOf(seed)
	for i, w := range batch {
		w.sample(positionOf(i), root.Derive("sample", i))
	}
	return s.keepBatch(batch)
}

// sampleEpisodes samples a state of each environment.
func (s *server) sampleEpisodes(seed *string) (reply, error) {
	for _, e := range s.episodes {
		if e.referee == nil {
			return reply{}, errNeedsReset
		}
	}
	return s.sampleBatch(len(s.episodes), seed, func(i int) position { return s.episodes[i].position() }), nil
}

// pick returns the states at some indices, or all for none.
func (b stateBatch) pick(indices []int) (stateBatch, error) {
	if indices == nil {
		return b, nil
	}
	picked := make(stateBatch, len(indices))
	for i, index := range indices {
		if index < 0 || index >= len(b) {
			return nil, fmt.Errorf("there is no state %d among %d", index, len(b))
		}
		picked[i] = b[index]
	}
	return picked, nil
}

func (s *server) copyBatch(from stateBatch) stateBatch {
	// Even a copy may fill a cache of its source, so a state that is picked twice needs the copies in turn.
	batch := s.fresh(len(from))
	for i, w := range batch {
		w.copyFrom(from[i])
	}
	return batch
}

func (s *server) answerBatch(whole stateBatch, r *request) (reply, error) {
	batch, err := whole.pick(r.Indices)
	if err != nil {
		return reply{}, err
	}
	switch r.Op {
	case "copy":
		return s.keepBatch(s.copyBatch(batch)), nil
	case "state":
		return s.keep(batch[0].copy()), nil
	case "sample":
		return s.sampleBatch(len(batch), r.Seed, func(i int) position { return batch[i].position() }), nil
	case "assign":
		from, err := s.statesOf(r.Source, len(batch))
		for i := range from {
			batch[i].copyFrom(from[i])
		}
		return whole.summary(r.State), err
	case "play":
		err := s.stepBatch(whole, r.Actions)
		return whole.summary(r.State), err
	case "observe":
		return s.observeBatch(whole), nil
	case "keys":
		keys := make([]uint64, len(whole))
		s.each(whole, func(i int) {
			if whole[i].result() == nil {
				keys[i] = whole[i].state.Hash()
			}
		})
		return reply{arrays: [][]byte{bytesOf(keys)}}, nil
	}
	return reply{}, fmt.Errorf("there is no operation %q", r.Op)
}

// statesOf returns the states of a batch, or a single state, if there are so many.
func (s *server) statesOf(id, wanted int) (stateBatch, error) {
	from := s.batches[id]
	if w := s.states[id]; w != nil {
		from = stateBatch{w}
	}
	if len(from) != wanted {
		return nil, fmt.Errorf("%d states cannot take the place of %d", len(from), wanted)
	}
	return from, nil
}

// stepBatch takes an action in each state that is not over, or in none if one is refused.
func (s *server) stepBatch(batch stateBatch, sent []sentAction) error {
	if len(sent) != len(batch) {
		return fmt.Errorf("%d states cannot take %d actions", len(batch), len(sent))
	}
	actions := make([]action, len(batch))
	for i, w := range batch {
		if w.result() != nil {
			continue
		}
		var err error
		if actions[i], err = w.resolve(sent[i]); err == nil {
			err = w.check(actions[i])
		}
		if refusal, ok := errors.AsType[*env.Refusal](err); ok {
			return env.Refuse(refusal.Rule, "state %d: %s", i, refusal.Reason)
		} else if err != nil {
			return err
		}
	}
	s.each(batch, func(i int) {
		_ = batch[i].step(actions[i]) // It refuses only where the game is over.
	})
	return nil
}

func (s *server) observeBatch(batch stateBatch) reply {
	for len(s.seen) < len(batch) {
		s.seen = append(s.seen, new(timestep))
	}
	s.each(batch, func(i int) {
		if w := batch[i]; w.result() == nil {
			w.format.observeWorld(w.state, s.seen[i], nil)
		} else {
			s.seen[i].begin(w.viewer)
		}
	})
	return batch[0].format.layOut(s.seen[:len(batch)]...)
}

// runStates copies, steps and observes a batch without leaving Go, as the yardstick for Python's speed.
func (s *server) runStates(batch stateBatch, rounds int) {
	copies, seen := s.copyBatch(batch), make([]env.Observation, len(batch))
	for round := 0; round < rounds && s.ctx.Err() == nil; round++ {
		s.each(batch, func(i int) {
			w := copies[i]
			if w.copyFrom(batch[i]); w.result() == nil {
				_ = w.step(action{Entry: round % w.state.Menu()}) // The entry is on the menu.
			}
			if w.result() == nil {
				w.state.Observe(&seen[i])
			}
		})
	}
}
