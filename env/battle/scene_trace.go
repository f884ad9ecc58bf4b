package battle

// How an action is told and drawn on the page.

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
)

func (s *state) Trace(action string) scene.Trace {
	o, err := s.read(action)
	switch {
	case err != nil:
		return scene.Trace{Words: action}
	case o.verb == buy:
		return scene.Trace{Words: "Buys " + s.cardOf(o).Name}
	case o.verb == takeStart:
		return scene.Trace{Words: "Starts at " + o.to.String(), Shapes: []scene.Shape{scene.Squares(scene.Reach, o.to.centre())}}
	case o.verb == deploy:
		return s.traceDeployment(o)
	case o.unit == noUnit:
		return scene.Trace{Words: map[verb]string{
			finish: "Is done", roll: "Roll off", goFirst: "Goes first", goSecond: "Goes second",
			begin: "Leaves the troops where they are", endTurn: "Ends the turn",
		}[o.verb]}
	}
	return s.traceUnit(&s.units[o.unit], o)
}

func (s *state) traceUnit(u *unit, o order) scene.Trace {
	t, from := scene.Trace{Card: u.cardID()}, u.at
	var deeds []string
	switch {
	case o.verb == hold:
		deeds = append(deeds, "holds")
	case o.verb == enter:
		deeds = append(deeds, "enters "+s.units[o.target].label())
	case o.verb == leave:
		deeds, t.Ghosts = append(deeds, "gets out at "+o.to.String()), []scene.Piece{s.miniature(u, o.to)}
	case o.verb == fly:
		deeds, from = append(deeds, fmt.Sprintf("flies from %v to %v", o.entry, o.to)), o.from
		t.Shapes = append(t.Shapes, scene.Line(scene.Path, o.entry.centre(), o.to.centre()).Of(u.side()))
	case o.to != nowhere:
		deeds, from, t.Ghosts = append(deeds, "moves to "+o.to.String()), o.to, []scene.Piece{s.miniature(u, o.to)}
		t.Shapes = append(t.Shapes, scene.Line(scene.Path, u.at.centre(), o.to.centre()).Of(u.side()))
	}
	if o.strikes() {
		deeds = append(deeds, s.traceAttack(&t, &u.Weapons[o.weapon], from, &s.units[o.target]))
	}
	t.Words = u.label() + " " + strings.Join(deeds, " and ")
	return t
}

func (s *state) traceAttack(t *scene.Trace, w *weapon, from square, target *unit) (deed string) {
	radius := 0.6
	if w.Blast {
		radius = 1.5
	}
	t.Shapes = append(t.Shapes, scene.Line(scene.Shot, from.centre(), target.at.centre()), scene.Circle(scene.Blast, target.at.centre(), radius))
	t.Notes = append(t.Notes, fmt.Sprintf("2D6 + Power %d must beat Defence %d: %d or more", w.Power, target.Defence, w.needed(target.card)))
	return fmt.Sprintf("attacks %s (%s)", target.label(), w.Name)
}

func (s *state) traceDeployment(o order) scene.Trace {
	u := s.recruit(s.cardOf(o))
	switch {
	case o.target != noUnit:
		return scene.Trace{Words: u.Name + " deploys aboard " + s.units[o.target].label()}
	case o.to == nowhere:
		return scene.Trace{Words: u.Name + " deploys off the map"}
	}
	return scene.Trace{Words: fmt.Sprintf("%s deploys at %v", u.Name, o.to), Ghosts: []scene.Piece{s.miniature(&u, o.to)}}
}
