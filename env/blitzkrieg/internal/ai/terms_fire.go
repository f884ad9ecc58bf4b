package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (s *State) weighShot(e *entry, r *Row) {
	f := s.Aim(&e.Action, e.volley)
	c := s.forecast(&e.Action, &f)
	r.shoots, r.damage, r.blast = 1, float32(c.worth)/100, float32(c.blast)/2
	r.firerThreatened = feature.Share(s.peril(int(e.Who))/s.summaries[e.Who].worth) * (r.damage*3 + r.blast)
	r.popsUp = feature.Flag(e.Modifiers&rules.PoppingUp != 0)
	r.oneWeapon = feature.Flag(e.Weapons != 0)
	if f.Salvo > 0 && s.reads.friendlyFire+s.reads.splash > 0 {
		s.weighSplash(e, &f, r)
	}
	if e.AtMarker {
		r.blast /= 4
		return
	}
	target, det := &s.summaries[e.Target], &s.Detachments[e.Target]
	if target.Class == rules.Bunker {
		r.blast, r.targetBunker = 0, r.damage
		r.clears = float32(s.chanceToReduce(&f, &c, int(e.Target), 0)) * s.urgency()
		return
	}
	spare := float32(target.strength-target.Strength/2) * target.hitWorth
	r.halves = feature.Flag(!det.Is(rules.Halved)) * feature.Share(r.damage/max(spare, 0.01)) *
		float32(target.Value) / 4
	r.targetUnfired = (r.damage + r.blast/4) * feature.Flag(
		!det.Is(rules.Done|rules.Broken) && det.Order != rules.March)
	r.targetOnObjective = r.damage * feature.Share((30-target.toObjective)/15)
	r.silences = 3 * feature.Share(
		r.damage/target.worth+float32(c.blast)/(target.firefight+1)) * s.fireToCome(int(e.Target))
	r.cargo = r.damage * target.riders / feature.Max(target.units-target.riders, 1)
	s.weighMorale(e, &f, &c, r)
}

// weighSplash estimates what a barrage does to the other detachments under its template.
func (s *State) weighSplash(e *entry, f *rules.Fire, r *Row) {
	const dicePerFirepower = 0.5
	var room rules.UnitBuffer
	for _, under := range s.UnderTemplate(&room, f.Template) {
		if u := int(under); e.AtMarker || s.Owners[u] != int(e.Target) {
			hits := feature.Share(float32(f.Salvo) * dicePerFirepower * float32(rules.ChanceOf(s.Armour(u), false)))
			*cond.If(s.SeatOf(u) == s.ToPlay, &r.friendlyFire, &r.splash) += hits * float32(s.worthOfHit(u, 0)) / 100
		}
	}
}

// weighVictim fills in the terms of a unit that is picked for a hit, or for a flyer's attack.
func (s *State) weighVictim(a *rules.Action, r *Row) {
	u, k := int(a.Unit), &s.summaries[a.Target]
	r.victimWorth = float32(s.worthOfHit(u, 0)) / 50
	if s.Ask == rules.AskGunnery {
		r.victimWorth *= float32(rules.ChanceOf(s.Cards[u].Armour, false)) * float32(1+s.Laden(u))
		return
	}
	r.victimLeads = feature.Flag(int(s.Detachments[a.Target].HQ) == u)
	r.victimHalves = k.halving(k.hitWorth) / 4
}

// weighMorale fills in the morale that a volley is expected to cost the enemy, and its chance of ending the game.
func (s *State) weighMorale(e *entry, f *rules.Fire, c *forecast, r *Row) {
	target, morale := &s.summaries[e.Target], float32(s.Morale[s.ToPlay.Other()])
	halves := float32(s.chanceToReduce(f, c, int(e.Target), target.Strength/2))
	wipes := float32(s.chanceToReduce(f, c, int(e.Target), 0))
	had, blast := float32(target.blast), float32(c.blast)
	fromBlast := lingering(had+blast) - lingering(had) + wipes*(had+blast-lingering(had+blast))
	r.moraleLoss = (halves*target.stakes + fromBlast*feature.Flag(target.Class != rules.Flyer)) / 2
	r.collapses = halves*feature.Flag(target.stakes > 0)*feature.Share((target.stakes+2-morale)/2) +
		feature.Share(fromBlast/feature.Max(morale, 1))*feature.Flag(morale > 0)
	r.clears = wipes * feature.Flag(target.toObjective <= s.ObjectiveRange.Inches()) * s.urgency()
}

// peril estimates the worth that the enemies who have yet to shoot can take off
// a detachment, whatever the terrain between.
func (s *State) peril(d int) (total float32) {
	k := &s.summaries[d]
	for e := s.Sides[k.Seat.Other()].First; e < s.Sides[k.Seat.Other()].End &&
		k.present && s.Stage <= rules.Shooting; e++ {
		if enemy := &s.summaries[e]; enemy.present && (s.Stage < rules.Shooting || !s.Detachments[e].Is(rules.Done)) {
			total += enemy.harm(k, feature.Distance(k.at, enemy.at), k.cover) * enemy.fireShare
		}
	}
	return total
}

