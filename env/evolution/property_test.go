package evolution

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/data"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

func shipped(name string) *env.Rules {
	files, _ := fs.Sub(data.Files, name)
	if name == "world-at-war" {
		return NewWorldAtWar(files)
	}
	return New(files)
}

// load reads a scenario that may name the shipped armies.
func load(rules *env.Rules, text string) (env.Scenario, error) {
	return rules.Load(env.Source{File: env.File{Name: "test.yaml", Text: []byte(text)}, OpenArmy: func(name string) (env.File, error) {
		text, err := fs.ReadFile(rules.Files, "armies/"+name+".yaml")
		return env.File{Name: name, Text: text}, err
	}})
}

// everyScenario returns the shipped scenarios of both rule sets.
func everyScenario(t *testing.T) (all []env.Scenario) {
	for _, rules := range []*env.Rules{shipped("evolution"), shipped("world-at-war")} {
		paths, _ := fs.Glob(rules.Files, "scenarios/*.yaml")
		for _, path := range paths {
			text, _ := fs.ReadFile(rules.Files, path)
			scenario, err := load(rules, string(text))
			if err != nil {
				t.Fatal(path, err)
			}
			all = append(all, scenario)
		}
	}
	return all
}

// checkTable fails unless every base is on the table, off impassable terrain,
// clear of every other, and in command unless it is known not to be.
func checkTable(t *testing.T, s *state) {
	var bases []table.Circle
	var living [2]int
	for i := range s.units {
		u := &s.units[i]
		if living[u.side] += u.alive; !u.present() {
			continue
		}
		for _, m := range s.members(u) {
			switch {
			case !s.table.Grow(-m.radius).Contains(m.at):
				t.Fatalf("%v is off the table at %v", m.ref(), m.at)
			case slices.ContainsFunc(s.pieces, func(p piece) bool { return p.impassable && p.Shape.Nearer(m.at, m.radius) }):
				t.Fatalf("%v is in impassable terrain at %v", m.ref(), m.at)
			case slices.ContainsFunc(bases, m.base().Overlaps):
				t.Fatalf("%v overlaps a base at %v", m.ref(), m.at)
			case u.leader >= 0 && m.astray == 0 && !s.inCommand(u, &m, m.at, s.members(u)[u.leader].at):
				t.Fatalf("%v is far from its leader, but not out of command", m.ref())
			}
			bases = append(bases, m.base())
		}
	}
	if living != s.standing {
		t.Fatalf("%v models live, but %v are counted", living, s.standing)
	}
}

// spelledOut returns what the shorthand makes of a menu entry, model by model.
func spelledOut(s *state, a action) string {
	trial := s.Copy(nil).(*state)
	u := &trial.units[a.unit]
	if s.phase == acting {
		trial.activate(u, nil)
	}
	trial.shorthand(u, a)
	var clauses []string
	for i, m := range trial.members(u) {
		if p := trial.plan[i]; !u.present() || trial.takesPart(&m) {
			clauses = append(clauses, m.ref().String()+" to "+p.at.String()+" facing "+(length(p.facing)*inch).String())
		}
	}
	head := verbs[a.verb] + " " + ref{unit: a.unit}.String()
	if a.verb == doCharge {
		head += " at " + a.target.String()
	}
	return head + ": " + strings.Join(clauses, "; ")
}

// The shorthand finds its paths with code of its own, so the checks on free
// action text are an independent judge of it: nobody moves too far or through anything.
func TestRandomGamesKeepTheTableLegal(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	dice, used := env.RandomDice(rng), map[verb]bool{}
	for _, scenario := range slices.Repeat(everyScenario(t), 6) {
		s := scenario.Draw(rng).Start().(*state)
		for s.phase != over {
			entry := rng.IntN(s.Menu())
			// Random moves seldom meet the enemy, so half of them go towards it.
			if i := slices.IndexFunc(s.menu, func(a action) bool { return a.verb == doCharge || a.purpose == toAdvance }); i >= 0 && s.turn > 0 && rng.IntN(2) == 0 {
				entry = i
			}
			a, text := s.menu[entry], s.Text(entry)
			if a.verb == doMove || a.verb == doCharge || a.verb == doLeave || a.verb == doDeploy && a.target.number == 0 {
				text = spelledOut(s, a)
			}
			if err := s.Play(text, dice, nil); err != nil {
				t.Fatalf("%s, spelled out as %s: %v", s.Text(entry), text, err)
			}
			used[a.verb] = true
			checkTable(t, s)
		}
	}
	for v, name := range verbs {
		if !used[verb(v)] && verb(v) != doWithhold {
			t.Errorf("no game had the action %s", name)
		}
	}
}
