package blitzkrieg

// An outlook is how a detachment would stand at a point.
type outlook struct {
	// fire is its best shot, threat the enemy's shots at it, and looming those after the enemy has moved.
	fire, threat, looming float32
	// prospect is its best assault, risk the enemy's best on it, and firefight what it stands to gain by those within 15 cm.
	prospect, risk, firefight float32
	// nearest is the distance to an enemy, and friends how close the nearest friend is, from 0 to 1.
	cover, nearest, friends float32
	// coming is the enemy's fire in this turn, on their orders and after what move they have left.
	// added is the part of it that they could not as well spend on another target.
	coming, added float32
	// halves is the most morale that its own fire may cost an enemy, and siege that fire at a bunker.
	halves, siege float32
	entrenched    bool
}

// look works out an outlook, with every enemy nearer than it is by a move that is still to come.
func (s *state) look(d int, at point, move float32) outlook {
	k, ground := &s.summaries[d], s.groundAt(at)
	o := outlook{nearest: 120, cover: bit(ground&givesCover != 0), entrenched: ground&fortification != 0}
	if ground&(building|fortification) != 0 {
		o.cover = k.infantry
	}
	for e := range s.summaries {
		enemy := &s.summaries[e]
		if !enemy.present || e == d {
			continue
		}
		distance := greater(apart(at, enemy.at)-move, 0)
		if enemy.seat == k.seat {
			o.friends = greater(o.friends, 1-distance/50)
			continue
		}
		if distance > greater(greater(k.longRange, k.sweep), enemy.longRange+enemy.speed)+near.Inches() {
			continue
		}
		seen := either[float32](s.clearLine(at, enemy.at), 1, either[float32](move > 0, 0.6, 0.15))
		fire := k.harm(enemy, distance, enemy.cover) * either(k.abilities&(artillery|skimmer) != 0, 1, seen)
		o.fire, o.halves = greater(o.fire, fire), greater(o.halves, enemy.halving(fire*k.zeal))
		o.prospect = greater(o.prospect, greater(k.chargeStake(enemy, distance), k.closeStake(enemy, distance)))
		if enemy.class == bunker {
			o.siege = greater(o.siege, fire)
		} else {
			o.nearest = lesser(o.nearest, distance)
			s.fear(&o, k, e, distance, seen)
		}
	}
	// However many can shoot at it, they have its friends to shoot at too, and it is lost only once.
	dilution := s.sides[k.seat].dilution()
	for _, harm := range [...]*float32{&o.threat, &o.looming, &o.coming, &o.added} {
		*harm = lesser(*harm*dilution, 1.5*k.worth)
	}
	o.firefight = greater(lesser(o.firefight, k.worth), -k.worth)
	return o
}

// fear adds what an enemy may do to an outlook.
func (s *state) fear(o *outlook, k *summary, e int, distance, seen float32) {
	enemy, det := &s.summaries[e], &s.detachments[e]
	if distance < 24 {
		o.firefight += share((24-distance)/6) * k.stake(enemy, k.firefight, enemy.firefight)
	}
	if det.is(broken) {
		return
	}
	if !enemy.marching {
		o.threat += enemy.harm(k, distance, o.cover) * seen
	}
	o.looming += enemy.harm(k, distance-enemy.speed, o.cover) * greater(seen, 0.6)
	if s.stage <= moving && enemy.zeal > 0 {
		coming := enemy.harm(k, distance-enemy.pending, o.cover) * enemy.zeal * greater(seen, share(enemy.pending/30))
		o.coming, o.added = o.coming+coming, o.added+greater(coming-s.distractions[e], 0)
	}
	if det.order == assault || enemy.class == engine {
		move := either(s.stage <= moving && s.first == k.seat, enemy.speed, 0)
		o.risk = max(o.risk, enemy.chargeStake(k, distance-move), enemy.closeStake(k, distance-move))
	}
}

// distract notes what each enemy can do in this turn to the friends of a detachment that have made their move.
func (s *state) distract(d int) {
	seat := s.rosters[d].seat
	for e := s.sides[seat.Other()].first; e < s.sides[seat.Other()].end; e++ {
		enemy := &s.summaries[e]
		for f := s.sides[seat].first; f < s.sides[seat].end && enemy.present; f++ {
			friend := &s.summaries[f]
			if f == d || !friend.present || friend.pending > overwatchMove.Inches() {
				continue
			}
			harm := enemy.harm(friend, apart(enemy.at, friend.at)-enemy.pending, friend.cover) * enemy.zeal
			if harm > s.distractions[e] && s.clearLine(enemy.at, friend.at) {
				s.distractions[e] = harm
			}
		}
	}
}
