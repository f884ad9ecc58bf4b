package report

import (
	"strings"
	"testing"
)

func TestAFewLopsidedGamesAreNotUnfair(t *testing.T) {
	even := Tally{}.Plus(Tally{Wins: 10, Losses: 10})
	var r Balance
	r.sides = Breakdown{Seats: [2]Tally{even, even}, Armies: map[string]Tally{
		"a": Tally{}.Plus(Tally{Wins: 1, Losses: 6}), "b": even, "c": even,
	}}
	r.Conclude()
	if r.Verdict != Unclear {
		t.Error(r.Summary)
	}
}

func TestVerdicts(t *testing.T) {
	tally := func(wins, losses int) Tally { return Tally{}.Plus(Tally{Wins: wins, Losses: losses}) }
	for _, c := range []struct {
		wins, losses int
		armies       map[string]Tally
		want         string
	}{
		{510, 490, nil, "Fair"},
		{5300, 4700, nil, "Fair"},
		{540, 460, nil, "Unclear"},
		{2, 0, nil, "Unclear"},
		{430, 570, nil, "Unfair: seat 1 scores 57.0% ± 3.1%."},
		{500, 500, map[string]Tally{"a": tally(400, 600), "b": tally(600, 400)}, "Unfair: b scores 60.0% ± 3.1%."},
		// Alone, 61 wins in 100 would be uneven.
		{500, 500, map[string]Tally{"a": tally(61, 39), "b": tally(45, 55), "c": tally(44, 56)}, "Fair"},
	} {
		var r Balance
		r.sides = Breakdown{Seats: [2]Tally{tally(c.wins, c.losses), tally(c.losses, c.wins)}, Armies: c.armies}
		r.Conclude()
		if !strings.HasPrefix(r.Summary, c.want) || !strings.HasPrefix(strings.ToLower(c.want), string(r.Verdict)) {
			t.Errorf("%+v: %s, %s", c, r.Verdict, r.Summary)
		}
	}
}
