package ai

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/kit/feature"
)

// A menuRow is the figures of a menu entry. In the observation, the products among the script's terms follow it.
type menuRow struct {
	// What the entry does.
	buys         float32 `about:"1 for buying a card."`
	passes       float32 `about:"1 for holding, ending or declining."`
	choosesFirst float32 `about:"1 for taking the first turn."`
	deploys      float32 `about:"1 for deploying a unit."`
	boards       float32 `about:"1 for entering a carrier, or deploying in one."`
	leaves       float32 `about:"1 for leaving a carrier."`
	moves        float32 `about:"1 if the unit moves."`
	attacks      float32 `about:"1 if the unit attacks."`
	flies        float32 `about:"1 for a flight across the map."`
	keepsMove    float32 `about:"1 for an attack after which the unit can still move."`

	// The card that it buys, or the obstacles around the starting square that it takes.
	buysInfantry      float32 `about:"1 for buying infantry."`
	buysVehicle       float32 `about:"1 for buying a vehicle."`
	buysHovering      float32 `about:"1 for buying a hovering aircraft."`
	buysFlyby         float32 `about:"1 for buying a flyby aircraft."`
	buysCost          float32 `about:"The card's worth."`
	buysBargain       float32 `about:"The card's strength for its cost, against the mean of its list."`
	buysAgain         float32 `about:"Twice the share of the money already spent on this card."`
	buysKindAgain     float32 `about:"Twice the share of the money already spent on this kind of unit."`
	buysNeededAntiAir float32 `about:"For a card with anti-air, how little of that has been bought."`
	buysNeededCrew    float32 `about:"For infantry while crews are short, how cheap a troop it is."`
	buysUncrewed      float32 `about:"The share of a crew that the money left afterwards cannot buy."`
	buysWaste         float32 `about:"The money that would be left over at the end of the buying."`
	startShelter      float32 `about:"The obstacles within 5 squares of the starting square, over 16."`

	// Its attack.
	hitChance     float32 `about:"The chance that the attack hits."`
	disableChance float32 `about:"The chance that the attack disables its target."`
	damageWorth   float32 `about:"Three times the worth of the damage that it is expected to do."`
	disableWorth  float32 `about:"Twice the worth that it is expected to disable."`
	silences      float32 `about:"The share of the target's hit points taken, times its punch."`
	blastEnemies  float32 `about:"Three times the gain of its blast on other enemies."`
	blastFriends  float32 `about:"Three times the worth that its blast takes from friends."`

	// Its flight.
	flakEarly float32 `about:"The share of its hit points lost to free attacks before its own."`
	flakWorth float32 `about:"The worth that it loses to all the free attacks on its flight."`

	// Where it leaves its unit.
	danger      float32 `about:"Half the share of its hit points lost if every enemy that can attacks."`
	dangerWorth float32 `about:"The worth of that loss."`
	freshDanger float32 `about:"The gain on it of enemies that have no other target."`
	exposed     float32 `about:"1 if any enemy could attack it there."`
	reprieve    float32 `about:"The share of its hit points that disabling its target would save."`
	gap         float32 `about:"The length of its way to the nearest goal, over 16 squares."`
	advance     float32 `about:"How much shorter that way gets, over 8 squares."`
	stray       float32 `about:"Its distance from the middle of its friends, over 10 squares."`
	crowds      float32 `about:"1 if one enemy blast could catch it and a friend."`
	support     float32 `about:"The friends within 3 squares, over 4."`
	prospect    float32 `about:"Twice the gain of its best attack from there, after another move."`
	meetsCrew   float32 `about:"1 if it ends where a troop and a vehicle short of crew can join."`

	// What entering or leaving does.
	crewGain      float32 `about:"The worth of the carrier that the change of crew puts to use."`
	troopProspect float32 `about:"The gain that the troop has on foot; negative if it leaves."`
	carrierDanger float32 `about:"The share of its hit points that the carrier risks; negative if it leaves."`
	carrierFlies  float32 `about:"1 for entering an aircraft, and -1 for leaving one."`
	carrierIdles  float32 `about:"The gain of the attack that the carrier loses by it; negative if it wins one."`

	// What its attack adds to those still to come this turn.
	targetWounded float32 `about:"The share of its hit points that the target has lost."`
	followUp      float32 `about:"Half the share of the target's hit points that friends can still take."`
	finishWorth   float32 `about:"The worth that it adds to friends' chance of disabling the target."`
	overkill      float32 `about:"hit_chance times the chance that friends disable the target anyway."`
	takesLead     float32 `about:"The chance of a kill that takes the lead, times twice urgency."`
	winsOutright  float32 `about:"The chance of disabling the last unit that keeps the enemy in the game."`

	// What the enemy's next turn may do to its unit, once that has made any move that it keeps.
	lossChance    float32 `about:"The chance that the enemy's reply disables the unit."`
	lossWorth     float32 `about:"That chance times twice the worth that would be lost."`
	addedThreat   float32 `about:"How far enemies' gains on it exceed their best on its friends."`
	sureThreat    float32 `about:"The same, against only the friends that cannot move away."`
	openThreat    float32 `about:"The gains of enemies that reach it without moving, past no screen."`
	airThreat     float32 `about:"The gain on it of an enemy flight, less what guns nearby deter."`
	losesLead     float32 `about:"The chance of a loss that gives up the lead, times twice urgency."`
	losesOutright float32 `about:"The chance of losing the last unit that keeps the seat in the game."`
	slack         float32 `about:"How far it is outside the nearest enemy's reach, over 4 squares."`
	elbowRoom     float32 `about:"How far it is from the map's edges, from 0 to 1."`
}

