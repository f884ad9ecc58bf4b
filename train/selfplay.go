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
	curriculum
	seed   env.Seed
	lambda float32
	// past holds the models that the opponent [Past] chooses from.
	past     []*nn.Model
	desks    []*desk
	episodes []episode
}

// A desk is one worker's student, with a table for each scenario and opponent that it has met.
type desk struct {
	student *student
	tables  map[[2]int]*agents.Table
}

func newSelfPlay(c curriculum, model *nn.Model, r recipe, seed env.Seed, workers int) *selfPlay {
	p := &selfPlay{curriculum: c, seed: seed.Derive("self-play", 0), lambda: float32(r.PPO.Lambda)}
	if r.Method == Search {
		p.lambda = float32(r.Search.Lambda)
	}
	for range workers {
		p.desks = append(p.desks, &desk{newStudent(model, c.games[0].Rules, r), map[[2]int]*agents.Table{}})
	}
	return p
}

func (p *selfPlay) close() error {
	var err error
	for _, d := range p.desks {
		for _, table := range d.tables {
			err = errors.Join(err, table.Close())
		}
	}
	return err
}

// playGame plays the nth game of the run into an episode. The student changes
// seat with each game, opponent with each pair, and scenario with each round of opponents.
func (p *selfPlay) playGame(ctx context.Context, d *desk, n int, e *episode) error {
	game, opponent := n/2/len(p.opponents)%len(p.games), n/2%len(p.opponents)
	table := d.tables[[2]int{game, opponent}]
	if table == nil {
		own := &agents.Player{Spec: "the network", New: func() agents.Agent { return d.student }}
		other := p.opponents[opponent]
		switch other.Spec {
		case Self:
			other = own
		case Past:
			other = &agents.Player{Spec: Past, New: func() agents.Agent { return &ghost{models: &p.past} }}
		}
		table = agents.NewTable(p.games[game], own, other)
		d.tables[[2]int{game, opponent}] = table
	}
	e.seats, d.student.episode = e.seats[:0], e
	outcome, err := table.Play(ctx, p.seed.Deal(n), env.Seat(n%2), false)
	if err == nil {
		e.finish(outcome.Referee.Result(), p.lambda, p.games[game].Rules.Secrets)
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
	for _, d := range p.desks {
		group.Go(func() error {
			for i := int(taken.Add(1) - 1); i < count; i = int(taken.Add(1) - 1) {
				if err := p.playGame(ctx, d, first+i, &p.episodes[i]); err != nil {
					return err
				}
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
