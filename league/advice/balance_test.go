package advice

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
)

func TestBalanceNamesThePlantedCause(t *testing.T) {
	even := pikes("Even", 30, 20)
	for _, c := range []struct {
		keys   string
		kind   CauseKind
		blames string
	}{
		{"first: 2\nseat: 1", ByOrder, "who goes first"},
		{"first: 0.7\nseat: -1.8", BySeat, "It also matters who goes first"},
		{"first: 0.3\nseat: -1.2", BySeat, "seat 1's side"},
		{fmt.Sprintf("armies: [%s, %s]", even, pikes("Many", 38, 20)), ByPoints, "760 for Many, against 600"},
		{fmt.Sprintf("armies: [%s, %s]", pikes("Elite", 30, 25), even), ByArmies, "more in Elite"},
		{fmt.Sprintf("armies: {pool: [%s, %s, %s]}", even, pikes("Also", 30, 20), pikes("Poor", 30, 16)), ByArmies, "less in Poor"},
	} {
		answer := must(Balance{Setting: toySetting(600, c.keys)}.Ask(t.Context()))
		if answer.Verdict != report.Unfair || answer.Cause.Kind != c.kind || !strings.Contains(answer.Cause.Text, c.blames) || !answer.Fix.Fair {
			t.Errorf("%s gives %s", c.keys, answer)
		}
	}
}

func TestBalanceSplitsByOrderInAnEvenScenario(t *testing.T) {
	answer := must(Balance{Setting: toySetting(1000, "first: 1")}.Ask(t.Context()))
	first, second := answer.Order[0], answer.Order[1]
	if math.Abs(first.Score-0.73) > 1.5*first.ScoreError || math.Abs(first.Score+second.Score-1) > 1e-9 || first.Games != 1000 ||
		answer.Verdict == report.Unfair || answer.Cause.Kind != ByOrder || answer.Fix != nil || answer.Played != 1000 {
		t.Error(answer)
	}
}

func TestTheChangeIsTheSmallerOneAndIsFair(t *testing.T) {
	// Dropping 120 points of the elite does what adding 150 to the others would.
	keys := fmt.Sprintf("armies: [%s, %s]", pikes("Elite", 30, 25), pikes("Even", 30, 20))
	setting := toySetting(2000, keys)
	fix := must(Balance{Setting: setting}.Ask(t.Context())).Fix
	if change := fix.Changes[0]; len(fix.Changes) != 1 || change.Army != "Elite" || change.To != 480 || change.Removed[0] != "6 x pike" {
		t.Fatal(fix.Text)
	}
	setting.Game.Scenario = must(toy.Load(env.Source{File: env.File{Name: "fair.yaml", Text: fix.Scenario}}))
	if again := must(Balance{Setting: setting}.Ask(t.Context())); again.Verdict != report.Fair {
		t.Error(again)
	}
}

func TestTheChangeKeepsToTheCap(t *testing.T) {
	fix := must(Balance{Setting: toySetting(600, "seat: 1.5\nmax_points: 600")}.Ask(t.Context())).Fix
	if change := fix.Changes[0]; change.Army != "Blue" || change.To >= 600 || !fix.Fair {
		t.Error(fix.Text)
	}
}

func TestBalanceSaysWhenNoChangeIsFair(t *testing.T) {
	fix := must(Balance{Setting: toySetting(200, "seat: 2\nslope: 0")}.Ask(t.Context())).Fix
	if fix.Fair || !strings.HasPrefix(fix.Text, "No fair change was found.") {
		t.Error(fix.Text)
	}
}

func pool(armies ...string) string { return "armies: {pool: [" + strings.Join(armies, ", ") + "]}" }

func TestAChangeThatLeavesAPoolUnfairIsNotCalledFair(t *testing.T) {
	keys := pool(pikes("A", 30, 20), pikes("B", 30, 20), pikes("Elite", 30, 25), pikes("Poor", 30, 16))
	fix := must(Balance{Setting: toySetting(600, keys)}.Ask(t.Context())).Fix
	if fix.Fair || !fix.Passed() || !strings.Contains(fix.Text, "still unfair: ") {
		t.Error(fix.Text)
	}
}

func TestAPoolIsMendedWhereItIsMostUneven(t *testing.T) {
	armies := pool(pikes("A", 30, 20), pikes("B", 30, 20), pikes("Poor", 30, 15))
	answer := must(Balance{Setting: toySetting(1000, "seat: 0.5\n"+armies)}.Ask(t.Context()))
	if changes := answer.Fix.Changes; answer.Seats[0].Score < 0.56 || answer.Cause.Kind != ByArmies || len(changes) != 1 || changes[0].Army != "Poor" {
		t.Error(answer)
	}
	answer = must(Balance{Setting: toySetting(1000, "seat: 4\n"+armies)}.Ask(t.Context()))
	if answer.Cause.Kind != BySeat || !strings.Contains(answer.Fix.Text, " only. Then seat ") {
		t.Error(answer)
	}
}

func TestAnArmyIsNotTakenForOneWithALongerName(t *testing.T) {
	keys := "first: 2\n" + pool(pikes("A", 30, 20), pikes("B", 30, 20), pikes("A (best list)", 30, 25))
	answer := must(Balance{Setting: toySetting(1000, keys)}.Ask(t.Context()))
	if changes := answer.Fix.Changes; len(changes) != 1 || changes[0].Army != "A (best list)" {
		t.Error(answer.Fix.Text)
	}
	if answer.Cause.Kind != ByArmies {
		t.Errorf("who goes first makes no army stronger, but: %s", answer.Cause.Text)
	}
}

func TestBalanceTellsASetUpFromTheArmies(t *testing.T) {
	for keys, changes := range map[string]int{
		"first: 2": 0,
		fmt.Sprintf("first: 2.5\narmies: [%s, %s]", pikes("Even", 30, 20), pikes("Elite", 30, 25)): 1,
	} {
		setting := toySetting(1000, keys)
		setting.Game = must(setting.Game.After([]env.Step{{Action: "roll", Dice: []int{1}}, {Action: "first"}}))
		answer := must(Balance{Setting: setting}.Ask(t.Context()))
		if answer.Cause.Kind != BySetUp || len(answer.Fix.Changes) != changes || answer.Fix.Fair != (changes > 0) {
			t.Error(answer.Cause.Text, answer.Fix.Text)
		}
	}
}

func TestAVerdictAloneNamesNoLikeliestCause(t *testing.T) {
	answer := must(Balance{Setting: toySetting(600, "first: 0.7\nseat: -1.8"), VerdictOnly: true}.Ask(t.Context()))
	if !strings.HasPrefix(answer.Cause.Text, "It matters who goes first.") {
		t.Error(answer.Cause.Text)
	}
}
