package web

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// The kinds of exercise.
const (
	lessonKind = "lesson"
	puzzleKind = "puzzle"
)

// exercisePrefix starts the ID of an exercise's game, which is not listed with the saved ones.
const exercisePrefix = "exercise-"

func isExercise(id string) bool { return strings.HasPrefix(id, exercisePrefix) }

// An exercise is a lesson or a puzzle in play: a game that follows a script. Its methods accept nil.
type exercise struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Title string `json:"title"`
	// Script is empty in the free game that ends a course, which has only Advice.
	Script []cue  `json:"script,omitempty"`
	Advice string `json:"suggestion,omitempty"`
	// Closing is said once it is done, and Following is the name of the one that follows, if any.
	Closing   string `json:"closing,omitempty"`
	Following string `json:"following,omitempty"`
	// Review is the record whose review it was started from, if any.
	Review string `json:"review,omitempty"`
	// From counts the entries that led to its position.
	From int `json:"from"`
	// Cues counts those that have been played, and Rolled the dice since the last of them.
	Cues   int `json:"cues"`
	Rolled int `json:"rolled"`
}

// A cue is one step of a script: a task for the player, or else the enemy's action.
type cue struct {
	Say string `json:"say,omitempty"`
	// Answer is one way to do the task. Any action does it that is like one of Right, whose preview is
	// like Shows, and that happens within Within of Near. Otherwise is said to the rest.
	Answer    string    `json:"answer,omitempty"`
	Right     []string  `json:"right,omitempty"`
	Shows     string    `json:"shows,omitempty"`
	Near      []float64 `json:"near,omitempty" sheet:"min=2,max=2"`
	Within    float64   `json:"within,omitempty"`
	Otherwise string    `json:"otherwise,omitempty"`
	Enemy     string    `json:"enemy,omitempty"`
	// Dice are rolled in turn, and round again, until the next cue. Without any, the dice are free.
	Dice []int `json:"dice,omitempty"`
}

func (e *exercise) isPuzzle() bool { return e != nil && e.Kind == puzzleKind }

// scripted reports whether a game follows a script.
func (e *exercise) scripted() bool { return e != nil && len(e.Script) > 0 }

// cue returns the coming one, or nil.
func (e *exercise) cue() *cue {
	if e == nil || e.Cues < 0 || e.Cues >= len(e.Script) {
		return nil
	}
	return &e.Script[e.Cues]
}

// start is how many of a game's entries are no part of its play.
func (e *exercise) start() int {
	if e == nil {
		return 0
	}
	return e.From
}

var errExerciseOver = &env.Refusal{Reason: "that is all there is to do here"}

// judge refuses a legal action that does not do the task.
func (e *exercise) judge(view env.State, action string) *env.Refusal {
	c := e.cue()
	switch {
	case !e.scripted():
		return nil
	case c == nil:
		return errExerciseOver
	case c.isDoneBy(view, action) || e.isPuzzle() && c.isDoneBy(view, likeEntry(view, action, c)):
		return nil
	}
	return &env.Refusal{Reason: cmp.Or(c.Otherwise, "That is allowed, but it is not this step. "+c.Say)}
}

func (c *cue) isDoneBy(view env.State, action string) bool {
	matches := func(pattern, text string) bool {
		found, _ := regexp.MatchString(pattern, text) // A bad pattern was refused as it was read.
		return found
	}
	action = strings.TrimSpace(action)
	if action == c.Answer {
		return true
	}
	if !slices.ContainsFunc(c.Right, func(pattern string) bool { return matches("^(?:"+pattern+")$", action) }) {
		return false
	}
	words, trace := describe(view, action)
	if trace == nil {
		return matches(c.Shows, words)
	}
	caution := cautionOf(view, action)
	preview := strings.Join(slices.Concat([]string{words}, trace.Notes, caution.Threats, caution.Warnings), "\n")
	at, _ := siteOf(trace)
	return matches(c.Shows, preview) && (c.Near == nil || distance(at, scene.Point(c.Near)) <= c.Within)
}

// A gesture is taken for a menu entry within this share of the table's width, which on a grid is the same square.
const nearEnough = 1.0 / 36

// likeEntry returns the menu's action that a gesture's comes to, as a puzzle's answers are given from the menu.
func likeEntry(view env.State, action string, task *cue) string {
	_, trace := describe(view, action)
	if trace == nil {
		return action
	}
	if _, answer := describe(view, task.Answer); answer.Picks && answer.Card == trace.Card {
		return task.Answer
	}
	at, found := siteOf(trace)
	if !found {
		return action
	}
	// A move and an attack that the menu joins are two gestures, of which the move comes first.
	if _, answer := describe(view, task.Answer); strings.HasPrefix(task.Answer, action+" ") && len(answer.Ghosts) > 0 {
		return task.Answer
	}
	nearest, away := nearestEntry(view, trace.Card, at, func(a string) bool { return verbOf(a) == verbOf(action) })
	if nearest == nil || away > nearEnough*sceneOf(view).Size[0] {
		return action
	}
	return nearest.Action
}

// played moves on from the coming cue.
func (e *exercise) played() {
	if e.cue() != nil {
		e.Cues, e.Rolled = e.Cues+1, 0
	}
}

