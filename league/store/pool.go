package store

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
)

// A Pool is games that are rated together: those of one scenario, version of the
// rules, clock and season, or one imported set. Its fields are as they were when it was found.
type Pool struct {
	// Name is that of its game or its imported set, with @1, @2 and so on where pools share that.
	// A season's follows after a colon.
	Name   string `json:"name"`
	Season string `json:"season,omitempty"`
	// About tells it from others of the same game, in words.
	About string `json:"about"`
	// Games leaves out those that are struck.
	Games int `json:"games"`

	store *Store
	// id is 0 in the stand-in for a league's first pool.
	id int64
	// base is the name without a number.
	base  string
	rules string
	used  int
	// game and clock are set if the pool can play.
	game  env.Game
	clock bot.Clock
}

// Game returns what the pool plays, if it is from [Store.OpenPool].
func (p *Pool) Game() env.Game { return p.game }

// Store returns the league that the pool is in.
func (p *Pool) Store() *Store { return p.store }

// shared reports whether other pools have the same game and season.
func (p *Pool) shared() bool { return p.Name != inSeason(p.base, p.Season) }

func inSeason(name, season string) string {
	if season == "" {
		return name
	}
	return name + ":" + season
}

// Clock returns the clock of the pool's bots.
func (p *Pool) Clock() bot.Clock { return p.clock }

// Renamed reports whether the pool was opened for a copy of its scenario, under another name.
func (p *Pool) Renamed() (now, first string, renamed bool) {
	return poolName(p.game.Name), p.base, poolName(p.game.Name) != p.base
}

func (p *Pool) imported() bool { return p.id != 0 && p.rules == "" }

func (p *Pool) readOnly() error { return fmt.Errorf("the pool %s was opened only to be read", p.Name) }

// poolName returns the name of a built-in game as it is, and that of a scenario
// file without its folder.
func poolName(game string) string {
	if filepath.Ext(game) != "" || filepath.IsAbs(game) {
		return filepath.Base(game)
	}
	return game
}

const nextUse = `(SELECT coalesce(max(used), 0) + 1 FROM pools)`

// OpenPool returns the pool that plays a game on a clock, and creates it if there is
// none. A pool goes by its scenario's content, and keeps the name that it first had.
func (s *Store) OpenPool(game env.Game, clock bot.Clock) (*Pool, error) {
	return s.OpenSeason(game, clock, "")
}

// OpenSeason is [Store.OpenPool] for the pool of a season, whose name may be empty.
func (s *Store) OpenSeason(game env.Game, clock bot.Clock, season string) (*Pool, error) {
	if err := CheckName(season); season != "" && err != nil {
		return nil, fmt.Errorf("the season: %w", err)
	}
	scenario, err := game.Scenario.MarshalJSON()
	if err != nil {
		return nil, err
	}
	var armies string
	if names := game.Scenario.Info().Armies; names[0] != "" && names[1] != "" {
		armies = names[0] + " against " + names[1]
	}
	var pool *Pool
	err = s.write(func(tx *sql.Tx) error {
		packed := packScenario(scenario)
		if err := packed.store(tx); err != nil {
			return err
		}
		var id int64
		err := tx.QueryRow(`INSERT INTO pools (name, rules, rules_version, scenario, armies, clock, season, used)
			VALUES (?, ?, ?, ?, ?, ?, ?, `+nextUse+`) ON CONFLICT DO UPDATE SET used = excluded.used RETURNING id`,
			poolName(game.Name), game.Rules.Name, game.Rules.Version, packed.hash[:], armies, clock.String(),
			season).Scan(&id)
		if err != nil {
			return err
		}
		pools, err := s.pools(tx, id)
		if err == nil {
			pool = pools[slices.IndexFunc(pools, func(p *Pool) bool { return p.id == id })]
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	pool.game, pool.clock = game, clock
	return pool, nil
}

// Pools returns every pool that has games, the oldest first. They can be read, but not played.
func (s *Store) Pools() (pools []*Pool, err error) {
	err = s.read(func(tx *sql.Tx) error {
		pools, err = s.pools(tx, 0)
		return err
	})
	return pools, err
}

// pools leaves out those without games, such as that of a run that was refused, but for the one wanted.
func (s *Store) pools(tx *sql.Tx, wanted int64) ([]*Pool, error) {
	pools, numbers, sharing := []*Pool{}, map[string]int{}, map[string]int{}
	row := Pool{store: s}
	var version, played int
	var armies, clock string
	const games = `SELECT coalesce(sum(2 * (pairs0 + pairs1 + pairs2 + pairs3 + pairs4) + singles0 + singles1 + singles2), 0)
		FROM meetings WHERE pool = pools.id`
	err := eachRow(tx, `SELECT id, name, season, rules, used, rules_version, armies, clock,
			(`+games+`), (`+games+` AND `+meetingCounts+`)
		FROM pools ORDER BY id`, nil,
		[]any{&row.id, &row.base, &row.Season, &row.rules, &row.used, &version, &armies, &clock, &played, &row.Games},
		func() error {
			p := row
			plain := inSeason(p.base, p.Season)
			numbers[plain]++
			if played == 0 && p.id != wanted {
				return nil
			}
			sharing[plain]++
			p.Name = inSeason(fmt.Sprintf("%s@%d", p.base, numbers[plain]), p.Season)
			p.About = strings.TrimSuffix(fmt.Sprintf("rules version %d, clock %s, %s", version, clock, armies), ", ")
			if p.imported() {
				p.About = "imported"
			}
			pools = append(pools, &p)
			return nil
		})
	for _, p := range pools {
		if plain := inSeason(p.base, p.Season); sharing[plain] == 1 {
			p.Name = plain
		}
	}
	return pools, err
}

// FindPool returns a pool to read, by its name or its game's. Of several pools of
// a game it takes the one used last. The name may be empty where there is no
// choice, and a league without games gives an empty one.
func (s *Store) FindPool(name string) (*Pool, error) { return s.FindSeason(name, "") }

// FindSeason is [Store.FindPool] among the pools of a season. Without one, a game that has been played
// only in seasons gives the latest.
func (s *Store) FindSeason(name, season string) (*Pool, error) {
	pools, err := s.Pools()
	if err != nil {
		return nil, err
	}
	if len(pools) == 0 {
		return &Pool{store: s, Name: poolName(name), base: poolName(name), rules: name}, nil
	}
	var names []string
	for _, p := range pools {
		names = append(names, p.Name)
	}
	if season != "" {
		pools = slices.DeleteFunc(pools, func(p *Pool) bool { return !strings.EqualFold(p.Season, season) })
	}
	if i := slices.IndexFunc(pools, func(p *Pool) bool { return p.Name == name || name == "" && len(pools) == 1 }); i >= 0 {
		return pools[i], nil
	}
	if name == "" && len(pools) > 0 {
		return nil, s.explain(fmt.Errorf("name one of its pools: %s", strings.Join(names, ", ")))
	}
	pools = slices.DeleteFunc(pools, func(p *Pool) bool { return !strings.EqualFold(p.base, poolName(name)) })
	if season == "" && slices.ContainsFunc(pools, func(p *Pool) bool { return p.Season == "" }) {
		pools = slices.DeleteFunc(pools, func(p *Pool) bool { return p.Season != "" })
	}
	if len(pools) == 0 {
		return nil, s.explain(fmt.Errorf("there are no games of %q; its pools are: %s", inSeason(name, season),
			strings.Join(names, ", ")))
	}
	return slices.MaxFunc(pools, func(a, b *Pool) int { return a.used - b.used }), nil
}
