package train

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
)

// Samples travel from workers, and lie in checkpoints, as little-endian words of 32
// bits. A sample is its entry, value, log-probability and advantage; its globals,
// entities, menu and policy; and the count of its links, with both ends of each.
//
// Each of the four lists is its length, and then for every 32 floats a word with a bit
// for each that is not as expected, followed by those. Globals and entities are expected to
// be the previous sample's, and all else zero. Floats are kept whole, so a run gives the
// same weights wherever its games were played.

const (
	wordBytes, wordBits = 4, 32
	// maxMagnitude is far beyond any sound number of a sample, and far below an overflow in the learner.
	maxMagnitude = 1e4
	// rounding allows for that in a score or a sum of probabilities.
	rounding = 1e-3
)

// noSample comes before the first.
var noSample = new(learner.Sample)

func appendSample(b []byte, s, previous *learner.Sample) []byte {
	obs := &s.Observation
	b = appendInts(b, s.Entry)
	for _, f := range [...]float32{s.Value, s.LogProb, s.Advantage} {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(f))
	}
	b = appendFloats(b, obs.Globals, previous.Observation.Globals)
	b = appendFloats(b, obs.Entities, previous.Observation.Entities)
	b = appendFloats(b, obs.Menu, nil)
	b = appendFloats(b, s.Policy, nil)
	b = appendInts(b, len(obs.Links))
	for _, link := range obs.Links {
		b = appendInts(b, int(link.Actor), int(link.Target))
	}
	return b
}

func appendInts(b []byte, ints ...int) []byte {
	for _, n := range ints {
		b = binary.LittleEndian.AppendUint32(b, uint32(n))
	}
	return b
}

func appendFloats(b []byte, floats, expected []float32) []byte {
	b = slices.Grow(appendInts(b, len(floats)), wordBytes*(len(floats)+len(floats)/wordBits+1))
	for ; len(floats) > 0; floats = floats[min(len(floats), wordBits):] {
		var spare [2][wordBits]float32
		expected = expected[:min(len(expected), len(floats))]
		group, guess := firstGroup(floats, &spare[0]), firstGroup(expected, &spare[1])
		expected = expected[min(len(expected), wordBits):]
		marks := differences(group, guess)
		b = binary.LittleEndian.AppendUint32(b, marks)
		for ; marks != 0; marks &= marks - 1 {
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(group[bits.TrailingZeros32(marks)%wordBits]))
		}
	}
	return b
}

// firstGroup returns the start of a list, in spare if it has to be filled up with zeros.
func firstGroup(list []float32, spare *[wordBits]float32) *[wordBits]float32 {
	if len(list) >= wordBits {
		return (*[wordBits]float32)(list)
	}
	copy(spare[:], list)
	return spare
}

// differences has a bit for each pair of floats that differ. It has no branch, which would often be mispredicted.
func differences(a, b *[wordBits]float32) (marks uint32) {
	differs := func(i int) uint32 {
		return uint32((uint64(math.Float32bits(a[i])^math.Float32bits(b[i])) + math.MaxUint32) >> wordBits)
	}
	for i := wordBits - 4; i >= 0; i -= 4 {
		marks = marks*16 + differs(i) + 2*differs(i+1) + 4*(differs(i+2)+2*differs(i+3))
	}
	return marks
}

// appendEpisode writes its count of samples, and each after its seat.
func appendEpisode(b []byte, e *episode) []byte {
	b = appendInts(b, len(e.seats))
	previous := noSample
	for i, seat := range e.seats {
		b = appendSample(appendInts(b, int(seat)), e.samples[i], previous)
		previous = e.samples[i]
	}
	return b
}

// A sampleReader reads what it does not trust. After its first error it reads the least that is allowed.
type sampleReader struct {
	rest []byte
	// longest bounds a list, and largest the size of a float.
	longest int
	largest float32
	err     error
}

var errShort = errors.New("it is cut short")

// episode lets through nothing that the learner would refuse. searched is set if samples have a policy.
func (r *sampleReader) episode(e *episode, game env.Game, searched bool) error {
	info, features := game.Scenario.Info(), game.Rules.Features
	r.largest = maxMagnitude
	r.longest = max(len(features.Globals), info.MaxEntities*len(features.Entities), info.MaxMenu*len(features.Menu))
	e.seats = e.seats[:0]
	previous := noSample
	for left := r.int("count of samples", 0, info.MaxSteps); left > 0 && r.err == nil; left-- {
		s := e.next(env.Seat(r.int("seat", 0, 1)))
		r.sample(s, previous)
		if r.err == nil {
			r.err = cmp.Or(checkSizes(&s.Observation, features, info), checkTargets(s, searched))
		}
		previous = s
	}
	return r.err
}

