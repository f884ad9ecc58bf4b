package evolution

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

const (
	// mostOutcomes is how many distinct rolls of a volley are worth going through one by one.
	mostOutcomes = 60_000
	// oddsSamples is how many rolls stand in for them beyond that.
	oddsSamples = 10_000
)

// Odds gives what shooting, a charge or the giving out of dice is expected to do,
// before any reaction. Dice that are yet to be given out go as the menu's first entry gives them.
func (s *state) Odds(text string) []env.Odds {
	a, d, trial, err := s.read(text)
	if err != nil {
		return nil
	}
	v := &trial.volley
	switch a.verb {
	case doShoot:
		return trial.shootingOdds()
	case doCharge:
		u := &trial.units[a.unit]
		trial.goTo(u, a, d.plan, nil)
		trial.contacts(v, u)
	case doPlace, doStrike:
		v.assign(d.picks)
	default:
		return nil
	}
	if v.waiting {
		v.assign(trial.pick(forHarm))
	}
	var f forecast
	trial.forecast(&f, 1)
	return f.odds(v, len(v.shots), "")
}

// A forecast sums outcomes, each by its chance.
type forecast struct {
	hits, kills, friends, leaders, suppresses float64
}

func (f *forecast) odds(v *volley, dice int, remark string) []env.Odds {
	odds := []env.Odds{
		{Label: "dice", Value: float64(dice)},
		{Label: "expected hits" + remark, Value: f.hits},
		{Label: "expected kills" + remark, Value: f.kills},
		{Label: "expected leaders killed" + remark, Value: f.leaders},
	}
	if v.melee {
		return odds
	}
	return append(odds,
		env.Odds{Label: "expected friendly losses" + remark, Value: f.friends},
		env.Odds{Label: "chance to suppress" + remark, Value: f.suppresses})
}

// forecast adds the volley, whose dice all have targets, over every roll of the saves.
func (s *state) forecast(f *forecast, weight float64) {
	v, suppresses := &s.volley, false
	for t, target := range v.targets {
		m, u := &s.models[target.model], &s.units[target.unit]
		// lost[n] is the chance of having lost n Hits so far.
		var lost [mostHits + 1]float64
		lost[0] = 1
		for _, shot := range v.shots {
			if shot.target != t {
				continue
			}
			chance := s.exactChance(v, shot)
			for n := m.left - 1; n >= 0; n-- {
				lost[n], lost[n+1] = lost[n]*(1-chance), lost[n+1]+lost[n]*chance
			}
		}
		dies := weight * lost[m.left]
		if u.side == s.seat {
			f.friends += dies
			continue
		}
		for n, chance := range lost[:m.left+1] {
			f.hits += weight * float64(n) * chance
		}
		f.kills, f.leaders = f.kills+dies, f.leaders+dies*float64(bit(s.leads(target)))
		suppresses = suppresses || !v.melee && v.firstOfUnit(t) && s.suppression(v, u, false) > 0
	}
	f.suppresses += weight * float64(bit(suppresses))
}

// exactChance returns how likely a die is to take a Hit: by its total, or over every face in close combat.
func (s *state) exactChance(v *volley, shot shot) float64 {
	f := &v.firers[shot.firer]
	sixths := [...]int{forcesSave: saveNeeded(s.models[v.targets[shot.target].model].card, f.piercing) - 1, kills: 6}
	if !v.melee {
		return float64(sixths[s.effectOf(v, shot.total, shot.firer, shot.target)]) / 6
	}
	sum := 0
	for natural := 2; natural <= f.sides; natural++ {
		sum += sixths[s.effectOf(v, natural+f.bonus, shot.firer, shot.target)]
	}
	return float64(sum) / float64(6*f.sides)
}

// shootingOdds goes through every roll of the aimed volley, or samples them if they are too many.
func (s *state) shootingOdds() []env.Odds {
	v := &s.volley
	var f forecast
	dice, outcomes := s.oddsDice()
	naturals := make([]int, len(dice))
	settle := func(weight float64) {
		v.shots = v.shots[:0]
		for t := range v.targets {
			v.targets[t].taken = false
		}
		for i, natural := range naturals {
			v.record(dice[i].firer, natural)
		}
		if s.allot(v); v.waiting {
			v.assign(s.pick(forHarm))
		}
		s.forecast(&f, weight)
	}
	if outcomes <= mostOutcomes {
		everyRoll(dice, naturals, 0, 0, 1, settle)
		return f.odds(v, len(dice), "")
	}
	rng := env.Seed{}.Rand()
	samples := max(oddsSamples/(1+len(dice)*len(v.targets)/200), 10)
	for range samples {
		for i, d := range dice {
			naturals[i] = rng.IntN(d.sides) + 1
		}
		settle(1 / float64(samples))
	}
	return f.odds(v, len(dice), " (sampled)")
}

// An oddsDie is a die to be rolled. Dice that follow one another and can do just
// the same are alike, so only one order of their rolls need be tried.
type oddsDie struct {
	firer, sides int
	// alike counts the dice like it so far, itself included.
	alike int
}

func (s *state) oddsDice() (dice []oddsDie, outcomes float64) {
	v, outcomes := &s.volley, 1.0
	var last []int
	alike := 0
	for i, f := range v.firers {
		marks := []int{f.sides, f.bonus, f.piercing, int(bit(f.double))}
		for t, seen := range v.row(i) {
			toHit, toKill := s.scoresIn(v, i, t)
			marks = append(marks, toHit, toKill, int(bit(seen == blocked)))
		}
		if !slices.Equal(marks, last) {
			last, alike = marks, 0
		}
		for range f.count {
			alike++
			dice = append(dice, oddsDie{i, f.sides, alike})
			outcomes *= float64(f.sides+alike-1) / float64(alike)
		}
	}
	return dice, outcomes
}

// everyRoll fills naturals from the ith on in every way that never falls among
// alike dice, and visits each with its chance. run counts the equal rolls that end those before.
func everyRoll(dice []oddsDie, naturals []int, i, run int, chance float64, visit func(chance float64)) {
	if i == len(dice) {
		visit(chance)
		return
	}
	d, least := dice[i], 1
	if d.alike > 1 {
		least = naturals[i-1]
	}
	for natural := least; natural <= d.sides; natural++ {
		equal := 1
		if d.alike > 1 && natural == least {
			equal = run + 1
		}
		naturals[i] = natural
		everyRoll(dice, naturals, i+1, equal, chance*float64(d.alike)/float64(equal*d.sides), visit)
	}
}
