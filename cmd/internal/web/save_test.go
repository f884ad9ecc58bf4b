package web

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

func (s *site) ratedGames() (games int) {
	for _, pool := range must(s.League.Pools()) {
		games += pool.Games
	}
	return games
}

// breakSaving makes a game's saves fail until mend is called, which puts its last file back.
func (m *match) breakSaving() (mend func()) {
	path := m.savePath(m.id())
	if err := errors.Join(os.Rename(path, path+".aside"), os.Mkdir(path, 0o700)); err != nil {
		m.t.Fatal(err)
	}
	return func() {
		if err := errors.Join(os.Remove(path), os.Rename(path+".aside", path)); err != nil {
			m.t.Fatal(err)
		}
	}
}

func TestAGameIsRatedOnceAfterAFailedSave(t *testing.T) {
	for _, restart := range []bool{false, true} {
		m := newSite(t).begin("connect4/empty-board", Person, "scripted")
		mend := m.breakSaving()
		if m.do("resign", ""); !strings.Contains(m.Notice, "could not be saved") {
			t.Errorf("the player is told %q", m.Notice)
		}
		mend()
		if restart {
			m = serve(t, m.Config).open(m.id())
			m.do("resign", "")
		}
		for _, s := range []*site{m.site, m.site, serve(t, m.Config)} {
			if rating := s.open(m.id()).Rating; s.ratedGames() != 1 || !strings.Contains(rating, "Your rating") {
				t.Errorf("with restart %v, %d games are rated: %q", restart, s.ratedGames(), rating)
			}
		}
	}
}

func TestAGameThatTwoProgramsFinishIsRatedOnce(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", "random", Person)
	m.replaceAgent(func(context.Context) (agents.Choice, error) {
		serve(t, m.Config).open(m.id()).do("resign", "")
		return agents.Choice{Action: "3"}, nil
	})
	status, _ := m.send(m.path+"/advance", gameRequest{Token: m.Token})
	if status != http.StatusConflict || m.saved().Result == nil || m.ratedGames() != 1 {
		t.Errorf("status %d, the result %v and %d rated games", status, m.saved().Result, m.ratedGames())
	}
}

func TestAGameThinksOnWhileManyOthersAreOpened(t *testing.T) {
	s := newSite(t)
	m := s.begin("connect4/empty-board", "random", Person)
	m.replaceAgent(func(context.Context) (agents.Choice, error) {
		for range 200 {
			s.begin("connect4/empty-board", Person, Person)
		}
		s.games.mu.Lock()
		defer s.games.mu.Unlock()
		s.games.evict(time.Now().Add(2 * maxIdle))
		return agents.Choice{Action: "3"}, nil
	})
	if m.step(); len(m.saved().Entries) != 1 || len(s.games.games) != 1 {
		t.Errorf("the game has %d steps, and %d games are in memory", len(m.saved().Entries), len(s.games.games))
	}
}

func TestALongTimelineKeepsFewStatesAndFindsEveryPosition(t *testing.T) {
	game := must(catalogue.Load(env.File{Name: "long.yaml", Text: []byte("rules: pig\ngoal: 1000\n")}, nil))
	referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{Recording: true})
	for i := 0; referee.Seat() != env.Nobody; i++ {
		_ = referee.Step(i % 4 / 3)
	}
	record := must(referee.Record([2]string{}))
	line := newTimeline(game.Rules, game.Scenario)
	line.follow(record.Entries, true)
	if len(line.checkpoints) > maxCheckpoints || line.interval < 4*firstInterval {
		t.Errorf("%d steps have %d checkpoints, %d apart", len(line.steps), len(line.checkpoints), line.interval)
	}
	must(env.Walk(game.Rules, record, func(i int, before, _ env.State) error {
		if line.position(i).Hash() != before.Hash() {
			t.Fatalf("position %d is another", i)
		}
		return nil
	}))
}

func TestALongRecordIsToldAsFarAsItIsLookedAt(t *testing.T) {
	b := visit(launch(t), newSite(t))
	game := must(catalogue.Load(env.File{Name: "long.yaml", Text: []byte("rules: pig\ngoal: 1000\n")}, nil))
	referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{Recording: true})
	for range lookAhead + 10 {
		_ = referee.Play("roll")
	}
	id := ask[map[string]string](b.site, "records", must(referee.Record([2]string{})))["id"]
	b.goTo("#/record/" + id)
	const rolls = `document.querySelectorAll(".log .step").length === %d && document.querySelectorAll(".log .roll").length === %d`
	await[bool](b, rolls, lookAhead+10, lookAhead)
	b.press("[data-jump=End]", "")
	await[bool](b, rolls, lookAhead+10, lookAhead+10)
}
