package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

func (k *sketcher) sketchShot() {
	const some = " To split the fire, first click the units that shoot."
	k.Offer("shoot", "Shoot", scene.Pick, "C5", "Click the enemy to shoot at.")
	k.Offer("open", "In the open", scene.Pick, "C5", "Shoot only at those out of cover, with more dice."+some)
	k.Offer("split", "Split fire", scene.Pick, "C5", "Click the units that shoot, and then their target.")
	carries := func(kind func(rules.Weapon) bool) bool {
		return k.has(func(c *rules.Card, _ rules.Unit) bool { return slices.ContainsFunc(c.Weapons, kind) })
	}
	if carries(func(w rules.Weapon) bool { return w.AntiTank > 0 }) {
		k.Offer("infantry", "At infantry", scene.Pick, "C5", "Anti-Tank shots go to infantry first."+some)
	}
	if carries(func(w rules.Weapon) bool { return w.Barrage > 0 }) {
		k.Offer("template", "Barrage", scene.Pick, "C5", "Click the enemy just where the template is to lie."+some)
	}
	if k.Rosters[k.d].Abilities&rules.Skimmer != 0 {
		k.Offer("popup", "Pop up", scene.Pick, "C15", "Skimmers shoot over terrain, and can be shot at."+some)
	}
	k.target(k.d)
	if tool := k.Take(k.g.Tool); tool == "shoot" {
		k.act("shoot %s %s", k.g.Card, k.on)
	} else {
		k.sketchSplit(tool)
	}
}

// sketchSplit takes clicks on the units that shoot, if that is not all of them, and on their target.
func (k *sketcher) sketchSplit(tool string) {
	var firers []string
	var target scene.Mark
	for _, m := range k.g.Marks {
		if card, number, _ := strings.Cut(m.On, "."); card != k.g.Card {
			target, target.On = m, card
		} else if i := slices.Index(firers, number); i >= 0 {
			firers = slices.Delete(firers, i, i+1)
		} else {
			firers = append(firers, number)
		}
	}
	for _, p := range k.miniatures(k.d) {
		k.Targets = append(k.Targets, p.ID)
		if _, number, _ := strings.Cut(p.ID, "."); slices.Contains(firers, number) {
			k.Draw(scene.Circle(scene.Reach, p.At, p.Width))
		}
	}
	k.Next = fmt.Sprint("pick ", len(k.g.Marks))
	if target.On == "" {
		return
	}
	k.Action = fmt.Sprintf("shoot %s %s", k.g.Card, target.On)
	if len(firers) > 0 {
		k.Action += " units=" + strings.Join(firers, ",")
	}
	if tool == "template" {
		k.Action += " at=" + k.pointOf(target).String()
	} else if tool != "split" {
		k.Action += " " + tool
	}
}
