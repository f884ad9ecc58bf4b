package train

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/agents/nn/learner"
)

const (
	// minGames is the fewest games of an iteration, and those of the first.
	minGames = 8
	// shards is how many parts a gradient is summed from. It is fixed, so that the
	// weights do not depend on the workers.
	shards = 4
	// The played weights are an average over about this share of the iterations so far.
	averagedShare = 0.1

	ppoClip     = 0.2
	weightDecay = 0.01
	// minDeviation keeps a batch without any advantage from dividing by zero.
	minDeviation = 1e-6
)

// iterate plays a batch of games and learns from them. If ctx ends during play,
// it leaves the run as it was.
func (r *run) iterate(ctx context.Context) (learner.Losses, error) {
	if err := r.freezeOpponent(); err != nil {
		return learner.Losses{}, err
	}
	decisions, epochs := r.Recipe.decisions()
	games := minGames
	if r.Samples > 0 {
		games = max(games, decisions*r.Games/r.Samples)
	}
	if r.settings.Games > 0 {
		games = min(games, r.settings.Games-r.Games)
	}
	fresh, err := r.selfPlay.play(ctx, r.Games, games, r.fresh[:0])
	if err != nil {
		return learner.Losses{}, err
	}
	r.fresh = fresh
	pool := fresh
	if r.Recipe.Method == Search {
		r.addToReplay(fresh)
		pool = r.replay
	} else {
		rescaleAdvantages(fresh)
		standardise(fresh)
	}
	losses, err := r.learn(pool, epochs*len(fresh))
	if err != nil {
		return losses, fmt.Errorf("after %d games: %w", r.Games, err)
	}
	r.Iterations, r.Games, r.Samples = r.Iterations+1, r.Games+games, r.Samples+len(fresh)
	share := 1 / (1 + averagedShare*float32(r.Iterations-1))
	for i, weight := range r.model.Weights {
		r.average.Weights[i] += share * (weight - r.average.Weights[i])
	}
	return losses, nil
}

// addToReplay moves samples into the replay buffer, where they replace the oldest. Those
// give their memory in return.
func (r *run) addToReplay(fresh []*learner.Sample) {
	size := r.Recipe.Search.Window
	for i, sample := range fresh {
		at := (r.Samples + i) % size
		if len(r.replay) < size {
			at, r.replay = len(r.replay), append(r.replay, new(learner.Sample))
		}
		old := r.replay[at]
		*old, *sample = *sample, *old
	}
}

// rescaleAdvantages keeps the network playing well in games that are nearly decided. There
// every advantage is small, and the reward for entropy would make the policy random.
func rescaleAdvantages(samples []*learner.Sample) {
	// leastScale stops the noise of decided games from growing without bound.
	const leastScale = 0.4
	for _, s := range samples {
		estimate := s.Value - s.Advantage
		open := min(max(4*estimate*(1-estimate), 0), 1)
		scale := max(float32(math.Sqrt(float64(open))), leastScale)
		s.Advantage, s.Settled = s.Advantage/scale, 1-open/scale
	}
}

// standardise gives the advantages a mean of 0 and a deviation of 1.
func standardise(samples []*learner.Sample) {
	var sum, squares float64
	for _, s := range samples {
		sum += float64(s.Advantage)
		squares += float64(s.Advantage) * float64(s.Advantage)
	}
	mean := sum / float64(len(samples))
	deviation := math.Sqrt(max(squares/float64(len(samples))-mean*mean, 0)) + minDeviation
	for _, s := range samples {
		s.Advantage = float32((float64(s.Advantage) - mean) / deviation)
	}
}

// learn takes gradient steps on count samples from shuffles of the pool, in
// batches of even size, and returns their mean losses.
func (r *run) learn(pool []*learner.Sample, count int) (learner.Losses, error) {
	rng := r.seed.Derive("shuffle", r.Iterations).Rand()
	r.order = r.order[:0]
	for len(r.order) < count {
		r.order = append(r.order, pool...)
		shuffle := r.order[len(r.order)-len(pool):]
		rng.Shuffle(len(shuffle), func(i, j int) { shuffle[i], shuffle[j] = shuffle[j], shuffle[i] })
	}
	hyper := learner.Hyper{
		Rate: float32(r.Recipe.rate(r.Samples)), Clip: ppoClip, Decay: weightDecay, ValueWeight: float32(r.Recipe.ValueWeight),
	}
	if r.Recipe.Method == PPO {
		hyper.Entropy = float32(r.Recipe.PPO.Entropy)
	}
	var mean learner.Losses
	steps := max((count+r.Recipe.Batch-1)/r.Recipe.Batch, 1)
	for batch := range slices.Chunk(r.order[:count], max((count+steps-1)/steps, 1)) {
		losses, err := r.learner.Step(batch, hyper)
		if err != nil {
			return mean, err
		}
		share := float32(len(batch)) / float32(count)
		mean.Policy += share * losses.Policy
		mean.Value += share * losses.Value
		mean.Entropy += share * losses.Entropy
		mean.KL += share * losses.KL
		mean.GradientNorm += share * losses.GradientNorm
	}
	return mean, nil
}
