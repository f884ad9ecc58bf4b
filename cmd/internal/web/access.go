package web

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/sandtable/sandtable/env/atomicfile"
)

// Every request needs the server's token. A browser gets it in the page's address,
// and from then on sends it as a cookie.

const (
	// tokenFile, among the saved games, keeps the token, so that an open page outlives a restart.
	tokenFile     = "token"
	minTokenBytes = 16
	cookieLife    = 90 * 24 * time.Hour

	contentPolicy = "default-src 'self'; img-src 'self' data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	needsToken = "Open the whole address that Sandtable printed when it started: it has a token that lets you in."
)

// keptToken returns the token in a folder, which it first writes if there is none.
func keptToken(folder string) (string, error) {
	path := filepath.Join(folder, tokenFile)
	err := atomicfile.WriteNew(path, []byte(rand.Text()+"\n"), 0o600)
	info, statErr := os.Stat(path)
	switch {
	case errors.Is(statErr, fs.ErrNotExist):
		return "", errors.Join(err, statErr)
	case statErr != nil:
		return "", statErr
	case runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0:
		return "", fmt.Errorf("other accounts can open %s: delete it", path)
	}
	text, err := os.ReadFile(path)
	token := strings.TrimSpace(string(text))
	if err == nil && (len(token) < minTokenBytes || url.QueryEscape(token) != token) {
		err = fmt.Errorf("%s must hold %d or more letters and digits", path, minTokenBytes)
	}
	return token, err
}

// Token returns what lets a request in, as ?token= or as a bearer token.
func (s *Server) Token() string { return s.token }

// OneTimeToken returns a token that lets one browser in. It is for a browser's
// command line, which other accounts can read.
func (s *Server) OneTimeToken() string {
	token := rand.Text()
	s.oneTimeTokens.Store(sha256.Sum256([]byte(token)), true)
	return token
}

// cookieName differs between servers, as a browser keeps one set of cookies for all the ports of a host.
func (s *Server) cookieName() string {
	return fmt.Sprintf("sandtable-%.4x", sha256.Sum256([]byte(s.token)))
}

// guard refuses requests without the token or from other sites, and keeps the page to its own files.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "same-origin")
		switch {
		case crossSite(r):
			s.refuse(w, r, "This server answers only its own page.")
		case !s.admit(w, r):
			s.refuse(w, r, needsToken)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, reason string) {
	s.Log.Debug().Str("from", r.RemoteAddr).Str("path", r.URL.Path).Msg("refused a request")
	if !isAPI(r) {
		http.Error(w, reason, http.StatusForbidden)
		return
	}
	status, refusal := explain(failf(http.StatusForbidden, "%s", reason))
	writeJSON(w, status, refusal)
}

// admit reports whether a request has the token. One that brings it in its address is given the cookie.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) bool {
	inAddress := r.URL.Query().Get("token")
	_, oneTime := s.oneTimeTokens.LoadAndDelete(sha256.Sum256([]byte(inAddress)))
	if oneTime || s.isToken(inAddress) {
		// Without a path, the cookie is for the page's own folder, wherever a proxy has put that.
		http.SetCookie(w, &http.Cookie{
			Name: s.cookieName(), Value: s.token, MaxAge: int(cookieLife.Seconds()),
			HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.Header.Get("X-Forwarded-Proto") == "https",
		})
		return true
	}
	for _, cookie := range r.CookiesNamed(s.cookieName()) {
		if s.isToken(cookie.Value) {
			return true
		}
	}
	return s.isToken(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
}

func (s *Server) isToken(text string) bool {
	return subtle.ConstantTimeCompare([]byte(text), []byte(s.token)) == 1
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }

// crossSite reports whether another site has had the browser call the server. One may link to the page, and no more.
// Browsers send Sec-Fetch-Site over https and on loopback, so that holds behind a proxy that rewrites the host.
func crossSite(r *http.Request) bool {
	if !isAPI(r) {
		return false
	}
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site != "same-origin" && site != "none"
	}
	origin := r.Header.Get("Origin")
	_, host, named := strings.Cut(origin, "://")
	own := named && (host == r.Host || host == r.Header.Get("X-Forwarded-Host"))
	return origin != "" && !own
}
