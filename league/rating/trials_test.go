package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

// trials returns how many seeded trials to run: many if SANDTABLE_TRIALS is set.
func trials(few, many int) int {
	if os.Getenv("SANDTABLE_TRIALS") != "" {
		return many
	}
	return few
}

// A world makes up the results of pairs.
type world struct {
	// draws is their share between equals.
	draws float64
	// echo is the chance that a pair's second game has the luck of its first. If it
	// is negative, that luck stays with the seat instead of the player.
	echo float64
}

var worlds = []world{{0, 0}, {0.5, 0}, {0, 0.6}, {0.5, 0.6}, {0, -0.6}, {0.5, -0.6}}

func (w world) String() string { return fmt.Sprintf("draws=%v,echo=%v", w.draws, w.echo) }

// pair returns the half-points of a player with a lead in Elo.
func (w world) pair(rng *rand.Rand, lead float64) (halfPoints int) {
	score := logistic(lead / eloPerLogit)
	draws := w.draws * 4 * score * (1 - score)
	luck := [2]float64{rng.Float64(), rng.Float64()}
	if x := rng.Float64(); x < w.echo {
		luck[1] = luck[0]
	} else if x < -w.echo {
		luck[1] = 1 - luck[0]
	}
	for _, x := range luck {
		if x < score-draws/2 {
			halfPoints += 2
		} else if x < score+draws/2 {
			halfPoints++
		}
	}
	return halfPoints
}

// A tournament is players with true ratings, and their results so far.
type tournament struct {
	world
	rng      *rand.Rand
	elo      []float64
	meetings []Meeting
	places   map[[2]int]int
}

// newTournament spreads players evenly over a range, in a random order.
func newTournament(w world, rng *rand.Rand, players int, spread float64) *tournament {
	s := &tournament{world: w, rng: rng, places: map[[2]int]int{}}
	for _, rank := range rng.Perm(players) {
		s.elo = append(s.elo, spread*(float64(rank)/float64(players-1)-0.5))
	}
	return s
}

func (s *tournament) play(a, b int) {
	a, b = min(a, b), max(a, b)
	place, ok := s.places[[2]int{a, b}]
	if !ok {
		place, s.places[[2]int{a, b}] = len(s.meetings), len(s.meetings)
		s.meetings = append(s.meetings, Meeting{A: a, B: b})
	}
	s.meetings[place].Pairs[s.pair(s.rng, s.elo[a]-s.elo[b])]++
}

func (s *tournament) roundRobin(rounds int) *tournament {
	for range rounds {
		for a := range s.elo {
			for b := range a {
				s.play(a, b)
			}
		}
	}
	return s
}

func (s *tournament) ladder(pairs int) *tournament {
	everyone := make([]int, len(s.elo))
	for i := range everyone {
		everyone[i] = i
	}
	for pairs > 0 {
		round := Ladder(len(everyone), s.meetings, everyone)
		for _, pairing := range round[:min(len(round), pairs)] {
			s.play(pairing[0], pairing[1])
		}
		pairs -= len(round)
	}
	return s
}

// held returns the share of players whose interval holds their true rating.
func (s *tournament) held(anchor int) float64 {
	zero, held, rated := 0.0, 0.0, 0.0
	if anchor != Mean {
		zero = s.elo[anchor]
	}
	for i, elo := range Fit(len(s.elo), s.meetings, anchor).Elo {
		if i == anchor {
			continue
		}
		if rated++; math.Abs(elo.Value-(s.elo[i]-zero)) <= elo.Error {
			held++
		}
	}
	return held / rated
}

// misordered counts the pairs of players that the fit puts the wrong way round, and a tie as half.
func (s *tournament) misordered() (count float64) {
	fitted := Fit(len(s.elo), s.meetings, Mean).Elo
	for a := range s.elo {
		for b := range a {
			if lead := fitted[a].Value - fitted[b].Value; math.Abs(lead) < 0.01 {
				count += 0.5
			} else if lead*(s.elo[a]-s.elo[b]) < 0 {
				count++
			}
		}
	}
	return count
}

