package nn

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
	"github.com/sandtable/sandtable/env"
)

var (
	usual   = Shape{Entity: 32, Trunk: 64, Entry: 32, EntryValues: true}
	wargame = nntest.Rules(30, 35, 45)
	games   = []*env.Rules{wargame, nntest.Rules(601, 0, 7), nntest.Rules(0, 1, 0)}
)

func shaken(t testing.TB, rules *env.Rules, shape Shape) *Model {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	m, err := New(rules, shape, rng)
	if err != nil {
		t.Fatal(err)
	}
	nntest.Shake(rng, m.Weights)
	return m
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

// agree checks the evaluator on obs against the reference on its own view of it.
func agree(t *testing.T, e *Evaluator, obs *env.Observation, r nntest.Reference, view *env.Observation) {
	t.Helper()
	logits, value := e.Evaluate(obs)
	wantLogits, wantValue := r.Evaluate(view)
	near := func(got float32, want float64) bool { return math.Abs(float64(got)-want) < 1e-4 }
	if !slices.EqualFunc(logits, wantLogits, near) || !near(value, wantValue) {
		t.Fatalf("got %v and %v, want %v and %v", logits, value, wantLogits, wantValue)
	}
}

func TestEvaluateMatchesTheReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, rules := range games {
		for _, shape := range []Shape{usual, {48, 112, 16, false}} {
			m := shaken(t, rules, shape)
			e := m.Evaluator()
			for _, rows := range [][2]int{{0, 1}, {1, 0}, {3, 2}, {25, 32}, {7, 13}, {0, 5}, {250, 300}, {2, 3}} {
				m.Weights[len(m.Weights)-1] += 0.1 // the evaluator must see weights change
				obs := nntest.Observation(rng, m.Features, rows[0], rows[1])
				agree(t, e, &obs, nntest.NewReference(m.layout(), m.Weights), &obs)
			}
		}
	}
}

func TestEvaluateDoesNotAllocate(t *testing.T) {
	for _, rules := range games {
		obs := nntest.Observation(rand.New(rand.NewPCG(5, 6)), rules.Features, 20, 30)
		e := shaken(t, rules, usual).Evaluator()
		if n := testing.AllocsPerRun(20, func() { e.Evaluate(&obs) }); n > 0 {
			t.Errorf("%v allocations", n)
		}
	}
}

func TestFLOPsCountsOnlyWorkDone(t *testing.T) {
	m := shaken(t, nntest.Rules(2, 3, 5), Shape{16, 16, 16, false})
	for i := range m.Weights {
		m.Weights[i] = 0.01 // no hidden unit is zero
	}
	e := m.Evaluator()
	e.Evaluate(&env.Observation{
		Globals: []float32{1, 0}, Entities: []float32{1, 0, 0, 1, 1, 1}, Menu: make([]float32, 3*5),
		Links: slices.Repeat([]env.Link{{Actor: 1, Target: env.NoEntity}}, 3),
	})
	entities, actor := 2*(3+16)*16, 16*16
	trunk := (2+7*16)*16 + 16*16 + 16
	entries := 16*16 + 3*((5+16)*16+16+5)
	if want := 2 * (entities + actor + trunk + entries); e.FLOPs() != want {
		t.Errorf("%d operations, want %d", e.FLOPs(), want)
	}

	e = shaken(t, nntest.Rules(0, 0, 400), Shape{0, 16, 16, false}).Evaluator()
	obs := &env.Observation{Menu: make([]float32, 400), Links: []env.Link{{Actor: env.NoEntity, Target: env.NoEntity}}}
	e.Evaluate(obs)
	empty := e.FLOPs()
	obs.Menu[399] = 1
	if e.Evaluate(obs); e.FLOPs() != empty+2*16 {
		t.Errorf("a feature that is not zero adds %d operations", e.FLOPs()-empty)
	}
}

func TestNewModelHasNoOpinion(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, rules := range games {
		m, err := New(rules, usual, rng)
		if err != nil {
			t.Fatal(err)
		}
		obs := nntest.Observation(rng, rules.Features, 25, 32)
		logits, value := m.Evaluator().Evaluate(&obs)
		if spread := slices.Max(logits) - slices.Min(logits); spread == 0 || spread > 0.2 || math.Abs(float64(value)-0.5) > 0.03 {
			t.Errorf("the logits spread over %v, and the value is %v", spread, value)
		}
	}
}

