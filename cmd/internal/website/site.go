// Package website makes the public pages of a pool: its standings, its entrants and its replays. A host
// serves them, and an export writes the same ones as files. They hold no spec, path or log.
package website

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sandtable/sandtable/cmd/internal/web"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

//go:embed assets pages
var files embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"percent":    func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
	"likelihood": report.Likelihood,
	"time":       func(unix int64) string { return time.Unix(unix, 0).UTC().Format("2 Jan 2006, 15:04 UTC") },
}).ParseFS(files, "pages/*.html"))

// How many games the pages list.
const (
	indexGames   = 15
	entrantGames = 30
	listGames    = 200
)

// A Site is the terms on which a pool is shown.
type Site struct {
	Pool *store.Pool
	// Rules finds a rule set by name.
	Rules func(name string) (*env.Rules, error)
	// Title heads every page. Its default is the pool's name.
	Title string
	// Anchor is that of [store.Pool.Table].
	Anchor string
	// Open is set if authors can send bots to it.
	Open bool
}

// An Edition is a site with its standings as they were at one moment. It is safe for concurrent use.
type Edition struct {
	Site
	table *report.Table
	// entrants has ids, by names in the table.
	entrants map[string]int64
	latest   []store.GameSummary
	made     time.Time
	// In an export, replays has the only games that can be watched, and listed those of each entrant's page.
	// The ladder may play on while the replays are written.
	replays map[int64]bool
	listed  map[int64][]store.GameSummary
}

// Edition fits the ratings.
func (s Site) Edition() (*Edition, error) {
	e := &Edition{Site: s, entrants: map[string]int64{}, made: time.Now()}
	if e.Title == "" {
		e.Title = s.Pool.Name
	}
	var err error
	if e.table, err = s.Pool.Table(s.Anchor); err != nil {
		return nil, err
	}
	field, err := s.Pool.Field()
	if err != nil {
		return nil, err
	}
	for _, entrant := range field.Entrants {
		e.entrants[entrant.Label] = entrant.ID
	}
	e.latest, err = s.Pool.Latest(0, indexGames)
	return e, err
}

// numbered matches the paths of the pages of which there are many.
var numbered = regexp.MustCompile(`^(entrants|lists|games)/([1-9][0-9]{0,14})\.(html|json)$`)

// GameOf returns the game whose replay or record is at a path. Those two never change.
func GameOf(path string) (id int64, ok bool) {
	match := numbered.FindStringSubmatch(path)
	if match == nil || match[1] != "games" {
		return 0, false
	}
	id, err := strconv.ParseInt(match[2], 10, 64)
	return id, err == nil
}

// File returns what is at a path, such as "index.html", or [fs.ErrNotExist].
func (e *Edition) File(path string) ([]byte, error) {
	var number int64
	if match := numbered.FindStringSubmatch(path); match != nil {
		number, _ = strconv.ParseInt(match[2], 10, 64) // It has few enough digits.
		path = match[1] + "/*." + match[3]
	}
	switch {
	case path == "index.html":
		return e.index()
	case path == "standings.json":
		return e.standings()
	case path == "author.html" && e.Open:
		return e.render("author.html", "", "Enter a bot", e.Pool.Game().Rules.Name)
	case number > 0 && path == "entrants/*.html":
		return e.entrant(number)
	case number > 0 && path == "lists/*.html":
		return e.list(int(number))
	case number > 0 && path == "games/*.html":
		return e.replay(number)
	case number > 0 && path == "games/*.json":
		record, err := e.record(number)
		if err != nil {
			return nil, err
		}
		return json.Marshal(record)
	}
	return asset(path)
}

// assets are the files that every site has. The first three are the page's own, so its table is the one that replays use.
var assets = []string{"assets/main.js", "assets/page.css", "assets/icon.svg", "assets/site.css", "assets/author.js"}

func asset(path string) ([]byte, error) {
	if !slices.Contains(assets, path) {
		return nil, fs.ErrNotExist
	}
	if content, err := files.ReadFile(path); err == nil {
		return content, nil
	}
	return fs.ReadFile(web.Bundle(), strings.TrimPrefix(path, "assets/"))
}

// A page is what every template gets.
type page struct {
	*Edition
	// Root leads from the page's folder to the site's.
	Root    string
	Heading string
	Content any
}

func (e *Edition) render(name, root, heading string, content any) ([]byte, error) {
	var text bytes.Buffer
	err := templates.ExecuteTemplate(&text, name, page{e, root, heading, content})
	return text.Bytes(), err
}
