package process

import (
	"sync"
	"time"
)

const (
	// shortestLap and longestLap bound how often a running program is looked at. Laps grow
	// with the wait for one reply, as a look costs more than most replies do.
	shortestLap, longestLap = 10 * time.Millisecond, 50 * time.Millisecond
	// stalledLap is the most that a lap counts for. A longer one shows that this process was
	// stopped or starved, or that the host slept.
	stalledLap = 100 * time.Millisecond
	// pauseDelay is how long a program runs on after a reply. Most are asked again sooner, and
	// two signals would cost more than the exchange. What it uses meanwhile is charged.
	pauseDelay = 5 * time.Millisecond
)

// A Budget is what a program may spend before it replies.
type Budget struct {
	// CPU is the processor time of all its processes and threads.
	CPU time.Duration
	// Waiting is the wall time in which none of them runs or wants to.
	Waiting time.Duration
}

func (b Budget) spent() bool { return b.CPU <= 0 || b.Waiting <= 0 }

// A usage is one look at a program and all that it has started.
type usage struct {
	// known is false where the system does not tell. Wall time then stands for CPU time.
	known bool
	cpu   time.Duration
	// busy is set if a thread is running, or waiting for a core.
	busy bool
}

// A meter charges a program for all the CPU time that it uses, whenever that is, and
// keeps it paused while it is not asked.
type meter struct {
	tree tree
	// expire is called, on another goroutine, when the budget runs out.
	expire func()

	mu    sync.Mutex
	timer *time.Timer
	state meterState
	left  Budget
	// began is the start of the exchange, and lapStart that of the lap or of the wait to pause.
	began, lapStart time.Time
	// charged is the tree's CPU time so far, and dipped is set if the last look found less.
	charged time.Duration
	dipped  bool
}

type meterState int

const (
	answered meterState = iota
	asked
	paused
	released
)

func newMeter(tree tree, expire func()) *meter {
	m := &meter{tree: tree, expire: expire}
	m.timer = time.AfterFunc(time.Hour, m.tick)
	m.timer.Stop()
	return m
}

// start lets the program run on a budget.
func (m *meter) start(budget Budget) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.state == paused {
		m.tree.resume()
	}
	m.left, m.began = budget, time.Now()
	m.lapStart = m.began
	if m.state != released {
		m.state = asked
	}
	m.timer.Reset(shortestLap)
}

// stop returns what is left of the budget. The last lap's wait is free.
func (m *meter) stop() Budget {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.charge(m.tree.usage(false))
	if m.state == asked {
		m.state = answered
	}
	m.timer.Reset(pauseDelay)
	return m.left
}

// release lets the program run for good, so that it can end.
func (m *meter) release() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.state == paused {
		m.tree.resume()
	}
	m.state = released
	m.timer.Stop()
}

func (m *meter) tick() {
	if m.look() {
		m.expire()
	}
}

func (m *meter) look() (expired bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch m.state {
	case answered:
		m.tree.pause()
		m.state = paused
	case asked:
		now := m.tree.usage(true)
		lap := m.charge(now)
		if now.known && !now.busy {
			m.left.Waiting -= lap
		}
		if m.left.spent() {
			return true
		}
		m.timer.Reset(min(max(time.Since(m.began)/4, shortestLap), longestLap))
	}
	return false
}

// charge takes the CPU time since the last look from the budget, and returns the lap's length.
func (m *meter) charge(now usage) (lap time.Duration) {
	lap = min(time.Since(m.lapStart), stalledLap)
	m.lapStart = time.Now()
	switch {
	case !now.known:
		m.left.CPU -= lap
	case now.cpu >= m.charged:
		m.left.CPU -= now.cpu - m.charged
		m.charged, m.dipped = now.cpu, false
	case m.dipped:
		// The time of a child that nobody waited for has gone with it.
		m.charged, m.dipped = now.cpu, false
	default:
		// A child that was just being reaped is found again by the next look.
		m.dipped = true
	}
	return lap
}
