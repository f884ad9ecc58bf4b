package blitzkrieg

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

// priced is a side of one detachment that costs exactly so much.
func priced(points string) string {
	return "{name: x, main: titan}|units: {name: titan, type: war engine, speed: 10, armour: 6, damage_capacity: 4, points: " + points + "}"
}

// throughObjectives plays a small game as far as the Defender's rolls for its detachments.
func throughObjectives(t *testing.T, options, attackers, defenders string, rolls ...int) *rig {
	t.Helper()
	r := newRig(t, options, attackers, defenders)
	r.play("edge west")
	r.play("objective hold 100,60", rolls...)
	return r
}

func TestZ1BothArmiesKeepToOneLimit(t *testing.T) {
	for _, sides := range [][2]string{{priced("976"), rifles}, {rifles, priced("976")}} {
		if _, err := loadText(scenarioOf("", sides[0], sides[1])); err == nil || !strings.Contains(err.Error(), "costs 1001 points") {
			t.Errorf("an army over the limit gives %v", err)
		}
	}
	scenario, err := loadText(scenarioOf("", priced("975"), priced("975")))
	if err != nil {
		t.Fatal(err)
	}
	same(t, "armies", scenario.Info().Armies, [2]string{"a (Attacker)", "d (Defender)"})
}

func TestZ2TheDefenderChoosesTheEdge(t *testing.T) {
	for _, c := range []struct {
		edge        string
		on, off     []table.Point
		zone, strip table.Point
	}{
		{"west", []table.Point{pt(0, 0), pt(0, 120)}, []table.Point{pt(1, 0), pt(180, 5)}, pt(20, 60), pt(19.9, 60)},
		{"north", []table.Point{pt(0, 120), pt(180, 120)}, []table.Point{pt(0, 119)}, pt(5, 100), pt(5, 100.5)},
		{"south-east", []table.Point{pt(90, 0), pt(180, 60)}, []table.Point{pt(89, 0), pt(180, 61)}, pt(70, 0), pt(170, 70)},
	} {
		r := newRig(t, "", rifles, rifles)
		r.awaits(rules.Defender, rules.AskEdge)
		same(t, "edges to choose from", r.Menu(), 8)
		r.play("edge " + c.edge)
		for _, p := range slices.Concat(c.on, c.off) {
			same(t, c.edge+" has "+p.String(), r.IsOn(r.Entrance(rules.Attacker), p), slices.Contains(c.on, p))
		}
		same(t, c.edge+" zone", [2]bool{r.InZone(c.zone), r.InZone(c.strip)}, [2]bool{true, false})
	}
}

func TestZ3NumberAndKindOfObjectives(t *testing.T) {
	for _, c := range []struct {
		options, cost string
		want          [2]int
	}{
		{"points: 1500", "1475", [2]int{3, 1}}, {"points: 1500", "976", [2]int{3, 1}},
		{"", "970", [2]int{2, 0}}, {"objectives_from: limit", "970", [2]int{2, 1}},
	} {
		r := newRig(t, c.options, priced(c.cost), priced(c.cost))
		same(t, c.options+" "+c.cost, [2]int{r.Sides[rules.Attacker].Objectives, r.Sides[rules.Defender].Objectives}, c.want)
	}
	r := newRig(t, "objectives_from: limit", rifles, rifles)
	r.play("edge west")
	r.allows("objective hold 100,60", "objective capture 100,60", "objective bunker 100,60")
	r.refuses("Z3", "objective cleanse 100,60")
	r.play("draw", 3)
	r.refuses("Z3", "objective hold 100,60", "draw")
	r.play("objective bunker 100,60")
	r.refuses("Z3", "objective hold 150,60", "draw")
}

func TestZ4ObjectivesGoInTurnInTheDefendersHalf(t *testing.T) {
	r := newRig(t, "points: 1500\nobjectives_from: limit", rifles, rifles)
	r.play("edge west")
	r.refuses("Z4", "objective hold 89,60", "pass")
	for _, step := range []struct {
		seat env.Seat
		text string
	}{{rules.Attacker, "objective hold 90,60"}, {rules.Defender, "objective cleanse 150,60"}, {rules.Attacker, "objective hold 90,30"}} {
		r.awaits(step.seat, rules.AskObjective)
		r.play(step.text)
	}
	r.awaits(rules.Attacker, rules.AskObjective)

	r = newRig(t, "", rifles, rifles)
	r.play("edge south-west")
	r.allows("objective hold 45,91", "objective hold 135,31")
	r.refuses("Z4", "objective hold 45,89", "objective hold 135,29")
}

