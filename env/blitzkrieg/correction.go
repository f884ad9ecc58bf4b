package blitzkrieg

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
)

var errMidVolley = refuse("C5", "deal the dice first")

// Correct puts a unit, a bunker, a marker or a detachment's entry point where it really is.
// Nothing befalls it there, and a marker that it comes near is revealed after the next step.
func (s *state) Correct(text string, log *env.Log) error {
	c, err := scene.ParseCorrection(text)
	if err != nil {
		return err
	}
	if refusal := s.correct(c); refusal != nil {
		return new(*refusal)
	}
	s.forget()
	if log != nil {
		log.Add(env.Event{Kind: "correction", Text: fmt.Sprintf("%s is placed at %v", strings.ToUpper(c.Piece), c.At)})
	}
	return nil
}

func (s *state) correct(c scene.Correction) *env.Refusal {
	switch {
	case s.seat == env.Nobody:
		return refuse("", "the game is over")
	case s.ask == askDeal:
		return errMidVolley
	case !s.table().Contains(c.At):
		return errOffTable
	}
	for m := range s.markers {
		if s.markers[m].up && strings.EqualFold(c.Piece, markerID(m)) {
			return s.shiftMarker(&s.markers[m], c.At)
		}
	}
	for u := range s.units {
		if place := s.units[u].place; (place == standing || place == entering || place == flying) && strings.EqualFold(c.Piece, s.unitID(u)) {
			return s.shiftUnit(u, c)
		}
	}
	return refuse("", fmt.Sprintf("there is no piece %.20q on the table", c.Piece))
}

func (s *state) shiftMarker(m *marker, to point) *env.Refusal {
	m.up = false // It is not in its own way.
	room := s.vacant(none, to, smallBase)
	m.up, m.at = true, either(room, to, m.at)
	return unless(room, errNoRoom)
}

func (s *state) shiftUnit(u int, c scene.Correction) *env.Refusal {
	unit, d := &s.units[u], s.owners[u]
	switch unit.place {
	case flying:
		unit.at = c.At
	case entering:
		for v := s.rosters[d].first; v < s.rosters[d].end; v++ {
			if other := &s.units[v]; other.place == entering || other.place == aboard && s.units[other.carrier].place == entering {
				other.at = c.At
			}
		}
	default:
		// A bunker stands on any ground, and so may a unit that is only turned.
		anyGround := s.cards[u].class == bunker || c.At == unit.at
		if !s.vacant(u, c.At, s.cards[u].radius) || !anyGround && !s.fits(u, c.At) {
			return errNoRoom
		}
		s.put(u, c.At)
	}
	if c.Turned && s.cards[u].class >= engine {
		unit.facing = c.Facing
	}
	for i := range s.objectives {
		if o := &s.objectives[i]; o.kind == destroyBunker && int(o.bunker) == d {
			o.at = c.At
		}
	}
	s.tighten(d)
	return nil
}
