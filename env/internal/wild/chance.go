package wild

import "math/rand/v2"

// These draw with integers alone, so that a seed gives the same scenario on every processor.

// Pick returns one of some choices. One that is listed twice is twice as likely.
func Pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// Between returns a number from least to most.
func Between(rng *rand.Rand, least, most int) int { return least + rng.IntN(most-least+1) }

// Percent is true so many times in a hundred.
func Percent(rng *rand.Rand, chance int) bool { return rng.IntN(100) < chance }

// ArmySize returns an army's size in hundredths of the usual one: from a third to three times, and as often below as above.
func ArmySize(rng *rand.Rand) int {
	return Pick(rng, 33, 40, 50, 65, 80, 100, 100, 125, 150, 200, 250, 300)
}
