package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A unitEstimate is a unit on the table, as estimates see it.
type unitEstimate struct {
	pose
	*rules.Unit
	index int
	// worth follows points. The risen score nothing but still fight, so they have half.
	worth float32
	// strain is damage less Ne, with any officer.
	strain int
	// coming is the mean damage of the chargers that are on the unit, and routs
	// its chance to rout at a test that is due.
	coming, routs float32
	// aimed and backing are the mean damage of the volleys and of the charges that are likely to be
	// sent at the unit next, without the actor's.
	aimed, backing float32
	// threatened is the worth of an enemy's best attack in its next turn, and
	// otherwise that of its best on any but the actor.
	threatened, otherwise float32
	// gap is that to its nearest objective, which is its goal if it can hold one. Claim is its
	// chance to end there, and stake is the worth that its side would lose of that with it.
	goal              int
	gap, claim, stake float32
	// best is set by forecast.
	best bestAttacks
	// lasting falls from 1 to 0 over the game.
	lasting float32
	// shoots and lunges say what it can do in its next turn, or what is left of this one.
	shoots, lunges bool
	inspired       bool
}

// estimateUnits returns the deciding seat's units that are on the table, the actor last, and the other's.
func (s *State) estimateUnits() (own, foes []unitEstimate) {
	if cap(s.estimates) < len(s.Units) {
		s.estimates = make([]unitEstimate, len(s.Units))
	}
	all, split := s.estimates[:0], 0
	for _, friendly := range [...]bool{true, false} {
		split = len(all)
		for i := range s.Units {
			if u := &s.Units[i]; u.Fielded() && (u.Seat == s.ToPlay) == friendly {
				all = append(all, s.estimateUnit(i, *u.EndBlock()))
			}
		}
	}
	own, foes = all[:split], all[split:]
	if actor := estimateOf(own, s.Actor); actor != nil {
		*actor, own[split-1] = own[split-1], *actor
	}
	inspire(own)
	inspire(foes)
	for k := range foes {
		f := &foes[k]
		if f.Is(rules.Attacked) {
			for i := range own {
				if own[i].Charges(f.index) {
					f.coming += meanDamage(s.BlowOf(own[i].Unit))
				}
			}
			f.routs = routAfter(s.meleeStrain(f), f.coming, true)
		} else if f.Is(rules.TestDue) {
			f.routs = routChance(f.strain)
		}
	}
	return own, foes
}

func (s *State) estimateUnit(i int, at table.Block) unitEstimate {
	u := &s.Units[i]
	return unitEstimate{
		pose: poseOf(s.Field, at), Unit: u, index: i,
		worth: s.perPoint * float32(u.Points()+u.Card.Points) / 2, strain: int(u.Damage) - u.Card.Nerve,
		lasting: feature.Root(1 - s.progress()),
		shoots:  u.Card.Ranged != 0 && !u.Is(rules.Wavering) && (!u.Is(rules.WasCharged) || !s.Field.ChargeStopsFire),
		lunges:  u.Card.Arm != rules.WarEngine && !u.Is(rules.Wavering),
	}
}

func inspire(side []unitEstimate) {
	for i := range side {
		if side[i].Card.Arm != rules.Hero {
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

func (s *State) meleeStrain(f *unitEstimate) int {
	if s.YelledAt(f.Unit) {
		return f.strain + 1
	}
	return f.strain
}

func estimateOf(side []unitEstimate, index int) *unitEstimate {
	for k := range side {
		if side[k].index == index {
			return &side[k]
		}
	}
	return nil
}
