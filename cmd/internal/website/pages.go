package website

import (
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/cmd/internal/web"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/results"
	"github.com/sandtable/sandtable/league/store"
)

// A link is a text, and where it leads from the page that it is on, if anywhere.
type link struct{ Text, To string }

func (e *Edition) entrantLink(root, name string) link {
	id := e.entrants[name]
	if id == 0 || !slices.ContainsFunc(e.table.Entrants, func(s report.Standing) bool { return s.Name == name }) {
		return link{Text: name}
	}
	return link{name, fmt.Sprintf("%sentrants/%d.html", root, id)}
}

func (e *Edition) replayLink(root string, game int64) link {
	if e.replays != nil && !e.replays[game] {
		return link{Text: fmt.Sprint(game)}
	}
	return link{fmt.Sprint(game), fmt.Sprintf("%sgames/%d.html", root, game)}
}

// A standing is a row of the table as it is shown.
type standing struct {
	report.Standing
	Rank                   int
	Link                   link
	Rating, Margin, Remark string
	// OverNext is the likelihood that it is stronger than the row below, where that is known.
	OverNext *float64
}

func (e *Edition) standing(root string, rank int, s report.Standing) standing {
	row := standing{Standing: s, Rank: rank, Link: e.entrantLink(root, s.Name), Remark: e.table.Remarks(s)}
	row.Rating, row.Margin = e.table.Rating(s)
	return row
}

// A game is a row of a list of games.
type game struct {
	store.GameSummary
	Replay link
	Seats  [2]link
	Result string
}

func (e *Edition) games(root string, summaries []store.GameSummary) []game {
	rows := make([]game, len(summaries))
	for i, g := range summaries {
		rows[i] = game{
			GameSummary: g, Replay: link{Text: fmt.Sprint(g.ID)}, Result: results.Texts[int(2*g.Score)],
			Seats: [2]link{e.entrantLink(root, g.Players[0]), e.entrantLink(root, g.Players[1])},
		}
		if g.Recorded {
			rows[i].Replay = e.replayLink(root, g.ID)
		}
	}
	return rows
}

// lists counts the pages that list all games.
func (e *Edition) lists() int {
	if len(e.latest) == 0 {
		return 0
	}
	return e.latest[0].Number/listGames + 1
}

func (e *Edition) index() ([]byte, error) {
	// Versions that play no more are ranked apart, so that nobody fills the top of the table with them.
	var playing, former []standing
	for _, s := range e.table.Entrants {
		if s.Status == "" {
			playing = append(playing, e.standing("", len(playing)+1, s))
		} else {
			former = append(former, e.standing("", 0, s))
		}
	}
	for i := 0; i+1 < len(playing); i++ {
		playing[i].OverNext = e.superiority(playing[i].Standing, playing[i+1].Name)
	}
	replays := map[int64]link{}
	for _, id := range e.finalGames() {
		replays[id] = e.replayLink("", id)
	}
	return e.render("index.html", "", "Standings", map[string]any{
		"Table": e.table, "Playing": playing, "Former": former, "Games": e.games("", e.latest), "Lists": e.lists(),
		"Replays": replays, "Made": e.made.Unix(),
	})
}

// superiority returns the likelihood that one entrant is stronger than another, if they have met or are neighbours.
func (e *Edition) superiority(s report.Standing, other string) *float64 {
	if i := slices.IndexFunc(s.Opponents, func(o report.Encounter) bool { return o.Name == other }); i >= 0 {
		return &s.Opponents[i].Superiority
	}
	place := slices.IndexFunc(e.table.Entrants, func(o report.Standing) bool { return o.Name == other })
	if place > 0 && e.table.Entrants[place-1].Name == s.Name {
		return s.Superiority
	}
	return nil
}

// finalGames returns the ids of the knockout's.
func (e *Edition) finalGames() (ids []int64) {
	if e.table.Knockout == nil {
		return nil
	}
	for _, round := range e.table.Knockout.Rounds {
		for _, tie := range round.Ties {
			ids = append(ids, tie.Games...)
		}
	}
	return ids
}

