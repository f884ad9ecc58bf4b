package rules

import "github.com/sandtable/sandtable/env"

// chance returns how likely a D6 is to show at least a number from 2 to 6.
func chance(need int) float64 { return float64(7-need) / 6 }

// A Distribution holds the chance of each total, from 0 up.
type Distribution []float64

// plus returns the spread of the sum of two totals.
func (a Distribution) plus(b Distribution) Distribution {
	sum := make(Distribution, len(a)+len(b)-1)
	for i, p := range a {
		for j, q := range b {
			sum[i+j] += p * q
		}
	}
	return sum
}

// times returns the spread of the sum of n such totals.
func (a Distribution) times(n int) Distribution {
	sum := Distribution{1}
	for range n {
		sum = sum.plus(a)
	}
	return sum
}

var (
	d6    = Distribution{0, 1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6}
	twoD6 = d6.times(2)
)

// damage returns the spread of an attack's damage.
func (a Attack) damage() Distribution {
	attacks := Distribution{0, 1}.times(a.Card.Attacks)
	if a.Card.Rolled {
		attacks = d6.times(a.Card.Attacks)
	}
	total := make(Distribution, len(attacks)*a.Times)
	for count, p := range attacks {
		if p == 0 {
			continue
		}
		dice, need := a.Pool(count)
		each := chance(need) * chance(Natural(a.ToDamage))
		for damage, q := range (Distribution{1 - each, each}).times(dice) {
			total[damage] += p * q
		}
	}
	return total
}

// Odds gives what a volley or a combat would do, if nothing else strikes the
// target before its test. A charge counts those that have charged it already.
func (s *State) Odds(text string) []env.Odds {
	a, refusal := s.Read(text)
	if refusal != nil || !Grammar[a.Verb].target {
		return nil
	}
	return s.OddsOf(&a)
}

// OddsOf returns the expected damage and the chances to waver and to rout, and then any chance to see.
func (s *State) OddsOf(a *Action) []env.Odds {
	t := &s.Units[a.Target]
	seen := 1.0
	if a.Sight == Doubtful {
		seen = chance(spotting)
	}
	others := Distribution{1}
	for i := range s.Units {
		if u := &s.Units[i]; u.Charges(a.Target) {
			others = others.plus(s.BlowOf(u).damage())
		}
	}
	own := Distribution{1}
	switch a.Verb {
	case Shoot:
		own = s.Shot(a).damage()
	case Charge:
		own = Blow(s.Units[a.Unit].Card, t.Card, a.Side, a.Hindered).damage()
	}
	melee, due := a.Verb != Shoot, t.Is(TestDue|Attacked)
	with, without := s.Outcome(a.Target, others.plus(own), melee, melee || due), s.Outcome(a.Target, others, melee, due)
	odds := []env.Odds{{Label: "expected damage"}, {Label: "chance to waver"}, {Label: "chance to rout"}}
	for k := range odds {
		odds[k].Value = seen*with[k] + (1-seen)*without[k]
	}
	if a.Sight == Doubtful {
		odds = append(odds, env.Odds{Label: "chance to see", Value: seen})
	}
	return odds
}

// Outcome returns the expected damage, then the chances to waver and to rout,
// which a verdict indexes. A target that is due a test takes it even if unhurt.
func (s *State) Outcome(target int, damage Distribution, melee, due bool) (figures [3]float64) {
	t := &s.Units[target]
	strain := int(t.Damage) - s.nerve(target, melee)
	for dealt, p := range damage {
		figures[0] += p * float64(dealt)
		for rolled := 2; rolled < len(twoD6) && (dealt > 0 || due); rolled++ {
			if result := judge(t.Card, rolled, strain+dealt); result != Steady {
				figures[result] += p * twoD6[rolled]
			}
		}
	}
	return figures
}
