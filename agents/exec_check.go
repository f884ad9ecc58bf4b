package agents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sandtable/sandtable/env"
)

// A BotCheck is the outcome of one of the checks of [CheckBot].
type BotCheck struct {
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

// CheckBot tests the bot of an exec spec against the protocol, each point in a
// fresh process, and has it play a number of games in a row against random. A
// bot that cannot be run at all is an error.
func CheckBot(ctx context.Context, spec string, game env.Game, games int, seed env.Seed, options Options) ([]BotCheck, error) {
	command, ok := strings.CutPrefix(spec, "exec:")
	if !ok {
		return nil, &SpecError{spec, `only a bot can be checked, and its spec starts with "exec:"`}
	}
	program, err := findProgram(spec, command, options.Dir)
	if err != nil {
		return nil, err
	}
	c := &checker{program: program, spec: spec, game: game, games: games, seed: seed, clock: options.Clock.orDefault()}
	return c.run(ctx)
}

// A checker holds the settings of CheckBot. Its checks return what they saw, or a botFault or botFlaw.
type checker struct {
	program *program
	spec    string
	game    env.Game
	games   int
	seed    env.Seed
	clock   Clock
	hello   helloReply
}

func (c *checker) run(ctx context.Context) (checks []BotCheck, err error) {
	passed := map[string]bool{"": true}
	for _, step := range c.steps() {
		check := BotCheck{Name: step.name, Status: "skipped"}
		if passed[step.needs] {
			check.Status = "ok"
			check.Detail, err = step.run(ctx)
			if fault, ok := errors.AsType[*botFault](err); ok {
				check.Status, check.Detail, check.Mend, check.Forfeit = "failed", fault.Detail, cmp.Or(step.mend, fault.mend), fault.Forfeit
			} else if flaw, ok := errors.AsType[*botFlaw](err); ok {
				check.Status, check.Detail, check.Mend = "failed", flaw.detail, flaw.mend
			} else if err != nil {
				return nil, err
			}
		}
		passed[step.name] = check.Status == "ok"
		checks = append(checks, check)
	}
	return checks, nil
}

type checkStep struct {
	name string
	// needs names the check that must have passed.
	needs string
	run   func(context.Context) (string, error)
	// mend replaces a fault's own advice, where the check knows the cause better.
	mend string
}

func (c *checker) steps() []checkStep {
	const hello, plays = "answers hello at once", "plays a game by the rules and in time"
	return []checkStep{
		{name: hello, run: c.greets},
		{name: "gives its name and asks for what exists", needs: hello, run: c.introduces},
		{name: plays, needs: hello, run: c.withBot(c.playsOne)},
		{name: "plays many games in one process", needs: plays, run: c.withBot(c.playsMany)},
		{name: "copies each request's id", needs: plays, run: c.withBot(c.copiesIDs), mend: mendID},
		{
			name: "ignores unknown fields", needs: plays, run: c.withBot(c.ignoresFields),
			mend: "Read the fields that you need by name, and ignore the rest: later releases add fields.",
		},
		{
			name: "answers unknown types", needs: hello, run: c.withBot(answersUnknownType),
			mend: `Answer a request whose "type" you do not know with its id alone, as {"id":N}, and go on.`,
		},
		{name: "exits when its input closes", needs: hello, run: c.withBot(exits)},
	}
}

// greets first sends hello and closes the input, which brings out a reply that
// is stuck in a buffer. That tells a bot that does not flush from a slow one.
func (c *checker) greets(ctx context.Context) (string, error) {
	b, err := c.program.start()
	if err != nil {
		return "", err
	}
	var heard bool
	left, _ := b.process.Within(ctx, startUpTime, func() error {
		b.process.Send(b.request.Bytes())
		b.process.CloseInput()
		line, _ := b.process.Receive()
		heard = len(line) > 0
		return nil
	})
	b.process.Stop()
	limit := startUpTime
	if heard {
		limit = min(limit, 5*(startUpTime-left)+exitTime)
	}

	began := time.Now()
	b, err = c.program.launch(ctx, limit)
	if fault, ok := errors.AsType[*botFault](err); ok && heard && fault.Kind == timeout && fault.Reply == "" {
		fault.Detail = "it answers only once its input is closed, so the reply or the request waits in a buffer"
		fault.mend = "Flush standard output after each reply (in Python, print(..., flush=True)), and read one line at a time."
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
		return "", &botFlaw{`the reply to hello has no "name"`, `Answer hello with {"id":1,"name":"my-bot"}.`}
	}
	for _, want := range c.hello.Want {
		if want != wantObservation {
			return "", &botFlaw{fmt.Sprintf("it wants %.40q, which it will not get", want), `Leave "want" out, or make it ["observation"].`}
		}
	}
	return fmt.Sprintf("%.40q", c.hello.Name), nil
}

// withBot gives a check a process of its own that has answered hello.
func (c *checker) withBot(check func(context.Context, *bot) (string, error)) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		b, err := c.program.launch(ctx, startUpTime)
		if err != nil {
			return "", err
		}
		defer b.process.Stop()
		return check(ctx, b)
	}
}

