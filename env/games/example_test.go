package games_test

import (
	"fmt"
	"log"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func ExampleCatalogue_Open() {
	// The name may also be the path of a scenario file, and so may each army's.
	game, err := games.New().Open("acw/crossroads", []string{"union", "zombies"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Rules.Name, game.Scenario.Info().Armies)
	// Output: acw [union zombies]
}

func ExampleCatalogue_Load() {
	_, err := games.New().Load(env.File{Name: "mine.yaml", Text: []byte("rules: pig\ngaol: 50")}, nil)
	fmt.Println(err)
	// Output: mine.yaml:2: unknown key "gaol"; did you mean "goal"?
}
