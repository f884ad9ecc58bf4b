package web

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// offer replaces the opponents in Connect Four by quick ones with known ratings.
func (s *site) offer(opponents ...opponent) {
	s.opponents["connect4"] = func() []opponent { return opponents }
}

func TestGamesAgainstRatedOpponentsGiveARatingOnTheScriptsScale(t *testing.T) {
	s := newSite(t)
	s.offer(opponent{ID: Strongest, Timed: true, Elo: new(300.0), spec: "mcts:threads=1"}, opponent{ID: "level", Elo: new(300.0), spec: "random"})
	lost := s.begin("connect4/empty-board", Person, "")
	if lost.do("resign", ""); !strings.Contains(lost.Rating, "at most +300, with scripted at zero") {
		t.Errorf("after a loss to the default opponent: %q", lost.Rating)
	}
	won := s.begin("connect4/empty-board", Person, "level")
	b := must(s.liveGame(won.id()))
	b.referee.Forfeit(1, new(env.Forfeit))
	must(b.commit(t.Context(), cursor{}))
	if !strings.Contains(b.Rating, "is +300 ± ") || !strings.Contains(b.Rating, "scored 1 of 2") {
		t.Errorf("after a win too: %q", b.Rating)
	}
	levels := ask[leagueView](s, "league", nil).Levels
	ann := slices.IndexFunc(levels, func(r levelRow) bool { return r.Name == "Ann" })
	if len(levels) != 2 || ann < 0 || math.Round(levels[ann].Elo) != 300 || levels[ann].Scored != "scored 1 of 2" {
		t.Errorf("the league's page has %+v", levels)
	}
}

func TestTheLevelsAreOfferedBelowTheTimedOpponent(t *testing.T) {
	var names []string
	for _, o := range ask[lobby](newSite(t), "lobby/pig", nil).Opponents {
		names = append(names, o.Name)
	}
	if got := strings.Join(names, ", "); !strings.HasPrefix(got, "Matched to you: Level 1, Strongest, Level 5, Level 4, Level 3, Level 2, Level 1") {
		t.Error(got)
	}
}
