package evolution

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
)

// In a sketch, seat 0 has an initiative modifier of +1 and seat 1 of +3.
const (
	alternating = "options: {alternating: true, command_rule: true}"
	doubled     = "options: {double_suppression: true}"
)

func TestW1CommandDistanceIs4PlusTheModifier(t *testing.T) {
	p := arrange(t, "options: {command_distance: true}", "20,10 24,10", "20,40 26,40")
	p.refuses("E20", "move 1: 2 to 26.01,10").play("move 1: 2 to 26,10").passes()
	p.refuses("E20", "move 3: 2 to 28.01,40").play("move 3: 2 to 28,40")

	scenario, err := load(shipped("world-at-war"), "options: {double_suppression: off}\narmies: [us-infantry, us-infantry]")
	if err != nil || !strings.Contains(strings.Join(scenario.Info().Warnings, ""), "W1") {
		t.Errorf("no warning of W1 without W6: %v", err)
	}
}

func TestW1TheFourteenArmiesShip(t *testing.T) {
	rules := shipped("world-at-war")
	modifiers, mounted, doubles := map[string]int{}, "", map[string]bool{}
	paths, _ := fs.Glob(rules.Files, "armies/*.yaml")
	for _, path := range paths {
		name := strings.TrimSuffix(strings.TrimPrefix(path, "armies/"), ".yaml")
		loaded, err := load(rules, "armies: ["+name+", "+name+"]")
		if err != nil {
			t.Fatal(err)
		}
		s := loaded.Start().(*state)
		if modifiers[name] = s.Armies[0].Initiative; s.Armies[0].Mounted {
			mounted += name + " "
		}
		for _, m := range s.Models {
			for _, w := range m.Weapons {
				if w.Double {
					doubles[w.Name] = true
				}
			}
		}
	}
	if want := map[string]int{
		"british-infantry": 2, "british-carrier": 3, "british-paratrooper": 4, "british-commando": 5,
		"german-grenadier": 2, "german-panzergrenadier": 3, "fallschirmjaeger": 4, "waffen-ss": 5,
		"soviet-infantry": 1, "soviet-motor-rifle": 2, "soviet-tank-desant": 2,
		"us-infantry": 2, "us-armoured-infantry": 3, "us-paratrooper": 4,
	}; !maps.Equal(modifiers, want) {
		t.Errorf("the modifiers are %v", modifiers)
	}
	equal(t, "the mounted armies", mounted, "british-carrier german-panzergrenadier soviet-motor-rifle ")
	equal(t, "weapons with Double Suppression in the field", len(doubles), 17)
}

func TestW2InitiativeSuffersWithTheCommandUnit(t *testing.T) {
	// Seat 1 has no Command unit, so both roll at +1, and a tie is rolled again.
	p := arrange(t, alternating, "!20,10|40,10$", "20,30 21,30$")
	p.play("hold 1").play("hold 3").play("hold 2", 3, 3, 3, 3, 3, 4, 3, 3).asks(rules.ChoosingOrder, 0)

	for volleys, told := range map[int]string{1: "(2D6+0)", 2: "(2D6-1)"} {
		p = arrange(t, alternating, "40,10|!20,10$", "20,30 21,30$").play("hold 1")
		for range volleys {
			p.play("shoot 3 at 20,10", 2, 1).declines()
		}
		if volleys == 1 {
			p.play("hold 3")
		}
		p.log.Events = nil
		p.play("hold 2", 3, 3, 3, 3).asks(rules.ChoosingOrder, 1)
		equal(t, "the penalty is told", strings.HasSuffix(p.log.Events[1].Text, told), true)
	}
}

func TestW3PlayersActivateUnitsInTurn(t *testing.T) {
	p := arrange(t, alternating, "20,22|40,10|50,10$", "20,30 21,30$")
	p.play("ready 1").play("move 4 to 20,31").play("ready 1").asks(rules.Acting, 1)
	p.refuses("E4", "ready 2").play("hold 4").asks(rules.Acting, 0).refuses("E4", "ready 1")
	p.play("hold 3").asks(rules.Acting, 0).play("hold 2", 1, 1, 1, 1).asks(rules.ChoosingOrder, 1)
	p.play("second").play("ready 1").asks(rules.Reacting, 1)
}

func TestW4CommandActivatesTwoUnitsOnceATurn(t *testing.T) {
	const south = "!20,10 21,12|!30,10|40,10|50,10|60,10$"
	p := arrange(t, alternating, south, "20,30|30,40|40,40$")
	p.play("command").play("hold 3").asks(rules.Acting, 0).refuses("W4", "command").refuses("E4", "hold 3").play("hold 4")
	p.asks(rules.Acting, 1).refuses("W4", "command").play("hold 6").refuses("W4", "command")

	p = arrange(t, alternating, "!20,10 21,8|40,10|50,10|60,10$", "20,30|30,40$").play("hold 2")
	p.play("shoot 5 at 20,10", 6).declines().play("hold 5").asks(rules.Acting, 0).refuses("W4", "command")
}

