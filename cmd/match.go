package cmd

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/rating"
)

// maxTestGames ends a sequential test that was given no --games.
const maxTestGames = 1_000_000

func (a *app) matchCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "match GAME A B",
		Short: "Play pairs of games between two agents",
		Long: "Play pairs of games between two agents. Both games of a pair have the same set-up,\n" +
			"and the agents trade seats. The figures are from A's side, with 95% intervals.",
		Example: "  sandtable match evolution mcts:sims=64 scripted --games 400 --seed 1\n" +
			"  sandtable match pig 'exec:./new-bot' 'exec:./old-bot' --sprt 0,10",
		Args: cobra.ExactArgs(3),
	}
	var match league.Match
	c.Flags().IntVar(&match.Games, "games", 100,
		"games to play, an even number; with --sprt, the most to play, by default a million")
	c.Flags().StringVar(&match.Records, "records", "", "write a record of each game into this `folder`")
	luck := c.Flags().Bool("luck", false, "also give the score without the dice's luck, which needs fewer games")
	judge := addJudge(c)
	seed, workers, armies, options, test := addSeed(c), addWorkers(c), addArmy(c), addClock(c), addSPRT(c)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		match.Seed, match.Workers = seed.seed(), workers.n
		if test.given {
			match.SPRT = &test.SPRT
			if !c.Flags().Changed("games") {
				match.Games = maxTestGames
			}
		}
		for _, name := range []string{"alpha", "beta", "normalised"} {
			if c.Flags().Changed(name) && !test.given {
				return wrongf("--%s needs --sprt", name)
			}
		}
		if err := match.Check(); err != nil {
			return wrongCall{err}
		}
		if *judge != "" && !*luck {
			return wrongf("--judge needs --luck")
		}
		if err := a.claimRecords(match.Records, match.Games); err != nil {
			return err
		}
		match.Game, err = a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		match.A, err = agents.New(args[1], match.Game.Rules, *options)
		if err != nil {
			return err
		}
		match.B, err = agents.New(args[2], match.Game.Rules, *options)
		if err != nil {
			return err
		}
		if *luck {
			match.Luck, err = coach.New(match.Game.Rules, *judge)
			if err != nil {
				return err
			}
		}
		bar := a.newProgress("match")
		match.Progress = bar.games(match.Games)
		summary, err := match.Play(c.Context())
		bar.finish()
		if summary.Games == 0 {
			return err
		}
		return errors.Join(err, a.print(summary, summary.String()))
	}
	stopPromptly(c)
	return c
}

// sprtFlag is --sprt, with the flags that adjust it.
type sprtFlag struct {
	rating.SPRT
	given bool
}

func addSPRT(c *cobra.Command) *sprtFlag {
	f := new(sprtFlag)
	c.Flags().Var(f, "sprt", "stop once it is clear whether A leads by E0 or by E1 Elo")
	c.Flags().Float64Var(&f.Alpha, "alpha", 0.05, "with --sprt, the risk of passing a lead of only E0")
	c.Flags().Float64Var(&f.Beta, "beta", 0.05, "with --sprt, the risk of failing a lead of E1")
	c.Flags().BoolVar(&f.Normalised, "normalised", false,
		"with --sprt, take E0 and E1 as normalised Elo, as fastchess does")
	return f
}

func (f *sprtFlag) Type() string { return "E0,E1" }

func (f *sprtFlag) String() string {
	if !f.given {
		return ""
	}
	return fmt.Sprintf("%g,%g", f.Elo0, f.Elo1)
}

func (f *sprtFlag) Set(text string) error {
	low, high, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(low), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(high), 64)
	if err0 != nil || err1 != nil {
		return errors.New("it must be two numbers, such as 0,10")
	}
	f.Elo0, f.Elo1, f.given = elo0, elo1, true
	return nil
}
