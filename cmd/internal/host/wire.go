package host

import (
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"
)

// A wire asks every pingInterval whether the other end is still there, and gives it pingTime to say so.
const (
	pingInterval = 15 * time.Second
	pingTime     = 30 * time.Second
)

var errHungUp = errors.New("the connection has closed")

// A wire is a [bot.Wire] over a WebSocket, for either end. It always reads, so that it
// answers pings and knows at once when the other end has gone.
type wire struct {
	conn     *websocket.Conn
	messages chan []byte
	// open ends as it closes.
	open   context.Context
	hangUp context.CancelFunc
}

func newWire(conn *websocket.Conn, messageLimit int64) *wire {
	w := &wire{conn: conn, messages: make(chan []byte, 1)}
	w.open, w.hangUp = context.WithCancel(context.Background())
	context.AfterFunc(w.open, func() { _ = conn.CloseNow() })
	conn.SetReadLimit(messageLimit)
	go w.read()
	go w.ping()
	return w
}

func (w *wire) read() {
	defer w.Close()
	for {
		_, message, err := w.conn.Read(w.open)
		if err != nil {
			return
		}
		select {
		case w.messages <- message:
		default:
			return // The protocol never has two messages waiting.
		}
	}
}

func (w *wire) ping() {
	for {
		select {
		case <-w.open.Done():
			return
		case <-time.After(pingInterval):
		}
		ctx, cancel := context.WithTimeout(w.open, pingTime)
		if w.conn.Ping(ctx) != nil {
			w.Close()
		}
		cancel()
	}
}

func (w *wire) Send(ctx context.Context, message []byte) error {
	if w.conn.Write(ctx, websocket.MessageText, message) != nil {
		w.Close()
		return errHungUp
	}
	return nil
}

func (w *wire) Receive(ctx context.Context) ([]byte, error) {
	select {
	case message := <-w.messages:
		return message, nil
	case <-w.open.Done():
		return nil, errHungUp
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (w *wire) Close() { w.hangUp() }
