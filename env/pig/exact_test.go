package pig_test

import (
	"cmp"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/pig"
)

const goal = 100

// A policy is the chance of rolling, by own score, the other's and the turn total.
type policy [goal][goal][goal]float32

// A contender follows its policy or, if it adapts, writes its best play there.
type contender struct {
	policy *policy
	adapts bool
	// wins is its chance to win from the start of its turn, by own score and the other's.
	wins [goal][goal]float64
}

// turn returns the contender's chance to win from the start of a turn.
func (c *contender) turn(other *contender, own, their int) float64 {
	var value [goal + 6]float64
	for total := goal - own; total < goal-own+6; total++ {
		value[total] = 1
	}
	bust, rolls := 1-other.wins[their][own], &c.policy[own][their]
	for total := goal - own - 1; total >= 0; total-- {
		roll := (bust + value[total+6] + value[total+5] + value[total+4] + value[total+3] + value[total+2]) / 6
		hold := 1 - other.wins[their][own+total]
		if c.adapts {
			if rolls[total] = 0; roll >= hold {
				rolls[total] = 1
			}
		}
		value[total] = hold + float64(rolls[total])*(roll-hold)
	}
	return value[0]
}

// solve returns a's chances moving first and moving second. Scores never fall,
// so it iterates each pair of them to convergence, from the highest down (Neller
// and Presser, "Optimal Play of the Dice Game Pig", 2004).
func solve(a, b *contender) (first, second float64) {
	for i := goal - 1; i >= 0; i-- {
		for j := goal - 1; j >= 0; j-- {
			for before := -1.0; math.Abs(a.wins[i][j]-before) > 1e-10; {
				before = a.wins[i][j]
				b.wins[j][i] = b.turn(a, j, i)
				a.wins[i][j] = a.turn(b, i, j)
			}
		}
	}
	return a.wins[0][0], 1 - b.wins[0][0]
}

var optimal = sync.OnceValue(func() *policy {
	best := new(policy)
	solve(&contender{policy: best, adapts: true}, &contender{policy: new(policy), adapts: true})
	return best
})

func tabulate(chance func(own, their, total int) float32) *policy {
	p := new(policy)
	for own := range goal {
		for their := range goal {
			for total := range goal - own {
				p[own][their][total] = chance(own, their, total)
			}
		}
	}
	return p
}

// named returns "optimal", "best_response", "random" or a policy such as "hold20".
func named(name string) *contender {
	switch name {
	case "optimal":
		return &contender{policy: optimal()}
	case "best_response":
		return &contender{policy: new(policy), adapts: true}
	case "random":
		return &contender{policy: tabulate(func(_, _, _ int) float32 { return 0.5 })}
	}
	limit, _ := strconv.Atoi(name[len("hold"):])
	return &contender{policy: tabulate(func(_, _, total int) float32 { return float32(min(1, max(0, limit-total))) })}
}

func TestSolverMatchesReference(t *testing.T) {
	folder := os.Getenv("SANDTABLE_REFERENCE")
	if folder == "" {
		t.Skip("SANDTABLE_REFERENCE is not set")
	}
	file, err := os.Open(filepath.Join(folder, "pig-matchups.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		first, second := solve(named(row[0]), named(row[1]))
		for i, got := range []float64{first, second} {
			if want, _ := strconv.ParseFloat(row[2+i], 64); math.Abs(got-want) > 1e-6 {
				t.Errorf("%s against %s in seat %d: %.6f, want %.6f", row[0], row[1], i, got, want)
			}
		}
	}
}

// againstOptimal asks an agent once in every position, and returns the exact
// score of those answers against optimal play, as the mean of both seats.
func againstOptimal(t testing.TB, spec string) float64 {
	game, err := games.New().Open("pig", nil)
	if err != nil {
		t.Fatal(err)
	}
	player, err := agents.New(spec, game.Rules, agents.Options{Dir: "../.."})
	if err != nil {
		t.Fatal(err)
	}
	agent := player.New()
	defer agent.Close()
	if err := agent.Start(t.Context(), agents.Seating{Game: game, Seed: env.ParseSeed("exact")}); err != nil {
		t.Fatal(err)
	}
	answers := tabulate(func(own, their, total int) float32 {
		choice, err := agent.Act(t.Context(), agents.Decision{View: pig.Position(own, their, total)})
		if err != nil {
			t.Fatal(err)
		}
		if choice.Action == "roll" || choice.Action == "" && choice.Entry == 0 {
			return 1
		}
		return 0
	})
	first, second := solve(&contender{policy: answers}, named("optimal"))
	return (first + second) / 2
}

func TestScriptIsCloseToOptimal(t *testing.T) {
	// Always holding at 25 scores 47.9%.
	if score := againstOptimal(t, "scripted"); score < 0.485 || score > 0.5 {
		t.Errorf("the script scores %.2f%%", 100*score)
	}
}

// BenchmarkAgent gives an agent's exact score against optimal play.
func BenchmarkAgent(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(100*againstOptimal(b, cmp.Or(os.Getenv("SANDTABLE_AGENT"), "neural:sims=0")), "%score")
	}
}