func TestZ5AttackersInReserves(t *testing.T) {
	r := throughObjectives(t, "", list(rifles, planes, "{name: x, main: super-heavy tank, reserves: yes}"), rifles, 6)
	same(t, "statuses", []rules.Status{r.det("A1").Status, r.det("A2").Status, r.det("A3").Status}, []rules.Status{rules.Due, rules.InReserve, rules.InReserve})
}

func TestZ6TheDefenderRollsForEachDetachment(t *testing.T) {
	own := "{name: x, hq: carrier, main: 3 carrier, reserves: yes}"
	r := throughObjectives(t, "", rifles, list(rifles, rifles, planes, heavy, own), 6, 5, 6, 6, 6, 2)
	same(t, "lairs", []int16{r.det("D1").HiddenUnder, r.det("D2").HiddenUnder}, []int16{rules.Unplaced, rules.NoMarker})
	same(t, "statuses", []rules.Status{r.det("D3").Status, r.det("D4").Status, r.det("D5").Status}, []rules.Status{rules.Fielded, rules.Due, rules.Due})

	// A flyer's 6 does not count as the one detachment that must deploy.
	r = throughObjectives(t, "", rifles, list(rifles, planes, rifles), 5, 6, 1, 2)
	same(t, "lairs", []int16{r.det("D1").HiddenUnder, r.det("D3").HiddenUnder}, []int16{rules.NoMarker, rules.Unplaced})
}

func TestZ6OneThatEntersLaterIsNotTheOneThatMustDeploy(t *testing.T) {
	own := "{name: x, hq: carrier, main: 3 carrier, reserves: yes}"
	r := throughObjectives(t, "", rifles, list(rifles, own), 1, 6)
	same(t, "the rifles are to be hidden", r.det("D1").HiddenUnder, rules.Unplaced)
}

func TestZ7TheDefenderDeploysFirst(t *testing.T) {
	r := throughObjectives(t, "points: 500\ntrench: 20", rifles, list(rifles, heavy), 6, 6, 1)
	r.refuses("Z2", "marker 19,60")
	r.play("marker 100,60")
	r.refuses("Z2", "deploy D2 10,60 180", "deploy D2 1:10,60")
	r.refuses("C4", "deploy D2 101,60 180")
	r.play("deploy D2 1:120,60 1:face=180")
	same(t, "facing", r.unit("D2", 1).Facing, 180)
	r.refuses("Z7", "trench 100,60 90 21")
	r.play("trench 100,60 90 15")
	r.refuses("Z7", "trench 100,80 90 6")
	r.play("pass")
	same(t, "private", r.Private(), true)
	r.refuses("C11", "pass")
	r.play("hide D1 M1")
	r.play("pass")
	r.awaits(rules.Attacker, rules.AskEntry)
}

func TestZ8DefendersEnterByAnyOtherEdge(t *testing.T) {
	r := skirmish(t, "", rifles, rifles)
	r.det("D1").Status = rules.Due
	r.in(rules.Arriving, rules.Defender)
	r.allows("enter D1 180,60", "enter D1 5,0", "enter D1 90,120")
	r.refuses("Z8", "enter D1 0,60", "enter D1 90,60")
}

func TestZ9EntryPointsAndFlankers(t *testing.T) {
	r := throughObjectives(t, "trench: 0\nwire: 0", list(rifles, rifles, rifles, rifles, rifles), heavy, 6)
	r.play("deploy D1 170,10 0")
	r.refuses("Z9", "enter A1 1,60", "enter A1 90,0")
	r.play("enter A1 0,60")
	r.play("enter A2 0,75")
	r.play("enter A3 0,60")
	r.play("enter A4 0,5")
	r.refuses("Z9", "enter A5 0,75.1", "enter A5 0,5")
	r.play("enter A5 0,45", 1)
	r.play("first")
	r.refuses("C3", "move A2 1:10.1,75")
	r.play("move A2 1:10,75")
	same(t, "the first unit", r.unit("A2", 1).At, pt(10, 75))
	same(t, "the rest", r.unit("A2", 4).Place, rules.Standing)
	same(t, "flankers at 1,001 points", newRig(t, "points: 1001", rifles, rifles).Flankers, 2)
}

func TestZ10ASideWithoutMoraleLoses(t *testing.T) {
	for loser := range env.Seat(2) {
		r := skirmish(t, "", rifles, rifles)
		r.Morale[loser] = 1
		same(t, "over at 1", r.Decide(), false)
		r.Morale[loser] = 0
		same(t, "over at 0", r.Decide(), true)
		same(t, "result", r.Outcome, env.Win(loser.Other(), rules.ByMorale))
	}
}

