package acw

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
)

func TestA1RollOffAndDeployment(t *testing.T) {
	d, _ := rollOffDrill(t, "line regiment | cannon | officer", "line brigade")
	d.do("roll", faces(3, 3, 2, 5)).awaits(1, rules.Choosing)
	d.try().do("first").awaits(1, rules.Deploying)
	d.do("second").awaits(0, rules.Deploying).
		refuse("deploy line1 36,10.51", rules.ErrZone).refuse("deploy line1 36,10.5 0", rules.ErrZone).refuse("deploy line1 1.99,5", rules.ErrZone).
		refuse("deploy line1 36,40", rules.ErrZone).refuse("deploy line4 36,5", rules.ErrNotYours).refuse("leave line1", rules.ErrHasRoom).
		do("deploy line1 36,10.5").at(1, "36,10.5 90").awaits(1, rules.Deploying).
		refuse("deploy line4 36,37.49", rules.ErrZone).do("deploy line4 36,37.5").at(4, "36,37.5 270").
		refuse("deploy line1 10,5", rules.ErrDeployed).refuse("deploy cannon2 39.99,10", rules.ErrCrowded).
		do("deploy officer3 5,5 45").at(3, "5,5 45").awaits(0, rules.Deploying).
		do("deploy cannon2 40,10").awaits(0, rules.Moving)
}

func TestA1AUnitWithNoRoomIsLeftOut(t *testing.T) {
	d, _ := rollOffDrill(t, "line brigade | cannon", "officer", "table: [12, 32]")
	d.do("roll", faces(6, 1)).do("first").do("deploy cannon2 6,2").do("deploy officer3 6,30")
	if d.Menu() != 1 || d.Text(0) != "leave line1" {
		t.Fatalf("the menu has %d entries, from %q", d.Menu(), d.Text(0))
	}
	d.do("leave line1").shows(1, 0, rules.Routs).awaits(0, rules.Moving)
}

func TestA2TurnSequence(t *testing.T) {
	d := newDrill(t, "line regiment 20,20 | line regiment 40,20", "line regiment 20,30 | line regiment 40,30", "turns: 1")
	d.refuse("shoot line2 line4", env.Refuse("A2", `"shoot" is not an action of the move phase`)).
		do("charge line1 line3").do("halt line2").awaits(0, rules.Shooting).
		do("hold line2").awaits(0, rules.Fighting).
		do("fight line3", all(12, 1), snakeEyes).awaits(1, rules.Moving).
		pass().awaits(env.Nobody, rules.Over)
}

