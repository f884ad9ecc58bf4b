package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/sandtable/sandtable/env"
)

// The limits of a request's body. The first has room for a scenario and two armies.
const (
	maxRequestBytes = 4 << 20
	maxRecordBytes  = 64 << 20
)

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
			s.Log.Error().Err(err).Str("path", r.URL.Path).Msg("a request failed")
		}
		writeJSON(w, status, value)
	})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // The browser has gone.
}

// explain gives every error the form of a refusal.
func explain(err error) (int, *env.Refusal) {
	if refusal, ok := err.(*env.Refusal); ok { //nolint:errorlint // A wrapped one needs its context.
		return http.StatusUnprocessableEntity, refusal
	}
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		reason := fmt.Sprintf("the server takes at most %d MiB here", large.Limit>>20)
		return http.StatusRequestEntityTooLarge, &env.Refusal{Reason: reason}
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
