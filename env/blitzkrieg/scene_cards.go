package blitzkrieg

// The cards of detachments and markers on the page.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// called is a detachment's name for people.
func (s *state) called(d int) string { return s.rosters[d].id + " " + s.rosters[d].name }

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
	noteBlast(&c, s.markers[m].blast)
	return c
}

func noteBlast(c *scene.Card, blast int16) {
	c.Note(blast > 0, scene.State{Name: fmt.Sprintf("%d Blast", blast), Rule: "C5", Bad: true})
}

func (s *state) detachmentCard(d int, pieces []scene.Piece) scene.Card {
	det, r := &s.detachments[d], &s.rosters[d]
	units, strength := s.survivors(d)
	c := scene.Card{
		ID: r.id, Seat: r.seat, Title: s.called(d), Tag: r.id, Model: s.cards[min(r.first+1, r.end-1)].likeness(),
		Strength: scene.Share(strength, r.strength), Status: s.whereabouts(d, units),
	}
	if r.class != bunker {
		c.Points, c.Entry = r.points, d-s.sides[r.seat].first+1
	}
	kinds := s.cards[r.first:r.end]
	for i, kind := range kinds {
		if slices.Index(kinds, kind) == i {
			c.Profiles = append(c.Profiles, s.drawProfile(d, kind))
		}
	}
	if len(pieces) > 0 {
		c.At = &pieces[0].At
	}
	if det.status == fielded {
		c.Note(det.is(broken), scene.State{Name: "Broken", Rule: "C6", Bad: true})
		noteBlast(&c, det.blast)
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
	words, riding := []string{fmt.Sprintf("%d of %s", units, phrase.Count(r.end-r.first, "unit"))}, 0
	for _, u := range s.units[r.first:r.end] {
		riding += either(u.place == aboard, 1, 0)
		if u.place == standing && r.class != troops {
			words = append(words, fmt.Sprintf("DC %d", u.capacity)+either(u.shields > 0, " + "+phrase.Count(int(u.shields), "shield"), ""))
		}
	}
	return strings.Join(words, ", ") + either(riding > 0, fmt.Sprintf(", %d aboard", riding), "")
}

func (s *state) drawProfile(d int, c *card) scene.Profile {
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
