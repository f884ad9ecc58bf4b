package web

import (
	"context"
	"time"

	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// hintTime is when the coach must make do with what it has, to answer within a second.
const hintTime = 750 * time.Millisecond

// A suggestion is one of the coach's options, told and drawn.
type suggestion struct {
	coach.Option
	Words string       `json:"words"`
	Trace *scene.Trace `json:"trace,omitempty"`
}

func advise(view env.State, option coach.Option) suggestion {
	a := suggestion{Option: option}
	a.Words, a.Trace = describe(view, option.Action)
	if a.Trace == nil {
		a.Words = "Play “" + a.Words + "”"
	}
	return a
}

// hint returns the best options of the person who is to decide, from their own view.
func (g *liveGame) hint(ctx context.Context, _ gameRequest) (any, error) {
	if !g.deciding() {
		return nil, errNotYours
	}
	judge, err := g.server.coaches[g.rules.Name]()
	if err != nil {
		return nil, err
	}
	if err := g.server.searches.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer g.server.searches.Release(1)
	g.unrate("a hint was given")
	if err := g.write(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	view := g.view()
	options, err := judge.Hint(ctx, view)
	var hints []suggestion
	for _, option := range options {
		hints = append(hints, advise(view, option))
	}
	return hints, err
}
