// Starter is a starter bot for Sandtable. Copy it, and put your ideas in act.
//
//	go build -o starter starter.go
//	sandtable check-bot pig exec:./starter
//	sandtable match pig exec:./starter random --games 100
//
// Standard output is for replies only. Print anything else with package log.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"math/rand/v2"
	"os"
)

// A request has the fields that this bot reads, of all types of request.
type request struct {
	ID   int    `json:"id"`
	Type string `json:"type"`

	Game string `json:"game"`
	Seat int    `json:"seat"`
	Seed uint64 `json:"seed"`

	View json.RawMessage `json:"view"`
	Menu []string        `json:"menu"`
}

type reply struct {
	ID     int    `json:"id"`
	Name   string `json:"name,omitempty"`
	Action string `json:"action,omitempty"`
}

// A bot plays one game: Pig by a rule of thumb, and any other at random.
type bot struct {
	game string
	seat int
	rng  *rand.Rand
}

// act returns a text from the menu, or any other legal action.
func (b *bot) act(r request) string {
	if b.game != "pig" {
		return r.Menu[b.rng.IntN(len(r.Menu))]
	}
	var view struct {
		TurnTotal int `json:"turn_total"`
	}
	if err := json.Unmarshal(r.View, &view); err != nil {
		log.Fatal(err)
	}
	if view.TurnTotal >= 20 {
		return "hold"
	}
	return "roll"
}

func main() {
	// os.Stdout has no buffer, so there is nothing to flush.
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var b bot
	for {
		var r request
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		// The id alone answers "end", and any type that a later release adds.
		answer := reply{ID: r.ID}
		switch r.Type {
		case "hello":
			answer.Name = "go-starter"
		case "start":
			// With no other source of chance, a match's --seed repeats its games.
			b = bot{game: r.Game, seat: r.Seat, rng: rand.New(rand.NewPCG(r.Seed, 0))}
		case "act":
			answer.Action = b.act(r)
		}
		if err := replies.Encode(answer); err != nil {
			log.Fatal(err)
		}
	}
}
