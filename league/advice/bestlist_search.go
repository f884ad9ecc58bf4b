package advice

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/internal/logistic"
	"github.com/sandtable/sandtable/league/report"
)

// A guide guesses a list's strength from each card's share of the budget, the square of
// that, and the number of units. It only chooses which lists are worth playing.
type guide struct {
	cards, budget, opponents int
	rows                     []logistic.Row
	fit                      *logistic.Fit
	// concentrations are those from which the next lists draw their shares.
	concentrations []float64
}

// guideConcentration is the sum of the concentrations: about how many cards make up most of a list.
const guideConcentration = 3.0

func newGuide(list env.List, budget, opponents int) *guide {
	cards := len(list.Cards)
	return &guide{
		cards: cards, budget: budget, opponents: opponents,
		concentrations: slices.Repeat([]float64{guideConcentration / float64(cards)}, cards),
	}
}

func (g *guide) terms(list env.List) []logistic.Term {
	terms := []logistic.Term{
		{Column: 2 * g.cards, Value: 1},
		{Column: 2*g.cards + 1, Value: math.Log(float64(len(list.Units)))},
	}
	for card, count := range list.Counts() {
		if share := float64(count*list.Cards[card].Points) / float64(g.budget); count > 0 {
			terms = append(terms,
				logistic.Term{Column: card, Value: share},
				logistic.Term{Column: g.cards + card, Value: share * share})
		}
	}
	return terms
}

func (g *guide) add(list env.List, opponent int, score float64) {
	terms := slices.Concat(g.terms(list), opponentTerms(opponent, g.opponents, 2*g.cards+2))
	g.rows = append(g.rows, logistic.Row{Terms: terms, Score: score})
}

// learn fits the games so far, and favours the cards that pay when they are a good part of a list.
func (g *guide) learn() (err error) {
	const goodPart, favour, rarest = 0.5, 0.7, 0.03
	g.fit, err = logistic.Solve(g.rows, slices.Repeat([]logistic.Prior{{Deviation: 2}}, 2*g.cards+1+g.opponents))
	if err != nil {
		return err
	}
	for card := range g.cards {
		g.concentrations[card] = math.Exp(favour * (g.fit.Weights[card] + goodPart*g.fit.Weights[g.cards+card]))
	}
	floats.Scale(guideConcentration/floats.Sum(g.concentrations), g.concentrations)
	floats.AddConst(rarest, g.concentrations)
	return nil
}

// rank sorts some lists, the most promising first.
func (g *guide) rank(candidates []*candidate) {
	promise := map[*candidate]float64{}
	for _, c := range candidates {
		promise[c] = g.fit.LogOdds(g.terms(c.List))
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(promise[b], promise[a]) })
}

// explore plays random lists once each, and teaches the guide.
func (b *builder) explore(ctx context.Context) error {
	const rounds = 4
	b.status.Stage = "playing random lists"
	for round := range rounds {
		seed := b.Seed.Derive("exploring", round)
		lists := make([]army, max(b.share(exploringShare)/rounds, 1))
		err := b.play(ctx, len(lists),
			func(n int) (trial, error) {
				c, err := b.draw(seed.Derive("list", n).Rand(), nil)
				if err != nil {
					return trial{}, err
				}
				lists[n] = c.army
				t, err := c.trial(n)
				t.Seed = seed.Derive("game", n)
				return t, err
			},
			func(n int, result report.Tally) { b.guide.add(lists[n].List, n%b.guide.opponents, result.Score) })
		if fitErr := b.guide.learn(); fitErr != nil {
			return fitErr
		}
		b.lead(lists[:len(b.guide.rows)-round*len(lists)])
		if err != nil {
			return err
		}
	}
	return nil
}

// lead makes the most promising of some lists the best so far, for a search that is stopped early.
func (b *builder) lead(lists []army) {
	candidates := make([]*candidate, len(lists))
	for i, list := range lists {
		candidates[i] = &candidate{army: list}
	}
	b.guide.rank(candidates)
	if len(candidates) > 0 {
		b.best = candidates[0]
	}
}

// search finds the best list, and returns the rivals that came nearest and those of a single card.
func (b *builder) search(ctx context.Context) (rivals []*candidate, err error) {
	const finalists, variations, gamesEach, mostRacing = 4, 12, 40, 48
	b.status.Stage = "racing the most promising lists"
	racing := min(max(b.share(racingShare)/gamesEach, finalists), mostRacing)
	extremes := b.singleCardLists()
	candidates, err := b.promising(ctx, racing, extremes)
	if err != nil {
		return nil, err
	}
	leaders, err := race(ctx, b.inquiry, b.Seed.Derive("racing", 0), candidates, b.share(racingShare), finalists, b.note)
	if err != nil {
		return nil, err
	}
	b.status.Stage = "racing variations of the leaders"
	varied, err := b.drawMany(ctx, "variation", min(variations, racing), func(i int, rng *rand.Rand) []env.ListedUnit {
		return allButSome(rng, leaders[i%len(leaders)].Units)
	})
	if err != nil {
		return nil, err
	}
	candidates = distinct(slices.Concat(leaders, varied), finalists+variations)
	winner, err := race(ctx, b.inquiry, b.Seed.Derive("refining", 0), candidates, b.share(refiningShare), 1, b.note)
	if err != nil {
		return nil, err
	}
	b.best = winner[0]
	return distinct(slices.Concat(winner, leaders, extremes), mostRacing)[1:], nil
}

