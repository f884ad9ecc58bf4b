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
	// rows is each detachment's entity, and then each marker's.
	rows []int32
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
	cover, infantry      float32
	// shortFire reaches to shortRange, and longFire and antiTank to longRange.
	shortFire, longFire, antiTank float32
	shortRange, longRange         float32
	// frailty is the chance that a die hits, in the open and in cover, and hitWorth what a hit takes.
	frailty   [2]float32
	hitWorth  float32
	assault   float32
	firefight float32
	// speed and sweep are the slowest unit's move and charge.
	speed, sweep float32
	blast        int
}

func apart(p, q point) float32 {
	return float32(math.Sqrt(float64(float32(p.Dist2(q))))) * (1 / float32(cm))
}

// share clips to the range from 0 to 1. It compares, as the built-in min and max pay to handle NaN.
func share(x float32) float32 {
	if x < 0 {
		return 0
	}
	return lesser(x, 1)
}

func lesser(a, b float32) float32 { return either(a < b, a, b) }

func bit(b bool) float32 { return either[float32](b, 1, 0) }

func (s *state) takeSurvey() {
	if s.surveyed {
		return
	}
	s.surveyed, s.sketches = true, append(s.sketches[:0], make([]sketch, len(s.rosters))...)
	for d := range s.rosters {
		s.sketch(d, &s.sketches[d])
	}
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
	var exposed float32
	for u := r.first; u < r.end; u++ {
		unit, c := &s.units[u], s.cards[u]
		if unit.place == lost {
			continue
		}
		hitWorth := float32(either(c.class == bunker, bunkerWorth, c.points)) / float32(100*(c.damage+c.shields))
		k.units, k.worth = k.units+1, k.worth+hitWorth*float32(unit.damage+unit.shields)
		if unit.place == aboard {
			k.riders++
			continue
		}
		exposed++
		k.hitWorth += hitWorth
		k.cover += bit(unit.shelter > 0)
		k.arm(c)
	}
	for _, mean := range [...]*float32{&k.hitWorth, &k.cover, &k.infantry, &k.frailty[0], &k.frailty[1]} {
		*mean /= max(exposed, 1)
	}
}

// arm adds a unit's card to a sketch.
func (k *sketch) arm(c *card) {
	const underBarrage = 2
	k.infantry += bit(c.class == infantry)
	k.frailty[0] += float32(7-c.armour) / 6
	k.frailty[1] += float32(7-min(c.armour+either(c.class == infantry, 1, 0), 6)) / 6
	k.assault, k.firefight = k.assault+float32(c.assault), k.firefight+float32(c.firepower)
	k.speed, k.sweep = min(k.speed, c.speed.Inches()), min(k.sweep, c.charge.Inches())
	for _, w := range c.weapons {
		k.antiTank += float32(w.AntiTank)
		if fire := float32(w.Firepower + underBarrage*w.Barrage); length(w.Range) == k.reach {
			k.longFire += fire
		} else {
			k.shortFire, k.shortRange = k.shortFire+fire, min(k.shortRange, length(w.Range).Inches())
		}
	}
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
	hits := max(fire-float32(k.blast), 0)*dice*frailty + k.antiTank*long/2
	return min(hits*target.hitWorth, target.worth) + perBlast*fire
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
	for i := range s.pieces {
		if p := &s.pieces[i]; p.kind&blocksFire != 0 && p.screens(line) {
			return false
		}
	}
	return true
}

// An outlook is how a detachment would stand at a point.
type outlook struct {
	// fire is its best shot, threat the enemy's shots at it, and looming those after the enemy has moved.
	fire, threat, looming float32
	// prospect is its best assault, risk the enemy's best on it, and firefight what it stands to gain by those within 15 cm.
	prospect, risk, firefight float32
	// nearest is the distance to an enemy, and friends how close the nearest friend is, from 0 to 1.
	cover, nearest, friends float32
}

