package connect4

import (
	"encoding/json"
	"errors"

	"github.com/sandtable/sandtable/env"
)

const positionVersion = 1

// A position is the stored form of a state: its rows from the top, as in a view.
type position struct {
	Version int          `json:"version"`
	Board   [rows]string `json:"board"`
}

func (s *state) Position() (json.RawMessage, error) {
	return json.Marshal(position{positionVersion, s.board()})
}

func (s *state) Restore(text json.RawMessage) error {
	var p position
	if err := env.ReadPosition(text, positionVersion, &p); err != nil {
		return err
	}
	discs := map[rune]cells{}
	for r, line := range p.Board {
		for c, mark := range line {
			discs[mark] |= 1 << (c*stride + rows - 1 - r)
		}
	}
	t := state{all: (discs['X'] | discs['O']) & board}
	t.mover = uint8(t.all.count() % 2)
	t.own = discs[rune("XO"[t.mover])] & board
	for c := range columns {
		if t.all&topRow&column(c) == 0 {
			t.open |= uint32(c) << (4 * t.entries)
			t.entries++
		}
	}
	if (t.all ^ t.own).lineCount() > 0 {
		t.won, t.entries = true, 0
	}
	floating := t.all&(t.all+bottomRow) != 0
	if t.board() != p.Board || floating || t.own.count() != t.all.count()/2 || t.own.lineCount() > 0 {
		return errors.New("it is not a position of Connect Four")
	}
	*s = t
	return nil
}
