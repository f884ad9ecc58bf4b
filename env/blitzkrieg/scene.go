package blitzkrieg

// How a position is drawn on the page.

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// Presenter is how the page finds the scene.
func (s *state) Presenter() any { return scene.Present(s) }

// InTheOpen lists the rolls whose dice the page shows to both seats. Those for Z6 and for Reserves would give a secret away.
func (s *state) InTheOpen(label string) bool {
	return slices.Contains([]string{
		"firepower", "anti-tank", "fire on the move", "snap fire", "save", "leadership", "Attacker's combat", "Defender's combat",
		"close combat hit", "critical", "critical hit", "catastrophic damage", "flyer damage", "minefield", "booby trap",
	}, label)
}

// groundLooks gives each kind of ground its style on the page, and says what it does.
var groundLooks = map[ground]struct{ style, label string }{
	woods:         {"wood", "woods: cover, blocks fire, dangerous to vehicles"},
	ruins:         {"ruin", "ruins: cover, dangerous to vehicles"},
	building:      {"building", "building: cover, blocks fire, infantry only"},
	hill:          {"hill", "hill: blocks fire"},
	marsh:         {"marsh", "marsh: dangerous"},
	river:         {"river", "river: dangerous, and impassable to vehicles"},
	road:          {"road", "road: +5 cm for a whole move on it"},
	fortification: {"trench", "trench: +2 Armour, infantry only"},
	razorwire:     {"wire", "razorwire: stops those on March or Assault orders"},
	minefield:     {"minefield", "minefield: attacks the Attacker's units in it"},
}

func (p piece) drawn() scene.Shape {
	return scene.Polygon(groundLooks[p.kind].style, p.shape...).Named(groundLooks[p.kind].label)
}

func (s *state) Scene(env.Seat) scene.Scene {
	sc := scene.Scene{Size: scene.At(s.size), Unit: " cm", Clock: "Set-up", Marks: s.drawMarks(), Decision: s.drawDecision()}
	if phase := s.stage.phase(); phase != setUp {
		sc.Turn, sc.Clock = s.turn, fmt.Sprintf("Turn %d of %d · %s", s.turn, s.turns, scene.Title(phaseNames[phase]))
	}
	for _, p := range s.pieces {
		sc.Ground = append(sc.Ground, p.drawn())
	}
	for i := range s.works {
		sc.Ground = append(sc.Ground, s.works[i].piece().drawn())
	}
	for seat := range env.Seat(2) {
		figures := scene.Figures("Morale", s.morale[seat], "Victory", s.victoryPoints()[seat])
		sc.Sides[seat] = scene.Side{Name: roleNames[seat], Army: fmt.Sprintf("%d points", s.sides[seat].points), Figures: figures}
	}
	for d := range s.detachments {
		if s.detachments[d].status != absent {
			pieces := s.miniatures(d)
			sc.Cards, sc.Pieces = append(sc.Cards, s.detachmentCard(d, pieces)), append(sc.Pieces, pieces...)
		}
	}
	for m := range s.markers {
		if s.markers[m].up {
			sc.Cards, sc.Pieces = append(sc.Cards, s.markerCard(m)), append(sc.Pieces, markerPiece(m, s.markers[m].at))
		}
	}
	return sc
}

func (f front) drawn(l *landscape) scene.Shape {
	return scene.Line(scene.Edge, scene.At(l.rim(int(f))), scene.At(l.rim(int(f)+1)), scene.At(l.rim(int(f)+2))).Of(attacker)
}

func (s *state) drawMarks() (marks []scene.Shape) {
	if s.stage > choosingEdge {
		marks = append(marks, s.front.drawn(&s.landscape))
	}
	for i := range s.objectives {
		switch o := &s.objectives[i]; {
		case !o.live() || o.kind == destroyBunker:
		case o.kind.held():
			marks = append(marks, scene.Circle(scene.Objective, scene.At(o.at), scene.Span(near)).Of(s.controller(o)).Named(o.kind.String()))
		default:
			marks = append(marks, scene.Circle(scene.Objective, scene.At(o.at), scene.Span(captureRadius)).Named(o.kind.String()))
		}
	}
	return marks
}

func markerPiece(m int, at point) scene.Piece {
	return scene.Piece{ID: markerID(m), Card: markerID(m), Seat: defender, Model: "marker", At: scene.At(at), Width: scene.Span(2 * largeBase)}
}

// miniatures draws a detachment's units on the table. One stands for all that wait at an entry point.
func (s *state) miniatures(d int) (pieces []scene.Piece) {
	waits := false
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if place := s.units[u].place; place == standing || place == flying || place == entering && !waits {
			pieces, waits = append(pieces, s.miniature(u)), waits || place == entering
		}
	}
	return pieces
}

func (s *state) miniature(u int) scene.Piece {
	unit, c, d := &s.units[u], s.cards[u], s.owners[u]
	p := scene.Piece{
		ID: s.unitID(u), Card: s.rosters[d].id, Seat: s.seatOf(u), Model: c.likeness(), At: scene.At(unit.at),
		Facing: float64(unit.facing), Width: scene.Span(2 * c.radius), Leader: c.class < engine && int(s.detachments[d].hq) == u,
	}
	switch {
	case c.class == flyer:
		p.Width = scene.Span(2 * largeBase)
	case c.class < engine:
		// Facing means nothing to these, so they look towards the enemy's side.
		p.Facing = float64(90 + 45*int(s.front) + 180*int(p.Seat))
	}
	return p
}

// likeness picks a picture from a card's figures, since its name may be anything.
func (c *card) likeness() string {
	switch {
	case c.class == infantry:
		return either(c.reach > 30*cm, "gunner", "squad")
	case c.class != vehicle:
		return map[class]string{engine: "engine", flyer: "jet", bunker: "bunker"}[c.class]
	case c.has(artillery | flak):
		return "artillery"
	case c.transport > 0:
		return "carrier"
	}
	return either(c.armour < 6, "car", "tank")
}
