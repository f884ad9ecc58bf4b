package cmd

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
)

func (a *app) modelCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "model GAME",
		Short: "Describe a game's shipped model, or write it out",
		Args:  cobra.ExactArgs(1),
	}
	out := c.Flags().String("out", "", "the safetensors file to write")
	c.RunE = func(_ *cobra.Command, args []string) error {
		game, err := a.openGame(args[0], nil)
		if err != nil {
			return err
		}
		model, err := agents.LoadModel("", game.Rules)
		if err != nil {
			return err
		}
		about := map[string]any{"game": model.Rules, "parameters": len(model.Weights), "shape": model.Shape, "provenance": model.Provenance}
		text := fmt.Sprintf("The model of %s has %d parameters.\n", model.Rules, len(model.Weights))
		for _, key := range slices.Sorted(maps.Keys(model.Provenance)) {
			text += fmt.Sprintf("  %s: %s\n", key, model.Provenance[key])
		}
		if *out != "" {
			content, err := model.Bytes()
			if err != nil {
				return err
			}
			if err := maybe.WriteFile(*out, content, 0o666); err != nil {
				return err
			}
			about["model"], text = *out, text+"Wrote "+*out+".\n"
		}
		return a.print(about, text)
	}
	return c
}
