package evolution

// The survey: quick estimates of what units can do to each other, unit by unit
// and not model by model. They rank menu candidates and make features, and decide no rule.

import (
	"math"
	"slices"
)

// A survey holds the estimates of one position, each made when it is first needed.
type survey struct {
	// epoch changes with the position, which outdates all that is stamped with another.
	epoch     uint32
	outlooks  []outlook
	prospects []prospect
	weighed   uint32
	// trial, loads and seen are working memory.
	trial volley
	loads []float32
	seen  []uint64
	rows  []int32
}

func (v *survey) forget() { v.epoch++ }

// copyFrom takes over what building the menu found out, which an observation needs again.
func (v *survey) copyFrom(from *survey) {
	v.epoch, v.weighed, v.outlooks = from.epoch, 0, append(v.outlooks[:0], from.outlooks...)
}

// stamp marks what has been worked out for the present position. It is never 0.
func (v *survey) stamp() uint32 { return v.epoch<<1 | 1 }

// mostFoes is how many of the nearest enemy units a unit takes into account.
const mostFoes = 8

// A gun is the models of a unit that would fire one kind of weapon.
type gun struct {
	*weapon
	models, ready float32
}

// An outlook is a unit in summary.
type outlook struct {
	sized, placed, exposed uint32
	// battle and condition identify the models that it sums up.
	battle    *battle
	condition hasher
	// at is its centre, or its transport's.
	at point
	// body is the card of a typical model.
	body *card
	// worth is what is left of it, and perHit one Hit's share, on the scale of features.
	worth, perHit float32
	// hits is how many it has left, and cargo one Hit's share of what its passengers stand to lose.
	hits, cargo float32
	// guns are what it fires at soft and at armoured targets.
	guns     [2][4]gun
	gunCount [2]int
	// power is the Hits that one Shoot takes from a common target of each kind.
	power [2]float32
	// unready is the share of its soft power that a Ready action would add, and readied that which moving would lose.
	unready, readied float32
	move, reach      length

	// foes are the nearest enemy units on the table, nearest first.
	foes     [mostFoes]int16
	foeCount int
	// enemy is where danger comes from.
	enemy point

	here exposure
}

// commonTargets are a soft and an armoured target, for comparing weapons.
var commonTargets = [2]card{{target: 4, save: 5, kill: 6}, {target: 6, save: 4, kill: 9}}

// reciprocals spare a division for each chance.
var reciprocals = func() (r [21]float32) {
	for sides := 1; sides < len(r); sides++ {
		r[sides] = 1 / float32(sides)
	}
	return r
}()

// chance returns how likely one die is to reach a score. A natural 1 never does.
func (r roll) chance(score int) float32 {
	return float32(max(r.sides+1-max(score-r.bonus, 2), 0)) * reciprocals[r.sides]
}

// failsSave returns how likely a save is to fail.
func failsSave(c *card, piercing int) float32 { return float32(saveNeeded(c, piercing)-1) * (1.0 / 6) }

// hits returns how likely one die is to take a Hit.
func (r roll) hits(toHit, toKill int, fails float32) float32 {
	kill := r.chance(toKill)
	return kill + (r.chance(toHit)-kill)*fails
}

// against returns the Hits that some dice of a weapon take from a card in the open.
func (w *weapon) against(r roll, c *card) float32 {
	return float32(r.count) * r.hits(c.target, c.kill, failsSave(c, w.piercing))
}

// pace is the share of Shoot actions in which a weapon fires.
func (w *weapon) pace() float32 {
	if w.slow {
		return 0.7
	}
	return 1
}

func (c *card) chooseFavourites() {
	for kind := range c.favourite {
		best := float32(-1)
		for _, w := range c.weapons {
			if harm := w.pace() * w.against(w.readyDice, &commonTargets[kind]); harm > best {
				best, c.favourite[kind] = harm, w
			}
		}
	}
}

func inches(a, b point) float32 {
	return float32(math.Sqrt(float64(float32(a.Dist2(b))))) * (1 / float32(inch))
}

// clamp holds x between two bounds. The built-in min and max spend time on NaNs.
func clamp(x, low, high float32) float32 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

func larger(x, y float32) float32 {
	if x > y {
		return x
	}
	return y
}

