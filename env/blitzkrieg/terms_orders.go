package blitzkrieg

// The terms of orders and reveals.

import "github.com/sandtable/sandtable/env/internal/table"

func (s *state) weighOrder(w *weighing, o order, r *row) {
	k := &s.summaries[w.d]
	if !w.looked && k.class == troops {
		w.ahead, w.looked = s.look(w.d, w.from, k.speed), true
	}
	goal, _ := s.nearestGoal(w.from)
	distance, attacks, late := apart(w.from, goal), bit(k.seat == attacker), s.progress()*s.progress()
	// stride says how far an objective that wants taking is beyond the reach of so many moves.
	stride := func(moves float32) float32 { return share((w.openGoal - moves*k.speed - 5) / 10) }
	switch o {
	case march:
		far := w.from.Towards(goal, table.FromInches(float64(min(distance, 3*k.speed))))
		r[tMarch], r[tMarchGain] = 1, (min(distance, 3*k.speed)-min(distance, k.speed))/30
		r[tMarchLate] = r[tMarchGain] * share((distance-k.speed*float32(s.turns-s.turn))/20)
		r[tMarchFire], r[tMarchThreat] = w.ahead.fire, s.look(w.d, far, 0).looming/2
		r[tMarchAttacker], r[tMarchClaims], r[tMarchIdle] = attacks, (stride(1)-stride(3))*late, bit(w.ahead.fire == 0)
	case assault:
		r[tAssault], r[tAssaultProspect], r[tAssaultFire] = 1, w.ahead.prospect, w.ahead.fire
		r[tAssaultGain] = share((distance-k.speed)/20) * bit(w.ahead.nearest < 90)
		r[tAssaultAttacker], r[tAssaultRiders] = attacks, k.riders/k.units
		r[tAssaultClears] = (1 - stride(2.5)) * bit(w.ahead.prospect > 0) * late * bit(s.lead <= 0)
	case overwatch:
		here := s.look(w.d, w.from, overwatchMove.Inches())
		r[tOverwatch], r[tOverwatchFire] = 1, here.fire
		r[tOverwatchGoal], r[tOverwatchBlast] = share((distance-10)/30), 1-float32(s.chanceToLead(w.d))
		r[tOverwatchAttacker], r[tOverwatchForgoes], r[tOverwatchLooming] = attacks, 3*(w.ahead.fire-here.fire), k.halving(here.looming)/4
		r[tOverwatchCover], r[tOverwatchRiders] = k.cover*k.infantry, k.riders/k.units
		r[tOverwatchClaims] = (stride(0) - stride(3)) * late
	case flakWatch, bombard, intercept:
		r[tPosted], r[tAirDefence] = 1, bit(o != bombard)*s.airThreat(k.seat.Other())
	case groundAttack:
		for e := range s.summaries {
			r[tAirStrike] = max(r[tAirStrike], bit(s.summaries[e].present && s.rosters[e].seat != k.seat))
		}
	}
}

func (s *state) weighReveal(w *weighing, a *action, r *row) {
	d := s.under(int(a.target))
	if d == none {
		r[tRevealsDummy] = 1
		return
	}
	s.focus(w, d)
	s.weighOrder(w, order(a.word), r)
	early := s.stage <= choosingMover
	o := s.look(d, w.from, s.summaries[d].speed*bit(early))
	goal, _ := s.nearestGoal(w.from)
	distance := apart(w.from, goal)
	r[tReveals], r[tRevealsFire], r[tRevealsThreat] = 1, o.fire*bit(s.ask == askShoot), o.threat*bit(s.stage <= shooting)
	r[tRevealsUnopposed] = bit(o.fire == 0 && distance <= near.Inches())
	r[tRevealsEarly] = bit(early) * share((distance-10)/30)
	r[tRevealsClaims] = bit(s.stage == rallying) * s.claims(d, w.from) * either[float32](s.turn == s.turns, 2, 0.5)
}
