package ai

import "github.com/sandtable/sandtable/env/battle/internal/rules"

// A workspace is the scratch memory of one copy of a state. Nothing in it is
// part of the position.
type workspace struct {
	// zones, summaries and rows, which are those of an observation, are by unit.
	zones     [][4]zone
	summaries []summary
	rows      []int32
	targets   [2][]target
	spots     []spot
	shots     []shot
	gaps      [rules.MaxSide][rules.MaxSide]uint8
	lines     [4 + 2*rules.MaxSide][2]rules.Square
	// stakes goes with the summaries, and so do the foes of one unit, their subject.
	stakes  stakes
	foes    []foe
	subject subject
	// reads tells which features of that row are wanted.
	reads liftRow
}

// workspace returns the scratch memory, made large enough for this field. Code
// that reads s.work relies on an earlier call, which scan and rateSpots make.
func (s *State) workspace() *workspace {
	if s.work == nil {
		s.work = &workspace{spots: make([]spot, 0, 2*mostSpots), shots: make([]shot, 0, mostShots+1)}
	}
	if w, n := s.work, s.MostUnits(); len(w.zones) < n {
		w.zones, w.summaries, w.rows = make([][4]zone, n), make([]summary, n), make([]int32, n)
		w.foes, w.targets = make([]foe, 0, n), [2][]target{make([]target, 0, n), make([]target, 0, n)}
	}
	return s.work
}
