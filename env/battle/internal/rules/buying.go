package rules

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// Owned returns how many of a card the side has bought, deployed or not.
func (d *Side) Owned(c *Card) int { return int(d.Reserve[c.Index]) + int(d.Fielded[c.Index]) }

// Price returns the cost of some units of each card of a seat's army.
func (f *Field) Price(seat env.Seat, counts *[MaxCards]uint8) (total int) {
	for i := range f.Armies[seat].Units {
		total += int(counts[i]) * f.Armies[seat].Units[i].Cost
	}
	return total
}

// Money returns what a seat has not spent.
func (s *State) Money(seat env.Seat) int {
	return s.Armies[seat].Money - s.Price(seat, &s.Sides[seat].Reserve) - s.Price(seat, &s.Sides[seat].Fielded)
}

// CanBuy reports whether the side, with so much money left, may buy another of a card (B1).
func (d *Side) CanBuy(c *Card, money int) bool { return c.Cost <= money && c.Allows(d.Owned(c)) }

func (s *State) CheckPurchase(c *Card) error {
	switch money := s.Money(s.ToPlay); {
	case c.Cost > money:
		return env.Refuse("B1", "%s costs %d, and only %d is left", c.Name, c.Cost, money)
	case !s.Sides[s.ToPlay].CanBuy(c, money):
		return env.Refuse("B1", "the price list limits %s to %d", c.Name, c.Limit)
	}
	return nil
}

func (s *State) purchase(c *Card, log *env.Log) {
	s.Sides[s.ToPlay].Reserve[c.Index]++
	if log != nil {
		text := fmt.Sprintf("%s buys %s for %d, and has %d left.",
			phrase.SideNames[s.ToPlay], c.Name, c.Cost, s.Money(s.ToPlay))
		log.Add(env.Event{Kind: "buy", Text: text, Only: new(s.ToPlay)})
	}
}

func (s *State) finishBuying(log *env.Log) {
	if log != nil {
		log.Tell("ready", nil, "%s has finished buying.", phrase.SideNames[s.ToPlay])
	}
	if s.ToPlay == 1 {
		s.Phase = RollingForTurn
	}
	s.ToPlay = s.ToPlay.Other()
}

// CrewShortage returns how many more troops a seat must buy to crew its vehicles
// in full. It is negative where there are troops to spare.
func (s *State) CrewShortage(seat env.Seat) (short int) {
	for i := range s.Armies[seat].Units {
		switch c := &s.Armies[seat].Units[i]; c.Kind {
		case Infantry:
			short -= s.Sides[seat].Owned(c)
		case Vehicle:
			short += s.Sides[seat].Owned(c) * min(c.Seats, c.CrewNeeded)
		}
	}
	return short
}
