// Package jobs is the seam between those who want games played, a league or a
// training run, and whatever plays them: this machine's threads, or workers
// elsewhere.
//
// A [Runner] cuts a [Batch] into jobs. It has each one played here, or sends its
// [Order] to a worker, whose [Handler] answers with a result. Orders and results
// mean nothing to the runner, and only to a handler of the same release.
//
// A program needs this package only to spread games over machines in a way of its
// own: it gives the run its Runner, and each worker thread a [Site] with the handlers
// of the packages league and train. Only those two implement [Job] and [Handler], which
// may gain methods, and only they need a [Description].
package jobs

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A Runner gets batches played, one at a time.
type Runner interface {
	// Run returns once every job has been played, accepted or set aside, each just
	// once. It ends early with ctx, or at an error of Play, Order or SetAside. No
	// method of a job runs after it has returned.
	Run(ctx context.Context, batch Batch) error
}

// A Batch is games that can be played in any order.
type Batch struct {
	// Kind names the [Handler] that plays its orders.
	Kind string
	// Games is the most that Next gives in all.
	Games int
	// Threads is how many jobs may be played here at once.
	Threads int
	// Next returns a job of one game or more, up to a limit, or nil once there are
	// none. Of it and all jobs' Order and SetAside, one runs at a time.
	Next func(limit int) Job
	// More, if set, makes the batch a stream: Next may have jobs again after it has had
	// none, and More tells when. Games is then about how many it has at a time.
	// A runner may still return whenever no job is left.
	More <-chan struct{}
}

// A Job is a few games of a batch. Different jobs' methods may run at once.
type Job interface {
	// Games counts its games.
	Games() int
	// Play plays them here, on a thread numbered from 0 that plays nothing else meanwhile.
	Play(ctx context.Context, thread int) error
	// Order describes them for a worker. It is called again if one hands the job back.
	Order() (Order, error)
	// Accept takes a worker's result, which it does not trust. After an error the
	// job is as it was, and can be played again.
	Accept(result []byte) error
	// SetAside gives the job up, as it has failed too often. Detail is what the last
	// handler returned with its error, if anything.
	SetAside(cause error, detail []byte) error
}

// An Order is a job as a worker gets it.
type Order struct {
	Body []byte
	// Files are those that the body names by hash.
	Files []File
	// Bots is set if playing it runs outside programs that are not confined.
	Bots bool
}

// A Handler plays one kind of order on one thread of a worker.
type Handler interface {
	// Handle returns the result for an order's body, valid until the next call.
	Handle(ctx context.Context, body []byte) ([]byte, error)
	// Close releases what it kept between orders, such as bots.
	Close() error
}

// A handler's error wraps one of these if the fault is the worker's and not the job's.
var (
	// ErrUnfit is that of a worker whose games or agents are not the coordinator's.
	ErrUnfit = errors.New("this worker would play other games than the coordinator")
	// ErrNoBot is that of a worker which lacks a bot, but can play games without it.
	ErrNoBot = errors.New("this worker cannot play a bot")
)

// Local is the runner that plays every game here. It needs at least one thread.
type Local struct{}

// Run gives each thread a game at a time.
func (Local) Run(ctx context.Context, batch Batch) error {
	if batch.Threads < 1 {
		return errors.New("games need at least one worker")
	}
	group, ctx := errgroup.WithContext(ctx)
	var turn sync.Mutex
	for thread := range batch.Threads {
		group.Go(func() error {
			for ctx.Err() == nil {
				turn.Lock()
				job := batch.Next(1)
				turn.Unlock()
				if job == nil {
					return nil
				}
				if err := job.Play(ctx, thread); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
