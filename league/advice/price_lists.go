package advice

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// drawKind returns that of the next list.
func (p *pricer) drawKind(rng *rand.Rand) listKind {
	const shareWritten, shareAlone = 0.15, 0.15
	switch x := rng.Float64(); {
	case x < shareWritten:
		return asWritten
	case x < shareWritten+shareAlone && len(p.alone) > 0:
		return listKind(p.alone[rng.IntN(len(p.alone))])
	}
	return mixed
}

// draw makes the game of a random list against an opponent.
func (p *pricer) draw(rng *rand.Rand, opponent int, kind listKind, tries int) (trial, pricedGame, error) {
	const nearCap, fewer = 20, 0.8
	o := p.field.opponents[opponent]
	points, maxPoints := o.Points(), p.Game.Scenario.Info().Limits.MaxPoints
	// An opponent that is all but at the cap was built for it.
	if points >= maxPoints-maxPoints/nearCap {
		points = max(points, maxPoints)
	}
	refusal, kept := errors.New("no unit fits in the points"), 1.0
	for try := range tries {
		// Some rules refuse nearly every list of one kind.
		if kind < 0 && try > tries/2 {
			kind = []listKind{mixed, asWritten}[try%2]
		}
		stretch := drawStretch(rng)
		b := p.brief(rng, float64(points)*(1+stretch), kind)
		list := p.drafter.draw(rng, b)
		// The table may have no room for so many.
		list.Units = list.Units[:int(math.Ceil(float64(len(list.Units))*kept))]
		if len(list.Units) == 0 {
			continue
		}
		if kind == mixed {
			shuffle(rng, list.Units)
		}
		ours, err := writeArmy(atPoints(list, b.prices, points, maxPoints))
		if err != nil {
			return trial{}, pricedGame{}, err
		}
		t, err := p.field.meet(ours, o)
		if err == nil {
			return t, newPricedGame(list, points, opponent, kind, stretch), nil
		}
		refusal = err
		if kind >= 0 {
			kept *= fewer
		}
	}
	return trial{}, pricedGame{}, fmt.Errorf("no legal list of %s can meet %s: %w", p.army.Name, o.Name, refusal)
}

// shuffle mixes units, and the cards behind each leader. Where a card stands in the file then has no bearing on its price.
func shuffle(rng *rand.Rand, units []env.ListedUnit) {
	rng.Shuffle(len(units), func(a, b int) { units[a], units[b] = units[b], units[a] })
	for i := range units {
		units[i].Cards = slices.Clone(units[i].Cards)
		followers := units[i].Cards[1:]
		rng.Shuffle(len(followers), func(a, b int) { followers[a], followers[b] = followers[b], followers[a] })
	}
}

// drawStretch makes a list worth somewhat more or less than its opponent, which shows what a point is worth.
func drawStretch(rng *rand.Rand) float64 {
	const widest = 0.25
	return widest * (2*rng.Float64() - 1)
}

// brief asks for a list of a kind that is worth some points.
func (p *pricer) brief(rng *rand.Rand, points float64, kind listKind) brief {
	cards := len(p.army.Cards)
	b := brief{budget: points, prices: p.model.prices[:cards]}
	switch kind {
	case mixed:
		b.budget *= p.model.handicap
		b.shares = drawShares(rng, p.concentrations())
	case asWritten:
		b.shares, b.asWritten = make([]float64, cards), 1
		b.keep = p.repeatArmy(rng, b)
	default:
		b.shares, b.prices = onlyCard(int(kind), cards), p.model.prices[cards:]
		// A budget is seldom all spent.
		b.budget += b.prices[kind] / 2
	}
	return b
}

// concentrations give most of a mixture to a few cards, and more to those that were asked about.
func (p *pricer) concentrations() []float64 {
	const cardsInPlay, wantedInPlay = 3.0, 1.0
	cards, asked := len(p.wanted), 0
	for _, wanted := range p.wanted {
		if wanted {
			asked++
		}
	}
	concentrations := slices.Repeat([]float64{min(cardsInPlay/float64(cards), 1)}, cards)
	for card, wanted := range p.wanted {
		if wanted {
			concentrations[card] = max(concentrations[card], wantedInPlay/float64(asked))
		}
	}
	return concentrations
}

// repeatArmy returns the army's units over and over, each time in another order, until
// they are more than a brief has room for.
func (p *pricer) repeatArmy(rng *rand.Rand, b brief) (units []env.ListedUnit) {
	worth := 0.0
	for card, count := range p.army.Counts() {
		worth += float64(count) * b.prices[card]
	}
	for total := 0.0; total < b.budget && len(units) < sheet.MaxUnits && worth > 0; total += worth {
		for _, i := range rng.Perm(len(p.army.Units)) {
			units = append(units, p.army.Units[i])
		}
	}
	return units
}

// atPoints scales some prices so that a list costs about so many points, and no more than a cap if there is one.
func atPoints(list env.List, prices []float64, points, maxPoints int) env.List {
	const shrink = 0.995
	worth := 0.0
	for card, count := range list.Counts() {
		worth += float64(count) * prices[card]
	}
	list.Cards = slices.Clone(list.Cards)
	for scale := float64(max(points-len(list.Units)*list.UnitCost, 1)) / worth; ; scale *= shrink {
		for card, count := range list.Counts() {
			if count > 0 {
				list.Cards[card].Points = max(int(math.Round(prices[card]*scale)), 1)
			}
		}
		if maxPoints == 0 || list.Points() <= maxPoints || scale*worth < 1 {
			spendAll(list, points)
			return list
		}
	}
}

// spendAll adds a point here and there to a list's prices, to bring it up to a total if it can.
// Rules may reward the last point.
func spendAll(list env.List, points int) {
	const passes = 3
	counts := list.Counts()
	for range passes {
		for card, count := range counts {
			if count > 0 && list.Points()+count <= points {
				list.Cards[card].Points++
			}
		}
	}
}
