package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env/kit/sheet"
)

// MaxCards is the length of the longest price list, which must fit in a menu.
const MaxCards = 24

// An Army is a price list, and the money to spend on it.
type Army struct {
	sheet.Mark
	Name        string `json:"name" sheet:"required,min=1,max=60"`
	Description string `json:"description,omitempty"`
	Money       int    `json:"money" sheet:"default=1000,min=1,max=1000000"`
	Units       []Card `json:"units" sheet:"required,min=1,max=24"`

	// most is how many units the money can buy.
	most int
}

// A Kind is one of the four types of unit.
type Kind uint8

const (
	Infantry Kind = iota
	Vehicle
	Hovering
	Flyby
	Kinds
)

var kindNames = []string{"infantry", "vehicle", "hovering", "flyby"}

// A Card is a type of unit with its price.
type Card struct {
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
	Weapons   []Weapon `json:"weapons,omitempty" sheet:"max=8"`

	Index uint8 `json:"-"`
	Kind  Kind  `json:"-"`
	// GroundReach and AirReach are the longest among the weapons that may attack such a target.
	GroundReach, AirReach int  `json:"-"`
	Power                 int  `json:"-"`
	Blast                 bool `json:"-"`
	// DeploymentRange is how far from its starting square it may deploy (B3).
	DeploymentRange int `json:"-"`
	// CrewNeeded is how many troops let it both move and attack, and 0 but in a vehicle (B8).
	CrewNeeded int `json:"-"`
	// FreeAttacks is how many flights it may fire at in a turn (B12).
	FreeAttacks uint8 `json:"-"`
}

// A Weapon is one of a card's attacks.
type Weapon struct {
	Name string `json:"name" sheet:"required,max=40"`
	// Type is "rocket" or "machine gun" for a weapon that may attack aircraft.
	Type  string `json:"type" sheet:"oneof=rocket|machine gun|other"`
	Range int    `json:"range" sheet:"required,min=1,max=99"`
	Power int    `json:"power" sheet:"required,min=0,max=99"`
	Blast bool   `json:"blast,omitempty"`

	// Reach is the lower of the range and the card's Sight (B5).
	Reach   int  `json:"-"`
	AntiAir bool `json:"-"`
	// BlastRadius is 0 unless the weapon is a blast.
	BlastRadius int `json:"-"`
	rolls       *weaponRolls
}

func (c *Card) Flies() bool { return c.Kind >= Hovering }

// Fights reports whether a unit of the card can keep its side in the game (B14).
// A crewed vehicle does so through its crew.
func (c *Card) Fights() bool { return c.Kind == Infantry || c.Kind == Hovering }

// Allows reports whether a side that has some of the card may buy another.
func (c *Card) Allows(owned int) bool { return c.Limit == 0 || owned < c.Limit }

func (c *Card) weaponNames() []string {
	names := make([]string, len(c.Weapons))
	for i, w := range c.Weapons {
		names[i] = w.Name
	}
	return names
}

func (a *Army) cardNames() []string {
	names := make([]string, len(a.Units))
	for i, c := range a.Units {
		names[i] = c.Name
	}
	return names
}

// Reach returns the longest reach of any of the army's weapons.
func (a *Army) Reach() (longest int) {
	for i := range a.Units {
		longest = max(longest, a.Units[i].GroundReach)
	}
	return longest
}

// check completes an army that was read from a file, or says what is wrong with it.
func (a *Army) check() error {
	if err := checkNames(a.At("units"), a.cardNames()); err != nil {
		return err
	}
	for i := range a.Units {
		a.Units[i].Index = uint8(i)
		if err := a.Units[i].check(a.At("units", i)); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(a.Units, func(c Card) bool { return c.Fights() && c.Cost <= a.Money }) {
		return a.At("money").Errorf("the army cannot take the field: %d buys no infantry and no hovering aircraft",
			a.Money)
	}
	a.most = a.mostUnits()
	if a.most > sheet.MaxUnits {
		return a.At("money").Errorf("a side may have at most %d units, but %d buys %d", sheet.MaxUnits, a.Money, a.most)
	}
	return nil
}

// mostUnits spends the money on the cheapest cards first.
func (a *Army) mostUnits() int {
	units, money := 0, a.Money
	for _, c := range slices.SortedFunc(slices.Values(a.Units), func(c, d Card) int { return c.Cost - d.Cost }) {
		n := money / c.Cost
		if !c.Allows(n) {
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

func (c *Card) check(at sheet.Mark) error {
	c.Kind = Kind(slices.Index(kindNames, c.Type))
	switch {
	case c.Kind == Flyby && c.Speed > 0:
		return at.At("speed").Errorf("a flyby aircraft crosses the whole map, and has no speed")
	case c.Kind != Flyby && c.Speed == 0:
		return at.At("speed").Errorf("%s needs a speed of 1 or more", c.Name)
	case c.Kind == Vehicle && c.Seats == 0:
		return at.At("seats").Errorf("a vehicle needs 1 seat or more for its crew")
	case c.Kind == Infantry && c.Seats > 0:
		return at.At("seats").Errorf("only vehicles and aircraft have seats")
	}
	for i := range c.Weapons {
		w := &c.Weapons[i]
		if w.Type == "" {
			w.Type = weaponType(w.Name)
		}
		w.Reach, w.AntiAir = min(w.Range, c.Sight), w.Type != "other"
		c.GroundReach, c.Power, c.Blast = max(c.GroundReach, w.Reach), max(c.Power, w.Power), c.Blast || w.Blast
		if w.AntiAir {
			c.AirReach = max(c.AirReach, w.Reach)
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

// LoadArmy reads an army file.
var LoadArmy = sheet.ArmyLoader(RulesName, (*Army).check)
