// Package network holds what inference and learning must agree on: where each
// tensor lies among a model's weights, and how an observation's rows are joined.
package network

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// Groups is the number of groups that entities are pooled in: the deciding
// seat's, the other seat's and the rest.
const Groups = 3

// A Tensor is a named part of a model's weights. A matrix has a row for each
// input and a column for each output; a vector is one column.
type Tensor struct {
	Name       string
	Rows, Cols int
	Vector     bool
	Offset     int
}

// Len is the number of weights in the tensor.
func (t *Tensor) Len() int { return t.Rows * t.Cols }

// In returns the tensor's part of weights, or of anything laid out like them.
func (t *Tensor) In(weights []float32) []float32 { return weights[t.Offset : t.Offset+t.Len()] }

// A Layout places every tensor of a network. Those that a game has no features
// for are empty.
type Layout struct {
	Entity1, Entity1Bias, Entity2, Entity2Bias                            Tensor
	TrunkGlobals, TrunkPooled, TrunkActor, Trunk1Bias, Trunk2, Trunk2Bias Tensor
	EntryMenu, EntryTrunk, EntryActor, EntryTarget, Entry1Bias            Tensor
	Entry2, Entry2Bias, Policy, Value, PolicyMenu, ValueBias              Tensor
	Advantage, AdvantageMenu                                              Tensor

	// Tensors lists those that are not empty, in the order of their offsets.
	Tensors []*Tensor
	// Len is the number of weights in all.
	Len int
}

// NewLayout lays out a network with the given hidden widths, and with or without a value for each menu entry.
func NewLayout(features env.Features, entity, trunk, entry int, entryValues bool) *Layout {
	if len(features.Entities) == 0 {
		entity = 0
	}
	l := new(Layout)
	l.matrix(&l.Entity1, "entity1.weight", len(features.Entities), entity)
	l.vector(&l.Entity1Bias, "entity1.bias", entity)
	l.matrix(&l.Entity2, "entity2.weight", entity, entity)
	l.vector(&l.Entity2Bias, "entity2.bias", entity)
	l.matrix(&l.TrunkGlobals, "trunk1.globals", len(features.Globals), trunk)
	l.matrix(&l.TrunkPooled, "trunk1.pooled", 2*Groups*entity, trunk)
	l.matrix(&l.TrunkActor, "trunk1.actor", entity, trunk) // inference reads these three as one
	l.vector(&l.Trunk1Bias, "trunk1.bias", trunk)
	l.matrix(&l.Trunk2, "trunk2.weight", trunk, trunk)
	l.vector(&l.Trunk2Bias, "trunk2.bias", trunk)
	l.matrix(&l.EntryMenu, "entry1.menu", len(features.Menu), entry)
	l.matrix(&l.EntryTrunk, "entry1.trunk", trunk, entry)
	l.matrix(&l.EntryActor, "entry1.actor", entity, entry)
	l.matrix(&l.EntryTarget, "entry1.target", entity, entry)
	l.vector(&l.Entry1Bias, "entry1.bias", entry)
	l.matrix(&l.Entry2, "entry2.weight", entry, entry)
	l.vector(&l.Entry2Bias, "entry2.bias", entry)
	l.vector(&l.Policy, "policy.weight", entry)
	l.vector(&l.Value, "value.weight", trunk)
	if entryValues {
		l.vector(&l.Advantage, "advantage.weight", entry)
		l.vector(&l.AdvantageMenu, "advantage.menu", len(features.Menu))
	}
	// Those of odd length come last, so that all the others start on a cache line.
	l.vector(&l.PolicyMenu, "policy.menu", len(features.Menu))
	l.vector(&l.ValueBias, "value.bias", 1)
	return l
}

func (l *Layout) matrix(t *Tensor, name string, rows, cols int) {
	*t = Tensor{Name: name, Rows: rows, Cols: cols, Offset: l.Len}
	if t.Len() > 0 {
		l.Tensors = append(l.Tensors, t)
		l.Len += t.Len()
	}
}

func (l *Layout) vector(t *Tensor, name string, length int) {
	l.matrix(t, name, length, 1)
	t.Vector = true
}

// Find returns the tensor with the given name, or nil if it is empty or unknown.
func (l *Layout) Find(name string) *Tensor {
	for _, t := range l.Tensors {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// Check reports an observation whose lengths do not fit the network's features.
func (l *Layout) Check(obs *env.Observation) error {
	switch entity := l.Entity1.Rows; {
	case len(obs.Globals) != l.TrunkGlobals.Rows:
		return fmt.Errorf("%d globals for %d features", len(obs.Globals), l.TrunkGlobals.Rows)
	case len(obs.Entities) > 0 && (entity == 0 || len(obs.Entities)%entity != 0):
		return fmt.Errorf("%d entity values for rows of %d features", len(obs.Entities), entity)
	case len(obs.Menu) != len(obs.Links)*l.EntryMenu.Rows:
		return fmt.Errorf("%d menu values for %d entries of %d features",
			len(obs.Menu), len(obs.Links), l.EntryMenu.Rows)
	}
	return nil
}
