package wild

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// What a card is paid for. Each is about 100 for line infantry, or 0 where it does not apply.
const (
	forUnit = iota
	forToughness
	// forFire is ordinary Firepower, forShots the weapons that ignore Armour, and forTemplates the rest.
	// Each is the geometric mean of harm and toughness, and so is forMelee.
	forFire
	forShots
	forTemplates
	forMelee
	forSpeed
	forEngineFire
	forFlyerFire
	// forHarm is all its fire, however frail it is, and forReach the lasting fire that it has beyond 30 cm.
	forHarm
	forReach
	merits
)

// rates turn merits into thousandths of a point.
var rates = [merits]int{
	forUnit: 3, forToughness: 3, forFire: 45, forShots: 38, forTemplates: 48, forMelee: 5, forSpeed: 8,
	forEngineFire: 4, forFlyerFire: 60, forHarm: 15, forReach: 5,
}

func mean(a, b int) int { return int(table.Root(int64(a) * int64(b))) }

// harm returns a card's fire of each sort, in hundredths of a point of Firepower at 30 cm.
func (c *card) harm() (fire, shots, templates int) {
	pulses := map[string]int{"D3": 4, "D3+1": 6, "D6": 7}
	for _, w := range c.Weapons {
		reach := cond.If(c.has("assault"), 15, min(w.Range, 75))
		share := 100 * (reach + 10) / 40 * cond.If(w.Arc == 0, 100, cond.If(w.Faces == "rear", 40, 80)) / 100
		share = share * cond.If(c.has("artillery"), 120, 100) / 100
		fire += share * w.Firepower
		shots += share * (5*w.AntiTank + 8*w.DeathRay + 5*pulses[w.Pulsar]/2) / 2
		templates += share * (5*w.Barrage + 7*w.HeavyBarrage + 10*w.MegaCannon + 3*w.Disrupt) / 2
	}
	return fire + cond.If(c.has("heavy weapons"), 175, 0), shots, templates
}

func (c *card) toughness() int {
	hits := 100*max(c.DamageCapacity, 1) + 120*c.VoidShields + 100*c.PowerFields
	hits = hits * cond.If(c.has("save") || c.has("hero"), 2, 1) * cond.If(c.Type == engine, 65, 100) / 100
	return hits * [...]int{2: 85, 3: 100, 4: 125, 5: 170, 6: 270}[c.Armour] / 100
}

func (c *card) speed() int { return c.Speed * cond.If(c.has("jump packs") || c.has("cavalry"), 2, 1) }

// merits returns what there is to pay for in a card.
func (c *card) merits() (of [merits]int) {
	const usualSpeed, fastestUseful = 10, 40
	fire, shots, templates := c.harm()
	tough, all := c.toughness(), fire+shots+templates
	lasting := mean(all, tough)
	if c.Type == flyer {
		of[forFlyerFire] = lasting
		return of
	}
	assault := 100 * (c.Assault + cond.Int(c.has("assault")) + cond.Int(c.has("rampage"))) *
		cond.If(c.has("hero"), 2, 1)
	of = [merits]int{
		forUnit: cond.If(c.has("supreme commander"), 3000, 100), forToughness: tough,
		forFire: lasting * fire / max(all, 1), forShots: lasting * shots / max(all, 1),
		forTemplates: lasting * templates / max(all, 1), forMelee: mean(assault, tough),
		forSpeed:      mean(100, tough) * min(c.speed(), fastestUseful) / usualSpeed,
		forEngineFire: cond.If(c.Type == engine, lasting, 0), forHarm: all,
	}
	for _, w := range c.Weapons {
		of[forReach] = max(of[forReach], lasting*(min(w.Range, 75)-30)/30)
	}
	return of
}

func (c *card) setPrice() {
	c.paidFor = c.merits()
	thousandths := 0
	for merit, amount := range c.paidFor {
		thousandths += rates[merit] * amount
	}
	c.Points = max(thousandths/1000, 1)
}

// What else decides a battle between armies of some prices. Each is in thousandths, and about 1,000 at most.
const (
	always = iota
	// pointsLead is the Attacker's, as a share of both armies, and detachmentsLead likewise.
	pointsLead
	detachmentsLead
	moraleLead
	strategyLead
	size
	turns
	// crossing is how much of the way to the middle the Attacker's usual detachment goes in a turn.
	crossing
	startingDefenders
	objectives
	cleanses
	crowding
	undug
	longEdge
	defendersPace
	attackersLate
	defendersLate
	// toughnessLead and harmLead compare the armies' sums, and reachLead their mean reach.
	toughnessLead
	harmLead
	reachLead
	// Then come the two armies' merits, each as a share of both armies' points.
	firstMerit
	factors = firstMerit + 2*merits
)

