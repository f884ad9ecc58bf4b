package bot

import (
	"bytes"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func TestAPositionGivesTheViewBackAndNoSecret(t *testing.T) {
	catalogue := games.New()
	for _, rules := range catalogue.All() {
		t.Run(rules.Name, func(t *testing.T) {
			game, err := catalogue.Open(rules.Name, nil)
			if err != nil {
				t.Fatal(err)
			}
			for n := range 2 {
				referee, rng := env.NewReferee(game, env.Seed{}.Deal(n), env.Options{}), env.Seed{}.Rand()
				for referee.Seat() != env.Nobody {
					view := referee.View(referee.Seat())
					checkPosition(t, referee.Game(), view)
					if err := referee.Step(rng.IntN(view.Menu())); err != nil {
						t.Fatal(err)
					}
				}
			}
		})
	}
}

func checkPosition(t *testing.T, game env.Game, view env.State) {
	position, err := positionOf(view)
	if err != nil {
		t.Fatal(err)
	}
	restored := game.Scenario.Start()
	if err := restored.(env.Keeper).Restore(position); err != nil {
		t.Fatalf("%v: %s", err, position)
	}
	if secretive, ok := restored.(env.Secretive); ok {
		// The secrets become others, and the position must stay as it was.
		secretive.Hide(view.Seat())
		secretive.Sample(env.ParseSeed("other secrets").Rand())
		secretive.Hide(view.Seat())
	}
	again, err := positionOf(restored)
	if err != nil || restored.Hash() != view.Hash() || !bytes.Equal(again, position) {
		t.Fatalf("%s\nhas become\n%s (%v)", position, again, err)
	}
}
