package evolution

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

// An army is an army file. Once checked it is self-contained, and has its units ready to field.
type army struct {
	sheet.Mark
	Name string `json:"name" sheet:"required,min=1,max=60"`
	// Initiative is the modifier of W1 and W2.
	Initiative int `json:"initiative,omitempty" sheet:"min=0,max=10"`
	// Mounted demands a transport for every infantry unit (W1).
	Mounted bool `json:"mounted,omitempty"`
	armoury
	Units []unitSheet `json:"units" sheet:"required,min=1"`

	musters        []*muster
	models, points int
}

// A unitSheet is a unit as written. Its first model is the leader.
type unitSheet struct {
	sheet.Mark
	Name    string   `json:"name" sheet:"required,min=1,max=60"`
	Count   int      `json:"count,omitempty" sheet:"min=1,max=200"`
	Command bool     `json:"command,omitempty"`
	Models  []string `json:"models" sheet:"required,min=1"`
}

// check completes an army from the game's own armoury, keeps only the cards that it uses, and musters its units.
func (a *army) check(stock armoury) error {
	f, err := newForge(a.armoury, stock)
	if err != nil {
		return err
	}
	for i := range a.Units {
		written := &a.Units[i]
		m, err := written.muster(f)
		if err != nil {
			return err
		}
		n := max(written.Count, 1)
		a.musters = append(a.musters, slices.Repeat([]*muster{m}, n)...)
		a.models, a.points = a.models+n*len(m.cards), a.points+n*m.points
		if len(a.musters) > sheet.MaxUnits || a.models > sheet.MaxModels {
			return written.Errorf("an army may have at most %d units and %d models", sheet.MaxUnits, sheet.MaxModels)
		}
	}
	a.armoury = f.used
	if a.models < 2 {
		return a.At("units").Errorf("an army of one model is shattered before it starts (E21)")
	}
	if a.Mounted {
		return a.checkMounted()
	}
	return nil
}

// several matches a number of models, such as "4 x rifleman" or "4 rifleman".
var several = regexp.MustCompile(`^(\d{1,6})(?:\s*[xX×*]\s+|\s+)(.+)$`)

func (u *unitSheet) muster(f *forge) (*muster, error) {
	m := &muster{name: u.Name, command: u.Command}
	for i, name := range u.Models {
		n, at := 1, u.At("models", i)
		// A card's own name may start with a number.
		if match := several.FindStringSubmatch(name); match != nil && !f.hasModel(name) {
			n, _ = strconv.Atoi(match[1])
			name = match[2]
		}
		if n < 1 || len(m.cards)+n > sheet.MaxModels {
			return nil, at.Errorf("a unit has from 1 to %d models", sheet.MaxModels)
		}
		c, err := f.card(name, at)
		if err != nil {
			return nil, err
		}
		if i > 0 && c.armoured != m.cards[0].armoured {
			return nil, at.Errorf("a unit's models are all Armoured, or none is")
		}
		m.cards = append(m.cards, slices.Repeat([]*card{c}, n)...)
		m.points, m.widest = m.points+n*c.points, max(m.widest, c.radius)
		for _, w := range c.weapons {
			m.longest = max(m.longest, w.reach)
		}
		if u.Models[i] = c.name; n > 1 {
			u.Models[i] = fmt.Sprintf("%d x %s", n, c.name)
		}
	}
	return m, nil
}

// sheetOf returns where the army's nth unit is written.
func (a *army) sheetOf(n int) *unitSheet {
	for i := range a.Units {
		if n -= max(a.Units[i].Count, 1); n < 0 {
			return &a.Units[i]
		}
	}
	panic("the army has no such unit")
}

// checkMounted gives each infantry unit a transport of its own: the largest unit the roomiest (W1).
func (a *army) checkMounted() error {
	var seats, infantry []int
	for n, m := range a.musters {
		for _, c := range m.cards {
			seats = append(seats, c.seats)
		}
		if !slices.ContainsFunc(m.cards, func(c *card) bool { return c.armoured || c.seats > 0 }) {
			infantry = append(infantry, n)
		}
	}
	slices.SortFunc(seats, func(x, y int) int { return y - x })
	slices.SortStableFunc(infantry, func(x, y int) int { return len(a.musters[y].cards) - len(a.musters[x].cards) })
	for i, n := range infantry {
		if m := a.musters[n]; seats[i] < len(m.cards) {
			return a.sheetOf(n).Errorf("a mounted army needs a transport for every infantry unit (W1), and none is left for the %s of %q",
				phrase.Count(len(m.cards), "model"), m.name)
		}
	}
	return nil
}
