package web

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// A realTable is what a game on a real table adds to a frame.
type realTable struct {
	// Orders holds the frame's new steps or, for a new page, those since the last choice.
	Orders []instruction `json:"orders"`
	Throw  *throw        `json:"throw,omitempty"`
	// TakeBack is set if a typed roll can be taken back, and Correct if pieces can be put right.
	TakeBack bool `json:"takeBack"`
	Correct  bool `json:"correct"`
}

// An instruction is a step, with what it changes on the table.
type instruction struct {
	line
	Changes []change `json:"changes,omitempty"`
}

// A throw is the roll that the game waits for, with its step as far as that has gone.
type throw struct {
	Step  line     `json:"step"`
	Trace any      `json:"trace,omitempty"`
	Aims  []string `json:"aims,omitempty"`
	Label string   `json:"label"`
	Sides int      `json:"sides"`
	Count int      `json:"count"`
}

// rolling reports whether the game waits for dice.
func (b *battle) rolling() bool { return b.Record.Waiting != nil }

// waiting tells the step that waits for dice.
func (b *battle) waiting() *step {
	st := &step{Entry: *b.Record.Waiting}
	b.story.retell(st)
	return st
}

func (b *battle) realTable(from int) *realTable {
	viewer, steps := b.viewer(), b.story.steps
	t := &realTable{Orders: []instruction{}}
	if from == 0 {
		for i := range steps {
			if steps[i].chosen && steps[i].seenBy(viewer) {
				from = i
			}
		}
	}
	for i := from; i < len(steps); i++ {
		if l, ok := b.story.line(&steps[i], viewer); ok {
			t.Orders = append(t.Orders, instruction{l, changes(b.story.view(i, viewer), b.story.view(i+1, viewer))})
		}
	}
	t.TakeBack = slices.ContainsFunc(steps[b.Record.Unchecked():], func(st step) bool { return st.Typed != nil })
	if wanted := b.referee.Throw(); wanted != nil {
		st := b.waiting()
		t.Throw = &throw{Trace: st.drawing, Aims: aims(b.view(), st.drawing), Label: wanted.Label, Sides: wanted.Sides, Count: wanted.Count}
		t.Throw.Step, _ = b.story.line(st, viewer)
		t.TakeBack = t.TakeBack || st.Typed != nil
	}
	_, t.Correct = b.story.state.(env.Corrector)
	return t
}

// rollInSecret leaves to the seed each roll that could give a secret away.
func (b *battle) rollInSecret() error {
	for b.rules.Secrets {
		wanted := b.referee.Throw()
		if wanted == nil || b.story.inTheOpen(wanted.Label) && !wanted.Step.Private {
			break
		}
		if err := b.referee.Roll(); err != nil {
			return err
		}
	}
	return nil
}

// roll takes the dice that were typed or, if there are none, has the program roll them.
func (b *battle) roll(ctx context.Context, o order) (any, error) {
	wanted, since := b.referee.Throw(), b.now()
	if wanted == nil {
		return nil, errStale
	}
	faces, err := parseFaces(o.Dice, wanted.Sides)
	if err == nil {
		err = b.referee.Roll(faces...)
	}
	if err != nil {
		return nil, err
	}
	return b.commit(ctx, since)
}

// parseFaces reads dice as people type them: apart or, if they have under ten
// sides, run together. The 0 on a D10 is its 10.
func parseFaces(text string, sides int) (faces []int, err error) {
	words := strings.Fields(strings.NewReplacer(",", " ", ";", " ", "+", " ").Replace(text))
	if len(words) == 0 && text != "" {
		return nil, &env.Refusal{Reason: "type what the dice show, such as 4 2 6"}
	}
	if sides < 10 {
		words = strings.Split(strings.Join(words, ""), "")
	}
	for _, word := range words {
		face, err := strconv.Atoi(word)
		if err != nil {
			return nil, &env.Refusal{Reason: fmt.Sprintf("%.20q is not a face of a die", word)}
		}
		if face == 0 && sides == 10 {
			face = 10
		}
		faces = append(faces, face)
	}
	return faces, nil
}

// takeBack asks again for the last roll that was typed, even one that ended the game.
func (b *battle) takeBack(ctx context.Context, _ order) (any, error) {
	referee, err := b.reopened()
	if err == nil {
		err = referee.TakeBack()
	}
	if err == nil {
		err = b.seat(referee)
	}
	if err != nil {
		return nil, err
	}
	b.Rating = ""
	b.server.forget(b.id)
	return b.commit(ctx, moment{})
}

// reopened returns a referee that can take back the last typed roll. If that was
// rolled under a seed that has been shown, the game gets a new one.
func (b *battle) reopened() (*env.Referee, error) {
	steps := slices.Clip(b.Record.Entries)
	if b.rolling() {
		steps = append(steps, *b.Record.Waiting)
	}
	last := len(steps) - 1
	for last >= 0 && steps[last].Typed == nil {
		last--
	}
	if last < b.Record.Unchecked() || b.Record.Result == nil && last >= b.Record.Dice.From {
		return b.referee, nil
	}
	step := steps[last]
	kept := len(step.Dice)
	for kept > 0 && !step.Typed[kept-1] {
		kept--
	}
	// The new seed does not give the step's earlier dice, so they all stand as typed.
	fork := b.Record.Fork(last, b.server.deal().Dice)
	fork.Waiting = &env.Entry{Type: step.Type, Seat: step.Seat, Action: step.Action, Dice: step.Dice[:kept], Typed: slices.Repeat([]bool{true}, kept)}
	return env.Resume(b.rules, fork)
}

// correct puts a piece where it really stands. It must be one that the player is
// shown, or a refusal could tell of a hidden one.
func (b *battle) correct(ctx context.Context, o order) (any, error) {
	since, words := b.now(), strings.Fields(o.Action)
	if len(words) < 2 || !slices.ContainsFunc(surveyOf(b.view()).Pieces, func(p piece) bool { return p.ID == words[1] }) {
		return nil, &env.Refusal{Reason: "there is no such piece on the table"}
	}
	if err := b.referee.Correct(o.Action); err != nil {
		return nil, err
	}
	return b.commit(ctx, since)
}
