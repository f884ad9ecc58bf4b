package evolution

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A volley is the dice of one Shoot action or close combat, with who rolls them and whom they may go to.
type volley struct {
	volleyHead
	firers []firer
	// targets are nearest first, in shooting.
	targets []target
	// sights has a row for each firer, and is blocked where it cannot attack a target.
	sights []sight
	// shots are highest first, in shooting.
	shots []shot
}

type volleyHead struct {
	unit            int
	melee, reaction bool
	// waiting is set while the owner has dice to give out.
	waiting bool
}

// A firer is a model that attacks, by its index, with what it rolls.
type firer struct {
	model int
	roll
	piercing int
	// weapon is an index on its card, and double is set for Double Suppression in force (W6).
	weapon int
	double bool
}

// A target is a model that may be attacked, by its index.
type target struct {
	model, unit int
	// taken is set once it has been given a die.
	taken bool
}

// A shot is one die, with indices into the volley's firers and targets.
type shot struct {
	total, firer, target int
}

// waits is the target of a die that is yet to be given out.
const waits = -1

func (v *volley) reset(head volleyHead) {
	v.volleyHead = head
	v.firers, v.targets, v.sights, v.shots = v.firers[:0], v.targets[:0], v.sights[:0], v.shots[:0]
}

func (v *volley) copyFrom(from *volley) {
	v.volleyHead = from.volleyHead
	v.firers = append(v.firers[:0], from.firers...)
	v.targets = append(v.targets[:0], from.targets...)
	v.sights = append(v.sights[:0], from.sights...)
	v.shots = append(v.shots[:0], from.shots...)
}

func (v *volley) hash(h *hasher) {
	h.add(uint64(v.unit))
	for _, t := range v.targets {
		h.add(uint64(t.model))
	}
	for _, shot := range v.shots {
		f := v.firers[shot.firer]
		h.add(uint64(shot.total) | uint64(f.weapon)<<12 | uint64(f.model)<<16 | uint64(shot.target+1)<<32)
	}
}

func (v *volley) phase() phase {
	if v.melee {
		return striking
	}
	return placing
}

// row returns a firer's sight of each target.
func (v *volley) row(firer int) []sight { return v.sights[firer*len(v.targets):][:len(v.targets)] }

// sightIn returns a firer's sight of a target, models on the line included (E8).
func (s *state) sightIn(v *volley, firer, target int) sight {
	seen := &v.row(firer)[target]
	if *seen == unchecked {
		*seen = plain
		if s.screened(&s.models[v.firers[firer].model], &s.models[v.targets[target].model]) {
			*seen = obscured
		}
	}
	return *seen
}

// giveOut gives the waiting dice their targets, and resolves the volley (E11, E15).
func (s *state) giveOut(a action, picks []int, dice env.Dice, log *env.Log) {
	if picks == nil {
		picks = s.pick(a.policy)
	}
	v := &s.volley
	v.assign(picks)
	if v.melee {
		s.fight(dice, log)
	} else {
		s.resolveShots(dice, log)
	}
}

// waitingShots returns the dice that are yet to be given out, in a new slice.
func (v *volley) waitingShots() []shot {
	return slices.DeleteFunc(slices.Clone(v.shots), func(s shot) bool { return s.target != waits })
}

func (v *volley) assign(picks []int) {
	for i := range v.shots {
		if v.shots[i].target == waits {
			v.shots[i].target, picks = picks[0], picks[1:]
		}
	}
	v.waiting = false
}
