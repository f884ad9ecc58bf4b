package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// readShoot reads a Fire Zone and the choice of weapons (E7). It leaves the volley aimed.
func (r *reader) readShoot() (err error) {
	r.Expect("at")
	if r.a.At, err = r.tablePoint(r.Reader, "E7"); err != nil {
		return err
	}
	members := r.Members(r.u)
	if r.Accept("with") {
		var carried []*Weapon
		for _, m := range members {
			carried = append(carried, m.Weapons...)
		}
		k, err := pickWeapon(r.Rest(), carried)
		if err != nil {
			return err
		}
		r.a.With = carried[k]
	}
	r.d.arms = slices.Repeat([]choice{anyWeapon}, len(members))
	err = r.eachClause(func(i int, p *notation.Reader) error {
		p.Accept("with")
		if len(p.Left()) == 1 && p.Accept("none") {
			r.d.arms[i] = holdFire
			return nil
		}
		k, err := pickWeapon(p.Rest(), members[i].Weapons)
		r.d.arms[i] = choice(k)
		return err
	})
	if err != nil {
		return err
	}
	r.Aim(&r.Volley, r.u, r.a, r.d.arms)
	return r.checkFirers()
}

func pickWeapon(name string, weapons []*Weapon) (int, error) {
	names := make([]string, len(weapons))
	for i, w := range weapons {
		names[i] = w.Name
	}
	k, err := sheet.Pick("weapon", name, names)
	if err != nil {
		return 0, env.Refuse("E7", "%v", err)
	}
	return k, nil
}

// checkFirers refuses a volley that nobody can see to fire, or in which a
// model cannot fire the weapon that it is given.
func (r *reader) checkFirers() error {
	v, centre, seen := &r.Volley, r.ZoneEye(r.a.At), false
	for i, told := range r.d.arms {
		m := &r.Members(r.u)[i]
		sees := r.Sight(m.Eye(), centre) != Blocked
		seen = seen || sees && r.TakesPart(m)
		if told < 0 || slices.ContainsFunc(v.Firers, func(f firer) bool { return f.Model == r.u.First+i }) {
			continue
		}
		switch w := m.Weapons[told]; {
		case !sees:
			return env.Refuse("E7", "%v cannot see the centre of the Fire Zone", m.Ref())
		case w.NeedsReady && !m.Ready:
			return env.Refuse("E6", "the %s of %v needs a Ready action", w.Name, m.Ref())
		case !r.MayFire(m, int(told)):
			return env.Refuse("Slow", "the %s of %v fires once a turn, and never in a reaction", w.Name, m.Ref())
		case w.Arcs != AllArcs:
			return env.Refuse("E19", "the %s of %v has no target in its arc, sight and range", w.Name, m.Ref())
		default:
			return env.Refuse("E11", "the %s of %v has no target in sight and range", w.Name, m.Ref())
		}
	}
	switch {
	case !seen:
		return env.Refuse("E7", "no model of %v sees the centre of the Fire Zone", r.u)
	case v.reaction && len(v.Firers) == 0:
		return env.Refuse("E17", "a reaction must aim at %v, and no model can attack it there", r.Provoker())
	}
	return nil
}
