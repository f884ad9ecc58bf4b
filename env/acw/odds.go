package acw

import "github.com/sandtable/sandtable/env"

// chance returns how likely a D6 is to show at least a number from 2 to 6.
func chance(need int) float64 { return float64(7-need) / 6 }

// A spread holds the chance of each total, from 0 up.
type spread []float64

// plus returns the spread of the sum of two totals.
func (a spread) plus(b spread) spread {
	sum := make(spread, len(a)+len(b)-1)
	for i, p := range a {
		for j, q := range b {
			sum[i+j] += p * q
		}
	}
	return sum
}

// times returns the spread of the sum of n such totals.
func (a spread) times(n int) spread {
	sum := spread{1}
	for range n {
		sum = sum.plus(a)
	}
	return sum
}

var (
	d6    = spread{0, 1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6}
	twoD6 = d6.times(2)
)

// damage returns the spread of an attack's damage.
func (a attack) damage() spread {
	attacks := spread{0, 1}.times(a.card.attacks)
	if a.card.rolled {
		attacks = d6.times(a.card.attacks)
	}
	total := make(spread, len(attacks)*a.times)
	for count, p := range attacks {
		if p == 0 {
			continue
		}
		dice, need := a.pool(count)
		each := chance(need) * chance(natural(a.toDamage))
		for damage, q := range (spread{1 - each, each}).times(dice) {
			total[damage] += p * q
		}
	}
	return total
}

// Odds gives what a volley or a combat would do, if nothing else strikes the
// target before its test. A charge counts those that have charged it already.
func (s *state) Odds(text string) []env.Odds {
	a, refusal := s.read(text)
	if refusal != nil || !grammar[a.verb].target {
		return nil
	}
	return s.odds(&a)
}

// odds returns the expected damage and the chances to waver and to rout, and then any chance to see.
func (s *state) odds(a *action) []env.Odds {
	t := &s.units[a.target]
	seen := 1.0
	if a.sight == doubtful {
		seen = chance(spotting)
	}
	others := spread{1}
	for i := range s.units {
		if u := &s.units[i]; u.charges(a.target) {
			others = others.plus(s.blowOf(u).damage())
		}
	}
	own := spread{1}
	switch a.verb {
	case shoot:
		own = s.shot(a).damage()
	case charge:
		own = blow(s.units[a.unit].card, t.card, a.side, a.hindered).damage()
	}
	melee, due := a.verb != shoot, t.is(shaken|attacked)
	with, without := s.outcome(a.target, others.plus(own), melee, melee || due), s.outcome(a.target, others, melee, due)
	odds := []env.Odds{{Label: "expected damage"}, {Label: "chance to waver"}, {Label: "chance to rout"}}
	for k := range odds {
		odds[k].Value = seen*with[k] + (1-seen)*without[k]
	}
	if a.sight == doubtful {
		odds = append(odds, env.Odds{Label: "chance to see", Value: seen})
	}
	return odds
}

// outcome returns the expected damage, then the chances to waver and to rout,
// which a verdict indexes. A target that is due a test takes it even if unhurt.
func (s *state) outcome(target int, damage spread, melee, due bool) (figures [3]float64) {
	t := &s.units[target]
	strain := int(t.damage) - s.nerve(target, melee)
	for dealt, p := range damage {
		figures[0] += p * float64(dealt)
		for rolled := 2; rolled < len(twoD6) && (dealt > 0 || due); rolled++ {
			if result := judge(t.card, rolled, strain+dealt); result != steady {
				figures[result] += p * twoD6[rolled]
			}
		}
	}
	return figures
}
