package rules

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

const (
	AntiTankNeeds = 4
	// SteadyNeeds is the roll with which an Anti-Tank shot is fired when Firepower is halved.
	SteadyNeeds = 4
)

// A Column is one of the Firepower table's (C5).
type Column uint8

const (
	// PointBlank rolls a die for each point of Firepower.
	PointBlank Column = iota
	ColumnA
	ColumnB
	ColumnC
)

var ColumnNames = []string{"no column", "column A", "column B", "column C"}

var firepowerTable = [...][21]int{
	PointBlank: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20},
	ColumnA:    {0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11, 12, 13, 14, 14, 15},
	ColumnB:    {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10},
	ColumnC:    {0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 7, 8},
}

func (c Column) Dice(firepower int) int {
	return firepower/20*firepowerTable[c][20] + firepowerTable[c][firepower%20]
}

// A Fire is a volley worked out as far as the dice (C5).
type Fire struct {
	Volley
	Column Column
	// Dice must show needs to be kept. Each of the shots is Anti-Tank.
	Dice, Needs, Shots int
	// Unsteady says that each shot needs 4+ to be fired, and Reroll that misses are rolled again.
	Unsteady, Reroll bool
	// blastLeft is how many of the firer's Blast markers are left to take off later volleys.
	blastLeft int
	// Victims is the valid targets, nearest first.
	Victims UnitList
}

// A UnitList is a list of the units of one detachment.
type UnitList struct {
	Units [MostUnits]int16
	Count int
}

func (l *UnitList) List() []int16 { return l.Units[:l.Count] }

func (l *UnitList) add(u int16) {
	l.Units[l.Count] = u
	l.Count++
}

// BlastFor returns the Blast markers that an unmodified volley places, given whether each part of it hit.
func (v *Volley) BlastFor(firepowerHit, antiTankHit bool) int {
	fromFirepower, fromShots := min(v.Firepower/8, 3), cond.If(v.AntiTank >= 9, 2, min(v.AntiTank/4, 1))
	return max(fromFirepower, cond.Int(firepowerHit)) + max(fromShots, cond.Int(antiTankHit))
}

// BlastOnFire returns how many Blast markers come off a detachment's next volley.
func (s *State) BlastOnFire(d int) int {
	return cond.If(s.Active == None, int(s.Detachments[d].Blast), s.blastLeft)
}

// Aim applies Blast markers, orders and the table to a volley. A marker takes no dice.
func (s *State) Aim(a *Action, v Volley) Fire {
	det := &s.Detachments[a.Who]
	f := Fire{Volley: v, Unsteady: det.Order == Assault, Reroll: det.Order == Overwatch}
	blast := s.BlastOnFire(int(a.Who))
	firepower := max(v.Firepower-blast, 0)
	blast -= v.Firepower - firepower
	f.Shots = max(v.AntiTank-blast, 0)
	f.blastLeft = blast - (v.AntiTank - f.Shots)
	if a.AtMarker {
		f.Shots = 0
		return f
	}
	f.Victims, f.Column, f.Needs = s.nearestFirst(a, v), s.columnFor(int(a.Target), v), 6
	f.Dice = f.Column.Dice(cond.If(f.Unsteady, Half(firepower), firepower))
	for _, u := range f.Victims.List() {
		f.Needs = min(f.Needs, s.Armour(int(u)))
	}
	return f
}

func (s *State) columnFor(target int, v Volley) Column {
	r := &s.Rosters[target]
	open := ColumnB
	switch {
	case s.Detachments[target].Order == March:
		return ColumnA
	case r.Class != Troops:
		open = PointBlank
		for i := range r.End - r.First {
			if v.targets.Has(i) && !s.Units[r.First+i].Is(Immobilised) {
				open = ColumnA
			}
		}
	}
	return open + cond.If[Column](v.Covered > 0, 1, 0)
}

