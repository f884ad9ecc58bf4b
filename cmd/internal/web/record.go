package web

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sandtable/sandtable/env"
)

// A showing is a record that is being stepped through.
type showing struct {
	id     string
	record *env.Record
	// verdict says whether the rules and the seed bear it out.
	verdict string

	mu    sync.Mutex
	story *story
}

func (s *Server) openRecord(r *http.Request) (any, error) {
	record, err := env.ReadRecord(r.Body)
	if err != nil {
		return nil, err
	}
	sh, err := s.stage("file-"+newID(), record)
	if err != nil {
		return nil, err
	}
	return map[string]string{"id": sh.id}, nil
}

// stage makes a record ready to show. One that the rules no longer bear out is still told in full.
func (s *Server) stage(id string, record *env.Record) (*showing, error) {
	rules, err := s.Catalogue.Rules(record.Rules)
	if err != nil {
		return nil, err
	}
	scenario, err := rules.Load(env.Source{File: env.File{Name: "the record's scenario", Text: record.Scenario}})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(record.Entries, func(e env.Entry) bool { return e.Seat != 0 && e.Seat != 1 }); i >= 0 {
		return nil, fmt.Errorf("damaged record: step %d is by seat %d", i+1, record.Entries[i].Seat)
	}
	sh := &showing{id: id, record: record, story: newStory(rules, scenario.Draw(env.Seed{}.Rand()))}
	sh.story.follow(record.Entries)
	if _, err := env.Replay(rules, record); err != nil {
		sh.verdict = "This record does not hold: " + err.Error()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.records = append(s.records[max(0, len(s.records)+1-mostInUse):], sh)
	return sh, nil
}

// showing finds a record: file-ID if it was opened, game-ID if it was played here,
// or league-N.
func (s *Server) showing(id string) (*showing, error) {
	s.mu.Lock()
	records := s.records
	s.mu.Unlock()
	if i := slices.IndexFunc(records, func(sh *showing) bool { return sh.id == id }); i >= 0 {
		return records[i], nil
	}
	kind, key, _ := strings.Cut(id, "-")
	number, notNumber := strconv.ParseInt(key, 10, 64)
	var record *env.Record
	var err error
	switch {
	case kind == "game" && idPattern.MatchString(key):
		record, err = s.finished(key)
	case kind == "league" && notNumber == nil && s.League != nil:
		record, err = s.League.Record(number)
	default:
		err = failf(http.StatusNotFound, "that record is no longer open: open its file again")
	}
	if err != nil {
		return nil, err
	}
	return s.stage(id, record)
}

// finished returns the record of a saved game that is over, or that cannot go on.
func (s *Server) finished(id string) (*env.Record, error) {
	saved, err := readSave(s.savePath(id))
	if err != nil {
		return nil, err
	}
	if rules, err := s.Catalogue.Rules(saved.Record.Rules); err == nil && saved.Record.Result == nil {
		if _, err := env.Resume(rules, saved.Record); err == nil {
			return nil, errors.New("that game is still going on")
		}
	}
	return saved.Record, nil
}

// recordFrame shows the position after ?step=N steps. Without a step it shows the
// start, and has the whole log: a line for each step.
func (s *Server) recordFrame(r *http.Request) (any, error) {
	sh, err := s.showing(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	sh.mu.Lock()
	defer sh.mu.Unlock()
	record := sh.record
	f := &frame{Game: title(record.Rules), Rules: sh.story.rules.Name, Players: record.Players, Viewer: env.Nobody, Log: []line{}}
	steps, err := strconv.Atoi(r.FormValue("step"))
	if err != nil {
		f.Log, f.Whole, f.Notice = sh.story.log(env.Nobody, 0), true, sh.verdict
	}
	if steps = min(max(steps, 0), len(record.Entries)); steps > 0 {
		f.Trace = sh.story.steps[steps-1].drawing
	}
	state := sh.story.position(steps)
	f.Seat = state.Seat()
	f.draw(state, false)
	if steps == len(record.Entries) {
		f.Result = record.Result
	}
	if record.Dice != nil {
		f.Commitment, f.Seed = record.Dice.Commitment, record.Dice.Seed.String()
	}
	return f, nil
}

func (s *Server) recordFile(r *http.Request) (any, error) {
	sh, err := s.showing(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return sh.record, nil
}
