package rules

import (
	"math/bits"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

const TemplateRadius = 3 * Cm

// A Volley is one detachment's fire at one target, before any dice.
type Volley struct {
	// Firers have range and a line of fire, to some of the targets.
	Firers, targets   UnitSet
	Firepower, guns   int
	AntiTank, Covered int
}

// targets is the units that a shot may hit, and where they stand. A marker counts as one.
type targets struct {
	units  UnitSet
	popped UnitSet
	at     [MostUnits]table.Point
}

func (s *State) targetsOf(a *Action) (t targets) {
	if a.AtMarker {
		t.units, t.at[0] = 1, s.Markers[a.Target].At
		return t
	}
	r := &s.Rosters[a.Target]
	for i, unit := range s.Units[r.First:r.End] {
		if unit.Place == Standing && (a.Modifiers&InTheOpen == 0 || unit.Shelter == 0) {
			t.units, t.at[i] = t.units|1<<i, unit.At
			t.popped |= cond.If[UnitSet](unit.Is(poppedUp), 1<<i, 0)
		}
	}
	return t
}

// VolleyOf finds who can shoot at whom. With glance, it stops at the first unit that can.
func (s *State) VolleyOf(a *Action, glance bool) (v Volley) {
	r, from, to := &s.Rosters[a.Who], s.Detachments[a.Who].Bounds, table.Box{}
	if a.AtMarker {
		to = cond.If(s.Markers[a.Target].targeted, nowhere, s.Markers[a.Target].At.Around(0))
	} else {
		to = cond.If(s.Detachments[a.Target].Is(targeted), nowhere, s.Detachments[a.Target].Bounds)
	}
	if !from.Grow(r.Reach).Meets(to) {
		return v
	}
	var rooms [2]UnitBuffer
	between, t := s.screensIn(&rooms, from.With(to.Min).With(to.Max)), s.targetsOf(a)
	for u := r.First; u < r.End && (!glance || v.Firers == 0); u++ {
		if s.CanFire(u) && (a.Detail == nil || a.firers == 0 || a.firers.Has(u-r.First)) {
			s.addFire(&v, u, &t, between, a.Modifiers&PoppingUp != 0)
		}
	}
	for i := 0; !a.AtMarker && v.targets>>i != 0; i++ {
		if v.targets.Has(i) && s.Units[s.Rosters[a.Target].First+i].Shelter > 0 {
			v.Covered++
		}
	}
	if v.guns > 0 && !glance {
		v.Firepower += v.guns * underTemplate(a, &t, v.targets)
	}
	return v
}

// addFire adds to a volley the weapons of one unit that bear on the targets.
func (s *State) addFire(v *Volley, u int, t *targets, between screens, popsUp bool) {
	unit, c := &s.Units[u], s.Cards[u]
	overhead := c.Class == Flyer || c.Has(Artillery) || popsUp && c.Has(Skimmer)
	var bearing uint
	for rest := t.units; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(uint32(rest))
		var these uint
		for w := range c.Weapons {
			if c.Weapons[w].bears(t.at[i].Sub(unit.At), unit.Facing) {
				these |= 1 << w
			}
		}
		if adds := these&^bearing != 0 || these != 0 && !v.targets.Has(i); adds &&
			(overhead || t.popped.Has(i) || s.sees(table.Segment{A: unit.At, B: t.at[i]}, between)) {
			bearing, v.targets = bearing|these, v.targets|1<<i
		}
	}
	if bearing == 0 {
		return
	}
	v.Firers |= 1 << (u - s.Rosters[s.Owners[u]].First)
	for w, weapon := range c.Weapons {
		if bearing>>w&1 != 0 {
			v.Firepower = v.Firepower + weapon.Firepower
			v.AntiTank = v.AntiTank + weapon.AntiTank
			v.guns = v.guns + weapon.Barrage
		}
	}
	if c.Has(rapidFire) && s.Detachments[s.Owners[u]].Order == Overwatch {
		v.Firepower++
	}
}

// underTemplate counts the targets under a barrage. Unless the action places the
// template, it goes on a target or midway between two, wherever it covers most.
func underTemplate(a *Action, t *targets, valid UnitSet) (most int) {
	count := func(centre table.Point) (n int) {
		for i := 0; valid>>i != 0; i++ {
			if valid.Has(i) && t.at[i].Within(centre, TemplateRadius) {
				n++
			}
		}
		return n
	}
	if a.Detail != nil && a.Template != nil {
		return count(*a.Template)
	}
	for i := 0; valid>>i != 0; i++ {
		for j := i; valid.Has(i) && valid>>j != 0; j++ {
			if valid.Has(j) && t.at[i].Within(t.at[j], 2*TemplateRadius) {
				most = max(most, count(t.at[i].Add(t.at[j]).Scale(1, 2)))
			}
		}
	}
	return most
}

func (s *State) TargetAt(a *Action) table.Point {
	if a.AtMarker {
		return s.Markers[a.Target].At
	}
	return s.Centre(int(a.Target))
}
