package blitzkrieg

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

// strip is a piece of terrain from 14 to 18 cm east, across the south of the table.
func strip(kind string) string { return "{kind: " + kind + ", at: [16, 30], size: [4, 60]}" }

func TestC3OrdersSetTheMove(t *testing.T) {
	for o, reach := range map[rules.Order]float64{rules.Advance: 10, rules.Assault: 10, rules.March: 30, rules.Overwatch: 5} {
		r := skirmish(t, "", rifles, rifles).file("A1", 10, 10).file("D1", 150, 10).orders("A1", o).in(rules.Moving, rules.Attacker)
		r.allows(fmt.Sprintf("move A1 1:%v,10", 10+reach))
		r.refuses("C3", fmt.Sprintf("move A1 1:%v,10", 10.1+reach))
		r.do("move A1 170,10")
		about(t, rules.OrderNames[o], r.unit("A1", 1).At, pt(10+reach, 10))
		same(t, rules.OrderNames[o]+" moves in the Assault phase", r.Assaults(0), o == rules.Assault)
	}
}

func TestC3OrdersSetTheFire(t *testing.T) {
	at := func(firer, target rules.Order) *rig {
		return skirmish(t, "{kind: ruins, at: [30, 15], size: [10, 20]}", company, rifles).
			file("A1", 10, 10).file("D1", 30, 10).orders("A1", firer).orders("D1", target).in(rules.Shooting, rules.Attacker)
	}
	same(t, "advance", at(rules.Advance, rules.Advance).fire("shoot A1 D1").Dice, rules.ColumnC.Dice(9))
	same(t, "assault", at(rules.Assault, rules.Advance).fire("shoot A1 D1").Dice, rules.ColumnC.Dice(5))
	same(t, "at a march", at(rules.Advance, rules.March).fire("shoot A1 D1").Dice, rules.ColumnA.Dice(9))
	same(t, "on the march", at(rules.March, rules.Advance).MayShoot(0), false)
	r := at(rules.Overwatch, rules.Advance)
	r.do("shoot A1 D1", 1, 4, 4, 3, 3, 2, 1)
	same(t, "survivors of Overwatch", r.alive("D1"), 2)
}

func TestC3TheBrokenMayRetreat(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).file("A1", 50, 10).file("D1", 75, 10)
	r.det("A1").Flags, r.det("A1").Blast = rules.Broken, 5
	same(t, "takes orders", r.TakesOrders(0), false)
	r.in(rules.Moving, rules.Attacker).refuses("C3", "move A1 1:29,10")
	r.do("move A1 1:30,10")
	same(t, "shoots", r.in(rules.Shooting, rules.Attacker).MayShoot(0), false)
}

func TestC4CommandRadius(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).file("A1", 10, 10).file("D1", 60, 13)
	r.Put(r.index("A1", 2), pt(40, 13))
	r.Put(r.index("A1", 3), pt(40, 10))
	r.CheckCommand(0)
	r.in(rules.Moving, rules.Attacker).refuses("C4", "move A1 2:40,20")
	r.allows("move A1 3:40,5")
	same(t, "firers", r.in(rules.Shooting, rules.Attacker).fire("shoot A1 D1").Firers, 0b100)
	r.with(func() { r.Lose(r.index("A1", 1), "", rules.None) })
	same(t, "the new HQ", int(r.det("A1").HQ), r.index("A1", 3))
}

func TestC4LeadershipTest(t *testing.T) {
	big := "{name: x, hq: line infantry, main: 7 line infantry, support: 7 line infantry}"
	for _, c := range []struct {
		detachment string
		blast      int16
		rolls      []int
		moves      bool
	}{
		{rifles, 0, nil, true}, {rifles, 2, []int{2}, false}, {rifles, 2, []int{3}, true}, {rifles, 9, []int{6}, true},
		{big, 2, []int{2}, true}, {big, 2, []int{1}, false}, {guards, 2, []int{1, 3}, true}, {heavy, 2, []int{2, 2}, false},
	} {
		r := skirmish(t, "", c.detachment, rifles).file("A1", 10, 10)
		r.det("A1").Blast = c.blast
		r.in(rules.Moving, rules.Attacker).do("move A1 1:15,10", c.rolls...)
		same(t, fmt.Sprint(c), r.unit("A1", 1).At == pt(15, 10), c.moves)
	}
	r := skirmish(t, "", rifles, rifles).file("A1", 10, 10)
	r.det("A1").Blast = 1
	r.in(rules.Moving, rules.Attacker).do("order A1 overwatch", 1)
	same(t, "orders after a failed test", r.det("A1").Order, rules.Advance)
	same(t, "moves after a failed test", r.in(rules.Moving, rules.Attacker).MayMove(0), false)
}

