package acw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

// The allegiances that have rules of their own.
const (
	confederate = "confederate"
	zombie      = "zombie"
)

// An army is an army file.
type army struct {
	sheet.Mark
	Name       string  `json:"name" sheet:"required,min=1,max=60"`
	Allegiance string  `json:"allegiance" sheet:"required,oneof=union|confederate|zombie"`
	Units      []entry `json:"units" sheet:"required,min=1"`

	// cards has an element for each unit, and entries says which of Units it came from.
	cards   []*card
	entries []int
	cost    int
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
	At       *attacks      `json:"at,omitempty"`
	Ne       *int          `json:"ne,omitempty" sheet:"min=0,max=30"`
	Range    *sheet.Length `json:"range,omitempty" sheet:"min=1,max=120"`
	Crushing *int          `json:"crushing,omitempty" sheet:"min=0,max=4"`
	Piercing *int          `json:"piercing,omitempty" sheet:"min=0,max=4"`
	Points   *int          `json:"points,omitempty" sheet:"min=1,max=10000"`
}

// attacks is an At as written: a number of dice, or the D6 that give that number.
type attacks struct {
	count  int
	rolled bool
}

func (a *attacks) UnmarshalText(text []byte) error {
	const most, mostRolled = 60, 10
	if n, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && n >= 1 && n <= most {
		*a = attacks{count: n}
		return nil
	}
	var dice sheet.Dice
	if dice.UnmarshalText(text) != nil || dice != (sheet.Dice{Times: 1, Count: dice.Count, Sides: 6}) || dice.Count > mostRolled {
		return fmt.Errorf("expected a number from 1 to %d, or D6 to %dD6, but found %.40q", most, mostRolled, text)
	}
	*a = attacks{dice.Count, true}
	return nil
}

func (a attacks) MarshalText() ([]byte, error) {
	if a.rolled {
		return fmt.Appendf(nil, "%dD6", a.count), nil
	}
	return []byte(strconv.Itoa(a.count)), nil
}

// check turns the list into cards.
func (a *army) check() error {
	for i := range a.Units {
		e := &a.Units[i]
		c, err := e.card()
		if err != nil {
			return err
		}
		if c.undead() != (a.Allegiance == zombie) {
			return e.Mark.At("type").Errorf("a %s army cannot have a unit of type %s", a.Allegiance, e.Type)
		}
		count := max(e.Count, 1)
		if count > sheet.MaxUnits-len(a.cards) {
			return e.Errorf("an army may have at most %d units", sheet.MaxUnits)
		}
		for range count {
			a.cards, a.entries, a.cost = append(a.cards, c), append(a.entries, i), a.cost+c.points
		}
	}
	return nil
}

func (e *entry) card() (*card, error) {
	standard := standardCard(e.Type, e.Size)
	if standard == nil {
		return nil, e.wrongSize()
	}
	c := *standard
	c.name = e.Name
	c.nerve, c.points = *cmp.Or(e.Ne, &c.nerve), *cmp.Or(e.Points, &c.points)
	c.crushing, c.piercing = *cmp.Or(e.Crushing, &c.crushing), *cmp.Or(e.Piercing, &c.piercing)
	if e.Sp != nil {
		c.speed = terrain.Length(*e.Sp)
	}
	if e.Range != nil {
		c.reach = terrain.Length(*e.Range)
	}
	if e.At != nil {
		c.attacks, c.rolled = e.At.count, e.At.rolled
	}
	if err := e.changeRolls(&c); err != nil {
		return nil, err
	}
	if c.ranged != 0 && c.reach == 0 {
		return nil, e.Mark.At("ra").Errorf("a unit that shoots needs a \"range\"")
	}
	return &c, nil
}

func (e *entry) changeRolls(c *card) error {
	for _, roll := range []struct {
		key      string
		given    *sheet.Need
		figure   *int
		optional bool
	}{{"me", e.Me, &c.melee, c.arm == warEngine}, {"ra", e.Ra, &c.ranged, true}, {"de", e.De, &c.defence, false}} {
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
