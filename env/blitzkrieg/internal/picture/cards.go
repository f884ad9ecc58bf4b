package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// called is a detachment's name for people.
func (s *State) called(d int) string { return s.Rosters[d].ID + " " + s.Rosters[d].Name }

func (s *State) markerCard(m int) scene.Card {
	c := scene.Card{
		ID: rules.MarkerID(m), Seat: rules.Defender,
		Title: "Marker " + rules.MarkerID(m), Tag: rules.MarkerID(m), Model: "marker",
		At: new(scene.At(s.Markers[m].At)), Strength: 1, Status: "A hidden detachment, or a dummy",
	}
	if d := s.Under(m); d != rules.None {
		c.Status, c.Tag = "Hides "+s.called(d), c.Tag+": "+s.Rosters[d].ID
	} else if !s.Erased && s.Stage > rules.Hiding {
		c.Status, c.Tag = "A dummy", c.Tag+": dummy"
	}
	noteBlast(&c, s.Markers[m].Blast)
	return c
}

func noteBlast(c *scene.Card, blast int16) {
	c.Note(blast > 0, scene.State{Name: fmt.Sprintf("%d Blast", blast), Rule: "C5", Bad: true})
}

func (s *State) detachmentCard(d int, pieces []scene.Piece) scene.Card {
	det, r := &s.Detachments[d], &s.Rosters[d]
	units, strength := s.Survivors(d)
	c := scene.Card{
		ID: r.ID, Seat: r.Seat, Title: s.called(d), Tag: r.ID, Model: miniatureOf(s.Cards[min(r.First+1, r.End-1)]),
		Strength: scene.Share(strength, r.Strength), Status: s.whereabouts(d, units), Name: r.Name,
	}
	if r.Class != rules.Bunker {
		c.Points, c.Entry = r.Points, d-s.Sides[r.Seat].First+1
	}
	kinds := s.Cards[r.First:r.End]
	for i, kind := range kinds {
		if slices.Index(kinds, kind) == i {
			c.Profiles = append(c.Profiles, s.drawProfile(d, kind))
		}
	}
	if len(pieces) > 0 {
		c.At = &pieces[0].At
	}
	c.Note(det.Is(rules.Dropping), scene.State{Name: "Drop pods", Rule: "C16"})
	if det.Status == rules.Fielded {
		c.Note(det.Is(rules.Broken), scene.State{Name: "Broken", Rule: "C6", Bad: true})
		noteBlast(&c, det.Blast)
		c.Note(det.Order != rules.Advance, scene.State{Name: orderLabels[det.Order], Rule: "C3"})
		c.Note(det.Is(rules.OnFlak), scene.State{Name: orderLabels[rules.FlakWatch], Rule: "C13"})
		c.Note(det.Is(rules.Bombarding), scene.State{Name: orderLabels[rules.Bombard], Rule: "C5"})
		var astray, reloading bool
		aboard := 0
		for u := r.First; u < r.End; u++ {
			if unit := &s.Units[u]; unit.Place == rules.Standing || unit.Place == rules.Aboard {
				astray, reloading = astray || unit.Is(rules.OutOfCommand), reloading || s.Reloading(u)
				aboard += cond.Int(unit.Place == rules.Aboard)
			}
		}
		c.Note(aboard > 0, scene.State{Name: fmt.Sprintf("%d aboard", aboard), Rule: "C4"})
		c.Note(astray, scene.State{Name: "Out of command", Rule: "C4", Bad: true})
		c.Note(reloading, scene.State{Name: "Reloading", Rule: "C5", Bad: true})
	}
	return c
}

var orderLabels = []string{"Advance", "Assault", "March", "Overwatch", "Flak", "Bombard", "Ground attack", "Intercept"}

