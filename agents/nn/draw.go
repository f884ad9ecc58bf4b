package nn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Draw samples an entry from the softmax of the logits, and replaces them by its chances.
func Draw(logits []float32, rng *rand.Rand) (entry int) {
	top, sum := slices.Max(logits), float32(0)
	for i, logit := range logits {
		logits[i] = float32(math.Exp(float64(logit - top)))
		sum += logits[i]
	}
	left := rng.Float32()
	for i := range logits {
		logits[i] /= sum
		if logits[i] > 0 && left >= 0 {
			entry, left = i, left-logits[i]
		}
	}
	return entry
}
