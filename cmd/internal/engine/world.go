package engine

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

// A world is a state for a user's own search, with dice of its own. It knows
// nothing of the real game's dice or secrets.
type world struct {
	game  env.Game
	state env.State
	dice  rand.PCG
	// viewer is the seat that decides, or last did.
	viewer env.Seat
	// stepsLeft ends a game that its rules might not, as the referee does.
	stepsLeft int
}

// sample returns a world that fits a position.
func sample(p position, seed *string) *world {
	root := env.RandomSeed()
	if seed != nil {
		root = env.ParseSeed(*seed)
	}
	rng := root.Rand()
	w := &world{game: p.game, state: p.view.Copy(nil), viewer: p.viewer, stepsLeft: p.game.Scenario.Info().MaxSteps}
	w.dice.Seed(rng.Uint64(), rng.Uint64())
	if p.game.Rules.Secrets {
		w.state.(env.Secretive).Sample(rng)
	}
	return w
}

func (w *world) copy() *world {
	c := *w
	c.state = w.state.Copy(nil)
	return &c
}

func (w *world) result() *env.Result {
	switch {
	case w.state.Seat() == env.Nobody:
		return new(w.state.Result())
	case w.stepsLeft <= 0:
		return new(env.Win(env.Nobody, env.StepLimit))
	}
	return nil
}

// step takes an action, and plays on to the next real choice.
func (w *world) step(a action) error {
	if w.result() != nil {
		return &env.Refusal{Reason: errOver.Error()}
	}
	dice := env.RandomDice(rand.New(&w.dice))
	if a.text != nil {
		if err := w.state.Play(*a.text, dice, nil); err != nil {
			return err
		}
	} else if err := a.within(w.state.Menu()); err != nil {
		return err
	} else {
		w.state.Step(a.entry, dice, nil)
	}
	for w.stepsLeft--; w.result() == nil && w.state.Menu() == 1; w.stepsLeft-- {
		w.state.Step(0, dice, nil)
	}
	if w.result() == nil {
		w.viewer = w.state.Seat()
	}
	return nil
}

func (w *world) position() position {
	return position{w.game, w.viewOf(w.state), w.viewer, w.result()}
}

// viewOf returns a state without what the viewer does not know.
func (w *world) viewOf(state env.State) env.State {
	if w.game.Rules.Secrets {
		state = state.Copy(nil)
		state.(env.Secretive).Hide(w.viewer)
	}
	return state
}

// A standing is what Python keeps of a world, so that it need not ask.
type standing struct {
	ID      int         `json:"id"`
	Seat    env.Seat    `json:"seat"`
	Entries int         `json:"entries"`
	Result  *env.Result `json:"result"`
}

func (w *world) standing(id int) reply {
	s := standing{ID: id, Seat: w.viewer, Result: w.result()}
	if s.Result == nil {
		s.Entries = w.state.Menu()
	}
	return reply{value: s}
}

func (s *server) keep(w *world) reply {
	s.lastWorld++
	s.worlds[s.lastWorld] = w
	return w.standing(s.lastWorld)
}

func (s *server) answerWorld(ctx context.Context, w *world, r *request) (reply, error) {
	switch r.Op {
	case "copy":
		return s.keep(w.copy()), nil
	case "assign":
		from := s.worlds[r.Source]
		if from == nil {
			return reply{}, errors.New("there is no state to restore")
		}
		*w = *from.copy()
		return w.standing(r.State), nil
	case "play":
		err := w.step(r.Action)
		return w.standing(r.State), err
	case "follow":
		return reply{}, w.follow(ctx, r.Events, r.View)
	}
	return s.answerPosition(w.position(), r)
}
