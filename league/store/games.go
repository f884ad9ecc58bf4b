package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
)

// A game is scheduled, as a row of the table bookings, before it is played. That row goes
// in the transaction that stores its result. So a run that is killed leaves just the
// games that the next one has to play, under the same numbers.

// A Fixture is a scheduled game. Its number and seed decide its set-up.
type Fixture struct {
	ID     int64
	Number int
	Seed   env.Seed
	// Seats holds the ids of entrants.
	Seats [2]int64
}

// A Plan is what games are scheduled for.
type Plan struct {
	Seed env.Seed
	// Key stands for the schedule and the entrants.
	Key string
}

// Schedule adds a pair of fixtures for each pairing of entrants' ids.
func (p *Pool) Schedule(plan Plan, pairings [][2]int64) error {
	_, err := p.Book(plan, pairings)
	return err
}

// Book is [Pool.Schedule], and returns the fixtures.
func (p *Pool) Book(plan Plan, pairings [][2]int64) (fixtures []Fixture, err error) {
	err = p.store.write(func(tx *sql.Tx) error {
		id, number, err := p.nextGame(tx)
		if err != nil {
			return err
		}
		for _, pairing := range pairings {
			for seat := range 2 {
				_, err := tx.Exec(`INSERT INTO bookings (id, pool, number, seat0, seat1, seed, plan)
					VALUES (?, ?, ?, ?, ?, ?, ?)`,
					id, p.id, number, pairing[seat], pairing[1-seat], plan.Seed.String(), plan.Key)
				if err != nil {
					return err
				}
				fixtures = append(fixtures, Fixture{id, number, plan.Seed, [2]int64{pairing[seat], pairing[1-seat]}})
				id, number = id+1, number+1
			}
		}
		return nil
	})
	return fixtures, err
}

// Fixtures returns the games that are left to play. It first cancels the pairs of other
// plans, but for those that are half played.
func (p *Pool) Fixtures(plan Plan) (fixtures []Fixture, err error) {
	err = p.store.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM bookings WHERE pool = ?1 AND (seed <> ?2 OR plan <> ?3) AND NOT EXISTS
			(SELECT 1 FROM games WHERE pool = ?1 AND number = bookings.number + 1 - 2 * (bookings.number % 2))`,
			p.id, plan.Seed.String(), plan.Key)
		if err != nil {
			return err
		}
		const query = `SELECT id, number, seat0, seat1, seed FROM bookings WHERE pool = ? ORDER BY number`
		var f Fixture
		var seed string
		return eachRow(tx, query, []any{p.id}, []any{&f.ID, &f.Number, &f.Seats[0], &f.Seats[1], &seed}, func() error {
			f.Seed = env.ParseSeed(seed)
			fixtures = append(fixtures, f)
			return nil
		})
	})
	return fixtures, err
}

// A Result is a fixture that has been played.
type Result struct {
	ID    int64
	Seats [2]int64
	report.Game
	// Record is the zero value for a game that was not recorded.
	Record PackedRecord
	// Knockout is the id of the one that it is part of, or 0.
	Knockout int64
	// Logs is by seat, and is kept for authors' bots.
	Logs [2]string
}

// Save stores results in one transaction.
func (p *Pool) Save(results []Result) error {
	return p.store.write(func(tx *sql.Tx) error { return p.save(tx, results...) })
}

func (p *Pool) save(tx *sql.Tx, results ...Result) error {
	sums := newTotals()
	for _, r := range results {
		if err := p.saveOne(tx, r, sums); err != nil {
			return fmt.Errorf("storing game %d: %w", r.ID, err)
		}
	}
	return sums.store(tx, p.id)
}

func (p *Pool) saveOne(tx *sql.Tx, r Result, sums totals) error {
	if _, err := tx.Exec(`DELETE FROM bookings WHERE id = ?`, r.ID); err != nil {
		return err
	}
	_, err := tx.Exec(`INSERT INTO games
		(id, pool, number, seat0, seat1, score, reason, forfeit, army0, army1, decisions, seconds0, seconds1, played,
			knockout)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.ID, p.id, r.Number, r.Seats[0], r.Seats[1], r.Scores[0], r.Reason, r.Forfeit.Kind, r.Armies[0], r.Armies[1],
		r.Decisions, r.Thinking[0].Seconds(), r.Thinking[1].Seconds(), time.Now().Unix(), r.Knockout)
	if err != nil {
		return err
	}
	earlier, partner := unpaired, r.Number^1
	err = tx.QueryRow(`SELECT CAST(2 - 2 * score AS INTEGER) FROM games WHERE pool = ? AND number = ?`,
		p.id, partner).Scan(&earlier)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	sums.addResult(r.Seats, r.HalfPoints(0), earlier)
	for seat, entrant := range r.Seats {
		sums.addSide(side{entrant, seat, r.Armies[seat]}, r.HalfPoints(seat))
		if err := saveLog(tx, entrant, r.ID, r.Logs[seat]); err != nil {
			return err
		}
	}
	if err := sums.addFingerprint(tx, r.Seats, r.Fingerprint); err != nil {
		return err
	}
	return r.Record.store(tx, r.ID)
}

// nextGame returns the first free id in the store, and the first free pair's number in the pool.
func (p *Pool) nextGame(tx *sql.Tx) (id int64, number int, err error) {
	err = tx.QueryRow(`SELECT
		1 + max(coalesce((SELECT max(id) FROM games), 0), coalesce((SELECT max(id) FROM bookings), 0)),
		1 + max(coalesce((SELECT max(number) FROM games WHERE pool = ?1), -1),
			coalesce((SELECT max(number) FROM bookings WHERE pool = ?1), -1))`,
		p.id).Scan(&id, &number)
	return id, number + number%2, err
}
