package envtest_test

import (
	"fmt"
	"log"

	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/pig"
)

func ExampleCheck() {
	rules := pig.New(nil) // Your own rules go here.
	game, err := games.New(rules).Open("pig", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(envtest.Check(3, game))
	rules.Dice = false
	fmt.Println(envtest.Check(3, game))
	// Output:
	// <nil>
	// pig, playout 1: after step 2, "roll": the step rolls dice, which the rules do not declare
}
