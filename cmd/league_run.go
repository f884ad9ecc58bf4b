package cmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

func (a *app) leagueRun(file *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "run GAME",
		Short: "Play games among the entrants, and print the table",
		Long: "Play games among the entrants, and print the table. Without --games or --more it plays\n" +
			"until it is stopped. However it ends, the same command goes on from there.",
		Example: "  sandtable league run pig --games 600\n" +
			"  sandtable league run evolution --schedule ladder --clock 30s+200ms\n" +
			"  sandtable league run pig --season final --schedule knockout --only red,green,blue,gold",
		Args: cobra.ExactArgs(1),
	}
	var run league.Run
	games := c.Flags().Uint32("games", 0, "play until the pool holds `N` games; in a knockout, the games of a tie (20)")
	more := c.Flags().Uint32("more", 0, "play `N` more games")
	c.MarkFlagsMutuallyExclusive("games", "more")
	c.Flags().StringVar((*string)(&run.Schedule), "schedule", string(league.RoundRobin),
		"round-robin, gauntlet, ladder or knockout")
	c.Flags().StringSliceVar(&run.Between, "only", nil, "play only these `entrants`, separated by commas, and count only their games")
	season := addSeason(c)
	c.Flags().StringVar(&run.Challenger, "challenger", "", "the `entrant` that runs the gauntlet (default: the newest)")
	seed, workers, armies, options := addSeed(c), addWorkers(c), addArmy(c), addClock(c)
	machines := addMachines(c, workers)
	c.RunE = func(c *cobra.Command, args []string) error {
		run.Log = a.log
		run.Seed, run.Workers = seed.seed(), workers.n
		for i, name := range run.Between {
			run.Between[i] = strings.TrimSpace(name)
		}
		if run.Schedule == league.Knockout {
			if c.Flags().Changed("more") {
				return wrongf("a knockout ends with its final, so it takes no --more")
			}
			run.TieGames = int(*games)
		}
		if err := run.Check(); err != nil {
			return wrongCall{err}
		}
		if err := machines.check(); err != nil {
			return err
		}
		game, err := a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		return file.use(func(db *store.Store) error {
			pool, err := db.OpenSeason(game, options.Clock, *season)
			if err != nil {
				return err
			}
			switch run.Games = league.Endless; {
			case run.Schedule == league.Knockout:
			case c.Flags().Changed("games"):
				run.Games = int(*games)
			case c.Flags().Changed("more"):
				run.Games, run.More = int(*more), true
			}
			if !seed.given {
				a.log.Info().Str("seed", seed.text).Msg("drew a seed")
			}
			return a.runPool(c.Context(), pool, run, machines)
		})
	}
	return c
}

func (a *app) runPool(ctx context.Context, pool *store.Pool, run league.Run, machines *machinesFlags) error {
	workers, err := a.openWorkerPool(ctx, "league", machines)
	if err != nil {
		return err
	}
	run.Runner = workers.runner
	played, first, goal := false, 0, run.Games
	run.Progress = func(games int) {
		if !played {
			played, first = true, games-1
		}
		if run.More {
			goal = first + run.Games
		}
		share := float64(games-first) / float64(goal-first)
		workers.set(share, fmt.Sprintf("%d games in %s", games, pool.Name))
	}
	runErr := run.Play(ctx, pool)
	workers.finish()
	switch stopped := errors.Is(runErr, context.Canceled); {
	case stopped && run.Games == league.Endless && run.Schedule != league.Knockout:
		runErr = nil // That is how such a run ends.
	case runErr != nil && !stopped && !played:
		return runErr
	}
	return errors.Join(runErr, a.printStandings(ctx, pool))
}

// printStandings prints a pool's table, unless that would keep the user waiting after Ctrl-C.
func (a *app) printStandings(ctx context.Context, pool *store.Pool) error {
	var table *report.Table
	err := withGrace(ctx, stopGrace/2, func() (err error) {
		table, err = pool.Table("")
		return err
	})
	if errors.Is(err, context.Canceled) {
		a.log.Info().Msg("the games are stored; 'league table' prints the standings, which take a while")
		return a.print(pool, "")
	}
	if err != nil {
		return err
	}
	return a.print(table, table.String())
}
