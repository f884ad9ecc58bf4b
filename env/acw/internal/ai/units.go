package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A unitEstimate is a unit on the table, as estimates see it.
type unitEstimate struct {
	pose
	*rules.Unit
	index int
	// worth follows points. The risen score nothing but still fight, so they have half.
	worth float32
	// nerve is Ne, shifted as far as the scenario shifts the total that routs, and strain is damage less that.
	// Yell is what the Rebel Yell adds to strain in melee.
	nerve, strain, yell int
	test                *routTable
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
	// attackerKey and targetKey identify its threats. The actor, which is moved about, has no use for the first.
	attackerKey, targetKey hash.Sum
	// best is set by forecast.
	best bestAttacks
	// lasting falls from 1 to 0 over the game.
	lasting float32
	// shoots and lunges say what it can do in its next turn, or what is left of this one.
	shoots, lunges bool
	// inspired is whether another unit inspires it, and steadied whether any but the actor does, itself included.
	inspired, steadied bool
}

// estimateUnits returns the deciding seat's units that are on the table, the actor last, and the other's.
func (s *State) estimateUnits() (own, foes []unitEstimate) {
	if cap(s.estimates) < len(s.Units) {
		s.estimates = make([]unitEstimate, len(s.Units))
	}
	s.prepareMemo()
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
	s.inspire(own)
	s.inspire(foes)
	for k := range foes {
		f := &foes[k]
		if f.Is(rules.Attacked) {
			for i := range own {
				if own[i].Charges(f.index) {
					f.coming += meanDamage(s.BlowOf(own[i].Unit))
				}
			}
			f.routs = f.test.routsAfter(f.strain+f.yell, f.coming, true)
		} else if f.Is(rules.TestDue) {
			f.routs = f.test.routs(f.strain)
		}
	}
	for k := range all {
		all[k].setKeys()
	}
	return own, foes
}

func (s *State) estimateUnit(i int, at table.Block) unitEstimate {
	u := &s.Units[i]
	nerve := u.Card.Nerve + s.Field.RoutsOn - rules.UsualRoutsOn
	return unitEstimate{
		pose: *s.poseAt(i, at), Unit: u, index: i,
		worth: s.perPoint * float32(u.Points()+u.Card.Points) / 2,
		nerve: nerve, strain: int(u.Damage) - nerve, yell: s.Yell(u),
		test: testOf(u.Card.Inspiring), steadied: u.Card.Inspiring,
		lasting: feature.Root(1 - s.progress()),
		shoots:  u.Card.Ranged != 0 && !u.Is(rules.Wavering) && (!u.Is(rules.WasCharged) || !s.Field.ChargeStopsFire),
		lunges:  u.Card.Arm != rules.WarEngine && !u.Is(rules.Wavering),
	}
}

func testOf(inspired bool) *routTable {
	if inspired {
		return inspiredTest
	}
	return plainTest
}

func (s *State) inspire(side []unitEstimate) {
	for i := range side {
		if !side[i].Card.Inspiring {
			continue
		}
		reach := s.Field.InspiringRange.Inches() + side[i].halfWidth + side[i].halfDepth
		for j := range side {
			if f := &side[j]; j != i && !f.isBeyond(side[i].x, side[i].y, reach) && f.near(&side[i].pose, s.Field.InspiringRange) {
				f.inspired, f.test = true, inspiredTest
				f.steadied = f.steadied || side[i].index != s.Actor
			}
		}
	}
}

// stride returns the inches that a unit can expect to cover in a turn. Those that go At the Double may do twice that.
func (f *unitEstimate) stride() float32 {
	const withoutDouble = 0.6
	if f.Card.Shambling {
		return withoutDouble * f.Card.Speed.Inches()
	}
	return f.Card.Speed.Inches()
}

func estimateOf(side []unitEstimate, index int) *unitEstimate {
	for k := range side {
		if side[k].index == index {
			return &side[k]
		}
	}
	return nil
}
