package advice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/league/report"
)

// A BestList asks for the strongest legal list of an army's cards, at their listed prices.
//
// Random lists show which cards pay. The most promising lists then race, and race again with variations
// of the leaders. Every score of the answer is from fresh games, played after the winner was chosen.
type BestList struct {
	Setting
	Opposition
	Army env.File
	// Points is the budget. At 0 it is the army's cap, or else its points.
	Points int
	// WholeUnits keeps to the units as the army file writes them.
	WholeUnits bool
	Progress   func(*Best)
}

// Each stage's share of the games, in percent.
const (
	exploringShare = 28
	racingShare    = 20
	refiningShare  = 16
	confirmShare   = 16
	duelShare      = 7
	huntShare      = 6
	counterShare   = 7
)

// Ask plays the games. The answer is nil if the question is refused.
func (b BestList) Ask(ctx context.Context) (*Best, error) {
	q, err := newInquiry(b.Setting, BestListGames)
	if err != nil {
		return nil, err
	}
	builder, err := newBuilder(q, b)
	if err != nil {
		return nil, err
	}
	if b.Progress != nil {
		q.tell = func() { b.Progress(builder.answer()) }
	}
	err = q.finish(builder.run(ctx))
	if q.status.Played == 0 {
		return nil, err
	}
	return builder.answer(), err
}

// A builder is a [BestList] under way.
type builder struct {
	*inquiry
	army    army
	field   *field
	drafter *drafter
	budget  int
	whole   bool
	guide   *guide
	// written is the army as its file has it, brought near the budget.
	written army

	// leaders is the standings of the search, and best the list that leads or has won it.
	leaders []Leader
	best    *candidate
	// The rest is from fresh games: the winner's results by opponent, against the army
	// as it is written, and against the list that did best against it.
	results            []report.Tally
	duel, counterTally report.Tally
	counter            *candidate
}

func newBuilder(q *inquiry, question BestList) (b *builder, err error) {
	b = &builder{inquiry: q}
	b.army, err = loadArmy(q.Game.Rules, question.Army)
	if err != nil {
		return nil, err
	}
	b.field, err = newField(q.Game, question.Opposition)
	if err != nil {
		return nil, err
	}
	b.drafter = newDrafter(b.army.List, q.Game.Scenario.Info().Limits)
	b.budget = cmp.Or(question.Points, b.army.Limits.MaxPoints, b.army.Points())
	b.whole = question.WholeUnits || b.drafter.limitsUnits()
	if b.whole {
		b.drafter.keepToOwnUnits()
	}
	if err := b.checkBudget(); err != nil {
		return nil, err
	}
	for i, o := range b.field.opponents {
		if len(question.Against) == 0 {
			b.field.opponents[i].army = b.nearBudget(o.army)
		}
	}
	b.written = b.nearBudget(b.army)
	b.guide = newGuide(b.army.List, b.budget, len(b.field.opponents))
	b.results = make([]report.Tally, len(b.field.opponents))
	return b, nil
}

func (b *builder) checkBudget() error {
	byCost := func(x, y env.ListedUnit) int { return b.army.Cost(x) - b.army.Cost(y) }
	cheapest, dearest := slices.MinFunc(b.drafter.patterns, byCost), slices.MaxFunc(b.drafter.patterns, byCost)
	own, scenario := b.army.Limits.MaxPoints, b.Game.Scenario.Info().Limits.MaxPoints
	switch {
	case b.budget < b.army.Cost(cheapest):
		return fmt.Errorf("%d points buy nothing: the cheapest unit of %s, %s, costs %d",
			b.budget, b.army.Name, cheapest.Name, b.army.Cost(cheapest))
	case own > 0 && b.budget > own:
		return fmt.Errorf("%d points are over the cap of %d in %s", b.budget, own, b.army.file.Name)
	case scenario > 0 && b.budget > scenario:
		return fmt.Errorf("%d points are over the cap of %d in %s", b.budget, scenario, b.Game.Name)
	case b.budget/b.army.Cost(dearest) > sheet.MaxUnits:
		return fmt.Errorf("%d points buy more than the %d units that a side may have", b.budget, sheet.MaxUnits)
	}
	return nil
}

