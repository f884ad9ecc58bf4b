package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

var errNoCargo = env.Refuse("C13",
	"flyers unload only if they have cargo waiting, whose detachment can take Advance or Assault orders")

// waiting reports whether a detachment has a unit that is off the table.
func (s *State) waiting(d int) bool {
	r := &s.Rosters[d]
	return slices.ContainsFunc(s.Units[r.First:r.End], func(u Unit) bool { return u.Place == Away })
}

// stranded reports whether cargo waits, and has no carrier left (C13).
func (s *State) stranded(cargo int) bool {
	r := &s.Rosters[s.Rosters[cargo].Lifter]
	for u := r.First; u < r.End; u++ {
		if s.Cards[u].Transport > 0 && s.Units[u].Place != Lost {
			return false
		}
	}
	return s.waiting(cargo)
}

// CanUnload reports whether a detachment's ready flyers have cargo to bring.
func (s *State) CanUnload(d int) bool {
	r := &s.Rosters[d]
	if r.Cargo == None || s.Detachments[r.Cargo].Is(Broken|Stalled) || s.Detachments[r.Cargo].Order > Assault {
		return false
	}
	ready := s.ReadyFlyers(d)
	for u := s.Rosters[r.Cargo].First; u < s.Rosters[r.Cargo].End; u++ {
		for flyer := r.First; flyer < r.End && s.Units[u].Place == Away; flyer++ {
			if ready.Has(flyer-r.First) && (s.flies(u, flyer) || s.mayEmplane(u, flyer)) {
				return true
			}
		}
	}
	return false
}

// flies reports whether a unit is aboard a flyer.
func (s *State) flies(u, flyer int) bool {
	return s.Units[u].Place == Away && int(s.Units[u].Carrier) == flyer
}

// Laden counts the units aboard a flyer.
func (s *State) Laden(flyer int) (units int) {
	if cargo := s.Rosters[s.Owners[flyer]].Cargo; cargo != None {
		for u := s.Rosters[cargo].First; u < s.Rosters[cargo].End; u++ {
			units += cond.Int(s.flies(u, flyer))
		}
	}
	return units
}

func (s *State) mayEmplane(u, flyer int) bool {
	return s.flies(u, None) && s.Laden(flyer) < s.Cards[flyer].Transport
}

// willUnload reports whether a unit is a flyer that sets cargo down on this mission, and so shoots at half Firepower.
func (s *State) willUnload(u int) bool { return s.Sortie.unloads && s.Laden(u) > 0 }

// emplane fills the flyers of a detachment that are in the air, from the head of their cargo's chain of command.
func (s *State) emplane(d int) {
	r, cargo := &s.Rosters[d], &s.Rosters[s.Rosters[d].Cargo]
	for flyer := r.First; flyer < r.End; flyer++ {
		for u := cargo.First; u < cargo.End && s.Units[flyer].Place == Flying; u++ {
			if s.mayEmplane(u, flyer) {
				s.Units[u].Carrier = int16(flyer)
			}
		}
	}
}

// unload has the cargo of the flyers that got through wait where those stopped, and returns its detachment, or none.
// Its move is measured from there, as the 5 cm that it pays to get out take it as far.
func (s *State) unload(d int) int {
	cargo, landed := s.Rosters[d].Cargo, 0
	det, r := &s.Detachments[cargo], &s.Rosters[cargo]
	for u := r.First; u < r.End; u++ {
		if unit := &s.Units[u]; unit.Place == Away && unit.Carrier != None && s.Units[unit.Carrier].Place == Flying {
			unit.At, unit.Place, unit.Carrier = s.Units[unit.Carrier].At, Entering, None
			landed++
		}
	}
	if landed == 0 {
		return None
	}
	for u := r.First; u < r.End && det.Is(Done); u++ {
		s.Units[u].Flags |= cond.If(s.Units[u].Place == Standing, stopped, 0)
	}
	det.Status, det.Flags = Fielded, det.Flags&^Done|Landed
	if s.Log != nil {
		s.tell("unload", "%s lands %s of %s", s.Rosters[d].ID, phrase.Count(landed, "unit"), r.ID)
	}
	return cargo
}

func (s *State) loseAirCargo(flyer, by int) {
	r := &s.Rosters[s.Rosters[s.Owners[flyer]].Cargo]
	for u := r.First; u < r.End; u++ {
		if s.flies(u, flyer) {
			s.Lose(u, "goes down with its carrier", by)
		}
	}
}
