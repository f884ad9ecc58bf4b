package advice

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sandtable/sandtable/league/report"
)

// Best is the answer to a [BestList]. All its scores are the best list's, and from fresh games, but for those of Leaders.
type Best struct {
	Head
	Army   string `json:"army"`
	Budget int    `json:"budget"`
	// List is the best list so far, and File the same as an army file.
	List *Total          `json:"list"`
	File json.RawMessage `json:"army_file"`
	// Score is against the whole field. It has no games until the search is over.
	Score
	// Against has each opponent, the hardest first.
	Against []Matchup `json:"against"`
	// Written is against the army as its file has it, brought to the budget if it is far from that.
	Written *Matchup `json:"written,omitempty"`
	// Counter is against the list of the same cards that did best against it.
	Counter *Leader `json:"counter,omitempty"`
	// Leaders is the standings of the search, whose scores are flattered by luck.
	Leaders []Leader `json:"leaders"`
}

// A Matchup is a score against an army of so many points.
type Matchup struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Score
}

// A Leader is a list with a score.
type Leader struct {
	Units []Line `json:"units"`
	Score
}

func (b *builder) answer() *Best {
	answer := &Best{
		Head: b.head(), Army: b.army.Name, Budget: b.budget,
		Against: []Matchup{}, Leaders: append([]Leader{}, b.leaders...),
	}
	if b.best != nil {
		answer.List, answer.File = new(TotalOf(b.best.List, b.Game.Scenario.Info().Limits)), b.best.file.Text
	}
	var all report.Tally
	names, places := b.field.names()
	for place, name := range names {
		var tally report.Tally
		matchup := Matchup{Name: name}
		for i, o := range b.field.opponents {
			if places[i] == place {
				tally, matchup.Points = tally.Plus(b.results[i]), o.Points()
			}
		}
		all, matchup.Score = all.Plus(tally), scoreOf(tally)
		if tally.Games > 0 {
			answer.Against = append(answer.Against, matchup)
		}
	}
	slices.SortStableFunc(answer.Against, func(a, b Matchup) int { return cmp.Compare(a.Score.Score, b.Score.Score) })
	answer.Score = scoreOf(all)
	if b.duel.Games > 0 {
		answer.Written = &Matchup{Name: b.army.Name, Points: b.written.Points(), Score: scoreOf(b.duel)}
	}
	if b.counterTally.Games > 0 {
		answer.Counter = &Leader{Units: linesOf(b.counter.List), Score: scoreOf(b.counterTally)}
	}
	answer.Summary = answer.summary()
	return answer
}

func (s Score) losing() bool { return s.Score+s.ScoreError < 0.5 }

func (b *Best) summary() string {
	switch {
	case b.List == nil:
		return "No list has been chosen yet."
	case b.Games == 0:
		return "This is the best list so far. It has no score, as it has not played fresh games."
	}
	text := fmt.Sprintf("The best list scores %s in %d fresh games.", b.text(), b.Games)
	var beatenBy []string
	for _, m := range b.Against {
		if m.losing() {
			beatenBy = append(beatenBy, m.Name)
		}
	}
	if b.Written != nil && b.Written.losing() {
		beatenBy = append(beatenBy, "the army as written")
	}
	if b.Counter != nil && b.Counter.losing() {
		beatenBy = append(beatenBy, "the counter-list")
	}
	if len(beatenBy) == 0 {
		return text + " Nothing that was tried is shown to beat it."
	}
	return text + " It is beaten by " + strings.Join(beatenBy, ", ") + "."
}

// String returns the answer as lines of text.
func (b *Best) String() string {
	var text strings.Builder
	b.open(&text, fmt.Sprintf("the best list of %s for %d points", b.Army, b.Budget))
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if b.List != nil {
		fmt.Fprintln(w, "\nPoints\tUnits")
		for _, line := range b.List.Units {
			fmt.Fprintf(w, "%d\t%s\n", line.Count*line.Points, line)
		}
		fmt.Fprintf(w, "%d\tin all\n", b.List.Points)
	}
	if len(b.Against) > 0 {
		fmt.Fprintln(w, "\nAgainst\tPoints\tScore (95%)\tGames")
	}
	for _, m := range b.Against {
		fmt.Fprintf(w, "%s\t%d\t%s\t%d\n", m.Name, m.Points, m.text(), m.Games)
	}
	if m := b.Written; m != nil {
		fmt.Fprintf(w, "the army as written\t%d\t%s\t%d\n", m.Points, m.text(), m.Games)
	}
	if c := b.Counter; c != nil {
		points := 0
		for _, line := range c.Units {
			points += line.Count * line.Points
		}
		fmt.Fprintf(w, "the counter-list\t%d\t%s\t%d\n", points, c.text(), c.Games)
		fmt.Fprintf(w, "\nThe counter-list did best against it, of the same cards: %s.\n", linesText(c.Units))
	}
	_ = w.Flush() // A strings.Builder never fails.
	b.close(&text)
	return text.String()
}
