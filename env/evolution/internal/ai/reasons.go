package ai

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// reasons gathers the phrases that speak for a menu entry.
type reasons struct{ phrase.Reasons }

// Reasons tries an entry on a copy and measures it by the rules, not by the cache's estimates.
func (s *State) Reasons(entry int) []string {
	var r reasons
	s.Menu()
	a, after := s.Entries[entry], s.trial()
	u := &after.Units[a.Unit]
	switch a.Verb {
	case rules.DoShoot, rules.DoCharge, rules.DoPlace, rules.DoStrike:
		r.attack(s, s.Text(entry))
	case rules.DoMove, rules.DoLeave, rules.DoDeploy, rules.DoBoard:
		if a.Target.Number > 0 {
			transport := s.Find(a.Target)
			r.Add(true, "cannot be shot at inside %v", s.UnitOf(transport))
			r.Add(transport.Move > u.Cards[0].Move,
				`rides %v" an action, against %v" on foot`, transport.Move, u.Cards[0].Move)
			break
		}
		after.GoTo(u, a.Action, nil, nil)
		r.objectives(s, after, u)
		r.ground(s, after, u)
	case rules.DoReady:
		after.MakeReady(u)
		kills := after.bestKills(u)
		r.Add(kills > 0, "%.1f expected kills next action, against %.1f now",
			kills, s.trial().bestKills(&s.Units[u.ID]))
		r.Add(true, "its weapons stay Ready until it moves")
	case rules.DoHold, rules.DoDecline:
		r.Add(a.Verb == rules.DoDecline, "keeps its reaction for later")
		r.Add(slices.ContainsFunc(s.Members(u), func(m rules.Model) bool { return m.Ready }), "stays Ready")
		r.objectives(s, after, u)
		r.ground(s, after, u)
		r.Add(a.Verb == rules.DoHold, "provokes no reaction")
	case rules.DoActivate:
		kills := after.bestKills(u)
		r.Add(!s.ActsAtOnce(u), "uses up the actions that it must lose")
		r.Add(s.ActsAtOnce(u) && kills > 0, "has a shot worth %.1f expected kills", kills)
		r.Add(len(r.Phrases) == 0, "lets the other units wait and see")
	case rules.DoLead:
		after.Appoint(u, after.Find(a.Target), nil)
		strays := len(slices.DeleteFunc(slices.Clone(after.Members(u)),
			func(m rules.Model) bool { return m.OutOfCommand == 0 }))
		r.Add(true, "keeps %d of %d in command", u.Alive-strays, u.Alive)
	default:
		r.Add(a.Verb == rules.DoFirst, "acts before the enemy can")
		r.Add(a.Verb == rules.DoSecond, "sees what the enemy does first")
		r.Add(a.Verb == rules.DoCommand, "two units act before the enemy answers")
		r.Add(a.Verb == rules.DoWithhold, "its zone has no room for it")
	}
	return r.Phrases
}

// figure returns one of an action's odds, exact or sampled.
func figure(odds []env.Odds, label string) float64 {
	if i := slices.IndexFunc(odds, func(o env.Odds) bool { return strings.HasPrefix(o.Label, label) }); i >= 0 {
		return odds[i].Value
	}
	return 0
}

func (r *reasons) attack(s *State, text string) {
	odds := s.Odds(text)
	kills, hits := figure(odds, "expected kills"), figure(odds, "expected hits")
	suppresses := figure(odds, "chance to suppress")
	leaders := figure(odds, "expected leaders")
	friends := figure(odds, "expected friendly")
	r.Add(kills >= 0.05, "%.1f expected kills", kills)
	r.Add(hits-kills >= 0.05, "%.1f expected Hits", hits)
	r.Add(suppresses >= 0.05, "%.0f%% to suppress", 100*suppresses)
	r.Add(friends >= 0.05, "%.1f expected friendly losses", friends)
	r.Add(leaders >= 0.05 && leaders <= 1, "%.0f%% to kill a leader", 100*leaders)
	r.Add(len(r.Phrases) == 0, "little chance of harm")
}

