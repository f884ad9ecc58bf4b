package league

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/league/rating"
)

// MeanAnchor is the anchor that puts the mean rating at zero.
const MeanAnchor = "mean"

// A Table is the standings of a pool.
type Table struct {
	Pool  string `json:"pool"`
	About string `json:"about"`
	Games int    `json:"games"`
	// Anchor is the entrant at zero, or [MeanAnchor].
	Anchor string `json:"anchor"`
	// Entrants is in order of group and then of rating, with those without games last.
	Entrants []Standing `json:"entrants"`
	// Balance is how each seat and army did, whoever played it.
	Balance Breakdown `json:"balance"`
	// Circles lists entrants of whom each clearly beats the next, and the last the first.
	Circles [][]string `json:"circles"`
	// Notes says in words what a reader must know to trust the figures.
	Notes []string `json:"notes"`
}

// A Standing is an entrant's row in a table.
type Standing struct {
	// Name has @2 and so on for the later versions of an entry.
	Name string `json:"name"`
	Spec string `json:"spec,omitempty"`
	// Identity is the [agents.Player.Identity] of what played. It is empty for an
	// imported name, and for an entry that no run has seen.
	Identity string `json:"identity,omitempty"`
	// Status is "retired", "replaced" by a later version, or empty.
	Status string `json:"status,omitempty"`
	// Elo and Error, the half-width of its 95% interval, mean nothing without games,
	// and are then null in JSON.
	Elo   float64      `json:"elo"`
	Error float64      `json:"error"`
	Bound rating.Bound `json:"bound,omitempty"`
	// Group numbers, from 1, the sets of entrants that games connect. It is 0 without games.
	Group int `json:"group"`
	Tally
	// Superiority is the likelihood that it is stronger than the next in its group, if there is one.
	Superiority *float64 `json:"superiority,omitempty"`
	// Forfeits counts by kind the games that it lost by a fault.
	Forfeits map[string]int `json:"forfeits"`
	// LastForfeit is the latest of those games, for [Store.Record], or 0.
	LastForfeit int64 `json:"last_forfeit,omitempty"`
	Breakdown
	// Opponents is its row of the cross-table, in the table's order.
	Opponents []Encounter `json:"opponents"`

	// entry is the name without a version, and place is its number in the fit.
	entry string
	place int
}

// An Encounter is how an entrant did against one opponent.
type Encounter struct {
	Name  string  `json:"name"`
	Games int     `json:"games"`
	Score float64 `json:"score"`
	// Superiority is the likelihood that the entrant is the stronger, by all games in the pool.
	Superiority float64 `json:"superiority"`
}

// MarshalJSON writes the standing with null for a rating that it does not have.
func (s Standing) MarshalJSON() ([]byte, error) {
	type plain Standing
	if s.Games > 0 {
		return json.Marshal(plain(s))
	}
	return json.Marshal(struct {
		plain
		Elo   any `json:"elo"`
		Error any `json:"error"`
	}{plain: plain(s)})
}

// Standing returns the row of an entry's present version.
func (t *Table) Standing(name string) (Standing, bool) {
	if i := slices.IndexFunc(t.Entrants, func(s Standing) bool { return s.entry == name && s.Status != replaced }); i >= 0 {
		return t.Entrants[i], true
	}
	return Standing{}, false
}

const (
	retired  = "retired"
	replaced = "replaced"
)

// Table fits ratings to all the pool's games. The anchor is an entrant's name or
// [MeanAnchor]. If empty, it is the first whose spec is "scripted", or else the mean.
func (p *Pool) Table(anchor string) (t *Table, err error) {
	err = p.store.read(func(tx *sql.Tx) error {
		t, err = p.table(tx, anchor)
		return err
	})
	return t, err
}

func (p *Pool) table(tx *sql.Tx, anchor string) (*Table, error) {
	f, err := p.field(tx)
	if err != nil {
		return nil, err
	}
	t := &Table{Pool: p.Name, About: p.About, Anchor: MeanAnchor, Circles: [][]string{}}
	if t.Entrants, err = p.standings(tx, f); err != nil {
		return nil, err
	}
	if err := p.count(tx, f, t); err != nil {
		return nil, err
	}
	zero, err := p.findAnchor(f, anchor)
	if err != nil {
		return nil, err
	}
	if zero != rating.Mean {
		t.Anchor = t.Entrants[zero].Name
	}
	for _, circle := range rating.Circles(len(f.entrants), f.meetings) {
		var names []string
		for _, place := range circle {
			names = append(names, t.Entrants[place].Name)
		}
		t.Circles = append(t.Circles, names)
	}
	t.rank(f, zero)
	t.Notes = t.notes()
	if p.Name != p.base {
		t.Notes = append(t.Notes, fmt.Sprintf("%s has other pools, with another scenario, version of the rules or clock.", p.base))
	}
	return t, nil
}