func TestNewRefusesBadDesigns(t *testing.T) {
	for want, shape := range map[string]Shape{
		"entity width is 20": {20, 64, 32, false}, "trunk width is 0": {32, 0, 32, false}, "entry width is -16": {32, 64, -16, false},
		"trunk width is 4096": {32, 4096, 32, false}, "entity width cannot be 0": {0, 64, 32, false},
	} {
		_, err := New(wargame, shape, nil)
		wantError(t, err, want)
	}
	_, err := New(&env.Rules{Features: env.Features{Entities: []string{"x", "side"}}}, usual, nil)
	wantError(t, err, `must be "side"`)
	_, err = New(&env.Rules{Features: env.Features{Menu: []string{"x", "y", "x"}}}, usual, nil)
	wantError(t, err, `two features are named "x"`)
}

func TestCloneSharesNothing(t *testing.T) {
	m := shaken(t, wargame, usual)
	c := m.Clone()
	if !reflect.DeepEqual(c, m) {
		t.Fatal("the clone differs")
	}
	c.Weights[0], c.Features.Menu[0], c.Provenance["by"] = 9, "other", "test"
	if !reflect.DeepEqual(m, shaken(t, nntest.Rules(30, 35, 45), usual)) {
		t.Error("changing the clone changed the model")
	}
}

// columns picks the columns named in want from rows whose columns are named in have.
func columns(rows []float32, have, want []string) (picked []float32) {
	for row := range slices.Chunk(rows, len(have)) {
		for _, name := range want {
			picked = append(picked, row[slices.Index(have, name)])
		}
	}
	return picked
}

func TestForKeepsTheFunction(t *testing.T) {
	grown := nntest.Rules(33, 36, 50)
	slices.Reverse(grown.Features.Globals)
	slices.Reverse(grown.Features.Entities[1:])
	slices.Reverse(grown.Features.Menu)
	for _, m := range []*Model{shaken(t, wargame, usual), shaken(t, nntest.Rules(3, 0, 0), Shape{0, 16, 16, false})} {
		fitted, err := m.For(grown)
		if err != nil {
			t.Fatal(err)
		}
		now, then := grown.Features, m.Features
		obs := nntest.Observation(rand.New(rand.NewPCG(9, 10)), now, 9, 11)
		old := env.Observation{
			Globals: columns(obs.Globals, now.Globals, then.Globals), Menu: columns(obs.Menu, now.Menu, then.Menu),
			Entities: columns(obs.Entities, now.Entities, then.Entities), Links: obs.Links,
		}
		if len(then.Entities) == 0 {
			old.Links = slices.Repeat([]env.Link{{Actor: env.NoEntity, Target: env.NoEntity}}, len(obs.Links))
		}
		agree(t, fitted.Evaluator(), &obs, nntest.NewReference(m.layout(), m.Weights), &old)
	}
}

func TestAFittedModelReadsOnlyTheFeaturesThatItHad(t *testing.T) {
	fitted, err := shaken(t, nntest.Rules(1, 2, 1), usual).For(nntest.Rules(2, 3, 3))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fitted.Reads(), (env.Reads{Entities: []float32{1, 1, 0}, Menu: []float32{1, 0, 0}}); !reflect.DeepEqual(got, want) {
		t.Errorf("it reads %v, want %v", got, want)
	}
}

func TestForRefusesWithTheReason(t *testing.T) {
	m := shaken(t, wargame, usual)
	for want, rules := range map[string]*env.Rules{
		`plays "toy", not "pig"`: {Name: "pig", Features: wargame.Features},
		`global feature "g29"`:   nntest.Rules(29, 35, 45),
		`entity feature "side"`:  nntest.Rules(30, 0, 45),
		`menu feature "m44"`:     nntest.Rules(30, 35, 44),
	} {
		_, err := m.For(rules)
		wantError(t, err, want)
	}
}
