package rules

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// An army is an army file. Once checked it is self-contained, and has its units ready to field.
type army struct {
	sheet.Mark
	Name string `json:"name" sheet:"required,min=1,max=60"`
	// Initiative is the modifier of W1 and W2.
	Initiative int `json:"initiative,omitempty" sheet:"min=0,max=10"`
	// Mounted demands a transport for every infantry unit (W1).
	Mounted bool `json:"mounted,omitempty"`
	env.Limits
	armoury
	Units []UnitSheet `json:"units" sheet:"required,min=1"`

	listings       []*listing
	Models, Points int `json:"-"`
	// cards has those that it uses or gives, and sheets how they are written.
	cards  []*Card
	sheets armoury
}

// A UnitSheet is a unit as written. Its first model is the leader.
type UnitSheet struct {
	sheet.Mark
	Name    string   `json:"name" sheet:"required,min=1,max=60"`
	Count   int      `json:"count,omitempty" sheet:"min=1,max=200"`
	Command bool     `json:"command,omitempty"`
	Models  []string `json:"models" sheet:"required,min=1"`
}

// check completes an army from the game's own armoury, keeps only the cards that it uses, and musters its units.
func (a *army) check(stock armoury) error {
	f, err := newCardBuilder(a.armoury, stock)
	if err != nil {
		return err
	}
	for i := range a.Units {
		written := &a.Units[i]
		m, err := written.listing(f)
		if err != nil {
			return err
		}
		n := max(written.Count, 1)
		a.listings = append(a.listings, slices.Repeat([]*listing{m}, n)...)
		a.Models, a.Points = a.Models+n*len(m.Cards), a.Points+n*m.Points
		if len(a.listings) > sheet.MaxUnits || a.Models > sheet.MaxModels {
			return written.Errorf("an army may have at most %d units and %d models", sheet.MaxUnits, sheet.MaxModels)
		}
	}
	if err := a.gatherCards(f); err != nil {
		return err
	}
	if err := sheet.CheckList(a.Mark, a.list()); err != nil {
		return err
	}
	if a.Models < 2 {
		return a.At("units").Errorf("an army of one model is shattered before it starts (E21)")
	}
	if a.Mounted {
		return a.checkMounted()
	}
	return nil
}

func (u *UnitSheet) listing(f *cardBuilder) (*listing, error) {
	m := &listing{name: u.Name, Command: u.Command}
	for i, entry := range u.Models {
		at := u.At("models", i)
		n, name := sheet.Counted(entry)
		// A card's own name may start with a number.
		if f.hasModel(entry) {
			n, name = 1, entry
		}
		if n < 1 || len(m.Cards)+n > sheet.MaxModels {
			return nil, at.Errorf("a unit has from 1 to %d models", sheet.MaxModels)
		}
		c, err := f.card(name, at)
		if err != nil {
			return nil, err
		}
		if i > 0 && c.Armoured != m.Cards[0].Armoured {
			return nil, at.Errorf("a unit's models are all Armoured, or none is")
		}
		m.Cards = append(m.Cards, slices.Repeat([]*Card{c}, n)...)
		m.Points, m.Widest = m.Points+n*c.Points, max(m.Widest, c.Radius)
		m.tallest, m.shakeable = max(m.tallest, c.Size), m.shakeable || !c.Unshakeable
		for _, w := range c.Weapons {
			m.Longest = max(m.Longest, w.Reach)
		}
		u.Models[i] = c.Name
		if n > 1 {
			u.Models[i] = fmt.Sprintf("%d x %s", n, c.Name)
		}
	}
	return m, nil
}

// SheetOf returns where the army's nth unit is written.
func (a *army) SheetOf(n int) *UnitSheet {
	for i := range a.Units {
		n -= max(a.Units[i].Count, 1)
		if n < 0 {
			return &a.Units[i]
		}
	}
	panic("the army has no such unit")
}

// checkMounted gives each infantry unit a transport of its own: the largest unit the roomiest (W1).
func (a *army) checkMounted() error {
	var seats, infantry []int
	for n, m := range a.listings {
		for _, c := range m.Cards {
			seats = append(seats, c.Seats)
		}
		if !slices.ContainsFunc(m.Cards, func(c *Card) bool { return c.Armoured || c.Seats > 0 }) {
			infantry = append(infantry, n)
		}
	}
	slices.SortFunc(seats, func(x, y int) int { return y - x })
	slices.SortStableFunc(infantry, func(x, y int) int { return len(a.listings[y].Cards) - len(a.listings[x].Cards) })
	for i, n := range infantry {
		if m := a.listings[n]; seats[i] < len(m.Cards) {
			return a.SheetOf(n).Errorf(
				"a mounted army needs a transport for every infantry unit (W1), and none is left for the %s of %q",
				phrase.Count(len(m.Cards), "model"), m.name)
		}
	}
	return nil
}
