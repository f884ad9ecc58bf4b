package rules

import (
	"math/bits"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

const TemplateRadius = 3 * Cm

// A battery is the weapons that would share a template, for each unit of a detachment from the first.
type battery struct {
	first   int
	weapons [MostUnits]WeaponSet
}

// A placing is a template's middle, the targets under it, and those of a battery that can fire at it.
type placing struct {
	at    table.Point
	under UnitSet
	battery
	// weight adds up the weapons, each barrage by its Firepower.
	weight int
}

func (p *placing) count() int { return bits.OnesCount32(uint32(p.under)) }

func (a *Action) templates() []table.Point {
	if a.Detail == nil {
		return nil
	}
	return a.Templates
}

// spread returns how near to a target a template's middle must be to cover it (C5).
func (t *targets) spread(i int) table.Length {
	return TemplateRadius + cond.If(t.based.Has(i), t.radius, 0)
}

func (t *targets) under(middle table.Point) (covered UnitSet) {
	for rest := t.units; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(uint32(rest))
		covered |= UnitSet(cond.Int(t.at[i].Within(middle, t.spread(i)))) << i
	}
	return covered
}

// UnderTemplate returns the units of both sides that a template covers, in order.
func (s *State) UnderTemplate(room *UnitBuffer, middle table.Point) []int16 {
	near := s.standingIn(room, env.Nobody, middle.Around(TemplateRadius+LargeBase))
	return slices.DeleteFunc(near, func(u int16) bool {
		c := s.Cards[u]
		return !s.Units[u].At.Within(middle, TemplateRadius+cond.If(c.Class == Infantry, 0, c.Radius))
	})
}

// lays reports whether a template lies wholly in a weapon's range, arc and line of fire.
// The last two are tested at its middle and at either side.
func (s *State) lays(u int, w *Weapon, middle table.Point, t *aim) bool {
	unit, reach, overhead := &s.Units[u], table.Length(w.Range)-TemplateRadius, s.overhead(u, t)
	if reach < 0 || !unit.At.Within(middle, reach) {
		return false
	}
	if overhead && w.Arc == 0 {
		return true
	}
	var rooms [2]UnitBuffer
	between := s.beforeTemplate(&rooms, t.between, middle)
	aside := middle.Towards(unit.At, TemplateRadius).Sub(middle).Left()
	for _, p := range [...]table.Point{middle, middle.Add(aside), middle.Sub(aside)} {
		if !w.inArc(p.Sub(unit.At), unit.Facing) || !overhead && !s.sees(table.Segment{A: unit.At, B: p}, between) {
			return false
		}
	}
	return true
}

// beforeTemplate leaves out of some screens the terrain that a template's middle is in, and the war engines under it.
func (s *State) beforeTemplate(rooms *[2]UnitBuffer, all screens, middle table.Point) screens {
	kept := screens{pieces: rooms[0][:0], engines: rooms[1][:0]}
	for _, i := range all.pieces {
		if !s.Pieces[i].Contains(middle) {
			kept.pieces = append(kept.pieces, i)
		}
	}
	for _, u := range all.engines {
		if !s.Units[u].At.Within(middle, TemplateRadius+LargeBase) {
			kept.engines = append(kept.engines, u)
		}
	}
	return kept
}

// placeAt returns the placing at a point.
func (s *State) placeAt(middle table.Point, b *battery, t *aim) placing {
	p := placing{at: middle, under: t.under(middle), battery: battery{first: b.first}}
	for i, weapons := range b.weapons {
		for w := 0; weapons>>w != 0 && p.under != 0 && s.Table.Contains(middle); w++ {
			if weapon := &s.Cards[b.first+i].Weapons[w]; weapons.Has(w) && s.lays(b.first+i, weapon, middle, t) {
				p.weapons[i] |= 1 << w
				p.weight += max(weapon.salvo, 1)
			}
		}
	}
	return p
}

// placeBest returns the placing with the most Firepower or, if the battery is to keep together, that which covers
// most among those that the most of it can fire at. Its weight is zero if there is none.
func (s *State) placeBest(b *battery, t *aim, together bool) (best placing) {
	worth := func(weight, count int) int { return cond.If(together, weight*(MostUnits+1)+count, weight*count) }
	whole, most := 0, 0
	for i, weapons := range b.weapons {
		for w := 0; weapons>>w != 0; w++ {
			whole += cond.If(weapons.Has(w), max(s.Cards[b.first+i].Weapons[w].salvo, 1), 0)
		}
	}
	try := func(middle table.Point) {
		if count := bits.OnesCount32(uint32(t.under(middle))); count == 0 || worth(whole, count) <= most {
			return
		}
		if p := s.placeAt(middle, b, t); p.weight > 0 && worth(p.weight, p.count()) > most {
			best, most = p, worth(p.weight, p.count())
		}
	}
	t.eachCentre(try)
	s.eachLimit(b, t, try)
	return best
}

// slack keeps a template's edge inside what it is to cover, whatever the rounding.
const slack table.Length = 3

