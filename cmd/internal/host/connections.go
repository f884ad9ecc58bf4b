package host

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/store"
)

// tokenInterval is how often a connected bot's token is looked at again.
const tokenInterval = 2 * time.Second

// connections are the bots that play from their authors' machines.
type connections struct {
	slots *slots

	mu sync.Mutex
	// playing has those connected now, and identities the last of each author.
	playing    map[string]*bot.Program
	identities map[string]string
}

func newConnections() *connections {
	return &connections{
		slots: newSlots(maxConnectedBots, 1), playing: map[string]*bot.Program{}, identities: map[string]string{},
	}
}

func (c *connections) programs() map[string]*bot.Program {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.playing)
}

func (c *connections) lastIdentity(author string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.identities[author]
}

// enter returns what takes the bot out again.
func (c *connections) enter(author string, program *bot.Program) (leave func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.playing[author], c.identities[author] = program, program.Identity
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.playing, author)
	}
}

// connect has a bot play over a WebSocket for as long as that and the token last. Its version is its author's word.
func (h *host) connect(w http.ResponseWriter, r *http.Request, author store.Author) (any, error) {
	if err := h.admit(author); err != nil {
		return nil, err
	}
	release := h.connections.slots.take(author.Name)
	if release == nil {
		return nil, refuse(http.StatusConflict, "your bot is connected already, or %d others are", maxConnectedBots)
	}
	defer release()
	identity := fmt.Sprintf("connected %.12x", sha256.Sum256([]byte(r.URL.Query().Get("version"))))
	if identity != h.connections.lastIdentity(author.Name) && !h.rates.allow(versionRate, author.Name) {
		return nil, refuse(http.StatusTooManyRequests, "too many new versions: try again later")
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return nil, nil // Accept has answered.
	}
	line := newWire(conn, bot.MaxLine)
	defer line.Close()
	defer h.connections.enter(author.Name, bot.Connected(identity, line))()
	h.Log.Debug().Str("author", author.Name).Msg("a bot connects")
	h.watch(r.Context(), line, tokenOf(r))
	return nil, nil
}

// watch returns once a wire has closed, or its token is no longer good.
func (h *host) watch(ctx context.Context, line *wire, token string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-line.open.Done():
			return
		case <-time.After(tokenInterval):
		}
		if author, err := h.pool.Store().Author(token); errors.Is(err, store.ErrNoAuthor) || author.Barred {
			return
		}
	}
}
