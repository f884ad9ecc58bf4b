package web

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/store"
)

var catalogue = games.New()

// A site is a server under test, with a league and a folder of its own.
type site struct {
	*Server
	t   testing.TB
	url string
}

func newSite(t testing.TB, adjust ...func(*Config)) *site {
	t.Helper()
	config := Config{Catalogue: catalogue, Saves: t.TempDir(), Player: "Ann"}
	config.League = must(store.Open(filepath.Join(config.Saves, "league.db")))
	t.Cleanup(func() { config.League.Close() })
	for _, change := range adjust {
		change(&config)
	}
	return serve(t, config)
}

func serve(t testing.TB, config Config) *site {
	s := &site{Server: New(config), t: t}
	server := httptest.NewServer(s.handler())
	t.Cleanup(s.Close)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *site) liveGame(id string) (*liveGame, error) {
	g, release, err := s.useGame(id)
	if err == nil {
		release()
	}
	return g, err
}

func seeded(config *Config) { config.Seed = new(env.ParseSeed("1")) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// send posts a body, or gets if there is none, and returns the status and the answer.
func (s *site) send(path string, body any) (int, []byte) {
	method, text := http.MethodGet, []byte(nil)
	if raw, isRaw := body.([]byte); isRaw {
		method, text = http.MethodPost, raw
	} else if body != nil {
		method, text = http.MethodPost, must(json.Marshal(body))
	}
	return s.request(method, path, text)
}

func (s *site) request(method, path string, body []byte) (int, []byte) {
	r := must(http.NewRequest(method, s.url+"/api/"+path, bytes.NewReader(body)))
	r.Header.Set("Authorization", "Bearer "+s.Token())
	response := must(http.DefaultClient.Do(r))
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))
}

// ask is send for a request that must succeed.
func ask[T any](s *site, path string, body any) (answer T) {
	s.t.Helper()
	status, text := s.send(path, body)
	if err := json.Unmarshal(text, &answer); status != http.StatusOK || err != nil {
		s.t.Fatalf("%s: status %d, %v: %s", path, status, err, text)
	}
	return answer
}

// A match is a game as the page holds it.
type match struct {
	*site
	path string
	frame
}

func (s *site) begin(game string, seats ...string) *match {
	s.t.Helper()
	c := gameForm{Scenario: file{Name: game}, Seating: Seating{Seats: [2]string(seats)}}
	return s.open(ask[map[string]string](s, "games", c)["id"])
}

func (s *site) open(id string) *match {
	s.t.Helper()
	return &match{s, "games/" + id, ask[frame](s, "games/"+id, nil)}
}

func (m *match) do(verb, action string) {
	m.t.Helper()
	m.frame = ask[frame](m.site, m.path+"/"+verb, gameRequest{Token: m.Token, Action: action})
}

// step has whoever is to decide do so: a person by the menu's first entry.
func (m *match) step() {
	m.t.Helper()
	if m.People[m.Seat] {
		m.do("play", m.Menu[0].Action)
	} else {
		m.do("advance", "")
	}
}

func (m *match) finish() {
	m.t.Helper()
	for m.Result == nil {
		m.step()
	}
}

func (m *match) id() string { return filepath.Base(m.path) }

func (m *match) saved() *env.Record { return must(readSave(m.savePath(m.id()))).Record }