func magnitude(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// outlook returns the summary of a living unit.
func (s *state) outlook(u *unit) *outlook {
	if v := &s.survey; u.id < len(v.outlooks) && v.outlooks[u.id].sized == v.stamp() {
		return &v.outlooks[u.id]
	}
	return s.freshOutlook(u)
}

// freshOutlook keeps what it can from an earlier position: most steps leave most units as strong as they were.
func (s *state) freshOutlook(u *unit) *outlook {
	v := &s.survey
	if len(v.outlooks) < len(s.units) {
		v.outlooks = slices.Grow(v.outlooks[:0], len(s.units))[:len(s.units)]
		clear(v.outlooks)
	}
	o, members, condition := &v.outlooks[u.id], s.members(u), hasher(1)
	if o.sized, o.at = v.stamp(), u.centre; u.place == aboard {
		o.at = s.find(u.carrier).at
	}
	for i := range members {
		condition.add(uint64(members[i].number) | uint64(members[i].left)<<16 | bit(members[i].ready)<<32)
	}
	if o.battle != s.battle || o.condition != condition {
		o.battle, o.condition = s.battle, condition
		s.sizeUp(o, members)
	}
	if o.cargo = 0; o.body.seats > 0 {
		o.cargo = s.cargo(u) / o.hits
	}
	return o
}

// cargo returns the worth of the passengers who would die with a unit of transports.
func (s *state) cargo(u *unit) (worth float32) {
	force := s.force(u.side)
	for i := range force {
		if p := &force[i]; p.place == aboard && int(p.carrier.unit) == u.id {
			for _, m := range s.members(p) {
				worth += float32(m.points) * failsSave(m.card, 0) * s.worth
			}
		}
	}
	return worth
}

// harm returns the worth of some Hits on the unit.
func (o *outlook) harm(hits float32) float32 { return clamp(hits, 0, o.hits) * (o.perHit + o.cargo) }

func (s *state) sizeUp(o *outlook, members []model) {
	o.body, o.gunCount, o.move, o.reach = members[len(members)/2].card, [2]int{}, members[0].move, 0
	var points float32
	hits := 0
	for i := range members {
		m := &members[i]
		points += float32(m.points*int(m.left)) * reciprocals[m.hits]
		hits, o.move = hits+int(m.left), min(o.move, m.move)
		for kind, w := range m.favourite {
			if w != nil {
				o.arm(kind, w, m.ready)
			}
		}
	}
	o.worth, o.hits = points*s.worth, float32(hits)
	o.perHit = o.worth / o.hits
	o.power, o.unready, o.readied = [2]float32{}, 0, 0
	for kind := range o.guns {
		for _, g := range o.guns[kind][:o.gunCount[kind]] {
			moving, set := g.against(g.dice, &commonTargets[kind])*flag(!g.needsReady), g.against(g.readyDice, &commonTargets[kind])
			o.power[kind] += g.pace() * (g.models*moving + g.ready*(set-moving))
			o.reach = max(o.reach, g.reach)
			if kind == 0 {
				o.unready, o.readied = o.unready+(g.models-g.ready)*(set-moving), o.readied+g.ready*(set-moving)
			}
		}
	}
}

// arm counts a model's weapon. Any beyond a unit's fourth kind counts as that one.
func (o *outlook) arm(kind int, w *weapon, ready bool) {
	guns, n := &o.guns[kind], 0
	for n < o.gunCount[kind] && n < len(guns)-1 && guns[n].weapon != w {
		n++
	}
	if n == o.gunCount[kind] {
		guns[n] = gun{weapon: w}
		o.gunCount[kind]++
	}
	guns[n].models++
	guns[n].ready += flag(ready)
}

// surroundings is outlook with the unit's foes found.
func (s *state) surroundings(u *unit) *outlook {
	o := s.outlook(u)
	if o.placed == s.survey.stamp() {
		return o
	}
	o.placed, o.foeCount = s.survey.stamp(), 0
	if u.place == undeployed {
		o.at = s.zones[u.side].Centre()
	}
	var gaps [mostFoes]int64
	enemies := s.force(u.side.Other())
	for i := range enemies {
		e := &enemies[i]
		gap := e.centre.Dist2(o.at)
		if !e.present() || o.foeCount == mostFoes && gap >= gaps[mostFoes-1] {
			continue
		}
		o.foeCount = min(o.foeCount+1, mostFoes)
		n := o.foeCount - 1
		for ; n > 0 && gaps[n-1] > gap; n-- {
			gaps[n], o.foes[n] = gaps[n-1], o.foes[n-1]
		}
		gaps[n], o.foes[n] = gap, int16(e.id)
	}
	if o.enemy = s.zones[u.side.Other()].Centre(); o.foeCount > 0 && s.turn > 0 {
		o.enemy = s.units[o.foes[0]].centre
	}
	return o
}

// A salvo is an estimate of one Shoot action.
type salvo struct {
	// harm is on the scale of features, and pins is the actions that suppression costs, from 0 to 2.
	harm, pins float32
}

// salvo estimates one unit's fire at another. A unit that has moved is not Ready.
func (s *state) salvo(from, at *outlook, target *unit, gap length, seen sight, moved bool) salvo {
	if gap > from.reach {
		return salvo{}
	}
	body := at.body
	kind := bit(body.armoured)
	toHit, toKill := s.cardScores(body, seen)
	var hits, dice, double float32
	for i := range from.gunCount[kind] {
		g := &from.guns[kind][i]
		r, models := g.dice, g.models
		if g.ready > 0 && !moved {
			r = g.readyDice
		} else if g.needsReady {
			continue
		}
		if gap <= g.reach {
			n := models * float32(r.count) * g.pace()
			hits += n * r.hits(toHit, toKill, failsSave(body, g.piercing))
			dice, double = dice+n, double+n*flag(g.double && s.DoubleSuppression)
		}
	}
	return salvo{at.harm(hits), s.expectedPins(target, dice+double, double > 0)}
}

// expectedPins estimates the actions that a unit would lose to some counted dice before they are rolled (E14, W6).
func (s *state) expectedPins(u *unit, counted float32, double bool) float32 {
	if s.armoured(u) || counted < float32(u.alive) {
		return 0
	}
	// A straight line stands in for the chance that enough dice are not 1s.
	enough := func(need float32) float32 { return clamp(0.5+(counted*(5.0/6)-need+0.4)*0.35, 0, 1) }
	pins := enough(float32(u.alive))
	if double && s.Strict {
		return pins + enough(2*float32(u.alive))
	}
	return pins + pins*flag(double)
}

// An exposure is what a unit could do and suffer at one place.
type exposure struct {
	// fire and pins are its best shot: the harm, and the worth of the actions that it denies.
	fire, pins float32
	// targets is the sum over all that it could shoot.
	targets float32
	// threat is one Shoot from every foe that sees it, and worst the greatest of them.
	threat, worst float32
	// latent is the same from foes that would have to move first.
	latent float32
	// pinned is the actions that it may lose, and reaction the fire of foes that it would provoke.
	pinned, reaction float32
	// charged is what foes in charge reach could do in close combat.
	charged float32
	// cover and hidden are the shares of its foes against which it has cover and is unseen.
	cover, hidden float32
	// gap is the inches to the nearest foe.
	gap float32
}

// exposure returns a unit's exposure where it stands. One that is not on the table has none.
func (s *state) exposure(u *unit) *exposure {
	o := s.surroundings(u)
	if o.exposed != s.survey.stamp() {
		o.exposed, o.here = s.survey.stamp(), exposure{gap: inches(o.at, o.enemy)}
		if u.present() {
			o.here = s.exposureAt(u, o.at, false)
		}
	}
	return &o.here
}

func (s *state) exposureAt(u *unit, at point, moved bool) (x exposure) {
	o := s.surroundings(u)
	x.gap = inches(at, o.enemy)
	if o.foeCount == 0 {
		x.cover = flag(s.touchesCover(at, u.widest))
		return x
	}
	for _, id := range o.foes[:o.foeCount] {
		foe := &s.units[id]
		f := s.outlook(foe)
		distance := inches(at, f.at)
		gap := length(distance*float32(inch)) - u.widest - foe.widest
		x.gap = clamp(distance, 0, x.gap)
		if gap > max(o.reach, f.reach+f.move, 2*f.move) {
			x.hidden++
			continue
		}
		free := 1 - 0.5*float32(s.toLose(foe))
		if gap < 2*f.move+inch {
			r := f.body.melee
			x.charged += free * o.harm(float32(foe.alive*r.count)*r.hits(o.body.target, o.body.kill, failsSave(o.body, 0)))
		}
		ofMe, ofFoe := s.glance(at, f.at, distance, o.body, f.body)
		if ofMe == blocked || gap > f.reach {
			x.hidden++
			x.latent += free * s.salvo(f, o, u, gap-f.move, ofMe, true).harm
		} else {
			in := s.salvo(f, o, u, gap, ofMe, false)
			x.cover += flag(ofMe == covered)
			x.threat, x.worst, x.pinned = x.threat+free*in.harm, larger(x.worst, free*in.harm), x.pinned+free*in.pins
			x.reaction += in.harm * flag(gap <= reactionRange+inch && !foe.reacted && foe.pinned == 0)
		}
		if ofFoe != blocked {
			out := s.salvo(o, f, foe, gap, ofFoe, moved)
			x.fire, x.targets = larger(x.fire, out.harm), x.targets+out.harm
			x.pins = larger(x.pins, clamp(out.pins, 0, 2*free)*f.actionWorth())
		}
	}
	share := reciprocals[o.foeCount]
	x.cover, x.hidden, x.pinned = x.cover*share, x.hidden*share, clamp(x.pinned, 0, actionsPerTurn)
	return x
}

// actionWorth is what denying a unit one action is worth, on the scale of features.
func (o *outlook) actionWorth() float32 { return 0.1 + 0.15*o.power[0] }
