package main

import (
	"fmt"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

func open(t *testing.T) env.Game {
	game, err := games.New(newRules()).Open(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestContract(t *testing.T) {
	if err := envtest.Check(20, open(t)); err != nil {
		t.Error(err)
	}
}

func TestS3WoodsGiveCoverAndBuildingsHide(t *testing.T) {
	for piece, left := range map[string]int{
		"{kind: wood, at: [5, 15], size: [4, 4]}":      1,
		"{kind: wood, at: [18, 28], size: [4, 4]}":     2,
		"{kind: building, at: [18, 15], size: [4, 4]}": 3,
	} {
		const army = "{name: a, fighters: [{name: f, range: 30}]}"
		text := fmt.Sprintf("terrain: [%s]\narmies: [%s, %[2]s]", piece, army)
		scenario, err := load(env.Source{File: env.File{Name: "test.yaml", Text: []byte(text)}})
		if err != nil {
			t.Fatal(err)
		}
		s := scenario.Start().(*state)
		err = s.Play("shoot 1 at 2", &env.FixedDice{Rolls: []int{4, 5}}, nil)
		if s.fighters[1].left != left || (err != nil) != (left == 3) {
			t.Errorf("with %s the target has %d wounds left, and the error is %v", piece, s.fighters[1].left, err)
		}
	}
}
