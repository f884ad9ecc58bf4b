package league

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// ErrImported is the refusal of results that a pool already holds.
var ErrImported = errors.New("these games are in the pool already")

// Import adds all of some results to a pool of imported games, or none. It
// creates the pool if there is none. A game followed by one between the same
// players with the seats traded is taken to be a pair.
func (s *Store) Import(pool string, results *Results) error {
	if err := CheckName(pool); err != nil {
		return err
	}
	return s.write(func(tx *sql.Tx) error {
		p, err := s.importPool(tx, pool)
		if err != nil {
			return err
		}
		if !p.imported() {
			return fmt.Errorf("the pool %s holds games that were played here: import into another", pool)
		}
		err = tx.QueryRow(`INSERT INTO imports (pool, hash) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING pool`, p.id, results.digest()).Scan(new(int))
		if errors.Is(err, sql.ErrNoRows) {
			return ErrImported
		}
		if err != nil {
			return err
		}
		ids, err := p.enrolAll(tx, results.names)
		if err != nil {
			return err
		}
		return p.insert(tx, ids, results.games)
	})
}

// importPool returns the pool with a name, numbered or not, or else a new one for imported games.
func (s *Store) importPool(tx *sql.Tx, name string) (*Pool, error) {
	pools, err := s.pools(tx, 0)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(pools, func(p *Pool) bool { return p.Name == name }); i >= 0 {
		return pools[i], nil
	}
	p := &Pool{store: s}
	err = tx.QueryRow(`SELECT id, rules FROM pools WHERE name = ? COLLATE NOCASE ORDER BY rules`, name).Scan(&p.id, &p.rules)
	if errors.Is(err, sql.ErrNoRows) {
		err = tx.QueryRow(`INSERT INTO pools (name, rules, rules_version, armies, clock, used)
			VALUES (?, '', 0, '', '', `+nextUse+`) RETURNING id`, name).Scan(&p.id)
	}
	return p, err
}

// enrolAll returns the entrant of each imported name.
func (p *Pool) enrolAll(tx *sql.Tx, names []string) ([]int64, error) {
	known, err := p.entrants(tx)
	byName := map[string]entrant{}
	for _, e := range known {
		byName[fold(e.name)] = e
	}
	ids := make([]int64, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		e, ok := byName[fold(names[i])]
		if !ok {
			e, err = p.enrol(tx, names[i], "", "")
		}
		ids[i] = e.id
	}
	return ids, err
}

// insert stores games by the thousand, as JSON arrays, since a call into SQLite costs more than a row.
func (p *Pool) insert(tx *sql.Tx, ids []int64, games []outsideGame) error {
	id, number, err := p.nextGame(tx)
	if err != nil {
		return err
	}
	sums := newLedger()
	var last outsideGame
	for chunk := range slices.Chunk(games, 1000) {
		var rows [][4]int64
		for _, game := range chunk {
			earlier := unpaired
			if number%2 == 1 && last.White == game.Black && last.Black == game.White {
				earlier = 2 - int(last.HalfPoints)
			} else {
				number += number % 2
			}
			seats := [2]int64{ids[game.White], ids[game.Black]}
			sums.add(seats, [2]string{}, int(game.HalfPoints), earlier)
			rows = append(rows, [4]int64{int64(number), seats[0], seats[1], int64(game.HalfPoints)})
			number, last = number+1, game
		}
		text, err := json.Marshal(rows)
		if err != nil {
			return err
		}
		_, err = tx.Exec(`INSERT INTO games (id, pool, number, seat0, seat1, score)
			SELECT ? + key, ?, value ->> 0, value ->> 1, value ->> 2, (value ->> 3) / 2.0 FROM json_each(?)`, id, p.id, string(text))
		if err != nil {
			return err
		}
		id += int64(len(rows))
	}
	return sums.store(tx, p.id)
}