func (c *checker) playsOne(ctx context.Context, b *bot) (string, error) { return c.play(ctx, b, 1) }

func (c *checker) playsMany(ctx context.Context, b *bot) (string, error) {
	return c.play(ctx, b, c.games)
}

func (c *checker) copiesIDs(ctx context.Context, b *bot) (string, error) {
	b.id += 100_000
	_, err := c.play(ctx, b, 1)
	return "", err
}

func (c *checker) ignoresFields(ctx context.Context, b *bot) (string, error) {
	b.extra = `"from_a_later_release":{"list":[1.5,null,true],"text":"é"},`
	_, err := c.play(ctx, b, 1)
	return "", err
}

func answersUnknownType(ctx context.Context, b *bot) (string, error) {
	// The second request finds a bot that answered the first twice, or then gave up.
	for range 2 {
		if err := b.write(map[string]string{"type": "from_a_later_release"}); err != nil {
			return "", err
		}
		if _, err := b.exchange(ctx, exitTime, nil); err != nil {
			return "", err
		}
	}
	return "", nil
}

func exits(_ context.Context, b *bot) (string, error) {
	if !b.dismiss() {
		return "", &botFlaw{fmt.Sprintf("it still ran %v later, and was killed", exitTime), "Exit when reading standard input gives the end of the file."}
	}
	return "", nil
}

// play has a bot play games against random, in each seat by turns, until its first fault.
func (c *checker) play(ctx context.Context, b *bot, games int) (string, error) {
	opponent, err := New("random", c.game.Rules, Options{})
	if err != nil {
		return "", err
	}
	agent := &examinee{execAgent: execAgent{rules: c.game.Rules, clock: c.clock, bot: b}, least: c.clock.Bank}
	table := NewTable(c.game, &Player{Spec: c.spec, Listens: true, New: func() Agent { return agent }}, opponent)
	defer table.Close()
	for n := range games {
		if _, err := table.Play(ctx, c.seed.PairedDeal(n), env.Seat(n%2), true); err != nil {
			return "", err
		}
		if fault := agent.fault; fault != nil {
			if n > 0 {
				fault.Detail = fmt.Sprintf("in game %d, %s", n+1, fault.Detail)
				fault.mend += ` One process plays many games: go on after "end", and begin afresh at each "start".`
			}
			return "", fault
		}
	}
	return fmt.Sprintf("%d decisions; its clock was never below %v", agent.decisions, agent.least.Truncate(time.Millisecond)), nil
}

// An examinee is an execAgent that is never restarted, and whose fault is kept
// even where it costs no game.
type examinee struct {
	execAgent
	fault     *botFault
	decisions int
	// least is the lowest that its clock has been.
	least time.Duration
}

func (e *examinee) Start(ctx context.Context, seating Seating) error {
	return e.note(e.begin(ctx, seating))
}

func (e *examinee) Act(ctx context.Context, decision Decision) (Choice, error) {
	choice, err := e.execAgent.Act(ctx, decision)
	e.decisions++
	e.least = min(e.least, e.left-e.clock.Increment)
	return choice, e.note(err)
}

func (e *examinee) End(ctx context.Context, score float64) error {
	return e.note(e.execAgent.End(ctx, score))
}

// Close leaves the process to withBot.
func (*examinee) Close() error { return nil }

func (e *examinee) note(err error) error {
	if fault, ok := errors.AsType[*botFault](err); ok {
		e.fault = fault
	}
	return err
}
