package rules

import "github.com/sandtable/sandtable/env/kit/table"

const inch = table.Inch

// An arm is a branch of service, which decides the rules that a unit follows.
type arm uint8

const (
	Infantry arm = iota
	Cavalry
	WarEngine
	Hero
)

// A Card holds a unit's fixed figures. Cards are shared, and never change.
type Card struct {
	// kind and size are the words of an army file, and Name is the player's own.
	kind, size, Name string
	Arm              arm
	Width, depth     table.Length
	// radius is that of its block, kept because every move asks it of every unit.
	radius       table.Length
	Speed, Reach table.Length
	// Melee and Ranged are the rolls that hit, or 0 where the unit cannot try.
	Melee, Ranged  int
	Defence, Nerve int
	// Attacks is a number of dice or, if rolled, of the D6 whose sum is that number.
	Attacks int
	Rolled  bool
	// Crushing and piercing add to the damage rolls of melee and of shooting.
	Crushing, Piercing int
	Points             int
}

const (
	ZombieKind = "zombie"

	Company  = "company"
	Regiment = "regiment"
	brigade  = "brigade"
	troop    = "troop"
)

// standardCards lists every kind of unit in each of its sizes, smallest first.
var standardCards = func() []Card {
	foot := func(kind string, melee, defence, nerve, points int) Card {
		return Card{
			kind: kind, size: Company, Width: 4 * inch, depth: 3 * inch / 2, Speed: 5 * inch, Reach: 24 * inch,
			Melee: melee, Ranged: 5, Defence: defence, Attacks: 10, Nerve: nerve, Points: points,
		}
	}
	var cards []Card
	for _, c := range []Card{foot("militia", 5, 3, 1, 40), foot("line", 4, 4, 2, 50), foot("veteran", 5, 5, 5, 60)} {
		cards = append(cards, c, c.sized(Regiment, 12, c.Nerve+2, c.Points*3/2),
			c.sized(brigade, 22, c.Nerve+4, c.Points*5/2))
	}
	dead := foot(ZombieKind, 4, 3, 2, 35)
	dead.Ranged, dead.Reach = 0, 0
	horse := Card{
		kind: "cavalry", size: troop, Arm: Cavalry, Width: 5 * inch, depth: 2 * inch, Speed: 9 * inch, Reach: 18 * inch,
		Melee: 4, Ranged: 5, Defence: 4, Attacks: 7, Nerve: 2, Crushing: 1, Points: 80,
	}
	cards = append(cards,
		dead, dead.sized(Regiment, 18, 5, 60), dead.sized(brigade, 30, 9, 110),
		horse, horse.sized(Regiment, 14, 4, 140),
		Card{
			kind: "officer", Arm: Hero, Width: inch, depth: inch, Speed: 8 * inch, Reach: 12 * inch,
			Melee: 4, Ranged: 5, Defence: 4, Attacks: 3, Nerve: 3, Points: 50,
		},
		Card{
			kind: "cannon", Arm: WarEngine, Width: 2 * inch, depth: 2 * inch, Speed: 4 * inch, Reach: 48 * inch,
			Ranged: 5, Defence: 4, Attacks: 2, Rolled: true, Nerve: 2, Piercing: 3, Points: 85,
		})
	for i := range cards {
		cards[i].radius = cards[i].Block(table.Point{}, 0).Radius()
	}
	return cards
}()

// sized returns the card of a company or troop in a larger size.
func (c Card) sized(size string, attacks, nerve, points int) Card {
	c.size, c.Attacks, c.Nerve, c.Points = size, attacks, nerve, points
	c.depth *= 2
	if size == brigade {
		c.Width *= 2
	}
	return c
}

// StandardCard returns nil if the kind does not come in that size.
func StandardCard(kind, size string) *Card {
	for i := range standardCards {
		if c := &standardCards[i]; c.kind == kind && c.size == size {
			return c
		}
	}
	return nil
}

// Title is what a card is called in full, such as "line brigade".
func (c *Card) Title() string {
	if c.size == "" {
		return c.kind
	}
	return c.kind + " " + c.size
}

// introduction is how an event first tells of a card, such as "Old Guard, a veteran regiment".
func (c *Card) introduction() string {
	title := "a " + c.Title()
	if c.Arm == Hero {
		title = "an " + c.Title()
	}
	if c.Name != "" {
		return c.Name + ", " + title
	}
	return title
}

func (c *Card) Undead() bool { return c.kind == ZombieKind }

// HoldsGround reports whether the unit can hold or contest an objective.
func (c *Card) HoldsGround() bool { return c.Arm == Infantry || c.Arm == Cavalry }

// Block returns the card's footprint at a place.
func (c *Card) Block(centre table.Point, facing table.Angle) table.Block {
	return table.Block{Centre: centre, Width: c.Width, Depth: c.depth, Facing: facing.Normal()}
}
