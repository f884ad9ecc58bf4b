//go:build unix

package nntest

import (
	"math/rand/v2"
	"syscall"
	"time"

	"github.com/sandtable/sandtable/env"
)

// CPUTime is how much processor time the process has used.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A Workload is a network and the positions that a benchmark gives it.
type Workload struct {
	Name                 string
	Rules                *env.Rules
	Entity, Trunk, Entry int
	// Entities and Entries are the fewest and the most rows.
	Entities, Entries [2]int
}

// Workloads are a wargame's usual network, one of 65,000 weights at full
// stretch, and those of a board game and a dice game.
var Workloads = []Workload{
	{"usual", Rules(30, 35, 45), 32, 64, 32, [2]int{12, 25}, [2]int{8, 32}},
	{"65k", Rules(30, 35, 45), 64, 80, 48, [2]int{24, 24}, [2]int{32, 32}},
	{"board", Rules(200, 0, 16), 0, 128, 32, [2]int{}, [2]int{5, 7}},
	{"dice", Rules(3, 0, 2), 0, 64, 32, [2]int{}, [2]int{2, 2}},
}

// Observation returns a random position of the workload.
func (w Workload) Observation(rng *rand.Rand) env.Observation {
	between := func(r [2]int) int { return r[0] + rng.IntN(r[1]-r[0]+1) }
	return Observation(rng, w.Rules.Features, between(w.Entities), between(w.Entries))
}
