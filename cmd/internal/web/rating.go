package web

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/rating"
)

// unrate notes the first reason why the game does not count.
func (b *battle) unrate(why string) { b.Unrated, b.Pool = cmp.Or(b.Unrated, why), nil }

// rate enters a game that a person has just finished against an agent, and says how they stand.
func (b *battle) rate() string {
	people := b.people()
	switch {
	case people[0] == people[1] || b.server.League == nil:
		return ""
	case b.Unrated != "":
		return "This game is not rated, as " + b.Unrated + "."
	}
	standing, err := b.enter(b.viewer())
	if err != nil {
		return "This game could not be rated: " + err.Error()
	}
	return standing
}

func (b *battle) enter(seat env.Seat) (string, error) {
	o, err := b.server.opponent(b.rules, b.Seats[seat.Other()])
	if err != nil {
		return "", err
	}
	turn := time.Duration(b.Seconds * float64(time.Second))
	player, err := o.player(b.rules, turn)
	if err != nil {
		return "", err
	}
	visit := league.Visit{
		Person: b.Record.Players[seat], Seat: seat, Agent: fmt.Sprintf("%.40s", o.ID), Spec: player.Spec, Identity: player.Identity,
		Armies: b.referee.Game().Scenario.Info().Armies, Record: b.Record,
	}
	if o.Timed {
		// No spec plays like this: its time is for a whole turn.
		visit.Agent, visit.Spec, visit.Identity = fmt.Sprintf("%s, %v a turn", o.ID, turn), "", visit.Identity+" per turn"
	}
	scenario, err := b.rules.Load(env.Source{File: env.File{Name: b.Game, Text: b.Pool}})
	if err != nil {
		return "", err
	}
	pool, err := b.server.League.Pool(env.Game{Name: b.Game, Rules: b.rules, Scenario: scenario}, agents.Clock{})
	if err != nil {
		return "", err
	}
	names, err := pool.Admit(visit)
	if err != nil {
		return "", err
	}
	return standing(pool, names[seat], names[seat.Other()])
}

// standing words a person's rating: on the pool's scale where games connect them
// to its zero, and otherwise against their opponent.
func standing(pool *league.Pool, name, opponent string) (string, error) {
	table, err := pool.Table("")
	if err != nil {
		return "", err
	}
	row := func(name string) league.Standing {
		if i := slices.IndexFunc(table.Entrants, func(s league.Standing) bool { return s.Name == name }); i >= 0 {
			return table.Entrants[i]
		}
		return league.Standing{}
	}
	if row(table.Anchor).Group != row(name).Group {
		if table, err = pool.Table(opponent); err != nil {
			return "", err
		}
	}
	s := row(name)
	elo := fmt.Sprintf("%+.0f ± %.0f", s.Elo, s.Error)
	switch s.Bound {
	case rating.AtLeast:
		elo = fmt.Sprintf("at least %+.0f", s.Elo)
	case rating.AtMost:
		elo = fmt.Sprintf("at most %+.0f", s.Elo)
	}
	return fmt.Sprintf("Your rating is %s, with %s at zero (won %d, drawn %d, lost %d).", elo, table.Anchor, s.Wins, s.Draws, s.Losses), nil
}
