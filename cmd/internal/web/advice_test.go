package web

import (
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/docs"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// after returns a lesson's position once some of its tasks are done.
func (s *site) after(lesson string, tasks int) env.State {
	game, name, _ := strings.Cut(lesson, "/")
	m := s.exercise(lessonKind, game, name)
	for range tasks {
		m.do("play", m.Guide.Answer)
	}
	return must(s.liveGame(m.id())).view()
}

func TestCautions(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		lesson       string
		tasks        int
		action, want string
	}{
		{"evolution/cover", 0, "move 1 to 15,6.5", "Under fire from gun team 2 (4 dice)"},
		{"evolution/move", 0, "move 1 to 14,4", "No enemy can shoot"},
		{"evolution/shoot", 0, "charge 1 at 3", "The charge cannot reach"},
		{"evolution/shoot", 0, "shoot 1 at 30,4", "the shot is wasted"},
		{"evolution/shoot", 0, "shoot 1 at 27,21", "reaction at once from raiders 3"},
		{"evolution/shoot", 0, "hold 1", "gives up its shot"},
		{"acw/face", 0, "advance line1 1", "Its right flank is within a charge of Cavalry 2"},
		{"acw/flank", 0, "double cavalry1 1", "cannot shoot after this order"},
		{"acw/volley", 1, "end", "Line 1 can still shoot"},
		{"battle/move", 0, "end", "Rifleman 1 can still attack"},
		{"battle/move", 1, "1 move f1", "Under fire from MG team 2"},
		{"battle/move", 1, "1 move c2", "Within a move and a shot of MG team 2"},
		{"blitzkrieg/shoot", 0, "move A1 54,45", "Under fire from D1 Rifles"},
		{"blitzkrieg/shoot", 2, "pass", "A1 Tanks can still shoot"},
	} {
		view := s.after(c.lesson, c.tasks)
		if !env.Try(view, c.action).Legal {
			t.Errorf("%s: %s: %v", c.lesson, c.action, env.Try(view, c.action).Refusal)
		} else if told := fmt.Sprint(cautionOf(view, c.action)); !strings.Contains(told, c.want) {
			t.Errorf("%s: %s: %s", c.lesson, c.action, told)
		}
	}
}

// Six dice that need 3+, with their misses rolled again, kill 6 × 8/9 of eight men.
func TestBlitzkriegGivesExpectedLosses(t *testing.T) {
	view := newSite(t).after("blitzkrieg/shoot", 2)
	if odds := cautionOf(view, "shoot A1 D1").Odds; len(odds) != 1 || odds[0].Value < 5.1 || odds[0].Value > 5.55 {
		t.Error(odds)
	}
}

func TestARefusalNamesItsUnitAndSaysWhatWouldWork(t *testing.T) {
	s := newSite(t)
	m := s.open(s.savePosition(refereeOf(patrol), [2]string{Person, Person}, youAndTheScript))
	gesture := &scene.Gesture{Card: "1", Marks: []scene.Mark{{Handle: scene.Main, At: scene.Point{37, 20}}}}
	d := ask[draft](s, m.path+"/sketch", gameRequest{Token: m.Token, Gesture: gesture, Action: "move 1: 3 to 37,20.5"})
	if want := `one man of squad 1 may move 4", not 9.5"`; d.Preview.Refusal.Reason != want {
		t.Errorf("%q is not %q", d.Preview.Refusal.Reason, want)
	}
	if d.Instead == nil || verbOf(d.Instead.Action) != "move" {
		t.Fatalf("it offers %+v", d.Instead)
	}
	m.do("play", d.Instead.Action)
}

// The score's leader is the winner at the end, and no log or decision of any game is left in the program's words.
func TestWholeGamesAreToldInAPlayersWords(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	jargon := regexp.MustCompile(`\b[AD]\d+\.\d+\b|\[[\d ]+\]|\bon \d+\.\d+\b|\(seat \d\)`)
	for _, name := range wargames {
		game, explained := must(catalogue.Open(name, nil)), glossaryOf(name)
		for n := range 2 {
			var last *env.Referee
			for last = range positions(t, game, n) {
				for _, word := range wordsShown(last.View(last.Seat())) {
					if !explained.MatchString(word) {
						t.Errorf("%s does not explain %q", name, word)
						explained = regexp.MustCompile(explained.String() + "|" + regexp.QuoteMeta(word))
					}
				}
			}
			record := must(last.Record([2]string{}))
			told := newTimeline(game.Rules, last.Game().Scenario)
			told.follow(record.Entries, true)
			if found := jargon.FindString(fmt.Sprint(wordsOf(told.log(env.Nobody, 0)))); found != "" {
				t.Errorf("%s logs %q", name, found)
			}
			end, winner := sceneOf(told.state).Standing, env.Seat(slices.Index(record.Result.Scores[:], 1))
			if end.Leader != winner || end.Why == "" || end.Left != "" {
				t.Errorf("%s ends %v, and is told as %+v", name, record.Result, end)
			}
		}
	}
}

