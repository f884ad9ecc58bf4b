// Package bot has other programs play. It holds the protocol of docs/bots.md, the
// bots' clocks, what tells one bot from another, the copying and confining of submitted
// bots, and the checker of bots.
package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
	"github.com/sandtable/sandtable/env"
)

// An Agent has a program play games, one at a time. An error that is an [*env.Forfeit]
// loses it the game.
type Agent struct {
	program *Program
	clock   Clock
	// conn is nil until the first game, and after any error, which has killed its process.
	conn *connection
	// lastWords is the log of the latest process that was given up.
	lastWords string

	// interrupted is the Err of the latest game's context.
	interrupted func() error

	// left is what is on the clock.
	left     process.Budget
	info     env.Info
	features env.Features
}

// A Seating is what a bot is told at the start of a game.
type Seating struct {
	// Game has its scenario as drawn.
	Game env.Game
	Seat env.Seat
	// Seed is the bot's own stream.
	Seed env.Seed
	// Commitment is that of the dice's seed, or empty.
	Commitment string
}

// A Move is a menu entry or, if Action is not empty, any other legal action.
type Move struct {
	Entry  int
	Action string
}

// NewAgent returns an agent that starts the program when it first plays. The caller closes it.
func (p *Program) NewAgent(clock Clock) *Agent { return &Agent{program: p, clock: clock.orDefault()} }

// Start begins a game, and starts a process if none runs. One that has played and is now
// found dead gets a second chance: it may have died between games, which loses none.
func (a *Agent) Start(ctx context.Context, seating Seating) error {
	if a.conn != nil && !a.clearScratch() {
		a.giveUp()
	}
	if a.conn != nil {
		err := a.begin(ctx, seating)
		forfeit, ok := errors.AsType[*env.Forfeit](err)
		if !ok || slices.Contains([]string{timeout, malformed}, forfeit.Kind) {
			return err
		}
	}
	conn, err := a.program.launch(ctx, startUpTime)
	if err != nil {
		return atStartUp(err)
	}
	a.conn = conn
	a.clearScratch() // What cannot be removed is from no earlier game.
	return a.begin(ctx, seating)
}

// clearScratch keeps a submitted bot from carrying files into a game, and reports whether none is left.
func (a *Agent) clearScratch() bool {
	return a.program.submitted == nil || emptyScratch(a.conn.process.(*process.Process)) == nil
}

// Log returns the end of what the bot has written to its standard error since the last call.
func (a *Agent) Log() string {
	log := a.lastWords
	a.lastWords = ""
	if a.conn != nil {
		log += a.conn.process.Log()
	}
	return log
}

// begin tells the running bot of a new game.
func (a *Agent) begin(ctx context.Context, seating Seating) error {
	game := seating.Game.SeenBy(seating.Seat)
	a.interrupted = ctx.Err
	a.left, a.info, a.features = a.clock.budget(), game.Scenario.Info(), game.Rules.Features
	request := &startRequest{
		Type: "start", Game: game.Rules.Name, Seat: seating.Seat, Seed: botSeed(seating.Seed),
		Scenario: game.Scenario, IncrementMS: a.clock.Increment.Milliseconds(), Commitment: seating.Commitment,
	}
	if a.conn.observes() {
		request.Features = &a.features
	}
	return a.tell(ctx, request)
}

// Act asks for a move, with the events that the seat has seen since its last. It has no
// best so far: once ctx is done it fails, and the game cannot go on.
func (a *Agent) Act(ctx context.Context, view env.State, news []env.Event) (Move, error) {
	if a.conn == nil {
		return Move{}, errors.New("the bot is asked to act in a game that it has not started")
	}
	move, err := a.decide(ctx, view, news)
	return move, a.check(err)
}

func (a *Agent) decide(ctx context.Context, view env.State, news []env.Event) (Move, error) {
	request := &actRequest{Type: "act", View: view.View(), Events: append([]env.Event{}, news...)}
	for entry := range view.Menu() {
		request.Menu = append(request.Menu, view.Text(entry))
	}
	if a.conn.observes() {
		request.Observation = padObservation(view, a.features, a.info)
	}
	if slices.Contains(a.conn.hello.Want, wantPosition) {
		position, err := positionOf(view)
		if err != nil {
			return Move{}, fmt.Errorf("writing the bot's position: %w", err)
		}
		request.Position = position
	}
	action, err := a.ask(ctx, view, request)
	if err != nil {
		return Move{}, err
	}
	a.left = a.clock.incremented(a.left)
	if entry := slices.Index(request.Menu, action); entry >= 0 {
		return Move{Entry: entry}, nil
	}
	if action == "" {
		return Move{}, a.conn.forfeit(illegal, "the action is empty", adviceAction)
	}
	if preview := env.Try(view, action); !preview.Legal {
		return Move{}, a.conn.forfeit(illegal, fmt.Sprintf("%.200q is refused: %v", action, preview.Refusal),
			adviceAction)
	}
	return Move{Action: action}, nil
}

// tryShare is the part of the time between a stranger's tries that counts as waiting. Waits
// that are each too short to be seen could otherwise hold a game up for hours.
const tryShare = 10

// ask sends an act request, and again with a preview for as long as the bot tries actions.
func (a *Agent) ask(ctx context.Context, view env.State, request *actRequest) (action string, err error) {
	request.ClockMS = a.left.CPU.Milliseconds()
	err = a.conn.write(request)
	for err == nil {
		var reply actReply
		asked := time.Now()
		a.left, err = a.conn.exchange(ctx, a.left, &reply)
		if err != nil {
			break
		}
		if reply.Action != nil {
			return *reply.Action, nil
		}
		if a.program.submitted != nil {
			a.left.Waiting -= time.Since(asked) / tryShare
		}
		// A preview is work that we do for the bot.
		a.left.CPU -= process.Cost(func() {
			request.Events, request.Preview = []env.Event{}, new(env.Try(view, *reply.Try))
			request.ClockMS = a.left.CPU.Milliseconds()
			err = a.conn.write(request)
		})
	}
	return "", err
}

// End tells the bot its score.
func (a *Agent) End(ctx context.Context, score float64) error {
	if a.conn == nil {
		return nil
	}
	return a.tell(ctx, &endRequest{Type: "end", Score: score})
}

// tell sends a notice. The clock runs for those too, or a bot could do its thinking then.
func (a *Agent) tell(ctx context.Context, request any) (err error) {
	a.left.CPU, err = a.conn.tell(ctx, request, a.left.CPU)
	return a.check(err)
}

// Close closes the bot's input, and kills it unless it soon exits. A submitted bot has
// nothing to save, and is killed at once.
func (a *Agent) Close() error {
	if a.conn == nil {
		return nil
	}
	if a.program.submitted != nil {
		a.giveUp()
		return nil
	}
	limit := exitTime
	if a.interrupted() != nil {
		limit = hastyExitTime
	}
	a.conn.shutDown(limit)
	a.conn = nil
	return nil
}

// check gives the process up after any error, so that a late reply never answers the next request.
func (a *Agent) check(err error) error {
	if err != nil {
		a.giveUp()
	}
	return err
}

func (a *Agent) giveUp() {
	a.conn.process.Stop()
	a.lastWords, a.conn = a.conn.process.Log(), nil
}
