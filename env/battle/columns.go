package battle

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
	// The card that it buys, or the room around the starting square that it takes.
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
	menuFeatures
)

// These columns are the same across a menu, and scale others in the script's terms.
const (
	one = menuFeatures + iota
	stronger
	behind
	behindLate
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
	stronger: "stronger", behind: "behind", behindLate: "behind_late", wounded: "wounded", airborne: "airborne",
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
}

func termNames() []string {
	names := make([]string, len(terms))
	for i, t := range terms {
		if names[i] = columnNames[t[0]]; t[1] != one {
			names[i] += "*" + columnNames[t[1]]
		}
	}
	return names
}

func (s *state) MenuTerms(rows []float32) []float32 {
	outlooks := s.scan()
	standing := s.standing(outlooks)
	common := row{one: 1, stronger: standing[attritionRatio], behind: oneIf(standing[costLead] <= 0)}
	common[behindLate] = common[behind] * s.lateness()
	for i := range s.Menu() {
		r := common
		s.describe(&r, &s.menu[i], outlooks)
		for _, t := range terms {
			rows = append(rows, r[t[0]]*r[t[1]])
		}
	}
	return rows
}

// describe fills in the columns of a menu entry.
func (s *state) describe(r *row, e *entry, outlooks []outlook) {
	switch e.verb {
	case buy:
		s.describePurchase(r, s.cardOf(e.order))
	case goFirst:
		r[choosesFirst] = 1
	case takeStart:
		r[startShelter] = s.shelter(e.to)
	case deploy:
		u := s.recruit(s.cardOf(e.order))
		if r[deploys] = 1; e.target != noUnit {
			s.describeTransfer(r, &u, &s.units[e.target], 1, outlooks)
		} else if e.to != nowhere {
			s.describeSpot(r, &u, e, outlooks)
		}
	case enter:
		s.describeTransfer(r, &s.units[e.unit], &s.units[e.target], 1, outlooks)
	case leave:
		s.describeTransfer(r, &s.units[e.unit], &s.units[s.units[e.unit].carrier], -1, outlooks)
	case act, fly, hold:
		s.describeAction(r, &s.units[e.unit], e, outlooks)
	default:
		r[passes] = 1
	}
}

func (s *state) describePurchase(r *row, c *card) {
	a, d := s.armies[s.seat], &s.sides[s.seat]
	var ofKind, antiAir, cheapestTroop int
	for i := range a.Units {
		other := &a.Units[i]
		if other.kind == c.kind {
			ofKind += d.owned(other) * other.Cost
		}
		if other.airReach > 0 && other.kind != flyby {
			antiAir += d.owned(other) * other.Cost
		}
		if other.kind == infantry && other.allows(d.owned(other)) && (cheapestTroop == 0 || other.Cost < cheapestTroop) {
			cheapestTroop = other.Cost
		}
	}
	money, short := float32(a.Money), s.crewShortage(s.seat)
	r[buys], r[buysInfantry+column(c.kind)] = 1, 1
	r[buysCost], r[buysBargain] = s.matchup.worth[s.seat][c.index], 2*s.matchup.bargain[s.seat][c.index]
	r[buysAgain], r[buysKindAgain] = 2*float32(d.owned(c)*c.Cost)/money, 2*float32(ofKind)/money
	r[buysNeededAntiAir] = oneIf(c.airReach > 0 && c.kind != flyby) * max(1-2*float32(antiAir)/money, 0)
	switch c.kind {
	case infantry:
		r[buysNeededCrew] = oneIf(short > 0) * float32(cheapestTroop) / float32(c.Cost)
		short--
	case vehicle:
		short += min(c.Seats, fullCrew)
	}
	// These are the seats that the money left afterwards cannot fill.
	if cheapestTroop > 0 {
		short -= (s.money(s.seat) - c.Cost) / cheapestTroop
	}
	r[buysUncrewed] = clamp(float32(max(short, 0)) / fullCrew)
	r[buysWaste] = min(4*float32(s.waste(c))/float32(s.matchup.dearest), 2)
}

// waste returns the money that would be left after buying a card and the one
// that then fits best, if that ends the buying. It counts against a side in B14.
func (s *state) waste(c *card) int {
	d, cards := s.sides[s.seat], s.armies[s.seat].Units
	d.reserve[c.index]++
	money := s.money(s.seat) - c.Cost
	least := money
	for i := range cards {
		if next := &cards[i]; d.canBuy(next, money) {
			if 2*next.Cost <= money {
				return 0
			}
			least = min(least, money-next.Cost)
		}
	}
	return least
}