func TestTrialsIntervalsHoldTheTruth(t *testing.T) {
	designs := []struct {
		name string
		held func(w world, rng *rand.Rand) float64
	}{
		{"match of 200 games", func(w world, rng *rand.Rand) float64 {
			var pairs Pairs
			for range 100 {
				pairs[w.pair(rng, 60)]++
			}
			if elo := (Sample{Pairs: pairs}).Elo(); math.Abs(elo.Value-60) > elo.Error {
				return 0
			}
			return 1
		}},
		{"2 entrants, 200 games", func(w world, rng *rand.Rand) float64 { return newTournament(w, rng, 2, 60).roundRobin(100).held(0) }},
		{"4 entrants, 240 games", func(w world, rng *rand.Rand) float64 { return newTournament(w, rng, 4, 300).roundRobin(20).held(0) }},
		{"10 entrants, 270 games", func(w world, rng *rand.Rand) float64 { return newTournament(w, rng, 10, 400).roundRobin(3).held(Mean) }},
	}
	n := trials(300, 2000)
	// Few trials are allowed their own noise.
	slack := 0.02 * math.Sqrt(2000/float64(n))
	for _, design := range designs {
		for i, w := range worlds {
			rng, held := rand.New(rand.NewPCG(1, uint64(i))), 0.0
			for range n {
				held += design.held(w, rng) / float64(n)
			}
			t.Logf("%s, %v: %.1f%% of %d trials", design.name, w, 100*held, n)
			// Errors that reach the farther end of an interval hold a little more than they must.
			if held < 0.95-slack || held > 0.97+slack {
				t.Errorf("%s, %v: the intervals held %.1f%% of the time", design.name, w, 100*held)
			}
		}
	}
}

func TestTrialsSPRTKeepsItsErrorRates(t *testing.T) {
	test := SPRT{Elo0: 0, Elo1: 30, Alpha: 0.05, Beta: 0.05}
	n := trials(40, 2000)
	for truth, wrong := range map[float64]Verdict{test.Elo0: AcceptH1, test.Elo1: AcceptH0} {
		total := 0
		for i, w := range worlds {
			rng, mistakes := rand.New(rand.NewPCG(2, uint64(i))), 0
			for range n {
				var pairs Pairs
				verdict := Undecided
				for verdict == Undecided {
					pairs[w.pair(rng, truth)]++
					verdict = test.Verdict(test.LLR(pairs))
				}
				if verdict == wrong {
					mistakes++
				}
			}
			t.Logf("a true lead of %v, %v: wrong in %.1f%% of %d trials", truth, w, 100*float64(mistakes)/float64(n), n)
			total += mistakes
		}
		all := float64(n * len(worlds))
		if rate := float64(total) / all; rate > 0.05+2.5*math.Sqrt(0.05*0.95/all) {
			t.Errorf("with a true lead of %v, the test was wrong %.1f%% of the time", truth, 100*rate)
		}
	}
}

func TestTrialsLadderRanksWithAQuarterFewerGames(t *testing.T) {
	const players, pairings = 20, 190
	lengths, n := []int{2}, trials(60, 300)
	if n > 60 {
		lengths = []int{2, 4, 8, 16}
	}
	for _, rounds := range lengths {
		var robin, ladder, held float64
		for trial := range n {
			w, rng := worlds[trial%len(worlds)], rand.New(rand.NewPCG(3, uint64(trial)))
			robin += newTournament(w, rng, players, 600).roundRobin(rounds).misordered() / float64(n)
			climbed := newTournament(w, rng, players, 600).ladder(rounds * pairings * 3 / 4)
			ladder += climbed.misordered() / float64(n)
			held += climbed.held(Mean) / float64(n)
		}
		t.Logf("out of order in %d trials: %.2f after %d games of round robin, %.2f after %d of the ladder, whose intervals held %.1f%%",
			n, robin, 2*rounds*pairings, ladder, 2*rounds*pairings*3/4, 100*held)
		// Few trials are allowed their own noise.
		if ladder > robin*(1+0.1*(1-float64(n)/300)) {
			t.Error("the ladder ranks worse")
		}
	}
}
