package blitzkrieg

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
)

func TestC11AMarkerForEachDetachmentOfTroops(t *testing.T) {
	r := throughObjectives(t, "", rifles, list(rifles, tanks, heavy, planes), 6, 1, 1, 1, 1)
	r.play("marker 100,60")
	r.refuses("C4", "marker 101,60")
	r.play("marker 120,60")
	r.awaits(rules.Defender, rules.AskFortify)
}

func TestC11AMarkerLiesWhereItsDetachmentCanGo(t *testing.T) {
	const house = "terrain: {kind: building, at: [120, 30], size: [20, 20]}"
	r := throughObjectives(t, house, rifles, list(tanks, rifles), 6, 6, 1)
	r.play("marker 120,30")
	r.refuses("C11", "marker 125,30")
	r.play("marker 100,90")
	r.refuses("C11", "trench 100,90 90 10")
	r.play("pass")
	r.refuses("C11", "hide D1 M1", "hide D2 M2")
	for _, text := range []string{"hide D1 M2", "hide D2 M1", "pass"} {
		r.play(text)
	}
	for world := range worlds(r, 200) {
		same(t, "tanks in the building in "+world, strings.HasPrefix(world, "[0"), false)
	}
}

func TestC11AnEnemyWithin15cmForcesAReveal(t *testing.T) {
	r := skirmish(t, "", tanks, list(rifles, rifles)).file("A1", 70, 60).conceal("D1", 100, 60).conceal("", 150, 60).in(rules.Moving, rules.Attacker)
	r.Markers[0].Blast = 2
	r.do("move A1 1:90,60 2:90,63")
	about(t, "the unit that comes near", r.unit("A1", 1).At, pt(85, 60))
	r.awaits(rules.Defender, rules.AskReveal)
	r.refuses("C11", "pass", "reveal M2", "reveal M1 1:101,60 2:103,60 3:105,60 4:107,60",
		"reveal M1 1:100,60 2:99,63 3:105,60 4:107,60", "reveal M1 1:100,60 2:103,60 3:105,60 4:116,60")
	r.do("reveal M1 overwatch 1:103,60 2:100,60 3:105,60 4:115,60", 3)
	same(t, "the detachment", fmt.Sprint(r.det("D1").Blast, rules.OrderNames[r.det("D1").Order]), "2overwatch")
	r.awaits(rules.Attacker, rules.AskMove)
	r.refuses("C3", "move A1 1:85,66")
	r.do("move A1 1:85,55.1 2:88,63")
}

func TestC11HiddenUnitsCannotAct(t *testing.T) {
	r := skirmish(t, "", company, rifles).file("A1", 80, 50).conceal("D1", 100, 60).in(rules.Shooting, rules.Defender)
	r.refuses("C5", "shoot D1 A1")
	r.do("pass")
	r.refuses("C5", "shoot A1 D1")
	r.refuses("C11", "reveal M1")
	r.do("shoot A1 M1")
	same(t, "Blast markers", r.Markers[0].Blast, 1)
	r.do("reveal M1")
	same(t, "no losses", r.alive("D1"), 4)
	r.allows("shoot D1 A1")
}

func TestC11RevealsAreOfferedForDummiesToo(t *testing.T) {
	r := skirmish(t, "", tanks, rifles).file("A1", 60, 60).conceal("", 100, 60).in(rules.GivingOrders, rules.Attacker)
	r.awaits(rules.Defender, rules.AskOrders)
	r.play("pass", 1)
	r.awaits(rules.Defender, rules.AskOffer)
	r.play("pass")
	r.play("first")
	r.play("move A1 1:75,60")
	r.awaits(rules.Defender, rules.AskOffer)
	r.refuses("C11", "reveal M1 overwatch")
	r.do("reveal M1")
	same(t, "a trap", r.Trap, rules.None)
}

