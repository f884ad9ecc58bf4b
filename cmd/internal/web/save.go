package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/atomicfile"
)

const (
	saveFormat  = "sandtable-save"
	saveVersion = 1
)

// A save is the file of a game, which is rewritten at each decision.
type save struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Game is what the player called it.
	Game string `json:"game"`
	// Seats holds the IDs of opponents on the server's list, or "person".
	Seats [2]string `json:"seats"`
	// Seconds is a timed opponent's time for a turn.
	Seconds float64     `json:"seconds"`
	Agents  [2]env.Seed `json:"agent_seeds"`
	// Failed marks the seats that the script has taken over.
	Failed [2]bool `json:"failed"`
	// Unrated says why the game does not count. Until then, Pool is the scenario before it was drawn.
	Unrated string          `json:"unrated,omitempty"`
	Pool    json.RawMessage `json:"pool,omitempty"`
	// Rating is what the player was told of their rating at the end.
	Rating string `json:"rating,omitempty"`
	// Unbriefed is set until something is played, while the page opens on the briefing.
	Unbriefed bool `json:"unbriefed,omitempty"`
	// Matched is set until the result has moved the matched opponent, who is then NextOpponent.
	Matched      bool   `json:"matched,omitempty"`
	NextOpponent string `json:"next_opponent,omitempty"`
	// Answers holds each seat's standing answers by routine, and Automatic the entries that they made.
	Answers   [2]map[string]string `json:"answers,omitzero"`
	Automatic []int                `json:"automatic,omitempty"`
	// Corrections wait to be made again.
	Corrections []keptCorrection `json:"corrections,omitempty"`
	Exercise    *exercise        `json:"exercise,omitempty"`
	Record      *env.Record      `json:"record"`
}

// A stamp tells one version of a file from another.
type stamp struct {
	changed time.Time
	size    int64
}

func stampOf(path string) (stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, err
	}
	if !info.Mode().IsRegular() {
		return stamp{}, fmt.Errorf("%s is not a file", path)
	}
	return stamp{info.ModTime(), info.Size()}, nil
}

var (
	idPattern = regexp.MustCompile(`^(` + exercisePrefix + `)?[0-9a-f]{16}$`)
	errNoGame = failf(http.StatusNotFound, "there is no such saved game")
)

func newID() string { return env.RandomSeed().String()[:16] }

func (s *Server) savePath(id string) string { return filepath.Join(s.Saves, id+".json") }

// refresh reads the game from its file, if that is new to this process: a second one may share the folder.
func (g *liveGame) refresh() error {
	if g.referee != nil && !g.outdated() {
		return nil
	}
	now, _ := stampOf(g.server.savePath(g.id)) // readSave tells of a fault.
	saved, err := readSave(g.server.savePath(g.id))
	if err != nil {
		return err
	}
	rules, err := g.server.Catalogue.Rules(saved.Record.Rules)
	if err != nil {
		return err
	}
	referee, err := env.Resume(rules, saved.Record)
	if err != nil {
		return fmt.Errorf("this game cannot go on under today's rules, but its record can be shown: %w", err)
	}
	g.save, g.rules, g.stamp = *saved, rules, now
	g.unsaved.Store(false)
	if err := g.seat(referee); err != nil {
		return err
	}
	restored := g.Record.Unchecked() > saved.Record.Unchecked()
	if restored {
		g.notice = "The rules have changed since this game was saved. It goes on from its last position."
	}
	if restored || saved.Record.RulesVersion != rules.Version {
		g.unrate("the rules changed while it was played")
	}
	return nil
}

func readSave(path string) (*save, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errNoGame
	} else if err != nil {
		return nil, err
	}
	saved := new(save)
	err = json.Unmarshal(text, saved)
	switch {
	case saved.Version > saveVersion:
		return nil, fmt.Errorf("%s has format version %d, and this release reads up to %d",
			path, saved.Version, saveVersion)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	case saved.Format != saveFormat || saved.Record == nil:
		return nil, fmt.Errorf("%s is not a saved game", path)
	}
	return saved, nil
}

// outdated reports whether another process has written the game since this one last did.
func (g *liveGame) outdated() bool {
	now, err := stampOf(g.server.savePath(g.id))
	return err == nil && now != g.stamp
}

// store saves the game, and rates it if it is over. Only a game that is over on the disk
// is rated: one that is not would go on after a restart, and end a second time.
func (g *liveGame) store() {
	err := g.write()
	g.unsaved.Store(err != nil)
	if err != nil {
		g.server.Log.Error().Err(err).Str("game", g.id).Msg("a game could not be saved")
		g.notice = "The game could not be saved: " + err.Error()
	}
	switch {
	case g.Record.Result == nil:
	case err == nil:
		g.Rating = g.rate()
		_ = g.write() // It adds only the words about the rating.
	case g.counts() && g.Unrated == "":
		g.notice += ". It is rated once it is saved: reload the page to try again."
	}
}

func (g *liveGame) write() error {
	text, err := json.Marshal(g.save)
	if err != nil {
		return err
	}
	path := g.server.savePath(g.id)
	if err := os.MkdirAll(g.server.Saves, 0o700); err != nil {
		return err
	}
	if err := atomicfile.Write(path, text, 0o600); err != nil {
		return err
	}
	g.stamp, err = stampOf(path)
	return err
}
