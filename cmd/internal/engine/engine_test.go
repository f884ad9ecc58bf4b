package engine

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type fields = map[string]any

// A client talks to an engine as the Python package does.
type client struct {
	t        *testing.T
	requests io.Writer
	replies  *bufio.Reader
	// floats go with the next request.
	floats []float32
}

type answer struct {
	Value   json.RawMessage
	Failure *failure
	arrays  []float32
}

// The figures that open a timestep's arrays.
const (
	seatFigure = iota
	entitiesFigure
	entriesFigure
	rewardFigure
	terminatedFigure
	truncatedFigure
	decisionsFigure
	allFigures = 15
)

func connect(t *testing.T, extra ...*env.Rules) *client {
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = Serve(t.Context(), games.New(extra...), in, out) // It ends with the test.
	}()
	t.Cleanup(func() { <-ended })
	c := &client{t: t, requests: requests, replies: bufio.NewReader(replies)}
	if got := must(c.replies.ReadString('\n')); got != greeting {
		t.Fatalf("the engine opens with %q", got)
	}
	return c
}

func (c *client) try(op string, request fields) (a answer) {
	request["op"], request["floats"] = op, len(c.floats)
	must(c.requests.Write(slices.Concat(must(json.Marshal(request)), []byte("\n"), bytesOf(c.floats))))
	c.floats = nil
	var sizes [2]uint32
	must(0, binary.Read(c.replies, binary.NativeEndian, &sizes))
	must(0, json.Unmarshal(must(io.ReadAll(io.LimitReader(c.replies, int64(sizes[0])))), &a))
	a.arrays = make([]float32, sizes[1]/4)
	must(0, binary.Read(c.replies, binary.NativeEndian, a.arrays))
	return a
}

func (c *client) call(op string, request fields) answer {
	c.t.Helper()
	a := c.try(op, request)
	if a.Failure != nil {
		c.t.Fatalf("%s: %+v", op, a.Failure)
	}
	return a
}

// open starts the first episodes of some seeds.
func open(t *testing.T, options fields, seeds ...string) *client {
	c := connect(t)
	options["envs"] = len(seeds)
	c.call("open", fields{"options": options})
	var starts []fields
	for _, seed := range seeds {
		starts = append(starts, fields{"seed": seed})
	}
	c.call("reset", fields{"starts": starts})
	return c
}

func TestAnEpisodeIsThatOfAGoEnvironment(t *testing.T) {
	c, e := open(t, fields{"game": "acw"}, "7"), env.NewEnv(must(games.New().Open("acw", nil)), env.Options{})
	now, rng := e.Reset(env.ParseSeed("7")), env.Seed{}.Rand()
	for !now.Done() {
		entry, seat := rng.IntN(len(now.Observation.Links)), now.Seat
		now = must(e.Step(entry))
		got, obs := c.call("step", fields{"actions": []int{entry}}).arrays, now.Observation
		if now.Done() {
			if got[terminatedFigure] != 1 || got[rewardFigure] != now.Rewards[seat] {
				t.Errorf("the end has %v, and the rewards are %v", got[:decisionsFigure], now.Rewards)
			}
			break
		}
		want := slices.Concat(obs.Globals, obs.Entities, obs.Menu)
		if got[seatFigure] != float32(now.Seat) || !slices.Equal(got[allFigures:][:len(want)], want) {
			t.Fatal("the observations differ")
		}
	}
	if a := c.try("step", fields{"actions": []int{0}}); a.Failure == nil || a.Failure.Kind != "reset" {
		t.Errorf("a step after the end gives %+v", a.Failure)
	}
}

func TestOneRefusalLeavesEveryEnvironmentAsItWas(t *testing.T) {
	c := open(t, fields{"game": "battle", "opponent": "random"}, "1", "2")
	before := string(c.call("snapshot", fields{}).Value)
	a := c.try("step", fields{"actions": []any{0, "end"}})
	if f := a.Failure; f == nil || f.Kind != "illegal" || f.Rule != "B1" || !strings.Contains(f.Message, "environment 1") {
		t.Errorf("the failure is %+v", f)
	}
	if after := string(c.call("snapshot", fields{}).Value); after != before {
		t.Errorf("%s has become %s", before, after)
	}
}

