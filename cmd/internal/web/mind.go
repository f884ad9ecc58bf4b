package web

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// A mind is the agent in a seat. Its methods that end it accept nil.
type mind struct {
	opponent
	player *agents.Player
	// agent is nil until the first decision.
	agent agents.Agent
	purse purse
}

// usualDecisions is how many a side is expected to make in its first turn of a wargame.
const usualDecisions = 12

// advance has the deciding agent play, until there is something new to show.
func (b *battle) advance(ctx context.Context, o order) (any, error) {
	seat, since := b.referee.Seat(), b.now()
	if seat == env.Nobody || b.deciding() || b.rolling() {
		return nil, errNotYours
	}
	if _, err := b.server.opponent(b.rules, b.Seats[seat]); err != nil && !b.Failed[seat] && !o.StandIn {
		return nil, failf(http.StatusFailedDependency, "To go on against %.200s, start Sandtable with that as --vs.", b.Seats[seat])
	}
	if err := b.server.searches.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer b.server.searches.Release(1)
	// Once begun, a decision is finished and saved, even if the page has gone.
	lasting := context.WithoutCancel(ctx)
	for b.referee.Seat() == seat && !b.rolling() && len(b.story.log(since.viewer, since.steps)) == 0 {
		err := b.think(lasting, seat)
		if b.closed.Load() {
			b.referee = nil // What it has played since the last save is dropped.
			return nil, errClosed
		}
		if err != nil {
			b.notice = fmt.Sprintf("%s failed, and the script takes over: %v", b.Record.Players[seat], err)
			b.unrate("the opponent failed")
			b.minds[seat].close()
			b.minds[seat], b.Failed[seat] = nil, true
		}
		if err := b.catchUp(); err != nil {
			return nil, err
		}
	}
	return b.commit(lasting, since)
}

// think makes one decision for a seat. An agent's panic is its failure.
func (b *battle) think(ctx context.Context, seat env.Seat) (err error) {
	if b.Failed[seat] {
		return b.standIn(ctx)
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	m, err := b.mind(seat)
	if err != nil {
		return err
	}
	thinking, stop := context.WithCancel(ctx)
	defer stop()
	// An outside bot has no best so far, and keeps to its own clock.
	if !m.player.Clocked {
		b.stop.Store(&stop)
		if b.hurried.Load() || b.closed.Load() {
			stop()
		}
	}
	start := time.Now()
	err = m.decide(ctx, thinking, b)
	m.purse.left -= time.Since(start)
	if thinking.Err() != nil {
		b.unrate("the opponent was told to move at once")
		if b.viewer() == env.Nobody {
			b.hurried.Store(false)
		}
	}
	return err
}

// mind returns a seat's agent, ready for its next decision.
func (b *battle) mind(seat env.Seat) (m *mind, err error) {
	if b.minds[seat] == nil {
		b.minds[seat] = &mind{purse: purse{turn: -2, expected: 1}}
		if b.turn() >= 0 {
			b.minds[seat].purse.expected = usualDecisions
		}
		if b.minds[seat].opponent, err = b.server.opponent(b.rules, b.Seats[seat]); err != nil {
			return nil, err
		}
	}
	if m = b.minds[seat]; m.Timed {
		// A spec fixes the time of a decision, so each has an agent of its own.
		m.close()
		m.player, err = m.opponent.player(b.rules, m.purse.draw(b.turnOf(seat), time.Duration(b.Seconds*float64(time.Second))))
	} else if m.player == nil {
		m.player, err = m.opponent.player(b.rules, 0)
	}
	return m, err
}

// turnOf numbers a seat's turns. Without a scene, one lasts until the other seat decides.
func (b *battle) turnOf(seat env.Seat) int {
	if turn := b.turn(); turn >= 0 {
		return turn
	}
	turn := len(b.story.steps)
	for turn > 0 && b.story.steps[turn-1].Seat == seat {
		turn--
	}
	return turn
}

// decide has the agent make the game's next decision, by the end of thinking.
func (m *mind) decide(ctx, thinking context.Context, b *battle) error {
	seat := b.referee.Seat()
	if m.agent == nil {
		m.agent = m.player.New()
		// The count is of what the seat has seen, so that its choice owes nothing to secrets.
		seed := b.Agents[seat].Derive("start", len(b.story.log(seat, 0)))
		if err := m.agent.Start(ctx, agents.Seating{Game: b.referee.Game(), Seat: seat, Seed: seed}); err != nil {
			return err
		}
	}
	decision := agents.Decision{View: b.referee.View(seat)}
	if m.player.Listens {
		decision.News = b.referee.News(seat)
	}
	choice, err := m.agent.Act(thinking, decision)
	switch {
	case err != nil:
		return err
	case choice.Action != "":
		return b.referee.Play(choice.Action)
	}
	return b.referee.Step(choice.Entry)
}

// end tells the agent its score. A fault after the game changes no result.
func (m *mind) end(ctx context.Context, score float64) {
	if m != nil && m.agent != nil {
		_ = m.agent.End(ctx, score)
	}
}

func (m *mind) close() {
	if m != nil && m.agent != nil {
		_ = m.agent.Close()
		m.agent = nil
	}
}

// hurry has the agent answer now, and at once until a person next plays.
func (s *Server) hurry(r *http.Request) (any, error) {
	b, err := s.battle(r.PathValue("id"))
	if err == nil {
		b.hurried.Store(true)
		b.interrupt()
	}
	return struct{}{}, err
}

func (b *battle) interrupt() {
	if stop := b.stop.Load(); stop != nil {
		(*stop)()
	}
}
