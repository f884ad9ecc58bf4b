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

// A Price asks what each card of an army should cost: the prices at which any list of those
// cards, with as many points as its opponent, is expected to score 50%.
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
	p.drafter.mostCards = p.mostCards()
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

// mostCards keeps a card that costs next to nothing from flooding the table.
func (p *pricer) mostCards() int {
	const times, least = 3, 30
	most := 0
	for _, o := range p.field.opponents {
		cards := 0
		for _, count := range o.Counts() {
			cards += count
		}
		most = max(most, cards)
	}
	return min(max(times*most, least), sheet.MaxModels)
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
	_, _, err := p.draw(p.Seed.Derive("alone", card).Rand(), 0, card, tries)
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
				t, games[n], err = p.draw(rng, (first+n)%len(p.field.opponents), p.drawAlone(rng), draftTries)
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

// drawAlone returns the one card of the next list, or mixed.
func (p *pricer) drawAlone(rng *rand.Rand) int {
	const shareAlone = 0.15
	if len(p.alone) == 0 || rng.Float64() > shareAlone {
		return mixed
	}
	return p.alone[rng.IntN(len(p.alone))]
}

// draw makes the game of a random list against an opponent. The list is of one card, unless that is mixed.
func (p *pricer) draw(rng *rand.Rand, opponent, alone, tries int) (trial, pricedGame, error) {
	const nearCap = 20
	o := p.field.opponents[opponent]
	points, maxPoints := o.Points(), p.Game.Scenario.Info().Limits.MaxPoints
	// An opponent that is all but at the cap was built for it.
	if points >= maxPoints-maxPoints/nearCap {
		points = max(points, maxPoints)
	}
	refusal := errors.New("no unit fits in the points")
	for try := range tries {
		b := p.brief(rng, points, alone)
		// Rules that refuse many mixtures take the army's own units.
		if alone == mixed && try > tries/2 {
			b.asWritten = 1
		}
		list := p.drafter.draw(rng, b)
		if len(list.Units) == 0 {
			continue
		}
		ours, err := writeArmy(atPoints(list, b.prices, points, maxPoints))
		if err != nil {
			return trial{}, pricedGame{}, err
		}
		t, err := p.field.meet(ours, o)
		if err == nil {
			return t, newPricedGame(list, points, opponent, alone), nil
		}
		refusal = err
	}
	return trial{}, pricedGame{}, fmt.Errorf("no legal list of %s can meet %s: %w", p.army.Name, o.Name, refusal)
}

// brief asks for a list that is worth somewhat more or less than some points, which shows what a point is worth.
func (p *pricer) brief(rng *rand.Rand, points, alone int) brief {
	const spread, cardsInPlay, wantedInPlay = 0.25, 3.0, 1.0
	cards := len(p.army.Cards)
	b := brief{budget: float64(points) * (1 + spread*(2*rng.Float64()-1)), prices: p.model.prices[:cards]}
	if alone != mixed {
		b.shares, b.prices = onlyCard(alone, cards), p.model.prices[cards:]
		// A budget is seldom all spent.
		b.budget += b.prices[alone] / 2
		return b
	}
	concentrations := slices.Repeat([]float64{min(cardsInPlay/float64(cards), 1)}, cards)
	if asked := len(slices.DeleteFunc(slices.Clone(p.wanted), func(w bool) bool { return !w })); asked < cards {
		for card := range cards {
			if p.wanted[card] {
				concentrations[card] = max(concentrations[card], wantedInPlay/float64(asked))
			}
		}
	}
	b.shares = drawShares(rng, concentrations)
	return b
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

// spendAll adds a point here and there to a list's prices, to bring it up to a total if it can. Rules may reward the last point.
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
