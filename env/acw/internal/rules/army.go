package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// The allegiances that have rules of their own.
const (
	Confederate = "confederate"
	Zombie      = "zombie"
)

// An army is an army file.
type army struct {
	sheet.Mark
	Name       string  `json:"name" sheet:"required,min=1,max=60"`
	Allegiance string  `json:"allegiance" sheet:"required,oneof=union|confederate|zombie"`
	Units      []entry `json:"units" sheet:"required,min=1"`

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
	At       *Attacks      `json:"at,omitempty"`
	Ne       *int          `json:"ne,omitempty" sheet:"min=0,max=30"`
	Range    *sheet.Length `json:"range,omitempty" sheet:"min=1,max=120"`
	Crushing *int          `json:"crushing,omitempty" sheet:"min=0,max=4"`
	Piercing *int          `json:"piercing,omitempty" sheet:"min=0,max=4"`
	Points   *int          `json:"points,omitempty" sheet:"min=1,max=10000"`
}

// Attacks is an At as written: a number of dice, or the D6 that give that number.
type Attacks struct {
	Count  int
	Rolled bool
}

func (a *Attacks) UnmarshalText(text []byte) error {
	const most, mostRolled = 60, 10
	if n, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && n >= 1 && n <= most {
		*a = Attacks{Count: n}
		return nil
	}
	var dice sheet.Dice
	if dice.UnmarshalText(text) != nil ||
		dice != (sheet.Dice{Times: 1, Count: dice.Count, Sides: 6}) || dice.Count > mostRolled {
		return fmt.Errorf("expected a number from 1 to %d, or D6 to %dD6, but found %.40q", most, mostRolled, text)
	}
	*a = Attacks{dice.Count, true}
	return nil
}

func (a Attacks) MarshalText() ([]byte, error) {
	if a.Rolled {
		return fmt.Appendf(nil, "%dD6", a.Count), nil
	}
	return []byte(strconv.Itoa(a.Count)), nil
}

// check turns the list into cards.
func (a *army) check() error {
	for i := range a.Units {
		e := &a.Units[i]
		c, err := e.card()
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
	return nil
}

func (e *entry) card() (*Card, error) {
	standard := StandardCard(e.Type, e.Size)
	if standard == nil {
		return nil, e.wrongSize()
	}
	c := *standard
	c.Name = e.Name
	c.Nerve, c.Points = *cmp.Or(e.Ne, &c.Nerve), *cmp.Or(e.Points, &c.Points)
	c.Crushing, c.Piercing = *cmp.Or(e.Crushing, &c.Crushing), *cmp.Or(e.Piercing, &c.Piercing)
	if e.Sp != nil {
		c.Speed = terrain.Length(*e.Sp)
	}
	if e.Range != nil {
		c.Reach = terrain.Length(*e.Range)
	}
	if e.At != nil {
		c.Attacks, c.Rolled = e.At.Count, e.At.Rolled
	}
	if err := e.changeRolls(&c); err != nil {
		return nil, err
	}
	if c.Ranged != 0 && c.Reach == 0 {
		return nil, e.Mark.At("ra").Errorf("a unit that shoots needs a \"range\"")
	}
	return &c, nil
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
		if need := *roll.given; need > 6 || need == 1 || need == sheet.None && !roll.optional {
			return e.Mark.At(roll.key).Errorf("%s: expected a roll from 2+ to 6+, not %v", roll.key, need)
		}
		*roll.figure = int(*roll.given)
	}
	return nil
}

func (e *entry) wrongSize() error {
	var sizes []string
	for _, c := range standardCards {
		if c.kind == e.Type {
			sizes = append(sizes, c.size)
		}
	}
	if slices.Contains(sizes, "") {
		return e.Mark.At("size").Errorf("a unit of type %s has no size", e.Type)
	}
	return e.Mark.At("size").Errorf("a unit of type %s needs a \"size\": %s", e.Type, strings.Join(sizes, " or "))
}

// LoadArmy reads an army file.
var LoadArmy = sheet.ArmyLoader(RulesName, (*army).check)
