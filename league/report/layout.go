package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/sandtable/sandtable/league/rating"
)

// The most entrants in a cross-table, as text and on a page.
const (
	textCrossEntrants = 12
	pageCrossEntrants = 40
)

// A grid is a part of a table as it is shown, in text and on the page alike.
// Its second column is a name, and the rest are figures or remarks.
type grid struct {
	Title, Legend string
	Head          []string
	Rows          [][]string
}

// Words reports whether a column is set to the left.
func (g grid) Words(column int) bool { return column == 1 || g.Head[column] == "Remarks" }

func (g grid) text() string {
	lines := append([][]string{g.Head}, g.Rows...)
	widths := make([]int, len(g.Head))
	for _, cells := range lines {
		for i, cell := range cells {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, cells := range lines {
		padded := make([]string, len(cells))
		for i, cell := range cells {
			space := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if g.Words(i) {
				padded[i] = cell + space
			} else {
				padded[i] = space + cell
			}
		}
		text.WriteString(strings.TrimRight(strings.Join(padded, "  "), " ") + "\n")
	}
	return text.String()
}

// String returns the standings and their notes as lines of text.
func (t *Table) String() string {
	text := t.summary() + "\n"
	if t.Pool != "" {
		text = t.Pool + ": " + text
	}
	if len(t.Entrants) > 0 {
		text += "\n" + t.standingsGrid().text()
	}
	if len(t.Notes) > 0 {
		text += "\n" + strings.Join(t.Notes, "\n") + "\n"
	}
	if t.Knockout != nil {
		text += "\n" + t.Knockout.String()
	}
	return text
}

// Details returns the cross-table of the leading entrants, and the scores by seat
// and army, as lines of text.
func (t *Table) Details() string {
	var text strings.Builder
	for _, g := range t.detailGrids(textCrossEntrants) {
		fmt.Fprintf(&text, "\n%s: %s\n%s", g.Title, g.Legend, g.text())
	}
	return text.String()
}

func (t *Table) summary() string {
	if t.About == "" {
		return gamesText(t.Games)
	}
	return fmt.Sprintf("%s (%s)", gamesText(t.Games), t.About)
}

func (t *Table) standingsGrid() grid {
	g := grid{Head: []string{"#", "Entrant", "Elo", "±95%", "Games", "Score", "Draws", "Over next", "Remarks"}}
	remarked, grouped := false, t.groups() > 1
	for i, s := range t.Entrants {
		draws, overNext, remarks := "", "", s.remarks(grouped)
		elo, margin := t.Rating(s)
		if s.Games > 0 {
			draws = percent(float64(s.Draws) / float64(s.Games))
		}
		if s.Superiority != nil {
			overNext = Likelihood(*s.Superiority)
		}
		remarked = remarked || remarks != ""
		g.Rows = append(g.Rows, []string{
			strconv.Itoa(i + 1), s.Name, elo, margin, strconv.Itoa(s.Games), s.scoreText(), draws, overNext, remarks,
		})
	}
	if !remarked {
		g.Head = g.Head[:len(g.Head)-1]
		for i, row := range g.Rows {
			g.Rows[i] = row[:len(g.Head)]
		}
	}
	return g
}

// Rating returns a row's Elo and its error as they are shown.
func (t *Table) Rating(s Standing) (elo, margin string) {
	if s.Games == 0 {
		return "-", ""
	}
	if s.Name != t.Anchor || s.Error > 0 {
		margin = fmt.Sprintf("%.0f", math.Ceil(s.Error))
	}
	return boundSigns[s.Bound] + strconv.Itoa(int(math.Round(s.Elo))), margin
}

// Remarks returns what is to be said beside a row.
func (t *Table) Remarks(s Standing) string { return s.remarks(t.groups() > 1) }

var boundSigns = map[rating.Bound]string{rating.AtLeast: "> ", rating.AtMost: "< ", rating.Loose: "~ "}

func (s Standing) remarks(grouped bool) string {
	var remarks []string
	remark := func(applies bool, text string) {
		if applies {
			remarks = append(remarks, text)
		}
	}
	remark(s.Games == 0, "no games yet")
	remark(s.Games > 0 && grouped, fmt.Sprintf("group %d", s.Group))
	remark(s.Games > 0 && s.Wins == s.Games, "won every game")
	remark(s.Games > 0 && s.Losses == s.Games, "lost every game")
	remark(s.Status != "", s.Status)
	remark(len(s.Forfeits) > 0, fmt.Sprintf("forfeits: %s, last in game %d", countsText(s.Forfeits), s.LastForfeit))
	return strings.Join(remarks, "; ")
}

func (t *Table) groups() int {
	groups := 0
	for _, s := range t.Entrants {
		groups = max(groups, s.Group)
	}
	return groups
}

func (t *Table) notes(repeated bool) (notes []string) {
	if t.Games == 0 {
		return []string{"No games have been played yet, so nobody has a rating."}
	}
	note := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	zero := "the mean"
	if t.Anchor != MeanAnchor {
		zero = t.Anchor
	}
	note(true, `Elo is measured from %s. "Over next" is the likelihood of being stronger than the next entrant.`, zero)
	note(slices.ContainsFunc(t.Entrants, func(s Standing) bool { return s.Bound != "" }),
		"A rating with >, < or ~ is only a bound: a perfect score gives no finite gap, "+
			"so it is shown as if one game had been drawn.")
	note(repeated, "Only %d of the %d games are distinct. Repeats make no rating surer.", t.DistinctGames, t.Games)
	note(!slices.ContainsFunc(t.Entrants, func(s Standing) bool { return s.Wins > 0 }),
		"Every game was drawn, so nothing tells the entrants apart.")
	note(t.Balance.Seats[0].Games < t.Games, "The seats of %s are unknown.",
		gamesText(t.Games-t.Balance.Seats[0].Games))
	note(t.groups() > 1, "The entrants form %d groups that never met. "+
		"Each has its own zero, so compare ratings only within a group.", t.groups())
	for _, circle := range t.Circles {
		note(true, "Warning: results go in a circle, which ratings cannot show: %s beats %s, which beats %s.",
			circle[0], strings.Join(circle[1:], ", which beats "), circle[0])
	}
	return notes
}

// detailGrids has a cross-table of at most the given number of entrants.
func (t *Table) detailGrids(most int) []grid {
	rated := slices.DeleteFunc(slices.Clone(t.Entrants), func(s Standing) bool { return s.Games == 0 })
	if len(rated) == 0 {
		return nil
	}
	cross := crossGrid(rated[:min(len(rated), most)])
	if len(rated) > most {
		cross.Legend += fmt.Sprintf(", for the first %d entrants", most)
	}
	if t.Balance.Seats[0].Games == 0 {
		return []grid{cross}
	}
	return []grid{cross, t.sidesGrid(rated)}
}

func crossGrid(entrants []Standing) grid {
	g := grid{Title: "Cross-table", Legend: "each row's score against each column (games)"}
	g.Head = []string{"#", "Entrant"}
	for i, s := range entrants {
		row := []string{strconv.Itoa(i + 1), s.Name}
		g.Head = append(g.Head, row[0])
		for _, other := range entrants {
			cell := "-"
			if j := slices.IndexFunc(s.Opponents, func(e Encounter) bool { return e.Name == other.Name }); j >= 0 {
				cell = scoreCell(s.Opponents[j].Score, s.Opponents[j].Games)
			}
			row = append(row, cell)
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func (t *Table) sidesGrid(entrants []Standing) grid {
	armies := slices.Sorted(maps.Keys(t.Balance.Armies))
	head := append([]string{"#", "Entrant", "Seat 0", "Seat 1"}, armies...)
	g := grid{Title: "By seat", Legend: "score (games)", Head: head}
	if len(armies) > 0 {
		g.Title = "By seat and army"
	}
	add := func(rank, name string, b Breakdown) {
		row := []string{rank, name}
		for _, seat := range b.Seats {
			row = append(row, scoreCell(seat.Score, seat.Games))
		}
		for _, army := range armies {
			row = append(row, scoreCell(b.Armies[army].Score, b.Armies[army].Games))
		}
		g.Rows = append(g.Rows, row)
	}
	for i, s := range entrants {
		add(strconv.Itoa(i+1), s.Name, s.Breakdown)
	}
	add("", "(everyone)", t.Balance)
	return g
}

func scoreCell(score float64, games int) string {
	if games == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%% (%d)", 100*score, games)
}
