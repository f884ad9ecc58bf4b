package advice

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A breeder looks for a line's best choices on a topic.
type breeder struct {
	*scout
	line  *line
	topic env.Topic
	rng   *rand.Rand
	// seen has every different choice so far, the agent's own first.
	seen []*choice
}

// search returns the agent's own choice and the best few others, in up to so many games. Where the topic has one
// decision, the whole menu races. Where it has several, variations of the agent's race, and then variations of the leaders.
func (b *breeder) search(ctx context.Context, seed env.Seed, games int) ([]*choice, error) {
	own := b.seen[0]
	generations, breed := 2, b.vary
	if len(own.actions) == 1 {
		generations, breed = 1, b.wholeMenu
	}
	var leaders []*choice
	for generation := range generations {
		known := len(b.seen)
		if err := breed(ctx, leaders); err != nil {
			return nil, err
		}
		var err error
		leaders, err = race(ctx, b.inquiry, seed.Derive("racing", generation), slices.Concat(leaders, b.seen[known:]),
			games/generations, mostFinalists-1, func([]entrant[*choice]) {})
		if err != nil {
			return nil, err
		}
	}
	return slices.Insert(leaders, 0, own), nil
}

// wholeMenu adds a choice for each entry of the first decision's menu.
func (b *breeder) wholeMenu(ctx context.Context, _ []*choice) error {
	for entry, entries := 0, 1; entry < entries; entry++ {
		err := b.add(ctx, func(n int, view env.State) string {
			if n > 0 {
				return ""
			}
			entries = view.Menu()
			return view.Text(entry)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// vary adds choices that take each action from one of two leaders, or without leaders from the agent. Some
// decisions, from one to most, go to a random entry of the menu instead.
func (b *breeder) vary(ctx context.Context, leaders []*choice) error {
	strays := []float64{0, 0.2, 0.4, 0.7}
	if len(leaders) > 0 {
		strays = []float64{0, 0.1}
	}
	enough := len(b.seen) + mostChoices - len(leaders)
	for try := 0; try < 3*mostChoices && len(b.seen) < enough; try++ {
		surely := b.rng.IntN(len(b.seen[0].actions))
		err := b.add(ctx, func(n int, view env.State) string {
			if n == surely || b.rng.Float64() < strays[try%len(strays)] {
				return view.Text(b.rng.IntN(view.Menu()))
			}
			if len(leaders) == 0 {
				return ""
			}
			parent := leaders[try%len(leaders)*b.rng.IntN(2)]
			if n >= len(parent.actions) {
				return ""
			}
			return parent.actions[n]
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// add notes the choice that a deviation makes, if it is new.
func (b *breeder) add(ctx context.Context, deviate deviation) error {
	w, err := b.walk(ctx, b.line, b.topic, deviate)
	same := func(other *choice) bool { return slices.Equal(w.choice.actions, other.actions) }
	if b.topic == env.Purchases {
		sorted := func(c *choice) []string { return slices.Sorted(slices.Values(c.actions)) }
		same = func(other *choice) bool { return slices.Equal(sorted(&w.choice), sorted(other)) }
	}
	if err == nil && !slices.ContainsFunc(b.seen, same) {
		b.seen = append(b.seen, &w.choice)
	}
	return err
}
