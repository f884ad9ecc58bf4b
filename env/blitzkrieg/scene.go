package blitzkrieg

// How a position is drawn on the page.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// Presenter is how the page finds the scene.
func (s *state) Presenter() any { return scene.Present(s) }

// InTheOpen lists the rolls of battle. The rest, such as those for Reserves, could give a secret away.
func (s *state) InTheOpen(label string) bool {
	return slices.Contains([]string{
		"firepower", "anti-tank", "fire on the move", "snap fire", "save", "leadership", "Attacker's combat", "Defender's combat",
		"close combat hit", "critical", "critical hit", "catastrophic damage", "flyer damage", "minefield", "booby trap",
	}, label)
}

// groundLooks gives each kind of ground its style on the page, and says what it does.
var groundLooks = map[ground][2]string{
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
	return scene.Polygon(groundLooks[p.kind][0], p.shape...).Named(groundLooks[p.kind][1])
}

func (s *state) Scene(env.Seat) scene.Scene {
	sc := scene.Scene{Size: scene.At(s.size), Unit: " cm", Clock: "Set-up", Marks: s.drawMarks(), Decision: s.question()}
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

func (s *state) markerCard(m int) scene.Card {
	c := scene.Card{
		ID: markerID(m), Seat: defender, Title: "Marker " + markerID(m), Tag: markerID(m), Model: "marker",
		At: new(scene.At(s.markers[m].at)), Strength: 1, Status: "A hidden detachment, or a dummy",
	}
	if d := s.under(m); d != none {
		c.Status, c.Tag = "Hides "+s.called(d), c.Tag+": "+s.rosters[d].id
	} else if !s.erased && s.stage > hiding {
		c.Status, c.Tag = "A dummy", c.Tag+": dummy"
	}
	c.Note(s.markers[m].blast > 0, scene.State{Name: fmt.Sprintf("%d Blast", s.markers[m].blast), Rule: "C5", Bad: true})
	return c
}

// called is a detachment's name for people.
func (s *state) called(d int) string { return s.rosters[d].id + " " + s.rosters[d].name }

// miniatures draws a detachment's units on the table. One stands for all that wait at an entry point.
func (s *state) miniatures(d int) (pieces []scene.Piece) {
	waits := false
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if place := s.units[u].place; place == standing || place == flying || place == waiting && !waits {
			pieces, waits = append(pieces, s.miniature(u)), waits || place == waiting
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

func (s *state) detachmentCard(d int, pieces []scene.Piece) scene.Card {
	det, r := &s.detachments[d], &s.rosters[d]
	units, strength := s.survivors(d)
	c := scene.Card{
		ID: r.id, Seat: r.seat, Title: s.called(d), Tag: r.id, Model: s.cards[min(r.first+1, r.end-1)].likeness(),
		Strength: scene.Share(strength, r.strength), Status: s.whereabouts(d, units),
	}
	if r.class != bunker {
		c.Points, c.Entry = detachmentCost, d-s.sides[r.seat].first+1
	}
	kinds := s.cards[r.first:r.end]
	for i, kind := range kinds {
		if c.Points += kind.points; slices.Index(kinds, kind) == i {
			c.Profiles = append(c.Profiles, s.profile(d, kind))
		}
	}
	if len(pieces) > 0 {
		c.At = &pieces[0].At
	}
	if det.status == fielded {
		c.Note(det.is(broken), scene.State{Name: "Broken", Rule: "C6", Bad: true})
		c.Note(det.blast > 0, scene.State{Name: fmt.Sprintf("%d Blast", det.blast), Rule: "C5", Bad: true})
		c.Note(det.order != advance, scene.State{Name: orderLabels[det.order], Rule: "C3"})
		c.Note(slices.ContainsFunc(s.units[r.first:r.end], func(u unit) bool { return u.place != lost && u.is(outOfCommand) }),
			scene.State{Name: "Out of command", Rule: "C4", Bad: true})
	}
	return c
}

var orderLabels = []string{"Advance", "Assault", "March", "Overwatch", "Flak", "Bombard", "Ground attack", "Intercept"}

func (s *state) whereabouts(d, units int) string {
	det, r := &s.detachments[d], &s.rosters[d]
	switch {
	case det.status == unseen && (s.erased || s.stage < placingMarkers):
		return "Hidden, or in Reserves"
	case det.lair >= 0 && det.status == unseen:
		return "Under " + markerID(int(det.lair))
	case det.lair == unplaced:
		return "To be hidden"
	case det.status == unseen || det.status == inReserve:
		return "In Reserves"
	case det.status == due:
		return "Ready to come on"
	case det.status == wipedOut:
		return "Wiped out"
	}
	words, riding := []string{fmt.Sprintf("%d of %s", units, plural(r.end-r.first, "unit"))}, 0
	for _, u := range s.units[r.first:r.end] {
		if riding += either(u.place == aboard, 1, 0); u.place == standing && r.class != troops {
			words = append(words, fmt.Sprintf("DC %d", u.damage)+either(u.shields > 0, " + "+plural(int(u.shields), "shield"), ""))
		}
	}
	return strings.Join(words, ", ") + either(riding > 0, fmt.Sprintf(", %d aboard", riding), "")
}

func (s *state) profile(d int, c *card) scene.Profile {
	left := 0
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		left += either(s.cards[u] == c && s.units[u].place != lost, 1, 0)
	}
	speed := either(c.charge > c.speed, fmt.Sprintf("%v/%v", c.speed, c.charge), c.speed.String())
	p := scene.Profile{Name: fmt.Sprintf("%d × %s", left, c.name), Figures: scene.Figures(
		"Speed", either(c.speed > 0, speed, "–"), "Range", c.reach, "Firepower", c.firepower, "Assault", c.assault, "Armour", fmt.Sprintf("%d+", c.armour),
	)}
	var traits []string
	for _, w := range c.weapons {
		traits = append(traits, either(w.AntiTank > 0, fmt.Sprintf("%d × Anti-Tank", w.AntiTank), ""), either(w.Barrage > 0, "Barrage", ""))
	}
	for i, name := range abilityNames {
		traits = append(traits, either(c.has(1<<i), scene.Title(name), ""))
	}
	traits = append(traits, either(c.transport > 0, fmt.Sprintf("Carries %d", c.transport), ""))
	if traits = slices.DeleteFunc(traits, func(t string) bool { return t == "" }); len(traits) > 0 {
		p.Notes = []string{strings.Join(traits, ", ")}
	}
	return p
}
