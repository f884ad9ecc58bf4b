package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// remembered bounds the games, and the players, that a site keeps ready.
const remembered = 256

// A Site is a worker's machine as one of its threads sees it. It makes the games
// and players that orders describe, and checks that they are the coordinator's.
type Site struct {
	// Rules finds a rule set by name.
	Rules func(name string) (*env.Rules, error)
	// Fetch returns the content of an order's file.
	Fetch func(ctx context.Context, hash string) ([]byte, error)
	// AllowBots lets orders run outside programs that are not confined.
	AllowBots bool
	// Dir, if set, is where bots are, in place of their folders on the coordinator.
	Dir string

	games   map[[2]string]env.Game
	players map[string]readyPlayer
}

type readyPlayer struct {
	*agents.Player
	// due is when a bot's files are to be hashed again, as they can change under it.
	due time.Time
}

// Game returns the game that a description stands for.
func (s *Site) Game(ctx context.Context, d Description) (env.Game, error) {
	var g gameTerms
	if err := json.Unmarshal(d.text, &g); err != nil {
		return env.Game{}, err
	}
	rules, err := s.Rules(g.Rules)
	if err != nil {
		return env.Game{}, fmt.Errorf("%w: it lacks the rules %q", ErrUnfit, g.Rules)
	}
	if ours := edition(rules); ours != g.Edition {
		return env.Game{}, fmt.Errorf("%w: its %s has %s, and the coordinator's has %s", ErrUnfit, rules.Name, ours,
			g.Edition)
	}
	key := [2]string{g.Name, g.Scenario.Hash}
	if game, ok := s.games[key]; ok {
		return game, nil
	}
	text := []byte(g.Text)
	if len(text) == 0 {
		text, err = s.Fetch(ctx, g.Scenario.Hash)
	}
	if err != nil {
		return env.Game{}, err
	}
	game := env.Game{Name: g.Name, Rules: rules}
	game.Scenario, err = rules.Load(env.Source{File: env.File{Name: g.Name, Text: text}})
	if err != nil {
		return env.Game{}, fmt.Errorf("%w: %w", ErrUnfit, err)
	}
	remember(&s.games, key, game)
	return game, nil
}

// Player returns the player that a description stands for: the same one each
// time, for as long as it is remembered.
func (s *Site) Player(ctx context.Context, rules *env.Rules, d Description) (*agents.Player, error) {
	key := rules.Name + string(d.text)
	ready, known := s.players[key]
	if known && (!isUnconfined(ready.Player) || time.Now().Before(ready.due)) {
		return ready.Player, nil
	}
	start := time.Now()
	player, err := s.load(ctx, rules, d)
	if err != nil {
		return nil, err
	}
	// Hashing a large bot must not take a noticeable share of the time.
	ready = readyPlayer{cmp.Or(ready.Player, player), time.Now().Add(min(20*time.Since(start), time.Minute))}
	remember(&s.players, key, ready)
	return ready.Player, nil
}

func (s *Site) load(ctx context.Context, rules *env.Rules, d Description) (_ *agents.Player, err error) {
	var p playerTerms
	if err := json.Unmarshal(d.text, &p); err != nil {
		return nil, err
	}
	options := agents.Options{Clock: p.Clock, BotMemory: p.Memory, Dir: cmp.Or(s.Dir, p.Dir), Files: map[string][]byte{}}
	for option, file := range p.Files {
		options.Files[option], err = s.Fetch(ctx, file.Hash)
		if err != nil {
			return nil, err
		}
	}
	fault := ErrUnfit
	if p.Bot {
		fault = ErrNoBot
	}
	switch player, err := agents.New(p.Spec, rules, options); {
	case err != nil:
		return nil, fmt.Errorf("%w: %s", fault, err.Error())
	case isUnconfined(player) && !s.AllowBots:
		return nil, fmt.Errorf("%w: it may not run %q", fault, p.Spec)
	case player.Identity != p.Identity:
		return nil, fmt.Errorf("%w: its %q is [%s], and the coordinator's is [%s]", fault, p.Spec, player.Identity,
			p.Identity)
	default:
		return player, nil
	}
}

func isUnconfined(player *agents.Player) bool {
	return player.Clocked && !agents.IsSubmitted(player.Spec)
}

func remember[K comparable, V any](memory *map[K]V, key K, value V) {
	if *memory == nil || len(*memory) >= remembered {
		*memory = map[K]V{}
	}
	(*memory)[key] = value
}
