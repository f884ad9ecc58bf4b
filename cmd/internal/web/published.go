package web

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// Bundle returns the page's script, styles and icon.
func Bundle() fs.FS {
	files, _ := fs.Sub(static, "static") // Only an invalid path fails.
	return files
}

// A published replay is every frame of a record, so that the bundle can show it without a server.
type published struct {
	Log []line `json:"log"`
	// Frames holds places in Parts.
	Frames []int `json:"frames"`
	// Parts has each value once, as frames differ little. A part is ["value", JSON], or else
	// ["array", places] or ["object", places by key].
	Parts  [][2]any `json:"parts"`
	places map[string]int
}

// partDepth reaches from a frame to its scene, that one's lists, and their items.
const partDepth = 3

// Publish returns the JSON that the bundle shows as a replay, if it finds it in the element "replay".
func Publish(rules *env.Rules, record *env.Record) ([]byte, error) {
	game, err := record.Game(rules)
	if err != nil {
		return nil, err
	}
	story := newTimeline(rules, game.Scenario)
	p := &published{places: map[string]int{}}
	for steps := range len(record.Entries) + 1 {
		story.follow(record.Entries[:steps], false)
		f := &frame{Rules: rules.Name, Players: record.Players, Viewer: env.Nobody, Seat: story.state.Seat()}
		if steps > 0 {
			f.Trace = story.steps[steps-1].drawing
		}
		if steps == len(record.Entries) {
			f.Result = record.Result
		}
		f.draw(story.state, false)
		text, err := json.Marshal(f)
		if err != nil {
			return nil, err
		}
		p.Frames = append(p.Frames, p.place(text, partDepth))
	}
	p.Log = story.log(env.Nobody, 0)
	return json.Marshal(p)
}

// place adds a value to the parts, split to some depth, unless they have it.
func (p *published) place(value json.RawMessage, depth int) int {
	if place, ok := p.places[string(value)]; ok {
		return place
	}
	part := [2]any{"value", value}
	var items []json.RawMessage
	var fields map[string]json.RawMessage
	switch {
	case depth > 0 && value[0] == '[' && json.Unmarshal(value, &items) == nil:
		places := make([]int, len(items))
		for i, item := range items {
			places[i] = p.place(item, depth-1)
		}
		part = [2]any{"array", places}
	case depth > 0 && value[0] == '{' && json.Unmarshal(value, &fields) == nil:
		places := map[string]int{}
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			places[key] = p.place(fields[key], depth-1)
		}
		part = [2]any{"object", places}
	}
	p.Parts = append(p.Parts, part)
	// Whole frames and scenes hardly ever come again.
	if depth < partDepth-1 {
		p.places[string(value)] = len(p.Parts) - 1
	}
	return len(p.Parts) - 1
}
