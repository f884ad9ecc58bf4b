package evolution

// Arithmetic for estimates. Choosing between the bits of two floats takes no branch,
// which the processor would often mispredict, and no time on NaNs as min and max do.

import (
	"math"

	"github.com/sandtable/sandtable/env/internal/floats"
)

func inches(a, b point) float32 { return floats.Root(float32(a.Dist2(b))) * (1 / float32(inch)) }

func larger(x, y float32) float32 {
	a, b := math.Float32bits(x), math.Float32bits(y)
	if x > y {
		b = a
	}
	return math.Float32frombits(b)
}

func smaller(x, y float32) float32 {
	a, b := math.Float32bits(x), math.Float32bits(y)
	if x < y {
		b = a
	}
	return math.Float32frombits(b)
}

// clamp holds x between two bounds.
func clamp(x, low, high float32) float32 {
	held, under, over := math.Float32bits(x), math.Float32bits(low), math.Float32bits(high)
	if x > high {
		held = over
	}
	if x < low {
		held = under
	}
	return math.Float32frombits(held)
}

// capped is clamp on both sides of 0, for a bound that is seldom reached.
func capped(x, most float32) float32 {
	if x < -most {
		x = -most
	} else if x > most {
		x = most
	}
	return x
}