// A liftRow is an entry's figures for weighing a card, for getting troops to the fight, and for the order of flights.
// It ends the observation's row.
type liftRow struct {
	// The card that it buys.
	buysAirlift     float32 `about:"1 for buying a flyby aircraft with seats."`
	buysUnarmed     float32 `about:"1 for buying a card without weapons."`
	buysReach       float32 `about:"The card's range against one of 6, from -1 to 1."`
	buysSpeed       float32 `about:"The card's Speed against one of 4, from -1 to 1."`
	buysDeals       float32 `about:"Twice the root of the mean enemy cost that one attack by the card destroys, over its own cost."`
	buysSuffers     float32 `about:"Twice the root of the mean share of the card that an enemy of its cost destroys in one attack."`
	buysCountered   float32 `about:"The same for the enemy card that does best against it."`
	buysUntouched   float32 `about:"The share of the enemy's cards that cannot harm it."`
	buysHarmless    float32 `about:"The share of the enemy's cards that it cannot harm."`
	buysOutreach    float32 `about:"Its Speed and range on the ground against the enemy list's best, from -1 to 1."`
	buysBestBargain float32 `about:"Twice how far its bargain is below the best in its list."`

	// What entering, leaving or deploying aboard does.
	neededAboard    float32 `about:"In deployment, 1 if no spare troop could crew the vehicle later."`
	carrierFlyby    float32 `about:"1 for entering a flyby aircraft, and -1 for leaving one."`
	airliftLastLegs float32 `about:"carrier_flyby over the number of units that keep the seat in the game."`

	// The berth that its aircraft ends on, and the fire that it draws from those still to fly.
	pickupGap    float32 `about:"An empty aircraft's distance from own troops afterwards, over 16."`
	dropGap      float32 `about:"A laden aircraft's distance from the enemy afterwards, over 16."`
	dropProspect float32 `about:"Twice the gains that its troops would have on leaving there."`
	drawsFire    float32 `about:"The worth of the free attacks that it draws from a later flight."`
}

// A row adds the figures that are the same across a menu, and scale others in the script's terms.
type row struct {
	menuRow
	liftRow
	stronger   float32 `about:"attrition_ratio"`
	behind     float32 `about:"1 unless the seat leads in cost"`
	behindLate float32 `about:"lateness, or 0 if the seat leads in cost"`
	urgent     float32 `about:"urgency"`
	wounded    float32 `about:"the share of its hit points that the unit has lost"`
	airborne   float32 `about:"1 for an aircraft"`
}

