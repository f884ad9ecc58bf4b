package web

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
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
	Step  line         `json:"step"`
	Trace *scene.Trace `json:"trace,omitempty"`
	Aims  []string     `json:"aims,omitempty"`
	Label string       `json:"label"`
	Sides int          `json:"sides"`
	Count int          `json:"count"`
}

// rolling reports whether the game waits for dice.
func (g *liveGame) rolling() bool { return g.Record.Waiting != nil }

// waiting tells the step that waits for dice.
func (g *liveGame) waiting() *step {
	st := &step{Entry: *g.Record.Waiting}
	g.timeline.playBack(st, g.timeline.state.Copy(nil))
	return st
}

func (g *liveGame) realTable(from int, whole bool) *realTable {
	viewer, steps := g.viewer(), g.timeline.steps
	t := &realTable{Orders: []instruction{}}
	switch chosen := func(st step) bool { return st.chosen && st.seenBy(viewer) }; {
	case g.restoring != nil:
		t.Orders, from, g.restoring = append(t.Orders, *g.restoring), len(steps), nil
	case whole && !slices.ContainsFunc(steps, chosen):
		t.Orders = append(t.Orders, g.settingUp()...)
	case whole:
		for i := range steps {
			if chosen(steps[i]) && !slices.Contains(g.Automatic, i) {
				from = i
			}
		}
	}
	for i := from; i < len(steps); i++ {
		if l, ok := g.timeline.line(&steps[i], viewer); ok {
			before, after := g.timeline.view(i, viewer), g.timeline.view(i+1, viewer)
			t.Orders = append(t.Orders, instruction{l, changes(measure(before), measure(after))})
		}
	}
	t.TakeBack = slices.ContainsFunc(steps[g.Record.Unchecked():], func(st step) bool { return st.Typed != nil })
	if wanted := g.referee.Throw(); wanted != nil {
		st := g.waiting()
		t.Throw = &throw{
			Trace: st.drawing, Aims: aims(g.view(), st.drawing),
			Label: wanted.Label, Sides: wanted.Sides, Count: wanted.Count,
		}
		t.Throw.Step, _ = g.timeline.line(st, viewer)
		t.TakeBack = t.TakeBack || st.Typed != nil
	}
	_, t.Correct = g.timeline.state.(env.Corrector)
	return t
}

// rollInSecret leaves to the seed each roll that could give a secret away.
func (g *liveGame) rollInSecret() error {
	for g.rules.Secrets {
		wanted := g.referee.Throw()
		if wanted == nil || g.timeline.inTheOpen(wanted.Label) && !wanted.Step.Private {
			break
		}
		if err := g.referee.Roll(); err != nil {
			return err
		}
	}
	return nil
}

// roll takes the dice that were typed or, if there are none, has the program roll them.
func (g *liveGame) roll(ctx context.Context, o gameRequest) (any, error) {
	wanted, since := g.referee.Throw(), g.now()
	if wanted == nil {
		return nil, errStale
	}
	faces, err := parseFaces(o.Dice, wanted.Sides)
	if err == nil {
		err = g.referee.Roll(faces...)
	}
	if err != nil {
		return nil, err
	}
	return g.commit(ctx, since)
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
func (g *liveGame) takeBack(ctx context.Context, _ gameRequest) (any, error) {
	if g.Exercise != nil {
		return nil, errNotYours
	}
	referee, err := g.reopened()
	if err == nil {
		err = referee.TakeBack()
	}
	if err == nil {
		err = g.goBack(referee, true)
	}
	if err != nil {
		return nil, err
	}
	g.Rating = ""
	g.server.forget(g.id)
	return g.commit(ctx, cursor{})
}

// reopened returns a referee that can take back the last typed roll. If that was
// rolled under a seed that has been shown, the game gets a new one.
func (g *liveGame) reopened() (*env.Referee, error) {
	steps := slices.Clip(g.Record.Entries)
	if g.rolling() {
		steps = append(steps, *g.Record.Waiting)
	}
	last := len(steps) - 1
	for last >= 0 && steps[last].Typed == nil {
		last--
	}
	if last < g.Record.Unchecked() || g.Record.Result == nil && last >= g.Record.Dice.From {
		return g.referee, nil
	}
	step := steps[last]
	kept := len(step.Dice)
	for kept > 0 && !step.Typed[kept-1] {
		kept--
	}
	// The new seed does not give the step's earlier dice, so they all stand as typed.
	fork := g.Record.Fork(last, g.server.deal().Dice)
	fork.Waiting = &env.Entry{
		Type: step.Type, Seat: step.Seat, Action: step.Action,
		Dice: step.Dice[:kept], Typed: slices.Repeat([]bool{true}, kept),
	}
	return env.Resume(g.rules, fork)
}

// correct puts a piece where it really stands. It must be one that the player is
// shown, or a refusal could tell of a hidden one.
func (g *liveGame) correct(ctx context.Context, o gameRequest) (any, error) {
	since, shown := g.now(), measure(g.view())
	if shown.piece(correctedPiece(o.Action)) == nil || g.Exercise != nil {
		return nil, &env.Refusal{Reason: "there is no such piece on the table"}
	}
	if err := g.referee.Correct(o.Action); err != nil {
		return nil, inPlainWords(g.timeline.state, err)
	}
	g.Corrections = slices.DeleteFunc(g.Corrections, func(k keptCorrection) bool {
		return k.Piece == correctedPiece(o.Action)
	})
	return g.commit(ctx, since)
}
