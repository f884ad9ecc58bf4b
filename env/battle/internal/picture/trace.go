package picture

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

const airliftWarning = "Troops aboard a flyby aircraft do not keep their side in the game"

func (s *State) Trace(action string) scene.Trace {
	o, err := s.Read(action)
	switch {
	case err != nil:
		return scene.Trace{Words: action}
	case o.Verb == rules.Buy:
		return scene.Trace{Words: "Buys " + s.CardOf(o).Name}
	case o.Verb == rules.TakeStart:
		square := scene.Squares(scene.Reach, CentreOf(o.To))
		return scene.Trace{Words: "Starts at " + o.To.String(), Shapes: []scene.Shape{square}}
	case o.Verb == rules.Deploy:
		return s.traceDeployment(o)
	case o.Unit == rules.NoUnit:
		return scene.Trace{Words: map[rules.Verb]string{
			rules.Finish: "Has finished", rules.Roll: "Roll off", rules.GoFirst: "Goes first", rules.GoSecond: "Goes second",
			rules.Begin: "Leaves the troops where they are", rules.EndTurn: "Ends the turn",
		}[o.Verb]}
	}
	return s.traceUnit(&s.Units[o.Unit], o)
}

func (s *State) traceUnit(u *rules.Unit, o rules.Action) scene.Trace {
	t, from := scene.Trace{Card: cardID(u)}, u.At
	var deeds []string
	switch {
	case o.Verb == rules.Hold:
		deeds = append(deeds, "holds")
	case o.Verb == rules.Enter:
		deeds = append(deeds, "enters "+s.Units[o.Target].Label())
		t.Note(s.Units[o.Target].Kind == rules.Flyby, airliftWarning)
	case o.Verb == rules.Leave:
		deeds, t.Ghosts = append(deeds, "gets out at "+o.To.String()), []scene.Piece{s.miniature(u, o.To)}
	case o.Verb == rules.Fly:
		deeds, from = append(deeds, fmt.Sprintf("flies from %v to %v", o.Entry, o.To)), o.From
		t.Draw(scene.Line(scene.Path, CentreOf(o.Entry), CentreOf(o.To)).Of(u.Side()))
		if u.Seats > 0 {
			t.Draw(berthMark(u, o.To))
		}
		t.Note(u.Riders > 0, "If it is shot down, %s will be lost with it", phrase.Count(int(u.Riders), "troop"))
	case o.To != rules.Nowhere:
		deeds, from, t.Ghosts = append(deeds, "moves to "+o.To.String()), o.To, []scene.Piece{s.miniature(u, o.To)}
		t.Draw(scene.Line(scene.Path, CentreOf(u.At), CentreOf(o.To)).Of(u.Side()))
	}
	if o.Strikes() {
		deeds = append(deeds, s.traceAttack(&t, &u.Weapons[o.Weapon], from, &s.Units[o.Target]))
	}
	t.Words = u.Label() + " " + strings.Join(deeds, " and ")
	return t
}

func (s *State) traceAttack(t *scene.Trace, w *rules.Weapon, from rules.Square, target *rules.Unit) (deed string) {
	radius := 0.6
	if w.Blast {
		radius = float64(w.BlastRadius) + 0.5
	}
	t.Draw(scene.Line(scene.Shot, CentreOf(from), CentreOf(target.At)),
		scene.Circle(scene.Blast, CentreOf(target.At), radius))
	must := "beat"
	if s.Options.EqualHits {
		must = "reach"
	}
	t.Note(true, "%v + Power %d must %s Defence %d: %d or more",
		s.Options.AttackRoll, w.Power, must, target.Defence, w.Needed(target.Card))
	return fmt.Sprintf("attacks %s (%s)", target.Label(), w.Name)
}

func (s *State) traceDeployment(o rules.Action) scene.Trace {
	u := s.Recruit(s.CardOf(o))
	switch {
	case o.Target != rules.NoUnit:
		t := scene.Trace{Words: u.Name + " deploys aboard " + s.Units[o.Target].Label()}
		t.Note(s.Units[o.Target].Kind == rules.Flyby, airliftWarning)
		return t
	case o.To == rules.Nowhere:
		return scene.Trace{Words: u.Name + " deploys off the map"}
	}
	return scene.Trace{
		Words: fmt.Sprintf("%s deploys at %v", u.Name, o.To), Ghosts: []scene.Piece{s.miniature(&u, o.To)},
	}
}
