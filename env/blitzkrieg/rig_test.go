package blitzkrieg

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

var testRules = New(os.DirFS("../../data/blitzkrieg"))

// Detachments for small positions.
const (
	rifles   = "{name: r, hq: line infantry, main: 3 line infantry}"
	company  = "{name: c, hq: line infantry, main: 8 line infantry}"
	guards   = "{name: g, hq: armoured infantry, main: 3 armoured infantry}"
	tanks    = "{name: t, hq: battle tank, main: 3 battle tank}"
	motor    = "{name: m, hq: carrier, main: [2 line infantry, carrier]}"
	skimmers = "{name: s, hq: scout skimmer, main: 3 scout skimmer}"
	heavy    = "{name: h, main: super-heavy tank}"
	strider  = "{name: w, main: siege walker}"
	planes   = "{name: p, main: 2 fighter-bomber}"
	lifters  = "{name: l, main: 2 troop lifter, carries: r}"
	staff    = "{name: q, hq: general's staff, main: 3 line infantry}"
)

// fourOf is a detachment of one kind of unit.
func fourOf(unit string) string { return fmt.Sprintf("{name: x, hq: %s, main: 3 %s}", unit, unit) }

// A rig is a game under test. Its methods fail the test on a surprise.
type rig struct {
	*state
	t *testing.T
}

// fixedRules have the standard units at their former prices, so that a rule's test does not move with today's.
var fixedRules = func() *env.Rules {
	text, _ := fs.ReadFile(testRules.Files, "units.yaml")
	units, former, _ := strings.Cut(string(text), "former_points:")
	prices := regexp.MustCompile(`\d+`).FindAllString(former, -1)
	units = regexp.MustCompile(`points: \d+`).ReplaceAllStringFunc(units, func(string) (points string) {
		points, prices = "points: "+prices[0], prices[1:]
		return points
	})
	return New(fstest.MapFS{"units.yaml": {Data: []byte(units)}})
}()

func loadText(text string) (env.Scenario, error) {
	return fixedRules.Load(env.Source{File: env.File{Name: "s.yaml", Text: []byte(text)}})
}

// scenarioOf writes a scenario. Each side is a list of detachments, which other keys of the army may follow after a bar.
func scenarioOf(options, attackers, defenders string) string {
	army := func(name, side string, strategy int) string {
		list, rest, _ := strings.Cut(side, "|")
		return fmt.Sprintf("- {name: %s, strategy: %d, detachments: [%s], %s}\n", name, strategy, list, rest)
	}
	return "rules: blitzkrieg\n" + options + "\narmies:\n" + army("a", attackers, 4) + army("d", defenders, 2)
}

func list(detachments ...string) string { return strings.Join(detachments, ", ") }

// newRig returns a game at its first decision.
func newRig(t *testing.T, options, attackers, defenders string) *rig {
	t.Helper()
	scenario, err := loadText(scenarioOf(options, attackers, defenders))
	if err != nil {
		t.Fatal(err)
	}
	return &rig{state: scenario.Draw(rand.New(rand.NewPCG(1, 1))).Start().(*state), t: t}
}

// skirmish returns a game in its first turn, with the Attacker's edge in the west and nothing on the table.
func skirmish(t *testing.T, terrain, attackers, defenders string) *rig {
	t.Helper()
	r := newRig(t, "terrain: ["+terrain+"]", attackers, defenders)
	r.Front, r.Turn, r.Cup = 6, 1, [2]int{3, 2}
	return r
}

func (r *rig) id(name string) int {
	r.t.Helper()
	d := r.DetachmentNamed(name)
	if d == rules.None {
		r.t.Fatalf("there is no detachment %s", name)
	}
	return d
}

func (r *rig) det(name string) *rules.Detachment { return &r.Detachments[r.id(name)] }

func (r *rig) index(name string, n int) int { return r.Rosters[r.id(name)].First + n - 1 }

func (r *rig) unit(name string, n int) *rules.Unit { return &r.State.Units[r.index(name, n)] }

func (r *rig) alive(name string) int {
	units, _ := r.Survivors(r.id(name))
	return units
}

func pt(x, y float64) table.Point {
	return table.Point{X: table.Length(x * float64(rules.Cm)), Y: table.Length(y * float64(rules.Cm))}
}

// file stands a detachment in a line from a point northwards, 3 cm apart.
func (r *rig) file(name string, x, y float64) *rig {
	d := r.id(name)
	r.Detachments[d].Status, r.Detachments[d].Flags = rules.Fielded, rules.HasMovedBefore
	for u := r.Rosters[d].First; u < r.Rosters[d].End && r.Rosters[d].Class != rules.Flyer; u++ {
		r.Put(u, pt(x, y+3*float64(u-r.Rosters[d].First)))
	}
	return r
}

