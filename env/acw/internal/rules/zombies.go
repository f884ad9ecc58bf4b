package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// risenCard returns the zombies that replace a routed unit (A18).
func risenCard(fallen *Card) *Card {
	if fallen.size == brigade {
		return StandardCard(ZombieKind, Regiment)
	}
	return StandardCard(ZombieKind, Company)
}

// mostRisings bounds the units that are replaced in a game. The living fall once, but
// between two armies of zombies each combat may turn a unit, and a combat takes two.
func (f *Field) mostRisings() int {
	units := len(f.Armies[0].Cards) + len(f.Armies[1].Cards)
	if f.Armies[0].Allegiance == Zombie && f.Armies[1].Allegiance == Zombie {
		return units * f.Turns
	}
	return units
}

// risingOffsets are the places within 6" of where a unit fell, a quarter of an inch apart and the nearest first.
var risingOffsets = func() (offsets []table.Point) {
	const furthest, grid = 6 * inch, inch / 4
	for ahead := furthest; ahead >= -furthest; ahead -= grid {
		for left := furthest; left >= -furthest; left -= grid {
			if offset := (table.Point{X: ahead, Y: left}); offset.Within(table.Point{}, furthest) {
				offsets = append(offsets, offset)
			}
		}
	}
	slices.SortStableFunc(offsets, func(a, b table.Point) int { return cmp.Compare(a.Dot(a), b.Dot(b)) })
	return offsets
}()

// risingPlace finds room for the zombies that replace a routed unit. They face as their makers do or,
// if they would not fit so, as the fallen did.
func (s *State) risingPlace(i int, c *Card, facing table.Angle) (table.Block, bool) {
	fallen := &s.Units[i]
	ways := [...]table.Block{c.Block(fallen.Centre, facing), c.Block(fallen.Centre, fallen.Facing)}
	for _, b := range ways {
		if s.checkFooting(i, b) == nil {
			return b, true
		}
	}
	for _, offset := range risingOffsets {
		for _, b := range ways {
			b.Centre = ways[0].At(offset.X, offset.Y)
			if s.checkPlace(i, b) == nil {
				return b, true
			}
		}
	}
	return ways[0], false
}

// raise replaces a unit that zombies have routed (A18). With no room, the new unit joins the reserves.
func (s *State) raise(i int, facing table.Angle, log *env.Log) {
	u := &s.Units[i]
	c := risenCard(u.Card)
	b, found := s.risingPlace(i, c, facing)
	*u = Unit{Block: b, Card: c, Seat: s.ToPlay, Place: InReserve, statuses: risen}
	if found {
		u.Place, u.statuses = OnTable, risen
	}
	s.raised = append(s.raised, i)
	if log == nil {
		return
	}
	where := "which finds no room and joins the reserves"
	if found {
		where = fmt.Sprintf("at %v and facing %d", b.Centre, b.Facing)
	}
	log.Tell("risen", map[string]any{"risen": s.Name(i)},
		"The fallen rise as %s, %s, %s.", s.Label(i), c.introduction(), where)
}

func (s *State) checkReserve(i int) *env.Refusal {
	if !s.Units[i].Card.Undead() {
		return ErrLiving
	}
	held := s.Units[i].Points()
	for j := range s.Units {
		if u := &s.Units[j]; u.Seat == s.ToPlay && u.Place == InReserve {
			held += u.Points()
		}
	}
	if 2*held > s.Field.Armies[s.ToPlay].Cost {
		return ErrReserveFull
	}
	return nil
}

// summon rolls for each of the player's reserves, before orders are given.
func (s *State) summon(dice env.Dice, log *env.Log) {
	for i := range s.Units {
		u := &s.Units[i]
		if u.Seat != s.ToPlay || u.Place != InReserve {
			continue
		}
		rolled, outcome := dice.Roll(6, s.whose(i, log)+"roll to rise"), "stays buried"
		if rolled >= s.Field.ReserveRoll {
			u.Place, outcome = Summoned, "may rise"
		}
		if log != nil {
			log.Tell("reserve", nil, "%s rolls %d and %s.", s.Label(i), rolled, outcome)
		}
	}
	s.Phase = Moving
}

func (s *State) checkRising(a *Action) *env.Refusal {
	switch {
	case s.Units[a.Unit].Place != Summoned:
		return ErrNotSummoned
	case a.Verb == Wait:
		return nil
	case !s.Field.Camps[s.ToPlay].inOwnHalf(a.End):
		return ErrOwnHalf
	case s.UnitNear(a.End, s.Field.ReserveGap, func(j int) bool { return s.Units[j].Seat != s.ToPlay }) != None:
		return ErrEnemyNear
	}
	return s.checkPlace(a.Unit, a.End)
}

// rise brings a reserve on, where it still has its order to come, or leaves it for a later roll.
func (s *State) rise(a Action) {
	u := &s.Units[a.Unit]
	if a.Verb == Wait {
		u.Place = InReserve
		return
	}
	u.Block, u.Place = a.End, OnTable
	u.statuses |= Arrived
}
