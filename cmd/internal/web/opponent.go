package web

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// Person is the ID of a seat that is played at the screen.
const Person = "person"

// An opponent is an agent on the server's own list. Requests and saved games name
// one by its ID, and never by a spec.
type opponent struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	About string `json:"about"`
	// Timed is set if it searches for as long as the game's time for a turn allows.
	Timed bool `json:"timed"`
	spec  string
}

// searchThreads leaves a core of a large machine to the browser.
func searchThreads() int { return min(max(runtime.GOMAXPROCS(0)-1, 1), 8) }

// opponentsOf lists the agents that can play a rule set, with the default first.
func opponentsOf(rules *env.Rules, given []string) []opponent {
	var all []opponent
	for _, spec := range given {
		all = append(all, opponent{ID: spec, Name: spec, About: "Named on the command line.", spec: spec})
	}
	all = append(all,
		opponent{"strongest", "Strongest", "The trained network, searching for all of its time.", true, "neural"},
		opponent{"strongest", "Strongest", "Tree search, for all of its time.", true, "mcts"},
		opponent{"neural", "Network", "The trained network with a short search. It answers at once.", false, "neural"},
		opponent{"mcts", "Tree search", "A short search without a network.", false, "mcts"},
		opponent{"scripted", "Script", "Sound moves with no look-ahead. It is the zero of the ratings.", false, "scripted"},
		opponent{"random", "Random", "Any move on the menu: for learning the rules.", false, "random"},
	)
	var playable []opponent
	for _, o := range all {
		if slices.ContainsFunc(playable, func(p opponent) bool { return p.ID == o.ID }) {
			continue
		}
		if _, err := o.player(rules, time.Second); err == nil {
			playable = append(playable, o)
		}
	}
	return playable
}

// player makes the opponent ready. A timed one spends so long on each decision.
func (o opponent) player(rules *env.Rules, thinking time.Duration) (*agents.Player, error) {
	spec := o.spec
	if o.Timed {
		spec = fmt.Sprintf("%s:time=%s,threads=%d", spec, thinking, searchThreads())
	}
	return agents.New(spec, rules, agents.Options{})
}

// opponent finds one by its ID. The empty ID is the default.
func (s *Server) opponent(rules *env.Rules, id string) (opponent, error) {
	for _, o := range s.opponents[rules.Name]() {
		if o.ID == id || id == "" {
			return o, nil
		}
	}
	return opponent{}, fmt.Errorf("this server offers no opponent %.60q for %s", id, rules.Name)
}

// CheckAgents reports an agent that can play no game at all.
func (c Config) CheckAgents() error {
	for _, spec := range c.Agents {
		var fault error
		if !slices.ContainsFunc(c.Catalogue.All(), func(rules *env.Rules) bool {
			_, fault = agents.New(spec, rules, agents.Options{})
			return fault == nil
		}) {
			return fault
		}
	}
	return nil
}
