package league

import (
	"database/sql"
	"errors"
	"fmt"
)

// maxEntrants bounds a pool, whose fit takes time by the cube of its entrants.
const maxEntrants = 2000

var errCrowded = fmt.Errorf("a pool may have at most %d entrants", maxEntrants)

// An entrant is one version of an entry in one pool, or a name in imported results.
type entrant struct {
	id                          int64
	label, name, identity, spec string
	replaced                    bool
}

func (p *Pool) entrants(tx *sql.Tx) ([]entrant, error) {
	return allRows(tx, func(e *entrant) []any { return []any{&e.id, &e.label, &e.name, &e.identity, &e.spec, &e.replaced} },
		`SELECT id, label, name, identity, spec, replaced FROM entrants WHERE pool = ? ORDER BY id`, p.id)
}

// enrol returns the entrant with a name and identity, which replaces any other of that name.
func (p *Pool) enrol(tx *sql.Tx, name, identity, spec string) (entrant, error) {
	_, err := tx.Exec(`UPDATE entrants SET replaced = identity <> ?3 WHERE pool = ?1 AND name = ?2 AND replaced <> (identity <> ?3)`,
		p.id, name, identity)
	if err != nil {
		return entrant{}, err
	}
	e := entrant{name: name, identity: identity, spec: spec}
	err = tx.QueryRow(`SELECT id, label FROM entrants WHERE pool = ? AND name = ? AND identity = ?`, p.id, name, identity).Scan(&e.id, &e.label)
	if !errors.Is(err, sql.ErrNoRows) {
		return e, err
	}
	var count int
	if err := tx.QueryRow(`SELECT count(*) FROM entrants WHERE pool = ?`, p.id).Scan(&count); err != nil {
		return e, err
	}
	if count >= maxEntrants {
		return e, errCrowded
	}
	e.label = name
	for version := 2; ; version++ {
		err := tx.QueryRow(`INSERT INTO entrants (pool, label, name, identity, spec, replaced) VALUES (?, ?, ?, ?, ?, 0)
			ON CONFLICT DO NOTHING RETURNING id`, p.id, e.label, name, identity, spec).Scan(&e.id)
		if !errors.Is(err, sql.ErrNoRows) {
			return e, err
		}
		e.label = fmt.Sprintf("%s@%d", name, version)
	}
}

// forget removes a name's other versions that never finished a game, such as one
// that could not start, which frees their labels. None of them may be playing.
func (p *Pool) forget(tx *sql.Tx, name, keptIdentity string) error {
	const unplayed = `(SELECT id FROM entrants WHERE pool = ?1 AND name = ?2 AND identity <> ?3
		AND NOT EXISTS (SELECT 1 FROM sides WHERE entrant = id))`
	_, err := tx.Exec(`DELETE FROM bookings WHERE seat0 IN `+unplayed+` OR seat1 IN `+unplayed, p.id, name, keptIdentity)
	if err == nil {
		_, err = tx.Exec(`DELETE FROM entrants WHERE id IN `+unplayed, p.id, name, keptIdentity)
	}
	return err
}
