package agents

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sandtable/sandtable/env"
)

// newExec makes the player of a spec "exec:COMMAND". Its agents start their
// processes when they first play.
func newExec(spec, command string, rules *env.Rules, options Options) (*Player, error) {
	program, err := findProgram(spec, command, options.Dir)
	if err != nil {
		return nil, err
	}
	return &Player{
		Spec: spec, Identity: program.identity, Listens: true, Clocked: true,
		New: func() Agent { return &execAgent{program: program, rules: rules, clock: options.Clock.orDefault()} },
	}, nil
}

// An execAgent has another program play.
type execAgent struct {
	program *program
	rules   *env.Rules
	clock   Clock
	// bot is nil until the first game, and after any error, which has killed its process.
	bot *bot

	// left is the time on the clock.
	left time.Duration
	info env.Info
}

// Start starts a process if none runs. One that has played and is now found dead
// gets a second chance: it may have died between games, which loses none.
func (a *execAgent) Start(ctx context.Context, seating Seating) error {
	if a.bot != nil {
		err := a.begin(ctx, seating)
		if fault, ok := errors.AsType[*env.Forfeit](err); !ok || fault.Kind != crash {
			return err
		}
	}
	bot, err := a.program.launch(ctx, startUpTime)
	if fault, ok := errors.AsType[*botFault](err); ok {
		return fault.atStartUp()
	}
	if err != nil {
		return err
	}
	a.bot = bot
	return a.begin(ctx, seating)
}

// begin tells the running bot of a new game.
func (a *execAgent) begin(ctx context.Context, seating Seating) error {
	a.left, a.info = a.clock.Bank, seating.Game.Scenario.Info()
	request := &startRequest{
		Type: "start", Game: a.rules.Name, Seat: seating.Seat, Seed: botSeed(seating.Seed),
		Scenario: seating.Game.Scenario, IncrementMS: a.clock.Increment.Milliseconds(),
	}
	if a.bot.observes() {
		request.Features = &a.rules.Features
	}
	return a.check(a.bot.tell(ctx, request))
}

// Act has no best so far: once ctx is done it fails, and the game cannot go on.
func (a *execAgent) Act(ctx context.Context, decision Decision) (Choice, error) {
	if a.bot == nil {
		return Choice{}, errors.New("the bot is asked to act in a game that it has not started")
	}
	choice, err := a.decide(ctx, decision)
	return choice, a.check(err)
}

func (a *execAgent) decide(ctx context.Context, decision Decision) (Choice, error) {
	view := decision.View
	request := &actRequest{Type: "act", View: view.View(), Events: append([]env.Event{}, decision.News...)}
	for entry := range view.Menu() {
		request.Menu = append(request.Menu, view.Text(entry))
	}
	if a.bot.observes() {
		request.Observation = padObservation(view, a.rules.Features, a.info)
	}
	action, err := a.ask(ctx, view, request)
	if err != nil {
		return Choice{}, err
	}
	a.left += a.clock.Increment
	if entry := slices.Index(request.Menu, action); entry >= 0 {
		return Choice{Entry: entry, Value: 0.5}, nil
	}
	if action == "" {
		return Choice{}, a.bot.fault(illegal, "the action is empty", mendAction)
	}
	if preview := env.Try(view, action); !preview.Legal {
		return Choice{}, a.bot.fault(illegal, fmt.Sprintf("%.200q is refused: %v", action, preview.Refusal), mendAction)
	}
	return Choice{Action: action, Value: 0.5}, nil
}

// ask sends an act request, and again with a preview for as long as the bot tries actions.
func (a *execAgent) ask(ctx context.Context, view env.State, request *actRequest) (action string, err error) {
	// longestPreview bounds what one preview costs the bot, in case we were stopped while making it.
	const longestPreview = 100 * time.Millisecond
	request.ClockMS = a.left.Milliseconds()
	if err := a.bot.write(request); err != nil {
		return "", err
	}
	for {
		var reply actReply
		if a.left, err = a.bot.exchange(ctx, a.left, &reply); err != nil {
			return "", err
		}
		if reply.Action != nil {
			return *reply.Action, nil
		}
		began := time.Now()
		request.Events, request.Preview = []env.Event{}, new(env.Try(view, *reply.Try))
		request.ClockMS = a.left.Milliseconds()
		if err := a.bot.write(request); err != nil {
			return "", err
		}
		a.left -= min(time.Since(began), longestPreview)
	}
}

func (a *execAgent) End(ctx context.Context, score float64) error {
	if a.bot == nil {
		return nil
	}
	return a.check(a.bot.tell(ctx, &endRequest{Type: "end", Score: score}))
}

// Close closes the bot's input, and kills it unless it soon exits.
func (a *execAgent) Close() error {
	if a.bot != nil {
		a.bot.dismiss()
		a.bot = nil
	}
	return nil
}

// check gives the process up after any error, so that a late reply never answers the next request.
func (a *execAgent) check(err error) error {
	if err != nil {
		a.bot.process.Stop()
		a.bot = nil
	}
	return err
}
