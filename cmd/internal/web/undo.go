package web

import (
	"context"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// An undoPoint is how far an undo would take a game back.
type undoPoint struct {
	// steps is how many would stand.
	steps int
	// Answered is set if an agent's decision would go too.
	Answered bool `json:"answered"`
	// Theirs is set if the decision is that of the other person at the screen, who must agree.
	Theirs bool `json:"theirs"`
}

var (
	errNoUndo    = &env.Refusal{Reason: "nothing can be taken back past a roll or a reveal"}
	errNotAgreed = &env.Refusal{Reason: "that decision is the other player's"}
)

// undoPoint returns nil if nothing can be taken back.
func (g *liveGame) undoPoint() *undoPoint {
	point, waiting := g.lastDecision(), g.Record.Waiting
	switch {
	case waiting == nil:
	case len(waiting.Dice) > 0:
		return nil
	case slices.Contains(g.Automatic, len(g.timeline.steps)):
	case g.people()[waiting.Seat] && g.timeline.state.Menu() > 1:
		point = &undoPoint{steps: len(g.timeline.steps)}
	}
	switch {
	case g.Exercise.scripted():
		return nil
	case point == nil || g.Record.Result != nil || point.steps < g.referee.Game().Scenario.Info().Opening:
		return nil
	case point.Theirs && g.rules.Secrets:
		return nil // It would hand the screen to the other seat, or show what that chose.
	}
	return point
}

// lastDecision finds the last decision or correction made at the screen, unless a roll or a reveal
// has come since. Where there are secrets, any step by the other seat may be a reveal.
func (g *liveGame) lastDecision() *undoPoint {
	var stepped [2]bool
	answered := false
	for i, st := range slices.Backward(g.timeline.steps) {
		stepped[st.Seat] = true
		revealed := g.rules.Secrets && stepped[0] && stepped[1]
		switch {
		case st.Type == env.CorrectionEntry:
			return &undoPoint{steps: i, Answered: answered}
		case len(st.Dice) > 0 || st.Type == env.PositionEntry || revealed:
			return nil
		case g.byHand(i):
			return &undoPoint{steps: i, Answered: answered, Theirs: st.Seat != g.viewer()}
		}
		answered = answered || st.chosen && !g.people()[st.Seat]
	}
	return nil
}

func (g *liveGame) undo(ctx context.Context, request gameRequest) (any, error) {
	point := g.undoPoint()
	switch {
	case point == nil:
		return nil, errNoUndo
	case point.Theirs && !request.Agreed:
		return nil, errNotAgreed
	}
	referee, err := env.Resume(g.rules, g.Record.Cut(point.steps))
	if err != nil {
		return nil, err
	}
	if err := g.goBack(referee, false); err != nil {
		return nil, err
	}
	if point.Answered {
		g.unrate("a move was taken back after the opponent had answered it")
	}
	return g.commit(ctx, cursor{})
}
