package ai

import (
	"math"
	"slices"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

// mostFoes is how many of the nearest enemy units a unit takes into account.
const mostFoes = 8

// A gun is the models of a unit that would fire one kind of weapon.
type gun struct {
	*rules.Weapon
	models, ready float32
}

// A Summary is a unit in summary.
type Summary struct {
	// These are stamped once it has been summed up, has found its foes, and has its exposure.
	sized, placed, exposed uint32
	// Keys tell what still holds from an earlier position. condition identifies the models that
	// it sums up, and layout those with their places. makeUp is the condition with leader
	// and cargo, posed is that in its pose, and setting is all that its exposure depends on.
	condition, layout, makeUp, posed, setting hash.Sum
	// pose has its whereabouts.
	pose
	// distances are from there, and toObjective the least of them. garrisons are its models at each objective.
	distances   distances
	toObjective float32
	garrisons   [rules.MostObjectives]int16
	// body is the card of a typical model.
	body *rules.Card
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
	move, reach      table.Length

	// foes are the nearest enemy units on the table, nearest first.
	foes     [mostFoes]int16
	foeCount int
	// enemy is where danger comes from.
	enemy table.Point

	here exposure
}

// Summary returns the summary of a living unit.
func (s *State) Summary(u *rules.Unit) *Summary {
	if v := &s.Cache; u.ID < len(v.summaries) && v.summaries[u.ID].sized == v.stamp() {
		return &v.summaries[u.ID]
	}
	return s.freshSummary(u)
}

// freshSummary keeps what it can from an earlier position: most steps leave most units as they were.
func (s *State) freshSummary(u *rules.Unit) *Summary {
	v := &s.Cache
	if len(v.summaries) < len(s.Units) {
		v.summaries = slices.Grow(v.summaries[:0], len(s.Units))[:len(s.Units)]
		clear(v.summaries)
	}
	o, members, at := &v.summaries[u.ID], s.Members(u), s.whereabouts(u)
	o.sized = v.stamp()
	condition, layout := s.key, hash.Sum(hash.Point(at)|uint64(u.Place)<<32)
	condition.Add(uint64(u.ID))
	layout.Add(0)
	for i := range members {
		m := &members[i]
		condition.Add(uint64(m.Number) | uint64(m.Left)<<16 | hash.Bit(m.Ready)<<32)
		layout.Add(hash.Point(m.At) | uint64(uint16(m.Facing))<<32)
	}
	if o.condition != condition {
		o.condition = condition
		s.sizeUp(o, members)
	}
	layout.Add(uint64(condition))
	if o.layout != layout {
		o.layout = layout
		s.locateSummary(o, u, at)
	}
	o.cargo = 0
	if o.body.Seats > 0 {
		o.cargo = s.cargo(u) / o.hits
	}
	condition.Add(uint64(math.Float32bits(o.cargo)) | hash.Bit(u.Leader >= 0)<<32 | uint64(u.Place)<<33)
	o.makeUp, o.posed = condition, o.key(condition)
	return o
}

// whereabouts returns a unit's centre, its transport's, or the middle of the zone in which it is to deploy.
func (s *State) whereabouts(u *rules.Unit) table.Point {
	switch u.Place {
	case rules.OnTable:
		return u.Centre
	case rules.Aboard:
		return s.Find(u.Carrier).At
	}
	return s.Zones[u.Side].Centre
}

func (s *State) locateSummary(o *Summary, u *rules.Unit, at table.Point) {
	o.pose = (pose{at: at})
	if u.Present() {
		o.pose = poseOf(s.Members(u), at)
	}
	o.distances, o.toObjective = s.distancesFrom(at), s.toObjective(at)
	for i, objective := range s.Objectives {
		o.garrisons[i] = int16(s.Garrison(u, objective))
	}
}

// cargo returns the worth of the passengers who would die with a unit of transports.
func (s *State) cargo(u *rules.Unit) (worth float32) {
	force := s.Force(u.Side)
	for i := range force {
		if p := &force[i]; p.Place == rules.Aboard && int(p.Carrier.Unit) == u.ID {
			for _, m := range s.Members(p) {
				worth += float32(m.Points) * failsSave(m.Card, 0) * s.worth
			}
		}
	}
	return worth
}

// harm returns the worth of some Hits on the unit.
func (o *Summary) harm(hits float32) float32 {
	return feature.Clamp(hits, 0, o.hits) * (o.perHit + o.cargo)
}

func (s *State) sizeUp(o *Summary, members []rules.Model) {
	o.body, o.gunCount, o.move, o.reach = members[len(members)/2].Card, [2]int{}, members[0].Move, 0
	var points float32
	hits := 0
	for i := range members {
		m := &members[i]
		points += float32(m.Points*int(m.Left)) * reciprocals[m.Hits]
		hits, o.move = hits+int(m.Left), min(o.move, m.Move)
		for kind, w := range s.favouritesOf(m) {
			if w != nil {
				o.arm(kind, w, m.Ready)
			}
		}
	}
	o.worth, o.hits = points*s.worth, float32(hits)
	o.perHit = o.worth / o.hits
	o.power, o.unready, o.readied = [2]float32{}, 0, 0
	for kind := range o.guns {
		for _, g := range o.guns[kind][:o.gunCount[kind]] {
			moving := expectedHits(g.Weapon, g.Dice, &commonTargets[kind]) * feature.Flag(!g.NeedsReady)
			set := expectedHits(g.Weapon, g.ReadyDice, &commonTargets[kind])
			o.power[kind] += fireRate(g.Weapon) * (g.models*moving + g.ready*(set-moving))
			o.reach = max(o.reach, g.Reach)
			if kind == 0 {
				o.unready, o.readied = o.unready+(g.models-g.ready)*(set-moving), o.readied+g.ready*(set-moving)
			}
		}
	}
}

// arm counts a model's weapon. Any beyond a unit's fourth kind counts as that one.
func (o *Summary) arm(kind int, w *rules.Weapon, ready bool) {
	guns, n := &o.guns[kind], 0
	for n < o.gunCount[kind] && n < len(guns)-1 && guns[n].Weapon != w {
		n++
	}
	if n == o.gunCount[kind] {
		guns[n] = gun{Weapon: w}
		o.gunCount[kind]++
	}
	guns[n].models++
	guns[n].ready += feature.Flag(ready)
}

// surroundings is Summary with the unit's foes found.
func (s *State) surroundings(u *rules.Unit) *Summary {
	o := s.Summary(u)
	if o.placed == s.Cache.stamp() {
		return o
	}
	o.placed = s.Cache.stamp()
	// Each has a squared distance above a unit's index.
	var nearest [mostFoes + 1]int64
	n, enemies := 0, s.Force(u.Side.Other())
	for i := range enemies {
		e := &enemies[i]
		next := e.Centre.Dist2(o.at)<<16 | int64(e.ID)
		if !e.Present() || n == mostFoes && next > nearest[mostFoes-1] {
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
	o.enemy = s.Zones[u.Side.Other()].Centre
	if o.foeCount > 0 && s.Turn > 0 {
		o.enemy = s.Units[o.foes[0]].Centre
	}
	return o
}
