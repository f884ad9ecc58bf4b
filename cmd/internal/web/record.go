package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sandtable/sandtable/env"
)

// maxReplays is how many records are kept in memory.
const maxReplays = 16

// A replay is a record that is being stepped through.
type replay struct {
	id     string
	record *env.Record
	// verdict says whether the rules and the seed bear it out.
	verdict string
	// game names its game, and opponent is who played it here, for whoever takes it over.
	game     string
	opponent string
	seconds  float64
	// people marks the seats that were played here, and automatic the entries that standing answers made.
	people    [2]bool
	automatic []int
	review    atomic.Pointer[review]

	mu       sync.Mutex
	timeline *timeline
}

// lookAhead is how many steps past the one in view are put into words. That takes longer
// than checking them, so a very long record is told only as far as it is looked at.
const lookAhead = 1500

// reach follows the record to a step, and some way beyond. The caller holds the lock.
func (r *replay) reach(step int) {
	end := min(step+lookAhead, len(r.record.Entries))
	if end > len(r.timeline.steps) {
		r.timeline.follow(r.record.Entries[:end], r.verdict == "" && r.record.Unchecked() == 0)
	}
}

// log has a line for each step. Those that have not been reached are given in their action's own text.
func (r *replay) log() []line {
	lines := r.timeline.log(env.Nobody, 0)
	for _, entry := range r.record.Entries[len(lines):] {
		l, _ := r.timeline.line(new(newStep(entry)), env.Nobody)
		lines = append(lines, l)
	}
	return lines
}

// A recordFrame is a frame of a record.
type recordFrame struct {
	*frame
	// Told counts the steps that have been put into words. Retold has those of them that the page lacks.
	Told   int    `json:"told"`
	Retold []line `json:"retold,omitempty"`
}

func (s *Server) openRecord(r *http.Request) (any, error) {
	record, err := env.ReadRecord(r.Body)
	if err != nil {
		return nil, err
	}
	shown, err := s.openReplay("file-"+newID(), &save{Record: record})
	if err != nil {
		return nil, err
	}
	return map[string]string{"id": shown.id}, nil
}

