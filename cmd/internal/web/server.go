// Package web is the page and its server: games against agents, on the screen or a real
// table; records and their reviews; the army builder, the layout editor and the tools
// beside them; and the views of a league and a training run.
//
// The page, in the folder page, is bundled into the folder static. It draws the
// scenes that games describe and holds no rules. Its routes are private to the binary.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/store"
)

//go:embed static
var static embed.FS

// Config is all that a server may open or run. No request adds to it.
type Config struct {
	Catalogue *games.Catalogue
	// Saves is the folder of saved games, of the player's armies and scenarios, and of the token.
	Saves string
	// League is shown, and rates the player. It may be nil.
	League *store.Store
	// Metrics is the path of a training run's log, or empty.
	Metrics string
	// Agents are specs to offer as opponents, ahead of the built-in ones.
	Agents []string
	// Player is the name under which the person is rated.
	Player string
	// Seed, if set, makes the games repeat, and so leaves them unrated.
	Seed *env.Seed
	// Workers and Runner play the tools' games, as in an advice.Setting.
	Workers int
	Runner  jobs.Runner
	Log     zerolog.Logger
}

// A Server serves the page. It is safe for concurrent use.
type Server struct {
	Config
	// searches has a slot for each move or hint that may be worked out at once.
	// Reviews have one apart, so that a game never waits for them.
	searches, reviews *semaphore.Weighted
	// opponents lists who can play each rule set, and coaches who judges it, by its name.
	opponents map[string]func() []opponent
	coaches   map[string]func() (*coach.Coach, error)
	lessons   map[string]func() ([]lesson, error)
	// progressMu is held while the player's progress is changed.
	progressMu sync.Mutex

	token string
	// oneTimeTokens holds the SHA-256 of each that has not been used.
	oneTimeTokens sync.Map
	games         gameCache
	inquiries     inquiries
	lastHistory   fittedHistory

	mu sync.Mutex
	// records holds those in use, the latest last.
	records []*replay
	started int
}

// New returns a server, which the caller closes.
func New(config Config) *Server {
	s := &Server{
		Config:    config,
		searches:  semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/searchThreads()))),
		reviews:   semaphore.NewWeighted(1),
		coaches:   map[string]func() (*coach.Coach, error){},
		opponents: map[string]func() []opponent{},
		lessons:   map[string]func() ([]lesson, error){},
		games:     gameCache{games: map[string]*cachedGame{}},
		inquiries: inquiries{byTopic: map[topic]*inquiry{}},
	}
	var err error
	s.token, err = keptToken(config.Saves)
	if err != nil {
		s.Log.Warn().Err(err).Msg("the page's token is for this run only")
		s.token = rand.Text()
	}
	for _, rules := range config.Catalogue.All() {
		s.opponents[rules.Name] = sync.OnceValue(func() []opponent {
			levels, err := agents.Levels(rules)
			if err != nil {
				s.Log.Warn().Err(err).Msg("the levels are unrated")
			}
			return opponentsOf(rules, levels, config.Agents)
		})
		s.coaches[rules.Name] = sync.OnceValues(func() (*coach.Coach, error) { return coach.New(rules, "") })
		s.lessons[rules.Name] = sync.OnceValues(func() ([]lesson, error) { return lessonsOf(rules) })
	}
	return s
}

// Close ends the agents, and any question that is being answered. Every game is already saved.
func (s *Server) Close() {
	s.inquiries.close()
	s.games.close()
}

