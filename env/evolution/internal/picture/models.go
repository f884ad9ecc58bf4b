package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// hasFront reports whether any rule heeds which way a model faces (E19).
func hasFront(c *rules.Card) bool {
	return c.Armoured || slices.ContainsFunc(c.Weapons, func(w *rules.Weapon) bool { return w.Arcs != rules.AllArcs })
}

func noseID(m *rules.Model) string { return "facing " + m.Ref().String() }

// nose returns the ghost in front of a model that turns it alone.
func (k *sketcher) nose(m *rules.Model, p rules.Placement) scene.Piece {
	return scene.Piece{
		ID: noseID(m), Card: cardID(k.u), Seat: k.u.Side, Model: "marker",
		At: scene.At(p.At.Add(p.Facing.Step(m.Radius + table.Inch*2/3))), Facing: float64(p.Facing), Width: 0.8,
	}
}

// eachWeapon is the tool that takes a Fire Zone, and then clicks on the firers.
const eachWeapon = "each weapon"

// sketchWeapons has each click on a model go on to its next choice.
func (k *sketcher) sketchWeapons(at table.Point) {
	var clauses []string
	for _, m := range k.Members(k.u) {
		id, choices := m.Ref().String(), []string{"", "none"}
		if len(m.Weapons) > 1 {
			for i, w := range m.Weapons {
				choices = slices.Insert(choices, i+1, w.Name)
			}
		}
		clicks := len(slices.DeleteFunc(slices.Clone(k.g.Marks), func(mark scene.Mark) bool { return mark.On != id }))
		if told := choices[clicks%len(choices)]; told != "" {
			clauses = append(clauses, fmt.Sprintf("%d %s", m.Number, told))
			k.Draw(scene.Disc(scene.Range, m.At, m.Radius).Named(told))
		}
		k.Targets = append(k.Targets, id)
	}
	k.Next = fmt.Sprintf("weapon %d", len(k.g.Marks))
	k.Action = strings.TrimSuffix(fmt.Sprintf("shoot %s at %v: %s", cardID(k.u), at, strings.Join(clauses, "; ")), ": ")
	if !k.allows("%s", k.Action) {
		k.Draw(scene.Disc(scene.Blast, at, k.ZoneRadius))
	}
}
