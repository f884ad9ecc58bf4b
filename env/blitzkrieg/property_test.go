package blitzkrieg

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

func seeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// anyGame draws a small table, crowded with terrain, and two armies of any detachments.
func anyGame(t *rapid.T) env.Scenario {
	kinds := rapid.SampledFrom([]string{
		rifles, company, guards, tanks, motor, skimmers, heavy, strider, planes, fourOf("jump infantry"), fourOf("mortar carrier"),
		fourOf("flak tank"), fourOf("tank hunter"), "{name: x, main: 2 super-heavy tank, reserves: yes}",
		"{name: x, hq: jump leader, main: [4 armoured infantry, 3 carrier], support: [weapon team, battle tank]}",
		fourOf("drop infantry"), fourOf("shock infantry"), "{name: x, hq: jammer, main: [siege gun, rocket battery, flak tank]}",
		"{name: x, main: [beam tank, pulse tank]}", "{name: x, main: storm strider}", list("{name: l, main: 2 troop lifter, carries: y}", "{name: y, hq: seer, main: 9 rangers}"),
	})
	side := func(label string) string {
		return list(append(rapid.SliceOfN(kinds, 0, 4).Draw(t, label), motor, staff)...)
	}
	scenario, err := loadText(scenarioOf(`points: 2000
objectives_from: limit
table: [100, 90]
terrain: [{kind: road, at: [50, 45], size: [100, 6]}, {kind: river, count: 1, size: [5, 40]}]
random_terrain: [woods, ruins, building, building, hill, marsh, fortification]`, side("attackers"), side("defenders")))
	if err != nil {
		t.Fatal(err)
	}
	return scenario.Draw(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "table"), 0)))
}

// freeText returns an action for one unit that is on no menu, and may not be legal.
func freeText(s *state, rng *rand.Rand) string {
	r := &s.Rosters[max(s.Actor, 0)]
	n, other := rng.IntN(r.End-r.First), rng.IntN(r.End-r.First)+1
	by := func(reach table.Length) table.Point {
		return s.Table.Clamp(s.State.Units[r.First+n].At.Add(table.Point{X: table.Length(rng.IntN(int(2*reach))) - reach, Y: table.Length(rng.IntN(int(2*reach))) - reach}))
	}
	clause := []string{fmt.Sprintf("%v;%v", by(rules.Transfer), by(s.SnapRange)), by(rules.Near).String(), fmt.Sprint("mount=", other), fmt.Sprint("dismount=", by(rules.Transfer))}[rng.IntN(4)]
	return fmt.Sprintf("move %s %d:%s more", r.ID, n+1, clause)
}

func TestPositionsStayLawful(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		scenario, rng := anyGame(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "play"), 0))
		s, dice := scenario.Start().(*state), env.RandomDice(rng)
		var before env.State
		for steps := 0; s.ToPlay != env.Nobody; steps++ {
			before = s.Copy(before)
			if steps > scenario.Info().MaxSteps {
				t.Fatal("the game goes on for ever")
			}
			text := s.Text(rng.IntN(s.Menu()))
			if free := cond.If(s.Ask == rules.AskMove || s.Ask == rules.AskAssault || s.Ask == rules.AskRetreat, rng.IntN(3), 1) == 0; free {
				text = freeText(s, rng)
				_ = s.Play(text, dice, nil)
			} else if err := s.Play(text, dice, nil); err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			if fault := lawless(before.(*state), s, strings.HasSuffix(text, " mount") || strings.HasPrefix(text, "board")); fault != "" {
				t.Fatalf("after %q: %s", text, fault)
			}
		}
	})
}

// lawless names a rule that a step has broken, or returns "". Infantry that mount may be thrown out further than they could walk.
func lawless(before, s *state, mounts bool) string {
	for u, unit := range s.State.Units {
		was, id := before.State.Units[u], s.UnitID
		walked := unit.Place == rules.Standing && was.Place == rules.Standing && unit.At != was.At
		switch {
		case was.Place == rules.Lost && unit.Place != rules.Lost:
			return id(u) + " has come back"
		case unit.Place == rules.Aboard && (s.State.Units[unit.Carrier].At != unit.At || s.State.Units[unit.Carrier].Place == rules.Lost):
			return id(u) + " is parted from its carrier"
		case unit.Place == rules.Entering && s.Stage > rules.BombardingAfter:
			return id(u) + " has not entered"
		case unit.Place == rules.Standing && unit.At != was.At && !s.Vacant(u, unit.At, s.Cards[u].Radius):
			return id(u) + " has no room"
		case unit.Place == rules.Standing && !s.Detachments[s.Owners[u]].Bounds.Contains(unit.At):
			return id(u) + " is outside its bounds"
		case walked && !s.Fits(u, unit.At):
			return id(u) + " is on impassable ground"
		case walked && !mounts && !unit.At.Within(was.At, max(before.Allowance(u, true), cond.If(before.Ask == rules.AskAssault, before.ChargeAllowance(u, true), 0))):
			return id(u) + " has gone too far"
		case walked && before.Ask == rules.AskAssault && s.Crowds(u, unit.At):
			return id(u) + " is one too many"
		case unit.Place == rules.Standing && s.SeatOf(u) == rules.Attacker && s.MarkerWithin(unit.At, rules.Near) != rules.None && s.Ask != rules.AskReveal && s.Ask != rules.AskTrap && s.Ask != rules.AskDeal && s.Ask != rules.AskStrike:
			return id(u) + " is beside a marker"
		}
	}
	return ""
}

func TestNoDealHitsMoreThanTheMenus(t *testing.T) {
	r := skirmish(t, southRuins, rifles, "{name: x, hq: line infantry, main: [armoured infantry, battle tank, carrier, line infantry]}").file("D1", 30, 10)
	seeded(t, func(t *rapid.T) {
		dice := rapid.SliceOfN(rapid.Int8Range(3, 6), 1, 5).Draw(t, "dice")
		r.Kept = rules.KeptDice{Dice: len(dice), Victims: rules.UnitList{Count: 5}}
		for i, u := range rapid.Permutation([]int16{4, 5, 6, 7, 8}).Draw(t, "victims") {
			r.Kept.Victims.Units[i] = u
		}
		for _, die := range dice {
			r.Kept.Showing[die]++
		}
		hits := func(dice []int8) (n int) {
			for i, die := range dice {
				n += cond.Int(int(die) >= r.Armour(r.Kept.Victim(i)))
			}
			return n
		}
		for priority := range uint8(rules.Priorities) {
			if dealt := r.DealBy(priority); hits(dealt) < hits(dice) || r.CheckDeal(&rules.Action{Detail: &rules.Detail{Dice: dealt}}) != nil {
				t.Fatalf("priority %d deals %v", priority, dealt)
			}
		}
	})
}
