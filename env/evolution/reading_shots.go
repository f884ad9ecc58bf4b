package evolution

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

// readShoot reads a Fire Zone and the choice of weapons (E7). It leaves the volley aimed.
func (r *reader) readShoot() (err error) {
	r.expect("at")
	if r.a.at, err = r.tablePoint(r.sentence, "E7"); err != nil {
		return err
	}
	members := r.members(r.u)
	if r.accept("with") {
		var carried []*weapon
		for _, m := range members {
			carried = append(carried, m.weapons...)
		}
		k, err := pickWeapon(r.rest(), carried)
		if err != nil {
			return err
		}
		r.a.with = carried[k]
	}
	r.d.arms = slices.Repeat([]choice{anyWeapon}, len(members))
	err = r.eachClause(func(i int, p *sentence) error {
		if p.accept("with"); len(p.words) == 1 && p.accept("none") {
			r.d.arms[i] = holdFire
			return nil
		}
		k, err := pickWeapon(p.rest(), members[i].weapons)
		r.d.arms[i] = choice(k)
		return err
	})
	if err != nil {
		return err
	}
	r.aim(&r.volley, r.u, r.a, r.d.arms)
	return r.checkFirers()
}

func pickWeapon(name string, weapons []*weapon) (int, error) {
	names := make([]string, len(weapons))
	for i, w := range weapons {
		names[i] = w.name
	}
	k, err := sheet.Pick("weapon", name, names)
	if err != nil {
		return 0, phrase.Refuse("E7", "%v", err)
	}
	return k, nil
}

// checkFirers refuses a volley that nobody can see to fire, or in which a model cannot fire the weapon that it is given.
func (r *reader) checkFirers() error {
	v, centre, seen := &r.volley, r.zoneEye(r.a.at), false
	for i, told := range r.d.arms {
		m := &r.members(r.u)[i]
		sees := r.sight(m.eye(), centre) != blocked
		seen = seen || sees && r.takesPart(m)
		if told < 0 || slices.ContainsFunc(v.firers, func(f firer) bool { return f.model == r.u.first+i }) {
			continue
		}
		switch w := m.weapons[told]; {
		case !sees:
			return phrase.Refuse("E7", "%v cannot see the centre of the Fire Zone", m.ref())
		case w.needsReady && !m.ready:
			return phrase.Refuse("E6", "the %s of %v needs a Ready action", w.name, m.ref())
		case !r.mayFire(m, int(told)):
			return phrase.Refuse("Slow", "the %s of %v fires once a turn, and never in a reaction", w.name, m.ref())
		case w.arcs != allArcs:
			return phrase.Refuse("E19", "the %s of %v has no target in its arc, sight and range", w.name, m.ref())
		default:
			return phrase.Refuse("E11", "the %s of %v has no target in sight and range", w.name, m.ref())
		}
	}
	switch {
	case !seen:
		return phrase.Refuse("E7", "no model of %v sees the centre of the Fire Zone", r.u)
	case v.reaction && len(v.firers) == 0:
		return phrase.Refuse("E17", "a reaction must aim at %v, and no model can attack it there", &r.units[r.active])
	}
	return nil
}
