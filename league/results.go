package league

import (
	"crypto/sha256"
	"encoding/binary"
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