// nearBudget brings an army that is far from the budget to it.
// Against one that is far stronger or weaker, all lists score alike.
func (b *builder) nearBudget(a army) army {
	const farPercent = 15
	if 100*abs(a.Points()-b.budget) <= farPercent*b.budget {
		return a
	}
	return resize(b.Game.Rules, a, b.budget, b.Game.Scenario.Info().Limits)
}

// A candidate is a list, with its games against a field.
type candidate struct {
	army
	games []func() (trial, error)
}

func newCandidate(a army, f *field) *candidate {
	c := &candidate{army: a}
	for _, o := range f.opponents {
		c.games = append(c.games, sync.OnceValues(func() (trial, error) { return f.meet(a, o) }))
	}
	return c
}

func (c *candidate) trial(n int) (trial, error) { return c.games[n%len(c.games)]() }

// refusal says why the rules or the scenario refuse the list in either seat.
func (c *candidate) refusal() error {
	if _, err := c.trial(0); err != nil {
		return err
	}
	_, err := c.trial(len(c.games) - 1)
	return err
}

// legal returns the candidate of a list, or why it is refused.
func (b *builder) legal(list env.List) (*candidate, error) {
	if len(list.Units) == 0 {
		return nil, errors.New("the limits leave no unit that fits in the points")
	}
	list.Name = bestName(b.army.Name)
	a, err := writeArmy(list)
	if err != nil {
		return nil, err
	}
	c := newCandidate(a, b.field)
	return c, c.refusal()
}

// bestName tells the list from the army that it was made of, if the name has room for that.
func bestName(army string) string {
	const suffix, longest = " (best list)", 60
	army = strings.TrimSuffix(army, suffix)
	if len(army)+len(suffix) > longest {
		return "Best list"
	}
	return army + suffix
}

// draw returns a legal list that starts with some units, and leans to the cards that have paid so far.
func (b *builder) draw(rng *rand.Rand, keep []env.ListedUnit) (c *candidate, err error) {
	for try := range draftTries {
		brief := b.brief(drawShares(rng, b.guide.concentrations))
		brief.asWritten = max(brief.asWritten, []float64{0, 0, 0.5, 0.9}[rng.IntN(4)])
		if try < draftTries/2 {
			brief.keep = keep
		}
		c, err = b.legal(b.drafter.draw(rng, brief))
		if err == nil {
			return c, nil
		}
	}
	return nil, fmt.Errorf("%d points make no legal list of %s: %w", b.budget, b.army.Name, err)
}

func (b *builder) brief(shares []float64) brief {
	brief := brief{budget: float64(b.budget), shares: shares}
	for _, c := range b.army.Cards {
		brief.prices = append(brief.prices, float64(c.Points))
	}
	if b.whole {
		brief.asWritten = 1
	}
	return brief
}

// drawMany draws so many lists, each from the units that keep gives it.
func (b *builder) drawMany(
	ctx context.Context, purpose string, count int, keep func(int, *rand.Rand) []env.ListedUnit,
) ([]*candidate, error) {
	drawn := make([]*candidate, count)
	return drawn, b.inParallel(ctx, count, func(i int) (err error) {
		rng := b.Seed.Derive(purpose, i).Rand()
		drawn[i], err = b.draw(rng, keep(i, rng))
		return err
	})
}

// distinct returns up to so many of some lists, each once.
func distinct(candidates []*candidate, most int) (kept []*candidate) {
	for _, c := range candidates {
		same := func(other *candidate) bool { return slices.EqualFunc(c.Units, other.Units, sheet.SameUnit) }
		if len(kept) < most && !slices.ContainsFunc(kept, same) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (b *builder) run(ctx context.Context) error {
	if err := b.explore(ctx); err != nil {
		return err
	}
	rivals, err := b.search(ctx)
	if err != nil {
		return err
	}
	if err := b.confirm(ctx); err != nil {
		return err
	}
	return b.hunt(ctx, rivals)
}
