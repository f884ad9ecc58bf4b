package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// The limits of a request's body. The first has room for a scenario and two armies.
const (
	maxRequestBytes = 4 << 20
	maxRecordBytes  = 64 << 20
)

// guard refuses other hosts and origins, and keeps the page to its own files.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		switch {
		case !s.answersTo(r.Host):
			http.Error(w, "this server does not answer to that host name", http.StatusForbidden)
		case foreign(r):
			http.Error(w, "this server answers only its own page", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo refuses the names by which another site could be made to resolve here.
func (s *Server) answersTo(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	same := func(name string) bool { return strings.EqualFold(name, host) }
	return err == nil || same("localhost") || slices.ContainsFunc(s.Hosts, same)
}

// foreign reports whether another site made a request. One may link to the page, and no more.
func foreign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin != "http://"+r.Host
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return strings.HasPrefix(r.URL.Path, "/api/") && site != "" && site != "same-origin" && site != "none"
}

// A failure is an error with the status to answer. Any other is the request's own fault.
type failure struct {
	status int
	error
}

func failf(status int, format string, args ...any) error {
	return failure{status, fmt.Errorf(format, args...)}
}

// route answers with a handler's value or error, as JSON.
func (s *Server) route(handle func(*http.Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		limit := int64(maxRequestBytes)
		if r.URL.Path == "/api/records" {
			limit = maxRecordBytes
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		value, err := handle(r)
		status := http.StatusOK
		if err != nil {
			status, value = explain(err)
		}
		if status >= http.StatusInternalServerError {
			s.Log.Error().Err(err).Msg("a request failed")
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(value) // The browser has gone.
	})
}

// explain gives every error the form of a refusal.
func explain(err error) (int, *env.Refusal) {
	if refusal, ok := errors.AsType[*env.Refusal](err); ok && error(refusal) == err { //nolint:errorlint // A wrapped one needs its context.
		return http.StatusUnprocessableEntity, refusal
	}
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, &env.Refusal{Reason: fmt.Sprintf("the server takes at most %d MiB here", large.Limit>>20)}
	}
	if f, ok := errors.AsType[failure](err); ok {
		return f.status, &env.Refusal{Reason: err.Error()}
	}
	return http.StatusBadRequest, &env.Refusal{Reason: err.Error()}
}

func decode(r *http.Request, into any) error { return json.NewDecoder(r.Body).Decode(into) }

// A file is a built-in name, or a name with the bytes of the player's own file.
type file struct {
	Name string `json:"name"`
	Text []byte `json:"text"`
}
