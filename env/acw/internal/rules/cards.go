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
	// Attacks is the dice that it rolls to hit. Blast, unless it is zero, is what each hit by shooting becomes (A24).
	Attacks, Blast Amount
	// Crushing and piercing add to the damage rolls of melee and of shooting.
	Crushing, Piercing int
	Points             int
	// The special rules are A20, A21, A22, A23 and A25.
	Shambling, Skirmishers, Elite, Inspiring, Reload bool
}

const (
	ZombieKind  = "zombie"
	veteranKind = "veteran"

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
			Melee: melee, Ranged: 5, Defence: defence, Attacks: Amount{Count: 10}, Nerve: nerve, Points: points,
		}
	}
	var cards []Card
	for _, c := range []Card{foot("militia", 5, 3, 1, 40), foot("line", 4, 4, 2, 50), foot(veteranKind, 5, 5, 5, 60)} {
		cards = append(cards, c, c.sized(Regiment, 12, c.Nerve+2, c.Points*3/2),
			c.sized(brigade, 22, c.Nerve+4, c.Points*5/2))
	}
	dead := foot(ZombieKind, 4, 3, 2, 35)
	dead.Ranged, dead.Reach, dead.Shambling = 0, 0, true
	horse := Card{
		kind: "cavalry", size: troop, Arm: Cavalry, Width: 5 * inch, depth: 2 * inch, Speed: 9 * inch, Reach: 18 * inch,
		Melee: 4, Ranged: 5, Defence: 4, Attacks: Amount{Count: 7}, Nerve: 2, Crushing: 1, Points: 80,
	}
	cards = append(cards,
		dead, dead.sized(Regiment, 18, 5, 60), dead.sized(brigade, 30, 9, 110),
		horse, horse.sized(Regiment, 14, 4, 140),
		Card{
			kind: "officer", Arm: Hero, Width: inch, depth: inch, Speed: 8 * inch, Reach: 12 * inch,
			Melee: 4, Ranged: 5, Defence: 4, Attacks: Amount{Count: 3}, Nerve: 3, Inspiring: true, Points: 50,
		},
		Card{
			kind: "cannon", Arm: WarEngine, Width: 2 * inch, depth: 2 * inch, Speed: 4 * inch, Reach: 48 * inch,
			Ranged: 5, Defence: 4, Attacks: Amount{Count: 1}, Nerve: 2, Points: 85,
			Blast: Amount{Count: 2, Rolled: true}, Piercing: 4, Reload: true,
		})
	for i := range cards {
		cards[i].radius = cards[i].Block(table.Point{}, 0).Radius()
	}
	return cards
}()

// sized returns the card of a company or troop in a larger size.
func (c Card) sized(size string, attacks, nerve, points int) Card {
	c.size, c.Attacks, c.Nerve, c.Points = size, Amount{Count: attacks}, nerve, points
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

// Sizes returns those that a kind of unit comes in. One that has no sizes has the size "".
func Sizes(kind string) (sizes []string) {
	for _, c := range standardCards {
		if c.kind == kind {
			sizes = append(sizes, c.size)
		}
	}
	return sizes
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

// Doubles reports whether the unit can go At the Double (A6, A20).
func (c *Card) Doubles() bool { return c.Arm != WarEngine && !c.Shambling }

// specialRules names those that the card has, as the keys of an army file do.
func (c *Card) specialRules() []string {
	names := []string{}
	for i, has := range [...]bool{c.Shambling, c.Skirmishers, c.Elite, c.Inspiring, c.Reload} {
		if has {
			names = append(names, [...]string{"shambling", "skirmish", "elite", "inspiring", "reload"}[i])
		}
	}
	return names
}

// HoldsGround reports whether the unit can hold or contest an objective.
func (c *Card) HoldsGround() bool { return c.Arm == Infantry || c.Arm == Cavalry }

// Block returns the card's footprint at a place.
func (c *Card) Block(centre table.Point, facing table.Angle) table.Block {
	return table.Block{Centre: centre, Width: c.Width, Depth: c.depth, Facing: facing.Normal()}
}