func wordsOf(log []line) (words []string) {
	for _, l := range log {
		words = append(append(words, l.Words), l.Events...)
	}
	return words
}

// glossaryOf matches the words that a game's rulebook explains.
func glossaryOf(game string) *regexp.Regexp {
	text := must(fs.ReadFile(docs.Rulebooks, "rules/"+strings.Replace(game, "world-at-war", "evolution", 1)+".md"))
	_, table, _ := strings.Cut(string(text), "## Words\n\n")
	table, _, _ = strings.Cut(table, "\n\n")
	var words []string
	for _, row := range strings.Split(table, "\n")[2:] {
		words = append(words, strings.Split(strings.TrimSpace(strings.Split(row, "|")[1]), ", ")...)
	}
	return regexp.MustCompile(`(?i)(^|[^a-z])(` + strings.Join(words, "|") + `)([^a-z]|$)`)
}

// wordsShown lists the figures, states, traits and tools of a position. Weapons are tools too, under their own names.
func wordsShown(view env.State) (words []string) {
	drawer := view.(scene.Drawer)
	drawn := drawer.Scene(view.Seat())
	figures := drawn.Sides[0].Figures
	for _, card := range drawn.Cards {
		for _, state := range card.States {
			words = append(words, state.Name)
		}
		for _, profile := range card.Profiles {
			figures, words = append(figures, profile.Figures...), append(words, profile.Notes...)
		}
	}
	for _, figure := range figures {
		words = append(words, figure.Name)
	}
	sketch := drawer.Sketch(scene.Gesture{Card: drawn.Decision.Focus, Deciding: true})
	for _, tool := range sketch.Tools {
		if !strings.HasPrefix(tool.ID, "with ") {
			words = append(words, tool.Label)
		}
	}
	for _, button := range sketch.Buttons {
		words = append(words, button.Label)
	}
	return words
}

func TestRulebooksAreForPlayers(t *testing.T) {
	s := newSite(t)
	for _, game := range wargames {
		book := ask[string](s, "rules/"+game, nil)
		pictures := regexp.MustCompile(`<img src="([^"]+)"`).FindAllStringSubmatch(book, -1)
		if strings.Contains(book, "<pre>") || !strings.Contains(book, "How to win") || len(pictures) < 2 {
			t.Errorf("%s has commands, or lacks its goal or its pictures", game)
		}
		for _, picture := range pictures {
			response := must(http.Get(s.url + "/" + picture[1] + "?token=" + s.Token()))
			if response.Body.Close(); response.Header.Get("Content-Type") != "image/png" {
				t.Errorf("%s: %s", picture[1], response.Status)
			}
		}
	}
}

// asked plays a game by the menu's first entries, and counts the person's decisions of a routine.
func asked(t *testing.T, game, routine, answer string) (times int, record *env.Record) {
	m := newSite(t, seeded).begin(game, "scripted", Person)
	if answer != "" {
		m.frame = ask[frame](m.site, m.path+"/answer", gameRequest{Token: m.Token, Routine: routine, Answer: answer})
	}
	for m.Result == nil {
		switch d := m.Scene.Decision; {
		case d != nil && d.Routine == routine:
			times++
			m.do("play", d.Answers["never"])
		case d != nil && len(m.Scene.Decision.Buttons) > 0 && m.Scene.Turn > 0:
			m.do("play", d.Buttons[0].Action)
		default:
			m.step()
		}
	}
	return times, m.saved()
}

func TestStandingAnswersSpareQuestionsAndChangeNothingElse(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	for game, routine := range map[string]string{"evolution": "reactions", "blitzkrieg": "reveals"} {
		always, whole := asked(t, game, routine, "ask")
		usual, _ := asked(t, game, routine, "")
		never, same := asked(t, game, routine, "never")
		t.Logf("%s asks %d times, or %d by default", game, always, usual)
		if never != 0 || usual == 0 || usual >= always {
			t.Errorf("%s asks %d, %d and %d times", game, always, usual, never)
		}
		if !slices.EqualFunc(whole.Entries, same.Entries, func(a, b env.Entry) bool { return a.Action == b.Action }) {
			t.Errorf("%s is another game when its questions are answered in advance", game)
		}
	}
}

func TestAGlanceKeepsSecrets(t *testing.T) {
	s := newSite(t)
	m := s.begin("battle", Person, Person)
	m.do("play", m.Menu[0].Action)
	if drawn := ask[frame](s, m.path+"/glance", nil).Scene; drawn.Sides[0].Figures[0].Value != "?" || len(drawn.Cards) > 0 {
		t.Errorf("the list of saved games shows %+v", drawn.Sides)
	}
}

func TestADrawnOpeningIsNobodysMove(t *testing.T) {
	s := newSite(t)
	for _, l := range s.begin("connect4", Person, "scripted").Log {
		if l.Seat != env.Nobody || !strings.HasPrefix(l.Words, "Opening") {
			t.Errorf("%+v", l)
		}
	}
	if first := ask[lobby](s, "lobby/connect4", nil).Scenario; first != "connect4/empty-board" {
		t.Error("the start page offers", first)
	}
}
