package advice

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/internal/logistic"
)

var plantedArmy = armyFile(`
name: Planted
cards:
  - {name: fair, points: 30, power: 30, count: 4}
  - {name: bargain, points: 25, power: 50, count: 2}
  - {name: swindle, points: 100, power: 50, count: 2}
  - {name: mascot, points: 40, power: 0, count: 1}
  - {name: swarm, points: 20, power: 20, swarm: 0.6}
`)

func TestPriceRecoversPlantedPrices(t *testing.T) {
	answer := must(Price{Setting: toySetting(4000, "first: 0.5\nseat: 0.4"), Army: plantedArmy}.Ask(t.Context()))
	for i, want := range []struct {
		fair    float64
		verdict Verdict
	}{{30, AboutRight}, {50, TooCheap}, {50, TooDear}, {0, Worthless}, {20, AboutRight}} {
		got := answer.Cards[i]
		if got.Verdict != want.verdict || math.Abs(got.Fair-want.fair) > max(0.15*want.fair, 3) || got.Depends != (got.Name == "swarm") {
			t.Errorf("%s is not worth %v and %s:\n%s", got.Name, want.fair, want.verdict, answer)
		}
	}
	if a, b := answer.Cards[1], answer.Cards[2]; a.Low > b.High || b.Low > a.High {
		t.Errorf("identical cards have different prices:\n%s", answer)
	}
	if swarm := answer.Cards[4]; math.Abs(swarm.Alone.Fair-32) > 4 || !strings.Contains(swarm.Note, "worth more the more") {
		t.Error(answer)
	}
}

// The truth here is not quite the regression's own, as a tenth of the games are drawn. Mixtures are worse than their cards.
func TestPriceIntervalsCoverTheTruth(t *testing.T) {
	const runs, games, points = 60, 1000, 600
	worths := []float64{15, 30, 30, 90}
	list := env.List{}
	for i, listed := range []int{15, 15, 60, 70} {
		list.Cards = append(list.Cards, env.Card{Points: listed, Class: string(rune('a' + i)), Fewest: 1, Usual: 1, Most: 1})
		list.Units = append(list.Units, env.ListedUnit{Cards: []int{i}})
	}
	covered := 0
	for run := range runs {
		rng := env.Seed{}.Derive("coverage", run).Rand()
		p := &pricer{army: army{List: list}, drafter: newDrafter(list, env.Limits{}), model: newPriceModel(list, 2)}
		p.wanted = []bool{true, true, true, true}
		for round, percent := range priceRounds {
			played := make([]pricedGame, games*percent/100)
			for n := range played {
				kind, stretch := p.drawKind(rng), drawStretch(rng)
				game := newPricedGame(p.drafter.draw(rng, p.brief(rng, points*(1+stretch), kind)), points, n%2, kind, stretch)
				power := 0.0
				for card, count := range game.counts {
					power += float64(count) * worths[card]
				}
				margin := 6*math.Log(power/points) + float64(n%2) - 0.5
				if kind == mixed {
					margin--
				}
				luck := rng.Float64()
				for _, threshold := range []float64{-0.2, 0.2} {
					if luck < logistic.Chance(margin+threshold) {
						game.score += 0.5
					}
				}
				played[n] = game
			}
			if err := p.model.learn(played, round < pilotRounds); err != nil {
				t.Fatal(err)
			}
		}
		for card, worth := range worths {
			if e := p.model.estimates[card]; e.low <= worth && worth <= e.high {
				covered++
			}
		}
	}
	share := float64(covered) / float64(runs*len(worths))
	t.Logf("the intervals cover %.1f%%", 100*share)
	if share < 0.90 || share > 0.99 {
		t.Fail()
	}
}

func TestPriceSaysWhenPointsDoNotMatter(t *testing.T) {
	answer, err := Price{Setting: toySetting(300, "slope: 0"), Army: plantedArmy}.Ask(t.Context())
	if answer != nil || err == nil || !strings.Contains(err.Error(), "were not shown to win more often") {
		t.Error(answer, err)
	}
}

func TestPriceOfOneCard(t *testing.T) {
	question := Price{Setting: toySetting(600, ""), Army: plantedArmy, Cards: []string{"Bargain"}}
	if answer := must(question.Ask(t.Context())); len(answer.Cards) != 1 || answer.Cards[0].Verdict != TooCheap {
		t.Error(answer)
	}
	question.Cards = []string{"bargin"}
	if _, err := question.Ask(t.Context()); err == nil || !strings.Contains(err.Error(), `did you mean "bargain"`) {
		t.Error(err)
	}
}

func TestAStoppedPriceReportsWhatItHas(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	answer, err := Price{Setting: toySetting(20_000, ""), Army: plantedArmy, Progress: func(p *Prices) {
		if p.Played >= 600 {
			stop()
		}
	}}.Ask(ctx)
	if !errors.Is(err, context.Canceled) || !answer.Stopped || answer.Played > 1200 || len(answer.Cards) != 5 {
		t.Error(answer, err)
	}
}
