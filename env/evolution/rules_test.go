package evolution

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

// line is five men in a row at y = 30, with the leader in the middle.
const line = "20,30 18,30 19,30 21,30 22,30"

func TestE1ArmiesAreAboutEqualOnATableOf72By48(t *testing.T) {
	for north, warns := range map[string]bool{"1,1 2,1": false, "tank@1,1": true} {
		text, _ := sketch("", [2]string{"1,1 2,1", north})
		scenario, err := load(New(nil), text)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "a warning of points", strings.Contains(strings.Join(scenario.Info().Warnings, ""), "E1"), warns)
		equal(t, "the table", scenario.Start().(*state).Table.Max.String(), "72,48")
	}
}

func TestE2TheWinnerOfTheRollOffChoosesTheOrder(t *testing.T) {
	begin(t, "", "1,1", "1,1").play("roll", 3, 3, 2, 5).asks(rules.ChoosingOrder, 1).play("first").asks(rules.Deploying, 1)
	p := begin(t, "", "1,1", "1,1").play("roll", 2, 5).play("second").asks(rules.Deploying, 0)
	p.play("deploy 2 at 50,5").play("deploy 1 at 20,5").asks(rules.Deploying, 1)
	p.play("deploy 3 at 20,40").play("deploy 4 at 50,40").asks(rules.Acting, 0)
}

func TestE3DeploymentIsWithin12OfTheEdgeAnd24FromTheEnemy(t *testing.T) {
	p := begin(t, "terrain: {kind: rock, at: [40, 5], size: [4, 4]}", "1,1 2,1", "1,1").play("roll", 6, 1).play("first")
	p.refuses("E3", "deploy 1: 1 at 10,11.51; 2 at 12,5").refuses("E3", "deploy 1: 1 at 10,5; 2 at 10.9,5")
	p.refuses("E3", "deploy 1: 1 at 40,5; 2 at 44,5").refuses("E3", "deploy 1: 1 at 10,5").refuses("E3", "withhold 1")
	p.refuses("E20", "deploy 1: 1 at 10,5; 2 at 17.1,5").refuses("E3", "deploy 3 at 10,40")
	p.play("deploy 1: 1 at 10,11.5; 2 at 17,11.5 facing 45")
	equal(t, "the facing", p.model(1, 2).Facing, 45)

	shallow := begin(t, "table: [72, 40]", "1,1", "1,1")
	equal(t, "the gap between the zones", shallow.Zones.Gap(), 24*table.Inch)
}

func TestE3AUnitWithNoRoomLeftIsWithheld(t *testing.T) {
	const strip = "table: [13, 12]\ndeployment: {depth: 4, gap: 0}"
	p := begin(t, strip, "tank@0,0|tank@0,0|tank@0,0$", "1,1 1,1$").play("roll", 6, 1).play("first")
	p.play("deploy 1: 1 at 3,2").play("deploy 2: 1 at 9.5,2")
	equal(t, "the only entry", p.Text(0), "withhold 3")
	p.play("withhold 3").lives(3, "").asks(rules.Deploying, 1)
}

func TestE4EachUnitTakesTwoActionsInItsSidesTurn(t *testing.T) {
	p := arrange(t, "", "10,10|30,10", "50,40")
	p.refuses("E4", "ready 4").play("move 2 to 30,14").refuses("E4", "ready 1").play("ready 2").refuses("E4", "ready 2")
	p.play("ready 1").play("move 1 to 10,12").asks(rules.Acting, 0).play("hold 3").asks(rules.Acting, 1)
	equal(t, "the turn", p.passes().asks(rules.Acting, 0).Turn, 2)
}

