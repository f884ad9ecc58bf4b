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
	"github.com/sandtable/sandtable/env/internal/table"
)

// crush is a small table full of units and terrain, so that moves and charges collide often.
const crush = `
table: [36, 34]
turns: 6
objectives: [{within: [[5, 5], [30, 30]], points: 50}]
terrain:
  - {kind: building, count: 2, size: [1, 1], max_size: [4, 3], turn: 90}
  - {kind: wood, count: 1, size: [6, 5], round: true}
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
	unit, target := s.actor+1, rng.IntN(len(s.units))+1
	length := func() table.Length { return table.Length(rng.IntN(600)) }
	turn := fmt.Sprint(hand(rng.IntN(2) == 0), " ", rng.IntN(100))
	place := fmt.Sprint(table.Point{X: 6 * length(), Y: 6 * length()}, " ", rng.IntN(360))
	texts := []string{
		fmt.Sprintf("advance %d %v %s %v", unit, length(), turn, length()), fmt.Sprintf("double %d %v", unit, 4*length()),
		fmt.Sprintf("sidestep %d %s %v", unit, hand(rng.IntN(2) == 0), length()), fmt.Sprintf("back %d %v", unit, length()),
		fmt.Sprintf("face %d %s", unit, turn), fmt.Sprintf("charge %d %d %v %s", unit, target, length(), turn),
		fmt.Sprintf("deploy %d %s", unit, place), fmt.Sprintf("rise %d %s", unit, place),
	}
	return texts[rng.IntN(len(texts))]
}

// someEntry favours charges and advances, which bring the armies together.
func someEntry(s *state, rng *rand.Rand) int {
	for entry, a := range s.entries() {
		if a.verb == charge && rng.IntN(3) > 0 || a.verb == advance && rng.IntN(4) == 0 {
			return entry
		}
	}
	return rng.IntN(s.Menu())
}

// checkTable holds a position to plain polygon tests, which the rules do not use for blocks.
func checkTable(t *rapid.T, s *state) {
	const rounding = 3
	for i := range s.units {
		u := &s.units[i]
		if !u.fielded() {
			continue
		}
		core := table.Rectangle(u.Centre, u.Width-2*rounding, u.Depth-2*rounding, u.Facing)
		shape := table.Polygon(core[:])
		if bounds := shape.Bounds(); !s.field.bounds.Contains(bounds.Min) || !s.field.bounds.Contains(bounds.Max) {
			t.Fatalf("%s is off the table, at %v", s.name(i), u.Centre)
		}
		for _, p := range s.field.pieces {
			if p.going&impassable != 0 && p.shape.Overlaps(shape) {
				t.Fatalf("%s is in a %s", s.name(i), p.kind)
			}
		}
		for j, v := range s.units[:i] {
			if corners := table.Rectangle(v.Centre, v.Width, v.Depth, v.Facing); v.fielded() && shape.Overlaps(corners[:]) {
				t.Fatalf("%s overlaps %s", s.name(i), s.name(j))
			}
		}
	}
}

// checkMoves holds each unit's move in one step to what its order, or being shifted, allows.
func checkMoves(t *rapid.T, before, after *state) {
	const rounding, shifted = 2, 9 * inch / 2
	for i := range before.units {
		from, to := &before.units[i], &after.units[i]
		if !from.fielded() || !to.fielded() || from.Centre == to.Centre {
			continue
		}
		most, speed := shifted, from.card.speed
		switch ordered := before.phase == moving && from.order == noOrder && to.order != noOrder; {
		case before.phase == moving && to.order == charge:
			// Forming up may add the way round to the middle of the side.
			most = 2*speed + from.Radius() + 2*after.units[to.target].Radius()
		case ordered && after.phase == moving:
			most = map[verb]table.Length{advance: speed, double: 2 * speed, sidestep: speed / 2, back: speed / 2}[to.order]
			if after.crowded(i, to.Block) {
				t.Fatalf("%s ends its %v within an inch of another", after.name(i), to.order)
			}
		case before.phase == moving && i == before.actor:
			most += 2 * speed
		case from.is(victorious):
			most += 6 * inch
		}
		if moved := from.Centre.Dist(to.Centre); moved > most+rounding {
			t.Fatalf("%s moves %v in the %v phase, with the order %q", after.name(i), moved, before.phase, to.order)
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
