package web

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// sceneOf draws a position without its decision, as seen from the south. It returns nil for a game that is played by text.
func sceneOf(state env.State) *scene.Scene {
	drawer, ok := state.(scene.Drawer)
	if !ok {
		return nil
	}
	drawn := drawer.Scene(env.Nobody)
	drawn.Decision = nil
	return &drawn
}

// describe returns a legal action in plain words, and its drawing if the game has one.
func describe(state env.State, action string) (words string, drawing *scene.Trace) {
	if drawer, ok := state.(scene.Drawer); ok {
		trace := drawer.Trace(action)
		return trace.Words, &trace
	}
	return action, nil
}

// A timeline follows a record's entries under the rules, to learn what a record
// does not hold: each step's words and drawing, and what its dice were for.
type timeline struct {
	rules *env.Rules
	steps []step
	// state is the last position that the rules bear out. Once they have refused a
	// step it is lost, and steps are told from their events until one restores a position.
	state env.State
	lost  bool
	// marksChoices has each step say whether it was chosen, which costs a menu.
	marksChoices bool
	// checkpoints holds the position before every interval-th step.
	checkpoints []env.State
	interval    int
	// opening counts the steps that are drawn from the seed.
	opening int
}

// A state may take megabytes, so a timeline keeps few. The interval between them doubles as it grows.
const (
	maxCheckpoints = 16
	firstInterval  = 16
)

// A step is an entry as it is told.
type step struct {
	env.Entry
	words   string
	drawing *scene.Trace
	rolls   []roll
	// held is set if the rules bear it out, chosen if it was someone's choice, and drawn if it was the seed's.
	held, chosen, drawn bool
}

// A roll is dice thrown in a row for one purpose.
type roll struct {
	Label string `json:"label"`
	Sides int    `json:"sides"`
	Faces []int  `json:"faces"`
}

func newTimeline(rules *env.Rules, scenario env.Scenario) *timeline {
	return &timeline{rules: rules, state: scenario.Start(), interval: firstInterval, opening: scenario.Info().Opening}
}

// follow adds the entries that are new, of a record that has only grown.
// Unless they are known to be legal, it tries each on a copy first.
func (s *timeline) follow(entries []env.Entry, legal bool) {
	var trial env.State
	for _, entry := range entries[len(s.steps):] {
		s.keepCheckpoint()
		next := newStep(entry)
		if entry.Type == env.PositionEntry {
			s.lost = false
		}
		if !s.lost && !legal {
			trial = s.state.Copy(trial)
			s.lost = entry.Apply(trial, nil, nil) != nil
		}
		if !s.lost {
			s.playBack(&next, s.state)
		}
		s.steps = append(s.steps, next)
	}
}

func newStep(entry env.Entry) step {
	st := step{Entry: entry, words: entry.Action}
	switch entry.Type {
	case env.CorrectionEntry:
		st.words, st.chosen = "Corrected to match the real table", true
	case env.PositionEntry:
		st.words = "The rules have changed, and the game goes on from its saved position"
	case env.ForfeitEntry:
		st.words, st.chosen = "Forfeits the game", true
		if entry.Forfeit != nil {
			st.words += ": " + entry.Forfeit.Detail
		}
	}
	return st
}

func (s *timeline) keepCheckpoint() {
	if len(s.steps)%s.interval != 0 {
		return
	}
	if len(s.checkpoints) == maxCheckpoints {
		for i := range maxCheckpoints / 2 {
			s.checkpoints[i] = s.checkpoints[2*i]
		}
		s.checkpoints = slices.Delete(s.checkpoints, maxCheckpoints/2, maxCheckpoints)
		s.interval *= 2
	}
	s.checkpoints = append(s.checkpoints, s.state.Copy(nil))
}

// playBack plays a legal step on a state, and notes how it went. A step that
// still waits for dice is told as far as it has them.
func (s *timeline) playBack(st *step, state env.State) {
	if st.Type == env.ActionEntry {
		st.words, st.drawing = describe(state, st.Action)
		st.chosen = s.marksChoices && state.Menu() > 1
		if len(s.steps) < s.opening {
			st.words, st.chosen, st.drawn = "Opening, drawn at random: "+st.words, false, true
		}
	}
	dice := &labelledDice{FixedDice: env.FixedDice{Rolls: st.Dice}}
	st.held = st.Apply(state, dice, nil) == nil
	st.rolls = dice.rolls
}

// position returns a copy of the state after some steps, or the last before them that holds.
func (s *timeline) position(steps int) env.State {
	if steps >= len(s.steps) {
		return s.state.Copy(nil)
	}
	state := s.checkpoints[steps/s.interval].Copy(nil)
	for _, st := range s.steps[steps-steps%s.interval : steps] {
		if st.held {
			_ = st.Apply(state, nil, nil)
		}
	}
	return state
}

// view is position without what a viewer does not know. An onlooker sees all.
func (s *timeline) view(steps int, viewer env.Seat) env.State {
	state := s.position(steps)
	if s.rules.Secrets && viewer != env.Nobody && state.Seat() != env.Nobody {
		state.(env.Secretive).Hide(viewer)
	}
	return state
}

// labelledDice hands out a step's dice, and notes what they are for.
type labelledDice struct {
	env.FixedDice
	rolls []roll
	used  int
}

func (d *labelledDice) Roll(sides int, label string) int {
	face := d.FixedDice.Roll(sides, label)
	d.used++
	if d.used > len(d.Rolls) {
		return face
	}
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
func (s *timeline) line(st *step, viewer env.Seat) (line, bool) {
	l := line{Seat: st.Seat}
	if st.drawn {
		l.Seat = env.Nobody
	}
	for _, event := range st.Events {
		// A scene's words have told of a move already.
		told := event.Kind == "move" && st.drawing != nil && st.seenBy(viewer)
		if told || viewer != env.Nobody && !event.SeenBy(viewer) {
			continue
		}
		if text := plain(s.state, event.Text); text != st.words || !st.seenBy(viewer) {
			l.Events = append(l.Events, text)
		}
	}
	if !st.seenBy(viewer) {
		return l, len(l.Events) > 0
	}
	l.Words = st.words
	for _, r := range st.rolls {
		if viewer == env.Nobody || s.inTheOpen(r.Label) {
			l.Rolls = append(l.Rolls, r)
		}
	}
	return l, true
}

// inTheOpen reports whether both seats may see the dice of a label.
func (s *timeline) inTheOpen(label string) bool {
	roller, ok := s.state.(scene.OpenRoller)
	return !s.rules.Secrets || ok && roller.InTheOpen(label)
}

// log tells a viewer of the steps from one on.
func (s *timeline) log(viewer env.Seat, from int) []line {
	lines := []line{}
	for i := from; i < len(s.steps); i++ {
		if l, ok := s.line(&s.steps[i], viewer); ok {
			lines = append(lines, l)
		}
	}
	return lines
}

// publicLog tells of the steps from one on, as far as both seats may see them.
func (s *timeline) publicLog(from int) (lines []line) {
	for _, st := range s.steps[from:] {
		st.Events = slices.DeleteFunc(slices.Clone(st.Events), func(e env.Event) bool { return e.Only != nil })
		if l, ok := s.line(&st, st.Seat.Other()); ok {
			lines = append(lines, l)
		}
	}
	return lines
}
