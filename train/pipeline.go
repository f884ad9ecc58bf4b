package train

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/league/jobs"
)

// A plan says how an iteration's games are played. It is fixed one iteration ahead,
// so those games are played while the last are learned from, always at the same lag.
type plan struct {
	games  int
	model  *nn.Model
	frozen []frozenModel
}

// A batch is the games of a plan, being played.
type batch struct {
	plan
	first    int
	episodes []episode
	// played is closed once no game is left.
	played chan struct{}

	// The pipeline's mutex guards these counts of games.
	assigned, left int
	// usable counts the games that are not set aside.
	usable int
	// file is the model's, made when a worker elsewhere first needs it.
	file jobs.File
}

func (b *batch) end() int { return b.first + len(b.episodes) }

// samples appends those of its games, in order.
func (b *batch) samples(to []*learner.Sample) []*learner.Sample {
	for _, e := range b.episodes {
		to = append(to, e.samples[:len(e.seats)]...)
	}
	return to
}

// A pipeline has batches played in the background, in order, with no pause between them.
type pipeline struct {
	*selfPlay
	workers []*worker
	// runner is nil if all games are played here.
	runner jobs.Runner
	// cores holds a token for each of this machine's threads that is playing or learning.
	cores chan struct{}
	// spare holds the memory of batches that have been learned from.
	spare [][]episode
	// terms is made when a worker elsewhere first needs it, and aside counts the games set aside in this call.
	terms *runTerms
	aside int

	// The rest lasts from start to stop. The context's cause is why play has ended.
	ctx     context.Context
	fail    context.CancelCauseFunc
	feeding sync.WaitGroup
	// added tells of a new batch.
	added chan struct{}
	mu    sync.Mutex
	// waiting holds the batches with games that are not yet in a job.
	waiting []*batch
}

// start begins to play whatever batches are added. The caller calls stop.
func (p *pipeline) start(ctx context.Context) {
	p.ctx, p.fail = context.WithCancelCause(ctx)
	p.added, p.waiting = make(chan struct{}, 1), nil
	p.feeding.Go(func() {
		for games := p.awaitGames(); games > 0; games = p.awaitGames() {
			if err := p.feed(games); err != nil {
				p.fail(playError{err})
			}
		}
	})
}

// stop abandons the games that are left.
func (p *pipeline) stop() {
	p.fail(nil)
	p.feeding.Wait()
}

func (p *pipeline) close() (err error) {
	for _, w := range p.workers {
		err = errors.Join(err, w.close())
	}
	return err
}

// feed hands jobs to the runner, until that has none left or play ends.
func (p *pipeline) feed(games int) error {
	work := jobs.Batch{Kind: JobKind, Games: games, Threads: len(p.workers), Next: p.nextJob, More: p.added}
	if p.runner != nil {
		return p.runner.Run(p.ctx, work)
	}
	// Our own threads can simply wait for a job.
	work.Next = func(int) jobs.Job {
		games := p.awaitGames()
		if games == 0 {
			return nil
		}
		return p.nextJob(min(max(p.lockstepGames(), 2), (games+len(p.workers)-1)/len(p.workers)))
	}
	return jobs.Local{}.Run(p.ctx, work)
}

// awaitGames returns the size of the next batch with games to give out, or 0 once play has ended.
func (p *pipeline) awaitGames() (games int) {
	for p.ctx.Err() == nil {
		p.mu.Lock()
		if len(p.waiting) > 0 {
			games = len(p.waiting[0].episodes)
		}
		p.mu.Unlock()
		if games > 0 {
			return games
		}
		select {
		case <-p.added:
		case <-p.ctx.Done():
		}
	}
	return 0
}

// add has count games of a plan played, from number first on.
func (p *pipeline) add(plan plan, first, count int) *batch {
	b := &batch{plan: plan, first: first, played: make(chan struct{}), left: count, usable: count}
	if last := len(p.spare) - 1; last >= 0 {
		b.episodes, p.spare = p.spare[last], p.spare[:last]
	}
	b.episodes = slices.Grow(b.episodes[:0], count)[:count]
	p.mu.Lock()
	p.waiting = append(p.waiting, b)
	p.mu.Unlock()
	select {
	case p.added <- struct{}{}:
	default:
	}
	return b
}

// await returns once a batch is played, or play has ended.
func (p *pipeline) await(b *batch) error {
	select {
	case <-b.played:
	case <-p.ctx.Done():
	}
	return p.err()
}

// err says why play has ended, if it has.
func (p *pipeline) err() error {
	if p.ctx.Err() == nil {
		return nil
	}
	// A signal's own cause is no context's error.
	if failure, ok := errors.AsType[playError](context.Cause(p.ctx)); ok {
		return failure.error
	}
	return p.ctx.Err()
}

// A playError is a failure that ends play.
type playError struct{ error }

func (p *pipeline) recycle(b *batch) {
	for i := range b.episodes {
		b.episodes[i].trim()
	}
	p.spare = append(p.spare, b.episodes)
}

// takeCore waits until fewer than the run's workers are busy here.
func (p *pipeline) takeCore() error {
	select {
	case p.cores <- struct{}{}:
		return nil
	case <-p.ctx.Done():
		return p.err()
	}
}

// takeIdleCores takes up to so many, without waiting, and returns how many.
func (p *pipeline) takeIdleCores(most int) (taken int) {
	for ; taken < most; taken++ {
		select {
		case p.cores <- struct{}{}:
		default:
			return taken
		}
	}
	return taken
}

func (p *pipeline) releaseCores(count int) {
	for range count {
		<-p.cores
	}
}

func (p *pipeline) nextJob(limit int) jobs.Job {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) == 0 {
		return nil
	}
	b := p.waiting[0]
	from := b.assigned
	if limit > 1 {
		limit -= (b.first + from + limit) % 2 // A pair of games shares its draw, and so stays together.
	}
	b.assigned = min(from+limit, len(b.episodes))
	if b.assigned == len(b.episodes) {
		p.waiting = p.waiting[1:]
	}
	return job{p, b, b.first + from, b.episodes[from:b.assigned]}
}

// A job is the games of a batch from number first on, one for each of some episodes.
type job struct {
	*pipeline
	batch    *batch
	first    int
	episodes []episode
}

func (j job) Games() int { return len(j.episodes) }

func (j job) Play(ctx context.Context, thread int) error {
	if err := j.takeCore(); err != nil {
		return err
	}
	defer j.releaseCores(1)
	frozen := func(n int) *nn.Model {
		index, _ := j.frozenOpponent(n, len(j.batch.frozen))
		return j.batch.frozen[index].Model
	}
	if err := j.workers[thread].play(ctx, assignment{j.first, j.episodes, j.batch.model, frozen}); err != nil {
		// The other threads may be waiting for a job, and would not hear of it.
		j.fail(playError{err})
		return err
	}
	j.finish()
	return nil
}

func (j job) finish() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.batch.left -= len(j.episodes)
	if j.batch.left == 0 {
		close(j.batch.played)
	}
}
