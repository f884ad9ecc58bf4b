package train

import (
	"cmp"
	"context"
	"errors"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
)

// selfPlay plays numbered games with a model, which may change between batches of them.
type selfPlay struct {
	curriculum
	config config
	model  *nn.Model
	seed   env.Seed
	lambda float32
	// frozen holds the models that the opponent [Past] chooses from.
	frozen   []*nn.Model
	workers  []*worker
	episodes []episode
	runner   jobs.Runner

	// The rest serves games that are played elsewhere. The runTerms and the model's file are made when first needed.
	runTerms    *runTerms
	modelFile   jobs.File
	frozenFiles []jobs.File
	// aside counts the games set aside in this call, and usable those of the batch that are not.
	aside, usable int
}

// A worker is one thread's actor, with a table for each scenario and opponent that it has met.
type worker struct {
	actor  *actor
	tables map[[2]int]*agents.Table
}

func newSelfPlay(c curriculum, model *nn.Model, r config, seed env.Seed, workers int, runner jobs.Runner) *selfPlay {
	p := &selfPlay{
		curriculum: c, config: r, model: model, seed: seed.Derive("self-play", 0), lambda: float32(r.PPO.Lambda),
		runner: cmp.Or[jobs.Runner](runner, jobs.Local{}),
	}
	if r.Method == Search {
		p.lambda = float32(r.Search.Lambda)
	}
	for range workers {
		p.workers = append(p.workers, &worker{newActor(model, c.games[0].Rules, r), map[[2]int]*agents.Table{}})
	}
	return p
}

func (p *selfPlay) close() error {
	var err error
	for _, d := range p.workers {
		for _, table := range d.tables {
			err = errors.Join(err, table.Close())
		}
	}
	return err
}

// turn returns the scenario and opponent of the nth game of the run. The actor changes
// seat with each game, opponent with each pair, and scenario with each round of opponents.
func (p *selfPlay) turn(n int) (game, opponent int) {
	return n / 2 / len(p.opponents) % len(p.games), n / 2 % len(p.opponents)
}

// playGame plays the nth game of the run into an episode.
func (p *selfPlay) playGame(ctx context.Context, d *worker, n int, e *episode) error {
	game, opponent := p.turn(n)
	table := d.tables[[2]int{game, opponent}]
	if table == nil {
		own := &agents.Player{Spec: "the network", New: func() agents.Agent { return d.actor }}
		other := p.opponents[opponent]
		switch other.Spec {
		case Self:
			other = own
		case Past:
			other = &agents.Player{Spec: Past, New: func() agents.Agent { return &frozen{models: &p.frozen} }}
		}
		table = agents.NewTable(p.games[game], own, other)
		d.tables[[2]int{game, opponent}] = table
	}
	e.seats, d.actor.episode = e.seats[:0], e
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
	p.modelFile, p.usable = jobs.File{}, count
	taken := 0
	err := p.runner.Run(ctx, jobs.Batch{Kind: JobKind, Games: count, Threads: len(p.workers), Next: func(limit int) jobs.Job {
		from := taken
		if taken = min(taken+limit, count); taken == from {
			return nil
		}
		return job{p, first + from, p.episodes[from:taken]}
	}})
	if err != nil {
		return nil, err
	}
	for _, e := range p.episodes[:count] {
		samples = append(samples, e.samples[:len(e.seats)]...)
	}
	return samples, nil
}

// A job is the games from number first on, one for each of some episodes.
type job struct {
	*selfPlay
	first    int
	episodes []episode
}

func (j job) Games() int { return len(j.episodes) }

func (j job) Play(ctx context.Context, thread int) error {
	for i := range j.episodes {
		if err := j.playGame(ctx, j.workers[thread], j.first+i, &j.episodes[i]); err != nil {
			return err
		}
	}
	return nil
}
