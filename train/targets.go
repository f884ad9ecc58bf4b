package train

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/train/internal/returns"
)

// ValueTargets returns the λ-return of each decision of a game, from the seat
// that made it and that seat's estimate of its score.
func ValueTargets(rules *env.Rules, result env.Result, lambda float32, seats []env.Seat, estimates []float32) []float32 {
	ahead, targets := returns.New(result, lambda, rules.Secrets), make([]float32, len(seats))
	for i, seat := range slices.Backward(seats) {
		targets[i] = ahead.Back(seat, estimates[i])
	}
	return targets
}