func TestC11Dummies(t *testing.T) {
	tripped := func(roll int) *rig {
		r := skirmish(t, "", skimmers, rifles).file("A1", 80, 60).conceal("", 100, 60).in(rules.Moving, rules.Attacker)
		r.do("move A1 1:90,60")
		r.do("reveal M1", roll)
		return r
	}
	tripped(3).awaits(rules.Attacker, rules.AskMove)
	for roll, want := range map[int]rules.Place{1: rules.Standing, 2: rules.Lost} {
		r := tripped(4)
		r.do("trap", roll)
		same(t, fmt.Sprint("a booby trap on ", roll), r.State.Units[0].Place, want)
	}
	r := tripped(4)
	r.refuses("C11", "minefield 100,60 90 16", "minefield 90,60 90 15")
	r.do("minefield 100,60 90 15")
	r.do("move A1 1:100,60;100,55;105,55 2:110,63 3:110,75", 4, 5)
	same(t, "mines", [3]rules.Place{r.State.Units[0].Place, r.State.Units[1].Place, r.State.Units[2].Place}, [3]rules.Place{rules.Standing, rules.Lost, rules.Standing})
}

func TestC11ATrapThatEndsOneRetreatLeavesTheNextToBeMade(t *testing.T) {
	r := skirmish(t, "", list(rifles, rifles), rifles).file("A1", 80, 60).file("A2", 20, 20).conceal("", 100, 60)
	r.with(func() {
		for u := 1; u < 4; u++ {
			r.Lose(u, "", rules.None)
		}
		r.Rout(0)
		r.Rout(1)
	})
	r.in(rules.Firefights, rules.Attacker).do("move A1 1:90,60 more")
	r.do("reveal M1", 4)
	r.do("trap", 6)
	r.awaits(rules.Attacker, rules.AskRetreat)
}

// stream returns all that the Attacker can get from a state.
func stream(s *state) string {
	view := s.Copy(nil).(*state)
	view.Hide(rules.Attacker)
	shown := []any{view.View()}
	if s.ToPlay == rules.Attacker {
		var obs env.Observation
		view.Observe(&obs)
		shown = append(shown, obs, view.Hash(), s.Hash(), s.MenuTerms(nil), s.EvaluationTerms(nil))
		texts := []string{"shoot A1 M1", "shoot A1 M2", "shoot A1 D1", "shoot A1 D2", "charge A1 D1", "reveal M1", "move A1 1:100,60"}
		for entry := range view.Menu() {
			texts = append(texts, view.Text(entry), s.Text(entry))
		}
		for _, text := range texts {
			shown = append(shown, env.Try(view, text), s.Odds(text))
		}
	}
	world := view.Clone()
	world.Sample(rand.New(rand.NewPCG(1, 1)))
	text, _ := json.Marshal(append(shown, world.View()))
	return string(text)
}

// heard returns what the Attacker is told of a step.
func heard(t *testing.T, s *state, text string, seed uint64) (news []string) {
	t.Helper()
	log, dice := new(env.Log), env.RandomDice(rand.New(rand.NewPCG(seed, 7)))
	if err := s.Play(text, dice, log); err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	for _, e := range log.Events {
		if e.SeenBy(rules.Attacker) {
			news = append(news, e.Text)
		}
	}
	// The next die shows whether the step rolled as many.
	return append(news, fmt.Sprint(dice.Roll(1000, "next")))
}

