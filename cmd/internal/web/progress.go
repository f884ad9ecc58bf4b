package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sandtable/sandtable/env/atomicfile"
)

const (
	progressFile    = "progress.json"
	progressFormat  = "sandtable-progress"
	progressVersion = 1
)

// progress is the file, among the saved games, of how far the player has come.
type progress struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Games is by rule set.
	Games map[string]gameProgress `json:"games"`
}

// gameProgress is how far the player has come in one rule set.
type gameProgress struct {
	// Done holds the lessons and puzzles that have been finished, as KIND/NAME.
	Done []string `json:"done,omitempty"`
	// Rung is the matched opponent's place on its ladder, from 0. Played is set once it has been met.
	Rung   int  `json:"rung"`
	Played bool `json:"played,omitempty"`
	// Mistakes are the puzzles from the player's own games, the latest first.
	Mistakes []keptMistake `json:"mistakes,omitempty"`
}

func (s *Server) readProgress() (progress, error) {
	path := filepath.Join(s.Saves, progressFile)
	p := progress{Format: progressFormat, Version: progressVersion}
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &p)
	}
	switch {
	case p.Version > progressVersion:
		return progress{}, fmt.Errorf("%s has format version %d, and this release reads up to %d",
			path, p.Version, progressVersion)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return progress{}, fmt.Errorf("%s is damaged: %w", path, err)
	case p.Games == nil:
		p.Games = map[string]gameProgress{}
	}
	return p, nil
}

// progressIn returns that of a newcomer if the file cannot be read.
func (s *Server) progressIn(rules string) gameProgress {
	p, _ := s.readProgress() // noteProgress tells of it.
	return p.Games[rules]
}

// noteProgress changes the file. One that cannot be read is left as it is.
func (s *Server) noteProgress(rules string, change func(*gameProgress)) error {
	s.progressMu.Lock()
	defer s.progressMu.Unlock()
	p, err := s.readProgress()
	if err != nil {
		return err
	}
	game := p.Games[rules]
	change(&game)
	p.Games[rules] = game
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(s.Saves, progressFile), text, 0o600)
}

// noteProgress tells the player if their progress could not be kept.
func (g *liveGame) noteProgress(change func(*gameProgress)) {
	if err := g.server.noteProgress(g.rules.Name, change); err != nil {
		g.notice = "Your progress could not be saved: " + err.Error()
	}
}
