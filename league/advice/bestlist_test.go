package advice

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestBestListFindsABargainWithinTheLimits(t *testing.T) {
	army := armyFile(string(plantedArmy.Text) + "limits: {bargain: 6}")
	question := BestList{Setting: toySetting(2000, "limits: {swarm: 5}"), Army: army, Points: 600}
	answer := must(question.Ask(t.Context()))
	list := must(toy.LoadList(armyFile(string(answer.File))))
	if list.Taken("bargain") != 6 || list.Taken("swarm") > 5 || list.Taken("mascot")+list.Taken("swindle") > 0 ||
		list.Points() > 600 || list.Limits.MostOf["bargain"] != 6 {
		t.Error(answer)
	}
	// Six bargains make 600 points worth 750, which scores 79%.
	if math.Abs(answer.Score.Score-0.79) > 1.5*answer.ScoreError || answer.Written.Score.Score < 0.8 {
		t.Error(answer)
	}
}

func TestBestListDoesNotReportLuckAsStrength(t *testing.T) {
	const runs = 12
	army := armyFile(`{name: Even, cards: [{name: a, points: 50, power: 50}, {name: b, points: 100, power: 100},
		{name: c, points: 50, power: 50, count: 12}]}`)
	var confirmed, searched float64
	for run := range runs {
		question := BestList{Setting: toySetting(300, ""), Army: army}
		question.Seed = question.Seed.Derive("run", run)
		answer := must(question.Ask(t.Context()))
		confirmed += answer.Score.Score / runs
		searched += answer.Leaders[0].Score.Score / runs
	}
	if math.Abs(confirmed-0.5) > 0.05 || searched < 0.57 {
		t.Errorf("lists that all score 50%% scored %.3f in the search, and %.3f in the answer", searched, confirmed)
	}
}

func TestBestListNamesWhatBeatsIt(t *testing.T) {
	question := BestList{Setting: toySetting(600, ""), Army: armyFile(pikes("Mine", 30, 20))}
	question.Against = []env.File{armyFile(pikes("Weak", 20, 20)), armyFile(pikes("Strong", 45, 20))}
	answer := must(question.Ask(t.Context()))
	if !strings.HasSuffix(answer.Summary, "It is beaten by Strong.") || answer.Against[0].Points != 900 {
		t.Error(answer)
	}
}

func TestBestListBringsTheFieldToItsPoints(t *testing.T) {
	answer := must(BestList{Setting: toySetting(100, ""), Army: plantedArmy, Points: 200}.Ask(t.Context()))
	if answer.Against[0].Points != 200 || answer.List.Points > 200 {
		t.Error(answer)
	}
}

func TestBestListSaysWhyItCannotAnswer(t *testing.T) {
	for _, c := range []struct {
		scenario, army string
		points         int
		want           string
	}{
		{"", "", 19, "19 points buy nothing: the cheapest unit of Planted, swarm, costs 20"},
		{"", "max_points: 500", 600, "600 points are over the cap of 500 in army.yaml"},
		{"max_points: 600", "", 601, "601 points are over the cap of 600 in toy.yaml"},
		{"", "", 1_000_000, "buy more than the 200 units"},
		{"limits: {swarm: 0}", "", 20, "the limits leave no unit"},
	} {
		army := armyFile(string(plantedArmy.Text) + c.army)
		answer, err := BestList{Setting: toySetting(100, c.scenario), Army: army, Points: c.points}.Ask(t.Context())
		if answer != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAStoppedSearchGivesItsListNoScore(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	question := BestList{Setting: toySetting(50_000, ""), Army: plantedArmy, Progress: func(*Best) { stop() }}
	answer, err := question.Ask(ctx)
	if !errors.Is(err, context.Canceled) || answer.List == nil || answer.Games > 0 || !strings.Contains(answer.Summary, "no score") {
		t.Error(answer, err)
	}
}

func TestWholeUnitsAreOnlyThoseOfTheFile(t *testing.T) {
	army := armyFile(`{name: Mine, cards: [{name: pike, points: 20, power: 20, count: 30}, {name: ace, points: 20, power: 60}]}`)
	for whole, want := range map[bool]string{true: "pike", false: "ace"} {
		answer := must(BestList{Setting: toySetting(200, ""), Army: army, WholeUnits: whole}.Ask(t.Context()))
		if units := answer.List.Units; units[len(units)-1].Name != want {
			t.Error(answer)
		}
	}
}

func TestBestListSaysThatTheArmyAsWrittenBeatsIt(t *testing.T) {
	answer := must(BestList{Setting: toySetting(2000, ""), Army: armyFile(pikes("Mine", 32, 20)), Points: 560}.Ask(t.Context()))
	if !strings.HasSuffix(answer.Summary, "the army as written.") {
		t.Error(answer)
	}
}

func TestEnemiesOfOneNameHaveARowEach(t *testing.T) {
	question := BestList{Setting: toySetting(600, ""), Army: armyFile(pikes("Mine", 30, 20))}
	question.Against = []env.File{armyFile(pikes("Rival", 20, 20)), armyFile(pikes("Rival", 45, 20))}
	answer := must(question.Ask(t.Context()))
	if len(answer.Against) != 2 || answer.Against[0].Points != 900 || !strings.HasSuffix(answer.Summary, "beaten by Rival (2).") {
		t.Error(answer)
	}
}
