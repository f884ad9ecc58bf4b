package battle

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

// globalNames lists the features that appendGlobals adds, in its order.
func globalNames() []string {
	return slices.Concat([]string{
		"buying", "choosing", "deploying", "start_of_turn", "goes_first", "lateness", "last_round",
		"money_left", "own_outstanding", "enemy_outstanding", "yet_to_act",
		"behind", "urgency", "enemy_replies", "own_last_legs", "enemy_last_legs",
	}, standingNames[:])
}

func (s *state) appendGlobals(row []float32, standing *[standingTerms]float32) []float32 {
	k := &s.work.stakes
	var units, fresh float32
	for i := range s.units {
		if u := &s.units[i]; u.side() == s.seat && u.active() {
			units, fresh = units+1, fresh+floats.Flag(u.done&^transferred == 0)
		}
	}
	row = append(row,
		floats.Flag(s.phase == buying), floats.Flag(s.phase > buying && s.phase < deploying), floats.Flag(s.phase == deploying),
		floats.Flag(s.phase == arriving || s.phase == boarding),
		floats.Flag(s.first == s.seat)-floats.Flag(s.first == s.seat.Other()), s.lateness(), floats.Flag(s.round == s.rounds),
		floats.Flag(s.phase == buying)*float32(s.money(s.seat))/float32(s.armies[s.seat].Money),
		float32(s.outstanding(s.seat))/s.matchup.money, float32(s.outstanding(s.seat.Other()))/s.matchup.money,
		fresh/max(units, 1),
		floats.Flag(k.lead <= 0), k.urgency(), floats.Flag(k.replies > 0), s.lastLegs(s.seat), s.lastLegs(s.seat.Other()),
	)
	return append(row, standing[:]...)
}

// entityNames lists the features of a unit, or of a card: each card of both
// price lists is an entity while the seat buys, and afterwards each in its reserve.
var entityNames = [...]string{
	"side", "infantry", "vehicle", "hovering", "flyby", "worth", "defence", "speed", "reach", "power", "anti_air", "blast",
	"hit_points", "health", "card", "in_reserve",
	"aboard", "riders", "free_seats", "crew", "can_move", "can_attack",
	"forward", "wide", "nearest_enemy", "from_actor", "danger", "prospect", "punch",
	"loss_chance", "aimed_loss_chance",
}

// unitFeatures is how many of an entity's features only a deployed unit has.
const unitFeatures = 15

func (s *state) appendCard(rows []float32, seat env.Seat, c *card, hp int) []float32 {
	return append(rows,
		floats.Flag(seat == s.seat)*2-1,
		floats.Flag(c.kind == infantry), floats.Flag(c.kind == vehicle), floats.Flag(c.kind == hovering), floats.Flag(c.kind == flyby),
		s.matchup.worth[seat][c.index], clamp(float32(c.Defence-8)/4), min(float32(c.Speed)/8, 2), float32(c.groundReach)/8,
		min(float32(c.power)/5, 2), floats.Flag(c.airReach > 0), floats.Flag(c.blast), min(float32(hp)/32, 2), float32(hp)/float32(c.HitPoints),
	)
}

func (s *state) appendUnit(rows []float32, u *unit, o *outlook, actor square) []float32 {
	at := u.at
	if u.place == aboard {
		at = s.units[u.carrier].at
	}
	var forward, wide, fromActor float32
	if at != nowhere {
		// These are measured along and across the line from the seat's start to the other's.
		lineX, lineY := s.sides[s.seat].start.to(s.sides[s.seat.Other()].start)
		x, y := s.sides[s.seat].start.to(at)
		length := float32(lineX*lineX + lineY*lineY)
		forward, wide = 2*clamp(float32(x*lineX+y*lineY)/length-0.5), 2*clamp(float32(y*lineX-x*lineY)/length)
		fromActor = floats.Flag(actor != nowhere) * float32(at.distance(actor)) / 16
	}
	ready := u.side() == s.seat && u.active()
	return append(s.appendCard(rows, u.side(), u.card, int(u.hp)), 0, 0,
		floats.Flag(u.place == aboard), min(float32(u.riders)/3, 2), min(float32(u.Seats-int(u.riders))/3, 2), float32(u.crew())/fullCrew,
		floats.Flag(ready && u.canMove()), floats.Flag(ready && u.canAttack()),
		forward, wide, floats.Flag(u.place == onMap)*float32(o.nearest)/16, fromActor, min(o.danger/2, 1.5), 2*o.prospect, 3*o.punch,
		o.incoming.disables(u), o.aimed.disables(u),
	)
}

// appendEntities adds the rows of units and cards. It notes those of units in
// the workspace, and returns those of the deciding seat's cards.
func (s *state) appendEntities(obs *env.Observation, outlooks []outlook) (cardRows [maxCards]int32) {
	next := func() int32 { return int32(len(obs.Entities) / len(entityNames)) }
	actor := nowhere
	if last := s.menu[len(s.menu)-1]; last.verb >= act && last.unit != noUnit {
		actor = s.units[last.unit].at
	}
	for i := range s.units {
		if u := &s.units[i]; u.place != disabled {
			s.work.rows[i] = next()
			obs.Entities = s.appendUnit(obs.Entities, u, &outlooks[i], actor)
		}
	}
	for _, seat := range [2]env.Seat{s.seat, s.seat.Other()} {
		for i := range s.armies[seat].Units {
			var held uint8
			if seat == s.seat {
				held, cardRows[i] = s.sides[seat].reserve[i], next()
			}
			if c := &s.armies[seat].Units[i]; held > 0 || s.phase == buying {
				var blank [unitFeatures]float32
				obs.Entities = append(s.appendCard(obs.Entities, seat, c, c.HitPoints), 1, min(float32(held)/4, 2))
				obs.Entities = append(obs.Entities, blank[:]...)
			}
		}
	}
	return cardRows
}

func (s *state) Observe(obs *env.Observation) {
	obs.Reset()
	s.Menu()
	outlooks := s.scan()
	standing := s.standing(outlooks)
	common := s.commonRow(&standing)
	obs.Globals = s.appendGlobals(obs.Globals, &standing)
	cardRows := s.appendEntities(obs, outlooks)
	for i := range s.menu {
		r := common
		e, link := &s.menu[i], env.Link{Actor: env.NoEntity, Target: env.NoEntity}
		s.describe(&r, e, outlooks)
		if e.verb == buy || e.verb == deploy {
			link.Actor = cardRows[e.card]
		} else if e.unit != noUnit {
			link.Actor = s.work.rows[e.unit]
		}
		if e.verb == leave {
			link.Target = s.work.rows[s.units[e.unit].carrier]
		} else if e.target != noUnit {
			link.Target = s.work.rows[e.target]
		}
		obs.Menu, obs.Links = r.appendTerms(append(obs.Menu, r[:menuFeatures]...), products), append(obs.Links, link)
	}
}
