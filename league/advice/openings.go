package advice

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// An Openings asks how to open a game, on one table: that of the first game of a match with the seed.
//
// It takes a seat's opening a topic at a time, such as the order of play and then the deployment. It plays
// whole games after each of several choices, keeps the best, and goes on to the next topic from there.
// The other seat chooses as the agent does, and the dice of the opening are held still.
type Openings struct {
	Setting
	// Seats holds the seats to advise. Without any, it advises both.
	Seats    []env.Seat
	Progress func(*Opening)
}

const (
	// mostChoices bounds the choices that are drawn at a time, and mostFinalists those that get fresh games.
	mostChoices, mostFinalists = 16, 4
	// These bound the search for dice with which a seat gets to make every choice.
	fewestDeals, mostDeals = 12, 100
)

// Ask plays the games. The answer is nil if the question is refused.
func (o Openings) Ask(ctx context.Context) (*Opening, error) {
	q, err := newInquiry(o.Setting, OpeningsGames)
	if err != nil {
		return nil, err
	}
	scout := &scout{inquiry: q, table: q.Game}
	scout.table.Scenario = q.Game.Scenario.Draw(q.Seed.PairedDeal(0).Setup.Rand())
	if _, ok := scout.table.Scenario.Start().(env.Opener); !ok {
		return nil, fmt.Errorf("%s has no choices before its first turn", q.Game.Rules.Name)
	}
	if o.Progress != nil {
		q.tell = func() { o.Progress(scout.answer()) }
	}
	scout.agents[0], scout.agents[1] = q.Player.New(), q.Player.New()
	err = scout.run(ctx, o.Seats)
	err = q.finish(errors.Join(err, scout.agents[0].Close(), scout.agents[1].Close()))
	if q.status.Played == 0 {
		return nil, err
	}
	return scout.answer(), err
}

// A scout is an [Openings] under way.
type scout struct {
	*inquiry
	// table is the game as drawn.
	table  env.Game
	agents [2]agents.Agent
	// settled has the questions that are answered, and open the one that is being played.
	settled []Question
	open    *comparison
}

// A comparison is the finalists of a topic, with their fresh games.
type comparison struct {
	seat      env.Seat
	topic     env.Topic
	tried     int
	finalists []entrant[*choice]
}

func (s *scout) run(ctx context.Context, seats []env.Seat) error {
	var lines []*line
	weight := 0
	for seat := range env.Seat(2) {
		if len(seats) > 0 && !slices.Contains(seats, seat) {
			continue
		}
		l, err := s.findLine(ctx, seat)
		if err != nil {
			return err
		}
		lines = append(lines, l)
		for _, t := range l.topics {
			weight += t.weight()
		}
	}
	for _, l := range lines {
		for _, t := range l.topics {
			if err := s.settle(ctx, l, t.name, s.Games*t.weight()/weight); err != nil {
				return err
			}
		}
	}
	if len(s.settled) == 0 {
		return fmt.Errorf("%s leaves no opening choice to make: its setup or its rules have made them all", s.Game.Name)
	}
	return nil
}

// settle compares a line's choices on a topic, and has it keep the best.
func (s *scout) settle(ctx context.Context, l *line, topic env.Topic, games int) error {
	s.status.Stage = fmt.Sprintf("seat %d: %s", l.seat, topic)
	seed := s.Seed.Derive(s.status.Stage, 0)
	own, err := s.walk(ctx, l, topic, func(int, env.State) string { return "" })
	if err != nil || len(own.choice.actions) == 0 {
		return err
	}
	own.choice.own = true
	b := &breeder{scout: s, line: l, topic: topic, rng: seed.Rand(), seen: []*choice{&own.choice}}
	before := s.status.Played
	finalists, err := b.search(ctx, seed, games/2)
	if err != nil || len(finalists) < 2 {
		return err
	}
	games -= s.status.Played - before
	s.open = &comparison{seat: l.seat, topic: topic, tried: len(b.seen), finalists: enter(finalists)}
	err = compare(ctx, s.inquiry, seed.Derive("final", 0), s.open.finalists, max(games/len(finalists), 1))
	if err != nil {
		return err
	}
	l.plans[topic] = ranked(s.open.finalists)[0].contender.actions
	s.settled, s.open = append(s.settled, s.open.question()), nil
	s.tell()
	return nil
}
