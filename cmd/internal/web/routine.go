package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// answerRoutines takes each decision to which the deciding person has a standing answer.
func (g *liveGame) answerRoutines() error {
	for g.deciding() && !g.Exercise.isPuzzle() {
		action := g.standingAnswer()
		if action == "" {
			return nil
		}
		g.Automatic = append(g.Automatic, len(g.timeline.steps))
		if err := g.referee.Play(action); err != nil {
			return err
		}
		if err := g.catchUp(); err != nil {
			return err
		}
	}
	return nil
}

// standingAnswer returns the action for the coming decision, or nothing if the person is to be asked.
func (g *liveGame) standingAnswer() string {
	drawer, ok := g.view().(scene.Drawer)
	if !ok {
		return ""
	}
	seat := g.referee.Seat()
	drawn := drawer.Scene(seat)
	for _, routine := range drawn.Routines {
		if drawn.Decision != nil && drawn.Decision.Routine == routine.ID && len(routine.Answers) > 0 {
			return drawn.Decision.Answers[cmp.Or(g.Answers[seat][routine.ID], routine.Answers[0].ID)]
		}
	}
	return ""
}

// answer sets a standing answer of the seat at the screen.
func (g *liveGame) answer(ctx context.Context, o gameRequest) (any, error) {
	since, drawn := g.now(), sceneOf(g.view())
	if since.viewer == env.Nobody || drawn == nil || g.Record.Result != nil {
		return nil, errNotYours
	}
	if !slices.ContainsFunc(drawn.Routines, func(r scene.Routine) bool {
		return r.ID == o.Routine && slices.ContainsFunc(r.Answers, func(a scene.Answer) bool { return a.ID == o.Answer })
	}) {
		return nil, fmt.Errorf("%.40q has no standing answer %.40q", o.Routine, o.Answer)
	}
	if g.Answers[since.viewer] == nil {
		g.Answers[since.viewer] = map[string]string{}
	}
	g.Answers[since.viewer][o.Routine] = o.Answer
	return g.commit(ctx, since)
}

// byHand reports whether a person made the choice at a step, and no standing answer did.
func (g *liveGame) byHand(i int) bool {
	st := &g.timeline.steps[i]
	return st.chosen && g.people()[st.Seat] && !slices.Contains(g.Automatic, i)
}
