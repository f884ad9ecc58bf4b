package engine

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

// A sampledState is a state for a user's own search, with dice of its own. It knows
// nothing of the real game's dice or secrets.
type sampledState struct {
	game  env.Game
	state env.State
	dice  rand.PCG
	// viewer is the seat that decides, or last did.
	viewer env.Seat
	// stepsLeft ends a game that its rules might not, as the referee does.
	stepsLeft int
}

func newSampledState(game env.Game, state env.State, viewer env.Seat) *sampledState {
	return &sampledState{game: game, state: state, viewer: viewer, stepsLeft: game.Scenario.Info().MaxSteps}
}

// sample returns a state that fits a position.
func sample(p position, seed *string) *sampledState {
	root := env.RandomSeed()
	if seed != nil {
		root = env.ParseSeed(*seed)
	}
	rng := root.Rand()
	w := newSampledState(p.game, p.view.Copy(nil), p.viewer)
	w.dice.Seed(rng.Uint64(), rng.Uint64())
	if p.game.Rules.Secrets {
		w.state.(env.Secretive).Sample(rng)
	}
	return w
}

func (w *sampledState) copy() *sampledState {
	c := *w
	c.state = w.state.Copy(nil)
	return &c
}

func (w *sampledState) result() *env.Result {
	switch {
	case w.state.Seat() == env.Nobody:
		return new(w.state.Result())
	case w.stepsLeft <= 0:
		return new(env.Win(env.Nobody, env.StepLimit))
	}
	return nil
}

// step takes an action, and plays on to the next real choice.
func (w *sampledState) step(a action) error {
	if w.result() != nil {
		return &env.Refusal{Reason: errOver.Error()}
	}
	dice := env.RandomDice(rand.New(&w.dice))
	switch menu := w.state.Menu(); {
	case a.Text != nil:
		if err := w.state.Play(*a.Text, dice, nil); err != nil {
			return err
		}
	case a.Entry < 0 || a.Entry >= menu:
		return &env.Refusal{Reason: fmt.Sprintf("there is no entry %d in a menu of %d", a.Entry, menu)}
	default:
		w.state.Step(a.Entry, dice, nil)
	}
	for w.stepsLeft--; w.result() == nil && w.state.Menu() == 1; w.stepsLeft-- {
		w.state.Step(0, dice, nil)
	}
	if w.result() == nil {
		w.viewer = w.state.Seat()
	}
	return nil
}

func (w *sampledState) position() position {
	return position{w.game, w.view(), w.viewer, w.result()}
}

// view returns the state without what the viewer does not know.
func (w *sampledState) view() env.State {
	if !w.game.Rules.Secrets {
		return w.state
	}
	view := w.state.Copy(nil)
	view.(env.Secretive).Hide(w.viewer)
	return view
}

// A summary is what Python keeps of a state, so that it need not ask.
type summary struct {
	ID      int         `json:"id"`
	Seat    env.Seat    `json:"seat"`
	Entries int         `json:"entries"`
	Result  *env.Result `json:"result"`
}

func (w *sampledState) summary(id int) reply {
	s := summary{ID: id, Seat: w.viewer, Result: w.result()}
	if s.Result == nil {
		s.Entries = w.state.Menu()
	}
	return reply{value: s}
}

func (s *server) keep(w *sampledState) reply {
	s.lastState++
	s.states[s.lastState] = w
	return w.summary(s.lastState)
}

func (s *server) answerState(w *sampledState, r *request) (reply, error) {
	switch r.Op {
	case "copy":
		return s.keep(w.copy()), nil
	case "assign":
		from := s.states[r.Source]
		if from == nil {
			return reply{}, errors.New("there is no state to restore")
		}
		*w = *from.copy()
		return w.summary(r.State), nil
	case "play":
		err := w.step(r.Action)
		return w.summary(r.State), err
	case "update":
		return reply{}, w.update(r.Position, r.Events)
	}
	return s.answerPosition(w.position(), r)
}
