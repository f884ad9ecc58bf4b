package acw

// How an action is told and drawn on the page.

import (
	"fmt"

	"github.com/sandtable/sandtable/env/internal/scene"
)

func (s *state) Trace(text string) scene.Trace {
	a, refusal := s.read(text)
	switch {
	case refusal != nil:
		return scene.Trace{Words: text}
	case a.verb == fight:
		return scene.Trace{Words: "Fights " + s.called(a.target), Card: s.name(a.target)}
	case !grammar[a.verb].unit:
		return scene.Trace{Words: map[verb]string{roll: "Rolls", first: "Goes first", second: "Goes second", end: "Ends the phase"}[a.verb]}
	}
	u := &s.units[a.unit]
	t := scene.Trace{Card: s.name(a.unit)}
	if a.verb >= advance && a.verb <= charge || a.verb == deploy || a.verb == rise {
		t.Ghosts = []scene.Piece{s.miniature(a.unit, a.end)}
	}
	if u.fielded() && len(t.Ghosts) > 0 {
		t.Shapes = []scene.Shape{scene.Line(scene.Path, scene.At(u.Centre), scene.At(u.At(a.ahead, a.left)), scene.At(a.end.Centre)).Of(u.seat)}
	}
	switch a.verb {
	case shoot:
		t.Shapes = []scene.Shape{scene.Line(scene.Shot, scene.At(champion(u.Block)), scene.At(s.units[a.target].Centre))}
		t.Notes = s.shot(&a).noted()
		t.Notes = append(t.Notes, s.penaltyWords(&a, "−1 to hit: %s")...)
	case charge:
		strike := blow(u.card, s.units[a.target].card, a.side, a.hindered)
		if t.Notes = strike.noted(); a.hindered {
			t.Notes = append(t.Notes, "−1 to hit: hindered")
		}
	}
	t.Words = s.called(a.unit) + " " + s.deed(a)
	return t
}

// noted says what an attack rolls and needs.
func (a attack) noted() []string {
	dice := a.card.attacksWord()
	if a.times > 1 {
		dice += fmt.Sprintf(" × %d", a.times)
	}
	notes := []string{fmt.Sprintf("%s dice hit on %d+ and damage on %d+", dice, min(natural(a.toHit), 6), natural(a.toDamage))}
	if a.toHit > 6 {
		notes = append(notes, fmt.Sprintf("Half the dice, as it needs %d", a.toHit))
	}
	return notes
}

func (s *state) deed(a action) string {
	pivot := fmt.Sprintf("%s %d°", hand(a.pivot > 0), degrees(a.pivot))
	switch a.verb {
	case advance:
		if a.pivot == 0 {
			return fmt.Sprintf(`advances %v"`, a.distance())
		}
		return fmt.Sprintf(`advances %v", pivoting %s`, a.distance(), pivot)
	case double:
		return fmt.Sprintf(`goes %v" at the double`, a.distance())
	case sidestep:
		return fmt.Sprintf(`sidesteps %v" %s`, a.distance(), hand(a.left > 0))
	case back:
		return fmt.Sprintf(`steps back %v"`, a.distance())
	case face:
		return "turns " + pivot
	case charge:
		return fmt.Sprintf("charges the %v of %s", a.side, s.called(a.target))
	case shoot:
		return "fires at " + s.called(a.target)
	case deploy, rise:
		return fmt.Sprintf("%ss at %.0f, %.0f", a.verb, a.end.Centre.X.Inches(), a.end.Centre.Y.Inches())
	}
	return map[verb]string{
		halt: "halts", reserve: "is held in reserve", leave: "is left out", wait: "waits underground",
		hold: "holds its fire", stay: "stays", pursue: "pursues", retire: "falls back",
	}[a.verb]
}
