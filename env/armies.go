package env

import (
	"bytes"
	"encoding/json"
)

const armiesKey = "armies"

// scenarioKeys returns the keys of the game's scenario file.
func (g Game) scenarioKeys() (keys map[string]json.RawMessage, err error) {
	text, err := g.Scenario.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return keys, json.Unmarshal(text, &keys)
}

// Armies returns the armies that each seat may field, as self-contained files. There are none
// in a game without armies, or where the scenario makes them up for each game.
func (g Game) Armies() (pools [2][]File, err error) {
	keys, err := g.scenarioKeys()
	if err != nil || keys[armiesKey] == nil || g.Rules.LoadArmy == nil {
		return pools, err
	}
	seats := [2]json.RawMessage{keys[armiesKey], keys[armiesKey]}
	if bytes.HasPrefix(keys[armiesKey], []byte("[")) {
		seats = [2]json.RawMessage{}
		if err := json.Unmarshal(keys[armiesKey], &seats); err != nil {
			return pools, err
		}
	}
	for seat, text := range seats {
		var entry struct{ Pool []json.RawMessage }
		if err := json.Unmarshal(text, &entry); err != nil {
			return pools, err
		}
		if entry.Pool == nil {
			entry.Pool = []json.RawMessage{text}
		}
		for _, army := range entry.Pool {
			pools[seat] = append(pools[seat], File{Name: g.Name, Text: army})
		}
	}
	return pools, nil
}

// Rearm returns what puts two other armies in place of the scenario's, and leaves its
// set-up out. That function is safe for concurrent use.
func (g Game) Rearm() (func(armies [2]File) (Game, error), error) {
	keys, err := g.scenarioKeys()
	if err != nil {
		return nil, err
	}
	delete(keys, armiesKey)
	delete(keys, setUpKey)
	text, err := json.Marshal(keys)
	return func(armies [2]File) (Game, error) {
		scenario, err := g.Rules.Load(Source{File: File{Name: g.Name, Text: text}, Armies: armies[:]})
		return Game{Name: g.Name, Rules: g.Rules, Scenario: scenario}, err
	}, err
}

// WithPools returns the scenario's file with other armies for each seat to draw from, and without its set-up.
// The armies must be self-contained JSON.
func (g Game) WithPools(pools [2][]File) (json.RawMessage, error) {
	keys, err := g.scenarioKeys()
	if err != nil {
		return nil, err
	}
	var seats [2]any
	for seat, files := range pools {
		var pool []json.RawMessage
		for _, file := range files {
			pool = append(pool, file.Text)
		}
		seats[seat] = map[string]any{"pool": pool}
		if len(pool) == 1 {
			seats[seat] = pool[0]
		}
	}
	delete(keys, setUpKey)
	keys[armiesKey], err = json.Marshal(seats)
	if err != nil {
		return nil, err
	}
	return json.Marshal(keys)
}
