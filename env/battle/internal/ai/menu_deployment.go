package ai

import "github.com/sandtable/sandtable/env/battle/internal/rules"

// mostCarriers bounds the carriers that one troop is offered to deploy in.
const mostCarriers = 6

// offerDeployments goes through the reserve until there is a choice. Carriers
// come before the troops that may ride in them.
func (s *State) offerDeployments() {
	for _, k := range [...]rules.Kind{rules.Flyby, rules.Vehicle, rules.Hovering, rules.Infantry} {
		for i := range s.Armies[s.ToPlay].Units {
			if c := &s.Armies[s.ToPlay].Units[i]; c.Kind == k && s.Sides[s.ToPlay].Reserve[i] > 0 {
				s.offerDeployment(c)
				if len(s.Entries) > 2 {
					return
				}
			}
		}
	}
}

func (s *State) offerDeployment(c *rules.Card) {
	o := rules.NewAction(rules.Deploy, rules.NoUnit)
	o.Card = c.Index
	if c.Kind == rules.Flyby {
		s.offer(o, &spot{})
		return
	}
	if c.Kind == rules.Infantry && s.Phase == rules.Deploying {
		s.offerRides(c, o)
	}
	u, room := s.Recruit(c), s.Room(c)
	if c.Kind == rules.Vehicle && s.Phase == rules.Deploying {
		room = s.nearItsCrew(c, &room)
	}
	spots := s.rateSpots(&u, &room)
	if len(spots) == 0 {
		return
	}
	before := len(s.Entries)
	for _, p := range s.favourites(spots) {
		o.To = p.at
		s.offer(o, p)
	}
	// Where every preference agrees, any other square keeps the choice open.
	for i := 0; len(s.Entries) == before+1 && i < len(spots); i++ {
		o.To = spots[i].at
		s.offer(o, &spots[i])
	}
}

// offerRides offers to deploy a troop in each carrier that is near enough.
func (s *State) offerRides(c *rules.Card, o rules.Action) {
	for i, offered := 0, 0; i < len(s.Units) && offered < mostCarriers; i++ {
		carrier := &s.Units[i]
		if carrier.Side() == s.ToPlay && s.takesTroops(carrier) && s.InDeploymentRange(c, carrier.Stop()) {
			o.Target, offered = carrier.ID, offered+1
			s.offer(o, &spot{})
		}
	}
}

// nearItsCrew narrows a vehicle's room to the squares on which troops can still
// be deployed aboard it (B3), as far as that leaves a choice.
func (s *State) nearItsCrew(c *rules.Card, room *rules.Board) rules.Board {
	for distance := s.crewingRange(c); distance < c.DeploymentRange; distance++ {
		near := room.Within(s.Sides[s.ToPlay].Start, distance)
		if near.Count() > 1 {
			return near
		}
	}
	return *room
}

// crewingRange returns the furthest from the start that a vehicle finds a full crew in
// the reserve. Where troops are too few for that, it is as far as any of them can reach it.
func (s *State) crewingRange(c *rules.Card) int {
	for distance := c.DeploymentRange; distance > 0; distance-- {
		if s.spareTroops(distance) >= min(c.Seats, c.CrewNeeded) {
			return distance
		}
	}
	least := c.DeploymentRange
	for i := range s.Armies[s.ToPlay].Units {
		if troop := &s.Armies[s.ToPlay].Units[i]; troop.Kind == rules.Infantry && s.Sides[s.ToPlay].Reserve[i] > 0 {
			least = min(least, troop.DeploymentRange)
		}
	}
	return least
}

// spareTroops counts the troops in reserve that can deploy at a distance from
// the start, less the crews that vehicles so far out or further still lack.
func (s *State) spareTroops(distance int) (spare int) {
	d := &s.Sides[s.ToPlay]
	for i := range s.Armies[s.ToPlay].Units {
		if c := &s.Armies[s.ToPlay].Units[i]; c.Kind == rules.Infantry && c.DeploymentRange >= distance {
			spare += int(d.Reserve[i])
		}
	}
	for i := range s.Units {
		if u := &s.Units[i]; u.Side() == s.ToPlay && u.Kind == rules.Vehicle && u.At.Distance(d.Start) >= distance {
			spare -= max(min(u.Seats, u.CrewNeeded)-int(u.Riders), 0)
		}
	}
	return spare
}
