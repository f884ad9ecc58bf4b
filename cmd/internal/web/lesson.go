package web

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// lessonsFile, among what a game ships, is its guided first battle.
const lessonsFile = "lessons.yaml"

// A lesson is a small position that teaches one rule or, without a script, a short game.
type lesson struct {
	Name     string      `json:"name" sheet:"required"`
	Title    string      `json:"title" sheet:"required"`
	Scenario *sheet.Mark `json:"scenario" sheet:"required"`
	Script   []cue       `json:"script"`
	Advice   string      `json:"advice"`
	Closing  string      `json:"closing" sheet:"required"`
}

// lessonsOf reads a game's lessons, if it ships any.
func lessonsOf(rules *env.Rules) ([]lesson, error) {
	var file struct {
		Rules   string   `json:"rules"`
		Lessons []lesson `json:"lessons"`
	}
	if err := sheet.Shipped(rules.Files, rules.Name, lessonsFile, &file); err != nil {
		return nil, err
	}
	for _, l := range file.Lessons {
		for i, c := range l.Script {
			if err := c.check(); err != nil {
				return nil, fmt.Errorf("%s/%s: %s, step %d: %w", rules.Name, lessonsFile, l.Name, i+1, err)
			}
		}
	}
	return file.Lessons, nil
}

func (c *cue) check() error {
	if c.Say == "" || (c.Answer == "") == (c.Enemy == "") {
		return errors.New(`it needs "say", and either "answer" or "enemy"`)
	}
	for _, pattern := range append([]string{c.Shows}, c.Right...) {
		if _, err := regexp.Compile(pattern); err != nil {
			return err
		}
	}
	return nil
}

// A course is what there is to learn a game by.
type course struct {
	Lessons []listedExercise `json:"lessons"`
	Puzzles []listedExercise `json:"puzzles"`
}

type listedExercise struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Done  bool   `json:"done"`
}

func (s *Server) course(r *http.Request) (any, error) {
	rules, err := s.Catalogue.Rules(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	lessons, err := s.lessons[rules.Name]()
	c, done := course{[]listedExercise{}, []listedExercise{}}, s.progressIn(rules.Name).Done
	for _, l := range lessons {
		c.Lessons = append(c.Lessons, listedExercise{l.Name, l.Title, slices.Contains(done, lessonKind+"/"+l.Name)})
	}
	for _, p := range s.puzzles(rules) {
		p.Done = slices.Contains(done, puzzleKind+"/"+p.Name)
		c.Puzzles = append(c.Puzzles, p)
	}
	return c, err
}

// isNewcomer reports whether a game has lessons, and the player has finished none and no matched game.
func (s *Server) isNewcomer(rules *env.Rules) bool {
	lessons, _ := s.lessons[rules.Name]() // The course tells of a fault.
	p := s.progressIn(rules.Name)
	return len(lessons) > 0 && len(p.Done) == 0 && !p.Played
}

// startLesson starts the lesson of a name or, for "next", the first that has not been done.
func (s *Server) startLesson(r *http.Request) (any, error) {
	rules, err := s.Catalogue.Rules(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	lessons, err := s.lessons[rules.Name]()
	if err != nil {
		return nil, err
	}
	name, done := r.PathValue("name"), s.progressIn(rules.Name).Done
	i := slices.IndexFunc(lessons, func(l lesson) bool { return l.Name == name })
	if name == "next" && len(lessons) > 0 {
		i = max(slices.IndexFunc(lessons, func(l lesson) bool { return !slices.Contains(done, lessonKind+"/"+l.Name) }), 0)
	}
	if i < 0 {
		return nil, failf(http.StatusNotFound, "there is no such lesson")
	}
	l := lessons[i]
	e := &exercise{
		Kind: lessonKind, Name: l.Name, Title: fmt.Sprintf("Lesson %d of %d: %s", i+1, len(lessons), l.Title),
		Script: l.Script, Advice: l.Advice, Closing: l.Closing,
	}
	if i+1 < len(lessons) {
		e.Following = lessons[i+1].Name
	}
	id, err := s.beginLesson(rules, l.Scenario, e)
	return map[string]string{"id": id}, err
}

func (s *Server) beginLesson(rules *env.Rules, written *sheet.Mark, e *exercise) (string, error) {
	text, err := written.Marshal()
	if err != nil {
		return "", err
	}
	game, err := s.Catalogue.Load(env.File{Name: rules.Name + "/first battle", Text: text}, nil)
	if err != nil {
		return "", err
	}
	deal := s.deal()
	if e.scripted() {
		record, err := env.NewTabletop(game, deal).Record([2]string{})
		if err != nil {
			return "", err
		}
		return s.startExercise(rules, record.Cut(0), e)
	}
	seating := Seating{Seats: [2]string{Person, s.ladder(rules)[0].ID}}
	g, err := s.newGame(game, seating, deal)
	if err != nil {
		return "", err
	}
	g.Exercise, g.Unbriefed = e, true
	g.unrate("it was a lesson")
	return g.begin(env.NewReferee(game, deal, env.Options{Recording: true}))
}
