package train

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
)

// selfPlay plays numbered games with a model, which may change between batches of them.
type selfPlay struct {
	seed     env.Seed
	lambda   float32
	students []*student
	tables   []*agents.Table
	episodes []episode
}

// newSelfPlay seats a student at a table for each worker, against itself or, if
// that is not nil, against an opponent.
func newSelfPlay(game env.Game, model *nn.Model, r recipe, opponent *agents.Player, seed env.Seed, workers int) *selfPlay {
	p := &selfPlay{seed: seed.Derive("self-play", 0), lambda: float32(r.PPO.Lambda)}
	if r.Method == Search {
		p.lambda = float32(r.Search.Lambda)
	}
	for range workers {
		s := newStudent(model, game.Rules, r)
		own := &agents.Player{Spec: "the network", New: func() agents.Agent { return s }}
		other := opponent
		if other == nil {
			other = own
		}
		p.students, p.tables = append(p.students, s), append(p.tables, agents.NewTable(game, own, other))
	}
	return p
}

func (p *selfPlay) close() error {
	var err error
	for _, table := range p.tables {
		err = errors.Join(err, table.Close())
	}
	return err
}

// play plays count games from number first on, and appends their samples in that
// order. The next call overwrites the samples.
func (p *selfPlay) play(ctx context.Context, first, count int, samples []*learner.Sample) ([]*learner.Sample, error) {
	for len(p.episodes) < count {
		p.episodes = append(p.episodes, episode{})
	}
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for w, table := range p.tables {
		group.Go(func() error {
			for i := int(taken.Add(1) - 1); i < count; i = int(taken.Add(1) - 1) {
				e := &p.episodes[i]
				e.seats, p.students[w].episode = e.seats[:0], e
				outcome, err := table.Play(ctx, p.seed.Deal(first+i), env.Seat((first+i)%2), false)
				if err != nil {
					return err
				}
				e.finish(outcome.Referee.Result(), p.lambda)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, e := range p.episodes[:count] {
		samples = append(samples, e.samples[:len(e.seats)]...)
	}
	return samples, nil
}