func (s *State) nearestFirst(a *Action, v Volley) (victims UnitList) {
	own, enemy := &s.Rosters[a.Who], &s.Rosters[a.Target]
	var gaps [MostUnits]int64
	for i := range enemy.End - enemy.First {
		if !v.targets.Has(i) {
			continue
		}
		gaps[i] = AnyDistance.Squared()
		for j := range own.End - own.First {
			if v.Firers.Has(j) {
				gaps[i] = min(gaps[i], s.Units[own.First+j].At.Dist2(s.Units[enemy.First+i].At))
			}
		}
		victims.add(int16(enemy.First + i))
	}
	slices.SortStableFunc(victims.List(), func(u, v int16) int {
		return cmp.Compare(gaps[int(u)-enemy.First], gaps[int(v)-enemy.First])
	})
	return victims
}

func (s *State) Shoot(a *Action) {
	f, r := s.Aim(a, s.VolleyOf(a, false)), &s.Rosters[a.Who]
	s.Active, s.blastLeft = int(a.Who), f.blastLeft
	for u := r.First; u < r.End; u++ {
		if f.Firers.Has(u - r.First) {
			s.Units[u].Flags |= fired | cond.If(a.Modifiers&PoppingUp != 0 && s.Cards[u].Has(Skimmer), poppedUp, 0)
		}
	}
	if a.AtMarker {
		m, blast := &s.Markers[a.Target], f.BlastFor(false, false)
		m.targeted = true
		addBlast(&m.Blast, blast)
		if s.Log != nil {
			s.tell("shot", "%s puts %s on %s", r.ID, BlastMarkers(blast), s.TargetID(a))
		}
		return
	}
	s.Detachments[a.Target].Flags |= targeted
	shots, kept := s.rollAntiTank(&f), s.rollFirepower(&f)
	blast := f.BlastFor(kept.Dice > 0, shots > 0)
	s.blast(int(a.Target), blast)
	if s.Log != nil && s.Rosters[a.Target].Class != Bunker && blast > 0 {
		s.tell("blast", "%s takes %s", s.TargetID(a), BlastMarkers(blast))
	}
	s.dealAntiTank(f.Victims, shots, a.Modifiers&AtInfantry != 0)
	for _, u := range f.Victims.List() {
		if s.Units[u].Place == Standing {
			kept.Victims.add(u)
		}
	}
	s.takeUp(kept)
}

// rollToHit rolls a die, and again if it misses on Overwatch.
func (s *State) rollToHit(f *Fire, needs int, label string) int {
	die := s.d6(label)
	if die < needs && f.Reroll {
		die = s.d6(label)
	}
	return die
}

func (s *State) rollAntiTank(f *Fire) (hits int) {
	for range f.Shots {
		if (!f.Unsteady || s.d6("fire on the move") >= SteadyNeeds) &&
			s.rollToHit(f, AntiTankNeeds, "anti-tank") >= AntiTankNeeds {
			hits++
		}
	}
	if s.Log != nil && f.Shots > 0 {
		s.tell("shot", "%s: %s on %d+", phrase.Count(f.Shots, "Anti-Tank shot"),
			phrase.Count(hits, "hit"), AntiTankNeeds)
	}
	return hits
}

func (s *State) rollFirepower(f *Fire) (kept KeptDice) {
	for range f.Dice {
		if die := s.rollToHit(f, f.Needs, "firepower"); die >= f.Needs {
			kept.Showing[die]++
			kept.Dice++
		}
	}
	if s.Log != nil && f.Firepower > 0 {
		s.tell("shot", "Firepower %d, %s: %d of %d dice show %d+",
			f.Firepower, ColumnNames[f.Column], kept.Dice, f.Dice, f.Needs)
	}
	return kept
}

// AntiTankTargets returns the victims that Anti-Tank hits go to: those of the
// type named, or the rest if there are none.
func (s *State) AntiTankTargets(victims UnitList, wantsInfantry bool) (named UnitList) {
	for _, u := range victims.List() {
		if (s.Cards[u].Class == Infantry) == wantsInfantry {
			named.add(u)
		}
	}
	return cond.If(named.Count > 0, named, victims)
}

func (s *State) dealAntiTank(victims UnitList, hits int, wantsInfantry bool) {
	named := s.AntiTankTargets(victims, wantsInfantry)
	for i := range hits {
		s.Hit(int(named.Units[i%named.Count]), Shot, s.Active)
	}
}
