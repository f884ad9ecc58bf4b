package acw

import "github.com/sandtable/sandtable/env/internal/table"

const inch = table.Inch

// An arm is a branch of service, which decides the rules that a unit follows.
type arm uint8

const (
	infantry arm = iota
	cavalry
	warEngine
	hero
)

// A card holds a unit's fixed figures. Cards are shared, and never change.
type card struct {
	// kind and size are the words of an army file, and name is the player's own.
	kind, size, name string
	arm              arm
	width, depth     table.Length
	// radius is that of its block, kept because every move asks it of every unit.
	radius       table.Length
	speed, reach table.Length
	// melee and ranged are the rolls that hit, or 0 where the unit cannot try.
	melee, ranged  int
	defence, nerve int
	// attacks is a number of dice or, if rolled, of the D6 whose sum is that number.
	attacks int
	rolled  bool
	// crushing and piercing add to the damage rolls of melee and of shooting.
	crushing, piercing int
	points             int
}

const (
	zombieKind = "zombie"

	company  = "company"
	regiment = "regiment"
	brigade  = "brigade"
	troop    = "troop"
)

// standardCards lists every kind of unit in each of its sizes, smallest first.
var standardCards = func() []card {
	foot := func(kind string, melee, defence, nerve, points int) card {
		return card{
			kind: kind, size: company, width: 4 * inch, depth: 3 * inch / 2, speed: 5 * inch, reach: 24 * inch,
			melee: melee, ranged: 5, defence: defence, attacks: 10, nerve: nerve, points: points,
		}
	}
	var cards []card
	for _, c := range []card{foot("militia", 5, 3, 1, 40), foot("line", 4, 4, 2, 50), foot("veteran", 5, 5, 5, 60)} {
		cards = append(cards, c, c.sized(regiment, 12, c.nerve+2, c.points*3/2), c.sized(brigade, 22, c.nerve+4, c.points*5/2))
	}
	dead := foot(zombieKind, 4, 3, 2, 35)
	dead.ranged, dead.reach = 0, 0
	horse := card{
		kind: "cavalry", size: troop, arm: cavalry, width: 5 * inch, depth: 2 * inch, speed: 9 * inch, reach: 18 * inch,
		melee: 4, ranged: 5, defence: 4, attacks: 7, nerve: 2, crushing: 1, points: 80,
	}
	cards = append(cards,
		dead, dead.sized(regiment, 18, 5, 60), dead.sized(brigade, 30, 9, 110),
		horse, horse.sized(regiment, 14, 4, 140),
		card{
			kind: "officer", arm: hero, width: inch, depth: inch, speed: 8 * inch, reach: 12 * inch,
			melee: 4, ranged: 5, defence: 4, attacks: 3, nerve: 3, points: 50,
		},
		card{
			kind: "cannon", arm: warEngine, width: 2 * inch, depth: 2 * inch, speed: 4 * inch, reach: 48 * inch,
			ranged: 5, defence: 4, attacks: 2, rolled: true, nerve: 2, piercing: 3, points: 85,
		})
	for i := range cards {
		cards[i].radius = cards[i].block(table.Point{}, 0).Radius()
	}
	return cards
}()

// sized returns the card of a company or troop in a larger size.
func (c card) sized(size string, attacks, nerve, points int) card {
	c.size, c.attacks, c.nerve, c.points = size, attacks, nerve, points
	c.depth *= 2
	if size == brigade {
		c.width *= 2
	}
	return c
}

// standardCard returns nil if the kind does not come in that size.
func standardCard(kind, size string) *card {
	for i := range standardCards {
		if c := &standardCards[i]; c.kind == kind && c.size == size {
			return c
		}
	}
	return nil
}

// title is what a card is called in full, such as "line brigade".
func (c *card) title() string {
	if c.size == "" {
		return c.kind
	}
	return c.kind + " " + c.size
}

// introduction is how an event first tells of a card, such as "Old Guard, a veteran regiment".
func (c *card) introduction() string {
	title := "a " + c.title()
	if c.arm == hero {
		title = "an " + c.title()
	}
	if c.name != "" {
		return c.name + ", " + title
	}
	return title
}

func (c *card) undead() bool { return c.kind == zombieKind }

// holdsGround reports whether the unit can hold or contest an objective.
func (c *card) holdsGround() bool { return c.arm == infantry || c.arm == cavalry }

// block returns the card's footprint at a place.
func (c *card) block(centre table.Point, facing table.Angle) table.Block {
	return table.Block{Centre: centre, Width: c.width, Depth: c.depth, Facing: facing.Normal()}
}
