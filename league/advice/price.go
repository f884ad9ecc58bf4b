package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"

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
