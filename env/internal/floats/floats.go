// Package floats is the arithmetic that games' features and estimates share. It
// decides no rule. None of it branches, as the processor would often guess wrong.
package floats

import "math"

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Root returns the square root of x.
func Root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

var zeroOrOne = [2]float32{0, 1}

// Flag returns 1 if a condition holds, and otherwise 0.
func Flag(holds bool) float32 {
	var index int
	if holds {
		index = 1
	}
	return zeroOrOne[index]
}