func TestZ11VictoryPoints(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).file("A1", 100, 60).file("D1", 150, 20)
	r.Objectives = []rules.Objective{
		{At: pt(150, 25), Kind: rules.TakeAndHold}, {At: pt(100, 55), Kind: rules.Cleanse, Owner: rules.Defender}, {At: pt(100, 10), Kind: rules.TakeAndHold},
		{Kind: rules.CaptureIt, Achieved: true}, {Kind: rules.DestroyBunker},
	}
	same(t, "points", r.VictoryPoints(), [2]int{3, 3})
	r.Turn = 5
	same(t, "over after turn 5", r.Decide(), false)
	r.Turn = 6
	same(t, "over after turn 6", r.Decide(), true)
	same(t, "equal points", r.Outcome, env.Win(env.Nobody, rules.ByPoints))
	r.Turn, r.Morale, r.Objectives[4].Achieved = 2, [2]int{-5, 0}, true
	same(t, "over when both fall", r.Decide(), true)
	same(t, "more points", r.Outcome, env.Win(rules.Attacker, rules.ByPoints))
}

func TestC1RandomTerrain(t *testing.T) {
	r := newRig(t, "random_terrain: [woods, ruins]", rifles, rifles)
	same(t, "table", r.Table.Max, pt(180, 120))
	squares := map[table.Point]int{}
	for _, p := range r.Pieces {
		middle := p.Bounds.Centre()
		squares[table.Point{X: middle.X / rules.TerrainSquare, Y: middle.Y / rules.TerrainSquare}]++
		if side := p.Shape.Edge(0).Length(); p.Traits == rules.Ruins && (side < 15*rules.Cm-rules.Margin || side > 20*rules.Cm+rules.Margin) {
			t.Errorf("ruins have a side of %v cm", side)
		}
	}
	same(t, "squares with terrain", len(squares), 6)
	for square, pieces := range squares {
		if pieces > 3 {
			t.Errorf("square %v has %d pieces", square, pieces)
		}
	}
}

func TestC2InitiativeAndTheOrderOfATurn(t *testing.T) {
	r := skirmish(t, "", list(rifles, heavy), list(rifles, heavy)).file("A1", 10, 10).file("A2", 10, 40).file("D1", 35, 10).file("D2", 40, 40)
	r.Stage, r.Turn = rules.MarkingEntries, 0
	r.with(r.Advance, 4)
	same(t, "cup", r.Cup, [2]int{3, 1})
	r.awaits(rules.Defender, rules.AskFirst)
	r.play("second")
	r.refuses("C2", "hold D1")
	r.play("hold A2")
	r.play("hold A1")
	r.play("hold D1")
	r.play("hold D2", 4)
	same(t, "cup", r.Cup, [2]int{3, 0})
	r.awaits(rules.Defender, rules.AskShoot)
	r.refuses("C5", "shoot D2 A1")
	r.play("pass")
	r.play("shoot A1 D1", 1, 1)
	r.awaits(rules.Defender, rules.AskShoot)
	r.play("pass", 3)
	same(t, "stage", r.Stage, rules.EnginesShooting)
	r.play("pass")
	r.play("pass", 1)
	same(t, "cup", r.Cup, [2]int{1, 0})
	r.awaits(rules.Attacker, rules.AskFirst)
}

func TestC2EqualStrategiesRollOff(t *testing.T) {
	r := skirmish(t, "", rifles, rifles)
	r.Sides[rules.Defender].Strategy = r.Sides[rules.Attacker].Strategy
	r.with(r.RankStrategies, 3, 3, 2, 5)
	same(t, "favoured", r.Favoured, rules.Defender)
}

func TestC10ReservesTable(t *testing.T) {
	riders := "{name: x, hq: line infantry, main: [line infantry, 2 sled]}|units: {name: sled, type: vehicle, speed: 31, armour: 4, transport: 1, points: 9}"
	r := skirmish(t, "", list(rifles, skimmers, planes, riders), rifles)
	for d, want := range [][]int{{4, 4, 3, 3, 2}, {3, 3, 2, 2, 2}, {3, 2, 2, 2, 2}, {3, 3, 2, 2, 2}} {
		for i, needs := range want {
			same(t, r.Rosters[d].ID, r.Rosters[d].ArrivalNeeds(i+2), needs)
		}
	}
}

func TestC10TheFastestArrivesIfAllFail(t *testing.T) {
	r := skirmish(t, "", rifles, list(rifles, tanks, tanks, skimmers)).conceal("D4", 100, 60)
	statuses := func() (all []rules.Status) {
		for _, d := range r.Detachments[1:5] {
			all = append(all, d.Status)
		}
		return all
	}
	roll := func() { r.RollReserves(rules.Defender) }
	r.with(roll)
	r.Turn = 2
	r.with(roll, 3, 3, 3, 6, 2)
	same(t, "after all fail", statuses(), []rules.Status{rules.Unseen, rules.Unseen, rules.Due, rules.Unseen})
	r.with(roll, 4, 3, 6, 1)
	same(t, "after one passes", statuses(), []rules.Status{rules.Due, rules.Unseen, rules.Due, rules.Unseen})
}

