package league

import (
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxResultsBytes = 1 << 30

var errTooLarge = fmt.Errorf("a file of results may have at most %d MiB", maxResultsBytes>>20)

// Results are games that were played elsewhere, read and checked, ready for [Store.Import].
type Results struct {
	names []string
	// places finds a folded name among names, and spellings a name as the file has it.
	places, spellings map[string]uint16
	games             []outsideGame
	unfinished        int
	warnings          []string
}

// An outsideGame has its players by their places in the names, and white's half-points.
type outsideGame struct {
	White, Black, HalfPoints uint16
}

var pgnTagLine = regexp.MustCompile(`(?im)^\s*\[\s*(event|white|black|result)\s+"`)

// ReadResults reads a CSV file with the columns white, black and result, or a PGN file,
// of at most 1 GiB.
func ReadResults(file io.Reader) (*Results, error) {
	if onDisk, ok := file.(fs.File); ok {
		if info, err := onDisk.Stat(); err == nil && info.Size() > maxResultsBytes {
			return nil, errTooLarge
		}
	}
	var whole strings.Builder
	if _, err := io.Copy(&whole, transform.NewReader(io.LimitReader(file, maxResultsBytes+1), unicode.BOMOverride(transform.Nop))); err != nil {
		return nil, err
	}
	if whole.Len() > maxResultsBytes {
		return nil, errTooLarge
	}
	text := strings.ReplaceAll(strings.ReplaceAll(whole.String(), "\r\n", "\n"), "\r", "\n")
	r := &Results{places: map[string]uint16{}, spellings: map[string]uint16{}}
	read := r.readCSV
	if pgnTagLine.MatchString(text[:min(len(text), 1<<16)]) {
		read = r.readPGN
	}
	if err := read(text); err != nil {
		return nil, err
	}
	if len(r.games) == 0 {
		return nil, errors.New("it holds no finished games")
	}
	return r, nil
}

// Games returns the number of games that were read.
func (r *Results) Games() int { return len(r.games) }

// Unfinished returns the number of games that were left out because their result is "*".
func (r *Results) Unfinished() int { return r.unfinished }

// Warnings tells of games that were left out, and of names that may be misspelt.
func (r *Results) Warnings() []string {
	warnings := slices.Clone(r.warnings)
	for _, name := range r.names {
		if other, known := r.places[strings.TrimRight(fold(name), ".,;:")]; known && r.names[other] != name {
			warnings = append(warnings, fmt.Sprintf("%q and %q are taken to be two players", name, r.names[other]))
		}
	}
	if r.unfinished > 0 {
		warnings = append(warnings, "left out for having no result: "+gamesText(r.unfinished))
	}
	return warnings
}

// resultTexts is the result of a game by white's half-points.
var resultTexts = [3]string{"0-1", "1/2-1/2", "1-0"}

const unfinishedText = "*"

// resultSpellings turns the ways in which people write a result into those of PGN.
var resultSpellings = strings.NewReplacer(
	" ", "", "\u00a0", "", "'", "", "–", "-", "—", "-", "−", "-", ":", "-", "½", "1/2", "0.5", "1/2", "0,5", "1/2")

func (r *Results) add(white, black, result string) error {
	plain := resultSpellings.Replace(strings.TrimSpace(result))
	halfPoints := slices.Index(resultTexts[:], plain)
	switch {
	case plain == unfinishedText:
		r.unfinished++
		return nil
	case halfPoints < 0:
		return fmt.Errorf("the result %.40q is not 1-0, 0-1 or 1/2-1/2", result)
	}
	w, err := r.place(white)
	if err != nil {
		return fmt.Errorf("white: %w", err)
	}
	b, err := r.place(black)
	if err != nil {
		return fmt.Errorf("black: %w", err)
	}
	if w == b {
		return fmt.Errorf("%q is both white and black", r.names[w])
	}
	r.games = append(r.games, outsideGame{w, b, uint16(halfPoints)})
	return nil
}

func (r *Results) place(name string) (uint16, error) {
	if place, known := r.spellings[name]; known {
		return place, nil
	}
	plain := strings.TrimSpace(name)
	if err := CheckName(plain); err != nil {
		return 0, err
	}
	place, known := r.places[fold(plain)]
	switch {
	case known && r.names[place] != plain:
		r.warnings = append(r.warnings, fmt.Sprintf("%q is taken to be %q", plain, r.names[place]))
	case !known && len(r.names) == maxEntrants:
		return 0, errCrowded
	case !known:
		place = uint16(len(r.names))
		r.places[fold(plain)], r.names = place, append(r.names, plain)
	}
	r.spellings[name] = place
	return place, nil
}

// digest is the same for the same games, however their file was saved.
func (r *Results) digest() []byte {
	sum := sha256.New()
	for _, name := range r.names {
		fmt.Fprintf(sum, "%q", fold(name))
	}
	_ = binary.Write(sum, binary.LittleEndian, r.games) // A hash never fails.
	return sum.Sum(nil)
}

// ErrImported is the refusal of results that a pool already holds.
var ErrImported = errors.New("these games are in the pool already")

// Import adds all of some results to a pool of imported games, or none. It
// creates the pool if there is none. A game followed by one between the same
// players with the seats traded is taken to be a pair.
func (s *Store) Import(pool string, results *Results) error {
	if err := CheckName(pool); err != nil {
		return err
	}
	return s.write(func(tx *sql.Tx) error {
		p := &Pool{store: s}
		err := tx.QueryRow(`SELECT id, rules FROM pools WHERE name = ? COLLATE NOCASE ORDER BY rules`, pool).Scan(&p.id, &p.rules)
		if errors.Is(err, sql.ErrNoRows) {
			err = tx.QueryRow(`INSERT INTO pools VALUES (NULL, ?, '', 0, NULL, '', '', `+nextUse+`) RETURNING id`, pool).Scan(&p.id)
		}
		if err != nil {
			return err
		}
		if !p.imported() {
			return fmt.Errorf("the pool %s holds games that were played here: import into another", pool)
		}
		err = tx.QueryRow(`INSERT INTO imports VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING pool`, p.id, results.digest()).Scan(new(int))
		if errors.Is(err, sql.ErrNoRows) {
			return ErrImported
		}
		if err != nil {
			return err
		}
		ids, err := p.enrolAll(tx, results.names)
		if err != nil {
			return err
		}
		return p.insert(tx, ids, results.games)
	})
}

// enrolAll returns the entrant of each imported name.
func (p *Pool) enrolAll(tx *sql.Tx, names []string) ([]int64, error) {
	known, err := p.entrants(tx)
	byName := map[string]entrant{}
	for _, e := range known {
		byName[fold(e.name)] = e
	}
	ids := make([]int64, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		e, ok := byName[fold(names[i])]
		if !ok {
			e, err = p.enrol(tx, names[i], "", "")
		}
		ids[i] = e.id
	}
	return ids, err
}

// insert stores games by the thousand, as JSON arrays, since a call into SQLite costs more than a row.
func (p *Pool) insert(tx *sql.Tx, ids []int64, games []outsideGame) error {
	id, number, err := p.nextGame(tx)
	if err != nil {
		return err
	}
	sums := newLedger()
	var last outsideGame
	for chunk := range slices.Chunk(games, 1000) {
		var rows [][4]int64
		for _, game := range chunk {
			earlier := unpaired
			if number%2 == 1 && last.White == game.Black && last.Black == game.White {
				earlier = 2 - int(last.HalfPoints)
			} else {
				number += number % 2
			}
			seats := [2]int64{ids[game.White], ids[game.Black]}
			sums.add(seats, [2]string{}, int(game.HalfPoints), earlier)
			rows = append(rows, [4]int64{int64(number), seats[0], seats[1], int64(game.HalfPoints)})
			number, last = number+1, game
		}
		text, err := json.Marshal(rows)
		if err != nil {
			return err
		}
		_, err = tx.Exec(`INSERT INTO games (id, pool, number, seat0, seat1, score)
			SELECT ? + key, ?, value ->> 0, value ->> 1, value ->> 2, (value ->> 3) / 2.0 FROM json_each(?)`, id, p.id, string(text))
		if err != nil {
			return err
		}
		id += int64(len(rows))
	}
	return sums.store(tx, p.id)
}