// standingsFormat opens standings.json, and so marks a folder as a site.
const standingsFormat = "sandtable-site"

func (e *Edition) standings() ([]byte, error) {
	table := *e.table
	table.Entrants = slices.Clone(table.Entrants)
	for i := range table.Entrants {
		table.Entrants[i].Spec, table.Entrants[i].Identity = "", ""
	}
	return json.Marshal(struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
		*report.Table
	}{standingsFormat, 1, &table})
}

func (e *Edition) entrant(id int64) ([]byte, error) {
	const root = "../"
	i := slices.IndexFunc(e.table.Entrants, func(s report.Standing) bool { return e.entrants[s.Name] == id })
	if i < 0 {
		return nil, fs.ErrNotExist
	}
	own := e.table.Entrants[i]
	type opponent struct {
		report.Encounter
		Link link
	}
	var opponents []opponent
	for _, o := range own.Opponents {
		opponents = append(opponents, opponent{o, e.entrantLink(root, o.Name)})
	}
	var versions []standing
	for _, s := range e.table.Entrants {
		if s.Entry == own.Entry && s.Name != own.Name {
			versions = append(versions, e.standing(root, 0, s))
		}
	}
	kind := "One of the keeper's own."
	if hash, submitted := bot.HashOf(own.Identity); submitted {
		kind = fmt.Sprintf("A submitted bot, version %.12s.", hash)
	} else if strings.HasPrefix(own.Identity, "connected") {
		kind = "Plays from its author's machine."
	}
	latest, err := e.gamesOf(id)
	if err != nil {
		return nil, err
	}
	return e.render("entrant.html", root, own.Name, map[string]any{
		"Own": e.standing(root, 0, own), "Kind": kind, "Opponents": opponents, "Versions": versions,
		"Games": e.games(root, latest),
	})
}

func (e *Edition) gamesOf(entrant int64) ([]store.GameSummary, error) {
	if games, ok := e.listed[entrant]; ok {
		return games, nil
	}
	return e.Pool.LatestOf(entrant, entrantGames)
}

func (e *Edition) list(number int) ([]byte, error) {
	if number > e.lists() {
		return nil, fs.ErrNotExist
	}
	games, err := e.Pool.Numbered((number-1)*listGames, listGames)
	if err != nil {
		return nil, err
	}
	return e.render("list.html", "../", "All games", map[string]any{
		"Games": e.games("../", games), "Older": number - 1, "Newer": (number + 1) % (e.lists() + 1),
	})
}

// record returns a game's, without what a bot that forfeited was sent or wrote. That is its author's alone.
func (e *Edition) record(id int64) (*env.Record, error) {
	if has, err := e.Pool.Has(id); err != nil {
		return nil, err
	} else if !has {
		return nil, fs.ErrNotExist
	}
	record, err := e.Pool.Store().Record(id)
	if err != nil {
		return nil, err
	}
	for i, entry := range record.Entries {
		if fault := entry.Forfeit; fault != nil {
			record.Entries[i].Forfeit = &env.Forfeit{Kind: fault.Kind, Detail: fault.Detail}
		}
	}
	return record, nil
}

func (e *Edition) replay(id int64) ([]byte, error) {
	record, err := e.record(id)
	if err != nil {
		return nil, err
	}
	rules, err := e.Rules(record.Rules)
	if err != nil {
		return nil, err
	}
	frames, err := web.Publish(rules, record)
	if err != nil {
		return nil, fmt.Errorf("game %d: %w", id, err)
	}
	return e.render("replay.html", "../", fmt.Sprint("Game ", id), map[string]any{
		"ID": id, "Seats": [2]link{e.entrantLink("../", record.Players[0]), e.entrantLink("../", record.Players[1])},
		// Package json has escaped each <, so nothing in it can end its element.
		"Frames": template.JS(frames),
	})
}