func (s *State) whereabouts(d, units int) string {
	det, r := &s.Detachments[d], &s.Rosters[d]
	switch {
	case det.Status == rules.Unseen && (s.Erased || s.Stage < rules.PlacingMarkers):
		return "Hidden, or in Reserves"
	case det.HiddenUnder >= 0 && det.Status == rules.Unseen:
		return "Under " + rules.MarkerID(int(det.HiddenUnder))
	case det.HiddenUnder == rules.Unplaced:
		return "To be hidden"
	case det.Status == rules.InReserve && r.Lifter != rules.None:
		return "Waits for " + s.Rosters[r.Lifter].ID
	case det.Status == rules.Unseen || det.Status == rules.InReserve:
		return "In Reserves"
	case det.Status == rules.Due:
		return "Ready to come on"
	case det.Status == rules.WipedOut:
		return "Wiped out"
	}
	words, riding := []string{fmt.Sprintf("%d of %s", units, phrase.Count(r.End-r.First, "unit"))}, 0
	for _, u := range s.Units[r.First:r.End] {
		riding += cond.Int(u.Place == rules.Aboard)
		if u.Place == rules.Standing && r.Class != rules.Troops {
			words = append(words, fmt.Sprintf("DC %d", u.Capacity)+cond.If(u.Shields > 0,
				" + "+phrase.Count(int(u.Shields), "shield"), ""))
		}
	}
	return strings.Join(words, ", ") + cond.If(riding > 0, fmt.Sprintf(", %d aboard", riding), "")
}

func (s *State) drawProfile(d int, c *rules.Card) scene.Profile {
	left := 0
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		left += cond.Int(s.Cards[u] == c && s.Units[u].Place != rules.Lost)
	}
	// Super-heavy weapons are listed apart, and count as Firepower only in a firefight.
	firepower := 0
	for i := range c.Weapons {
		firepower += c.Weapons[i].Firepower
	}
	speed := cond.If(c.Charge > c.Speed, fmt.Sprintf("%v/%v", c.Speed, c.Charge), c.Speed.String())
	p := scene.Profile{Name: fmt.Sprintf("%d × %s", left, c.Name), Figures: scene.Figures(
		"Speed", cond.If(c.Speed > 0, speed, "–"), "Range", c.Reach, "Firepower",
		firepower, "Assault", c.Assault, "Armour", fmt.Sprintf("%d+", c.Armour),
	)}
	traits := []string{phrase.Title(c.Class.Name())}
	switch c.Class {
	case rules.Engine:
		shields := phrase.Count(c.Shields, cond.If(c.VoidShields, "void shield", "power field"))
		traits = append(traits, fmt.Sprintf("DC %d", c.Capacity), cond.If(c.Shields > 0, shields, ""))
	case rules.Flyer:
		traits = append(traits, fmt.Sprintf("Intercept %d, Gunnery %d", c.Intercept, c.Gunnery))
	}
	if len(c.Weapons) == 1 {
		traits = append(traits, describe(&c.Weapons[0]))
	}
	for i, name := range rules.AbilityNames {
		traits = append(traits, cond.If(c.Has(1<<i), phrase.Title(name), ""))
	}
	traits = append(traits, cond.If(c.Transport > 0, fmt.Sprintf("Carries %d", c.Transport), ""))
	p.Notes = []string{listed(traits...)}
	for i := range c.Weapons {
		w := &c.Weapons[i]
		ordinary := cond.If(w.Firepower > 0, fmt.Sprintf("Firepower %d", w.Firepower), "")
		p.Note(len(c.Weapons) > 1, "Weapon %d: %s", i+1, listed(w.Range.String(), ordinary, describe(w)))
	}
	return p
}

// listed joins those of some traits that are not empty.
func listed(traits ...string) string {
	return strings.Join(slices.DeleteFunc(traits, func(t string) bool { return t == "" }), ", ")
}

// describe names a weapon's super-heavy shots and its arc, if it has either.
func describe(w *rules.Weapon) string {
	var words []string
	for kind, shots := range w.Shots() {
		switch name := rules.GunNames[kind]; {
		case shots == 0:
		case rules.GunKind(kind) == rules.Pulsar:
			words = append(words, fmt.Sprintf("%s (%v)", name, w.Pulsar))
		default:
			words = append(words, cond.If(shots > 1, fmt.Sprintf("%d × %s", shots, name), name))
		}
	}
	if w.Arc == 90 || w.Arc == 180 {
		words = append(words, fmt.Sprintf("%d° to the %s", w.Arc, cmp.Or(w.Faces, "front")))
	}
	return strings.Join(words, " ")
}
