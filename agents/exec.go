package agents

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sandtable/sandtable/agents/bot"
)

// BotFile is the key of a submitted bot's zip in [Player.Files] and [Options.Files].
const BotFile = "bot"

// IsSubmitted reports whether a spec names a submitted bot, as "bot:FOLDER" does.
func IsSubmitted(spec string) bool {
	kind, _, _ := strings.Cut(spec, ":")
	return strings.EqualFold(strings.TrimSpace(kind), "bot")
}

// FindBot returns the program that a spec "exec:COMMAND" or "bot:FOLDER" names, and for the latter its copy.
func FindBot(spec string, options Options) (program *bot.Program, archive *bot.Archive, err error) {
	_, rest, _ := strings.Cut(spec, ":")
	if IsSubmitted(spec) {
		program, archive, err = findSubmitted(strings.TrimSpace(rest), options)
	} else {
		program, err = bot.Find(rest, options.Dir)
	}
	if wrong, ok := errors.AsType[bot.CommandError](err); ok {
		return nil, nil, &SpecError{spec, string(wrong)}
	}
	if err != nil {
		return nil, nil, fmt.Errorf("agent %q: %w", spec, err)
	}
	return program, archive, nil
}

func findSubmitted(path string, options Options) (program *bot.Program, archive *bot.Archive, err error) {
	switch {
	case options.Files != nil:
		archive, err = bot.ReadZip(options.Files[BotFile])
	case path == "":
		err = bot.CommandError(`it needs a folder or a zip file, as in "bot:mybot"`)
	case filepath.IsAbs(path):
		archive, err = bot.Pack(path)
	default:
		archive, err = bot.Pack(filepath.Join(options.Dir, path))
	}
	if err != nil {
		return nil, nil, err
	}
	program, err = bot.Submitted(archive.Hash, options.BotMemory, func() (*bot.Archive, error) { return archive, nil })
	return program, archive, err
}

func newBot(spec string, options Options) (*Player, error) {
	program, archive, err := FindBot(spec, options)
	if err != nil {
		return nil, err
	}
	player := BotPlayer(spec, program, options.Clock)
	if archive != nil {
		player.Files = map[string][]byte{BotFile: archive.Zip}
	}
	return player, nil
}

// BotPlayer returns the player whose agents run a program.
func BotPlayer(spec string, program *bot.Program, clock bot.Clock) *Player {
	return &Player{
		Spec: spec, Identity: program.Identity, Listens: true, Clocked: true,
		New: func() Agent { return outside{program.NewAgent(clock)} },
	}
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
