package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// A battle is a game in play. The page drives it: an agent decides only when
// it is asked to, so a game that nobody watches costs nothing.
type battle struct {
	server *Server
	id     string
	// stop, if set, cuts short the agent's thinking. Its best so far is then played if it
	// was hurried, and dropped if the game was closed. All else is under mu.
	stop            atomic.Pointer[context.CancelFunc]
	hurried, closed atomic.Bool

	mu sync.Mutex
	save
	// stamp is that of the file as this process last read or wrote it.
	stamp   stamp
	rules   *env.Rules
	referee *env.Referee
	story   *story
	minds   [2]*mind
	// notice is told to the player with the next frame.
	notice string
}

// An order is a request to change a game, or to sketch in it.
type order struct {
	Token   string          `json:"token"`
	Action  string          `json:"action"`
	Gesture json.RawMessage `json:"gesture"`
	// Dice is a roll as it was typed.
	Dice string `json:"dice"`
	// StandIn lets the script replace an opponent that the server does not offer.
	StandIn bool `json:"standIn"`
}

var (
	errStale     = failf(http.StatusConflict, "the game has moved on")
	errNotYours  = failf(http.StatusConflict, "it is not your decision")
	errClosed    = failf(http.StatusConflict, "the game has been closed")
	errNoUndoing = &env.Refusal{Reason: "nothing can be taken back past a roll or a reveal"}
)

// inBattle runs a handler with the game locked. A request that brings an order
// must name the present position, so that none is played twice or late.
func (s *Server) inBattle(handle func(*battle, context.Context, order) (any, error)) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		var o order
		if r.Method == http.MethodPost {
			if err := decode(r, &o); err != nil {
				return nil, err
			}
		}
		b, err := s.battle(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		if err := b.refresh(); err != nil {
			return nil, err
		}
		if r.Method == http.MethodPost && o.Token != b.token() {
			return nil, errStale
		}
		return handle(b, r.Context(), o)
	}
}

func (b *battle) people() [2]bool { return [2]bool{b.Seats[0] == Person, b.Seats[1] == Person} }

// seat puts a referee in charge, with agents that have yet to start.
func (b *battle) seat(referee *env.Referee) error {
	b.dismiss()
	b.referee, b.story = referee, newStory(b.rules, referee.Game().Scenario)
	return b.catchUp()
}

// catchUp brings the record and the story up to the referee.
func (b *battle) catchUp() error {
	if err := b.rollInSecret(); err != nil {
		return err
	}
	record, err := b.referee.Record(b.Record.Players)
	if err != nil {
		return err
	}
	b.Record = record
	b.story.follow(record.Entries)
	return nil
}

// commit saves what has been played since a moment, and shows it.
func (b *battle) commit(ctx context.Context, since moment) (any, error) {
	if err := b.catchUp(); err != nil {
		return nil, err
	}
	if result := b.Record.Result; result != nil {
		for seat, m := range b.minds {
			m.end(ctx, result.Scores[seat])
		}
		b.dismiss()
		b.Rating = b.rate()
	}
	if err := b.write(); err != nil {
		b.notice = "The game goes on, but could not be saved: " + err.Error()
	}
	return b.frame(since), nil
}

func (b *battle) show(context.Context, order) (any, error) { return b.frame(moment{}), nil }

func (b *battle) play(ctx context.Context, o order) (any, error) {
	if !b.deciding() {
		return nil, errNotYours
	}
	since := b.now()
	b.hurried.Store(false)
	if err := b.referee.Play(o.Action); err != nil {
		return nil, err
	}
	return b.commit(ctx, since)
}

// setUp has the script make a person's next decision in the set-up.
func (b *battle) setUp(ctx context.Context, _ order) (any, error) {
	if !b.deciding() || b.turn() != 0 {
		return nil, errNotYours
	}
	since := b.now()
	if err := b.standIn(ctx); err != nil {
		return nil, err
	}
	return b.commit(ctx, since)
}

// turn returns the game turn, which is 0 in the set-up, or -1 in a game without a scene.
func (b *battle) turn() int {
	if p := present(b.story.state); p != nil {
		return p.Turn()
	}
	return -1
}

// standIn takes a decision by the script or, in a game that ships none, at random.
func (b *battle) standIn(ctx context.Context) error {
	player, err := agents.New("scripted", b.rules, agents.Options{})
	if err != nil {
		player, _ = agents.New("random", b.rules, agents.Options{}) // It plays every game.
	}
	m := &mind{player: player}
	defer m.close()
	return m.decide(ctx, ctx, b)
}

func (b *battle) undoPoint() (steps int, answered bool) {
	steps, answered = b.story.undoPoint(b.people())
	if waiting := b.Record.Waiting; waiting != nil && len(waiting.Dice) > 0 {
		return -1, false
	} else if waiting != nil && b.people()[waiting.Seat] && b.story.state.Menu() > 1 {
		steps, answered = len(b.story.steps), false
	}
	if steps < b.referee.Game().Scenario.Info().Opening || b.Record.Result != nil {
		return -1, false
	}
	return steps, answered
}

func (b *battle) undo(ctx context.Context, _ order) (any, error) {
	steps, answered := b.undoPoint()
	if steps < 0 {
		return nil, errNoUndoing
	}
	referee, err := env.Resume(b.rules, b.Record.Cut(steps))
	if err == nil {
		err = b.seat(referee)
	}
	if err != nil {
		return nil, err
	}
	if answered {
		b.unrate("a move was taken back after the opponent had answered it")
	}
	return b.commit(ctx, moment{})
}

func (b *battle) resign(ctx context.Context, _ order) (any, error) {
	since := b.now()
	if since.viewer == env.Nobody || b.Record.Result != nil {
		return nil, errNotYours
	}
	b.referee.Forfeit(since.viewer, &env.Forfeit{Kind: "resigned", Detail: "the player resigned"})
	return b.commit(ctx, since)
}

// A draft is the answer to a gesture, or to an action that is being considered.
type draft struct {
	Sketch  any          `json:"sketch,omitempty"`
	Preview *env.Preview `json:"preview,omitempty"`
	Trace   any          `json:"trace,omitempty"`
}

func (b *battle) sketch(_ context.Context, o order) (any, error) {
	var d draft
	view := b.view()
	if p := present(view); p != nil && o.Gesture != nil {
		action, sketch, err := p.Sketch(o.Gesture, b.deciding())
		if err != nil {
			return nil, err
		}
		if d.Sketch = sketch; o.Action == "" {
			o.Action = action
		}
	}
	if o.Action != "" && b.deciding() {
		if d.Preview = new(env.Try(view, o.Action)); d.Preview.Legal {
			_, d.Trace = tell(view, o.Action)
		}
	}
	return d, nil
}

// download returns the record. Until the game is over, that has no seed.
func (b *battle) download(context.Context, order) (any, error) {
	record := *b.Record
	if record.Result == nil {
		if b.rules.Secrets {
			return nil, errors.New("the record of a game with secrets is kept until the game is over")
		}
		record.Dice, record.Position = nil, nil
	}
	return &record, nil
}

func (b *battle) dismiss() {
	for seat, m := range b.minds {
		m.close()
		b.minds[seat] = nil
	}
}

// close ends the agents of a game that leaves the server's list. A search that is
// going on is given up, and starts again when the game is next opened.
func (b *battle) close() {
	b.closed.Store(true)
	b.interrupt()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.dismiss()
}
