package engine

import (
	"context"
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
	"github.com/sandtable/sandtable/train"
)

// selfPlayOptions are the arguments of Python's SelfPlay.
type selfPlayOptions struct {
	Envs, Simulations, Batch int
	Lambda                   float32
	ValueScale               float32 `json:"value_scale"`
}

// A selfPlay is many games at once, whose searches put their leaves to one network.
// Its results follow from the seed and the network's answers, with any number of workers.
type selfPlay struct {
	selfPlayOptions
	game   env.Game
	format format
	seed   env.Seed
	lanes  []*lane
	pool   *env.Batch
	// leaves are those of all the lanes, in order, that wait for an answer.
	leaves []*timestep
	// ready holds the decisions of finished games that Python has not had.
	ready []*decision
}

// A lane plays one game after another. Lane i has the numbers i, i + Envs and so on.
type lane struct {
	task
	searcher *search.Searcher
	// finished holds the decisions of games that have ended since it was last asked.
	finished           []*decision
	games, simulations int
}

// A decision is a position of self-play, with what a network should learn from it.
type decision struct {
	timestep
	policy []float32
	entry  int
	// value is the target, and outcome the score that the seat had in the end.
	value, outcome float32
}

func (s *server) newSelfPlay(o selfPlayOptions, seed env.Seed, network func(env.Dice) search.Evaluator) *selfPlay {
	p := &selfPlay{selfPlayOptions: o, game: s.game, format: s.format, seed: seed, pool: s.pool(o.Envs)}
	settings := search.Settings{Method: search.Gumbel, Noise: true, ValueScale: o.ValueScale}
	for range o.Envs {
		l := &lane{task: task{format: s.format}}
		evaluator := network
		if evaluator == nil {
			evaluator = l.evaluator
		}
		l.searcher, p.lanes = search.New(s.game.Rules, settings, evaluator), append(p.lanes, l)
	}
	return p
}

// beginSelfPlay readies the games of a network in Python.
func (s *server) beginSelfPlay(o selfPlayOptions, seed *string) {
	p := s.newSelfPlay(o, seedOf(seed), nil)
	for i, l := range p.lanes {
		l.start(func() {
			for n := i; s.ctx.Err() == nil; n += o.Envs {
				p.play(s.ctx, l, n)
			}
		})
	}
	s.selfPlay = p
}

// play plays the nth game of the seed.
func (p *selfPlay) play(ctx context.Context, l *lane, n int) {
	deal := p.seed.Deal(n)
	referee := env.NewReferee(p.game, deal, env.Options{})
	l.searcher.Reset(deal.Agents[0])
	var decisions []*decision
	var seats []env.Seat
	var estimates []float32
	var seen timestep
	for referee.Seat() != env.Nobody && ctx.Err() == nil {
		view := referee.View(referee.Seat())
		seen.begin(view.Seat())
		p.format.observe(view, &seen)
		result := l.searcher.Search(ctx, view, search.Budget{Simulations: p.Simulations})
		decisions = append(decisions,
			&decision{timestep: seen.clone(), policy: slices.Clone(result.Policy), entry: result.Entry})
		seats, estimates = append(seats, seen.Seat), append(estimates, result.Value)
		l.simulations += result.Simulations
		_ = referee.Step(result.Entry) // A search chooses from the menu.
	}
	if ctx.Err() != nil {
		return
	}
	result := referee.Result()
	for i, target := range train.ValueTargets(p.game.Rules, result, p.Lambda, seats, estimates) {
		decisions[i].value, decisions[i].outcome = target, float32(result.Scores[seats[i]])
	}
	l.finished = append(l.finished, decisions...)
	l.games++
}

// clone returns a timestep's seat and observation in memory of their own. A raster is never changed, so it is shared.
func (t *timestep) clone() timestep {
	obs := &t.Observation
	c := timestep{raw: rawSight{models: slices.Clone(t.raw.models), raster: t.raw.raster}}
	c.raw.table.Size, c.raw.table.Models = t.raw.table.Size, slices.Clone(t.raw.table.Models)
	c.Seat, c.Observation = t.Seat, env.Observation{
		Globals: slices.Clone(obs.Globals), Entities: slices.Clone(obs.Entities),
		Menu: slices.Clone(obs.Menu), Links: slices.Clone(obs.Links),
	}
	return c
}

// goOn takes the network's answers, if it was asked, and replies with the next leaves or else with a batch.
func (p *selfPlay) goOn(answers []float32) (reply, error) {
	if len(answers) > 0 || len(p.leaves) == 0 {
		if err := p.advance(answers); err != nil {
			return reply{}, err
		}
	}
	if len(p.ready) < p.Batch {
		return p.format.ask(p.leaves...), nil
	}
	return p.nextBatch(), nil
}

// advance has every lane play on to its next leaves.
func (p *selfPlay) advance(answers []float32) error {
	logits, values, err := splitAnswers(answers, p.leaves)
	if err != nil {
		return err
	}
	for _, l := range p.lanes {
		logits, values = l.take(logits, values)
	}
	_ = p.pool.Each(func(i int) error {
		p.lanes[i].resume()
		return nil
	})
	p.leaves = p.leaves[:0]
	for _, l := range p.lanes {
		p.leaves, p.ready, l.finished = append(p.leaves, l.leaves...), append(p.ready, l.finished...), nil
	}
	return nil
}

// nextBatch replies with the oldest decisions' timesteps. Their arrays are followed by
// all the policies, and then by each one's entry, value and outcome.
func (p *selfPlay) nextBatch() reply {
	var timesteps []*timestep
	var policies, figures []float32
	for _, d := range p.ready[:p.Batch] {
		timesteps, policies = append(timesteps, &d.timestep), append(policies, d.policy...)
		figures = append(figures, float32(d.entry), d.value, d.outcome)
	}
	p.ready = slices.Delete(p.ready, 0, p.Batch)
	batch := p.format.layOut(timesteps...)
	batch.arrays = append(batch.arrays, bytesOf(policies), bytesOf(figures))
	return batch
}

// work replies with the games that have ended, and the simulations of the decisions so far.
func (p *selfPlay) work() reply {
	var games, simulations int
	for _, l := range p.lanes {
		games, simulations = games+l.games, simulations+l.simulations
	}
	return reply{value: map[string]int{"games": games, "simulations": simulations}}
}

// runSelfPlay plays games one at a time with the shipped network, as the yardstick for Python's speed.
func (s *server) runSelfPlay(o selfPlayOptions, simulations int) (reply, error) {
	model, err := agents.LoadModel("", s.game.Rules)
	if err != nil {
		return reply{}, err
	}
	o.Envs = 1
	p := s.newSelfPlay(o, env.Seed{}, func(env.Dice) search.Evaluator { return model.Judge() })
	for l := p.lanes[0]; l.simulations < simulations && s.ctx.Err() == nil; l.finished = nil {
		p.play(s.ctx, l, l.games)
	}
	return p.work(), nil
}

func (p *selfPlay) close() {
	for _, l := range p.lanes {
		l.stop()
	}
}
