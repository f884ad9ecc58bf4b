package engine

import (
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// An opponent that is a Python function is asked through the pipe. Each episode plays on
// until that is to decide, and the request is answered only once none waits for it.

var errAwaitsOpponent = errors.New("the opponent's function may not use the environment that it plays in")

func (e *episode) awaitsFunction() bool {
	return e.options.Function && e.referee != nil && e.referee.Seat() == e.seat.Other()
}

// askFunction returns the question to the opponent's function, if any episode has one.
func (s *server) askFunction() (question reply, asks bool) {
	var waiting []*timestep
	for _, e := range s.episodes {
		if e.awaitsFunction() {
			waiting = append(waiting, &e.theirs)
		}
	}
	if len(waiting) == 0 {
		return reply{}, false
	}
	return s.format.ask(waiting...), true
}

// takeFunctionsActions takes the answers to askFunction.
func (s *server) takeFunctionsActions(sent []sentAction) (reply, error) {
	answers := make([]*sentAction, len(s.episodes))
	for i, e := range s.episodes {
		if e.awaitsFunction() && len(sent) > 0 {
			answers[i], sent = &sent[0], sent[1:]
		}
	}
	return s.timesteps(s.batch.Each(func(i int) error {
		if answers[i] == nil {
			return nil
		}
		return s.episodes[i].takeFunctionsAction(*answers[i])
	}))
}

func (e *episode) takeFunctionsAction(sent sentAction) error {
	a, err := e.resolve(sent, e.seat.Other())
	if err == nil {
		err = env.Action(a).Check(e.referee, &e.theirs.Timestep)
	}
	if refusal, refused := errors.AsType[*env.Refusal](err); refused && e.options.First {
		a = action{}
	} else if refused {
		return env.Refuse(refusal.Rule, "the opponent's function chooses an illegal action: %s", refusal.Reason)
	} else if err != nil {
		return fmt.Errorf("the opponent's function: %w", err)
	}
	if err := e.take(move{Action: a}); err != nil {
		return err
	}
	return e.playOn()
}
