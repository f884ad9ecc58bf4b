package league

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/league/jobs"
)

// A jobSource cuts fixtures into jobs.
type jobSource struct {
	executor *executor
	next     func() (fixture, bool)
	results  chan<- result
	// held is a fixture that did not fit the last job.
	held *fixture
}

// take keeps games with bots apart from the others, which any worker may play.
func (s *jobSource) take(limit int) jobs.Job {
	j := &job{executor: s.executor, results: s.results}
	if s.held != nil {
		j.fixtures, s.held = append(j.fixtures, *s.held), nil
	}
	for len(j.fixtures) < limit && s.held == nil {
		f, ok := s.next()
		if !ok {
			break
		}
		if len(j.fixtures) > 0 && f.hasBot() != j.fixtures[0].hasBot() {
			s.held = new(f)
		} else {
			j.fixtures = append(j.fixtures, f)
		}
	}
	if len(j.fixtures) == 0 {
		return nil
	}
	return j
}

// A job is fixtures that are played in one place.
type job struct {
	executor *executor
	fixtures []fixture
	results  chan<- result
}

func (j *job) Games() int { return len(j.fixtures) }

func (j *job) Play(ctx context.Context, thread int) error {
	e := j.executor
	for _, f := range j.fixtures {
		outcome, err := e.caches[thread].play(ctx, e.game, f, f.deal(f.drawDice()), e.study != nil)
		if err != nil {
			return err
		}
		r, err := e.conclude(f, outcome)
		if err != nil {
			return err
		}
		j.results <- r
	}
	return nil
}

// contestants returns those of a job, each once, in the order of its order's players.
func (j *job) contestants() []*contestant {
	var all []*contestant
	for _, f := range j.fixtures {
		for _, c := range f.seats {
			if !slices.Contains(all, c) {
				all = append(all, c)
			}
		}
	}
	return all
}

func (j *job) Order() (sent jobs.Order, err error) {
	if j.executor.obsolete != nil && j.executor.obsolete() {
		return sent, errObsolete
	}
	var o order
	o.Game, err = j.executor.description()
	if err != nil {
		return sent, err
	}
	sent.Include(o.Game)
	contestants := j.contestants()
	for _, c := range contestants {
		description, err := c.describe()
		if err != nil {
			return sent, err
		}
		o.Players = append(o.Players, orderedPlayer{c.name, *description})
		sent.Include(*description)
	}
	for _, f := range j.fixtures {
		seats := [2]int{slices.Index(contestants, f.seats[0]), slices.Index(contestants, f.seats[1])}
		ordered := orderedGame{Number: f.number, Seed: f.seed, Secret: f.secret, Seats: seats, Action: f.action}
		if f.game != nil {
			own, err := jobs.DescribeTrial(*f.game)
			if err != nil {
				return sent, err
			}
			ordered.Game = &own
			sent.Include(own)
		}
		o.Fixtures = append(o.Fixtures, ordered)
	}
	sent.Body, err = json.Marshal(o)
	return sent, err
}

func (j *job) Accept(body []byte) error {
	var sheets []json.RawMessage
	if err := json.Unmarshal(body, &sheets); err != nil {
		return err
	}
	if len(sheets) != len(j.fixtures) {
		return fmt.Errorf("it has %d games, not %d", len(sheets), len(j.fixtures))
	}
	results := make([]result, len(sheets))
	for i, f := range j.fixtures {
		outcome, err := j.executor.referee(f, sheets[i])
		if err == nil {
			results[i], err = j.executor.conclude(f, outcome)
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", f.id, err)
		}
	}
	for _, r := range results {
		j.results <- r
	}
	return nil
}

// SetAside takes the detail to be the place of a player that could not start, which
// is then dealt with as if that had happened here.
func (j *job) SetAside(cause error, detail []byte) error {
	var place uint
	contestants := j.contestants()
	if json.Unmarshal(detail, &place) == nil && place < uint(len(contestants)) {
		return &startError{who: contestants[place], err: cause}
	}
	return j.executor.postpone(j.fixtures, cause)
}
