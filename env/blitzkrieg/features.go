package blitzkrieg

import (
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
)

var evaluationNames = []string{
	"attacker", "attacker_progress", "morale", "morale_ratio", "morale_low", "blast", "material", "fielded", "broken", "near_half",
	"points", "points_late", "points_last", "achieved", "approach", "approach_late", "local_strength", "threat", "cover", "holding",
	"ambush", "ambush_late",
	"morale_next", "collapse", "morale_at_stake", "verdict_last", "verdict_late", "fire_to_come", "morale_late", "attacker_morale",
	"material_early", "moves_last",
}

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

// A balance is the sums over one side's detachments.
type balance struct {
	worth, fielded, broken, nearHalf, approach, threat, cover float32
	// next is the morale to be expected after this turn's Rally phase, and atStake what the halving of worn detachments would cost.
	next, atStake float32
	// toCome is the fire that it has left in this turn.
	toCome float32
}

func (s *state) balanceOf(seat env.Seat) (b balance) {
	b.next = s.nextMorale(seat)
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		k, det := &s.sketches[d], &s.detachments[d]
		if b.worth += k.worth; !k.present {
			continue
		}
		_, strength := s.survivors(d)
		b.fielded += k.worth
		b.broken += k.worth * bit(det.is(broken))
		b.nearHalf += bit(!det.is(halved)) * float32(k.value) * 2 * (1 - float32(strength)/float32(k.strength))
		b.approach += k.worth * share(1-k.toObjective/100)
		b.cover += k.worth * k.cover
		b.atStake += k.stakes / greater(k.spare, 1)
		b.toCome += s.fireToCome(d)
		if det.is(broken) || k.marching && s.stage <= enginesShooting || det.is(done) && s.stage == shooting {
			continue
		}
		b.threat += s.bestShot(d) * either[float32](det.order == overwatch, 1.4, 1)
	}
	return b
}

// nextMorale returns the morale that a seat may expect after this turn's Rally phase, as things stand (C8, C9).
func (s *state) nextMorale(seat env.Seat) float32 {
	next := float32(s.morale[seat])
	for _, det := range s.detachments[s.sides[seat].first:s.sides[seat].end] {
		next -= either(s.stage == capturing, float32(det.blast), lingering(float32(det.blast)))
	}
	for i := range s.objectives {
		if o := &s.objectives[i]; o.owner == seat && s.controls[i] == s.favours(seat) {
			next += o.kind.income()
		}
	}
	return next
}

// absentWorth adds up a seat's ground detachments that are hidden or in Reserves.
func (s *state) absentWorth(seat env.Seat) (worth float32) {
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		worth += s.sketches[d].worth * bit(s.detachments[d].status <= inReserve && s.rosters[d].class != flyer)
	}
	return worth
}

// localStrength adds up, over the objectives, who has the more worth near each.
func (s *state) localStrength() (total float32) {
	for _, o := range s.objectives {
		var lead, sum float32
		for d := range s.sketches {
			if k := &s.sketches[d]; k.present && k.class != bunker && o.live() {
				pull := k.worth * share(1-apart(k.at, o.at)/(30+2*k.speed))
				lead, sum = lead+s.favours(k.seat)*pull, sum+pull
			}
		}
		total += lead / (sum + 0.5) * either[float32](o.kind.held(), 1, 0.5)
	}
	return total
}

// hiddenWorth estimates what is under the markers, from what both sides know.
func (s *state) hiddenWorth() float32 {
	var worth, expected float32
	markers := s.markersUp()
	for d := s.sides[defender].first; d < s.sides[defender].end && markers > 0; d++ {
		if s.detachments[d].status == unseen {
			chance := either(s.exhausted, 1, s.chanceHidden(d, markers, 0))
			worth, expected = worth+chance*s.sketches[d].worth, expected+chance
		}
	}
	if !s.accounted && expected > 0 {
		return worth * max(1+expected/2, expected) / expected
	}
	return worth
}

