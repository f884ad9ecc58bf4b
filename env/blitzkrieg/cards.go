package blitzkrieg

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A class is what a unit is. A detachment of infantry and vehicles has the class troops.
type class uint8

const (
	infantry class = iota
	vehicle
	engine
	flyer
	bunker
	troops
)

var classNames = []string{"infantry", "vehicle", "war engine", "flyer", "bunker", "infantry and vehicles"}

// An ability is one or more of the abilities of C15.
type ability uint16

const (
	heavyWeapons ability = 1 << iota
	rapidFire
	stubborn
	save
	hero
	jumpPacks
	skimmer
	assaultTroops
	cavalry
	walker
	closeSupport
	infiltrators
	flak
	artillery
	psychic
	closeCombatWeapon
)

var abilityNames = []string{
	"heavy weapons", "rapid fire", "stubborn", "save", "hero", "jump packs", "skimmer", "assault", "cavalry",
	"walker", "close support", "infiltrators", "flak", "artillery", "psychic", "close combat weapon",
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
	Weapons        []weapon   `json:"weapons,omitempty" sheet:"max=8"`
	Abilities      []string   `json:"abilities,omitempty"`
	Transport      int        `json:"transport,omitempty" sheet:"min=0,max=18"`
	DamageCapacity int        `json:"damage_capacity,omitempty" sheet:"min=0,max=30"`
	VoidShields    int        `json:"void_shields,omitempty" sheet:"min=0,max=20"`
	PowerFields    int        `json:"power_fields,omitempty" sheet:"min=0,max=20"`
	Intercept      int        `json:"intercept,omitempty" sheet:"min=0,max=10"`
	Gunnery        int        `json:"gunnery,omitempty" sheet:"min=0,max=10"`
}

// A weapon has Firepower, Anti-Tank shots, Barrage guns, or several of these.
type weapon struct {
	Range     measure `json:"range" sheet:"required,min=1,max=300"`
	Firepower int     `json:"firepower,omitempty" sheet:"min=0,max=30"`
	AntiTank  int     `json:"anti_tank,omitempty" sheet:"min=0,max=10"`
	Barrage   int     `json:"barrage,omitempty" sheet:"min=0,max=10"`
	// Arc is in degrees, about the front. Zero is all round.
	Arc int `json:"arc,omitempty"`
}

// A card is a profile with its abilities worked in.
type card struct {
	name      string
	class     class
	abilities ability
	radius    length
	// charge is the Speed of a move that makes contact, and reach the longest range.
	speed, charge, reach length
	weapons              []weapon
	// firepower is what the unit adds to a firefight.
	firepower, assault, armour, points int
	transport, capacity, shields       int
	// voidShields says that the shields can be repaired.
	voidShields        bool
	intercept, gunnery int
}

func (c *card) has(a ability) bool { return c.abilities&a != 0 }

// The radii of bases.
const (
	smallBase = 1 * cm
	largeBase = 5 * cm / 2
)

// bunkerCard is the Bunker objective (C9). It costs nothing: its points are what estimates take it to be worth.
var bunkerCard = card{name: "bunker", class: bunker, radius: largeBase, assault: 2, armour: 6, capacity: 3, points: 90}

