package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// reasons gathers the phrases that speak for a menu entry.
type reasons struct{ phrase.Reasons }

func (s *State) Reasons(entry int) []string {
	s.Menu()
	s.scan()
	var r reasons
	switch e := &s.Entries[entry]; e.Verb {
	case rules.Buy:
		r.purchase(s, s.CardOf(e.Action))
	case rules.Finish:
		r.Add(s.Phase == rules.Buying, "leaves %d unspent", s.Money(s.ToPlay))
		r.Add(s.Phase != rules.Buying, "nothing is left that has room")
	case rules.Roll:
		r.Add(true, "the higher roll chooses")
	case rules.GoFirst:
		r.Add(true, "moves and fires before the enemy does")
	case rules.GoSecond:
		r.Add(true, "has the last turn, which the enemy cannot answer")
	case rules.TakeStart:
		r.Add(true, "%s within %d squares", phrase.Count(obstaclesNear(s.Field, e.To), "obstacle"), shelterRadius)
	case rules.Deploy:
		r.deployment(s, e)
	case rules.Enter:
		r.entering(&s.Units[e.Unit], &s.Units[e.Target])
	case rules.Leave:
		r.leaving(s, &s.Units[e.Unit], e.To)
	case rules.Begin:
		r.Add(true, "every crew and passenger stays as it is")
	case rules.EndTurn:
		r.Add(true, "no unit has anything left to do")
	case rules.Fly:
		r.flight(s, &s.Units[e.Unit], e.Action)
	case rules.Act, rules.Hold:
		r.action(s, &s.Units[e.Unit], e)
	}
	return r.Phrases
}

func (r *reasons) purchase(s *State, c *rules.Card) {
	enemyFlies := slices.ContainsFunc(s.Armies[s.ToPlay.Other()].Units, func(e rules.Card) bool { return e.Flies() })
	r.Add(c.Kind == rules.Infantry && s.CrewShortage(s.ToPlay) > 0, "crews a vehicle that is short of troops")
	r.Add(c.Kind == rules.Hovering, "flies over obstacles, and only Rockets and Machine Guns can attack it")
	r.Add(c.Kind == rules.Flyby && len(c.Weapons) > 0, "can strike anywhere on the map")
	r.Add(c.Kind == rules.Flyby && c.Seats > 0, "can fly %s to any edge of the map", phrase.Count(c.Seats, "troop"))
	r.Add(c.Kind == rules.Vehicle,
		"%d hit points at Defence %d, and its crew cannot be attacked", c.HitPoints, c.Defence)
	r.Add(c.AirReach > 0 && c.Kind != rules.Flyby && enemyFlies, "can attack aircraft")
	r.Add(len(c.Weapons) > 0, "Power %d and a reach of %d for %d", c.Power, c.GroundReach, c.Cost)
	r.Add(true, "leaves %d to spend", s.Money(s.ToPlay)-c.Cost)
}

func (r *reasons) deployment(s *State, e *entry) {
	switch u := s.Recruit(s.CardOf(e.Action)); {
	case e.Target != rules.NoUnit:
		r.entering(&u, &s.Units[e.Target])
	case e.To == rules.Nowhere:
		r.Add(true, "gives away nothing of where the rest will stand")
	default:
		r.exposure(s, &u, e.To)
		r.Add(true, "%s from the enemy's start", phrase.Count(e.To.Distance(s.Sides[s.ToPlay.Other()].Start), "square"))
	}
}

func (r *reasons) entering(troop, carrier *rules.Unit) {
	r.Add(carrier.Crew() == rules.NoCrew, "gives %s a crew", carrier.Label())
	r.Add(int(carrier.Riders)+1 == carrier.CrewNeeded, "lets %s both move and attack", carrier.Label())
	r.Add(carrier.Kind == rules.Flyby, "can leave next turn at whichever edge %s flies to", carrier.Label())
	r.Add(true, "cannot be attacked while aboard")
	r.Add(carrier.Speed > troop.Speed, "rides at Speed %d, against %d on foot", carrier.Speed, troop.Speed)
}

func (r *reasons) leaving(s *State, troop *rules.Unit, to rules.Square) {
	carrier := &s.Units[troop.Carrier]
	r.Add(s.prospectFrom(troop, to, troop.Speed) > 0, "has an enemy within a move and its reach")
	r.Add(carrier.Kind == rules.Flyby && s.ownFighters() < 2, "keeps the side in the game, as no troop aboard does")
	r.Add(carrier.Flies(), "cannot be lost with %s", carrier.Label())
	r.Add(carrier.Kind == rules.Vehicle && int(carrier.Riders) > carrier.CrewNeeded,
		"%s keeps a full crew", carrier.Label())
	r.Add(true, "can still move and attack this turn")
}

