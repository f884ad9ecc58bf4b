package evolution

// How an action is told and drawn on the page.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// planOf returns where a legal action puts each of its unit's models.
func (s *state) planOf(text string) ([]placement, bool) {
	a, d, after, err := s.read(text)
	if err != nil || d.plan != nil {
		return d.plan, err == nil
	}
	ok := after.shorthand(&after.units[a.unit], a)
	return after.plan, ok
}

func (s *state) Trace(text string) scene.Trace {
	a, d, after, err := s.read(text)
	if err != nil {
		return scene.Trace{Words: text}
	}
	u := &s.units[a.unit]
	t := scene.Trace{Card: u.cardID()}
	deed := map[verb]string{
		doWithhold: "stays out of the battle", doActivate: "is activated", doReady: "makes ready",
		doHold: "holds", doDecline: "does not react",
	}[a.verb]
	switch a.verb {
	case doRoll, doFirst, doSecond, doCommand:
		return scene.Trace{Words: map[verb]string{
			doRoll: "Roll off", doFirst: "Goes first", doSecond: "Goes second", doCommand: "Commands two units in a row",
		}[a.verb]}
	case doPlace, doStrike:
		return s.traceDice(d.picks)
	case doLead:
		deed = fmt.Sprintf("follows model %v", a.target)
		t.Shapes = append(t.Shapes, scene.Circle(scene.Reach, scene.At(s.find(a.target).at), scene.Span(s.leash[u.side])))
	case doShoot:
		deed = after.traceShot(&t, a.at)
	case doDeploy, doBoard, doMove, doLeave, doCharge:
		if a.target.number > 0 {
			deed = fmt.Sprintf("boards %v", &s.units[a.target.unit])
		} else {
			plan, _ := s.planOf(text)
			deed = s.traceMove(&t, a, plan)
		}
	}
	if s.phase == reacting && a.verb != doDecline {
		deed = "reacts and " + deed
	}
	t.Words = scene.Title(u.String()) + " " + deed
	return t
}

func (s *state) traceMove(t *scene.Trace, a action, plan []placement) (deed string) {
	u, to, sheltered, furthest := &s.units[a.unit], centreOf(plan), 0, length(0)
	for i, p := range plan {
		m := &s.members(u)[i]
		t.Ghosts = append(t.Ghosts, s.miniature(u, i, p))
		sheltered, furthest = sheltered+int(bit(s.touchesCover(p.at, m.radius))), max(furthest, m.at.Dist(p.at))
	}
	if sheltered > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("%d of %d in or behind cover", sheltered, len(plan)))
	}
	if u.present() {
		t.Shapes = append(t.Shapes, scene.Line(scene.Path, scene.At(u.centre), scene.At(to)).Of(u.side))
	}
	switch {
	case a.verb == doDeploy:
		return fmt.Sprintf("deploys at %.0f, %.0f", to.X.Inches(), to.Y.Inches())
	case a.verb == doLeave:
		return "dismounts" + heading(s.find(u.carrier).at, to)
	case a.verb == doCharge:
		return fmt.Sprintf("charges %v", &s.units[a.target.unit])
	case furthest == 0:
		return "turns on the spot"
	}
	return fmt.Sprintf(`moves %.1f"%s`, furthest.Inches(), heading(u.centre, to)) + map[bool]string{true: ", in cover"}[2*sheltered > len(plan)]
}

// heading tells moves of one length apart. It is empty for a unit that only changes its shape.
func heading(from, to point) string {
	if from.Within(to, inch/4) {
		return ""
	}
	names := [...]string{"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"}
	return " " + names[(table.Bearing(from, to)+22).Normal()/45]
}

// traceShot draws a volley that is aimed, and notes what each kind of shot needs.
func (s *state) traceShot(t *scene.Trace, centre point) (deed string) {
	v := &s.volley
	t.Shapes = append(t.Shapes, scene.Circle(scene.Blast, scene.At(centre), scene.Span(zoneRadius)))
	for _, f := range v.firers {
		t.Shapes = append(t.Shapes, scene.Line(scene.Shot, scene.At(s.models[f.model].at), scene.At(centre)))
	}
	t.Notes = []string{count(len(v.firers), "model fires", "models fire")}
	var victims, needs []string
	models := map[string]int{}
	for n, target := range v.targets {
		firer := 0
		for firer < len(v.firers) && v.row(firer)[n] == blocked {
			firer++
		}
		if firer == len(v.firers) {
			continue
		}
		u, need := &s.units[target.unit], s.need(v, firer, n)
		if name := map[bool]string{true: "friendly "}[u.side == s.units[v.unit].side] + u.String(); !slices.Contains(victims, name) {
			victims = append(victims, name)
		}
		if models[need]++; models[need] == 1 {
			needs = append(needs, need)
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

// need says what one firer's dice need against one target, and why.
func (s *state) need(v *volley, firer, target int) string {
	m := &s.models[v.targets[target].model]
	toHit, toKill := s.scoresIn(v, firer, target)
	weakness := m.weakness(s.models[v.firers[firer].model].at)
	why := "in the open"
	switch extra := toHit - m.target + weakness; s.sightIn(v, firer, target) {
	case obscured:
		why = fmt.Sprintf("obscured (%+d)", extra)
	case covered:
		why = fmt.Sprintf("in cover (%+d)", extra)
	}
	why += [...]string{"", ", from the side (−1)", ", from the rear (−2)"}[weakness]
	return fmt.Sprintf("%s: hit on %d+, killed on %d+", why, toHit, toKill)
}

// traceDice labels each model with the waiting dice that it is given.
func (s *state) traceDice(picks []int) scene.Trace {
	v := &s.volley
	given := make([][]string, len(v.targets))
	var words []string
	for n, shot := range v.waitingShots() {
		target, die := picks[n], fmt.Sprint(shot.total)
		if one := v.firers[shot.firer].roll; v.melee {
			one.count = 1
			die = one.written()
		}
		given[target] = append(given[target], die)
		words = append(words, fmt.Sprintf("%s on %v", die, s.models[v.targets[target].model].ref()))
	}
	t := scene.Trace{Words: "Gives out " + strings.Join(words, ", "), Card: s.units[v.unit].cardID()}
	for n, dice := range given {
		if m := &s.models[v.targets[n].model]; len(dice) > 0 {
			t.Shapes = append(t.Shapes, scene.Circle(scene.Range, scene.At(m.at), scene.Span(m.radius)).Named(strings.Join(dice, " ")))
		}
	}
	return t
}
