package rules

import (
	"cmp"
	"math/bits"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Volley is one detachment's fire at one target, before any dice.
type Volley struct {
	// Firers have range and a line of fire, to some of the targets. Weapons says with what.
	Firers, targets UnitSet
	Weapons         [MostUnits]WeaponSet
	// Firepower is the unmodified sum: what is Ordinary, and the barrage.
	// Of the ordinary, laden is on flyers that unload.
	Firepower, Ordinary, laden int
	// Guns counts the super-heavy weapons of each kind, and SuperHeavy those that fire no barrage.
	Guns       [GunKinds]int16
	SuperHeavy int
	// Covered counts the targets that are in cover.
	Covered int
	// Template is the middle of the barrage, if any, and Beneath the targets that it covers.
	Template table.Point
	Beneath  int
}

// Targets returns the units that the volley may hit.
func (v *Volley) Targets() UnitSet { return v.targets }

// targets is the units that a shot may hit, and where they stand. A marker counts as one of infantry.
type targets struct {
	units, popped UnitSet
	at            [MostUnits]table.Point
	// based is those that a template covers by any part of a base, which has this radius.
	based  UnitSet
	radius table.Length
}

// An aim is what the units of a detachment share when they look at one target.
type aim struct {
	targets
	// bounds holds the targets.
	bounds  table.Box
	between screens
	popsUp  bool
}

// aimAt fills in an aim but for its screens, and returns the box in which those lie.
func (s *State) aimAt(t *aim, a *Action) (around table.Box) {
	if a.AtMarker {
		t.units, t.at[0] = 1, s.Markers[a.Target].At
		t.bounds = t.at[0].Around(0)
	} else {
		s.findTargets(&t.targets, a)
		t.bounds = s.Detachments[a.Target].Bounds
	}
	t.popsUp = a.Modifiers&PoppingUp != 0
	around = s.Detachments[a.Who].Bounds.With(t.bounds.Min).With(t.bounds.Max)
	return around.Grow(cond.If(s.Rosters[a.Who].templates, 2*TemplateRadius+LargeBase, 0))
}

func (s *State) findTargets(t *targets, a *Action) {
	r := &s.Rosters[a.Target]
	t.radius = s.Cards[r.First].Radius
	for i := range r.End - r.First {
		unit := &s.Units[r.First+i]
		if unit.Place == Standing && (a.Modifiers&InTheOpen == 0 || unit.Shelter == 0) &&
			(a.Modifiers&AtImmobilised == 0 || unit.Is(Immobilised)) {
			t.units, t.at[i] = t.units|1<<i, unit.At
			t.popped |= UnitSet(cond.Int(unit.Is(poppedUp))) << i
			t.based |= UnitSet(cond.Int(s.Cards[r.First+i].Class != Infantry)) << i
		}
	}
}

// InReach is a quick test that a target is near enough, and has not been shot at by this detachment.
func (s *State) InReach(a *Action) bool {
	own, reach := s.Detachments[a.Who].Bounds, s.Rosters[a.Who].Reach
	if a.AtMarker {
		m := &s.Markers[a.Target]
		return !m.targeted && own.Clamp(m.At).Within(m.At, reach)
	}
	target := &s.Detachments[a.Target]
	nearest := own.Clamp(target.Bounds.Min)
	return !target.Is(targeted) && own.Grow(reach).Meets(target.Bounds) &&
		target.Bounds.Clamp(nearest).Within(nearest, reach)
}

// VolleyOf finds who can shoot at whom. With glance, it only finds whether there are any Firers.
func (s *State) VolleyOf(a *Action, glance bool) (v Volley) {
	if !s.InReach(a) {
		return v
	}
	var rooms [2]UnitBuffer
	var t aim
	t.between = s.screensIn(&rooms, s.aimAt(&t, a))
	r := &s.Rosters[a.Who]
	guns := battery{first: r.First}
	for i := range r.End - r.First {
		u := r.First + i
		if !s.CanFire(u) || a.Detail != nil && a.firers != 0 && !a.firers.Has(i) {
			continue
		}
		v.Weapons[i] = s.bearing(u, cmp.Or(a.Weapons, allWeapons)&^s.Units[u].Used, &t, &v.targets)
		guns.weapons[i] = v.Weapons[i] & s.Cards[u].barrages
		if glance && v.Weapons[i] != guns.weapons[i] {
			v.Firers = 1 << i
			return v
		}
	}
	if guns.weapons != [MostUnits]WeaponSet{} {
		s.layBarrage(a, &v, &guns, &t)
	}
	s.addUp(a, &v)
	return v
}

// overhead reports whether a unit needs no line of fire.
func (s *State) overhead(u int, t *aim) bool {
	c := s.Cards[u]
	return c.Class == Flyer || c.Has(Artillery) || t.popsUp && c.Has(Skimmer)
}

// bearing returns which of some of a unit's weapons bear on any target, and adds those targets to the valid ones.
func (s *State) bearing(u int, among WeaponSet, t *aim, valid *UnitSet) (bearing WeaponSet) {
	unit, weapons := &s.Units[u], s.Cards[u].Weapons
	if !t.bounds.Clamp(unit.At).Within(unit.At, s.Cards[u].Reach) {
		return 0
	}
	among &= 1<<len(weapons) - 1
	overhead := s.overhead(u, t)
	for rest := t.units; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(uint32(rest))
		var these WeaponSet
		for w := range weapons {
			if weapons[w].bears(t.at[i].Sub(unit.At), unit.Facing) {
				these |= 1 << w & among
			}
		}
		adds := these&^bearing != 0 || these != 0 && !valid.Has(i)
		if adds && (overhead || t.popped.Has(i) || s.sees(table.Segment{A: unit.At, B: t.at[i]}, t.between)) {
			bearing |= these
			*valid |= 1 << i
			if bearing == among {
				rest &^= *valid &^ (1 << i) // Only a new target can add anything now.
			}
		}
	}
	return bearing
}

// addUp works out a volley's sums from its weapons.
func (s *State) addUp(a *Action, v *Volley) {
	r, watches := &s.Rosters[a.Who], s.Detachments[a.Who].Order == Overwatch
	for i, weapons := range v.Weapons[:r.End-r.First] {
		if weapons == 0 {
			continue
		}
		c := s.Cards[r.First+i]
		firepower := cond.Int(watches && c.Has(rapidFire))
		for w := range c.Weapons {
			firepower += cond.If(weapons.Has(w), c.Weapons[w].Firepower, 0)
		}
		v.Firers |= 1 << i
		v.Ordinary += firepower
		if s.willUnload(r.First + i) {
			v.laden += firepower
		}
		for _, g := range c.Guns {
			if weapons.Has(g.Weapon) {
				v.Guns[g.Kind]++
				v.Firepower += g.Salvo() * v.Beneath
				v.SuperHeavy += cond.Int(g.Salvo() == 0)
			}
		}
	}
	v.Firepower += v.Ordinary
	for i := 0; !a.AtMarker && v.targets>>i != 0; i++ {
		v.Covered += cond.Int(v.targets.Has(i) && s.Units[s.Rosters[a.Target].First+i].Shelter > 0)
	}
}

func (s *State) TargetAt(a *Action) table.Point {
	if a.AtMarker {
		return s.Markers[a.Target].At
	}
	return s.Centre(int(a.Target))
}
