// Package picture draws Blitzkrieg, and turns gestures into action text.
package picture

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// workLooks gives each kind of work its style on the page, and says what it does.
var workLooks = map[terrain.Traits]struct{ style, label string }{
	rules.Fortification: {"trench", "trench: " + trenchEffect},
	rules.Razorwire:     {"wire", "razorwire: stops those on March or Assault orders"},
	rules.Minefield:     {"minefield", "minefield: attacks the Attacker's units in it"},
}

// A State draws a position, and turns gestures into action text.
type State struct{ *rules.State }

// Scene draws the position.
func (s *State) Scene(env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.At(s.Table.Max), Unit: " cm", Clock: "Set-up", Marks: s.drawMarks(), Decision: s.drawDecision(),
	}
	if phase := s.Stage.Phase(); phase != rules.SetUp {
		sc.Turn = s.Turn
		sc.Clock = fmt.Sprintf("Turn %d of %d · %s", s.Turn, s.Turns, phrase.Title(rules.PhaseNames[phase]))
	}
	sc.Standing, sc.Routines = s.standing(sc.Turn), routines
	sc.Ground = scene.Terrain(&s.Ground, terrainLooks)
	for _, w := range s.Works {
		sc.Ground = append(sc.Ground,
			scene.Polygon(workLooks[w.Kind].style, w.Corners[:]...).Named(workLooks[w.Kind].label))
	}
	for seat := range env.Seat(2) {
		figures := scene.Figures("Morale", s.Morale[seat], "Victory points", s.VictoryPoints()[seat])
		sc.Sides[seat] = scene.Side{
			Name: phrase.SideNames[seat], Role: rules.RoleNames[seat],
			Army: fmt.Sprintf("%d points", s.Sides[seat].Points), Figures: figures,
		}
	}
	for d := range s.Detachments {
		if s.Detachments[d].Status != rules.Absent {
			pieces := s.miniatures(d)
			sc.Cards, sc.Pieces = append(sc.Cards, s.detachmentCard(d, pieces)), append(sc.Pieces, pieces...)
		}
	}
	for m := range s.Markers {
		if s.Markers[m].Up {
			sc.Cards, sc.Pieces = append(sc.Cards, s.markerCard(m)), append(sc.Pieces, markerPiece(m, s.Markers[m].At))
		}
	}
	return sc
}

func drawFront(f rules.Front, l *rules.Landscape) scene.Shape {
	return scene.Route(scene.Edge, l.Rim(int(f)), l.Rim(int(f)+1), l.Rim(int(f)+2)).Of(rules.Attacker)
}

func (s *State) drawMarks() (marks []scene.Shape) {
	if s.Stage > rules.ChoosingEdge {
		marks = append(marks, drawFront(s.Front, &s.Landscape))
	}
	for i := range s.Objectives {
		switch o := &s.Objectives[i]; {
		case !o.Live() || o.Kind == rules.DestroyBunker:
		case o.Kind.Held():
			marks = append(marks,
				scene.Disc(scene.Objective, o.At, s.ObjectiveRange).Of(s.Controller(o)).Named(o.Kind.String()))
		default:
			marks = append(marks, scene.Disc(scene.Objective, o.At, rules.CaptureRadius).Named(o.Kind.String()))
		}
	}
	return marks
}

func markerPiece(m int, at table.Point) scene.Piece {
	return scene.Piece{
		ID: rules.MarkerID(m), Card: rules.MarkerID(m), Seat: rules.Defender, Model: "marker",
		At: scene.At(at), Width: scene.Span(2 * rules.LargeBase),
	}
}

// miniatures draws a detachment's units on the table. One stands for all that wait at an entry point.
func (s *State) miniatures(d int) (pieces []scene.Piece) {
	waits := false
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		if place := s.Units[u].Place; place == rules.Standing ||
			place == rules.Flying || place == rules.Entering && !waits {
			pieces, waits = append(pieces, s.miniature(u)), waits || place == rules.Entering
		}
	}
	return pieces
}

func (s *State) miniature(u int) scene.Piece {
	unit, c, d := &s.Units[u], s.Cards[u], s.Owners[u]
	p := scene.Piece{
		ID: s.UnitID(u), Card: s.Rosters[d].ID, Seat: s.SeatOf(u), Model: miniatureOf(c), At: scene.At(unit.At),
		Facing: float64(unit.Facing), Width: scene.Span(2 * c.Radius),
		Leader: c.Class < rules.Engine && int(s.Detachments[d].HQ) == u, Name: c.Name,
	}
	switch {
	case c.Class == rules.Flyer:
		p.Width = scene.Span(2 * rules.LargeBase)
	case c.Class < rules.Engine:
		// Facing means nothing to these, so they look towards the enemy's side.
		p.Facing = float64(90 + 45*int(s.Front) + 180*int(p.Seat))
	}
	return p
}

// miniatureOf picks a picture from a card's figures, since its name may be anything.
func miniatureOf(c *rules.Card) string {
	switch {
	case c.Class == rules.Infantry:
		return cond.If(c.Reach > 30*rules.Cm, "gunner", "squad")
	case c.Class != rules.Vehicle:
		return map[rules.Class]string{rules.Engine: "engine", rules.Flyer: "jet", rules.Bunker: "bunker"}[c.Class]
	case c.Has(rules.Artillery | rules.Flak):
		return "artillery"
	case c.Transport > 0:
		return "carrier"
	}
	return cond.If(c.Armour < 6, "car", "tank")
}
