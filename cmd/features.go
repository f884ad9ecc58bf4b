package cmd

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/env/kit/raw"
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
			add := func(key, title string, columns []column) {
				value[key] = columns
				text.WriteString(listColumns(title, columns))
			}
			add("globals", "globals", columnsOf(names.Globals, glossary.Globals))
			add("entities", "entities", columnsOf(names.Entities, glossary.Entities))
			add("menu", "menu", columnsOf(names.Menu, glossary.Menu))
			if form := raw.FormOf(game); form != nil {
				var planes, verbs []column
				for _, kind := range form.Terrain {
					planes = append(planes, column{kind, "The share of each cell that this covers, from 0 to 255."})
				}
				for _, verb := range form.AllVerbs() {
					verbs = append(verbs, column(verb))
				}
				add("models", "models, in a raw observation", columnsOf(form.Columns()))
				add("terrain", "terrain, in a raw observation", planes)
				add("verbs", "verbs of a numeric action", verbs)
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
	fmt.Fprintf(&text, "\n%s: %d\n", title, len(columns))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, c := range columns {
		fmt.Fprintf(table, "%4d\t%s\t%s\n", i, c.Name, c.About)
	}
	_ = table.Flush() // A strings.Builder never fails.
	return text.String()
}
