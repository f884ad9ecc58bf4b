package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A muster is what a detachment's units add up to. A step changes few, so each is kept until its units change.
type muster struct {
	// key identifies the units and the objectives that it was made from.
	key    hash.Sum
	centre table.Point
	// units and worth include the riders, and the rest leave them out.
	units, riders, worth float32
	// away counts the units that have left the table in a flyer.
	away float32
	// cover and entrenched are shares.
	cover, entrenched float32
	figures
	// strength is the Damage Capacity that is left, and hits that with the shields.
	strength, hits int
	// claimed has the objectives within whose range a unit stands.
	claimed []claim
}

// noMuster is that of a detachment which is out of the game.
var noMuster muster

// A claim is the square of the distance from an objective to the nearest unit of a detachment.
type claim struct {
	objective int
	squared   int64
}

// musters holds each detachment's, for the game whose figures it has. A state may be reused for any game.
type musters struct {
	game *figures
	all  []muster
	// objectives identifies the places of the objectives.
	objectives hash.Sum
}

// prepareMusters comes before the musters of a position are asked for.
func (s *State) prepareMusters() {
	m := &s.musters
	if m.game != &s.unitFigures[0] {
		m.game, m.all = &s.unitFigures[0], slices.Grow(m.all[:0], len(s.Rosters))[:len(s.Rosters)]
		for d := range m.all {
			m.all[d].key = 0
		}
	}
	m.objectives = 0
	for i := range s.Objectives {
		m.objectives.Add(hash.Point(s.Objectives[i].At))
	}
}

// musterOf returns a detachment's muster, which leaves out the units that are away if it is on the table.
func (s *State) musterOf(d int, onTable bool) *muster {
	m, r := &s.musters.all[d], &s.Rosters[d]
	key := s.musters.objectives
	key.Add(hash.Bit(onTable))
	for i, units := 0, s.Units[r.First:r.End]; i < len(units); i++ {
		u := &units[i]
		key.Add(hash.Point(u.At)<<32 | uint64(uint8(u.Place))<<24 |
			uint64(uint8(u.Capacity))<<16 | uint64(uint8(u.Shields))<<8 | uint64(uint8(u.Shelter)))
	}
	if m.key != key {
		*m = muster{key: key, centre: s.Centre(d), claimed: m.claimed[:0]}
		s.addUnits(m, r, onTable)
		s.addClaims(m, d)
	}
	return m
}

func (s *State) addUnits(m *muster, r *rules.Roster, onTable bool) {
	m.longRange, m.shortRange, m.speed, m.sweep = r.Reach.Inches(), r.Reach.Inches(), 99, 99
	for u := r.First; u < r.End; u++ {
		unit, figures := &s.Units[u], &s.unitFigures[u]
		if unit.Place == rules.Lost {
			continue
		}
		m.units, m.worth = m.units+1, m.worth+figures.hitWorth*float32(unit.Capacity+unit.Shields)
		m.strength, m.hits = m.strength+int(unit.Capacity), m.hits+int(unit.Capacity+unit.Shields)
		m.guns, m.templates = m.guns+figures.guns, m.templates+figures.templates
		switch {
		case unit.Place == rules.Aboard:
			m.riders++
		case unit.Place == rules.Away && onTable:
			m.away++
		default:
			m.cover, m.entrenched = m.cover+feature.Flag(unit.Shelter > 0), m.entrenched+feature.Flag(unit.Shelter > 1)
			m.add(figures)
		}
	}
	each := 1 / feature.Max(m.units-m.riders-m.away, 1)
	m.hitWorth, m.cover, m.infantry = m.hitWorth*each, m.cover*each, m.infantry*each
	m.frailty[0], m.frailty[1], m.entrenched = m.frailty[0]*each, m.frailty[1]*each, m.entrenched*each
}

func (s *State) addClaims(m *muster, d int) {
	near := s.Detachments[d].Bounds
	for i := range s.Objectives {
		at := s.Objectives[i].At
		if !near.Meets(at.Around(s.ObjectiveRange)) {
			continue
		}
		if u := s.NearestOf(d, at); u != rules.None && s.Units[u].At.Within(at, s.ObjectiveRange) {
			m.claimed = append(m.claimed, claim{i, s.Units[u].At.Dist2(at)})
		}
	}
}
