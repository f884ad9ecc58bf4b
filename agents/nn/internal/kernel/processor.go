package kernel

import (
	"math"
	"runtime"
	"slices"

	"golang.org/x/sys/cpu"
)

type instructionSet int

const (
	portable instructionSet = iota
	avx2
	avx512
	neon
)

// active is the form in which every kernel runs.
var active instructionSet

// Instructions names the form in which the kernels run.
func Instructions() string { return [...]string{"Go", "AVX2", "AVX-512", "NEON"}[active] }

func init() {
	sets := offered()
	active = sets[len(sets)-1]
	// Few machines that build and test this code can run AVX-512, so it proves itself where it is used.
	if active == avx512 && !slices.Equal(outputs(avx2, 0), outputs(avx512, 0)) {
		active = avx2
	}
}

// offered lists the forms that this processor can run, the fastest last. GODEBUG
// takes some away: cpu.avx512f=off, cpu.avx2=off or cpu.asimd=off.
func offered() []instructionSet {
	sets := []instructionSet{portable}
	if runtime.GOARCH == "arm64" && cpu.ARM64.HasASIMD {
		sets = append(sets, neon)
	}
	if runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1 {
		sets = append(sets, avx2)
		// Processors from before VBMI2 slow their clock for AVX-512, and a game's own code with it.
		if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2 {
			sets = append(sets, avx512)
		}
	}
	return sets
}

// outputs runs the trials of a seed in one form, and returns the bits of all their memory.
func outputs(set instructionSet, seed uint64) []uint32 {
	defer func(was instructionSet) { active = was }(active)
	active = set
	a := newArena(seed)
	for _, trial := range a.trials() {
		trial.run()
	}
	return a.bits()
}

func (a *arena) bits() (bits []uint32) {
	for _, values := range a.written {
		for _, v := range values {
			if v == 0 {
				v = 0 // The forms may differ in its sign.
			}
			bits = append(bits, math.Float32bits(v))
		}
	}
	for _, mark := range slices.Concat(a.marks...) {
		bits = append(bits, math.Float32bits(float32(mark)))
	}
	return bits
}
