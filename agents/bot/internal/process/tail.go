package process

import (
	"strings"
	"sync"
)

// A tail keeps logBytes, of which tailBytes go with a forfeit.
const (
	logBytes  = 16 << 10
	tailBytes = 4 << 10
)

// A tail is a writer that keeps only the end of what it is given.
type tail struct {
	mu   sync.Mutex
	text []byte
	// fresh counts the bytes since the last take.
	fresh int
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	if extra := len(t.text) - logBytes; extra > 0 {
		t.text = append(t.text[:0], t.text[extra:]...)
	}
	t.fresh = min(t.fresh+len(p), len(t.text))
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.last(tailBytes)
}

// take returns what is new.
func (t *tail) take() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := t.last(t.fresh)
	t.fresh = 0
	return text
}

func (t *tail) last(bytes int) string {
	return strings.ToValidUTF8(string(t.text[max(0, len(t.text)-bytes):]), "?")
}
