package acw

import (
	"github.com/sandtable/sandtable/env/internal/floats"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A figure is a unit on the table, as estimates see it.
type figure struct {
	pose
	*unit
	index int
	// worth follows points. The risen score nothing but still fight, so they have half.
	worth float32
	// strain is damage less Ne, with any officer.
	strain int
	// coming is the mean damage of the chargers that are on the unit, and doom its chance to rout at a test that is due.
	coming, doom float32
	// aimed and backing are the mean damage of the volleys and of the charges that are likely to be
	// sent at the unit next, without the actor's.
	aimed, backing float32
	// menace is the worth of an enemy's best attack in its next turn, and otherwise that of its best on any but the actor.
	menace, otherwise float32
	// gap is that to its nearest objective, which is its goal if it can hold one. Claim is its
	// chance to end there, and stake is the worth that its side would lose of that with it.
	goal              int
	gap, claim, stake float32
	// prospect is set by forecast.
	prospect prospect
	// lasting falls from 1 to 0 over the game.
	lasting float32
	// shoots and lunges say what it can do in its next turn, or what is left of this one.
	shoots, lunges bool
	inspired       bool
}

// survey returns the deciding seat's units that are on the table, the actor last, and the other's.
func (s *state) survey() (own, foes []figure) {
	if cap(s.figures) < len(s.units) {
		s.figures = make([]figure, len(s.units))
	}
	all, split := s.figures[:0], 0
	for _, friendly := range [...]bool{true, false} {
		split = len(all)
		for i := range s.units {
			if u := &s.units[i]; u.fielded() && (u.seat == s.seat) == friendly {
				all = append(all, s.figure(i, *u.bound()))
			}
		}
	}
	own, foes = all[:split], all[split:]
	if actor := figureOf(own, s.actor); actor != nil {
		*actor, own[split-1] = own[split-1], *actor
	}
	inspire(own)
	inspire(foes)
	for k := range foes {
		f := &foes[k]
		if f.is(attacked) {
			for i := range own {
				if own[i].charges(f.index) {
					f.coming += s.blowOf(own[i].unit).mean()
				}
			}
			f.doom = routAfter(s.meleeStrain(f), f.coming, true)
		} else if f.is(shaken) {
			f.doom = routChance(f.strain)
		}
	}
	return own, foes
}

func (s *state) figure(i int, at table.Block) figure {
	u := &s.units[i]
	return figure{
		pose: s.field.pose(at), unit: u, index: i, worth: s.field.perPoint * float32(u.points()+u.card.points) / 2, strain: int(u.damage) - u.card.nerve,
		lasting: floats.Root(1 - s.progress()),
		shoots:  u.card.ranged != 0 && !u.is(wavering) && (!u.is(mauled) || !s.field.chargeStopsFire),
		lunges:  u.card.arm != warEngine && !u.is(wavering),
	}
}

func inspire(side []figure) {
	for i := range side {
		if side[i].card.arm != hero {
			continue
		}
		for j := range side {
			if f := &side[j]; j != i && !f.inspired && f.near(&side[i].pose) {
				f.inspired = true
				f.strain--
			}
		}
	}
}

func (s *state) meleeStrain(f *figure) int {
	if s.yelledAt(f.unit) {
		return f.strain + 1
	}
	return f.strain
}

func figureOf(side []figure, index int) *figure {
	for k := range side {
		if side[k].index == index {
			return &side[k]
		}
	}
	return nil
}
