package advice

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/internal/logistic"
)

// A listKind is the one card of a list that has no other, or one of these.
type listKind int

const (
	// mixed is a list of cards drawn at random.
	mixed listKind = -1
	// asWritten is a list of the army's own units, in about its own proportions.
	asWritten listKind = -2
)

const (
	// z95 is the standard errors to either end of a 95% interval.
	z95 = 1.96
	// shownSlope is those by which the slope must be above zero. It is looked at after every round.
	shownSlope = 3
)

// A pricedGame is the game of a random list.
type pricedGame struct {
	// counts has how many the list has of each card, and unitCosts what its units cost on top.
	counts    []int
	unitCosts int
	// points is the opponent's.
	points, opponent int
	kind             listKind
	// stretch is the share by which its budget was raised or lowered, at random.
	stretch float64
	score   float64
}

func newPricedGame(list env.List, points, opponent int, kind listKind, stretch float64) pricedGame {
	return pricedGame{
		counts: list.Counts(), unitCosts: len(list.Units) * list.UnitCost,
		points: points, opponent: opponent, kind: kind, stretch: stretch,
	}
}

// An estimate is a price with its 95% interval. It may be below zero.
type estimate struct{ value, low, high float64 }

// A priceModel takes the log-odds that a list wins to be
//
//	slope × log(what its cards are worth ÷ the opponent's points) + the opponent's own term.
//
// Random mixtures have a term of their own, as they may be worse than the sum of their cards, or
// better. So they tell how the cards compare, and the army as it is written sets the level of all.
//
// Each card has two worths: among others, and in a list of nothing else. All slices by card have
// the first kind and then the second. The regression is linear about the present prices. Its
// columns are how far each worth is from its price, then the slope, the mixtures' term and the opponents.
type priceModel struct {
	cards, opponents int
	// prices are those at which the next lists are drawn, and floors the least that they may be.
	prices, floors []float64
	// handicap is how many times its opponent's points a mixture needs.
	handicap     float64
	pilot, games []pricedGame
	// estimates is nil until points are shown to matter. Fielded counts the games with each card.
	estimates []estimate
	fielded   []int
	// depends marks the cards whose two worths are shown to differ.
	depends []bool
}

func newPriceModel(list env.List, opponents int) *priceModel {
	const mostFall = 8
	m := &priceModel{cards: len(list.Cards), opponents: opponents, handicap: 1, fielded: make([]int, 2*len(list.Cards))}
	for _, c := range slices.Concat(list.Cards, list.Cards) {
		m.prices = append(m.prices, float64(c.Points))
		m.floors = append(m.floors, float64(c.Points)/mostFall)
	}
	return m
}

func (m *priceModel) slopeColumn() int   { return 2 * m.cards }
func (m *priceModel) mixtureColumn() int { return 2*m.cards + 1 }

func (m *priceModel) row(g pricedGame) logistic.Row {
	row := logistic.Row{Score: g.score, Terms: opponentTerms(g.opponent, m.opponents, m.mixtureColumn()+1)}
	first := 0
	if g.kind >= 0 {
		first = m.cards
	}
	worth := float64(g.unitCosts)
	for card, count := range g.counts {
		worth += float64(count) * m.prices[first+card]
	}
	for card, count := range g.counts {
		if count > 0 {
			share := float64(count) * m.prices[first+card] / worth
			row.Terms = append(row.Terms, logistic.Term{Column: first + card, Value: share})
		}
	}
	if g.kind == mixed {
		row.Terms = append(row.Terms, logistic.Term{Column: m.mixtureColumn(), Value: 1 - float64(g.unitCosts)/worth})
	}
	row.Terms = append(row.Terms, logistic.Term{Column: m.slopeColumn(), Value: math.Log(worth / float64(g.points))})
	return row
}