// promising returns so many lists: the army as it is if that fits, and those that the guide likes best.
func (b *builder) promising(ctx context.Context, count int, extremes []*candidate) ([]*candidate, error) {
	const drawnForEach = 8
	drawn, err := b.drawMany(ctx, "candidate", drawnForEach*count, func(int, *rand.Rand) []env.ListedUnit { return nil })
	if err != nil {
		return nil, err
	}
	// The guide may be wrong, so some that it has not chosen race too.
	candidates := slices.Clone(drawn[:count/4])
	if own, err := b.legal(b.army.List); err == nil && b.army.Money == 0 && b.army.Points() <= b.budget {
		candidates = slices.Insert(candidates, 0, own)
	}
	drawn = append(drawn, extremes...)
	b.guide.rank(drawn)
	return distinct(slices.Concat(drawn[:1], candidates, drawn), count), nil
}

// singleCardLists returns the legal lists that have as much of one card as can be, the most promising first.
func (b *builder) singleCardLists() (lists []*candidate) {
	const most = 8
	for card := range b.army.Cards {
		shares := onlyCard(card, len(b.army.Cards))
		if c, err := b.legal(b.drafter.draw(b.Seed.Derive("single", card).Rand(), b.brief(shares))); err == nil {
			lists = append(lists, c)
		}
	}
	b.guide.rank(lists)
	return distinct(lists, most)
}

// allButSome leaves out one or two units.
func allButSome(rng *rand.Rand, units []env.ListedUnit) []env.ListedUnit {
	units = slices.Clone(units)
	for range min(1+rng.IntN(2), len(units)) {
		i := rng.IntN(len(units))
		units = slices.Delete(units, i, i+1)
	}
	return units
}

// note keeps the standings of a race.
func (b *builder) note(standings []entrant[*candidate]) {
	const shown = 5
	b.best, b.leaders = standings[0].contender, nil
	for _, e := range standings[:min(shown, len(standings))] {
		b.leaders = append(b.leaders, Leader{Units: linesOf(e.contender.List), Score: scoreOf(e.tally)})
	}
	b.tell()
}

// confirm plays the winner on fresh seeds: against the field, and against the army as it is written.
func (b *builder) confirm(ctx context.Context) error {
	b.status.Stage = "confirming the winner on fresh games"
	err := b.playFresh(ctx, "confirming", b.best, b.share(confirmShare), func(n int, result report.Tally) {
		b.results[n%len(b.results)] = b.results[n%len(b.results)].Plus(result)
	})
	if err != nil {
		return err
	}
	duel := newCandidate(b.best.army, b.only(b.written))
	if duel.refusal() != nil {
		return nil // The scenario does not take the army as it is written.
	}
	return b.playFresh(ctx, "duel", duel, b.share(duelShare), func(_ int, result report.Tally) {
		b.duel = b.duel.Plus(result)
	})
}

// only returns the field of one enemy, in the seats that the lists play against.
func (b *builder) only(enemy army) *field {
	f := &field{rearm: b.field.rearm}
	for _, o := range b.field.opponents {
		if len(f.opponents) == 0 || f.opponents[len(f.opponents)-1].ourSeat != o.ourSeat {
			f.opponents = append(f.opponents, opponent{enemy, o.ourSeat})
		}
	}
	return f
}

// playFresh plays about so many games of a list, as many against each opponent, on seeds of their own.
func (b *builder) playFresh(
	ctx context.Context, purpose string, c *candidate, games int, keep func(int, report.Tally),
) error {
	games = max(games/len(c.games), 1) * len(c.games)
	return b.play(ctx, games, func(n int) (trial, error) {
		t, err := c.trial(n)
		t.Seed = b.Seed.Derive(purpose, n)
		return t, err
	}, keep)
}

// hunt finds which of some rivals does best against the winner, and measures that on fresh games.
func (b *builder) hunt(ctx context.Context, rivals []*candidate) error {
	b.status.Stage = "looking for a list that beats the winner"
	winner := b.only(b.best.army)
	for i := range winner.opponents {
		winner.opponents[i].ourSeat = winner.opponents[i].ourSeat.Other()
	}
	var hunters []*candidate
	for _, rival := range rivals {
		if hunter := newCandidate(rival.army, winner); hunter.refusal() == nil {
			hunters = append(hunters, hunter)
		}
	}
	if len(hunters) == 0 {
		return nil
	}
	hunters, err := race(ctx, b.inquiry, b.Seed.Derive("hunting", 0), hunters, b.share(huntShare), 1,
		func([]entrant[*candidate]) {})
	if err != nil {
		return err
	}
	b.counter = hunters[0]
	return b.playFresh(ctx, "counter", b.counter, b.share(counterShare), func(_ int, result report.Tally) {
		b.counterTally = b.counterTally.Plus(result.Reversed())
	})
}
