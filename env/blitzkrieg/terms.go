package blitzkrieg

import "github.com/sandtable/sandtable/env/internal/table"

// The columns of a menu entry, for the script and for a network alike.
const (
	// Moves, and entry points.
	tMoves = iota
	tFire
	tThreat
	tFireSettled
	tThreatSettled
	tLooming
	tRisk
	tProspect
	tFirefight
	tCover
	tSnapFire
	tEnemyNear
	tGoalAttacker
	tGoalDefender
	tGoalLate
	tClaims
	tClaimsLast
	tCaptures
	tObstructed
	tNearMarker
	tCutOff
	tLoomingLate
	tFriendNear
	tMounts
	tDismounts
	tDismountsClose
	// Shots, flights and dealing.
	tShoots
	tDamage
	tBlast
	tHalves
	tTargetUnfired
	tTargetOnObjective
	tTargetBunker
	tFlak
	// Assaults.
	tCharges
	tCloses
	tStake
	// Orders.
	tMarch
	tMarchGain
	tMarchLate
	tMarchFire
	tMarchThreat
	tAssault
	tAssaultProspect
	tAssaultFire
	tAssaultGain
	tOverwatch
	tOverwatchFire
	tOverwatchGoal
	tOverwatchBlast
	tPosted
	tAirDefence
	tAirStrike
	// Initiative.
	tMovesFirst
	tMovesFirstAttacker
	tMovesFirstLast
	tAssaultsFirst
	// Markers.
	tReveals
	tRevealsFire
	tRevealsThreat
	tRevealsEarly
	tRevealsClaims
	tRevealsDummy
	tRevealsUnopposed
	tMinefield
	// The set-up.
	tShortEdge
	tCornerEdge
	tHold
	tCapture
	tBunker
	tKindAgain
	tObjectiveDepth
	tObjectiveApart
	tObjectiveInland
	tSiteDepth
	tSiteGoal
	tSiteCover
	tSiteCrowd
	tTrench
	tWire
	tLairGoal
	tLairCover
	tLowers
	termCount
)

var termNames = [termCount]string{
	"moves", "fire", "threat", "fire_settled", "threat_settled", "looming", "assault_risk", "assault_prospect", "firefight", "cover", "snap_fire", "enemy_near",
	"goal_attacker", "goal_defender", "goal_late", "claims", "claims_last", "captures", "obstructed", "near_marker", "cut_off", "looming_late", "friend_near",
	"mounts", "dismounts", "dismounts_close",
	"shoots", "damage", "blast", "halves", "target_unfired", "target_on_objective", "target_bunker", "flak",
	"charges", "closes", "stake",
	"march", "march_gain", "march_late", "march_fire", "march_threat", "assault", "assault_order_prospect", "assault_fire", "assault_gain",
	"overwatch", "overwatch_fire", "overwatch_goal", "overwatch_blast", "posted", "air_defence", "air_strike",
	"moves_first", "moves_first_attacker", "moves_first_last", "assaults_first",
	"reveals", "reveals_fire", "reveals_threat", "reveals_early", "reveals_claims", "reveals_dummy", "reveals_unopposed", "minefield",
	"short_edge", "corner_edge", "hold", "capture", "bunker", "kind_again", "objective_depth", "objective_apart", "objective_inland",
	"site_depth", "site_goal", "site_cover", "site_crowd", "trench", "wire", "lair_goal", "lair_cover", "lowers",
}

type row = [termCount]float32

// widest bounds a feature or term, whatever the armies.
const widest = 8

func bound(values []float32) {
	for i, v := range values {
		if v > widest || v < -widest {
			values[i] = min(max(v, -widest), widest)
		}
	}
}

func (s *state) MenuTerms(rows []float32) []float32 {
	s.Menu()
	s.takeSurvey()
	start := len(rows)
	rows = append(rows, make([]float32, len(s.menu)*termCount)...)
	var w weighing
	for i := range s.menu {
		s.weigh(&w, &s.menu[i], (*row)(rows[start+i*termCount:]))
	}
	bound(rows[start:])
	return rows
}