func TestC4SnapFire(t *testing.T) {
	r := skirmish(t, "{kind: hill, at: [27, 15], size: [2, 30]}", rifles, rifles).file("A1", 15, 10).file("D1", 30, 10).in(rules.Moving, rules.Attacker)
	r.do("move A1 1:24,10 2:24,13 3:19,16", 2, 3)
	about(t, "the unit that is missed", r.unit("A1", 1).At, pt(20, 10))
	same(t, "the unit that is hit", r.unit("A1", 2).Place, rules.Lost)
	same(t, "the unit that keeps away", r.unit("A1", 3).At, pt(19, 16))

	r = skirmish(t, "", rifles, heavy).file("A1", 22, 10).file("D1", 30, 10).in(rules.Moving, rules.Attacker)
	r.do("move A1 1:21,10 2:23,13", 1)
	same(t, "backing away", r.unit("A1", 1).At, pt(21, 10))
	same(t, "closing", r.unit("A1", 2).At, pt(22, 13))
}

func TestC15AHoldIsNotAFirstMove(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).file("A1", 15, 10).file("D1", 150, 10)
	r.det("A1").Flags = 0
	r.in(rules.Moving, rules.Attacker).do("hold A1")
	same(t, "it has moved", r.det("A1").Is(rules.HasMovedBefore), false)
}

func TestC4PassingThroughUnits(t *testing.T) {
	r := skirmish(t, "", list(rifles, rifles, heavy), rifles).file("A1", 10, 10).file("A2", 14, 13).file("A3", 15, 8).in(rules.Moving, rules.Attacker)
	r.allows("move A1 2:19,13", "move A1 2:12,13;12,20")
	r.refuses("C4", "move A1 1:19,8", "move A1 2:14.5,13", "move A1 2:5,13 3:5,14")
	r.refuses("C1", "move A1 5:5,13")
}

func TestC4Roads(t *testing.T) {
	r := skirmish(t, "{kind: road, at: [50, 10], size: [100, 4]}, "+strip("river"), tanks, rifles).file("A1", 10, 10).file("D1", 150, 10).in(rules.Moving, rules.Attacker)
	r.allows("move A1 1:35,10")
	r.refuses("C3", "move A1 1:35.1,10", "move A1 1:30,10;30,14")
	same(t, "charge", r.ChargeAllowance(0, true), 30*rules.Cm)
}

func TestC4TerrainTable(t *testing.T) {
	const free, dangerous, impassable = 0, 1, 2
	for kind, want := range map[string][4]int{
		"fortification": {2, free, impassable, impassable}, "building": {1, free, impassable, impassable},
		"ruins": {1, free, dangerous, dangerous}, "woods": {1, free, dangerous, dangerous},
		"marsh": {0, dangerous, dangerous, dangerous}, "river": {0, dangerous, impassable, dangerous},
	} {
		for i, detachment := range []string{rifles, tanks, heavy} {
			r := skirmish(t, strip(kind), detachment, rifles).file("A1", 10, 10).in(rules.Moving, rules.Attacker)
			if want[i+1] == impassable {
				r.refuses("C4", "move A1 1:16,10", "move A1 1:19,10")
				continue
			}
			r.do("move A1 1:16,10", times(want[i+1], 2)...)
			same(t, kind+" Armour", r.Armour(0), []int{3 + want[0], 6, 6}[i])
		}
	}
	r := skirmish(t, strip("fortification"), guards, rifles).file("A1", 16, 10)
	same(t, "the best Armour", r.Armour(0), 6)
}

