package env_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

var seed = env.ParseSeed("1")

func played(t *testing.T, game env.Game, actions ...string) *env.Referee {
	t.Helper()
	referee := env.NewReferee(game, seed.Deal(0), env.Options{Recording: true})
	for _, action := range actions {
		if err := referee.Play(action); err != nil {
			t.Fatalf("%s: %v", action, err)
		}
	}
	return referee
}

func recordText(t *testing.T, referee *env.Referee) string {
	t.Helper()
	record, err := referee.Record([2]string{"a", "b"})
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(record)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readBack(t *testing.T, referee *env.Referee) *env.Record {
	t.Helper()
	record, err := env.ReadRecord(strings.NewReader(recordText(t, referee)))
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func refused(err error) bool {
	_, ok := errors.AsType[*env.Refusal](err)
	return ok
}

func TestRefereeTakesForcedStepsAndCountsDecisions(t *testing.T) {
	referee := played(t, duelGame(2, 99), "left", "high")
	var actions []string
	for _, entry := range readBack(t, referee).Entries {
		actions = append(actions, entry.Action)
	}
	if !slices.Equal(actions, []string{"roll off", "left", "high", "roll off"}) || referee.Decisions() != 2 || referee.Seat() != 0 {
		t.Errorf("the steps are %q, with %d decisions", actions, referee.Decisions())
	}
}

func TestRefusalsLeaveNoTrace(t *testing.T) {
	game := duelGame(1, 99)
	referee := played(t, game, "left")
	for _, err := range []error{referee.Step(-1), referee.Step(3), referee.Play("low")} {
		if !refused(err) {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	if err := referee.Step(1); err != nil || !refused(referee.Step(0)) || !refused(referee.Play("left")) {
		t.Errorf("the last step gives %v, or the game goes on after it", err)
	}
	if got, want := recordText(t, referee), recordText(t, played(t, game, "left", "right")); got != want || referee.Decisions() != 2 {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestViewsAndNewsKeepSecrets(t *testing.T) {
	referee := played(t, duelGame(1, 99), "right")
	if own, other := referee.View(0).View(), referee.View(1).View(); own != [3]int{2, 2, 0} || other != [3]int{2, 0, 0} {
		t.Errorf("the views are %v and %v", own, other)
	}
	for seat, want := range []string{"roll off|right|You guard.|Seat 0 is ready.", "roll off|Seat 0 is ready."} {
		var texts []string
		for _, event := range referee.News(env.Seat(seat)) {
			texts = append(texts, event.Text)
		}
		if got := strings.Join(texts, "|"); got != want {
			t.Errorf("seat %d hears %s", seat, got)
		}
		if again := referee.News(env.Seat(seat)); again == nil || len(again) > 0 {
			t.Errorf("seat %d hears %#v again", seat, again)
		}
	}
	referee.View(0).Step(0, &env.FixedDice{}, nil)
	if referee.Seat() != 1 {
		t.Error("a step in a view moves the real game")
	}
}

func TestGamesThatEndOutsideTheRules(t *testing.T) {
	forfeited := played(t, duelGame(1, 99), "left")
	forfeited.Forfeit(0, &env.Forfeit{Kind: "crash"})
	forfeited.Forfeit(1, &env.Forfeit{Kind: "timeout"})
	for referee, want := range map[*env.Referee]env.Result{
		forfeited: env.Win(1, "forfeit"),
		played(t, duelGame(2, 4), "left", "left"): env.Win(env.Nobody, env.StepLimit),
		played(t, duelGame(1, 3), "left", "left"): env.Win(0, "parried"),
	} {
		if referee.Seat() != env.Nobody || referee.Result() != want {
			t.Errorf("got %v, want %v", referee.Result(), want)
		}
		if _, err := env.Replay(referee.Game().Rules, readBack(t, referee)); err != nil {
			t.Errorf("%v: %v", want, err)
		}
	}
}

func TestUnrecordedGamesPlayAlikeWithoutAllocating(t *testing.T) {
	game := duelGame(100, 999)
	bare, recorded := env.NewReferee(game, seed.Deal(0), env.Options{}), env.NewReferee(game, seed.Deal(0), env.Options{Recording: true})
	if n := testing.AllocsPerRun(49, func() { _, _, _ = bare.Step(0), bare.Step(1), bare.View(0) }); n > 0 {
		t.Errorf("a round allocates %v times", n)
	}
	for i := range 100 {
		_ = recorded.Step(i % 2)
	}
	if a, b := bare.View(0).View(), recorded.View(0).View(); a != b {
		t.Errorf("recording changes %v to %v", a, b)
	}
	if _, err := bare.Record([2]string{}); err == nil {
		t.Error("an unrecorded game has a record")
	}
}

func TestPairsShareAnOpeningButNoDice(t *testing.T) {
	game, err := games.New().Open("connect4", nil)
	if err != nil {
		t.Fatal(err)
	}
	opening := func(n int) []env.Entry {
		return readBack(t, env.NewReferee(game, seed.PairedDeal(n), env.Options{Recording: true})).Entries
	}
	if len(opening(2)) != 4 || !reflect.DeepEqual(opening(2), opening(3)) || reflect.DeepEqual(opening(1), opening(2)) {
		t.Errorf("the openings are %v, %v and %v", opening(1), opening(2), opening(3))
	}
	distinct := map[env.Seed]bool{seed: true}
	for n := range 2 {
		deal := seed.PairedDeal(n)
		distinct[deal.Setup], distinct[deal.Dice], distinct[deal.Agents[0]], distinct[deal.Agents[1]] = true, true, true, true
	}
	if len(distinct) != 8 {
		t.Errorf("a run and its first pair have %d seeds, want 8", len(distinct))
	}
}

// Stored records and published seeds depend on these values never changing.
func TestSeedsAreStable(t *testing.T) {
	if got := seed.String(); got != "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b" || env.ParseSeed(got) != seed {
		t.Errorf("the seed 1 is %s", got)
	}
	dice, rolls := env.RandomDice(seed.Deal(0).Dice.Rand()), make([]int, 12)
	for i := range rolls {
		rolls[i] = dice.Roll(6, "test")
	}
	if !slices.Equal(rolls, []int{5, 1, 5, 6, 3, 6, 3, 4, 1, 3, 4, 5}) {
		t.Errorf("its first dice are %v", rolls)
	}
	if env.RandomSeed() == (env.Seed{}) {
		t.Error("a random seed is zero")
	}
}

func TestFixedDice(t *testing.T) {
	for want, rolls := range map[string][]int{
		"":                                    {1, 6},
		"die 2 is missing: a D6 for save":     {1},
		"die 1 is 7, which a D6":              {7, 1},
		"3 dice are given, but only 2 are ro": {1, 2, 3},
	} {
		dice := &env.FixedDice{Rolls: rolls}
		if a, b := dice.Roll(6, "hit"), dice.Roll(6, "save"); min(a, b) < 1 || max(a, b) > 6 || a == b {
			t.Errorf("%v gives %d and %d", rolls, a, b)
		}
		if err := dice.Err(); (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%v gives %v, want %s", rolls, err, want)
		}
	}
}

func TestTryUsesOnlyTheView(t *testing.T) {
	view := played(t, duelGame(1, 99), "right").View(1)
	for action, want := range map[string]env.Preview{
		"high": {Action: "high", Legal: true, Odds: []env.Odds{{Label: "guard"}}},
		"low":  {Action: "low", Refusal: &env.Refusal{Rule: "D1", Reason: "no such side"}},
	} {
		if got := env.Try(view, action); !reflect.DeepEqual(got, want) || view.View() != [3]int{2, 0, 0} {
			t.Errorf("got %+v, and the view %v", got, view.View())
		}
	}
}

func TestAnOnlookerSeesNoSecrets(t *testing.T) {
	referee := played(t, duelGame(1, 99), "right")
	if own, onlooker := referee.View(0).View(), referee.View(env.Nobody).View(); onlooker != [3]int{2, 0, 0} || own == onlooker {
		t.Errorf("the guard's seat sees %v, and an onlooker %v", own, onlooker)
	}
}
