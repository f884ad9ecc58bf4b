package search

import "github.com/sandtable/sandtable/env"

// purposes is how many labels aligned dice keep apart. The others share with them.
const purposes = 32

// alignedDice keep two lines of play on the same luck after they have parted. A
// plain stream falls out of step as soon as one line rolls a die more. Here a die
// depends only on its label, on how often play has changed seats, on how many
// steps since have rolled for that label, and on its place among the step's dice.
type alignedDice struct {
	stream      generator
	handovers   uint64
	steps, dice [purposes]uint32
	// rolled is set if the latest step rolled any.
	rolled bool
}

// Roll makes alignedDice an [env.Dice].
func (a *alignedDice) Roll(sides int, label string) int {
	purpose := uint64(len(label))
	for i := range len(label) {
		purpose = purpose*31 + uint64(label[i])
	}
	purpose = mix64(purpose) % purposes
	a.rolled = true
	a.dice[purpose]++
	if a.dice[purpose] == 1 {
		a.steps[purpose]++
	}
	place := a.handovers<<48 + purpose<<40 + uint64(a.steps[purpose])<<20 + uint64(a.dice[purpose])
	return scaled(mix64(a.stream.state+mix64(place))^a.stream.antithetic, sides) + 1
}

// step takes an entry and the forced steps after it.
func (a *alignedDice) step(state env.State, entry int) {
	a.rolled = false
	for range maxPlayoutSteps {
		seat := state.Seat()
		state.Step(entry, a, nil)
		clear(a.dice[:])
		if state.Seat() != seat {
			a.handovers++
			clear(a.steps[:])
		}
		if state.Menu() != 1 {
			return
		}
		entry = 0
	}
}
