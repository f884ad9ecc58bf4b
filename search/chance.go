package search

import (
	"encoding/binary"
	"math/bits"

	"github.com/sandtable/sandtable/env"
)

// chance is a tree's own dice: SplitMix64, which is quick and need not be
// unpredictable. Its state changes with every draw, so comparing it before and
// after a step tells whether the step drew anything.
type chance uint64

func (c *chance) seed(seed env.Seed) { *c = chance(binary.LittleEndian.Uint64(seed[:])) }

// Uint64 makes chance a source for math/rand/v2.
func (c *chance) Uint64() uint64 {
	*c += 0x9e3779b97f4a7c15
	z := uint64(*c)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (c *chance) below(n int) int {
	high, _ := bits.Mul64(c.Uint64(), uint64(n))
	return int(high)
}

// Roll makes chance an [env.Dice].
func (c *chance) Roll(sides int, _ string) int { return c.below(sides) + 1 }