// handler returns the routes.
func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	files, _ := fs.Sub(static, "static") // Only an invalid path fails.
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /api/start", s.route(s.startPage))
	mux.Handle("GET /api/rules/{game}", s.route(s.rulebook))
	mux.HandleFunc("GET /pictures/{name}", rulebookPicture)
	mux.Handle("GET /api/course/{game}", s.route(s.course))
	mux.Handle("POST /api/lesson/{game}/{name}", s.route(s.startLesson))
	mux.Handle("POST /api/puzzle/{game}/{name}", s.route(s.startPuzzle))
	mux.Handle("GET /api/lobby/{game}", s.route(s.lobby))
	mux.Handle("POST /api/look", s.route(s.previewScenario))

	mux.Handle("GET /api/games", s.route(s.savedGames))
	mux.Handle("POST /api/games", s.route(s.startGame))
	mux.Handle("GET /api/games/{id}", s.route(s.inGame((*liveGame).show)))
	mux.Handle("DELETE /api/games/{id}", s.route(s.discard))
	mux.Handle("GET /api/games/{id}/record", s.route(s.inGame((*liveGame).download)))
	mux.Handle("GET /api/games/{id}/glance", s.route(s.glance))
	mux.Handle("POST /api/games/{id}/answer", s.route(s.inGame((*liveGame).answer)))
	mux.Handle("POST /api/games/{id}/sketch", s.route(s.inGame((*liveGame).sketch)))
	mux.Handle("POST /api/games/{id}/play", s.route(s.inGame((*liveGame).play)))
	mux.Handle("POST /api/games/{id}/set-up", s.route(s.inGame((*liveGame).setUp)))
	mux.Handle("POST /api/games/{id}/undo", s.route(s.inGame((*liveGame).undo)))
	mux.Handle("POST /api/games/{id}/resign", s.route(s.inGame((*liveGame).resign)))
	mux.Handle("POST /api/games/{id}/advance", s.route(s.inGame((*liveGame).advance)))
	mux.Handle("POST /api/games/{id}/hurry", s.route(s.hurry))
	mux.Handle("POST /api/games/{id}/hint", s.route(s.inGame((*liveGame).hint)))
	mux.Handle("POST /api/games/{id}/roll", s.route(s.inGame((*liveGame).roll)))
	mux.Handle("POST /api/games/{id}/take-back", s.route(s.inGame((*liveGame).takeBack)))
	mux.Handle("POST /api/games/{id}/correct", s.route(s.inGame((*liveGame).correct)))

	mux.Handle("POST /api/records", s.route(s.openRecord))
	mux.Handle("GET /api/records/{id}", s.route(s.showRecord))
	mux.Handle("GET /api/records/{id}/record", s.route(s.recordFile))
	mux.HandleFunc("GET /api/records/{id}/review", s.review)
	mux.Handle("POST /api/records/{id}/take-over", s.route(s.takeOver))
	mux.Handle("POST /api/records/{id}/try-again", s.route(s.tryAgain))

	mux.Handle("GET /api/armies/{game}", s.route(s.armies))
	mux.Handle("POST /api/armies/{game}", s.route(s.checkArmy))

	mux.Handle("GET /api/tools/{game}", s.route(s.toolbox))
	mux.Handle("GET /api/tools/{game}/{tool}", s.route(s.showInquiry))
	mux.Handle("POST /api/tools/{game}/{tool}", s.route(s.startInquiry))
	mux.Handle("DELETE /api/tools/{game}/{tool}", s.route(s.stopInquiry))
	mux.Handle("POST /api/print/{game}", s.route(s.print))
	mux.Handle("POST /api/print/{game}/preview", s.route(s.previewPrint))

	mux.Handle("GET /api/library/{game}", s.route(s.library))
	mux.Handle("POST /api/library/{game}/{kind}", s.route(s.keep))

	mux.Handle("POST /api/layouts", s.route(s.openLayout))
	mux.Handle("POST /api/layouts/{game}", s.route(s.checkLayout))
	mux.Handle("POST /api/layouts/{game}/steps", s.route(s.scriptedSetUp))
	mux.Handle("GET /api/games/{id}/steps", s.route(s.inGame((*liveGame).setUpSteps)))

	mux.Handle("GET /api/league", s.route(s.standings))
	mux.Handle("GET /api/league/history", s.route(s.history))
	mux.Handle("GET /api/training", s.route(s.training))
	return s.guard(mux)
}

// Serve answers on a listener until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.handler(),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
