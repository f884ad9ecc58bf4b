package rules

import "slices"

// Record notes a firer's die, unless it is a natural 1 (E11).
func (v *Volley) Record(firer, natural int) {
	if natural > 1 {
		v.Shots = append(v.Shots, Shot{natural + v.Firers[firer].Bonus, firer, Waits})
	}
}

// Allot gives out the dice, but for spare ones that the firer has a real choice over (E11).
func (s *State) Allot(v *Volley) {
	v.allocate()
	v.Waiting = false
	if !slices.ContainsFunc(v.Shots, func(shot Shot) bool { return shot.Target == Waits }) {
		return
	}
	s.weighTargets(v)
	v.Waiting = s.spareDiceMatter(v)
	if !v.Waiting {
		s.placeSpareDice(v)
	}
}

// allocate gives each die, from the highest down, to the nearest model without
// one that its firer can attack. The rest are spare (E11).
func (v *Volley) allocate() {
	slices.SortStableFunc(v.Shots, func(a, b Shot) int { return b.Total - a.Total })
	for i := range v.Shots {
		for t, seen := range v.Row(v.Shots[i].Firer) {
			if seen != Blocked && !v.Targets[t].Taken {
				v.Shots[i].Target, v.Targets[t].Taken = t, true
				break
			}
		}
	}
}

// weighTargets notes what the dice so far leave for spare ones to do to each target.
func (s *State) weighTargets(v *Volley) {
	for t := range v.Targets {
		target := &v.Targets[t]
		first := slices.IndexFunc(v.Targets, func(other Target) bool { return other.Unit == target.Unit })
		target.doomed, target.tips = false, v.Targets[first].tips
		if first == t {
			u := &s.Units[target.Unit]
			target.tips = s.Suppression(v, u, true) != s.Suppression(v, u, false)
		}
	}
	for _, shot := range v.Shots {
		if shot.Target != Waits {
			s.noteDoom(v, shot)
		}
	}
}

func (s *State) noteDoom(v *Volley, shot Shot) {
	if s.EffectOf(v, shot.Total, shot.Firer, shot.Target) == Kills {
		v.Targets[shot.Target].doomed = true
	}
}

// harms reports whether a spare die could harm a target.
func (s *State) harms(v *Volley, spare Shot, target int) bool {
	return !v.Targets[target].doomed && s.EffectOf(v, spare.Total, spare.Firer, target) != Harmless
}

// spareDiceMatter reports whether the firer has a real choice: a spare die could
// harm either of two models, or harm a friend and need not, or tip the
// suppression of one unit and could go to another (E11).
func (s *State) spareDiceMatter(v *Volley) bool {
	for _, spare := range v.Shots {
		if spare.Target != Waits {
			continue
		}
		options, harmed, friend, tips, units, last := 0, 0, false, false, 0, -1
		for t, seen := range v.Row(spare.Firer) {
			if seen == Blocked {
				continue
			}
			u := &s.Units[v.Targets[t].Unit]
			options++
			if s.harms(v, spare, t) {
				harmed++
				friend = friend || u.Side == s.Units[v.Unit].Side
			}
			if u.ID != last {
				units, last = units+1, u.ID
				tips = tips || v.Targets[t].tips
			}
		}
		if harmed > 1 || friend && options > 1 || tips && units > 1 {
			return true
		}
	}
	return false
}

// placeSpareDice gives each spare die to the one model that it can harm, or else to the nearest.
func (s *State) placeSpareDice(v *Volley) {
	for i, spare := range v.Shots {
		if spare.Target != Waits {
			continue
		}
		best := Waits
		for t, seen := range v.Row(spare.Firer) {
			if seen != Blocked && (best == Waits || s.harms(v, spare, t)) {
				best = t
			}
		}
		v.Shots[i].Target = best
		s.noteDoom(v, v.Shots[i])
	}
}
