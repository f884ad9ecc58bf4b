package evolution

// How pointing gives single models their facings and weapons.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
)

// hasFront reports whether any rule heeds which way a model faces (E19).
func (c *card) hasFront() bool {
	return c.armoured || slices.ContainsFunc(c.weapons, func(w *weapon) bool { return w.arcs != allArcs })
}

func (m *model) noseID() string { return "facing " + m.ref().String() }

// nose returns the ghost in front of a model that turns it alone.
func (k *sketcher) nose(m *model, p placement) scene.Piece {
	return scene.Piece{
		ID: m.noseID(), Card: k.u.cardID(), Seat: k.u.side, Model: "marker",
		At: scene.At(p.at.Add(p.facing.Step(m.radius + inch*2/3))), Facing: float64(p.facing), Width: 0.8,
	}
}

// eachWeapon is the tool that takes a Fire Zone, and then clicks on the firers.
const eachWeapon = "each weapon"

// sketchWeapons has each click on a model go on to its next choice.
func (k *sketcher) sketchWeapons(at point) {
	var clauses []string
	for _, m := range k.members(k.u) {
		id, choices := m.ref().String(), []string{"", "none"}
		if len(m.weapons) > 1 {
			for i, w := range m.weapons {
				choices = slices.Insert(choices, i+1, w.name)
			}
		}
		clicks := len(slices.DeleteFunc(slices.Clone(k.g.Marks), func(mark scene.Mark) bool { return mark.On != id }))
		if told := choices[clicks%len(choices)]; told != "" {
			clauses = append(clauses, fmt.Sprintf("%d %s", m.number, told))
			k.Draw(scene.Circle(scene.Range, scene.At(m.at), scene.Span(m.radius)).Named(told))
		}
		k.Targets = append(k.Targets, id)
	}
	k.Next = fmt.Sprintf("weapon %d", len(k.g.Marks))
	k.Action = strings.TrimSuffix(fmt.Sprintf("shoot %s at %v: %s", k.u.cardID(), at, strings.Join(clauses, "; ")), ": ")
	if !k.allows("%s", k.Action) {
		k.Draw(scene.Circle(scene.Blast, scene.At(at), scene.Span(zoneRadius)))
	}
}
