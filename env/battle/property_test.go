package battle

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// property runs a property test from a fixed seed, unless the command line gives one.
func property(t *testing.T, check func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, check)
}

func crowdedScenario(t *testing.T) env.Scenario {
	t.Helper()
	text, err := os.ReadFile("testdata/crowded.yaml")
	if err != nil {
		t.Fatal(err)
	}
	c, err := loadText(string(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// anyGame starts the crowded scenario, or the test army on a map of any size.
func anyGame(t *rapid.T, crowded env.Scenario) (*state, *rand.Rand) {
	rng, c := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), crowded
	if rapid.Bool().Draw(t, "drawn") {
		side := rapid.IntRange(6, rules.MaxSide)
		text := fmt.Sprintf("rounds: 6\nmap: {width: %d, height: %d, scatter: %d}\narmies:\n  - &army%s  - *army\n",
			side.Draw(t, "width"), side.Draw(t, "height"), rapid.IntRange(0, 60).Draw(t, "scatter"), testArmy)
		var err error
		if c, err = loadText(text); err != nil {
			t.Fatal(err)
		}
	}
	return c.Draw(rng).Start().(*state), rng
}

// anyOrder returns a legal order: one off the menu if a few blind tries find one.
func anyOrder(s *state, rng *rand.Rand) rules.Action {
	s.Menu()
	listed := s.Entries[rng.IntN(len(s.Entries))].Action
	for range 4 * rng.IntN(2) {
		o := listed
		if o.To != rules.Nowhere && o.Verb != rules.Fly {
			o.To = o.To.Along(rules.Directions[rng.IntN(len(rules.Directions))], 1+rng.IntN(3))
		}
		if o.Target != rules.NoUnit {
			o.Target = rules.UnitID(rng.IntN(len(s.State.Units)))
		}
		if o.Verb == rules.Fly || o.To != rules.Nowhere && !s.OnMap(o.To) {
			continue
		}
		if read, err := s.Read(s.ActionText(o)); err == nil {
			return read
		}
	}
	return listed
}

// walk counts the steps between two squares for a unit, one square at a time.
func walk(s *state, u *rules.Unit, to rules.Square) int {
	steps, queue := map[rules.Square]int{u.At: 0}, []rules.Square{u.At}
	for _, other := range s.State.Units {
		if other.Place == rules.OnMap && other.Seat != u.Seat && !u.Flies() {
			steps[other.At] = rules.MaxSide * rules.MaxSide
		}
	}
	for ; len(queue) > 0 && queue[0] != to; queue = queue[1:] {
		for _, direction := range rules.Directions {
			q := queue[0].Along(direction, 1)
			if _, seen := steps[q]; !seen && s.OnMap(q) && (u.Flies() || s.Open.Has(q)) {
				steps[q], queue = steps[queue[0]]+1, append(queue, q)
			}
		}
	}
	if len(queue) == 0 {
		return rules.MaxSide * rules.MaxSide
	}
	return steps[to]
}

func checkUnits(t *rapid.T, s *state) {
	standing, riders := map[rules.Square]bool{}, make([]int8, len(s.State.Units))
	for i := range s.State.Units {
		switch u := &s.State.Units[i]; {
		case (u.HP == 0) != (u.Place == rules.Disabled) || u.HP < 0 || int(u.HP) > u.HitPoints:
			t.Fatalf("%v has %d hit points", u, u.HP)
		case u.Place == rules.Aboard && (s.State.Units[u.Carrier].Stop() == rules.Nowhere || s.State.Units[u.Carrier].Seat != u.Seat || u.Kind != rules.Infantry):
			t.Fatalf("%v rides in %v", u, &s.State.Units[u.Carrier])
		case u.Place == rules.Aboard:
			riders[u.Carrier]++
		case u.Place == rules.OnMap && (!s.OnMap(u.At) || standing[u.At] || !u.Flies() && !s.Open.Has(u.At)):
			t.Fatalf("%v stands off the map, on a unit or on an obstacle, at %v", u, u.At)
		case u.Place == rules.OnMap:
			standing[u.At] = true
		}
	}
	for i := range s.State.Units {
		if u := &s.State.Units[i]; riders[i] != u.Riders || int(u.Riders) > u.Seats {
			t.Fatalf("%v counts %d riders, and has %d", u, u.Riders, riders[i])
		}
	}
}

func TestNothingOverlapsLeavesTheMapOrMovesTooFar(t *testing.T) {
	crowded := crowdedScenario(t)
	property(t, func(t *rapid.T) {
		s, rng := anyGame(t, crowded)
		for s.Phase != rules.Over {
			o := anyOrder(s, rng)
			if read, err := s.Read(s.ActionText(o)); err != nil || read != o {
				t.Fatalf("%q reads as %v, %v", s.ActionText(o), read, err)
			}
			if o.Verb == rules.Act && o.To != rules.Nowhere && walk(s, &s.State.Units[o.Unit], o.To) > s.State.Units[o.Unit].Speed {
				t.Fatalf("%q goes too far", s.ActionText(o))
			}
			s.take(o, env.RandomDice(rng), nil)
			checkUnits(t, s)
		}
	})
}

func TestSampledPurchasesFitAllThatWasSeen(t *testing.T) {
	crowded := crowdedScenario(t)
	property(t, func(t *rapid.T) {
		s, rng := anyGame(t, crowded)
		var world env.State
		for ; s.Phase != rules.Over; s.take(anyOrder(s, rng), env.RandomDice(rng), nil) {
			world = s.Copy(world)
			w, other := world.(*state), s.ToPlay.Other()
			w.Hide(s.ToPlay)
			w.Sample(rng)
			if w.Hash() != s.Hash() || w.Money(other) < 0 || s.Phase >= rules.Arriving && !w.Stands(other) {
				t.Fatalf("the sample %v differs to the viewer, overspends or has lost", w.Sides[other])
			}
			for i := range s.Armies[other].Units {
				c, d := &s.Armies[other].Units[i], &w.Sides[other]
				if !c.Allows(d.Owned(c)-1) || d.Unseen>>i&1 == 0 && d.Reserve[i]+s.Sides[other].Reserve[i] > 0 {
					t.Fatalf("%s is over its limit, or in reserve though known not to be", c.Name)
				}
			}
		}
	})
}

// traced looks for an obstacle at many points of the line between two squares'
// centres. None of the points lies on the edge of a square.
func traced(f *rules.Field, from, to rules.Square) (blocked bool) {
	const points = 1 << 11
	dx, dy := from.To(to)
	for i := 1; i < 2*points; i += 2 {
		at := func(start int8, offset int) int8 {
			return int8((int(start)*2*points + points + offset*i) / (2 * points))
		}
		if q := (rules.Square{X: at(from.X, dx), Y: at(from.Y, dy)}); !f.Open.Has(q) {
			return true
		}
	}
	return false
}

func TestSightTablesAgreeWithTracedLines(t *testing.T) {
	crowded := crowdedScenario(t)
	property(t, func(t *rapid.T) {
		s, rng := anyGame(t, crowded)
		from := rules.Square{X: int8(rng.IntN(s.Width)), Y: int8(rng.IntN(s.Height))}
		targets := s.Open.Within(from, s.Armies[0].Reach())
		for to := range targets.Squares() {
			if s.Open.Has(from) && s.ScreenedFrom(from).Has(to) != traced(s.Field, from, to) {
				t.Fatalf("the table and the line disagree from %v to %v", from, to)
			}
		}
	})
}

// take carries out a legal order that need not be on the menu.
func (s *state) take(o rules.Action, dice env.Dice, log *env.Log) {
	s.Resolve(o, dice, log)
	s.Forget()
}
