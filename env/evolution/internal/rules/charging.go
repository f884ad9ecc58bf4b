package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// contactGap is the gap within which two bases touch (E15).
const contactGap = inch / 10

func Touching(m, n *Model) bool { return m.Base().Within(n.Base(), contactGap) }

// closesOn reports whether a charger that ends at a point has gone towards a unit (E15).
func (s *State) closesOn(quarry *Unit, m *Model, to table.Point) bool {
	enemies := s.Members(quarry)
	gap := gapTo(enemies, to)
	return gap < gapTo(enemies, m.At) || gap <= m.Radius+contactGap
}

// rush returns where the shorthand takes a charger: into contact with the nearest
// enemy that it can reach, one that no comrade touches if it can, or else towards the nearest.
func (w *pathFinder) rush(quarry *Unit) table.Point {
	m, enemies := w.m, w.s.Members(quarry)
	best, least := m.At, int64(-1)
	for i := range enemies {
		enemy := &enemies[i]
		if Touching(m, enemy) {
			return m.At
		}
		if !m.Base().Within(enemy.Base(), w.s.RoadMove(m.Move)) {
			continue
		}
		cost := m.At.Dist2(enemy.At) + int64(cond.Int(w.engaged(enemy)))*table.MaxLength.Squared()
		if least >= 0 && cost >= least {
			continue
		}
		if to, ok := w.contact(enemy); ok && w.s.closesOn(quarry, m, to) {
			best, least = to, cost
		}
	}
	if least >= 0 {
		return best
	}
	enemy := Nearest(enemies, m.At)
	return w.steer(enemy.At.Towards(m.At, m.Radius+enemy.Radius+2*contactGap), quarry)
}

// engaged reports whether the plan has a comrade touching an enemy.
func (w *pathFinder) engaged(enemy *Model) bool {
	for i, comrade := range w.s.Members(w.u) {
		if w.s.Plan[i].At.Within(enemy.At, comrade.Radius+enemy.Radius+contactGap) {
			return true
		}
	}
	return false
}

// contact returns a point that touches an enemy and that the model can reach.
func (w *pathFinder) contact(enemy *Model) (table.Point, bool) {
	m := w.m
	front := enemy.At.Towards(m.At, m.Radius+enemy.Radius+contactGap*3/4).Sub(enemy.At)
	for _, turn := range [...]table.Angle{0, 35, -35, 65, -65} {
		to := enemy.At.Add(turn.Rotate(front))
		if w.s.Table.Grow(-m.Radius).Contains(to) && w.s.Affords(m, to) && w.mayEnd(to) {
			return to, true
		}
	}
	return table.Point{}, false
}

// Contacts fills a volley with the chargers that touch enemies, and their dice (E15).
func (s *State) Contacts(v *Volley, u *Unit) {
	v.reset(volleyHead{Unit: u.ID, Melee: true})
	members, enemies := s.Members(u), s.Force(u.Side.Other())
	for e := range enemies {
		enemy := &enemies[e]
		if !enemy.Present() || !enemy.Box.Grow(contactGap).Meets(u.Box) {
			continue
		}
		for j := enemy.First; j < enemy.First+enemy.Alive; j++ {
			for i := range members {
				if members[i].charged && members[i].Melee.Count > 0 && Touching(&members[i], &s.Models[j]) {
					v.Targets = append(v.Targets, Target{Model: j, Unit: enemy.ID})
					break
				}
			}
		}
	}
	for i := range members {
		if members[i].charged {
			s.addAttacker(v, u.First+i)
		}
	}
}

// addAttacker adds a charger that touches anyone. Its dice wait if it touches several.
func (s *State) addAttacker(v *Volley, index int) {
	m, start, touched, only := &s.Models[index], len(v.sights), 0, Waits
	for t, target := range v.Targets {
		seen := Blocked
		if Touching(m, &s.Models[target.Model]) {
			seen, touched, only = Plain, touched+1, t
		}
		v.sights = append(v.sights, seen)
	}
	if touched == 0 || m.Melee.Count == 0 {
		v.sights = v.sights[:start]
		return
	}
	if touched > 1 {
		only, v.Waiting = Waits, true
	}
	for range m.Melee.Count {
		v.Shots = append(v.Shots, Shot{Firer: len(v.Firers), Target: only})
	}
	v.Firers = append(v.Firers, firer{Model: index, Roll: m.Melee})
}

// engage follows a charge move: a unit that is touched in cover may react before the dice (E18).
func (s *State) engage(u *Unit) {
	v := &s.Volley
	s.Contacts(v, u)
	s.charging, v.Waiting = true, false
	for i, f := range v.Firers {
		for t, seen := range v.Row(i) {
			defender := &s.Models[v.Targets[t].Model]
			if enemy := s.UnitOf(defender); seen != Blocked && enemy.MayReact() &&
				s.Sight(s.Models[f.Model].Eye(), defender.Eye()) == Covered {
				enemy.Provoked = true
			}
		}
	}
}

// closeCombat fights the active unit's charge, unless its owner has dice to share out first (E15).
func (s *State) closeCombat(dice env.Dice, log *env.Log) {
	s.charging = false
	s.Contacts(&s.Volley, &s.Units[s.Active])
	if !s.Volley.Waiting {
		s.fight(dice, log)
	}
}

// fight rolls the chargers' dice and parts the survivors (E15, E16).
func (s *State) fight(dice env.Dice, log *env.Log) {
	v := &s.Volley
	u := &s.Units[v.Unit]
	// The pairs are noted first, as a natural 1 is discarded but its models still part.
	s.order = s.order[:0]
	hits := v.Shots[:0]
	for _, shot := range v.Shots {
		f := v.Firers[shot.Firer]
		s.order = append(s.order, ranked{key: int64(f.Model), index: v.Targets[shot.Target].Model})
		if natural := dice.Roll(f.Sides, "close combat"); natural > 1 {
			shot.Total = natural + f.Bonus
			hits = append(hits, shot)
		}
	}
	v.Shots = hits
	s.tellShots(log, v)
	s.wound(v, dice, log)
	for _, pair := range s.order {
		s.part(&s.Models[pair.key], &s.Models[pair.index], log)
	}
	members := s.Members(u)
	for i := range members {
		members[i].charged = false
	}
	s.buryTargets(v, dice, log)
	s.checkCommand(u, log)
	for _, t := range v.Targets {
		s.checkCommand(&s.Units[t.Unit], log)
	}
	s.provoke(u)
}

// part pushes the smaller of two models that still touch directly away, and on
// equal Size the one attacked. It stops short of whatever is in its way (E16).
func (s *State) part(attacker, attacked *Model, log *env.Log) {
	if attacked.Left == 0 || !Touching(attacker, attacked) {
		return
	}
	m, from := attacked, attacker
	if attacker.Size < attacked.Size {
		m, from = attacker, attacked
	}
	u := s.UnitOf(m)
	s.stand(u, m.At.Around(s.pushBack+m.Radius))
	i := s.indexOf(m.Ref())
	for distance := s.pushBack; distance > 0; distance -= s.pushBack / 8 {
		to := m.At.Towards(from.At, -distance)
		if s.standable(u, i, to, &s.whole) && s.Passable(m, to) {
			m.At, m.Ready = to, false
			s.Measure(u)
			s.tellPushed(log, m, distance)
			return
		}
	}
}