func (r *sampleReader) sample(s, previous *learner.Sample) {
	obs := &s.Observation
	s.Entry = r.int("entry", 0, r.longest)
	s.Value, s.LogProb, s.Advantage = r.float(), r.float(), r.float()
	obs.Globals = r.floats(obs.Globals, previous.Observation.Globals)
	obs.Entities = r.floats(obs.Entities, previous.Observation.Entities)
	obs.Menu = r.floats(obs.Menu, nil)
	s.Policy = r.floats(s.Policy, nil)
	obs.Links = obs.Links[:0]
	for left := r.int("size of a menu", 1, r.longest); left > 0 && r.err == nil; left-- {
		actor, target := r.int("link", env.NoEntity, r.longest), r.int("link", env.NoEntity, r.longest)
		obs.Links = append(obs.Links, env.Link{Actor: int32(actor), Target: int32(target)})
	}
}

func checkSizes(obs *env.Observation, features env.Features, info env.Info) error {
	entities, entries := len(obs.Entities)/max(len(features.Entities), 1), len(obs.Links)
	dangles := func(link env.Link) bool { return int(max(link.Actor, link.Target)) >= entities }
	switch {
	case len(obs.Globals) != len(features.Globals) || len(obs.Entities) != entities*len(features.Entities) ||
		len(obs.Menu) != entries*len(features.Menu):
		return errors.New("an observation has other features than the game")
	case entities > info.MaxEntities || entries > info.MaxMenu:
		return fmt.Errorf("%d entities or %d menu entries are too many", entities, entries)
	case slices.ContainsFunc(obs.Links, dangles):
		return errors.New("a link points past the entities")
	}
	return nil
}

func checkTargets(s *learner.Sample, searched bool) error {
	entries := len(s.Observation.Links)
	switch {
	case s.Entry >= entries:
		return fmt.Errorf("the entry %d is not in a menu of %d", s.Entry, entries)
	case s.Value < -rounding || s.Value > 1+rounding || s.LogProb > rounding:
		return fmt.Errorf("%v is no score, or %v no log-probability", s.Value, s.LogProb)
	case searched && len(s.Policy) != entries || !searched && len(s.Policy) > 0:
		return fmt.Errorf("a policy has %d probabilities", len(s.Policy))
	case searched && !isDistribution(s.Policy):
		return errors.New("a policy's probabilities are negative, or do not sum to 1")
	}
	return nil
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
	if r.err == nil && len(r.rest) < wordBytes*n {
		r.err = errShort
	}
	if r.err == nil {
		words, r.rest = r.rest[:wordBytes*n], r.rest[wordBytes*n:]
	}
	return words
}

func (r *sampleReader) word() uint32 {
	if word := r.words(1); word != nil {
		return binary.LittleEndian.Uint32(word)
	}
	return 0
}

func (r *sampleReader) int(what string, least, most int) int {
	n := int(int32(r.word()))
	if r.err == nil && (n < least || n > most) {
		r.err = fmt.Errorf("the %s is %d, not from %d to %d", what, n, least, most)
	}
	if r.err != nil {
		return least
	}
	return n
}

var errMagnitude = errors.New("a number is not finite, or is out of all proportion")

func (r *sampleReader) checked(word uint32) float32 {
	// Without their signs, floats order as their bits do, and a NaN is above all.
	if word<<1 > math.Float32bits(r.largest)<<1 {
		r.err = errMagnitude
	}
	return math.Float32frombits(word)
}

func (r *sampleReader) float() float32 { return r.checked(r.word()) }

// floats reads a list into the memory of old.
func (r *sampleReader) floats(old, expected []float32) []float32 {
	n := r.int("length of a list", 0, min(r.longest, len(r.rest)/wordBytes*wordBits))
	floats := slices.Grow(old[:0], n)[:n]
	clear(floats[copy(floats, expected):])
	for group := range slices.Chunk(floats, wordBits) {
		marks := r.word()
		if bits.Len32(marks) > len(group) {
			r.err = errors.New("a list has more numbers than its length")
		}
		for words := r.words(bits.OnesCount32(marks)); len(words) >= wordBytes; words = words[wordBytes:] {
			group[bits.TrailingZeros32(marks)] = r.checked(binary.LittleEndian.Uint32(words))
			marks &= marks - 1
		}
	}
	return floats
}
