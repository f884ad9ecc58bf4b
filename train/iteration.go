package train

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
)

const (
	// minGames is the fewest games of an iteration, and those of the first.
	minGames = 8
	// shards is how many parts a gradient is summed from. It is fixed, so that the
	// weights do not depend on the workers.
	shards = 4

	// ppoClip is twice the paper's. It counts from the policy that played, which the
	// last iteration has already left by about half of this.
	ppoClip = 0.4

	weightDecay = 0.01
	// minDeviation keeps a batch without any advantage from dividing by zero.
	minDeviation = 1e-6
)

// newPlan plans an iteration with the weights as they are.
func (r *run) newPlan() (plan, error) {
	if err := r.freezeOpponent(); err != nil {
		return plan{}, err
	}
	games := minGames
	if decisions, _ := r.Recipe.decisions(); r.Samples > 0 {
		games = max(games, decisions*r.Games/r.Samples)
	}
	model := &nn.Model{Rules: r.model.Rules, Features: r.model.Features, Shape: r.model.Shape}
	model.Weights = slices.Clone(r.model.Weights)
	return plan{games, model, r.frozen}, nil
}

// queue has a plan played, or as much of it as the run's limit allows.
func (r *run) queue(p plan, first int) *batch {
	count := p.games
	if r.settings.Games > 0 {
		count = min(count, r.settings.Games-first)
	}
	return r.pipeline.add(p, first, count)
}

func (r *run) isOverAt(games int) bool { return r.settings.Games > 0 && games >= r.settings.Games }

// iterate plays and learns until a snapshot is due or the run is over. If ctx ends
// first, it leaves the run as the last whole iteration did.
func (r *run) iterate(ctx context.Context) (err error) {
	if r.next.model == nil {
		if r.next, err = r.newPlan(); err != nil {
			return err
		}
	}
	r.pipeline.start(ctx)
	defer r.pipeline.stop()
	for current := r.queue(r.next, r.Games); current != nil; {
		following, err := r.newPlan()
		if err != nil {
			return err
		}
		var upcoming *batch
		if end := current.end(); !r.isOverAt(end) && !r.snapshotIsDueAt(end) {
			upcoming = r.queue(following, end)
		}
		if err := r.pipeline.await(current); err != nil {
			return err
		}
		losses, err := r.learnFrom(current)
		if err != nil {
			return err
		}
		r.pipeline.recycle(current)
		r.next, current = following, upcoming
		if err := r.report(losses); err != nil {
			return err
		}
	}
	return nil
}

// learnFrom finishes an iteration or, after an error, changes nothing.
func (r *run) learnFrom(b *batch) (learner.Losses, error) {
	if err := r.pipeline.takeCore(); err != nil {
		return learner.Losses{}, err
	}
	defer r.pipeline.releaseCores(1)
	r.fresh = b.samples(r.fresh[:0])
	pool, replayed := r.fresh, len(r.replay)
	if r.Recipe.Method == Search {
		r.addToReplay(r.fresh)
		pool = r.replay
	} else {
		rescaleAdvantages(r.fresh)
		standardise(r.fresh)
	}
	r.learner.Mark()
	_, epochs := r.Recipe.decisions()
	losses, err := r.learn(pool, epochs*len(r.fresh))
	if err != nil {
		r.learner.Rewind()
		r.undoReplay(r.fresh, replayed)
		return losses, fmt.Errorf("after %d games: %w", r.Games, err)
	}
	r.Iterations, r.Games, r.Samples = r.Iterations+1, b.end(), r.Samples+len(r.fresh)
	share := 1 / (1 + r.Recipe.averaged(r.Iterations-1))
	for i, weight := range r.model.Weights {
		r.average.Weights[i] += share * (weight - r.average.Weights[i])
	}
	return losses, nil
}

// addToReplay moves samples into the replay buffer, where they replace the oldest. Those
// give their memory in return.
func (r *run) addToReplay(fresh []*learner.Sample) {
	size := r.Recipe.Search.Window
	r.places = r.places[:0]
	for i, sample := range fresh {
		at := (r.Samples + i) % size
		if len(r.replay) < size {
			at, r.replay = len(r.replay), append(r.replay, new(learner.Sample))
		}
		*r.replay[at], *sample = *sample, *r.replay[at]
		r.places = append(r.places, at)
	}
}

// undoReplay takes back the last addToReplay, before which the buffer had a length.
func (r *run) undoReplay(fresh []*learner.Sample, length int) {
	for i, at := range slices.Backward(r.places) {
		*r.replay[at], *fresh[i] = *fresh[i], *r.replay[at]
	}
	r.replay = r.replay[:length]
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
		if s.Advantage == 0 {
			continue // An explored decision stays without one.
		}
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
		Rate: float32(r.Recipe.rate(r.Samples)), Clip: ppoClip, Decay: weightDecay,
		ValueWeight: float32(r.Recipe.ValueWeight),
	}
	if r.Recipe.Method == PPO {
		hyper.Entropy = float32(r.Recipe.entropy(r.Samples))
	}
	var mean learner.Losses
	steps := max((count+r.Recipe.Batch-1)/r.Recipe.Batch, 1)
	for minibatch := range slices.Chunk(r.order[:count], max((count+steps-1)/steps, 1)) {
		if err := r.pipeline.err(); err != nil {
			return mean, err
		}
		// Threads that have run out of games help.
		helpers := r.pipeline.takeIdleCores(shards - 1)
		r.learner.SetThreads(1 + helpers)
		losses, err := r.learner.Step(minibatch, hyper)
		r.pipeline.releaseCores(helpers)
		if err != nil {
			return mean, err
		}
		share := float32(len(minibatch)) / float32(count)
		mean.Policy += share * losses.Policy
		mean.Value += share * losses.Value
		mean.Entropy += share * losses.Entropy
		mean.KL += share * losses.KL
		mean.GradientNorm += share * losses.GradientNorm
	}
	return mean, nil
}