func TestZ3ObjectivesCountFromEachArmysPoints(t *testing.T) {
	r := newRig(t, "", priced("475"), priced("965"))
	same(t, "500 against 990", [2]int{r.Sides[rules.Attacker].Objectives, r.Sides[rules.Defender].Objectives}, [2]int{1, 0})
	for _, name := range []string{"default.yaml", "river-line.yaml"} {
		same(t, name, shippedScenario(t, name).(scenario).File.ObjectivesFrom, "army")
	}
}

func TestZ3EveryShippedDefenderOf1000HasItsCleanse(t *testing.T) {
	for _, name := range []string{"default.yaml", "river-line.yaml", "air-assault.yaml"} {
		scenario := shippedScenario(t, name)
		for seed := range uint64(8) {
			side := scenario.Draw(rand.New(rand.NewPCG(seed, 0))).Start().(*state).Sides[rules.Defender]
			same(t, name, [2]int{side.Points, side.Objectives}, [2]int{1000, 1})
		}
	}
}

func TestZ7FortificationsHaveNoLimit(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).conceal("", 150, 20).in(rules.Fortifying, rules.Defender)
	for i := range 10 {
		r.do(fmt.Sprintf("trench %d,60 90 20", 40+5*i))
	}
	r.awaits(rules.Defender, rules.AskFortify)
}

func TestC2OrdersAreGivenAsEachDetachmentMoves(t *testing.T) {
	r := skirmish(t, "", list(rifles, fourOf("flak tank")), rifles).file("A1", 10, 10).file("A2", 10, 80).file("D1", 70, 10)
	r.in(rules.GivingOrders, rules.Attacker).refuses("C2", "order A1 march", "order A1 overwatch")
	r.allows("order A2 flak")
	r.in(rules.Moving, rules.Defender).play("order D1 march")
	r.play("move D1 40,14")
	r.refuses("C2", "order A2 flak")
	r.play("order A1 overwatch")
	r.refuses("C4", "hold A2", "order A2 march")
	r.refuses("C3", "order A1 march", "move A1 1:16,10")
	same(t, "orders", r.det("A1").Order, rules.Overwatch)
}

func TestC2TheHolderOrdersTheFirefights(t *testing.T) {
	r := skirmish(t, "", list(rifles, rifles), list(rifles, rifles)).file("A1", 10, 10).file("A2", 10, 80).file("D1", 22, 10).file("D2", 22, 80)
	r.in(rules.ChoosingAssaulter, rules.Attacker).play("second")
	r.awaits(rules.Attacker, rules.AskFight)
	same(t, "the fights", r.menuTexts(), []string{"fight A1", "fight A2"})
}

// The first release asked for these steps in this sequence, and its layout editor saved them.
func TestASetUpMayLeaveOutPassesAndGiveOrdersEarly(t *testing.T) {
	const setUp = `
setup: [edge west, {action: "objective hold 100,60", dice: [6]}, "marker 120,60", "trench 120,60 90 20", hide D1 M1, pass,
  "enter A1 0,60", pass, {action: order A1 march, dice: [1]}]`
	load := func(setUp string) (env.Scenario, error) {
		text := scenarioOf(setUp, rifles, tanks)
		return env.WithSetUp(testRules).Load(env.Source{File: env.File{Name: "s.yaml", Text: []byte(text)}})
	}
	scenario, err := load(setUp)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{state: scenario.Start().(*state), t: t}
	same(t, "the stage", r.Stage, rules.ChoosingMover)
	same(t, "the orders", r.det("A1").Order, rules.March)
	same(t, "the tanks' marker", r.det("D1").HiddenUnder, 0)
	told, err := env.Game{Scenario: scenario}.SeenBy(rules.Attacker).Scenario.MarshalJSON()
	if err != nil || strings.Contains(string(told), "hide") {
		t.Errorf("the Attacker is told %s, %v", told, err)
	}
	for right, wrong := range map[string]string{
		"hide D1 M1, pass": "pass", "A1 march": "A1 flak", "dice: [1]": "dice: [1, 1]", "120,60 90 20": "5,60 90 20",
	} {
		if _, err := load(strings.Replace(setUp, right, wrong, 1)); err == nil {
			t.Errorf("a set-up may have %q for %q", wrong, right)
		}
	}
}
