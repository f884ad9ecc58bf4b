package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/rating"
)

// A Match is the outcome of a match. Figures are from A's side, arrays are
// [A, B], and errors are the half-widths of 95% intervals.
type Match struct {
	Game    string    `json:"game"`
	Players [2]string `json:"players"`
	Seed    env.Seed  `json:"seed"`
	Tally
	ScoreError float64      `json:"score_error"`
	Elo        float64      `json:"elo"`
	EloError   float64      `json:"elo_error"`
	EloBound   rating.Bound `json:"elo_bound,omitempty"`
	// Adjustment is nil unless the match measured luck, and its fields must then not be read.
	*Adjustment
	// NormalisedElo is [rating.Sample.NormalisedElo].
	NormalisedElo float64 `json:"normalised_elo"`
	// Superiority is the likelihood that A is the stronger.
	Superiority float64      `json:"superiority"`
	Pairs       rating.Pairs `json:"pairs"`
	// Decisions counts the steps with a choice, of both players in all games.
	Decisions    int               `json:"decisions"`
	Forfeits     [2]int            `json:"forfeits"`
	ForfeitKinds [2]map[string]int `json:"forfeit_kinds"`
	ThinkSeconds [2]float64        `json:"think_seconds"`
	// Reasons counts the games by how they ended.
	Reasons map[string]int `json:"reasons"`
	// DistinctGames leaves out those that repeat another, move for move and roll for roll.
	DistinctGames int `json:"distinct_games"`
	// A is how A did in each seat and with each army.
	A Breakdown `json:"a"`
	// Balance is how each seat and army did, whoever played it.
	Balance Breakdown `json:"balance"`
	SPRT    *SPRT     `json:"sprt,omitempty"`

	// firstForfeits tells of each player's first, if it had one.
	firstForfeits [2]string
	repeats       repeats
	// stale counts the latest pairs that only repeated earlier games.
	stale int
}

// An SPRT is where a match's sequential test stands.
type SPRT struct {
	rating.SPRT
	LLR     float64        `json:"llr"`
	Verdict rating.Verdict `json:"verdict"`
}

// maxStalePairs ends a sequential test whose pairs have stopped bringing new games.
const maxStalePairs = 100

// NewMatch returns the report of a match without games. The test may be nil.
func NewMatch(game string, players [2]string, seed env.Seed, test *rating.SPRT, luck bool) *Match {
	r := &Match{
		Game: game, Players: players, Seed: seed,
		ForfeitKinds: [2]map[string]int{{}, {}}, Reasons: map[string]int{},
	}
	if luck {
		r.Adjustment = new(Adjustment)
	}
	if test != nil {
		r.SPRT = &SPRT{SPRT: *test, Verdict: rating.Undecided}
	}
	return r
}

// Add counts a pair, in which A had seat 0 and then seat 1.
func (r *Match) Add(first, second Game) {
	r.stale++
	for seatOfA, game := range [2]Game{first, second} {
		r.addGame(game, seatOfA)
		if r.repeats.add(game, seatOfA) {
			r.stale = 0
		}
	}
	r.Pairs[first.HalfPoints(0)+second.HalfPoints(1)]++
	if r.Adjustment != nil {
		r.add(first, second)
	}
	if r.SPRT != nil {
		r.SPRT.LLR = r.SPRT.SPRT.LLR(r.Pairs) / r.repeats.designEffect()
		r.SPRT.Verdict = r.SPRT.SPRT.Verdict(r.SPRT.LLR)
	}
}

func (r *Match) addGame(game Game, seatOfA int) {
	r.Tally = r.Plus(OneGame(game.HalfPoints(seatOfA)))
	r.A.Add(seatOfA, game.Armies[seatOfA], OneGame(game.HalfPoints(seatOfA)))
	r.Decisions += game.Decisions
	r.Reasons[game.Reason]++
	for seat := range 2 {
		r.Balance.Add(seat, game.Armies[seat], OneGame(game.HalfPoints(seat)))
		r.ThinkSeconds[seat^seatOfA] += game.Thinking[seat].Seconds()
	}
	if game.Forfeit.Kind == "" {
		return
	}
	player := game.Loser() ^ seatOfA
	r.Forfeits[player]++
	r.ForfeitKinds[player][game.Forfeit.Kind]++
	if r.firstForfeits[player] == "" {
		r.firstForfeits[player] = fmt.Sprintf("; first in game %d: %s", game.Number+1, ForfeitText(game.Forfeit))
	}
}

// Over reports whether a sequential test has its verdict, or can no longer get one.
func (r *Match) Over() bool {
	return r.SPRT != nil && (r.SPRT.Verdict != rating.Undecided || r.stale >= maxStalePairs)
}

