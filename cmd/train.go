package cmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/train"
)

func (a *app) trainCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "train GAME",
		Short: "Train a network by self-play, and rate its snapshots",
		Long: `Train a network by self-play, and rate its snapshots.

The run lives in a folder. Stop it at any moment; the same command goes on with it.`,
		Example: `  sandtable train evolution
  sandtable train connect4 --out runs/c4 --time 10m --seed 7
  sandtable train evolution/crossroads --out runs/local --from shipped`,
		Args: cobra.ExactArgs(1),
	}
	var s train.Settings
	flags := c.Flags()
	flags.StringVar(&s.Dir, "out", "", "the run's folder (default: runs/GAME)")
	flags.DurationVar(&s.Time, "time", 5*time.Minute, "how long to train now; with --games alone there is no limit")
	flags.IntVar(&s.Games, "games", 0, "stop once the run holds this many games")
	flags.StringVar(&s.Method, "method", "", "ppo or search (default: the game's own)")
	flags.StringVar(&s.Against, "against", "", "train against this agent in place of self-play")
	from := flags.String("from", "", "begin from a model file, or from `shipped`")
	recipe := flags.String("recipe", "", "a YAML file that changes the network's size, the rates and so on")
	seed, workers, armies := addSeed(c), addWorkers(c), addArmy(c)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		s.Seed, s.Workers, s.Method = seed.String(), workers.n, strings.ToLower(s.Method)
		switch {
		case s.Time <= 0:
			return wrongf("--time must be above zero")
		case s.Games < 1 && flags.Changed("games"):
			return wrongf("--games must be at least 1")
		case s.Method != "" && s.Method != train.PPO && s.Method != train.Search:
			return wrongf("--method is %s or %s", train.PPO, train.Search)
		case s.Games > 0 && !flags.Changed("time"):
			s.Time = 0
		}
		if s.Game, err = a.openGame(args[0], armies); err != nil {
			return err
		}
		s.Dir = cmp.Or(s.Dir, defaultRunFolder(s.Game))
		if *from == "shipped" {
			s.From, err = agents.LoadModel("", s.Game.Rules)
		} else if *from != "" {
			s.From, err = agents.LoadModel(*from, s.Game.Rules)
		}
		if s.Recipe.Name = *recipe; err == nil && *recipe != "" {
			s.Recipe.Text, err = os.ReadFile(*recipe)
		}
		if err != nil {
			return err
		}
		bar := a.newProgress("training")
		s.Progress = trainingProgress(bar, s)
		status, err := train.Run(c.Context(), s)
		bar.finish()
		if err != nil {
			return err
		}
		if c.Context().Err() != nil {
			a.log.Info().Msg("stopped and saved; the same command goes on")
		}
		return a.print(status, trainingSummary(status, args[0], armies))
	}
	return c
}

// defaultRunFolder is runs/GAME, or runs/GAME-SCENARIO for another scenario than the default.
func defaultRunFolder(game env.Game) string {
	name := game.Rules.Name
	if scenario := strings.TrimSuffix(filepath.Base(game.Name), filepath.Ext(game.Name)); scenario != name {
		name += "-" + scenario
	}
	return filepath.Join("runs", name)
}

func trainingProgress(bar *progress, s train.Settings) func(train.Status) {
	start := time.Now()
	return func(status train.Status) {
		var share float64
		if s.Time > 0 {
			share = float64(time.Since(start)) / float64(s.Time)
		}
		if s.Games > 0 {
			share = max(share, float64(status.Games)/float64(s.Games))
		}
		text := fmt.Sprintf("%s, %d games", time.Since(start).Round(time.Second), status.Games)
		if status.Snapshot != "" {
			text += fmt.Sprintf(", Elo %+.0f ± %.0f", status.Elo, status.EloError)
		}
		bar.set(share, text)
	}
}

func trainingSummary(status train.Status, game string, armies *armyFlag) string {
	text := fmt.Sprintf("%d games and %d decisions by %s in %s, with the seed %s.\n\n",
		status.Games, status.Samples, status.Method, time.Duration(status.Seconds*float64(time.Second)).Round(time.Second), status.Seed)
	if status.Table != nil {
		text += status.Table.String() + "\nA net-N is the network after N games, without search. "
	}
	words := []string{"match", game, "neural:model=" + status.Model, status.Yardstick, "--games", "100"}
	if len(armies.names) > 0 {
		words = append(words, "--army", strings.Join(armies.names, ","))
	}
	return text + "To play the result:\n\n  " + program() + " " + shellquote.Join(words...) + "\n"
}

// program is how the user called us, as near as we can tell.
func program() string {
	if strings.Contains(os.Args[0], "go-build") {
		if _, err := os.Stat(filepath.Join("cmd", "sandtable")); err == nil {
			return "go run ./cmd/sandtable"
		}
	}
	return shellquote.Join(os.Args[0])
}
