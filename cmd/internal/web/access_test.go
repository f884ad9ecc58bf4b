package web

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/chromedp/chromedp"
)

// status answers a request with headers, given as pairs of a name and a value.
func (s *site) status(method, target string, headers ...string) int {
	r, w := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	s.handler().ServeHTTP(w, r)
	return w.Code
}

func TestNothingIsServedWithoutTheToken(t *testing.T) {
	s, other := newSite(t), newSite(t)
	game := "/api/" + s.begin("pig", Person, Person).path
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		for _, path := range []string{"/", "/main.js", "/api/games", game} {
			for _, token := range []string{"", other.Token()} {
				got := s.status(method, path+"?token="+token,
					"Authorization", "Bearer "+token, "Cookie", s.cookieName()+"="+token)
				if got != http.StatusForbidden {
					t.Errorf("%s %s with the token %q: status %d", method, path, token, got)
				}
			}
		}
	}
	if got := s.status(http.MethodGet, game+"?token="+s.Token()); got != http.StatusOK {
		t.Errorf("with the token: status %d", got)
	}
}

func TestAOneTimeTokenWorksOnce(t *testing.T) {
	s := newSite(t)
	address := "/?token=" + s.OneTimeToken()
	first, second := s.status(http.MethodGet, address), s.status(http.MethodGet, address)
	if first != http.StatusOK || second != http.StatusForbidden {
		t.Errorf("statuses %d and %d", first, second)
	}
}

func TestTheTokenOutlivesARestartUnlessOthersCouldReadIt(t *testing.T) {
	s := newSite(t)
	if serve(t, s.Config).Token() != s.Token() {
		t.Error("an open page would be shut out by a restart")
	}
	if err := os.Chmod(filepath.Join(s.Saves, tokenFile), 0o644); err != nil {
		t.Fatal(err)
	}
	if serve(t, s.Config).Token() == s.Token() && runtime.GOOS != "windows" {
		t.Error("a token that any account can read is used")
	}
}

func TestOtherSitesCannotUseTheCookie(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		path, header, value string
		want                int
	}{
		{"/api/start", "Origin", "http://localhost:7263", http.StatusOK},
		{"/api/start", "Origin", "https://localhost:7263", http.StatusOK},
		{"/api/start", "Sec-Fetch-Site", "same-origin", http.StatusOK},
		{"/", "Sec-Fetch-Site", "cross-site", http.StatusOK},
		{"/api/start", "Origin", "http://localhost:8000", http.StatusForbidden},
		{"/api/start", "Origin", "null", http.StatusForbidden},
		{"/api/start", "Sec-Fetch-Site", "same-site", http.StatusForbidden},
	} {
		got := s.status(http.MethodGet, "http://localhost:7263"+c.path,
			c.header, c.value, "Cookie", s.cookieName()+"="+s.Token())
		if got != c.want {
			t.Errorf("%v: status %d", c, got)
		}
	}
}

// The proxy serves the page in a folder, and rewrites the host as nginx does by default.
func TestThePageWorksBehindAnHTTPSProxy(t *testing.T) {
	ctx, s := launch(t), newSite(t)
	proxy := httptest.NewTLSServer(http.StripPrefix("/games", &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(must(url.Parse(s.url))) },
	}))
	defer proxy.Close()
	b := visit(ctx, &site{Server: s.Server, t: t, url: proxy.URL + "/games"})
	b.goTo("#/new/connect4")
	b.choose("You play", "Both")
	b.press(".begin", "")
	id := b.gameID()
	if search := b.text("location.search"); search != "" {
		t.Errorf("the address keeps %s", search)
	}
	before := len(must(readSave(s.savePath(id))).Record.Entries)
	b.do(chromedp.Reload())
	b.press(".bar [data-action]", "")
	await[bool](b, `!document.querySelector(".undo").disabled`)
	if after := len(must(readSave(s.savePath(id))).Record.Entries); after != before+1 {
		t.Errorf("the game has gone from %d steps to %d", before, after)
	}
}
