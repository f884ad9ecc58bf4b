package rules

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Class is what a unit is. A detachment of infantry and vehicles has the class troops.
type Class uint8

const (
	Infantry Class = iota
	Vehicle
	Engine
	Flyer
	Bunker
	Troops
)

var classNames = []string{"infantry", "vehicle", "war engine", "flyer", "bunker", "infantry and vehicles"}

// Name is its name in an army file.
func (c Class) Name() string { return classNames[c] }

// An ability is one or more of the abilities of C15.
type ability uint32

const (
	heavyWeapons ability = 1 << iota
	rapidFire
	stubborn
	Save
	hero
	JumpPacks
	Skimmer
	assaultTroops
	cavalry
	walker
	closeSupport
	infiltrators
	Flak
	Artillery
	psychic
	closeCombatWeapon
	rampage
	SupremeCommander
	deepStrike
)

var AbilityNames = []string{
	"heavy weapons", "rapid fire", "stubborn", "save", "hero", "jump packs", "skimmer", "assault", "cavalry",
	"walker", "close support", "infiltrators", "flak", "artillery", "psychic", "close combat weapon",
	"rampage", "supreme commander", "deep strike",
}

// A profile is a kind of unit as a file gives it.
type profile struct {
	sheet.Mark
	Name           string     `json:"name" sheet:"required,min=1,max=60"`
	Type           string     `json:"type" sheet:"required,oneof=infantry|vehicle|war engine|flyer"`
	Points         int        `json:"points" sheet:"required,min=1,max=5000"`
	Speed          measure    `json:"speed,omitempty" sheet:"min=0,max=60"`
	Charge         measure    `json:"charge,omitempty" sheet:"min=0,max=120"`
	Assault        int        `json:"assault,omitempty" sheet:"min=0,max=60"`
	Armour         sheet.Need `json:"armour" sheet:"required,min=2,max=6"`
	Weapons        []Weapon   `json:"weapons,omitempty" sheet:"max=8"`
	Abilities      []string   `json:"abilities,omitempty"`
	Transport      int        `json:"transport,omitempty" sheet:"min=0,max=18"`
	DamageCapacity int        `json:"damage_capacity,omitempty" sheet:"min=0,max=30"`
	VoidShields    int        `json:"void_shields,omitempty" sheet:"min=0,max=20"`
	PowerFields    int        `json:"power_fields,omitempty" sheet:"min=0,max=20"`
	Intercept      int        `json:"intercept,omitempty" sheet:"min=0,max=10"`
	Gunnery        int        `json:"gunnery,omitempty" sheet:"min=0,max=10"`
}

// A Card is a profile with its abilities worked in.
type Card struct {
	Name      string
	Class     Class
	abilities ability
	Radius    table.Length
	// Charge is the Speed of a move that makes contact, and Reach the longest range.
	Speed, Charge, Reach table.Length
	Weapons              []Weapon
	// Guns is its super-heavy weapons, those with the fewest shots first.
	Guns []Gun
	// barrages has a bit for each weapon that fires one.
	barrages WeaponSet
	// Firepower is what the unit adds to a firefight.
	Firepower, Assault, Armour, Points int
	Transport, Capacity, Shields       int
	// VoidShields says that the shields can be repaired.
	VoidShields        bool
	Intercept, Gunnery int
}

func (c *Card) Has(a ability) bool { return c.abilities&a != 0 }

// The radii of bases.
const (
	SmallBase = 1 * Cm
	LargeBase = 5 * Cm / 2
)

// bunkerCard is the Bunker objective (C9). It costs nothing: its points are what estimates take it to be worth.
var bunkerCard = Card{Name: "bunker", Class: Bunker, Radius: LargeBase, Assault: 2, Armour: 6, Capacity: 3, Points: 90}

// standardUnits is those that any army may field by name.
type standardUnits struct {
	Units []profile `json:"units"`
	// FormerPoints is what they used to cost, by name.
	FormerPoints map[string]int `json:"former_points"`
}

func readStandardUnits(files fs.FS) (standard standardUnits, err error) {
	if err := sheet.Shipped(files, RulesName, "units.yaml", &standard); err != nil {
		return standard, err
	}
	return standard, checkProfiles(standard.Units)
}

