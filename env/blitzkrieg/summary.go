package blitzkrieg

import "github.com/sandtable/sandtable/env/internal/table"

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

// armsOf returns the figures of a unit in a detachment whose longest range is given.
func armsOf(c *card, reach length) arms {
	const underBarrage = 2
	a := arms{
		infantry: bit(c.class == infantry), hitWorth: float32(c.points) / float32(100*(c.capacity+c.shields)),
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

// A summary is a detachment as if it stood at one point.
type summary struct {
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

func (s *state) summarise(d int, k *summary) {
	det, r := &s.detachments[d], &s.rosters[d]
	k.roster = r
	if det.status >= wipedOut {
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
		k.units, k.worth = k.units+1, k.worth+figures.hitWorth*float32(unit.capacity+unit.shields)
		hits += int(unit.capacity + unit.shields)
		if unit.place == aboard {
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
func (k *summary) halving(harm float32) float32 {
	return k.stakes * share(harm/(k.spare*k.hitWorth+0.01))
}

// harm estimates the worth that one detachment's fire takes off another, at a distance between their middles.
func (k *summary) harm(target *summary, distance, cover float32) float32 {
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

// winning is the chance of winning a combat in the end, by the difference in bonuses from -7 to 7.
var winning = func() (chances [15]float32) {
	for i := range chances {
		win, tie := chancesInCombat(i - 7)
		chances[i] = float32(win / (1 - tie))
	}
	return chances
}()

// stake estimates the worth that a detachment gains by a combat with these totals.
func (k *summary) stake(enemy *summary, total, enemyTotal float32) float32 {
	own, other := tally{total: int(total + 0.5), blast: k.blast}, tally{total: int(enemyTotal + 0.5), blast: enemy.blast}
	if enemy.marching {
		other.total = half(other.total)
	}
	win := winning[own.bonus(other)-other.bonus(own)+7]
	return (win*enemy.worth*either[float32](enemy.class == troops, 1, 0.5) - (1-win)*k.worth) / 2
}

// chargeStake and closeStake are stake for an assault move from a distance, times the chance that it gets there.
func (k *summary) chargeStake(enemy *summary, distance float32) float32 {
	arrive := share((k.sweep + 8 - distance) / 10)
	if arrive == 0 {
		return 0
	}
	return share(3*arrive) * k.stake(enemy, k.assault*arrive+(k.units-k.riders)*(1-arrive)/2, enemy.assault*0.8)
}

func (k *summary) closeStake(enemy *summary, distance float32) float32 {
	arrive := share((k.speed + 22 - distance) / 10)
	if arrive == 0 || enemy.class == bunker {
		return 0
	}
	return share(3*arrive) * k.stake(enemy, k.firefight*arrive, enemy.firefight*0.7) * 0.6
}