// A weighing is what the entries about one detachment share.
type weighing struct {
	d     int
	valid bool
	from  point
	// goal is goalCost where it stands, and leader its first unit that can move.
	goal   float32
	leader int
}

func (s *state) consider(w *weighing, d int) {
	if w.valid && w.d == d {
		return
	}
	*w = weighing{d: d, valid: true, from: s.sketches[d].at, leader: none}
	if s.isDue(d) {
		w.from = s.table().Centre()
	}
	s.weighObjectives(d, w.from)
	w.goal = s.goalCost(w.from)
	for u := s.rosters[d].end - 1; u >= s.rosters[d].first; u-- {
		w.leader = either(s.mobile(u), u, w.leader)
	}
}

func (s *state) weigh(w *weighing, e *entry, r *row) {
	switch a := &e.action; a.verb {
	case doHold, doMove, doCharge, doClose, doEnter:
		if s.rosters[a.who].class != flyer {
			s.consider(w, int(a.who))
			s.weighMove(w, a, r)
		}
	case doFly:
		s.weighFlight(a, r)
	case doShoot:
		s.weighShot(e, r)
	case doDeal:
		for n, die := range s.dealBy(a.word) {
			r[tDamage] += bit(int(die) >= s.armour(s.hand.victim(n))) * float32(s.worthOfHit(s.hand.victim(n), n/s.hand.victims.count)) / 100
		}
	case doFight:
		r[tStake] = winning[s.combatEdge(int(a.who))+7] - 0.5
	case doOrder:
		s.consider(w, int(a.who))
		s.weighOrder(w, order(a.word), r)
	case doReveal:
		s.weighReveal(w, a, r)
	case doFirst:
		r[either(s.stage == choosingMover, tMovesFirst, tAssaultsFirst)] = 1
		r[tMovesFirstAttacker], r[tMovesFirstLast] = r[tMovesFirst]*bit(s.seat == attacker), r[tMovesFirst]*bit(s.turn == s.turns)
	case doIntercept:
		r[tShoots] = 1
	case doMinefield:
		r[tMinefield] = 1
	case doCapture:
		r[tLowers] = bit(a.word == lower)
	case doEdge:
		r[tCornerEdge] = bit(front(a.word).isCorner())
		r[tShortEdge] = bit(!front(a.word).isCorner() && 2*s.halfSide(int(a.word)).Length() < max(s.size.X, s.size.Y))
	case doObjective:
		s.weighObjective(a, r)
	case doMarker, doDeploy, doTrench, doWire, doHide:
		s.weighSite(a, r)
	}
}

func (s *state) weighMove(w *weighing, a *action, r *row) {
	k, det := &s.sketches[w.d], &s.detachments[w.d]
	to := s.destination(w, a, r)
	o, fires := s.look(w.d, to, 0), det.order != march && !det.is(broken) && s.stage <= moving
	r[tFire] = o.fire * bit(fires) * either[float32](det.order == assault, 0.5, 1)
	r[tThreat], r[tLooming], r[tRisk] = o.threat*bit(s.stage <= moving), o.looming/2, o.risk
	settled := bit(s.stage == moving && s.first != k.seat)
	r[tFireSettled], r[tThreatSettled] = r[tFire]*settled, r[tThreat]*settled
	r[tProspect] = o.prospect * bit(s.stage == moving && (det.order == assault || k.class == engine))
	r[tFirefight], r[tCover], r[tEnemyNear] = o.firefight, o.cover*either(o.looming > 0, 0.5+k.infantry/2, 0.2), share(1-o.nearest/90)
	r[tSnapFire] = share((20-o.nearest)/10) * bit(a.verb == doMove && s.stage == moving) * k.frailty[0] * k.worth
	gain := (w.goal - s.goalCost(to)) / 20
	r[either(k.seat == attacker, tGoalAttacker, tGoalDefender)], r[tGoalLate] = gain, gain*s.progress()
	r[tClaims] = s.claims(w.d, to)
	r[tClaimsLast] = r[tClaims] * bit(s.turn == s.turns)
	r[tNearMarker] = bit(k.seat == attacker && s.markerWithin(to, near+spacing) != none)
	for _, o := range s.objectives {
		r[tCaptures] += bit(o.kind == captureIt && o.live() && to.Within(o.at, 2*cm)) * either[float32](k.seat == attacker, 1, 0.3)
	}
	if det.is(broken) {
		if v := s.nearest(k.seat.Other(), to, 2*near); v != none {
			r[tCutOff] = share((21-apart(to, s.units[v].at))/10) * k.worth * bit(a.verb == doMove || s.ask == askRetreat)
		}
	}
	r[tLoomingLate], r[tFriendNear] = r[tLooming]*s.progress(), o.friends
	r[tMounts] = bit(a.style&mounting != 0)
	r[tDismounts] = bit(a.style&dismounting != 0)
	r[tDismountsClose] = r[tDismounts] * max(share((60-o.nearest)/30), share((30-s.toObjective(to))/15))
}

