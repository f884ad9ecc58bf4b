package blitzkrieg

import (
	"math/bits"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	templateRadius = 3 * cm
	antiTankNeeds  = 4
	// steadyNeeds is the roll with which a super-heavy weapon fires when Firepower is halved.
	steadyNeeds = 4
	// ambushRange is how near the enemy must be to a marker for its owner to be asked at a turn to shoot.
	ambushRange = 60 * cm
)

// A column is one of the Firepower table's (C5).
type column uint8

const (
	// pointBlank rolls a die for each point of Firepower.
	pointBlank column = iota
	columnA
	columnB
	columnC
)

var columnNames = []string{"no column", "column A", "column B", "column C"}

var firepowerTable = [...][21]int{
	pointBlank: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20},
	columnA:    {0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11, 12, 13, 14, 14, 15},
	columnB:    {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10},
	columnC:    {0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 7, 8},
}

func (c column) dice(firepower int) int {
	return firepower/20*firepowerTable[c][20] + firepowerTable[c][firepower%20]
}

// asksToShoot has the sides shoot in turn, until both pass. A side with nothing to shoot at passes unasked.
func (s *state) asksToShoot() bool {
	if s.active != none {
		if s.canShoot(s.active) {
			return s.asks(s.mover, askShoot, s.active)
		}
		s.ceaseFire()
	}
	for !s.passed[attacker] || !s.passed[defender] {
		if s.find(s.mover, s.canShoot) != none || s.stage == shooting && s.mover == defender && s.markerApproached(ambushRange) {
			return s.asks(s.mover, askShoot, none)
		}
		s.ceaseFire()
	}
	return false
}

// asksToBombard lets the side that is not moving fire its Preparatory Bombardments.
func (s *state) asksToBombard() bool {
	seat := s.mover.Other()
	if s.active != none && !s.canShoot(s.active) {
		s.ceaseFire()
	}
	return !s.passed[seat] && s.find(seat, s.canShoot) != none && s.asks(seat, askShoot, s.active)
}

// ceaseFire ends the active detachment's shooting or, if there is none, passes.
func (s *state) ceaseFire() {
	switch {
	case s.active != none:
		if s.detachments[s.active].flags |= done; s.sortie.flying {
			s.land(s.active)
			s.sortie = sortie{}
		}
		s.active, s.passed = none, [2]bool{}
		for d := range s.detachments {
			s.detachments[d].flags &^= targeted
		}
		for m := range s.markers {
			s.markers[m].targeted = false
		}
	case s.stage < shooting:
		s.passed[s.mover.Other()] = true
	default:
		s.passed[s.mover] = true
	}
	if s.stage >= shooting {
		s.mover = s.mover.Other()
	}
}

// mayShoot reports whether it is a detachment's time to shoot.
func (s *state) mayShoot(d int) bool {
	det, class := &s.detachments[d], s.rosters[d].class
	switch {
	case det.status != fielded || det.is(done|broken) || det.order == march || s.active != none && s.active != d:
		return false
	case s.stage == shooting:
		return class == troops
	case s.stage == enginesShooting:
		return class == engine
	case s.stage == moving:
		return class == flyer
	}
	return det.order == bombard
}

func (s *state) canFire(u int) bool {
	unit := &s.units[u]
	bombarding := s.stage == bombardingBefore || s.stage == bombardingAfter
	return (unit.place == standing || unit.place == flying) && !unit.is(fired|outOfCommand) && s.posted(u) == bombarding
}

// eachShot calls yield with a plain shot by a detachment at each enemy detachment and marker, until it returns false.
func (s *state) eachShot(d int, yield func(action) bool) {
	a := action{verb: doShoot, who: int16(d)}
	for e := range s.rosters {
		if a.target = int16(e); s.rosters[e].seat != s.rosters[d].seat && s.detachments[e].status == fielded && !yield(a) {
			return
		}
	}
	for m := range s.markers {
		if a.target, a.atMarker = int16(m), true; s.rosters[d].seat == attacker && s.markers[m].up && !yield(a) {
			return
		}
	}
}

