package search

import (
	"encoding/binary"
	"math/bits"

	"github.com/sandtable/sandtable/env"
)

// generator is a tree's own dice: SplitMix64, which is quick and need not be
// unpredictable. It changes with every draw, so comparing it before and after a
// step tells whether the step drew anything.
type generator struct {
	state uint64
	// antithetic is all ones to turn high draws into low ones, or zero.
	antithetic uint64
}

func newGenerator(seed env.Seed) generator {
	return generator{state: binary.LittleEndian.Uint64(seed[:])}
}

// nth returns the dice for the nth visit to a root entry. All entries get the
// same, so that luck cancels where they are compared, and each odd visit mirrors
// the one before, so that it partly cancels within an entry too.
func (c generator) nth(visit int32) generator {
	c.state += uint64(visit/2) << 32
	return generator{state: c.Uint64(), antithetic: -uint64(visit % 2)}
}

// Uint64 makes generator a source for math/rand/v2.
func (c *generator) Uint64() uint64 {
	c.state += 0x9e3779b97f4a7c15
	return mix64(c.state) ^ c.antithetic
}

func mix64(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (c *generator) below(n int) int { return scaled(c.Uint64(), n) }

// scaled turns a draw of 64 bits into one from 0 to n-1.
func scaled(draw uint64, n int) int {
	high, _ := bits.Mul64(draw, uint64(n))
	return int(high)
}

// Roll makes generator an [env.Dice].
func (c *generator) Roll(sides int, _ string) int { return c.below(sides) + 1 }
