package picture

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Caution says what a move exposes its detachment to, what a volley should kill, and whether an action is wasted.
func (s *State) Caution(text string) (c scene.Caution) {
	a, refusal := s.Read(text)
	if refusal != nil {
		return c
	}
	switch d := int(a.Who); a.Verb {
	case rules.DoShoot:
		if !a.AtMarker {
			c.Odds = []env.Odds{{Label: "expected losses (sampled)", Value: s.expectedLosses(a)}}
		}
	case rules.DoPass:
		var idle []string
		for d := s.Sides[s.ToPlay].First; s.Ask == rules.AskShoot && d < s.Sides[s.ToPlay].End; d++ {
			if s.CanShoot(d) {
				idle = append(idle, s.called(d))
			}
		}
		c.Warn(len(idle) > 0, "%s can still shoot.", scene.Listed(idle))
	case rules.DoMove, rules.DoCharge, rules.DoClose:
		after := &State{s.Foresee(a)}
		touches := slices.ContainsFunc(after.onFoot(d), func(u int) bool { return after.Engaged(u, after.Units[u].At) })
		c.Warn(a.Verb == rules.DoCharge && !touches, "The charge cannot reach: no unit ends touching an enemy.")
		after.expose(&c, d)
	}
	return c
}

// volleysSampled puts the expected losses within about a tenth of a unit.
const volleysSampled = 200

// expectedLosses fires a volley many times, and returns the mean of the target's units that it destroys.
func (s *State) expectedLosses(a *rules.Action) float64 {
	rng, trial := env.Seed{}.Rand(), s.Clone()
	before, _ := s.Survivors(int(a.Target))
	lost := 0
	for range volleysSampled {
		trial.CopyFrom(s.State)
		trial.Dice = env.RandomDice(rng)
		trial.Resolve(a)
		if trial.Kept.Dice > 0 {
			trial.Resolve(&rules.Action{Verb: rules.DoDeal})
		}
		left, _ := trial.Survivors(int(a.Target))
		lost += before - left
	}
	return float64(lost) / volleysSampled
}

// onFoot lists a detachment's units that stand on the table.
func (s *State) onFoot(d int) (units []int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		if s.Units[u].Place == rules.Standing {
			units = append(units, u)
		}
	}
	return units
}

// expose lists what the enemy could do to a detachment from where it stands.
func (s *State) expose(c *scene.Caution, d int) {
	own := s.onFoot(d)
	near := func(at table.Point, within table.Length) bool {
		return slices.ContainsFunc(own, func(u int) bool { return s.Units[u].At.Within(at, within) })
	}
	var shooters, snappers, markers []string
	for e := range s.Rosters {
		if s.Rosters[e].Seat == s.Rosters[d].Seat || s.Rosters[e].Class == rules.Bunker {
			continue
		}
		if line, found := s.lineOfFire(e, own); found {
			shooters = append(shooters, s.called(e))
			c.Shapes = append(c.Shapes, scene.Route(scene.Threat, line.A, line.B).Of(s.Rosters[e].Seat))
		}
		snaps := func(u int) bool { return near(s.Units[u].At, s.SnapRange+rules.Margin) }
		if s.Stage == rules.Moving && slices.ContainsFunc(s.onFoot(e), snaps) {
			snappers = append(snappers, s.called(e))
		}
	}
	for m := range s.Markers {
		if s.ToPlay == rules.Attacker && s.Markers[m].Up && near(s.Markers[m].At, ambushRange) {
			markers = append(markers, rules.MarkerID(m))
		}
	}
	c.Expose("Draws Snap Fire from", snappers)
	c.Expose("Under fire from", shooters)
	c.Expose("Open to an ambush from marker", markers)
	if len(c.Threats) == 0 {
		c.Threats = []string{"No enemy on the table can shoot here without moving"}
	}
}

// ambushRange is the range of most long guns, at which a marker is worth a word.
const ambushRange = 45 * rules.Cm

// lineOfFire finds a line along which a detachment has range and sight of any of some units.
func (s *State) lineOfFire(d int, targets []int) (table.Segment, bool) {
	for _, u := range s.onFoot(d) {
		for _, v := range targets {
			from, to := s.Units[u].At, s.Units[v].At
			if from.Within(to, s.Cards[u].Reach) && (s.Cards[u].Has(rules.Artillery) || s.InSight(from, to)) {
				return table.Segment{A: from, B: to}, true
			}
		}
	}
	return table.Segment{}, false
}
