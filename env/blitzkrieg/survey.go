package blitzkrieg

import (
	"math"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A survey is rough figures of a position, for features and terms. It never decides a rule.
// Its lengths are in centimetres, and its worths in hundreds of points.
type survey struct {
	surveyed bool
	sketches []sketch
	// handicaps is what each objective counts as further off than it is, for the detachment that is being weighed.
	handicaps []float32
	// contests has an element for each objective, and distractions is the most that each enemy can take off
	// another target. Both are for the detachment whose moves are being weighed.
	contests     []contest
	distractions []float32
	// controls is 1 for each objective that the deciding seat controls and -1 for the enemy's, and lead is its lead in victory points.
	controls []float32
	lead     float32
	// rows is each detachment's entity, and then each marker's.
	rows []int32
	// axis runs along the halfway line, and perAxis scales a product with it to an entity's place.
	axis    point
	perAxis float32
}

// arms is the figures of one unit, or of all a detachment's that are not aboard.
type arms struct {
	// infantry is a share, frailty the mean chance that a die hits, in the open and in cover, and hitWorth what a hit takes.
	infantry float32
	frailty  [2]float32
	hitWorth float32
	// shortFire reaches to shortRange, and longFire and antiTank to longRange.
	shortFire, longFire, antiTank float32
	shortRange, longRange         float32
	assault, firefight            float32
	// speed and sweep are the slowest unit's move and charge.
	speed, sweep float32
}

// A sketch is a detachment as if it stood at one point.
type sketch struct {
	*roster
	// present is on the table, or about to move on.
	present, marching bool
	at                point
	toObjective       float32
	// units and worth include the riders, and the rest leave them out.
	units, riders, worth float32
	cover                float32
	arms
	blast int
	// zeal is what its orders make of its fire, and pending how far it can still move before it shoots.
	zeal, pending float32
	// spare is the hits that bring it to half strength, and stakes the morale that this would cost.
	spare, stakes float32
	// best is the worth that its best shot takes, whatever its orders and the terrain between, once aimed.
	best  float32
	aimed bool
}

func apart(p, q point) float32 { return root(p.Dist2(q)) }

// root returns the centimetres of a squared length.
func root(squared int64) float32 {
	return float32(math.Sqrt(float64(float32(squared)))) * (1 / float32(cm))
}

// share clips to the range from 0 to 1. It compares, as the built-in min and max pay to handle NaN.
func share(x float32) float32 {
	if x < 0 {
		return 0
	}
	return lesser(x, 1)
}

func lesser(a, b float32) float32 { return either(a < b, a, b) }

func greater(a, b float32) float32 { return either(a > b, a, b) }

func bit(b bool) float32 { return either[float32](b, 1, 0) }

func (s *state) takeSurvey() {
	if s.surveyed {
		return
	}
	s.surveyed, s.sketches = true, append(s.sketches[:0], make([]sketch, len(s.rosters))...)
	s.distractions = append(s.distractions[:0], make([]float32, len(s.rosters))...)
	for d := range s.rosters {
		s.sketch(d, &s.sketches[d])
	}
	s.surveyControl()
}

func (s *state) sketch(d int, k *sketch) {
	det, r := &s.detachments[d], &s.rosters[d]
	if k.roster = r; det.status >= wipedOut {
		return
	}
	k.present, k.marching, k.blast = det.status == fielded && r.class != flyer, det.order == march, int(det.blast)
	k.at, k.longRange, k.shortRange, k.speed, k.sweep = s.centre(d), r.reach.Inches(), r.reach.Inches(), 99, 99
	if s.seat == defender && det.lair >= 0 {
		k.at = s.markers[det.lair].at
	}
	k.toObjective = s.toObjective(k.at)
	hits := 0
	for u := r.first; u < r.end; u++ {
		unit, figures := &s.units[u], &s.figures[u]
		if unit.place == lost {
			continue
		}
		k.units, k.worth = k.units+1, k.worth+figures.hitWorth*float32(unit.damage+unit.shields)
		if hits += int(unit.damage + unit.shields); unit.place == aboard {
			k.riders++
			continue
		}
		k.cover += bit(unit.shelter > 0)
		k.add(figures)
	}
	each := 1 / greater(k.units-k.riders, 1)
	k.hitWorth, k.cover, k.infantry = k.hitWorth*each, k.cover*each, k.infantry*each
	k.frailty[0], k.frailty[1] = k.frailty[0]*each, k.frailty[1]*each
	k.zeal = either(det.is(broken), 0, zeals[det.order])
	if s.stage <= moving && !det.is(done|stalled) && (s.stage < bombardingBefore || s.first != r.seat || s.mover == r.seat) {
		k.pending = det.order.distance(table.FromInches(float64(k.speed))).Inches()
	}
	if !det.is(halved) && r.class != bunker {
		k.spare, k.stakes = float32(hits-r.strength/2), float32(r.value)
	}
}

// zeals is about how much of its fire a detachment has on each of the orders.
var zeals = [...]float32{advance: 1, assault: 0.5, march: 0, overwatch: 1.6, flakWatch: 0.9, bombard: 1, groundAttack: 1, intercept: 0}

// halving estimates the morale that a detachment loses, in the end, by losing so much worth now.
func (k *sketch) halving(harm float32) float32 {
	return k.stakes * share(harm/(k.spare*k.hitWorth+0.01))
}

// armsOf returns the figures of a unit in a detachment whose longest range is given.
func armsOf(c *card, reach length) arms {
	const underBarrage = 2
	a := arms{
		infantry: bit(c.class == infantry), hitWorth: float32(either(c.class == bunker, bunkerWorth, c.points)) / float32(100*(c.damage+c.shields)),
		frailty:    [2]float32{float32(7-c.armour) / 6, float32(7-min(c.armour+either(c.class == infantry, 1, 0), 6)) / 6},
		shortRange: reach.Inches(), assault: float32(c.assault), firefight: float32(c.firepower), speed: c.speed.Inches(), sweep: c.charge.Inches(),
	}
	for _, w := range c.weapons {
		a.antiTank += float32(w.AntiTank)
		if fire := float32(w.Firepower + underBarrage*w.Barrage); length(w.Range) == reach {
			a.longFire += fire
		} else {
			a.shortFire, a.shortRange = a.shortFire+fire, min(a.shortRange, length(w.Range).Inches())
		}
	}
	return a
}

func (a *arms) add(b *arms) {
	a.infantry, a.hitWorth = a.infantry+b.infantry, a.hitWorth+b.hitWorth
	a.frailty[0], a.frailty[1] = a.frailty[0]+b.frailty[0], a.frailty[1]+b.frailty[1]
	a.shortFire, a.longFire, a.antiTank = a.shortFire+b.shortFire, a.longFire+b.longFire, a.antiTank+b.antiTank
	a.assault, a.firefight = a.assault+b.assault, a.firefight+b.firefight
	a.shortRange, a.speed, a.sweep = lesser(a.shortRange, b.shortRange), lesser(a.speed, b.speed), lesser(a.sweep, b.sweep)
}

// harm estimates the worth that one detachment's fire takes off another, at a distance between their middles.
func (k *sketch) harm(target *sketch, distance, cover float32) float32 {
	const perBlast = 0.012
	long := share((k.longRange + 7 - distance) / 8)
	if long == 0 {
		return 0
	}
	fire := k.longFire*long + k.shortFire*share((k.shortRange+7-distance)/8)
	dice := 0.5 - 0.12*cover
	switch {
	case target.class == bunker:
		dice = 1
	case target.marching:
		dice = 0.75
	case target.class == engine:
		dice = 0.75 - 0.25*cover
	}
	frailty := target.frailty[0] + cover*(target.frailty[1]-target.frailty[0])
	hits := greater(fire-float32(k.blast), 0)*dice*frailty + k.antiTank*long/2
	return lesser(hits*target.hitWorth, target.worth) + perBlast*fire
}

// bestShot works out a sketch's best, once.
func (s *state) bestShot(d int) float32 {
	k := &s.sketches[d]
	for e := s.sides[k.seat.Other()].first; e < s.sides[k.seat.Other()].end && k.present && !k.aimed; e++ {
		if enemy := &s.sketches[e]; enemy.present {
			k.best = greater(k.best, k.harm(enemy, apart(k.at, enemy.at), enemy.cover))
		}
	}
	k.aimed = true
	return k.best
}

// fireToCome estimates the worth that a detachment's fire has yet to take off the enemy in this turn.
func (s *state) fireToCome(d int) float32 {
	k := &s.sketches[d]
	own := either(k.class == engine, enginesShooting, shooting)
	if s.stage > own || s.stage == own && s.detachments[d].is(done) {
		return 0
	}
	return s.bestShot(d) * k.zeal
}

// winning is the chance of winning a combat in the end, by the difference in bonuses from -7 to 7.
var winning = func() (chances [15]float32) {
	for i := range chances {
		win, tie := chancesInCombat(i - 7)
		chances[i] = float32(win / (1 - tie))
	}
	return chances
}()

// stake estimates the worth that a detachment gains by a combat with these totals.
func (k *sketch) stake(enemy *sketch, total, enemyTotal float32) float32 {
	own, other := muster{total: int(total + 0.5), blast: k.blast}, muster{total: int(enemyTotal + 0.5), blast: enemy.blast}
	if enemy.marching {
		other.total = half(other.total)
	}
	win := winning[own.bonus(other)-other.bonus(own)+7]
	return (win*enemy.worth*either[float32](enemy.class == troops, 1, 0.5) - (1-win)*k.worth) / 2
}

// chargeStake and closeStake are stake for an assault move from a distance, times the chance that it gets there.
func (k *sketch) chargeStake(enemy *sketch, distance float32) float32 {
	arrive := share((k.sweep + 8 - distance) / 10)
	if arrive == 0 {
		return 0
	}
	return share(3*arrive) * k.stake(enemy, k.assault*arrive+(k.units-k.riders)*(1-arrive)/2, enemy.assault*0.8)
}

func (k *sketch) closeStake(enemy *sketch, distance float32) float32 {
	arrive := share((k.speed + 22 - distance) / 10)
	if arrive == 0 || enemy.class == bunker {
		return 0
	}
	return share(3*arrive) * k.stake(enemy, k.firefight*arrive, enemy.firefight*0.7) * 0.6
}

func (s *state) clearLine(from, to point) bool {
	line := table.Segment{A: from, B: to}
	bounds := line.Bounds()
	for i := range s.blockers {
		if p := &s.blockers[i]; p.bounds.Meets(bounds) && p.screens(line) {
			return false
		}
	}
	return true
}

// progress is 0 in the first turn and 1 in the last.
func (s *state) progress() float32 { return float32(max(s.turn-1, 0)) / float32(max(s.turns-1, 1)) }

// favours is 1 for the deciding seat and -1 for the other.
func (s *state) favours(seat env.Seat) float32 {
	if seat == env.Nobody {
		return 0
	}
	return either[float32](seat == s.seat, 1, -1)
}