// standings returns an empty row for each of the field's entrants, and then for entries that have none.
func (p *Pool) standings(tx *sql.Tx, f field) ([]Standing, error) {
	// An entrant without an entry here may also be a guest, or play in a copy of the scenario.
	gone, err := allRows(tx, func(name *string) []any { return []any{name} }, `SELECT name FROM entries WHERE retired`)
	if err != nil {
		return nil, err
	}
	entries, err := p.entries(tx)
	rows := []Standing{}
	add := func(e entrant, status string) {
		rows = append(rows, Standing{
			Name: e.label, Spec: e.spec, Identity: e.identity, Status: status,
			Forfeits: map[string]int{}, Opponents: []Encounter{}, entry: e.name, place: len(rows),
		})
	}
	for _, e := range f.entrants {
		switch {
		case e.replaced:
			add(e, replaced)
		case p.imported() || !slices.Contains(gone, e.name) || slices.ContainsFunc(entries, func(entry Entry) bool { return entry.Name == e.name }):
			add(e, "")
		default:
			add(e, retired)
		}
	}
	for _, entry := range entries {
		if !slices.ContainsFunc(f.entrants, func(e entrant) bool { return e.name == entry.Name }) {
			add(entrant{label: entry.Name, name: entry.Name, spec: entry.Spec}, "")
		}
	}
	return rows, err
}

// count fills in the games and forfeits of rows that are still in the field's order.
func (p *Pool) count(tx *sql.Tx, f field, t *Table) error {
	var s side
	var tally Tally
	err := eachRow(tx, `SELECT entrant, seat, army, wins, draws, losses FROM entrants JOIN sides ON entrant = id WHERE pool = ?`,
		[]any{p.id}, []any{&s.entrant, &s.seat, &s.army, &tally.Wins, &tally.Draws, &tally.Losses}, func() error {
			row := &t.Entrants[f.places[s.entrant]]
			row.Tally = row.plus(tally)
			row.add(s.seat, s.army, tally)
			t.Balance.add(s.seat, s.army, tally)
			return nil
		})
	if err != nil {
		return err
	}
	t.Games = t.Balance.Seats[0].Games
	var kind string
	var forfeits int
	var last int64
	return eachRow(tx, `SELECT iif(score = 0, seat0, seat1), forfeit, count(*), max(id) FROM games INDEXED BY forfeits
		WHERE pool = ? AND forfeit <> '' GROUP BY 1, 2`, []any{p.id}, []any{&s.entrant, &kind, &forfeits, &last}, func() error {
		row := &t.Entrants[f.places[s.entrant]]
		row.Forfeits[kind], row.LastForfeit = forfeits, max(row.LastForfeit, last)
		return nil
	})
}

// findAnchor returns the anchor's place in the field, or [rating.Mean].
func (p *Pool) findAnchor(f field, anchor string) (int, error) {
	if anchor == MeanAnchor {
		return rating.Mean, nil
	}
	for place, e := range f.entrants {
		fits := fold(e.label) == fold(anchor) || anchor == "" && strings.EqualFold(e.spec, "scripted")
		if fits && slices.ContainsFunc(f.meetings, func(m rating.Meeting) bool { return m.A == place || m.B == place }) {
			return place, nil
		}
	}
	if anchor == "" {
		return rating.Mean, nil
	}
	return 0, fmt.Errorf("the anchor %q is no entrant with games in %s", anchor, p.Name)
}

// rank rates the rows and puts them in order.
func (t *Table) rank(f field, anchor int) {
	ratings := rating.Fit(len(f.entrants), f.meetings, anchor)
	groups := slices.DeleteFunc(slices.Clone(ratings.Groups), func(g []int) bool { return len(g) == 1 })
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	for i, group := range groups {
		for _, place := range group {
			row, elo := &t.Entrants[place], ratings.Elo[place]
			row.Elo, row.Error, row.Bound, row.Group = elo.Value, elo.Error, elo.Bound, i+1
		}
	}
	t.Entrants = slices.DeleteFunc(t.Entrants, func(s Standing) bool { return s.Games == 0 && s.Status != "" })
	slices.SortStableFunc(t.Entrants, func(a, b Standing) int {
		// Ratings that differ only by rounding are a tie.
		return cmp.Or(cmp.Or(a.Group, maxEntrants)-cmp.Or(b.Group, maxEntrants), int((b.Elo-a.Elo)*1000), cmp.Compare(b.Score, a.Score))
	})

	met := make(map[[2]int]rating.Meeting, len(f.meetings))
	for _, m := range f.meetings {
		met[[2]int{m.A, m.B}] = m
	}
	for i := range t.Entrants {
		row := &t.Entrants[i]
		for j, other := range t.Entrants {
			if row.Games == 0 || other.Group != row.Group {
				continue
			}
			superiority, _ := ratings.Superiority(row.place, other.place)
			if j == i+1 {
				row.Superiority = new(superiority)
			}
			if m, ok := met[[2]int{min(row.place, other.place), max(row.place, other.place)}]; ok {
				points := m.Points()
				if m.A != row.place {
					points = float64(m.Games()) - points
				}
				row.Opponents = append(row.Opponents, Encounter{other.Name, m.Games(), points / float64(m.Games()), superiority})
			}
		}
	}
}