// look works out an outlook, with every enemy nearer than it is by a move that is still to come.
func (s *state) look(d int, at point, move float32) outlook {
	k, ground := &s.sketches[d], s.groundAt(at)
	o := outlook{nearest: 120, cover: bit(ground&givesCover != 0)}
	if ground&(building|fortification) != 0 {
		o.cover = k.infantry
	}
	for e := range s.sketches {
		enemy := &s.sketches[e]
		if !enemy.present || e == d {
			continue
		}
		distance := max(apart(at, enemy.at)-move, 0)
		if enemy.seat == k.seat {
			o.friends = max(o.friends, 1-distance/50)
			continue
		}
		if distance > max(k.longRange, enemy.longRange+enemy.speed, k.sweep)+near.Inches() {
			continue
		}
		seen := either[float32](s.clearLine(at, enemy.at), 1, either[float32](move > 0, 0.6, 0.15))
		o.fire = max(o.fire, k.harm(enemy, distance, enemy.cover)*either(k.abilities&(artillery|skimmer) != 0, 1, seen))
		o.prospect = max(o.prospect, k.chargeStake(enemy, distance), k.closeStake(enemy, distance))
		if enemy.class != bunker {
			o.nearest = min(o.nearest, distance)
			s.fear(&o, k, e, distance, seen)
		}
	}
	return o
}

// fear adds what an enemy may do to an outlook.
func (s *state) fear(o *outlook, k *sketch, e int, distance, seen float32) {
	enemy, det := &s.sketches[e], &s.detachments[e]
	o.firefight += share((24-distance)/6) * k.stake(enemy, k.firefight, enemy.firefight)
	if det.is(broken) {
		return
	}
	if !enemy.marching {
		o.threat += enemy.harm(k, distance, o.cover) * seen
	}
	o.looming += enemy.harm(k, distance-enemy.speed, o.cover) * max(seen, 0.6)
	if det.order == assault || enemy.class == engine {
		move := either(s.stage <= moving && s.first == k.seat, enemy.speed, 0)
		o.risk = max(o.risk, enemy.chargeStake(k, distance-move), enemy.closeStake(k, distance-move))
	}
}

// weighObjectives makes those objectives seem further off that friends are nearer to, or that are worth less.
func (s *state) weighObjectives(d int, from point) {
	const perFriend, minor = 14, 12
	s.handicaps = s.handicaps[:0]
	for _, o := range s.objectives {
		detour, own := minor*bit(!o.kind.held()), o.at.Dist2(from)
		for e := range s.sketches {
			if friend := &s.sketches[e]; e != d && friend.present && friend.seat == s.rosters[d].seat && friend.class != bunker && friend.at.Dist2(o.at) < own {
				detour += perFriend
			}
		}
		s.handicaps = append(s.handicaps, detour)
	}
}

// toGoal returns the distance from a point to the objective that seems nearest, and where that is.
func (s *state) toGoal(at point) (distance float32, goal point) {
	least, goal := float32(math.MaxFloat32), at
	for i, o := range s.objectives {
		if seems := apart(at, o.at) + s.handicaps[i]; o.live() && seems < least {
			least, goal = seems, o.at
		}
	}
	return apart(at, goal), goal
}

// goalCost is the distance to the objective that seems nearest, with its detour.
func (s *state) goalCost(at point) float32 {
	least := float32(240)
	for i, o := range s.objectives {
		if o.live() {
			least = lesser(least, apart(at, o.at)+s.handicaps[i])
		}
	}
	return least
}

// claims returns how many objectives a detachment at a point would control that no friend would.
func (s *state) claims(d int, at point) (n float32) {
	const hold = 18
	for _, o := range s.objectives {
		own := apart(at, o.at)
		if !o.kind.held() || own > hold {
			continue
		}
		rival := [2]float32{hold, hold}
		for e := range s.sketches {
			if k := &s.sketches[e]; e != d && k.present && k.class != bunker {
				rival[k.seat] = lesser(rival[k.seat], apart(k.at, o.at))
			}
		}
		seat := s.rosters[d].seat
		if enemy := rival[seat.Other()]; rival[seat] >= enemy {
			n += share((enemy-own)/4+0.25) * (1 - own/(4*hold))
		}
	}
	return n
}

// toObjective returns the distance from a point to the nearest live objective.
func (s *state) toObjective(at point) float32 {
	least := float32(120)
	for _, o := range s.objectives {
		if o.live() {
			least = lesser(least, apart(at, o.at))
		}
	}
	return least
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
