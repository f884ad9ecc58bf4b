package battle

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/reason"
)

// reasons gathers the phrases that speak for a menu entry.
type reasons struct{ reason.List }

func (s *state) Reasons(entry int) []string {
	s.Menu()
	s.scan()
	var r reasons
	switch e := &s.menu[entry]; e.verb {
	case buy:
		r.purchase(s, s.cardOf(e.order))
	case finish:
		r.Add(s.phase == buying, "leaves %d unspent", s.money(s.seat))
		r.Add(s.phase != buying, "nothing is left that has room")
	case roll:
		r.Add(true, "the higher roll chooses")
	case goFirst:
		r.Add(true, "moves and fires before the enemy does")
	case goSecond:
		r.Add(true, "has the last turn, which the enemy cannot answer")
	case takeStart:
		r.Add(true, "%s within %d squares", phrase.Count(s.obstaclesNear(e.to), "obstacle"), shelterRadius)
	case deploy:
		r.deployment(s, e)
	case enter:
		r.entering(&s.units[e.unit], &s.units[e.target])
	case leave:
		r.leaving(s, &s.units[e.unit], e.to)
	case begin:
		r.Add(true, "every crew and passenger stays as it is")
	case endTurn:
		r.Add(true, "no unit has anything left to do")
	case fly:
		r.flight(s, &s.units[e.unit], e.order)
	case act, hold:
		r.action(s, &s.units[e.unit], e)
	}
	return r.Phrases
}

func (r *reasons) purchase(s *state, c *card) {
	enemy := s.armies[s.seat.Other()].Units
	r.Add(c.kind == infantry && s.crewShortage(s.seat) > 0, "crews a vehicle that is short of troops")
	r.Add(c.kind == hovering, "flies over obstacles, and only Rockets and Machine Guns can attack it")
	r.Add(c.kind == flyby, "can strike anywhere on the map")
	r.Add(c.kind == vehicle, "%d hit points at Defence %d, and its crew cannot be attacked", c.HitPoints, c.Defence)
	r.Add(c.airReach > 0 && c.kind != flyby && slices.ContainsFunc(enemy, func(e card) bool { return e.flies() }), "can attack aircraft")
	r.Add(len(c.Weapons) > 0, "Power %d and a reach of %d for %d", c.power, c.groundReach, c.Cost)
	r.Add(true, "leaves %d to spend", s.money(s.seat)-c.Cost)
}

func (r *reasons) deployment(s *state, e *entry) {
	switch u := s.recruit(s.cardOf(e.order)); {
	case e.target != noUnit:
		r.entering(&u, &s.units[e.target])
	case e.to == nowhere:
		r.Add(true, "gives away nothing of where the rest will stand")
	default:
		r.exposure(s, &u, e.to)
		r.Add(true, "%s from the enemy's start", phrase.Count(e.to.distance(s.sides[s.seat.Other()].start), "square"))
	}
}

func (r *reasons) entering(troop, carrier *unit) {
	r.Add(carrier.crew() == 0, "gives %s a crew", carrier.label())
	r.Add(carrier.crew() == 1, "lets %s both move and attack", carrier.label())
	r.Add(true, "cannot be attacked while aboard")
	r.Add(carrier.Speed > troop.Speed, "rides at Speed %d, against %d on foot", carrier.Speed, troop.Speed)
}

func (r *reasons) leaving(s *state, troop *unit, to square) {
	carrier := &s.units[troop.carrier]
	r.Add(s.prospectFrom(troop, to, troop.Speed) > 0, "has an enemy within a move and its reach")
	r.Add(carrier.flies(), "cannot be lost with %s", carrier.label())
	r.Add(carrier.kind == vehicle && carrier.riders > fullCrew, "%s keeps a full crew", carrier.label())
	r.Add(true, "can still move and attack this turn")
}

func (r *reasons) flight(s *state, u *unit, o order) {
	f := o.flight()
	if o.target != noUnit {
		r.attack(s, u, o, s.survival(u, f, o.entry.distance(o.from)))
	}
	r.Phrases = r.Phrases[:min(len(r.Phrases), reason.Most-1)]
	alive := s.survival(u, f, f.last)
	r.Add(alive == 1, "cannot be shot down on this line")
	r.Add(alive < 1, "%s to come through the free attacks", reason.Percent(alive))
}

func (r *reasons) action(s *state, u *unit, e *entry) {
	if u.kind == flyby {
		r.Add(true, "draws no fire, and its %d still counts at the end", u.Cost)
		return
	}
	if e.target != noUnit {
		r.attack(s, u, e.order, 1)
	}
	if e.sparesMove(u) {
		r.Add(true, "can still move afterwards")
		return
	}
	r.exposure(s, u, e.spot.at)
	for i := range s.units {
		r.Add(crewsWith(u, e.spot.at, &s.units[i]), "next to %s, for crewing next turn", s.units[i].label())
	}
	nearer := int(s.here.gap - e.spot.gap)
	r.Add(nearer > 0, "%s nearer to the enemy", phrase.Count(nearer, "square"))
	r.Add(nearer < 0, "%s further from the enemy", phrase.Count(-nearer, "square"))
}

// attack gives the exact odds of an attack that is made with some chance.
func (r *reasons) attack(s *state, u *unit, o order, arrives float64) {
	w, target, k := &u.Weapons[o.weapon], &s.units[o.target], &s.work.stakes
	c := w.chance(target.card, int(target.hp))
	switch disables := reason.Percent(arrives * c.disable); {
	case c.disable == 0:
		r.Add(true, "%s to hit %s, for %.1f expected damage", reason.Percent(arrives*c.hit), target.label(), arrives*c.damage)
	case k.isLast(target) && s.outstanding(target.side()) == 0:
		r.Add(true, "%s to disable %s and win", disables, target.label())
	case k.lead <= 0 && k.lead+s.forfeit(target) > 0:
		r.Add(true, "%s to disable %s and take the lead", disables, target.label())
	default:
		r.Add(true, "%s to disable %s, which costs %d", disables, target.label(), target.Cost)
	}
	var caught [2]int
	for i := range s.units {
		if other := &s.units[i]; w.catches(u, target, other) {
			caught[other.seat]++
		}
	}
	r.Add(caught[target.seat] > 0, "the blast catches %s", phrase.Count(caught[target.seat], "more enemy unit"))
	r.Add(caught[u.seat] > 0, "the blast also catches %s", phrase.Count(caught[u.seat], "friend"))
	r.Add(target.flies() && target.riders > 0, "its %s would be lost with it", phrase.Count(int(target.riders), "passenger"))
}

// exposure says which enemies on the map could attack a unit on a square in their next turn, were no other unit in their way.
func (r *reasons) exposure(s *state, u *unit, q square) {
	if s.work.stakes.replies == 0 {
		r.Add(true, "the enemy has no turn left")
		return
	}
	var attackers []string
	var damage float32
	for i := range s.units {
		if e := &s.units[i]; e.seat != u.seat && e.place == onMap && e.crew() > 0 && s.harm(e, u) > 0 && s.threatens(e, u.card, q) {
			attackers, damage = append(attackers, e.label()), damage+s.harm(e, u)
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
