package web

import (
	"context"
	"time"

	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
)

// hintTime is when the coach must make do with what it has, to answer within a second.
const hintTime = 750 * time.Millisecond

// An advice is one of the coach's options, told and drawn.
type advice struct {
	coach.Option
	Words string `json:"words"`
	Trace any    `json:"trace,omitempty"`
}

func advise(view env.State, option coach.Option) advice {
	a := advice{Option: option}
	if a.Words, a.Trace = tell(view, option.Action); a.Trace == nil {
		a.Words = "Play “" + a.Words + "”"
	}
	return a
}

// hint returns the best options of the person who is to decide, from their own view.
func (b *battle) hint(ctx context.Context, _ order) (any, error) {
	if !b.deciding() {
		return nil, errNotYours
	}
	judge, err := b.server.coaches[b.rules.Name]()
	if err != nil {
		return nil, err
	}
	if err := b.server.searches.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer b.server.searches.Release(1)
	b.unrate("a hint was given")
	if err := b.write(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	view := b.view()
	options, err := judge.Hint(ctx, view)
	var hints []advice
	for _, option := range options {
		hints = append(hints, advise(view, option))
	}
	return hints, err
}
