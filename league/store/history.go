package store

import (
	"database/sql"
	"slices"

	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

// History fits ratings at up to n evenly spaced moments, of which the last is
// now. The anchor is that of [Pool.Table]. A moment leaves out the ratings that
// are only bounds, and those that its games do not yet connect to the anchor.
func (p *Pool) History(anchor string, n int) (history []report.Moment, err error) {
	err = p.store.read(func(tx *sql.Tx) error {
		f, err := p.field(tx)
		if err != nil {
			return err
		}
		zero, err := p.findAnchor(f, anchor)
		if err != nil {
			return err
		}
		// Pairs matter to the intervals alone, so each game counts by itself here.
		const query = `SELECT seat0, seat1, CAST(2 * score AS INTEGER) FROM games
			WHERE pool = ? AND ` + counts + ` ORDER BY number`
		sums, games, total := newTotals(), 0, f.games()
		var seats [2]int64
		var halfPoints int
		return eachRow(tx, query, []any{p.id}, []any{&seats[0], &seats[1], &halfPoints}, func() error {
			sums.addResult(seats, halfPoints, unpaired)
			games++
			if games*n/total > (games-1)*n/total {
				history = append(history, report.Moment{Games: games, Elo: f.rate(sums, zero)})
			}
			return nil
		})
	})
	return history, err
}

// rate returns the ratings that some of the field's games give it, from the entrant at a place.
func (f Field) rate(sums totals, zero int) map[string]float64 {
	var meetings []rating.Meeting
	for _, whole := range f.Meetings {
		part := sums.meetings[[2]int64{f.Entrants[whole.A].ID, f.Entrants[whole.B].ID}]
		if part == nil {
			continue
		}
		m := part.Meeting
		// Twins grow with the square of the games.
		share := float64(m.Games()) / float64(whole.Games())
		m.A, m.B, m.Twins = whole.A, whole.B, int(float64(whole.Twins)*share*share)
		meetings = append(meetings, m)
	}
	ratings, elo := rating.FitValues(len(f.Entrants), meetings, zero), map[string]float64{}
	for _, group := range ratings.Groups {
		if len(group) == 1 || zero != rating.Mean && !slices.Contains(group, zero) {
			continue
		}
		for _, place := range group {
			if estimate := ratings.Elo[place]; estimate.Bound == "" {
				elo[f.Entrants[place].Label] = estimate.Value
			}
		}
	}
	return elo
}
