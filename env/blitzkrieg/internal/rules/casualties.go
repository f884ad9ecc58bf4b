package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// A blow is how a hit comes.
type blow uint8

const (
	// Shot is a hit that a shield absorbs, and ray one that is critical if none does.
	Shot blow = iota
	ray
	// Bare passes shields by, and so does a mishap in dangerous terrain, which is never critical.
	Bare
	mishap
)

// saveNeeds is the roll with which Save ignores a hit (C15).
const saveNeeds = 4

// Armour returns a unit's Armour where it stands (C4).
func (s *State) Armour(u int) int {
	if c := s.Cards[u]; c.Class == Infantry {
		return min(c.Armour+int(s.Units[u].Shelter), 6)
	}
	return s.Cards[u].Armour
}

// Hit strikes a unit. It is done by a detachment, or by none.
func (s *State) Hit(u int, b blow, by int) {
	unit, c := &s.Units[u], s.Cards[u]
	switch {
	case unit.Place == Lost:
	case b <= ray && unit.Shields > 0:
		unit.Shields--
		if s.Log != nil {
			s.tell("shield", "%s loses a shield", s.UnitID(u))
		}
	case c.Has(Save) && s.d6("save") >= saveNeeds:
		if s.Log != nil {
			s.tell("save", "%s saves", s.UnitID(u))
		}
	case c.Class == Engine || c.Class == Bunker:
		s.hitEngine(u, b, by)
	default:
		s.Lose(u, "is destroyed", by)
	}
}

// Lose takes a unit out of the game.
func (s *State) Lose(u int, fate string, by int) {
	unit, d := &s.Units[u], s.Owners[u]
	onTable := unit.Place == Standing || unit.Place == Entering
	s.noteHarm(u, int(unit.Capacity), by)
	unit.Place, unit.Capacity = Lost, 0
	if s.Log != nil {
		s.tell("loss", "%s, %s, %s", s.UnitID(u), s.Cards[u].Name, fate).Data = map[string]any{"unit": s.UnitID(u)}
	}
	if s.Cards[u].Transport > 0 && onTable {
		s.spill(u, by)
	}
	if s.Rosters[d].Cargo != None {
		s.loseAirCargo(u, by)
	}
	if int(s.Detachments[d].HQ) == u {
		s.succeed(d)
	}
	s.countLosses(d)
}

// countLosses takes a detachment's losses off its army's morale (C8).
func (s *State) countLosses(d int) {
	det, r := &s.Detachments[d], &s.Rosters[d]
	units, strength := s.Survivors(d)
	if !det.Is(Halved) && 2*strength <= r.Strength && r.Class != Bunker {
		det.Flags |= Halved
		s.changeMorale(r.Seat, -r.Value, s.because(d, " at half strength"))
	}
	if units > 0 || det.Status == WipedOut {
		return
	}
	if det.Blast > 0 {
		s.changeMorale(r.Seat, -int(det.Blast), s.because(d, " wiped out"))
	}
	*det = Detachment{
		Bounds: nowhere, HQ: None, HiddenUnder: NoMarker, quarry: det.quarry, Status: WipedOut, Flags: Halved,
	}
	if r.Class == Bunker {
		s.bunkerFalls(d)
	}
}

// because names a detachment as the cause of a change, if there is a log to tell.
func (s *State) because(d int, what string) string {
	if s.Log == nil {
		return ""
	}
	return s.Rosters[d].ID + what
}

// mostBlast keeps a count of Blast markers within its type.
const mostBlast = 9999

func addBlast(to *int16, n int) { *to = int16(min(int(*to)+n, mostBlast)) }

// blast puts Blast markers on a detachment. Flyers and bunkers take none.
func (s *State) blast(d, n int) {
	if class := s.Rosters[d].Class; s.Detachments[d].Status == Fielded && class != Bunker && class != Flyer {
		addBlast(&s.Detachments[d].Blast, n)
	}
}

// ArmyUnits lists the detachments. Bunkers are no part of an army.
func (s *State) ArmyUnits() []env.Unit {
	units := make([]env.Unit, s.Sides[Defender].End)
	for d := range units {
		r := &s.Rosters[d]
		units[d] = env.Unit{Seat: r.Seat, Name: r.Name, Points: r.Points}
	}
	return units
}

// noteHarm tells the log, if there is one, of the Damage Capacity that a detachment, or none, has taken off a unit.
func (s *State) noteHarm(u, capacity, by int) {
	if d, armies := s.Owners[u], s.Sides[Defender].End; s.Log != nil && capacity > 0 && d < armies {
		s.Log.Harm = append(s.Log.Harm, env.Harm{
			By: cond.If(by < armies, by, None), On: d, Share: float64(capacity) / float64(s.Rosters[d].Strength),
		})
	}
}
