package rules

import "github.com/sandtable/sandtable/env"

// chance returns how likely a D6 is to show at least a number from 1 to 6.
func chance(need int) float64 { return float64(7-need) / 6 }

// A Distribution holds the chance of each total, from 0 up.
type Distribution []float64

// plus returns the distribution of the sum of two totals.
func (a Distribution) plus(b Distribution) Distribution {
	sum := make(Distribution, len(a)+len(b)-1)
	for i, p := range a {
		for j, q := range b {
			sum[i+j] += p * q
		}
	}
	return sum
}

// times returns the distribution of the sum of n such totals.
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

// compound returns the distribution of the sum of a number of totals, where a is that of the number.
func (a Distribution) compound(each Distribution) Distribution {
	sum := Distribution{a[len(a)-1]}
	for n := len(a) - 2; n >= 0; n-- {
		sum = sum.plus(each)
		sum[0] += a[n]
	}
	return sum
}

// trial is one die, which counts 1 if it shows at least a number.
func trial(need int) Distribution { return Distribution{1 - chance(need), chance(need)} }

func (a Amount) distribution() Distribution {
	if a.Rolled {
		return d6.times(a.Count)
	}
	return Distribution{0, 1}.times(a.Count)
}

// hits returns the distribution of the dice that hit, with an Elite unit's re-roll.
func (a Attack) hits() Distribution {
	attacks := a.Card.Attacks.distribution()
	most, _ := a.Pool(len(attacks) - 1)
	total := make(Distribution, most+1)
	for count, p := range attacks {
		if p == 0 {
			continue
		}
		dice, need := a.Pool(count)
		for hits, q := range trial(need).times(dice) {
			if a.Card.Elite && hits < dice {
				total[hits+1] += p * q * chance(need)
				q *= 1 - chance(need)
			}
			total[hits] += p * q
		}
	}
	return total
}

// damage returns the distribution of an attack's damage.
func (a Attack) damage() Distribution {
	each := trial(a.DamageNeed())
	if a.Blast.Count > 0 {
		each = a.Blast.distribution().compound(each)
	}
	return a.hits().compound(each)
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
		seen = chance(s.Field.SightRoll)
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
		own = s.Field.Blow(s.Units[a.Unit].Card, t.Card, a.Side, a.Hindered).damage()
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
	strain, inspired := s.strain(t, melee), s.Inspired(target)
	for dealt, p := range damage {
		figures[0] += p * float64(dealt)
		if dealt == 0 && !due {
			continue
		}
		var once [3]float64
		for rolled := doubleOne; rolled < len(twoD6); rolled++ {
			once[s.Field.judge(t.Card, rolled, strain+dealt)] += twoD6[rolled]
		}
		if inspired {
			once[Wavers], once[Routs] = once[Wavers]*(1+once[Routs]), once[Routs]*once[Routs]
		}
		figures[Wavers] += p * once[Wavers]
		figures[Routs] += p * once[Routs]
	}
	return figures
}