func (r *reasons) flight(s *State, u *rules.Unit, o rules.Action) {
	f := o.Flight()
	if o.Target != rules.NoUnit {
		r.attack(s, u, o, s.Survival(u, f, o.Entry.Distance(o.From)))
	}
	if u.Seats > 0 {
		r.berth(s, u, o.To)
	}
	for i := range s.Units {
		other := &s.Units[i]
		r.Add(follows(other, u) && s.drawnFire(u, o, other) > 0, "uses up free attacks before %s flies", other.Label())
	}
	r.Phrases = r.Phrases[:min(len(r.Phrases), phrase.MostReasons-1)]
	alive := s.Survival(u, f, f.Last)
	r.Add(alive == 1, "cannot be shot down on this line")
	r.Add(alive < 1, "%s to come through the free attacks", phrase.Percent(alive))
}

// berth says what an aircraft with seats gains by a berth.
func (r *reasons) berth(s *State, u *rules.Unit, q rules.Square) {
	gap := s.berthGap(u, q)
	r.Add(s.dropProspect(u, q) > 0, "its troops can leave at %v next turn, with an enemy in reach", q)
	r.Add(u.Riders > 0 && gap < rules.MaxSide, "its berth is %s from the enemy", phrase.Count(gap, "square"))
	r.Add(u.Riders == 0 && gap < rules.MaxSide, "its berth is %s from a troop on foot", phrase.Count(gap, "square"))
}

func (r *reasons) action(s *State, u *rules.Unit, e *entry) {
	if u.Kind == rules.Flyby {
		r.Add(true, "draws no fire, and its %d still counts at the end", u.Cost)
		return
	}
	if e.Target != rules.NoUnit {
		r.attack(s, u, e.Action, 1)
	}
	if sparesMove(e.Action, u) {
		r.Add(true, "can still move afterwards")
		return
	}
	r.exposure(s, u, e.spot.at)
	for i := range s.Units {
		r.Add(crewsWith(u, e.spot.at, &s.Units[i]), "next to %s, for crewing next turn", s.Units[i].Label())
	}
	nearer := int(s.here.gap - e.spot.gap)
	r.Add(nearer > 0, "%s nearer to the enemy", phrase.Count(nearer, "square"))
	r.Add(nearer < 0, "%s further from the enemy", phrase.Count(-nearer, "square"))
}

// attack gives the exact odds of an attack that is made with some chance.
func (r *reasons) attack(s *State, u *rules.Unit, o rules.Action, arrives float64) {
	w, target, k := &u.Weapons[o.Weapon], &s.Units[o.Target], &s.work.stakes
	c := w.Chance(target.Card, int(target.HP))
	switch disables := phrase.Percent(arrives * c.Disable); {
	case c.Disable == 0:
		r.Add(true, "%s to hit %s, for %.1f expected damage",
			phrase.Percent(arrives*c.Hit), target.Label(), arrives*c.Damage)
	case k.isLast(target) && s.outstanding(target.Side()) == 0:
		r.Add(true, "%s to disable %s and win", disables, target.Label())
	case k.lead <= 0 && k.lead+s.forfeit(target) > 0:
		r.Add(true, "%s to disable %s and take the lead", disables, target.Label())
	default:
		r.Add(true, "%s to disable %s, which costs %d", disables, target.Label(), target.Cost)
	}
	var caught [2]int
	for i := range s.Units {
		if other := &s.Units[i]; w.Catches(u, target, other) {
			caught[other.Seat]++
		}
	}
	r.Add(caught[target.Seat] > 0, "the blast catches %s", phrase.Count(caught[target.Seat], "more enemy unit"))
	r.Add(caught[u.Seat] > 0, "the blast also catches %s", phrase.Count(caught[u.Seat], "friend"))
	r.Add(target.Flies() && target.Riders > 0, "its %s would be lost with it",
		phrase.Count(int(target.Riders), "passenger"))
}

// exposure says which enemies on the map could attack a unit on a square in their
// next turn, were no other unit in their way.
func (r *reasons) exposure(s *State, u *rules.Unit, q rules.Square) {
	if s.work.stakes.replies == 0 {
		r.Add(true, "the enemy has no turn left")
		return
	}
	var attackers []string
	var damage float32
	for i := range s.Units {
		if e := &s.Units[i]; e.Seat != u.Seat && e.Place == rules.OnMap &&
			e.Crew() > rules.NoCrew && s.harm(e, u) > 0 && s.threatens(e, u.Card, q) {
			attackers, damage = append(attackers, e.Label()), damage+s.harm(e, u)
		}
	}
	switch len(attackers) {
	case 0:
		r.Add(true, "no enemy on the map can get a shot at it next turn")
	case 1:
		r.Add(true, "only %s can get a shot at it, for %.1f expected damage", attackers[0], damage)
	default:
		r.Add(true, "%d enemies can get a shot at it, for %.1f expected damage", len(attackers), damage)
	}
}
