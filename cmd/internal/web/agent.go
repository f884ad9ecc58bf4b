package web

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// A seatedAgent is the agent in a seat. Its methods that end it accept nil.
type seatedAgent struct {
	opponent
	player *agents.Player
	// agent is nil until the first decision.
	agent agents.Agent
	time  timeManager
}

// usualDecisions is how many a side is expected to make in its first turn of a wargame.
const usualDecisions = 12

// advance has the deciding agent play, until there is something new to show.
func (g *liveGame) advance(ctx context.Context, o gameRequest) (any, error) {
	seat, since := g.referee.Seat(), g.now()
	if seat == env.Nobody || g.deciding() || g.rolling() || g.exerciseDone() {
		return nil, errNotYours
	}
	if g.Exercise.scripted() {
		if err := g.reply(); err != nil {
			return nil, err
		}
		return g.commit(ctx, since)
	}
	if _, err := g.server.opponent(g.rules, g.Seats[seat]); err != nil && !g.Failed[seat] && !o.StandIn {
		return nil, failf(http.StatusFailedDependency,
			"To go on against %.200s, start Sandtable with that as --vs.", g.Seats[seat])
	}
	if err := g.server.searches.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer g.server.searches.Release(1)
	// Once begun, a decision is finished and saved, even if the page has gone.
	lasting := context.WithoutCancel(ctx)
	for g.referee.Seat() == seat && !g.rolling() && len(g.timeline.log(since.viewer, since.steps)) == 0 {
		err := g.think(lasting, seat)
		if g.closed.Load() {
			g.referee = nil // What it has played since the last save is dropped.
			return nil, errClosed
		}
		if err != nil {
			g.notice = fmt.Sprintf("%s failed, and the script takes over: %v", g.Record.Players[seat], err)
			g.unrate("the opponent failed")
			g.agents[seat].close()
			g.agents[seat], g.Failed[seat] = nil, true
		}
		if err := g.catchUp(); err != nil {
			return nil, err
		}
	}
	return g.commit(lasting, since)
}

// think makes one decision for a seat. An agent's panic is its failure.
func (g *liveGame) think(ctx context.Context, seat env.Seat) (err error) {
	if g.Failed[seat] {
		return g.decideByScript(ctx)
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	m, err := g.agentIn(seat)
	if err != nil {
		return err
	}
	thinking, stop := context.WithCancel(ctx)
	defer stop()
	// An outside bot has no best so far, and keeps to its own clock.
	if !m.player.Clocked {
		g.stop.Store(&stop)
		if g.hurried.Load() || g.closed.Load() {
			stop()
		}
	}
	start := time.Now()
	err = m.decide(ctx, thinking, g)
	m.time.left -= time.Since(start)
	if thinking.Err() != nil {
		g.unrate("the opponent was told to move at once")
		if g.viewer() == env.Nobody {
			g.hurried.Store(false)
		}
	}
	return err
}

// agentIn returns a seat's agent, ready for its next decision.
func (g *liveGame) agentIn(seat env.Seat) (m *seatedAgent, err error) {
	if g.agents[seat] == nil {
		o, err := g.server.opponent(g.rules, g.Seats[seat])
		if err != nil {
			return nil, err
		}
		expected := 1
		if g.turn() != noScene {
			expected = usualDecisions
		}
		g.agents[seat] = &seatedAgent{opponent: o, time: newTimeManager(expected)}
	}
	m = g.agents[seat]
	switch {
	case m.Timed:
		// A spec fixes the time of a decision, so each has an agent of its own.
		m.close()
		m.player, err = m.opponent.player(g.rules, m.time.allot(g.turnOf(seat), g.turnTime()))
	case m.player == nil:
		m.player, err = m.opponent.player(g.rules, 0)
	}
	return m, err
}

// turnTime is a timed opponent's time for a turn.
func (g *liveGame) turnTime() time.Duration { return time.Duration(g.Seconds * float64(time.Second)) }

// turnOf numbers a seat's turns. Without a scene, one lasts until the other seat decides.
func (g *liveGame) turnOf(seat env.Seat) int {
	if turn := g.turn(); turn != noScene {
		return turn
	}
	turn := len(g.timeline.steps)
	for turn > 0 && g.timeline.steps[turn-1].Seat == seat {
		turn--
	}
	return turn
}

// decide has the agent make the game's next decision, by the end of thinking.
func (m *seatedAgent) decide(ctx, thinking context.Context, g *liveGame) error {
	seat := g.referee.Seat()
	if m.agent == nil {
		m.agent = m.player.New()
		// The count is of what the seat has seen, so that its choice owes nothing to secrets.
		seed := g.Agents[seat].Derive("start", len(g.timeline.log(seat, 0)))
		if err := m.agent.Start(ctx, agents.Seating{Game: g.referee.Game(), Seat: seat, Seed: seed}); err != nil {
			return err
		}
	}
	choice, err := m.agent.Act(thinking, m.player.Ask(g.referee))
	switch {
	case err != nil:
		return err
	case choice.Action != "":
		return g.referee.Play(choice.Action)
	}
	return g.referee.Step(choice.Entry)
}

// end tells the agent its score. A fault after the game changes no result.
func (m *seatedAgent) end(ctx context.Context, score float64) {
	if m != nil && m.agent != nil {
		_ = m.agent.End(ctx, score)
	}
}

func (m *seatedAgent) close() {
	if m != nil && m.agent != nil {
		_ = m.agent.Close()
		m.agent = nil
	}
}

// hurry has the agent answer now, and at once until a person next plays.
func (s *Server) hurry(r *http.Request) (any, error) {
	g, release, err := s.useGame(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	defer release()
	g.hurried.Store(true)
	g.interrupt()
	return struct{}{}, nil
}

func (g *liveGame) interrupt() {
	if stop := g.stop.Load(); stop != nil {
		(*stop)()
	}
}
