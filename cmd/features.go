package cmd

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
)

// A column is a feature of an observation, with the sentence that explains it.
type column struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

func (a *app) featuresCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "features GAME",
		Short: "Explain every column of a game's observations",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			game, err := a.openGame(args[0], nil)
			if err != nil {
				return err
			}
			names, glossary := game.Rules.Features, game.Rules.Glossary
			value := map[string]any{"words": glossary.Words}
			var text strings.Builder
			text.WriteString("Every figure is from the side of the seat that decides.\n")
			text.WriteString(strings.ReplaceAll(glossary.Words+" ", ". ", ".\n"))
			for _, part := range []struct {
				key          string
				names, about []string
			}{
				{"globals", names.Globals, glossary.Globals},
				{"entities", names.Entities, glossary.Entities},
				{"menu", names.Menu, glossary.Menu},
			} {
				columns := columnsOf(part.names, part.about)
				value[part.key] = columns
				text.WriteString(listColumns(part.key, columns))
			}
			return a.print(value, text.String())
		},
	}
}

// columnsOf pairs names with their sentences, which a game need not have.
func columnsOf(names, about []string) []column {
	columns := make([]column, len(names))
	for i, name := range names {
		columns[i].Name = name
		if i < len(about) {
			columns[i].About = about[i]
		}
	}
	return columns
}

func listColumns(title string, columns []column) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s: %d columns\n", title, len(columns))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, c := range columns {
		fmt.Fprintf(table, "%4d\t%s\t%s\n", i, c.Name, c.About)
	}
	_ = table.Flush() // A strings.Builder never fails.
	return text.String()
}
