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
	moves             float32 `about:"1 for a move."`
	fire              float32 `about:"The worth that its best shot takes from where it ends, if it may fire."`
	threat            float32 `about:"The worth that the enemy's shots take from it there."`
	fireSettled       float32 `about:"fire, if the enemy has already moved."`
	threatSettled     float32 `about:"threat, if the enemy has already moved."`
	looming           float32 `about:"Half the worth that the enemy's shots take after another move."`
	assaultRisk       float32 `about:"What the enemy's best assault on it stands to gain."`
	assaultProspect   float32 `about:"What its own best assault from there stands to gain."`
	firefight         float32 `about:"What it stands to gain by firefights with enemies in range."`
	cover             float32 `about:"Its cover there, counting more for infantry and under threat."`
	snapFire          float32 `about:"The worth that it risks by ending near Snap Fire range."`
	enemyNear         float32 `about:"1 next to an enemy, falling to 0 at 90 cm."`
	goalAttacker      float32 `about:"For the attacker, how much nearer its goal it gets, over 20 cm."`
	goalDefender      float32 `about:"For the defender, how much nearer its goal it gets, over 20 cm."`
	goalLate          float32 `about:"That gain for either, times progress."`
	claims            float32 `about:"The objectives that it would control and no friend would."`
	claimsLast        float32 `about:"claims, in the last turn only."`
	captures          float32 `about:"The objectives to be captured that it ends on; 0.3 each for the defender."`
	obstructed        float32 `about:"1 if the ground stops it short."`
	nearMarker        float32 `about:"1 if an attacker ends near enough to reveal a marker."`
	cutOff            float32 `about:"The worth that a broken detachment risks by ending near an enemy."`
	loomingLate       float32 `about:"looming times progress."`
	friendNear        float32 `about:"1 next to a friend, falling to 0 at 50 cm."`
	mounts            float32 `about:"1 if its troops mount their transports."`
	dismounts         float32 `about:"1 if its troops dismount."`
	dismountsClose    float32 `about:"dismounts times how near an enemy or an objective is."`
	fireOrdered       float32 `about:"Twice its best shot, at the share of its fire that its orders allow."`
	fireHalves        float32 `about:"Half the most morale that its fire may cost an enemy."`
	fireSiege         float32 `about:"Twice its best shot at a bunker, as its orders allow."`
	fireAttacker      float32 `about:"fire_ordered, for the attacker only."`
	coming            float32 `about:"Twice the worth that enemy fire takes from it in this turn."`
	comingAdded       float32 `about:"The part of coming that could not as well be spent on its friends."`
	comingAttacker    float32 `about:"coming, for the attacker only."`
	halvingRisk       float32 `about:"Half the morale that it may lose by being halved by that fire."`
	collapseRisk      float32 `about:"Twice the share of the army's morale that this is."`
	loomingMorale     float32 `about:"A quarter of the morale that fire in the next turn may cost it."`
	loomingAttacker   float32 `about:"looming, for the attacker only."`
	enemyNearAttacker float32 `about:"enemy_near, for the attacker only."`
	mines             float32 `about:"The worth that it risks in a minefield on the way."`
	hazard            float32 `about:"How much dangerous ground its vehicles cross, from 0 to 1."`
	snapOnTheWay      float32 `about:"The worth that it risks to Snap Fire on the way."`
	ambush            float32 `about:"The worth expected under the markers near where it ends."`
	reservesNear      float32 `about:"The enemy's Reserves, weighted by how near their edge it ends."`
	hesitates         float32 `about:"The chance that it fails the test to move."`
	straggles         float32 `about:"How far the point is beyond its move, from 0 to 1."`
	coverInfantry     float32 `about:"Its cover there, times its share of infantry."`
	coverEntrenched   float32 `about:"Its share of infantry, if it ends in fortifications."`
	pointsSwing       float32 `about:"A quarter of the gain in the lead in victory points."`
	pointsSwingLate   float32 `about:"points_swing times the square of progress."`
	WinsOnPoints      float32 `about:"In the last turn, the chance that it turns a loss on points into a win."`
	income            float32 `about:"Half the gain in the morale that objectives give each turn."`
	openGoal          float32 `about:"How much nearer it gets to an objective left to it, over 20 cm."`
	openGoalBehind    float32 `about:"open_goal times progress, unless the seat leads on points."`

	// Shots, flights and dealing.
	shoots            float32 `about:"1 for a shot, an interception, or a flight with a target."`
	damage            float32 `about:"The worth that it is expected to destroy."`
	blast             float32 `about:"Half the Blast markers that it is expected to place."`
	halves            float32 `about:"How near it comes to halving its target, times the morale at stake."`
	targetUnfired     float32 `about:"Its damage and Blast markers, if the target has yet to fire."`
	targetOnObjective float32 `about:"damage, as far as the target is near an objective."`
	targetBunker      float32 `about:"damage, if the target is a bunker."`
	flak              float32 `about:"The worth that a flight risks to flak."`
	moraleLoss        float32 `about:"Half the morale that it is expected to cost the enemy."`
	collapses         float32 `about:"An estimate of the chance that it ends the enemy's morale."`
	silences          float32 `about:"The enemy fire still to come that it prevents."`
	cargo             float32 `about:"damage times the target's riders for each other unit."`
	firerThreatened   float32 `about:"Its effect, times the share of the firer that enemy fire may yet take."`
	clears            float32 `about:"The chance to destroy a bunker or a holder of an objective, more if late."`
	popsUp            float32 `about:"1 for a pop-up attack."`

	// Assaults.
	charges     float32 `about:"1 for a charge into close combat."`
	closes      float32 `about:"1 for closing to a firefight."`
	stake       float32 `about:"What the assault roughly stands to gain."`
	FightOdds   float32 `about:"The chance of winning the combat, from -1 to 1."`
	fightWorth  float32 `about:"Twice the worth that the enemy should lose in it, less the own."`
	fightMorale float32 `about:"Half the morale that the enemy should lose in it, less the own."`
	fightClears float32 `about:"The gain in troops driven from objectives, more if late."`

	// Orders.
	march                float32 `about:"1 for March orders."`
	marchGain            float32 `about:"How much further a March takes it towards its goal, over 30 cm."`
	marchLate            float32 `about:"march_gain, as far as it would not otherwise arrive in time."`
	marchFire            float32 `about:"The best shot that a March gives up."`
	marchThreat          float32 `about:"looming, where the March would end."`
	assault              float32 `about:"1 for Assault orders."`
	assaultOrderProspect float32 `about:"What its best assault after a move stands to gain."`
	assaultFire          float32 `about:"The best shot after a move, of which Assault orders give up half."`
	assaultGain          float32 `about:"How far its goal is beyond one move, if an enemy is near."`
	overwatch            float32 `about:"1 for Overwatch orders."`
	overwatchFire        float32 `about:"Its best shot on Overwatch."`
	overwatchGoal        float32 `about:"How far from its goal Overwatch leaves it, from 0 to 1."`
	overwatchBlast       float32 `about:"On Overwatch, the chance that it would fail a Leadership test."`
	posted               float32 `about:"1 for orders to watch for flyers, bombard or intercept."`
	airDefence           float32 `about:"1 for flak or interception orders while enemy flyers can attack."`
	airStrike            float32 `about:"1 for ground attack orders while an enemy is on the table."`
	marchAttacker        float32 `about:"march, for the attacker only."`
	marchClaims          float32 `about:"Whether only a March reaches an open objective, more if late."`
	marchIdle            float32 `about:"1 for a March that gives up no shot."`
	assaultAttacker      float32 `about:"assault, for the attacker only."`
	assaultClears        float32 `about:"Whether an assault could take an objective when behind, more if late."`
	assaultRiders        float32 `about:"For Assault orders, the share of its units that ride."`
	overwatchAttacker    float32 `about:"overwatch, for the attacker only."`
	overwatchForgoes     float32 `about:"Three times how much better its shot would be after a full move."`
	overwatchLooming     float32 `about:"A quarter of the morale that staying on Overwatch may cost it."`
	overwatchCover       float32 `about:"For Overwatch, its cover times its share of infantry."`
	overwatchRiders      float32 `about:"For Overwatch, the share of its units that ride."`
	overwatchClaims      float32 `about:"Whether Overwatch gives up an objective in reach, more if late."`

	// Initiative.
	movesFirst         float32 `about:"1 for choosing to move first."`
	movesFirstAttacker float32 `about:"moves_first, for the attacker only."`
	movesFirstLast     float32 `about:"moves_first, in the last turn only."`
	assaultsFirst      float32 `about:"1 for choosing to go first in another phase."`

	// Markers.
	reveals          float32 `about:"1 for revealing a hidden detachment."`
	revealsFire      float32 `about:"Its best shot, if it is revealed to shoot."`
	revealsThreat    float32 `about:"The worth that enemy fire may then take from it this turn."`
	revealsEarly     float32 `about:"Before moves, how far it is from its goal, from 0 to 1."`
	revealsClaims    float32 `about:"In the Rally phase, the objectives that it would control."`
	revealsDummy     float32 `about:"1 for revealing a marker with nothing under it."`
	revealsUnopposed float32 `about:"1 if it has no shot, and is at its goal."`
	minefield        float32 `about:"1 for declaring a minefield."`

	// The set-up.
	shortEdge       float32 `about:"1 for attacking from a short edge."`
	cornerEdge      float32 `about:"1 for attacking from a corner."`
	hold            float32 `about:"1 for an objective to take and hold."`
	capture         float32 `about:"1 for an objective to capture."`
	bunker          float32 `about:"1 for a bunker to destroy."`
	kindAgain       float32 `about:"How many objectives are of this kind already, over the seat's number."`
	objectiveDepth  float32 `about:"How far beyond halfway it is, over 40 cm; negated for the defender."`
	objectiveApart  float32 `about:"How far it is from other objectives; negated for the defender."`
	objectiveInland float32 `about:"How far it is from the defender's edge; negated for the defender."`
	siteDepth       float32 `about:"How far the site is beyond the halfway line, over 40 cm."`
	siteGoal        float32 `about:"1 for a site at an objective, falling to 0 at 40 cm."`
	siteCover       float32 `about:"The shelter that the ground gives there; negated for a trench."`
	siteCrowd       float32 `about:"1 for a marker within 10 cm of another."`
	trench          float32 `about:"1 for laying a trench."`
	wire            float32 `about:"1 for laying wire."`
	lairGoal        float32 `about:"site_goal, for hiding a detachment under a marker."`
	lairCover       float32 `about:"site_cover times the share of infantry, for hiding a detachment."`
	lowers          float32 `about:"1 for using a captured objective to lower the enemy's morale."`
	cleanseDepth    float32 `about:"objective_depth negated, for an objective to cleanse."`
	cleanseApart    float32 `about:"objective_apart negated, for an objective to cleanse."`
	holdCover       float32 `about:"1 for an objective to take and hold that is in cover."`

	// Orders that are given after the enemy has moved, and those that are declared.
	marchSettled           float32 `about:"march, if the enemy has already moved."`
	marchComing            float32 `about:"coming, where the March would end."`
	assaultSettled         float32 `about:"assault, if the enemy has already moved."`
	assaultSettledProspect float32 `about:"assault_order_prospect, if the enemy has already moved."`
	overwatchSettled       float32 `about:"overwatch, if the enemy has already moved."`
	overwatchSettledFire   float32 `about:"overwatch_fire, if the enemy has already moved."`
	overwatchComing        float32 `about:"coming, for staying on Overwatch."`
	bombard                float32 `about:"1 for a preparatory bombardment."`
	bombardFire            float32 `about:"The best shot of the detachment that would bombard."`
	bombardGoal            float32 `about:"How far from its goal bombarding leaves it, from 0 to 1."`
	flakGoal               float32 `about:"How far from its goal flak orders leave it, from 0 to 1."`

	// Drops, landings and lifts.
	drops         float32 `about:"1 for choosing to arrive in drop pods."`
	dropsAttacker float32 `about:"drops, for the attacker only."`
	dropLosses    float32 `about:"The worth that a drop at this point is expected to lose."`
	unloads       float32 `about:"1 if flyers land their troops, or are ordered out and could."`
	unloadGoal    float32 `about:"1 for a landing at an objective, falling to 0 at 40 cm."`
	unloadThreat  float32 `about:"The enemy's fire on the landed troops, less their gain by firefights."`
	boards        float32 `about:"1 for boarding another detachment."`
	highGround    float32 `about:"1 if a detachment with a range over 30 cm ends on a hill."`

	// Templates, weapons, flak, picked victims, re-rolls and works.
	friendlyFire float32 `about:"The own worth that its template is expected to destroy."`
	splash       float32 `about:"The worth of other enemies that its template is expected to destroy."`
	oneWeapon    float32 `about:"1 if only some of its weapons fire."`
	flakHits     float32 `about:"Twice the worth that the flak takes from this flyer."`
	flakKeeps    float32 `about:"1 if only some of the flak dice are spent on it."`
	victimWorth  float32 `about:"Twice the worth that a hit on the picked unit takes."`
	victimLeads  float32 `about:"1 if the picked unit is its detachment's HQ."`
	victimHalves float32 `about:"A quarter of the morale that the hit may cost by halving."`
	rerollGain   float32 `about:"The gain in the combat's result from rolling again."`
	worksLaid    float32 `about:"For a trench or wire, how many are laid already, from 0 to 1."`
	workIdle     float32 `about:"1 for a trench or wire of the least length."`
}

func (s *State) MenuTerms(rows []float32) []float32 { return s.appendMenu(rows, nil) }

// appendMenu appends a row for each entry, of which a part of [env.Reads] tells the features that are wanted.
func (s *State) appendMenu(rows, reads []float32) []float32 {
	s.Menu()
	s.fillCache()
	s.reads = feature.Read[Row](reads)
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
