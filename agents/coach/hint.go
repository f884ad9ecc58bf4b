package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// hintOptions is how many options a hint gives.
const hintOptions = 3

// An effort is how much work goes into a decision. It is counted and not timed,
// so that the same position always gets the same answer.
type effort struct {
	// simulations is the budget of the search that picks so many candidates.
	simulations, candidates int
	// trials is how many rolls value each candidate or, in a game with neither dice
	// nor secrets, certainSimulations how much search does.
	trials, certainSimulations int
	// playouts is how many whole games check each of a hint's chances.
	playouts int
}

var (
	quick    = effort{simulations: 96, candidates: 2, trials: 72, certainSimulations: 2000}
	thorough = effort{simulations: 600, candidates: 4, trials: 288, certainSimulations: 6000, playouts: 16}
	// hurried is for a hint whose time is up.
	hurried = effort{simulations: 96, candidates: hintOptions, trials: 72, certainSimulations: 96}
)

// An Option is an action with what speaks for it.
type Option struct {
	// Entry is its place in the menu. An action that is not on it has -1.
	Entry  int    `json:"entry"`
	Action string `json:"action"`
	// Chance is the deciding seat's expected score if it takes the action.
	Chance float64 `json:"chance"`
	// Playouts, unless 0, is how many whole games the chance rests on, as those belied the judge.
	Playouts int `json:"playouts,omitempty"`
	// Reasons are short phrases from the rules' own figures, the weightiest first.
	Reasons []string `json:"reasons"`
}

// Hint returns up to three options for the deciding seat, the best first. It uses
// only what that seat knows, whatever else the state holds. Once ctx ends it
// answers soon, with rougher figures.
func (c *Coach) Hint(ctx context.Context, state env.State) ([]Option, error) {
	if state.Seat() == env.Nobody {
		return nil, errors.New("the game is over")
	}
	a := c.newAnalyst()
	view := a.viewOf(state)
	options := a.options(ctx, view, thorough)
	if ctx.Err() != nil {
		options = a.options(context.WithoutCancel(ctx), view, hurried)
	}
	options = options[:min(len(options), hintOptions)]
	a.check(ctx, view, options, thorough.playouts)
	for i := range options {
		o := &options[i]
		o.explain(view)
		if o.Playouts > 0 {
			o.Reasons = slices.Insert(o.Reasons, 0, o.playoutReason())
		}
	}
	return options, nil
}

// viewOf returns a copy of a state with only what the deciding seat knows.
func (a *analyst) viewOf(state env.State) env.State {
	view := state.Copy(nil)
	if a.rules.Secrets {
		view.(env.Secretive).Hide(view.Seat())
	}
	return view
}

// options returns the entries that a search likes best, in the order of their
// chances. Those come from dice that the search has not seen, or an entry that it
// picked for its luck would keep it. They are worthless if ctx has ended.
func (a *analyst) options(ctx context.Context, view env.State, e effort) []Option {
	simulations := e.simulations
	if a.certain() {
		simulations = e.certainSimulations
	}
	found := a.search(ctx, view, simulations, key(view.Hash()))
	entries := []int{found.Entry}
	for entry := range found.Policy {
		if entry != found.Entry {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries[1:], func(i, j int) int { return cmp.Compare(found.Policy[j], found.Policy[i]) })
	var options []Option
	for _, entry := range entries[:min(len(entries), e.candidates)] {
		if ctx.Err() == nil {
			options = append(options, a.option(ctx, view, move{entry: entry}, e))
		}
	}
	sortByChance(options)
	return options
}

func sortByChance(options []Option) {
	slices.SortStableFunc(options, func(x, y Option) int { return cmp.Compare(y.Chance, x.Chance) })
}

// option values a move, with the same dice as any other move in the position.
func (a *analyst) option(ctx context.Context, view env.State, m move, e effort) Option {
	chance := env.ScoreFor(view.Seat(), a.worth(ctx, view, m, e, key(view.Hash()).child(e.trials)))
	option := Option{Entry: -1, Action: m.text, Chance: min(max(chance, 0), 1)}
	if m.text == "" {
		option.Entry, option.Action = m.entry, view.Text(m.entry)
	}
	return option
}

// explain gives the option the game's own reasons, or else its odds in words.
func (o *Option) explain(view env.State) {
	o.Reasons = []string{}
	if explainer, ok := view.(env.Explainer); ok && o.Entry >= 0 {
		o.Reasons = append(o.Reasons, explainer.Reasons(o.Entry)...)
	}
	previewer, ok := view.(env.Previewer)
	if !ok || len(o.Reasons) > 0 {
		return
	}
	for _, odds := range previewer.Odds(o.Action) {
		switch {
		case odds.Value == 0:
		case strings.HasPrefix(odds.Label, "chance"):
			o.Reasons = append(o.Reasons, fmt.Sprintf("%.0f%% %s", 100*odds.Value, odds.Label))
		default:
			figure := strings.TrimSuffix(fmt.Sprintf("%.1f", odds.Value), ".0")
			o.Reasons = append(o.Reasons, figure+" "+odds.Label)
		}
	}
}
