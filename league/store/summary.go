package store

import "database/sql"

// A GameSummary is the result of a stored game. Its arrays are by seat.
type GameSummary struct {
	ID      int64     `json:"id"`
	Players [2]string `json:"players"`
	// Score is that of seat 0.
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
	// Recorded is set if [Store.Record] has its record.
	Recorded bool `json:"recorded"`
	// Forfeit is the kind of the loser's fault, if there was one.
	Forfeit string `json:"forfeit,omitempty"`
	// Number counts the pool's games from 0, with gaps. Played is in Unix time, or 0.
	Number int   `json:"-"`
	Played int64 `json:"-"`
}

// summaries returns those of the pool's games that count, and that the rest of a query picks.
func (p *Pool) summaries(rest string, args ...any) (games []GameSummary, err error) {
	err = p.store.read(func(tx *sql.Tx) error {
		games, err = allRows(tx, func(g *GameSummary) []any {
			return []any{
				&g.ID, &g.Players[0], &g.Players[1], &g.Score, &g.Reason, &g.Recorded, &g.Forfeit, &g.Number, &g.Played,
			}
		}, `SELECT games.id, a.label, b.label, score, reason, EXISTS (SELECT 1 FROM records WHERE game = games.id),
				forfeit, number, coalesce(played, 0)
			FROM games CROSS JOIN entrants a ON a.id = seat0 CROSS JOIN entrants b ON b.id = seat1
			WHERE a.pool = ?1 AND `+counts+` AND `+rest, append([]any{p.id}, args...)...)
		return err
	})
	return games, err
}

// Latest returns up to n of the pool's games, the newest first, after skipping some.
func (p *Pool) Latest(skip, n int) ([]GameSummary, error) {
	return p.summaries(`games.pool = ?1 ORDER BY number DESC LIMIT ?2 OFFSET ?3`, n, skip)
}

// LatestOf returns up to n games of an entrant, by its id, the newest first.
func (p *Pool) LatestOf(entrant int64, n int) ([]GameSummary, error) {
	return p.summaries(`games.id IN (
			SELECT * FROM (SELECT id FROM games WHERE seat0 = ?2 AND `+counts+` ORDER BY id DESC LIMIT ?3) UNION
			SELECT * FROM (SELECT id FROM games WHERE seat1 = ?2 AND `+counts+` ORDER BY id DESC LIMIT ?3))
		ORDER BY games.id DESC LIMIT ?3`, entrant, n)
}

// Numbered returns the games with the n numbers from one on, the newest first.
func (p *Pool) Numbered(from, n int) ([]GameSummary, error) {
	return p.summaries(`games.pool = ?1 AND number >= ?2 AND number < ?3 ORDER BY number DESC`, from, from+n)
}

// Has reports whether a game is the pool's, counts, and has a record.
func (p *Pool) Has(game int64) (bool, error) {
	found, err := p.summaries(`games.id = ?2`, game)
	return len(found) > 0 && found[0].Recorded, err
}
