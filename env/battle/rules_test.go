package battle

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

func TestB1SidesBuyInSecret(t *testing.T) {
	g := newGame(t, testScenario(""))
	if events := g.play("buy Tank"); !g.Private() || len(events) != 1 || events[0].SeenBy(1) || !events[0].SeenBy(0) {
		t.Errorf("a purchase is not private: %v", events)
	}
	g.playAll("buy jet", "BUY  Jet")
	g.refuses("B1", "buy jet", "buy battleship", "deploy tank at c3", "end")
	g.playAll("buy mg team", "buy rocketeer")
	g.refuses("B1", "buy rocketeer") // 100 is left.
	g.playAll("buy jeep", "done")
	g.decides(1)
	g.Hide(1)
	if sides := g.View().(rules.View).Sides; sides[0].Money != nil || sides[0].Reserve != nil || *sides[1].Money != 1000 {
		t.Errorf("Red sees %+v", sides)
	}

	g = deployment(t, "", []string{"tank", "rifleman"}, []string{"rifleman"})
	events := g.play("deploy tank at c3")
	g.Hide(1)
	if v := g.View().(rules.View); len(v.Units) != 1 || v.Units[0].Card != "Tank" || !events[0].SeenBy(1) {
		t.Errorf("Red learns of %v and %v, want the tank alone", v.Units, events)
	}
}

func TestB2RollOffs(t *testing.T) {
	g := newGame(t, testScenario(""))
	g.playAll("done", "done")
	g.refuses("B2", "first")
	g.play("roll", 3, 3, 2, 5)
	g.decides(1)
	g.play("second")
	g.play("roll", 4, 4, 6, 6, 1, 2)
	g.decides(1)
	g.refuses("B2", "start j10")
	g.play("start c3")
	g.refuses("B2", "start c3")
	g.play("start r18")
	g.decides(0)
	if sides := g.View().(rules.View).Sides; sides[0].Start != "r18" || sides[1].Start != "c3" {
		t.Errorf("the sides are %+v", sides)
	}
}

func TestB3SidesDeployInTurnWithinHalfSpeed(t *testing.T) {
	g := deployment(t, "d3", []string{"tank", "rifleman", "mg-team"}, []string{"rifleman"})
	g.refuses("B3", "deploy tank at g3", "deploy rifleman at f3", "deploy jeep at c3", "deploy tank", "done")
	g.refuses("B4", "deploy tank at d3")
	g.play("deploy tank at e4")
	g.decides(1)
	g.playAll("deploy rifleman at p16", "deploy rifleman at e5", "done")
	g.refuses("B4", "deploy mg-team at e5")
	g.playAll("deploy mg-team at b2", "done")
	if g.decides(0); g.Round != 1 {
		t.Errorf("it is round %d", g.Round)
	}
}

func TestB3HalfSpeedIsNeverExceeded(t *testing.T) {
	g := deployment(t, "", []string{"mg-team", "tank", "rocketeer"}, []string{"rifleman"})
	g.refuses("B3", "deploy mg-team at e3", "deploy tank at f3", "deploy rocketeer at d3")
	g.playAll("deploy mg-team at d3", "deploy rifleman at r18", "deploy tank at e3", "done", "deploy rocketeer at c3")
}

func TestB3TroopDeploysAboardWithinHalfItsOwnSpeed(t *testing.T) {
	g := deployment(t, "", []string{"jeep", "jeep", "rifleman", "mg-team"}, []string{"rifleman"})
	g.playAll("deploy jeep at e3", "deploy rifleman at r18", "deploy jeep at g3", "done")
	g.refuses("B3", "deploy rifleman in 3", "deploy mg-team in 1")
	g.play("deploy rifleman in 1")
	g.shows("4 in 1 12")
}

// hemmedIn leaves c3 as the only room for a unit of Speed 1.
const hemmedIn = "b2-d2, b3, d3, b4-d4"

func TestB3UnitWithNoRoomEntersLater(t *testing.T) {
	g := deployment(t, hemmedIn, []string{"helicopter", "rocketeer"}, []string{"rifleman"})
	g.playAll("deploy helicopter at c3", "deploy rifleman at r18", "done", "done", "1 move h3")
	g.refuses("B3", "deploy rocketeer at c3")
	g.playAll("end", "end")
	g.refuses("B3", "1 move h4", "end")
	g.refuses("B9", "deploy rocketeer in 1")
	g.playAll("deploy rocketeer at c3", "1 move h4")
	g.shows("3 c3 12")
}

