package evolution

import "slices"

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

func (s *state) offerPicks() {
	const mostPicks = 6
	v, seen := &s.volley, s.survey.seen[:0]
	a := action{verb: doPlace, unit: int16(v.unit)}
	if v.melee {
		a.verb = doStrike
	}
	try := func(p policy) {
		h := hasher(1)
		for _, t := range s.pick(p) {
			h.add(uint64(t))
		}
		if a.policy = p; !slices.Contains(seen, uint64(h)) {
			seen = append(seen, uint64(h))
			s.offer(a)
		}
	}
	try(forHarm)
	try(forLeader)
	for t, target := range v.targets {
		if !v.melee && len(s.menu) < mostPicks && v.firstOfUnit(t) && s.units[target.unit].side != s.seat {
			try(forUnit + policy(t))
		}
	}
	if len(s.menu) == 1 {
		try(forChange)
	}
	s.survey.seen = seen
}

// chanceOf returns how likely a die is to take a Hit from a target: a damage die
// by its total, and a close-combat die before it is rolled.
func (s *state) chanceOf(v *volley, shot shot, target int) float32 {
	f := &v.firers[shot.firer]
	fails := failsSave(s.models[v.targets[target].model].card, f.piercing)
	if v.melee {
		toHit, toKill := s.scoresIn(v, shot.firer, target)
		return f.hits(toHit, toKill, fails)
	}
	return [...]float32{harmless: 0, forcesSave: fails, kills: 1}[s.effectOf(v, shot.total, shot.firer, target)]
}

// freshLoads returns a zero for each of a volley's targets, to count the Hits that they are expected to lose.
func (s *state) freshLoads(v *volley) []float32 {
	s.survey.loads = slices.Grow(s.survey.loads[:0], len(v.targets))[:len(v.targets)]
	clear(s.survey.loads)
	return s.survey.loads
}

// gain returns what a chance of a Hit adds for a target that is already expected to lose some.
func (s *state) gain(t target, load, chance float32) float32 {
	return chance * clamp(float32(s.models[t.model].left)-load, 0, 1)
}

func (s *state) leads(t target) bool {
	u := &s.units[t.unit]
	return t.model == u.first+u.leader && u.leader >= 0 && u.alive > 1
}

// pick returns a target for each waiting die. It leaves the survey's loads with
// what all the dice are then expected to do. Both last until the next call.
func (s *state) pick(p policy) []int {
	v := &s.volley
	loads, favoured, short := s.freshLoads(v), -1, 0
	if p >= forUnit {
		favoured = v.targets[p-forUnit].unit
		short = s.units[favoured].alive * (1 + int(bit(s.Strict)))
	}
	give := func(shot shot, t int) {
		loads[t] += s.gain(v.targets[t], loads[t], s.chanceOf(v, shot, t))
		if v.targets[t].unit == favoured {
			short -= 1 + int(bit(v.firers[shot.firer].double))
		}
	}
	for _, shot := range v.shots {
		if shot.target != waits {
			give(shot, shot.target)
		}
	}
	s.picks = s.picks[:0]
	for _, shot := range v.shots {
		if shot.target != waits {
			continue
		}
		if short <= 0 {
			favoured = -1
		}
		best, second := s.bestTargets(shot, p, favoured)
		if p == forChange && second != waits {
			best, p = second, forHarm
		}
		give(shot, best)
		s.picks = append(s.picks, best)
	}
	return s.picks
}

// bestTargets returns the two targets on which a waiting die does most, by the survey's loads.
func (s *state) bestTargets(shot shot, p policy, favoured int) (best, second int) {
	const overriding, slight = 1e6, 1e-3
	v := &s.volley
	best, second = waits, waits
	var most, next float32
	for t, seen := range v.row(shot.firer) {
		if seen == blocked {
			continue
		}
		target := v.targets[t]
		m := &s.models[target.model]
		worth := slight + s.gain(target, s.survey.loads[t], s.chanceOf(v, shot, t))*float32(m.points)*reciprocals[m.hits]
		switch {
		case s.units[target.unit].side == s.seat:
			worth = -worth
		case target.unit == favoured:
			worth += overriding
		case p == forLeader && s.leads(target):
			worth *= 4
		}
		if best == waits || worth > most {
			best, second, most, next = t, best, worth, most
		} else if second == waits || worth > next {
			second, next = t, worth
		}
	}
	return best, second
}