func TestE5MoveFollowsAnyPathAndTerrainHalvesIt(t *testing.T) {
	const ground = "terrain: [{kind: wood, at: [10, 14], size: [4, 6]}, {kind: building, at: [32, 10], size: [2, 2]}]"
	p := arrange(t, ground, "10,10|30,10|50,10 52,10|1,20", "50,12")
	p.refuses("E5", "move 1: 1 to 14.01,10").refuses("E5", "move 1: 1 to 10,7.9 12,7.9").refuses("E5", "move 1: 1 to 10,12.01")
	p.refuses("E5", "move 2: 1 to 34,10").refuses("E5", "move 4: 1 to 0.4,20")
	p.refuses("E5", "move 3: 1 to 50,13.5").refuses("E5", "move 3: 1 to 51.5,10")
	p.play("move 1: 1 to 10,8 12,8 facing 200").play("move 1: 1 to 12,10").play("move 3: 1 to 53.5,10")
	equal(t, "the place", p.model(1, 1).At.String(), "12,10")

	p = arrange(t, ground, "10,10", "50,40").play("move 1 to 10,30")
	equal(t, "the shorthand's place in a wood", p.model(1, 1).At.String(), "10,12")
}

func TestE6ReadyLastsUntilTheModelMoves(t *testing.T) {
	p := arrange(t, "", "gunner@20,10 bomber@21,10", line).refuses("E6", "shoot 1 at 20,30: 2 mortar")
	p.play("ready 1").play("shoot 1 at 20,30", 1, 1, 1, 1, 1).passes().passes()
	p.play("move 1: 2 to 22,10").play("shoot 1 at 20,30", 1, 1, 1, 1)
}

func TestE7AModelFiresOneWeaponIntoAFireZoneThatItSees(t *testing.T) {
	const screen = "terrain: {kind: building, at: [14, 14], size: [4, 2]}"
	p := arrange(t, screen, "hunter@18,10 12,10|14,11", line)
	p.refuses("E7", "shoot 2 at 14,30").refuses("E7", "shoot 1 at 20,30: 2 rifle").refuses("E7", "shoot 1 at 80,30")
	// Only the man at 22,30 has his base in this zone, and only the hunter sees its centre.
	p.play("shoot 1 at 28.5,30 with rifle", 6).lives(4, "1 2 3 4")
	p.declines().play("shoot 1 at 28.5,30").lives(4, "1 2 3 4")
}

func TestE8OtherUnitsObscureAndSolidTerrainBlocks(t *testing.T) {
	arrange(t, "", "20,10 20,12", "20,30").play("shoot 1 at 20,30: 2 none", 4, 1).lives(3, "")
	arrange(t, "", "20,10|20,12", "20,30").play("shoot 1 at 20,30", 4).lives(4, "1")
	arrange(t, "", "20,10|20,12", "20,30").play("shoot 1 at 20,30", 6).lives(4, "")
	arrange(t, "terrain: {kind: scrub, at: [20, 20], size: [4, 4]}", "20,10", "20,30").play("shoot 1 at 20,30", 4).lives(3, "1")
	arrange(t, "terrain: {kind: rock, at: [20, 20], size: [2, 2]}", "20,10", "20,30").play("shoot 1 at 25,30").lives(3, "1")
}

func TestE9CoverAddsToTargetAndKill(t *testing.T) {
	const wall, wood = "terrain: {kind: wall, at: [20, 29.3], size: [6, 0.4]}", "terrain: {kind: wood, at: [20, 32], size: [6, 5]}"
	for _, cover := range []string{wall, wood} {
		arrange(t, cover, "20,10", "20,30").play("shoot 1 at 20,30", 5).lives(3, "1")
		arrange(t, cover, "20,10|20,12", "20,30").play("shoot 1 at 20,30", 6, 4).lives(4, "")
		arrange(t, cover, "gunner@20,10", "20,30").play("shoot 1 at 20,30", 6, 1, 5).lives(3, "1")
		arrange(t, cover+"\noptions: {cover: 1}", "gunner@20,10", "20,30").play("shoot 1 at 20,30", 6, 1).lives(3, "")
	}
	// A wall on the far side is no help.
	arrange(t, wall, "20,44", "20,30").play("shoot 1 at 20,30", 6).lives(3, "")
}

