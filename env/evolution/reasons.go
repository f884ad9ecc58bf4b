package evolution

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/reason"
)

// reasons gathers the phrases that speak for a menu entry.
type reasons struct{ reason.List }

// Reasons tries an entry on a copy and measures it by the rules, not by the survey's estimates.
func (s *state) Reasons(entry int) []string {
	var r reasons
	s.Menu()
	a, after := s.menu[entry], s.Copy(nil).(*state)
	u := &after.units[a.unit]
	switch a.verb {
	case doShoot, doCharge, doPlace, doStrike:
		r.attack(s, s.Text(entry))
	case doMove, doLeave, doDeploy, doBoard:
		if a.target.number > 0 {
			transport := s.find(a.target)
			r.Add(true, "cannot be shot at inside %v", s.unitOf(transport))
			r.Add(transport.move > u.cards[0].move, `rides %v" an action, against %v" on foot`, transport.move, u.cards[0].move)
			break
		}
		after.goTo(u, a, nil, nil)
		r.objectives(s, after, u)
		r.ground(s, after, u)
	case doReady:
		after.makeReady(u)
		kills := after.bestKills(u)
		r.Add(kills > 0, "%.1f expected kills next action, against %.1f now", kills, s.Copy(nil).(*state).bestKills(&s.units[u.id]))
		r.Add(true, "its weapons stay Ready until it moves")
	case doHold, doDecline:
		r.Add(a.verb == doDecline, "keeps its reaction for later")
		r.Add(slices.ContainsFunc(s.members(u), func(m model) bool { return m.ready }), "stays Ready")
		r.objectives(s, after, u)
		r.ground(s, after, u)
		r.Add(a.verb == doHold, "provokes no reaction")
	case doActivate:
		kills := after.bestKills(u)
		r.Add(!s.actsAtOnce(u), "uses up the actions that it must lose")
		r.Add(s.actsAtOnce(u) && kills > 0, "has a shot worth %.1f expected kills", kills)
		r.Add(len(r.Phrases) == 0, "lets the other units wait and see")
	case doLead:
		after.appoint(u, after.find(a.target), nil)
		strays := len(slices.DeleteFunc(slices.Clone(after.members(u)), func(m model) bool { return m.astray == 0 }))
		r.Add(true, "keeps %d of %d in command", u.alive-strays, u.alive)
	default:
		r.Add(a.verb == doFirst, "acts before the enemy can")
		r.Add(a.verb == doSecond, "sees what the enemy does first")
		r.Add(a.verb == doCommand, "two units act before the enemy answers")
		r.Add(a.verb == doWithhold, "its zone has no room for it")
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

func (r *reasons) attack(s *state, text string) {
	odds := s.Odds(text)
	kills, hits := figure(odds, "expected kills"), figure(odds, "expected hits")
	suppresses, leaders, friends := figure(odds, "chance to suppress"), figure(odds, "expected leaders"), figure(odds, "expected friendly")
	r.Add(kills >= 0.05, "%.1f expected kills", kills)
	r.Add(hits-kills >= 0.05, "%.1f expected Hits", hits)
	r.Add(suppresses >= 0.05, "%.0f%% to suppress", 100*suppresses)
	r.Add(friends >= 0.05, "%.1f expected friendly losses", friends)
	r.Add(leaders >= 0.05 && leaders <= 1, "%.0f%% to kill a leader", 100*leaders)
	r.Add(len(r.Phrases) == 0, "little chance of harm")
}

// objectives tells what a unit does for the objectives, once it has moved or stayed.
func (r *reasons) objectives(before, after *state, u *unit) {
	var takes, holds, contests bool
	for _, at := range after.objectives {
		if after.garrison(u, at) > 0 {
			was, is := higher(before.garrisons(at)) == u.side, higher(after.garrisons(at)) == u.side
			takes, holds, contests = takes || is && !was, holds || is, true
		}
	}
	switch old := &before.units[u.id]; {
	case takes:
		r.Add(true, "takes an objective")
	case holds:
		r.Add(true, "holds an objective")
	case contests:
		r.Add(true, "contests an objective")
	case old.present():
		gain := before.toObjective(old.centre) - after.toObjective(u.centre)
		r.Add(gain >= 1, `%.0f" nearer an objective`, gain)
	}
}

// ground tells what a unit's place gives it against the enemy.
func (r *reasons) ground(before, after *state, u *unit) {
	if !u.present() {
		return
	}
	sheltered := 0
	for _, m := range after.members(u) {
		sheltered += int(bit(after.touchesCover(m.at, m.radius)))
	}
	r.Add(sheltered == u.alive, "in cover")
	r.Add(sheltered < u.alive && 2*sheltered >= u.alive, "%d of %d in cover", sheltered, u.alive)
	threats, earlier := after.threats(u), before.threats(&before.units[u.id])
	escaped := slices.DeleteFunc(earlier, func(id int) bool { return slices.Contains(threats, id) })
	r.Add(len(threats) == 0 && after.turn > 0, "no enemy has a shot at it")
	if len(threats) > 0 && len(escaped) > 0 {
		r.Add(true, "out of the fire of %v", &after.units[escaped[0]])
	}
	kills := after.bestKills(u)
	r.Add(kills >= 0.05, "%.1f expected kills next action", kills)
	r.Add(len(r.Phrases) == 0 && len(threats) > 0, "under the fire of %s", phrase.Count(len(threats), "unit"))
	r.Add(len(r.Phrases) == 0, "out of the enemy's reach so far")
}

// threats lists the enemy units with a model that has one of a unit in range and sight.
func (s *state) threats(u *unit) (ids []int) {
	for _, foe := range s.force(u.side.Other()) {
		if u.present() && foe.present() && s.firstInSight(&foe, u) != nil {
			ids = append(ids, foe.id)
		}
	}
	return ids
}

// firstInSight returns the first model of an enemy that any of a unit can attack, or nil.
func (s *state) firstInSight(u, foe *unit) *model {
	for i, victim := range s.members(foe) {
		if slices.ContainsFunc(s.members(u), func(m model) bool {
			return slices.ContainsFunc(m.weapons, func(w *weapon) bool { return w.bears(&m, &victim) }) && s.sight(m.eye(), victim.eye()) != blocked
		}) {
			return &s.members(foe)[i]
		}
	}
	return nil
}

// bestKills returns the most that a unit may expect from a Shoot at one of the
// nearest enemies in its sight. It spoils the state for play.
func (s *state) bestKills(u *unit) (kills float64) {
	const mostTried = 3
	foes := slices.DeleteFunc(slices.Clone(s.force(u.side.Other())), func(foe unit) bool {
		return !u.present() || !foe.present() || s.firstInSight(u, &foe) == nil
	})
	slices.SortStableFunc(foes, func(a, b unit) int { return int(a.centre.Dist(u.centre) - b.centre.Dist(u.centre)) })
	s.phase = acting
	for _, foe := range foes[:min(len(foes), mostTried)] {
		s.aim(&s.volley, u, action{at: s.firstInSight(u, &foe).at}, nil)
		kills = max(kills, figure(s.shootingOdds(), "expected kills"))
	}
	return kills
}