// eachCentre tries a template on each target, and with its edge just taking in each two.
// One of those covers the most, if range and lines of fire allow.
func (t *targets) eachCentre(try func(table.Point)) {
	for rest := t.units; rest != 0; rest &= rest - 1 {
		try(t.at[bits.TrailingZeros32(uint32(rest))])
	}
	for rest := t.units; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(uint32(rest))
		for others := rest & (rest - 1); others != 0; others &= others - 1 {
			j := bits.TrailingZeros32(uint32(others))
			if t.at[i].Within(t.at[j], t.spread(i)+t.spread(j)) {
				tryCrossings(t.at[i], t.spread(i), t.at[j], t.spread(j), try)
			}
		}
	}
}

// eachLimit tries the places where a weapon's range only just lets a template cover a target.
func (s *State) eachLimit(b *battery, t *aim, try func(table.Point)) {
	for n, weapons := range b.weapons {
		for w := 0; weapons>>w != 0; w++ {
			from, reach := s.Units[b.first+n].At, table.Length(s.Cards[b.first+n].Weapons[w].Range)-TemplateRadius
			for rest := t.units; rest != 0 && weapons.Has(w); rest &= rest - 1 {
				i := bits.TrailingZeros32(uint32(rest))
				if from.Within(t.at[i], reach+t.spread(i)) && !from.Within(t.at[i], max(reach-t.spread(i), 0)) {
					try(from.Towards(t.at[i], reach))
					tryCrossings(t.at[i], t.spread(i), from, reach, try)
				}
			}
		}
	}
}

// tryCrossings tries the points just inside those where two circles cross, or the one where they all but touch.
func tryCrossings(a table.Point, radiusA table.Length, b table.Point, radiusB table.Length, try func(table.Point)) {
	offset, apart := b.Sub(a), int64(a.Dist(b))
	if apart == 0 {
		return
	}
	inA, inB := (radiusA - slack).Squared(), (radiusB - slack).Squared()
	along := (inA - inB + a.Dist2(b)) / (2 * apart)
	foot := a.Add(offset.Scale(along, apart))
	aside := offset.Left().Scale(int64(table.Root(max(inA-along*along, 0))), apart)
	try(foot.Add(aside))
	try(foot.Sub(aside))
}

// layBarrage places the template that a volley's guns share, and leaves out those that cannot fire at it.
func (s *State) layBarrage(a *Action, v *Volley, guns *battery, t *aim) {
	var p placing
	if given := a.templates(); len(given) > 0 {
		p = s.placeAt(given[0], guns, t)
	} else {
		p = s.placeBest(guns, t, a.Detail != nil && a.firers != 0)
	}
	if p.weapons != guns.weapons {
		v.targets = 0
		for i := range v.Weapons {
			if v.Weapons[i] != 0 {
				v.Weapons[i] = s.bearing(guns.first+i, v.Weapons[i]&^guns.weapons[i]|p.weapons[i], t, &v.targets)
			}
		}
	}
	if p.weight > 0 {
		v.Template, v.Beneath = p.at, p.count()
		v.targets |= p.under
	}
}

var (
	errTemplate  = env.Refuse("C5", "a template covers some of the target, and lies wholly in range and line of fire")
	errThinCover = env.Refuse("C5", "a barrage covers as many of the target's units as it can")
)

// batteryOf returns those of a volley's weapons that have a gun of some kinds.
func (s *State) batteryOf(a *Action, v *Volley, kinds ...GunKind) battery {
	b := battery{first: s.Rosters[a.Who].First}
	for i := 0; v.Firers>>i != 0; i++ {
		for _, g := range s.Cards[b.first+i].Guns {
			if slices.Contains(kinds, g.Kind) {
				b.weapons[i] |= 1 << g.Weapon & v.Weapons[i]
			}
		}
	}
	return b
}

// checkTemplates holds those that an action places to the rules.
func (s *State) checkTemplates(a *Action, v *Volley) *env.Refusal {
	given := a.templates()
	if len(given) == 0 {
		return nil
	}
	var rooms [2]UnitBuffer
	var t aim
	t.between = s.screensIn(&rooms, s.aimAt(&t, a))
	if v.Beneath > 0 {
		guns := s.batteryOf(a, v, Barrage, HeavyBarrage)
		if best := s.placeBest(&guns, &t, true); best.weapons == guns.weapons && best.count() > v.Beneath {
			return errThinCover
		}
		given = given[1:]
	}
	cannon := s.batteryOf(a, v, MegaCannon)
	for _, middle := range given {
		if s.placeAt(middle, &cannon, &t).weight == 0 {
			return errTemplate
		}
	}
	return nil
}

// CannonTemplate returns where the nth Mega Cannon shot of a volley lands, and whether there is any such place.
// It is where the action says, if the gun can fire there, or else where it covers most.
func (s *State) CannonTemplate(a *Action, v *Volley, u int, g Gun, nth int) (table.Point, bool) {
	var rooms [2]UnitBuffer
	var t aim
	t.between = s.screensIn(&rooms, s.aimAt(&t, a))
	b := battery{first: u}
	b.weapons[0] = 1 << g.Weapon
	if given := a.templates(); len(given) > 0 {
		if p := s.placeAt(given[min(nth+cond.Int(v.Beneath > 0), len(given)-1)], &b, &t); p.weight > 0 {
			return p.at, true
		}
	}
	p := s.placeBest(&b, &t, true)
	return p.at, p.weight > 0
}
