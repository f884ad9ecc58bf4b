package process

import (
	"sync"
	"time"
)

const (
	// lapTime is how often a countdown looks at the time.
	lapTime = 10 * time.Millisecond
	// longestLap is the longest lap that counts. One that takes longer shows that
	// this process was not running.
	longestLap = 100 * time.Millisecond
)

// A countdown runs only while this process does. No clock of the system does
// that: all run on while a process is stopped, and some while the host sleeps.
type countdown struct {
	mu       sync.Mutex
	left     time.Duration
	lapStart time.Time
	timer    *time.Timer
	stopped  bool
}

// startCountdown calls expire, on another goroutine, if the limit runs out before stop.
func startCountdown(limit time.Duration, expire func()) *countdown {
	c := &countdown{left: limit, lapStart: time.Now()}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer = time.AfterFunc(min(limit, lapTime), func() {
		if c.tick() {
			expire()
		}
	})
	return c
}

func (c *countdown) tick() (expired bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopped {
		return false
	}
	c.lap()
	if c.left > 0 {
		c.timer.Reset(min(c.left, lapTime))
	}
	return c.left <= 0
}

// stop returns the time left, which is not positive if expire was called.
func (c *countdown) stop() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = true
	c.timer.Stop()
	c.lap()
	return c.left
}

func (c *countdown) lap() {
	now := time.Now()
	if took := now.Sub(c.lapStart); took <= longestLap {
		c.left -= took
	}
	c.lapStart = now
}