func TestC4DangerousTerrain(t *testing.T) {
	r := skirmish(t, strip("woods"), tanks, rifles).file("A1", 10, 10).in(rules.Moving, rules.Attacker)
	r.do("move A1 1:25,10 2:25,13 3:15,16;17,16;25,16", 1, 2, 1, 1, 2)
	about(t, "stopped", r.unit("A1", 1).At, pt(14, 10))
	same(t, "hit", r.unit("A1", 2).Place, rules.Lost)
	same(t, "through", r.unit("A1", 3).At, pt(25, 16))
}

func TestC4Transport(t *testing.T) {
	r := skirmish(t, "", motor, rifles).file("A1", 10, 10).file("D1", 55, 10).in(rules.Moving, rules.Attacker)
	r.refuses("C4", "move A1 3:mount=1", "move A1 4:mount=1", "move A1 2:dismount=12,10")
	r.refuses("C3", "move A1 2:mount=1 1:30.1,10", "move A1 2:mount=1 1:26,10 2:dismount=28,10", "move A1 3:10,22 3:mount=4")
	r.allows("move A1 2:mount=1 1:25,10 2:dismount=30,10")
	r.do("move A1 2:mount=1 3:12,12 3:mount=1 1:30,10")
	same(t, "a passenger", r.unit("A1", 3).At, pt(30, 10))
	same(t, "firers", r.in(rules.Shooting, rules.Attacker).fire("shoot A1 D1").Firers, 0b1)
	r.with(func() { r.Hit(0, rules.Shot, rules.None) }, 3, 4)
	same(t, "passengers", [2]rules.Place{r.unit("A1", 2).Place, r.unit("A1", 3).Place}, [2]rules.Place{rules.Lost, rules.Standing})
}

func TestC4AFormationMountsAndDismounts(t *testing.T) {
	r := skirmish(t, "", motor, rifles).file("A1", 10, 10).in(rules.Moving, rules.Attacker)
	r.do("move A1 100,10 mount")
	about(t, "the carrier", r.unit("A1", 1).At, pt(30, 10))
	riders, _ := r.Cargo(0)
	same(t, "riders", riders, 2)
	r.ReadyToMove(0)
	r.det("A1").Flags = rules.HasMovedBefore
	r.in(rules.Moving, rules.Attacker).do("move A1 100,10 dismount")
	about(t, "the carrier", r.unit("A1", 1).At, pt(50, 10))
	same(t, "set down", r.unit("A1", 2).Place == rules.Standing && r.unit("A1", 2).At.Within(pt(50, 10), rules.Transfer), true)
}

func TestC4AFormationGoesRoundABuilding(t *testing.T) {
	r := skirmish(t, "{kind: building, at: [30, 50], size: [15, 15]}", tanks, rifles).file("A1", 10, 46).orders("A1", rules.March).in(rules.Moving, rules.Attacker)
	r.do("move A1 55,50")
	for n := range 4 {
		same(t, "past the building", r.unit("A1", n+1).At.X > 45*rules.Cm, true)
	}
}

func TestC4AMoveMayBeMadeInParts(t *testing.T) {
	r := skirmish(t, "", list(rifles, rifles), rifles).file("A1", 10, 10).file("A2", 10, 50).in(rules.Moving, rules.Attacker)
	r.do("move A1 1:15,10 more")
	r.refuses("C4", "move A2 20,50", "move A1 1:16,10")
	r.do("move A1 2:15,13")
	r.refuses("C4", "move A1 3:15,16")
	r.allows("move A2 20,50")
}

func TestC4EveryUnitEntersEvenIfItMayNotMove(t *testing.T) {
	r := skirmish(t, "", list(fourOf("flak tank"), heavy), rifles)
	r.det("A1").Status, r.det("A2").Status = rules.Due, rules.Due
	r.in(rules.Arriving, rules.Attacker).do("enter A1 0,20")
	r.do("enter A2 0,60")
	r.orders("A1", rules.FlakWatch).in(rules.Moving, rules.Attacker).refuses("C4", "move A1 1:15,20")
	r.do("hold A1")
	same(t, "on Flak orders", r.unit("A1", 1).Place, rules.Standing)
	r.do("move A2 1:face=10 more")
	r.refuses("C4", "move A2 1:face=10 more")
}

