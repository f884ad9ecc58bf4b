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
	test := league.Balance{
		Game: b.Game, Player: b.Player, Games: cmp.Or(b.Games, BalanceGames), Seed: b.Seed,
		Workers: b.Workers, Runner: b.Runner, Options: b.Options,
	}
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
	test.Progress = func(games int) {
		q.status.Played = games
		q.tell()
	}
	j.answer.Balance, err = test.Play(ctx)
	if err == nil {
		err = j.examine(ctx, b.VerdictOnly)
	}
	err = q.finish(err)
	if j.answer.Games == 0 {
		return nil, err
	}
	return j.snapshot(), err
}

// A judge is a [Balance] under way.
type judge struct {
	*inquiry
	answer Fairness
	// pools has each seat's armies, unless the game has no lists or the scenario makes them up.
	pools [2][]army
	rearm func([2]env.File) (env.Game, error)
}

func (j *judge) snapshot() *Fairness {
	answer := j.answer
	answer.Status = j.status
	return &answer
}

func (j *judge) examine(ctx context.Context, verdictOnly bool) error {
	var suspects []Cause
	if order, ok := orderCause(j.answer.Balance); ok {
		suspects = append(suspects, order)
		j.answer.Cause = &order
	}
	if j.answer.Verdict != report.Unfair || verdictOnly {
		return nil
	}
	if err := j.openPools(); err != nil {
		return err
	}
	if len(j.pools[0]) > 0 {
		j.status.Planned += j.share(swappedShare + 2*searchShare + checkShare)
	}
	others, err := j.otherCauses(ctx)
	if err != nil {
		return err
	}
	cause := slices.MaxFunc(append(suspects, others...), func(a, b Cause) int { return cmp.Compare(a.Effect, b.Effect) })
	if len(suspects) > 0 && cause.Kind != ByOrder {
		cause.Text += " It also matters who goes first. " + orderText(j.answer.Balance)
	}
	j.answer.Cause = &cause
	if len(j.pools[0]) == 0 {
		return nil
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

// seatsAreUneven reports whether a seat is shown to be ahead by more than is fair.
func (j *judge) seatsAreUneven() bool {
	seat := j.answer.Seats[0]
	return len(j.answer.Armies) <= 2 && !j.samePools() || math.Abs(seat.Score-0.5) > max(fairMargin, seat.ScoreError) ||
		len(j.answer.Armies) == 0
}

func (j *judge) samePools() bool {
	return slices.EqualFunc(j.pools[0], j.pools[1], func(a, b army) bool { return slices.Equal(a.file.Text, b.file.Text) })
}

// oddArmy returns the army that is most surely uneven.
func (j *judge) oddArmy() report.Side {
	lead := func(s report.Side) float64 { return math.Abs(s.Score-0.5) - s.ScoreError }
	return slices.MaxFunc(j.answer.Armies, func(a, b report.Side) int { return cmp.Compare(lead(a), lead(b)) })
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
