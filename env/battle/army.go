package battle

import (
	"slices"

	"github.com/sandtable/sandtable/env/internal/sheet"
)

// maxCards is the length of the longest price list, which must fit in a menu.
const maxCards = 24

// An army is a price list, and the money to spend on it.
type army struct {
	sheet.Mark
	Name        string `json:"name" sheet:"required,min=1,max=60"`
	Description string `json:"description,omitempty"`
	Money       int    `json:"money" sheet:"default=1000,min=1,max=1000000"`
	Units       []card `json:"units" sheet:"required,min=1,max=24"`

	// most is how many units the money can buy.
	most int
}

// A kind is one of the four types of unit.
type kind uint8

const (
	infantry kind = iota
	vehicle
	hovering
	flyby
	kinds
)

var kindNames = []string{"infantry", "vehicle", "hovering", "flyby"}

// A card is a type of unit with its price.
type card struct {
	Name string `json:"name" sheet:"required,max=40"`
	Type string `json:"type" sheet:"required,oneof=infantry|vehicle|hovering|flyby"`
	Cost int    `json:"cost" sheet:"required,min=1,max=1000000"`
	// Limit is the most that a side may buy, or 0 for any number.
	Limit     int      `json:"limit,omitempty" sheet:"min=1,max=200"`
	HitPoints int      `json:"hp" sheet:"required,min=1,max=999"`
	Defence   int      `json:"defence" sheet:"required,min=0,max=99"`
	Speed     int      `json:"speed,omitempty" sheet:"min=0,max=32"`
	Sight     int      `json:"sight" sheet:"required,min=1,max=15"`
	Seats     int      `json:"seats,omitempty" sheet:"min=0,max=50"`
	Weapons   []weapon `json:"weapons,omitempty" sheet:"max=8"`

	index uint8
	kind  kind
	// groundReach and airReach are the longest among the weapons that may attack such a target.
	groundReach, airReach int
	power                 int
	blast                 bool
}

// A weapon is one of a card's attacks.
type weapon struct {
	Name string `json:"name" sheet:"required,max=40"`
	// Type is "rocket" or "machine gun" for a weapon that may attack aircraft.
	Type  string `json:"type" sheet:"oneof=rocket|machine gun|other"`
	Range int    `json:"range" sheet:"required,min=1,max=99"`
	Power int    `json:"power" sheet:"required,min=0,max=99"`
	Blast bool   `json:"blast,omitempty"`

	// reach is the lower of the range and the card's Sight (B5).
	reach   int
	antiAir bool
}

func (c *card) flies() bool { return c.kind >= hovering }

// fights reports whether a unit of the card keeps its side in the game (B14).
// A crewed vehicle does so through its crew.
func (c *card) fights() bool { return c.kind == infantry || c.kind == hovering }

// allows reports whether a side that has some of the card may buy another.
func (c *card) allows(owned int) bool { return c.Limit == 0 || owned < c.Limit }

func (c *card) weaponNames() []string {
	names := make([]string, len(c.Weapons))
	for i, w := range c.Weapons {
		names[i] = w.Name
	}
	return names
}

func (a *army) cardNames() []string {
	names := make([]string, len(a.Units))
	for i, c := range a.Units {
		names[i] = c.Name
	}
	return names
}

// reach returns the longest of any of the army's weapons.
func (a *army) reach() (longest int) {
	for i := range a.Units {
		longest = max(longest, a.Units[i].groundReach)
	}
	return longest
}

// check completes an army that was read from a file, or says what is wrong with it.
func (a *army) check() error {
	if err := checkNames(a.At("units"), a.cardNames()); err != nil {
		return err
	}
	for i := range a.Units {
		a.Units[i].index = uint8(i)
		if err := a.Units[i].check(a.At("units", i)); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(a.Units, func(c card) bool { return c.fights() && c.Cost <= a.Money }) {
		return a.At("money").Errorf("the army cannot take the field: %d buys no infantry and no hovering aircraft", a.Money)
	}
	if a.most = a.mostUnits(); a.most > sheet.MaxUnits {
		return a.At("money").Errorf("a side may have at most %d units, but %d buys %d", sheet.MaxUnits, a.Money, a.most)
	}
	return nil
}

// mostUnits spends the money on the cheapest cards first.
func (a *army) mostUnits() int {
	units, money := 0, a.Money
	for _, c := range slices.SortedFunc(slices.Values(a.Units), func(c, d card) int { return c.Cost - d.Cost }) {
		n := money / c.Cost
		if !c.allows(n) {
			n = c.Limit
		}
		units, money = units+n, money-n*c.Cost
	}
	return units
}

// checkNames makes sure that action text can tell the entries of a list apart.
func checkNames(list sheet.Mark, names []string) error {
	for i, name := range names {
		if sheet.Fold(name) == "" {
			return list.At(i, "name").Errorf("the name is blank")
		}
		if _, err := sheet.Pick("name", name, names[:i]); err == nil {
			return list.At(i, "name").Errorf("the name %q is used twice", name)
		}
	}
	return nil
}

func (c *card) check(at sheet.Mark) error {
	c.kind = kind(slices.Index(kindNames, c.Type))
	switch {
	case c.kind == flyby && c.Speed > 0:
		return at.At("speed").Errorf("a flyby aircraft crosses the whole map, and has no speed")
	case c.kind != flyby && c.Speed == 0:
		return at.At("speed").Errorf("%s needs a speed of 1 or more", c.Name)
	case c.kind == vehicle && c.Seats == 0:
		return at.At("seats").Errorf("a vehicle needs 1 seat or more for its crew")
	case c.Seats > 0 && (c.kind == infantry || c.kind == flyby):
		return at.At("seats").Errorf("only vehicles and hovering aircraft have seats")
	}
	for i := range c.Weapons {
		w := &c.Weapons[i]
		if w.Type == "" {
			w.Type = weaponType(w.Name)
		}
		w.reach, w.antiAir = min(w.Range, c.Sight), w.Type != "other"
		c.groundReach, c.power, c.blast = max(c.groundReach, w.reach), max(c.power, w.Power), c.blast || w.Blast
		if w.antiAir {
			c.airReach = max(c.airReach, w.reach)
		}
	}
	return checkNames(at.At("weapons"), c.weaponNames())
}

// weaponType returns the type of a weapon that gives none: one that is called
// Rocket or Machine Gun is that.
func weaponType(name string) string {
	switch sheet.Fold(name) {
	case "rocket", "rockets":
		return "rocket"
	case "machinegun", "machineguns":
		return "machine gun"
	}
	return "other"
}
