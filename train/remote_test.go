package train

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/jobs"
)

// A courier is a runner that takes the jobs of self-play to two handlers in turn.
type courier struct {
	handlers [2]jobs.Handler
	order    jobs.Order
	trips    int
	// meddle, if set, sees each result first. If it fails, so does the job.
	meddle func(job jobs.Job, result []byte) error
}

func newCourier(meddle func(jobs.Job, []byte) error) *courier {
	c := &courier{meddle: meddle}
	for i := range c.handlers {
		c.handlers[i] = NewHandler(&jobs.Site{Rules: games.New().Rules, Fetch: func(_ context.Context, hash string) ([]byte, error) {
			return c.order.Files[slices.IndexFunc(c.order.Files, func(f jobs.File) bool { return f.Hash == hash })].Content, nil
		}})
	}
	return c
}

func (c *courier) Run(ctx context.Context, batch jobs.Batch) (err error) {
	if batch.Kind != JobKind {
		return jobs.Local{}.Run(ctx, batch)
	}
	for job := batch.Next(3); job != nil && err == nil; job = batch.Next(3) {
		if c.order, err = job.Order(); err != nil {
			return err
		}
		c.trips++
		var result []byte
		if result, err = c.handlers[c.trips%2].Handle(ctx, c.order.Body); err != nil {
			return err
		}
		if c.meddle != nil {
			err = c.meddle(job, result)
		}
		if err == nil {
			err = job.Accept(result)
		} else {
			err = job.SetAside(err, nil)
		}
	}
	return err
}

func TestWeightsAreTheSameWhereverGamesArePlayed(t *testing.T) {
	// One courier serves them all, as a worker goes from run to run.
	remote := newCourier(nil)
	for _, c := range []struct {
		game, method, against string
		games                 int
	}{{"pig", PPO, "random self past scripted", 100}, {"connect4", Search, "", 30}, {"battle", PPO, "", 10}} {
		s := settings(t, c.game, c.method, c.games)
		s.Against = strings.Fields(c.against)
		mustRun(t.Context(), t, s)
		here := read(t, s.Dir, modelFile)
		s.Dir, s.Runner, remote.trips = t.TempDir(), remote, 0
		if mustRun(t.Context(), t, s); remote.trips < c.games/3 || !bytes.Equal(here, read(t, s.Dir, modelFile)) {
			t.Errorf("%s: after %d jobs the weights differ", c.game, remote.trips)
		}
	}
}

func TestAnOrderHoldsOnlyTheModelsThatItsGamesNeed(t *testing.T) {
	s := settings(t, "pig", PPO, 60)
	s.Against = []string{Self, Self, Self, Past}
	var c *courier
	c = newCourier(func(j jobs.Job, _ []byte) error {
		const scenarioAndModel = 2
		want := scenarioAndModel
		for n := range j.Games() {
			if (j.(job).first+n)%8 >= 6 {
				want++
			}
		}
		if len(c.order.Files) != want {
			t.Errorf("the games from %d on come with %d files, want %d", j.(job).first, len(c.order.Files), want)
		}
		return nil
	})
	s.Runner = c
	mustRun(t.Context(), t, s)
}

func TestDamagedSamplesAreRefused(t *testing.T) {
	s := settings(t, "connect4", Search, 3)
	s.Runner = newCourier(func(j jobs.Job, result []byte) error {
		var e episode
		if err := (&sampleReader{rest: result}).episode(&e, s.Game, true); err != nil {
			t.Error(err)
		}
		others := result[len(appendEpisode(nil, &e)):]
		with := func(change func(*learner.Sample)) []byte {
			var copied episode
			_ = (&sampleReader{rest: result}).episode(&copied, s.Game, true)
			change(copied.samples[0])
			return append(appendEpisode(nil, &copied), others...)
		}
		withWord := func(word int, value uint32) []byte {
			damaged := slices.Clone(result)
			binary.LittleEndian.PutUint32(damaged[4*word:], value)
			return damaged
		}
		for words, damaged := range map[string][]byte{
			"cut short":        result[:len(result)-1],
			"more than":        append(slices.Clone(result), 0),
			"count of samples": withWord(0, 1<<30),
			"the seat":         withWord(1, 2),
			"length of a list": withWord(6, 1<<30),
			"more numbers":     slices.Concat(result[:24], appendInts(nil, 1, 2), result[32:]),
			"size of a menu":   with(func(s *learner.Sample) { s.Observation.Links = nil }),
			"other features":   with(func(s *learner.Sample) { s.Observation.Globals = nil }),
			"the entry":        with(func(s *learner.Sample) { s.Entry = 7 }),
			"no score":         with(func(s *learner.Sample) { s.Value = 1.5 }),
			"not finite":       with(func(s *learner.Sample) { s.Observation.Menu[3] = float32(math.NaN()) }),
			"0 probabilities":  with(func(s *learner.Sample) { s.Policy = nil }),
			"sum to 1":         with(func(s *learner.Sample) { s.Policy[0] = 2 }),
			"a link":           with(func(s *learner.Sample) { s.Observation.Links[0].Target = 5 }),
		} {
			if err := j.Accept(damaged); err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("got the error %v, want %q", err, words)
			}
		}
		return nil
	})
	mustRun(t.Context(), t, s)
}

func TestTrainingGoesOnWithoutGamesThatAreSetAside(t *testing.T) {
	whole := settings(t, "pig", PPO, minGames)
	s := whole
	s.Dir, s.Runner = t.TempDir(), newCourier(func(j jobs.Job, _ []byte) error {
		if j.(job).first > 0 {
			return errors.New("out of cheese")
		}
		return nil
	})
	if part, all := mustRun(t.Context(), t, s).Samples, mustRun(t.Context(), t, whole).Samples; part == 0 || part >= all {
		t.Errorf("three games gave %d samples, and eight %d", part, all)
	}
	s.Games++
	wantError(t, s, "set aside: out of cheese")
}
