package rules

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sandtable/sandtable/env/internal/cond"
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
	// Dice must show Needs to be kept. They count every gun of a barrage, even if it may fail to fire.
	Dice, Needs int
	// Steady is the ordinary Firepower after Blast markers and orders, and Salvo the barrage's for each unit under it.
	Steady, Salvo int
	// Silenced counts the super-heavy weapons of each kind that Blast markers stop.
	Silenced [GunKinds]int16
	// Unsteady says that each super-heavy weapon needs 4+ to be fired, and Reroll that misses are rolled again.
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
func (v *Volley) BlastFor(firepowerHit, superHeavyHit bool) int {
	fromGuns := cond.If(v.SuperHeavy >= 9, 2, min(v.SuperHeavy/4, 1))
	return blastForFirepower(v.Firepower, firepowerHit) + max(fromGuns, cond.Int(superHeavyHit))
}

func blastForFirepower(firepower int, hit bool) int { return max(min(firepower/8, 3), cond.Int(hit)) }

// BlastOnFire returns how many Blast markers come off a detachment's next volley.
func (s *State) BlastOnFire(d int) int {
	return cond.If(s.Active == None, int(s.Detachments[d].Blast), s.blastLeft)
}

// Aim applies Blast markers, orders and the table to a volley. A marker takes no dice.
func (s *State) Aim(a *Action, v Volley) Fire {
	det, blast := &s.Detachments[a.Who], s.BlastOnFire(int(a.Who))
	f := Fire{Volley: v, Unsteady: det.Order == Assault, Reroll: det.Order == Overwatch}
	f.Steady, f.blastLeft = max(v.Ordinary-blast, 0), max(blast-v.Ordinary, 0)
	halved := cond.If(f.Unsteady, f.Steady, min(v.laden, f.Steady))
	f.Steady += Half(halved) - halved
	if f.blastLeft > 0 {
		f.silence(a)
	}
	if v.Beneath > 0 {
		s.EachGun(a, &f, func(_ int, g Gun) { f.Salvo += g.Salvo() }, Barrage, HeavyBarrage)
	}
	if a.AtMarker {
		return f
	}
	f.Victims = s.nearestFirst(int(a.Who), v.Firers, int(a.Target), v.targets)
	f.Column, f.Needs = s.columnFor(int(a.Target), v.targets), s.lowestArmour(&f.Victims)
	f.Dice = f.Column.Dice(f.Steady + f.Salvo*v.Beneath)
	return f
}

// silence spends the Blast markers that are left on super-heavy weapons: first those that the action names.
func (f *Fire) silence(a *Action) {
	for _, named := range [...]bool{true, false} {
		for kind, guns := range f.Guns {
			n := min(int(guns-f.Silenced[kind]), f.blastLeft, cond.If(named, int(a.Silence[kind]), f.blastLeft))
			f.Silenced[kind] += int16(n)
			f.blastLeft -= n
		}
	}
}

// EachGun calls yield with each super-heavy weapon of some kinds that fires in a volley, and its unit.
func (s *State) EachGun(a *Action, f *Fire, yield func(u int, g Gun), kinds ...GunKind) {
	first := s.Rosters[a.Who].First
	for _, kind := range kinds {
		silenced := f.Silenced[kind]
		for i := 0; f.Guns[kind] > 0 && f.Firers>>i != 0; i++ {
			for _, g := range s.Cards[first+i].Guns {
				switch {
				case g.Kind != kind || !f.Weapons[i].Has(g.Weapon):
				case silenced > 0:
					silenced--
				default:
					yield(first+i, g)
				}
			}
		}
	}
}

func (s *State) lowestArmour(victims *UnitList) int {
	lowest := 6
	for _, u := range victims.List() {
		lowest = min(lowest, s.Armour(int(u)))
	}
	return lowest
}

func (s *State) columnFor(target int, valid UnitSet) Column {
	r := &s.Rosters[target]
	if s.Detachments[target].Order == March {
		return ColumnA
	}
	open, covered := cond.If(r.Class == Troops, ColumnB, PointBlank), false
	for i := 0; valid>>i != 0; i++ {
		if unit := &s.Units[r.First+i]; valid.Has(i) {
			covered = covered || unit.Shelter > 0
			if !unit.Is(Immobilised) {
				open = max(open, ColumnA)
			}
		}
	}
	return open + Column(cond.Int(covered))
}

