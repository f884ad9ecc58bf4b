package league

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
			if space := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); g.Words(i) {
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
	return text
}

// Details returns the cross-table of the leading entrants, and the scores by seat
// and army, as lines of text.
func (t *Table) Details() string {
	var text strings.Builder
	for _, g := range t.detailGrids(12) {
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
	remarked := false
	for i, s := range t.Entrants {
		row := []string{strconv.Itoa(i + 1), s.Name, "-", "", strconv.Itoa(s.Games), s.scoreText(), "", "", t.remarks(s)}
		if s.Games > 0 {
			row[2] = boundSigns[s.Bound] + strconv.Itoa(int(math.Round(s.Elo)))
			row[6] = percent(float64(s.Draws) / float64(s.Games))
		}
		if s.Games > 0 && s.Bound == "" && (s.Name != t.Anchor || s.Error > 0) {
			row[3] = fmt.Sprintf("%.0f", math.Ceil(s.Error))
		}
		if s.Superiority != nil {
			row[7] = likelihood(*s.Superiority)
		}
		remarked = remarked || row[8] != ""
		g.Rows = append(g.Rows, row)
	}
	if !remarked {
		g.Head = g.Head[:8]
		for i, row := range g.Rows {
			g.Rows[i] = row[:8]
		}
	}
	return g
}

var boundSigns = map[rating.Bound]string{rating.AtLeast: "> ", rating.AtMost: "< ", rating.Loose: "~ "}

func (t *Table) remarks(s Standing) string {
	var remarks []string
	remark := func(applies bool, text string) {
		if applies {
			remarks = append(remarks, text)
		}
	}
	remark(s.Games == 0, "no games yet")
	remark(s.Games > 0 && t.groups() > 1, fmt.Sprintf("group %d", s.Group))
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

func (t *Table) notes() []string {
	if t.Games == 0 {
		return []string{"No games have been played yet, so nobody has a rating."}
	}
	zero := "the mean"
	if t.Anchor != MeanAnchor {
		zero = t.Anchor
	}
	notes := []string{fmt.Sprintf(`Elo is measured from %s. "Over next" is the likelihood of being stronger than the next entrant.`, zero)}
	if slices.ContainsFunc(t.Entrants, func(s Standing) bool { return s.Bound != "" }) {
		notes = append(notes, "A rating with >, < or ~ is only a bound: a perfect score gives no finite gap, so it is shown as if one game had been drawn.")
	}
	if t.Balance.Seats[0].Draws == t.Games {
		notes = append(notes, "Every game was drawn, so nothing tells the entrants apart.")
	}
	if t.groups() > 1 {
		notes = append(notes, fmt.Sprintf("The entrants form %d groups that never met. Each has its own zero, so compare ratings only within a group.", t.groups()))
	}
	for _, circle := range t.Circles {
		notes = append(notes, fmt.Sprintf("Warning: results go in a circle, which ratings cannot show: %s beats %s, which beats %s.",
			circle[0], strings.Join(circle[1:], ", which beats "), circle[0]))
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
	return []grid{cross, t.sidesGrid(rated)}
}

func crossGrid(entrants []Standing) grid {
	g := grid{Title: "Cross-table", Legend: "each row's score against each column (games)", Head: []string{"#", "Entrant"}}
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
	g := grid{Title: "By seat", Legend: "score (games)", Head: append([]string{"#", "Entrant", "Seat 0", "Seat 1"}, armies...)}
	if len(armies) > 0 {
		g.Title = "By seat and army"
	}
	add := func(rank, name string, b Breakdown) {
		row := []string{rank, name, scoreCell(b.Seats[0].Score, b.Seats[0].Games), scoreCell(b.Seats[1].Score, b.Seats[1].Games)}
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
