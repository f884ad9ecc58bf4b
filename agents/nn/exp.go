package nn

import "math"

// exp is e to a power of 0 or less, to about the precision of a float32.
// It is several times as quick as math.Exp.
func exp(x float32) float32 {
	const least, mantissaBits, bias = -80, 23, 127
	if x < least {
		return 0
	}
	// The power is that of 2 to a whole number, times a series in what is left.
	whole := int32(x*math.Log2E - 0.5)
	r := x - float32(whole)*math.Ln2
	series := 1 + r*(1+r*(1./2+r*(1./6+r*(1./24+r*(1./120+r*(1./720))))))
	return series * math.Float32frombits(uint32(whole+bias)<<mantissaBits)
}