func (r *rig) orders(name string, o rules.Order) *rig {
	det := r.det(name)
	det.Order, det.Flags = o, det.Flags|rules.Ordered
	if o == rules.FlakWatch || o == rules.Bombard {
		det.Order = rules.Advance
		r.GiveOrder(r.id(name), o)
	}
	return r
}

// conceal puts a marker on the table, over a detachment or over nothing.
func (r *rig) conceal(name string, x, y float64) *rig {
	if name != "" {
		r.det(name).HiddenUnder = int16(len(r.Markers))
	}
	r.Markers = append(r.Markers, rules.Marker{At: pt(x, y), Up: true, Tripper: rules.None})
	return r
}

// in goes to a stage, with a seat to act first.
func (r *rig) in(st rules.Stage, seat env.Seat) *rig {
	r.Stage, r.Mover, r.First, r.Holder = st, seat, seat, seat
	for d := range r.Detachments {
		r.Detachments[d].Flags &^= rules.Done
	}
	r.settleQuestion()
	return r
}

// settleQuestion finds the next decision of the stage, and does not go on to another stage.
func (r *rig) settleQuestion() {
	r.Forget()
	if !r.Interrupted() && !r.StageAsks() {
		r.ToPlay, r.Ask = r.Mover, rules.AskCapture
	}
}

// with runs rules that must roll exactly these dice.
func (r *rig) with(rules func(), rolls ...int) {
	r.t.Helper()
	dice, log := &env.FixedDice{Rolls: rolls}, new(env.Log)
	r.Dice, r.Log = dice, log
	rules()
	r.Rolls = nil
	if err := dice.Err(); err != nil {
		r.t.Fatalf("%v; events: %v", err, log.Events)
	}
}

// do resolves an action within its stage.
func (r *rig) do(text string, rolls ...int) {
	r.t.Helper()
	a, refusal := r.Read(text)
	if refusal != nil {
		r.t.Fatalf("%q: %v", text, refusal)
	}
	r.with(func() { r.Resolve(a); r.settleQuestion() }, rolls...)
}

// play takes an action, and goes on to the next decision.
func (r *rig) play(text string, rolls ...int) {
	r.t.Helper()
	r.with(func() {
		r.t.Helper()
		if err := r.Play(text, r.Dice, r.Log); err != nil {
			r.t.Fatalf("%q: %v", text, err)
		}
	}, rolls...)
}

func (r *rig) refuses(rule string, texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		refusal, ok := errors.AsType[*env.Refusal](r.Clone().Play(text, new(env.FixedDice), nil))
		if !ok || refusal.Rule != rule {
			r.t.Errorf("%q gives %v, want a refusal under %q", text, refusal, rule)
		}
	}
}

func (r *rig) allows(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if _, refusal := r.Read(text); refusal != nil {
			r.t.Errorf("%q: %v", text, refusal)
		}
	}
}

func (r *rig) awaits(seat env.Seat, q rules.Question) {
	r.t.Helper()
	if r.ToPlay != seat || r.Ask != q {
		r.t.Fatalf("seat %d is asked %q, want seat %d and %q", r.ToPlay, rules.Questions[r.Ask].Name, seat, rules.Questions[q].Name)
	}
}

// fire works out a shot as far as its dice.
func (r *rig) fire(text string) rules.Fire {
	r.t.Helper()
	a, refusal := r.Read(text)
	if refusal != nil {
		r.t.Fatalf("%q: %v", text, refusal)
	}
	return r.Aim(a, r.VolleyOf(a, false))
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// about allows for the margin at which a unit stops.
func about(t *testing.T, what string, got, want table.Point) {
	t.Helper()
	if !got.Within(want, 2*rules.Margin) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func times(n, roll int) []int { return slices.Repeat([]int{roll}, n) }

// at stands some of a detachment's units at points, from its first, and takes the rest out of the game.
func (r *rig) at(name string, points ...table.Point) *rig {
	d := r.id(name)
	r.file(name, 0, 0)
	for u := r.Rosters[d].First; u < r.Rosters[d].End; u++ {
		if i := u - r.Rosters[d].First; i < len(points) {
			r.Put(u, points[i])
		} else {
			r.State.Units[u].Place, r.State.Units[u].Capacity = rules.Lost, 0
		}
	}
	return r
}

// places lists where a detachment's units are.
func (r *rig) places(name string) (places []rules.Place) {
	for _, u := range r.State.Units[r.Rosters[r.id(name)].First:r.Rosters[r.id(name)].End] {
		places = append(places, u.Place)
	}
	return places
}
