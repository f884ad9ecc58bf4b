package cmd

import (
	"context"
	"errors"
	"sync"

	"github.com/sandtable/sandtable/cmd/internal/cluster"
	"github.com/sandtable/sandtable/league/jobs"
)

// A crew is whoever plays a command's games, with the display of their progress.
type crew struct {
	// runner and coordinator are nil if that is this machine alone.
	runner      jobs.Runner
	coordinator *cluster.Coordinator

	// mu guards the display, which the command and the coordinator each write a part of.
	mu            sync.Mutex
	display       *progress
	share         float64
	status, rates string
}

// openCrew opens the queue, if there is to be one. The caller calls finish before it prints.
func (a *app) openCrew(ctx context.Context, job string, f *machinesFlags) (_ *crew, err error) {
	c := &crew{display: a.newProgress(job), status: "starting"}
	if !f.given() {
		return c, nil
	}
	if c.coordinator, err = cluster.Coordinate(ctx, f.Settings, a.log); err != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	c.runner = c.coordinator
	c.coordinator.Progress = func(s cluster.Status) { c.show(func() { c.rates = "; " + s.String() }) }
	return c, nil
}

// set is [progress.set], with the workers and their rates after the status.
func (c *crew) set(share float64, status string) {
	c.show(func() { c.share, c.status = share, status })
}

func (c *crew) show(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.display.set(c.share, c.status+c.rates)
}

// finish ends the display and closes the queue. It logs and returns who played what, if there was one.
func (c *crew) finish() *cluster.Status {
	c.display.finish()
	if c.coordinator == nil {
		return nil
	}
	log, status := c.display.app.log, c.coordinator.Status()
	if err := c.coordinator.Close(); err != nil {
		log.Warn().Err(err).Msg("the queue did not close cleanly")
	}
	log.Info().Str("shares", status.Summary()).Msg("the queue is closed")
	return &status
}
