package learner

import (
	"math"
	"slices"

	"gorgonia.org/gorgonia"
)

// totals are the terms of [Losses], summed over samples.
type totals struct{ policy, value, entropy, kl float64 }

func (t *totals) add(u totals) {
	t.policy += u.policy
	t.value += u.value
	t.entropy += u.entropy
	t.kl += u.kl
}

// An objective is the loss of one shard.
type objective struct {
	samples []*Sample
	hyper   Hyper
	totals  totals

	probabilities []float64 // the policy of one sample
}

// loss adds the objective as one op. Gorgonia's own softmax overflows on widely
// spread logits, and knows nothing of ragged menus.
func (b *builder) loss(logits, valueLogit *matrix, o *objective) *gorgonia.Node {
	// The gradients fall out of the same arithmetic as the loss, so it keeps them.
	logitGradients, valueGradients := room(logits.rows, 1), room(valueLogit.rows, 1)
	return b.apply(&op{
		name: "loss", inputs: gorgonia.Nodes{logits.node, valueLogit.node}, output: gorgonia.NewF32(0),
		run: func(dst []float32, in [][]float32) {
			dst[0] = o.evaluate(in[0], in[1], logitGradients, valueGradients)
		},
		derive: func(loss, gradient *gorgonia.Node) gorgonia.Nodes {
			chain := func(x *matrix, gradients []float32) *gorgonia.Node {
				return b.gradientOf(x, func(dst []float32, in [][]float32) {
					scale := in[1][0]
					for i, g := range gradients[:x.size()] {
						dst[i] = scale * g
					}
				}, loss, gradient)
			}
			return gorgonia.Nodes{chain(logits, logitGradients), chain(valueLogit, valueGradients)}
		},
	})
}

func (o *objective) evaluate(logits, valueLogit, logitGradients, valueGradients []float32) float32 {
	o.totals = totals{}
	for i, s := range o.samples {
		n := len(s.Observation.Links)
		o.policy(s, logits[:n], logitGradients[:n])
		logits, logitGradients = logits[n:], logitGradients[n:]
		valueGradients[i] = o.value(float64(s.Value), float64(valueLogit[i]))
	}
	t, h := o.totals, o.hyper
	return float32(t.policy + float64(h.ValueWeight)*t.value - float64(h.Entropy)*t.entropy)
}

// value adds a sample's cross-entropy, less the least it could be, and returns its gradient.
func (o *objective) value(target, valueLogit float64) float32 {
	softplus := max(valueLogit, 0) + math.Log1p(math.Exp(-math.Abs(valueLogit)))
	o.totals.value += softplus - target*valueLogit + xLogX(target) + xLogX(1-target)
	return flushed(float64(o.hyper.ValueWeight) * (math.Exp(valueLogit-softplus) - target))
}

// policy adds a sample's policy loss and entropy, and sets the gradients of their weighted sum.
func (o *objective) policy(s *Sample, logits, gradients []float32) {
	logSum := o.softmax(logits)
	var entropy float64
	for i, p := range o.probabilities {
		entropy -= p * (float64(logits[i]) - logSum)
	}
	open := float64(1 - s.Settled)
	o.totals.entropy += open * entropy

	// Both losses pull on log-probabilities, and softmax spreads the total back over the menu.
	var pull float64
	if len(s.Policy) > 0 {
		pull = o.crossEntropy(s.Policy, logits, logSum)
	} else {
		pull = o.surrogate(s, float64(logits[s.Entry])-logSum)
	}
	for i, p := range o.probabilities {
		g := p * (pull + float64(o.hyper.Entropy)*open*(float64(logits[i])-logSum+entropy))
		if len(s.Policy) > 0 {
			g -= float64(s.Policy[i])
		} else if i == s.Entry {
			g -= pull
		}
		gradients[i] = flushed(g)
	}
}

// softmax sets the probabilities, and returns what a logit exceeds its log-probability by.
func (o *objective) softmax(logits []float32) float64 {
	top, sum := float64(slices.Max(logits)), 0.0
	o.probabilities = o.probabilities[:0]
	for _, logit := range logits {
		p := math.Exp(float64(logit) - top)
		o.probabilities = append(o.probabilities, p)
		sum += p
	}
	scale := 1 / sum
	for i := range o.probabilities {
		o.probabilities[i] *= scale
	}
	return top + math.Log(sum)
}

// crossEntropy adds the loss against a target policy, and returns the target's sum.
func (o *objective) crossEntropy(target, logits []float32, logSum float64) (pull float64) {
	for i, share := range target {
		q := float64(share)
		loss := q * (logSum - float64(logits[i]))
		o.totals.policy += loss
		o.totals.kl += loss + xLogX(q)
		pull += q
	}
	return pull
}

// surrogate adds PPO's clipped loss (Schulman et al., 2017), and returns how fast
// it falls as the log-probability of the chosen entry rises.
func (o *objective) surrogate(s *Sample, logProb float64) (pull float64) {
	shift, advantage, clip := logProb-float64(s.LogProb), float64(s.Advantage), float64(o.hyper.Clip)
	ratio := math.Exp(shift)
	o.totals.kl += ratio - 1 - shift
	gain, clipped := ratio*advantage, min(max(ratio, 1-clip), 1+clip)*advantage
	o.totals.policy -= min(gain, clipped)
	if clipped < gain {
		return 0
	}
	return gain
}

const minGradient = 1e-12

// flushed drops a gradient too small to matter, before the backward pass can make
// it a denormal number, which is slow.
func flushed(g float64) float32 {
	if math.Abs(g) < minGradient {
		return 0
	}
	return float32(g)
}

func xLogX(x float64) float64 {
	if x <= 0 {
		return 0
	}
	return x * math.Log(x)
}
