package search

import (
	"math"
	"slices"
	"sync"

	"github.com/sandtable/sandtable/env"
)

// An Evaluator judges the leaves of a search. Each is used by one goroutine at a time.
type Evaluator interface {
	// Evaluate returns a logit for each menu entry, valid until its next call, and
	// the deciding seat's expected score. It leaves the state as it was.
	Evaluate(state env.State) (logits []float32, value float32)
}

// A BatchEvaluator is an Evaluator that is quicker on several states at once. Its
// answer must follow from what the deciding seat knows, since search remembers
// answers by the states' hashes until [Searcher.Reset].
type BatchEvaluator interface {
	Evaluator
	// Add takes from a state all that judging it needs.
	Add(state env.State)
	// Flush answers, in order, for the states that were added since it last did.
	// The answers are valid until its next call.
	Flush() (logits [][]float32, values []float32)
}

// An evaluation is an evaluator's answer for the state with a hash.
type evaluation struct {
	hash   uint64
	priors []float32
	value  float32
}

// minLogPrior is the furthest that an entry's logit counts below the best.
const minLogPrior = -30

// exp is e to a power of 0 or less. It stays above zero, so that no entry is ever ruled out.
func exp(x float32) float32 { return float32(math.Exp(float64(max(x, minLogPrior)))) }

func (e *evaluation) set(logits []float32, value float32) {
	top := slices.Max(logits)
	e.priors, e.value = e.priors[:0], value
	for _, logit := range logits {
		e.priors = append(e.priors, exp(logit-top))
	}
	normalise(e.priors)
}

// ask has a state judged, at the latest by the next flush. The evaluation holds its hash.
func (th *thread) ask(state env.State, into *evaluation) {
	switch {
	case th.batch == nil:
		into.set(th.evaluator.Evaluate(state))
	case !th.cache.recall(into):
		th.batch.Add(state)
		th.waiting = append(th.waiting, into)
	}
}

func (th *thread) flush() {
	if len(th.waiting) == 0 {
		return
	}
	logits, values := th.batch.Flush()
	for i, e := range th.waiting {
		e.set(logits[i], values[i])
		th.cache.remember(e)
	}
	th.waiting = th.waiting[:0]
}

// The size of a cache holds the last few decisions' searches at the levels' budgets.
const cacheSlots, cachePriors = 1 << 12, 1 << 15

// A cache holds recent evaluations. In a wargame about a third of a search's leaves
// were met before, by another order of steps or in the search for an earlier decision.
type cache struct {
	mu    sync.Mutex
	slots []cacheSlot
	// priors is a ring. Places in it count up for ever, and those from oldest to next are in use.
	priors       []float32
	oldest, next int
}

type cacheSlot struct {
	hash  uint64
	start int
	count int32
	value float32
}

// forget must not run beside the other methods.
func (c *cache) forget() { c.oldest = c.next }

func (c *cache) slot(hash uint64) *cacheSlot { return &c.slots[mix64(hash)%cacheSlots] }

func (c *cache) recall(e *evaluation) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.slots == nil {
		return false
	}
	slot := c.slot(e.hash)
	if slot.hash != e.hash || slot.count == 0 || slot.start < c.oldest {
		return false
	}
	e.priors, e.value = append(e.priors[:0], c.priors[slot.start%cachePriors:][:slot.count]...), slot.value
	return true
}

func (c *cache) remember(e *evaluation) {
	count := len(e.priors)
	if count > cachePriors {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.slots == nil {
		c.slots, c.priors = make([]cacheSlot, cacheSlots), make([]float32, cachePriors)
	}
	if room := cachePriors - c.next%cachePriors; room < count {
		c.next += room
	}
	copy(c.priors[c.next%cachePriors:], e.priors)
	*c.slot(e.hash) = cacheSlot{e.hash, c.next, int32(count), e.value}
	c.next += count
	c.oldest = max(c.oldest, c.next-cachePriors)
}