func TestW5TheLowerInitiativeDeploysAndGoesFirst(t *testing.T) {
	p := begin(t, alternating, "1,1 1,1$", "1,1 1,1$").play("roll", 4, 4, 3, 2).asks(rules.Deploying, 1)
	p.play("deploy 2 at 20,40").play("deploy 1 at 20,5").asks(rules.Acting, 1)
}

func TestW6DoubleSuppressionCountsEachDieTwice(t *testing.T) {
	const strict = "options: {double_suppression: true, strict: true}"
	for _, c := range []struct {
		settings, targets string
		want              int8
	}{
		{"", "20,30 21,30 22,30", 0}, {doubled, "20,30 21,30 22,30", 2}, {doubled, line, 0},
		{strict, "20,30 21,30 22,30", 1}, {strict, "20,30 21,30", 2},
	} {
		p := arrange(t, c.settings, "gunner@20,10", c.targets).play("shoot 1 at 20,30", 2, 2)
		equal(t, c.settings+" on "+c.targets, p.unit(3).Suppressed, c.want)
	}
}

func TestW7TheWorkedExample(t *testing.T) {
	game := shipped("world-at-war")
	text, _ := fs.ReadFile(game.Files, "scenarios/default.yaml")
	loaded, err := load(game, string(text))
	if err != nil {
		t.Fatal(err)
	}
	options, _ := json.Marshal(loaded.(scenario).Options)
	p := arrange(t, "options: "+string(options), "gunner@20,5 22,5 18,5", "20,38 20,36 18,37 22,37.1 24,38").play("ready 1")
	p.play("shoot 1 at 20,37", 2, 3, 3, 5, 5, 6).lives(3, "1 3 4 5")
	equal(t, "actions lost", p.unit(3).Suppressed, 2)
	equal(t, "the damage", p.log.Events[1].Text, "one man of unit 3 takes a roll of 6 and is killed; "+
		"one man of unit 3 takes a roll of 4 and saves (5, needing 5); one man of unit 3 takes a roll of 4 and saves (6, needing 5)")
	equal(t, "the seat to decide", p.Seat(), env.Seat(1))
}

func TestW2ThePenaltiesAddUp(t *testing.T) {
	// modifier ends the game turn, and returns seat 0's modifier for the next.
	modifier := func(p *position, last string) string {
		p.log.Events = nil
		p.play(last, 1, 1, 6, 6)
		told := p.log.Events[slices.IndexFunc(p.log.Events, func(e env.Event) bool { return e.Kind == "initiative" })].Text
		return told[strings.LastIndex(told, "("):]
	}
	p := arrange(t, alternating, "40,10 41,10 42,10|!20,10|60,10$", "20,30 21,30|22,32$").play("hold 1")
	p.play("shoot 4 at 20,10", 2, 1).declines().play("shoot 4 at 20,10", 2, 1).declines().play("hold 2")
	p.play("shoot 5 at 20,10", 6).lives(2, "").play("hold 5")
	kept, _ := p.Position()
	if err := p.Restore(kept); err != nil {
		t.Fatal(err)
	}
	equal(t, "+1 and -4", modifier(p, "hold 3"), "(2D6-3)")
	p.play("second").play("hold 1").play("hold 4").play("hold 3")
	equal(t, "+1 and -2", modifier(p, "hold 5"), "(2D6-1)")

	p = arrange(t, alternating, "40,10 41,10 42,10|!20,10|60,10$", "20,30 21,30|22,32$").play("hold 1")
	p.play("shoot 4 at 20,10", 2, 1).declines().play("shoot 4 at 20,10", 2, 1).declines().play("hold 3")
	equal(t, "killed before its activation", modifier(p.play("shoot 5 at 20,10", 6), "hold 5"), "(2D6-3)")
}

func TestW6AStrictScenarioSaysSo(t *testing.T) {
	eachShipped(t, "world-at-war", func(path, description string, s *state) {
		equal(t, path+" names strict", strings.Contains(description, "strict"), s.Strict)
	})
}

func TestW8EachNationFieldsItsOwnTank(t *testing.T) {
	for army, tank := range map[string]string{
		"british-infantry": "Cromwell", "waffen-ss": "Panzer IV", "soviet-tank-desant": "T-34", "us-infantry": "Sherman",
	} {
		loaded, err := load(shipped("world-at-war"), "armies: ["+army+", "+army+"]")
		if err != nil {
			t.Fatal(err)
		}
		models := loaded.Start().(*state).Models
		equal(t, army+" has its "+tank, slices.ContainsFunc(models, func(m rules.Model) bool { return m.Name == tank }), true)
	}
}
