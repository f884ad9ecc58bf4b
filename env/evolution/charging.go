package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// contactGap is the gap within which two bases touch (E15).
	contactGap = inch / 10
	// pushBack is how far a close combat parts two models (E16).
	pushBack = 2 * inch
)

func touching(m, n *model) bool { return m.base().Within(n.base(), contactGap) }

// closesOn reports whether a charger that ends at a point has gone towards a unit (E15).
func (s *state) closesOn(quarry *unit, m *model, to point) bool {
	enemies := s.members(quarry)
	gap := gapTo(enemies, to)
	return gap < gapTo(enemies, m.at) || gap <= m.radius+contactGap
}

// rush returns where the shorthand takes a charger: into contact with the nearest
// enemy that it can reach, one that no comrade touches if it can, or else towards the nearest.
func (w *walker) rush(quarry *unit) point {
	m, enemies := w.m, w.s.members(quarry)
	best, least := m.at, int64(-1)
	for i := range enemies {
		enemy := &enemies[i]
		if touching(m, enemy) {
			return m.at
		}
		if !m.base().Within(enemy.base(), m.move) {
			continue
		}
		cost := m.at.Dist2(enemy.at) + int64(bit(w.engaged(enemy)))*table.MaxLength.Squared()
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
	enemy := nearest(enemies, m.at)
	return w.steer(enemy.at.Towards(m.at, m.radius+enemy.radius+2*contactGap), quarry)
}

// engaged reports whether the plan has a comrade touching an enemy.
func (w *walker) engaged(enemy *model) bool {
	for i, comrade := range w.s.members(w.u) {
		if w.s.plan[i].at.Within(enemy.at, comrade.radius+enemy.radius+contactGap) {
			return true
		}
	}
	return false
}

// contact returns a point that touches an enemy and that the model can reach.
func (w *walker) contact(enemy *model) (point, bool) {
	m := w.m
	front := enemy.at.Towards(m.at, m.radius+enemy.radius+contactGap*3/4).Sub(enemy.at)
	for _, turn := range [...]table.Angle{0, 35, -35, 65, -65} {
		to := enemy.at.Add(turn.Rotate(front))
		if w.s.table.Grow(-m.radius).Contains(to) && w.s.affords(m, to) && w.mayEnd(to) {
			return to, true
		}
	}
	return point{}, false
}

// contacts fills a volley with the chargers that touch enemies, and their dice (E15).
func (s *state) contacts(v *volley, u *unit) {
	v.reset(volleyHead{unit: u.id, melee: true})
	members, enemies := s.members(u), s.force(u.side.Other())
	for e := range enemies {
		enemy := &enemies[e]
		if !enemy.present() || !enemy.box.Grow(contactGap).Meets(u.box) {
			continue
		}
		for j := enemy.first; j < enemy.first+enemy.alive; j++ {
			for i := range members {
				if members[i].charged && members[i].melee.count > 0 && touching(&members[i], &s.models[j]) {
					v.targets = append(v.targets, target{model: j, unit: enemy.id})
					break
				}
			}
		}
	}
	for i := range members {
		if members[i].charged {
			s.addAttacker(v, u.first+i)
		}
	}
}

// addAttacker adds a charger that touches anyone. Its dice wait if it touches several.
func (s *state) addAttacker(v *volley, index int) {
	m, start, touched, only := &s.models[index], len(v.sights), 0, waits
	for t, target := range v.targets {
		seen := blocked
		if touching(m, &s.models[target.model]) {
			seen, touched, only = plain, touched+1, t
		}
		v.sights = append(v.sights, seen)
	}
	if touched == 0 || m.melee.count == 0 {
		v.sights = v.sights[:start]
		return
	}
	if touched > 1 {
		only, v.waiting = waits, true
	}
	for range m.melee.count {
		v.shots = append(v.shots, shot{firer: len(v.firers), target: only})
	}
	v.firers = append(v.firers, firer{model: index, roll: m.melee})
}

// engage follows a charge move: a unit that is touched in cover may react before the dice (E18).
func (s *state) engage(u *unit) {
	v := &s.volley
	s.contacts(v, u)
	s.charging, v.waiting = true, false
	for i, f := range v.firers {
		for t, seen := range v.row(i) {
			defender := &s.models[v.targets[t].model]
			if enemy := s.unitOf(defender); seen != blocked && enemy.mayReact() && s.sight(s.models[f.model].eye(), defender.eye()) == covered {
				enemy.provoked = true
			}
		}
	}
}

// closeCombat fights the active unit's charge, unless its owner has dice to share out first (E15).
func (s *state) closeCombat(dice env.Dice, log *env.Log) {
	s.charging = false
	if s.contacts(&s.volley, &s.units[s.active]); !s.volley.waiting {
		s.fight(dice, log)
	}
}

// fight rolls the chargers' dice and parts the survivors (E15, E16).
func (s *state) fight(dice env.Dice, log *env.Log) {
	v := &s.volley
	u := &s.units[v.unit]
	// The pairs are noted first, as a natural 1 is discarded but its models still part.
	s.order = s.order[:0]
	hits := v.shots[:0]
	for _, shot := range v.shots {
		f := v.firers[shot.firer]
		s.order = append(s.order, ranked{key: int64(f.model), index: v.targets[shot.target].model})
		if natural := dice.Roll(f.sides, "close combat"); natural > 1 {
			shot.total = natural + f.bonus
			hits = append(hits, shot)
		}
	}
	v.shots = hits
	s.tellShots(log, v)
	s.wound(v, dice, log)
	for _, pair := range s.order {
		s.part(&s.models[pair.key], &s.models[pair.index], log)
	}
	members := s.members(u)
	for i := range members {
		members[i].charged = false
	}
	s.buryTargets(v, dice, log)
	s.checkCommand(u, log)
	for _, t := range v.targets {
		s.checkCommand(&s.units[t.unit], log)
	}
	s.provoke(u)
}

// part pushes the smaller of two models that still touch directly away, and on
// equal Size the one attacked. It stops short of whatever is in its way (E16).
func (s *state) part(attacker, attacked *model, log *env.Log) {
	if attacked.left == 0 || !touching(attacker, attacked) {
		return
	}
	m, from := attacked, attacker
	if attacker.size < attacked.size {
		m, from = attacker, attacked
	}
	u := s.unitOf(m)
	s.stand(u, spot(m.at).Grow(pushBack+m.radius))
	i := s.indexOf(m.ref())
	for distance := pushBack; distance > 0; distance -= pushBack / 8 {
		to := m.at.Towards(from.at, -distance)
		if s.standable(u, i, to, s.table) && s.passable(m, to) {
			m.at, m.ready = to, false
			s.measure(u)
			s.tellPushed(log, m, distance)
			return
		}
	}
}
