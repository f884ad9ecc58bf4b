package blitzkrieg

import (
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A field is all that stays the same through a game. Its states share it.
type field struct {
	landscape
	turns int
	sides [2]side
	// rosters has the Attacker's detachments, the Defender's, and then a bunker for each of the Attacker's objectives.
	rosters []roster
	// cards and owners give each unit's card and detachment.
	cards  []*card
	owners []int
	// figures is each unit's, for the survey.
	figures []arms
	// trench and wire are the lengths that the Defender may lay.
	trench, wire          length
	flankers, markerCount int
}

// A side is one seat's army.
type side struct {
	// Its detachments, without any bunkers, are from first up to end.
	first, end                           int
	strategy, points, morale, objectives int
}

// A roster is what never changes about a detachment.
type roster struct {
	id, name string
	seat     env.Seat
	class    class
	// Its units are from first up to end, in the chain of command.
	first, end int
	// value is its points as Army Morale, and strength the Damage Capacity of its units (C8).
	points, value, strength int
	// pace is the Speed that counts for Reserves (C10), and reach the longest range.
	pace, reach length
	abilities   ability
	reserves    bool
}

func newField(file *scenarioFile) *field {
	shares := length(ceilDiv(file.Points, 500))
	f := &field{
		landscape: newLandscape(file.Terrain, file.size()), turns: file.Turns,
		trench: length(file.Trench) * shares, wire: length(file.Wire) * shares, flankers: ceilDiv(file.Points, 1000),
	}
	for seat := range env.Seat(2) {
		a, side := file.Armies.Of(seat), &f.sides[seat]
		side.first, side.strategy, side.points, side.objectives = len(f.rosters), a.Strategy, a.points, file.objectives(seat, a)
		for i, d := range a.Detachments {
			id := roleNames[seat][:1] + strconv.Itoa(i+1)
			f.enlist(roster{id: id, name: d.Name, seat: seat, class: d.class, points: d.points, value: moraleValue(d.points), reserves: d.Reserves}, d.cards)
			side.morale += moraleValue(d.points)
			if d.class == troops && seat == defender {
				f.markerCount++
			}
		}
		side.end = len(f.rosters)
	}
	for i := range f.sides[attacker].objectives {
		f.enlist(roster{id: "B" + strconv.Itoa(i+1), name: "Bunker", seat: defender, class: bunker}, []*card{&bunkerCard})
	}
	return f
}

func (f *field) enlist(r roster, cards []*card) {
	r.first, r.end, r.pace = len(f.cards), len(f.cards)+len(cards), table.MaxLength
	room := 0
	for _, c := range cards {
		room += c.transport
	}
	for _, c := range cards {
		f.cards, f.owners = append(f.cards, c), append(f.owners, len(f.rosters))
		r.strength += c.capacity
		r.abilities, r.reach = r.abilities|c.abilities, max(r.reach, c.reach)
		if c.class == infantry && room > 0 {
			room--
		} else {
			r.pace = min(r.pace, c.speed)
		}
	}
	for _, c := range cards {
		f.figures = append(f.figures, armsOf(c, r.reach))
	}
	f.rosters = append(f.rosters, r)
}

func (f *field) seatOf(u int) env.Seat { return f.rosters[f.owners[u]].seat }

func (f *field) detachmentID(d int) string { return f.rosters[d].id }

// unitID names a unit by its detachment and its place in that, as in A2.5.
func (f *field) unitID(u int) string {
	r := &f.rosters[f.owners[u]]
	return r.id + "." + strconv.Itoa(u-r.first+1)
}

// hides reports whether a detachment can be under a marker.
func (r *roster) hides() bool { return r.seat == defender && r.class == troops && !r.reserves }
