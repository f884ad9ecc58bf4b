package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	headerKey = "Sandtable"
	// maxBody bounds an order or a result.
	maxBody = 256 << 20
	// maxReason bounds the characters of an error or a notice, and maxName those of a worker's name.
	maxReason, maxName = 600, 64
	// headroom is what a message's headers may take of the server's limit.
	headroom = 4 << 10
	// maxChunk bounds the pieces in which an object travels.
	maxChunk = 256 << 10
)

// A header says what a message is.
type header struct {
	Job   string `json:"job"`
	Games int    `json:"games"`
	// Object, if set, names the object that holds a body too large for a message.
	Object string `json:"object,omitempty"`
	// Kind is a job's.
	Kind string `json:"kind,omitempty"`

	// The rest is a result's.
	Worker  string        `json:"worker,omitempty"`
	Time    time.Duration `json:"time,omitempty"`
	Outcome outcome       `json:"verdict,omitempty"`
	Reason  string        `json:"reason,omitempty"`
}

// An outcome is what became of a job at a worker.
type outcome string

const (
	played outcome = "played"
	// returned is for a job that is none the worse: its worker is stopping, or is the wrong one.
	returned outcome = "returned"
	// failed is for a job that has had all its attempts.
	failed outcome = "failed"
)

func readHeader(msg jetstream.Msg) (l header, err error) {
	err = json.Unmarshal([]byte(msg.Headers().Get(headerKey)), &l)
	l.Games, l.Time = min(max(l.Games, 0), maxGames), max(l.Time, 0)
	l.Worker, l.Reason = printable(l.Worker, maxName), printable(l.Reason, maxReason)
	return l, err
}

// printable makes text from another machine fit for one line of a log.
func printable(text string, limit int) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, fmt.Sprintf("%.*s", limit, text))
}

func checkSize(body []byte) error {
	if len(body) > maxBody {
		return fmt.Errorf("a job or its result may have at most %d MiB", maxBody>>20)
	}
	return nil
}

// room is the most that a message's body may hold on this server.
func (l *connection) room() int {
	limit := int(l.conn.MaxPayload())
	return max(limit-headroom, limit/4)
}

// publish stores a message in its stream.
func (l *connection) publish(
	ctx context.Context, subject string, about header, body []byte, options ...jetstream.PublishOpt,
) error {
	text, err := json.Marshal(about)
	if err != nil {
		return err
	}
	ctx, cancel := l.attempt(ctx, requestTime)
	defer cancel()
	msg := &nats.Msg{Subject: subject, Header: nats.Header{headerKey: {string(text)}}, Data: body}
	_, err = l.js.PublishMsg(ctx, msg, options...)
	return err
}

// timeToTransfer is how long an object may take. A node that dies does not say so, and a small one must not wait long for it.
func timeToTransfer(size uint64) time.Duration {
	const slowestBytesPerSecond = 20_000
	return min(requestTime+time.Duration(min(size, maxBody)/slowestBytesPerSecond)*time.Second, transferTime)
}

func (l *connection) upload(ctx context.Context, q *queue, name string, content []byte) error {
	ctx, cancel := l.attempt(ctx, timeToTransfer(uint64(len(content))))
	defer cancel()
	chunks := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(l.room(), maxChunk))}
	meta := jetstream.ObjectMeta{Name: name, Opts: chunks}
	_, err := q.objects.Put(ctx, meta, bytes.NewReader(content))
	return err
}

func (l *connection) download(ctx context.Context, q *queue, name string) ([]byte, error) {
	asking, cancel := l.attempt(ctx, requestTime)
	info, err := q.objects.GetInfo(asking, name)
	cancel()
	if err != nil {
		return nil, err
	}
	ctx, cancel = l.attempt(ctx, timeToTransfer(info.Size))
	defer cancel()
	// The library's reader heeds its context's deadline, but not its cancellation.
	var content []byte
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = q.objects.GetBytes(ctx, name)
		done <- err
	}()
	select {
	case err := <-done:
		return content, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// discard deletes an object. One that stays goes at the end of its life.
func (l *connection) discard(ctx context.Context, q *queue, name string) {
	ctx, cancel := l.attempt(ctx, requestTime)
	defer cancel()
	_ = q.objects.Delete(ctx, name)
}
