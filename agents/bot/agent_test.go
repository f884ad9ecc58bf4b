package bot

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func pigForBots(t testing.TB) env.Game {
	t.Helper()
	game, err := games.New().Open("pig", nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// testBot returns a faulty bot's agent. It skips the hashing of the large test binary.
func testBot(t testing.TB, habit string, clock Clock) *Agent {
	p := new(Program)
	p.command.Path, p.command.Args = testBinary(), []string{"test-bot", habit}
	agent := p.NewAgent(clock)
	t.Cleanup(func() { agent.Close() })
	return agent
}

// playBot plays the nth game of Pig against random moves, in seat n%2.
func playBot(t testing.TB, agent *Agent, n int) (score float64, forfeit *env.Forfeit) {
	t.Helper()
	deal, seat := env.Seed{}.Deal(n), env.Seat(n%2)
	referee, opponent := env.NewReferee(pigForBots(t), deal, env.Options{Recording: true}), deal.Agents[0].Rand()
	err := agent.Start(t.Context(), Seating{Game: referee.Game(), Seat: seat})
	for err == nil && referee.Seat() != env.Nobody {
		if referee.Seat() == seat {
			err = (&trial{agent: agent}).move(t.Context(), referee, seat)
		} else {
			err = referee.Step(opponent.IntN(2))
		}
	}
	if err == nil {
		score = referee.Result().Scores[seat]
		_ = agent.End(t.Context(), score) // A fault now loses no game.
	} else if !errors.As(err, &forfeit) {
		t.Fatal(err)
	}
	return score, forfeit
}

func TestBotForfeitsAndIsRestarted(t *testing.T) {
	for _, c := range []struct{ habit, kind, detail string }{
		{"start:crash", crash, "exit status 3"},
		{"act:crash", crash, "exit status 3"},
		{"act:close", crash, "closed its standard output"},
		{"act:hang", timeout, "no reply within 2.9s of waiting"},
		{"act:no newline", timeout, "without its end"},
		{"act:slow", timeout, "of CPU time"},
		{"act:try forever", timeout, "no reply within"},
		{"act:overlong", malformed, "longer than 1 MiB"},
		{"start:twice", malformed, "the reply to request 3 has the id 2"},
		{"act:say thinking...", malformed, "not one JSON object"},
		{"act:say [ID]", malformed, "not one JSON object"},
		{`act:say {"action":"roll"}`, malformed, `no "id"`},
		{`act:say {"id":"ID","action":"roll"}`, malformed, `"id" cannot be a JSON string`},
		{`act:say {"id":ID,"action":0}`, malformed, `"action" cannot be a JSON number`},
		{`act:say {"id":ID}`, malformed, `no "action"`},
		{`act:say {"id":ID,"action":"roll","try":"roll"}`, malformed, "both"},
		{`act:say {"id":ID,"action":"fly"}`, illegal, `"fly" is refused`},
		{`act:say {"id":ID,"action":""}`, illegal, "empty"},
	} {
		t.Run(c.habit, func(t *testing.T) {
			t.Parallel()
			agent := testBot(t, "seat 0 "+c.habit, Clock{})
			if c.kind == timeout {
				agent.clock = Clock{Bank: 300 * time.Millisecond}
			}
			_, fault := playBot(t, agent, 0)
			if fault == nil || fault.Kind != c.kind || !strings.Contains(fault.Detail, c.detail) {
				t.Fatalf("got %v, want %s with %q", fault, c.kind, c.detail)
			}
			if !strings.HasPrefix(fault.Request, `{"id":`) || strings.HasSuffix(c.habit, "crash") != (fault.Stderr == "out of cheese\n") {
				t.Errorf("the evidence is %+v", *fault)
			}
			agent.clock = Clock{}.orDefault()
			if _, fault := playBot(t, agent, 1); fault != nil {
				t.Errorf("the next game ends with %v", fault)
			}
		})
	}
}

func TestHabitsThatLoseNoGame(t *testing.T) {
	for _, habit := range []string{
		"any:windows", "start:longest", "end:quit", "end:crash", "any:linger",
		`act:say {"id":ID.0,"action":"roll","try":null,"name":[]}`,
	} {
		t.Run(habit, func(t *testing.T) {
			t.Parallel()
			agent := testBot(t, habit, Clock{})
			for n := range 3 {
				if _, fault := playBot(t, agent, n); fault != nil {
					t.Errorf("game %d: %v", n, fault)
				}
			}
		})
	}
}

func TestBotThatFailsHelloIsAnError(t *testing.T) {
	for habit, want := range map[string]string{"hello:crash": "out of cheese", "hello:say welcome": `It wrote: "welcome"`} {
		err := testBot(t, habit, Clock{}).Start(t.Context(), Seating{Game: pigForBots(t)})
		if _, forfeit := errors.AsType[*env.Forfeit](err); err == nil || forfeit || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", habit, err)
		}
	}
}

// startedBot returns an agent that has started a game, and the decision that it faces.
func startedBot(t *testing.T, habit string, clock Clock) (*Agent, env.State) {
	agent, game := testBot(t, habit, clock), pigForBots(t)
	if err := agent.Start(t.Context(), Seating{Game: game}); err != nil {
		t.Fatal(err)
	}
	state := game.Scenario.Start()
	state.Step(0, &env.FixedDice{Rolls: []int{4}}, nil)
	return agent, state
}

func TestCancellingIsNoForfeit(t *testing.T) {
	agent, view := startedBot(t, "act:hang", Clock{Bank: time.Hour})
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := agent.Act(ctx, view, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestClockIsChargedAndGrows(t *testing.T) {
	agent, view := startedBot(t, "act:slow", Clock{Bank: time.Minute, Increment: time.Hour})
	if _, err := agent.Act(t.Context(), view, nil); err != nil {
		t.Fatal(err)
	}
	if agent.left.CPU <= time.Hour || agent.left.CPU > time.Hour+time.Minute-50*time.Millisecond {
		t.Errorf("the clock has %v", agent.left)
	}
}

func TestRequestsAsTheBotReadsThem(t *testing.T) {
	agent, view := startedBot(t, "any:study", Clock{})
	process := agent.conn.process
	choice, err := agent.Act(t.Context(), view, []env.Event{{Kind: "roll", Text: "a < b"}})
	if err != nil || view.Text(choice.Entry) != "hold" || agent.End(t.Context(), 0.5) != nil {
		t.Fatal(choice, err)
	}
	const act = `"type":"act","view":{"scores":[0,0],"turn_total":4},"menu":["roll","hold"]`
	want := []string{
		`{"id":1,"type":"hello","protocol":1}`,
		`{"id":2,"type":"start","game":"pig","seat":0,"increment_ms":100}`,
		`{"id":3,` + act + `,"events":[{"kind":"roll","text":"a < b"}]}`,
		`{"id":4,` + act + `,"events":[]}`,
		`{"id":5,"type":"end","score":0.5}`,
	}
	lines := strings.Split(strings.TrimSpace(process.Stop()), "\n")
	if len(lines) != len(want) {
		t.Fatalf("the requests are %q", lines)
	}
	for i, line := range lines {
		var got, fields map[string]any
		if err := errors.Join(json.Unmarshal([]byte(line), &got), json.Unmarshal([]byte(want[i]), &fields)); err != nil {
			t.Fatal(err)
		}
		for name, value := range fields {
			if !reflect.DeepEqual(got[name], value) {
				t.Errorf("request %d has %v as its %s, want %v", i+1, got[name], name, value)
			}
		}
	}
	for i, parts := range map[int][]string{
		1: {`"seed":`, `"scenario":{"rules":"pig"`, `"features":{"globals":["`},
		2: {`"clock_ms":9`, `"observation":{"globals":[`, `"action_mask":[1,1]}`},
		3: {`"preview":{"action":"fly","legal":false,"refusal":{`},
	} {
		for _, part := range parts {
			if !strings.Contains(lines[i], part) {
				t.Errorf("%s lacks %s", lines[i], part)
			}
		}
	}
}

// The bot wants observations, and tries each action before it plays it off the menu.
func TestBotPlaysEveryGame(t *testing.T) {
	catalogue := games.New()
	for _, rules := range catalogue.All() {
		t.Run(rules.Name, func(t *testing.T) {
			game, err := catalogue.Open(rules.Name, nil)
			if err != nil {
				t.Fatal(err)
			}
			agent, referee := testBot(t, "any:shout", Clock{}), env.NewReferee(game, env.Deal{}, env.Options{Recording: true})
			seat := referee.Seat()
			err = agent.Start(t.Context(), Seating{Game: referee.Game(), Seat: seat})
			for err == nil && referee.Seat() != env.Nobody && referee.Decisions() < 40 {
				var choice Move
				if referee.Seat() == seat {
					choice, err = agent.Act(t.Context(), referee.View(seat), referee.News(seat))
				}
				if choice.Action != "" {
					err = referee.Play(choice.Action)
				} else if err == nil {
					err = referee.Step(choice.Entry)
				}
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

type observed struct{ env.State }

func (observed) Observe(obs *env.Observation) {
	*obs = env.Observation{Globals: []float32{0.1}, Entities: []float32{1, 2, -1, 3}, Menu: []float32{5}, Links: []env.Link{{Actor: 0, Target: 1}}}
}

func TestObservationIsPadded(t *testing.T) {
	features := env.Features{Entities: []string{"side", "x"}, Menu: []string{"y"}}
	got, _ := json.Marshal(padObservation(observed{}, features, env.Info{MaxEntities: 3, MaxMenu: 2}))
	const want = `{"globals":[0.1],"entities":[[1,2],[-1,3],[0,0]],"entity_mask":[1,1,0],` +
		`"menu":[[5],[0]],"menu_links":[[0,1],[-1,-1]],"action_mask":[1,0]}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestExcerptIsBoundedText(t *testing.T) {
	got := excerpt("a" + strings.Repeat("é", 1<<20) + "z\n")
	if len(got) > 2100 || !strings.HasPrefix(got, "aé") || !strings.HasSuffix(got, "éz") || got != strings.ToValidUTF8(got, "") {
		t.Errorf("got %q", got)
	}
}

func TestBotIdentityIsContentsAndWords(t *testing.T) {
	identity := func(command string, files ...string) string {
		dir := t.TempDir()
		for _, file := range files {
			name, text, _ := strings.Cut(file, ":")
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		player, err := Find(command, dir)
		if err != nil {
			t.Fatal(err)
		}
		return player.Identity
	}
	const command = "./a.exe b --w=c 'x y'"
	base := identity(command, "a.exe:1", "b:2", "c:3")
	if moved := identity(`"./d e.exe"  ./f --w=g x" "y`, "d e.exe:1", "f:2", "g:3"); moved != base {
		t.Errorf("renaming makes %s of %s", moved, base)
	}
	for change, other := range map[string]string{
		"executable": identity(command, "a.exe:0", "b:2", "c:3"),
		"file":       identity(command, "a.exe:1", "b:0", "c:3"),
		"flag's":     identity(command, "a.exe:1", "b:2", "c:0"),
		"words":      identity("./a.exe b --w=c x y", "a.exe:1", "b:2", "c:3"),
	} {
		if other == base {
			t.Errorf("a change of the %s leaves %s", change, base)
		}
	}
}

func buildGoStarter(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "starter.exe")
	if out, err := exec.Command("go", "build", "-o", path, "../../docs/bots/starter.go").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return "'" + path + "'"
}

func TestStarterBots(t *testing.T) {
	for name, command := range map[string]func(testing.TB) string{
		"Go": buildGoStarter,
		"Python": func(t testing.TB) string {
			// A launcher on PATH can take far longer to start than the interpreter.
			path, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
			if err != nil {
				t.Skip("the Python starter needs python3 on PATH:", err)
			}
			return "'" + string(path) + "' ../../docs/bots/starter.py"
		},
	} {
		t.Run(name, func(t *testing.T) {
			command, game := command(t), pigForBots(t)
			program, err := Find(command, "")
			if err != nil {
				t.Fatal(err)
			}
			checks, err := Check(t.Context(), program, game, 2, env.Seed{}, Clock{})
			if got := unsound(checks); err != nil || got != "" {
				t.Fatal(got, err)
			}
			agent, score := program.NewAgent(Clock{}), 0.0
			defer agent.Close()
			for n := range 20 {
				points, _ := playBot(t, agent, n)
				score += points
			}
			if score < 16 {
				t.Errorf("it scores %v in 20 games against random", score)
			}
		})
	}
}

func TestThinkingAtTheStartOfAGameIsOnTheClock(t *testing.T) {
	_, forfeit := playBot(t, testBot(t, "start:slow", Clock{Bank: 30 * time.Millisecond}), 0)
	if forfeit == nil || forfeit.Kind != timeout || !strings.Contains(forfeit.Request, `"start"`) {
		t.Errorf("got %v", forfeit)
	}
}
