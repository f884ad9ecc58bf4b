package evolution_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution"
)

// Without the shipped files, armies bring their own cards.
func ExampleNew() {
	const army = `
    weapons: {rifle: {range: 24, dice: D6}}
    models: {guard: {move: 4, target: 4, kill: 6, points: 10, weapons: [rifle]}}
    units: [{name: patrol, models: [3 x guard]}]`
	text := "rules: evolution\narmies:\n  - name: South" + army + "\n  - name: North" + army
	scenario, err := evolution.New(nil).Load(env.Source{File: env.File{Name: "patrols.yaml", Text: []byte(text)}})
	if err != nil {
		log.Fatal(err)
	}
	state := scenario.Draw(rand.New(rand.NewPCG(1, 2))).Start()
	dice := &env.FixedDice{Rolls: []int{5, 2}}
	for _, action := range []string{"roll", "first", "deploy 1 at 30,20", "deploy 1 at 30,10"} {
		if err := state.Play(action, dice, nil); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println("seat", state.Seat(), "deploys next")
	// Output:
	// E3: 30,20 is outside the deployment zone, whose corners are [0,0 72,0 72,12 0,12]
	// seat 1 deploys next
}
