package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"

	"github.com/sandtable/sandtable/league/store"
)

// A Refusal is a request's failure, as its sender is told.
type Refusal struct {
	Status int    `json:"-"`
	Reason string `json:"error"`
}

func (r *Refusal) Error() string { return r.Reason }

func refuse(status int, format string, args ...any) error {
	return &Refusal{status, fmt.Sprintf(format, args...)}
}

var (
	errTooFast = refuse(http.StatusTooManyRequests, "too many requests: slow down")
	errBusy    = refuse(http.StatusServiceUnavailable, "the host is busy: try again in a moment")
)

// policy lets a page run only the site's own scripts, and reach only the site.
const policy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func (h *host) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", h.forReaders(h.pages.serve))
	mux.Handle("GET /api/account", h.forAuthors(h.account))
	mux.Handle("GET /api/logs", h.forAuthors(h.logs))
	mux.Handle("POST /api/submissions", h.forAuthors(h.submit))
	mux.Handle("GET /api/connect", h.forAuthors(h.connect))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
}

func (h *host) forReaders(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !h.rates.allow(readerRate, h.client(r)) {
			h.fail(w, errTooFast)
		} else if err := serve(w, r); err != nil {
			h.fail(w, err)
		}
	}
}

// An authorHandler returns the answer to send as JSON, or nil if it has answered.
type authorHandler func(http.ResponseWriter, *http.Request, store.Author) (any, error)

// forAuthors keeps an author's allowance apart from the address's, so that readers there cannot use it up.
func (h *host) forAuthors(handle authorHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		author, err := h.pool.Store().Author(tokenOf(r))
		var answer any
		switch {
		case err != nil && !h.rates.allow(readerRate, h.client(r)), err == nil && !h.rates.allow(authorRate, author.Name):
			err = errTooFast
		case err == nil:
			answer, err = handle(w, r, author)
		}
		if err != nil {
			h.fail(w, err)
		} else if answer != nil {
			writeJSON(w, http.StatusOK, answer)
		}
	}
}

func tokenOf(r *http.Request) string {
	return strings.TrimSpace(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
}

// fail tells a stranger nothing of an error that is the host's own, as it may name the keeper's files.
func (h *host) fail(w http.ResponseWriter, err error) {
	refusal, told := errors.AsType[*Refusal](err)
	quota, overQuota := errors.AsType[store.QuotaError](err)
	switch {
	case told:
	case overQuota:
		refusal = &Refusal{http.StatusTooManyRequests, string(quota)}
	case errors.Is(err, store.ErrNoAuthor):
		refusal = &Refusal{http.StatusUnauthorized, err.Error()}
		w.Header().Set("WWW-Authenticate", "Bearer")
	case errors.Is(err, fs.ErrNotExist):
		refusal = &Refusal{http.StatusNotFound, "there is no such page"}
	default:
		h.Log.Error().Err(err).Msg("a request failed")
		refusal = &Refusal{http.StatusInternalServerError, "the host has failed, and its keeper's log says why"}
	}
	if errors.Is(err, errTooFast) || errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "1")
	}
	writeJSON(w, refusal.Status, refusal)
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only if nobody is left to read it.
}
