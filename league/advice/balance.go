package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/report"
)

// A Balance asks whether a scenario is fair, as a [league.Balance] does in the setting's games. If it is
// not, it plays more to find the likeliest cause, and the smallest change of points that mends it.
type Balance struct {
	Setting
	// VerdictOnly leaves those further games out.
	VerdictOnly bool
	Progress    func(*Fairness)
}

// Fairness is the answer to a [Balance].
type Fairness struct {
	// Balance has no games until they are all played, or stopped.
	*report.Balance
	Status
	// Lists adds up the scenario's armies.
	Lists []Total `json:"lists"`
	Cause *Cause  `json:"cause,omitempty"`
	Fix   *Fix    `json:"fix,omitempty"`
}

// fairMargin is how far from an even score a fair scenario may be.
const fairMargin = 0.05

// Ask plays the games. The answer is nil if the question is refused.
func (b Balance) Ask(ctx context.Context) (*Fairness, error) {
	test := b.fairnessTest(b.Game, b.Seed)
	lists, err := Totals(b.Game)
	if err := cmp.Or(test.Check(), err); err != nil {
		return nil, err
	}
	b.Games = min(max(test.Games, fewestGames), mostGames)
	q, _ := newInquiry(b.Setting, BalanceGames) // The number of games is in range.
	j := &judge{inquiry: q, answer: Fairness{Balance: report.NewBalance(b.Game.Name, b.Player.Spec, b.Seed), Lists: lists}}
	if b.Progress != nil {
		q.tell = func() { b.Progress(j.snapshot()) }
	}
	q.status = Status{Planned: test.Games, Stage: "playing the scenario"}
	j.answer.Balance, err = j.playTest(ctx, test)
	if err == nil {
		err = j.examine(ctx, b.VerdictOnly)
	}
	err = q.finish(err)
	if j.answer.Games == 0 {
		return nil, err
	}
	return j.snapshot(), err
}

func (s Setting) fairnessTest(game env.Game, seed env.Seed) league.Balance {
	return league.Balance{
		Game: game, Player: s.Player, Games: cmp.Or(s.Games, BalanceGames), Seed: seed,
		Workers: s.Workers, Runner: s.Runner, Options: s.Options,
	}
}

// A judge is a [Balance] under way.
type judge struct {
	*inquiry
	answer Fairness
	// pools has each seat's armies, unless the game has no lists or the scenario makes them up.
	pools [2][]army
	rearm func([2]env.File) (env.Game, error)
	// bare is seat 0's score without the scenario's set-up, which no game with other armies has.
	bare Score
}

func (j *judge) snapshot() *Fairness {
	answer := j.answer
	answer.Status = j.status
	return &answer
}

// playTest plays a test, and counts its games with the question's.
func (j *judge) playTest(ctx context.Context, test league.Balance) (*report.Balance, error) {
	earlier := j.status.Played
	j.status.Planned = max(j.status.Planned, earlier+test.Games)
	test.Progress = func(games int) {
		j.status.Played = earlier + games
		j.tell()
	}
	return test.Play(ctx)
}

func (j *judge) examine(ctx context.Context, verdictOnly bool) error {
	j.answer.Cause = orderCause(j.answer.Balance)
	if j.answer.Verdict != report.Unfair || verdictOnly {
		return nil
	}
	j.bare = scoreOf(j.answer.Seats[0].Tally)
	if err := j.openPools(); err != nil {
		return err
	}
	if len(j.pools[0]) > 0 {
		j.status.Planned += j.share(swappedShare + 2*searchShare + checkShare)
	}
	if err := j.blame(ctx); err != nil || len(j.pools[0]) == 0 {
		return err
	}
	return j.mend(ctx)
}

func (j *judge) openPools() error {
	if len(j.answer.Lists) == 0 {
		return nil
	}
	files, err := j.Game.Armies()
	for seat := 0; seat < len(files) && err == nil; seat++ {
		j.pools[seat], err = loadArmies(j.Game.Rules, files[seat])
	}
	if err == nil {
		j.rearm, err = j.Game.Rearm()
	}
	return err
}

// seatIsToBlame reports whether a seat is shown to be ahead by more than is fair, and no one army is the greater fault.
func (j *judge) seatIsToBlame() bool {
	if len(j.answer.Armies) == 0 || len(j.answer.Armies) <= 2 && !j.samePools() {
		return true
	}
	seat := j.answer.Seats[0]
	// Only an army that plays in both seats has a score that is all its own.
	if len(j.pools[0]) > 1 && j.samePools() && sureLead(j.oddArmy()) > sureLead(seat) {
		return false
	}
	return math.Abs(seat.Score-0.5) > max(fairMargin, seat.ScoreError)
}

// sureLead is how far a side's interval lies from an even score.
func sureLead(s report.Side) float64 { return math.Abs(s.Score-0.5) - s.ScoreError }

func (j *judge) samePools() bool {
	return slices.EqualFunc(j.pools[0], j.pools[1], func(a, b army) bool { return slices.Equal(a.file.Text, b.file.Text) })
}

// oddArmy returns the army that is most surely uneven.
func (j *judge) oddArmy() report.Side {
	return slices.MaxFunc(j.answer.Armies, func(a, b report.Side) int { return cmp.Compare(sureLead(a), sureLead(b)) })
}

// String returns the answer as lines of text.
func (f *Fairness) String() string {
	head, tables, _ := strings.Cut(f.Balance.String(), "\n\n")
	lines := []string{head}
	if f.Cause != nil {
		lines = append(lines, f.Cause.Text)
	}
	if f.Fix != nil {
		lines = append(lines, f.Fix.Text)
	}
	if f.Stopped {
		lines = append(lines, fmt.Sprintf("Stopped after %d of about %d games.", f.Played, f.Planned))
	}
	if len(f.Lists) > 0 {
		lines = append(lines, "")
	}
	for _, list := range f.Lists {
		lines = append(lines, list.String())
	}
	return strings.Join(lines, "\n") + "\n\n" + tables
}
