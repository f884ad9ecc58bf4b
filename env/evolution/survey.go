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
	claims    claims
	// The rest is working memory.
	duels []duel
	trial volley
	tails tails
	loads []float32
	seen  []uint64
	rows  []int32
}

func (v *survey) forget() { v.epoch++ }

// copyFrom takes over what building the menu found out, which an observation needs again.
func (v *survey) copyFrom(from *survey) {
	v.epoch, v.weighed, v.outlooks = from.epoch, 0, append(v.outlooks[:0], from.outlooks...)
	v.claims.made = 0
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
	// condition identifies the models that it sums up, makeUp those with their leader and cargo, and posed all that in its pose.
	condition, makeUp, posed hasher
	// pose has its centre, or its transport's.
	pose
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
	o, members, condition := &v.outlooks[u.id], s.members(u), s.key
	condition.add(uint64(u.id))
	o.sized = v.stamp()
	switch u.place {
	case onTable:
		o.pose = poseOf(members, u.centre)
	case aboard:
		o.pose = pose{at: s.find(u.carrier).at}
	default:
		o.pose = pose{}
	}
	for i := range members {
		condition.add(uint64(members[i].number) | uint64(members[i].left)<<16 | bit(members[i].ready)<<32)
	}
	if o.condition != condition {
		o.condition = condition
		s.sizeUp(o, members)
	}
	if o.cargo = 0; o.body.seats > 0 {
		o.cargo = s.cargo(u) / o.hits
	}
	condition.add(uint64(math.Float32bits(o.cargo)) | bit(u.leader >= 0)<<32)
	o.makeUp, o.posed = condition, o.pose.key(condition)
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
	o.placed = s.survey.stamp()
	if u.place == undeployed {
		o.at = s.zones[u.side].Centre()
	}
	// Each has a squared distance above a unit's index.
	var nearest [mostFoes + 1]int64
	n, enemies := 0, s.force(u.side.Other())
	for i := range enemies {
		e := &enemies[i]
		next := e.centre.Dist2(o.at)<<16 | int64(e.id)
		if !e.present() || n == mostFoes && next > nearest[mostFoes-1] {
			continue
		}
		for j, other := range nearest[:n] {
			nearest[j], next = min(other, next), max(other, next)
		}
		nearest[n], n = next, min(n+1, mostFoes)
	}
	for i := range o.foes {
		o.foes[i] = int16(nearest[i])
	}
	o.foeCount = n
	if o.enemy = s.zones[u.side.Other()].Centre(); o.foeCount > 0 && s.turn > 0 {
		o.enemy = s.units[o.foes[0]].centre
	}
	return o
}
