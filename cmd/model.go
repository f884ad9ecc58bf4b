package cmd

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
)

func (a *app) modelCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "model GAME|FILE",
		Short: "Describe a game's shipped model or a .safetensors file, or write it out",
		Args:  cobra.ExactArgs(1),
	}
	out := c.Flags().String("out", "", "the safetensors file to write")
	c.RunE = func(_ *cobra.Command, args []string) error {
		model, err := a.openModel(args[0])
		if err != nil {
			return err
		}
		about := map[string]any{
			"game": model.Rules, "parameters": len(model.Weights), "shape": model.Shape, "provenance": model.Provenance,
		}
		text := fmt.Sprintf("The model of %s has %d parameters.\n", model.Rules, len(model.Weights))
		for _, key := range slices.Sorted(maps.Keys(model.Provenance)) {
			text += fmt.Sprintf("  %s: %s\n", key, model.Provenance[key])
		}
		if *out != "" {
			file, err := a.claim(*out)
			if err != nil {
				return err
			}
			content, err := model.Bytes()
			if err != nil {
				return err
			}
			if err := file.write(content); err != nil {
				return err
			}
			about["model"], text = *out, text+"Wrote "+*out+".\n"
		}
		return a.print(about, text)
	}
	return c
}

func (a *app) openModel(name string) (*nn.Model, error) {
	if strings.EqualFold(filepath.Ext(name), ".safetensors") {
		return nn.ReadFile(name)
	}
	game, err := a.openGame(name, nil)
	if err != nil {
		return nil, err
	}
	return agents.LoadModel("", game.Rules)
}
