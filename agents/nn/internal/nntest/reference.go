package nntest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/sandtable/sandtable/agents/nn/internal/network"
	"github.com/sandtable/sandtable/env"
)

// A Reference is a network as its named tensors.
type Reference map[string][]float64

// NewReference copies weights into a reference.
func NewReference(l *network.Layout, weights []float32) Reference {
	r := Reference{}
	for _, t := range l.Tensors {
		r[t.Name] = widen(t.In(weights))
	}
	return r
}

// Evaluate is the forward pass.
func (r Reference) Evaluate(obs *env.Observation) (logits []float64, value float64) {
	logits, odds, advantages := r.heads(obs)
	for i, advantage := range advantages {
		odds += advantage * math.Exp(logits[i]-floats.LogSumExp(logits))
	}
	return logits, sigmoid(odds)
}

// EntryValue is the value after an entry. Without entry values, that is the position's.
func (r Reference) EntryValue(obs *env.Observation, entry int) float64 {
	_, odds, advantages := r.heads(obs)
	if len(advantages) > 0 {
		odds += advantages[entry]
	}
	return sigmoid(odds)
}

func sigmoid(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

func (r Reference) heads(obs *env.Observation) (logits []float64, odds float64, advantages []float64) {
	width := len(r["entity2.bias"])
	var rows [][]float64
	pooled, meanActor := make([]float64, 6*width), make([]float64, width)
	if len(obs.Entities) > 0 {
		for x := range slices.Chunk(widen(obs.Entities), len(r["entity1.weight"])/width) {
			row := r.layer("entity2", input{"weight", r.layer("entity1", input{"weight", x})})
			rows = append(rows, row)
			group := pooled[slices.Index([]bool{x[0] > 0, x[0] < 0, true}, true)*2*width:]
			for j, v := range row {
				group[j] += v / 8
				group[width+j] = max(group[width+j], v)
			}
		}
	}
	entity := func(i int32) []float64 {
		if i == env.NoEntity {
			return nil
		}
		return rows[i]
	}
	acting := slices.DeleteFunc(slices.Clone(obs.Links), func(l env.Link) bool { return l.Actor == env.NoEntity })
	for _, link := range acting {
		for j, v := range entity(link.Actor) {
			meanActor[j] += v / float64(len(acting))
		}
	}
	trunk := r.layer("trunk1", input{"globals", widen(obs.Globals)}, input{"pooled", pooled}, input{"actor", meanActor})
	trunk = r.layer("trunk2", input{"weight", trunk})
	for i, link := range obs.Links {
		n := len(r["policy.menu"])
		x := widen(obs.Menu[i*n:][:n])
		entry := r.layer("entry1", input{"menu", x}, input{"trunk", trunk},
			input{"actor", entity(link.Actor)}, input{"target", entity(link.Target)})
		entry = r.layer("entry2", input{"weight", entry})
		logits = append(logits, floats.Dot(entry, r["policy.weight"])+floats.Dot(x, r["policy.menu"]))
		if weights, ok := r["advantage.weight"]; ok {
			advantages = append(advantages, floats.Dot(entry, weights)+floats.Dot(x, r["advantage.menu"]))
		}
	}
	return logits, floats.Dot(trunk, r["value.weight"]) + r["value.bias"][0], advantages
}

type input struct {
	tensor string
	values []float64
}

func (r Reference) layer(name string, inputs ...input) []float64 {
	out := slices.Clone(r[name+".bias"])
	for _, in := range inputs {
		weights := r[name+"."+in.tensor]
		for i, v := range in.values {
			floats.AddScaled(out, v, weights[i*len(out):][:len(out)])
		}
	}
	for j, v := range out {
		out[j] = max(v, 0)
	}
	return out
}

func widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v)
	}
	return wide
}