// termNames names the script's terms. Each is a figure of a row, or the product of two.
var termNames = []string{
	"buys", "buys_vehicle", "buys_hovering", "buys_flyby", "buys_cost", "buys_bargain", "buys_again",
	"buys_kind_again", "buys_needed_anti_air", "buys_needed_crew", "buys_uncrewed", "buys_waste", "chooses_first",
	"start_shelter", "deploys*gap", "deploys*danger", "boards", "leaves", "crew_gain", "troop_prospect",
	"carrier_danger", "carrier_flies", "moves", "attacks", "keeps_move", "disable_chance", "damage_worth",
	"disable_worth", "silences", "blast_enemies", "blast_friends", "flies", "flak_early", "flak_worth", "danger",
	"danger_worth", "fresh_danger", "exposed", "reprieve", "danger*wounded", "danger_worth*stronger", "advance",
	"advance*stronger", "advance*behind", "advance*behind_late", "advance*airborne", "danger_worth*behind",
	"danger_worth*behind_late", "fresh_danger*behind_late", "flak_worth*behind", "prospect*behind", "stray*behind",
	"stray", "crowds", "support", "prospect", "meets_crew", "carrier_idles", "target_wounded", "follow_up",
	"finish_worth", "overkill", "takes_lead", "wins_outright", "loss_chance", "loss_worth", "added_threat",
	"sure_threat", "open_threat", "air_threat", "loses_lead", "loses_outright", "slack", "elbow_room",
	"added_threat*behind_late", "added_threat*stronger", "damage_worth*urgent", "buys_infantry*buys_cost",
	"buys_airlift", "buys_unarmed", "needed_aboard", "carrier_flyby", "airlift_last_legs", "pickup_gap", "drop_gap",
	"drop_prospect", "draws_fire", "buys_reach", "buys_speed",
}

// productNames names the terms that are not a figure already.
var productNames = slices.DeleteFunc(slices.Clone(termNames),
	func(name string) bool { return !strings.Contains(name, "*") })

var termFactors, productFactors = factorsOf(termNames), factorsOf(productNames)

// factorsOf returns the places in a row of each term's two factors. The second is -1 if there is only one.
func factorsOf(terms []string) (factors [][2]int) {
	figures := feature.Names[row]()
	for _, term := range terms {
		first, second, _ := strings.Cut(term, "*")
		factors = append(factors, [2]int{slices.Index(figures, first), slices.Index(figures, second)})
	}
	return factors
}

// aboutProducts returns a sentence for each of the productNames. It explains the factors that are no column.
func aboutProducts() (sentences []string) {
	names, about := feature.Names[row](), feature.About[row]()
	columns := len(feature.Names[menuRow]()) + len(feature.Names[liftRow]())
	for _, f := range productFactors {
		second := names[f[1]]
		if f[1] >= columns {
			second = about[f[1]]
		}
		sentences = append(sentences, names[f[0]]+" times "+second+".")
	}
	return sentences
}

func (r *row) appendTerms(to []float32, factors [][2]int) []float32 {
	figures := feature.Values(r)
	to = slices.Grow(to, len(factors))[:len(to)+len(factors)]
	fresh := to[len(to)-len(factors):]
	for i, f := range factors {
		fresh[i] = figures[f[0]]
		if f[1] >= 0 {
			fresh[i] *= figures[f[1]]
		}
	}
	return to
}

// commonRow returns the columns that are the same across the menu.
func (s *State) commonRow(standing *evaluationRow) row {
	trails := feature.Flag(standing.costLead <= 0)
	return row{
		stronger: standing.attritionRatio, behind: trails, behindLate: trails * s.lateness(),
		urgent: s.work.stakes.urgency(),
	}
}

func (s *State) MenuTerms(rows []float32) []float32 {
	summaries := s.scan()
	s.work.reads = *feature.Read[liftRow](nil)
	standing := s.evaluate(summaries)
	common := s.commonRow(&standing)
	for i := range s.Menu() {
		r := common
		s.describe(&r, &s.Entries[i], summaries)
		rows = r.appendTerms(rows, termFactors)
	}
	return rows
}