func TestB4EachUnitMovesOnceAndAttacksOnce(t *testing.T) {
	g := position(t, "", "rifleman at c3, rifleman at f5", "tank at j5, rifleman at t20")
	g.refuses("B4", "1 move h3", "1 move f5", "3 move j6", "1 attack 2", "1 move u3", "9 hold")
	g.play("2 attack 3", 1, 1)
	g.play("1 move g7 attack 3", 1, 1)
	g.play("2 move b1")
	g.shows("1 g7 12", "2 b1 12")
	g.refuses("B4", "1 move g6", "1 attack 3", "1 hold")
	g.play("end")
	g.decides(1)
	g.playAll("4 hold")
	g.refuses("B4", "4 move t19")
	g.playAll("end", "1 move g6")
	if g.Round != 2 {
		t.Errorf("it is round %d", g.Round)
	}
}

func TestB4ObstaclesBlockGroundMovementAndFire(t *testing.T) {
	g := position(t, "d1-d6", "rifleman at c3, mg-team at c6", "rifleman at e3, rifleman at f9")
	g.refuses("B4", "1 move d3", "1 move e2", "1 attack 3", "2 attack 3")
	g.play("2 attack 4", 1, 1) // The line only touches the corner of d6.
	g.play("2 move e6")

	g = position(t, "a2-f2", "rifleman at a1, rifleman at b1", "rifleman at d1")
	g.refuses("B4", "1 move e1")
	g.play("1 move c1")
}

func TestB5ReachIsTheLowerOfRangeAndSight(t *testing.T) {
	g := position(t, "", "tank at a1, rifleman in 1, rifleman at a2", "rifleman at h1, rifleman at g7, rifleman at f7")
	g.refuses("B5", "1 attack 4", "3 attack 5") // Range 7 with Sight 6, and range 5 with Sight 6.
	g.play("1 attack 5", 1, 1)
	g.play("3 attack 6", 1, 1)
}

func TestB6HitMustBeatDefence(t *testing.T) {
	g := position(t, "", "rifleman at a1, rifleman at a2", "rifleman at c1")
	g.play("1 attack 3", 3, 3) // 6+1 only equals Defence 7.
	g.shows("3 c1 12")
	g.play("2 attack 3", 3, 4, 1, 1)
	g.shows("3 c1 9")
}

func TestB7DamageIsAFreshRoll(t *testing.T) {
	g := position(t, "", "mg-team at a1, mg-team at a2, rifleman at a3", "rifleman at c1, rifleman at t20")
	g.play("1 attack 4", 6, 6, 2, 3)
	g.shows("4 c1 5")
	g.play("2 attack 4", 3, 3, 1, 2)
	g.shows("4 disabled 0")
	g.refuses("B7", "3 attack 4")
	g.playAll("3 move c1", "end")
	g.refuses("B7", "4 move c2")
}

func TestB7OccupantsAreSetDownOrLost(t *testing.T) {
	g := position(t, "s19-t19", "helicopter at q17, helicopter at q18, helicopter at q16",
		"jeep at t20, rifleman in 4, rifleman in 4, helicopter at m13, rifleman in 7, jeep at m18, rifleman in 9")
	g.State.Units[3].HP, g.State.Units[6].HP, g.State.Units[8].HP = 1, 1, 1
	g.play("1 attack 4", 6, 6, 1, 1)
	g.shows("4 disabled 0", "5 s20 12", "6 disabled 0")
	g.play("2 attack 7", 6, 6, 1, 1)
	g.shows("7 disabled 0", "8 disabled 0")
	g.play("3 attack 9", 6, 6, 1, 1)
	g.shows("10 n17 12")
}

func TestB8VehiclesNeedCrews(t *testing.T) {
	g := position(t, "", "jeep at a1, jeep at a2, rifleman in 2, jeep at a3, rifleman in 4, jeep at a4, rifleman in 6, rifleman in 6", "rifleman at e1")
	g.refuses("B8", "1 move b1", "1 attack 9", "2 move b2 attack 9")
	g.play("2 move b2")
	g.play("4 attack 9", 1, 1)
	g.refuses("B8", "2 attack 9", "4 move b3")
	g.play("6 attack 9", 1, 1)
	g.play("6 move b4")
}

func TestB9InfantryRide(t *testing.T) {
	g := position(t, "", "tank at c3, rifleman in 1, rifleman at d4, rifleman at b2, helicopter at a2, jeep at a3, rifleman at e3", "rifleman at h3, jeep at f3")
	g.refuses("B9", "7 enter 1", "6 enter 5", "7 enter 9", "3 enter 7", "2 leave e4", "3 leave d5", "2 attack 8", "2 move c4")
	g.play("3 enter 1")
	g.refuses("B9", "4 enter 1", "3 leave d4")
	g.refuses("B4", "2 leave b2")
	g.playAll("4 enter 5", "2 leave d3")
	g.refuses("B9", "2 enter 1")
	g.play("2 move g5 attack 8", 1, 1) // Leaving is free.
	g.playAll("5 move h7", "end")
	g.refuses("B9", "8 attack 4")
	g.playAll("end", "4 leave h8", "begin")
	g.refuses("B9", "3 leave c4")
	g.shows("3 in 1 12", "4 h8 12")

	g = deployment(t, "", []string{"jeep", "rifleman"}, []string{"rifleman"})
	g.play("deploy jeep at e5")
	g.refuses("B9", "deploy rifleman in 1")
	g.playAll("deploy rifleman at r18", "deploy rifleman in 1")
	g.shows("3 in 1 12")
}