// weights turn factors into the Attacker's log odds of winning, in millionths, and meritWeights do so for the merits of
// each seat's army. Like the rates, they are fitted by logistic regression to wild games between scripted agents.
var (
	weights = [firstMerit]int{
		always: -2885, pointsLead: 10012, detachmentsLead: -2731, moraleLead: 1749, strategyLead: 108, size: -489,
		turns: 1025, crossing: 1163, startingDefenders: -522, objectives: 557, cleanses: -1027, crowding: -105,
		undug: 180, longEdge: 328, defendersPace: -195, attackersLate: -216, defendersLate: 550, toughnessLead: -187,
		harmLead: 610, reachLead: 843,
	}
	meritWeights = [merits][2]int{
		forUnit: {-965, 335}, forToughness: {-1093, 455}, forFire: {-541, -354}, forShots: {-3726, 1268},
		forTemplates: {-2675, 643}, forMelee: {-471, 1273}, forSpeed: {1006, 1779}, forEngineFire: {3832, 4101},
		forFlyerFire: {15544, -11916}, forHarm: {517, 2933}, forReach: {2317, -16},
	}
)

// attackersEdge estimates the log odds that the Attacker wins, between scripted agents.
func (b *battle) attackersEdge() (millionths int) {
	amounts := b.factors()
	for factor, weight := range weights {
		millionths += weight * amounts[factor]
	}
	for merit, bySeat := range meritWeights {
		millionths += bySeat[0]*amounts[firstMerit+merit] + bySeat[1]*amounts[firstMerit+merits+merit]
	}
	return millionths
}

func (b *battle) factors() (of [factors]int) {
	attackers, defenders := b.armies[rules.Attacker].survey(b), b.armies[rules.Defender].survey(b)
	lead := func(a, d int) int { return 1000 * (a - d) / (a + d) }
	both := attackers.points + defenders.points
	way := cond.If(b.edge == "long", min(b.table[0], b.table[1]), max(b.table[0], b.table[1]))
	of = [factors]int{
		always:            1000,
		pointsLead:        lead(attackers.points, defenders.points),
		detachmentsLead:   lead(len(b.armies[0].detachments), len(b.armies[1].detachments)),
		moraleLead:        lead(attackers.morale, defenders.morale),
		strategyLead:      1000 * min(max(b.armies[0].strategy-b.armies[1].strategy, -1), 1),
		size:              10 * mean(both, 2),
		turns:             100 * b.turns,
		crossing:          min(1000*attackers.pace*b.option("march_moves", 3)/way, 1000),
		startingDefenders: 1000 * (7 - b.option("starts_on", 6)) / 6,
		objectives:        200 * rules.CeilDiv(attackers.points, b.option("points_per_objective", 500)),
		cleanses:          400 * (defenders.points / b.option("points_per_cleanse", 1000)),
		crowding:          1_000_000 * b.pieces / (b.table[0] * b.table[1]),
		undug:             1000 * cond.Int(b.dug == 0),
		longEdge:          1000 * cond.Int(b.edge == "long"),
		defendersPace:     25 * min(defenders.pace, 40),
		attackersLate:     1000 * attackers.late / attackers.points,
		defendersLate:     1000 * defenders.late / defenders.points,
		toughnessLead:     lead(attackers.merits[forToughness], defenders.merits[forToughness]),
		harmLead:          lead(attackers.merits[forHarm]+1, defenders.merits[forHarm]+1),
		reachLead:         lead(attackers.reach(), defenders.reach()),
	}
	for merit := range merits {
		of[firstMerit+merit] = 50 * attackers.merits[merit] / both
		of[firstMerit+merits+merit] = 50 * defenders.merits[merit] / both
	}
	return of
}

// A survey is the sums over an army. Its pace is the mean by points, and late the points that never start on the table.
type survey struct {
	points, morale, pace, late int
	// hiders counts the detachments that can be under a marker.
	hiders int
	merits [merits]int
}

func (a *army) survey(b *battle) (s survey) {
	onGround := 0
	for i := range a.detachments {
		d := &a.detachments[i]
		points, pace := d.points(), d.main[0].speed()
		for _, c := range d.cards() {
			pace = min(pace, c.speed())
			for merit, amount := range c.paidFor {
				s.merits[merit] += amount
			}
		}
		s.points += points
		s.hiders += cond.Int(d.hq != nil && !d.reserves && !d.lifted && !d.dropPods)
		s.morale += rules.CeilDiv(points, b.option("points_per_morale", 50))
		s.late += cond.If(d.reserves || d.lifted, points, 0)
		s.pace += pace * points
		onGround += cond.If(pace > 0, points, 0)
	}
	s.pace /= onGround
	return s
}

// reach is 100 for an army with no range beyond 30 cm, and more for one that has.
func (s *survey) reach() int { return 100 + 100*s.merits[forReach]/s.points }
