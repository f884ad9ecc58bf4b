package league

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// personSpec is the spec and the identity of every entrant that is a person.
const personSpec = "person"

// A PersonGame is a finished game between a person and an agent, played outside a run.
type PersonGame struct {
	// Person is the person's name, and Seat their seat.
	Person string
	Seat   env.Seat
	// Spec and Identity are those of the opponent's [agents.Player]. Agent is a name
	// for it, used only if the pool has no entrant of that identity.
	Agent, Spec, Identity string
	// Armies names those of the seats, in a game that has them.
	Armies [2]string
	Record *env.Record
}

// AddPersonGame stores a game in a pool from [Store.OpenPool], where it counts like any
// other that has no pair. It returns the two entrants' names in the table, by seat.
func (p *Pool) AddPersonGame(g PersonGame) (names [2]string, err error) {
	if err := errors.Join(CheckName(g.Person), CheckName(g.Agent)); err != nil {
		return names, err
	}
	switch {
	case p.game.Rules == nil:
		return names, p.readOnly()
	case g.Record.Result == nil:
		return names, errors.New("only a finished game can be rated")
	case g.Record.Rules != p.rules:
		return names, fmt.Errorf("a game of %s cannot be rated in the pool %s", g.Record.Rules, p.Name)
	}
	r := result{Result: *g.Record.Result, armies: g.Armies}
	if err := r.pack(g.Record); err != nil {
		return names, err
	}
	err = p.store.write(func(tx *sql.Tx) error {
		var seats [2]entrant
		if seats[g.Seat], err = p.guest(tx, g.Person, personSpec, personSpec); err != nil {
			return err
		}
		if seats[g.Seat.Other()], err = p.opponent(tx, g); err != nil {
			return err
		}
		for seat, e := range seats {
			r.seats[seat], names[seat] = &contestant{entrant: e.id}, e.label
		}
		if r.id, r.number, err = p.nextGame(tx); err != nil {
			return err
		}
		sums := newLedger()
		if err := p.keepOne(tx, r, sums); err != nil {
			return err
		}
		return sums.store(tx, p.id)
	})
	return names, err
}

// opponent returns the entrant that plays as the game's agent does, so that the
// person joins its scale.
func (p *Pool) opponent(tx *sql.Tx, g PersonGame) (entrant, error) {
	var e entrant
	err := tx.QueryRow(`SELECT id, label FROM entrants WHERE pool = ? AND identity = ? ORDER BY replaced, id`, p.id, g.Identity).Scan(&e.id, &e.label)
	if errors.Is(err, sql.ErrNoRows) {
		return p.guest(tx, g.Agent, g.Identity, g.Spec)
	}
	return e, err
}

// guest enrols one who has no entry, under a name that replaces no entry's entrant.
func (p *Pool) guest(tx *sql.Tx, name, identity, spec string) (entrant, error) {
	entries, err := p.entries(tx)
	if err != nil {
		return entrant{}, err
	}
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Name == name && e.Spec != spec }) {
		name = fmt.Sprintf("%s (guest)", name)
	}
	return p.enrol(tx, name, identity, spec)
}
