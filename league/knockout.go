package league

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/league/store"
)

// The lengths of a knockout's ties.
const (
	defaultTieGames = 20
	maxTieGames     = 10_000
)

// openKnockout takes up the pool's latest knockout, if that is the one asked for, and otherwise starts one.
func (t *tournament) openKnockout() error {
	var names []string
	for _, m := range t.roster.members {
		names = append(names, m.entry.Name)
	}
	tieGames := cmp.Or(t.TieGames, defaultTieGames)
	latest, err := t.pool.Knockout()
	if err != nil {
		return err
	}
	if latest != nil && latest.Draw.TieGames == tieGames {
		same := slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(latest.Draw.Seeds)))
		if same || t.Between == nil && latest.Bracket.Winner == "" {
			return nil
		}
	}
	return t.pool.StartKnockout(names, tieGames)
}

// knockoutRound returns the games of the ties that are open, and none once the final is decided.
func (t *tournament) knockoutRound(ready []*contestant) (fixtures []fixture, err error) {
	t.knockout, err = t.pool.Knockout()
	if err != nil {
		return nil, err
	}
	var pairings [][2]int64
	for _, tie := range t.knockout.Bracket.Open() {
		var entrants [2]int64
		for side, name := range tie.Players {
			m := t.roster.named(name)
			if m == nil || m.fault != nil {
				return t.withdraw(name, ready)
			}
			entrants[side] = m.entrant
		}
		for range (tie.Wanted + 1) / 2 {
			pairings = append(pairings, entrants)
		}
	}
	if len(pairings) == 0 {
		return nil, nil
	}
	plan := store.Plan{Seed: t.Seed, Key: fmt.Sprint("knockout ", t.knockout.ID, " ", t.roster.changes)}
	if fixtures, err = t.scheduled(plan, ready, Endless); err != nil || len(fixtures) > 0 {
		return fixtures, err
	}
	if err := t.pool.Schedule(plan, pairings); err != nil {
		return nil, err
	}
	return t.scheduled(plan, ready, Endless)
}

// withdraw gives a name's opponent a walkover. If nobody can play, the fault is more likely the machine's.
func (t *tournament) withdraw(name string, ready []*contestant) ([]fixture, error) {
	if len(ready) == 0 {
		return nil, errors.Join(errTooFew, t.roster.faults(true))
	}
	t.Log.Warn().Str("entrant", name).Msg("an entrant that cannot play leaves the knockout")
	if err := t.pool.Withdraw(t.knockout.ID, name); err != nil {
		return nil, err
	}
	return t.knockoutRound(ready)
}
