package blitzkrieg

import (
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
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
		on, off     []point
		zone, strip point
	}{
		{"west", []point{pt(0, 0), pt(0, 120)}, []point{pt(1, 0), pt(180, 5)}, pt(20, 60), pt(19.9, 60)},
		{"north", []point{pt(0, 120), pt(180, 120)}, []point{pt(0, 119)}, pt(5, 100), pt(5, 100.5)},
		{"south-east", []point{pt(90, 0), pt(180, 60)}, []point{pt(89, 0), pt(180, 61)}, pt(70, 0), pt(170, 70)},
	} {
		r := newRig(t, "", rifles, rifles)
		r.awaits(defender, askEdge)
		same(t, "edges to choose from", r.Menu(), 8)
		r.play("edge " + c.edge)
		for _, p := range slices.Concat(c.on, c.off) {
			same(t, c.edge+" has "+p.String(), r.isOn(r.entrance(attacker), p), slices.Contains(c.on, p))
		}
		same(t, c.edge+" zone", [2]bool{r.inZone(c.zone), r.inZone(c.strip)}, [2]bool{true, false})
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
		same(t, c.options+" "+c.cost, [2]int{r.sides[attacker].objectives, r.sides[defender].objectives}, c.want)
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
	}{{attacker, "objective hold 90,60"}, {defender, "objective cleanse 150,60"}, {attacker, "objective hold 90,30"}} {
		r.awaits(step.seat, askObjective)
		r.play(step.text)
	}
	r.awaits(attacker, askObjective)

	r = newRig(t, "", rifles, rifles)
	r.play("edge south-west")
	r.allows("objective hold 45,91", "objective hold 135,31")
	r.refuses("Z4", "objective hold 45,89", "objective hold 135,29")
}

func TestZ5AttackersInReserves(t *testing.T) {
	r := throughObjectives(t, "", list(rifles, planes, "{name: x, main: super-heavy tank, reserves: yes}"), rifles, 6)
	same(t, "statuses", []status{r.det("A1").status, r.det("A2").status, r.det("A3").status}, []status{due, inReserve, inReserve})
}

func TestZ6TheDefenderRollsForEachDetachment(t *testing.T) {
	own := "{name: x, hq: carrier, main: 3 carrier, reserves: yes}"
	r := throughObjectives(t, "", rifles, list(rifles, rifles, planes, heavy, own), 6, 5, 6, 6, 6, 2)
	same(t, "lairs", []int16{r.det("D1").lair, r.det("D2").lair}, []int16{unplaced, noLair})
	same(t, "statuses", []status{r.det("D3").status, r.det("D4").status, r.det("D5").status}, []status{fielded, due, due})

	// A flyer's 6 does not count as the one detachment that must deploy.
	r = throughObjectives(t, "", rifles, list(rifles, planes, rifles), 5, 6, 1, 2)
	same(t, "lairs", []int16{r.det("D1").lair, r.det("D3").lair}, []int16{noLair, unplaced})
}

func TestZ7TheDefenderDeploysFirst(t *testing.T) {
	r := throughObjectives(t, "points: 500", rifles, list(rifles, heavy), 6, 6, 1)
	r.refuses("Z2", "marker 19,60")
	r.play("marker 100,60")
	r.refuses("Z2", "deploy D2 10,60 180", "deploy D2 1:10,60")
	r.refuses("C4", "deploy D2 101,60 180")
	r.play("deploy D2 1:120,60 1:face=180")
	same(t, "facing", r.unit("D2", 1).facing, 180)
	r.refuses("Z7", "trench 100,60 90 21")
	r.play("trench 100,60 90 15")
	r.refuses("Z7", "trench 100,80 90 6")
	r.play("pass")
	same(t, "private", r.Private(), true)
	r.refuses("C11", "pass")
	r.play("hide D1 M1")
	r.play("pass")
	r.awaits(attacker, askEntry)
}

func TestZ8DefendersEnterByAnyOtherEdge(t *testing.T) {
	r := skirmish(t, "", rifles, rifles)
	r.det("D1").status = due
	r.in(arriving, defender)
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
	r.play("enter A5 0,45")
	r.play("pass", 1)
	r.play("first")
	r.refuses("C3", "move A2 1:10.1,75")
	r.play("move A2 1:10,75")
	same(t, "the first unit", r.unit("A2", 1).at, pt(10, 75))
	same(t, "the rest", r.unit("A2", 4).place, standing)
	same(t, "flankers at 1,001 points", newRig(t, "points: 1001", rifles, rifles).flankers, 2)
}

