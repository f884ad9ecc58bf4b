package connect4

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func after(t *testing.T, moves string) *state {
	t.Helper()
	s := scenario{}.Start()
	for _, move := range moves {
		if err := s.Play(string(move), nil, nil); err != nil {
			t.Fatalf("%s: %v", moves, err)
		}
	}
	return s.(*state)
}

// eachPosition visits the positions of random games, the last included.
func eachPosition(games int, visit func(s *state, moves string)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range games {
		s, moves := scenario{}.Start().(*state), ""
		for s.Seat() != env.Nobody {
			entry := rng.IntN(s.Menu())
			moves += s.Text(entry)
			s.Step(entry, nil, nil)
			visit(s, moves)
		}
	}
}

// everyLine lists the 69 lines of four, cell by cell.
func everyLine() (lines []cells) {
	for cell := range columns * rows {
		for _, d := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			var line cells
			for i := range 4 {
				if c, r := cell/rows+i*d[0], cell%rows+i*d[1]; c < columns && r >= 0 && r < rows {
					line |= 1 << (c*stride + r)
				}
			}
			if line.count() == 4 {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func TestBitboardsAgreeWithCountingEachLine(t *testing.T) {
	lines, seen := everyLine(), map[uint64]state{}
	eachPosition(300, func(s *state, moves string) {
		var byDiscs [5]int
		var threats cells
		for _, line := range lines {
			if line&s.own == 0 {
				if byDiscs[(line&s.all).count()]++; (line & s.all).count() == 3 {
					threats |= line &^ s.all
				}
			}
		}
		var v survey
		v.take(s.own, s.all)
		for i := range directions {
			byDiscs[1] -= v.their.ones[i].count()
			byDiscs[2] -= v.their.twos[i].count()
		}
		if s.won != (byDiscs[4] > 0) || v.their.threats != threats || byDiscs[1] != 0 || byDiscs[2] != 0 {
			t.Fatalf("%s: won %v, threats %x for %x, lines off by %v", moves, s.won, v.their.threats, threats, byDiscs)
		}
		if other, ok := seen[s.Hash()]; ok && other != *s {
			t.Fatalf("%s shares its hash", moves)
		}
		seen[s.Hash()] = *s
	})
}

func TestEndsAndRefusals(t *testing.T) {
	for moves, want := range map[string]env.Result{
		"1212121":  env.Win(0, "four in a line"),
		"17161524": env.Win(1, "four in a line"),
		"121212212121343434434343565656656565777777": env.Win(env.Nobody, "board full"),
	} {
		if s := after(t, moves); s.Seat() != env.Nobody || s.Result() != want {
			t.Errorf("%s ends in %v", moves, s.Result())
		}
	}
	s := after(t, "333333")
	if err := s.Play("3", nil, nil); err == nil || err.Error() != "C2: column 3 is full" || s.Menu() != 6 || s.Text(2) != "4" {
		t.Errorf("a full column gives %v, and a menu of %d", err, s.Menu())
	}
}

func TestDropFeatures(t *testing.T) {
	for _, c := range []struct{ moves, feature, columns string }{
		{"112233", "wins", "4"},
		{"11223", "blocks", "4"},
		{"3344", "makes_double", "25"},
		{"334", "denies_double", "25"},
		{"22334746", "wins", "15"},
		{"11223763", "gives_away", "4"},
		{"112237637", "spoils_threat", "4"},
		{"112237637", "spoils_favoured_threat", "4"},
	} {
		s := after(t, c.moves)
		got, terms := "", s.MenuTerms(nil)
		for entry := range s.Menu() {
			if terms[entry*len(dropFeatures)+slices.Index(names(dropFeatures), c.feature)] != 0 {
				got += s.Text(entry)
			}
		}
		if got != c.columns {
			t.Errorf("after %s, %s holds for the columns %q, want %q", c.moves, c.feature, got, c.columns)
		}
	}
	if got := (cells(0b000100) | 0b100010<<stride).above(); got != 0b111000|0b111100<<stride {
		t.Errorf("above gives %b", got)
	}
}

func TestMirrorImagesLookAlike(t *testing.T) {
	eachPosition(20, func(s *state, moves string) {
		image := after(t, strings.Map(func(r rune) rune { return '1' + '7' - r }, moves))
		if s.Seat() == env.Nobody || *image == *s {
			return
		}
		var a, b env.Observation
		s.Observe(&a)
		image.Observe(&b)
		entries := slices.Collect(slices.Chunk(b.Menu, len(b.Menu)/s.Menu()))
		slices.Reverse(entries)
		if b.Menu = slices.Concat(entries...); !reflect.DeepEqual(a, b) {
			t.Fatalf("%s and its mirror image differ", moves)
		}
	})
}

func BenchmarkPlayout(b *testing.B) {
	start, rng := scenario{}.Start(), rand.New(rand.NewPCG(1, 2))
	var s env.State
	for b.Loop() {
		for s = start.Copy(s); s.Seat() != env.Nobody; {
			s.Step(rng.IntN(s.Menu()), nil, nil)
		}
	}
}

func BenchmarkObserve(b *testing.B) {
	var positions []state
	eachPosition(100, func(s *state, _ string) {
		if s.Seat() != env.Nobody {
			positions = append(positions, *s)
		}
	})
	var obs env.Observation
	for i := 0; b.Loop(); i++ {
		positions[i%len(positions)].Observe(&obs)
	}
}