// TestSecretsDoNotShow plays pairs of games that differ in what is hidden and
// where, until a reveal or an arrival tells them apart by right.
func TestSecretsDoNotShow(t *testing.T) {
	compared := 0
	for seed := range uint64(10) {
		var pair [2]*rig
		for i, secrets := range []struct {
			rolls []int
			steps []string
		}{
			{[]int{6, 1, 1, 1}, []string{"hide D1 M1", "pass"}},
			{cond.If(seed%2 == 0, []int{1, 6, 6, 1}, []int{6, 1, 1, 1}), cond.If(seed%2 == 0, []string{"hide D3 M1", "hide D2 M2", "pass"}, []string{"hide D1 M2", "pass"})},
		} {
			pair[i] = throughObjectives(t, "", list(tanks, skimmers), list(rifles, tanks, guards), secrets.rolls...)
			for _, text := range slices.Concat([]string{"marker 65,60", "marker 100,60", "marker 60,90", "trench 60,90 90 20", "pass"}, secrets.steps) {
				same(t, "private", pair[i].Private(), strings.HasPrefix(text, "hide") || pair[i].Stage == rules.Hiding)
				pair[i].play(text)
			}
		}
		rng := rand.New(rand.NewPCG(seed, 0))
		for a, b := pair[0].state, pair[1].state; a.ToPlay != env.Nobody; compared++ {
			if x, y := stream(a), stream(b); x != y || a.ToPlay != b.ToPlay || (a.Menu() > 1) != (b.Menu() > 1) && a.Ask != rules.AskReveal {
				t.Fatalf("seed %d: the Attacker can tell the games apart:\n%s\n%s", seed, x, y)
			}
			text := a.Text(cond.If(a.ToPlay == rules.Attacker || a.Ask == rules.AskEntry, rng.IntN(a.Menu()), 0))
			step := rng.Uint64()
			if x, y := heard(t, a, text, step), heard(t, b, text, step); !slices.Equal(x, y) {
				if news := fmt.Sprint(x, y); !strings.Contains(news, "arrives") && !strings.HasPrefix(text, "reveal") {
					t.Fatalf("seed %d: %q tells %q in one game and %q in the other", seed, text, x, y)
				}
				break
			}
		}
	}
	if compared < 150 {
		t.Errorf("only %d positions were compared", compared)
	}
}

// worlds counts how often each arrangement of lairs is sampled for the Attacker.
func worlds(r *rig, samples int) map[string]int {
	view, rng, counts := r.Clone(), rand.New(rand.NewPCG(3, 4)), map[string]int{}
	view.Hide(rules.Attacker)
	for range samples {
		world := view.Clone()
		world.Sample(rng)
		var lairs []int16
		for _, d := range world.Detachments[r.Sides[rules.Defender].First:r.Sides[rules.Defender].End] {
			lairs = append(lairs, d.HiddenUnder)
		}
		counts[fmt.Sprint(lairs)]++
	}
	return counts
}

func TestSampledWorldsFitWhatWasSeen(t *testing.T) {
	start := func() *rig {
		return skirmish(t, "", rifles, list(rifles, rifles)).conceal("D1", 100, 60).conceal("", 120, 60).in(rules.GivingOrders, rules.Attacker)
	}
	const samples = 3600
	// One detachment is hidden 35 times in 36, and both once.
	counts := worlds(start(), samples)
	same(t, "worlds", len(counts), 6)
	for world, want := range map[string]float64{"[0 -1]": 875, "[1 -1]": 875, "[-1 0]": 875, "[-1 1]": 875, "[0 1]": 50, "[1 0]": 50} {
		if math.Abs(float64(counts[world])-want) > 4*math.Sqrt(want) {
			t.Errorf("%s is drawn %d times, want about %v", world, counts[world], want)
		}
	}

	r := start()
	r.Markers[1].Up, r.Markers[1].Dummy = false, true
	counts = worlds(r, 200)
	same(t, "after a dummy is found", counts["[0 -1]"]+counts["[-1 0]"], 200)

	r = start()
	r.Turn = 2
	r.with(func() { r.RollReserves(rules.Defender) }, 1, 1, 1)
	counts = worlds(r, 200)
	same(t, "after an arrival", counts["[0 -1]"]+counts["[1 -1]"], 200)

	r = start()
	r.Turn, r.det("D2").HiddenUnder = 2, 1
	r.with(func() { r.RollReserves(rules.Defender) }, 1, 1, 1)
	counts = worlds(r, 200)
	same(t, "after a turn without arrivals", counts["[0 1]"]+counts["[1 0]"], 200)
}