func (s *state) EvaluationTerms(row []float32) []float32 {
	s.takeSurvey()
	us, them := s.seat, s.seat.Other()
	own, enemy := s.balanceOf(us), s.balanceOf(them)
	scale, role, progress := float32(s.sides[0].points+s.sides[1].points)/800, s.favours(attacker), s.progress()
	full := float32(s.sides[0].morale+s.sides[1].morale) / 2
	ownMorale, enemyMorale := float32(s.morale[us])/full, float32(s.morale[them])/full
	var points, achieved, holding float32
	for i := range s.objectives {
		if o := &s.objectives[i]; o.kind.held() {
			control := s.controls[i]
			points, holding = points+control, holding+control*bit(control == s.favours(o.owner))
		} else if o.kind != forgone {
			points, achieved = points+role*(bit(o.achieved)-0.5), achieved+role*bit(o.achieved)
		}
	}
	ambush := -role * s.hiddenWorth() / scale
	approach, start := (own.approach-enemy.approach)/scale, len(row)
	row = append(row,
		role, role*progress, 2*(ownMorale-enemyMorale), (ownMorale-enemyMorale)/(max(ownMorale, 0)+max(enemyMorale, 0)+0.2),
		share(1-4*enemyMorale)-share(1-4*ownMorale), 4*float32(s.blastOn(them)-s.blastOn(us))/full,
		(own.worth-enemy.worth)/scale, (own.fielded-enemy.fielded)/scale/2, (enemy.broken-own.broken)/scale, 4*(enemy.nearHalf-own.nearHalf)/full,
		points/2, points*progress/2, min(max(2*points, -1), 1)*bit(s.turn == s.turns)*float32(s.stage-arriving)/float32(over-arriving), achieved,
		approach, approach*progress, s.localStrength(), 2*(own.threat-enemy.threat)/scale, (own.cover-enemy.cover)/scale, holding*(1-progress),
		ambush, ambush*progress,
	)
	row = s.appendEndgame(row, &own, &enemy, scale, full)
	bound(row[start:])
	return row
}

// appendEndgame appends the evaluation's terms for how near each way of winning is. The scales are of worth and of morale.
func (s *state) appendEndgame(row []float32, own, enemy *balance, scale, full float32) []float32 {
	progress, turnGone := s.progress(), share(float32(int(s.stage)-int(arriving))/float32(over-arriving))
	doom := func(b *balance) float32 { return share(0.6 - b.next/(full*(0.5-0.4*turnGone))) }
	safety := func(b *balance) float32 { return float32(math.Sqrt(float64(greater(b.next, 0) / full))) }
	collapse, result := doom(enemy)-doom(own), verdict(s.lead)*(1-greater(doom(own), doom(enemy)))
	return append(row,
		2*(safety(own)-safety(enemy)), collapse, enemy.atStake/greater(enemy.next, full/4)-own.atStake/greater(own.next, full/4),
		result*bit(s.turn == s.turns)*(0.25+turnGone), result*progress*progress, 4*(own.toCome-enemy.toCome)/scale,
		(own.next-enemy.next)/full*progress, s.favours(attacker)*either(s.seat == attacker, own, enemy).next/full,
		(own.worth-enemy.worth)/scale*(1-progress), bit(s.stage.phase() == movementPhase && s.stage > choosingMover)*-s.favours(s.first)*(0.25+progress),
	)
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
		if s.rows = append(s.rows, env.NoEntity); s.detachments[d].status < wipedOut {
			s.rows[d] = next()
			obs.Entities = s.appendDetachment(obs.Entities, d)
		}
	}
	for _, m := range s.markers {
		if s.rows = append(s.rows, either(m.up, next(), env.NoEntity)); m.up {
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
	for d := range s.sketches {
		if k := &s.sketches[d]; k.present && k.class != bunker && d != but {
			nearest[k.seat] = min(nearest[k.seat], k.at.Dist2(at))
		}
	}
	offset := at.Sub(s.table().Centre())
	return append(row, s.favours(seat), float32(s.axis.Cross(offset))*s.perAxis, float32(s.axis.Dot(offset))*s.perAxis,
		1-s.toObjective(at)/60, 1-root(nearest[s.seat])/60, 1-root(nearest[s.seat.Other()])/60)
}

func (s *state) appendDetachment(row []float32, d int) []float32 {
	k, det := &s.sketches[d], &s.detachments[d]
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
	for _, operand := range phrases[a.verb].operands {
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
