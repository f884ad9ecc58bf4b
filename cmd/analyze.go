package cmd

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/cmd/internal/position"
	"github.com/sandtable/sandtable/env"
)

const maxPositionBytes = 1 << 20

func (a *app) analyzeCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "analyze GAME",
		Short: "Give an agent's action and value for each position on standard input",
		Long: `Give an agent's action and value for each position on standard input.

A position is one line of JSON: {"record": FILE, "step": N}, the position after
a record's first N steps, or an array of steps from the start of the game. A step
is an action's text, or {"action": TEXT, "dice": [..]}. Each answer is one line,
{"action", "value"}, where the value is the deciding seat's expected score.`,
		Example: `  echo '["4","4","3"]' | sandtable analyze connect4 --agent neural:sims=1000
  echo '[{"action":"roll","dice":[6]}]' | sandtable analyze pig`,
		Args: cobra.ExactArgs(1),
	}
	spec := c.Flags().String("agent", "neural", "the agent to ask")
	seed, armies := addSeed(c), addArmy(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		game, err := a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		player, err := agents.New(*spec, game.Rules, agents.Options{})
		if err != nil {
			return err
		}
		analyst := analyst{game: game, deal: seed.seed().Deal(0), agent: player.New()}
		defer analyst.agent.Close()
		all, lines := []analysis{}, json.NewEncoder(a.out)
		err = analyst.read(c.Context(), c.InOrStdin(), func(answer analysis) error {
			if a.json {
				all = append(all, answer)
				return nil
			}
			return lines.Encode(answer)
		})
		if err != nil {
			return err
		}
		return a.print(all, "")
	}
	stopPromptly(c)
	return c
}

type analysis struct {
	Action string   `json:"action"`
	Value  float64  `json:"value"`
	Seat   env.Seat `json:"seat"`
}

// An analyst asks an agent about positions. Each is a game of its own with the
// same streams, so an answer does not depend on the lines before it.
type analyst struct {
	game  env.Game
	deal  env.Deal
	agent agents.Agent
}

// read answers each line as it comes, until the input or ctx ends.
func (an *analyst) read(ctx context.Context, input io.Reader, answer func(analysis) error) error {
	// A read of standard input cannot be interrupted, but one of a pipe can.
	piped, pipe := io.Pipe()
	defer context.AfterFunc(ctx, func() { pipe.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(pipe, transform.NewReader(input, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		pipe.CloseWithError(err)
	}()
	lines := bufio.NewScanner(piped)
	lines.Buffer(nil, maxPositionBytes)
	n := 0
	for lines.Scan() {
		// A carriage return alone also ends a line.
		for line := range bytes.SplitSeq(bytes.TrimRight(lines.Bytes(), "\r"), []byte("\r")) {
			n++
			line = bytes.TrimSpace(line)
			if len(line) == 0 {
				continue
			}
			result, err := an.analyze(ctx, line)
			if err != nil {
				return fmt.Errorf("line %d: %w", n, err)
			}
			if err := answer(result); err != nil {
				return err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: a position may have at most %d MiB", n+1, maxPositionBytes>>20)
	}
	return lines.Err()
}

func (an *analyst) analyze(ctx context.Context, line []byte) (analysis, error) {
	game, view, err := readPosition(line, an.game, an.deal)
	if err != nil {
		return analysis{}, err
	}
	seat := view.Seat()
	if seat == env.Nobody {
		return analysis{}, errors.New("the game is over")
	}
	if secretive, ok := view.(env.Secretive); ok {
		secretive.Hide(seat)
	}
	choice, err := position.Ask(ctx, an.agent, game, view, an.deal.Agents[seat])
	return analysis{Action: choice.Action, Value: choice.Value, Seat: seat}, err
}
