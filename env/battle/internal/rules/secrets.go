package rules

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

func (s *State) Private() bool { return s.Phase == Buying }

func (s *State) Hide(viewer env.Seat) {
	other := &s.Sides[viewer.Other()]
	other.Reserve, other.Hidden = [MaxCards]uint8{}, true
}

func (s *State) Sample(rng *rand.Rand) {
	for seat := range env.Seat(len(s.Sides)) {
		d := &s.Sides[seat]
		if !d.Hidden {
			continue
		}
		d.Hidden = false
		hasBegun := s.Phase != Buying || seat <= s.ToPlay
		if hasBegun && d.Unseen != 0 {
			s.guessReserve(seat, rng)
		}
	}
}

// guessReserve buys for a seat with the money that it has not been seen to
// spend. Each guess has its own taste in cards; it nearly always spends what it
// can, and finds crews for its vehicles, but any legal purchase can come up.
func (s *State) guessReserve(seat env.Seat, rng *rand.Rand) {
	d, cards := &s.Sides[seat], s.Armies[seat].Units
	stopOneIn := 64
	if s.Phase == Buying && seat == s.ToPlay {
		stopOneIn = 4
	}
	var taste [MaxCards]int
	for i := range cards {
		taste[i] = 1 << rng.IntN(4)
	}
	// A side that is still in the game with nothing to show for it has a fighter in reserve (B14).
	needsFighter := s.Phase >= Arriving && s.Phase != Over && !s.Stands(seat)
	for money := s.Money(seat); needsFighter || rng.IntN(stopOneIn) > 0; needsFighter = false {
		var chosen *Card
		total, short := 0, s.CrewShortage(seat)
		for i := range cards {
			c := &cards[i]
			if d.Unseen>>i&1 == 0 || !d.CanBuy(c, money) || needsFighter && !c.Fights() {
				continue
			}
			weight := taste[i]
			if c.Kind == Infantry && short > 0 {
				weight *= 32
			}
			total += weight
			if rng.IntN(total) < weight {
				chosen = c
			}
		}
		if chosen == nil {
			return
		}
		d.Reserve[chosen.Index]++
		money -= chosen.Cost
	}
}

// noteNoneWaiting records what both sides learn when the deciding seat stops
// deploying: it holds no card that has room.
func (s *State) noteNoneWaiting() {
	d := &s.Sides[s.ToPlay]
	for i := range s.Armies[s.ToPlay].Units {
		if d.Unseen>>i&1 != 0 && s.HasRoom(&s.Armies[s.ToPlay].Units[i]) {
			d.Unseen &^= 1 << i
		}
	}
}

// InTheOpen is true of every roll: only purchases are secret.
func (s *State) InTheOpen(string) bool { return true }
