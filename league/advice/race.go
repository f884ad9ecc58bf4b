package advice

import (
	"cmp"
	"context"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
)

// A contender is a list or an opening that is compared with others.
type contender interface {
	// trial returns its nth game, but for the seed. Contenders meet the same opponent in their nth.
	trial(n int) (trial, error)
}

// An entrant is a contender with its results in one comparison.
type entrant[C contender] struct {
	contender C
	tally     report.Tally
}

func enter[C contender](contenders []C) []entrant[C] {
	entrants := make([]entrant[C], len(contenders))
	for i, c := range contenders {
		entrants[i].contender = c
	}
	return entrants
}

// ranked returns a copy of some entrants, the best first.
func ranked[C contender](entrants []entrant[C]) []entrant[C] {
	return slices.SortedStableFunc(slices.Values(entrants), func(a, b entrant[C]) int {
		return cmp.Compare(b.tally.Score, a.tally.Score)
	})
}

// compare gives each entrant so many more games, all on the same seeds.
func compare[C contender](ctx context.Context, q *inquiry, seed env.Seed, entrants []entrant[C], each int) error {
	earlier := entrants[0].tally.Games
	return q.play(ctx, each*len(entrants),
		func(n int) (trial, error) {
			game := earlier + n/len(entrants)
			t, err := entrants[n%len(entrants)].contender.trial(game)
			t.Seed = seed.Derive("game", game)
			return t, err
		},
		func(n int, result report.Tally) {
			e := &entrants[n%len(entrants)]
			e.tally = e.tally.Plus(result)
		})
}

// race drops the worse half of the contenders after each round until few enough are left, and shares
// the games evenly among the rounds: the sequential halving of Karnin, Koren and Somekh (2013).
// It tells standings who is left after each round, the best first. Their scores are flattered by luck.
func race[C contender](
	ctx context.Context, q *inquiry, seed env.Seed, contenders []C, games, keep int, standings func([]entrant[C]),
) ([]C, error) {
	halve := func(n int) int { return max((n+1)/2, keep) }
	rounds := 0
	for n := len(contenders); n > keep; n = halve(n) {
		rounds++
	}
	entrants := enter(contenders)
	for range rounds {
		if err := compare(ctx, q, seed, entrants, max(games/rounds/len(entrants), 1)); err != nil {
			return nil, err
		}
		entrants = ranked(entrants)
		standings(entrants)
		entrants = slices.Clone(entrants[:halve(len(entrants))])
	}
	left := make([]C, len(entrants))
	for i, e := range entrants {
		left[i] = e.contender
	}
	return left, nil
}
