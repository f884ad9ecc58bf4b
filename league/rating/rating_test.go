package rating

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func finite(xs ...float64) bool {
	return !slices.ContainsFunc(xs, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// count is mostly zero or small, which makes perfect scores, and now and then huge.
var count = rapid.SampledFrom([]int{0, 0, 0, 0, 0, 1, 1, 2, 7, 1_000_000})

func drawPairs(t *rapid.T) Pairs { return Pairs(rapid.SliceOfN(count, 5, 5).Draw(t, "pairs")) }

func TestPairsAreFiniteAndSymmetric(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawPairs(t)
		mirror := Pairs{p[4], p[3], p[2], p[1], p[0]}
		normalised := rapid.Bool().Draw(t, "normalised")
		test := SPRT{Elo0: rapid.Float64Range(-200, 0).Draw(t, "elo0"), Elo1: rapid.Float64Range(1, 200).Draw(t, "elo1"), Normalised: normalised}
		reverse := SPRT{Elo0: -test.Elo1, Elo1: -test.Elo0, Normalised: normalised}
		elo, llr := (Sample{Pairs: p}).Elo(), test.LLR(p)
		if !finite(elo.Value, elo.Error, (Sample{Pairs: p}).NormalisedElo().Value, (Sample{Pairs: p}).Superiority(), llr) || elo.Error <= 0 {
			t.Fatalf("Elo %v, LLR %v", elo, llr)
		}
		if math.Abs(elo.Value+(Sample{Pairs: mirror}).Elo().Value) > 1e-4 || math.Abs(llr+reverse.LLR(mirror)) > 1e-3*(1+math.Abs(llr)) {
			t.Fatalf("Elo %v and LLR %v, but from the other side %v and %v", elo, llr, (Sample{Pairs: mirror}).Elo(), reverse.LLR(mirror))
		}
	})
}

func TestFitSolvesTheLikelihoodEquations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players := rapid.IntRange(2, 8).Draw(t, "players")
		var meetings []Meeting
		everyone := make([]int, players)
		for a := range players {
			everyone[a] = a
			for b := range a {
				if m := (Meeting{A: a, B: b, Pairs: drawPairs(t)}); m.Games() > 0 && rapid.Bool().Draw(t, "met") {
					meetings = append(meetings, m)
				}
			}
		}
		r := Fit(players, meetings, rapid.IntRange(Mean, players-1).Draw(t, "anchor"))
		surplus, games := make([]float64, players), make([]float64, players)
		for _, m := range meetings {
			if p, ok := r.Superiority(m.A, m.B); !ok || !finite(p) {
				t.Fatalf("the superiority of %d over %d is %v, %v", m.A, m.B, p, ok)
			}
			if a, b := r.Elo[m.A], r.Elo[m.B]; a.Bound == "" && b.Bound == "" {
				miss := m.Points() - float64(m.Games())*logistic((a.Value-b.Value)/eloPerLogit)
				surplus[m.A], surplus[m.B] = surplus[m.A]+miss, surplus[m.B]-miss
				games[m.A], games[m.B] = games[m.A]+float64(m.Games()), games[m.B]+float64(m.Games())
			}
		}
		for i, elo := range r.Elo {
			if !finite(elo.Value, elo.Error) || math.Abs(surplus[i]) > 1e-5*games[i] {
				t.Fatalf("player %d has %v, and %v points more than expected", i, elo, surplus[i])
			}
		}
		for _, pairing := range Ladder(players, meetings, everyone) {
			if pairing[0] == pairing[1] {
				t.Fatalf("the ladder pairs %v", pairing)
			}
		}
	})
}

func singles(a, b, wins, draws, losses int) Meeting {
	return Meeting{A: a, B: b, Singles: [3]int{losses, draws, wins}}
}

func TestPerfectScoresAreBounds(t *testing.T) {
	// Player 0 beats 1 three to one. Players 2 and 4 never lose, and 3 never scores.
	meetings := []Meeting{singles(0, 1, 30, 0, 10), singles(2, 0, 50, 0, 0), singles(3, 1, 0, 0, 5), singles(4, 3, 5, 0, 0)}
	elo := Fit(5, meetings, 1).Elo
	var bounds []Bound
	for _, e := range elo {
		bounds = append(bounds, e.Bound)
	}
	if want := []Bound{"", "", AtLeast, AtMost, Loose}; !slices.Equal(bounds, want) {
		t.Errorf("the bounds are %q, want %q", bounds, want)
	}
	if got, want := elo[0].Value, 400*math.Log10(3); math.Abs(got-want) > 0.01 {
		t.Errorf("the sweeps moved an ordinary rating to %v from %v", got, want)
	}
	if got, want := elo[2].Value-elo[0].Value, 400*math.Log10(49.5/0.5); math.Abs(got-want) > 0.01 {
		t.Errorf("50 wins give a lead of %v, want %v", got, want)
	}
}

func TestGroupsThatNeverMet(t *testing.T) {
	r := Fit(5, []Meeting{singles(0, 3, 3, 0, 1), singles(1, 4, 0, 10, 0)}, 3)
	if want := [][]int{{0, 3}, {1, 4}, {2}}; !reflect.DeepEqual(r.Groups, want) {
		t.Errorf("the groups are %v, want %v", r.Groups, want)
	}
	if _, ok := r.Superiority(0, 1); ok {
		t.Error("there is a likelihood of superiority between groups")
	}
	if drawn := r.Elo[1]; drawn.Value != 0 || drawn.Error < 10 {
		t.Errorf("ten draws give %v, want 0 with some doubt", drawn)
	}
}

func TestCircles(t *testing.T) {
	circle := []Meeting{singles(0, 1, 30, 0, 10), singles(1, 2, 30, 0, 10), singles(2, 3, 30, 0, 10), singles(0, 3, 10, 0, 30)}
	if got, want := Circles(5, circle), [][]int{{0, 1, 2, 3}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	alarms := 0
	for trial := range 200 {
		s := newTournament(worlds[trial%len(worlds)], rand.New(rand.NewPCG(4, uint64(trial))), 20, 0).roundRobin(20)
		alarms += min(1, len(Circles(20, s.meetings)))
	}
	if alarms > 10 {
		t.Errorf("equal players showed a circle in %d of 200 trials", alarms)
	}
}

// lastPlayerGames counts the games of the player with the highest number.
func (s *tournament) lastPlayerGames() (games int) {
	for _, m := range s.meetings {
		if m.B == len(s.elo)-1 {
			games += m.Games()
		}
	}
	return games
}

func TestLadderFavoursANewcomer(t *testing.T) {
	s := newTournament(world{}, rand.New(rand.NewPCG(6, 0)), 6, 200).roundRobin(1000)
	s.elo = append(s.elo, 0)
	if games := s.ladder(1500).lastPlayerGames(); games < 1500 {
		t.Errorf("the newcomer played %d of 3000 games", games)
	}
}

func TestLadderGivesAnOutsiderItsTurnsAndLittleMore(t *testing.T) {
	// Two equals can never be told apart, and the third has nothing left to prove.
	const ladders = 6
	games := 0
	for seed := range uint64(ladders) {
		s := newTournament(world{}, rand.New(rand.NewPCG(5, seed)), 3, 0)
		s.elo[2] = -2000
		games += s.ladder(1500).lastPlayerGames() / ladders
	}
	if games < 3000/rotaPeriod/3 || games > 1000 {
		t.Errorf("the outsider played %d of 3000 games", games)
	}
}
