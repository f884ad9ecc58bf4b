package cmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/advice"
)

// questionFlags are those that price, best-list, openings and balance share.
type questionFlags struct {
	games    int
	agent    string
	seed     *seedFlag
	options  *agents.Options
	machines *machinesFlags
}

func addQuestion(c *cobra.Command, games int, agent string) *questionFlags {
	f := &questionFlags{seed: addSeed(c), options: addClock(c), machines: addMachines(c, addWorkers(c))}
	c.Flags().IntVar(&f.games, "games", games, "games to play")
	c.Flags().StringVar(&f.agent, "agent", agent, "the agent that plays both sides")
	return f
}

// openQuestion returns the setting of a command's GAME, but for its runner. Check is that of the number of games.
func (a *app) openQuestion(
	f *questionFlags, name string, armies *armyFlag, check func(int) error,
) (s advice.Setting, err error) {
	if err := check(f.games); err != nil {
		return s, wrongCall{err}
	}
	if err := f.machines.check(); err != nil {
		return s, err
	}
	s = advice.Setting{Options: *f.options, Seed: f.seed.seed(), Games: f.games, Workers: f.machines.workers.n}
	s.Game, err = a.openGame(name, armies)
	if err != nil {
		return s, err
	}
	s.Player, err = agents.New(f.agent, s.Game.Rules, *f.options)
	return s, err
}

// ask runs a question with the machines that are to play it, and gives it what shows its progress.
func (a *app) ask(c *cobra.Command, f *questionFlags, s *advice.Setting, run func(show func(advice.Status)) error) error {
	pool, err := a.openWorkerPool(c.Context(), c.Name(), f.machines)
	if err != nil {
		return err
	}
	defer pool.finish()
	s.Runner = pool.runner
	return run(func(status advice.Status) {
		pool.set(float64(status.Played)/float64(status.Planned), fmt.Sprintf("%d games; %s", status.Played, status.Stage))
	})
}

// seatFlag is --seat.
type seatFlag struct{ seats []env.Seat }

func addSeat(c *cobra.Command, usage string) *seatFlag {
	f := new(seatFlag)
	c.Flags().Var(f, "seat", usage+", 0 or 1 (default: both)")
	return f
}

func (f *seatFlag) Type() string   { return "int" }
func (f *seatFlag) String() string { return strings.Trim(fmt.Sprint(f.seats), "[]") }

func (f *seatFlag) Set(text string) error {
	seat, ok := map[string]env.Seat{"0": 0, "1": 1}[text]
	if !ok {
		return errors.New("it must be 0 or 1")
	}
	f.seats = []env.Seat{seat}
	return nil
}

// listFlags are those of a question about one army's cards.
type listFlags struct {
	army    string
	against []string
	seat    *seatFlag
}

func addList(c *cobra.Command) *listFlags {
	f := &listFlags{seat: addSeat(c, "the seat that the army takes")}
	c.Flags().StringVar(&f.army, "army", "", "the army, by name or `FILE`")
	c.Flags().StringSliceVar(&f.against, "against", nil,
		"the enemies, `A,B,..`, by name or file (default: the scenario's armies)")
	_ = c.MarkFlagRequired("army") // It is there.
	return f
}

func (f *listFlags) open(rules *env.Rules) (army env.File, o advice.Opposition, err error) {
	o.Seats = f.seat.seats
	for _, name := range f.against {
		enemy, err := games.ArmyFile(rules, strings.TrimSpace(name))
		if err != nil {
			return army, o, wrongIfUnknown(err)
		}
		o.Against = append(o.Against, enemy)
	}
	army, err = games.ArmyFile(rules, f.army)
	return army, o, wrongIfUnknown(err)
}

// claimIfNamed is [app.claim] for a file that need not be asked for. It returns nil if it is not.
func (a *app) claimIfNamed(path string) (*output, error) {
	if path == "" {
		return nil, nil
	}
	out, err := a.claim(path)
	return &out, err
}

// writeSheet writes a scenario or army as YAML.
func (o output) writeSheet(rules *env.Rules, sheet []byte) error {
	text, err := games.Sheet{Rules: rules, JSON: sheet}.YAML()
	if err != nil {
		return err
	}
	return o.write(text)
}
