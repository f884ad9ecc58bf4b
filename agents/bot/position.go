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
