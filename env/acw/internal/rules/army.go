package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// The allegiances that have rules of their own.
const (
	Union       = "union"
	Confederate = "confederate"
	Zombie      = "zombie"
)

// An army is an army file.
type army struct {
	sheet.Mark
	Name       string  `json:"name" sheet:"required,min=1,max=60"`
	Allegiance string  `json:"allegiance" sheet:"required,oneof=union|confederate|zombie"`
	Units      []entry `json:"units" sheet:"required,min=1"`
	env.Limits

	// Cards has an element for each unit, and entries says which of Units it came from.
	Cards   []*Card `json:"-"`
	Entries []int   `json:"-"`
	Cost    int     `json:"-"`
}

// An entry is a line of an army list: a standard card, with any figures that the player changes.
type entry struct {
	sheet.Mark
	Type     string        `json:"type" sheet:"required,oneof=militia|line|veteran|cavalry|officer|cannon|zombie"`
	Size     string        `json:"size,omitempty" sheet:"oneof=company|regiment|brigade|troop"`
	Name     string        `json:"name,omitempty" sheet:"max=60"`
	Count    int           `json:"count,omitempty" sheet:"min=1"`
	Sp       *sheet.Length `json:"sp,omitempty" sheet:"min=1,max=24"`
	Me       *sheet.Need   `json:"me,omitempty"`
	Ra       *sheet.Need   `json:"ra,omitempty"`
	De       *sheet.Need   `json:"de,omitempty"`
	At       *Amount       `json:"at,omitempty"`
	Ne       *int          `json:"ne,omitempty" sheet:"min=0,max=30"`
	Range    *sheet.Length `json:"range,omitempty" sheet:"min=1,max=120"`
	Crushing *int          `json:"crushing,omitempty" sheet:"min=0,max=4"`
	Piercing *int          `json:"piercing,omitempty" sheet:"min=0,max=4"`
	Points   *int          `json:"points,omitempty" sheet:"min=1,max=10000"`

	// Skirmish and Zouaves are choices that the rules give an army (A21, A22).
	Skirmish bool `json:"skirmish,omitempty"`
	Zouaves  bool `json:"zouaves,omitempty"`

	Blast     *blast `json:"blast,omitempty"`
	Elite     *bool  `json:"elite,omitempty"`
	Inspiring *bool  `json:"inspiring,omitempty"`
	Reload    *bool  `json:"reload,omitempty"`
	Shambling *bool  `json:"shambling,omitempty"`
}

// zouavePoints is the price of that upgrade (A22).
const zouavePoints = 20

// check turns the list into cards.
func (a *army) check() error {
	for i := range a.Units {
		e := &a.Units[i]
		c, err := e.card(a.Allegiance)
		if err != nil {
			return err
		}
		if c.Undead() != (a.Allegiance == Zombie) {
			return e.Mark.At("type").Errorf("a %s army cannot have a unit of type %s", a.Allegiance, e.Type)
		}
		count := max(e.Count, 1)
		if count > sheet.MaxUnits-len(a.Cards) {
			return e.Errorf("an army may have at most %d units", sheet.MaxUnits)
		}
		for range count {
			a.Cards, a.Entries, a.Cost = append(a.Cards, c), append(a.Entries, i), a.Cost+c.Points
		}
	}
	return a.checkLimits()
}

func (e *entry) card(allegiance string) (*Card, error) {
	standard := StandardCard(e.Type, e.Size)
	if standard == nil {
		return nil, e.wrongSize()
	}
	c := *standard
	c.Name = e.Name
	if err := e.takeChoices(&c, allegiance); err != nil {
		return nil, err
	}
	c.Elite, c.Inspiring = *cmp.Or(e.Elite, &c.Elite), *cmp.Or(e.Inspiring, &c.Inspiring)
	c.Reload, c.Shambling = *cmp.Or(e.Reload, &c.Reload), *cmp.Or(e.Shambling, &c.Shambling)
	c.Nerve, c.Points = *cmp.Or(e.Ne, &c.Nerve), *cmp.Or(e.Points, &c.Points)
	c.Crushing, c.Piercing = *cmp.Or(e.Crushing, &c.Crushing), *cmp.Or(e.Piercing, &c.Piercing)
	if e.Sp != nil {
		c.Speed = terrain.Length(*e.Sp)
	}
	if e.Range != nil {
		c.Reach = terrain.Length(*e.Range)
	}
	if e.At != nil {
		// "at" alone gives all of a unit's dice, so a standard Blast does not multiply it.
		c.Attacks, c.Blast = *e.At, Amount{}
	}
	if e.Blast != nil {
		c.Blast = e.Blast.Amount
	}
	if err := e.changeRolls(&c); err != nil {
		return nil, err
	}
	if c.Ranged != 0 && c.Reach == 0 {
		return nil, e.Mark.At("ra").Errorf("a unit that shoots needs a \"range\"")
	}
	return &c, nil
}

// takeChoices puts a card in skirmish order or makes it Zouaves, if the entry asks and the rules allow.
func (e *entry) takeChoices(c *Card, allegiance string) error {
	switch {
	case e.Skirmish && (c.size != Company || c.Undead()):
		return e.Mark.At("skirmish").Errorf("skirmish: only a company of living infantry may take skirmish order")
	case e.Zouaves && (c.kind != veteranKind || allegiance != Union):
		return e.Mark.At("zouaves").Errorf("zouaves: only Union veterans may be Zouaves")
	case e.Zouaves:
		c.Elite, c.Points = true, c.Points+zouavePoints
	}
	c.Skirmishers = e.Skirmish
	return nil
}

func (e *entry) changeRolls(c *Card) error {
	for _, roll := range []struct {
		key      string
		given    *sheet.Need
		figure   *int
		optional bool
	}{{"me", e.Me, &c.Melee, c.Arm == WarEngine}, {"ra", e.Ra, &c.Ranged, true}, {"de", e.De, &c.Defence, false}} {
		if roll.given == nil {
			continue
		}
		need := *roll.given
		if need > 6 || need == 1 || need == sheet.None && !roll.optional {
			return e.Mark.At(roll.key).Errorf("%s: expected a roll from 2+ to 6+, not %v", roll.key, need)
		}
		*roll.figure = int(*roll.given)
	}
	return nil
}

func (e *entry) wrongSize() error {
	sizes := Sizes(e.Type)
	if slices.Contains(sizes, "") {
		return e.Mark.At("size").Errorf("a unit of type %s has no size", e.Type)
	}
	return e.Mark.At("size").Errorf("a unit of type %s needs a \"size\": %s", e.Type, strings.Join(sizes, " or "))
}
