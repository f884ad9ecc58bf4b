package advice

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
)

// A Fix is the smallest change of points that was found to even a scenario out.
type Fix struct {
	// Changes is empty if the rules and the limits allow none that helps.
	Changes []Change `json:"changes"`
	// Score is that of the changed side, in fresh games. If it is from 45% to 55%, Fair
	// is set, or else Partial if another army or a seat is then shown to be uneven.
	Score
	Fair    bool   `json:"fair"`
	Partial bool   `json:"partial"`
	Text    string `json:"text"`
	// Scenario is the scenario file with the changes made.
	Scenario json.RawMessage `json:"scenario,omitempty"`
}

// A Change is what an army gains or loses.
type Change struct {
	Army string `json:"army"`
	From int    `json:"from"`
	To   int    `json:"to"`
	// Added and Removed name cards with their numbers, such as "3 x regular".
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	// Units is the army after the change.
	Units []Line `json:"units"`
}

// Passed reports whether there is a change, and it evened out the side that it changed.
func (f *Fix) Passed() bool { return f != nil && (f.Fair || f.Partial) }

func noFix(why string) *Fix {
	return &Fix{Changes: []Change{}, Score: scoreOf(report.Tally{}), Text: why}
}

const fairOpening = "To make it fair, take"

// leave notes what the changed scenario's own verdict finds uneven.
func (f *Fix) leave(verdict *report.Balance) {
	f.Fair, f.Partial = false, true
	f.Text = fmt.Sprintf("As a first step, take%s But it is still unfair: %s Test the changed scenario for the next step.",
		strings.TrimPrefix(f.Text, fairOpening), strings.TrimPrefix(verdict.Summary, "Unfair: "))
}

// fix words a variant, with the score of its check.
func (j *judge) fix(r *remedy, v variant, score Score) (*Fix, error) {
	fix := &Fix{Changes: []Change{}, Score: score, Fair: math.Abs(score.Score-0.5) <= fairMargin}
	var texts []string
	var files [2][]env.File
	for seat, pool := range v.pools {
		for i, a := range pool {
			files[seat] = append(files[seat], a.file)
			change := changeOf(j.pools[seat][i].List, a.List)
			if change.From != change.To && !slices.Contains(texts, change.String()) {
				fix.Changes, texts = append(fix.Changes, change), append(texts, change.String())
			}
		}
	}
	opening := fairOpening
	if !fix.Fair {
		opening = "No fair change was found. The nearest is to take"
	}
	changes := strings.Join(texts, "; and ")
	if j.samePools() && j.seatIsToBlame() {
		changes += ", in " + r.name + " only"
	}
	fix.Text = fmt.Sprintf("%s %s. Then %s scores %s in %d fresh games.", opening, changes, r.name, score.text(), score.Games)
	if j.answer.Cause.Kind == ByOrder {
		fix.Text += " It will still matter who goes first."
	}
	if j.Game.HasSetUp() {
		fix.Text += " These games leave out the scenario's setup, which is for the armies as they were."
	}
	var err error
	fix.Scenario, err = j.Game.WithPools(files)
	return fix, err
}

func changeOf(from, to env.List) Change {
	change := Change{
		Army: from.Name, From: from.Points(), To: to.Points(), Added: []string{}, Removed: []string{}, Units: linesOf(to),
	}
	before := from.Counts()
	for card, count := range to.Counts() {
		text := fmt.Sprintf("%d x %s", abs(count-before[card]), from.Cards[card].Name)
		if count > before[card] {
			change.Added = append(change.Added, text)
		} else if count < before[card] {
			change.Removed = append(change.Removed, text)
		}
	}
	return change
}

// String returns the change as in "Regulars from 700 to 736 points, adding 2 x regular".
func (c Change) String() string {
	text := fmt.Sprintf("%s from %d to %d points", c.Army, c.From, c.To)
	if len(c.Added) > 0 {
		text += ", adding " + strings.Join(c.Added, ", ")
	}
	if len(c.Removed) > 0 {
		text += ", dropping " + strings.Join(c.Removed, ", ")
	}
	return text
}
