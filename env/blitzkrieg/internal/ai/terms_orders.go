package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (s *State) weighOrder(w *detachmentContext, o rules.Order, r *Row) {
	k := &s.summaries[w.d]
	if o == rules.Advance {
		return
	}
	if !w.looked && o <= rules.Overwatch {
		w.ahead, w.looked = s.exposureAt(w.d, w.from, k.speed), true
	}
	goal, _ := s.nearestGoal(w.from)
	distance := feature.Distance(w.from, goal)
	attacks := feature.Flag(k.Seat == rules.Attacker)
	late := s.progress() * s.progress()
	// stride says how far an objective that wants taking is beyond the reach of so many moves.
	stride := func(moves float32) float32 { return feature.Share((w.openGoal - moves*k.speed - 5) / 10) }
	// settled says that the enemy has made its moves.
	settled, march := feature.Flag(s.Stage == rules.Moving && s.First != k.Seat), float32(s.MarchMoves)
	switch o {
	case rules.March:
		far := w.from.Towards(goal, table.FromInches(float64(min(distance, march*k.speed))))
		r.march, r.marchGain = 1, (min(distance, march*k.speed)-min(distance, k.speed))/30
		r.marchLate = r.marchGain * feature.Share((distance-k.speed*float32(s.Turns-s.Turn))/20)
		there := s.exposureAt(w.d, far, 0)
		r.marchFire, r.marchThreat = w.ahead.fire, there.looming/2
		r.marchSettled, r.marchComing = settled, 2*there.coming
		r.marchAttacker = attacks
		r.marchClaims = (stride(1) - stride(march)) * late
		r.marchIdle = feature.Flag(w.ahead.fire == 0)
	case rules.Assault:
		r.assault, r.assaultOrderProspect, r.assaultFire = 1, w.ahead.prospect, w.ahead.fire
		r.assaultGain = feature.Share((distance-k.speed)/20) * feature.Flag(w.ahead.nearest < 90)
		r.assaultSettled, r.assaultSettledProspect = settled, settled*w.ahead.prospect
		r.assaultAttacker, r.assaultRiders = attacks, k.riders/k.units
		r.assaultClears = (1 - stride(2.5)) * feature.Flag(w.ahead.prospect > 0) * late * feature.Flag(s.lead <= 0)
	case rules.Overwatch:
		here := s.exposureAt(w.d, w.from, s.OverwatchMove.Inches())
		r.overwatch, r.overwatchFire = 1, here.fire
		r.overwatchGoal, r.overwatchBlast = feature.Share((distance-10)/30), 1-float32(s.ChanceToLead(w.d))
		r.overwatchSettled, r.overwatchSettledFire, r.overwatchComing = settled, settled*here.fire, 2*here.coming
		r.overwatchAttacker = attacks
		r.overwatchForgoes = 3 * (w.ahead.fire - here.fire)
		r.overwatchLooming = k.halving(here.looming) / 4
		r.overwatchCover, r.overwatchRiders = k.cover*k.infantry, k.riders/k.units
		r.overwatchClaims = (stride(0) - stride(march)) * late
	case rules.FlakWatch, rules.Bombard, rules.Intercept:
		r.posted, r.airDefence = 1, feature.Flag(o != rules.Bombard)*s.airThreat(k.Seat.Other())
		away := feature.Share((distance - 10) / 30)
		r.flakGoal = away * feature.Flag(o == rules.FlakWatch)
		if o == rules.Bombard {
			r.bombard, r.bombardFire, r.bombardGoal = 1, s.bestShot(w.d), away
		}
	case rules.GroundAttack:
		for e := range s.summaries {
			r.airStrike = max(r.airStrike, feature.Flag(s.summaries[e].present && s.Rosters[e].Seat != k.Seat))
		}
		r.unloads = feature.Flag(s.CanUnload(w.d))
	}
}

func (s *State) weighReveal(w *detachmentContext, a *rules.Action, r *Row) {
	d := s.Under(int(a.Target))
	if d == rules.None {
		r.revealsDummy = 1
		return
	}
	s.focus(w, d)
	s.weighOrder(w, rules.Order(a.Word), r)
	early := s.Stage <= rules.ChoosingMover
	o := s.exposureAt(d, w.from, s.summaries[d].speed*feature.Flag(early))
	goal, _ := s.nearestGoal(w.from)
	distance := feature.Distance(w.from, goal)
	r.reveals = 1
	r.revealsFire = o.fire * feature.Flag(s.Ask == rules.AskShoot)
	r.revealsThreat = o.threat * feature.Flag(s.Stage <= rules.Shooting)
	r.revealsUnopposed = feature.Flag(o.fire == 0 && distance <= s.ObjectiveRange.Inches())
	r.revealsEarly = feature.Flag(early) * feature.Share((distance-10)/30)
	r.revealsClaims = feature.Flag(s.Stage == rules.Rallying) * s.claims(d, w.from) *
		cond.If[float32](s.Turn == s.Turns, 2, 0.5)
}
