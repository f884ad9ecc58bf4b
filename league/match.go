// Package league plays matches and ladders.
//
// Games come in pairs on one set-up: the players trade seats, and the armies stay
// with the seats. A [Match] is such pairs between two players, a [Run] plays a schedule
// among the entrants of a [store.Pool], and a [Balance] asks whether a scenario is fair.
package league

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

// A Match is a run of pairs between two players. With any number of workers it
// plays the same games, and stops after the same one.
type Match struct {
	Game env.Game
	// A has seat 0 in the first game of each pair.
	A, B *agents.Player
	// Games is even. With an SPRT, it is the most that are played.
	Games int
	Seed  env.Seed
	// Workers is how many games are played at once. Its default is the number of cores.
	Workers int
	// SPRT, if set, ends the match at its verdict.
	SPRT *rating.SPRT
	// Records, if set, is a folder that gets a record file for each game.
	Records string
	// Luck, if set, measures the luck of each game once it is over, for [report.Adjustment].
	Luck *coach.Coach
	// Progress, if set, is told the number of games played, from one goroutine.
	Progress func(games int)
}

// Check says what is wrong with the match's settings.
func (m Match) Check() error {
	if m.Games < 2 || m.Games%2 != 0 {
		return fmt.Errorf("games are played in pairs, so their number must be even and at least 2, not %d", m.Games)
	}
	if m.SPRT != nil {
		return m.SPRT.Check()
	}
	return nil
}

var errTestOver = errors.New("the sequential test is over")

// Play plays the match. If it fails or ctx ends, the report that comes with the
// error covers the pairs before the first unfinished game.
func (m Match) Play(ctx context.Context) (*report.Match, error) {
	summary := report.NewMatch(m.Game.Name, [2]string{m.A.Spec, m.B.Spec}, m.Seed, m.SPRT, m.Luck != nil)
	if err := m.Check(); err != nil {
		return summary, err
	}
	executor := newExecutor(m.Game, m.Workers)
	if m.Records != "" {
		if err := os.MkdirAll(m.Records, 0o777); err != nil {
			return summary, err
		}
	}
	if m.Records != "" || m.Luck != nil {
		executor.study = func(r *result, record *env.Record) error { return m.study(ctx, r, record) }
	}
	var first result
	err := executor.play(ctx, m.Games, m.fixtures, inOrder(1, func(r result) error {
		if r.number%2 == 0 {
			first = r
			return nil
		}
		return m.count(summary, first, r)
	}))
	if errors.Is(err, errTestOver) {
		err = nil
	}
	summary.Conclude()
	return summary, errors.Join(err, executor.closeAgents())
}

func (m Match) fixtures(yield func(fixture) bool) {
	a, b := &contestant{name: m.A.Spec, player: m.A}, &contestant{name: m.B.Spec, player: m.B}
	for number := range m.Games {
		if !yield(fixture{number: number, seed: m.Seed, seats: [2]*contestant{a, b}}) {
			return
		}
		a, b = b, a
	}
}

// count adds the next pair to the report.
func (m Match) count(summary *report.Match, first, second result) error {
	if err := m.write(first, second); err != nil {
		return err
	}
	summary.Add(first.Game, second.Game)
	if m.Progress != nil {
		m.Progress(summary.Games)
	}
	if summary.Over() {
		return errTestOver
	}
	return nil
}

func (m Match) write(results ...result) error {
	if m.Records == "" {
		return nil
	}
	for _, r := range results {
		path := filepath.Join(m.Records, fmt.Sprintf("game-%06d.json", r.number+1))
		if err := atomicfile.Write(path, r.file, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// study takes from a game's record what the match needs: its file and its luck.
func (m Match) study(ctx context.Context, r *result, record *env.Record) (err error) {
	if m.Records != "" {
		r.file, err = json.Marshal(record)
		if err != nil {
			return err
		}
		r.file = append(r.file, '\n')
	}
	if m.Luck != nil {
		r.Luck, err = m.Luck.Luck(ctx, record)
	}
	return err
}