func TestA2Victory(t *testing.T) {
	// The dearer army costs 200, so a lead of 10 wins and one of 9 does not.
	const south, north = "line regiment 20,20; points: 150 | officer 60,5", "line company 60,40 | officer 5,40"
	for _, c := range []struct {
		name, objectives string
		taken            [2]int
		want             env.Result
	}{
		{"a lead of a twentieth", "[]", [2]int{50, 60}, env.Win(1, "points")},
		{"a smaller lead", "[]", [2]int{59, 50}, env.Win(env.Nobody, "too close")},
		{"an objective at 3 inches", "[{at: [25, 20], points: 60}]", [2]int{0, 50}, env.Win(0, "points")},
		{"an objective further off", "[{at: [25.01, 20], points: 60}]", [2]int{0, 50}, env.Win(1, "points")},
		{"an officer holds nothing", "[{at: [60, 5], points: 60}]", [2]int{}, env.Win(env.Nobody, "too close")},
	} {
		d := newDrill(t, south, north, "turns: 1", "objectives: "+c.objectives)
		d.Taken = c.taken
		if got := d.pass().pass().awaits(env.Nobody, rules.Over).Result(); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
	if d := newDrill(t, "line company 20,20", "line company 20,24", "objectives: [{at: [20, 21], points: 9}]"); d.Held() != [2]int{} {
		t.Errorf("a contested objective scores %v", d.Held())
	}
	d := newDrill(t, "line company 20,20", "cannon 20,24").do("charge 1 2").do("fight 2", all(30, 1), boxcars).do("stay 1")
	if got := d.awaits(env.Nobody, rules.Over).Result(); got != env.Win(0, "destroyed") || d.Taken != [2]int{85, 0} {
		t.Errorf("routing the last enemy gives %v and %v", got, d.Taken)
	}
}

func TestA3Orders(t *testing.T) {
	d := newDrill(t, "line regiment 20,10 | officer 60,10", "line regiment 20,35")
	for text, want := range map[string]string{
		"halt line1": "20,10 90", "advance line1 5": "20,15 90", "advance line1 2 right 90 3": "23,12 0",
		"advance line1 left 90 5": "15,10 180", "advance line1 5 left 30": "20,15 120", "double line1 10": "20,20 90",
		"sidestep line1 left 2.5": "17.5,10 90", "sidestep line1 right 1.37": "21.37,10 90", "back line1 2.5": "20,7.5 90",
		"face line1 right 170": "20,10 280", `Advance  LINE1 4"`: "20,14 90",
	} {
		d.try().do(text).at(1, want).refuse("halt line1", rules.ErrOrdered)
	}
	for _, text := range []string{"advance 1 5.01", "advance 1 3 left 9 2.01", "double 1 10.01", "sidestep 1 left 2.51", "back 1 2.51"} {
		d.refuse(text, rules.ErrTooFar)
	}
	d.refuse("advance 1 left 91 1", rules.ErrPivot).refuse("double 1 left 9 5", env.Refuse("", `"left" is not a length`))
	d.do("double line1 10").do("end").awaits(1, rules.Moving)
	newDrill(t, "line regiment 20,10 | line regiment 30,15", "line regiment 20,35").
		do("double line1 10").do("end").refuse("shoot line1 line3", rules.ErrDoubled)
}

func TestA3FriendsMayBePassedButNotEnemiesOrTheEdge(t *testing.T) {
	newDrill(t, "line company 20,10 | line company 20,13", "officer 60,40").do("double line1 10").at(1, "20,20 90")
	newDrill(t, "line company 20,10", "line company 20,13").refuse("double line1 10", rules.ErrEnemyInWay)
	newDrill(t, "line company 3,1", "officer 60,40").refuse("sidestep line1 left 1.01", rules.ErrOffTable).refuse("face line1 left 45", rules.ErrOffTable)
}

func TestA4Charge(t *testing.T) {
	const charger = "line regiment 20,10 | officer 60,5"
	newDrill(t, charger, "line regiment 21,23").do("charge line1 line3").do("end").at(1, "21,20 90")
	newDrill(t, charger, "line regiment 21,23.01").refuse("charge line1 line3", rules.ErrChargeRange)
	newDrill(t, charger, "line regiment 29,10").refuse("charge line1 line3", rules.ErrChargeSight).refuse("charge line1 officer2", rules.ErrNotEnemy)
	newDrill(t, charger, "line regiment 20,20 | officer 21.8,15").refuse("charge line1 line3 0", rules.ErrChargeBlocked)
	newDrill(t, charger, "line regiment 20,20", "terrain: {kind: pond, at: [20, 15], size: [20, 1]}").refuse("charge line1 line3", rules.ErrImpassable)

	d := newDrill(t, charger, "line regiment 26,19").refuse("charge line1 line3 0", rules.ErrChargeMisses).refuse("charge line1 line3 right 91", rules.ErrPivot)
	d.try().do("charge line1 line3").do("end").at(1, "26,16 90")
	d.do("charge line1 line3 1 right 40").do("end").at(1, "26,16 90")
}

func TestA4TheSideStruckIsWhereTheChampionStarted(t *testing.T) {
	for facing, want := range map[string]string{"270": "20,17 90", "0": "20,16.5 90", "90": "20,17 90", "180": "20,16.5 90"} {
		d := newDrill(t, "line regiment 20,10 | officer 60,5", "line regiment 20,20 "+facing).do("charge line1 line3").do("end").at(1, want)
		if got := d.State.Units[0].StruckSide.String(); got != map[string]string{"270": "front", "0": "right", "90": "rear", "180": "left"}[facing] {
			t.Errorf("a target that faces %s is struck in the %s", facing, got)
		}
	}
}

func TestA4ChargersMoveLast(t *testing.T) {
	d := newDrill(t, "line regiment 20,10 | officer 20,5 | officer 27,15 180", "line regiment 20,22").
		do("charge 1 4").at(1, "20,10 90").awaits(0, rules.Moving)
	d.refuse("advance 2 5", rules.ErrCrowded).refuse("advance 3 7", rules.ErrChargersWay).refuse("double 2 14", rules.ErrChargersWay).
		do("double 3 12").at(1, "20,10 90").do("halt 2").at(1, "20,19 90")
	// A charger hides its target from the unit behind it, since it has not left when that one is ordered.
	newDrill(t, "line brigade 20,14 | cavalry troop 20,10", "line brigade 20,22").do("charge 1 3").refuse("charge 2 3", rules.ErrChargeSight)
}

func TestA4EveryChargerNeedsRoom(t *testing.T) {
	newDrill(t, "line brigade 4,10", "line regiment 2,20").refuse("charge line1 line2", rules.ErrNoRoom)
	newDrill(t, "line company 15,12 | line company 20,12 | line company 25,12", "line regiment 20,20").
		do("charge line2 line4").do("charge line1 line4").refuse("charge line3 line4", rules.ErrNoRoom)
}

func TestA5ChargersShareASide(t *testing.T) {
	newDrill(t, "line regiment 23,10 | line regiment 17,10", "line regiment 20,20").
		do("charge line1 line3").do("charge line2 line3").at(1, "22,17 90").at(2, "18,17 90")
	newDrill(t, "officer 17,10 | officer 23,10", "line brigade 20,20").
		do("charge 1 3").do("charge 2 3").at(1, "18,18 90").at(2, "22,18 90")
	newDrill(t, "line company 15,12 | officer 20,12 | line company 25,12", "line regiment 20,20").
		do("charge 1 4").do("charge 3 4").do("charge 2 4").at(1, "17.33,17.75 90").at(2, "20,18 90").at(3, "22.66,17.75 90")
}

func TestA5OtherUnitsStayApart(t *testing.T) {
	newDrill(t, "line regiment 20,10", "line regiment 20,18").refuse("advance line1 4.01", rules.ErrCrowded).do("advance line1 4")
	newDrill(t, "line brigade 20,10", "line regiment 20,20 | line regiment 25,20").
		do("charge line1 line2").at(1, "20,17 90").at(2, "20,20 270").at(3, "25,21 270")
}

func TestA6WarEngines(t *testing.T) {
	newDrill(t, "cannon 20,10", "line regiment 20,20").
		refuse("double cannon1 1", rules.ErrEngine).refuse("charge cannon1 line2", rules.ErrEngine).do("advance cannon1 4").at(1, "20,14 90")
}

func TestA7DifficultTerrain(t *testing.T) {
	d := newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: {kind: field, at: [20, 13], size: [12, 4]}")
	d.refuse("advance 1 2.51", rules.ErrSlowed).refuse("double 1 5.01", rules.ErrSlowed).refuse("back 1 1.26", rules.ErrSlowed)
	d.try().do("double 1 5").at(1, "20,15 90")
	d.do("charge 1 2").do("fight 2", hits(2, 12, 5), all(2, 4), snakeEyes).shows(2, 2, rules.Steady)
}

func TestA7Obstacles(t *testing.T) {
	const fence, wall, field = "{kind: fence, at: [20, 14], size: [12, 0.5]}", "{kind: wall, at: [20, 22], size: [12, 0.5]}", "{kind: field, at: [20, 17], size: [9, 2]}"
	newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: "+fence).refuse("double 1 6", rules.ErrObstacle).do("advance 1 5")
	for _, terrain := range []string{fence, wall, "[" + fence + "," + wall + "," + field + "]"} {
		newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: "+terrain).
			do("charge 1 2").do("fight 2", hits(3, 12, 5), all(3, 4), snakeEyes).shows(2, 3, rules.Steady)
	}
}

func TestTextThatIsNoActionSaysWhatToWrite(t *testing.T) {
	d := newDrill(t, "line regiment 20,10", "cannon 20,35")
	for text, want := range map[string]string{
		"": "action", "advnce line1 5": `"advance"`, "halt lime1": `"line1"`, "halt 3": "unit", "halt line1 now": "not expected",
		"sidestep line1 2": "write sidestep UNIT left|right INCHES", "back line1 -2": "negative", "face line1 left 1.5": "degrees",
	} {
		if err := d.Play(text, new(env.FixedDice), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mention of %s", text, err, want)
		}
	}
}