func TestE10SightPassesThroughCoverWithinSize(t *testing.T) {
	const wood = "terrain: {kind: wood, at: [20, 20], size: [10, 10]}"
	for _, c := range []struct {
		ground, firer, target string
		want                  rules.Sight
	}{
		{wood, "20,23.5", "20,40", rules.Unchecked}, {wood, "20,23.4", "20,40", rules.Blocked}, {wood, "tank@20,19", "20,40", rules.Unchecked},
		{wood, "20,5", "20,16.5", rules.Covered}, {wood, "20,5", "20,16.6", rules.Blocked}, {wood, "20,5", "20,40", rules.Blocked},
		{"terrain: {kind: hedge, at: [20, 20], size: [10, 0.5]}", "20,5", "20,40", rules.Obscured},
		{"terrain: {kind: hedge, at: [20, 20], size: [10, 0.5]}", "20,19", "20,40", rules.Unchecked},
	} {
		p := arrange(t, c.ground, c.firer, c.target)
		equal(t, c.firer+" sees "+c.target, p.Sight(p.model(1, 1).Eye(), p.model(3, 1).Eye()), c.want)
	}
}

func TestE11TheHighestDieGoesToTheNearestModel(t *testing.T) {
	const firers, file = "20,10 18,10 22,10 24,10", "26,33 14,31 20,30"
	arrange(t, "", firers, file).play("shoot 1 at 20,31", 2, 1, 4, 6, 5).lives(3, "1 2")

	// The man at 20,6 reaches only the nearest, so his die is spare and has nowhere else to go.
	arrange(t, "", "20,10 20,6", "24,32 20,30").play("shoot 1 at 20,31", 6, 6).lives(3, "1")
}

func TestE11TheFirerPlacesSpareDice(t *testing.T) {
	p := arrange(t, "", "20,10 18,10 22,10", "24,32 20,30").play("shoot 1 at 20,31", 5, 4, 5).asks(rules.Placing, 0)
	equal(t, "entries", p.Menu() > 1, true)
	p.refuses("E11", "place 3.1 3.2").refuses("E11", "place 4.1").refuses("E11", "ready 1")
	p.play("place 3.2", 6, 6, 1).lives(3, "1")
}

func TestE12FriendsInTheZoneTakeDice(t *testing.T) {
	arrange(t, "", "20,10|22,27", "20,30").play("shoot 1 at 20,30", 6).lives(2, "").lives(4, "1")
	arrange(t, "", "20,26 22,28", "20,30").play("shoot 1 at 20,30", 6, 1).lives(1, "1 2").lives(3, "")
}

func TestE13KillDestroysAndTargetForcesASave(t *testing.T) {
	for _, c := range []struct {
		rolls []int
		want  string
	}{{[]int{3}, "1"}, {[]int{4, 5}, "1"}, {[]int{5, 4}, ""}, {[]int{6}, ""}} {
		arrange(t, "", "20,10", "20,30").play("shoot 1 at 20,30", c.rolls...).lives(3, c.want)
	}
	arrange(t, "", "hunter@20,10", "tank@20,30").play("shoot 1 at 20,30", 8).lives(3, "")
	p := arrange(t, "", "hunter@20,10 hunter@22,10", "tank@20,30").play("shoot 1 at 20,30: 2 none", 7, 1).lives(3, "1")
	equal(t, "Hits left after a failed save", p.model(3, 1).Left, 1)
	p.declines().play("shoot 1 at 20,30: 1 none", 7, 1).lives(3, "")
}

func TestE14SuppressionCostsActions(t *testing.T) {
	p := arrange(t, "", "20,10 21,10|24,10 25,10", "20,30 22,30")
	equal(t, "after one die", p.play("shoot 1 at 20,30", 2, 1).declines().unit(4).Suppressed, 0)
	equal(t, "after two", p.play("shoot 1 at 20,30", 2, 2).unit(4).Suppressed, 1)
	p.refuses("E14", "shoot 4 at 20,10").declines()
	once := &position{state: p.Copy(nil).(*state), t: t}
	once.passes().play("ready 4").refuses("E4", "ready 4")

	p.play("shoot 2 at 20,30", 2, 2).declines().play("shoot 2 at 20,30", 2, 2).play("move 4 to 20,34")
	equal(t, "after three volleys", p.unit(4).Suppressed, 2)
	p.passes().refuses("E4", "ready 4").passes().passes().play("ready 4").play("ready 4")
}

