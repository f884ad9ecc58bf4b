package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/hash"
)

// A policy is a way to give out waiting dice. One of forUnit and above aims to
// suppress the unit of the target with that much higher an index.
type policy int16

const (
	forHarm policy = iota
	forLeader
	// forChange differs from forHarm in one die, so that a real choice always has two entries.
	forChange
	forUnit
)

func (s *State) offerPicks() {
	const mostPicks = 6
	v, seen := &s.Volley, s.Cache.seen[:0]
	a := rules.Action{Verb: rules.DoPlace, Unit: int16(v.Unit)}
	if v.Melee {
		a.Verb = rules.DoStrike
	}
	try := func(p policy) {
		var h hash.Sum
		for _, t := range s.pick(p) {
			h.Add(uint64(t))
		}
		if !slices.Contains(seen, uint64(h)) {
			seen = append(seen, uint64(h))
			s.list(MenuEntry{Action: a, policy: p})
		}
	}
	try(forHarm)
	try(forLeader)
	for t, target := range v.Targets {
		if !v.Melee && len(s.Entries) < mostPicks && v.FirstOfUnit(t) && s.Units[target.Unit].Side != s.ToPlay {
			try(forUnit + policy(t))
		}
	}
	if len(s.Entries) == 1 {
		try(forChange)
	}
	s.Cache.seen = seen
}

// hitsOf returns the Hits that a die is expected to take from a target: a damage
// die by its total, and a close-combat die before it is rolled.
func (s *State) hitsOf(v *rules.Volley, shot rules.Shot, target int) float32 {
	f, m := &v.Firers[shot.Firer], &s.Models[v.Targets[target].Model]
	fails := failsSave(m.Card, f.Piercing)
	if v.Melee {
		toHit, toKill := s.ScoresIn(v, shot.Firer, target)
		return hitsPerDie(f.Roll, toHit, toKill, fails, int(m.Left))
	}
	return [...]float32{
		rules.Harmless: 0, rules.ForcesSave: fails, rules.Kills: float32(m.Left),
	}[s.EffectOf(v, shot.Total, shot.Firer, target)]
}

// freshLoads returns a zero for each of a volley's targets, to count the Hits that they are expected to lose.
func (s *State) freshLoads(v *rules.Volley) []float32 {
	s.Cache.loads = slices.Grow(s.Cache.loads[:0], len(v.Targets))[:len(v.Targets)]
	clear(s.Cache.loads)
	return s.Cache.loads
}

// gain returns what some expected Hits add for a target that is already expected to lose some.
func (s *State) gain(t rules.Target, load, hits float32) float32 {
	room := float32(s.Models[t.Model].Left) - load
	if hits > 1 {
		return feature.Clamp(room, 0, hits)
	}
	return hits * feature.Share(room)
}

func (s *State) leads(t rules.Target) bool {
	u := &s.Units[t.Unit]
	return t.Model == u.First+u.Leader && u.Leader >= 0 && u.Alive > 1
}

// pick returns a target for each waiting die. It leaves the cache's loads with
// what all the dice are then expected to do. Both last until the next call.
func (s *State) pick(p policy) []int {
	v := &s.Volley
	loads, favoured, short := s.freshLoads(v), -1, 0
	if p >= forUnit {
		favoured = v.Targets[p-forUnit].Unit
		short = s.Units[favoured].Alive * (1 + cond.Int(s.Strict))
	}
	give := func(shot rules.Shot, t int) {
		loads[t] += s.gain(v.Targets[t], loads[t], s.hitsOf(v, shot, t))
		if v.Targets[t].Unit == favoured {
			short -= 1 + cond.Int(v.Firers[shot.Firer].Double)
		}
	}
	for _, shot := range v.Shots {
		if shot.Target != rules.Waits {
			give(shot, shot.Target)
		}
	}
	s.Cache.picks = s.Cache.picks[:0]
	for _, shot := range v.Shots {
		if shot.Target != rules.Waits {
			continue
		}
		if short <= 0 {
			favoured = -1
		}
		best, second := s.bestTargets(shot, p, favoured)
		if p == forChange && second != rules.Waits {
			best, p = second, forHarm
		}
		give(shot, best)
		s.Cache.picks = append(s.Cache.picks, best)
	}
	return s.Cache.picks
}

// bestTargets returns the two targets on which a waiting die does most, by the cache's loads.
func (s *State) bestTargets(shot rules.Shot, p policy, favoured int) (best, second int) {
	const overriding, slight = 1e6, 1e-3
	v := &s.Volley
	best, second = rules.Waits, rules.Waits
	var most, next float32
	for t, seen := range v.Row(shot.Firer) {
		if seen == rules.Blocked {
			continue
		}
		target := v.Targets[t]
		m := &s.Models[target.Model]
		worth := slight + s.gain(target, s.Cache.loads[t], s.hitsOf(v, shot, t))*float32(m.Points)*reciprocals[m.Hits]
		switch {
		case s.Units[target.Unit].Side == s.ToPlay:
			worth = -worth
		case target.Unit == favoured:
			worth += overriding
		case p == forLeader && s.leads(target):
			worth *= 4
		}
		if best == rules.Waits || worth > most {
			best, second, most, next = t, best, worth, most
		} else if second == rules.Waits || worth > next {
			second, next = t, worth
		}
	}
	return best, second
}

// picksOf returns the targets of the dice that an entry gives out, if it gives out any.
func (s *State) picksOf(e *MenuEntry) []int {
	if !s.Volley.Waiting {
		return nil
	}
	return s.pick(e.policy)
}
