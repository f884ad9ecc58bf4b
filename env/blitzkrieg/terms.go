package blitzkrieg

import "math"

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
	tFireOrdered
	tFireHalves
	tFireSiege
	tFireAttacker
	tComing
	tComingAdded
	tComingAttacker
	tHalvingRisk
	tCollapseRisk
	tLoomingMorale
	tLoomingAttacker
	tEnemyNearAttacker
	tMines
	tHazard
	tSnapOnTheWay
	tAmbush
	tReservesNear
	tHesitates
	tStraggles
	tCoverInfantry
	tCoverEntrenched
	tPoints
	tPointsLate
	tWins
	tIncome
	tOpenGoal
	tOpenGoalBehind
	// Shots, flights and dealing.
	tShoots
	tDamage
	tBlast
	tHalves
	tTargetUnfired
	tTargetOnObjective
	tTargetBunker
	tFlak
	tMoraleLoss
	tCollapses
	tSilences
	tCargo
	tFirerThreatened
	tClears
	tPopsUp
	// Assaults.
	tCharges
	tCloses
	tStake
	tFightOdds
	tFightWorth
	tFightMorale
	tFightClears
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
	tMarchAttacker
	tMarchClaims
	tMarchIdle
	tAssaultAttacker
	tAssaultClears
	tAssaultRiders
	tOverwatchAttacker
	tOverwatchForgoes
	tOverwatchLooming
	tOverwatchCover
	tOverwatchRiders
	tOverwatchClaims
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
	tCleanseDepth
	tCleanseApart
	tHoldCover
	termCount
)

var termNames = [termCount]string{
	"moves", "fire", "threat", "fire_settled", "threat_settled", "looming", "assault_risk", "assault_prospect", "firefight", "cover", "snap_fire", "enemy_near",
	"goal_attacker", "goal_defender", "goal_late", "claims", "claims_last", "captures", "obstructed", "near_marker", "cut_off", "looming_late", "friend_near",
	"mounts", "dismounts", "dismounts_close",
	"fire_ordered", "fire_halves", "fire_siege", "fire_attacker", "coming", "coming_added", "coming_attacker", "halving_risk", "collapse_risk",
	"looming_morale", "looming_attacker", "enemy_near_attacker", "mines", "hazard", "snap_on_the_way", "ambush", "reserves_near", "hesitates",
	"straggles", "cover_infantry", "cover_entrenched", "points_swing", "points_swing_late", "wins_on_points", "income", "open_goal", "open_goal_behind",
	"shoots", "damage", "blast", "halves", "target_unfired", "target_on_objective", "target_bunker", "flak",
	"morale_loss", "collapses", "silences", "cargo", "firer_threatened", "clears", "pops_up",
	"charges", "closes", "stake", "fight_odds", "fight_worth", "fight_morale", "fight_clears",
	"march", "march_gain", "march_late", "march_fire", "march_threat", "assault", "assault_order_prospect", "assault_fire", "assault_gain",
	"overwatch", "overwatch_fire", "overwatch_goal", "overwatch_blast", "posted", "air_defence", "air_strike",
	"march_attacker", "march_claims", "march_idle", "assault_attacker", "assault_clears", "assault_riders",
	"overwatch_attacker", "overwatch_forgoes", "overwatch_looming", "overwatch_cover", "overwatch_riders", "overwatch_claims",
	"moves_first", "moves_first_attacker", "moves_first_last", "assaults_first",
	"reveals", "reveals_fire", "reveals_threat", "reveals_early", "reveals_claims", "reveals_dummy", "reveals_unopposed", "minefield",
	"short_edge", "corner_edge", "hold", "capture", "bunker", "kind_again", "objective_depth", "objective_apart", "objective_inland",
	"site_depth", "site_goal", "site_cover", "site_crowd", "trench", "wire", "lair_goal", "lair_cover", "lowers",
	"cleanse_depth", "cleanse_apart", "hold_cover",
}

type row = [termCount]float32

// widest bounds a feature or term, whatever the armies.
const widest = 8

func bound(values []float32) {
	const sign = 1 << 31
	limit := math.Float32bits(widest)
	for i, v := range values {
		if math.Float32bits(v)&^sign > limit {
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
	// openGoal is toOpenGoal there.
	openGoal float32
	// hidden is the worth to be expected under each marker, and reserves that of the enemy still to come on.
	hidden, reserves float32
	// ahead is its outlook with one move to come, if looked.
	ahead  outlook
	looked bool
}

// focus makes a weighing that of a detachment, unless it is already.
func (s *state) focus(w *weighing, d int) {
	if w.valid && w.d == d {
		return
	}
	*w = weighing{d: d, valid: true, from: s.summaries[d].at, leader: none}
	if s.isDue(d) {
		w.from = s.table().Centre()
	}
	s.handicapObjectives(d, w.from)
	s.surveyContests(d)
	w.goal, w.openGoal = s.goalCost(w.from), s.toOpenGoal(w.from)
	clear(s.distractions)
	if s.ask == askMove {
		s.distract(d)
	}
	if s.seat == attacker && s.ask != askOrders {
		hidden := s.hiddenWorth()
		w.hidden, w.reserves = hidden/float32(max(s.markersUp(), 1)), 10*share((s.absentWorth(defender)-hidden)*100/float32(s.sides[defender].points))
	}
	for u := s.rosters[d].end - 1; u >= s.rosters[d].first; u-- {
		w.leader = either(s.mobile(u), u, w.leader)
	}
}

func (s *state) weigh(w *weighing, e *entry, r *row) {
	switch a := &e.action; a.verb {
	case doHold, doMove, doCharge, doClose, doEnter:
		if s.rosters[a.who].class != flyer {
			s.focus(w, int(a.who))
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
		s.focus(w, int(a.who))
		s.weighFight(int(a.who), s.stage == closeCombats, r)
	case doOrder:
		s.focus(w, int(a.who))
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
