package connect4

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
)

const actions = "1234567"

type state struct {
	// own is the discs of the seat to move, and all is both seats' discs.
	own, all cells
	// open lists the columns with room, four bits each from the lowest: the menu.
	open uint32
	// entries is the length of the menu, and 0 once the game is over.
	entries uint8
	// mover is the seat that did not drop the last disc.
	mover uint8
	won   bool
}

func (s *state) Seat() env.Seat {
	if s.entries == 0 {
		return env.Nobody
	}
	return env.Seat(s.mover)
}

func (s *state) Result() env.Result {
	if s.won {
		return env.Win(env.Seat(s.mover).Other(), "four in a line")
	}
	return env.Win(env.Nobody, "board full")
}

func (s *state) Menu() int { return int(s.entries) }

func (s *state) column(entry int) int { return int(s.open >> (uint(entry) * 4 & 31) & 7) }

func (s *state) Text(entry int) string { return actions[s.column(entry):][:1] }

func (s *state) Step(entry int, _ env.Dice, log *env.Log) {
	cell := s.all.landings() & column(s.column(entry))
	discs := s.own | cell
	s.all |= cell
	s.own = s.all ^ discs
	s.mover ^= 1
	if cell&topRow != 0 {
		earlier := uint32(1)<<(uint(entry)*4&31) - 1
		s.open = s.open&earlier | s.open>>4&^earlier
		s.entries--
	}
	if discs.lines(up)|discs.lines(across)|discs.lines(falling)|discs.lines(rising) != 0 {
		s.won, s.entries = true, 0
	}
	if log != nil {
		s.tell(cell, log)
	}
}

func (s *state) tell(cell cells, log *env.Log) {
	c, r := cell.place()
	text := fmt.Sprintf("Seat %d's disc lands in column %d, row %d", s.mover^1, c+1, r+1)
	if s.won {
		text += ", and makes four in a line"
	}
	log.Add(env.Event{Kind: "drop", Text: text + "."})
}

func (s *state) Play(action string, dice env.Dice, log *env.Log) error {
	if s.entries == 0 {
		return &env.Refusal{Reason: "the game is over"}
	}
	action = strings.TrimSpace(action)
	for entry := range s.Menu() {
		if s.Text(entry) == action {
			s.Step(entry, dice, log)
			return nil
		}
	}
	if len(action) == 1 && strings.Contains(actions, action) {
		return &env.Refusal{Rule: "C2", Reason: "column " + action + " is full"}
	}
	return &env.Refusal{Reason: "an action is a column, from 1 to 7"}
}

// Hash is exact: own+all differs for every position, and SplitMix64's finaliser is a bijection.
func (s *state) Hash() uint64 {
	h := uint64(s.own + s.all + bottomRow)
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = new(state)
	}
	*c = *s
	return c
}

func (s *state) View() any {
	return struct {
		Board [rows]string `json:"board"`
	}{s.board()}
}

// board returns the rows from the top, with X for seat 0 and O for seat 1.
func (s *state) board() (lines [rows]string) {
	for r := range rows {
		line := []byte(".......")
		for c := range columns {
			switch cell := cells(1) << (c*stride + r); {
			case s.own&cell != 0:
				line[c] = "XO"[s.mover]
			case s.all&cell != 0:
				line[c] = "OX"[s.mover]
			}
		}
		lines[rows-1-r] = string(line)
	}
	return lines
}