func checkProfiles(profiles []profile) error {
	seen := map[string]bool{}
	for i := range profiles {
		p := &profiles[i]
		if seen[sheet.Fold(p.Name)] {
			return p.At("name").Errorf("the unit %q is described twice", p.Name)
		}
		seen[sheet.Fold(p.Name)] = true
		if err := p.check(); err != nil {
			return err
		}
	}
	return nil
}

func (p *profile) check() error {
	for i, name := range p.Abilities {
		known, err := sheet.Pick("ability", name, AbilityNames)
		if err != nil {
			return p.At("abilities", i).Errorf("%w", err)
		}
		p.Abilities[i] = AbilityNames[known]
	}
	kind := Class(slices.Index(classNames, p.Type))
	for i := range p.Weapons {
		if err := p.Weapons[i].check(kind, p.At("weapons", i)); err != nil {
			return err
		}
	}
	switch {
	case kind != Flyer && p.Speed < measure(5*Cm):
		return p.At("speed").Errorf("speed: a unit on the ground needs a speed of 5 cm or more")
	case p.Charge != 0 && p.Charge < p.Speed:
		return p.At("charge").Errorf("charge: it cannot be less than the speed, %v", p.Speed)
	case (kind == Engine) != (p.DamageCapacity > 0):
		return p.At("damage_capacity").Errorf("damage_capacity: a war engine needs it, and no other unit has it")
	case kind != Engine && p.VoidShields+p.PowerFields > 0:
		return p.Errorf("only a war engine has void shields or power fields")
	case p.VoidShields > 0 && p.PowerFields > 0:
		return p.At("power_fields").Errorf("power_fields: a war engine has these or void shields, not both")
	case kind != Vehicle && kind != Flyer && p.Transport > 0:
		return p.At("transport").Errorf("transport: only a vehicle or a flyer carries infantry")
	case kind != Flyer && p.Intercept+p.Gunnery > 0:
		return p.Errorf(`only a flyer has "intercept" and "gunnery"`)
	}
	return nil
}

// card works out a checked profile.
func (p *profile) card() *Card {
	c := &Card{
		Name: p.Name, Class: Class(slices.Index(classNames, p.Type)), Radius: SmallBase,
		Speed: table.Length(p.Speed), Charge: table.Length(cmp.Or(p.Charge, p.Speed)), Weapons: slices.Clone(p.Weapons),
		Assault: p.Assault, Armour: int(p.Armour), Points: p.Points, Transport: p.Transport,
		Capacity: max(p.DamageCapacity, 1), Shields: p.VoidShields + p.PowerFields, VoidShields: p.VoidShields > 0,
		Intercept: p.Intercept, Gunnery: p.Gunnery,
	}
	for _, name := range p.Abilities {
		c.abilities |= 1 << slices.Index(AbilityNames, name)
	}
	if c.Class == Engine {
		c.Radius = LargeBase
	}
	c.applyAbilities()
	c.arm()
	return c
}

// applyAbilities makes the changes of C15 to a card's figures.
func (c *Card) applyAbilities() {
	if c.Has(assaultTroops) {
		for i := range c.Weapons {
			c.Weapons[i].Range = measure(15 * Cm)
		}
	}
	if c.Has(heavyWeapons) {
		c.Assault = Half(c.Assault)
		c.abilities &^= rapidFire
		if len(c.Weapons) == 0 {
			c.Weapons = []Weapon{{}}
		}
		c.Weapons[0].Firepower++
		c.Weapons[0].Range = measure(45 * Cm)
	}
	if c.Has(assaultTroops) {
		c.Assault++
	}
	if c.Has(hero) {
		c.Assault *= 2
		c.abilities |= Save
	}
	if c.Has(JumpPacks | cavalry) {
		c.Speed, c.Charge = 2*c.Speed, 3*c.Speed
	}
	if c.Has(cavalry) && c.Class == Infantry {
		c.Class = Vehicle
	}
}

// CeilDiv divides and rounds up, as the rules do with every fraction (C1).
func CeilDiv(n, d int) int { return (n + d - 1) / d }

func Half(n int) int { return CeilDiv(n, 2) }
