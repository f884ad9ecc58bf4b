package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/cmd/internal/experiment"
	"github.com/sandtable/sandtable/env"
)

func (a *app) experimentCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "experiment FILE --out DIR",
		Short: "Train a grid of settings over several seeds, and compare them",
		Long: `Train a grid of settings over several seeds, and compare them in tables and a figure.

The experiment lives in a folder. Stop it at any moment; the same command goes on with it. A file looks like this:

  game: battle
  games: 4000
  seeds: 5
  grid:
    rate: [0.001, 0.004]
    ppo.entropy: [0.01, 0.05]`,
		Args: cobra.ExactArgs(1),
	}
	out, workers := c.Flags().String("out", "", "the experiment's folder"), addWorkers(c)
	machines := addMachines(c, workers)
	c.RunE = func(c *cobra.Command, args []string) error {
		if *out == "" {
			return wrongf("name the experiment's folder with --out")
		}
		if err := machines.check(); err != nil {
			return err
		}
		e, err := a.openExperiment(args[0])
		if err != nil {
			return err
		}
		e.Dir, e.Force, e.Workers = *out, a.force, workers.n
		if err := e.Check(); err != nil {
			return err
		}
		pool, err := a.openWorkerPool(c.Context(), "experiment", machines)
		if err != nil {
			return err
		}
		e.Runner, e.Progress = pool.runner, pool.set
		report, err := e.Run(c.Context())
		pool.finish()
		if c.Context().Err() != nil {
			a.log.Info().Str("folder", e.Dir).Msg("stopped and saved; the same command goes on")
		}
		if err != nil {
			return err
		}
		return a.print(report, fmt.Sprintf("%s\nThe figure is %s, with the tables beside it.\n",
			report, filepath.Join(e.Dir, "figure.pdf")))
	}
	return c
}

func (a *app) openExperiment(path string) (*experiment.Experiment, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	plan, err := experiment.Read(env.File{Name: path, Text: text})
	if err != nil {
		return nil, err
	}
	e := &experiment.Experiment{Plan: plan}
	if e.Game, err = a.openGame(plan.Game, nil); err != nil {
		return nil, plan.At("game").Errorf("game: %s", err.Error())
	}
	if strings.EqualFold(plan.From, "shipped") {
		e.From, err = agents.LoadModel("", e.Game.Rules)
	} else if plan.From != "" {
		e.From, err = agents.LoadModel(plan.From, e.Game.Rules)
	}
	return e, err
}
