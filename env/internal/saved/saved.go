// Package saved reads the position that a saved game holds.
package saved

import (
	"encoding/json"
	"fmt"
)

// Read decodes a position whose "version" is from 1 to the newest that the game
// knows. The version is read first, as a newer position need not fit today's fields.
func Read(text json.RawMessage, newest int, into any) error {
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return fmt.Errorf("not a position: %w", err)
	}
	if head.Version < 1 || head.Version > newest {
		return fmt.Errorf("the position has version %d, and this release reads up to %d", head.Version, newest)
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("the position is damaged: %w", err)
	}
	return nil
}
