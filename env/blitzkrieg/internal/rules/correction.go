package rules

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/table"
)

var errMidVolley = env.Refuse("C5", "deal the dice first")

var errMidFight = env.Refuse("C6", "finish the combat first")

// Correct puts a unit, a bunker, a marker or a detachment's entry point where it really is.
// Nothing befalls it there, and a marker that it comes near is revealed after the next step.
func (s *State) Correct(text string, log *env.Log) error {
	c, err := notation.ReadCorrection(text)
	if err != nil {
		return err
	}
	if refusal := s.correct(c); refusal != nil {
		return new(*refusal)
	}
	if log != nil {
		log.Add(env.Event{Kind: "correction", Text: fmt.Sprintf("%s is placed at %v", strings.ToUpper(c.Piece), c.At)})
	}
	return nil
}

func (s *State) correct(c notation.Correction) *env.Refusal {
	switch {
	case s.ToPlay == env.Nobody:
		return env.Refuse("", "the game is over")
	case s.Ask == AskDeal:
		return errMidVolley
	case s.Fight.on:
		return errMidFight
	case !s.Table.Contains(c.At):
		return errOffTable
	}
	for m := range s.Markers {
		if s.Markers[m].Up && strings.EqualFold(c.Piece, MarkerID(m)) {
			return s.shiftMarker(&s.Markers[m], c.At)
		}
	}
	for u := range s.Units {
		if place := s.Units[u].Place; (place == Standing || place == Entering || place == Flying) &&
			strings.EqualFold(c.Piece, s.UnitID(u)) {
			return s.shiftUnit(u, c)
		}
	}
	return env.Refuse("", "there is no piece %.20q on the table", c.Piece)
}

func (s *State) shiftMarker(m *Marker, to table.Point) *env.Refusal {
	m.Up = false // It is not in its own way.
	room := s.Vacant(None, to, SmallBase)
	m.Up, m.At = true, cond.If(room, to, m.At)
	return unless(room, errNoRoom)
}

func (s *State) shiftUnit(u int, c notation.Correction) *env.Refusal {
	unit, d := &s.Units[u], s.Owners[u]
	switch unit.Place {
	case Flying:
		unit.At = c.At
	case Entering:
		waits := func(v int) bool { return s.Owners[v] == d && s.Units[v].Place == Entering }
		for v := range s.Units {
			if other := &s.Units[v]; waits(v) || other.Place == Aboard && waits(int(other.Carrier)) {
				other.At = c.At
			}
		}
	default:
		// A bunker stands on any ground, and so may a unit that is only turned.
		anyGround := s.Cards[u].Class == Bunker || c.At == unit.At
		if !s.Vacant(u, c.At, s.Cards[u].Radius) || !anyGround && !s.Fits(u, c.At) {
			return errNoRoom
		}
		s.Put(u, c.At)
	}
	if c.Turned && s.Cards[u].Class >= Engine {
		unit.Facing = c.Facing
	}
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Kind == DestroyBunker && int(o.bunker) == d {
			o.At = c.At
		}
	}
	s.tighten(d)
	return nil
}
