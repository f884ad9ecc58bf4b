package rules

import (
	"strconv"

	"github.com/sandtable/sandtable/env"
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
	Turns int
	Sides [2]Side
	// Rosters has the Attacker's detachments, the Defender's, and then a bunker for each of the Attacker's objectives.
	Rosters []Roster
	// Cards and owners give each unit's card and detachment.
	Cards  []*Card
	Owners []int

	// trench and Wire are the lengths that the Defender may lay.
	trench, Wire          table.Length
	Flankers, markerCount int
}

// A Side is one seat's army.
type Side struct {
	// Its detachments, without any bunkers, are from first up to end.
	First, End                           int
	Strategy, Points, Morale, Objectives int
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
	reserves    bool
}

func newField(file *scenarioFile) *field {
	shares := table.Length(CeilDiv(file.Points, 500))
	f := &field{
		Landscape: newLandscape(file.Terrain, file.Size()), Turns: file.Turns,
		trench: table.Length(file.Trench) * shares,
		Wire:   table.Length(file.Wire) * shares, Flankers: CeilDiv(file.Points, 1000),
	}
	for seat := range env.Seat(2) {
		a, side := file.Armies.Of(seat), &f.Sides[seat]
		side.First = len(f.Rosters)
		side.Strategy = a.Strategy
		side.Points = a.points
		side.Objectives = file.objectives(seat, a)
		for i, d := range a.Detachments {
			id := RoleNames[seat][:1] + strconv.Itoa(i+1)
			f.enlist(Roster{ID: id, Name: d.Name, Seat: seat, Class: d.class, Points: d.points, Value: moraleValue(
				d.points), reserves: d.Reserves}, d.cards)
			side.Morale += moraleValue(d.points)
			if d.class == Troops && seat == Defender {
				f.markerCount++
			}
		}
		side.End = len(f.Rosters)
	}
	for i := range f.Sides[Attacker].Objectives {
		f.enlist(Roster{ID: "B" + strconv.Itoa(i+1), Name: "Bunker", Seat: Defender, Class: Bunker}, []*Card{
			&bunkerCard})
	}
	return f
}

func (f *field) enlist(r Roster, cards []*Card) {
	r.First, r.End, r.Pace = len(f.Cards), len(f.Cards)+len(cards), table.MaxLength
	room := 0
	for _, c := range cards {
		room += c.Transport
	}
	for _, c := range cards {
		f.Cards, f.Owners = append(f.Cards, c), append(f.Owners, len(f.Rosters))
		r.Strength += c.Capacity
		r.Abilities, r.Reach = r.Abilities|c.abilities, max(r.Reach, c.Reach)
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
func (r *Roster) hides() bool { return r.Seat == Defender && r.Class == Troops && !r.reserves }
