package store

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/league/internal/naming"
)

// An Author may submit or connect a bot, which plays under the author's name.
type Author struct {
	Name string `json:"name"`
	// Barred is set if the keeper has struck or retired the name.
	Barred bool `json:"barred"`
}

// ErrNoAuthor is the answer to a token that is wrong or revoked.
var ErrNoAuthor = errors.New("the token is not known: it is mistyped, or the keeper has revoked it")

// hashToken needs no salt or stretching, as a token is 130 random bits. It has no small letters.
func hashToken(token string) []byte {
	hash := sha256.Sum256([]byte(strings.ToUpper(token)))
	return hash[:]
}

// Invite returns a new token for an author, which takes the place of any earlier one. Only its hash is stored.
// It brings back an author who was retired.
func (s *Store) Invite(name string) (token string, err error) {
	if err := CheckName(name); err != nil {
		return "", err
	}
	if strings.Contains(name, "@") {
		return "", errors.New("an author's name cannot have an @, which marks a version")
	}
	token = rand.Text()
	return token, s.write(func(tx *sql.Tx) error {
		author, err := findAuthor(tx, name)
		if err != nil {
			return err
		}
		taken, err := allNames(tx, `SELECT name FROM entries UNION SELECT name FROM entrants`)
		switch {
		case err != nil:
			return err
		case author != "":
			name = author
		case indexName(taken, name) >= 0:
			return fmt.Errorf("%q is an entrant already, and an author's bot plays under the author's name", name)
		}
		_, err = tx.Exec(`INSERT INTO authors (name, token) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET token = ?2`,
			name, hashToken(token))
		if err == nil {
			_, err = tx.Exec(`UPDATE entries SET retired = 0 WHERE name = ?`, name)
		}
		return err
	})
}

func indexName(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return naming.Fold(other) == naming.Fold(name) })
}

// findAuthor returns a name as the league spells it, or nothing.
func findAuthor(tx *sql.Tx, name string) (string, error) {
	names, err := allNames(tx, `SELECT name FROM authors`)
	if i := indexName(names, name); i >= 0 {
		return names[i], err
	}
	return "", err
}

// Revoke ends an author's token. Their bot plays on.
func (s *Store) Revoke(name string) error {
	return s.write(func(tx *sql.Tx) error {
		author, err := findAuthor(tx, name)
		if err == nil && author == "" {
			err = fmt.Errorf("there is no author %q", name)
		}
		if err == nil {
			_, err = tx.Exec(`UPDATE authors SET token = NULL WHERE name = ?`, author)
		}
		return err
	})
}

// Author returns the one who has a token, or [ErrNoAuthor].
func (s *Store) Author(token string) (author Author, err error) {
	err = s.read(func(tx *sql.Tx) error {
		return tx.QueryRow(`SELECT name, name IN struck OR name IN (SELECT name FROM entries WHERE retired)
			FROM authors WHERE token = ?`, hashToken(token)).Scan(&author.Name, &author.Barred)
	})
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNoAuthor
	}
	return author, err
}

// KeptLogs is how many logs an author has.
const KeptLogs = 50

// A Log is what an author's bot wrote to its standard error in a game, with any forfeit.
type Log struct {
	Game int64  `json:"game"`
	Text string `json:"text"`
}

// Logs returns an author's, the newest first.
func (s *Store) Logs(author string) (logs []Log, err error) {
	err = s.read(func(tx *sql.Tx) error {
		logs, err = allRows(tx, func(l *Log) []any { return []any{&l.Game, &l.Text} },
			`SELECT game, text FROM logs WHERE author = ? ORDER BY game DESC`, author)
		return err
	})
	return logs, err
}

// saveLog does nothing for an entrant that is no author's.
func saveLog(tx *sql.Tx, entrant, game int64, text string) error {
	if text == "" {
		return nil
	}
	var author string
	err := tx.QueryRow(`INSERT INTO logs (author, game, text) SELECT name, ?2, ?3 FROM entrants
		WHERE id = ?1 AND name IN (SELECT name FROM authors) RETURNING author`, entrant, game, text).Scan(&author)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM logs WHERE author = ?1 AND game <=
		(SELECT game FROM logs WHERE author = ?1 ORDER BY game DESC LIMIT 1 OFFSET ?2)`, author, KeptLogs)
	return err
}
