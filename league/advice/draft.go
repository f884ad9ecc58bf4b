package advice

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// draftTries bounds the lists that are drawn to find a legal one.
const draftTries = 300

// A drafter draws lists from an army's cards. It is safe for concurrent use.
type drafter struct {
	army env.List
	// patterns has each different unit of the army, and one for each card that is in none.
	patterns []env.ListedUnit
	// cardLimits and unitLimits are the most that a list may have, by card and by the folded name of a unit.
	cardLimits []int
	unitLimits map[string]int
	// mostCards and mostUnits bound a list.
	mostCards, mostUnits int
}

func newDrafter(list env.List, scenario env.Limits) *drafter {
	d := &drafter{army: list, unitLimits: map[string]int{}, mostCards: sheet.MaxModels, mostUnits: sheet.MaxUnits}
	for _, u := range list.Units {
		if !slices.ContainsFunc(d.patterns, func(p env.ListedUnit) bool { return sheet.SameUnit(p, u) }) {
			d.patterns = append(d.patterns, u)
		}
	}
	for card, count := range list.Counts() {
		c := list.Cards[card]
		if count == 0 && !c.Leader {
			d.patterns = append(d.patterns, d.unitOf(slices.Repeat([]int{card}, c.Usual)))
		}
		d.cardLimits = append(d.cardLimits, math.MaxInt)
		if c.Limit > 0 {
			d.cardLimits[card] = c.Limit
		}
	}
	for _, limits := range []env.Limits{list.Limits, scenario} {
		for name, most := range limits.MostOf {
			cards := list.Named(name)
			for _, card := range cards {
				d.cardLimits[card] = min(d.cardLimits[card], most)
			}
			if known, ok := d.unitLimits[sheet.Fold(name)]; len(cards) == 0 && (!ok || most < known) {
				d.unitLimits[sheet.Fold(name)] = most
			}
		}
	}
	return d
}

// keepToOwnUnits leaves out the cards that are in none of the army's units.
func (d *drafter) keepToOwnUnits() {
	counts := d.army.Counts()
	d.patterns = slices.DeleteFunc(d.patterns, func(u env.ListedUnit) bool { return counts[u.Cards[0]] == 0 })
	for card, count := range counts {
		if count == 0 {
			d.cardLimits[card] = 0
		}
	}
}

// limitsUnits reports whether a limit names one of the army's units, which a unit made afresh would slip past.
func (d *drafter) limitsUnits() bool {
	return slices.ContainsFunc(d.patterns, func(u env.ListedUnit) bool {
		_, limited := d.unitLimits[sheet.Fold(u.Name)]
		return limited
	})
}

// unitOf returns the army's unit of just these cards, or else a new one that is named after the commonest.
func (d *drafter) unitOf(cards []int) env.ListedUnit {
	for _, p := range d.patterns {
		if !p.Command && slices.Equal(p.Cards, cards) {
			return p
		}
	}
	const longestName = 50
	name := []rune(d.army.Cards[commonest(cards)].Name)
	for len(string(name)) > longestName {
		name = name[:len(name)-1]
	}
	unit := env.ListedUnit{Name: string(name), Cards: cards, Entry: -1}
	if len(cards) > 1 {
		unit.Name += " unit"
	}
	return unit
}

// commonest returns the card that a unit has most of, and of several the first.
func commonest(cards []int) int {
	counts, best := map[int]int{}, cards[0]
	for _, card := range cards {
		counts[card]++
		if counts[card] > counts[best] {
			best = card
		}
	}
	return best
}

// A brief is what a list is to be like.
type brief struct {
	budget float64
	// prices is what each card counts for, and shares the part of the budget that it is to get.
	prices, shares []float64
	// asWritten is the chance that a unit is one of the army's own. At 1, no unit is changed at all.
	asWritten float64
	// keep holds units that the list starts with.
	keep []env.ListedUnit
}

// drawShares draws from a Dirichlet distribution. Concentrations below 1 give most to a few cards.
func drawShares(rng *rand.Rand, concentrations []float64) []float64 {
	shares := make([]float64, len(concentrations))
	for i, c := range concentrations {
		shares[i] = distuv.Gamma{Alpha: c, Beta: 1, Src: rng}.Rand() + 1e-9
	}
	floats.Scale(1/floats.Sum(shares), shares)
	return shares
}

// onlyCard returns the shares of a list of a single card.
func onlyCard(card, cards int) []float64 {
	shares := make([]float64, cards)
	shares[card] = 1
	return shares
}

// A draft is a list that is being drawn.
type draft struct {
	*drafter
	brief
	rng    *rand.Rand
	units  []env.ListedUnit
	counts []int
	spent  float64
	size   int
}

// draw returns a list within the budget and the limits. It may be empty, and the rules may still refuse it.
func (d *drafter) draw(rng *rand.Rand, b brief) env.List {
	const mostMisses = 12
	t := &draft{drafter: d, brief: b, rng: rng, counts: make([]int, len(d.army.Cards))}
	for _, u := range b.keep {
		t.add(u)
	}
	for misses := 0; misses < mostMisses; {
		if !t.addUnit() {
			misses++
		}
	}
	if b.asWritten < 1 {
		t.topUp()
	}
	slices.SortStableFunc(t.units, func(a, b env.ListedUnit) int { return slices.Compare(a.Cards, b.Cards) })
	list := d.army
	list.Units, list.Money = t.units, 0
	return list
}

