package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// planOf returns where a legal action puts each of its unit's models.
func (s *State) planOf(text string) ([]rules.Placement, bool) {
	a, d, after, err := s.Read(text)
	if err != nil || d.Plan != nil {
		return d.Plan, err == nil
	}
	ok := after.Shorthand(&after.Units[a.Unit], a)
	return after.Plan, ok
}

func (s *State) Trace(text string) scene.Trace {
	a, d, after, err := s.Read(text)
	if err != nil {
		return scene.Trace{Words: text}
	}
	u := &s.Units[a.Unit]
	t := scene.Trace{Card: cardID(u), Picks: a.Verb == rules.DoActivate}
	deed := map[rules.Verb]string{
		rules.DoWithhold: "stays out of the battle", rules.DoActivate: "is activated", rules.DoReady: "makes ready",
		rules.DoHold: "holds", rules.DoDecline: "does not react",
	}[a.Verb]
	switch a.Verb {
	case rules.DoRoll, rules.DoFirst, rules.DoSecond, rules.DoCommand:
		return scene.Trace{Words: map[rules.Verb]string{
			rules.DoRoll: "Roll off", rules.DoFirst: "Goes first",
			rules.DoSecond: "Goes second", rules.DoCommand: "Commands two units in a row",
		}[a.Verb]}
	case rules.DoPlace, rules.DoStrike:
		return s.traceDice(d.Picks)
	case rules.DoLead:
		deed = "is now led by its " + s.Find(a.Target).Name
		t.Draw(scene.Disc(scene.Reach, s.Find(a.Target).At, s.CommandDistance[u.Side]))
	case rules.DoShoot:
		deed = (&State{State: after}).traceShot(&t, a.At)
	case rules.DoDeploy, rules.DoBoard, rules.DoMove, rules.DoLeave, rules.DoCharge:
		if a.Target.Number > 0 {
			deed = fmt.Sprintf("boards %v", &s.Units[a.Target.Unit])
		} else {
			plan, _ := s.planOf(text)
			deed = s.traceMove(&t, a, plan)
		}
	}
	if s.Phase == rules.Reacting && a.Verb != rules.DoDecline {
		deed = "reacts and " + deed
	}
	t.Words = phrase.Title(u.String()) + " " + deed
	return t
}

func (s *State) traceMove(t *scene.Trace, a rules.Action, plan []rules.Placement) (deed string) {
	u, to, sheltered, furthest := &s.Units[a.Unit], rules.CentreOf(plan), 0, table.Length(0)
	for i, p := range plan {
		m := &s.Members(u)[i]
		t.Ghosts = append(t.Ghosts, s.miniature(u, i, p))
		sheltered, furthest = sheltered+cond.Int(s.TouchesCover(p.At, m.Radius)), max(furthest, m.At.Dist(p.At))
	}
	if sheltered > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("%d of %d in or behind cover", sheltered, len(plan)))
	}
	if u.Present() {
		t.Draw(scene.Route(scene.Path, u.Centre, to).Of(u.Side))
	}
	switch {
	case a.Verb == rules.DoDeploy:
		return fmt.Sprintf(`deploys %.0f" from the west edge`, to.X.Inches())
	case a.Verb == rules.DoLeave:
		return "dismounts" + heading(s.Find(u.Carrier).At, to)
	case a.Verb == rules.DoCharge:
		return fmt.Sprintf("charges %v", &s.Units[a.Target.Unit])
	case furthest == 0:
		return "turns on the spot"
	}
	return fmt.Sprintf(`moves %.1f"%s`, furthest.Inches(), heading(u.Centre, to)) + map[bool]string{
		true: ", in cover"}[2*sheltered > len(plan)]
}

// heading tells moves of one length apart. It is empty for a unit that only changes its shape.
func heading(from, to table.Point) string {
	if from.Within(to, table.Inch/4) {
		return ""
	}
	names := [...]string{"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"}
	return " " + names[(table.Bearing(from, to)+22).Normal()/45]
}

// traceShot draws a volley that is aimed, and notes what each kind of shot needs.
func (s *State) traceShot(t *scene.Trace, centre table.Point) (deed string) {
	v := &s.Volley
	t.Draw(scene.Disc(scene.Blast, centre, s.ZoneRadius))
	for _, f := range v.Firers {
		t.Draw(scene.Route(scene.Shot, s.Models[f.Model].At, centre))
	}
	t.Notes = []string{phrase.Plural(len(v.Firers), "model fires", "models fire")}
	var victims, needs []string
	models := map[string]int{}
	for n, target := range v.Targets {
		u := &s.Units[target.Unit]
		name := cond.If(u.Side == s.Units[v.Unit].Side, "friendly ", "") + u.String()
		for _, need := range s.needs(v, n) {
			if !slices.Contains(victims, name) {
				victims = append(victims, name)
			}
			models[need]++
			if models[need] == 1 {
				needs = append(needs, need)
			}
		}
	}
	for _, need := range needs {
		t.Notes = append(t.Notes, fmt.Sprintf("%d %s", models[need], need))
	}
	if len(victims) == 0 {
		return "fires, with nobody in range and sight"
	}
	return "fires at " + strings.Join(victims, " and ")
}

// needs says what a volley's dice need against one target. Where firers differ, it counts them.
func (s *State) needs(v *rules.Volley, target int) (needs []string) {
	firers := map[string]int{}
	for i := range v.Firers {
		if v.Row(i)[target] == rules.Blocked {
			continue
		}
		need := s.need(v, i, target)
		if firers[need] == 0 {
			needs = append(needs, need)
		}
		firers[need]++
	}
	for i := 0; len(needs) > 1 && i < len(needs); i++ {
		needs[i] += ", for " + phrase.Count(firers[needs[i]], "firer")
	}
	return needs
}

// need says what one firer's dice need against one target, and why.
func (s *State) need(v *rules.Volley, firer, target int) string {
	m := &s.Models[v.Targets[target].Model]
	toHit, toKill := s.ScoresIn(v, firer, target)
	weakness := m.Weakness(s.Models[v.Firers[firer].Model].At)
	why := "in the open"
	switch extra := toHit - m.Target + weakness; s.SightIn(v, firer, target) {
	case rules.Obscured:
		why = fmt.Sprintf("obscured (%+d)", extra)
	case rules.Covered:
		why = fmt.Sprintf("in cover (%+d)", extra)
	}
	why += [...]string{"", ", from the side (−1)", ", from the rear (−2)"}[weakness]
	return fmt.Sprintf("%s: hit on %d+, killed on %d+", why, toHit, toKill)
}

// traceDice labels each model with the waiting dice that it is given.
func (s *State) traceDice(picks []int) scene.Trace {
	v := &s.Volley
	given := make([][]string, len(v.Targets))
	var words []string
	for n, shot := range v.WaitingShots() {
		target, die := picks[n], fmt.Sprint(shot.Total)
		if one := v.Firers[shot.Firer].Roll; v.Melee {
			one.Count = 1
			die = diceText(one)
		}
		given[target] = append(given[target], die)
		words = append(words, die+" to "+s.ModelName(&s.Models[v.Targets[target].Model]))
	}
	t := scene.Trace{Words: "Gives " + strings.Join(words, ", "), Card: cardID(&s.Units[v.Unit])}
	for n, dice := range given {
		if m := &s.Models[v.Targets[n].Model]; len(dice) > 0 {
			t.Draw(scene.Disc(scene.Range, m.At, m.Radius).Named(strings.Join(dice, " ")))
		}
	}
	return t
}
