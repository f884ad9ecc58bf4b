package web

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func (s *site) exercise(kind, game, name string) *match {
	s.t.Helper()
	return s.open(ask[map[string]string](s, kind+"/"+game+"/"+name, struct{}{})["id"])
}

// refuses reports whether an action is refused, and with what words.
func (m *match) refuses(action string) (bool, string) {
	status, text := m.send(m.path+"/play", gameRequest{Token: m.Token, Action: action})
	return status == http.StatusUnprocessableEntity, string(text)
}

// outcomes has what each lesson's closing words claim, as its log must bear it out.
var outcomes = map[string]string{
	"evolution/move": "Blue leads", "evolution/shoot": "raiders 3 is suppressed", "evolution/cover": "in cover",
	"evolution/react": "raiders 2 loses 1 action", "evolution/armour": "far car 3 is destroyed",
	"world-at-war/move": "Blue leads", "world-at-war/shoot": "raiders 3 is suppressed",
	"world-at-war/pin": "with 2 actions to lose", "world-at-war/react": "raiders 2 loses 1 action",
	"world-at-war/command": "Blue leads",
	"acw/advance":          "Blue leads", "acw/volley": "damage", "acw/flank": "routed", "acw/face": "turns right",
	"battle/attack": "is disabled", "battle/move": "hits for", "battle/crew": "The blast catches", "battle/jet": "hits for",
	"blitzkrieg/march": "Blue leads", "blitzkrieg/shoot": "takes 1 Blast marker", "blitzkrieg/assault": "D1 Rifles is Broken",
	"blitzkrieg/ambush": "is D1 Guns",
}

func TestEachLessonDoesWhatItSays(t *testing.T) {
	s := newSite(t)
	for _, game := range wargames {
		lessons := ask[course](s, "course/"+game, nil).Lessons
		for _, l := range lessons[:len(lessons)-1] {
			m := s.exercise(lessonKind, game, "next")
			if m.Guide.Name != l.Name {
				t.Fatalf("%s: the next lesson is %s, not %s", game, m.Guide.Name, l.Name)
			}
			for !m.Guide.Done {
				if m.People[m.Seat] {
					m.do("play", m.Guide.Answer)
				} else {
					m.do("advance", "")
				}
			}
			var told []string
			if m = s.open(m.id()); m.Scene.Standing.Leader == 0 {
				told = append(told, "Blue leads")
			}
			for _, line := range m.Log {
				told = append(append(told, line.Words), line.Events...)
			}
			log, want := strings.Join(told, "\n"), outcomes[game+"/"+l.Name]
			t.Logf("%s/%s:\n%s", game, l.Name, log)
			if want == "" || !strings.Contains(log, want) {
				t.Errorf("%s/%s does not end with %q", game, l.Name, want)
			}
		}
		last := s.exercise(lessonKind, game, "next")
		if !last.Guide.Free || !last.Briefing || last.Rated {
			t.Errorf("%s does not end in a free game: %+v", game, last.Guide)
		}
	}
	if saved := ask[savedPage](s, "games", nil).Games; len(saved) != len(wargames) {
		t.Errorf("%d games are listed, and only the short battles should be", len(saved))
	}
}

func TestALessonRefusesWhatIsNotItsTask(t *testing.T) {
	m := newSite(t).exercise(lessonKind, "evolution", "shoot")
	for _, action := range []string{"hold 1", "shoot 1 at 6,21"} {
		if refused, why := m.refuses(action); !refused || !strings.Contains(why, "Aim at the raiders") {
			t.Errorf("%s: %s", action, why)
		}
	}
	if m.do("play", "shoot 1 at 28,20"); !m.Guide.Done {
		t.Error("another aim at the raiders does not do")
	}
	if status, _ := m.send(m.path+"/play", gameRequest{Token: m.Token, Action: "hold 1"}); status == http.StatusOK {
		t.Error("the lesson goes on past its end")
	}
}

func TestEveryTacticalPositionIsAPuzzle(t *testing.T) {
	s := newSite(t)
	for _, game := range wargames {
		for _, p := range ask[course](s, "course/"+game, nil).Puzzles {
			m := s.exercise(puzzleKind, game, p.Name)
			g := must(s.liveGame(m.id()))
			wrong := slices.IndexFunc(m.Menu, func(o option) bool { return g.Exercise.judge(g.view(), o.Action) != nil })
			if wrong < 0 || len(m.Log) > 0 {
				t.Fatalf("%s/%s takes every answer, or shows its set-up", game, p.Name)
			}
			if d := ask[draft](s, m.path+"/sketch", gameRequest{Token: m.Token, Action: m.Menu[wrong].Action}); !d.Preview.Legal {
				t.Errorf("%s/%s gives its answer away in a preview", game, p.Name)
			}
			if refused, why := m.refuses(m.Menu[wrong].Action); !refused {
				t.Errorf("%s/%s: %s", game, p.Name, why)
			}
			if m.do("play", m.Guide.Answer); !m.Guide.Done {
				t.Errorf("%s/%s is not solved by its answer", game, p.Name)
			}
		}
		if puzzles := ask[course](s, "course/"+game, nil).Puzzles; len(puzzles) < 10 || !puzzles[9].Done {
			t.Errorf("%s: %v", game, puzzles)
		}
	}
}

