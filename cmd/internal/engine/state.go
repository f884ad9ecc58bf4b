package engine

import (
	"errors"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

// A sampledState is a state for a user's own search, with dice of its own. It knows
// nothing of the real game's dice or secrets.
type sampledState struct {
	game   env.Game
	format format
	state  env.State
	dice   rand.PCG
	// viewer is the seat that decides, or last did.
	viewer env.Seat
	// stepsLeft ends a game that its rules might not, as the referee does.
	stepsLeft int
	// over is the result of a real game that had ended when it was sampled.
	over *env.Result
	// search is set only in the state of a bot with a network.
	search *botSearch
}

// seedOf returns the seed that a text stands for, or a random one.
func seedOf(text *string) env.Seed {
	if text == nil {
		return env.RandomSeed()
	}
	return env.ParseSeed(*text)
}

// become makes the state a copy of a position's view.
func (w *sampledState) become(p position) {
	*w = sampledState{
		game: p.game, format: p.format, state: p.view.Copy(w.memoryFor(p.game)), viewer: p.viewer,
		stepsLeft: p.game.Scenario.Info().MaxSteps, over: p.result,
	}
}

// memoryFor returns its state, if that can take a copy of one of a game's.
func (w *sampledState) memoryFor(game env.Game) env.State {
	if w.game.Rules != game.Rules {
		return nil
	}
	return w.state
}

// sample makes it a state that fits a position.
func (w *sampledState) sample(p position, seed env.Seed) {
	rng := seed.Rand()
	w.become(p)
	w.dice.Seed(rng.Uint64(), rng.Uint64())
	if p.game.Rules.Secrets && p.result == nil {
		w.state.(env.Secretive).Sample(rng)
	}
}

func (w *sampledState) copyFrom(from *sampledState) {
	if w != from {
		memory := w.memoryFor(from.game)
		*w = *from
		w.state, w.search = from.state.Copy(memory), nil
	}
}

func (w *sampledState) copy() *sampledState {
	c := new(sampledState)
	c.copyFrom(w)
	return c
}

func (w *sampledState) result() *env.Result {
	switch {
	case w.over != nil:
		return w.over
	case w.state.Seat() == env.Nobody:
		return new(w.state.Result())
	case w.stepsLeft <= 0:
		return new(env.Win(env.Nobody, env.StepLimit))
	}
	return nil
}

// check returns the refusal of an action in a game that is not over, and changes nothing.
func (w *sampledState) check(a action) error {
	if a.Text != nil {
		return w.copy().step(a)
	}
	if menu := w.state.Menu(); a.Entry < 0 || a.Entry >= menu {
		return env.Refuse("", "there is no entry %d in a menu of %d", a.Entry, menu)
	}
	return nil
}

// step takes an action, and plays on to the next real choice.
func (w *sampledState) step(a action) error {
	if w.result() != nil {
		return &env.Refusal{Reason: errOver.Error()}
	}
	dice := env.RandomDice(rand.New(&w.dice))
	if a.Text != nil {
		if err := w.state.Play(*a.Text, dice, nil); err != nil {
			return err
		}
	} else if err := w.check(a); err != nil {
		return err
	} else {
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
	return position{w.game, w.format, w.view(), w.viewer, w.result()}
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
		w.copyFrom(from)
		return w.summary(r.State), nil
	case "play":
		a, err := w.resolve(r.Action)
		if err == nil {
			err = w.step(a)
		}
		return w.summary(r.State), err
	case "search":
		return w.beginSearch(s.ctx, r.Steps, r.Seed)
	case "judged":
		return w.search.goOn(r.answers)
	case "update":
		return reply{}, w.update(r.Position, r.Events)
	}
	return s.answerPosition(w.position(), r)
}
