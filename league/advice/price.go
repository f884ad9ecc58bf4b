package advice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/league/report"
)

// A Price asks what each card of an army should cost: the prices at which its cards can be traded for
// one another without changing the score, and the army scores 50% against as many points.
//
// Every game has a list of its own, drawn at random. One regression over all of them gives every price.
// The games are played in rounds, each at the prices that the last has found, since prices also
// decide what agents shoot at and who wins on points. So the answer does not depend on the listed prices.
type Price struct {
	Setting
	Opposition
	Army env.File
	// Cards, if set, names the only cards that are wanted. They are then in more of the lists.
	Cards    []string
	Progress func(*Prices)
}

// priceRounds has each round's share of the games, in percent. The first few only find where to look.
var priceRounds = []int{2, 2, 3, 3, 10, 10, 10, 15, 15, 15, 15}

const pilotRounds = 3

// Ask plays the games. The answer is nil if the question is refused.
func (p Price) Ask(ctx context.Context) (*Prices, error) {
	q, err := newInquiry(p.Setting, PriceGames)
	if err != nil {
		return nil, err
	}
	pricer, err := newPricer(q, p)
	if err != nil {
		return nil, err
	}
	if p.Progress != nil {
		q.tell = func() { p.Progress(pricer.answer()) }
	}
	err = q.finish(pricer.run(ctx))
	if q.status.Played == 0 {
		return nil, err
	}
	if err == nil && pricer.model.estimates == nil {
		return nil, fmt.Errorf("no card has a price here: in %d games, lists with more in them were not shown to win "+
			"more often. Play more games, or a scenario in which the armies decide more", q.status.Played)
	}
	return pricer.answer(), err
}

// A pricer is a [Price] under way.
type pricer struct {
	*inquiry
	army    army
	field   *field
	drafter *drafter
	model   *priceModel
	// wanted marks the cards that were asked about, and alone lists those of them that can make a list alone.
	wanted []bool
	alone  []int
}

func newPricer(q *inquiry, question Price) (p *pricer, err error) {
	p = &pricer{inquiry: q}
	p.army, err = loadArmy(q.Game.Rules, question.Army)
	if err != nil {
		return nil, err
	}
	p.field, err = newField(q.Game, question.Opposition)
	if err != nil {
		return nil, err
	}
	// A list is always worth about its opponent's points, whatever the army's own cap.
	p.army.Limits.MaxPoints = 0
	p.drafter = newDrafter(p.army.List, q.Game.Scenario.Info().Limits)
	p.boundLists()
	p.model = newPriceModel(p.army.List, len(p.field.opponents))
	if err := p.choose(question.Cards); err != nil {
		return nil, err
	}
	for card := range p.army.Cards {
		if p.wanted[card] && len(p.army.Cards) > 1 && p.standsAlone(card) {
			p.alone = append(p.alone, card)
		}
	}
	return p, nil
}

// boundLists keeps a card that costs next to nothing from flooding the table.
func (p *pricer) boundLists() {
	const times, least = 4, 10
	cards, units := least, least
	for _, o := range p.field.opponents {
		size := 0
		for _, u := range o.Units {
			size += len(u.Cards)
		}
		cards, units = max(cards, size), max(units, len(o.Units))
	}
	p.drafter.mostCards, p.drafter.mostUnits = min(times*cards, sheet.MaxModels), min(times*units, sheet.MaxUnits)
}

func (p *pricer) choose(cards []string) error {
	var names []string
	for _, c := range p.army.Cards {
		names, p.wanted = append(names, c.Name), append(p.wanted, len(cards) == 0)
	}
	for _, name := range cards {
		card, err := sheet.Pick("card", name, names)
		if err != nil {
			return fmt.Errorf("%s: %w", p.army.file.Name, err)
		}
		p.wanted[card] = true
	}
	return nil
}

// standsAlone reports whether the rules and the limits allow a whole army of one card.
func (p *pricer) standsAlone(card int) bool {
	if p.drafter.cardLimits[card] < math.MaxInt {
		return false
	}
	const tries = 3
	_, _, err := p.draw(p.Seed.Derive("alone", card).Rand(), 0, listKind(card), tries)
	return err == nil
}

func (p *pricer) run(ctx context.Context) error {
	p.status.Stage = "playing random lists"
	for round, percent := range priceRounds {
		seed, first := p.Seed.Derive("round", round), p.status.Played
		games := make([]pricedGame, p.share(percent))
		finished := 0
		err := p.play(ctx, len(games),
			func(n int) (t trial, err error) {
				rng := seed.Derive("list", n).Rand()
				t, games[n], err = p.draw(rng, (first+n)%len(p.field.opponents), p.drawKind(rng), draftTries)
				t.Seed = seed.Derive("game", n)
				return t, err
			},
			func(n int, result report.Tally) { games[n].score, finished = result.Score, n+1 })
		// The games of a round that was broken off count too.
		if err := cmp.Or(err, p.model.learn(games[:finished], round < pilotRounds)); err != nil {
			return err
		}
		p.tell()
	}
	return nil
}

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
