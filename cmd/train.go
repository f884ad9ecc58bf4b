package cmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/cmd/internal/cluster"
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
	flags.StringArrayVar(&s.Against, "against", nil,
		"an opponent in place of self-play; repeat it for several, which may be 'self' and 'past'")
	flags.StringArrayVar(&s.Mix, "mix", nil, "another scenario of the game to train on as well; may be repeated")
	flags.Float64Var(&s.Rate, "rate", 0, "the first learning rate (default: the game's own)")
	widths := flags.IntSlice("network", nil, "the widths of the layers, `ENTITY,TRUNK,ENTRY` (default: the game's own)")
	from := flags.String("from", "", "begin from a model file, or from 'shipped'")
	flags.StringVar(&s.File.Name, "settings", "",
		"a YAML file of settings, such as a run's settings.yaml; flags override it")
	seed, workers, armies := addSeed(c), addWorkers(c), addArmy(c)
	machines := addMachines(c, workers)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		s.Seed, s.Workers, s.Method = seed.String(), workers.n, strings.ToLower(s.Method)
		switch {
		case s.Time <= 0:
			return wrongf("--time must be above zero")
		case s.Games < 1 && flags.Changed("games"):
			return wrongf("--games must be at least 1")
		case s.Method != "" && s.Method != train.PPO && s.Method != train.Search:
			return wrongf("--method is %s or %s", train.PPO, train.Search)
		case flags.Changed("rate") && !(s.Rate > 0 && s.Rate <= 1):
			return wrongf("--rate must be above 0, and at most 1")
		case flags.Changed("network") && (len(*widths) != 3 || *from != ""):
			return wrongf("--network takes three widths, such as 32,64,32, and does not go with --from")
		case s.Games > 0 && !flags.Changed("time"):
			s.Time = 0
		}
		if err := machines.check(); err != nil {
			return err
		}
		if len(*widths) == 3 {
			s.Network = nn.Shape{Entity: (*widths)[0], Trunk: (*widths)[1], Entry: (*widths)[2]}
			if err := s.Network.Validate(); err != nil {
				return wrongCall{err}
			}
		}
		if s.Game, err = a.openGame(args[0], armies); err != nil {
			return err
		}
		s.Dir, s.Force = cmp.Or(s.Dir, defaultRunFolder(s.Game)), a.force
		if *from == "shipped" {
			s.From, err = agents.LoadModel("", s.Game.Rules)
		} else if *from != "" {
			s.From, err = agents.LoadModel(*from, s.Game.Rules)
		}
		if err == nil && s.File.Name != "" {
			s.File.Text, err = os.ReadFile(s.File.Name)
		}
		if err != nil {
			return err
		}
		pool, err := a.openWorkerPool(c.Context(), "training", machines)
		if err != nil {
			return err
		}
		s.Runner, s.Progress = pool.runner, trainingProgress(pool, s)
		status, err := train.Run(c.Context(), s)
		shares := pool.finish()
		if err != nil {
			return err
		}
		if c.Context().Err() != nil {
			a.log.Info().Str("folder", s.Dir).Int("games", status.Games).
				Msg("stopped and saved; the same command goes on")
		}
		return a.print(struct {
			train.Status
			Cluster *cluster.Status `json:"cluster,omitempty"`
		}{status, shares}, trainingSummary(status, args[0], armies))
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

func trainingProgress(pool *workerPool, s train.Settings) func(train.Status) {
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
		pool.set(share, text)
	}
}

func trainingSummary(status train.Status, game string, armies *armyFlag) string {
	took := time.Duration(status.Seconds * float64(time.Second)).Round(time.Second)
	text := fmt.Sprintf("%d games and %d decisions by %s in %s, with the seed %s.\n\n",
		status.Games, status.Samples, status.Method, took, status.Seed)
	if status.Table != nil {
		text += status.Table.String() + "\nA net-N is the network after N games, without search. "
	}
	words := []string{"match", game, "neural:model=" + status.Model, status.Yardstick, "--games", "100"}
	if len(armies.names) > 0 {
		words = append(words, "--army", strings.Join(armies.names, ","))
	}
	return text + "To play the result:\n\n  " + program() + " " + commandLine(words...) + "\n"
}

// program is how the user called us, as near as we can tell.
func program() string {
	if strings.Contains(os.Args[0], "go-build") {
		if _, err := os.Stat(filepath.Join("cmd", "sandtable")); err == nil {
			return "go run ./cmd/sandtable"
		}
	}
	return commandLine(os.Args[0])
}