func TestAPuzzleTakesAGestureNearItsAnswer(t *testing.T) {
	m := newSite(t).exercise(puzzleKind, "blitzkrieg", "take-the-objective")
	if refused, _ := m.refuses("move A1 46.5,56"); !refused {
		t.Error("a move away from the objective is taken")
	}
	if m.do("play", "move A1 74.3,20.6"); !m.Guide.Done {
		t.Error("a click on the objective is not taken")
	}
}

// blunder is a game in which the person lets the other side make four in a line.
func (s *site) blunder() string {
	referee := env.NewReferee(must(catalogue.Open("connect4/empty-board", nil)), env.Deal{}, env.Options{Recording: true})
	for _, column := range "414251727171" {
		_ = referee.Play(string(column))
	}
	return s.savePosition(referee, [2]string{Person, "scripted"}, youAndTheScript)
}

func TestAReviewMakesPuzzlesOfThePlayersOwnMistakes(t *testing.T) {
	s := newSite(t)
	id := s.blunder()
	found := must(s.reviewOf(t.Context(), "game-"+id, nil))
	own := slices.IndexFunc(found.Mistakes, func(m mistake) bool { return !m.Own })
	if own == 0 || len(found.Mistakes) == 0 || own > 0 && slices.ContainsFunc(found.Mistakes[own:], func(m mistake) bool { return m.Own }) {
		t.Fatalf("the player's mistakes are not first: %+v", found.Mistakes)
	}
	worst := found.Mistakes[0]
	if len(worst.Why) < 2 {
		t.Errorf("it gives no reason: %q", worst.Why)
	}
	again := s.open(ask[map[string]string](s, "records/game-"+id+"/try-again", map[string]int{"step": worst.Entry})["id"])
	puzzles := ask[course](s, "course/connect4", nil).Puzzles
	for _, m := range []*match{again, s.exercise(puzzleKind, "connect4", puzzles[0].Name)} {
		if refused, _ := m.refuses(worst.Played.Action); !refused {
			t.Error("the mistake is taken again")
		}
		if m.do("play", worst.Better.Action); !m.Guide.Done {
			t.Error("the better move is not taken")
		}
	}
	s.request(http.MethodDelete, "games/"+id, nil)
	if left := ask[course](s, "course/connect4", nil).Puzzles; len(left) > 0 {
		t.Error("puzzles outlive their game:", left)
	}
}

func TestTheMatchedOpponentFollowsResults(t *testing.T) {
	s := newSite(t)
	if m := s.begin("acw", Person, ""); m.Players[1] != "Level 1" || !m.Newcomer || !m.Briefing {
		t.Errorf("a first game is against %s, and offers lessons: %v", m.Players[1], m.Newcomer)
	}
	for i, next := range []string{"Level 2", "Level 3", "Level 2", "Level 1", "Level 1"} {
		m := s.begin("acw", Person, "")
		g, loser := must(s.liveGame(m.id())), env.Seat(0)
		if i < 2 {
			loser = 1
		}
		g.referee.Forfeit(loser, &env.Forfeit{Kind: "resigned"})
		if end := must(g.commit(t.Context(), g.now())).(*frame); end.NextOpponent != next {
			t.Fatalf("after game %d comes %s, not %s", i+1, end.NextOpponent, next)
		}
	}
	s.begin("acw", Person, "level5").do("resign", "")
	if l := ask[lobby](s, "lobby/acw", nil); l.Newcomer || l.Opponents[0].Name != "Matched to you: Level 1" {
		t.Errorf("a game against a chosen opponent has moved it: %+v", l)
	}
}

func TestProgressThatCannotBeReadIsLeftAlone(t *testing.T) {
	for _, text := range []string{`{"version": 2, "games": 7}`, `{"games": `} {
		s := newSite(t)
		path := filepath.Join(s.Saves, progressFile)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		m := s.begin("pig", Person, "")
		if m.do("resign", ""); !strings.Contains(m.Notice, progressFile) || string(must(os.ReadFile(path))) != text {
			t.Errorf("%s: %q", text, m.Notice)
		}
	}
}
