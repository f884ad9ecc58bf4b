package evolution

import (
	"math"
	"slices"

	"github.com/sandtable/sandtable/env/internal/floats"
)

// mostFoes is how many of the nearest enemy units a unit takes into account.
const mostFoes = 8

// A gun is the models of a unit that would fire one kind of weapon.
type gun struct {
	*weapon
	models, ready float32
}

// An outlook is a unit in summary.
type outlook struct {
	// These are stamped once it has been summed up, has found its foes, and has its exposure.
	sized, placed, exposed uint32
	// Keys tell what still holds from an earlier position. condition identifies the models that
	// it sums up, and layout those with their places. makeUp is the condition with leader
	// and cargo, posed is that in its pose, and setting is all that its exposure depends on.
	condition, layout, makeUp, posed, setting hasher
	// pose has its whereabouts.
	pose
	// distances are from there, and toObjective the least of them. garrisons are its models at each objective.
	distances   distances
	toObjective float32
	garrisons   [mostObjectives]int16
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

// outlook returns the summary of a living unit.
func (s *state) outlook(u *unit) *outlook {
	if v := &s.survey; u.id < len(v.outlooks) && v.outlooks[u.id].sized == v.stamp() {
		return &v.outlooks[u.id]
	}
	return s.freshOutlook(u)
}

// freshOutlook keeps what it can from an earlier position: most steps leave most units as they were.
func (s *state) freshOutlook(u *unit) *outlook {
	v := &s.survey
	if len(v.outlooks) < len(s.units) {
		v.outlooks = slices.Grow(v.outlooks[:0], len(s.units))[:len(s.units)]
		clear(v.outlooks)
	}
	o, members, at := &v.outlooks[u.id], s.members(u), s.whereabouts(u)
	o.sized = v.stamp()
	condition, layout := s.key, hasher(packPoint(at)|uint64(u.place)<<32)
	condition.add(uint64(u.id))
	layout.add(0)
	for i := range members {
		m := &members[i]
		condition.add(uint64(m.number) | uint64(m.left)<<16 | bit(m.ready)<<32)
		layout.add(packPoint(m.at) | uint64(uint16(m.facing))<<32)
	}
	if o.condition != condition {
		o.condition = condition
		s.sizeUp(o, members)
	}
	if layout.add(uint64(condition)); o.layout != layout {
		o.layout = layout
		s.locateOutlook(o, u, at)
	}
	if o.cargo = 0; o.body.seats > 0 {
		o.cargo = s.cargo(u) / o.hits
	}
	condition.add(uint64(math.Float32bits(o.cargo)) | bit(u.leader >= 0)<<32 | uint64(u.place)<<33)
	o.makeUp, o.posed = condition, o.key(condition)
	return o
}

// whereabouts returns a unit's centre, its transport's, or the middle of the zone in which it is to deploy.
func (s *state) whereabouts(u *unit) point {
	switch u.place {
	case onTable:
		return u.centre
	case aboard:
		return s.find(u.carrier).at
	}
	return s.zones[u.side].Centre()
}

func (s *state) locateOutlook(o *outlook, u *unit, at point) {
	if o.pose = (pose{at: at}); u.present() {
		o.pose = poseOf(s.members(u), at)
	}
	o.distances, o.toObjective = s.distancesFrom(at), s.toObjective(at)
	for i, objective := range s.objectives {
		o.garrisons[i] = int16(s.garrison(u, objective))
	}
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
			moving, set := g.against(g.dice, &commonTargets[kind])*floats.Flag(!g.needsReady), g.against(g.readyDice, &commonTargets[kind])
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
	guns[n].ready += floats.Flag(ready)
}

// surroundings is outlook with the unit's foes found.
func (s *state) surroundings(u *unit) *outlook {
	o := s.outlook(u)
	if o.placed == s.survey.stamp() {
		return o
	}
	o.placed = s.survey.stamp()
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