func TestE15OnlyChargersInContactRoll(t *testing.T) {
	p := arrange(t, "", "20,25 23,22", "20,30 26,30").refuses("E15", "charge 1 at 2").refuses("E15", "charge 1 at 3: 2 to 23,20")
	p.play("charge 1 at 3", 6).lives(3, "2").lives(1, "1 2")
	arrange(t, "", "20,24.8", "20,30").play("charge 1 at 3").lives(3, "1")
}

func TestE15AChargerSharesItsDice(t *testing.T) {
	p := arrange(t, "", "brute@20.5,26", "20,30 21,30").play("charge 1 at 3: 1 to 20.5,29.1").asks(rules.Striking, 0)
	equal(t, "entries", p.Menu() > 1, true)
	p.refuses("E15", "strike 3.1").play("strike 3.1 3.2", 1, 6).lives(3, "1")
}

func TestE16TheSmallerOrTheAttackedIsPushedBack(t *testing.T) {
	p := arrange(t, "", "20,26", "20,30").play("charge 1 at 3: 1 to 20,29", 1).asks(rules.Reacting, 1)
	equal(t, "the attacked", p.model(3, 1).At.String(), "20,32")
	p = arrange(t, "", "20,24", "tank@20,30").play("charge 1 at 3: 1 to 20,27.5", 2)
	equal(t, "the smaller", p.model(1, 1).At.String(), "20,25.5")
	p = arrange(t, "terrain: {kind: rock, at: [20, 32.5], size: [4, 2]}", "20,26", "20,30").play("charge 1 at 3: 1 to 20,29", 2)
	equal(t, "against a rock", p.model(3, 1).At.String(), "20,31")
	p = arrange(t, "", "17,20 24,23", "20,20 22,20").play("charge 1 at 3: 1 to 19,20; 2 to 22,21", 1, 6).lives(3, "1")
	equal(t, "on to the place of the dead", p.model(3, 1).At.String(), "22,20")
}

func TestE17AUnitReactsOnceWithin10OrWhenShotAt(t *testing.T) {
	p := arrange(t, "", "20,15|30,10", "20,30|40,30")
	p.play("move 1: 1 to 20,18.99").asks(rules.Acting, 0).play("move 1: 1 to 20,19").asks(rules.Reacting, 1)
	p.refuses("E17", "charge 4 at 1").refuses("E17", "shoot 4 at 30,10").refuses("E17", "move 5 to 40,34").play("decline 4")
	p.play("shoot 2 at 20,30", 1).play("move 4 to 20,34").asks(rules.Acting, 0)
	p.play("shoot 2 at 40,30", 1).asks(rules.Reacting, 1).play("shoot 5 at 30,10", 1).asks(rules.Acting, 0)

	p = arrange(t, "", "20,22", "20,30").play("ready 1").play("shoot 3 at 20,22", 1).asks(rules.Acting, 0).play("ready 1").asks(rules.Acting, 0)
	p.passes().passes().play("ready 1").asks(rules.Reacting, 1)

	// Fire in reaction can cost the active unit its second action.
	arrange(t, "", "20,22", "20,30").play("ready 1").play("shoot 3 at 20,22", 2).refuses("E4", "ready 1")
}

func TestE18AUnitInCoverReactsBeforeTheDice(t *testing.T) {
	const wall = "terrain: {kind: wall, at: [20, 29.6], size: [6, 0.2]}"
	p := arrange(t, wall, "20,26", "20,30").play("charge 1 at 3").asks(rules.Reacting, 1)
	p.play("shoot 3 at 20,29", 6, 1).lives(1, "").lives(3, "1")
	arrange(t, wall, "20,26", "20,30").play("charge 1 at 3").play("move 3 to 20,34").lives(3, "1").asks(rules.Acting, 0)
	// Cover is no help against the blow itself.
	arrange(t, wall, "20,26", "20,30").play("charge 1 at 3").play("decline 3", 6).lives(3, "")
}

