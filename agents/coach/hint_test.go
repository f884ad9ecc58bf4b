package coach

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// decisions returns copies of every nth position with a choice in a record.
func decisions(rules *env.Rules, record *env.Record, nth int) (states []env.State) {
	must(env.Walk(rules, record, func(i int, before, _ env.State) error {
		if before.Menu() > 1 && i%nth == 0 {
			states = append(states, before.Copy(nil))
		}
		return nil
	}))
	return states
}

func TestHintsAreLegalAndInOrder(t *testing.T) {
	hurry(t)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, rules := range catalogue.All() {
		game, c := open(rules.Name)
		for i, state := range decisions(rules, selfPlay(game, "scripted", "hints")(0), 17) {
			options := must(c.Hint([]context.Context{t.Context(), stopped}[i%2], state))
			if len(options) != min(state.Menu(), hintOptions) {
				t.Fatalf("%s: %d options from a menu of %d", rules.Name, len(options), state.Menu())
			}
			for j, o := range options {
				if o.Action != state.Text(o.Entry) || o.Chance < 0 || o.Chance > 1 || j > 0 && (o.Chance > options[j-1].Chance || o.Entry == options[j-1].Entry) {
					t.Fatalf("%s: %+v", rules.Name, options)
				}
			}
		}
	}
}

func TestHintFindsTheOnlyMove(t *testing.T) {
	game, c := open("connect4")
	state := game.Scenario.Draw(env.Seed{}.Rand()).Start()
	for _, column := range "17172" + "6" + "3" {
		check(state.Play(string(column), nil, nil))
	}
	options := must(c.Hint(t.Context(), state))
	if best := options[0]; best.Action != "4" || best.Reasons[0] != "blocks four in a line" {
		t.Errorf("the best option is %+v", best)
	}
	if next := options[1]; next.Chance != 0 || !slices.Contains(next.Reasons, "lets the opponent make four") {
		t.Errorf("the next is %+v", next)
	}
	check(state.Play("7", nil, nil))
	check(state.Play("4", nil, nil))
	if _, err := c.Hint(t.Context(), state); err == nil {
		t.Error("there is a hint after the end")
	}
}

// A state with odds and no reasons of its own.
type unexplained struct {
	env.State
	env.Previewer
}

func TestOddsStandInForReasons(t *testing.T) {
	game, _ := open("pig")
	state := game.Scenario.Start()
	option := Option{Action: "roll"}
	option.explain(unexplained{state, state.(env.Previewer)})
	if want := []string{"17% chance to lose the turn total"}; !slices.Equal(option.Reasons, want) {
		t.Errorf("the reasons are %q, want %q", option.Reasons, want)
	}
}

func TestSecretsChangeNoHintAndNoCost(t *testing.T) {
	hurry(t)
	for _, rules := range catalogue.All() {
		if !rules.Secrets {
			continue
		}
		game, c := open(rules.Name)
		rng, differing := env.Seed{}.Rand(), 0
		for n := 0; n < 20 && differing < 8; n++ {
			for _, state := range decisions(rules, selfPlay(game, "scripted", "secrets")(n), 7) {
				other := c.newAnalyst().viewOf(state)
				if other.(env.Secretive).Sample(rng); reflect.DeepEqual(other.View(), state.View()) || differing == 8 {
					continue
				}
				differing++
				if a, b := must(c.Hint(t.Context(), state)), must(c.Hint(t.Context(), other)); !reflect.DeepEqual(a, b) {
					t.Fatalf("%s: the hint is %+v in one world and %+v in another", rules.Name, a, b)
				}
				entry := &env.Entry{Type: env.ActionEntry, Seat: state.Seat(), Action: state.Text(state.Menu() - 1)}
				a, b := c.newAnalyst().examine(t.Context(), state, entry, 1), c.newAnalyst().examine(t.Context(), other, entry, 1)
				if !reflect.DeepEqual(a, b) {
					t.Fatalf("%s: a decision is judged %+v in one world and %+v in another", rules.Name, a, b)
				}
			}
		}
		if differing < 8 {
			t.Errorf("%s: only %d positions have other worlds", rules.Name, differing)
		}
	}
}