// openReplay makes a record ready to show. One that the rules no longer bear out is still told in full.
func (s *Server) openReplay(id string, saved *save) (*replay, error) {
	record := saved.Record
	rules, err := s.Catalogue.Rules(record.Rules)
	if err != nil {
		return nil, err
	}
	game, err := record.Game(rules)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(record.Entries, func(e env.Entry) bool { return e.Seat != 0 && e.Seat != 1 }); i >= 0 {
		return nil, fmt.Errorf("damaged record: step %d is by seat %d", i+1, record.Entries[i].Seat)
	}
	shown := &replay{
		id: id, record: record, game: cmp.Or(saved.Game, rules.Name), seconds: saved.Seconds,
		people: [2]bool{saved.Seats[0] == Person, saved.Seats[1] == Person}, automatic: saved.Automatic,
		timeline: newTimeline(rules, game.Scenario),
	}
	if i := slices.Index(saved.Seats[:], Person); i >= 0 && saved.Seats[1-i] != Person {
		shown.opponent = saved.Seats[1-i]
	}
	if _, err := env.Replay(rules, record); err != nil {
		shown.verdict = "This record does not hold: " + err.Error()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	kept := s.records[max(0, len(s.records)+1-maxReplays):]
	s.records = append(slices.Clone(kept), shown)
	return shown, nil
}

// replay finds a record: file-ID if it was opened, game-ID if it was played here,
// or league-N.
func (s *Server) replay(id string) (*replay, error) {
	s.mu.Lock()
	records := s.records
	s.mu.Unlock()
	if i := slices.IndexFunc(records, func(shown *replay) bool { return shown.id == id }); i >= 0 {
		return records[i], nil
	}
	kind, key, _ := strings.Cut(id, "-")
	number, notNumber := strconv.ParseInt(key, 10, 64)
	saved := new(save)
	var err error
	switch {
	case kind == "game" && idPattern.MatchString(key):
		saved, err = s.finished(key)
	case kind == "league" && notNumber == nil && s.League != nil:
		saved.Record, err = s.League.Record(number)
	default:
		err = failf(http.StatusNotFound, "that record is no longer open: open its file again")
	}
	if err != nil {
		return nil, err
	}
	return s.openReplay(id, saved)
}

// forget drops what is kept of a saved game's record.
func (s *Server) forget(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.records = slices.DeleteFunc(slices.Clone(s.records), func(shown *replay) bool { return shown.id == "game-"+id })
}

// finished returns a saved game that is over, or that cannot go on.
func (s *Server) finished(id string) (*save, error) {
	saved, err := readSave(s.savePath(id))
	if err != nil {
		return nil, err
	}
	if rules, err := s.Catalogue.Rules(saved.Record.Rules); err == nil && saved.Record.Result == nil {
		if _, err := env.Resume(rules, saved.Record); err == nil {
			return nil, errors.New("that game is still going on")
		}
	}
	return saved, nil
}

// showRecord shows the position after ?step=N steps. Without a step it shows the
// start, and has the whole log. With one, ?told=N is that of the page's last frame.
func (s *Server) showRecord(r *http.Request) (any, error) {
	shown, err := s.replay(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	shown.mu.Lock()
	defer shown.mu.Unlock()
	record := shown.record
	f := &frame{
		Game: title(shown.game), Rules: shown.timeline.rules.Name, Players: record.Players,
		Viewer: env.Nobody, Log: []line{}, Tabletop: record.Tabletop,
	}
	steps, err := strconv.Atoi(r.FormValue("step"))
	steps = min(max(steps, 0), len(record.Entries))
	shown.reach(steps)
	answer := recordFrame{frame: f, Told: len(shown.timeline.steps)}
	if err != nil {
		f.Log, f.Whole, f.Notice = shown.log(), true, shown.verdict
	} else if told, err := strconv.Atoi(r.FormValue("told")); err == nil {
		answer.Retold = shown.timeline.log(env.Nobody, max(told, 0))
	}
	if steps > 0 {
		f.Trace = shown.timeline.steps[steps-1].drawing
	}
	state := shown.timeline.position(steps)
	f.Seat = state.Seat()
	f.draw(state, false)
	if steps == len(record.Entries) {
		f.Result = record.Result
	}
	if record.Dice != nil {
		f.Commitment, f.Seed = record.Dice.Commitment, record.Dice.Seed.String()
	}
	return answer, nil
}

func (s *Server) recordFile(r *http.Request) (any, error) {
	shown, err := s.replay(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return shown.record, nil
}

// takeOver starts a new game from a step of a record, with a person in one seat. It
// has fresh dice, as the record's seed has been seen.
func (s *Server) takeOver(r *http.Request) (any, error) {
	var from struct {
		Step int
		Seat env.Seat
	}
	if err := decode(r, &from); err != nil {
		return nil, err
	}
	shown, err := s.replay(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if from.Seat != 0 && from.Seat != 1 || from.Step < 0 || from.Step > len(shown.record.Entries) {
		return nil, fmt.Errorf("the record has no step %d for seat %d", from.Step, from.Seat)
	}
	deal, rules := s.deal(), shown.timeline.rules
	referee, err := env.Resume(rules, shown.record.Fork(from.Step, deal.Dice))
	if err != nil {
		return nil, fmt.Errorf("the game cannot go on from there: %w", err)
	}
	if referee.Seat() == env.Nobody {
		return nil, errors.New("the game has no decision left there: step back first")
	}
	seating := Seating{Seconds: shown.seconds}
	seating.Seats[from.Seat] = Person
	if _, err := s.opponent(rules, shown.opponent); err == nil {
		seating.Seats[from.Seat.Other()] = shown.opponent
	}
	g, err := s.newGame(env.Game{Name: shown.game, Rules: rules}, seating, deal)
	if err != nil {
		return nil, err
	}
	g.Matched = false
	g.unrate("it was taken over from a record")
	id, err := g.begin(referee)
	return map[string]string{"id": id}, err
}
