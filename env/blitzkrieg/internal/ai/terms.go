package ai

import (
	"slices"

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
	// Orders that are given after the enemy has moved, and those that are declared.
	marchSettled, marchComing, assaultSettled, assaultSettledProspect, overwatchSettled, overwatchSettledFire float32
	overwatchComing, bombard, bombardFire, bombardGoal, flakGoal                                              float32
	// Drops, landings and lifts.
	drops, dropsAttacker, dropLosses, unloads, unloadGoal, unloadThreat, boards, highGround float32
	// Templates, weapons, flak, picked victims, re-rolls and works.
	friendlyFire, splash, oneWeapon, flakHits, flakKeeps, victimWorth, victimLeads, victimHalves, rerollGain float32
	worksLaid, workIdle                                                                                      float32
}

func (s *State) MenuTerms(rows []float32) []float32 {
	s.Menu()
	s.fillCache()
	start, width := len(rows), len(Terms.Menu)
	rows = slices.Grow(rows, width*len(s.menu))[:start+width*len(s.menu)]
	clear(rows[start:])
	added := feature.Rows[Row](rows[start:])
	var w detachmentContext
	for i := range s.menu {
		s.weigh(&w, &s.menu[i], &added[i])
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
	// ahead is its exposure with one move to come, if looked.
	ahead  exposure
	looked bool
}

// focus makes a context that of a detachment, unless it is already.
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
	if s.Ask == rules.AskMove && !s.choosesOrders() {
		s.distract(d)
	}
	if s.ToPlay == rules.Attacker && !s.choosesOrders() {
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
	case rules.DoHold, rules.DoMove, rules.DoBoard, rules.DoCharge, rules.DoClose, rules.DoEnter:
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
			if u := s.Kept.Victim(n); int(die) >= s.Armour(u) {
				r.damage -= s.favours(s.SeatOf(u)) * float32(s.worthOfHit(u, n/s.Kept.Victims.Count)) / 100
			}
		}
	case rules.DoDrop:
		r.drops, r.dropsAttacker = 1, feature.Flag(s.ToPlay == rules.Attacker)
	case rules.DoFlak:
		r.flakHits = feature.Share(float32(s.flakHits(a))) * float32(s.worthOfHit(int(a.Unit), 0)) / 50
		r.flakKeeps = feature.Flag(a.FlakDice > 0)
	case rules.DoStrike:
		s.weighVictim(a, r)
	case rules.DoReroll:
		win, tie := s.chancesOnReroll()
		r.rerollGain = float32(2*win+tie-1) - verdict(float32(s.combatLead()))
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