// weighAssault fills in the combat that an assault move leads to. It makes the move, and takes it back.
func (s *State) weighAssault(a *rules.Action, r *Row) {
	d := int(a.Who)
	k, det := &s.summaries[d], s.Detachments[d]
	const spread = 6
	reach := feature.Max(k.speed+k.firefightRange, k.sweep*feature.Flag(a.Verb == rules.DoCharge)) + 2*spread
	if (a.Verb == rules.DoHold || feature.Distance(k.at, s.summaries[a.Target].at) > reach) &&
		s.Nearest(k.Seat.Other(), k.at, rules.LeastAdvance+s.FirefightRange+spread*rules.Cm) == rules.None {
		return
	}
	var units [rules.MostUnits]rules.Unit
	copy(units[:], s.Units[k.First:k.End])
	mined := len(s.Mined)
	s.Dice = rules.LuckyDice{}
	if a.Verb != rules.DoHold {
		s.ChargeOrClose(a)
	}
	if s.Compelled(d) {
		s.Compel(d)
	}
	if melee := s.Opposed(d, true); melee || s.Opposed(d, false) {
		s.weighFight(d, melee, r)
	}
	copy(s.Units[k.First:k.End], units[:])
	s.Detachments[d], s.Mined, s.Dice = det, s.Mined[:mined], nil
	for u := 0; u < len(s.Units) && k.Seats > 0; u++ {
		if unit := &s.Units[u]; unit.Place == rules.Aboard {
			unit.At = s.Units[unit.Carrier].At
		}
	}
	for m := range s.Markers {
		if s.Markers[m].Up {
			s.Markers[m].Tripper = rules.None
		}
	}
}

// A party is rough figures of one side in a combat: its dice, and the hits, worth and morale that it has at risk.
type party struct{ dice, hits, worth, morale float32 }

func (s *State) parties(c rules.Combat) (parties [2]party) {
	for _, d := range c.Members {
		k := &s.summaries[d]
		p, hits := &parties[k.Seat], feature.Flag(!c.Melee)
		for u := k.First; u < k.End && c.Melee; u++ {
			if s.Confronts(u, c, true) {
				p.dice, hits = p.dice+float32(s.Blows(u)), hits+float32(s.Units[u].Capacity)
			}
		}
		p.hits, p.worth, p.morale = p.hits+hits, p.worth+hits*k.hitWorth, p.morale+hits*k.stakes/feature.Max(k.spare, 1)
	}
	return parties
}

// weighFight fills in the odds of the combat that a detachment is in, and what each side stands to lose by it.
func (s *State) weighFight(d int, melee bool, r *Row) {
	var room rules.UnitBuffer
	c := s.Link(&room, d, melee)
	edge, parties := s.EdgeIn(c, s.ToPlay), s.parties(c)
	own, enemy, win := parties[s.ToPlay], parties[s.ToPlay.Other()], Winning[edge+7]
	// These are the shares of what is at risk that each side loses.
	ownLoss, enemyLoss := 1-win, win
	if melee {
		kills := func(won bool, edge int) float32 {
			return float32(rules.ChanceOf(rules.KillsOn(max(2+edge, 1), won), false))
		}
		enemyLoss = feature.Share(
			own.dice * (win*kills(true, edge) + (1-win)*kills(false, -edge)) / feature.Max(enemy.hits, 1))
		ownLoss = feature.Share(
			enemy.dice * (win*kills(false, edge) + (1-win)*kills(true, -edge)) / feature.Max(own.hits, 1))
	}
	r.FightOdds, r.fightWorth = 2*win-1, 2*(enemyLoss*enemy.worth-ownLoss*own.worth)
	r.fightMorale = (enemyLoss*enemy.morale - ownLoss*own.morale) / 2
	for _, member := range c.Members {
		if k := &s.summaries[member]; k.Class == rules.Troops && k.toObjective <= s.ObjectiveRange.Inches() {
			r.fightClears += cond.If(k.Seat == s.ToPlay, win-1, win) * s.urgency()
		}
	}
}

func (s *State) weighFlight(a *rules.Action, r *Row) {
	k, facing := &s.summaries[a.Who], table.Bearing(a.From, a.At)
	for e := range s.summaries {
		if enemy := &s.summaries[e]; enemy.present && enemy.Seat != k.Seat &&
			facing.Arc(enemy.at.Sub(a.At)) == table.Front {
			r.damage = max(r.damage, k.harm(enemy, feature.Distance(a.At, enemy.at), enemy.cover))
		}
	}
	r.shoots = feature.Flag(r.damage > 0)
	dice := s.FlakOnLine(k.Seat.Other(), table.Segment{A: a.From, B: a.At})
	r.flak = feature.Share(float32(dice)*k.frailty[0]/2) * k.worth
	if a.Modifiers&rules.Unloading != 0 {
		o := s.exposureAt(k.Cargo, a.At, 0)
		r.damage /= 2
		r.flak *= 1 + s.summaries[k.Cargo].worth/k.worth
		r.unloads, r.unloadGoal, r.unloadThreat = 1, feature.Share(1-s.toObjective(a.At)/40), o.threat-o.firefight
	}
}
