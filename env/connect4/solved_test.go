package connect4_test

import (
	"cmp"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// A solved position has the exact score of each column with room, by action text.
type solved struct {
	moves  string
	state  env.State
	best   int
	scores map[string]int
}

func readSolved(t testing.TB, set string) (env.Game, []solved) {
	folder := os.Getenv("SANDTABLE_REFERENCE")
	if folder == "" {
		t.Skip("SANDTABLE_REFERENCE is not set")
	}
	game, err := games.New().Open("connect4", nil)
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(filepath.Join(folder, "connect4-"+set+".csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	var positions []solved
	for _, row := range rows[1:] {
		p := solved{moves: row[1], state: game.Scenario.Start(), best: -99, scores: map[string]int{}}
		for _, move := range p.moves {
			if err := p.state.Play(string(move), nil, nil); err != nil {
				t.Fatalf("%s: %v", p.moves, err)
			}
		}
		for column, text := range row[3:] {
			if score, err := strconv.Atoi(text); err == nil {
				p.scores[strconv.Itoa(column+1)], p.best = score, max(p.best, score)
			}
		}
		positions = append(positions, p)
	}
	return game, positions
}

// A column has a score if it has room, and the lowest possible if the reply can win at once.
func TestRulesAgreeWithSolvedPositions(t *testing.T) {
	_, easy := readSolved(t, "easy")
	_, hard := readSolved(t, "hard")
	for _, p := range slices.Concat(easy, hard) {
		if p.state.Menu() != len(p.scores) {
			t.Fatalf("%s has a menu of %d, and the scores %v", p.moves, p.state.Menu(), p.scores)
		}
		for entry := range p.state.Menu() {
			next, loses := p.state.Copy(nil), false
			next.Step(entry, nil, nil)
			for reply := range next.Menu() {
				last := next.Copy(nil)
				last.Step(reply, nil, nil)
				loses = loses || last.Seat() == env.Nobody && last.Result().Scores[p.state.Seat()] == 0
			}
			if score, ok := p.scores[p.state.Text(entry)]; !ok || loses != (score == -(42-len(p.moves))/2) {
				t.Errorf("%s, then %s: the score is %d, and losing at once is %v", p.moves, p.state.Text(entry), score, loses)
			}
		}
	}
}

// BenchmarkAgent gives an agent's share of right moves, with another seed in each iteration.
func BenchmarkAgent(b *testing.B) {
	for _, set := range []string{"easy", "hard"} {
		b.Run(set, func(b *testing.B) {
			game, positions := readSolved(b, set)
			spec := cmp.Or(os.Getenv("SANDTABLE_AGENT"), "neural:sims=0")
			player, err := agents.New(spec, game.Rules, agents.Options{Dir: "../.."})
			if err != nil {
				b.Fatal(err)
			}
			right, seeds := 0, 0
			for b.Loop() {
				seeds++
				right += countRight(b, game, player, positions, env.ParseSeed(strconv.Itoa(seeds)))
			}
			b.ReportMetric(100*float64(right)/float64(seeds*len(positions)), "%right")
		})
	}
}

// countRight counts the positions in which the player's move keeps the sign of the best score.
func countRight(t testing.TB, game env.Game, player *agents.Player, positions []solved, seed env.Seed) (right int) {
	agent := player.New()
	defer agent.Close()
	for i, p := range positions {
		if err := agent.Start(t.Context(), agents.Seating{Game: game, Seat: p.state.Seat(), Seed: seed.Derive("position", i)}); err != nil {
			t.Fatal(err)
		}
		choice, err := agent.Act(t.Context(), agents.Decision{View: p.state.Copy(nil)})
		if err != nil {
			t.Fatal(err)
		}
		score, legal := p.scores[cmp.Or(choice.Action, p.state.Text(choice.Entry))]
		if legal && cmp.Compare(score, 0) == cmp.Compare(p.best, 0) {
			right++
		}
	}
	return right
}
