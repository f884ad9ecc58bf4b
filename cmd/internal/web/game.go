package web

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A liveGame is a game in play. The page drives it: an agent decides only when
// it is asked to, so a game that nobody watches costs nothing.
type liveGame struct {
	server *Server
	id     string
	// stop, if set, cuts short the agent's thinking. Its best so far is then played if it
	// was hurried, and dropped if the game was closed. All else is under mu.
	stop            atomic.Pointer[context.CancelFunc]
	hurried, closed atomic.Bool
	// unsaved is set while the file lacks what has been played.
	unsaved atomic.Bool

	mu sync.Mutex
	save
	// stamp is that of the file as this process last read or wrote it.
	stamp    stamp
	rules    *env.Rules
	referee  *env.Referee
	timeline *timeline
	agents   [2]*seatedAgent
	// notice is told to the player with the next frame.
	notice string
	// restoring is told with it, after a game on a real table has gone back.
	restoring *instruction
}

// A gameRequest asks to change a game, or to sketch in it.
type gameRequest struct {
	Token   string         `json:"token"`
	Action  string         `json:"action"`
	Gesture *scene.Gesture `json:"gesture"`
	// Dice is a roll as it was typed.
	Dice string `json:"dice"`
	// StandIn lets the script replace an opponent that the server does not offer.
	StandIn bool `json:"standIn"`
	// Seat is whose set-up the script is to do.
	Seat env.Seat `json:"seat"`
	// Agreed says that the other person agrees to have their decision taken back.
	Agreed bool `json:"agreed"`
	// Routine and Answer are the IDs of a standing answer.
	Routine string `json:"routine"`
	Answer  string `json:"answer"`
}

var (
	errStale    = failf(http.StatusConflict, "the game has moved on")
	errNotYours = failf(http.StatusConflict, "it is not your decision")
	errClosed   = failf(http.StatusConflict, "the game has been closed")
)

type gameHandler func(*liveGame, context.Context, gameRequest) (any, error)

// inGame runs a handler with the game locked. A POST
// must name the present position, so that none is played twice or late.
func (s *Server) inGame(handle gameHandler) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		var o gameRequest
		if r.Method == http.MethodPost {
			if err := decode(r, &o); err != nil {
				return nil, err
			}
		}
		g, release, err := s.useGame(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		defer release()
		g.mu.Lock()
		defer g.mu.Unlock()
		if err := g.refresh(); err != nil {
			return nil, err
		}
		if r.Method == http.MethodPost && o.Token != g.token() {
			return nil, errStale
		}
		return handle(g, r.Context(), o)
	}
}

func (g *liveGame) people() [2]bool { return [2]bool{g.Seats[0] == Person, g.Seats[1] == Person} }

// seat puts a referee in charge, with agents that have yet to start.
func (g *liveGame) seat(referee *env.Referee) error {
	g.closeAgents()
	g.referee, g.timeline = referee, newTimeline(g.rules, referee.Game().Scenario)
	g.timeline.marksChoices = true
	return g.catchUp()
}

// catchUp brings the record and the timeline up to the referee.
func (g *liveGame) catchUp() error {
	if err := g.rollScriptedDice(); err != nil {
		return err
	}
	if err := g.rollInSecret(); err != nil {
		return err
	}
	record, err := g.referee.Record(g.Record.Players)
	if err != nil {
		return err
	}
	g.Record = record
	g.timeline.follow(record.Entries, record.Unchecked() == 0)
	return nil
}

// commit saves what has been played since a cursor, and shows it.
func (g *liveGame) commit(ctx context.Context, since cursor) (any, error) {
	if g.outdated() {
		g.referee = nil // The other process was first, and its game is read.
		return nil, errStale
	}
	for _, settle := range []func() error{g.catchUp, g.correctAgain, g.answerRoutines} {
		if err := settle(); err != nil {
			return nil, err
		}
	}
	g.Unbriefed = false
	g.followScript()
	if result := g.Record.Result; result != nil {
		g.climb()
		for seat, m := range g.agents {
			m.end(ctx, result.Scores[seat])
		}
		g.closeAgents()
	}
	g.store()
	return g.frame(since), nil
}

func (g *liveGame) show(context.Context, gameRequest) (any, error) {
	if g.unsaved.Load() {
		g.store()
	}
	return g.frame(cursor{}), nil
}

func (g *liveGame) play(ctx context.Context, o gameRequest) (any, error) {
	if !g.deciding() {
		return nil, errNotYours
	}
	since := g.now()
	g.hurried.Store(false)
	if g.Exercise.scripted() && env.Try(g.view(), o.Action).Legal {
		if refusal := g.Exercise.judge(g.view(), o.Action); refusal != nil {
			return nil, refusal
		}
	}
	if err := g.referee.Play(o.Action); err != nil {
		return nil, inPlainWords(g.timeline.state, err)
	}
	g.Exercise.played()
	return g.commit(ctx, since)
}

// setUp has the script make a person's next decision in the set-up.
func (g *liveGame) setUp(ctx context.Context, o gameRequest) (any, error) {
	if !g.deciding() || g.turn() != 0 || g.Exercise.scripted() || o.Seat != g.referee.Seat() {
		return nil, errNotYours
	}
	since := g.now()
	if err := g.decideByScript(ctx); err != nil {
		return nil, err
	}
	return g.commit(ctx, since)
}

// noScene stands for the turn in a game that is played by text.
const noScene = -1

// turn returns the game turn, which is 0 in the set-up.
func (g *liveGame) turn() int {
	if drawn := sceneOf(g.timeline.state); drawn != nil {
		return drawn.Turn
	}
	return noScene
}

// decideByScript takes a decision by the script or, in a game that ships none, at random.
func (g *liveGame) decideByScript(ctx context.Context) error {
	player, err := agents.New("scripted", g.rules, agents.Options{})
	if err != nil {
		player, _ = agents.New("random", g.rules, agents.Options{}) // It plays every game.
	}
	m := &seatedAgent{player: player}
	defer m.close()
	return m.decide(ctx, ctx, g)
}

func (g *liveGame) resign(ctx context.Context, _ gameRequest) (any, error) {
	since := g.now()
	if since.viewer == env.Nobody || g.Record.Result != nil || g.Exercise.scripted() {
		return nil, errNotYours
	}
	g.referee.Forfeit(since.viewer, &env.Forfeit{Kind: "resigned", Detail: "the player resigned"})
	return g.commit(ctx, since)
}

// download returns the record. Until the game is over, that has no seed.
func (g *liveGame) download(context.Context, gameRequest) (any, error) {
	record := *g.Record
	if record.Result == nil {
		if g.rules.Secrets {
			return nil, errors.New("the record of a game with secrets is kept until the game is over")
		}
		record.Dice, record.Position = nil, nil
	}
	return &record, nil
}

func (g *liveGame) closeAgents() {
	for seat, m := range g.agents {
		m.close()
		g.agents[seat] = nil
	}
}

// close ends the agents of a game that leaves the server's list. A search that is
// going on is given up, and starts again when the game is next opened.
func (g *liveGame) close() {
	g.closed.Store(true)
	g.interrupt()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closeAgents()
}
