package store

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/agents/bot"
)

// keptPrefix starts the spec of an entry whose bot is only in the league.
const keptPrefix = "bot:sha256:"

// KeptHash returns the hash of the bot that an entry plays, if that is one that was uploaded.
func (e Entry) KeptHash() (string, bool) { return strings.CutPrefix(e.Spec, keptPrefix) }

// Bot returns the submitted bot with a hash.
func (s *Store) Bot(hash string) (*bot.Archive, error) {
	var zip []byte
	err := s.read(func(tx *sql.Tx) error { return tx.QueryRow(`SELECT zip FROM bots WHERE hash = ?`, hash).Scan(&zip) })
	if errors.Is(err, sql.ErrNoRows) {
		return nil, s.explain(fmt.Errorf("there is no bot %.12s", hash))
	} else if err != nil {
		return nil, err
	}
	return bot.ReadZip(zip)
}

func keepBot(tx *sql.Tx, archive *bot.Archive) error {
	_, err := tx.Exec(`INSERT INTO bots (hash, zip) VALUES (?, ?) ON CONFLICT DO NOTHING`, archive.Hash, archive.Zip)
	return err
}

// KeepCopy stores a version of the bot that an entry names, as its last good one.
func (s *Store) KeepCopy(e Entry, archive *bot.Archive) error {
	return s.write(func(tx *sql.Tx) error {
		if err := keepBot(tx, archive); err != nil {
			return err
		}
		_, err := tx.Exec(`INSERT OR REPLACE INTO copies (name, spec, hash) VALUES (?, ?, ?)`, e.Name, e.Spec, archive.Hash)
		return err
	})
}

// Copy returns the hash of the last good version of the bot that an entry names, or nothing.
func (s *Store) Copy(e Entry) (hash string, err error) {
	err = s.read(func(tx *sql.Tx) error {
		return tx.QueryRow(`SELECT coalesce(max(hash), '') FROM copies WHERE name = ? AND spec = ?`,
			e.Name, e.Spec).Scan(&hash)
	})
	return hash, err
}

// Bot returns the submitted bot that played as an entrant, by its name in the table.
func (p *Pool) Bot(label string) (*bot.Archive, error) {
	f, err := p.Field()
	if err != nil {
		return nil, err
	}
	for _, e := range f.Entrants {
		if hash, submitted := bot.HashOf(e.Identity); submitted && strings.EqualFold(e.Label, label) {
			return p.store.Bot(hash)
		}
	}
	return nil, fmt.Errorf("no submitted bot has played %s as %q", p.Name, label)
}
