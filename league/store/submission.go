package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/sandtable/sandtable/agents/bot"
)

// A Submission is one upload of an author's.
type Submission struct {
	ID     int64  `json:"id"`
	Author string `json:"author"`
	// Hash is that of the [bot.Archive].
	Hash string `json:"hash"`
	// Received is in Unix time.
	Received int64  `json:"received"`
	Status   string `json:"status"`
	// Report is the result of its check, or why it was stopped.
	Report string `json:"report"`
	// Playing is set for the version that is the author's entry.
	Playing bool `json:"playing"`
	request string
}

// The values of [Submission.Status].
const (
	Waiting = "waiting"
	Passed  = "passed"
	Failed  = "failed"
	// Stopped is for one that passed, and later could not start.
	Stopped = "stopped"
)

// The limits on an author's submissions.
const (
	maxWaiting       = 3
	maxHourlyUploads = 20
	maxStoredBytes   = 1 << 30
)

// A QuotaError says which limit a submission would pass.
type QuotaError string

func (e QuotaError) Error() string { return string(e) }

func (p *Pool) submissions(tx *sql.Tx, condition string, args ...any) ([]Submission, error) {
	return allRows(tx, func(s *Submission) []any {
		return []any{&s.ID, &s.Author, &s.Hash, &s.Received, &s.Status, &s.Report, &s.request, &s.Playing}
	}, `SELECT id, author, hash, received, status, report, request,
			id IS (SELECT max(id) FROM submissions WHERE author = s.author AND rules = s.rules AND status = 'passed')
		FROM submissions s WHERE rules = ? AND `+condition, append([]any{p.rules}, args...)...)
}

// Submissions returns up to n of an author's for the pool's rules, the newest first.
func (p *Pool) Submissions(author string, n int) (latest []Submission, err error) {
	err = p.store.read(func(tx *sql.Tx) error {
		latest, err = p.submissions(tx, `author = ? ORDER BY id DESC LIMIT ?`, author, n)
		return err
	})
	return latest, err
}

// NextSubmission returns the one that has waited longest for its check, or nil.
func (p *Pool) NextSubmission() (next *Submission, err error) {
	err = p.store.read(func(tx *sql.Tx) error {
		waiting, err := p.submissions(tx, `status = 'waiting' ORDER BY id LIMIT 1`)
		if len(waiting) > 0 {
			next = &waiting[0]
		}
		return err
	})
	return next, err
}

// Submit stores an upload, to be checked. One that repeats the author's latest is that one, so an upload whose
// answer was lost can be sent again. But one that failed is checked anew, unless the request has the same name.
func (p *Pool) Submit(author, request string, archive *bot.Archive) (submission Submission, err error) {
	err = p.store.write(func(tx *sql.Tx) error {
		latest, err := p.submissions(tx, `author = ? ORDER BY id DESC LIMIT 1`, author)
		if err != nil {
			return err
		}
		if len(latest) > 0 && latest[0].Hash == archive.Hash &&
			(latest[0].Status == Waiting || latest[0].Playing || request != "" && latest[0].request == request) {
			submission = latest[0]
			return nil
		}
		submission = Submission{Author: author, Hash: archive.Hash, Received: time.Now().Unix(), Status: Waiting}
		if err := checkQuota(tx, submission, len(archive.Zip)); err != nil {
			return err
		}
		if err := keepBot(tx, archive); err != nil {
			return err
		}
		return tx.QueryRow(`INSERT INTO submissions (author, rules, hash, received, request, status)
			VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
			author, p.rules, archive.Hash, submission.Received, request, Waiting).Scan(&submission.ID)
	})
	return submission, err
}

func checkQuota(tx *sql.Tx, s Submission, size int) error {
	var waiting, hourly, stored int
	err := tx.QueryRow(`SELECT coalesce(sum(status = 'waiting'), 0), coalesce(sum(received > ?2 - 3600), 0),
			(SELECT coalesce(sum(length(zip)), 0) FROM bots
				WHERE hash <> ?3 AND hash IN (SELECT hash FROM submissions WHERE author = ?1))
		FROM submissions WHERE author = ?1`, s.Author, s.Received, s.Hash).Scan(&waiting, &hourly, &stored)
	switch {
	case err != nil:
		return err
	case waiting >= maxWaiting:
		return QuotaError(fmt.Sprintf("you have %d uploads that wait for their check: try again once one is done", waiting))
	case hourly >= maxHourlyUploads:
		return QuotaError(fmt.Sprintf("an author may upload %d times in an hour: try again later", maxHourlyUploads))
	case stored+size > maxStoredBytes:
		return QuotaError(fmt.Sprintf("an author's versions may have %d MiB in all", maxStoredBytes>>20))
	}
	return nil
}

// Judge stores the result of a submission's check. One that passed becomes its author's entry.
func (p *Pool) Judge(s Submission, passed bool, report string) error {
	return p.store.write(func(tx *sql.Tx) error {
		status := Failed
		if passed {
			status = Passed
		}
		if _, err := tx.Exec(`UPDATE submissions SET status = ?, report = ? WHERE id = ?`, status, report, s.ID); err != nil {
			return err
		}
		if passed {
			return p.enter(tx, s.Author, s.Hash)
		}
		_, err := tx.Exec(`DELETE FROM bots WHERE hash = ?1 AND hash NOT IN (SELECT hash FROM copies)
			AND NOT EXISTS (SELECT 1 FROM submissions WHERE hash = ?1 AND status <> 'failed')
			AND NOT EXISTS (SELECT 1 FROM entrants WHERE identity = ?2)`, s.Hash, bot.Identity(s.Hash))
		return err
	})
}

// enter leaves an entry retired if the keeper has retired it.
func (p *Pool) enter(tx *sql.Tx, author, hash string) error {
	_, err := tx.Exec(`INSERT INTO entries (name, game, spec, dir, retired) VALUES (?, ?, ?, '.', 0)
		ON CONFLICT DO UPDATE SET spec = excluded.spec`, author, p.rules, keptPrefix+hash)
	return err
}

// FallBack tells an author why a version could not start, and makes the last other one that passed their
// entry. If there is none, that version stays, to be tried again.
func (p *Pool) FallBack(author, hash, reason string) error {
	return p.store.write(func(tx *sql.Tx) error {
		const passed = `author = ?1 AND rules = ?2 AND status = 'passed'`
		var former string
		status := Stopped
		err := tx.QueryRow(`SELECT hash FROM submissions WHERE `+passed+` AND hash <> ?3 ORDER BY id DESC`,
			author, p.rules, hash).Scan(&former)
		if errors.Is(err, sql.ErrNoRows) {
			status, err = Passed, nil
		} else if err == nil {
			err = p.enter(tx, author, former)
		}
		if err == nil {
			_, err = tx.Exec(`UPDATE submissions SET status = ?4, report = ?5 WHERE `+passed+` AND hash = ?3`,
				author, p.rules, hash, status, reason)
		}
		return err
	})
}
