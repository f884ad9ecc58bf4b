package battle

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// owned returns how many of a card the side has bought, deployed or not.
func (d *side) owned(c *card) int { return int(d.reserve[c.index]) + int(d.fielded[c.index]) }

// price returns the cost of some units of each card of a seat's army.
func (f *field) price(seat env.Seat, counts *[maxCards]uint8) (total int) {
	for i := range f.armies[seat].Units {
		total += int(counts[i]) * f.armies[seat].Units[i].Cost
	}
	return total
}

// money returns what a seat has not spent.
func (s *state) money(seat env.Seat) int {
	return s.armies[seat].Money - s.price(seat, &s.sides[seat].reserve) - s.price(seat, &s.sides[seat].fielded)
}

// canBuy reports whether the side, with so much money left, may buy another of a card (B1).
func (d *side) canBuy(c *card, money int) bool { return c.Cost <= money && c.allows(d.owned(c)) }

func (s *state) checkPurchase(c *card) error {
	switch money := s.money(s.seat); {
	case c.Cost > money:
		return phrase.Refuse("B1", "%s costs %d, and only %d is left", c.Name, c.Cost, money)
	case !s.sides[s.seat].canBuy(c, money):
		return phrase.Refuse("B1", "the price list limits %s to %d", c.Name, c.Limit)
	}
	return nil
}

func (s *state) purchase(c *card, log *env.Log) {
	s.sides[s.seat].reserve[c.index]++
	if log != nil {
		text := fmt.Sprintf("%s buys %s for %d, and has %d left.", scene.SideNames[s.seat], c.Name, c.Cost, s.money(s.seat))
		log.Add(env.Event{Kind: "buy", Text: text, Only: new(s.seat)})
	}
}

func (s *state) finishBuying(log *env.Log) {
	if log != nil {
		phrase.Tell(log, "ready", nil, "%s has finished buying.", scene.SideNames[s.seat])
	}
	if s.seat == 1 {
		s.phase = rollingForTurn
	}
	s.seat = s.seat.Other()
}

// crewShortage returns how many more troops a seat must buy to crew its vehicles
// in full. It is negative where there are troops to spare.
func (s *state) crewShortage(seat env.Seat) (short int) {
	for i := range s.armies[seat].Units {
		switch c := &s.armies[seat].Units[i]; c.kind {
		case infantry:
			short -= s.sides[seat].owned(c)
		case vehicle:
			short += s.sides[seat].owned(c) * min(c.Seats, fullCrew)
		}
	}
	return short
}
