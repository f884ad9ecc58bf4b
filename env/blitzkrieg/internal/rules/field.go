package rules

import (
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// RulesName is the game's name in files.
const RulesName = "blitzkrieg"

// The roles of the seats.
const (
	Attacker env.Seat = 0
	Defender env.Seat = 1
)

var RoleNames = [2]string{"Attacker", "Defender"}

// A field is all that stays the same through a game. Its states share it.
type field struct {
	Landscape
	Options
	Turns int
	Sides [2]Side
	// Rosters has the Attacker's detachments, the Defender's, and then a bunker for each of the Attacker's objectives.
	Rosters []Roster
	// Cards and Owners give each unit's card and detachment.
	Cards  []*Card
	Owners []int
	// engines lists the units that block fire: war engines and bunkers.
	engines []int16

	// trench and Wire are the lengths that the Defender may lay, or Unlimited.
	trench, Wire table.Length
	// Of the Defender's markers, footMarkers may lie where vehicles cannot go.
	Flankers, markerCount, footMarkers int
}

// A Side is one seat's army.
type Side struct {
	// Its detachments, without any bunkers, are from first up to end.
	First, End                           int
	Strategy, Points, Morale, Objectives int
	// Commander is its Supreme Commander, or none.
	Commander int
}

// A Roster is what never changes about a detachment.
type Roster struct {
	ID, Name string
	Seat     env.Seat
	Class    Class
	// Its units are from first up to end, in the chain of command.
	First, End int
	// Value is its points as Army Morale, and Strength the Damage Capacity of its units (C8).
	Points, Value, Strength int
	// Pace is the Speed that counts for Reserves (C10), and Reach the longest range.
	Pace, Reach table.Length
	Abilities   ability
	// Cargo is the detachment that these flyers carry, and Lifter the flyers that carry this one, or none (C13).
	Cargo, Lifter int
	// Seats is how many infantry its units can carry, and Guns their super-heavy weapons.
	Seats, Guns int
	// onFoot says that one of its units can enter any ground, and templates that a weapon uses one.
	reserves, MayDrop, onFoot, templates bool
}

func newField(file *scenarioFile) *field {
	f := &field{
		Landscape: newLandscape(file.Terrain, file.Size()), Options: file.Options.options(), Turns: file.Turns,
		trench: allowance(file.Trench, file.Points), Wire: allowance(file.Wire, file.Points),
		Flankers: CeilDiv(file.Points, pointsPerFlanker),
	}
	for seat := range env.Seat(2) {
		a := file.Armies.Of(seat)
		f.Sides[seat] = Side{Strategy: a.Strategy, Points: a.points, Objectives: file.objectives(seat, a)}
		f.muster(seat, a)
	}
	for i := range f.Sides[Attacker].Objectives {
		bunker := Roster{ID: "B" + strconv.Itoa(i+1), Name: "Bunker", Seat: Defender, Class: Bunker}
		f.enlist(bunker, []*Card{&bunkerCard})
	}
	return f
}

const pointsPerFlanker = 1000

// muster enlists a seat's army.
func (f *field) muster(seat env.Seat, a *army) {
	side := &f.Sides[seat]
	side.First, side.Commander = len(f.Rosters), None
	for i, l := range a.Detachments {
		f.enlist(Roster{
			ID: RoleNames[seat][:1] + strconv.Itoa(i+1), Name: l.Name, Seat: seat, Class: l.class,
			Points: l.points, Value: f.moraleValue(l.points), reserves: l.Reserves, MayDrop: l.mayDrop(),
		}, l.cards)
		r := &f.Rosters[side.First+i]
		side.Morale += r.Value
		if r.Abilities&SupremeCommander != 0 {
			side.Commander = r.First
		}
		if l.class == Troops && seat == Defender {
			f.markerCount++
			f.footMarkers += cond.Int(r.onFoot)
		}
	}
	side.End = len(f.Rosters)
	for i, l := range a.Detachments {
		if l.cargo != None {
			f.Rosters[side.First+i].Cargo, f.Rosters[side.First+l.cargo].Lifter = side.First+l.cargo, side.First+i
		}
	}
}

func (f *field) enlist(r Roster, cards []*Card) {
	r.First, r.End, r.Pace = len(f.Cards), len(f.Cards)+len(cards), table.MaxLength
	r.Cargo, r.Lifter = None, None
	room := 0
	for _, c := range cards {
		room += c.Transport
	}
	r.Seats = room
	for _, c := range cards {
		if c.Class == Engine || c.Class == Bunker {
			f.engines = append(f.engines, int16(len(f.Cards)))
		}
		f.Cards, f.Owners = append(f.Cards, c), append(f.Owners, len(f.Rosters))
		r.Strength, r.Guns = r.Strength+c.Capacity, r.Guns+len(c.Guns)
		r.Abilities, r.Reach = r.Abilities|c.abilities, max(r.Reach, c.Reach)
		impassable, _ := c.Going()
		r.onFoot = r.onFoot || impassable == 0
		r.templates = r.templates || slices.ContainsFunc(c.Guns, func(g Gun) bool {
			return g.Salvo() > 0 || g.Kind == MegaCannon
		})
		if c.Class == Infantry && room > 0 {
			room--
		} else {
			r.Pace = min(r.Pace, c.Speed)
		}
	}
	f.Rosters = append(f.Rosters, r)
}

func (f *field) SeatOf(u int) env.Seat { return f.Rosters[f.Owners[u]].Seat }

func (f *field) detachmentID(d int) string { return f.Rosters[d].ID }

// UnitID names a unit by its detachment and its place in that, as in A2.5.
func (f *field) UnitID(u int) string {
	r := &f.Rosters[f.Owners[u]]
	return r.ID + "." + strconv.Itoa(u-r.First+1)
}

// hides reports whether a detachment can be under a marker.
func (r *Roster) hides() bool {
	return r.Seat == Defender && r.Class == Troops && !r.reserves && r.Lifter == None
}

// unitsOf returns the range of a seat's units, without any bunkers.
func (f *field) unitsOf(seat env.Seat) (first, end int) {
	return f.Rosters[f.Sides[seat].First].First, f.Rosters[f.Sides[seat].End-1].End
}
