package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
)

// maxLockstep games fill a tile of the network's products.
const maxLockstep = 6

// selfPlay says how each numbered game of a run is played.
type selfPlay struct {
	curriculum
	config config
	seed   env.Seed
}

func newSelfPlay(c curriculum, r config) *selfPlay {
	return &selfPlay{curriculum: c, config: r, seed: env.ParseSeed(r.Seed).Derive("self-play", 0)}
}

// turn returns the scenario and opponent of the nth game of the run. The actor changes seat with
// each game, and both scenario and opponent with each pair, so that even a short batch is mixed.
func (p *selfPlay) turn(n int) (game, opponent int) {
	pair := n / 2
	game = pair % len(p.games)
	return game, (pair/len(p.games) + game) % len(p.opponents)
}

// lockstepGames is how many games a thread plays at once, so that the network answers them
// in one batch. It changes no result. Wargames go one at a time: several would push each other
// out of the cache, which costs more than a batch saves. So do games against a bot, of which each needs its own.
func (p *selfPlay) lockstepGames() int {
	isBot := func(opponent *agents.Player) bool { return opponent.Clocked }
	if len(p.games[0].Rules.Features.Entities) > 0 || slices.ContainsFunc(p.opponents, isBot) {
		return 1
	}
	return maxLockstep
}

func actorSeat(n int) env.Seat { return env.Seat(n % 2) }

// frozenOpponent returns which of so many frozen models plays the nth game, if one does.
func (p *selfPlay) frozenOpponent(n, models int) (index int, plays bool) {
	if _, opponent := p.turn(n); p.opponents[opponent].Spec != Past {
		return 0, false
	}
	return p.seed.Deal(n).Agents[actorSeat(n).Other()].Rand().IntN(models), true
}

// An assignment is some consecutive games, with the models that play them.
type assignment struct {
	first int
	// episodes has one for each game, to fill.
	episodes []episode
	model    *nn.Model
	// frozen gives the opponent in a game against [Past].
	frozen func(n int) *nn.Model
}

// A worker plays on one thread.
type worker struct {
	*selfPlay
	// model is what the evaluator reads. It borrows the weights of each assignment.
	model    nn.Model
	lockstep *nn.Lockstep
	lanes    []*lane
}

// A lane plays one game at a time, with an arena for each scenario and opponent that it has met.
type lane struct {
	actor  *actor
	frozen *frozen
	arenas map[[2]int]*agents.Arena
}

// newWorker returns one for models of a design.
func (p *selfPlay) newWorker(design *nn.Model) *worker {
	w, lanes := &worker{selfPlay: p, model: *design}, p.lockstepGames()
	w.lockstep = nn.NewLockstep(w.model.Evaluator(), lanes)
	for i := range lanes {
		w.lanes = append(w.lanes, &lane{
			actor:  newActor(w.lockstep.Predictor(i), p.games[0].Rules, p.config),
			frozen: newFrozen(design), arenas: map[[2]int]*agents.Arena{},
		})
	}
	return w
}

func (w *worker) close() (err error) {
	for _, l := range w.lanes {
		for _, arena := range l.arenas {
			err = errors.Join(err, arena.Close())
		}
	}
	return err
}

func (w *worker) play(ctx context.Context, a assignment) (err error) {
	w.model.Weights = a.model.Weights
	taken := 0
	w.lockstep.Run(min(len(w.lanes), len(a.episodes)), func(lane int) {
		for err == nil && taken < len(a.episodes) {
			taken++
			if failure := w.playGame(ctx, w.lanes[lane], a, taken-1); failure != nil {
				err = failure
			}
		}
	})
	return err
}

// playGame plays the assignment's ith game.
func (w *worker) playGame(ctx context.Context, l *lane, a assignment, i int) error {
	n, e := a.first+i, &a.episodes[i]
	game, opponent := w.turn(n)
	if w.opponents[opponent].Spec == Past {
		l.frozen.model.Weights = a.frozen(n).Weights
	}
	e.seats, e.explored, l.actor.episode = e.seats[:0], e.explored[:0], e
	outcome, err := w.arena(l, game, opponent).Play(ctx, w.seed.PairedDeal(n), actorSeat(n), false)
	if err == nil {
		e.finish(outcome.Referee.Result(), w.config.lambda(), w.games[game].Rules.Secrets)
	}
	return err
}

func (w *worker) arena(l *lane, game, opponent int) *agents.Arena {
	key := [2]int{game, opponent}
	if l.arenas[key] == nil {
		own := &agents.Player{Spec: "the network", New: func() agents.Agent { return l.actor }}
		other := w.opponents[opponent]
		switch other.Spec {
		case Self:
			other = own
		case Past:
			other = &agents.Player{Spec: Past, New: func() agents.Agent { return l.frozen }}
		}
		drawn := w.games[game]
		drawn.Scenario = &lastDraw{Scenario: drawn.Scenario}
		l.arenas[key] = agents.NewArena(drawn, own, other)
	}
	return l.arenas[key]
}

// A lastDraw is a scenario that keeps its latest draw for the second game of a pair.
// Drawing a wild scenario costs about a fifth as much as playing it.
type lastDraw struct {
	env.Scenario
	seed  uint64
	drawn env.Scenario
}

func (d *lastDraw) Draw(setup *rand.Rand) env.Scenario {
	if seed := setup.Uint64(); d.drawn == nil || seed != d.seed {
		d.seed, d.drawn = seed, d.Scenario.Draw(rand.New(rand.NewPCG(seed, 0)))
	}
	return d.drawn
}
