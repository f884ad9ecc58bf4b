package learner

import (
	"errors"
	"fmt"
	"math"

	"github.com/sandtable/sandtable/agents/nn/internal/network"
	"github.com/sandtable/sandtable/env"
)

// A Sample is one decision to learn from.
type Sample struct {
	Observation env.Observation
	// Value is the target for the deciding seat's score, from 0 to 1.
	Value float32
	// Entry is the menu entry that was played. PPO needs it, and so do entry values, whose target Value then is.
	Entry int
	// LogProb is the log-probability that the entry had when it was played, and
	// Advantage how much better than expected it did. The learner does not rescale it.
	LogProb, Advantage float32
	// Settled, from 0 to 1, is the share of the reward for entropy that it goes without.
	Settled float32
	// Policy, if not empty, is a probability for each menu entry: a target for
	// cross-entropy, in place of PPO.
	Policy []float32
}

// slack allows for rounding in a score or a sum of probabilities.
const slack = 1e-3

// check finds all that could make an op panic, which the tape machine would not
// survive. Features that are not finite show in the gradient.
func (s *Sample) check(l *network.Layout, limits Settings) error {
	if s == nil {
		return errors.New("it is nil")
	}
	obs := &s.Observation
	if err := l.Check(obs); err != nil {
		return err
	}
	entities := len(obs.Entities) / max(l.Entity1.Rows, 1)
	switch {
	case entities > limits.MaxEntities:
		return fmt.Errorf("%d entities, and the learner takes %d at most", entities, limits.MaxEntities)
	case len(obs.Links) == 0 || len(obs.Links) > limits.MaxMenu:
		return fmt.Errorf("%d menu entries, and the learner takes 1 to %d", len(obs.Links), limits.MaxMenu)
	case !within(s.Value, -slack, 1+slack):
		return fmt.Errorf("the value %v is not from 0 to 1", s.Value)
	case !within(s.Settled, -slack, 1+slack):
		return fmt.Errorf("the settled share %v is not from 0 to 1", s.Settled)
	}
	for i, link := range obs.Links {
		if min(link.Actor, link.Target) < env.NoEntity || int(max(link.Actor, link.Target)) >= entities {
			return fmt.Errorf("menu entry %d has the links %+v, and there are %d entities", i, link, entities)
		}
	}
	return s.checkPolicy()
}

func (s *Sample) checkPolicy() error {
	entries := len(s.Observation.Links)
	if s.Entry < 0 || s.Entry >= entries {
		return fmt.Errorf("entry %d is not in a menu of %d", s.Entry, entries)
	}
	if len(s.Policy) == 0 {
		if !finite(s.LogProb) || !finite(s.Advantage) {
			return fmt.Errorf("the log-probability %v or the advantage %v is not finite", s.LogProb, s.Advantage)
		}
		return nil
	}
	if len(s.Policy) != entries {
		return fmt.Errorf("a policy of %d for a menu of %d", len(s.Policy), entries)
	}
	var sum float32
	for _, p := range s.Policy {
		if p < 0 {
			return fmt.Errorf("the policy has the negative probability %v", p)
		}
		sum += p
	}
	if !within(sum, 1-slack, 1+slack) {
		return fmt.Errorf("the policy sums to %v, not 1", sum)
	}
	return nil
}

// within is false for a NaN.
func within(v, low, high float32) bool { return low <= v && v <= high }

func finite(v float32) bool { return within(v, -math.MaxFloat32, math.MaxFloat32) }
