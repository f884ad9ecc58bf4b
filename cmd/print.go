package cmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/printout"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

func (a *app) printCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "print GAME --out FILE.pdf",
		Short: "Make a PDF for a real table: a measured map, rosters, unit cards and a quick reference",
		Example: "  sandtable print evolution/town --army regulars,militia --out town.pdf\n" +
			"  sandtable print my-battle.yaml --paper letter --out tonight.pdf",
		Args: cobra.ExactArgs(1),
	}
	out := c.Flags().String("out", "", "the `FILE` to write")
	paper := printout.A4
	c.Flags().Var(&paper, "paper", "the size of the pages")
	armies, seed := addArmy(c), addSeed(c)
	c.Flag("seed").Usage = "any text; draws the terrain and armies, as for the first game of a match (default: a new one)"
	seed.text = printout.NewSeed()
	c.RunE = func(c *cobra.Command, args []string) error {
		if *out == "" {
			return wrongf("say where the PDF goes, with --out FILE.pdf")
		}
		game, err := a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		file, err := a.claim(*out)
		if err != nil {
			return err
		}
		made, err := printout.Make(c.Context(), a.catalogue(), game, seed.text, paper)
		if err != nil {
			return err
		}
		if err := file.write(made.PDF); err != nil {
			return err
		}
		for _, warning := range made.Warnings {
			a.log.Warn().Msg(warning)
		}
		result := map[string]any{"file": *out, "pages": made.Pages, "paper": paper, "seed": seed.text}
		return a.print(result, fmt.Sprintf("Wrote %s: %s\n", *out, phrase.Count(made.Pages, "page")))
	}
	return c
}