// nearestFirst lists some of a target's units by their distance from some of a detachment's.
func (s *State) nearestFirst(d int, firers UnitSet, target int, valid UnitSet) (victims UnitList) {
	own, enemy := &s.Rosters[d], &s.Rosters[target]
	var gaps [MostUnits]int64
	for i := range enemy.End - enemy.First {
		if !valid.Has(i) {
			continue
		}
		gaps[i] = AnyDistance.Squared()
		for j := range own.End - own.First {
			if firers.Has(j) {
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

// stillStanding returns those of some victims that are left.
func (s *State) stillStanding(victims *UnitList) (left UnitList) {
	for _, u := range victims.List() {
		if s.Units[u].Place == Standing {
			left.add(u)
		}
	}
	return left
}

// A shot is a volley that is being rolled.
type shot struct {
	*State
	a *Action
	Fire
	// scored says that a super-heavy weapon has hit the target.
	scored bool
}

// Shoot resolves a volley: Death Rays, Mega Cannon, Anti-Tank and Pulsar, Disrupt, and then the Firepower dice.
func (s *State) Shoot(a *Action) {
	t := shot{State: s, a: a, Fire: s.Aim(a, s.VolleyOf(a, false))}
	s.Active, s.blastLeft = int(a.Who), t.blastLeft
	s.markFired(a, &t.Volley)
	if s.Log != nil {
		s.tell("shot", "%s shoots at %s", s.Rosters[a.Who].ID, s.TargetID(a))
	}
	t.blastTarget(t.BlastFor(false, false))
	if t.SuperHeavy > 0 {
		t.fireDeathRays()
		t.fireMegaCannon()
		t.fireAntiTank()
		t.fireDisrupt()
	}
	salvo := t.fireBarrage()
	if !a.AtMarker && t.Firepower > 0 {
		s.rollFirepower(int(a.Target), &t.Fire, t.Steady+salvo*t.Beneath)
	}
	s.splashOthers()
}

// markFired notes who has shot at whom. A war engine keeps its other weapons for other targets (C14).
func (s *State) markFired(a *Action, v *Volley) {
	if a.AtMarker {
		s.Markers[a.Target].targeted = true
	} else {
		s.Detachments[a.Target].Flags |= targeted
	}
	for i := 0; v.Firers>>i != 0; i++ {
		u := s.Rosters[a.Who].First + i
		unit, c := &s.Units[u], s.Cards[u]
		if !v.Firers.Has(i) {
			continue
		}
		if c.Class == Engine {
			unit.Used |= v.Weapons[i]
		}
		if c.Class != Engine || bits.OnesCount8(uint8(unit.Used)) == len(c.Weapons) {
			unit.Flags |= fired
		}
		if a.Modifiers&PoppingUp != 0 && c.Has(Skimmer) {
			unit.Flags |= poppedUp
		}
	}
}

func (t *shot) blastTarget(n int) {
	if t.a.AtMarker {
		t.blastMarker(int(t.a.Target), n)
	} else {
		t.blastAloud(int(t.a.Target), n)
	}
}

func (s *State) blastMarker(m, n int) {
	addBlast(&s.Markers[m].Blast, n)
	if s.Log != nil && n > 0 {
		s.tell("blast", "%s takes %s", MarkerID(m), BlastMarkers(n))
	}
}

// blastAloud is blast with an event.
func (s *State) blastAloud(d, n int) {
	before := s.Detachments[d].Blast
	s.blast(d, n)
	if s.Log != nil && s.Detachments[d].Blast > before {
		s.tell("blast", "%s takes %s", s.Rosters[d].ID, BlastMarkers(n))
	}
}

// rollToHit rolls a die, and again if it misses on Overwatch.
func (s *State) rollToHit(f *Fire, needs int, label string) int {
	die := s.d6(label)
	if die < needs && f.Reroll {
		die = s.d6(label)
	}
	return die
}

// rollFirepower rolls the dice for a modified Firepower at a target's victims that are left, and takes them up.
func (s *State) rollFirepower(target int, f *Fire, firepower int) {
	if s.Detachments[target].Status != Fielded {
		return
	}
	kept, dice := KeptDice{Victims: s.stillStanding(&f.Victims)}, f.Column.Dice(firepower)
	for range dice {
		if die := s.rollToHit(f, f.Needs, "firepower"); die >= f.Needs {
			kept.Showing[die]++
			kept.Dice++
		}
	}
	if s.Log != nil {
		s.tell("shot", "Firepower %d at %s, %s: %d of %d dice show %d+",
			firepower, s.Rosters[target].ID, ColumnNames[f.Column], kept.Dice, dice, f.Needs)
	}
	s.blastAloud(target, blastForFirepower(f.Firepower, kept.Dice > 0)-blastForFirepower(f.Firepower, false))
	s.takeUp(kept)
}