// Conclude works out the figures from the pairs so far.
func (r *Match) Conclude() {
	sample := rating.Sample{Pairs: r.Pairs, DesignEffect: r.repeats.designEffect()}
	elo := sample.Elo()
	r.Elo, r.EloError, r.EloBound = elo.Value, elo.Error, elo.Bound
	r.ScoreError, r.Superiority = sample.Score().Error, sample.Superiority()
	r.NormalisedElo = sample.NormalisedElo().Value
	r.DistinctGames = len(r.repeats.seen)
	if r.Adjustment != nil {
		r.conclude(sample)
	}
}

// String returns the report as lines of text.
func (r *Match) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s (A) against %s (B), %s\n", r.Game, r.Players[0], r.Players[1], gamesText(r.Games))
	if r.Games == 0 {
		return text.String()
	}
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(w, "%s\t%s\n", label, value)
		}
	}
	games := float64(r.Games)
	line("Score of A", fmt.Sprintf("%s ± %s (won %d, drew %d, lost %d)",
		percent(r.Score), percent(r.ScoreError), r.Wins, r.Draws, r.Losses))
	line("Repeats", r.repeats.text())
	if r.Adjustment != nil {
		line("Luck of A", r.luckText())
		line("Without luck", r.adjustedText())
	}
	line("Elo", r.eloText())
	line("Pairs", fmt.Sprintf("%v with 0, ½, 1, 1½ and 2 points for A", r.Pairs))
	line("Draws", percent(float64(r.Draws)/games))
	line("Seats", r.Balance.seatsText())
	line("Armies", r.Balance.armiesText())
	line("A by seat", r.A.seatsText())
	line("A by army", r.A.armiesText())
	line("Endings", countsText(r.Reasons))
	line("Forfeits of A", countsText(r.ForfeitKinds[0])+r.firstForfeits[0])
	line("Forfeits of B", countsText(r.ForfeitKinds[1])+r.firstForfeits[1])
	line("Decisions", fmt.Sprintf("%.1f a game", float64(r.Decisions)/games))
	line("Thinking", fmt.Sprintf("A %.2f s, B %.2f s", r.ThinkSeconds[0], r.ThinkSeconds[1]))
	line("Seed", r.Seed.String())
	if t := r.SPRT; t != nil {
		lower, upper := t.Limits()
		line("SPRT", fmt.Sprintf("log-likelihood ratio %.2f, with limits %.2f and %.2f", t.LLR, lower, upper))
		line("Verdict", t.verdictText(r.stale >= maxStalePairs))
	}
	_ = w.Flush() // A strings.Builder never fails.
	return text.String()
}

func (r *Match) eloText() string {
	switch r.EloBound {
	case rating.AtLeast:
		return fmt.Sprintf("> %+.0f, only a bound: A won every game; the 95%% interval starts at %+.0f",
			r.Elo, r.Elo-r.EloError)
	case rating.AtMost:
		return fmt.Sprintf("< %+.0f, only a bound: A lost every game; the 95%% interval ends at %+.0f",
			r.Elo, r.Elo+r.EloError)
	}
	return fmt.Sprintf("%+.1f ± %.1f (95%%); the likelihood that A is stronger is %s",
		r.Elo, r.EloError, Likelihood(r.Superiority))
}

func (t *SPRT) verdictText(stale bool) string {
	unit := "Elo"
	if t.Normalised {
		unit = "normalised Elo"
	}
	switch t.Verdict {
	case rating.AcceptH1:
		return fmt.Sprintf("passed (H1 accepted): A's lead is more than %g %s", t.Elo0, unit)
	case rating.AcceptH0:
		return fmt.Sprintf("failed (H0 accepted): A's lead is less than %g %s", t.Elo1, unit)
	}
	if stale {
		return "undecided: the agents only repeat their games, so play a scenario with dice or drawn openings"
	}
	return fmt.Sprintf("undecided: it takes more games to tell a lead of %g %s from one of %g", t.Elo1, unit, t.Elo0)
}

func (b Breakdown) seatsText() string {
	return fmt.Sprintf("seat 0 %s, seat 1 %s", b.Seats[0].scoreText(), b.Seats[1].scoreText())
}

func (b Breakdown) armiesText() string {
	var parts []string
	for _, army := range slices.Sorted(maps.Keys(b.Armies)) {
		parts = append(parts, fmt.Sprintf("%s %s of %d", army, b.Armies[army].scoreText(), b.Armies[army].Games))
	}
	return strings.Join(parts, ", ")
}
