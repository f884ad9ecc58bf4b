//go:build cgo

package cmd

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/sandtable/sandtable/cmd/internal/web"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/store"
)

// A glimpse is what the test needs of the page's view of a game.
type glimpse struct {
	Token, Rating, Notice string
	Seat                  env.Seat
	People                [2]bool
	Newcomer              bool
	Menu                  []struct{ Action string }
	Table                 struct{ Throw any }
	Result                *env.Result
}

var savedGames = []string{"pig", "pig-tabletop", "connect4", "evolution", "world-at-war", "battle", "acw", "blitzkrieg"}

// serve serves the page until the test ends. It returns what gives the address of a path in its API.
func (h heir) serve(saves string, db *store.Store) (*web.Server, func(path string) string) {
	server := web.New(web.Config{Catalogue: games.New(h.changed...), Saves: saves, League: db, Player: defaultPlayer})
	h.Cleanup(server.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	h.need(err)
	go func() { _ = server.Serve(h.Context(), listener) }() // A failure shows in the requests.
	return server, func(path string) string {
		return fmt.Sprintf("http://%v/api/%s?token=%s", listener.Addr(), path, server.Token())
	}
}

// playOn plays until the opponent has made so many moves, or the game is over.
func (h heir) playOn(api func(string) string, id string, moves int) glimpse {
	url := func(verb string) string { return api("games/" + id + verb) }
	seen := h.visit(url(""), nil)
	for steps := 0; seen.Result == nil && moves > 0; steps++ {
		switch {
		case seen.Table.Throw != nil:
			seen = h.visit(url("/roll"), map[string]string{"token": seen.Token})
		case seen.People[seen.Seat]:
			entry := min(steps%5/4, len(seen.Menu)-1) // In Pig, that holds now and then.
			seen = h.visit(url("/play"), map[string]string{"token": seen.Token, "action": seen.Menu[entry].Action})
		default:
			seen, moves = h.visit(url("/advance"), map[string]string{"token": seen.Token}), moves-1
		}
	}
	return seen
}

// progress wants the page to know a player who has finished a game of Evolution against the matched opponent.
func (h heir) progress() {
	_, api := h.serve(h.dir, nil)
	if h.visit(api("lobby/evolution"), nil).Newcomer || !h.visit(api("lobby/acw"), nil).Newcomer {
		h.Errorf("the page has forgotten %s", h.read("progress.json"))
	}
}

// saves goes on with a saved game of each rule set, against a level.
func (h heir) saves() {
	db, err := store.Open(filepath.Join(h.dir, "league.db"))
	h.need(err)
	defer db.Close()
	server, api := h.serve(h.dir, db)
	for i, name := range savedGames {
		id, text := fmt.Sprintf("%016x", i), h.read("saves/"+name+".json")
		h.need(os.WriteFile(filepath.Join(h.dir, id+".json"), text, 0o600))
		moves := 2
		if name == "pig" {
			moves = math.MaxInt
		}
		seen := h.playOn(api, id, moves)
		var then, now struct {
			Record *env.Record
			Failed [2]bool
		}
		h.need(json.Unmarshal(text, &then))
		h.need(json.Unmarshal(h.read(id+".json"), &now))
		if len(now.Record.Entries) <= len(then.Record.Entries) || now.Failed != [2]bool{} {
			h.Errorf("%s does not go on with its players: %q", name, seen.Notice)
		}
		if name == "pig" && !strings.HasPrefix(seen.Rating, "Your rating") {
			h.Errorf("the game of pig ends with %q", seen.Rating)
		}
		h.fromPosition(server.Catalogue, then.Record)
	}
}

// visit gets a game, or posts an order in it.
func (h heir) visit(url string, order map[string]string) (seen glimpse) {
	h.Helper()
	body, err := json.Marshal(order)
	h.need(err)
	var answer *http.Response
	if order == nil {
		answer, err = http.Get(url)
	} else {
		answer, err = http.Post(url, "application/json", bytes.NewReader(body))
	}
	h.need(err)
	defer answer.Body.Close()
	body, err = io.ReadAll(answer.Body)
	if err != nil || answer.StatusCode != http.StatusOK {
		h.Fatalf("%s: %s, %v: %s", url, answer.Status, err, body)
	}
	h.need(json.Unmarshal(body, &seen))
	return seen
}

// fromPosition wants a game whose first step the rules refuse to go on from its saved position.
func (h heir) fromPosition(catalogue *games.Catalogue, record *env.Record) {
	rules, err := catalogue.Rules(record.Rules)
	h.need(err)
	whole, err := env.Resume(rules, record)
	h.need(err)
	want, err := whole.Record(record.Players)
	h.need(err)
	record.Entries[0].Action = "what a later rule forbids"
	restored, err := env.Resume(rules, record)
	h.need(err)
	got, err := restored.Record(record.Players)
	h.need(err)
	if got.Unchecked() == 0 || !bytes.Equal(got.Position.State, want.Position.State) {
		h.Errorf("%s goes on from %s, and stood at %s", rules.Name, got.Position.State, want.Position.State)
	}
}
