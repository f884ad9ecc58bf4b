package ai

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/kit/feature"
)

// A menuRow is the figures of a menu entry. In the observation, the products among the script's terms follow it.
type menuRow struct {
	// What the entry does.
	buys, passes, choosesFirst, deploys, boards, leaves, moves, attacks, flies, keepsMove float32
	// The card that it buys, or the obstacles around the starting square that it takes.
	buysInfantry, buysVehicle, buysHovering, buysFlyby, buysCost, buysBargain, buysAgain, buysKindAgain float32
	buysNeededAntiAir, buysNeededCrew, buysUncrewed, buysWaste, startShelter                            float32
	// Its attack.
	hitChance, disableChance, damageWorth, disableWorth, silences, blastEnemies, blastFriends float32
	// Its flight.
	flakEarly, flakWorth float32
	// Where it leaves its unit.
	danger, dangerWorth, freshDanger, exposed, reprieve, gap, advance, stray, crowds, support, prospect float32
	meetsCrew                                                                                           float32
	// What entering or leaving does.
	crewGain, troopProspect, carrierDanger, carrierFlies, carrierIdles float32
	// What its attack adds to those still to come this turn.
	targetWounded, followUp, finishWorth, overkill, takesLead, winsOutright float32
	// What the enemy's next turn may do to its unit, once that has made any move that it keeps.
	lossChance, lossWorth, addedThreat, sureThreat, openThreat, airThreat, losesLead, losesOutright float32
	slack, elbowRoom                                                                                float32
}

// A liftRow is an entry's figures for getting troops to the fight, and for the order of flights.
// It ends the observation's row.
type liftRow struct {
	// The card that it buys.
	buysAirlift, buysUnarmed, buysReach, buysSpeed float32
	// What entering, leaving or deploying aboard does.
	neededAboard, carrierFlyby, airliftLastLegs float32
	// The berth that its aircraft ends on, and the fire that it draws from those still to fly.
	pickupGap, dropGap, dropProspect, drawsFire float32
}

// A row adds the figures that are the same across a menu, and scale others in the script's terms.
type row struct {
	menuRow
	liftRow
	stronger, behind, behindLate, urgent, wounded, airborne float32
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
	standing := s.evaluate(summaries)
	common := s.commonRow(&standing)
	for i := range s.Menu() {
		r := common
		s.describe(&r, &s.Entries[i], summaries)
		rows = r.appendTerms(rows, termFactors)
	}
	return rows
}
