package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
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
	r := Result{Game: report.Game{Result: *g.Record.Result, Armies: g.Armies, Fingerprint: g.Record.Fingerprint()}}
	r.Record, err = Pack(g.Record)
	if err != nil {
		return names, err
	}
	err = p.store.write(func(tx *sql.Tx) error {
		person, err := p.guest(tx, g.Person, personSpec, personSpec)
		if err != nil {
			return err
		}
		agent, err := p.opponent(tx, g)
		if err != nil {
			return err
		}
		r.Seats[g.Seat], names[g.Seat] = person.ID, person.Label
		r.Seats[g.Seat.Other()], names[g.Seat.Other()] = agent.ID, agent.Label
		r.ID, r.Number, err = p.nextGame(tx)
		if err != nil {
			return err
		}
		return p.save(tx, r)
	})
	return names, err
}

// opponent returns the entrant that plays as the game's agent does, so that the
// person joins its scale.
func (p *Pool) opponent(tx *sql.Tx, g PersonGame) (Entrant, error) {
	var e Entrant
	err := tx.QueryRow(`SELECT id, label FROM entrants WHERE pool = ? AND identity = ? ORDER BY replaced, id`,
		p.id, g.Identity).Scan(&e.ID, &e.Label)
	if errors.Is(err, sql.ErrNoRows) {
		return p.guest(tx, g.Agent, g.Identity, g.Spec)
	}
	return e, err
}

// guest enrols one who has no entry, under a name that replaces no entry's entrant.
func (p *Pool) guest(tx *sql.Tx, name, identity, spec string) (Entrant, error) {
	entries, err := p.store.entries(tx)
	if err != nil {
		return Entrant{}, err
	}
	if slices.ContainsFunc(p.playing(entries), func(e Entry) bool { return e.Name == name && e.Spec != spec }) {
		name = fmt.Sprintf("%s (guest)", name)
	}
	return p.enrol(tx, name, identity, spec)
}
