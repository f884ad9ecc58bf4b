package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/hash"
)

// A Volley is the dice of one Shoot action or close combat, with who rolls them and whom they may go to.
type Volley struct {
	volleyHead
	Firers []firer
	// Targets are nearest first, in shooting.
	Targets []Target
	// sights has a row for each firer, and is blocked where it cannot attack a target.
	sights []Sight
	// Shots are highest first, in shooting.
	Shots []Shot
}

type volleyHead struct {
	Unit            int
	Melee, reaction bool
	// Waiting is set while the owner has dice to give out.
	Waiting bool
}

// A firer is a model that attacks, by its index, with what it rolls.
type firer struct {
	Model int
	Roll
	Piercing int
	// weapon is an index on its card, and Double is set for Double Suppression in force (W6).
	weapon int
	Double bool
}

// A Target is a model that may be attacked, by its index.
type Target struct {
	Model, Unit int
	// Taken is set once it has been given a die.
	Taken bool
	// While spare dice are weighed, doomed is set if a die is sure to destroy it,
	// and tips if they could suppress its unit further.
	doomed, tips bool
}

// A Shot is one die, with indices into the volley's firers and targets.
type Shot struct {
	Total, Firer, Target int
}

// Waits is the target of a die that is yet to be given out.
const Waits = -1

func (v *Volley) reset(head volleyHead) {
	v.volleyHead = head
	v.Firers, v.Targets, v.sights, v.Shots = v.Firers[:0], v.Targets[:0], v.sights[:0], v.Shots[:0]
}

func (v *Volley) CopyFrom(from *Volley) {
	v.volleyHead = from.volleyHead
	v.Firers = append(v.Firers[:0], from.Firers...)
	v.Targets = append(v.Targets[:0], from.Targets...)
	v.sights = append(v.sights[:0], from.sights...)
	v.Shots = append(v.Shots[:0], from.Shots...)
}

func (v *Volley) hash(h *hash.Sum) {
	h.Add(uint64(v.Unit))
	for _, t := range v.Targets {
		h.Add(uint64(t.Model))
	}
	for _, shot := range v.Shots {
		f := v.Firers[shot.Firer]
		h.Add(uint64(shot.Total) | uint64(f.weapon)<<12 | uint64(f.Model)<<16 | uint64(shot.Target+1)<<32)
	}
}

func (v *Volley) phase() Phase {
	if v.Melee {
		return Striking
	}
	return Placing
}

// Row returns a firer's sight of each target.
func (v *Volley) Row(firer int) []Sight { return v.sights[firer*len(v.Targets):][:len(v.Targets)] }

// SightIn returns a firer's sight of a target, models on the line included (E8).
func (s *State) SightIn(v *Volley, firer, target int) Sight {
	seen := &v.Row(firer)[target]
	if *seen == Unchecked {
		*seen = Plain
		if s.screened(&s.Models[v.Firers[firer].Model], &s.Models[v.Targets[target].Model]) {
			*seen = Obscured
		}
	}
	return *seen
}

// giveOut gives the waiting dice their targets, and resolves the volley (E11, E15).
func (s *State) giveOut(picks []int, dice env.Dice, log *env.Log) {
	v := &s.Volley
	v.Assign(picks)
	if v.Melee {
		s.fight(dice, log)
	} else {
		s.resolveShots(dice, log)
	}
}

// WaitingShots returns the dice that are yet to be given out, in a new slice.
func (v *Volley) WaitingShots() []Shot {
	return slices.DeleteFunc(slices.Clone(v.Shots), func(s Shot) bool { return s.Target != Waits })
}

func (v *Volley) Assign(picks []int) {
	for i := range v.Shots {
		if v.Shots[i].Target == Waits {
			v.Shots[i].Target, picks = picks[0], picks[1:]
		}
	}
	v.Waiting = false
}
