package league

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
)

// A worker sends back only what the players chose. The coordinator referees those
// choices again, with its own set-up and dice, and makes the result and the record
// from that. So no worker can store a game that the rules and the seed do not give.
// Secret dice are the exception: the worker draws their seed, so that it never travels
// before the game is over.

// JobKind is the kind of a league's jobs, which [NewHandler] plays.
const JobKind = "league"

// maxScoresheet keeps what a worker adds to a record well within the limit of those.
const maxScoresheet = 8 << 20

// An order is some fixtures, for a worker.
type order struct {
	Game     jobs.Description `json:"game"`
	Players  []orderedPlayer  `json:"players"`
	Fixtures []orderedGame    `json:"fixtures"`
}

// An orderedPlayer has a name, as two entrants that play alike must not share an agent.
type orderedPlayer struct {
	Name   string           `json:"name"`
	Player jobs.Description `json:"player"`
}

type orderedGame struct {
	Number int      `json:"number"`
	Seed   env.Seed `json:"seed"`
	Secret bool     `json:"secret,omitempty"`
	// Seats holds places in the order's players.
	Seats [2]int `json:"seats"`
	// Game and Action are those of a fixture that has its own.
	Game   *jobs.Description `json:"game,omitempty"`
	Action string            `json:"action,omitempty"`
}

// A scoresheet is a worker's account of a game. Its arrays are by seat.
type scoresheet struct {
	Moves    []move           `json:"moves"`
	Forfeits [2]*env.Forfeit  `json:"forfeits"`
	Thinking [2]time.Duration `json:"thinking"`
	// Dice is the seed of a secret game.
	Dice env.Seed `json:"dice,omitzero"`
	// Result is what the worker's referee found.
	Result env.Result `json:"result"`
}

// A move is the part of an [agents.Choice] that is played.
type move struct {
	Entry  int    `json:"entry,omitempty"`
	Action string `json:"action,omitempty"`
}

// referee plays a fixture from its scoresheet.
func (e *executor) referee(f fixture, text []byte) (agents.Outcome, error) {
	if len(text) > maxScoresheet {
		return agents.Outcome{}, fmt.Errorf("it has more than %d MiB", maxScoresheet>>20)
	}
	var sheet scoresheet
	if err := json.Unmarshal(text, &sheet); err != nil {
		return agents.Outcome{}, err
	}
	referee := env.NewReferee(f.of(e.game), f.deal(sheet.Dice), env.Options{Recording: e.study != nil})
	outcome := agents.Outcome{Referee: referee, Thinking: sheet.Thinking, Forfeits: sheet.Forfeits}
	if f.action != "" && len(sheet.Moves) > 0 && sheet.Moves[0].Action != f.action {
		return outcome, fmt.Errorf("it does not open with %q", f.action)
	}
	for i, m := range sheet.Moves {
		var err error
		if m.Action != "" {
			err = referee.Play(m.Action)
		} else {
			err = referee.Step(m.Entry)
		}
		if err != nil {
			return outcome, fmt.Errorf("decision %d: %w", i+1, err)
		}
	}
	for seat, fault := range sheet.Forfeits {
		if fault == nil {
			continue
		}
		known := slices.Contains(bot.ForfeitKinds(), fault.Kind)
		if !known || !f.seats[seat].player.Clocked || referee.Seat() == env.Nobody {
			return outcome, fmt.Errorf("%s cannot have forfeited by %.20q", f.seats[seat].name, fault.Kind)
		}
		referee.Forfeit(env.Seat(seat), fault)
	}
	switch {
	case referee.Seat() != env.Nobody:
		return outcome, errors.New("its moves do not end the game")
	case referee.Result() != sheet.Result:
		return outcome, fmt.Errorf("its moves give the scores %v by %q, which is not its result",
			referee.Result().Scores, referee.Result().Reason)
	case min(sheet.Thinking[0], sheet.Thinking[1]) < 0:
		return outcome, errors.New("a time is below zero")
	}
	return outcome, nil
}

// NewHandler returns what plays the jobs of leagues on a worker's thread.
func NewHandler(site *jobs.Site) jobs.Handler { return &handler{site: site} }

type handler struct {
	site  *jobs.Site
	cache agentCache
}

func (h *handler) Close() error { return h.cache.closeAgents() }

func (h *handler) Handle(ctx context.Context, body []byte) ([]byte, error) {
	var o order
	if err := json.Unmarshal(body, &o); err != nil {
		return nil, err
	}
	game, err := h.site.Game(ctx, o.Game)
	if err != nil {
		return nil, err
	}
	contestants := make([]*contestant, len(o.Players))
	for i, p := range o.Players {
		player, err := h.site.Player(ctx, game.Rules, p.Player)
		if err != nil {
			return nil, err
		}
		contestants[i] = h.cache.contestant(p.Name, player)
	}
	sheets := make([]scoresheet, len(o.Fixtures))
	for i, g := range o.Fixtures {
		seats := [2]*contestant{contestants[g.Seats[0]], contestants[g.Seats[1]]}
		f := fixture{number: g.Number, seed: g.Seed, secret: g.Secret, seats: seats, action: g.Action}
		if g.Game != nil {
			own, err := h.site.Game(ctx, *g.Game)
			if err != nil {
				return nil, err
			}
			f.game = &own
		}
		dice := f.drawDice()
		outcome, err := h.cache.play(ctx, game, f, f.deal(dice), false)
		if failed, ok := errors.AsType[*startError](err); ok {
			return fmt.Append(nil, slices.Index(contestants, failed.who)), err
		} else if err != nil {
			return nil, err
		}
		sheets[i] = scoresheet{
			Moves: slices.Clone(h.cache.moves), Forfeits: outcome.Forfeits, Thinking: outcome.Thinking,
			Dice: dice, Result: outcome.Referee.Result(),
		}
	}
	return json.Marshal(sheets)
}
