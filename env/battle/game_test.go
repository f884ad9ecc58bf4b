package battle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// testArmy stays as it is when the shipped price lists are tuned.
const testArmy = `
    name: Test
    units:
    - {name: Rifleman, type: infantry, cost: 50, hp: 12, defence: 7, speed: 4, sight: 6, weapons: [{name: Rifle, range: 5, power: 1}]}
    - {name: MG team, type: infantry, cost: 90, hp: 12, defence: 7, speed: 3, sight: 6, weapons: [{name: Machine Gun, range: 6, power: 2}]}
    - {name: Rocketeer, type: infantry, cost: 110, hp: 12, defence: 7, speed: 1, sight: 6, weapons: [{name: Bazooka, type: rocket, range: 3, power: 4}]}
    - {name: Jeep, type: vehicle, cost: 100, hp: 20, defence: 8, speed: 8, sight: 7, seats: 3, weapons: [{name: Machine Gun, range: 6, power: 2}]}
    - {name: Tank, type: vehicle, cost: 260, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
       weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
    - {name: Helicopter, type: hovering, cost: 260, hp: 25, defence: 9, speed: 8, sight: 8, seats: 2, weapons: [{name: Rocket, range: 5, power: 4}]}
    - {name: Jet, type: flyby, cost: 220, limit: 2, hp: 20, defence: 10, sight: 4, weapons: [{name: Rocket, range: 2, power: 5}]}
    - {name: Transport plane, type: flyby, cost: 100, hp: 25, defence: 9, sight: 4, seats: 4}
`

func testScenario(obstacles string) string {
	return fmt.Sprintf("map: {starts: [c3, r18], obstacles: [%s]}\narmies:\n  - &army%s  - *army\n", obstacles, testArmy)
}

func loadText(text string) (env.Scenario, error) {
	return New(nil).Load(env.Source{File: env.File{Name: "test.yaml", Text: []byte(text)}})
}

// A game is a state under test.
type game struct {
	*state
	t *testing.T
}

func newGame(t *testing.T, scenario string) game {
	t.Helper()
	c, err := loadText(scenario)
	if err != nil {
		t.Fatal(err)
	}
	return game{c.Start().(*state), t}
}

// position returns Blue's first turn, with units written as in "deploy". Blue's are numbered first.
func position(t *testing.T, obstacles, blue, red string) game {
	t.Helper()
	return newGame(t, testScenario(obstacles)).field(blue, red)
}

// field is position for a game of any scenario.
func (g game) field(blue, red string) game {
	for seat, units := range []string{blue, red} {
		g.Sides[seat] = rules.Side{Start: g.Terrain.Starts[seat], Ready: true}
		for text := range strings.SplitSeq(units, ", ") {
			g.ToPlay, g.Phase = env.Seat(seat), rules.Deploying
			o, _ := g.Read("deploy " + text) // It is refused, as nothing was bought, but read in full.
			g.Sides[seat].Reserve[o.Card]++
			g.DeployUnit(o, nil)
		}
	}
	g.First = 0
	g.StartTurn(0, nil)
	return g
}

// play takes an action, which must roll exactly the given dice, and returns its events.
func (g game) play(action string, rolls ...int) []env.Event {
	g.t.Helper()
	dice, log := &env.FixedDice{Rolls: rolls}, new(env.Log)
	if err := g.Play(action, dice, log); err != nil {
		g.t.Fatalf("%q is refused: %v", action, err)
	}
	if err := dice.Err(); err != nil {
		g.t.Fatalf("%q: %v; events: %v", action, err, log.Events)
	}
	return log.Events
}

// playAll takes actions that roll no dice.
func (g game) playAll(actions ...string) {
	g.t.Helper()
	for _, action := range actions {
		g.play(action)
	}
}

func (g game) refuses(rule string, actions ...string) {
	g.t.Helper()
	for _, action := range actions {
		before, dice := g.Hash(), new(env.FixedDice)
		err := g.Play(action, dice, nil)
		if refusal, ok := errors.AsType[*env.Refusal](err); !ok || refusal.Rule != rule {
			g.t.Fatalf("%q gives %v, want a refusal by %q", action, err, rule)
		}
		if g.Hash() != before || dice.Err() != nil {
			g.t.Fatalf("refusing %q changed the game or rolled dice", action)
		}
	}
}

// shows checks units, each written as its number, where it is and its hit points.
func (g game) shows(want ...string) {
	g.t.Helper()
	var got []string
	for _, u := range g.View().(rules.View).Units {
		where := u.Square
		if u.Aboard > 0 {
			where = fmt.Sprint("in ", u.Aboard)
		} else if where == "" {
			where = u.Status
		}
		got = append(got, fmt.Sprint(u.ID, " ", where, " ", u.HitPoints))
	}
	for _, unit := range want {
		if !slices.Contains(got, unit) {
			g.t.Fatalf("want the unit %q among %q", unit, got)
		}
	}
}

func (g game) decides(seat env.Seat) {
	g.t.Helper()
	if g.Seat() != seat {
		g.t.Fatalf("seat %d decides, want %d", g.Seat(), seat)
	}
}

func (g game) ends(winner env.Seat, reason string) {
	g.t.Helper()
	if g.decides(env.Nobody); g.Result() != env.Win(winner, reason) {
		g.t.Fatalf("the result is %v, want %v", g.Result(), env.Win(winner, reason))
	}
}

// deployment buys for both sides, and has Blue go first from c3.
func deployment(t *testing.T, obstacles string, blue, red []string) game {
	t.Helper()
	return newGame(t, testScenario(obstacles)).buy(blue, red)
}

// buy is deployment for a game of any scenario.
func (g game) buy(blue, red []string) game {
	g.t.Helper()
	for _, cards := range [][]string{blue, red} {
		for _, name := range cards {
			g.play("buy " + name)
		}
		g.play("done")
	}
	g.play("roll", 6, 1)
	g.play("first")
	g.play("roll", 6, 1)
	g.playAll("start c3", "start r18")
	return g
}
