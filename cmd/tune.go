package cmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/train/tune"
)

func (a *app) tuneCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "tune GAME...",
		Short: "Tune the scripted agent's weights and fit its evaluation, by self-play",
		Example: `  sandtable tune evolution evolution/wild --out mine.json --seed 2
  sandtable match evolution scripted scripted:script=mine.json`,
		Args: cobra.MinimumNArgs(1),
	}
	out := c.Flags().String("out", "script.json", "the script file to write")
	from := c.Flags().String("from", "", "a script file to go on from (default: all weights zero)")
	games := c.Flags().Int("games", 10_000, "games to play")
	seed, workers, armies := addSeed(c), addWorkers(c), addArmy(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if *games < 1 {
			return wrongf("--games must be at least 1")
		}
		var scenarios []env.Game
		for _, name := range args {
			game, err := a.openGame(name, armies)
			if err != nil {
				return err
			}
			scenarios = append(scenarios, game)
		}
		if err := os.MkdirAll(filepath.Dir(*out), 0o777); err != nil {
			return err
		}
		file, err := a.claim(*out)
		if err != nil {
			return err
		}
		tuning := tune.Settings{Games: *games, Workers: workers.n, Seed: seed.seed(), Also: scenarios[1:]}
		if *from != "" {
			if tuning.From, err = readScript(*from); err != nil {
				return err
			}
		}
		bar := a.newProgress("tuning")
		tuning.Progress = func(n int) { bar.set(float64(n)/float64(*games), fmt.Sprintf("%d of %d games", n, *games)) }
		tuned, err := tune.Run(c.Context(), scenarios[0], tuning)
		bar.finish()
		if err != nil {
			return err
		}
		tuned.Provenance["seed"] = seed.text
		text, err := json.MarshalIndent(tuned, "", "  ")
		if err != nil {
			return err
		}
		if err := file.write(append(text, '\n')); err != nil {
			return err
		}
		return a.print(map[string]any{"script": *out, "games": *games, "seed": seed.text},
			fmt.Sprintf("Wrote %s, from %d games. It plays as scripted:script=%s\n", *out, *games, *out))
	}
	return c
}

func readScript(path string) (*script.Script, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := script.Read(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}
