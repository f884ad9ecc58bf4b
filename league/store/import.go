package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/league/internal/naming"
	"github.com/sandtable/sandtable/league/results"
)

// A Source is a file of results to import.
type Source struct {
	// Name is the file's, without its folder.
	Name string
	*results.File
	Reading Reading
}

// Imported counts the games of an import.
type Imported struct {
	// Added were new. Known were in the pool already, and Corrected were there with another outcome.
	Added, Known, Corrected int
}

// Import adds to a pool of imported games those of a file that it does not hold, and puts
// right those that have changed: all, or none. It creates the pool if there is none.
func (s *Store) Import(ctx context.Context, pool string, source Source) (count Imported, err error) {
	if err := CheckName(pool); err != nil {
		return count, err
	}
	err = s.write(func(tx *sql.Tx) error {
		p, err := s.importPool(tx, pool)
		if err != nil {
			return err
		}
		if !p.imported() {
			return fmt.Errorf("the pool %s holds games that were played here: import into another", pool)
		}
		count, err = (&importer{Pool: p, tx: tx}).run(source)
		return cmp.Or(err, ctx.Err())
	})
	return count, err
}

// importPool returns the pool with a name, numbered or not, or else a new one for imported games.
func (s *Store) importPool(tx *sql.Tx, name string) (*Pool, error) {
	pools, err := s.pools(tx, 0)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(pools, func(p *Pool) bool { return p.Name == name }); i >= 0 {
		return pools[i], nil
	}
	p := &Pool{store: s}
	err = tx.QueryRow(`SELECT id, rules FROM pools WHERE name = ? COLLATE NOCASE ORDER BY rules`,
		name).Scan(&p.id, &p.rules)
	if errors.Is(err, sql.ErrNoRows) {
		err = tx.QueryRow(`INSERT INTO pools (name, rules, rules_version, armies, clock, used)
			VALUES (?, '', 0, '', '', `+nextUse+`) RETURNING id`, name).Scan(&p.id)
	}
	return p, err
}

// enrolAll returns the entrant of each imported name.
func (p *Pool) enrolAll(tx *sql.Tx, names []string) ([]int64, error) {
	known, err := p.entrants(tx)
	byName := map[string]Entrant{}
	for _, e := range known {
		byName[naming.Fold(e.Name)] = e
	}
	ids := make([]int64, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		e, ok := byName[naming.Fold(names[i])]
		if !ok {
			e, err = p.enrol(tx, names[i], "", "")
		}
		ids[i] = e.ID
	}
	return ids, err
}

// An importer is one import, within its transaction.
type importer struct {
	*Pool
	tx *sql.Tx
	// games is the whole pool, and files its earlier files, the longest first.
	games []*importedGame
	files []earlierFile
}

func (im *importer) run(source Source) (Imported, error) {
	ids, err := im.enrolAll(im.tx, source.Names)
	if err != nil {
		return Imported{}, err
	}
	o := &overlap{Source: source, stored: make([]*importedGame, len(source.Games)), taken: map[*importedGame]bool{}}
	for _, g := range source.Games {
		o.incoming = append(o.incoming, importedGame{
			outcome: outcome{[2]int64{ids[g.White], ids[g.Black]}, g.HalfPoints},
			forfeit: g.Forfeit, occasion: g.Occasion, seatsUnknown: g.SeatsUnknown,
		})
	}
	if err := im.load(); err != nil {
		return Imported{}, err
	}
	if err := im.findOverlap(o); err != nil {
		return Imported{}, err
	}
	count, changed, err := im.merge(o)
	if err != nil || len(changed) == 0 {
		return count, err
	}
	for _, step := range []func() error{
		func() error { return im.write(changed) }, func() error { return im.remember(o) }, im.recount,
	} {
		if err := step(); err != nil {
			return count, err
		}
	}
	return count, nil
}

func (im *importer) load() error {
	rows, err := allRows(im.tx, func(g *importedGame) []any {
		return []any{
			&g.id, &g.number, &g.seats[0], &g.seats[1], &g.halfPoints, &g.forfeit, &g.occasion, &g.seatsUnknown,
		}
	}, `SELECT id, number, seat0, seat1, CAST(2 * score AS INTEGER), forfeit, occasion, seats_unknown
		FROM games WHERE pool = ? ORDER BY number`, im.id)
	if err != nil {
		return err
	}
	byID := make(map[int64]*importedGame, len(rows))
	for i := range rows {
		im.games = append(im.games, &rows[i])
		byID[rows[i].id] = &rows[i]
	}
	const query = `SELECT id, file, games FROM imports WHERE pool = ? ORDER BY json_array_length(games) DESC, id DESC`
	var file earlierFile
	var text []byte
	return eachRow(im.tx, query, []any{im.id}, []any{&file.id, &file.name, &text}, func() error {
		var ids []int64
		err := json.Unmarshal(text, &ids)
		file.games = nil
		for _, id := range ids {
			if game, ok := byID[id]; ok {
				file.games = append(file.games, game)
			}
		}
		im.files = append(im.files, file)
		return err
	})
}

