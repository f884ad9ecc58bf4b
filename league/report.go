package league

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/rating"
)

// A MatchReport is the outcome of a match. Figures are from A's side, arrays are
// [A, B], and errors are the half-widths of 95% intervals.
type MatchReport struct {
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
	// NormalisedElo is [rating.Pairs.NormalisedElo].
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
	// A is how A did in each seat and with each army.
	A Breakdown `json:"a"`
	// Balance is how each seat and army did, whoever played it.
	Balance Breakdown   `json:"balance"`
	SPRT    *SPRTReport `json:"sprt,omitempty"`

	// firstForfeits tells of each player's first, if it had one.
	firstForfeits [2]string
}

// An SPRTReport is where a match's sequential test stands.
type SPRTReport struct {
	rating.SPRT
	LLR     float64        `json:"llr"`
	Verdict rating.Verdict `json:"verdict"`
}

func newMatchReport(m Match) *MatchReport {
	r := &MatchReport{
		Game: m.Game.Name, Players: [2]string{m.A.Spec, m.B.Spec}, Seed: m.Seed,
		ForfeitKinds: [2]map[string]int{{}, {}}, Reasons: map[string]int{},
	}
	if m.Luck != nil {
		r.Adjustment = new(Adjustment)
	}
	if m.SPRT != nil {
		r.SPRT = &SPRTReport{SPRT: *m.SPRT, Verdict: rating.Undecided}
	}
	return r
}

// add counts a pair, in which A had seat 0 and then seat 1.
func (r *MatchReport) add(first, second result) {
	for seatOfA, game := range [2]result{first, second} {
		r.Tally = r.plus(oneGame[game.halfPoints(seatOfA)])
		r.A.add(seatOfA, game.armies[seatOfA], oneGame[game.halfPoints(seatOfA)])
		r.Decisions += game.decisions
		r.Reasons[game.Reason]++
		for seat := range 2 {
			player := seat ^ seatOfA
			r.Balance.add(seat, game.armies[seat], oneGame[game.halfPoints(seat)])
			r.ThinkSeconds[player] += game.thinking[seat].Seconds()
			if game.forfeit.Kind != "" && game.halfPoints(seat) == 0 {
				r.Forfeits[player]++
				r.ForfeitKinds[player][game.forfeit.Kind]++
				if r.firstForfeits[player] == "" {
					r.firstForfeits[player] = fmt.Sprintf("; first in game %d: %s", game.number+1, forfeitText(game.forfeit))
				}
			}
		}
	}
	r.Pairs[first.halfPoints(0)+second.halfPoints(1)]++
	if r.Adjustment != nil {
		r.Adjustment.add(first, second)
	}
	if t := r.SPRT; t != nil {
		t.LLR = t.SPRT.LLR(r.Pairs)
		t.Verdict = t.SPRT.Verdict(t.LLR)
	}
}

func (r *MatchReport) conclude() {
	elo := r.Pairs.Elo()
	r.Elo, r.EloError, r.EloBound = elo.Value, elo.Error, elo.Bound
	r.ScoreError, r.Superiority = r.Pairs.Score().Error, r.Pairs.Superiority()
	r.NormalisedElo = r.Pairs.NormalisedElo().Value
	if r.Adjustment != nil {
		r.Adjustment.conclude(r.Pairs)
	}
}

// String returns the report as lines of text.
func (r *MatchReport) String() string {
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
	line("Score of A", fmt.Sprintf("%s ± %s (won %d, drew %d, lost %d)", percent(r.Score), percent(r.ScoreError), r.Wins, r.Draws, r.Losses))
	if a := r.Adjustment; a != nil {
		line("Luck of A", a.luckText())
		line("Without luck", a.text())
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
		line("Verdict", t.verdictText())
	}
	_ = w.Flush() // A strings.Builder never fails.
	return text.String()
}

func (r *MatchReport) eloText() string {
	switch r.EloBound {
	case rating.AtLeast:
		return fmt.Sprintf("> %+.0f, only a bound: A won every game", r.Elo)
	case rating.AtMost:
		return fmt.Sprintf("< %+.0f, only a bound: A lost every game", r.Elo)
	}
	return fmt.Sprintf("%+.1f ± %.1f (95%%); the likelihood that A is stronger is %s", r.Elo, r.EloError, likelihood(r.Superiority))
}

func (t *SPRTReport) verdictText() string {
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
