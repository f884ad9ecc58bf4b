package env_test

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestReplayOfChangedRecords(t *testing.T) {
	game := duelGame(2, 99)
	referee := played(t, game, "left", "right", "left", "high")
	forfeit := func(seat env.Seat) env.Entry {
		return env.Entry{Type: env.ForfeitEntry, Seat: seat, Forfeit: &env.Forfeit{Kind: "crash"}}
	}
	for i, c := range []struct {
		change func(r *env.Record)
		want   string
	}{
		{func(*env.Record) {}, ""},
		{func(r *env.Record) { r.Dice = nil }, ""},
		{func(r *env.Record) { r.RulesVersion = 7 }, ""},
		{func(r *env.Record) { r.Entries, r.Result = r.Entries[:2], nil }, ""},
		{func(r *env.Record) { r.Entries[2].Events[0].Text = "Other words." }, ""},
		{func(r *env.Record) { r.Scenario = append(bytes.Repeat([]byte(" "), 1<<20), r.Scenario...) }, ""},
		{func(r *env.Record) { r.Rules = "pig" }, "the record is of pig"},
		{func(r *env.Record) { r.Scenario = nil }, "no scenario"},
		{func(r *env.Record) { r.Scenario = json.RawMessage("null") }, "no scenario"},
		{func(r *env.Record) { r.Scenario = json.RawMessage(`{"\ud83c\udfb2":1}`) }, `unknown key "🎲"`},
		{func(r *env.Record) { r.Dice.Seed[0]++ }, "does not match its commitment"},
		{func(r *env.Record) { r.Dice.Generator = "lcg" }, "unknown generator"},
		{func(r *env.Record) { r.Entries[2].Dice[0] = r.Entries[2].Dice[0]%6 + 1 }, "step 3: the recorded dice"},
		{func(r *env.Record) { r.Dice, r.Entries[2].Dice = nil, []int{9} }, "step 3: die 1 is 9"},
		{func(r *env.Record) { r.Entries[2].Typed = []bool{true} }, "step 3: only a game that is marked as tabletop"},
		{func(r *env.Record) { r.Tabletop, r.Entries[2].Typed = true, []bool{true, true} }, "says of 2 whether"},
		{func(r *env.Record) { r.Entries[1].Type = env.CorrectionEntry }, "step 2: only a game that is marked as tabletop"},
		{func(r *env.Record) { r.Entries[1].Type = env.PositionEntry }, "the position is missing"},
		{func(r *env.Record) { r.Dice, r.Entries[0].Dice = nil, nil }, "step 1: die 1 is missing"},
		{func(r *env.Record) { r.Dice, r.Entries[1].Dice = nil, []int{1} }, "step 2: 1 dice are given"},
		{func(r *env.Record) { r.Entries[1].Action = "high" }, `step 2: "high" is refused: D1`},
		{func(r *env.Record) { r.Entries[1].Action = "right" }, "step 3: the recorded events"},
		{func(r *env.Record) { r.Entries[1].Action, r.RulesVersion = "right", 7 }, "under version 7"},
		{func(r *env.Record) { r.Entries[1].Seat = 1 }, "step 2: it is recorded for seat 1"},
		{func(r *env.Record) { r.Entries[1].Private = false }, "step 2: the record and the rules disagree"},
		{func(r *env.Record) { r.Entries[1].Events[0].Only = nil }, "step 2: the recorded events"},
		{func(r *env.Record) { r.Entries[1].Type = "note" }, `type "note"`},
		{func(r *env.Record) { r.Entries[1] = forfeit(5) }, "step 2: a forfeit has a seat"},
		{func(r *env.Record) { r.Entries[1].Type, r.Entries[1].Forfeit = env.ForfeitEntry, &env.Forfeit{} }, "and nothing else"},
		{func(r *env.Record) { r.Entries = append(r.Entries, forfeit(0)) }, "step 7: the game is over"},
		{func(r *env.Record) { r.Entries = r.Entries[:5] }, "the game is not over"},
		{func(r *env.Record) { r.Result = nil }, "has no result"},
		{func(r *env.Record) { r.Result.Scores[0] = 0.25 }, "the recorded result"},
	} {
		record := readBack(t, referee)
		c.change(record)
		state, err := env.Replay(game.Rules, record)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("change %d gives %v, want %q", i, err, c.want)
		}
		if err == nil && record.Result != nil && state.View() != referee.View(0).View() {
			t.Errorf("change %d ends in %v", i, state.View())
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadRecord(t *testing.T) {
	good := recordText(t, played(t, duelGame(1, 99), "left"))
	if record, err := env.ReadRecord(strings.NewReader("\ufeff" + good + "\r\n")); err != nil || len(record.Entries) != 2 {
		t.Errorf("a byte-order mark gives %v", err)
	}
	for want, r := range map[string]io.Reader{
		"not a record: unexpected end":                       strings.NewReader(good[:len(good)/2]),
		`its format is ""`:                                   strings.NewReader("{}"),
		"format version 2":                                   strings.NewReader(`{"format":"sandtable-record","version":2,"entries":7}`),
		"damaged record":                                     strings.NewReader(`{"format":"sandtable-record","version":1,"entries":7}`),
		"of object key string, in line 2":                    strings.NewReader("{\"version\": 1,\n}"),
		`"version" cannot take a JSON number 1.0, in line 3`: strings.NewReader("{\n\n\"version\": 1.0}"),
		"at most two million":                                strings.NewReader(`{"entries":[` + strings.Repeat("{},", 2_000_000) + "{}]}"),
		"at most 64 MiB":                                     endless{},
	} {
		if _, err := env.ReadRecord(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
