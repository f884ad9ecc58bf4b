package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Row is the figures of a menu entry, for the script and for a network alike.
type Row struct {
	// Moves, and entry points.
	moves, fire, threat, fireSettled, threatSettled, looming, assaultRisk, assaultProspect, firefight    float32
	cover, snapFire, enemyNear, goalAttacker, goalDefender, goalLate, claims, claimsLast, captures       float32
	obstructed, nearMarker, cutOff, loomingLate, friendNear, mounts, dismounts, dismountsClose           float32
	fireOrdered, fireHalves, fireSiege, fireAttacker, coming, comingAdded, comingAttacker, halvingRisk   float32
	collapseRisk, loomingMorale, loomingAttacker, enemyNearAttacker, mines, hazard, snapOnTheWay, ambush float32
	reservesNear, hesitates, straggles, coverInfantry, coverEntrenched, pointsSwing, pointsSwingLate     float32
	WinsOnPoints, income, openGoal, openGoalBehind                                                       float32
	// Shots, flights and dealing.
	shoots, damage, blast, halves, targetUnfired, targetOnObjective, targetBunker, flak, moraleLoss float32
	collapses, silences, cargo, firerThreatened, clears, popsUp                                     float32
	// Assaults.
	charges, closes, stake, FightOdds, fightWorth, fightMorale, fightClears float32
	// Orders.
	march, marchGain, marchLate, marchFire, marchThreat, assault, assaultOrderProspect, assaultFire     float32
	assaultGain, overwatch, overwatchFire, overwatchGoal, overwatchBlast, posted, airDefence, airStrike float32
	marchAttacker, marchClaims, marchIdle, assaultAttacker, assaultClears, assaultRiders                float32
	overwatchAttacker, overwatchForgoes, overwatchLooming, overwatchCover, overwatchRiders              float32
	overwatchClaims                                                                                     float32
	// Initiative.
	movesFirst, movesFirstAttacker, movesFirstLast, assaultsFirst float32
	// Markers.
	reveals, revealsFire, revealsThreat, revealsEarly, revealsClaims, revealsDummy, revealsUnopposed float32
	minefield                                                                                        float32
	// The set-up.
	shortEdge, cornerEdge, hold, capture, bunker, kindAgain, objectiveDepth, objectiveApart       float32
	objectiveInland, siteDepth, siteGoal, siteCover, siteCrowd, trench, wire, lairGoal, lairCover float32
	lowers, cleanseDepth, cleanseApart, holdCover                                                 float32
}

func (s *State) MenuTerms(rows []float32) []float32 {
	s.Menu()
	s.fillCache()
	start := len(rows)

	var w detachmentContext
	for i := range s.menu {
		var r Row
		s.weigh(&w, &s.menu[i], &r)
		rows = feature.Append(rows, &r)
	}
	feature.Bound(rows[start:])
	return rows
}

// A detachmentContext is what the entries about one detachment share.
type detachmentContext struct {
	d     int
	valid bool
	from  table.Point
	// goal is goalCost where it stands, and leader its first unit that can move.
	goal   float32
	leader int
	// openGoal is toOpenGoal there.
	openGoal float32
	// hidden is the worth to be expected under each marker, and reserves that of the enemy still to come on.
	hidden, reserves float32
	// ahead is its outlook with one move to come, if looked.
	ahead  exposure
	looked bool
}

// focus makes a weighing that of a detachment, unless it is already.
func (s *State) focus(w *detachmentContext, d int) {
	if w.valid && w.d == d {
		return
	}
	*w = detachmentContext{d: d, valid: true, from: s.summaries[d].at, leader: rules.None}
	if s.IsDue(d) {
		w.from = s.Table.Centre()
	}
	s.handicapObjectives(d, w.from)
	s.findContests(d)
	w.goal, w.openGoal = s.goalCost(w.from), s.toOpenGoal(w.from)
	clear(s.distractions)
	if s.Ask == rules.AskMove {
		s.distract(d)
	}
	if s.ToPlay == rules.Attacker && s.Ask != rules.AskOrders {
		hidden := s.hiddenWorth()
		w.hidden = hidden / float32(max(s.MarkersUp(), 1))
		w.reserves = 10 * feature.Share(
			(s.absentWorth(rules.Defender)-hidden)*100/float32(s.Sides[rules.Defender].Points))
	}
	for u := s.Rosters[d].End - 1; u >= s.Rosters[d].First; u-- {
		w.leader = cond.If(s.Mobile(u), u, w.leader)
	}
}

func (s *State) weigh(w *detachmentContext, e *entry, r *Row) {
	switch a := &e.Action; a.Verb {
	case rules.DoHold, rules.DoMove, rules.DoCharge, rules.DoClose, rules.DoEnter:
		if s.Rosters[a.Who].Class != rules.Flyer {
			s.focus(w, int(a.Who))
			s.weighMove(w, a, r)
		}
	case rules.DoFly:
		s.weighFlight(a, r)
	case rules.DoShoot:
		s.weighShot(e, r)
	case rules.DoDeal:
		for n, die := range s.DealBy(a.Word) {
			r.damage += feature.Flag(int(die) >= s.Armour(s.Kept.Victim(n))) * float32(
				s.worthOfHit(s.Kept.Victim(n), n/s.Kept.Victims.Count)) / 100
		}
	case rules.DoFight:
		r.stake = Winning[s.CombatEdge(int(a.Who))+7] - 0.5
		s.focus(w, int(a.Who))
		s.weighFight(int(a.Who), s.Stage == rules.CloseCombats, r)
	case rules.DoOrder:
		s.focus(w, int(a.Who))
		s.weighOrder(w, rules.Order(a.Word), r)
	case rules.DoReveal:
		s.weighReveal(w, a, r)
	case rules.DoFirst:
		r.movesFirst = feature.Flag(s.Stage == rules.ChoosingMover)
		r.assaultsFirst = feature.Flag(s.Stage != rules.ChoosingMover)
		r.movesFirstAttacker = r.movesFirst * feature.Flag(s.ToPlay == rules.Attacker)
		r.movesFirstLast = r.movesFirst * feature.Flag(s.Turn == s.Turns)
	case rules.DoIntercept:
		r.shoots = 1
	case rules.DoMinefield:
		r.minefield = 1
	case rules.DoCapture:
		r.lowers = feature.Flag(a.Word == rules.Lower)
	case rules.DoEdge:
		r.cornerEdge = feature.Flag(rules.Front(a.Word).IsCorner())
		r.shortEdge = feature.Flag(!rules.Front(a.Word).IsCorner() &&
			2*s.HalfSide(int(a.Word)).Length() < max(s.Table.Max.X, s.Table.Max.Y))
	case rules.DoObjective:
		s.weighObjective(a, r)
	case rules.DoMarker, rules.DoDeploy, rules.DoTrench, rules.DoWire, rules.DoHide:
		s.weighSite(a, r)
	}
}
