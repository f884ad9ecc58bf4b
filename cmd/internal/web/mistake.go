package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// A mistake is a costly decision, as it was played and as it could have been.
type mistake struct {
	Entry int `json:"entry"`
	// Own is set if a person at this screen made it. Clock says when.
	Own    bool       `json:"own,omitempty"`
	Clock  string     `json:"clock,omitempty"`
	Played suggestion `json:"played"`
	Better suggestion `json:"better"`
	// Why says what made the better one so, in sentences.
	Why []string `json:"why"`
}

// A person is shown at least so many of their own mistakes, of those that cost at least so much at first sight.
const (
	fewestOwnMistakes = 3
	leastFirstCost    = 0.02
)

// mistakes tells the costliest decisions, with the people's first. The caller holds the lock.
func (r *replay) mistakes(judged *coach.Review) []mistake {
	byCost := slices.SortedStableFunc(slices.Values(judged.Steps), func(a, b coach.Step) int {
		return cmp.Compare(b.Cost, a.Cost)
	})
	own, others := []mistake{}, []mistake{}
	for _, step := range byCost {
		listed := slices.ContainsFunc(judged.Costliest, func(c coach.Step) bool { return c.Entry == step.Entry })
		switch mine := r.people[step.Seat] && !slices.Contains(r.automatic, step.Entry); {
		case step.Better == nil:
		case mine && (listed || len(own) < fewestOwnMistakes && step.Cost >= leastFirstCost):
			own = append(own, r.mistake(step, true))
		case listed:
			others = append(others, r.mistake(step, false))
		}
	}
	return append(own, others...)
}

func (r *replay) mistake(step coach.Step, own bool) mistake {
	r.reach(step.Entry)
	view := r.timeline.view(step.Entry, step.Seat)
	played := coach.Option{Action: step.Action, Chance: max(step.Better.Chance-step.Cost, 0)}
	m := mistake{Entry: step.Entry, Own: own, Played: advise(view, played), Better: advise(view, *step.Better)}
	if drawn := sceneOf(view); drawn != nil {
		m.Clock = drawn.Clock
	}
	m.Why = why(view, played, *step.Better)
	return m
}

// why compares two options by the rules' own figures: what speaks for the better, and what against the other.
func why(view env.State, played, better coach.Option) (sentences []string) {
	if len(better.Reasons) > 0 {
		sentences = append(sentences, "For the better move: "+strings.Join(better.Reasons, "; ")+".")
	}
	playedOdds := env.Try(view, played.Action).Odds
	for _, odds := range env.Try(view, better.Action).Odds {
		i := slices.IndexFunc(playedOdds, func(o env.Odds) bool { return o.Label == odds.Label })
		if i >= 0 && figureOf(odds) != figureOf(playedOdds[i]) && len(sentences) < phrase.MostReasons {
			sentences = append(sentences,
				fmt.Sprintf("%s: %s, against %s as played.", phrase.Title(odds.Label), figureOf(odds), figureOf(playedOdds[i])))
		}
	}
	risked, avoided := cautionOf(view, played.Action), cautionOf(view, better.Action)
	for _, warning := range risked.Warnings {
		sentences = append(sentences, "As played: "+warning)
	}
	for _, threat := range risked.Threats {
		if len(risked.Shapes) > len(avoided.Shapes) && !slices.Contains(avoided.Threats, threat) {
			sentences = append(sentences, "As played: "+threat+".")
		}
	}
	return append(sentences, fmt.Sprintf("Played out many times, it wins %s of games, against %s.",
		phrase.Percent(better.Chance), phrase.Percent(played.Chance)))
}

func figureOf(odds env.Odds) string {
	if strings.HasPrefix(odds.Label, "chance") {
		return phrase.Percent(odds.Value)
	}
	return fmt.Sprintf("%.1f", odds.Value)
}
