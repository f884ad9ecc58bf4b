package web

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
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
	// Elo is the rating that it ships with, if any, on the scale whose zero is the script.
	// A timed opponent has none of its own, and takes that of the highest level.
	Elo      *float64 `json:"elo,omitempty"`
	eloError float64
	// spec has some option if it is timed, so that the time can follow a comma.
	spec string
}

// Strongest is the ID of the opponent that searches for all of its time.
const Strongest = "strongest"

var levelWords = []string{
	"The gentlest: it often takes a move that only looks good.",
	"It knows the game, and slips now and then.",
	"The trained network's first thought.",
	"The trained network, looking a little way ahead.",
	"The trained network with a real search.",
}

func searchThreads() int { return min(runtime.GOMAXPROCS(0), agents.MaxThreads) }

// opponentsOf lists the agents that can play a rule set, with the default first.
func opponentsOf(rules *env.Rules, levels []agents.Level, given []string) (playable []opponent) {
	var first []opponent
	usual := builtIn(levels)
	for _, spec := range given {
		if i := slices.IndexFunc(usual, func(o opponent) bool { return o.ID == spec }); i >= 0 {
			first = append(first, usual[i])
		} else {
			first = append(first, opponent{ID: spec, Name: spec, About: "Named on the command line.", spec: spec})
		}
	}
	for _, o := range slices.Concat(first, usual) {
		if slices.ContainsFunc(playable, func(p opponent) bool { return p.ID == o.ID }) {
			continue
		}
		if _, err := o.player(rules, time.Second); err == nil {
			playable = append(playable, o)
		}
	}
	return playable
}

// builtIn lists the opponents that every server offers, if they can play the rule set.
func builtIn(shipped []agents.Level) []opponent {
	threads := strconv.Itoa(searchThreads())
	strongest := opponent{
		ID: Strongest, Name: "Strongest", Timed: true, spec: "neural:opening=varied,threads=" + threads,
		About: "The trained network, searching for all of its time.",
	}
	var levels []opponent
	for i, level := range slices.Backward(shipped) {
		o := opponent{ID: level.Spec, Name: fmt.Sprintf("Level %d", i+1), spec: level.Spec}
		o.About = levelWords[min(i, len(levelWords)-1)]
		if level.Rated {
			o.Elo, o.eloError = new(level.Elo), level.Error
		}
		levels = append(levels, o)
	}
	if len(levels) > 0 {
		strongest.Elo, strongest.eloError = levels[0].Elo, levels[0].eloError
	} else {
		strongest.About, strongest.spec = "Tree search, for all of its time.", "mcts:threads="+threads
	}
	return slices.Concat([]opponent{strongest}, levels, []opponent{
		{ID: "mcts", Name: "Tree search", About: "A short search without a network.", spec: "mcts"},
		{
			ID: "scripted", Name: "Script", Elo: new(0.0), spec: "scripted",
			About: "Sound moves with no look-ahead. It is the zero of the ratings.",
		},
		{ID: "random", Name: "Random", About: "Any move on the menu: for learning the rules.", spec: "random"},
	})
}

// player makes the opponent ready. A timed one spends so long on each decision.
func (o opponent) player(rules *env.Rules, thinking time.Duration) (*agents.Player, error) {
	spec := o.spec
	if o.Timed {
		spec = fmt.Sprintf("%s,time=%s", spec, thinking)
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