// destination returns about where the middle of a detachment ends a move, and fills in the terms of the way there.
func (s *state) destination(w *weighing, a *action, r *row) point {
	k := &s.sketches[w.d]
	switch a.verb {
	case doEnter:
		_, goal := s.toGoal(a.at)
		return a.at.Towards(goal, min(s.rosters[w.d].pace, a.at.Dist(goal)))
	case doCharge, doClose:
		enemy := &s.sketches[a.target]
		distance := apart(k.at, enemy.at)
		move := min(k.speed, max(distance-17, 5))
		if r[tCloses], r[tStake] = 1, k.closeStake(enemy, distance); a.verb == doCharge {
			r[tCloses], r[tCharges], r[tStake] = 0, 1, either(distance < k.sweep+8, k.chargeStake(enemy, distance), r[tStake])
			move = min(either(distance < k.sweep+8, k.sweep, k.speed), max(distance-5, 0))
		}
		return k.at.Towards(enemy.at, table.FromInches(float64(move)))
	case doMove:
		to := a.at
		if s.ask == askRetreat && !w.from.Within(to, retreatMove) {
			to = w.from.Towards(to, retreatMove)
		}
		if r[tMoves] = 1; w.leader == none {
			return w.from
		}
		if free, blocked := s.groundAhead(w.leader, table.Segment{A: w.from, B: to}); blocked {
			r[tObstructed] = 1
			return w.from.Towards(to, (free+w.from.Dist(to))/2)
		}
		return to
	}
	return w.from
}

func (s *state) weighShot(e *entry, r *row) {
	f := s.aim(&e.action, e.volley)
	c := s.forecast(&e.action, &f)
	r[tShoots], r[tDamage], r[tBlast] = 1, float32(c.worth)/100, float32(c.blast)/2
	if e.atMarker {
		r[tBlast] /= 4
		return
	}
	target, det := &s.sketches[e.target], &s.detachments[e.target]
	if target.class == bunker {
		r[tBlast], r[tTargetBunker] = 0, r[tDamage]
		return
	}
	_, strength := s.survivors(int(e.target))
	spare := float32(strength-target.strength/2) * target.hitWorth
	r[tHalves] = bit(!det.is(halved)) * share(r[tDamage]/max(spare, 0.01)) * float32(target.value) / 4
	r[tTargetUnfired] = (r[tDamage] + r[tBlast]/4) * bit(!det.is(done|broken) && det.order != march)
	r[tTargetOnObjective] = r[tDamage] * share((30-target.toObjective)/15)
}

func (s *state) weighFlight(a *action, r *row) {
	k, facing := &s.sketches[a.who], table.Bearing(a.from, a.at)
	for e := range s.sketches {
		if enemy := &s.sketches[e]; enemy.present && enemy.seat != k.seat && facing.Arc(enemy.at.Sub(a.at)) == table.Front {
			r[tDamage] = max(r[tDamage], k.harm(enemy, apart(a.at, enemy.at), enemy.cover))
		}
	}
	r[tShoots] = bit(r[tDamage] > 0)
	r[tFlak] = share(float32(s.gauntlet(k.seat.Other(), table.Segment{A: a.from, B: a.at}))*k.frailty[0]/2) * k.worth
}

