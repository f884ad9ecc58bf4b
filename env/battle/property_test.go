package battle

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandtable/sandtable/env"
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
		side := rapid.IntRange(6, maxSide)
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
func anyOrder(s *state, rng *rand.Rand) order {
	s.Menu()
	listed := s.menu[rng.IntN(len(s.menu))].order
	for range 4 * rng.IntN(2) {
		o := listed
		if o.to != nowhere && o.verb != fly {
			o.to = o.to.along(directions[rng.IntN(len(directions))], 1+rng.IntN(3))
		}
		if o.target != noUnit {
			o.target = unitID(rng.IntN(len(s.units)))
		}
		if o.verb == fly || o.to != nowhere && !s.onMap(o.to) {
			continue
		}
		if read, err := s.read(s.text(o)); err == nil {
			return read
		}
	}
	return listed
}

// walk counts the steps between two squares for a unit, one square at a time.
func walk(s *state, u *unit, to square) int {
	steps, queue := map[square]int{u.at: 0}, []square{u.at}
	for _, other := range s.units {
		if other.place == onMap && other.seat != u.seat && !u.flies() {
			steps[other.at] = maxSide * maxSide
		}
	}
	for ; len(queue) > 0 && queue[0] != to; queue = queue[1:] {
		for _, direction := range directions {
			q := queue[0].along(direction, 1)
			if _, seen := steps[q]; !seen && s.onMap(q) && (u.flies() || s.open.has(q)) {
				steps[q], queue = steps[queue[0]]+1, append(queue, q)
			}
		}
	}
	if len(queue) == 0 {
		return maxSide * maxSide
	}
	return steps[to]
}

func checkUnits(t *rapid.T, s *state) {
	standing, riders := map[square]bool{}, make([]int8, len(s.units))
	for i := range s.units {
		switch u := &s.units[i]; {
		case (u.hp == 0) != (u.place == disabled) || u.hp < 0 || int(u.hp) > u.HitPoints:
			t.Fatalf("%v has %d hit points", u, u.hp)
		case u.place == aboard && (s.units[u.carrier].place != onMap || s.units[u.carrier].seat != u.seat || u.kind != infantry):
			t.Fatalf("%v rides in %v", u, &s.units[u.carrier])
		case u.place == aboard:
			riders[u.carrier]++
		case u.place == onMap && (!s.onMap(u.at) || standing[u.at] || !u.flies() && !s.open.has(u.at)):
			t.Fatalf("%v stands off the map, on a unit or on an obstacle, at %v", u, u.at)
		case u.place == onMap:
			standing[u.at] = true
		}
	}
	for i := range s.units {
		if u := &s.units[i]; riders[i] != u.riders || int(u.riders) > u.Seats {
			t.Fatalf("%v counts %d riders, and has %d", u, u.riders, riders[i])
		}
	}
}

func TestNothingOverlapsLeavesTheMapOrMovesTooFar(t *testing.T) {
	crowded := crowdedScenario(t)
	property(t, func(t *rapid.T) {
		s, rng := anyGame(t, crowded)
		for s.phase != over {
			o := anyOrder(s, rng)
			if read, err := s.read(s.text(o)); err != nil || read != o {
				t.Fatalf("%q reads as %v, %v", s.text(o), read, err)
			}
			if o.verb == act && o.to != nowhere && walk(s, &s.units[o.unit], o.to) > s.units[o.unit].Speed {
				t.Fatalf("%q goes too far", s.text(o))
			}
			s.resolve(o, env.RandomDice(rng), nil)
			checkUnits(t, s)
		}
	})
}

func TestSampledPurchasesFitAllThatWasSeen(t *testing.T) {
	crowded := crowdedScenario(t)
	property(t, func(t *rapid.T) {
		s, rng := anyGame(t, crowded)
		var world env.State
		for ; s.phase != over; s.resolve(anyOrder(s, rng), env.RandomDice(rng), nil) {
			world = s.Copy(world)
			w, other := world.(*state), s.seat.Other()
			w.Hide(s.seat)
			w.Sample(rng)
			if w.Hash() != s.Hash() || w.money(other) < 0 || s.phase >= arriving && !w.stands(other) {
				t.Fatalf("the sample %v differs to the viewer, overspends or has lost", w.sides[other])
			}
			for i := range s.armies[other].Units {
				c, d := &s.armies[other].Units[i], &w.sides[other]
				if !c.allows(d.owned(c)-1) || d.unseen>>i&1 == 0 && d.reserve[i]+s.sides[other].reserve[i] > 0 {
					t.Fatalf("%s is over its limit, or in reserve though known not to be", c.Name)
				}
			}
		}
	})
}

// traced looks for an obstacle at many points of the line between two squares'
// centres. None of the points lies on the edge of a square.
func traced(f *field, from, to square) (blocked bool) {
	const points = 1 << 11
	dx, dy := from.to(to)
	for i := 1; i < 2*points; i += 2 {
		at := func(start int8, offset int) int8 {
			return int8((int(start)*2*points + points + offset*i) / (2 * points))
		}
		if q := (square{at(from.x, dx), at(from.y, dy)}); !f.open.has(q) {
			return true
		}
	}
	return false
}

func TestSightTablesAgreeWithTracedLines(t *testing.T) {
	crowded := crowdedScenario(t)
	property(t, func(t *rapid.T) {
		s, rng := anyGame(t, crowded)
		from := square{int8(rng.IntN(s.width)), int8(rng.IntN(s.height))}
		targets := s.open.within(from, s.armies[0].reach())
		for to := range targets.squares() {
			if s.open.has(from) && s.screenedFrom(from).has(to) != traced(s.field, from, to) {
				t.Fatalf("the table and the line disagree from %v to %v", from, to)
			}
		}
	})
}
