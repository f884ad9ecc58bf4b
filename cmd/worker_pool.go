package cmd

import (
	"context"
	"errors"
	"sync"

	"github.com/sandtable/sandtable/cmd/internal/cluster"
	"github.com/sandtable/sandtable/league/jobs"
)

// A workerPool is whoever plays a command's games, with the display of their progress.
type workerPool struct {
	// runner and coordinator are nil if that is this machine alone.
	runner      jobs.Runner
	coordinator *cluster.Coordinator

	// mu guards the display, which the command and the coordinator each write a part of.
	mu            sync.Mutex
	display       *progress
	share         float64
	status, rates string
}

// openWorkerPool opens the queue, if there is to be one. The caller calls finish before it prints.
func (a *app) openWorkerPool(ctx context.Context, job string, f *machinesFlags) (_ *workerPool, err error) {
	p := &workerPool{display: a.newProgress(job), status: "starting"}
	if !f.given() {
		return p, nil
	}
	if p.coordinator, err = cluster.Coordinate(ctx, f.Settings, a.log); err != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	p.runner = p.coordinator
	p.coordinator.Progress = func(s cluster.Status) { p.show(func() { p.rates = "; " + s.String() }) }
	return p, nil
}

// set is [progress.set], with the workers and their rates after the status.
func (p *workerPool) set(share float64, status string) {
	p.show(func() { p.share, p.status = share, status })
}

func (p *workerPool) show(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.display.set(p.share, p.status+p.rates)
}

// finish ends the display and closes the queue. It logs and returns who played what, if there was one.
func (p *workerPool) finish() *cluster.Status {
	p.display.finish()
	if p.coordinator == nil {
		return nil
	}
	log, status := p.display.app.log, p.coordinator.Status()
	if err := p.coordinator.Close(); err != nil {
		log.Warn().Err(err).Msg("the queue did not close cleanly")
	}
	log.Info().Str("shares", status.Summary()).Msg("the queue is closed")
	return &status
}