func TestE19AWeaponWithAFacingFiresOnlyIntoIt(t *testing.T) {
	p := arrange(t, "", "tank@20,10", "34,23|8,23").refuses("E19", "shoot 1 at 34,23: 1 hull")
	p.play("shoot 1 at 8,23: 1 hull", 1, 1, 1).declines().play("move 1: 1 facing 45")
	equal(t, "the facing", p.model(1, 1).Facing, table.Angle(45))
}

func TestE20AUnitWithoutItsLeaderLosesTwoActions(t *testing.T) {
	p := arrange(t, "", "20,10", line).play("shoot 1 at 20,30", 6).lives(3, "2 3 4 5")
	p.play("shoot 3 at 20,10", 1, 1, 1, 1).passes().asks(rules.Naming, 1)
	p.refuses("E20", "lead 4.1").play("lead 3.4").refuses("E4", "ready 3").passes().passes().play("ready 3").play("ready 3")
}

func TestE20AModelPushedTooFarIsOutOfCommand(t *testing.T) {
	arrange(t, "", "20,30 26,30", "50,40").refuses("E20", "move 1: 2 to 27.01,30").play("move 1: 2 to 27,30")

	p := arrange(t, "", "27,27", "20,30 27,30").play("charge 1 at 3: 1 to 27,29", 1).passes()
	equal(t, "actions to lose", p.model(3, 2).OutOfCommand, 2)
	p.refuses("E20", "move 3: 2 to 25,32").play("move 3: 1 to 23,32").declines().play("shoot 3 at 27,29", 1)
	equal(t, "actions to lose once fetched", p.model(3, 2).OutOfCommand, 0)
}

func TestE21AnArmyDownToAQuarterIsShattered(t *testing.T) {
	const firers = "20,10 18,10 19,10 21,10 22,10 23,10 17,10"
	p := arrange(t, "", firers, line+" 23,30 24,30 17,30 16,30$").play("shoot 1 at 20,30", 6, 6, 6, 6, 6, 6, 1).declines()
	p.asks(rules.Acting, 0).play("shoot 1 at 20,30", 6, 1, 1, 1, 1, 1, 1)
	equal(t, "the result", p.Result(), env.Win(0, "shattered"))

	p = arrange(t, "", "gunner@20,10|18,30$", "22,30|60,40$").play("shoot 1 at 20,30", 6, 6)
	equal(t, "both at once", p.Result(), env.Win(env.Nobody, "shattered"))
}

func TestE22TransportsCarryModels(t *testing.T) {
	p := arrange(t, "", "carrier@20,10|24,10 20,14|16,10 20,6|24.1,11", "hunter@20,40")
	p.refuses("E22", "board 4 in 1").refuses("E22", "board 1 in 1").refuses("E22", "leave 2 to 20,14")
	p.play("board 2 in 1.1").refuses("E22", "shoot 2 at 20,40").play("hold 2").refuses("E22", "board 3 in 1")
	p.play("move 1 to 20,18").passes()
	wrecked := &position{state: p.Copy(nil).(*state), t: t}
	wrecked.play("shoot 6 at 20,22", 10, 5, 4).lives(1, "").lives(2, "1")
	equal(t, "the passengers are on the table", wrecked.unit(2).Present(), true)

	p.passes().refuses("E22", "leave 2: 1 at 20,22.1; 2 at 17,18").play("leave 2: 1 at 20,22; 2 at 17,18").play("shoot 2 at 20,40", 1, 1)
}

