package env

import (
	"fmt"
	"math/rand/v2"
)

// Dice is where a step gets its rolls.
type Dice interface {
	// Roll returns a number from 1 to sides. The label says what the die is for,
	// such as "save".
	Roll(sides int, label string) int
}

// RandomDice returns fair dice that draw from a generator.
func RandomDice(rng *rand.Rand) Dice { return randomDice{rng} }

type randomDice struct{ rng *rand.Rand }

func (d randomDice) Roll(sides int, _ string) int { return d.rng.IntN(sides) + 1 }

// FixedDice hands out given rolls in order. A step never waits, so where a roll
// is missing or impossible it gives a stand-in, and Err reports the first such.
type FixedDice struct {
	Rolls []int
	used  int
	err   error
}

// Roll returns the next of the given rolls.
func (d *FixedDice) Roll(sides int, label string) int {
	d.used++
	switch {
	case d.err != nil:
	case d.used > len(d.Rolls):
		d.err = fmt.Errorf("die %d is missing: a D%d for %s", d.used, sides, label)
	case d.Rolls[d.used-1] < 1 || d.Rolls[d.used-1] > sides:
		d.err = fmt.Errorf("die %d is %d, which a D%d for %s cannot show", d.used, d.Rolls[d.used-1], sides, label)
	default:
		return d.Rolls[d.used-1]
	}
	// Stand-ins vary, so that a rule that re-rolls ties comes to an end.
	return d.used%sides + 1
}

// Err returns nil if the rolls were exactly those that were asked for.
func (d *FixedDice) Err() error {
	if d.err == nil && d.used < len(d.Rolls) {
		return fmt.Errorf("%d dice are given, but only %d are rolled", len(d.Rolls), d.used)
	}
	return d.err
}

// notedDice remembers what other dice rolled.
type notedDice struct {
	Dice
	rolls []int
}

func (d *notedDice) Roll(sides int, label string) int {
	roll := d.Dice.Roll(sides, label)
	d.rolls = append(d.rolls, roll)
	return roll
}

// seededDice are a recorded game's own dice. They remember the sides of each
// die, without which a seed's rolls could not be checked under other rules.
type seededDice struct {
	Dice
	sides []int
}

func (d *seededDice) Roll(sides int, label string) int {
	d.sides = append(d.sides, sides)
	return d.Dice.Roll(sides, label)
}

// repeatedDice rolls an entry's dice again: from the seed if there is one, but
// for those that were typed.
type repeatedDice struct {
	FixedDice
	typed  []bool
	seeded Dice
}

func (d *repeatedDice) Roll(sides int, label string) int {
	face := d.FixedDice.Roll(sides, label)
	if d.seeded == nil || d.used <= len(d.typed) && d.typed[d.used-1] {
		return face
	}
	return d.seeded.Roll(sides, label)
}
