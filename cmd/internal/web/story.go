package web

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// A presenter draws a state. Package env/internal/scene describes the drawings.
type presenter interface {
	Scene(viewer env.Seat, deciding bool) any
	Turn() int
	InTheOpen(label string) bool
	Sketch(gesture []byte, deciding bool) (action string, drawing any, err error)
	Trace(action string) (words string, drawing any)
}

// present returns nil for a game that is played by text.
func present(state env.State) presenter {
	if s, ok := state.(interface{ Presenter() any }); ok {
		p, _ := s.Presenter().(presenter)
		return p
	}
	return nil
}

// tell returns a legal action in plain words, and its drawing if the game has one.
func tell(state env.State, action string) (words string, drawing any) {
	if p := present(state); p != nil {
		return p.Trace(action)
	}
	return action, nil
}

// A story follows a record's entries under the rules, to learn what a record
// does not hold: each step's words and drawing, and what its dice were for.
type story struct {
	rules *env.Rules
	steps []step
	// state is the position after the first held steps. If the rules refuse the
	// next, fault says why, and the rest are told from their events alone.
	state env.State
	held  int
	fault error
	// bookmarks holds the position before every so many steps.
	bookmarks []env.State
}

const bookmarkEvery = 32

// A step is an entry as it is told.
type step struct {
	env.Entry
	words   string
	drawing any
	rolls   []roll
	// chosen is set if the seat had a choice.
	chosen bool
}

// A roll is dice thrown in a row for one purpose.
type roll struct {
	Label string `json:"label"`
	Sides int    `json:"sides"`
	Faces []int  `json:"faces"`
}

func newStory(rules *env.Rules, scenario env.Scenario) *story {
	return &story{rules: rules, state: scenario.Start()}
}

// follow adds the entries that are new, of a record that has only grown.
func (s *story) follow(entries []env.Entry) {
	for _, entry := range entries[len(s.steps):] {
		next := step{Entry: entry, words: entry.Action}
		if s.fault == nil {
			if len(s.bookmarks)*bookmarkEvery == s.held {
				s.bookmarks = append(s.bookmarks, s.state.Copy(nil))
			}
			if err := next.retell(s.state); err != nil {
				s.fault = fmt.Errorf("step %d: %w", s.held+1, err)
			} else {
				s.held++
			}
		}
		s.steps = append(s.steps, next)
	}
}

// retell plays the step in a state, and notes how it went.
func (st *step) retell(state env.State) error {
	if st.Type != env.ActionEntry {
		st.words, st.chosen = "Forfeits the game", true
		if st.Forfeit != nil {
			st.words += ": " + st.Forfeit.Detail
		}
		return nil
	}
	before := state.Copy(nil)
	dice := &labelledDice{FixedDice: env.FixedDice{Rolls: st.Dice}}
	if err := state.Play(st.Action, dice, nil); err != nil {
		return err
	}
	st.words, st.drawing = tell(before, st.Action)
	st.rolls, st.chosen = dice.rolls, before.Menu() > 1
	return dice.Err()
}

// position returns a copy of the state after some steps, or after as many as hold.
func (s *story) position(steps int) env.State {
	if steps >= s.held {
		return s.state.Copy(nil)
	}
	state := s.bookmarks[steps/bookmarkEvery].Copy(nil)
	for _, st := range s.steps[steps-steps%bookmarkEvery : steps] {
		_ = state.Play(st.Action, &env.FixedDice{Rolls: st.Dice}, nil) // It held before.
	}
	return state
}

type labelledDice struct {
	env.FixedDice
	rolls []roll
}

func (d *labelledDice) Roll(sides int, label string) int {
	face := d.FixedDice.Roll(sides, label)
	if n := len(d.rolls); n == 0 || d.rolls[n-1].Label != label || d.rolls[n-1].Sides != sides {
		d.rolls = append(d.rolls, roll{Label: label, Sides: sides})
	}
	last := &d.rolls[len(d.rolls)-1]
	last.Faces = append(last.Faces, face)
	return face
}

// A line is a step in the log, as one viewer may see it.
type line struct {
	Seat   env.Seat `json:"seat"`
	Words  string   `json:"words,omitempty"`
	Rolls  []roll   `json:"rolls,omitempty"`
	Events []string `json:"events,omitempty"`
}

// seenBy reports whether a viewer learns of the action itself. An onlooker sees all.
func (st *step) seenBy(viewer env.Seat) bool {
	return !st.Private || viewer == env.Nobody || viewer == st.Seat
}

// line tells a step to a viewer. It is false if the viewer learns nothing of it.
func (s *story) line(st *step, viewer env.Seat) (line, bool) {
	l := line{Seat: st.Seat}
	for _, event := range st.Events {
		// A scene's words have told of a move already.
		told := event.Kind == "move" && st.drawing != nil && st.seenBy(viewer)
		if !told && (viewer == env.Nobody || event.SeenBy(viewer)) {
			l.Events = append(l.Events, event.Text)
		}
	}
	if !st.seenBy(viewer) {
		return l, len(l.Events) > 0
	}
	l.Words = st.words
	p := present(s.state)
	for _, r := range st.rolls {
		if !s.rules.Secrets || viewer == env.Nobody || p != nil && p.InTheOpen(r.Label) {
			l.Rolls = append(l.Rolls, r)
		}
	}
	return l, true
}

// log tells a viewer of the steps from one on.
func (s *story) log(viewer env.Seat, from int) []line {
	lines := []line{}
	for i := from; i < len(s.steps); i++ {
		if l, ok := s.line(&s.steps[i], viewer); ok {
			lines = append(lines, l)
		}
	}
	return lines
}

// undoPoint returns how many steps stand if the people at the screen take back
// their last decision, or -1 if a roll or a reveal has come since: where there are
// secrets, any step by the other seat may be one. Answered is set if an agent's decision goes too.
func (s *story) undoPoint(people [2]bool) (steps int, answered bool) {
	var stepped [2]bool
	for i := len(s.steps) - 1; i >= 0; i-- {
		st := &s.steps[i]
		stepped[st.Seat] = true
		if len(st.Dice) > 0 || s.rules.Secrets && stepped == [2]bool{true, true} {
			break
		}
		if st.chosen && people[st.Seat] {
			return i, answered
		}
		answered = answered || st.chosen
	}
	return -1, false
}
