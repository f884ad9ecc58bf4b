package games_test

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// pointsOf returns what seat 0's army costs, in a game and in its record.
func pointsOf(t *testing.T, game env.Game) (points int) {
	t.Helper()
	written, err := game.Scenario.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	recorded, err := game.Rules.Load(env.Source{File: env.File{Name: "record", Text: written}})
	if err != nil {
		t.Fatal(err)
	}
	for i, scenario := range []env.Scenario{game.Scenario, recorded} {
		total := 0
		for _, u := range scenario.Draw(env.Seed{}.Rand()).Start().(env.Mustered).Units() {
			total += u.Points * int(u.Seat.Other())
		}
		if i > 0 && total != points {
			t.Errorf("the army costs %d, but %d in a record", points, total)
		}
		points = total
	}
	return points
}

func TestARecordOfRegimentsKeepsItsPrices(t *testing.T) {
	file := env.File{Name: "old.yaml", Text: []byte(`{rules: acw, armies: {pool: [
		{name: A, allegiance: union, units: [{type: veteran, size: company}, {type: cannon, points: 7}]}]}}`)}
	game, err := games.New().Load(file, nil)
	if err != nil {
		t.Fatal(err)
	}
	if points := pointsOf(t, game); points <= 60+7 {
		t.Errorf("a file's veterans and cannon cost %d, which is not the shipped price", points)
	}
	game.Scenario, err = game.Rules.Load(env.Source{File: file})
	if err != nil {
		t.Fatal(err)
	}
	if points := pointsOf(t, game); points != 60+7 {
		t.Errorf("a record's veterans and cannon cost %d", points)
	}
}

func TestAnArmyThatWasBuiltToItsLimitStillOpens(t *testing.T) {
	const scenario = `{rules: blitzkrieg, points: LIMIT, armies: {pool: [
		{name: Hunters, detachments: [{name: D, hq: tank hunter, main: 4 tank hunter}]}]}}`
	open := func(limit string) (env.Game, error) {
		return games.New().Load(env.File{Name: "old.yaml", Text: []byte(strings.Replace(scenario, "LIMIT", limit, 1))}, nil)
	}
	game, err := open("200")
	if err != nil {
		t.Fatal(err)
	}
	if warnings := game.Scenario.Info().Warnings; pointsOf(t, game) != 200 || len(warnings) != 1 {
		t.Error(pointsOf(t, game), warnings)
	}
	if _, err := open("199"); err == nil || !strings.Contains(err.Error(), "Z1") {
		t.Error(err)
	}
	if game, err := open("500"); err != nil || pointsOf(t, game) <= 200 {
		t.Error(err)
	}
}