// take adds a card to the totals, or with -1 takes it off.
func (t *draft) take(card, n int) {
	t.counts[card] += n
	t.size += n
	t.spent += float64(n) * t.prices[card]
}

func (t *draft) fits(card int) bool {
	return t.counts[card] < t.cardLimits[card] && t.size < t.mostCards && t.spent+t.prices[card] <= t.budget
}

// pick draws a card that fits and is wanted, or returns -1. Those furthest short of their share are the likeliest.
func (t *draft) pick(wanted func(env.Card) bool) int {
	const surplusWeight = 0.02
	chosen, total := -1, 0.0
	for card, c := range t.army.Cards {
		if t.shares[card] == 0 || !t.fits(card) || !wanted(c) {
			continue
		}
		due := t.shares[card] * t.budget
		weight := max(due-float64(t.counts[card])*t.prices[card], surplusWeight*due) / t.prices[card]
		total += weight
		if t.rng.Float64()*total <= weight {
			chosen = card
		}
	}
	return chosen
}

// add adds a whole unit if it fits, and reports whether it did.
func (t *draft) add(u env.ListedUnit) bool {
	most, limited := t.unitLimits[sheet.Fold(u.Name)]
	same := 0
	for _, other := range t.units {
		if other.Command && u.Command {
			return false
		}
		if limited && sheet.Fold(other.Name) == sheet.Fold(u.Name) {
			same++
		}
	}
	if limited && same >= most || len(t.units) == t.mostUnits {
		return false
	}
	t.spent += float64(t.army.UnitCost)
	for i, card := range u.Cards {
		if !t.fits(card) {
			t.giveBack(u.Cards[:i])
			return false
		}
		t.take(card, 1)
	}
	t.units = append(t.units, u)
	return true
}

// giveBack takes a unit that was begun off the totals.
func (t *draft) giveBack(cards []int) {
	t.spent -= float64(t.army.UnitCost)
	for _, card := range cards {
		t.take(card, -1)
	}
}

// addUnit tries to add a unit round a card that it picks.
func (t *draft) addUnit() bool {
	first := t.pick(func(env.Card) bool { return true })
	if first < 0 {
		return false
	}
	class, asWritten := t.army.Cards[first].Class, t.rng.Float64() < t.asWritten
	var patterns []env.ListedUnit
	for _, p := range t.patterns {
		if t.army.Cards[p.Cards[0]].Class == class && (!asWritten || slices.Contains(p.Cards, first)) {
			patterns = append(patterns, p)
		}
	}
	if len(patterns) == 0 {
		return false
	}
	pattern := patterns[t.rng.IntN(len(patterns))]
	if asWritten {
		return t.add(pattern)
	}
	return t.addLike(pattern, first)
}

// addLike tries to add a unit of a pattern's size, or as near that as fits, whatever cards the pattern has.
func (t *draft) addLike(pattern env.ListedUnit, first int) bool {
	leader := t.army.Cards[first]
	t.spent += float64(t.army.UnitCost)
	var cards []int
	for card := first; card >= 0 && t.fits(card) && len(cards) < len(pattern.Cards); card = t.pick(follows(leader)) {
		cards = append(cards, card)
		t.take(card, 1)
	}
	t.giveBack(cards)
	if len(cards) < min(leader.Fewest, len(pattern.Cards)) {
		return false
	}
	sortCards(cards)
	unit := t.unitOf(cards)
	if pattern.Command && !slices.ContainsFunc(t.units, func(u env.ListedUnit) bool { return u.Command }) {
		unit.Name, unit.Entry, unit.Command = pattern.Name, pattern.Entry, true
	}
	return t.add(unit)
}

// sortCards puts like cards together, those like the leader first.
func sortCards(cards []int) {
	place := func(card int) int {
		if card == cards[0] {
			return -1
		}
		return card
	}
	slices.SortFunc(cards[1:], func(a, b int) int { return place(a) - place(b) })
}

// follows returns whether a card may join a unit that another leads.
func follows(leader env.Card) func(env.Card) bool {
	return func(c env.Card) bool { return c.Class == leader.Class && !c.Leader }
}

// topUp spends what is left on single cards, for the units that have room.
func (t *draft) topUp() {
	for grown := true; grown; {
		grown = false
		for _, i := range t.rng.Perm(len(t.units)) {
			u, leader := &t.units[i], t.army.Cards[t.units[i].Cards[0]]
			if len(u.Cards) >= leader.Most {
				continue
			}
			card := t.pick(follows(leader))
			if card < 0 {
				continue
			}
			t.take(card, 1)
			u.Cards, grown = append(slices.Clone(u.Cards), card), true
			sortCards(u.Cards)
			if !u.Command {
				*u = t.unitOf(u.Cards)
			}
		}
	}
}
