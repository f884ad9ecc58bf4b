package acw

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestAPreviewCountsTheDiceThatAreRolled(t *testing.T) {
	s, rng, halved := New(nil), rand.New(rand.NewPCG(1, 1)), 0
	const army = "{name: a, allegiance: union, units: [{type: line, size: regiment, count: 4}]}"
	scenario, err := s.Load(env.Source{File: env.File{Text: []byte("armies: [" + army + ", " + army + "]")}})
	if err != nil {
		t.Fatal(err)
	}
	for range 10 {
		for game := scenario.Start().(*state); game.Seat() != env.Nobody; {
			text, log := game.Text(rng.IntN(game.Menu())), new(env.Log)
			notes := game.Trace(text).Notes
			if err := game.Play(text, env.RandomDice(rng), log); err != nil {
				t.Fatal(err)
			}
			for _, e := range log.Events {
				if e.Kind != "volley" {
					continue
				}
				shown, _, _ := strings.Cut(notes[0], " and ")
				if halved += strings.Count(e.Text, "half dice"); !strings.Contains(e.Text, " of "+shown) {
					t.Fatalf("the preview says %q, and the volley %q", notes, e.Text)
				}
			}
		}
	}
	if halved == 0 {
		t.Error("no volley had its dice halved")
	}
}
