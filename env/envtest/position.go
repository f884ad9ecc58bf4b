package envtest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// widest is how far from 0 a feature or term of "about ±1" may stray.
const widest = 10

// checkPosition checks what can be read of one state.
func (p *playout) checkPosition(s *snapshot) error {
	switch {
	case s.seat == env.Nobody:
		return checkEnd(s)
	case s.seat != 0 && s.seat != 1:
		return fmt.Errorf("seat %d is to decide", s.seat)
	case len(s.menu) == 0:
		return errors.New("the menu is empty, but the game is not over")
	case len(s.menu) > p.info.MaxMenu:
		return fmt.Errorf("the menu has %d entries, and Info.MaxMenu is %d", len(s.menu), p.info.MaxMenu)
	}
	if text, ok := repeatedOrEmpty(s.menu); ok {
		return fmt.Errorf("the menu's text %q is repeated or empty", text)
	}
	if err := p.checkObservation(s); err != nil {
		return err
	}
	if earlier, ok := p.byHash[s.hash]; ok {
		if what := earlier.decisionDiffers(s); what != "" {
			return fmt.Errorf("an earlier state has the same hash, but another %s", what)
		}
	}
	p.byHash[s.hash] = s
	return nil
}

func checkEnd(s *snapshot) error {
	scores := s.result.Scores
	switch {
	case len(s.menu) > 0:
		return errors.New("the game is over, but the menu is not empty")
	case !slices.Contains([]float64{0, 0.5, 1}, scores[0]) || scores[0]+scores[1] != 1 || s.result.Reason == "":
		return fmt.Errorf("the result %v is not a win or a draw with a reason", s.result)
	}
	return nil
}

func (p *playout) checkObservation(s *snapshot) error {
	names, entities := p.rules.Features, 0
	if len(names.Entities) > 0 {
		entities = len(s.obs.Entities) / len(names.Entities)
	}
	if err := errors.Join(
		checkRows("global features", s.obs.Globals, 1, names.Globals),
		checkRows("entity features", s.obs.Entities, entities, names.Entities),
		checkRows("menu features", s.obs.Menu, len(s.menu), names.Menu),
		checkRows("menu terms", s.terms, len(s.menu), p.rules.Terms.Menu),
		checkRows("evaluation terms", s.evaluate, 1, p.rules.Terms.Evaluation),
	); err != nil {
		return err
	}
	if entities > p.info.MaxEntities {
		return fmt.Errorf("the observation has %d entities, and Info.MaxEntities is %d", entities, p.info.MaxEntities)
	}
	for row := range entities {
		if side := s.obs.Entities[row*len(names.Entities)]; side != 1 && side != 0 && side != -1 {
			return fmt.Errorf("entity %d has the side %v", row, side)
		}
	}
	if len(s.obs.Links) != len(s.menu) {
		return fmt.Errorf("the observation has %d links for a menu of %d", len(s.obs.Links), len(s.menu))
	}
	for entry, link := range s.obs.Links {
		if min(link.Actor, link.Target) < env.NoEntity || int(max(link.Actor, link.Target)) >= entities {
			return fmt.Errorf("the link of %q is %v, with %d entities", s.menu[entry], link, entities)
		}
	}
	return nil
}

func checkRows(kind string, values []float32, rows int, names []string) error {
	if len(values) != rows*len(names) {
		return fmt.Errorf("there are %d values of %s, not %d rows of %d", len(values), kind, rows, len(names))
	}
	for i, value := range values {
		if !(math.Abs(float64(value)) <= widest) {
			return fmt.Errorf("%q among the %s is %v, far from ±1", names[i%len(names)], kind, value)
		}
	}
	return nil
}