// learn adds some games, and fits the prices again. A pilot's games were played at prices that may
// be far out, so they are dropped once there are twice as many others.
func (m *priceModel) learn(games []pricedGame, pilot bool) error {
	if pilot {
		m.pilot = append(m.pilot, games...)
	} else {
		m.games = append(m.games, games...)
	}
	if len(m.games) >= 2*len(m.pilot) {
		m.pilot = nil
	}
	var rows []logistic.Row
	clear(m.fielded)
	for _, g := range slices.Concat(m.pilot, m.games) {
		row := m.row(g)
		rows = append(rows, row)
		for _, term := range row.Terms {
			if term.Column < len(m.fielded) {
				m.fielded[term.Column]++
			}
		}
	}
	fit, err := logistic.Solve(rows, m.priors())
	if err != nil {
		return err
	}
	matter, err := pointsMatter(slices.Concat(m.pilot, m.games))
	m.estimates = nil
	if matter {
		m.estimate(fit)
	}
	m.movePrices(fit)
	return err
}

// pointsMatter reports whether larger budgets are shown to win more often. The model's own slope cannot
// tell: prices that have been fitted to noise give it one.
func pointsMatter(games []pricedGame) (bool, error) {
	rows := make([]logistic.Row, len(games))
	for i, g := range games {
		rows[i] = logistic.Row{Terms: lineTerms(g.stretch), Score: g.score}
	}
	fit, err := logistic.Solve(rows, []logistic.Prior{{Deviation: 5}, {Deviation: 10}})
	return err == nil && isShown(fit, 1), err
}

// lineTerms are those of a regression on one figure.
func lineTerms(x float64) []logistic.Term {
	return []logistic.Term{{Column: 0, Value: 1}, {Column: 1, Value: x}}
}

func isShown(fit *logistic.Fit, slopeColumn int) bool {
	return fit.Weights[slopeColumn] > shownSlope*fit.Error(logistic.Term{Column: slopeColumn, Value: 1})
}

// priors are wide enough to leave the answer to the games. They only keep the first rounds in bounds.
func (m *priceModel) priors() []logistic.Prior {
	return slices.Concat(
		slices.Repeat([]logistic.Prior{{Deviation: 5}}, 2*m.cards),
		[]logistic.Prior{{Deviation: 10}, {Deviation: 2}},
		slices.Repeat([]logistic.Prior{{Deviation: 2}}, m.opponents-1))
}

func (m *priceModel) estimate(fit *logistic.Fit) {
	// A difference must be large as well as sure, with the risk shared among the cards.
	const notable = 0.15
	sure := distuv.UnitNormal.Quantile(1 - 0.025/float64(m.cards))
	slope := fit.Weights[m.slopeColumn()]
	m.depends = make([]bool, m.cards)
	if !isShown(fit, m.slopeColumn()) {
		return
	}
	for column, price := range m.prices {
		low, high := fit.Ratio(column, m.slopeColumn(), z95)
		m.estimates = append(m.estimates,
			estimate{price * (1 + fit.Weights[column]/slope), price * (1 + low), price * (1 + high)})
	}
	for card := range m.cards {
		alone := card + m.cards
		gap := math.Abs(m.estimates[alone].value - m.estimates[card].value)
		gapError := fit.Error(
			logistic.Term{Column: alone, Value: m.prices[alone]},
			logistic.Term{Column: card, Value: -m.prices[card]},
			logistic.Term{Column: m.slopeColumn(), Value: m.prices[alone] - m.prices[card]})
		m.depends[card] = m.fielded[alone] > 0 && gap*slope > sure*gapError && gap > notable*m.estimates[card].value
	}
}

// movePrices goes towards the estimates. It goes on where the slope is not yet known, as when every list has won.
func (m *priceModel) movePrices(fit *logistic.Fit) {
	const leastSlope, longestMove = 3, 2
	slope := max(fit.Weights[m.slopeColumn()], leastSlope)
	m.handicap = min(max(math.Exp(-fit.Weights[m.mixtureColumn()]/slope), 1.0/longestMove), longestMove)
	for column, price := range m.prices {
		factor := min(max(1+fit.Weights[column]/slope, 1.0/longestMove), longestMove)
		m.prices[column] = max(price*factor, m.floors[column])
	}
}
