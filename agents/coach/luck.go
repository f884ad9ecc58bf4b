package coach

import (
	"context"
	"encoding/binary"

	"github.com/sandtable/sandtable/env"
)

// perGame is the effort of [Coach.Luck], which a match spends on every game.
var perGame = effort{trials: 12}

// Luck returns how far a game's dice raised seat 0's expected score. Its mean is
// zero for any players and any evaluator. It is a [Review]'s luck from fewer rolls.
func (c *Coach) Luck(ctx context.Context, record *env.Record) (luck float64, err error) {
	a, k := c.newAnalyst(), keyOf(record)
	_, err = env.Walk(c.Rules, record, func(i int, before, after env.State) error {
		if entry := &record.Entries[i]; len(entry.Dice) > 0 {
			expected, _ := a.expectation(before, moveOf(before, entry.Action), perGame, k.child(i))
			luck += a.value(ctx, after, perGame, k.child(i+1)) - expected
		}
		return ctx.Err()
	})
	return luck, err
}

// keyOf returns the key of a game's fresh rolls. It differs from game to game, so
// that their errors cancel, and is derived one-way, so that they tell nothing of
// the real ones.
func keyOf(record *env.Record) key {
	var seed env.Seed
	if record.Dice != nil {
		seed = record.Dice.Seed
	}
	seed = seed.Derive("fresh rolls", 0)
	return key(binary.LittleEndian.Uint64(seed[:]))
}
