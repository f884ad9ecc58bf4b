package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/rating"
)

// fairMargin is how far from an even score a fair scenario may be.
const fairMargin = 0.05

// A Fairness is the verdict of a [Balance].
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

// A Balance is how each seat, army and unit did.
type Balance struct {
	Game    string   `json:"game"`
	Agent   string   `json:"agent"`
	Seed    env.Seed `json:"seed"`
	Games   int      `json:"games"`
	Verdict Fairness `json:"verdict"`
	// Summary gives the verdict and its grounds in words.
	Summary string  `json:"summary"`
	Seats   [2]Side `json:"seats"`
	// Order is the side that went first, and the other.
	Order [2]Side `json:"order"`
	// SeatsFirst is each seat in the games in which it went first.
	SeatsFirst [2]Side `json:"seats_first"`
	// Armies leaves out the games in which an army met itself.
	Armies []Side `json:"armies"`
	// Units is empty unless the game is [env.Mustered].
	Units []Unit `json:"units"`
	// Reasons counts the games by how they ended.
	Reasons map[string]int `json:"reasons"`
	// DistinctGames leaves out those that repeat another, move for move and roll for roll.
	DistinctGames int `json:"distinct_games"`

	sides   Breakdown
	first   [2]Tally
	units   unitTotals
	repeats repeats
}

// A Side is the results of a seat or an army.
type Side struct {
	Name string `json:"name"`
	Tally
	// ScoreError is the half-width of the score's 95% interval.
	ScoreError float64 `json:"score_error"`
}

// NewBalance returns the report of a test without games.
func NewBalance(game, agent string, seed env.Seed) *Balance {
	return &Balance{
		Game: game, Agent: agent, Seed: seed, Armies: []Side{}, Reasons: map[string]int{}, units: unitTotals{},
	}
}

// Add counts a game.
func (r *Balance) Add(game Game) {
	r.Games++
	r.Reasons[game.Reason]++
	if game.Armies[0] == game.Armies[1] {
		game.Armies = [2]string{}
	}
	for seat := range 2 {
		r.sides.Add(seat, game.Armies[seat], OneGame(game.HalfPoints(seat)))
	}
	if game.First != env.Nobody {
		r.first[game.First] = r.first[game.First].Plus(OneGame(game.HalfPoints(int(game.First))))
	}
	r.units.add(game.Units)
	r.repeats.add(game, 0)
}

func (r *Balance) side(name string, t Tally) Side {
	// Each game is a sample of its own, like a pair whose games ended alike.
	pairs := rating.Pairs{t.Losses, 0, t.Draws, 0, t.Wins}
	sample := rating.Sample{Pairs: pairs, DesignEffect: r.repeats.designEffect()}
	return Side{name, t, sample.Score().Error}
}

// Conclude works out the figures and the verdict from the games so far.
func (r *Balance) Conclude() {
	r.Units, r.DistinctGames = r.units.means(), len(r.repeats.seen)
	for seat, tally := range r.sides.Seats {
		r.Seats[seat] = r.side(fmt.Sprintf("seat %d", seat), tally)
		r.SeatsFirst[seat] = r.side(fmt.Sprintf("seat %d, going first", seat), r.first[seat])
	}
	first := r.first[0].Plus(r.first[1])
	r.Order = [2]Side{r.side("first", first), r.side("second", first.Reversed())}
	for _, army := range slices.Sorted(maps.Keys(r.sides.Armies)) {
		r.Armies = append(r.Armies, r.side(army, r.sides.Armies[army]))
	}
	slices.SortStableFunc(r.Armies, func(a, b Side) int { return cmp.Compare(b.Score, a.Score) })
	r.Verdict, r.Summary = r.judge()
	if r.repeats.twins > 0 {
		r.Summary += " Note that " + r.repeats.text() + "."
	}
}

func (r *Balance) judge() (verdict Fairness, summary string) {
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
		spread := math.Sqrt(float64(side.Wins+side.Losses)*r.repeats.designEffect()) / float64(2*max(side.Games, 1))
		if side.Games > 0 && math.Abs(side.Score-0.5) > max(fairMargin, sure*spread) {
			uneven = append(uneven, side.Name+" scores "+side.scoreText())
		}
	}
	switch {
	case len(uneven) > 0:
		return Unfair, "Unfair: " + strings.Join(uneven, "; ") + "."
	case ahead.Score+ahead.ScoreError > 0.5+fairMargin:
		return Unclear, fmt.Sprintf("Unclear: %s scores %s. It takes more games to tell whether that is over 55%%.",
			ahead.Name, ahead.scoreText())
	case len(r.Armies) > 0:
		return Fair, "Fair: each seat scores from 45% to 55%, and no army is shown to be uneven."
	}
	return Fair, "Fair: each seat scores from 45% to 55%."
}

func (s Side) scoreText() string { return percent(s.Score) + " ± " + percent(s.ScoreError) }

// String returns the report as lines of text.
func (r *Balance) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s against itself, %s\n%s\n\n", r.Game, r.Agent, gamesText(r.Games), r.Summary)
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "Side\tScore (95%)\tWon\tDrew\tLost")
	order := r.Order
	order[0].Name, order[1].Name = "going first", "going second"
	for _, side := range slices.Concat(r.Seats[:], order[:], r.Armies) {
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