func TestC4LinesOfFire(t *testing.T) {
	for kind, blocks := range map[string]bool{"building": true, "woods": true, "hill": true, "ruins": false, "marsh": false, "fortification": false} {
		r := skirmish(t, strip(kind), rifles, rifles).file("A1", 10, 10).file("D1", 30, 10).in(rules.Shooting, rules.Attacker)
		same(t, "through "+kind, r.Stage == rules.Shooting && r.CanShoot(0), !blocks)
		same(t, "out of "+kind, r.file("A1", 15, 10).CanShoot(0), true)
	}
	r := skirmish(t, "", list(heavy, heavy), heavy).file("A1", 10, 10).file("A2", 20, 11).file("D1", 30, 10).in(rules.EnginesShooting, rules.Attacker)
	r.refuses("C5", "shoot A1 D1")
	r.allows("shoot A2 D1")
}

func TestC12Fortifications(t *testing.T) {
	r := skirmish(t, "", list(rifles, skimmers, heavy), rifles).conceal("", 150, 20).in(rules.Fortifying, rules.Defender)
	r.refuses("Z2", "trench 25,20 0 20")
	r.refuses("C12", "wire 130,20 90 10", "trench 100,20 0 4")
	r.do("wire 140,20 90 20")
	r.do("trench 100,20 90 20")
	r.Markers[0].Up = false
	same(t, "the enemy in a trench", r.file("A1", 100, 15).Armour(0), 5)
	r.file("A1", 135, 11).file("A2", 131, 11).file("A3", 134, 27).in(rules.Moving, rules.Attacker)
	r.allows("move A1 1:143,11", "move A3 1:145,27")
	for _, o := range []rules.Order{rules.March, rules.Assault} {
		r.orders("A1", o).orders("A2", o).refuses("C4", "move A1 1:143,11")
		r.allows("move A2 1:145,11")
	}
}

func TestC14WarEnginesTurnAndReverse(t *testing.T) {
	r := skirmish(t, "", heavy, rifles).file("A1", 50, 50)
	same(t, "takes orders", r.TakesOrders(0), false)
	r.in(rules.Moving, rules.Attacker)
	r.allows("move A1 1:60.6,60.6", "move A1 1:50,60", "move A1 1:65,50 1:face=45", "move A1 1:face=180", "move A1 1:53,53;58,53")
	r.refuses("C3", "move A1 1:50,60.1", "move A1 1:65,50 1:face=46", "move A1 1:44.9,50", "move A1 1:56,56;60,56")
	r.do("move A1 1:45,50")
	same(t, "facing after reversing", r.unit("A1", 1).Facing, 0)
}

func TestC15JumpPacksAndSkimmersCrossTerrain(t *testing.T) {
	jumpers := skirmish(t, strip("river"), fourOf("jump infantry"), rifles).file("A1", 10, 10).in(rules.Moving, rules.Attacker)
	same(t, "speeds", [2]table.Length{jumpers.Cards[0].Speed, jumpers.Cards[0].Charge}, [2]table.Length{20 * rules.Cm, 30 * rules.Cm})
	jumpers.do("move A1 1:30,10 2:16,13", 2)

	r := skirmish(t, strip("building"), skimmers, rifles).file("A1", 10, 10).file("D1", 35, 10).in(rules.Moving, rules.Attacker)
	r.allows("move A1 1:22,10")
	r.refuses("C4", "move A1 1:16,10")
	r.in(rules.Shooting, rules.Attacker).refuses("C5", "shoot A1 D1")
	same(t, "seen before popping up", r.CanShoot(1), false)
	r.do("shoot A1 D1 popup", 1, 1, 1, 1)
	r.allows("shoot D1 A1")
}

func TestC4DangerousTerrainIsNeverCritical(t *testing.T) {
	r := skirmish(t, strip("woods"), heavy, rifles).file("A1", 10, 10).in(rules.Moving, rules.Attacker)
	r.do("move A1 1:20,10", 1, 1)
	same(t, "Damage Capacity", r.unit("A1", 1).Capacity, 3)
}