func TestE23ObjectivesAndThenPointsDecideAtTheLimit(t *testing.T) {
	const goals = "turns: 1\nobjectives: [[20, 20], [50, 20]]"
	equal(t, "more models", arrange(t, goals, "20,15.5 21,16", "20,24").passes().passes().Result(), env.Win(0, "objectives"))
	equal(t, "too far", arrange(t, goals, "20,15.4", "50,24").passes().passes().Result(), env.Win(1, "objectives"))
	equal(t, "level", arrange(t, goals, "20,16", "50,24").passes().passes().Result(), env.Win(env.Nobody, "points"))
	p := arrange(t, goals, "20,16", "50,24|20,35").play("shoot 1 at 20,35", 6)
	equal(t, "points", p.passes().passes().Result(), env.Win(0, "points"))
}

func TestPiercingWorsensTheSave(t *testing.T) {
	equal(t, "on a 4", arrange(t, "", "hunter@20,10", "tank@20,30").play("shoot 1 at 20,30", 5, 4).model(3, 1).Left, 1)
	equal(t, "on a 5", arrange(t, "", "hunter@20,10", "tank@20,30").play("shoot 1 at 20,30", 5, 5).model(3, 1).Left, 2)
}

func TestSlowFiresOnceATurnAndNeverInAReaction(t *testing.T) {
	p := arrange(t, "", "hunter@20,10", "hunter@20,30").play("shoot 1 at 20,30: 1 gun", 1).refuses("Slow", "shoot 3 at 20,10: 1 gun")
	p.declines().refuses("Slow", "shoot 1 at 20,30: 1 gun").passes().passes().play("shoot 1 at 20,30: 1 gun", 1)
}

func TestArmouredIsWeakerFromSideAndRear(t *testing.T) {
	for from, least := range map[string]int{"20,10": 8, "40,30": 7, "20,45": 6} {
		arrange(t, "", "hunter@"+from, "tank@20,30").play("shoot 1 at 20,30", least).lives(3, "")
		equal(t, "Hits left after a save", arrange(t, "", "hunter@"+from, "tank@20,30").play("shoot 1 at 20,30", least-1, 6).model(3, 1).Left, 2)
	}
}

func TestE14NobodyIsImmuneButTheUnshakeableWhereAScenarioSaysSo(t *testing.T) {
	const on = "options: {unshakeable: true}"
	for _, c := range []struct {
		settings, card string
		want           int8
	}{{"", "tank", 1}, {on, "tank", 1}, {"", "fort", 1}, {on, "fort", 0}} {
		p := arrange(t, c.settings, "20,10", c.card+"@20,30").play("shoot 1 at 20,30", 2)
		equal(t, c.settings+" on a "+c.card, p.unit(3).Suppressed, c.want)
	}
}

func TestE19SideAndRearWeaponsFireOnlyThere(t *testing.T) {
	p := arrange(t, "", "fort@20,20", "20,8").refuses("E19", "shoot 1 at 20,8: 1 port").refuses("E19", "shoot 1 at 20,8: 1 hull")
	p.play("shoot 1 at 20,8: 1 stern", 6).lives(3, "")
	arrange(t, "", "fort@20,20", "8,20").play("shoot 1 at 8,20: 1 port", 6).lives(3, "")
}

func TestE22BoardingProvokesAShotAtTheTransport(t *testing.T) {
	// The men stand 8" from the enemy, and the carrier more than 10".
	const south, north = "carrier@20,17.5|20,21 21,21", "hunter@20,30"
	p := arrange(t, "", south, north).play("board 2 in 1.1").asks(rules.Reacting, 1)
	equal(t, "shots on the menu", len(p.offered(rules.DoShoot)) > 0, true)
	p.refuses("E17", "shoot 4 at 30,21").play("shoot 4 at 20,17.5", 2)
	equal(t, "the carrier is suppressed", p.unit(1).Suppressed, 1)
	arrange(t, "", south, north).play("board 2 in 1.1").play("move 4 to 20,34").asks(rules.Acting, 0)
	arrange(t, "", "carrier@20,21|20,17.5", north).play("board 2 in 1.1").asks(rules.Acting, 0)
}
