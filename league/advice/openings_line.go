package advice

import (
	"context"
	"errors"
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league"
)

// A line is one seat's way through the opening, with the dice of a deal.
type line struct {
	seat   env.Seat
	deal   env.Deal
	topics []topic
	// plans has the actions that the seat has settled on.
	plans map[env.Topic][]string
}

// A topic is a kind of choice that a line meets.
type topic struct {
	name env.Topic
	// decisions counts its decisions, and entries is the length of the first one's menu.
	decisions, entries int
}

// weight is its share of the games.
func (t topic) weight() int {
	if t.decisions == 1 && t.entries <= mostFinalists {
		return t.entries
	}
	return 2 * mostFinalists
}

// A choice is a seat's actions on one topic.
type choice struct {
	actions []string
	// own is set if they are the agent's.
	own bool
	// game starts just before the last of them, so that any dice that it rolls are fresh in each game.
	game trial
	// position is the seat's view after it.
	position env.State
}

func (c *choice) trial(int) (trial, error) { return c.game, nil } //nolint:unparam // It is a contender.

// A deviation returns the action for a seat's nth decision on a topic. If that is empty or not legal, the agent decides.
type deviation func(n int, view env.State) string

// A walk is one playing of the opening.
type walk struct {
	referee *env.Referee
	topics  []topic
	// choice is what the seat did on the topic in question, and steps all that came before its last action.
	choice choice
	steps  []env.Step
}

// findLine returns the line with the most topics, which is one in which the seat wins the roll-offs.
func (s *scout) findLine(ctx context.Context, seat env.Seat) (*line, error) {
	var best *line
	met := map[env.Topic]bool{}
	for try := 0; try < fewestDeals || try < mostDeals && len(best.topics) < len(met); try++ {
		l := &line{seat: seat, deal: s.Seed.Derive("opening", int(seat)).Deal(try), plans: map[env.Topic][]string{}}
		w, err := s.walk(ctx, l, "", nil)
		if err != nil {
			return nil, err
		}
		l.topics = w.topics
		for _, t := range l.topics {
			met[t.name] = true
		}
		if best == nil || len(l.topics) > len(best.topics) {
			best = l
		}
	}
	return best, nil
}

// walk plays the opening of a line, with a deviation on one topic.
func (s *scout) walk(ctx context.Context, l *line, asked env.Topic, deviate deviation) (w walk, err error) {
	w.referee = env.NewReferee(s.table, l.deal, env.Options{Recording: true})
	for seat, agent := range s.agents {
		seating := agents.Seating{Game: s.table, Seat: env.Seat(seat), Seed: l.deal.Agents[seat]}
		if err := agent.Start(ctx, seating); err != nil {
			return w, err
		}
	}
	for err == nil && w.referee.Seat() != env.Nobody {
		name := w.referee.View(w.referee.Seat()).(env.Opener).Opening()
		if name == "" {
			break
		}
		if name == asked && w.referee.Seat() == l.seat {
			err = s.decideAsked(ctx, &w, name, deviate)
		} else {
			err = s.decideOther(ctx, &w, l, name)
		}
	}
	// The game is given up, which an agent can only be told as a draw.
	err = errors.Join(err, ctx.Err(), s.agents[0].End(ctx, 0.5), s.agents[1].End(ctx, 0.5))
	if err != nil || len(w.choice.actions) == 0 {
		return w, err
	}
	game, err := s.table.After(w.steps)
	w.choice.game = trial{league.Trial{Game: game, Action: w.choice.actions[len(w.choice.actions)-1]}, l.seat}
	return w, err
}

// count notes a decision of the line's seat, and returns how many on its topic came before it.
func (w *walk) count(name env.Topic) int {
	i := slices.IndexFunc(w.topics, func(t topic) bool { return t.name == name })
	if i < 0 {
		i = len(w.topics)
		w.topics = append(w.topics, topic{name: name, entries: w.referee.View(w.referee.Seat()).Menu()})
	}
	w.topics[i].decisions++
	return w.topics[i].decisions - 1
}

// decideOther follows the line's plan, where it has one that is still legal, and otherwise the agent.
func (s *scout) decideOther(ctx context.Context, w *walk, l *line, name env.Topic) error {
	if w.referee.Seat() == l.seat {
		n, plan := w.count(name), l.plans[name]
		if n < len(plan) && w.referee.Play(plan[n]) == nil {
			return nil
		}
	}
	action, err := s.consult(ctx, w.referee)
	if err != nil {
		return err
	}
	return w.referee.Play(action)
}

func (s *scout) decideAsked(ctx context.Context, w *walk, name env.Topic, deviate deviation) error {
	seat := w.referee.Seat()
	action, err := s.consult(ctx, w.referee)
	if err != nil {
		return err
	}
	n := w.count(name)
	view := w.referee.View(seat)
	if other := deviate(n, view); other != "" && env.Try(view, other).Legal {
		action = other
	}
	record, err := w.referee.Record([2]string{})
	if err != nil {
		return err
	}
	for _, entry := range record.Entries[len(w.steps):] {
		w.steps = append(w.steps, env.Step{Action: entry.Action, Dice: entry.Dice})
	}
	err = w.referee.Play(action)
	w.choice.actions, w.choice.position = append(w.choice.actions, action), w.referee.View(seat).Copy(nil)
	return err
}

// consult returns the action of the deciding seat's agent.
func (s *scout) consult(ctx context.Context, referee *env.Referee) (string, error) {
	seat := referee.Seat()
	decision := agents.Decision{View: referee.View(seat), News: referee.News(seat)}
	chosen, err := s.agents[seat].Act(ctx, decision)
	if err != nil || chosen.Action != "" {
		return chosen.Action, err
	}
	return referee.View(seat).Text(chosen.Entry), nil
}