func (s *state) weighOrder(w *weighing, o order, r *row) {
	k := &s.sketches[w.d]
	distance, goal := s.toGoal(w.from)
	switch o {
	case march:
		far := w.from.Towards(goal, table.FromInches(float64(min(distance, 3*k.speed))))
		r[tMarch], r[tMarchGain] = 1, (min(distance, 3*k.speed)-min(distance, k.speed))/30
		r[tMarchLate] = r[tMarchGain] * share((distance-k.speed*float32(s.turns-s.turn))/20)
		r[tMarchFire], r[tMarchThreat] = s.look(w.d, w.from, k.speed).fire, s.look(w.d, far, 0).looming/2
	case assault:
		ahead := s.look(w.d, w.from, k.speed)
		r[tAssault], r[tAssaultProspect], r[tAssaultFire] = 1, ahead.prospect, ahead.fire
		r[tAssaultGain] = share((distance-k.speed)/20) * bit(ahead.nearest < 90)
	case overwatch:
		r[tOverwatch], r[tOverwatchFire] = 1, s.look(w.d, w.from, overwatchMove.Inches()).fire
		r[tOverwatchGoal], r[tOverwatchBlast] = share((distance-10)/30), 1-float32(s.chanceToLead(w.d))
	case flakWatch, bombard, intercept:
		r[tPosted], r[tAirDefence] = 1, bit(o != bombard)*s.airThreat(k.seat.Other())
	case groundAttack:
		for e := range s.sketches {
			r[tAirStrike] = max(r[tAirStrike], bit(s.sketches[e].present && s.rosters[e].seat != k.seat))
		}
	}
}

func (s *state) weighReveal(w *weighing, a *action, r *row) {
	d := s.under(int(a.target))
	if d == none {
		r[tRevealsDummy] = 1
		return
	}
	s.consider(w, d)
	s.weighOrder(w, order(a.word), r)
	early := s.stage <= choosingMover
	o := s.look(d, w.from, s.sketches[d].speed*bit(early))
	distance, _ := s.toGoal(w.from)
	r[tReveals], r[tRevealsFire], r[tRevealsThreat] = 1, o.fire*bit(s.ask == askShoot), o.threat*bit(s.stage <= shooting)
	r[tRevealsUnopposed] = bit(o.fire == 0 && distance <= near.Inches())
	r[tRevealsEarly] = bit(early) * share((distance-10)/30)
	r[tRevealsClaims] = bit(s.stage == rallying) * s.claims(d, w.from) * either[float32](s.turn == s.turns, 2, 0.5)
}

func (s *state) weighObjective(a *action, r *row) {
	kind := objectiveKind(a.word + 1)
	r[tHold], r[tCapture], r[tBunker] = bit(kind == takeAndHold), bit(kind == captureIt), bit(kind == destroyBunker)
	for _, o := range s.objectives {
		r[tKindAgain] += bit(o.kind == kind)
	}
	// What suits one side's objective is the opposite of what suits the other's.
	sign := s.favours(attacker)
	r[tObjectiveDepth], r[tObjectiveApart] = sign*s.beyondHalfway(a.at), sign*(s.toObjective(a.at)/40-1)*bit(len(s.objectives) > 0)
	r[tObjectiveInland] = sign * apart(a.at, s.nearestOn(s.entrance(defender), a.at)) / 30
	r[tSiteCover] = bit(s.groundAt(a.at)&givesCover != 0)
}

func (s *state) beyondHalfway(at point) float32 {
	return (s.depth(at) - s.depth(s.table().Centre())).Inches() / 40
}

func (s *state) weighSite(a *action, r *row) {
	at := a.at
	if a.verb == doHide {
		at = s.markers[a.target].at
	}
	r[tTrench], r[tWire] = bit(a.verb == doTrench), bit(a.verb == doWire)
	r[tSiteDepth], r[tSiteGoal] = s.beyondHalfway(at), share(1-s.toObjective(at)/40)
	r[tSiteCover] = float32(s.groundAt(at).shelter()) * either[float32](a.verb == doTrench, -1, 1)
	if a.verb == doHide {
		r[tLairGoal], r[tLairCover] = r[tSiteGoal], r[tSiteCover]*s.sketches[a.who].infantry
	}
	r[tSiteCrowd] = bit(a.verb == doMarker && s.markerWithin(at, snapRange) != none)
}
