package store

import (
	"cmp"
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/league/internal/naming"
)

// An Entry puts an agent into a league under a name. In each pool it becomes an
// entrant, and a new one whenever its identity changes.
type Entry struct {
	Name string `json:"name"`
	Spec string `json:"spec"`
	// Game, if set, keeps it to the pools of one rule set or one scenario.
	Game string `json:"game,omitempty"`
	// Dir is [agents.Options.Dir]. If it is in the database's folder, the two can move together.
	Dir     string `json:"dir"`
	Retired bool   `json:"retired"`
}

// CheckName says what is wrong with a name for an entrant or a pool.
func CheckName(name string) error { return naming.Check(name) }

// Add makes an entry, or brings back a retired one. To add the same spec again only
// sets its folder; a name takes another spec once it is retired. The spec is not tried
// until a run needs it.
func (s *Store) Add(e Entry) error {
	if err := CheckName(e.Name); err != nil {
		return err
	}
	dir, err := filepath.Abs(e.Dir)
	if err != nil {
		return err
	}
	if relative, err := filepath.Rel(s.dir, dir); err == nil && filepath.IsLocal(relative) {
		dir = filepath.ToSlash(relative)
	}
	e.Game = poolName(e.Game)
	return s.write(func(tx *sql.Tx) error {
		entries, err := s.entries(tx)
		if err != nil {
			return err
		}
		if author, err := findAuthor(tx, e.Name); err != nil || author != "" {
			return cmp.Or(err, fmt.Errorf("%q is an author, whose own bot plays under that name", author))
		}
		for _, old := range entries {
			switch {
			case old.Name != e.Name && naming.Fold(old.Name) == naming.Fold(e.Name):
				return fmt.Errorf("%q differs only in letter case or spacing from the entrant %q", e.Name, old.Name)
			case old.Name == e.Name && old.Game == e.Game && old.Spec != e.Spec && !old.Retired:
				return fmt.Errorf("the entrant %q is already %q: retire it first, or choose another name", e.Name,
					old.Spec)
			}
		}
		_, err = tx.Exec(`INSERT INTO entries (name, game, spec, dir, retired) VALUES (?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET spec = excluded.spec, dir = excluded.dir, retired = excluded.retired`,
			e.Name, e.Game, e.Spec, dir, e.Retired)
		return err
	})
}

// Retire stops the entries of a name from playing. Their games still count.
func (s *Store) Retire(name string) error {
	return s.write(func(tx *sql.Tx) error {
		entries, err := s.entries(tx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(entries, func(e Entry) bool { return naming.Fold(e.Name) == naming.Fold(name) })
		switch {
		case i < 0 && strings.Contains(name, "@"):
			return fmt.Errorf("there is no entrant %q: give its name without a version", name)
		case i < 0:
			return fmt.Errorf("there is no entrant %q", name)
		}
		_, err = tx.Exec(`UPDATE entries SET retired = 1 WHERE name = ?`, entries[i].Name)
		return err
	})
}

// Entries returns every entry, the oldest first.
func (s *Store) Entries() (entries []Entry, err error) {
	err = s.read(func(tx *sql.Tx) error {
		entries, err = s.entries(tx)
		return err
	})
	return entries, err
}

func (s *Store) entries(tx *sql.Tx) ([]Entry, error) {
	entries, err := allRows(tx, func(e *Entry) []any { return []any{&e.Name, &e.Game, &e.Spec, &e.Dir, &e.Retired} },
		`SELECT name, game, spec, dir, retired FROM entries ORDER BY id`)
	for i, e := range entries {
		if !filepath.IsAbs(e.Dir) {
			entries[i].Dir = filepath.Join(s.dir, e.Dir)
		}
	}
	return entries, err
}

// Entries returns those that play in the pool.
func (p *Pool) Entries() ([]Entry, error) {
	all, err := p.store.Entries()
	if err != nil {
		return nil, err
	}
	struck, err := p.store.Struck()
	return slices.DeleteFunc(p.playing(all), func(e Entry) bool { return slices.Contains(struck, e.Name) }), err
}

// playing picks, of each name, the entry that fits the pool most closely.
func (p *Pool) playing(all []Entry) []Entry {
	if p.imported() {
		return nil
	}
	games := []string{"", p.rules, p.base, poolName(p.game.Name)}
	closeness := func(e Entry) int { return slices.Index(games, e.Game) }
	closest := map[string]int{}
	all = slices.DeleteFunc(all, func(e Entry) bool { return e.Retired })
	for _, e := range all {
		closest[e.Name] = max(closest[e.Name], closeness(e))
	}
	return slices.DeleteFunc(all, func(e Entry) bool { return closeness(e) != closest[e.Name] })
}
