//go:build cgo

package league

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/report"
)

func TestKnockout(t *testing.T) {
	s := newLeague(t, "random", "random", "mcts:sims=200", "random", "random")
	check(play(t.Context(), poolOf(s, "connect4"), Run{Games: 80}))
	final := testPool{must(s.OpenSeason(openGame("connect4"), bot.Clock{}, "final")), s}
	run := Run{Schedule: Knockout, TieGames: 6, Workers: 1}

	ctx, cancel := context.WithCancel(t.Context())
	interrupted := run
	interrupted.Progress = func(int) { cancel() }
	if err := play(ctx, final, interrupted); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	check(play(t.Context(), final, run))
	table := must(final.Table(""))
	bracket, games, byes := table.Knockout, 0, 0
	for _, round := range bracket.Rounds {
		for _, tie := range round.Ties {
			games += len(tie.Games)
			if tie.Note == "bye" {
				byes++
			} else if len(tie.Games) < 6 || tie.Points[0]+tie.Points[1] != float64(len(tie.Games)) {
				t.Errorf("a tie is %+v", tie)
			}
		}
	}
	if first := bracket.Rounds[0].Ties[0]; first.Players[0] != "c" || bracket.Winner != "c" || byes != 3 || games != table.Games {
		t.Errorf("with %d games stored:\n%s", table.Games, bracket)
	}
	check(play(t.Context(), final, run))
	if again := must(final.Table("")); !reflect.DeepEqual(again, table) {
		t.Errorf("a finished knockout went on:\n%s", again)
	}
	if ladder := must(s.FindPool("connect4")); ladder.Games != 80 || must(s.FindSeason("connect4", "Final")).Games != games {
		t.Errorf("the season's games are not apart: the ladder has %d", ladder.Games)
	}

	must(s.Strike("c"))
	check(play(t.Context(), final, run))
	if winner := must(final.Table("")).Knockout.Winner; winner == "c" || winner == "" {
		t.Errorf("without c, the winner is %q", winner)
	}
}

func TestALevelTieGoesOnAndThenToTheHigherSeed(t *testing.T) {
	draw := report.Draw{Seeds: []string{"a", "b"}, TieGames: 2}
	var games []report.TieGame
	for len(draw.Bracket(games).Open()) > 0 {
		games = append(games, report.TieGame{Players: [2]string{"b", "a"}, Score: 0.5})
	}
	if winner := draw.Bracket(games).Winner; winner != "a" || len(games) != 22 {
		t.Errorf("%q wins after %d draws", winner, len(games))
	}
	games[3].Score = 1
	if tie := draw.Bracket(games).Rounds[0].Ties[0]; tie.Winner != "b" || len(tie.Games) != 4 {
		t.Errorf("after a win in the fourth game the tie is %+v", tie)
	}
}

func TestStrikingIsAsIfTheGamesWereNeverPlayed(t *testing.T) {
	s := newLeague(t, "random", "scripted", "random")
	p := poolOf(s, "pig")
	check(play(t.Context(), p, Run{Games: 20, Between: []string{"a", "b"}}))
	honest := must(p.Table(""))
	check(play(t.Context(), p, Run{Games: 60, Schedule: Gauntlet, Challenger: "c"}))
	all := exported(p)

	must(s.Strike("C"))
	struck := must(p.Table(""))
	if !reflect.DeepEqual(struck.Entrants, honest.Entrants[:2]) || !reflect.DeepEqual(struck.Balance, honest.Balance) ||
		must(s.FindPool("pig")).Games != 20 || len(must(p.Latest(0, 99))) != 20 {
		t.Errorf("with c struck the table is\n%s\nand without its games it was\n%s", struck, honest)
	}
	must(s.Reinstate("c"))
	if exported(p) != all {
		t.Error("reinstating did not bring everything back")
	}
	_, err := s.Reinstate("c")
	wantError(t, err, "no struck entrant")

	must(s.Strike("c"))
	check(play(t.Context(), p, Run{Games: 4, More: true}))
	wantGames(t, p, map[string]int{"a": 24, "b": 24})
}

func TestFewBotsAreRestartedInALargeRound(t *testing.T) {
	starts := 0
	player := &agents.Player{Clocked: true, New: func() agents.Agent {
		starts++
		return must(agents.New("random", openGame("pig").Rules, agents.Options{})).New()
	}}
	bots, places := make([]*contestant, 20), make([]int, 20)
	for i := range bots {
		bots[i], places[i] = &contestant{player: player}, i
	}
	var fixtures []fixture
	for _, p := range allPairings(places) {
		fixtures = append(fixtures, fixture{seats: [2]*contestant{bots[p[0]], bots[p[1]]}})
	}
	count := func(slow bool) int {
		starts = 0
		var cache agentCache
		for _, f := range fixtures {
			for _, c := range f.seats {
				cache.lend(c).New().(*cachedAgent).slow = slow
			}
		}
		return starts
	}
	plain, slow := count(false), count(true)
	groupByBots(fixtures, bots)
	if grouped := count(false); slow != len(bots) || 3*grouped > plain {
		t.Errorf("%d pairings start %d bots in turn, %d if grouped, and %d if they are slow", len(fixtures), plain, grouped, slow)
	}
}
