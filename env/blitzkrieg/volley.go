package blitzkrieg

import (
	"math/bits"

	"github.com/sandtable/sandtable/env/internal/table"
)

const templateRadius = 3 * cm

// A volley is one detachment's fire at one target, before any dice.
type volley struct {
	// firers have range and a line of fire, to some of the targets.
	firers, targets   unitSet
	firepower, guns   int
	antiTank, covered int
}

// targets is the units that a shot may hit, and where they stand. A marker counts as one.
type targets struct {
	units  unitSet
	popped unitSet
	at     [mostUnits]point
}

func (s *state) targetsOf(a *action) (t targets) {
	if a.atMarker {
		t.units, t.at[0] = 1, s.markers[a.target].at
		return t
	}
	r := &s.rosters[a.target]
	for i, unit := range s.units[r.first:r.end] {
		if unit.place == standing && (a.style&inTheOpen == 0 || unit.shelter == 0) {
			t.units, t.at[i] = t.units|1<<i, unit.at
			t.popped |= either[unitSet](unit.is(poppedUp), 1<<i, 0)
		}
	}
	return t
}

// volleyOf finds who can shoot at whom. With glance, it stops at the first unit that can.
func (s *state) volleyOf(a *action, glance bool) (v volley) {
	r, from, to := &s.rosters[a.who], s.detachments[a.who].bounds, table.Box{}
	if a.atMarker {
		to = either(s.markers[a.target].targeted, nowhere, around(s.markers[a.target].at, 0))
	} else {
		to = either(s.detachments[a.target].is(targeted), nowhere, s.detachments[a.target].bounds)
	}
	if !from.Grow(r.reach).Meets(to) {
		return v
	}
	var rooms [2]crowd
	between, t := s.screensIn(&rooms, from.With(to.Min).With(to.Max)), s.targetsOf(a)
	for u := r.first; u < r.end && (!glance || v.firers == 0); u++ {
		if s.canFire(u) && (a.detail == nil || a.firers == 0 || a.firers.has(u-r.first)) {
			s.addFire(&v, u, &t, between, a.style&poppingUp != 0)
		}
	}
	for i := 0; !a.atMarker && v.targets>>i != 0; i++ {
		if v.targets.has(i) && s.units[s.rosters[a.target].first+i].shelter > 0 {
			v.covered++
		}
	}
	if v.guns > 0 && !glance {
		v.firepower += v.guns * underTemplate(a, &t, v.targets)
	}
	return v
}

// addFire adds to a volley the weapons of one unit that bear on the targets.
func (s *state) addFire(v *volley, u int, t *targets, between screens, popsUp bool) {
	unit, c := &s.units[u], s.cards[u]
	overhead := c.class == flyer || c.has(artillery) || popsUp && c.has(skimmer)
	var bearing uint
	for rest := t.units; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(uint32(rest))
		var these uint
		for w := range c.weapons {
			if c.weapons[w].bears(t.at[i].Sub(unit.at), unit.facing) {
				these |= 1 << w
			}
		}
		if adds := these&^bearing != 0 || these != 0 && !v.targets.has(i); adds &&
			(overhead || t.popped.has(i) || s.sees(table.Segment{A: unit.at, B: t.at[i]}, between)) {
			bearing, v.targets = bearing|these, v.targets|1<<i
		}
	}
	if bearing == 0 {
		return
	}
	v.firers |= 1 << (u - s.rosters[s.owners[u]].first)
	for w, weapon := range c.weapons {
		if bearing>>w&1 != 0 {
			v.firepower, v.antiTank, v.guns = v.firepower+weapon.Firepower, v.antiTank+weapon.AntiTank, v.guns+weapon.Barrage
		}
	}
	if c.has(rapidFire) && s.detachments[s.owners[u]].order == overwatch {
		v.firepower++
	}
}

// underTemplate counts the targets under a barrage. Unless the action places the
// template, it goes on a target or midway between two, wherever it covers most.
func underTemplate(a *action, t *targets, valid unitSet) (most int) {
	count := func(centre point) (n int) {
		for i := 0; valid>>i != 0; i++ {
			if valid.has(i) && t.at[i].Within(centre, templateRadius) {
				n++
			}
		}
		return n
	}
	if a.detail != nil && a.template != nil {
		return count(*a.template)
	}
	for i := 0; valid>>i != 0; i++ {
		for j := i; valid.has(i) && valid>>j != 0; j++ {
			if valid.has(j) && t.at[i].Within(t.at[j], 2*templateRadius) {
				most = max(most, count(t.at[i].Add(t.at[j]).Scale(1, 2)))
			}
		}
	}
	return most
}
