// Package hash makes the hash of a state. It is quick, and not cryptographic.
// Hashes may change between releases, so none is ever stored.
package hash

import (
	"math/bits"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Sum is the hash of the words that have been added to it, in their order. Its zero value is ready for use.
type Sum uint64

// Add mixes in a word.
func (h *Sum) Add(word uint64) {
	const golden = 0x9e3779b97f4a7c15
	// The low half alone would leave a word's top bits nearly as they are, for the next word to undo.
	high, low := bits.Mul64(uint64(*h)^word^golden, 0xbf58476d1ce4e5b9)
	*h = Sum(high ^ low)
}

// Four mixes in the low 16 bits of four numbers.
func (h *Sum) Four(a, b, c, d int) {
	h.Add(uint64(uint16(a))<<48 | uint64(uint16(b))<<32 | uint64(uint16(c))<<16 | uint64(uint16(d)))
}

// Point packs a point on the table into the low 32 bits of a word.
func Point(p table.Point) uint64 { return uint64(uint16(p.X)) | uint64(uint16(p.Y))<<16 }

// Bit packs a flag into the lowest bit of a word.
func Bit(flag bool) uint64 { return uint64(cond.Int(flag)) }

// Bits packs flags into a number, with the first in its lowest bit.
func Bits(flags ...bool) (set int) {
	for i, flag := range flags {
		set |= cond.Int(flag) << i
	}
	return set
}
