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

// A Visit is a finished game between a person and an agent, played outside a run.
type Visit struct {
	// Person is the person's name, and Seat their seat.
	Person string
	Seat   env.Seat
	// Agent is a name for the opponent, used only if the pool has no entrant of its Identity.
	Agent, Spec, Identity string
	Armies                [2]string
	Record                *env.Record
}

// Admit stores a person's game, which then counts like any other that has no
// pair. It returns the two entrants' names in the table, by seat.
func (p *Pool) Admit(v Visit) (names [2]string, err error) {
	if err := errors.Join(CheckName(v.Person), CheckName(v.Agent)); err != nil {
		return names, err
	}
	if v.Record.Result == nil {
		return names, errors.New("only a finished game can be rated")
	}
	record, err := pack(v.Record)
	if err != nil {
		return names, err
	}
	err = p.store.write(func(tx *sql.Tx) error {
		var seats [2]entrant
		if seats[v.Seat], err = p.guest(tx, v.Person, personSpec, personSpec); err != nil {
			return err
		}
		if seats[v.Seat.Other()], err = p.opponent(tx, v); err != nil {
			return err
		}
		r := result{Result: *v.Record.Result, armies: v.Armies, record: record}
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

// opponent returns the entrant that plays as the visit's agent does, so that the
// person joins its scale.
func (p *Pool) opponent(tx *sql.Tx, v Visit) (entrant, error) {
	var e entrant
	err := tx.QueryRow(`SELECT id, label FROM entrants WHERE pool = ? AND identity = ? ORDER BY replaced, id`, p.id, v.Identity).Scan(&e.id, &e.label)
	if errors.Is(err, sql.ErrNoRows) {
		return p.guest(tx, v.Agent, v.Identity, v.Spec)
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
