package advice

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// resize returns an army of the same make-up with about so many points, or as near as the rules and the limits
// allow. It adds or drops whole units while they fit in the change, and then single cards.
func resize(rules *env.Rules, from army, points int, scenario env.Limits) army {
	for _, limits := range []env.Limits{from.Limits, scenario} {
		points = min(points, cmp.Or(limits.MaxPoints, points))
	}
	r := resizer{rules: rules, now: from, first: from.List, target: max(points, 1), limits: scenario}
	if from.Money > 0 {
		list := from.List
		list.Money = r.target
		r.accept(list)
		return r.now
	}
	for r.changeUnit() {
	}
	for r.changeCard() {
	}
	return r.now
}

type resizer struct {
	rules  *env.Rules
	first  env.List
	now    army
	target int
	limits env.Limits
}

func (r *resizer) gap() int { return r.target - r.now.Points() }

// accept takes a list if it is legal, and nearer the target than the present one.
func (r *resizer) accept(list env.List) bool {
	if abs(r.target-list.Points()) >= abs(r.gap()) || list.Breach(r.limits) != nil {
		return false
	}
	next, err := writeArmy(list)
	if err == nil {
		_, err = r.rules.LoadArmy(next.file)
	}
	if err == nil {
		r.now = next
	}
	return err == nil
}

func abs(n int) int { return max(n, -n) }

// changeUnit adds or drops one of the kind of unit whose number has changed least, and of those the commonest.
func (r *resizer) changeUnit() bool {
	count := func(list env.List, u env.ListedUnit) (n int) {
		for _, other := range list.Units {
			if sheet.SameUnit(other, u) {
				n++
			}
		}
		return n
	}
	change := func(u env.ListedUnit) float64 {
		return (float64(abs(count(r.now.List, u)-count(r.first, u))) + 0.5) / float64(count(r.first, u))
	}
	kinds := slices.CompactFunc(slices.Clone(r.now.Units), sheet.SameUnit)
	slices.SortStableFunc(kinds, func(a, b env.ListedUnit) int { return cmp.Compare(change(a), change(b)) })
	for _, u := range kinds {
		// A unit that overshoots is taken only where no single card could do better.
		divisible := r.now.Cards[u.Cards[0]].Most > 1
		if u.Command || r.now.Cost(u) > abs(r.gap()) && (divisible || r.hasDivisibleUnit()) {
			continue
		}
		list := r.now.List
		i := slices.IndexFunc(list.Units, func(other env.ListedUnit) bool { return sheet.SameUnit(other, u) })
		if r.gap() > 0 {
			list.Units = slices.Insert(slices.Clone(list.Units), i, u)
		} else {
			list.Units = slices.Delete(slices.Clone(list.Units), i, i+1)
		}
		if r.accept(list) {
			return true
		}
	}
	return false
}

func (r *resizer) hasDivisibleUnit() bool {
	return slices.ContainsFunc(r.now.Units, func(u env.ListedUnit) bool { return len(u.Cards) > 1 })
}

// changeCard gives the smallest unit another of its commonest card, or takes one from the largest.
func (r *resizer) changeCard() bool {
	grow := r.gap() > 0
	order := make([]int, len(r.now.Units))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(r.now.Units[a].Cards) - len(r.now.Units[b].Cards) })
	if !grow {
		slices.Reverse(order)
	}
	for _, i := range order {
		list := r.now.List
		list.Units = slices.Clone(list.Units)
		cards := slices.Clone(list.Units[i].Cards)
		card := commonest(cards)
		at, c := slices.Index(cards, card), list.Cards[card]
		switch {
		case grow && len(cards) < c.Most:
			list.Units[i].Cards = slices.Insert(cards, at, card)
		case !grow && len(cards) > c.Fewest:
			list.Units[i].Cards = slices.Delete(cards, at, at+1)
		}
		if r.accept(list) {
			return true
		}
	}
	return false
}
