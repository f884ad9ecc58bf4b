package store

import (
	"database/sql"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/league/results"
)

// An import finds which of a file's games the pool holds already. A game with a date, a
// time or moves is known by those. The rest are known only by their order, so they are
// compared with each earlier file as a whole.

// A Reading settles what a file is, where it could be either.
type Reading string

// The readings. With the empty one, a file that could be either is refused.
const (
	// AsNew takes every game for one that the pool does not hold.
	AsNew Reading = "new"
	// AsUpdate takes the file for a later version of one that was imported.
	AsUpdate Reading = "update"
)

// An outcome is who played an imported game, and how it ended.
type outcome struct {
	seats      [2]int64
	halfPoints int
}

// An importedGame is a row of the table games, in a pool of imported results.
type importedGame struct {
	id     int64
	number int
	outcome
	forfeit      string
	occasion     int64
	seatsUnknown bool
}

// An earlierFile is a row of the table imports.
type earlierFile struct {
	id int64
	// name is null for the games of a pool at version 1, which may be several files and have no occasions.
	name  sql.NullString
	games []*importedGame
}

// An overlap matches the games of a file with those of a pool.
type overlap struct {
	Source
	// incoming has the file's games, and stored the pool's game for each, or nil.
	incoming []importedGame
	stored   []*importedGame
	taken    map[*importedGame]bool
}

func (o *overlap) match(i int, game *importedGame) { o.stored[i], o.taken[game] = game, true }

// matchOccasions matches the games that have one. Several may share a date.
func (o *overlap) matchOccasions(pool []*importedGame) error {
	type key struct {
		occasion int64
		outcome
	}
	waiting := map[key][]*importedGame{}
	for _, game := range pool {
		if game.occasion != 0 {
			k := key{game.occasion, game.outcome}
			waiting[k] = append(waiting[k], game)
		}
	}
	// Equal results go first, so that only what is left over counts as changed.
	for change := range len(results.Texts) {
		for i, game := range o.incoming {
			k := key{game.occasion, game.outcome}
			k.halfPoints = (k.halfPoints + change) % len(results.Texts)
			if o.stored[i] != nil || len(waiting[k]) == 0 {
				continue
			}
			if change > 0 && !o.Games[i].Unique && o.Reading != AsUpdate {
				return o.ambiguous(i, "has the date and players of a game in the pool, but another result")
			}
			o.match(i, waiting[k][0])
			waiting[k] = waiting[k][1:]
		}
	}
	return nil
}

func (o *overlap) ambiguous(i int, doubt string) error {
	game := o.Games[i]
	return fmt.Errorf("line %d of %s, %s against %s, %s. Import with --as %s if the file is a later version "+
		"of one that was imported, or with --as %s if all its games are other games",
		game.Line, o.Name, o.Names[game.White], o.Names[game.Black], doubt, AsUpdate, AsNew)
}

const (
	// leastRun is the fewest equal rows that show a file of another name to be the same file.
	leastRun = 2
	// leastEdited is that number where rows were also put between them, or changed.
	leastEdited = 3
	// leastVariety is how many different rows cannot all come again by chance.
	leastVariety = 8
	// rowsPerCorrection: a file in which more than one row in so many differs is another file.
	rowsPerCorrection = 20
)

// A comparison is an earlier file, and the games of the new one that are still unmatched.
type comparison struct {
	*overlap
	earlier  []*importedGame
	open     []int
	sameName bool
}

// matchFile matches games by their order in an earlier file.
func (o *overlap) matchFile(file earlierFile) error {
	left := slices.DeleteFunc(slices.Clone(file.games), func(game *importedGame) bool { return o.taken[game] })
	if len(left) == 0 || len(left) < len(file.games) && file.name.Valid {
		return nil
	}
	c := comparison{overlap: o, earlier: left, sameName: file.name.String == o.Name}
	for i, game := range o.incoming {
		if o.stored[i] == nil && (game.occasion == 0 || !file.name.Valid) {
			c.open = append(c.open, i)
		}
	}
	if len(c.open) == 0 || c.matchEnds() || !file.name.Valid && c.matchWithin() {
		return nil
	}
	if matched, err := c.matchReordered(); matched || err != nil {
		return err
	}
	return c.matchCorrected()
}

