package advice

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// A Total is what an army adds up to, beside what it is allowed.
type Total struct {
	Name string `json:"name"`
	// Points is what it costs or, in a price list, what it may spend.
	Points    int  `json:"points"`
	PriceList bool `json:"price_list,omitempty"`
	// MaxPoints is the lower of its own cap and the scenario's, or 0 without either.
	MaxPoints int `json:"max_points,omitempty"`
	// Units lists its units, or in a price list the most that it can buy of each.
	Units  []Line  `json:"units"`
	Limits []Limit `json:"limits,omitempty"`
}

// A Line is one or more like units.
type Line struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	// Points is what each costs, and Cards what each is made of, such as "5 x regular".
	Points int      `json:"points"`
	Cards  []string `json:"cards"`
}

// A Limit is the most that an army may have of a card or unit, and how many it has.
type Limit struct {
	Name  string `json:"name"`
	Taken int    `json:"taken"`
	Most  int    `json:"most"`
}

// TotalOf adds a list up, under its own limits and a scenario's, which may be zero.
func TotalOf(list env.List, scenario env.Limits) Total {
	total := Total{Name: list.Name, Points: list.Points(), PriceList: list.Money > 0, Units: linesOf(list)}
	for _, limits := range []env.Limits{list.Limits, scenario} {
		if limits.MaxPoints > 0 && (total.MaxPoints == 0 || limits.MaxPoints < total.MaxPoints) {
			total.MaxPoints = limits.MaxPoints
		}
		for _, name := range slices.Sorted(maps.Keys(limits.MostOf)) {
			limit := Limit{Name: name, Taken: list.Taken(name), Most: limits.MostOf[name]}
			i := slices.IndexFunc(total.Limits, func(l Limit) bool { return sheet.Fold(l.Name) == sheet.Fold(name) })
			if i < 0 {
				total.Limits = append(total.Limits, limit)
			} else {
				total.Limits[i].Most = min(total.Limits[i].Most, limit.Most)
			}
		}
	}
	return total
}

// Totals adds up each different army that a scenario may field. There are none unless its game has lists.
func Totals(game env.Game) ([]Total, error) {
	totals := []Total{}
	pools, err := game.Armies()
	if err != nil || game.Rules.LoadList == nil {
		return totals, err
	}
	seen := map[string]bool{}
	for _, file := range slices.Concat(pools[:]...) {
		if seen[string(file.Text)] {
			continue
		}
		seen[string(file.Text)] = true
		list, err := game.Rules.LoadList(file)
		if err != nil {
			return nil, err
		}
		totals = append(totals, TotalOf(list, game.Scenario.Info().Limits))
	}
	return totals, nil
}

// IdleLimits returns a warning for each limit of a scenario's totals that names nothing in any of them,
// as a misspelt one does.
func IdleLimits(totals []Total) (warnings []string) {
	taken := map[string]int{}
	for _, total := range totals {
		for _, limit := range total.Limits {
			// A limit of 0 is meant to name what nobody has.
			if limit.Most > 0 {
				taken[limit.Name] += limit.Taken
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(taken)) {
		if taken[name] == 0 {
			warnings = append(warnings, fmt.Sprintf("limits: no army has a card or unit called %q", name))
		}
	}
	return warnings
}

func linesOf(list env.List) []Line {
	lines := []Line{}
	for unit, count := range sheet.Runs(list.Units, sheet.SameUnit) {
		lines = append(lines, Line{unit.Name, count, list.Cost(unit), sheet.CountedCards(list, unit.Cards)})
	}
	return lines
}

// String returns the total on one line.
func (t Total) String() string {
	text := fmt.Sprintf("%s: %d points", t.Name, t.Points)
	if t.MaxPoints > 0 {
		text = fmt.Sprintf("%s: %d of %d points", t.Name, t.Points, t.MaxPoints)
	}
	units := 0
	for _, line := range t.Units {
		units += line.Count
	}
	if t.PriceList {
		text += " to spend"
	} else {
		text += " in " + phrase.Count(units, "unit")
	}
	for _, limit := range t.Limits {
		text += fmt.Sprintf("; %s %d of %d", limit.Name, limit.Taken, limit.Most)
	}
	return text
}

// String returns the line as in "2 x rifle squad (5 x regular, gunner)".
func (l Line) String() string {
	text := fmt.Sprintf("%d x %s", l.Count, l.Name)
	if cards := strings.Join(l.Cards, ", "); cards != l.Name {
		text += " (" + cards + ")"
	}
	return text
}

func linesText(lines []Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.String()
	}
	return strings.Join(texts, "; ")
}
