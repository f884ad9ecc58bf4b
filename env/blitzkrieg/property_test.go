package blitzkrieg

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandtable/sandtable/env"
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
	})
	side := func(label string) string { return list(append(rapid.SliceOfN(kinds, 0, 4).Draw(t, label), motor)...) }
	scenario, err := loadText(scenarioOf(`points: 1500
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
	r := &s.rosters[max(s.actor, 0)]
	n, other := rng.IntN(r.end-r.first), rng.IntN(r.end-r.first)+1
	by := func(reach length) point {
		return s.table().Clamp(s.units[r.first+n].at.Add(point{X: length(rng.IntN(int(2*reach))) - reach, Y: length(rng.IntN(int(2*reach))) - reach}))
	}
	clause := []string{fmt.Sprintf("%v;%v", by(transfer), by(snapRange)), by(near).String(), fmt.Sprint("mount=", other), fmt.Sprint("dismount=", by(transfer))}[rng.IntN(4)]
	return fmt.Sprintf("move %s %d:%s more", r.id, n+1, clause)
}

func TestPositionsStayLawful(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		scenario, rng := anyGame(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "play"), 0))
		s, dice := scenario.Start().(*state), env.RandomDice(rng)
		var before env.State
		for steps := 0; s.seat != env.Nobody; steps++ {
			before = s.Copy(before)
			if steps > scenario.Info().MaxSteps {
				t.Fatal("the game goes on for ever")
			}
			text := s.Text(rng.IntN(s.Menu()))
			if free := either(s.ask == askMove || s.ask == askAssault || s.ask == askRetreat, rng.IntN(3), 1) == 0; free {
				text = freeText(s, rng)
				_ = s.Play(text, dice, nil)
			} else if err := s.Play(text, dice, nil); err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			if fault := lawless(before.(*state), s, strings.HasSuffix(text, " mount")); fault != "" {
				t.Fatalf("after %q: %s", text, fault)
			}
		}
	})
}

// lawless names a rule that a step has broken, or returns "". Infantry that mount may be thrown out further than they could walk.
func lawless(before, s *state, mounts bool) string {
	for u, unit := range s.units {
		was, id := before.units[u], s.unitID
		walked := unit.place == standing && was.place == standing && unit.at != was.at
		switch {
		case was.place == lost && unit.place != lost:
			return id(u) + " has come back"
		case unit.place == aboard && (s.units[unit.carrier].at != unit.at || s.units[unit.carrier].place == lost):
			return id(u) + " is parted from its carrier"
		case unit.place == entering && s.stage > bombardingAfter:
			return id(u) + " has not entered"
		case unit.place == standing && unit.at != was.at && !s.vacant(u, unit.at, s.cards[u].radius):
			return id(u) + " has no room"
		case unit.place == standing && !s.detachments[s.owners[u]].bounds.Contains(unit.at):
			return id(u) + " is outside its bounds"
		case walked && !s.fits(u, unit.at):
			return id(u) + " is on impassable ground"
		case walked && !mounts && !unit.at.Within(was.at, max(before.allowance(u, true), either(before.ask == askAssault, before.chargeAllowance(u, true), 0))):
			return id(u) + " has gone too far"
		case walked && before.ask == askAssault && s.crowds(u, unit.at):
			return id(u) + " is one too many"
		case unit.place == standing && s.seatOf(u) == attacker && s.markerWithin(unit.at, near) != none && s.ask != askReveal && s.ask != askTrap && s.ask != askDeal:
			return id(u) + " is beside a marker"
		}
	}
	return ""
}

func TestNoDealHitsMoreThanTheMenus(t *testing.T) {
	r := skirmish(t, southRuins, rifles, "{name: x, hq: line infantry, main: [armoured infantry, battle tank, carrier, line infantry]}").file("D1", 30, 10)
	seeded(t, func(t *rapid.T) {
		dice := rapid.SliceOfN(rapid.Int8Range(3, 6), 1, 5).Draw(t, "dice")
		r.hand = hand{dice: len(dice), victims: lineup{count: 5}}
		for i, u := range rapid.Permutation([]int16{4, 5, 6, 7, 8}).Draw(t, "victims") {
			r.hand.victims.units[i] = u
		}
		for _, die := range dice {
			r.hand.showing[die]++
		}
		hits := func(dice []int8) (n int) {
			for i, die := range dice {
				n += either(int(die) >= r.armour(r.hand.victim(i)), 1, 0)
			}
			return n
		}
		for priority := range uint8(priorities) {
			if dealt := r.dealBy(priority); hits(dealt) < hits(dice) || r.checkDeal(&action{detail: &detail{dice: dealt}}) != nil {
				t.Fatalf("priority %d deals %v", priority, dealt)
			}
		}
	})
}