func (c comparison) shorter() int { return min(len(c.earlier), len(c.open)) }

func (c comparison) equal(earlier, open int) bool {
	return c.earlier[earlier].outcome == c.incoming[c.open[open]].outcome
}

// head counts the rows that both files start with.
func (c comparison) head() (rows int) {
	for rows < c.shorter() && c.equal(rows, rows) {
		rows++
	}
	return rows
}

// matchEnds finds a file that has gained or lost rows in one place.
func (c comparison) matchEnds() bool {
	head, tail := c.head(), 0
	for tail < c.shorter() && c.equal(len(c.earlier)-1-tail, len(c.open)-1-tail) {
		tail++
	}
	if tail == c.shorter() && head < tail {
		head = 0
	}
	least := leastRun
	if max(head, tail) < c.shorter() {
		least = leastEdited
	}
	identical := head == len(c.earlier) && head == len(c.incoming)
	if head+tail < c.shorter() || c.shorter() < least && !c.sameName && !identical && c.Reading != AsUpdate {
		return false
	}
	for i := range head {
		c.match(c.open[i], c.earlier[i])
	}
	for i := range c.shorter() - head {
		c.match(c.open[len(c.open)-1-i], c.earlier[len(c.earlier)-1-i])
	}
	return true
}

// matchWithin finds the file, or the start of it, among several that were imported one after another.
func (c comparison) matchWithin() bool {
	for start := range c.earlier {
		rest := c
		rest.earlier = c.earlier[start:]
		if rest.head() == rest.shorter() && (rest.shorter() == len(c.open) || rest.shorter() >= leastVariety) {
			return rest.matchEnds()
		}
	}
	return false
}

// matchReordered finds a file that has every row of the earlier one, in any order.
func (c comparison) matchReordered() (bool, error) {
	rows := map[outcome][]int{}
	for _, i := range c.open {
		rows[c.incoming[i].outcome] = append(rows[c.incoming[i].outcome], i)
	}
	found, variety := make([]int, len(c.earlier)), map[outcome]bool{}
	for j, game := range c.earlier {
		equal := rows[game.outcome]
		if len(equal) == 0 {
			return false, nil
		}
		found[j], rows[game.outcome] = equal[0], equal[1:]
		variety[game.outcome] = true
	}
	// A long file among a few players holds any short one by chance.
	varied := len(variety) >= max(leastVariety, len(c.earlier)/2)
	sure := varied || c.head() >= max(leastVariety, len(c.earlier)/2) || c.Reading == AsUpdate
	switch {
	case !sure && c.sameName:
		return false, c.ambiguous(c.open[c.head()],
			"is where this file departs from the one of its name that was imported")
	case !sure:
		return false, nil
	}
	for j, game := range c.earlier {
		c.match(found[j], game)
	}
	return true, nil
}

// matchCorrected finds a file in which a few rows were changed.
func (c comparison) matchCorrected() error {
	changed := 0
	for i := range c.shorter() {
		if !c.equal(i, i) {
			changed++
		}
	}
	few := changed <= max(1, c.shorter()/rowsPerCorrection) && (c.shorter() >= leastEdited || c.sameName)
	switch {
	case c.Reading == AsUpdate && (few || c.sameName || 2*changed <= c.shorter()):
		for i := range c.shorter() {
			c.match(c.open[i], c.earlier[i])
		}
	case few && changed > 0:
		return c.ambiguous(c.open[c.head()],
			"differs from that row of an earlier file, which is otherwise much the same")
	}
	return nil
}
