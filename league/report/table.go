package report

import (
	"cmp"
	"encoding/json"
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
	// DistinctGames leaves out those that repeat another, move for move and roll for roll.
	DistinctGames int `json:"distinct_games"`
	// Anchor is the entrant at zero, or [MeanAnchor].
	Anchor string `json:"anchor"`
	// Entrants is in order of group and then of rating, with those without games last.
	Entrants []Standing `json:"entrants"`
	// Balance is how each seat and army did, whoever played it.
	Balance Breakdown `json:"balance"`
	// Circles lists entrants of whom each clearly beats the next, and the last the first.
	Circles [][]string `json:"circles"`
	// Struck names those whose games are left out.
	Struck []string `json:"struck,omitempty"`
	// Knockout is the pool's latest, if it has had one.
	Knockout *Bracket `json:"knockout,omitempty"`
	// Notes says in words what a reader must know to trust the figures.
	Notes []string `json:"notes"`
}

// A Standing is an entrant's row in a table.
type Standing struct {
	// Name has @2 and so on for the later versions of an entry.
	Name string `json:"name"`
	Spec string `json:"spec,omitempty"`
	// Identity is the identity of what played. It is empty for an
	// imported name, and for an entry that no run has seen.
	Identity string `json:"identity,omitempty"`
	// Status is [Retired], [Replaced] or empty.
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
	// LastForfeit is the latest of those games, for its record, or 0.
	LastForfeit int64 `json:"last_forfeit,omitempty"`
	Breakdown
	// Opponents is its row of the cross-table, in the table's order.
	Opponents []Encounter `json:"opponents"`

	// Entry is the name without a version.
	Entry string `json:"-"`
	// place is its number in the fit.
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
	i := slices.IndexFunc(t.Entrants, func(s Standing) bool { return s.Entry == name && s.Status != Replaced })
	if i < 0 {
		return Standing{}, false
	}
	return t.Entrants[i], true
}

// The values of [Standing.Status].
const (
	Retired = "retired"
	// Replaced marks an entrant that a later version has followed.
	Replaced = "replaced"
)

// A Moment is the ratings that a pool's first games give, by entrant.
type Moment struct {
	Games int                `json:"games"`
	Elo   map[string]float64 `json:"elo"`
}

// Rate completes a table whose rows have their names and counts. The meetings and
// the anchor, which may be [rating.Mean], give entrants by their places among those rows.
func (t *Table) Rate(meetings []rating.Meeting, anchor int) {
	t.Anchor, t.Circles = MeanAnchor, [][]string{}
	if anchor != rating.Mean {
		t.Anchor = t.Entrants[anchor].Name
	}
	for _, circle := range rating.Circles(len(t.Entrants), meetings) {
		var names []string
		for _, place := range circle {
			names = append(names, t.Entrants[place].Name)
		}
		t.Circles = append(t.Circles, names)
	}
	ratings := rating.Fit(len(t.Entrants), meetings, anchor)
	t.rank(ratings)
	t.compare(ratings, meetings)
	t.Notes = t.notes(slices.ContainsFunc(meetings, func(m rating.Meeting) bool { return m.Twins > 0 }))
	if len(t.Struck) > 0 {
		t.Notes = append(t.Notes, "Struck, so that their games count in no rating: "+strings.Join(t.Struck, ", ")+".")
	}
}

// tieElo is the gap below which ratings differ only by rounding.
const tieElo = 0.001

// rank gives the rows their ratings, and puts them in order.
func (t *Table) rank(ratings *rating.Ratings) {
	groups := slices.DeleteFunc(slices.Clone(ratings.Groups), func(g []int) bool { return len(g) == 1 })
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	for i, group := range groups {
		for _, place := range group {
			row, elo := &t.Entrants[place], ratings.Elo[place]
			row.Elo, row.Error, row.Bound = elo.Value, elo.Error, elo.Bound
			row.Group, row.place = i+1, place
		}
	}
	t.Entrants = slices.DeleteFunc(t.Entrants, func(s Standing) bool { return s.Games == 0 && s.Status != "" })
	last := len(groups) + 1
	slices.SortStableFunc(t.Entrants, func(a, b Standing) int {
		byGroup := cmp.Or(a.Group, last) - cmp.Or(b.Group, last)
		return cmp.Or(byGroup, int((b.Elo-a.Elo)/tieElo), cmp.Compare(b.Score, a.Score))
	})
}

// compare sets each row against the next, and against its opponents.
func (t *Table) compare(ratings *rating.Ratings, meetings []rating.Meeting) {
	rows := map[int]*Standing{}
	for i := range t.Entrants {
		row := &t.Entrants[i]
		if row.Group == 0 {
			continue
		}
		rows[row.place] = row
		if i+1 < len(t.Entrants) && t.Entrants[i+1].Group == row.Group {
			superiority, _ := ratings.Superiority(row.place, t.Entrants[i+1].place)
			row.Superiority = &superiority
		}
	}
	// met has each entrant's opponents, with how those did against it.
	met := map[int]map[int]Encounter{}
	for place := range rows {
		met[place] = map[int]Encounter{}
	}
	for _, m := range meetings {
		games := float64(m.Games())
		superiority, _ := ratings.Superiority(m.A, m.B)
		met[m.B][m.A] = Encounter{rows[m.B].Name, m.Games(), m.Points() / games, superiority}
		met[m.A][m.B] = Encounter{rows[m.A].Name, m.Games(), (games - m.Points()) / games, 1 - superiority}
	}
	for _, opponent := range t.Entrants[:len(rows)] {
		for place, encounter := range met[opponent.place] {
			rows[place].Opponents = append(rows[place].Opponents, encounter)
		}
	}
}