func readStandardUnits(files fs.FS) ([]profile, error) {
	const name = "units.yaml"
	if files == nil {
		return nil, nil
	}
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	var list struct {
		Units []profile `json:"units"`
	}
	if err := (env.File{Name: name, Text: text}).Decode(rulesName, &list); err != nil {
		return nil, err
	}
	return list.Units, checkProfiles(list.Units)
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
		known, err := sheet.Pick("ability", name, abilityNames)
		if err != nil {
			return p.At("abilities", i).Errorf("%w", err)
		}
		p.Abilities[i] = abilityNames[known]
	}
	kind := class(slices.Index(classNames, p.Type))
	for i, w := range p.Weapons {
		switch at := p.At("weapons", i); {
		case w.Firepower+w.AntiTank+w.Barrage == 0:
			return at.Errorf(`a weapon needs "firepower", "anti_tank" or "barrage"`)
		case !slices.Contains([]int{0, 90, 180, 360}, w.Arc):
			return at.At("arc").Errorf("arc: an arc is 90, 180 or 360 degrees, not %d", w.Arc)
		case w.Arc != 0 && kind != engine:
			return at.At("arc").Errorf("arc: only a war engine's weapons have arcs")
		}
	}
	switch {
	case kind != flyer && p.Speed < measure(5*cm):
		return p.At("speed").Errorf("speed: a unit on the ground needs a speed of 5 cm or more")
	case p.Charge != 0 && p.Charge < p.Speed:
		return p.At("charge").Errorf("charge: it cannot be less than the speed, %v", p.Speed)
	case (kind == engine) != (p.DamageCapacity > 0):
		return p.At("damage_capacity").Errorf("damage_capacity: a war engine needs it, and no other unit has it")
	case kind != engine && p.VoidShields+p.PowerFields > 0:
		return p.Errorf("only a war engine has void shields or power fields")
	case p.VoidShields > 0 && p.PowerFields > 0:
		return p.At("power_fields").Errorf("power_fields: a war engine has these or void shields, not both")
	case kind != vehicle && p.Transport > 0:
		return p.At("transport").Errorf("transport: only a vehicle carries infantry")
	case kind != flyer && p.Intercept+p.Gunnery > 0:
		return p.Errorf(`only a flyer has "intercept" and "gunnery"`)
	}
	return nil
}

// card works out a checked profile.
func (p *profile) card() *card {
	c := &card{
		name: p.Name, class: class(slices.Index(classNames, p.Type)), radius: smallBase,
		speed: length(p.Speed), charge: length(cmp.Or(p.Charge, p.Speed)), weapons: slices.Clone(p.Weapons),
		assault: p.Assault, armour: int(p.Armour), points: p.Points, transport: p.Transport,
		capacity: max(p.DamageCapacity, 1), shields: p.VoidShields + p.PowerFields, voidShields: p.VoidShields > 0,
		intercept: p.Intercept, gunnery: p.Gunnery,
	}
	for _, name := range p.Abilities {
		c.abilities |= 1 << slices.Index(abilityNames, name)
	}
	if c.class == engine {
		c.radius = largeBase
	}
	c.applyAbilities()
	for i := range c.weapons {
		w := &c.weapons[i]
		if c.class == flyer {
			w.Arc = 90
		}
		c.reach = max(c.reach, length(w.Range))
		c.firepower += w.Firepower + w.AntiTank + w.Barrage
	}
	return c
}

// applyAbilities makes the changes of C15 to a card's figures.
func (c *card) applyAbilities() {
	if c.has(assaultTroops) {
		c.assault++
		for i := range c.weapons {
			c.weapons[i].Range = measure(15 * cm)
		}
	}
	if c.has(heavyWeapons) {
		c.assault = half(c.assault)
		if len(c.weapons) == 0 {
			c.weapons = []weapon{{}}
		}
		c.weapons[0].Firepower++
		c.weapons[0].Range = measure(45 * cm)
	}
	if c.has(hero) {
		c.assault *= 2
		c.abilities |= save
	}
	if c.has(jumpPacks | cavalry) {
		c.speed, c.charge = 2*c.speed, 3*c.speed
	}
	if c.has(cavalry) && c.class == infantry {
		c.class = vehicle
	}
}

// bears reports whether a weapon has an offset from its unit in range and in arc.
func (w *weapon) bears(offset point, facing table.Angle) bool {
	switch {
	case offset.Dot(offset) > length(w.Range).Squared():
		return false
	case w.Arc == 90:
		return facing.Arc(offset) == table.Front
	case w.Arc == 180:
		return facing.Heading().Dot(offset) >= 0
	}
	return true
}
