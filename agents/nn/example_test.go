package nn_test

import (
	"fmt"
	"log"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/connect4"
)

func ExampleModel() {
	rules := connect4.New(nil)
	scenario, err := rules.Load(env.Source{File: env.File{Text: []byte("rules: connect4")}})
	if err != nil {
		log.Fatal(err)
	}
	rng := env.ParseSeed("7").Rand()
	model, err := nn.New(rules, nn.Shape{Trunk: 32, Entry: 16}, rng)
	if err != nil {
		log.Fatal(err)
	}
	logits, value := model.Judge().Evaluate(scenario.Draw(rng).Start())
	fmt.Printf("%d logits, and a value of %.1f", len(logits), value)
	// Output: 7 logits, and a value of 0.5
}
