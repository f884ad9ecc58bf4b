package advice

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sandtable/sandtable/env"
)

// An Opening is the answer to an [Openings].
type Opening struct {
	Head
	// Armies names those on the table that was drawn, by seat.
	Armies [2]string `json:"armies"`
	// Questions has seat 0's in the order of play, and then seat 1's. Choices is those of the first.
	Choices   []Choice   `json:"choices"`
	Questions []Question `json:"questions"`
}

// A Question is a seat's choices on one topic, the best first, after its best on all earlier topics.
type Question struct {
	Seat  env.Seat  `json:"seat"`
	Topic env.Topic `json:"topic"`
	// Tried counts the choices that were played. Choices has the best few, and the agent's own.
	Tried   int      `json:"tried"`
	Choices []Choice `json:"choices"`
	// Clear is set if the first is shown to be better than the second.
	Clear bool `json:"clear"`
}

// A Choice is one or more actions, with the seat's score in fresh games after them.
type Choice struct {
	// Action is Actions on one line.
	Action  string   `json:"action"`
	Actions []string `json:"actions"`
	Score
	// Own marks what the agent would have chosen.
	Own bool `json:"own"`
	// Position is the seat's view once it is made. Copy it before use, as a state is not safe for concurrent use.
	Position env.State `json:"-"`
}

func (c *comparison) question() Question {
	q := Question{Seat: c.seat, Topic: c.topic, Tried: c.tried}
	for _, e := range ranked(c.finalists) {
		q.Choices = append(q.Choices, Choice{
			Action: strings.Join(e.contender.actions, "; "), Actions: e.contender.actions,
			Score: scoreOf(e.tally), Own: e.contender.own, Position: e.contender.position,
		})
	}
	best, next := q.Choices[0].Score, q.Choices[1].Score
	q.Clear = best.Score-next.Score > math.Hypot(best.ScoreError, next.ScoreError)
	return q
}

func (s *scout) answer() *Opening {
	answer := &Opening{
		Head: s.head(), Armies: s.table.Scenario.Info().Armies,
		Choices: []Choice{}, Questions: append([]Question{}, s.settled...),
	}
	if s.open != nil && s.open.finalists[len(s.open.finalists)-1].tally.Games > 0 {
		answer.Questions = append(answer.Questions, s.open.question())
	}
	answer.Summary = "No choice has been compared yet."
	if len(answer.Questions) > 0 {
		answer.Choices, answer.Summary = answer.Questions[0].Choices, answer.summary()
	}
	return answer
}

func (o *Opening) summary() string {
	var sentences []string
	for _, q := range o.Questions {
		best := q.Choices[0]
		switch {
		case !q.Clear:
		case len(best.Actions) == 1:
			sentences = append(sentences,
				fmt.Sprintf("Seat %d does best with %q, at %s.", q.Seat, best.Action, best.text()))
		default:
			sentences = append(sentences, fmt.Sprintf("Seat %d's best choice of %s scores %s.", q.Seat, q.Topic, best.text()))
		}
	}
	if len(sentences) == 0 {
		return "No choice is shown to be better than the next best."
	}
	return strings.Join(sentences, " ")
}

// Deployment returns the first question about a deployment, if there is one.
func (o *Opening) Deployment() (Question, bool) {
	i := slices.IndexFunc(o.Questions, func(q Question) bool { return q.Topic == env.Deployment })
	if i < 0 {
		return Question{}, false
	}
	return o.Questions[i], true
}

// String returns the answer as lines of text.
func (o *Opening) String() string {
	var text strings.Builder
	o.open(&text, fmt.Sprintf("the opening of %s against %s", o.Armies[0], o.Armies[1]))
	for _, q := range o.Questions {
		fmt.Fprintf(&text, "\nSeat %d, %s: %s, of %d tried\n", q.Seat, o.Armies[q.Seat], q.Topic, q.Tried)
		w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintln(w, "Score (95%)\tGames\tChoice")
		for i, c := range q.Choices {
			action := c.Action
			if i > 0 && len(c.Actions) > 1 && q.Topic != env.Purchases {
				action = differences(c.Actions, q.Choices[0].Actions)
			}
			if c.Own {
				action += " (the agent's own)"
			}
			fmt.Fprintf(w, "%s\t%d\t%s\n", c.text(), c.Games, action)
		}
		_ = w.Flush() // A strings.Builder never fails.
	}
	o.close(&text)
	return text.String()
}

// differences gives the actions of a choice that the best one lacks, if the two are much alike.
func differences(actions, best []string) string {
	others := slices.DeleteFunc(slices.Clone(actions), func(action string) bool { return slices.Contains(best, action) })
	if len(actions) != len(best) || len(others) == 0 || 2*len(others) > len(actions) {
		return strings.Join(actions, "; ")
	}
	return "as the best, but " + strings.Join(others, "; ")
}
