package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
	"github.com/sandtable/sandtable/env"
)

// A Finding is the outcome of one of the checks of [Check].
type Finding struct {
	// Name says what a sound bot does, such as "exits when its input closes".
	Name string `json:"name"`
	// Status is "ok", "failed", or "skipped" where an earlier failure leaves nothing to learn.
	Status string `json:"status"`
	// Detail says what was seen, and Mend what to do about a failure.
	Detail string `json:"detail,omitempty"`
	Mend   string `json:"mend,omitempty"`
	// Forfeit is set if the failure would lose a game.
	Forfeit *env.Forfeit `json:"forfeit,omitempty"`
}

// Check tests a bot against the protocol, each point in a fresh process, and has it play
// a number of games in a row against random moves. A bot that cannot be run at all is an error.
func Check(ctx context.Context, p *Program, game env.Game, games int, seed env.Seed, clock Clock) ([]Finding, error) {
	c := &checker{program: p, game: game, games: games, seed: seed, clock: clock.orDefault()}
	return c.run(ctx)
}

// A checker holds the settings of Check. Its checks return what they saw, or a fault or violation.
type checker struct {
	program *Program
	game    env.Game
	games   int
	seed    env.Seed
	clock   Clock
	hello   helloReply
}

func (c *checker) run(ctx context.Context) (findings []Finding, err error) {
	passed := map[string]bool{"": true}
	for _, step := range c.steps() {
		finding := Finding{Name: step.name, Status: "skipped"}
		if passed[step.needs] {
			finding, err = step.examine(ctx)
			if err != nil {
				return nil, err
			}
		}
		passed[step.name] = finding.Status == "ok"
		findings = append(findings, finding)
	}
	return findings, nil
}

func (s checkStep) examine(ctx context.Context) (Finding, error) {
	detail, err := s.run(ctx)
	if failure, ok := errors.AsType[*fault](err); ok {
		advice := cmp.Or(s.advice, failure.advice)
		return Finding{
			Name: s.name, Status: "failed", Detail: failure.Detail, Mend: advice, Forfeit: failure.Forfeit,
		}, nil
	}
	if breach, ok := errors.AsType[*violation](err); ok {
		return Finding{Name: s.name, Status: "failed", Detail: breach.detail, Mend: breach.advice}, nil
	}
	if failure, ok := errors.AsType[*StartError](err); ok {
		return Finding{Name: s.name, Status: "failed", Detail: failure.text, Mend: adviceBuild}, nil
	}
	return Finding{Name: s.name, Status: "ok", Detail: detail}, err
}

// A checkFunc returns what it saw.
type checkFunc func(context.Context) (string, error)

type checkStep struct {
	name string
	// needs names the check that must have passed.
	needs string
	run   checkFunc
	// advice replaces a fault's own advice, where the check knows the cause better.
	advice string
}

func (c *checker) steps() []checkStep {
	const hello, plays = "answers hello at once", "plays a game by the rules and in time"
	var steps []checkStep
	var built string
	if c.program.submitted != nil {
		built = "unpacks and builds"
		steps = append(steps, checkStep{name: built, run: c.builds})
	}
	return append(steps, []checkStep{
		{name: hello, needs: built, run: c.greets},
		{name: "gives its name and asks for what exists", needs: hello, run: c.introduces},
		{name: plays, needs: hello, run: c.connected(c.playsOne)},
		{name: "plays many games in one process", needs: plays, run: c.connected(c.playsMany)},
		{name: "copies each request's id", needs: plays, run: c.connected(c.copiesIDs), advice: adviceID},
		{
			name: "ignores unknown fields", needs: plays, run: c.connected(c.ignoresFields),
			advice: "Read the fields that you need by name, and ignore the rest: later releases add fields.",
		},
		{
			name: "answers unknown types", needs: hello, run: c.connected(answersUnknownType),
			advice: `Answer a request whose "type" you do not know with its id alone, as {"id":N}, and go on.`,
		},
		{name: "exits when its input closes", needs: hello, run: c.connected(exits)},
	}...)
}

func (c *checker) builds(ctx context.Context) (string, error) {
	_, err := c.program.submitted.command(ctx)
	return fmt.Sprintf("version %.12s", c.program.submitted.hash), err
}

// greets first sends hello and closes the input, which brings out a reply that
// is stuck in a buffer. That tells a bot that does not flush from a slow one.
func (c *checker) greets(ctx context.Context) (string, error) {
	b, err := c.program.start(ctx)
	if err != nil {
		return "", err
	}
	var heard bool
	began := time.Now()
	_, _ = b.process.Within(ctx, process.Budget{CPU: startUpTime, Waiting: startUpTime}, func() error {
		b.process.Send(b.request.Bytes())
		b.process.CloseInput()
		line, _ := b.process.Receive()
		heard = len(line) > 0
		return nil
	})
	b.process.Stop()
	// slowerStart is how much longer a second start may take, on a host that has grown busy.
	const slowerStart = 5
	limit := startUpTime
	if heard {
		limit = min(limit, slowerStart*time.Since(began)+exitTime)
	}

	began = time.Now()
	b, err = c.program.launch(ctx, limit)
	if failure, ok := errors.AsType[*fault](err); ok && heard && failure.Kind == timeout && failure.Reply == "" {
		failure.Detail = "it answers only once its input is closed, so the reply or the request waits in a buffer"
		failure.advice = adviceFlush
	}
	if err != nil {
		return "", err
	}
	defer b.process.Stop()
	c.hello = b.hello
	return fmt.Sprintf("in %v of the %v allowed", time.Since(began).Round(time.Millisecond), startUpTime), nil
}