func (im *importer) findOverlap(o *overlap) error {
	if o.Reading == AsNew {
		return nil
	}
	if err := o.matchOccasions(im.games); err != nil {
		return err
	}
	// Earlier files that were joined are found from the outside in.
	for matched := -1; matched < len(o.taken); {
		matched = len(o.taken)
		for _, file := range im.files {
			if err := o.matchFile(file); err != nil {
				return err
			}
		}
	}
	return nil
}

// merge gives the pool each of the file's games, and returns the rows to write.
func (im *importer) merge(o *overlap) (count Imported, changed []*importedGame, err error) {
	id, number, err := im.nextGame(im.tx)
	if err != nil {
		return count, nil, err
	}
	for i, game := range o.incoming {
		stored, partner := o.stored[i], o.Games[i].Partner
		switch {
		case stored == nil:
			count.Added++
			stored = &importedGame{id: id, number: noNumber}
			o.stored[i], im.games = stored, append(im.games, stored)
			id++
		case stored.outcome != game.outcome:
			count.Corrected++
		default:
			count.Known++
		}
		game.id, game.number = stored.id, stored.number
		switch {
		case partner != results.NoPartner && partner < i:
			game.number = o.stored[partner].number ^ 1
		case !o.keepsItsNumber(i):
			game.number, number = number, number+2
		}
		if game != *stored {
			*stored = game
			changed = append(changed, stored)
		}
	}
	return count, changed, nil
}

// noNumber is that of a game that is not stored yet.
const noNumber = -2

// keepsItsNumber reports whether a game is stored, and already paired as the file pairs it.
func (o *overlap) keepsItsNumber(i int) bool {
	stored, partner := o.stored[i], o.Games[i].Partner
	if partner == results.NoPartner {
		return stored.number != noNumber && stored.seats == o.incoming[i].seats
	}
	return o.stored[partner] != nil && o.stored[partner].number == stored.number^1
}

// write stores games by the thousand, as JSON arrays, since a call into SQLite costs more than a row.
func (im *importer) write(games []*importedGame) error {
	const chunkGames = 1000
	for chunk := range slices.Chunk(games, chunkGames) {
		rows := make([][]any, len(chunk))
		for i, g := range chunk {
			rows[i] = []any{g.id, g.number, g.seats[0], g.seats[1], g.halfPoints, g.forfeit, g.occasion, g.seatsUnknown}
		}
		text, err := json.Marshal(rows)
		if err != nil {
			return err
		}
		_, err = im.tx.Exec(`INSERT INTO games (pool, id, number, seat0, seat1, score, forfeit, occasion, seats_unknown)
			SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, (value ->> 4) / 2.0,
				value ->> 5, value ->> 6, value ->> 7 FROM json_each(?) WHERE true
			ON CONFLICT (id) DO UPDATE SET (number, seat0, seat1, score, forfeit, occasion, seats_unknown) =
				(excluded.number, excluded.seat0, excluded.seat1, excluded.score,
				excluded.forfeit, excluded.occasion, excluded.seats_unknown)`, im.id, string(text))
		if err != nil {
			return err
		}
	}
	return nil
}

// remember stores the order of the file's games without an occasion, in place of the files that it contains.
func (im *importer) remember(o *overlap) error {
	for _, file := range im.files {
		if slices.ContainsFunc(file.games, func(game *importedGame) bool { return !o.taken[game] }) {
			continue
		}
		if _, err := im.tx.Exec(`DELETE FROM imports WHERE id = ?`, file.id); err != nil {
			return err
		}
	}
	var ids []int64
	for _, game := range o.stored {
		if game.occasion == 0 {
			ids = append(ids, game.id)
		}
	}
	text, err := json.Marshal(ids)
	if err == nil && len(ids) > 0 {
		_, err = im.tx.Exec(`INSERT INTO imports (pool, file, games) VALUES (?, ?, ?)`, im.id, o.Name, string(text))
	}
	return err
}

// recount makes the pool's sums afresh, and drops any name that a correction has left without games.
func (im *importer) recount() error {
	slices.SortFunc(im.games, func(a, b *importedGame) int { return a.number - b.number })
	sums := newTotals()
	for i, game := range im.games {
		earlier := unpaired
		if i > 0 && im.games[i-1].number == game.number^1 {
			earlier = 2 - im.games[i-1].halfPoints
		}
		sums.addResult(game.seats, game.halfPoints, earlier)
		for seat, halfPoints := range [2]int{game.halfPoints, 2 - game.halfPoints} {
			s := side{entrant: game.seats[seat], seat: seat}
			if game.seatsUnknown {
				s.seat = unknownSeat
			}
			sums.addSide(s, halfPoints)
		}
	}
	_, err := im.tx.Exec(`DELETE FROM meetings WHERE pool = ?;
		DELETE FROM sides WHERE entrant IN (SELECT id FROM entrants WHERE pool = ?)`, im.id, im.id)
	if err == nil {
		err = sums.store(im.tx, im.id)
	}
	if err == nil {
		_, err = im.tx.Exec(`DELETE FROM entrants WHERE pool = ? AND id NOT IN (SELECT entrant FROM sides)`, im.id)
	}
	return err
}
