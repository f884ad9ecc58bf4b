package cmd

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
)

func (a *app) replayCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "replay RECORD",
		Short: "Tell a recorded game, and check it against the rules",
		Long: `Tell a recorded game from its events, and check it against the rules. The exit
status is 1 if it does not hold. The record - is standard input.`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			record, err := readRecordOrStdin(args[0])
			if err != nil {
				return err
			}
			report := map[string]any{
				"rules": record.Rules, "players": record.Players, "steps": len(record.Entries),
				"entries": record.Entries, "result": record.Result, "tabletop": record.Tabletop, "unchecked": record.Unchecked(),
			}
			story, fault := tell(record), a.verify(record)
			report["holds"] = fault == nil
			if fault != nil {
				report["error"] = fault.Error()
				fault = fmt.Errorf("%s: %s", args[0], printable(fault.Error()))
			} else {
				story += "The record holds." + takenOnTrust(record) + "\n"
			}
			return errors.Join(a.print(report, story), fault)
		},
	}
}

// takenOnTrust says what cannot be checked of a record that holds.
func takenOnTrust(record *env.Record) string {
	var text string
	switch {
	case record.Dice == nil:
		text = " It has no seed, so its dice are taken on trust."
	case record.Tabletop:
		text = " It was played on a real table, so its typed dice and its corrections are taken on trust."
	}
	if record.Dice != nil && record.Dice.From > 0 {
		text += fmt.Sprintf(" It was taken over after step %d, and the dice until then are taken on trust.", record.Dice.From)
	}
	if n := record.Unchecked(); n > 0 {
		text += fmt.Sprintf(" The rules were checked only after step %d, where it went on from a saved position.", n)
	}
	return text
}

// tell needs no rules, so it also serves for a game that has changed or is unknown.
func tell(record *env.Record) string {
	var story strings.Builder
	line := func(format string, args ...any) { story.WriteString(printable(fmt.Sprintf(format, args...)) + "\n") }
	line("A game of %s: %s in seat 0, %s in seat 1.", record.Rules, record.Players[0], record.Players[1])
	for i, entry := range record.Entries {
		switch {
		case entry.Type == env.ForfeitEntry && entry.Forfeit != nil:
			line("%4d. Seat %d forfeits (%s): %s", i+1, entry.Seat, entry.Forfeit.Kind, entry.Forfeit.Detail)
			story.WriteString(bot.Evidence(entry.Forfeit))
		case entry.Type == env.CorrectionEntry:
			line("%4d. Correction: %s", i+1, entry.Action)
		case entry.Type == env.PositionEntry:
			line("%4d. The rules have changed, and the game goes on from its saved position.", i+1)
		case entry.Private:
			line("%4d. Seat %d, in secret: %s", i+1, entry.Seat, entry.Action)
		default:
			line("%4d. Seat %d: %s", i+1, entry.Seat, entry.Action)
		}
		for _, event := range entry.Events {
			line("        %s", event.Text)
		}
	}
	switch result := record.Result; {
	case result == nil:
		line("The game is unfinished.")
	case result.Scores[0] > result.Scores[1]:
		line("%s wins in seat 0: %s.", record.Players[0], result.Reason)
	case result.Scores[0] < result.Scores[1]:
		line("%s wins in seat 1: %s.", record.Players[1], result.Reason)
	default:
		line("The game is drawn: %s.", result.Reason)
	}
	return story.String()
}

// printable keeps text from a record on its own line, and from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
