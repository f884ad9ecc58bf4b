package store

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/league/internal/naming"
	"github.com/sandtable/sandtable/league/report"
)

// counts is the condition on a row of games that it counts in ratings.
const counts = `seat0 NOT IN struck_entrants AND seat1 NOT IN struck_entrants`

// meetingCounts is the same for a row of meetings.
const meetingCounts = `a NOT IN struck_entrants AND b NOT IN struck_entrants`

// Strike takes the games of every version of a name out of every rating, and stops it from playing.
// It deletes nothing. It returns the name as the league spells it.
func (s *Store) Strike(name string) (string, error) {
	const known = `SELECT name FROM entrants UNION SELECT name FROM entries UNION SELECT name FROM authors`
	return s.changeStruck(name, known, `INSERT INTO struck VALUES (?) ON CONFLICT DO NOTHING`, "entrant")
}

// Reinstate undoes [Store.Strike].
func (s *Store) Reinstate(name string) (string, error) {
	return s.changeStruck(name, `SELECT name FROM struck`, `DELETE FROM struck WHERE name = ?`, "struck entrant")
}

// changeStruck runs a statement for each way in which the names of a query spell one.
func (s *Store) changeStruck(name, query, statement, what string) (spelt string, err error) {
	err = s.write(func(tx *sql.Tx) error {
		names, err := allNames(tx, query)
		if err != nil {
			return err
		}
		names = slices.DeleteFunc(names, func(other string) bool { return naming.Fold(other) != naming.Fold(name) })
		switch {
		case len(names) == 0 && strings.Contains(name, "@"):
			return fmt.Errorf("there is no %s %q: give its name without a version", what, name)
		case len(names) == 0:
			return fmt.Errorf("there is no %s %q", what, name)
		}
		for _, spelt = range names {
			if _, err := tx.Exec(statement, spelt); err != nil {
				return err
			}
		}
		return nil
	})
	return spelt, err
}

func allNames(tx *sql.Tx, query string, args ...any) ([]string, error) {
	return allRows(tx, func(name *string) []any { return []any{name} }, query, args...)
}

// Struck returns the names that are struck.
func (s *Store) Struck() (names []string, err error) {
	err = s.read(func(tx *sql.Tx) error {
		names, err = allNames(tx, `SELECT name FROM struck ORDER BY name`)
		return err
	})
	return names, err
}

// struckSides returns what the games that do not count have added to the pool's sides.
func (p *Pool) struckSides(tx *sql.Tx) (map[side]report.Tally, error) {
	const query = `WITH ours AS (SELECT id FROM entrants WHERE pool = ? AND id IN struck_entrants)
		SELECT seat0, seat1, army0, army1, seats_unknown, CAST(2 * score AS INTEGER)
		FROM games WHERE seat0 IN ours OR seat1 IN ours`
	sums := newTotals()
	var sides [2]side
	var seatsUnknown bool
	var halfPoints int
	columns := []any{&sides[0].entrant, &sides[1].entrant, &sides[0].army, &sides[1].army, &seatsUnknown, &halfPoints}
	err := eachRow(tx, query, []any{p.id}, columns, func() error {
		sides[0].seat, sides[1].seat = 0, 1
		if seatsUnknown {
			sides[0].seat, sides[1].seat = unknownSeat, unknownSeat
		}
		sums.addSide(sides[0], halfPoints)
		sums.addSide(sides[1], 2-halfPoints)
		return nil
	})
	return sums.sides, err
}