func (s *state) canShoot(d int) (can bool) {
	if s.mayShoot(d) {
		s.eachShot(d, func(a action) bool {
			a.style = either(s.rosters[d].abilities&skimmer != 0, poppingUp, 0)
			can = s.sight(&a, true).firers != 0
			return !can
		})
	}
	return can
}

// A volley is one detachment's fire at one target, before any dice.
type volley struct {
	// firers have range and a line of fire, to some of the targets.
	firers, targets   unitSet
	firepower, guns   int
	antiTank, covered int
}

// A mark is the units that a shot may hit. A marker counts as one.
type mark struct {
	units  unitSet
	popped unitSet
	at     [mostUnits]point
}

func (s *state) markOf(a *action) (m mark) {
	if a.atMarker {
		m.units, m.at[0] = 1, s.markers[a.target].at
		return m
	}
	r := &s.rosters[a.target]
	for i, unit := range s.units[r.first:r.end] {
		if unit.place == standing && (a.style&inTheOpen == 0 || unit.shelter == 0) {
			m.units, m.at[i] = m.units|1<<i, unit.at
			m.popped |= either[unitSet](unit.is(poppedUp), 1<<i, 0)
		}
	}
	return m
}

// sight finds who can shoot at whom. With glance, it stops at the first unit that can.
func (s *state) sight(a *action, glance bool) (v volley) {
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
	between, m := s.screensIn(&rooms, from.With(to.Min).With(to.Max)), s.markOf(a)
	for u := r.first; u < r.end && (!glance || v.firers == 0); u++ {
		if s.canFire(u) && (a.detail == nil || a.firers == 0 || a.firers.has(u-r.first)) {
			s.train(&v, u, &m, between, a.style&poppingUp != 0)
		}
	}
	for i := 0; !a.atMarker && v.targets>>i != 0; i++ {
		if v.targets.has(i) && s.units[s.rosters[a.target].first+i].shelter > 0 {
			v.covered++
		}
	}
	if v.guns > 0 && !glance {
		v.firepower += v.guns * underTemplate(a, &m, v.targets)
	}
	return v
}

// train adds to a volley the weapons of one unit that bear on a mark.
func (s *state) train(v *volley, u int, m *mark, between screens, popsUp bool) {
	unit, c := &s.units[u], s.cards[u]
	overhead := c.class == flyer || c.has(artillery) || popsUp && c.has(skimmer)
	var bearing uint
	for rest := m.units; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(uint32(rest))
		var these uint
		for w := range c.weapons {
			if c.weapons[w].bears(m.at[i].Sub(unit.at), unit.facing) {
				these |= 1 << w
			}
		}
		if adds := these&^bearing != 0 || these != 0 && !v.targets.has(i); adds &&
			(overhead || m.popped.has(i) || s.sees(table.Segment{A: unit.at, B: m.at[i]}, between)) {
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
func underTemplate(a *action, m *mark, targets unitSet) (most int) {
	count := func(centre point) (n int) {
		for i := 0; targets>>i != 0; i++ {
			if targets.has(i) && m.at[i].Within(centre, templateRadius) {
				n++
			}
		}
		return n
	}
	if a.detail != nil && a.template != nil {
		return count(*a.template)
	}
	for i := 0; targets>>i != 0; i++ {
		for j := i; targets.has(i) && targets>>j != 0; j++ {
			if targets.has(j) && m.at[i].Within(m.at[j], 2*templateRadius) {
				most = max(most, count(m.at[i].Add(m.at[j]).Scale(1, 2)))
			}
		}
	}
	return most
}

var (
	errCannotShoot = refuse("C5", "that detachment may not shoot now")
	errNoTarget    = refuse("C5", "none of the units has range and a line of fire to an enemy there that the detachment has not shot at")
	errBlindUnit   = refuse("C5", "one of the units named has shot, or has no range or line of fire")
)

func (s *state) checkShot(a *action) *env.Refusal {
	if !s.mayShoot(int(a.who)) {
		return errCannotShoot
	}
	if either(a.atMarker, defender, s.rosters[either(a.atMarker, 0, a.target)].seat) == s.seat {
		return errNoTarget
	}
	v := s.sight(a, false)
	if v.firers == 0 {
		return errNoTarget
	}
	return unless(a.firers == 0 || a.firers == v.firers, errBlindUnit)
}