// rollScriptedDice gives an exercise's referee the dice that it waits for.
func (g *liveGame) rollScriptedDice() error {
	e := g.Exercise
	for e.scripted() && g.referee.Throw() != nil {
		var faces []int
		if e.Cues > 0 && e.Cues <= len(e.Script) && len(e.Script[e.Cues-1].Dice) > 0 {
			dice := e.Script[e.Cues-1].Dice
			faces = []int{min(dice[e.Rolled%len(dice)], g.referee.Throw().Sides)}
			e.Rolled++
		}
		if e.Rolled > mostScriptedDice {
			faces = nil
		}
		if err := g.referee.Roll(faces...); err != nil {
			return err
		}
	}
	return nil
}

// mostScriptedDice ends a roll that is made again on a tie, where a script's dice would tie for ever.
const mostScriptedDice = 500

// quietVerbs are the actions by which the enemy lets a lesson go on, in order of choice.
var quietVerbs = []string{"decline", "pass", "hold", "end", "halt", "stay"}

// reply takes the enemy's decision in a scripted exercise: its cue, or else the quietest action.
func (g *liveGame) reply() error {
	view := g.referee.View(g.referee.Seat())
	if c := g.Exercise.cue(); c != nil && c.Enemy != "" && env.Try(view, c.Enemy).Legal {
		g.Exercise.played()
		return g.referee.Play(c.Enemy)
	}
	for _, verb := range quietVerbs {
		for entry := range view.Menu() {
			if verbOf(view.Text(entry)) == verb {
				return g.referee.Step(entry)
			}
		}
	}
	return g.referee.Step(0)
}

// exerciseDone reports whether the game is an exercise that has nothing left to do.
func (g *liveGame) exerciseDone() bool {
	return g.Exercise != nil && (g.Record.Result != nil || g.Exercise.scripted() && g.Exercise.cue() == nil)
}

// followScript passes over the enemy's cues that the player's own way has made needless, and notes the end.
func (g *liveGame) followScript() {
	e := g.Exercise
	for g.deciding() && e.cue() != nil && e.cue().Enemy != "" {
		e.played()
	}
	if g.exerciseDone() {
		g.noteProgress(func(p *gameProgress) {
			if name := e.Kind + "/" + e.Name; !slices.Contains(p.Done, name) {
				p.Done = append(p.Done, name)
			}
		})
	}
}

// A guide is what a frame shows of an exercise.
type guide struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Title string `json:"title"`
	Say   string `json:"say"`
	// Free is set in a game without a script.
	Free bool `json:"free,omitempty"`
	// Answer is the action that "Show me" offers, and Goal where the task is to be done.
	Answer    string       `json:"answer,omitempty"`
	Goal      *scene.Shape `json:"goal,omitempty"`
	Done      bool         `json:"done,omitempty"`
	Following string       `json:"following,omitempty"`
	Review    string       `json:"review,omitempty"`
}

func (g *liveGame) guide() *guide {
	e := g.Exercise
	if e == nil {
		return nil
	}
	shown := &guide{
		Kind: e.Kind, Name: e.Name, Title: e.Title, Say: e.Advice,
		Free: !e.scripted(), Done: g.exerciseDone(), Following: e.Following, Review: e.Review,
	}
	switch c := e.cue(); {
	case shown.Done:
		shown.Say = e.Closing
	case c != nil && c.Enemy == "" && !g.deciding():
		shown.Say = "The enemy is to answer."
	case c != nil:
		shown.Say, shown.Answer = c.Say, c.Answer
		if c.Near != nil {
			shown.Goal = new(scene.Circle("goal", scene.Point(c.Near), c.Within))
		}
	}
	return shown
}

// startExercise saves a scripted exercise at the end of a record, and returns its ID.
// The record is made a tabletop game's, as that is the one kind whose dice can be given.
func (s *Server) startExercise(rules *env.Rules, record *env.Record, e *exercise) (string, error) {
	deal := s.deal()
	fork := record.Fork(len(record.Entries), deal.Dice)
	fork.Tabletop, e.From = true, len(fork.Entries)
	referee, err := env.Resume(rules, fork)
	if err != nil {
		return "", fmt.Errorf("%s cannot be set up: %w", e.Title, err)
	}
	seat := referee.Seat()
	if seat == env.Nobody {
		return "", fmt.Errorf("%s has no decision left", e.Title)
	}
	if e.Script[0].Enemy != "" {
		seat = seat.Other()
	}
	seating := Seating{Seats: [2]string{"random", "random"}}
	seating.Seats[seat] = Person
	g, err := s.newGame(env.Game{Name: rules.Name, Rules: rules}, seating, deal)
	if err != nil {
		return "", err
	}
	g.id = exercisePrefix + g.id
	s.dropOldExercises()
	g.Exercise, g.Record.Players[seat.Other()] = e, "The enemy"
	g.unrate("it was a " + e.Kind)
	return g.begin(referee)
}

// exerciseLife is how long an exercise can be come back to.
const exerciseLife = 24 * time.Hour

func (s *Server) dropOldExercises() {
	files, _ := os.ReadDir(s.Saves) // The folder is made with the first game.
	for _, f := range files {
		id, named := strings.CutSuffix(f.Name(), ".json")
		if !named || !isExercise(id) || !idPattern.MatchString(id) {
			continue
		}
		if info, err := f.Info(); err == nil && time.Since(info.ModTime()) > exerciseLife {
			_ = os.Remove(s.savePath(id)) // It is tried again with the next.
		}
	}
}
