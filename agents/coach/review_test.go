package coach

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// checkAccount checks that the whole and each step add up, and that the steps join.
func checkAccount(t *testing.T, r *Review) {
	t.Helper()
	sum := func(c Change) float64 { return c.Luck + c.Decisions[0] + c.Decisions[1] + c.Corrections }
	at := r.Start
	for _, s := range r.Steps {
		if !near(s.Before, at) || !near(s.Before+sum(s.Change), s.After) || s.Cost < 0 || (s.Cost > 0) != (s.Better != nil) {
			t.Fatalf("from %v: %+v", at, s)
		}
		// A decision has one cost, and what else changed is not laid at its door.
		gain := s.Costs[1] - s.Costs[0]
		if s.Kind == DecisionStep && s.Costs[s.Seat] != s.Cost || s.Costs[s.Seat.Other()] != 0 ||
			!near(s.Before+s.Luck+gain+s.Unforeseen+s.Corrections, s.After) {
			t.Fatalf("the costs of %+v", s)
		}
		at = s.After
	}
	if !near(r.Decisions[0]+r.Decisions[1], r.Costs[1]-r.Costs[0]+r.Unforeseen) || !near(at, r.Result) ||
		!near(r.Start+sum(r.Change), r.Result) {
		t.Fatalf("%v and %+v do not add up to %v", r.Start, r.Change, r.Result)
	}
}

func TestEveryGameAddsUp(t *testing.T) {
	hurry(t)
	for _, rules := range catalogue.All() {
		t.Run(rules.Name, func(t *testing.T) {
			game, c := open(rules.Name)
			record := selfPlay(game, "scripted", "sums")(0)
			done := 0.0
			review := must(c.Review(t.Context(), record, ReviewOptions{Workers: 2, Progress: func(share float64) {
				if share < done {
					t.Errorf("progress falls from %v to %v", done, share)
				}
				done = share
			}}))
			checkAccount(t, review)
			if !review.Finished || review.Result != record.Result.Scores[0] || !near(done, 1) || (review.LuckSpread > 0) != rules.Dice {
				t.Errorf("result %v, progress %v, spread of luck %v", review.Result, done, review.LuckSpread)
			}
			for _, s := range review.Steps {
				if s.Luck != 0 && len(record.Entries[s.Entry].Dice) == 0 ||
					s.Kind == ForcedStep && s.Decisions != [2]float64{} || !rules.Secrets && s.Decisions[s.Seat.Other()] != 0 {
					t.Fatalf("the wrong cause: %+v", s)
				}
			}
			part := record.Cut(len(record.Entries) / 4)
			unfinished := must(c.Review(t.Context(), part, ReviewOptions{Workers: 1}))
			checkAccount(t, unfinished)
			if unfinished.Finished || !reflect.DeepEqual(unfinished, must(c.Review(t.Context(), part, ReviewOptions{Workers: 3}))) {
				t.Error("an unfinished game is called finished, or its review depends on the workers")
			}
			checkAccount(t, must(c.Review(t.Context(), record.Cut(0), ReviewOptions{Workers: 1})))
		})
	}
}

func TestPlantedBlunderIsFound(t *testing.T) {
	// At 96 all, seat 0 holds without rolling.
	game, c := open("pig")
	referee := env.NewTabletop(game, env.Seed{}.Deal(0))
	turn := func(dice ...int) {
		for _, die := range dice {
			check(referee.Play("roll"))
			check(referee.Roll(die))
		}
		check(referee.Play("hold"))
	}
	for range 4 {
		turn(6, 6, 6, 6)
		turn(6, 6, 6, 6)
	}
	planted := len(recordOf(referee).Entries)
	turn()
	check(referee.Play("roll"))
	check(referee.Roll(6))
	review := must(c.Review(t.Context(), recordOf(referee), ReviewOptions{}))
	if worst := review.Costliest[0]; worst.Entry != planted || worst.Better.Action != "roll" || worst.Cost < 0.5 || worst.Decisions[0] > -0.5 {
		t.Errorf("the costliest decision is %+v, not entry %d", worst, planted)
	}
}

func TestForfeitIsADecision(t *testing.T) {
	hurry(t)
	game, c := open("pig")
	referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{Recording: true})
	check(referee.Play("roll"))
	referee.Forfeit(1, &env.Forfeit{Kind: "timeout"})
	review := must(c.Review(t.Context(), recordOf(referee), ReviewOptions{Workers: 1}))
	checkAccount(t, review)
	if last := review.Steps[1]; last.Kind != env.ForfeitEntry || last.Luck != 0 || last.Decisions[0] != 0 || last.Decisions[1] < 0.2 || last.After != 1 {
		t.Errorf("%+v", last)
	}
}

func TestStepLimitIsNoLuck(t *testing.T) {
	hurry(t)
	game, c := open("pig")
	referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{Recording: true})
	for referee.Seat() != env.Nobody {
		check(referee.Play("hold"))
	}
	review := must(c.Review(t.Context(), recordOf(referee), ReviewOptions{Workers: 1}))
	checkAccount(t, review)
	if review.Result != 0.5 || review.Luck != 0 {
		t.Errorf("result %v, luck %v", review.Result, review.Luck)
	}
}

func TestFreeMovesAndCorrections(t *testing.T) {
	hurry(t)
	game, c := open("evolution")
	referee := env.NewTabletop(game, env.ParseSeed("table").Deal(0))
	free, corrected := -1, -1
	for corrected < 0 {
		for referee.Throw() != nil {
			check(referee.Roll())
		}
		view, entries := referee.View(referee.Seat()), len(recordOf(referee).Entries)
		action := view.Text(0)
		turned, _, faces := strings.Cut(action, " facing ")
		switch {
		case free < 0 && faces && referee.Play(turned+" facing 123") == nil:
			free = entries
		case free >= 0 && correctAny(referee):
			corrected = entries
		default:
			check(referee.Play(action))
		}
	}
	review := must(c.Review(t.Context(), recordOf(referee), ReviewOptions{Workers: 1}))
	checkAccount(t, review)
	if s := review.Steps[free]; s.Kind != DecisionStep || !strings.HasSuffix(s.Action, "123") || s.Decisions[s.Seat] == 0 {
		t.Errorf("the free move: %+v", s)
	}
	if s := review.Steps[corrected]; s.Kind != env.CorrectionEntry || s.Corrections == 0 || s.Change != (Change{Corrections: review.Corrections}) {
		t.Errorf("the correction: %+v", s)
	}
}

// correctAny puts the first model of some unit in the middle of the table.
func correctAny(referee *env.Referee) bool {
	return slices.ContainsFunc(strings.Fields("1 2 3 4 5 6 7 8 9"), func(unit string) bool {
		return referee.Correct("place "+unit+".1 36,24") == nil
	})
}

func TestReviewRefusesAndStops(t *testing.T) {
	game, c := open("pig")
	record := selfPlay(game, "scripted", "bad")(0)
	ctx, stop := context.WithCancel(t.Context())
	if _, err := c.Review(ctx, record, ReviewOptions{Workers: 2, Progress: func(float64) { stop() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped review gives %v", err)
	}
	record.Entries[3].Action = "cheat"
	if _, err := c.Review(t.Context(), record, ReviewOptions{Workers: 2}); err == nil || !strings.Contains(err.Error(), "step 4") {
		t.Errorf("a damaged record gives %v", err)
	}
	if luck, err := c.Luck(t.Context(), record); err == nil {
		t.Errorf("its luck is %v, %v", luck, err)
	}
}
