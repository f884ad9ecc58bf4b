package web

import (
	"context"
	"errors"
	"net/http"
	"sync"
)

// A topic is one of the tools that answer by playing games, for one rule set.
type topic struct{ game, tool string }

// An inquiry is a question that is being answered, or was. It outlives the request that began it.
type inquiry struct {
	topic
	stop context.CancelFunc
	// done is closed once answer and err are final.
	done chan struct{}

	mu sync.Mutex
	// answer works out the page's view of the answer so far. It is nil until there is one.
	answer func() (findings, error)
	err    error
}

// inquiries keeps the latest inquiry on each topic. Only one runs at a time, as it takes all the cores.
type inquiries struct {
	mu      sync.Mutex
	byTopic map[topic]*inquiry
	latest  *inquiry
}

func (q *inquiry) running() bool {
	if q == nil {
		return false
	}
	select {
	case <-q.done:
		return false
	default:
		return true
	}
}

func (q *inquiry) tell(answer func() (findings, error)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.answer = answer
}

// halt stops the inquiry, and waits for what it has.
func (q *inquiry) halt() {
	if q != nil {
		q.stop()
		<-q.done
	}
}

func (all *inquiries) start(about topic, ask func(context.Context, *inquiry) error) error {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.latest.running() {
		return failf(http.StatusConflict, "another question is being answered: stop it first")
	}
	ctx, stop := context.WithCancel(context.Background())
	q := &inquiry{topic: about, stop: stop, done: make(chan struct{})}
	all.byTopic[about], all.latest = q, q
	go func() {
		defer close(q.done)
		defer stop()
		q.err = ask(ctx, q)
	}()
	return nil
}

// find returns the latest inquiry on a topic, and the latest of all. Either may be nil.
func (all *inquiries) find(about topic) (own, latest *inquiry) {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byTopic[about], all.latest
}

func (all *inquiries) close() {
	_, latest := all.find(topic{})
	latest.halt()
}

// An inquiryView is how a topic stands.
type inquiryView struct {
	Running bool `json:"running"`
	Stopped bool `json:"stopped,omitempty"`
	findings
	// Fault says why there is no answer, or no more of one.
	Fault string `json:"fault,omitempty"`
	// Elsewhere is the topic that is running, as TOOL/GAME, if that is another.
	Elsewhere string `json:"elsewhere,omitempty"`
}

func (all *inquiries) view(about topic) (v inquiryView, err error) {
	q, latest := all.find(about)
	if latest != q && latest.running() {
		v.Elsewhere = latest.tool + "/" + latest.game
	}
	if q == nil {
		return v, nil
	}
	v.Running = q.running()
	if !v.Running && q.err != nil {
		if v.Stopped = errors.Is(q.err, context.Canceled); !v.Stopped {
			v.Fault = q.err.Error()
		}
	}
	q.mu.Lock()
	answer := q.answer
	q.mu.Unlock()
	if answer != nil {
		v.findings, err = answer()
	}
	return v, err
}
