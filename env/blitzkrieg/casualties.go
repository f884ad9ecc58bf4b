package blitzkrieg

// A blow is how a hit comes.
type blow bool

const (
	// shot is a hit that a shield absorbs, and bare one that passes shields by.
	shot blow = true
	bare blow = false
)

// saveNeeds is the roll with which Save ignores a hit (C15).
const saveNeeds = 4

// armour returns a unit's Armour where it stands (C4).
func (s *state) armour(u int) int {
	if c := s.cards[u]; c.class == infantry {
		return min(c.armour+int(s.units[u].shelter), 6)
	}
	return s.cards[u].armour
}

// hit strikes a unit. It is done by a detachment, or by none.
func (s *state) hit(u int, b blow, by int) {
	unit, c := &s.units[u], s.cards[u]
	switch {
	case unit.place == lost:
	case b == shot && unit.shields > 0:
		unit.shields--
		if s.log != nil {
			s.tell("shield", "%s loses a shield", s.unitID(u))
		}
	case c.has(save) && s.d6("save") >= saveNeeds:
		if s.log != nil {
			s.tell("save", "%s saves", s.unitID(u))
		}
	case c.class == engine || c.class == bunker:
		s.hitEngine(u, by)
	default:
		s.lose(u, "is destroyed", by)
	}
}

// lose takes a unit out of the game.
func (s *state) lose(u int, fate string, by int) {
	unit, d := &s.units[u], s.owners[u]
	onTable := unit.place == standing || unit.place == entering
	s.noteHarm(u, int(unit.capacity), by)
	unit.place, unit.capacity = lost, 0
	if s.log != nil {
		s.tell("loss", "%s, %s, %s", s.unitID(u), s.cards[u].name, fate).Data = map[string]any{"unit": s.unitID(u)}
	}
	if s.cards[u].transport > 0 && onTable {
		s.spill(u, by)
	}
	if int(s.detachments[d].hq) == u {
		s.succeed(d)
	}
	s.countLosses(d)
}

// countLosses takes a detachment's losses off its army's morale (C8).
func (s *state) countLosses(d int) {
	det, r := &s.detachments[d], &s.rosters[d]
	units, strength := s.survivors(d)
	if !det.is(halved) && 2*strength <= r.strength && r.class != bunker {
		det.flags |= halved
		s.changeMorale(r.seat, -r.value, s.because(d, " at half strength"))
	}
	if units > 0 || det.status == wipedOut {
		return
	}
	if det.blast > 0 {
		s.changeMorale(r.seat, -int(det.blast), s.because(d, " wiped out"))
	}
	*det = detachment{bounds: nowhere, hq: none, lair: noLair, status: wipedOut, flags: halved}
	if r.class == bunker {
		s.bunkerFalls(d)
	}
}

// because names a detachment as the cause of a change, if there is a log to tell.
func (s *state) because(d int, what string) string {
	if s.log == nil {
		return ""
	}
	return s.rosters[d].id + what
}

// mostBlast keeps a count of Blast markers within its type.
const mostBlast = 9999

func addBlast(to *int16, n int) { *to = int16(min(int(*to)+n, mostBlast)) }

// blast puts Blast markers on a detachment. A bunker takes none.
func (s *state) blast(d, n int) {
	if s.detachments[d].status == fielded && s.rosters[d].class != bunker {
		addBlast(&s.detachments[d].blast, n)
	}
}
