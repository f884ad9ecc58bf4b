package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/rating"
)

// fairMargin is how far from an even score a fair scenario may be.
const fairMargin = 0.05

// A Balance asks whether a scenario is fair, by having a player meet itself. With
// any number of workers it gives the same report.
type Balance struct {
	Game   env.Game
	Player *agents.Player
	// Games is how many are played, each on a set-up of its own.
	Games int
	Seed  env.Seed
	// Workers and Progress are as in a [Match].
	Workers  int
	Progress func(games int)
}

// A Fairness is the verdict of a [BalanceReport].
type Fairness string

// The verdicts.
const (
	// Fair means that the seats' intervals lie within 45% to 55%, and that no army is shown to be unfair.
	Fair Fairness = "fair"
	// Unfair means that a seat or an army scored outside that range, and is shown not to be even.
	Unfair Fairness = "unfair"
	// Unclear means that it takes more games to tell.
	Unclear Fairness = "unclear"
)

// A BalanceReport is how each seat, army and unit did.
type BalanceReport struct {
	Game    string   `json:"game"`
	Agent   string   `json:"agent"`
	Seed    env.Seed `json:"seed"`
	Games   int      `json:"games"`
	Verdict Fairness `json:"verdict"`
	// Summary gives the verdict and its grounds in words.
	Summary string  `json:"summary"`
	Seats   [2]Side `json:"seats"`
	// Armies leaves out the games in which an army met itself.
	Armies []Side `json:"armies"`
	// Units is empty unless the game is [env.Mustered].
	Units []UnitReport `json:"units"`
	// Reasons counts the games by how they ended.
	Reasons map[string]int `json:"reasons"`
}

// A Side is the results of a seat or an army.
type Side struct {
	Name string `json:"name"`
	Tally
	// ScoreError is the half-width of the score's 95% interval.
	ScoreError float64 `json:"score_error"`
}

func newSide(name string, t Tally) Side {
	// Each game is a sample of its own, like a pair whose games ended alike.
	return Side{name, t, rating.Pairs{t.Losses, 0, t.Draws, 0, t.Wins}.Score().Error}
}

// Check says what is wrong with the settings.
func (b Balance) Check() error {
	if b.Games < 1 || b.Games > math.MaxInt32 {
		return fmt.Errorf("the number of games must be from 1 to %d, not %d", math.MaxInt32, b.Games)
	}
	return nil
}

// Play plays the games. If it fails or ctx ends, the report that comes with the
// error covers those before the first unfinished one.
func (b Balance) Play(ctx context.Context) (*BalanceReport, error) {
	report := &BalanceReport{Game: b.Game.Name, Agent: b.Player.Spec, Seed: b.Seed, Armies: []Side{}, Reasons: map[string]int{}}
	if err := b.Check(); err != nil {
		return report, err
	}
	arena := newArena(b.Game, b.Workers)
	if _, ok := b.Game.Scenario.Draw(b.Seed.Rand()).Start().(env.Mustered); ok {
		arena.study = func(r *result, record *env.Record) (err error) {
			r.units, err = muster(b.Game.Rules, record)
			return err
		}
	}
	var sides Breakdown
	units := unitTotals{}
	err := arena.play(ctx, b.Games, b.fixtures, inOrder(2, func(r result) error {
		report.Games++
		report.Reasons[r.Reason]++
		if r.armies[0] == r.armies[1] {
			r.armies = [2]string{}
		}
		for seat := range 2 {
			sides.add(seat, r.armies[seat], oneGame[r.halfPoints(seat)])
		}
		units.add(r.units)
		if b.Progress != nil {
			b.Progress(report.Games)
		}
		return nil
	}))
	report.Units = units.means()
	report.conclude(sides)
	return report, errors.Join(err, arena.dismiss())
}

// fixtures yields the first game of each pair, as the second would repeat its set-up.
func (b Balance) fixtures(yield func(fixture) bool) {
	seats := [2]*contestant{{name: b.Player.Spec, player: b.Player}, {name: b.Player.Spec, player: b.Player}}
	for game := range b.Games {
		if !yield(fixture{number: 2 * game, seed: b.Seed, seats: seats}) {
			return
		}
	}
}

func (r *BalanceReport) conclude(sides Breakdown) {
	for seat, tally := range sides.Seats {
		r.Seats[seat] = newSide(fmt.Sprintf("seat %d", seat), tally)
	}
	for _, army := range slices.Sorted(maps.Keys(sides.Armies)) {
		r.Armies = append(r.Armies, newSide(army, sides.Armies[army]))
	}
	slices.SortStableFunc(r.Armies, func(a, b Side) int { return cmp.Compare(b.Score, a.Score) })
	r.Verdict, r.Summary = r.judge()
}

func (r *BalanceReport) judge() (verdict Fairness, summary string) {
	ahead := r.Seats[0]
	if r.Seats[1].Score > ahead.Score {
		ahead = r.Seats[1]
	}
	contenders := append([]Side{ahead}, r.Armies...)
	if len(r.Armies) == 2 {
		contenders = contenders[:2] // The second army's score is the rest of the first's.
	}
	// Among many armies some would seem uneven by chance, so the risk is shared among them (Bonferroni).
	sure := distuv.UnitNormal.Quantile(1 - 0.025/float64(len(contenders)))
	var uneven []string
	for _, side := range contenders {
		// The spread is that of an even side. A side's own is too small after a few lopsided games.
		spread := math.Sqrt(float64(side.Wins+side.Losses)) / float64(2*max(side.Games, 1))
		if side.Games > 0 && math.Abs(side.Score-0.5) > max(fairMargin, sure*spread) {
			uneven = append(uneven, side.Name+" scores "+side.scoreText())
		}
	}
	switch {
	case len(uneven) > 0:
		return Unfair, "Unfair: " + strings.Join(uneven, "; ") + "."
	case ahead.Score+ahead.ScoreError > 0.5+fairMargin:
		return Unclear, fmt.Sprintf("Unclear: %s scores %s. It takes more games to tell whether that is over 55%%.", ahead.Name, ahead.scoreText())
	case len(r.Armies) > 0:
		return Fair, "Fair: each seat scores from 45% to 55%, and no army is shown to be uneven."
	}
	return Fair, "Fair: each seat scores from 45% to 55%."
}

func (s Side) scoreText() string { return percent(s.Score) + " ± " + percent(s.ScoreError) }

// String returns the report as lines of text.
func (r *BalanceReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s against itself, %s\n%s\n\n", r.Game, r.Agent, gamesText(r.Games), r.Summary)
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "Side\tScore (95%)\tWon\tDrew\tLost")
	for _, side := range slices.Concat(r.Seats[:], r.Armies) {
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\n", side.Name, side.scoreText(), side.Wins, side.Draws, side.Losses)
	}
	if len(r.Units) > 0 {
		fmt.Fprintln(w, "\nArmy\tUnit\tFielded\tCost\tDealt\tTook\tDealt/cost")
	}
	for _, u := range r.Units {
		payback := "-"
		if u.Cost > 0 {
			payback = fmt.Sprintf("%.2f", u.Dealt/float64(u.Cost))
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%.1f\t%.1f\t%s\n", u.Army, u.Name, u.Fielded, u.Cost, u.Dealt, u.Took, payback)
	}
	fmt.Fprintf(w, "\nEndings\t%s\nSeed\t%s\n", countsText(r.Reasons), r.Seed)
	_ = w.Flush() // A strings.Builder never fails.
	return text.String()
}
