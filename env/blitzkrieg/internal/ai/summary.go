package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// figures is the figures of one unit, or of all a detachment's that are not aboard.
type figures struct {
	// infantry is a share, frailty the mean chance that a die hits, in the open
	// and in cover, and hitWorth what a hit takes.
	infantry float32
	frailty  [2]float32
	hitWorth float32
	// shortFire reaches to shortRange, and longFire and antiTank to longRange.
	shortFire, longFire, antiTank float32
	shortRange, longRange         float32
	assault, firefight            float32
	// speed and sweep are the slowest unit's move and charge.
	speed, sweep float32
	// guns counts the super-heavy weapons, and templates those that use one.
	guns, templates int
}

// figuresOf returns the figures of a unit in a detachment whose longest range is given.
func figuresOf(c *rules.Card, reach table.Length) figures {
	// These turn shots into Firepower, or into Anti-Tank shots. A Heavy Barrage fires in every other turn.
	const perBarrage, perHeavyBarrage, perShell, perDisrupt, perRay = 2, 3, 4, 1, 2
	a := figures{
		infantry: feature.Flag(c.Class == rules.Infantry),
		hitWorth: float32(c.Points) / float32(100*(c.Capacity+c.Shields)),
		frailty: [2]float32{
			float32(7-c.Armour) / 6, float32(7-min(c.Armour+cond.Int(c.Class == rules.Infantry), 6)) / 6,
		},
		shortRange: reach.Inches(), assault: float32(c.Assault),
		firefight: float32(c.Firepower), speed: c.Speed.Inches(), sweep: c.Charge.Inches(),
	}
	for _, g := range c.Guns {
		a.guns, a.templates = a.guns+1, a.templates+cond.Int(g.Salvo() > 0 || g.Kind == rules.MegaCannon)
	}
	for _, w := range c.Weapons {
		a.antiTank += float32(w.AntiTank+perRay*w.DeathRay) + float32(meanOf(w.Pulsar))
		fire := float32(w.Firepower + perBarrage*w.Barrage + perHeavyBarrage*w.HeavyBarrage +
			perShell*w.MegaCannon + perDisrupt*w.Disrupt)
		if table.Length(w.Range) == reach {
			a.longFire += fire
		} else {
			a.shortFire, a.shortRange = a.shortFire+fire, min(a.shortRange, table.Length(w.Range).Inches())
		}
	}
	return a
}

func (a *figures) add(b *figures) {
	a.infantry, a.hitWorth = a.infantry+b.infantry, a.hitWorth+b.hitWorth
	a.frailty[0], a.frailty[1] = a.frailty[0]+b.frailty[0], a.frailty[1]+b.frailty[1]
	a.shortFire, a.longFire, a.antiTank = a.shortFire+b.shortFire, a.longFire+b.longFire, a.antiTank+b.antiTank
	a.assault, a.firefight = a.assault+b.assault, a.firefight+b.firefight
	a.shortRange = feature.Min(a.shortRange, b.shortRange)
	a.speed = feature.Min(a.speed, b.speed)
	a.sweep = feature.Min(a.sweep, b.sweep)
}

// A summary is a detachment as if it stood at one point.
type summary struct {
	*rules.Roster
	// present is on the table, or about to move on.
	present, marching bool
	at                table.Point
	toObjective       float32
	*muster
	blast int
	// firefightRange is the scenario's.
	firefightRange float32
	// fireShare is what its orders make of its fire, and pending how far it can still move before it shoots.
	fireShare, pending float32
	// spare is the hits that bring it to half strength, and stakes the morale that this would cost.
	spare, stakes float32
	// best is the worth that its best shot takes, whatever its orders and the terrain between, once aimed.
	best  float32
	aimed bool
}

