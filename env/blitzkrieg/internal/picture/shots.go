package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (k *sketcher) sketchShot() {
	const some = " To split the fire, first click the units that shoot."
	k.Offer("shoot", "Shoot", scene.Pick, "C5", "Click the enemy to shoot at.")
	k.Offer("open", "In the open", scene.Pick, "C5", "Shoot only at those out of cover, with more dice."+some)
	k.Offer("split", "Split fire", scene.Pick, "C5", "Click the units that shoot, and then their target.")
	carries := func(kinds ...rules.GunKind) bool {
		return k.has(func(c *rules.Card, _ rules.Unit) bool {
			return slices.ContainsFunc(c.Guns, func(g rules.Gun) bool { return slices.Contains(kinds, g.Kind) })
		})
	}
	if carries(rules.AntiTank, rules.Pulsar) {
		k.Offer("infantry", "At infantry", scene.Pick, "C5", "Anti-Tank shots go to infantry first."+some)
	}
	if carries(rules.Barrage, rules.HeavyBarrage, rules.MegaCannon) {
		k.Offer("template", "Template", scene.Pick, "C5", "Click the enemy about where each template is to lie."+some)
	}
	if carries(rules.DeathRay) {
		k.Offer("pick", "Death Ray", scene.Pick, "C5", "Click each unit that a Death Ray is to pick."+some)
	}
	stuck := func(u rules.Unit) bool { return u.Place == rules.Standing && u.Is(rules.Immobilised) }
	if slices.ContainsFunc(k.Units, stuck) {
		k.Offer("immobilised", "At immobilised", scene.Pick, "C5", "Shoot only at war engines that cannot move."+some)
	}
	for w := range k.separateWeapons() {
		k.Offer(fmt.Sprint("weapons=", w+1), fmt.Sprint("Weapon ", w+1), scene.Pick, "C14",
			"Shoot with this weapon alone, and keep the others for other targets."+some)
	}
	for kind, word := range rules.GunWords {
		if blast := k.BlastOnFire(k.d); blast > 0 && carries(rules.GunKind(kind)) {
			k.Offer("silence="+strings.Join(slices.Repeat([]string{word}, min(blast, rules.MostUnits)), ","),
				"Silence "+rules.GunNames[kind], scene.Pick, "C5", "Blast markers silence these first."+some)
		}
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

// separateWeapons returns how many weapons the selected war engines can aim apart, if that is more than one.
func (k *sketcher) separateWeapons() (most int) {
	for _, c := range k.Cards[k.Rosters[k.d].First:k.Rosters[k.d].End] {
		if c.Class == rules.Engine && len(c.Weapons) > 1 {
			most = max(most, len(c.Weapons))
		}
	}
	return most
}

// sketchFlak takes a click on a unit on Flak orders, unless the first will do, and one on its target.
func (k *sketcher) sketchFlak() {
	const hint = "Click the unit that fires, if there are several, and then its target."
	k.Offer("all", "All its dice", scene.Pick, "C13", hint)
	k.Offer("one", "One die", scene.Pick, "C13", hint)
	dice := cond.If(k.Take(k.g.Tool) == "one", " dice=1", "")
	var gunners []string
	for _, p := range slices.Concat(k.miniatures(k.d), k.miniatures(k.Active)) {
		k.Targets = append(k.Targets, p.ID)
		if p.Card == k.g.Card {
			gunners = append(gunners, p.ID)
		}
	}
	target := ""
	for _, m := range k.g.Marks {
		if k.unitNamed(m.On) != rules.None {
			gunners = []string{m.On}
		} else {
			target = m.On
		}
	}
	k.Next = fmt.Sprint("pick ", len(k.g.Marks))
	for i := 0; target != "" && i < len(gunners) && !k.Allows(k.Action); i++ {
		k.Action = fmt.Sprintf("flak %s %s%s", gunners[i], target, dice)
	}
}

// sketchSplit takes clicks on the units that shoot, if that is not all of them, and on their target.
func (k *sketcher) sketchSplit(tool string) {
	var firers, picks []string
	var points []table.Point
	target := ""
	for _, m := range k.g.Marks {
		if card, number, _ := strings.Cut(m.On, "."); card != k.g.Card {
			if card != target {
				target, points, picks = card, nil, nil
			}
			points, picks = append(points, k.pointOf(m)), append(picks, number)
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
	if target == "" {
		return
	}
	k.Action = fmt.Sprintf("shoot %s %s", k.g.Card, target)
	if len(firers) > 0 {
		k.Action += " units=" + strings.Join(firers, ",")
	}
	switch tool {
	case "split":
	case "template":
		k.Action = k.nudged(k.Action+" at=", points)
	case "pick":
		k.Action += " pick=" + strings.Join(picks, ",")
	default:
		k.Action += " " + tool
	}
}

// nudged completes a shot with its templates. The first goes to the nearest place where it may
// lie, as a barrage must cover all that it can, and few such places are on a miniature.
func (k *sketcher) nudged(head string, points []table.Point) string {
	const step, furthest = rules.Cm / 2, 2 * rules.TemplateRadius
	others := []string{""}
	for _, p := range points[1:] {
		others = append(others, p.String())
	}
	rest := strings.Join(others, ";")
	for radius := table.Length(0); radius <= furthest; radius += step {
		for bearing := table.Angle(0); bearing < cond.If[table.Angle](radius == 0, 1, 360); bearing += 10 {
			if action := head + points[0].Add(bearing.Step(radius)).String() + rest; k.Allows(action) {
				return action
			}
		}
	}
	return head + points[0].String() + rest
}
