package store

import (
	"database/sql"
	_ "embed" // For the schema.
	"errors"
	"fmt"
)

// applicationID marks a SQLite file as a league. It spells "Sand".
const applicationID = 0x53616e64

var (
	//go:embed schema1.sql
	schema1 string
	//go:embed schema2.sql
	schema2 string
	//go:embed schema3.sql
	schema3 string
)

// migrations[n] takes a database from version n, its user_version, to the next.
var migrations = []struct {
	statements string
	// fill, if set, gives the new columns their values.
	fill func(*sql.Tx) error
}{
	{schema1, nil},
	{schema2, fingerprintRecords},
	{schema3, nil},
}

// version returns that of a league that this release can use, or 0 for an empty file.
func (s *Store) version() (version int, err error) {
	err = s.read(func(tx *sql.Tx) error {
		version, err = schemaVersion(tx)
		return err
	})
	return version, err
}

func schemaVersion(tx *sql.Tx) (int, error) {
	var application, version, objects int
	err := tx.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch empty := application == 0 && version == 0 && objects == 0; {
	case err != nil || empty:
		return 0, err
	case application != applicationID || version < 1:
		return 0, errors.New("it is a SQLite database, but not a league")
	case version > len(migrations):
		return 0, fmt.Errorf("it is from a newer release: its schema has version %d, and this release reads up to %d",
			version, len(migrations))
	}
	return version, nil
}

func migrate(tx *sql.Tx) error {
	version, err := schemaVersion(tx)
	if err != nil {
		return err
	}
	for _, migration := range migrations[version:] {
		_, err := tx.Exec(migration.statements)
		if err == nil && migration.fill != nil {
			err = migration.fill(tx)
		}
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID,
		len(migrations)))
	return err
}

// fingerprintRecords finds the repeats among recorded games. Those that rolled dice are
// samples in any case, so it reads no further in a pool once it has met one.
func fingerprintRecords(tx *sql.Tx) error {
	pools, err := allRows(tx, func(id *int64) []any { return []any{id} }, `SELECT id FROM pools WHERE rules <> ''`)
	if err != nil {
		return err
	}
	errRolled := errors.New("the game has dice")
	for _, pool := range pools {
		const query = `SELECT seat0, seat1, records.body, scenarios.body FROM games
			JOIN records ON game = id JOIN scenarios ON hash = scenario WHERE pool = ? ORDER BY number`
		sums := newTotals()
		var seats [2]int64
		var body, scenario []byte
		err := eachRow(tx, query, []any{pool}, []any{&seats[0], &seats[1], &body, &scenario}, func() error {
			record, err := unpack(body, scenario)
			if err != nil {
				return nil // A damaged record must not keep the rest of the league shut.
			}
			fingerprint := record.Fingerprint()
			if fingerprint.Rolled {
				return errRolled
			}
			return sums.addFingerprint(tx, seats, fingerprint)
		})
		if err != nil && !errors.Is(err, errRolled) {
			return err
		}
		if err := sums.store(tx, pool); err != nil {
			return err
		}
	}
	return nil
}
