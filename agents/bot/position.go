package bot

import (
	"encoding/json"

	"github.com/sandtable/sandtable/env"
)

// positionOf returns a seat's view as a position that an engine can restore, or nil if the game writes none.
// A position must be whole, so the other seat's secrets, which the view lacks, are made up from a fixed seed.
// It therefore tells nothing that the view does not.
func positionOf(view env.State) (json.RawMessage, error) {
	if _, ok := view.(env.Keeper); !ok {
		return nil, nil
	}
	whole := view.Copy(nil)
	if secretive, ok := whole.(env.Secretive); ok {
		secretive.Sample(env.Seed{}.Rand())
	}
	return whole.(env.Keeper).Position()
}

// Follow brings a state up to an act request, from its position. A game that writes none has no secrets,
// so its events tell all.
func Follow(state env.State, position json.RawMessage, news []env.Event) error {
	if keeper, ok := state.(env.Keeper); ok {
		return keeper.Restore(position)
	}
	for _, event := range news {
		if event.Kind != "action" {
			continue
		}
		step := env.Step{Action: event.Text}
		faces, _ := event.Data["dice"].([]any)
		for _, face := range faces {
			number, _ := face.(float64)
			step.Dice = append(step.Dice, int(number))
		}
		if err := step.Apply(state, nil); err != nil {
			return err
		}
	}
	return nil
}
