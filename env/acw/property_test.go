package acw

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

// crush is a small table full of units and terrain, so that moves and charges collide often.
const crush = `
table: [36, 34]
turns: 6
objectives: [{within: [[5, 5], [30, 30]], points: 50}]
terrain:
  - {kind: building, count: 2, size: [1, 1], max_size: [4, 3], turn: 90}
  - {kind: wood, count: 1, size: [6, 5], round: true}
  - {kind: hill, count: 1, size: [8, 6], round: true}
  - {kind: fence, count: 2, size: [8, 0.5], turn: 90}
armies:
  pool:
  - {name: a, allegiance: confederate, units: [{type: line, size: brigade}, {type: cavalry, size: troop, count: 2},
      {type: veteran, size: company, count: 2}, {type: officer, count: 2}, {type: cannon}]}
  - {name: b, allegiance: zombie, units: [{type: zombie, size: brigade}, {type: zombie, size: regiment, count: 3, sp: 8},
      {type: zombie, size: company, count: 3, sp: 9}]}
`

// someAction returns action text for the actor that is off the menu, and often illegal.
func someAction(s *state, rng *rand.Rand) string {
	unit, target := s.Actor+1, rng.IntN(len(s.State.Units))+1
	length := func() table.Length { return table.Length(rng.IntN(600)) }
	turn := fmt.Sprint(rules.Hand(rng.IntN(2) == 0), " ", rng.IntN(100))
	place := fmt.Sprint(table.Point{X: 6 * length(), Y: 6 * length()}, " ", rng.IntN(360))
	texts := []string{
		fmt.Sprintf("advance %d %v %s %v", unit, length(), turn, length()), fmt.Sprintf("double %d %v", unit, 4*length()),
		fmt.Sprintf("sidestep %d %s %v", unit, rules.Hand(rng.IntN(2) == 0), length()), fmt.Sprintf("back %d %v", unit, length()),
		fmt.Sprintf("face %d %s", unit, turn), fmt.Sprintf("charge %d %d %v %s", unit, target, length(), turn),
		fmt.Sprintf("deploy %d %s", unit, place), fmt.Sprintf("rise %d %s", unit, place),
	}
	return texts[rng.IntN(len(texts))]
}

// someEntry favours charges and advances, which bring the armies together.
func someEntry(s *state, rng *rand.Rand) int {
	for entry, a := range s.Entries() {
		if a.Verb == rules.Charge && rng.IntN(3) > 0 || a.Verb == rules.Advance && rng.IntN(4) == 0 {
			return entry
		}
	}
	return rng.IntN(s.Menu())
}

// checkTable holds a position to plain polygon tests, which the rules do not use for blocks.
func checkTable(t *rapid.T, s *state) {
	const rounding = 3
	for i := range s.State.Units {
		u := &s.State.Units[i]
		if !u.Fielded() {
			continue
		}
		core := table.Rectangle(u.Centre, u.Width-2*rounding, u.Depth-2*rounding, u.Facing)
		shape := table.Polygon(core[:])
		if bounds := shape.Bounds(); !s.Field.Table.Contains(bounds.Min) || !s.Field.Table.Contains(bounds.Max) {
			t.Fatalf("%s is off the table, at %v", s.Name(i), u.Centre)
		}
		for _, p := range s.Field.Pieces {
			if p.Is(rules.Impassable) && p.Shape.Overlaps(shape) {
				t.Fatalf("%s is in a %s", s.Name(i), p.Name)
			}
		}
		for j, v := range s.State.Units[:i] {
			if corners := table.Rectangle(v.Centre, v.Width, v.Depth, v.Facing); v.Fielded() && shape.Overlaps(corners[:]) {
				t.Fatalf("%s overlaps %s", s.Name(i), s.Name(j))
			}
		}
	}
}

// checkMoves holds each unit's move in one step to what its order, or being shifted, allows.
func checkMoves(t *rapid.T, before, after *state) {
	const rounding, shifted = 2, 9 * table.Inch / 2
	for i := range before.State.Units {
		from, to := &before.State.Units[i], &after.State.Units[i]
		if !from.Fielded() || !to.Fielded() || from.Seat != to.Seat || from.Centre == to.Centre {
			continue
		}
		most, speed := shifted, from.Card.Speed
		switch ordered := before.Phase == rules.Moving && from.Order == rules.NoOrder && to.Order != rules.NoOrder; {
		case before.Phase == rules.Moving && to.Order == rules.Charge:
			// Forming up may add the way round to the middle of the side.
			most = 2*speed + from.Radius() + 2*after.State.Units[to.Target].Radius()
		case ordered && after.Phase == rules.Moving:
			most = map[rules.Verb]table.Length{rules.Advance: speed, rules.Double: 2 * speed, rules.Sidestep: speed / 2, rules.Back: speed / 2}[to.Order]
			if after.Crowded(i, to.Block) {
				t.Fatalf("%s ends its %v within an inch of another", after.Name(i), to.Order)
			}
		case before.Phase == rules.Moving && i == before.Actor:
			most += 2 * speed
		case from.Is(rules.MayRegroup):
			most += 6 * table.Inch
		}
		if moved := from.Centre.Dist(to.Centre); moved > most+rounding {
			t.Fatalf("%s moves %v in the %v phase, with the order %q", after.Name(i), moved, before.Phase, to.Order)
		}
	}
}

func TestNothingOverlapsLeavesTheTableOrMovesTooFar(t *testing.T) {
	loaded, err := loadText(crush)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		s, before, dice := loaded.Draw(rng).Start().(*state), env.State(nil), env.RandomDice(rng)
		for steps := 0; s.Seat() != env.Nobody; steps++ {
			before = s.Copy(before)
			if s.Play(someAction(s, rng), dice, nil) != nil {
				s.Step(someEntry(s, rng), dice, nil)
			}
			checkTable(t, s)
			checkMoves(t, before.(*state), s)
			if steps >= loaded.Info().MaxSteps-1 {
				t.Fatal("the game reaches its limit of steps")
			}
		}
	})
}

func TestMain(m *testing.M) {
	// The command line can still give another seed, or more checks.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "50")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
