package acw

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A drill is a small position, played by action text with fixed dice.
type drill struct {
	*state
	t *testing.T
}

// muster returns an army in YAML for units such as "line regiment 36,10 90", and their places.
func muster(allegiance string, units []string) (yaml string, places [][]string) {
	var entries []string
	for _, text := range units {
		text, changes, _ := strings.Cut(text, ";")
		words := strings.Fields(text)
		entry := "type: " + words[0]
		if words = words[1:]; len(words) > 0 && !strings.Contains(words[0], ",") {
			entry, words = entry+", size: "+words[0], words[1:]
		}
		if strings.HasPrefix(text, rules.ZombieKind) {
			allegiance = rules.Zombie
		}
		entries, places = append(entries, "{"+entry+","+changes+"}"), append(places, words)
	}
	return fmt.Sprintf("{name: test, allegiance: %s, units: [%s]}", allegiance, strings.Join(entries, ",")), places
}

// rollOffDrill starts a game before its roll-off. Each side is a list of units,
// separated by bars; a unit may end with a semicolon and changes to its card.
// Options are lines of the scenario, and "rebels" makes seat 0 Confederate.
func rollOffDrill(t *testing.T, south, north string, options ...string) (drill, [][]string) {
	t.Helper()
	allegiance := "union"
	if i := slices.Index(options, "rebels"); i >= 0 {
		allegiance, options = rules.Confederate, slices.Delete(options, i, i+1)
	}
	one, places := muster(allegiance, strings.Split(south, " | "))
	other, more := muster("union", strings.Split(north, " | "))
	text := fmt.Sprintf("%s\narmies: [%s, %s]", strings.Join(options, "\n"), one, other)
	loaded, err := loadText(text)
	if err != nil {
		t.Fatal(err)
	}
	return drill{loaded.Start().(*state), t}, append(places, more...)
}

// newDrill puts units at their places, or in reserve if they have none, and begins seat 0's first turn.
func newDrill(t *testing.T, south, north string, options ...string) drill {
	t.Helper()
	d, places := rollOffDrill(t, south, north, options...)
	for i, words := range places {
		u := &d.State.Units[i]
		if u.Place = rules.InReserve; len(words) == 0 {
			continue
		}
		u.Centre, _ = table.ParsePoint(words[0])
		if u.Place, u.Facing = rules.OnTable, d.Field.Camps[u.Seat].Facing; len(words) > 1 {
			u.Facing, _ = table.ParseAngle(words[1])
		}
	}
	d.Phase = rules.Deploying
	d.Settle(nil)
	return d
}

// try returns a copy, on which to try one of several lines of play.
func (d drill) try() drill { return drill{d.Copy(nil).(*state), d.t} }

// do plays an action that must be legal, and must roll exactly these dice.
func (d drill) do(text string, rolls ...[]int) drill {
	d.t.Helper()
	dice := &env.FixedDice{Rolls: slices.Concat(rolls...)}
	if err := errors.Join(d.Play(text, dice, new(env.Log)), dice.Err()); err != nil {
		d.t.Fatalf("%s: %v", text, err)
	}
	return d
}

// refuse plays an action that must be refused for a reason.
func (d drill) refuse(text string, want *env.Refusal) drill {
	d.t.Helper()
	err := d.try().Play(text, new(env.FixedDice), nil)
	if got, ok := errors.AsType[*env.Refusal](err); !ok || got.Rule != want.Rule || !strings.HasPrefix(got.Reason, want.Reason) {
		d.t.Errorf("%s: got %v, want %v", text, err, want)
	}
	return d
}

// at checks where a unit, numbered from 1, stands and faces.
func (d drill) at(number int, want string) drill {
	d.t.Helper()
	u := &d.State.Units[number-1]
	if got := fmt.Sprint(u.Centre, " ", u.Facing); got != want || !u.Fielded() {
		d.t.Errorf("unit %d is at %s (%v), want %s", number, got, u.Place, want)
	}
	return d
}

// shows checks a unit's damage and its nerve: steady, wavering or routed.
func (d drill) shows(number, damage int, want rules.Verdict) drill {
	d.t.Helper()
	u, got := &d.State.Units[number-1], rules.Steady
	if u.Place == rules.Routed {
		got = rules.Routs
	} else if u.Is(rules.Wavering) {
		got = rules.Wavers
	}
	if int(u.Damage) != damage || got != want {
		d.t.Errorf("unit %d is %v with %d damage, want %v with %d", number, got, u.Damage, want, damage)
	}
	return d
}

// awaits checks who decides next, and in which phase.
func (d drill) awaits(seat env.Seat, want rules.Phase) drill {
	d.t.Helper()
	if d.Seat() != seat || d.Phase != want {
		d.t.Fatalf("seat %d is in the %v phase, want seat %d in %v", d.Seat(), d.Phase, seat, want)
	}
	return d
}

// pass ends the present player's turn with nothing more done.
func (d drill) pass() drill {
	d.t.Helper()
	for seat := d.ToPlay; d.Seat() == seat; {
		d.do("end")
	}
	return d
}

func faces(rolls ...int) []int { return rolls }

// all is n dice that show the same face.
func all(n, face int) []int { return slices.Repeat([]int{face}, n) }

// hits is n dice of which the first few pass on exactly the need, and the rest fall one short.
func hits(passed, n, need int) []int { return slices.Concat(all(passed, need), all(n-passed, need-1)) }

var (
	snakeEyes = faces(1, 1)
	boxcars   = faces(6, 6)
)
