package battle

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/floats"
)

// A column is one figure about a menu entry. The first menuFeatures of them are
// the observation's menu row; the script's terms draw on them all.
type column uint8

const (
	// What the entry does.
	buys column = iota
	passes
	choosesFirst
	deploys
	boards
	leaves
	moves
	attacks
	flies
	keepsMove
	// The card that it buys, or the obstacles around the starting square that it takes.
	buysInfantry
	buysVehicle
	buysHovering
	buysFlyby
	buysCost
	buysBargain
	buysAgain
	buysKindAgain
	buysNeededAntiAir
	buysNeededCrew
	buysUncrewed
	buysWaste
	startShelter
	// Its attack.
	hitChance
	disableChance
	damageWorth
	disableWorth
	silences
	blastEnemies
	blastFriends
	// Its flight.
	flakEarly
	flakWorth
	// Where it leaves its unit.
	danger
	dangerWorth
	freshDanger
	exposed
	reprieve
	gap
	advance
	stray
	crowds
	support
	prospect
	meetsCrew
	// What entering or leaving does.
	crewGain
	troopProspect
	carrierDanger
	carrierFlies
	carrierIdles
	// What its attack adds to those still to come this turn.
	targetWounded
	followUp
	finishWorth
	overkill
	takesLead
	winsOutright
	// What the enemy's next turn may do to its unit, once that has made any move that it keeps.
	lossChance
	lossWorth
	addedThreat
	sureThreat
	openThreat
	airThreat
	losesLead
	losesOutright
	slack
	elbowRoom
	menuFeatures
)

// These columns are the same across a menu, and scale others in the script's terms.
const (
	one = menuFeatures + iota
	stronger
	behind
	behindLate
	urgent
	wounded
	airborne
	columnCount
)

var columnNames = [columnCount]string{
	buys: "buys", passes: "passes", choosesFirst: "chooses_first", deploys: "deploys", boards: "boards", leaves: "leaves",
	moves: "moves", attacks: "attacks", flies: "flies", keepsMove: "keeps_move",
	buysInfantry: "buys_infantry", buysVehicle: "buys_vehicle", buysHovering: "buys_hovering", buysFlyby: "buys_flyby",
	buysCost: "buys_cost", buysBargain: "buys_bargain", buysAgain: "buys_again", buysKindAgain: "buys_kind_again",
	buysNeededAntiAir: "buys_needed_anti_air", buysNeededCrew: "buys_needed_crew", buysUncrewed: "buys_uncrewed",
	buysWaste: "buys_waste", startShelter: "start_shelter",
	hitChance: "hit_chance", disableChance: "disable_chance", damageWorth: "damage_worth", disableWorth: "disable_worth",
	silences: "silences", blastEnemies: "blast_enemies", blastFriends: "blast_friends",
	flakEarly: "flak_early", flakWorth: "flak_worth",
	danger: "danger", dangerWorth: "danger_worth", freshDanger: "fresh_danger", exposed: "exposed", reprieve: "reprieve",
	gap: "gap", advance: "advance", stray: "stray", crowds: "crowds", support: "support", prospect: "prospect", meetsCrew: "meets_crew",
	crewGain: "crew_gain", troopProspect: "troop_prospect", carrierDanger: "carrier_danger", carrierFlies: "carrier_flies",
	carrierIdles:  "carrier_idles",
	targetWounded: "target_wounded", followUp: "follow_up", finishWorth: "finish_worth", overkill: "overkill",
	takesLead: "takes_lead", winsOutright: "wins_outright",
	lossChance: "loss_chance", lossWorth: "loss_worth", addedThreat: "added_threat", sureThreat: "sure_threat",
	openThreat: "open_threat", airThreat: "air_threat", losesLead: "loses_lead", losesOutright: "loses_outright",
	slack: "slack", elbowRoom: "elbow_room",
	urgent: "urgent", stronger: "stronger", behind: "behind", behindLate: "behind_late", wounded: "wounded", airborne: "airborne",
}

type row [columnCount]float32

// terms holds the script's terms, each the product of two columns.
var terms = [][2]column{
	{buys, one}, {buysVehicle, one}, {buysHovering, one}, {buysFlyby, one}, {buysCost, one}, {buysBargain, one},
	{buysAgain, one}, {buysKindAgain, one}, {buysNeededAntiAir, one}, {buysNeededCrew, one}, {buysUncrewed, one}, {buysWaste, one},
	{choosesFirst, one}, {startShelter, one}, {deploys, gap}, {deploys, danger},
	{boards, one}, {leaves, one}, {crewGain, one}, {troopProspect, one}, {carrierDanger, one}, {carrierFlies, one},
	{moves, one}, {attacks, one}, {keepsMove, one}, {disableChance, one}, {damageWorth, one}, {disableWorth, one},
	{silences, one}, {blastEnemies, one}, {blastFriends, one},
	{flies, one}, {flakEarly, one}, {flakWorth, one},
	{danger, one}, {dangerWorth, one}, {freshDanger, one}, {exposed, one}, {reprieve, one}, {danger, wounded}, {dangerWorth, stronger},
	{advance, one}, {advance, stronger}, {advance, behind}, {advance, behindLate}, {advance, airborne},
	{dangerWorth, behind}, {dangerWorth, behindLate}, {freshDanger, behindLate}, {flakWorth, behind}, {prospect, behind}, {stray, behind},
	{stray, one}, {crowds, one}, {support, one}, {prospect, one}, {meetsCrew, one},
	{carrierIdles, one}, {targetWounded, one}, {followUp, one}, {finishWorth, one}, {overkill, one}, {takesLead, one}, {winsOutright, one},
	{lossChance, one}, {lossWorth, one}, {addedThreat, one}, {sureThreat, one}, {openThreat, one}, {airThreat, one},
	{losesLead, one}, {losesOutright, one}, {slack, one}, {elbowRoom, one},
	{addedThreat, behindLate}, {addedThreat, stronger}, {damageWorth, urgent}, {buysInfantry, buysCost},
}

// products holds the terms that are not a column already. They follow the columns in the observation's menu row.
var products = slices.DeleteFunc(slices.Clone(terms), func(t [2]column) bool { return t[1] == one })

func termNames(terms [][2]column) []string {
	names := make([]string, len(terms))
	for i, t := range terms {
		if names[i] = columnNames[t[0]]; t[1] != one {
			names[i] += "*" + columnNames[t[1]]
		}
	}
	return names
}

func (r *row) appendTerms(to []float32, terms [][2]column) []float32 {
	to = slices.Grow(to, len(terms))[:len(to)+len(terms)]
	fresh := to[len(to)-len(terms):]
	for i, t := range terms {
		fresh[i] = r[t[0]] * r[t[1]]
	}
	return to
}

// commonRow returns the columns that are the same across the menu.
func (s *state) commonRow(standing *[standingTerms]float32) row {
	trails := floats.Flag(standing[costLead] <= 0)
	return row{one: 1, stronger: standing[attritionRatio], behind: trails, behindLate: trails * s.lateness(), urgent: s.work.stakes.urgency()}
}

func (s *state) MenuTerms(rows []float32) []float32 {
	outlooks := s.scan()
	standing := s.standing(outlooks)
	common := s.commonRow(&standing)
	for i := range s.Menu() {
		r := common
		s.describe(&r, &s.menu[i], outlooks)
		rows = r.appendTerms(rows, terms)
	}
	return rows
}
