package rules

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Weapon has Firepower, shots of the super-heavy kinds, or several of these.
type Weapon struct {
	Range        measure    `json:"range" sheet:"required,min=1,max=300"`
	Firepower    int        `json:"firepower,omitempty" sheet:"min=0,max=30"`
	AntiTank     int        `json:"anti_tank,omitempty" sheet:"min=0,max=10"`
	Barrage      int        `json:"barrage,omitempty" sheet:"min=0,max=10"`
	HeavyBarrage int        `json:"heavy_barrage,omitempty" sheet:"min=0,max=10"`
	DeathRay     int        `json:"death_ray,omitempty" sheet:"min=0,max=10"`
	Disrupt      int        `json:"disrupt,omitempty" sheet:"min=0,max=10"`
	MegaCannon   int        `json:"mega_cannon,omitempty" sheet:"min=0,max=10"`
	Pulsar       sheet.Dice `json:"pulsar,omitzero"`
	// Arc is in degrees, and zero is all round. Faces is the middle of an arc of 180, if that is not the front.
	Arc   int    `json:"arc,omitempty"`
	Faces string `json:"faces,omitempty" sheet:"oneof=front|front left|left|rear|right|front right"`

	// turned is Faces as an angle from the front.
	turned table.Angle
	// guns counts the super-heavy weapons that it is, and salvo is its Firepower for each unit under a barrage.
	guns, salvo int
}

var facings = map[string]table.Angle{"front left": 45, "left": 90, "rear": 180, "right": 270, "front right": 315}

// A WeaponSet has a bit for each weapon of a unit.
type WeaponSet uint8

const (
	MostWeapons = 8
	allWeapons  = ^WeaponSet(0)
)

func (set WeaponSet) Has(i int) bool { return set>>i&1 != 0 }

// A GunKind is a kind of super-heavy weapon (C5). Unless the firer chooses, Blast markers silence them in this order.
type GunKind uint8

const (
	Disrupt GunKind = iota
	Barrage
	AntiTank
	HeavyBarrage
	MegaCannon
	Pulsar
	DeathRay
	GunKinds
)

// GunWords names the kinds in action text, and GunNames for people.
var (
	GunWords = []string{"disrupt", "barrage", "anti-tank", "heavy-barrage", "mega-cannon", "pulsar", "death-ray"}
	GunNames = []string{"Disrupt", "Barrage", "Anti-Tank", "Heavy Barrage", "Mega Cannon", "Pulsar", "Death Ray"}
)

// A Gun is what counts as one super-heavy weapon: a shot or, on a war engine, all a weapon's shots of a kind (C14).
type Gun struct {
	Kind GunKind
	// Weapon is its place among the card's.
	Weapon, Shots int
}

// Salvo returns the Firepower that the gun adds for each unit under its barrage.
func (g Gun) Salvo() int {
	return g.Shots * [GunKinds]int{Barrage: 1, HeavyBarrage: 2}[g.Kind]
}

// Shots returns the weapon's of each kind. A Pulsar is one, whatever it rolls.
func (w *Weapon) Shots() [GunKinds]int {
	return [...]int{
		Disrupt: w.Disrupt, Barrage: w.Barrage, AntiTank: w.AntiTank, HeavyBarrage: w.HeavyBarrage,
		MegaCannon: w.MegaCannon, Pulsar: w.Pulsar.Times, DeathRay: w.DeathRay,
	}
}

// mostPulses bounds the shots of a Pulsar.
const mostPulses = 20

func (w *Weapon) check(class Class, at sheet.Mark) error {
	switch x := w.Pulsar; {
	case w.Firepower == 0 && w.Shots() == [GunKinds]int{}:
		return at.Errorf(`a weapon needs "firepower", or a super-heavy kind such as "anti_tank" or "barrage"`)
	case x.Times > 1 || x.Count+x.Bonus < 0 || x.Count*x.Sides+x.Bonus > mostPulses || x.Sides > 6:
		return at.At("pulsar").Errorf("pulsar: it is one roll for 0 to %d shots, such as D6 or D3+1", mostPulses)
	case !slices.Contains([]int{0, 90, 180, 360}, w.Arc):
		return at.At("arc").Errorf("arc: an arc is 90, 180 or 360 degrees, not %d", w.Arc)
	case w.Arc != 0 && class != Engine:
		return at.At("arc").Errorf("arc: only a war engine's weapons have arcs")
	case facings[w.Faces] != 0 && w.Arc != 180:
		return at.At("faces").Errorf("faces: only an arc of 180 may face another way than the front")
	}
	return nil
}

// arm works out what follows from a card's weapons.
func (c *Card) arm() {
	for i := range c.Weapons {
		w := &c.Weapons[i]
		w.turned = facings[w.Faces]
		if c.Class == Flyer {
			w.Arc = 90
		}
		for kind, shots := range w.Shots() {
			together := cond.If(c.Class == Engine, shots, 1)
			for ; shots > 0; shots -= together {
				gun := Gun{Kind: GunKind(kind), Weapon: i, Shots: together}
				c.Guns = append(c.Guns, gun)
				w.guns++
				w.salvo += gun.Salvo()
			}
		}
		if w.salvo > 0 {
			c.barrages |= 1 << i
		}
		c.Reach = max(c.Reach, table.Length(w.Range))
		c.Firepower += w.Firepower + w.guns
	}
	slices.SortStableFunc(c.Guns, func(a, b Gun) int { return cmp.Compare(a.Shots, b.Shots) })
}

// bears reports whether a weapon has an offset from its unit in range and in arc.
func (w *Weapon) bears(offset table.Point, facing table.Angle) bool {
	return offset.Dot(offset) <= table.Length(w.Range).Squared() && (w.Arc == 0 || w.inArc(offset, facing))
}

func (w *Weapon) inArc(offset table.Point, facing table.Angle) bool {
	switch w.Arc {
	case 90:
		return facing.Arc(offset) == table.Front
	case 180:
		return (facing + w.turned).Heading().Dot(offset) >= 0
	}
	return true
}
