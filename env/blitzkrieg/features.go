package blitzkrieg

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

var globalNames = slices.Concat(evaluationNames, []string{
	"progress", "last_turn", "own_morale", "enemy_morale", "own_counters", "enemy_counters", "went_first", "markers",
	"own_air", "enemy_air", "corner", "phase_start", "phase_movement", "phase_shooting", "phase_assault", "phase_rally",
	"ask_set_up", "ask_entry", "ask_orders", "ask_move", "ask_shoot", "ask_retreat", "ask_reveal",
	"own_morale_next", "enemy_morale_next", "own_absent", "enemy_absent", "points_lead", "ask_assault",
})

var entityNames = []string{
	"side", "depth", "across", "to_objective", "to_own", "to_enemy", "blast", "marker", "held_objective", "capture", "bunker",
	"present", "hidden", "engine", "flyer", "units", "riders", "infantry", "worth", "cover", "short_fire", "long_fire", "anti_tank",
	"frailty", "assault", "speed", "broken", "halved", "done", "on_assault", "on_march", "on_overwatch",
	"to_half", "morale_stakes", "pending_move", "best_shot", "control",
}

// airThreat is 1 if a seat has flyers that can attack this turn.
func (s *state) airThreat(seat env.Seat) float32 {
	return bit(s.find(seat, func(d int) bool {
		return s.rosters[d].class == flyer && s.detachments[d].status == fielded && s.readyFlyers(d) != 0
	}) != none)
}

func (s *state) Observe(obs *env.Observation) {
	obs.Reset()
	us, them, phase := s.seat, s.seat.Other(), s.stage.phase()
	obs.Globals = append(s.EvaluationTerms(obs.Globals),
		s.progress(), bit(s.turn == s.turns), float32(s.morale[us])/20, float32(s.morale[them])/20,
		float32(s.cup[us])/3, float32(s.cup[them])/3, bit(s.first == us), float32(s.markersUp())/5, s.airThreat(us), s.airThreat(them),
		bit(s.front.isCorner()), bit(phase == startPhase), bit(phase == movementPhase), bit(phase == shootingPhase), bit(phase == assaultPhase),
		bit(phase == rallyPhase), bit(s.ask <= askHide), bit(s.ask == askEntry), bit(s.ask == askOrders), bit(s.ask == askMove), bit(s.ask == askShoot),
		bit(s.ask == askRetreat), bit(s.ask == askOffer || s.ask == askReveal),
		s.nextMorale(us)/10, s.nextMorale(them)/10, s.absentWorth(us)/5, s.absentWorth(them)/5, s.lead/4, bit(s.ask == askAssault),
	)
	s.observeEntities(obs)
	obs.Menu = s.MenuTerms(obs.Menu)
	for i := range s.menu {
		obs.Links = append(obs.Links, s.linkOf(&s.menu[i].action))
	}
	bound(obs.Globals)
	bound(obs.Entities)
}

func (s *state) observeEntities(obs *env.Observation) {
	line := s.halfway()
	s.rows, s.axis, s.perAxis = s.rows[:0], line.B.Sub(line.A), 1/(apart(line.A, line.B)*float32(60*cm*cm))
	next := func() int32 { return int32(len(obs.Entities) / len(entityNames)) }
	for d := range s.detachments {
		s.rows = append(s.rows, env.NoEntity)
		if s.detachments[d].status < wipedOut {
			s.rows[d] = next()
			obs.Entities = s.appendDetachment(obs.Entities, d)
		}
	}
	for _, m := range s.markers {
		s.rows = append(s.rows, either(m.up, next(), env.NoEntity))
		if m.up {
			obs.Entities = padded(append(s.appendPlace(obs.Entities, defender, m.at, none), float32(m.blast)/4, 1))
		}
	}
	for i := range s.objectives {
		if o := &s.objectives[i]; o.live() && o.kind != destroyBunker {
			obs.Entities = padded(append(s.appendPlace(obs.Entities, env.Nobody, o.at, none), 0, 0, s.favours(o.owner)*bit(o.kind.held()), bit(o.kind == captureIt)))
			obs.Entities[len(obs.Entities)-1] = s.controls[i]
		}
	}
}

// padded fills the rest of the last entity's row with zeros.
func padded(rows []float32) []float32 {
	return append(rows, make([]float32, len(entityNames)-len(rows)%len(entityNames))...)
}

// appendPlace starts an entity's row with its side and where it is. Its distance to its own side leaves one detachment out.
func (s *state) appendPlace(row []float32, seat env.Seat, at point, but int) []float32 {
	nearest := [2]int64{(120 * cm).Squared(), (120 * cm).Squared()}
	for d := range s.summaries {
		if k := &s.summaries[d]; k.present && k.class != bunker && d != but {
			nearest[k.seat] = min(nearest[k.seat], k.at.Dist2(at))
		}
	}
	offset := at.Sub(s.table().Centre())
	return append(row, s.favours(seat), float32(s.axis.Cross(offset))*s.perAxis, float32(s.axis.Dot(offset))*s.perAxis,
		1-s.toObjective(at)/60, 1-root(nearest[s.seat])/60, 1-root(nearest[s.seat.Other()])/60)
}

func (s *state) appendDetachment(row []float32, d int) []float32 {
	k, det := &s.summaries[d], &s.detachments[d]
	hidden := s.seat == defender && det.lair != noLair
	if k.present || hidden && det.lair >= 0 {
		row = s.appendPlace(row, k.seat, k.at, d)
	} else {
		row = append(row, s.favours(k.seat), 0, 0, 0, 0, 0)
	}
	return append(row, float32(k.blast)/4, 0, 0, 0, bit(k.class == bunker),
		bit(k.present), bit(hidden), bit(k.class == engine), bit(k.class == flyer), k.units/10, k.riders/10, k.infantry, k.worth/2, k.cover,
		k.shortFire/10, k.longFire/10, k.antiTank/5, k.frailty[0], k.assault/15, k.speed/20,
		bit(det.is(broken)), bit(det.is(halved)), bit(det.is(done)), bit(det.order == assault), bit(k.marching), bit(det.order == overwatch),
		bit(k.spare > 0)/greater(k.spare, 1), k.stakes/4, k.pending/30*bit(k.present), 2*s.fireToCome(d), 0,
	)
}

func (s *state) linkOf(a *action) env.Link {
	link := env.Link{Actor: env.NoEntity, Target: env.NoEntity}
	for _, operand := range grammars[a.verb].operands {
		switch operand {
		case 'D':
			link.Actor = s.rows[a.who]
		case 'T', 'M':
			link.Target = s.rows[int(a.target)+either(a.atMarker, len(s.detachments), 0)]
		}
	}
	if a.verb == doReveal && s.under(int(a.target)) != none {
		link.Actor = s.rows[s.under(int(a.target))]
	}
	return link
}
