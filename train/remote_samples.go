package train

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
)

// A worker's result is its episodes in order, in little-endian words of 32 bits. An
// episode is its count of samples and then each of them: the seat, the numbers of
// entity values and of menu entries, the entry, the value, log-probability and
// advantage, the globals, entities, menu and policy, and the links. Floats are
// sent whole, so a run gives the same weights wherever its games were played.

const (
	// maxMagnitude is far beyond any sound number of a sample, and far below an overflow in the learner.
	maxMagnitude = 1e4
	// rounding allows for that in a score or a sum of probabilities.
	rounding = 1e-3
)

func appendEpisode(b []byte, e *episode) []byte {
	b = appendInts(b, len(e.seats))
	for i, seat := range e.seats {
		s, obs := e.samples[i], &e.samples[i].Observation
		b = appendInts(b, int(seat), len(obs.Entities), len(obs.Links), s.Entry)
		for _, floats := range [][]float32{{s.Value, s.LogProb, s.Advantage}, obs.Globals, obs.Entities, obs.Menu, s.Policy} {
			b, _ = binary.Append(b, binary.LittleEndian, floats) // Only an unsized type fails.
		}
		for _, link := range obs.Links {
			b = appendInts(b, int(link.Actor), int(link.Target))
		}
	}
	return b
}

func appendInts(b []byte, ints ...int) []byte {
	for _, n := range ints {
		b = binary.LittleEndian.AppendUint32(b, uint32(n))
	}
	return b
}

// A sampleReader reads a result, and lets through nothing that the learner would
// refuse. After its first error it reads the least that is allowed.
type sampleReader struct {
	rest []byte
	// searched is set if samples have a policy.
	searched bool
	err      error
}

var errShort = errors.New("it is cut short")

func (r *sampleReader) episode(e *episode, game env.Game) error {
	info := game.Scenario.Info()
	e.seats = e.seats[:0]
	for left := r.int("count of samples", 0, info.MaxSteps); left > 0 && r.err == nil; left-- {
		r.sample(e.next(env.Seat(r.int("seat", 0, 1))), game.Rules.Features, info)
	}
	return r.err
}

func (r *sampleReader) sample(s *learner.Sample, features env.Features, info env.Info) {
	values := r.int("count of entity values", 0, info.MaxEntities*len(features.Entities))
	entities, entries := values/max(len(features.Entities), 1), r.int("size of a menu", 1, info.MaxMenu)
	s.Entry = r.int("entry", 0, entries-1)
	var scalars [3]float32
	r.floats(scalars[:0], len(scalars))
	s.Value, s.LogProb, s.Advantage = scalars[0], scalars[1], scalars[2]

	obs := &s.Observation
	obs.Globals = r.floats(obs.Globals, len(features.Globals))
	obs.Entities = r.floats(obs.Entities, values)
	obs.Menu = r.floats(obs.Menu, entries*len(features.Menu))
	if s.Policy = s.Policy[:0]; r.searched {
		s.Policy = r.floats(s.Policy, entries)
	}
	obs.Links = obs.Links[:0]
	for range entries {
		actor := r.int("link", env.NoEntity, entities-1)
		obs.Links = append(obs.Links, env.Link{Actor: int32(actor), Target: int32(r.int("link", env.NoEntity, entities-1))})
	}
	switch {
	case r.err != nil:
	case values != entities*len(features.Entities):
		r.err = fmt.Errorf("%d entity values are no whole rows", values)
	case s.Value < -rounding || s.Value > 1+rounding || s.LogProb > rounding:
		r.err = fmt.Errorf("%v is no score, or %v no log-probability", s.Value, s.LogProb)
	case r.searched && !isDistribution(s.Policy):
		r.err = errors.New("a policy's probabilities are negative, or do not sum to 1")
	}
}

func isDistribution(policy []float32) bool {
	var sum float32
	for _, p := range policy {
		sum += p
	}
	return slices.Min(policy) >= 0 && sum >= 1-rounding && sum <= 1+rounding
}

// words returns the next n words, or nil after an error.
func (r *sampleReader) words(n int) (words []byte) {
	if r.err == nil && len(r.rest) < 4*n {
		r.err = errShort
	}
	if r.err == nil {
		words, r.rest = r.rest[:4*n], r.rest[4*n:]
	}
	return words
}

func (r *sampleReader) int(what string, least, most int) int {
	word := r.words(1)
	if r.err != nil {
		return least
	}
	n := int(int32(binary.LittleEndian.Uint32(word)))
	if n < least || n > most {
		r.err = fmt.Errorf("the %s is %d, not from %d to %d", what, n, least, most)
		return least
	}
	return n
}

// floats reads n of them into the memory of old.
func (r *sampleReader) floats(old []float32, n int) []float32 {
	words := r.words(n)
	floats := slices.Grow(old[:0], len(words)/4)[:len(words)/4]
	for i := range floats {
		f := math.Float32frombits(binary.LittleEndian.Uint32(words[4*i:]))
		if floats[i] = f; !(-maxMagnitude <= f && f <= maxMagnitude) {
			r.err = errors.New("a number is not finite, or is out of all proportion")
		}
	}
	return floats
}