func TestZ10ASideWithoutMoraleLoses(t *testing.T) {
	for loser := range env.Seat(2) {
		r := skirmish(t, "", rifles, rifles)
		r.morale[loser] = 1
		same(t, "over at 1", r.decide(), false)
		r.morale[loser] = 0
		same(t, "over at 0", r.decide(), true)
		same(t, "result", r.result, env.Win(loser.Other(), byMorale))
	}
}

func TestZ11VictoryPoints(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).file("A1", 100, 60).file("D1", 150, 20)
	r.objectives = []objective{
		{at: pt(150, 25), kind: takeAndHold}, {at: pt(100, 55), kind: cleanse, owner: defender}, {at: pt(100, 10), kind: takeAndHold},
		{kind: captureIt, achieved: true}, {kind: destroyBunker},
	}
	same(t, "points", r.victoryPoints(), [2]int{3, 3})
	r.turn = 5
	same(t, "over after turn 5", r.decide(), false)
	r.turn = 6
	same(t, "over after turn 6", r.decide(), true)
	same(t, "equal points", r.result, env.Win(env.Nobody, byPoints))
	r.turn, r.morale, r.objectives[4].achieved = 2, [2]int{-5, 0}, true
	same(t, "over when both fall", r.decide(), true)
	same(t, "more points", r.result, env.Win(attacker, byPoints))
}

func TestC1RandomTerrain(t *testing.T) {
	r := newRig(t, "random_terrain: [woods, ruins]", rifles, rifles)
	same(t, "table", r.size, pt(180, 120))
	squares := map[point]int{}
	for _, p := range r.pieces {
		middle := p.bounds.Centre()
		squares[point{X: middle.X / terrainSquare, Y: middle.Y / terrainSquare}]++
		if side := p.shape.Edge(0).Length(); p.kind == ruins && (side < 15*cm-margin || side > 20*cm+margin) {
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
	r.stage, r.turn = markingEntries, 0
	r.with(r.advance)
	same(t, "cup", r.cup, [2]int{3, 2})
	r.awaits(defender, askOrders)
	r.play("order D1 advance")
	r.play("pass", 4)
	r.awaits(defender, askFirst)
	r.play("second")
	r.refuses("C2", "hold D1")
	r.play("hold A2")
	r.play("hold A1")
	r.play("hold D1")
	r.play("hold D2", 4)
	same(t, "cup", r.cup, [2]int{3, 0})
	r.awaits(defender, askShoot)
	r.refuses("C5", "shoot D2 A1")
	r.play("pass")
	r.play("shoot A1 D1", 1, 1)
	r.awaits(defender, askShoot)
	r.play("pass", 3)
	same(t, "stage", r.stage, enginesShooting)
	r.play("pass")
	r.play("pass", 1)
	same(t, "cup", r.cup, [2]int{1, 0})
	r.awaits(attacker, askFirst)
}

func TestC2EqualStrategiesRollOff(t *testing.T) {
	r := skirmish(t, "", rifles, rifles)
	r.sides[defender].strategy = r.sides[attacker].strategy
	r.with(r.rankStrategies, 3, 3, 2, 5)
	same(t, "favoured", r.favoured, defender)
}

func TestC10ReservesTable(t *testing.T) {
	riders := "{name: x, hq: line infantry, main: [line infantry, 2 sled]}|units: {name: sled, type: vehicle, speed: 31, armour: 4, transport: 1, points: 9}"
	r := skirmish(t, "", list(rifles, skimmers, planes, riders), rifles)
	for d, want := range [][]int{{4, 4, 3, 3, 2}, {3, 3, 2, 2, 2}, {3, 2, 2, 2, 2}, {3, 3, 2, 2, 2}} {
		for i, needs := range want {
			same(t, r.rosters[d].id, r.rosters[d].arrivalNeeds(i+2), needs)
		}
	}
}

func TestC10TheFastestArrivesIfAllFail(t *testing.T) {
	r := skirmish(t, "", rifles, list(rifles, tanks, tanks, skimmers)).conceal("D4", 100, 60)
	statuses := func() (all []status) {
		for _, d := range r.detachments[1:5] {
			all = append(all, d.status)
		}
		return all
	}
	roll := func() { r.rollReserves(defender) }
	r.with(roll)
	r.turn = 2
	r.with(roll, 3, 3, 3, 6, 2)
	same(t, "after all fail", statuses(), []status{unseen, unseen, due, unseen})
	r.with(roll, 4, 3, 6, 1)
	same(t, "after one passes", statuses(), []status{due, unseen, due, unseen})
}
