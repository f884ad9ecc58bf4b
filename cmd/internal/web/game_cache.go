package web

import (
	"os"
	"sync"
	"time"
)

// A game that nobody has asked for in maxIdle leaves memory, and its agents end. So does
// the longest idle one beyond maxGames. It is read from its file when it is next wanted.
const (
	maxIdle  = 10 * time.Minute
	maxGames = 1000
)

// A gameCache holds the games that are in memory. It never drops one that a request is using.
type gameCache struct {
	mu    sync.Mutex
	games map[string]*cachedGame
}

type cachedGame struct {
	*liveGame
	users    int
	lastUsed time.Time
}

// useGame returns the game with an ID, which refresh then reads. The caller calls release when it has done.
func (s *Server) useGame(id string) (g *liveGame, release func(), err error) {
	c := &s.games
	c.mu.Lock()
	defer c.mu.Unlock()
	cached := c.games[id]
	if cached == nil {
		if !idPattern.MatchString(id) {
			return nil, nil, errNoGame
		}
		if _, err := os.Stat(s.savePath(id)); err != nil {
			return nil, nil, errNoGame
		}
		c.evict(time.Now())
		cached = &cachedGame{liveGame: &liveGame{server: s, id: id}}
		c.games[id] = cached
	}
	cached.users++
	return cached.liveGame, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		cached.users--
		cached.lastUsed = time.Now()
	}, nil
}

// evict makes room for a game. The caller holds the lock.
func (c *gameCache) evict(now time.Time) {
	var oldest *cachedGame
	for _, cached := range c.games {
		switch {
		case cached.users > 0 || cached.unsaved.Load():
		case now.Sub(cached.lastUsed) > maxIdle:
			delete(c.games, cached.id)
			go cached.close()
		case oldest == nil || cached.lastUsed.Before(oldest.lastUsed):
			oldest = cached
		}
	}
	if oldest != nil && len(c.games) >= maxGames {
		delete(c.games, oldest.id)
		go oldest.close()
	}
}

func (c *gameCache) remove(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.games, id)
}

// close ends every game's agents.
func (c *gameCache) close() {
	c.mu.Lock()
	games := c.games
	c.games = map[string]*cachedGame{}
	c.mu.Unlock() // A request needs this lock to finish, and close waits for the requests.
	var closing sync.WaitGroup
	for _, cached := range games {
		closing.Go(cached.close)
	}
	closing.Wait()
}