// airlift returns a game on a map 16 squares wide, in which Blue's rifleman 3 has deployed in its transport plane 1.
func airlift(t *testing.T, red string) game {
	t.Helper()
	g := newGame(t, strings.Replace(testScenario(""), "starts: [c3, r18]", "width: 16, starts: [c3, n18]", 1))
	g.playAll("buy transport-plane", "buy rifleman", "buy rifleman", "done", "buy "+red, "done")
	g.play("roll", 6, 1)
	g.play("first")
	g.play("roll", 6, 1)
	g.playAll("start c3", "start n18", "deploy transport-plane", "deploy "+red+" at n18", "deploy rifleman in 1", "done")
	g.playAll("deploy rifleman at a1", "done")
	return g
}

func TestB9TroopsRideInFlybyAircraft(t *testing.T) {
	g := airlift(t, "rifleman")
	g.refuses("B9", "3 leave o8", "3 leave e3", "4 enter 1")
	g.playAll("1 fly a8 p8")
	g.refuses("B9", "3 leave o8")
	g.playAll("end", "end")
	g.refuses("B9", "3 leave c3", "3 leave n8")
	g.playAll("3 leave o8", "3 move p8", "1 fly b20 b1", "end", "end") // The next flight may follow any line.
	g.refuses("B9", "3 enter 1")
	g.playAll("4 enter 1", "end", "end", "4 leave b1") // The aircraft does not occupy its berth.
	g.shows("3 p8 12", "4 b1 12")

	g = airlift(t, "rifleman")
	g.playAll("3 leave c3", "end", "end", "3 enter 1") // Until it flies, its berth is the starting square.
}

func TestB9TroopsAreLostWithAFlybyAircraft(t *testing.T) {
	g := airlift(t, "mg-team")
	g.State.Units[0].HP = 4
	g.play("1 fly a13 p13", 6, 6, 1, 1)
	g.shows("1 disabled 0", "3 disabled 0")
	g.playAll("end", "end", "4 move b2", "end", "end")
	g.refuses("B9", "4 enter 1")
}

func TestB10HoveringAircraft(t *testing.T) {
	g := position(t, "d1-e20", "helicopter at a3", "rifleman at g3, mg-team at g4, rocketeer at g5, tank at g6, rifleman in 5")
	g.refuses("B4", "1 move g3", "1 move j3")
	g.play("1 move d3 attack 2", 1, 1)
	g.play("end")
	g.refuses("B10", "2 attack 1", "5 attack 1", "5 attack 1 with shell")
	g.play("3 attack 1", 4, 4, 1, 1)
	g.play("4 attack 1", 3, 3, 1, 1)
	g.playAll("end", "1 move l3")
	g.shows("1 l3 15")
}

func TestB11FlybyCrossesTheMapAndAttacksOnce(t *testing.T) {
	for _, line := range []string{"a8 t8", "t12 a12", "h1 h20", "l20 l1", "a1 t20", "t1 a20"} {
		g := position(t, "i9-k9, i10, k10, i11-k11", "jet, rifleman at a1", "rifleman at j10")
		g.play("1 fly "+line+" attack 3", 2, 1, 1, 1)
		g.shows("1 off the map 20", "3 j10 5")
		g.refuses("B11", "1 fly a8 t8")
	}
	g := position(t, "", "jet, rifleman at a1", "rifleman at j10")
	g.refuses("B11", "1 fly a8 s8", "1 fly b8 t8", "1 fly a8 t9", "1 fly a1 a1", "1 fly a3 c1", "1 fly e1 t16", "1 move a2", "1 attack 3", "2 fly a1 t1", "1 fly a8 t8 attack 3 from j9")
	g.refuses("B5", "1 fly a7 t7 attack 3", "1 fly a8 t8 attack 3 from g8")
	g.play("1 fly a7 t7")
}

