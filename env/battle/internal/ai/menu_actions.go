package ai

import "github.com/sandtable/sandtable/env/battle/internal/rules"

// mostAttacks bounds the pairs of target and weapon that one menu offers.
const mostAttacks = 6

// offerActions offers a unit's best attacks, and a move by each preference. A move
// takes with it the best attack that it allows, which saves a decision. What a
// unit can attack from where it stands, it attacks before it moves.
func (s *State) offerActions(u *rules.Unit) {
	s.workspace()
	var shots []shot
	var squares rules.Board
	stride := 0
	if u.CanMove() {
		squares, stride = s.Destinations(u), strideOf(u)
	}
	if u.CanAttack() {
		shots = s.listShots(u, stride)
	}
	fallback, armed := s.AnyAttack(u)
	if !u.CanMove() && !armed {
		return
	}
	spots := s.rateSpots(u, &squares)
	for i, offered := 0, 0; i < len(shots) && offered < mostAttacks; i++ {
		if s.offerAttack(u, shots[i], spots) {
			offered++
		}
	}
	standing := s.shotFrom(u, u.At, shots)
	worthFiring := standing != nil && standing.value > 0
	s.offerMoves(u, spots, shots, worthFiring && u.Crew() == rules.FullCrew)
	if len(s.Entries) == 0 && armed {
		s.offer(fallback, &s.here)
	}
	// A menu of one entry must mean that there is no choice.
	if len(s.Entries) == 1 || len(s.Entries) > 1 && !worthFiring {
		s.offer(rules.NewAction(rules.Hold, u.ID), &s.here)
	}
}

// offerMoves offers a move by each preference. For a unit that could fire first,
// it offers only those that bring another attack.
func (s *State) offerMoves(u *rules.Unit, spots []spot, shots []shot, couldFireFirst bool) {
	var places [movePreferences + 1]*spot
	favourites := s.favourites(spots)
	copy(places[:], favourites[:])
	s.refuge = s.here
	if len(spots) > 0 && places[0].danger < s.here.danger {
		s.refuge = *places[0]
	}
	if meeting, ok := s.meetingPlaces(u); ok {
		places[movePreferences] = bold.best(spots, &meeting)
	}
	for _, p := range places {
		if p == nil {
			continue
		}
		chosen := shot{target: rules.NoUnit}
		if sh := s.shotFrom(u, p.at, shots); sh != nil && sh.value > 0 && u.Crew() == rules.FullCrew {
			chosen = *sh
		}
		if !couldFireFirst || chosen.target != rules.NoUnit &&
			!s.CanStrike(u, u.At, &u.Weapons[chosen.weapon], &s.Units[chosen.target]) {
			s.offer(attackAction(u, p.at, chosen), p)
		}
	}
}

func attackAction(u *rules.Unit, to rules.Square, sh shot) rules.Action {
	o := rules.NewAction(rules.Act, u.ID)
	o.To, o.Target, o.Weapon = to, sh.target, sh.weapon
	return o
}

// offerAttack offers a shot from where the unit stands, or else from the safest
// square. It reports whether there is any.
func (s *State) offerAttack(u *rules.Unit, sh shot, spots []spot) bool {
	w, target := &u.Weapons[sh.weapon], &s.Units[sh.target]
	if s.CanStrike(u, u.At, w, target) {
		s.offer(attackAction(u, rules.Nowhere, sh), &s.here)
		return true
	}
	if u.Crew() < rules.FullCrew {
		return false
	}
	posts := s.All.Within(target.At, w.Reach)
	if !u.Flies() && !target.Flies() {
		posts.Subtract(s.ScreenedFrom(target.At))
	}
	p := snipe.best(spots, &posts)
	if p != nil {
		s.offer(attackAction(u, p.at, sh), p)
	}
	return p != nil
}

// meets reports whether one of two units is a troop on foot, and the other has a seat for it.
func meets(u, friend *rules.Unit) bool {
	return friend.Seat == u.Seat && (u.Kind == rules.Infantry && friend.HasSeat() ||
		friend.Kind == rules.Infantry && friend.Place == rules.OnMap && u.HasSeat())
}

// crewsWith reports whether a unit on a square and a friend could give a vehicle more crew next turn.
func crewsWith(u *rules.Unit, q rules.Square, friend *rules.Unit) bool {
	return friend.At.Distance(q) == 1 && meets(u, friend) && min(u.Crew(), friend.Crew()) < rules.FullCrew
}

// meetingPlaces returns the squares from which a unit could board, or be boarded, next turn.
func (s *State) meetingPlaces(u *rules.Unit) (places rules.Board, found bool) {
	for i := range s.Units {
		if friend := &s.Units[i]; meets(u, friend) {
			places.Add(friend.Stop())
			found = true
		}
	}
	return places, found && places.Spread(&s.All, 0, s.Height-1)
}