func (s *State) summarise(d int, k *summary) {
	det, r := &s.Detachments[d], &s.Rosters[d]
	k.Roster, k.muster = r, &noMuster
	if det.Status >= rules.WipedOut {
		return
	}
	onTable := det.Status == rules.Fielded && r.Class != rules.Flyer
	k.muster = s.musterOf(d, onTable)
	k.present, k.marching = onTable && k.away < k.units, det.Order == rules.March
	k.at, k.blast, k.firefightRange = k.centre, int(det.Blast), s.FirefightRange.Inches()
	if s.ToPlay == rules.Defender && det.HiddenUnder >= 0 {
		k.at = s.Markers[det.HiddenUnder].At
	}
	k.toObjective = s.toObjective(k.at)
	k.fireShare = cond.If(det.Is(rules.Broken), 0, fireShares[det.Stance()])
	if s.Stage <= rules.Moving && !det.Is(rules.Done|rules.Stalled) &&
		(s.Stage < rules.BombardingBefore || s.First != r.Seat || s.Mover == r.Seat) {
		k.pending = s.MoveOnOrders(det, table.FromInches(float64(k.speed))).Inches()
	}
	if !det.Is(rules.Halved) && r.Class != rules.Bunker {
		k.spare, k.stakes = float32(k.hits-r.Strength/2), float32(r.Value)
	}
}

// fireShares is about how much of its fire a detachment has on each of the orders.
var fireShares = [...]float32{
	rules.Advance: 1, rules.Assault: 0.5, rules.March: 0, rules.Overwatch: 1.6,
	rules.FlakWatch: 0.9, rules.Bombard: 1, rules.GroundAttack: 1, rules.Intercept: 0,
}

// halving estimates the morale that a detachment loses, in the end, by losing so much worth now.
func (k *summary) halving(harm float32) float32 {
	return k.stakes * feature.Share(harm/(k.spare*k.hitWorth+0.01))
}

// sway is the distance within which a detachment counts towards the strength at an objective.
func (k *summary) sway() float32 { return 30 + 2*k.speed }

// rangeSlack is how far beyond its range a detachment's middle may be from another's, for its nearest units to fire.
const rangeSlack = 7

// harm estimates the worth that one detachment's fire takes off another, at a distance between their middles.
func (k *summary) harm(target *summary, distance, cover float32) float32 {
	const perBlast = 0.012
	long := feature.Share((k.longRange + rangeSlack - distance) / 8)
	if long == 0 {
		return 0
	}
	fire := k.longFire*long + k.shortFire*feature.Share((k.shortRange+rangeSlack-distance)/8)
	dice := 0.5 - 0.12*cover
	switch {
	case target.Class == rules.Bunker:
		dice = 1
	case target.marching:
		dice = 0.75
	case target.Class == rules.Engine:
		dice = 0.75 - 0.25*cover
	}
	frailty := target.frailty[0] + cover*(target.frailty[1]-target.frailty[0])
	hits := feature.Max(fire-float32(k.blast), 0)*dice*frailty + k.antiTank*long/2
	return feature.Min(hits*target.hitWorth, target.worth) + perBlast*fire
}

// Winning is the chance of winning a combat in the end, by the difference in bonuses from -7 to 7.
var Winning = func() (chances [15]float32) {
	for i := range chances {
		win, tie := ChancesInCombat(i - 7)
		chances[i] = float32(win / (1 - tie))
	}
	return chances
}()

// stake estimates the worth that a detachment gains by a combat with these totals.
func (k *summary) stake(enemy *summary, total, enemyTotal float32) float32 {
	own := rules.Tally{Total: int(total + 0.5), Blast: k.blast}
	other := rules.Tally{Total: int(enemyTotal + 0.5), Blast: enemy.blast}
	if enemy.marching {
		other.Total = rules.Half(other.Total)
	}
	win := Winning[own.Bonus(other)-other.Bonus(own)+7]
	return (win*enemy.worth*cond.If[float32](enemy.Class == rules.Troops, 1, 0.5) - (1-win)*k.worth) / 2
}

// chargeStake and closeStake are stake for an assault move from a distance, times the chance that it gets there.
func (k *summary) chargeStake(enemy *summary, distance float32) float32 {
	arrive := feature.Share((k.sweep + 8 - distance) / 10)
	if arrive == 0 {
		return 0
	}
	return feature.Share(3*arrive) * k.stake(enemy, k.assault*arrive+(k.units-k.riders)*(1-arrive)/2, enemy.assault*0.8)
}

func (k *summary) closeStake(enemy *summary, distance float32) float32 {
	arrive := feature.Share((k.speed + k.firefightRange + 7 - distance) / 10)
	if arrive == 0 || enemy.Class == rules.Bunker {
		return 0
	}
	return feature.Share(3*arrive) * k.stake(enemy, k.firefight*arrive, enemy.firefight*0.7) * 0.6
}
