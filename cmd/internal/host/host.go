// Package host runs a public contest: it plays the ladder, checks uploads, and serves the site
// and the authors' API. [Client] is the author's end of that.
package host

import (
	"context"
	"crypto/tls"
	"errors"
	stdlog "log"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/cmd/internal/website"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

// Config is the terms of a contest.
type Config struct {
	// Site has the pool, from [store.Store.OpenSeason]. Unless it is open, the host only shows it.
	Site    website.Site
	Contest league.Contest
	// Certificate, if set, has the host speak TLS.
	Certificate *tls.Certificate
	// BehindProxy is set if a proxy ends TLS, and says in X-Forwarded-For whom it serves.
	BehindProxy bool
	Log         zerolog.Logger
}

// ErrNeedsTLS is the refusal to send tokens over a network in the clear.
var ErrNeedsTLS = errors.New("beyond loopback a contest needs TLS")

// Listen opens an address for [Run].
func (c Config) Listen(address string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, err
	}
	if !resolved.IP.IsLoopback() && c.Certificate == nil && !c.BehindProxy {
		return nil, ErrNeedsTLS
	}
	return net.ListenTCP("tcp", resolved)
}

// A host is a contest in progress.
type host struct {
	Config
	pool        *store.Pool
	pages       *pages
	rates       *rates
	uploads     *slots
	connections *connections
	// submitted tells the checker of an upload.
	submitted chan struct{}
}

// Run serves a contest on a listener until ctx ends, which is no error.
func Run(ctx context.Context, config Config, listener net.Listener) error {
	defer listener.Close()
	h := &host{
		Config: config, pool: config.Site.Pool, pages: newPages(config.Site), rates: new(rates),
		uploads: newSlots(maxUploads, 1), connections: newConnections(), submitted: make(chan struct{}, 1),
	}
	group, running := errgroup.WithContext(ctx)
	if h.Site.Open {
		if err := h.enterHousePlayers(); err != nil {
			return err
		}
		h.Contest.Connected, h.Contest.Log = h.connections.programs, h.Log
		group.Go(func() error { return h.Contest.Play(running, h.pool) })
		group.Go(func() error { return h.checkUploads(running) })
	}
	group.Go(func() error { return h.serve(running, listener) })
	err := group.Wait()
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// enterHousePlayers gives the first author someone to play, in a league that has never had an entry.
func (h *host) enterHousePlayers() error {
	db, rules := h.pool.Store(), h.pool.Game().Rules
	entries, err := db.Entries()
	if err != nil || len(entries) > 0 {
		return err
	}
	specs := slices.DeleteFunc([]string{"scripted", "random"}, func(spec string) bool {
		_, err := agents.New(spec, rules, agents.Options{})
		return err != nil
	})
	for _, spec := range specs {
		// An author may have the name.
		if err := db.Add(store.Entry{Name: spec, Spec: spec, Game: rules.Name}); err == nil {
			h.Log.Info().Str("entrant", spec).Msg("the league had no entrants, so a built-in agent is entered")
		}
	}
	return nil
}

func (h *host) serve(ctx context.Context, listener net.Listener) error {
	perAddress := maxAddressConnections
	if h.BehindProxy {
		perAddress = maxConnections
	}
	listener = &limitedListener{listener, newSlots(maxConnections, perAddress)}
	if h.Certificate != nil {
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{*h.Certificate}})
	}
	server := &http.Server{
		Handler: h.routes(), MaxHeaderBytes: 16 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: requestTime, WriteTimeout: requestTime, IdleTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
		// Strangers must not be able to fill the keeper's log.
		ErrorLog: stdlog.New(debugWriter{h.Log}, "", 0),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

type debugWriter struct{ log zerolog.Logger }

func (w debugWriter) Write(line []byte) (int, error) {
	w.log.Debug().Bytes("error", line).Msg("a request failed")
	return len(line), nil
}

// checkUploads checks those that wait, one at a time and the oldest first.
func (h *host) checkUploads(ctx context.Context) error {
	for {
		next, err := h.pool.NextSubmission()
		if err != nil {
			return err
		}
		if next == nil {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-h.submitted:
				continue
			}
		}
		if err := league.CheckSubmission(ctx, h.pool, *next, h.Log); err != nil {
			return err
		}
	}
}
