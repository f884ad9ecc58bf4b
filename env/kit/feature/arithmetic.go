package feature

import (
	"math"
	"unsafe"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Choosing between the bits of two floats takes no branch, which the processor
// would often mispredict, and no time on NaNs as the built-in min and max do.

// Max returns the larger of two numbers.
func Max(x, y float32) float32 {
	return math.Float32frombits(cond.If(x > y, math.Float32bits(x), math.Float32bits(y)))
}

// Min returns the smaller of two numbers.
func Min(x, y float32) float32 {
	return math.Float32frombits(cond.If(x < y, math.Float32bits(x), math.Float32bits(y)))
}

// Clamp holds x between two bounds.
func Clamp(x, low, high float32) float32 {
	held, under, over := math.Float32bits(x), math.Float32bits(low), math.Float32bits(high)
	if x > high {
		held = over
	}
	if x < low {
		held = under
	}
	return math.Float32frombits(held)
}

// Share holds x from 0 to 1.
func Share(x float32) float32 { return Max(Min(x, 1), 0) }

// Cap holds x from -most to most. It is quicker than [Clamp] where the bound is seldom reached.
func Cap(x, most float32) float32 {
	if x < -most {
		return -most
	}
	if x > most {
		return most
	}
	return x
}

// Widest bounds a feature, however strong a player's own cards are.
const Widest = 8

// Bound holds each value within [Widest] of 0.
func Bound(values []float32) {
	if !anyBeyond(values, Widest) {
		return
	}
	for i, value := range values {
		values[i] = Cap(value, Widest)
	}
}

// anyBeyond reports whether a value is further than most from 0. The bits of floats
// without their signs are in the order of their sizes, so one subtraction tests two.
func anyBeyond(values []float32, most float32) bool {
	const signs = 1<<63 | 1<<31
	bits := unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(values))), len(values))
	limit, within := uint64(math.Float32bits(most))*(1<<32+1)|signs, uint64(signs)
	for ; len(bits) >= 4; bits = bits[4:] {
		within &= limit - (uint64(bits[0])|uint64(bits[1])<<32)&^signs
		within &= limit - (uint64(bits[2])|uint64(bits[3])<<32)&^signs
	}
	for _, last := range bits {
		within &= limit - uint64(last)&^signs
	}
	return within != signs
}

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Root returns the square root of x.
func Root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

var zeroOrOne = [2]float32{0, 1}

// Flag returns 1 if a condition holds, and otherwise 0.
func Flag(holds bool) float32 { return zeroOrOne[cond.Int(holds)] }

// Side returns 1 if a seat is the viewer's own, and otherwise -1.
func Side(seat, viewer env.Seat) float32 { return 2*Flag(seat == viewer) - 1 }

// Distance returns how far apart two points are, in the table's own unit.
func Distance(a, b table.Point) float32 { return Length(a.Dist2(b)) }

// Length returns the length whose square is given, in the table's own unit.
func Length(squared int64) float32 { return Root(float32(squared)) * (1 / float32(table.Inch)) }

// Place returns a point from -1 to 1 across a table and up it, with seat 0's edge at y = -1.
func Place(at, size table.Point) (x, y float32) {
	return 2*float32(at.X)/float32(size.X) - 1, 2*float32(at.Y)/float32(size.Y) - 1
}