func TestC4HighGround(t *testing.T) {
	const hill, wood = "{kind: hill, at: [10, 15], size: [8, 20]}", "{kind: woods, at: [25, 15], size: [4, 30]}"
	for terrain, want := range map[string]bool{
		list(hill, wood): true, wood: false,
		list(hill, wood, "{kind: hill, at: [25, 15], size: [2, 2]}"): false,
		list(hill, "{kind: hill, at: [25, 15], size: [4, 30]}"):      false,
	} {
		r := skirmish(t, terrain, tanks, tanks).file("A1", 10, 10).file("D1", 40, 10).in(rules.Shooting, rules.Attacker)
		same(t, terrain, [3]bool{r.CanShoot(0), r.CanShoot(1), r.InSight(pt(10, 10), pt(40, 10))}, [3]bool{want, want, want})
	}
	r := skirmish(t, hill, list(heavy, heavy), heavy).file("A1", 10, 10).file("A2", 20, 11).file("D1", 30, 10)
	r.in(rules.EnginesShooting, rules.Attacker).allows("shoot A1 D1")
}

func TestC4InfantryRideInAnyFriendsCarrier(t *testing.T) {
	beside := func() *rig {
		return skirmish(t, "", list(rifles, fourOf("carrier")), rifles).file("A1", 10, 10).file("A2", 14, 10)
	}
	beside().orders("A2", rules.March).in(rules.Moving, rules.Attacker).refuses("C4", "move A1 1:mount=A2.1", "board A1 A2")
	r := beside().orders("A2", rules.Advance).in(rules.Moving, rules.Attacker)
	r.do("move A1 1:mount=A2.1")
	r.refuses("C3", "move A2 1:34.1,10")
	r.do("move A2 1:34,10")
	same(t, "the passenger", r.unit("A1", 1).At, pt(34, 10))
	r.with(func() { r.Hit(r.index("A2", 1), rules.Shot, rules.None) }, 4)
	same(t, "out of the wreck", r.unit("A1", 1).Place, rules.Standing)

	r = beside().in(rules.Moving, rules.Attacker)
	r.do("order A1 march")
	r.do(r.Text(r.entry("board A1 A2")))
	same(t, "aboard", r.places("A1"), slices.Repeat([]rules.Place{rules.Aboard}, 4))
	same(t, "the carriers' orders", r.det("A2").Order, rules.March)
	r.do("move A2 40,14")
	r.with(r.BeginTurn, 6)
	r.ReadyToMove(0)
	r.ReadyToMove(1)
	r.in(rules.Moving, rules.Attacker).do("move A1 40,14 dismount")
	same(t, "set down", r.places("A1"), slices.Repeat([]rules.Place{rules.Standing}, 4))
}

func TestC11MinesAttackOnceATurnForEachMinefield(t *testing.T) {
	r := skirmish(t, "", tanks, rifles).file("A1", 10, 10).in(rules.Moving, rules.Attacker)
	for _, x := range []float64{15, 22} {
		r.Works = append(r.Works, rules.NewWork(&rules.Action{Verb: rules.DoMinefield, At: pt(x, 10), Bearing: 90, Length: 15 * rules.Cm}))
	}
	r.do("move A1 1:23,10;16,10", 5, 5)
}

func TestC12WireNeedNotBeInTheZone(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).conceal("", 22, 60).in(rules.Fortifying, rules.Defender)
	r.allows("wire 12,60 90 10")
	r.refuses("Z2", "trench 12,60 90 10")
}

func TestC15SkimmersTestWhereTheyStart(t *testing.T) {
	r := skirmish(t, strip("marsh"), skimmers, rifles).file("A1", 16, 10).in(rules.Moving, rules.Attacker)
	r.do("move A1 1:40,10 2:40,13", 1, 2, 2)
	same(t, "places", [2]table.Point{r.unit("A1", 1).At, r.unit("A1", 2).At}, [2]table.Point{pt(16, 10), pt(40, 13)})
}
