package store

import (
	"database/sql"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/league/internal/naming"
)

// An Entrant is one version of an entry in one pool, or a name in imported results.
type Entrant struct {
	ID int64
	// Label is the name, with @2 and so on for later versions.
	Label, Name, Identity, Spec string
	replaced                    bool
}

func (p *Pool) entrants(tx *sql.Tx) ([]Entrant, error) {
	fields := func(e *Entrant) []any { return []any{&e.ID, &e.Label, &e.Name, &e.Identity, &e.Spec, &e.replaced} }
	return allRows(tx, fields,
		`SELECT id, label, name, identity, spec, replaced FROM entrants WHERE pool = ? ORDER BY id`, p.id)
}

// An Enrolment is an entry as it now plays.
type Enrolment struct {
	Name, Identity, Spec string
	// Idle is set if none of its other versions is playing, so that those without games can go.
	Idle bool
}

// Enrol returns the entrant of each enrolment, which replaces any other of that name.
func (p *Pool) Enrol(enrolments []Enrolment) (entrants []Entrant, err error) {
	if len(enrolments) == 0 {
		return nil, nil
	}
	err = p.store.write(func(tx *sql.Tx) error {
		for _, e := range enrolments {
			if e.Idle {
				if err := p.forget(tx, e.Name, e.Identity); err != nil {
					return err
				}
			}
			entrant, err := p.enrol(tx, e.Name, e.Identity, e.Spec)
			if err != nil {
				return err
			}
			entrants = append(entrants, entrant)
		}
		return nil
	})
	return entrants, err
}

func (p *Pool) enrol(tx *sql.Tx, name, identity, spec string) (Entrant, error) {
	_, err := tx.Exec(`UPDATE entrants SET replaced = identity <> ?3
		WHERE pool = ?1 AND name = ?2 AND replaced <> (identity <> ?3)`, p.id, name, identity)
	if err != nil {
		return Entrant{}, err
	}
	e := Entrant{Name: name, Identity: identity, Spec: spec}
	err = tx.QueryRow(`SELECT id, label FROM entrants WHERE pool = ? AND name = ? AND identity = ?`,
		p.id, name, identity).Scan(&e.ID, &e.Label)
	if !errors.Is(err, sql.ErrNoRows) {
		return e, err
	}
	var count int
	if err := tx.QueryRow(`SELECT count(*) FROM entrants WHERE pool = ?`, p.id).Scan(&count); err != nil {
		return e, err
	}
	if count >= naming.MaxEntrants {
		return e, naming.ErrCrowded
	}
	e.Label = name
	for version := 2; ; version++ {
		err := tx.QueryRow(`INSERT INTO entrants (pool, label, name, identity, spec, replaced) VALUES (?, ?, ?, ?, ?, 0)
			ON CONFLICT DO NOTHING RETURNING id`, p.id, e.Label, name, identity, spec).Scan(&e.ID)
		if !errors.Is(err, sql.ErrNoRows) {
			return e, err
		}
		e.Label = fmt.Sprintf("%s@%d", name, version)
	}
}

// forget removes a name's other versions that never finished a game, such as one
// that could not start, which frees their labels. None of them may be playing.
func (p *Pool) forget(tx *sql.Tx, name, keptIdentity string) error {
	const unplayed = `(SELECT id FROM entrants WHERE pool = ?1 AND name = ?2 AND identity <> ?3
		AND NOT EXISTS (SELECT 1 FROM sides WHERE entrant = id))`
	var found bool
	err := tx.QueryRow(`SELECT EXISTS `+unplayed, p.id, name, keptIdentity).Scan(&found)
	if err != nil || !found {
		return err
	}
	_, err = tx.Exec(`DELETE FROM bookings WHERE seat0 IN `+unplayed+` OR seat1 IN `+unplayed, p.id, name, keptIdentity)
	if err == nil {
		_, err = tx.Exec(`DELETE FROM entrants WHERE id IN `+unplayed, p.id, name, keptIdentity)
	}
	return err
}
