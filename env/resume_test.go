package env_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func TestAResumedGameRollsTheDiceThatItWouldHave(t *testing.T) {
	game, err := games.New().Open("pig", nil)
	if err != nil {
		t.Fatal(err)
	}
	whole := played(t, game, "roll", "roll", "roll", "roll", "roll", "roll")
	record := readBack(t, played(t, game, "roll", "roll", "roll"))
	record.Entries[0].Events = nil // As if the rules had told it otherwise then.
	resumed, err := env.Resume(game.Rules, record)
	for i := 0; i < 3 && err == nil; i++ {
		err = resumed.Play("roll")
	}
	if err != nil || recordText(t, resumed) != recordText(t, whole) {
		t.Fatalf("the games differ: %v", err)
	}

	record.Entries[0].Dice[0] = record.Entries[0].Dice[0]%6 + 1
	if _, err := env.Resume(game.Rules, record); err == nil {
		t.Error("a game went on from dice that its seed does not give")
	}
	record.Dice = nil
	if _, err := env.Resume(game.Rules, record); err == nil {
		t.Error("a game went on without a seed")
	}
}

func TestASavedGameOutlivesAChangeOfTheRules(t *testing.T) {
	game := duelGame(3, 99)
	whole := readBack(t, played(t, game, "left", "right", "left", "right", "right", "left"))
	for name, change := range map[string]func(*env.Record){
		"an action is no longer legal":   func(r *env.Record) { r.Entries[1].Action = "duck" },
		"an action leads somewhere else": func(r *env.Record) { r.Entries[1].Action = "right" },
	} {
		saved := readBack(t, played(t, game, "left", "right", "left"))
		change(saved)
		r, err := env.Resume(game.Rules, saved)
		must(t, err)
		r, err = env.Resume(game.Rules, readBack(t, r))
		must(t, err, r.Play("right"), r.Play("right"), r.Play("left"))

		record, visited := readBack(t, r), []int{}
		_, err = env.Walk(game.Rules, record, func(entry int, before, after env.State) error {
			if visited = append(visited, entry); before.Hash()+1 != after.Hash() {
				t.Errorf("entry %d leads from %v to %v", entry, before.View(), after.View())
			}
			return nil
		})
		if err != nil || record.Unchecked() != 6 || !slices.Equal(visited, []int{6, 7, 8, 9}) {
			t.Errorf("%s: %d entries are unchecked, and %v visited, with %v", name, record.Unchecked(), visited, err)
		}
		if !reflect.DeepEqual(record.Entries[:5], saved.Entries) || !reflect.DeepEqual(record.Entries[6:], whole.Entries[5:]) {
			t.Errorf("%s: the old entries are not kept, or the game goes on with other dice", name)
		}
		record.Entries[2].Dice[0] = record.Entries[2].Dice[0]%6 + 1
		if _, err := env.Replay(game.Rules, record); err == nil {
			t.Errorf("%s: a die from before the position is not checked", name)
		}
	}
}

func TestAPositionThatIsNotNeededIsNotRead(t *testing.T) {
	game := duelGame(3, 99)
	saved := readBack(t, played(t, game, "left", "right", "left"))
	saved.Position.State = []byte(`"damaged"`)
	if r, err := env.Resume(game.Rules, saved); err != nil || readBack(t, r).Unchecked() > 0 {
		t.Errorf("steps that hold give %v", err)
	}
	saved.Entries[1].Action = "duck"
	if _, err := env.Resume(game.Rules, saved); err == nil {
		t.Error("a game goes on from a damaged position")
	}
}

func TestAForkGoesOnWithOtherDice(t *testing.T) {
	game := duelGame(3, 99)
	old := readBack(t, played(t, game, "left", "right", "left", "right", "right", "left"))
	old.Dice = nil
	r, err := env.Resume(game.Rules, old.Fork(3, seed.Deal(0).Dice))
	must(t, err, r.Play("left"), r.Play("right"))
	record := readBack(t, r)
	if !slices.Equal(record.Entries[3].Dice, old.Entries[0].Dice) {
		t.Errorf("the fork rolls %v, and not the first dice of its seed", record.Entries[3].Dice)
	}
	record.Entries[1].Action = "duck"
	r, err = env.Resume(game.Rules, record)
	must(t, err)
	record = readBack(t, r)
	_, whole := env.Replay(game.Rules, record)
	_, cut := env.Replay(game.Rules, record.Cut(1))
	must(t, whole, cut)
	record.Entries[5].Dice[0] = record.Entries[5].Dice[0]%6 + 1
	if _, err := env.Replay(game.Rules, record); err == nil {
		t.Error("a die after the fork is not checked")
	}
}
