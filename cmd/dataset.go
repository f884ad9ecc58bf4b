package cmd

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/cmd/internal/dataset"
)

func (a *app) datasetCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "dataset GAME A [B]",
		Short: "Write games between agents as NumPy arrays, for offline learning",
		Long: "Write games between two agents, or of one against itself, as a NumPy .npz file.\n" +
			"It has a row for each decision: the observation, the action, the search's policy\n" +
			"and the outcome. If the command is interrupted, it writes the games so far,\n" +
			"though never in place of another file.",
		Example: "  sandtable dataset evolution mcts:sims=64 --games 200 --seed 1 --out games.npz",
		Args:    cobra.RangeArgs(2, 3),
	}
	var job dataset.Job
	c.Flags().IntVar(&job.Games, "games", 100, "games to play")
	out := c.Flags().String("out", "", "the .npz `file` to write")
	seed, workers, armies, options := addSeed(c), addWorkers(c), addArmy(c), addClock(c)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		if *out == "" {
			return wrongf("name the file to write with --out")
		}
		if job.Games < 1 {
			return wrongf("--games must be at least 1, not %d", job.Games)
		}
		if _, err := a.claim(*out); err != nil {
			return err
		}
		if job.Game, err = a.openGame(args[0], armies); err != nil {
			return err
		}
		for i, spec := range []string{args[1], args[len(args)-1]} {
			if job.Players[i], err = agents.New(spec, job.Game.Rules, *options); err != nil {
				return err
			}
		}
		bar := a.newProgress("dataset")
		job.Seed, job.Workers, job.Replace = seed.text, workers.n, a.force
		job.Progress = bar.games(job.Games)
		summary, err := job.Write(c.Context(), *out)
		bar.finish()
		if summary.Games == 0 {
			return err
		}
		if summary.Forfeits > 0 {
			a.log.Warn().Int("games", summary.Forfeits).Msg("some games ended in a forfeit")
		}
		text := fmt.Sprintf("Wrote %s: %d decisions of %d games, %.1f MB once loaded.\n",
			summary.File, summary.Decisions, summary.Games, float64(summary.Bytes)/1e6)
		return errors.Join(err, a.print(summary, text))
	}
	return c
}