func (c *checker) introduces(context.Context) (string, error) {
	if c.hello.Name == "" {
		return "", &violation{`the reply to hello has no "name"`, `Answer hello with {"id":1,"name":"my-bot"}.`}
	}
	for _, want := range c.hello.Want {
		if want != wantObservation && want != wantPosition {
			return "", &violation{fmt.Sprintf("it wants %.40q, which it will not get", want), adviceWant}
		}
	}
	return fmt.Sprintf("%.40q", c.hello.Name), nil
}

// connected gives a check a process of its own that has answered hello.
func (c *checker) connected(check func(context.Context, *connection) (string, error)) checkFunc {
	return func(ctx context.Context) (string, error) {
		b, err := c.program.launch(ctx, startUpTime)
		if err != nil {
			return "", err
		}
		defer b.process.Stop()
		return check(ctx, b)
	}
}

func (c *checker) playsOne(ctx context.Context, b *connection) (string, error) {
	return c.play(ctx, b, 1)
}

func (c *checker) playsMany(ctx context.Context, b *connection) (string, error) {
	return c.play(ctx, b, c.games)
}

func (c *checker) copiesIDs(ctx context.Context, b *connection) (string, error) {
	b.id += 100_000
	_, err := c.play(ctx, b, 1)
	return "", err
}

func (c *checker) ignoresFields(ctx context.Context, b *connection) (string, error) {
	b.extra = `"from_a_later_release":{"list":[1.5,null,true],"text":"é"},`
	_, err := c.play(ctx, b, 1)
	return "", err
}

func answersUnknownType(ctx context.Context, b *connection) (string, error) {
	// The second request finds a bot that answered the first twice, or then gave up.
	for range 2 {
		if err := b.write(map[string]string{"type": "from_a_later_release"}); err != nil {
			return "", err
		}
		if _, err := b.exchange(ctx, process.Budget{CPU: exitTime, Waiting: exitTime}, nil); err != nil {
			return "", err
		}
	}
	return "", nil
}

func exits(_ context.Context, b *connection) (string, error) {
	if !b.shutDown(exitTime) {
		return "", &violation{fmt.Sprintf("it still ran %v later, and was killed", exitTime), adviceExit}
	}
	return "", nil
}

// play has a bot play games against random moves, in each seat by turns, until its first fault.
// That counts even where it would cost no game, and the bot is not restarted.
func (c *checker) play(ctx context.Context, conn *connection, games int) (string, error) {
	t := &trial{agent: &Agent{program: c.program, clock: c.clock, conn: conn}, least: c.clock.Bank}
	for n := range games {
		_, err := t.play(ctx, c.game, c.seed.PairedDeal(n), env.Seat(n%2))
		if failure, ok := errors.AsType[*fault](err); ok && n > 0 {
			failure.Detail = fmt.Sprintf("in game %d, %s", n+1, failure.Detail)
			failure.advice += ` One process plays many games: go on after "end", and begin afresh at each "start".`
		}
		if err != nil {
			return "", err
		}
	}
	least := t.least.Truncate(time.Millisecond)
	return fmt.Sprintf("%d decisions; its clock was never below %v", t.decisions, least), nil
}

// A trial is a running bot's games against random moves.
type trial struct {
	agent     *Agent
	decisions int
	// least is the lowest that its clock has been.
	least time.Duration
}

// play plays a game, and returns the bot's score.
func (t *trial) play(ctx context.Context, game env.Game, deal env.Deal, seat env.Seat) (float64, error) {
	referee := env.NewReferee(game, deal, env.Options{Recording: true})
	opponent := deal.Agents[seat.Other()].Rand()
	seating := Seating{Game: referee.Game(), Seat: seat, Seed: deal.Agents[seat]}
	if game.Rules.Dice {
		seating.Commitment = deal.Dice.Commitment()
	}
	t.agent.clearScratch()
	err := t.agent.begin(ctx, seating)
	for err == nil && referee.Seat() != env.Nobody {
		if referee.Seat() == seat {
			err = t.move(ctx, referee, seat)
		} else {
			err = referee.Step(opponent.IntN(referee.View(seat.Other()).Menu()))
		}
	}
	if err != nil {
		return 0, err
	}
	score := referee.Result().Scores[seat]
	return score, t.agent.End(ctx, score)
}

func (t *trial) move(ctx context.Context, referee *env.Referee, seat env.Seat) error {
	move, err := t.agent.Act(ctx, referee.View(seat), referee.News(seat))
	if err != nil {
		return err
	}
	t.decisions++
	t.least = min(t.least, t.agent.left.CPU-t.agent.clock.Increment)
	if move.Action != "" {
		return referee.Play(move.Action)
	}
	return referee.Step(move.Entry)
}
