package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/sandtable/sandtable/league/report"
)

// A Knockout is a pool's final. Its bracket follows from its draw and its games.
type Knockout struct {
	ID int64
	// First is the lowest number that one of its games can have.
	First   int
	Draw    report.Draw
	Bracket *report.Bracket
}

// Knockout returns the pool's latest, or nil.
func (p *Pool) Knockout() (k *Knockout, err error) {
	err = p.store.read(func(tx *sql.Tx) error {
		k, err = p.knockout(tx)
		return err
	})
	return k, err
}

func (p *Pool) knockout(tx *sql.Tx) (*Knockout, error) {
	k := new(Knockout)
	var seeds, withdrawn []byte
	err := tx.QueryRow(`SELECT id, first, tie_games, seeds, withdrawn FROM knockouts WHERE pool = ? ORDER BY id DESC`,
		p.id).Scan(&k.ID, &k.First, &k.Draw.TieGames, &seeds, &withdrawn)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err := errors.Join(err, json.Unmarshal(seeds, &k.Draw.Seeds), json.Unmarshal(withdrawn, &k.Draw.Withdrawn)); err != nil {
		return nil, err
	}
	struck, err := allNames(tx, `SELECT name FROM struck`)
	if err != nil {
		return nil, err
	}
	k.Draw.Withdrawn = append(k.Draw.Withdrawn, struck...)
	games, err := allRows(tx, func(g *report.TieGame) []any { return []any{&g.ID, &g.Players[0], &g.Players[1], &g.Score} },
		`SELECT games.id, a.name, b.name, score FROM games JOIN entrants a ON a.id = seat0 JOIN entrants b ON b.id = seat1
		WHERE knockout = ? AND knockout <> 0 AND `+counts+` ORDER BY number`, k.ID)
	k.Bracket = k.Draw.Bracket(games)
	return k, err
}

// StartKnockout begins one among some names. It seeds them by the pool's ratings or, if it has no games,
// by those of the game's pool that was played last. The unrated come last.
func (p *Pool) StartKnockout(names []string, tieGames int) error {
	rated := p
	pools, err := p.store.Pools()
	if err != nil {
		return err
	}
	for _, other := range pools {
		if p.Games == 0 && other.base == p.base && (rated == p || other.used > rated.used) {
			rated = other
		}
	}
	table, err := rated.Table("")
	if err != nil {
		return err
	}
	rank := func(name string) int {
		i := slices.IndexFunc(table.Entrants, func(s report.Standing) bool {
			return s.Entry == name && s.Status != report.Replaced && s.Games > 0
		})
		if i < 0 {
			return len(table.Entrants)
		}
		return i
	}
	seeds, err := json.Marshal(slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return rank(a) - rank(b) }))
	if err != nil {
		return err
	}
	return p.store.write(func(tx *sql.Tx) error {
		_, first, err := p.nextGame(tx)
		if err == nil {
			_, err = tx.Exec(`INSERT INTO knockouts (pool, first, tie_games, seeds, withdrawn) VALUES (?, ?, ?, ?, '[]')`,
				p.id, first, tieGames, string(seeds))
		}
		return err
	})
}

// Withdraw has a name lose the ties of a knockout that it has not yet won.
func (p *Pool) Withdraw(knockout int64, name string) error {
	return p.store.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE knockouts SET withdrawn = json_insert(withdrawn, '$[#]', ?) WHERE id = ?`, name, knockout)
		return err
	})
}