func TestALimitOnStepsTruncatesAndTheNextStepResets(t *testing.T) {
	c := open(t, fields{"game": "connect4/empty-board", "max_steps": 2}, "1")
	for i, want := range []float32{0, 1, 0, 0, 1} {
		got := c.call("step", fields{"actions": []int{i}, "auto": true}).arrays
		if got[truncatedFigure] != want || got[entriesFigure] != 7 {
			t.Errorf("step %d has %v", i+1, got[:decisionsFigure])
		}
	}
}

// sameBits also compares links, whose bits may be those of a NaN.
func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func TestASnapshotRestoresTheDiceAndTheOpponent(t *testing.T) {
	options := fields{"game": "pig", "opponent": "random"}
	c, other := open(t, options, "1"), open(t, options, "2")
	c.call("step", fields{"actions": []string{"hold"}})
	other.call("restore", fields{"snapshot": c.call("snapshot", fields{}).Value})
	for i := range 20 {
		step := fields{"actions": []int{i % 2}, "auto": true}
		if !slices.EqualFunc(c.call("step", step).arrays, other.call("step", step).arrays, sameBits) {
			t.Fatalf("they part at step %d", i+1)
		}
	}
	short := open(t, fields{"game": "pig/short"}, "1")
	if short.try("restore", fields{"snapshot": c.call("snapshot", fields{}).Value}).Failure == nil {
		t.Error("a snapshot of another scenario is taken")
	}
}

// plainScenario starts states that have none of the optional interfaces.
type plainScenario struct{ env.Scenario }

type plainState struct{ env.State }

func (s plainScenario) Draw(*rand.Rand) env.Scenario { return s }
func (s plainScenario) Start() env.State             { return plainState{s.Scenario.Start()} }

func TestABotFollowsAGameThatWritesNoPositions(t *testing.T) {
	game := must(games.New().Open("pig", nil))
	plain := *game.Rules
	plain.Name = "plain"
	plain.Load = func(env.Source) (env.Scenario, error) { return plainScenario{game.Scenario}, nil }
	c := connect(t, &plain)
	c.call("join", fields{"game": "plain", "seat": 1, "scenario": game.Scenario})
	referee, asked := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{Recording: true}), 0
	for i := 0; referee.Seat() != env.Nobody; i++ {
		if referee.Seat() == 1 {
			c.call("update", fields{"state": 1, "events": referee.News(1)})
			got, want := c.call("view", fields{"state": 1}).Value, must(json.Marshal(referee.View(1).View()))
			if asked++; string(got) != string(want) {
				t.Fatalf("the bot has %s, and the referee %s", got, want)
			}
		}
		must(0, referee.Step(i%4/3))
	}
	if asked == 0 {
		t.Error("the bot never decided")
	}
}

func TestSelfPlayIsTheSameWithAnyWorkers(t *testing.T) {
	batch := func(workers int) []float32 {
		c := connect(t)
		c.call("open", fields{"options": fields{"game": "pig", "workers": workers}})
		c.call("begin self-play", fields{"seed": "1", "selfplay": fields{"envs": 8, "simulations": 4, "batch": 100}})
		for a := c.call("self-play", fields{}); ; {
			var asked shown
			must(0, json.Unmarshal(a.Value, &asked))
			if !asked.Asks {
				return a.arrays
			}
			// Pig has two entries, and a value of 0.5 serves as a logit too.
			c.floats = slices.Repeat([]float32{0.5}, 3*asked.Count)
			a = c.call("self-play", fields{})
		}
	}
	if one, three := batch(1), batch(3); len(one) < 100 || !slices.EqualFunc(one, three, sameBits) {
		t.Error("the batches differ")
	}
}
