package battle

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

func (s *state) Private() bool { return s.phase == buying }

func (s *state) Hide(viewer env.Seat) {
	other := &s.sides[viewer.Other()]
	other.reserve, other.hidden = [maxCards]uint8{}, true
	if s.seat != viewer {
		s.menu, s.here, s.refuge = s.menu[:0], spot{}, spot{}
	}
}

func (s *state) Sample(rng *rand.Rand) {
	for seat := range env.Seat(len(s.sides)) {
		d := &s.sides[seat]
		if !d.hidden {
			continue
		}
		d.hidden = false
		if seat == s.seat {
			s.menu = s.menu[:0]
		}
		if hasBegun := s.phase != buying || seat <= s.seat; hasBegun && d.unseen != 0 {
			s.guessReserve(seat, rng)
		}
	}
}

// guessReserve buys for a seat with the money that it has not been seen to
// spend. Each guess has its own taste in cards; it nearly always spends what it
// can, and finds crews for its vehicles, but any legal purchase can come up.
func (s *state) guessReserve(seat env.Seat, rng *rand.Rand) {
	d, cards := &s.sides[seat], s.armies[seat].Units
	stopOneIn := 64
	if s.phase == buying && seat == s.seat {
		stopOneIn = 4
	}
	var taste [maxCards]int
	for i := range cards {
		taste[i] = 1 << rng.IntN(4)
	}
	// A side that is still in the game with nothing to show for it has a fighter in reserve (B14).
	needsFighter := s.phase >= arriving && s.phase != over && !s.stands(seat)
	for money := s.money(seat); needsFighter || rng.IntN(stopOneIn) > 0; needsFighter = false {
		var chosen *card
		total, short := 0, s.crewShortage(seat)
		for i := range cards {
			c := &cards[i]
			if d.unseen>>i&1 == 0 || !d.canBuy(c, money) || needsFighter && !c.fights() {
				continue
			}
			weight := taste[i]
			if c.kind == infantry && short > 0 {
				weight *= 32
			}
			if total += weight; rng.IntN(total) < weight {
				chosen = c
			}
		}
		if chosen == nil {
			return
		}
		d.reserve[chosen.index]++
		money -= chosen.Cost
	}
}

// noteNoneWaiting records what both sides learn when the deciding seat stops
// deploying: it holds no card that has room.
func (s *state) noteNoneWaiting() {
	d := &s.sides[s.seat]
	for i := range s.armies[s.seat].Units {
		if d.unseen>>i&1 != 0 && s.hasRoom(&s.armies[s.seat].Units[i]) {
			d.unseen &^= 1 << i
		}
	}
}
