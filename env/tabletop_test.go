package env_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if err != nil {
			t.Fatalf("call %d: %v", i+1, err)
		}
	}
}

func expectThrow(t *testing.T, referee *env.Referee, want string) {
	t.Helper()
	got := "none"
	if throw := referee.Throw(); throw != nil {
		got = fmt.Sprintf("%s %v: %dD%d for %s", throw.Step.Action, throw.Step.Dice, throw.Count, throw.Sides, throw.Label)
	}
	if got != want {
		t.Fatalf("the throw is %s, want %s", got, want)
	}
}

func TestATabletopGameAsksForEachRoll(t *testing.T) {
	game := duelGame(2, 99)
	r := env.NewTabletop(game, seed.Deal(0))
	expectThrow(t, r, "roll off []: 1D6 for seat 0")
	before := recordText(t, r)
	for i, err := range []error{r.Step(0), r.Play("left"), r.Correct("3"), r.Roll(7), r.Roll(0), r.Roll(2, 3), r.TakeBack()} {
		if !refused(err) || recordText(t, r) != before {
			t.Errorf("call %d gives %v, or leaves a trace", i+1, err)
		}
	}
	must(t, r.Roll(2), r.Roll(2), r.Roll())
	expectThrow(t, r, "roll off [2 2 5]: 1D6 for seat 1")
	must(t, r.Roll(1), r.Play("left"), r.Correct("10"))
	if expectThrow(t, r, "none"); !refused(r.Roll(1)) || !refused(r.Correct("many")) || !refused(r.Play("low")) {
		t.Error("a roll that nothing waits for, a bad correction or a bad action is taken")
	}
	must(t, r.Step(1), r.Roll(4))

	record := readBack(t, r)
	state, err := env.Replay(game.Rules, record)
	if err != nil || state.View() != [3]int{3, 0, 14} || r.Decisions() != 2 {
		t.Fatalf("the record leads to %v, with %v", state, err)
	}
	if typed := record.Entries[0].Typed; !record.Tabletop || !slices.Equal(typed, []bool{true, true, false, true}) {
		t.Errorf("the roll-off is typed as %v", typed)
	}
	record.Entries[0].Dice[2] = 6
	if _, err := env.Replay(game.Rules, record); err == nil {
		t.Error("a die that was left to the seed is not checked")
	}
	if !refused(played(t, game).Correct("3")) {
		t.Error("a game that is not on a table is corrected")
	}
}

func TestTakingBackAndResumingARoll(t *testing.T) {
	game := duelGame(2, 99)
	right, wrong := env.NewTabletop(game, seed.Deal(0)), env.NewTabletop(game, seed.Deal(0))
	must(t, right.Roll(), right.Roll(1), right.Play("left"), right.Play("right"), right.Roll())
	must(t, wrong.Roll(), wrong.Roll(2), wrong.Play("right"), wrong.Play("left"), wrong.Roll(), wrong.Roll(3), wrong.TakeBack())
	expectThrow(t, wrong, "roll off []: 1D6 for seat 0")
	must(t, wrong.TakeBack())
	expectThrow(t, wrong, "roll off [5]: 1D6 for seat 1")

	resumed, err := env.Resume(game.Rules, readBack(t, wrong))
	must(t, err)
	expectThrow(t, resumed, "roll off [5]: 1D6 for seat 1")
	for _, r := range []*env.Referee{wrong, resumed} {
		must(t, r.Roll(1), r.Play("left"), r.Play("right"), r.Roll())
		if got, want := recordText(t, r), recordText(t, right); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// Typing in the dice of a game, a roll at a time, plays that game again.
func TestTypedDicePlayAsSeededOnesDo(t *testing.T) {
	game, err := games.New().Open("evolution", nil)
	must(t, err)
	seeded, typed := env.NewReferee(game, seed.Deal(0), env.Options{Recording: true}), env.NewTabletop(game, seed.Deal(0))
	for rng := seed.Rand(); seeded.Seat() != env.Nobody; {
		must(t, seeded.Step(rng.IntN(seeded.View(seeded.Seat()).Menu())))
	}
	entries, most := readBack(t, seeded).Entries, 0
	for typed.Seat() != env.Nobody {
		record, err := typed.Record([2]string{})
		must(t, err)
		next, throw := entries[len(record.Entries)], typed.Throw()
		if throw == nil {
			must(t, typed.Play(next.Action))
			continue
		}
		faces := next.Dice[len(throw.Step.Dice):][:throw.Count]
		if must(t, typed.Roll(faces...)); throw.Count > most {
			most = throw.Count
			must(t, typed.TakeBack())
			if again := typed.Throw(); fmt.Sprint(again) != fmt.Sprint(throw) {
				t.Fatalf("%+v is taken back to %+v", throw, again)
			}
			must(t, typed.Roll(faces...))
		}
	}
	if !reflect.DeepEqual(typed.View(0).View(), seeded.View(0).View()) || most < 3 {
		t.Errorf("the games end differently, or no throw has more than %d dice", most)
	}
}
