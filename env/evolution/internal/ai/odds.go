package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
)

const (
	// mostOutcomes is how many distinct rolls of a volley are worth going through one by one.
	mostOutcomes = 60_000
	// oddsSamples is how many rolls stand in for them beyond that.
	oddsSamples = 10_000
)

// Odds gives what shooting, a charge or the giving out of dice is expected to do,
// before any reaction. Dice that are yet to be given out go as the menu's first entry gives them.
func (s *State) Odds(text string) []env.Odds {
	a, d, after, err := s.Read(text)
	if err != nil {
		return nil
	}
	trial := &State{State: *after, constants: s.constants}
	v := &trial.Volley
	switch a.Verb {
	case rules.DoShoot:
		return trial.shootingOdds()
	case rules.DoCharge:
		u := &trial.Units[a.Unit]
		trial.GoTo(u, a, d.Plan, nil)
		trial.Contacts(v, u)
	case rules.DoPlace, rules.DoStrike:
		v.Assign(d.Picks)
	default:
		return nil
	}
	if v.Waiting {
		v.Assign(trial.pick(forHarm))
	}
	var f forecast
	trial.forecast(&f, 1)
	return f.odds(v, len(v.Shots), "")
}

// A forecast sums outcomes, each by its chance.
type forecast struct {
	hits, kills, friends, leaders, suppresses float64
}

func (f *forecast) odds(v *rules.Volley, dice int, remark string) []env.Odds {
	odds := []env.Odds{
		{Label: "dice", Value: float64(dice)},
		{Label: "expected hits" + remark, Value: f.hits},
		{Label: "expected kills" + remark, Value: f.kills},
		{Label: "expected leaders killed" + remark, Value: f.leaders},
	}
	if v.Melee {
		return odds
	}
	return append(odds,
		env.Odds{Label: "expected friendly losses" + remark, Value: f.friends},
		env.Odds{Label: "chance to suppress" + remark, Value: f.suppresses})
}

// forecast adds the volley, whose dice all have targets, over every roll of the saves.
func (s *State) forecast(f *forecast, weight float64) {
	v, suppresses := &s.Volley, false
	for t, target := range v.Targets {
		m, u := &s.Models[target.Model], &s.Units[target.Unit]
		// lost[n] is the chance of having lost n Hits so far.
		var lost [rules.MostHits + 1]float64
		lost[0] = 1
		for _, shot := range v.Shots {
			if shot.Target != t {
				continue
			}
			wounds, kills := s.exactChances(v, shot)
			for n := m.Left - 1; n >= 0; n-- {
				lost[m.Left] += lost[n] * kills
				lost[n], lost[n+1] = lost[n]*(1-wounds-kills), lost[n+1]+lost[n]*wounds
			}
		}
		dies := weight * lost[m.Left]
		if u.Side == s.ToPlay {
			f.friends += dies
			continue
		}
		for n, chance := range lost[:m.Left+1] {
			f.hits += weight * float64(n) * chance
		}
		f.kills, f.leaders = f.kills+dies, f.leaders+dies*float64(cond.Int(s.leads(target)))
		suppresses = suppresses || !v.Melee && v.FirstOfUnit(t) && s.Suppression(v, u, false) > 0
	}
	f.suppresses += weight * float64(cond.Int(suppresses))
}

// exactChances returns how likely a die is to take one Hit, and to kill outright:
// by its total, or over every face in close combat.
func (s *State) exactChances(v *rules.Volley, shot rules.Shot) (wounds, kills float64) {
	f := &v.Firers[shot.Firer]
	lowest, highest, faces := shot.Total, shot.Total, 1.0
	if v.Melee {
		lowest, highest, faces = 2+f.Bonus, f.Sides+f.Bonus, float64(f.Sides)
	}
	var totals [rules.Kills + 1]float64
	for total := lowest; total <= highest; total++ {
		totals[s.EffectOf(v, total, shot.Firer, shot.Target)]++
	}
	fails := float64(rules.SaveNeeded(s.Models[v.Targets[shot.Target].Model].Card, f.Piercing)-1) / 6
	return totals[rules.ForcesSave] * fails / faces, totals[rules.Kills] / faces
}

// shootingOdds goes through every roll of the aimed volley, or samples them if they are too many.
func (s *State) shootingOdds() []env.Odds {
	v := &s.Volley
	var f forecast
	dice, outcomes := s.oddsDice()
	naturals := make([]int, len(dice))
	settle := func(weight float64) {
		v.Shots = v.Shots[:0]
		for t := range v.Targets {
			v.Targets[t].Taken = false
		}
		for i, natural := range naturals {
			v.Record(dice[i].firer, natural)
		}
		s.Allot(v)
		if v.Waiting {
			v.Assign(s.pick(forHarm))
		}
		s.forecast(&f, weight)
	}
	if outcomes <= mostOutcomes {
		everyRoll(dice, naturals, 0, 0, 1, settle)
		return f.odds(v, len(dice), "")
	}
	rng := env.Seed{}.Rand()
	samples := max(oddsSamples/(1+len(dice)*len(v.Targets)/200), 10)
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

func (s *State) oddsDice() (dice []oddsDie, outcomes float64) {
	v, outcomes := &s.Volley, 1.0
	var last []int
	alike := 0
	for i, f := range v.Firers {
		marks := []int{f.Sides, f.Bonus, f.Piercing, cond.Int(f.Double)}
		for t, seen := range v.Row(i) {
			toHit, toKill := s.ScoresIn(v, i, t)
			marks = append(marks, toHit, toKill, cond.Int(seen == rules.Blocked))
		}
		if !slices.Equal(marks, last) {
			last, alike = marks, 0
		}
		for range f.Count {
			alike++
			dice = append(dice, oddsDie{i, f.Sides, alike})
			outcomes *= float64(f.Sides+alike-1) / float64(alike)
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
