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

	chances []float64 // the policy of one sample
}

// loss adds the objective as one op. Gorgonia's own softmax overflows on widely
// spread logits, and knows nothing of ragged menus.
func (b *builder) loss(logits, odds *matrix, o *objective) *gorgonia.Node {
	// The slopes fall out of the same arithmetic as the loss, so it keeps them.
	logitSlopes, oddsSlopes := room(logits.rows, 1), room(odds.rows, 1)
	return b.apply(&op{
		name: "loss", inputs: gorgonia.Nodes{logits.node, odds.node}, output: gorgonia.NewF32(0),
		run: func(dst []float32, in [][]float32) {
			dst[0] = o.evaluate(in[0], in[1], logitSlopes, oddsSlopes)
		},
		derive: func(loss, gradient *gorgonia.Node) gorgonia.Nodes {
			chain := func(x *matrix, slopes []float32) *gorgonia.Node {
				return b.gradientOf(x, func(dst []float32, in [][]float32) {
					scale := in[1][0]
					for i, slope := range slopes[:x.size()] {
						dst[i] = scale * slope
					}
				}, loss, gradient)
			}
			return gorgonia.Nodes{chain(logits, logitSlopes), chain(odds, oddsSlopes)}
		},
	})
}

func (o *objective) evaluate(logits, odds, logitSlopes, oddsSlopes []float32) float32 {
	o.totals = totals{}
	for i, s := range o.samples {
		n := len(s.Observation.Links)
		o.policy(s, logits[:n], logitSlopes[:n])
		logits, logitSlopes = logits[n:], logitSlopes[n:]
		oddsSlopes[i] = o.value(float64(s.Value), float64(odds[i]))
	}
	t, h := o.totals, o.hyper
	return float32(t.policy + float64(h.ValueWeight)*t.value - float64(h.Entropy)*t.entropy)
}

// value adds a sample's cross-entropy, less the least it could be, and returns its slope.
func (o *objective) value(target, odds float64) float32 {
	softplus := max(odds, 0) + math.Log1p(math.Exp(-math.Abs(odds)))
	o.totals.value += softplus - target*odds + xLogX(target) + xLogX(1-target)
	return slope(float64(o.hyper.ValueWeight) * (math.Exp(odds-softplus) - target))
}

// policy adds a sample's policy loss and entropy, and sets the slopes of their weighted sum.
func (o *objective) policy(s *Sample, logits, slopes []float32) {
	logSum := o.softmax(logits)
	var entropy float64
	for i, p := range o.chances {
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
	for i, p := range o.chances {
		g := p * (pull + float64(o.hyper.Entropy)*open*(float64(logits[i])-logSum+entropy))
		if len(s.Policy) > 0 {
			g -= float64(s.Policy[i])
		} else if i == s.Entry {
			g -= pull
		}
		slopes[i] = slope(g)
	}
}

// softmax sets the chances, and returns what a logit exceeds its log-probability by.
func (o *objective) softmax(logits []float32) float64 {
	top, sum := float64(slices.Max(logits)), 0.0
	o.chances = o.chances[:0]
	for _, logit := range logits {
		p := math.Exp(float64(logit) - top)
		o.chances = append(o.chances, p)
		sum += p
	}
	scale := 1 / sum
	for i := range o.chances {
		o.chances[i] *= scale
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

// slope drops a gradient too small to matter, before the backward pass can make
// it a denormal number, which is slow.
func slope(g float64) float32 {
	if math.Abs(g) < 1e-12 {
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
