package web

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/cmd/internal/position"
	"github.com/sandtable/sandtable/env"
)

// A game keeps so many puzzles from the player's own games, and takes so many from any one.
const (
	mostOwnPuzzles  = 6
	puzzlesFromGame = 2
)

// A keptMistake is a puzzle from one of the player's saved games.
type keptMistake struct {
	Game  string `json:"game"`
	Entry int    `json:"entry"`
	Title string `json:"title"`
	// Played and Better are in words, and Answer is the better one's action.
	Played string `json:"played"`
	Better string `json:"better"`
	Answer string `json:"answer"`
	Why    string `json:"why"`
}

func (m keptMistake) name() string { return fmt.Sprintf("%s-%d", m.Game, m.Entry) }

func (m keptMistake) exercise() *exercise {
	return &exercise{
		Kind: puzzleKind, Name: m.name(), Title: m.Title, Closing: "Right: " + m.Better + ". " + m.Why,
		Script: []cue{{
			Say: "In the game: " + m.Played + ". Find something better.", Answer: m.Answer,
			Otherwise: "That is not the move that the coach found. Try another.",
		}},
	}
}

// keepMistakes makes puzzles of a person's costliest decisions in a saved game.
func (s *Server) keepMistakes(shown *replay, mistakes []mistake) error {
	game, saved := strings.CutPrefix(shown.id, "game-")
	var fresh []keptMistake
	for _, m := range mistakes {
		if saved && m.Own && len(fresh) < puzzlesFromGame {
			fresh = append(fresh, m.puzzle(game))
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	return s.noteProgress(shown.record.Rules, func(p *gameProgress) {
		older := slices.DeleteFunc(p.Mistakes, func(m keptMistake) bool { return m.Game == game })
		p.Mistakes = slices.Concat(fresh, older)
		p.Mistakes = p.Mistakes[:min(len(p.Mistakes), mostOwnPuzzles)]
	})
}

func (m *mistake) puzzle(game string) keptMistake {
	return keptMistake{
		Game: game, Entry: m.Entry, Title: "From your game: " + cmp.Or(m.Clock, fmt.Sprint("step ", m.Entry+1)),
		Played: m.Played.Words, Better: m.Better.Words, Answer: m.Better.Action, Why: strings.Join(m.Why, " "),
	}
}

// puzzles lists the player's own, while their games are kept, and then the game's tactical positions.
func (s *Server) puzzles(rules *env.Rules) (listed []listedExercise) {
	for _, m := range s.progressIn(rules.Name).Mistakes {
		if _, err := os.Stat(s.savePath(m.Game)); idPattern.MatchString(m.Game) && err == nil {
			listed = append(listed, listedExercise{Name: m.name(), Title: m.Title})
		}
	}
	if rules.Files == nil {
		return listed
	}
	files, _ := fs.Glob(rules.Files, "tactics/*.yaml") // Only a bad pattern fails.
	for i, file := range files {
		// They go by number, as a name would give the answer away.
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		listed = append(listed, listedExercise{Name: name, Title: fmt.Sprint("Puzzle ", i+1)})
	}
	return listed
}

func (s *Server) startPuzzle(r *http.Request) (any, error) {
	rules, err := s.Catalogue.Rules(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	listed := s.puzzles(rules)
	i := slices.IndexFunc(listed, func(p listedExercise) bool { return p.Name == r.PathValue("name") })
	if i < 0 {
		return nil, failf(http.StatusNotFound, "there is no such puzzle")
	}
	record, e, err := s.puzzle(rules, listed[i])
	if err != nil {
		return nil, err
	}
	if i+1 < len(listed) {
		e.Following = listed[i+1].Name
	}
	id, err := s.startExercise(rules, record, e)
	return map[string]string{"id": id}, err
}

// puzzle returns one that is listed, with the record that leads to its position.
func (s *Server) puzzle(rules *env.Rules, listed listedExercise) (*env.Record, *exercise, error) {
	for _, m := range s.progressIn(rules.Name).Mistakes {
		if m.name() == listed.Name {
			saved, err := s.finished(m.Game)
			if err != nil {
				return nil, nil, err
			}
			return saved.Record.Cut(max(m.Entry, 0)), m.exercise(), nil
		}
	}
	tactic, err := position.ReadTactic(rules, listed.Name)
	if err != nil {
		return nil, nil, err
	}
	record, err := tactic.Record()
	return record, &exercise{
		Kind: puzzleKind, Name: listed.Name, Title: listed.Title, Closing: "Right. " + tactic.About,
		Script: []cue{{
			Say: "Find the best move. The line above the table says how the battle stands.", Answer: tactic.Answer(),
			Right: tactic.Right, Otherwise: "There is something better. Try another move.",
		}},
	}, err
}

// tryAgain starts a puzzle at one of the mistakes in a record's review.
func (s *Server) tryAgain(r *http.Request) (any, error) {
	var from struct{ Step int }
	if err := decode(r, &from); err != nil {
		return nil, err
	}
	shown, err := s.replay(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	found, err := s.reviewOf(r.Context(), shown.id, nil)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(found.Mistakes, func(m mistake) bool { return m.Entry == from.Step })
	if i < 0 {
		return nil, fmt.Errorf("the review has no mistake at step %d", from.Step+1)
	}
	e := found.Mistakes[i].puzzle(strings.TrimPrefix(shown.id, "game-")).exercise()
	e.Review = shown.id
	id, err := s.startExercise(shown.timeline.rules, shown.record.Cut(from.Step), e)
	return map[string]string{"id": id}, err
}
