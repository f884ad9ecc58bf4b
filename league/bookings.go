package league

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/sandtable/sandtable/env"
)

// A game is booked before it is played, and its booking goes in the transaction
// that stores its result. So a run that is killed leaves just the games that the
// next one has to play, under the same numbers.

// book schedules a pair of games for each pairing.
func (p *Pool) book(tx *sql.Tx, pairings [][2]int64, seed env.Seed, plan string) error {
	id, number, err := p.nextGame(tx)
	for _, pairing := range pairings {
		for seat := 0; seat < 2 && err == nil; seat++ {
			_, err = tx.Exec(`INSERT INTO bookings (id, pool, number, seat0, seat1, seed, plan) VALUES (?, ?, ?, ?, ?, ?, ?)`,
				id, p.id, number, pairing[seat], pairing[1-seat], seed.String(), plan)
			id, number = id+1, number+1
		}
	}
	return err
}

// booked returns the games that some contestants have to play. It first cancels
// the pairs of other plans or seeds, but for those that are half played.
func (p *Pool) booked(tx *sql.Tx, contestants []*contestant, seed env.Seed, plan string) ([]fixture, error) {
	_, err := tx.Exec(`DELETE FROM bookings WHERE pool = ?1 AND (seed <> ?2 OR plan <> ?3)
		AND NOT EXISTS (SELECT 1 FROM games WHERE pool = ?1 AND number = bookings.number + 1 - 2 * (bookings.number % 2))`,
		p.id, seed.String(), plan)
	if err != nil {
		return nil, err
	}
	present := map[int64]*contestant{}
	for _, c := range contestants {
		present[c.entrant] = c
	}
	var fixtures []fixture
	var f fixture
	var seats [2]int64
	var seedText string
	err = eachRow(tx, `SELECT id, number, seat0, seat1, seed FROM bookings WHERE pool = ? ORDER BY number`, []any{p.id},
		[]any{&f.id, &f.number, &seats[0], &seats[1], &seedText}, func() error {
			f.seed, f.seats = env.ParseSeed(seedText), [2]*contestant{present[seats[0]], present[seats[1]]}
			if f.seats[0] != nil && f.seats[1] != nil {
				fixtures = append(fixtures, f)
			}
			return nil
		})
	return fixtures, err
}

// keep stores results in one transaction. Those that finished during the last
// commit share the next, so a slow disk does not hold up quick games.
func (p *Pool) keep(results []result) error {
	return p.store.write(func(tx *sql.Tx) error {
		sums := newLedger()
		for _, r := range results {
			if err := p.keepOne(tx, r, sums); err != nil {
				return fmt.Errorf("storing game %d: %w", r.id, err)
			}
		}
		return sums.store(tx, p.id)
	})
}

func (p *Pool) keepOne(tx *sql.Tx, r result, sums ledger) error {
	if _, err := tx.Exec(`DELETE FROM bookings WHERE id = ?`, r.id); err != nil {
		return err
	}
	seats := [2]int64{r.seats[0].entrant, r.seats[1].entrant}
	_, err := tx.Exec(`INSERT INTO games (id, pool, number, seat0, seat1, score, reason, forfeit, army0, army1, decisions, seconds0, seconds1, played)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.id, p.id, r.number, seats[0], seats[1], r.Scores[0], r.Reason, r.forfeit.Kind, r.armies[0], r.armies[1],
		r.decisions, r.thinking[0].Seconds(), r.thinking[1].Seconds(), time.Now().Unix())
	if err != nil {
		return err
	}
	earlier := unpaired
	err = tx.QueryRow(`SELECT CAST(2 - 2 * score AS INTEGER) FROM games WHERE pool = ? AND number = ?`, p.id, r.number^1).Scan(&earlier)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	sums.add(seats, r.armies, r.halfPoints(0), earlier)
	return r.packed.store(tx, r.id)
}

// nextGame returns the first free id in the store, and the first free pair's number in the pool.
func (p *Pool) nextGame(tx *sql.Tx) (id int64, number int, err error) {
	err = tx.QueryRow(`SELECT
		1 + max(coalesce((SELECT max(id) FROM games), 0), coalesce((SELECT max(id) FROM bookings), 0)),
		1 + max(coalesce((SELECT max(number) FROM games WHERE pool = ?1), -1), coalesce((SELECT max(number) FROM bookings WHERE pool = ?1), -1))`,
		p.id).Scan(&id, &number)
	return id, number + number%2, err
}
