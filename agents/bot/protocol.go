package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sandtable/sandtable/env"
)

// The messages of the bot protocol, which docs/bots.md specifies. A request gets
// its id as it is written.

const protocolVersion = 1

// The allowances that are not on a bot's clock.
const (
	// startUpTime is both the CPU time and the wait from the start of the process to its reply to hello.
	startUpTime = 20 * time.Second
	// noticeTime is the wait for each reply to start and end.
	noticeTime = 10 * time.Second
	// exitTime runs from the closing of a bot's input to its killing.
	exitTime = 2 * time.Second
	// hastyExitTime takes its place once the run has been interrupted.
	hastyExitTime = 300 * time.Millisecond
)

// What a bot may want with each act request.
const (
	wantObservation = "observation"
	wantPosition    = "position"
)

type helloRequest struct {
	Type     string `json:"type"`
	Protocol int    `json:"protocol"`
}

type helloReply struct {
	Name string   `json:"name"`
	Want []string `json:"want"`
}

type startRequest struct {
	Type        string        `json:"type"`
	Game        string        `json:"game"`
	Seat        env.Seat      `json:"seat"`
	Seed        int32         `json:"seed"`
	Scenario    env.Scenario  `json:"scenario"`
	IncrementMS int64         `json:"increment_ms"`
	Commitment  string        `json:"commitment,omitempty"`
	Features    *env.Features `json:"features,omitempty"`
}

// botSeed returns 31 bits, which every JSON reader keeps exactly and every generator takes.
func botSeed(seed env.Seed) int32 { return seed.Rand().Int32() }

type actRequest struct {
	Type        string             `json:"type"`
	View        any                `json:"view"`
	Events      []env.Event        `json:"events"`
	Menu        []string           `json:"menu"`
	ClockMS     int64              `json:"clock_ms"`
	Observation *paddedObservation `json:"observation,omitempty"`
	Position    json.RawMessage    `json:"position,omitempty"`
	Preview     *env.Preview       `json:"preview,omitempty"`
}

type actReply struct {
	Action *string `json:"action"`
	Try    *string `json:"try"`
}

type endRequest struct {
	Type  string  `json:"type"`
	Score float64 `json:"score"`
}

// readReply reads the reply to a request into a struct, unless that is nil.
func readReply(line []byte, id int, reply any) *violation {
	// Some languages have no integers, and write 3 as 3.0.
	var head struct {
		ID *float64 `json:"id"`
	}
	err := json.Unmarshal(line, &head)
	if err == nil && reply != nil {
		err = json.Unmarshal(line, reply)
	}
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](err)
	act, acts := reply.(*actReply)
	switch {
	case mismatch != nil && mismatch.Field != "":
		return &violation{fmt.Sprintf("the reply's %q cannot be a JSON %.40s", mismatch.Field, mismatch.Value),
			adviceTypes}
	case err != nil:
		return &violation{"the reply is not one JSON object on one line", adviceLine}
	case head.ID == nil:
		return &violation{`the reply has no "id"`, adviceID}
	case *head.ID != float64(id):
		return &violation{fmt.Sprintf("the reply to request %d has the id %.15g", id, *head.ID), adviceID}
	case acts && act.Action == nil && act.Try == nil:
		return &violation{`the reply to "act" has no "action"`, adviceActReply}
	case acts && act.Action != nil && act.Try != nil:
		return &violation{`the reply to "act" has both "action" and "try"`, adviceActReply}
	}
	return nil
}

// A paddedObservation has the same shapes throughout a scenario. Its masks are 1 for the real rows.
type paddedObservation struct {
	Globals    []float32   `json:"globals"`
	Entities   [][]float32 `json:"entities"`
	EntityMask []int       `json:"entity_mask"`
	Menu       [][]float32 `json:"menu"`
	MenuLinks  [][2]int32  `json:"menu_links"`
	ActionMask []int       `json:"action_mask"`
}

func padObservation(view env.State, features env.Features, info env.Info) *paddedObservation {
	obs := env.Observation{Globals: []float32{}}
	view.Observe(&obs)
	entities := len(obs.Entities) / max(1, len(features.Entities))
	padded := &paddedObservation{Globals: obs.Globals, MenuLinks: make([][2]int32, info.MaxMenu)}
	padded.Entities, padded.EntityMask = padRows(obs.Entities, len(features.Entities), entities, info.MaxEntities)
	padded.Menu, padded.ActionMask = padRows(obs.Menu, len(features.Menu), len(obs.Links), info.MaxMenu)
	for i := range padded.MenuLinks {
		padded.MenuLinks[i] = [2]int32{env.NoEntity, env.NoEntity}
	}
	for i, link := range obs.Links {
		padded.MenuLinks[i] = [2]int32{link.Actor, link.Target}
	}
	return padded
}

// padRows cuts values into n rows of a width, and adds rows of zeros up to a total.
func padRows(values []float32, width, n, total int) (rows [][]float32, mask []int) {
	flat := make([]float32, total*width)
	copy(flat, values)
	rows, mask = make([][]float32, total), make([]int, total)
	for i := range rows {
		rows[i] = flat[i*width : (i+1)*width]
		if i < n {
			mask[i] = 1
		}
	}
	return rows, mask
}