func TestB12FreeAttacks(t *testing.T) {
	const red = "rifleman at j10, rocketeer at k10, rocketeer at l10, mg-team at a20, jeep at j12, jeep at c12, mg-team in 8"
	g := position(t, "", "jet, rifleman at a1", red)
	var story []string
	// The crewed jeep fires on a8, and rocketeer 4 on h8, just before the attack. Rocketeer 5 fires on i8.
	for _, e := range g.play("1 fly a8 t8 attack 3", 1, 1, 3, 4, 1, 1, 6, 6, 6, 6, 1, 1) {
		story = append(story, e.Kind)
	}
	if got, want := strings.Join(story, ", "), "fly, free attack, free attack, attack, disabled, free attack"; got != want {
		t.Errorf("the flight goes %s, want %s", got, want)
	}
	g.shows("1 off the map 14", "3 disabled 0")
	g.play("end")
	g.refuses("B12", "4 attack 1")

	g = position(t, "", "jet, rifleman at a1", red)
	g.play("1 fly a8 t8 attack 3", 6, 6, 6, 6, 6, 6, 1, 1)
	g.shows("1 disabled 0", "3 j10 12")
}

func TestB12OneFreeAttackATurn(t *testing.T) {
	g := position(t, "", "jet, jet, rifleman at a1", "mg-team at j10")
	g.play("1 fly a8 t8", 4, 5, 1, 1)
	if odds := g.Odds("2 fly a8 t8"); odds[0].Value != 0 {
		t.Errorf("the second jet has %v", odds)
	}
	g.playAll("2 fly a8 t8", "end")
	g.play("4 move j9") // The free attack has cost it nothing.
	g.playAll("end", "1 fly a1 t1")
	g.play("2 fly a8 t8", 4, 5, 1, 2)
	g.shows("1 off the map 16", "2 off the map 15")
}

func TestB13WeaponsAndBlast(t *testing.T) {
	g := position(t, "", "tank at a1, rifleman in 1, rifleman in 1, rifleman at d4",
		"rifleman at e5, jeep at f5, rifleman in 6, helicopter at e6, rifleman at g5")
	g.State.Units[5].HP = 1
	g.refuses("B13", "1 attack 5 with laser")
	g.play("1 attack 5 with shell", 1, 1, 6, 6, 1, 1, 6, 6, 1, 1)
	g.shows("5 e5 12", "4 d4 8", "6 disabled 0", "7 f6 12", "8 e6 25", "9 g5 12")
	g.refuses("B4", "1 attack 5 with cannon")
	g.playAll("end", "end")
	g.play("1 attack 5 with cannon", 1, 2, 1, 1)
	g.shows("5 e5 5", "4 d4 8")
}

func TestB14SideWithNothingThatFightsLoses(t *testing.T) {
	g := position(t, "", "mg-team at a1", "rifleman at c1, tank at t20, jet")
	g.play("1 attack 2", 6, 6, 6, 6)
	g.ends(0, "wiped out")
	g.refuses("B14", "end")

	for _, survivor := range []string{"helicopter at t20", "tank at t20, rifleman in 3"} {
		g = position(t, "", "mg-team at a1", "rifleman at c1, "+survivor)
		g.play("1 attack 2", 6, 6, 6, 6)
		g.decides(0)
	}

	g = deployment(t, "", []string{"jet"}, []string{"rifleman"})
	g.playAll("deploy jet", "deploy rifleman at r18", "done", "done")
	g.ends(1, "wiped out")
	g = deployment(t, "", nil, nil)
	g.playAll("done", "done")
	g.ends(env.Nobody, "wiped out")
}

func TestB14TroopsAboardAFlybyAircraftDoNotKeepASideInTheGame(t *testing.T) {
	g := position(t, "", "mg-team at a1", "rifleman at c1, transport-plane, rifleman in 3, rifleman in 3")
	g.play("1 attack 2", 6, 6, 6, 6)
	g.ends(0, "wiped out")

	g = position(t, "", "transport-plane, rifleman at c3", "rifleman at t20")
	g.play("2 enter 1")
	g.ends(1, "wiped out")

	g = deployment(t, "", []string{"transport-plane", "rifleman"}, []string{"rifleman"})
	g.playAll("deploy transport-plane", "deploy rifleman at r18", "deploy rifleman in 1", "done", "done")
	g.ends(1, "wiped out")
}

func TestB14SurvivingCostWinsAfterThirtyRounds(t *testing.T) {
	for red, winner := range map[string]env.Seat{"mg-team at t20": 0, "rocketeer at t20": 1, "rifleman at t20, rifleman at t19": env.Nobody} {
		g := position(t, "", "rifleman at a1, rifleman at a2, tank at a3", red)
		g.Disable(&g.State.Units[2], &g.State.Units[2], "", nil)
		g.State.Units[0].HP = 1
		for range 2 * 30 {
			g.play("end")
		}
		g.ends(winner, "surviving cost")
	}
}