// objectives tells what a unit does for the objectives, once it has moved or stayed.
func (r *reasons) objectives(before, after *State, u *rules.Unit) {
	var takes, holds, contests bool
	for _, at := range after.Objectives {
		if after.Garrison(u, at) > 0 {
			was, is := env.Higher(before.Garrisons(at)) == u.Side, env.Higher(after.Garrisons(at)) == u.Side
			takes, holds, contests = takes || is && !was, holds || is, true
		}
	}
	switch old := &before.Units[u.ID]; {
	case takes:
		r.Add(true, "takes an objective")
	case holds:
		r.Add(true, "holds an objective")
	case contests:
		r.Add(true, "contests an objective")
	case old.Present():
		gain := before.toObjective(old.Centre) - after.toObjective(u.Centre)
		r.Add(gain >= 1, `%.0f" nearer an objective`, gain)
	}
}

// ground tells what a unit's place gives it against the enemy.
func (r *reasons) ground(before, after *State, u *rules.Unit) {
	if !u.Present() {
		return
	}
	sheltered := 0
	for _, m := range after.Members(u) {
		sheltered += cond.Int(after.TouchesCover(m.At, m.Radius))
	}
	r.Add(sheltered == u.Alive, "in cover")
	r.Add(sheltered < u.Alive && 2*sheltered >= u.Alive, "%d of %d in cover", sheltered, u.Alive)
	threats, earlier := after.threats(u), before.threats(&before.Units[u.ID])
	escaped := slices.DeleteFunc(earlier, func(id int) bool { return slices.Contains(threats, id) })
	r.Add(len(threats) == 0 && after.Turn > 0, "no enemy has a shot at it")
	if len(threats) > 0 && len(escaped) > 0 {
		r.Add(true, "out of the fire of %v", &after.Units[escaped[0]])
	}
	kills := after.bestKills(u)
	r.Add(kills >= 0.05, "%.1f expected kills next action", kills)
	r.Add(len(r.Phrases) == 0 && len(threats) > 0, "under the fire of %s", phrase.Count(len(threats), "unit"))
	r.Add(len(r.Phrases) == 0, "out of the enemy's reach so far")
}

// threats lists the enemy units with a model that has one of a unit in range and sight.
func (s *State) threats(u *rules.Unit) (ids []int) {
	for _, foe := range s.Force(u.Side.Other()) {
		if u.Present() && foe.Present() && s.firstInSight(&foe, u) != nil {
			ids = append(ids, foe.ID)
		}
	}
	return ids
}

// firstInSight returns the first model of an enemy that any of a unit can attack, or nil.
func (s *State) firstInSight(u, foe *rules.Unit) *rules.Model {
	for i, victim := range s.Members(foe) {
		if slices.ContainsFunc(s.Members(u), func(m rules.Model) bool {
			return slices.ContainsFunc(m.Weapons, func(w *rules.Weapon) bool {
				return w.Bears(&m, &victim)
			}) && s.Sight(m.Eye(), victim.Eye()) != rules.Blocked
		}) {
			return &s.Members(foe)[i]
		}
	}
	return nil
}

// bestKills returns the most that a unit may expect from a Shoot at one of the
// nearest enemies in its sight. It spoils the state for play.
func (s *State) bestKills(u *rules.Unit) (kills float64) {
	const mostTried = 3
	foes := slices.DeleteFunc(slices.Clone(s.Force(u.Side.Other())), func(foe rules.Unit) bool {
		return !u.Present() || !foe.Present() || s.firstInSight(u, &foe) == nil
	})
	slices.SortStableFunc(foes, func(a, b rules.Unit) int {
		return int(a.Centre.Dist(u.Centre) - b.Centre.Dist(u.Centre))
	})
	s.Phase = rules.Acting
	for _, foe := range foes[:min(len(foes), mostTried)] {
		s.Aim(&s.Volley, u, rules.Action{At: s.firstInSight(u, &foe).At}, nil)
		kills = max(kills, figure(s.shootingOdds(), "expected kills"))
	}
	return kills
}