// shelter returns how thickly obstacles lie around a square.
func (f *field) shelter(q square) float32 {
	const radius = 5
	near, obstacles := f.all.within(q, radius), 0
	for p := range near.squares() {
		if !f.open.has(p) {
			obstacles++
		}
	}
	return min(float32(obstacles)/16, 2)
}

// describeTransfer describes a troop that enters a carrier, for a change of 1,
// or leaves it, for -1. The figures have the change's sign.
func (s *state) describeTransfer(r *row, troop, carrier *unit, change int, outlooks []outlook) {
	sign := float32(change)
	r[boards], r[leaves] = oneIf(change > 0), oneIf(change < 0)
	if carrier.kind == vehicle {
		r[crewGain] = (usefulness(int(carrier.riders)+change) - usefulness(int(carrier.riders))) * s.worth(carrier) * 2
	}
	// In deployment nothing is in reach yet, and what a troop is worth on foot is its price.
	if r[troopProspect] = sign * s.worth(troop); s.phase != deploying {
		r[troopProspect] = sign * 2 * s.prospectFrom(troop, carrier.at, 1+troop.Speed)
	}
	r[carrierDanger], r[carrierFlies] = sign*min(outlooks[carrier.id].danger, 1), sign*oneIf(carrier.flies())
}

func (s *state) describeAction(r *row, u *unit, e *entry, outlooks []outlook) {
	r[passes], r[moves], r[flies] = oneIf(e.verb == hold), oneIf(e.verb == act && e.to != nowhere), oneIf(e.verb == fly)
	r[wounded], r[airborne] = 1-float32(u.hp)/float32(u.HitPoints), oneIf(u.flies())
	arrives := float32(1)
	if e.verb == fly {
		early, total := s.flakOn(u, e.order)
		r[flakEarly], r[flakWorth] = min(early, 1.5), min(total, 1.5)*s.worth(u)
		arrives = max(1-early*early, 0.1)
	}
	if e.target != noUnit {
		s.describeAttack(r, u, e, arrives, outlooks)
	}
	if u.kind == flyby {
		return
	}
	s.describeSpot(r, u, e, outlooks)
	r[advance] = clamp((float32(s.here.gap) - float32(e.spot.gap)) / 8)
	if e.target != noUnit && s.units[e.target].crew() > 0 && s.threatens(&s.units[e.target], u.card, e.spot.at) {
		r[reprieve] = r[disableChance] * min(s.harm(&s.units[e.target], u)/float32(u.hp), 1)
	}
	r[keepsMove] = oneIf(e.verb == act && e.to == nowhere && u.canMove() && u.crew() == fullCrew)
}

func (s *state) describeAttack(r *row, u *unit, e *entry, arrives float32, outlooks []outlook) {
	w, target := &u.Weapons[e.weapon], &s.units[e.target]
	c := w.chance(target.card, int(target.hp))
	y := s.yield(c, target)
	enemies, friends := s.splash(u, w, target)
	r[attacks], r[hitChance], r[disableChance] = 1, arrives*float32(c.hit), arrives*float32(c.disable)
	r[damageWorth], r[disableWorth] = 3*arrives*y.damage, 2*arrives*y.disabled
	r[silences] = 6 * arrives * float32(c.damage) / float32(target.hp) * outlooks[target.id].punch
	r[blastEnemies], r[blastFriends] = min(3*arrives*enemies, 2), min(3*arrives*friends, 2)
}

// describeSpot describes where an entry leaves a unit.
func (s *state) describeSpot(r *row, u *unit, e *entry, outlooks []outlook) {
	p := &e.spot
	r[danger], r[dangerWorth], r[exposed] = min(p.danger/2, 1.5), min(p.danger, 1)*s.worth(u), oneIf(p.danger > 0)
	r[gap], r[stray], r[crowds] = min(float32(p.gap)/16, 2), min(p.stray/10, 2), oneIf(p.crowded)
	r[prospect] = 2 * s.prospectFrom(u, p.at, u.Speed)
	for i := range s.units {
		switch other := &s.units[i]; {
		case other.place != onMap || other.id == u.id:
		case other.seat == u.seat:
			distance := other.at.distance(p.at)
			r[support] += oneIf(distance <= 3) / 4
			if distance == 1 && meets(u, other) && min(u.crew(), other.crew()) < fullCrew {
				r[meetsCrew] = 1
			}
		case p.danger > 0 && outlooks[i].targets <= 1 && other.crew() > 0 && s.threatens(other, u.card, p.at):
			// This counts the enemies that would have nothing else to attack.
			if outlooks[i].targets == 0 || u.at != nowhere && s.threatens(other, u.card, u.at) {
				r[freshDanger] += 2 * s.gain(other, u)
			}
		}
	}
	r[support], r[freshDanger] = min(r[support], 1.5), min(r[freshDanger], 2)
}
