package blitzkrieg

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env/internal/phrase"
)

const (
	antiTankNeeds = 4
	// steadyNeeds is the roll with which an Anti-Tank shot is fired when Firepower is halved.
	steadyNeeds = 4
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

// A fire is a volley worked out as far as the dice (C5).
type fire struct {
	volley
	column column
	// dice must show needs to be kept. Each of the shots is Anti-Tank.
	dice, needs, shots int
	// unsteady says that each shot needs 4+ to be fired, and reroll that misses are rolled again.
	unsteady, reroll bool
	// muffled is how many of the firer's Blast markers are left to take off later volleys.
	muffled int
	// victims is the valid targets, nearest first.
	victims lineup
}

// A lineup is a list of the units of one detachment.
type lineup struct {
	units [mostUnits]int16
	count int
}

func (l *lineup) list() []int16 { return l.units[:l.count] }

func (l *lineup) add(u int16) {
	l.units[l.count] = u
	l.count++
}

// blastFor returns the Blast markers that an unmodified volley places, given whether each part of it hit.
func (v *volley) blastFor(firepowerHit, antiTankHit bool) int {
	fromFirepower, fromShots := min(v.firepower/8, 3), either(v.antiTank >= 9, 2, min(v.antiTank/4, 1))
	return max(fromFirepower, either(firepowerHit, 1, 0)) + max(fromShots, either(antiTankHit, 1, 0))
}

// muffling returns how many Blast markers come off a detachment's next volley.
func (s *state) muffling(d int) int {
	return either(s.active == none, int(s.detachments[d].blast), s.muffled)
}

// aim applies Blast markers, orders and the table to a volley. A marker takes no dice.
func (s *state) aim(a *action, v volley) fire {
	det := &s.detachments[a.who]
	f := fire{volley: v, unsteady: det.order == assault, reroll: det.order == overwatch}
	blast := s.muffling(int(a.who))
	firepower := max(v.firepower-blast, 0)
	blast -= v.firepower - firepower
	f.shots = max(v.antiTank-blast, 0)
	f.muffled = blast - (v.antiTank - f.shots)
	if a.atMarker {
		f.shots = 0
		return f
	}
	f.victims, f.column, f.needs = s.nearestFirst(a, v), s.columnFor(int(a.target), v), 6
	f.dice = f.column.dice(either(f.unsteady, half(firepower), firepower))
	for _, u := range f.victims.list() {
		f.needs = min(f.needs, s.armour(int(u)))
	}
	return f
}

func (s *state) columnFor(target int, v volley) column {
	r := &s.rosters[target]
	open := columnB
	switch {
	case s.detachments[target].order == march:
		return columnA
	case r.class != troops:
		open = pointBlank
		for i := range r.end - r.first {
			if v.targets.has(i) && !s.units[r.first+i].is(immobilised) {
				open = columnA
			}
		}
	}
	return open + either[column](v.covered > 0, 1, 0)
}

func (s *state) nearestFirst(a *action, v volley) (victims lineup) {
	own, enemy := &s.rosters[a.who], &s.rosters[a.target]
	var gaps [mostUnits]int64
	for i := range enemy.end - enemy.first {
		if !v.targets.has(i) {
			continue
		}
		gaps[i] = anyDistance.Squared()
		for j := range own.end - own.first {
			if v.firers.has(j) {
				gaps[i] = min(gaps[i], s.units[own.first+j].at.Dist2(s.units[enemy.first+i].at))
			}
		}
		victims.add(int16(enemy.first + i))
	}
	slices.SortStableFunc(victims.list(), func(u, v int16) int {
		return cmp.Compare(gaps[int(u)-enemy.first], gaps[int(v)-enemy.first])
	})
	return victims
}

func (s *state) shoot(a *action) {
	f, r := s.aim(a, s.volleyOf(a, false)), &s.rosters[a.who]
	s.active, s.muffled = int(a.who), f.muffled
	for u := r.first; u < r.end; u++ {
		if f.firers.has(u - r.first) {
			s.units[u].flags |= fired | either(a.style&poppingUp != 0 && s.cards[u].has(skimmer), poppedUp, 0)
		}
	}
	if a.atMarker {
		m, blast := &s.markers[a.target], f.blastFor(false, false)
		m.targeted = true
		addBlast(&m.blast, blast)
		if s.log != nil {
			s.tell("shot", "%s puts %s on %s", r.id, blastMarkers(blast), s.targetID(a))
		}
		return
	}
	s.detachments[a.target].flags |= targeted
	shots, kept := s.rollAntiTank(&f), s.rollFirepower(&f)
	blast := f.blastFor(kept.dice > 0, shots > 0)
	s.blast(int(a.target), blast)
	if s.log != nil && s.rosters[a.target].class != bunker && blast > 0 {
		s.tell("blast", "%s takes %s", s.targetID(a), blastMarkers(blast))
	}
	s.dealAntiTank(f.victims, shots, a.style&atInfantry != 0)
	for _, u := range f.victims.list() {
		if s.units[u].place == standing {
			kept.victims.add(u)
		}
	}
	s.takeUp(kept)
}

// rollToHit rolls a die, and again if it misses on Overwatch.
func (s *state) rollToHit(f *fire, needs int, label string) int {
	die := s.d6(label)
	if die < needs && f.reroll {
		die = s.d6(label)
	}
	return die
}

func (s *state) rollAntiTank(f *fire) (hits int) {
	for range f.shots {
		if (!f.unsteady || s.d6("fire on the move") >= steadyNeeds) && s.rollToHit(f, antiTankNeeds, "anti-tank") >= antiTankNeeds {
			hits++
		}
	}
	if s.log != nil && f.shots > 0 {
		s.tell("shot", "%s: %s on %d+", phrase.Count(f.shots, "Anti-Tank shot"), phrase.Count(hits, "hit"), antiTankNeeds)
	}
	return hits
}

func (s *state) rollFirepower(f *fire) (kept hand) {
	for range f.dice {
		if die := s.rollToHit(f, f.needs, "firepower"); die >= f.needs {
			kept.showing[die]++
			kept.dice++
		}
	}
	if s.log != nil && f.firepower > 0 {
		s.tell("shot", "Firepower %d, %s: %d of %d dice show %d+", f.firepower, columnNames[f.column], kept.dice, f.dice, f.needs)
	}
	return kept
}

// quarry returns the victims that Anti-Tank hits go to: those of the type named, or the rest if there are none.
func (s *state) quarry(victims lineup, wantsInfantry bool) (named lineup) {
	for _, u := range victims.list() {
		if (s.cards[u].class == infantry) == wantsInfantry {
			named.add(u)
		}
	}
	return either(named.count > 0, named, victims)
}

func (s *state) dealAntiTank(victims lineup, hits int, wantsInfantry bool) {
	named := s.quarry(victims, wantsInfantry)
	for i := range hits {
		s.hit(int(named.units[i%named.count]), shot, s.active)
	}
}
