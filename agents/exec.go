package agents

import (
	"context"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/agents/bot"
)

// FindBot returns the program that a spec "exec:COMMAND" names. Relative paths start from dir.
func FindBot(spec, command, dir string) (*bot.Program, error) {
	program, err := bot.Find(command, dir)
	if wrong, ok := errors.AsType[bot.CommandError](err); ok {
		return nil, &SpecError{spec, string(wrong)}
	}
	if err != nil {
		return nil, fmt.Errorf("agent %q: %w", spec, err)
	}
	return program, nil
}

func newExec(spec, command string, options Options) (*Player, error) {
	program, err := FindBot(spec, command, options.Dir)
	if err != nil {
		return nil, err
	}
	return &Player{
		Spec: spec, Identity: program.Identity, Listens: true, Clocked: true,
		New: func() Agent { return outside{program.NewAgent(options.Clock)} },
	}, nil
}

// outside is a bot as an [Agent].
type outside struct{ *bot.Agent }

func (a outside) Start(ctx context.Context, seating Seating) error {
	return a.Agent.Start(ctx, bot.Seating(seating))
}

func (a outside) Act(ctx context.Context, decision Decision) (Choice, error) {
	move, err := a.Agent.Act(ctx, decision.View, decision.News)
	return Choice{Entry: move.Entry, Action: move.Action, Value: 0.5}, err
}
