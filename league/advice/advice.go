// Package advice answers a wargamer's questions by playing games: what a card is worth
// ([Price]), what to bring ([BestList]), how to open ([Openings]), and why a scenario is
// unfair and what would mend it ([Balance]).
//
// Each question has a method Ask. With any number of workers, the same seed gives the same
// answer. If the context ends, the answer so far comes with the context's error. A question's
// Progress, if set, is told the answer so far from one goroutine, and may keep it.
package advice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

// The games that each question takes unless told otherwise.
const (
	PriceGames    = 10_000
	BestListGames = 8000
	OpeningsGames = 6000
	BalanceGames  = 1000

	fewestGames, mostGames = 20, 10_000_000
)

// A Setting is what every question needs.
type Setting struct {
	Game env.Game
	// Player plays both sides. Options made it, and matter only to a Runner.
	Player  *agents.Player
	Options agents.Options
	Seed    env.Seed
	// Games is about how many are played in all. At 0 it is the question's default.
	Games int
	// Workers is how many games are played at once. Its default is the number of cores.
	Workers int
	// Runner, if set, shares the games with other machines. Workers may then be 0.
	Runner jobs.Runner
}

// CheckGames says what is wrong with a number of games.
func CheckGames(games int) error {
	if games < fewestGames || games > mostGames {
		return fmt.Errorf("the number of games must be from %d to %d, not %d", fewestGames, mostGames, games)
	}
	return nil
}

// A Status is how far a question has got.
type Status struct {
	// Played counts the games of all stages, and Planned is about how many there will be.
	Played  int `json:"played"`
	Planned int `json:"planned"`
	// Stage says what is being played, and is empty at the end.
	Stage string `json:"stage,omitempty"`
	// Stopped is set if the question was broken off.
	Stopped bool `json:"stopped"`
}

// A Head opens an answer.
type Head struct {
	Game  string   `json:"game"`
	Agent string   `json:"agent"`
	Seed  env.Seed `json:"seed"`
	Status
	// Summary is the answer in a sentence or two.
	Summary string `json:"summary"`
}

// open writes the first lines of an answer's text.
func (h Head) open(text *strings.Builder, subject string) {
	fmt.Fprintf(text, "%s: %s\n%s against itself, %s", h.Game, subject, h.Agent, phrase.Count(h.Played, "game"))
	if h.Stopped {
		fmt.Fprintf(text, " of %d, and then stopped", h.Planned)
	}
	fmt.Fprintf(text, "\n%s\n", h.Summary)
}

// close writes the last.
func (h Head) close(text *strings.Builder) { fmt.Fprintf(text, "\nSeed  %s\n", h.Seed) }

// A Score is wins and half the draws as a share of some games, with the half-width of its 95% interval.
type Score struct {
	Score      float64 `json:"score"`
	ScoreError float64 `json:"score_error"`
	Games      int     `json:"games"`
}

func scoreOf(t report.Tally) Score {
	if t.Games == 0 {
		return Score{Score: 0.5, ScoreError: 0.5}
	}
	// Each game is a sample of its own, like a pair whose games ended alike.
	sample := rating.Sample{Pairs: rating.Pairs{t.Losses, 0, t.Draws, 0, t.Wins}, DesignEffect: 1}
	return Score{Score: t.Score, ScoreError: sample.Score().Error, Games: t.Games}
}

func (s Score) text() string { return fmt.Sprintf("%.1f%% ± %.1f%%", 100*s.Score, 100*s.ScoreError) }

// A trial is a game, and the seat whose score is wanted.
type trial struct {
	league.Trial
	seat env.Seat
}

// An inquiry plays the games of one question.
type inquiry struct {
	Setting
	status Status
	trials *league.Trials
	// tell hands on the answer so far.
	tell func()
}

func newInquiry(s Setting, defaultGames int) (*inquiry, error) {
	s.Games = cmp.Or(s.Games, defaultGames)
	q := &inquiry{Setting: s, status: Status{Planned: s.Games}, tell: func() {}}
	q.trials = league.NewTrials(s.Game, s.Player, s.Options, s.Workers, s.Runner)
	return q, CheckGames(s.Games)
}

func (q *inquiry) head() Head {
	return Head{Game: q.Game.Name, Agent: q.Player.Spec, Seed: q.Seed, Status: q.status}
}

// finish closes the agents, and notes how the question ended.
func (q *inquiry) finish(err error) error {
	q.status.Stage, q.status.Stopped = "", err != nil
	if err == nil {
		q.status.Planned = q.status.Played
	}
	return errors.Join(err, q.trials.Close())
}

// play makes so many trials and plays them, a batch at a time. It hands keep each one's result, in order.
func (q *inquiry) play(
	ctx context.Context, games int, draw func(n int) (trial, error), keep func(int, report.Tally),
) error {
	const batchSize, tellEvery = 1024, 50
	for first := 0; first < games; first += batchSize {
		batch, seats := make([]league.Trial, min(batchSize, games-first)), make([]env.Seat, batchSize)
		err := q.inParallel(ctx, len(batch), func(i int) error {
			t, err := draw(first + i)
			batch[i], seats[i] = t.Trial, t.seat
			return err
		})
		if err != nil {
			return err
		}
		err = q.trials.Play(ctx, batch, func(i int, game report.Game) {
			keep(first+i, report.Tally{}.Plus(report.OneGame(game.HalfPoints(int(seats[i])))))
			q.status.Played++
			q.status.Planned = max(q.status.Planned, q.status.Played)
			if q.status.Played%tellEvery == 0 {
				q.tell()
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// inParallel does some numbered work on this machine's workers, and stops at the first error.
func (q *inquiry) inParallel(ctx context.Context, count int, work func(i int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(q.Workers, runtime.GOMAXPROCS(0)))
	for i := 0; i < count && groupCtx.Err() == nil; i++ {
		group.Go(func() error { return work(i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// share returns a percentage of the question's games, and at least one.
func (q *inquiry) share(percent int) int { return max(q.Games*percent/100, 1) }
