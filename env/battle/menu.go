package battle

const maxMenu = 32

// An entry is an order on the menu, with the spot on which it leaves its unit.
type entry struct {
	order
	spot spot
}

// offer adds an entry, unless the menu has it or is full.
func (s *state) offer(o order, p *spot) {
	for i := range s.menu {
		if s.menu[i].order == o {
			return
		}
	}
	if len(s.menu) < maxMenu {
		s.menu = append(s.menu, entry{o, *p})
	}
}

func (s *state) offerVerb(v verb) { s.offer(newOrder(v, noUnit), &spot{}) }

func (s *state) buildMenu() {
	s.here, s.refuge = spot{}, spot{}
	switch s.phase {
	case buying:
		s.offerPurchases()
	case rollingForTurn, rollingForStart:
		s.offerVerb(roll)
	case choosingTurn:
		s.offerVerb(goFirst)
		s.offerVerb(goSecond)
	case choosingStart:
		for _, q := range s.terrain.Starts {
			if o := newOrder(takeStart, noUnit); q != s.sides[s.seat.Other()].start {
				o.to = q
				s.offer(o, &spot{at: q})
			}
		}
	case deploying:
		s.offerDeployments()
		if s.waiting() == nil {
			s.offerVerb(finish)
		}
	default:
		s.offerTurn()
	}
}

// offerPurchases offers every card that can be bought. Money left over is worth
// nothing, so it offers to stop only when there is little else.
func (s *state) offerPurchases() {
	money := s.money(s.seat)
	for i := range s.armies[s.seat].Units {
		if o := newOrder(buy, noUnit); s.sides[s.seat].canBuy(&s.armies[s.seat].Units[i], money) {
			o.card = uint8(i)
			s.offer(o, &spot{})
		}
	}
	if len(s.menu) < 2 {
		s.offerVerb(finish)
	}
}

// offerDeployments goes through the reserve until there is a choice. Carriers
// come before the troops that may ride in them.
func (s *state) offerDeployments() {
	for _, k := range [...]kind{flyby, vehicle, hovering, infantry} {
		for i := range s.armies[s.seat].Units {
			if c := &s.armies[s.seat].Units[i]; c.kind == k && s.sides[s.seat].reserve[i] > 0 {
				if s.offerDeployment(c); len(s.menu) > 2 {
					return
				}
			}
		}
	}
}

func (s *state) offerDeployment(c *card) {
	o := newOrder(deploy, noUnit)
	if o.card = c.index; c.kind == flyby {
		s.offer(o, &spot{})
		return
	}
	const mostCarriers = 6
	for i, n := 0, 0; c.kind == infantry && s.phase == deploying && i < len(s.units) && n < mostCarriers; i++ {
		if carrier, ride := &s.units[i], o; carrier.side() == s.seat && carrier.hasSeat() {
			ride.target, n = carrier.id, n+1
			s.offer(ride, &spot{})
		}
	}
	u, room := s.recruit(c), s.room(c)
	spots := s.survey(&u, &room)
	if len(spots) == 0 {
		return
	}
	before := len(s.menu)
	for _, p := range s.favourites(spots) {
		o.to = p.at
		s.offer(o, p)
	}
	// Where every taste agrees, any other square keeps the choice open.
	for i := 0; len(s.menu) == before+1 && i < len(spots); i++ {
		o.to = spots[i].at
		s.offer(o, &spots[i])
	}
}

// offerTurn offers the arrival of reserves, then entering and leaving, and then
// the orders of one unit at a time, by number. Those that can attack come first;
// then flyby aircraft, when the fewest guns are left to fire at them; and then
// the moves that are left, when all the dice have been seen.
func (s *state) offerTurn() {
	if s.waiting() != nil {
		s.offerDeployments()
		return
	}
	if s.phase != acting && s.offerTransfers(false) {
		return
	}
	if s.offerNextUnit(onMap, true) || s.offerNextUnit(circling, false) || s.offerNextUnit(onMap, false) {
		return
	}
	s.here = spot{}
	if s.phase == acting || !s.offerTransfers(true) {
		s.offerVerb(endTurn)
	}
}

// offerNextUnit offers the orders of the first unit in a place that has any, or
// of the first with a target, and reports whether there is one.
func (s *state) offerNextUnit(where place, withTarget bool) bool {
	for i := range s.units {
		u := &s.units[i]
		if u.side() != s.seat || u.place != where || !u.canMove() && !u.canAttack() || withTarget && !s.hasProspect(u) {
			continue
		}
		if where == circling {
			s.offerFlights(u)
		} else {
			s.offerActions(u)
		}
		if len(s.menu) > 0 {
			return true
		}
	}
	return false
}

// offerTransfers offers troops the seats next to them, and a way out to those
// that could then attack, or to all. It reports whether there is any such order.
func (s *state) offerTransfers(all bool) bool {
	const most = 16
	for i := 0; i < len(s.units) && len(s.menu) < most; i++ {
		switch u := &s.units[i]; {
		case u.side() != s.seat || u.kind != infantry || u.done != 0:
		case u.place == aboard && (all || s.prospectFrom(u, s.units[u.carrier].at, 1+u.Speed) > 0):
			s.offerExit(u)
		case u.place == onMap:
			s.offerSeats(u)
		}
	}
	if len(s.menu) > 0 {
		s.offerVerb(begin)
	}
	return len(s.menu) > 0
}

// offerExit offers a troop its best way out, unless the menu has one for a like troop in the same carrier.
func (s *state) offerExit(u *unit) {
	for i := range s.menu {
		if e := &s.menu[i]; e.verb == leave && s.units[e.unit].carrier == u.carrier && s.units[e.unit].card == u.card {
			return
		}
	}
	exits := s.exits(u, s.units[u.carrier].at)
	if p := rush.best(s.survey(u, &exits), &s.all); p != nil {
		o := newOrder(leave, u.id)
		o.to = p.at
		s.offer(o, p)
	}
}

func (s *state) offerSeats(u *unit) {
	for i := range s.units {
		if carrier := &s.units[i]; carrier.seat == u.seat && carrier.hasSeat() && carrier.at.distance(u.at) == 1 {
			o := newOrder(enter, u.id)
			o.target = carrier.id
			s.offer(o, &spot{})
		}
	}
}
