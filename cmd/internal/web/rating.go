package web

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

// unrate notes the first reason why the game does not count.
func (g *liveGame) unrate(why string) { g.Unrated, g.Pool = cmp.Or(g.Unrated, why), nil }

// counts reports whether the game is of a kind that is rated.
func (g *liveGame) counts() bool { return g.people()[0] != g.people()[1] && g.server.League != nil }

// rate enters a game that a person has just finished against an agent, and says how they stand.
func (g *liveGame) rate() string {
	switch {
	case !g.counts():
		return ""
	case g.Unrated != "":
		return "This game is not rated, as " + g.Unrated + "."
	}
	standing, err := g.enter(g.viewer())
	if err != nil {
		return "This game could not be rated: " + err.Error()
	}
	return standing
}

func (g *liveGame) enter(seat env.Seat) (string, error) {
	o, err := g.server.opponent(g.rules, g.Seats[seat.Other()])
	if err != nil {
		return "", err
	}
	turn := g.turnTime()
	player, err := o.player(g.rules, turn)
	if err != nil {
		return "", err
	}
	visit := store.PersonGame{
		Person: g.Record.Players[seat], Seat: seat,
		Agent: fmt.Sprintf("%.40s", o.ID), Spec: player.Spec, Identity: player.Identity,
		Armies: g.referee.Game().Scenario.Info().Armies, Record: g.Record,
	}
	if o.Timed {
		// No spec plays like this: its time is for a whole turn.
		visit.Agent, visit.Spec, visit.Identity = timedPrefix+turn.String()+timedSuffix, "", visit.Identity+" per turn"
	}
	scenario, err := g.rules.Load(env.Source{File: env.File{Name: g.Game, Text: g.Pool}})
	if err != nil {
		return "", err
	}
	pool, err := g.server.League.OpenPool(env.Game{Name: g.Game, Rules: g.rules, Scenario: scenario}, bot.Clock{})
	if err != nil {
		return "", err
	}
	names, err := pool.AddPersonGame(visit)
	if err != nil {
		return "", err
	}
	return standing(pool, names[seat], names[seat.Other()], g.server.opponents[g.rules.Name]())
}

// The timed opponent's name in a league has its time for a turn between these.
const timedPrefix, timedSuffix = Strongest + ", ", " a turn"

// standing words a person's rating. It is the league's own where other agents' games
// connect their opponent to its zero, and else their performance against opponents
// that ship a rating. Failing both, it is given against their opponent.
func standing(pool *store.Pool, name, against string, offered []opponent) (string, error) {
	table, err := pool.Table("")
	if err != nil {
		return "", err
	}
	if shipped(rowOf(table, against), offered) != nil && !established(table, name, against) {
		return performanceOf(table, name, offered).String(), nil
	}
	if rowOf(table, table.Anchor).Group != rowOf(table, name).Group {
		if table, err = pool.Table(against); err != nil {
			return "", err
		}
	}
	s := rowOf(table, name)
	elo := rating.Estimate{Value: s.Elo, Error: s.Error, Bound: s.Bound}
	return fmt.Sprintf("Your rating is %s, with %s at zero (won %d, drawn %d, lost %d).%s",
		eloWords(elo), table.Anchor, s.Wins, s.Draws, s.Losses, meaning(elo)), nil
}

// established reports whether a person's opponent has met other agents, and games connect both to the zero.
func established(table *report.Table, name, against string) bool {
	isAgent := func(e report.Encounter) bool { return rowOf(table, e.Name).Spec != Person }
	connected := rowOf(table, table.Anchor).Group == rowOf(table, name).Group
	return connected && slices.ContainsFunc(rowOf(table, against).Opponents, isAgent)
}

func rowOf(table *report.Table, name string) report.Standing {
	if i := slices.IndexFunc(table.Entrants, func(s report.Standing) bool { return s.Name == name }); i >= 0 {
		return table.Entrants[i]
	}
	return report.Standing{}
}

// shipped returns the opponent that an entrant is, if that ships a rating. The timed
// one is taken to be as strong as the highest level only with a second or more a turn.
func shipped(entrant report.Standing, offered []opponent) *opponent {
	turn, _ := time.ParseDuration(strings.TrimSuffix(strings.TrimPrefix(entrant.Name, timedPrefix), timedSuffix))
	for _, o := range offered {
		same := o.Timed && entrant.Spec == "" && turn >= time.Second || !o.Timed && o.spec == entrant.Spec
		if same && o.Elo != nil && entrant.Status != "replaced" {
			return &o
		}
	}
	return nil
}

// pinningGames is how many imagined games against the script hold an opponent at its shipped rating.
const pinningGames = 1_000_000

// A performance is a person's rating by their games against opponents that ship one.
type performance struct {
	elo    rating.Estimate
	games  int
	points float64
	// timed is set if it counts games against the timed opponent.
	timed bool
}

func performanceOf(table *report.Table, name string, offered []opponent) (p performance) {
	const script, person = 0, 1
	var meetings []rating.Meeting
	var shippedError float64
	for _, met := range rowOf(table, name).Opponents {
		o := shipped(rowOf(table, met.Name), offered)
		if o == nil {
			continue
		}
		player, halves := 2+len(meetings)/2, int(math.Round(2*met.Score*float64(met.Games)))
		wins, pinned := halves/2, int(pinningGames/(1+math.Pow(10, -*o.Elo/400)))
		meetings = append(meetings,
			rating.Meeting{A: player, B: script, Singles: [3]int{pinningGames - pinned, 0, pinned}},
			rating.Meeting{A: person, B: player, Singles: [3]int{met.Games - wins - halves%2, halves % 2, wins}})
		p.games, p.points, p.timed = p.games+met.Games, p.points+float64(halves)/2, p.timed || o.Timed
		shippedError = max(shippedError, o.eloError)
	}
	p.elo = rating.Fit(2+len(meetings)/2, meetings, script).Elo[person]
	p.elo.Error = math.Hypot(p.elo.Error, shippedError)
	return p
}

func (p performance) String() string {
	text := fmt.Sprintf("Your rating is %s, with scripted at zero (you have scored %g of %d).",
		eloWords(p.elo), p.points, p.games)
	text += meaning(p.elo)
	if p.timed {
		text += " Strongest counts as the highest level, so you may be better than that."
	}
	return text
}

// vagueElo is the error beyond which a rating says little.
const vagueElo = 200

// meaning says what a rating comes to in games, against whoever is at zero.
func meaning(elo rating.Estimate) string {
	if elo.Error > vagueElo || elo.Bound == rating.AtLeast || elo.Bound == rating.AtMost || elo.Bound == rating.Loose {
		return " It takes a few more games to say how strong you are."
	}
	return fmt.Sprintf(" That is about %.0f wins in 10 against it.", 10/(1+math.Pow(10, -elo.Value/400)))
}

func eloWords(elo rating.Estimate) string {
	value := "0"
	if math.Round(elo.Value) != 0 {
		value = fmt.Sprintf("%+.0f", elo.Value)
	}
	switch elo.Bound {
	case rating.AtLeast:
		return "at least " + value
	case rating.AtMost:
		return "at most " + value
	case rating.Loose:
		return "roughly " + value
	}
	return fmt.Sprintf("%s ± %.0f", value, elo.Error)
}
