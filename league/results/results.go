// Package results reads and writes the results of games as CSV and PGN.
package results

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/league/internal/naming"
)

// A File is games that were played elsewhere, read and checked.
type File struct {
	// Names has each player once.
	Names []string
	Games []Game

	// places finds a folded name among Names, and spellings a name as the file has it.
	places, spellings map[string]int
	leftOut           map[omission]int
	warnings          []string
	// written holds the games that cannot be in a file twice.
	written map[Game]bool
	// singleByte is set if the file is not in Unicode.
	singleByte bool
}

// A Game is one result of a [File].
type Game struct {
	// White and Black are places in the file's names.
	White, Black int
	// HalfPoints is white's: 0, 1 or 2.
	HalfPoints int
	// Forfeit is the kind of the loser's fault, if there was one.
	Forfeit string
	// SeatsUnknown is set if the file does not say who had which seat.
	SeatsUnknown bool
	// Occasion is a hash of the game's date, time, round and moves. It is 0 if the file
	// gives too little of these to tell the game from one of another day.
	Occasion int64
	// Unique is set if the occasion has a time or moves, and so stands for one game.
	Unique bool
	// Partner is the place of the game that makes a pair with it, or [NoPartner].
	Partner int
	// Line is where it starts in the file.
	Line int

	// round is a hash of its event and round, or 0 if the round is unknown.
	round int64
}

// A row is a game as a file has it.
type row struct {
	line                 int
	white, black, result string
	termination          string
	seatsUnknown         bool
	event, round, id     string
	date, time, moves    string
}

// An omission is why a game is left out.
type omission string

const (
	unfinished   omission = "having no result"
	unplayed     omission = "not being played (a bye, a walkover or 0-0)"
	unnamed      omission = "lacking a player's name"
	writtenTwice omission = "being in the file twice"
)

// Unfinished returns the number of games that were left out for having no result.
func (f *File) Unfinished() int { return f.leftOut[unfinished] }

// LeftOut returns the number of games that were left out for any reason.
func (f *File) LeftOut() (games int) {
	for _, count := range f.leftOut {
		games += count
	}
	return games
}

// Warnings tells of games that were left out, and of names that may be misspelt.
func (f *File) Warnings() []string {
	warnings := slices.Clone(f.warnings)
	for _, name := range f.Names {
		other, known := f.places[strings.TrimRight(naming.Fold(name), ".,;:")]
		if known && f.Names[other] != name {
			warnings = append(warnings, fmt.Sprintf("%q and %q are taken to be two players", name, f.Names[other]))
		}
	}
	return append(warnings, f.omissions()...)
}

func (f *File) omissions() (lines []string) {
	for _, reason := range slices.Sorted(maps.Keys(f.leftOut)) {
		line := fmt.Sprintf("left out for %s: %d game", reason, f.leftOut[reason])
		if f.leftOut[reason] > 1 {
			line += "s"
		}
		lines = append(lines, line)
	}
	return lines
}

func (f *File) add(r row) error {
	halfPoints, reason, err := r.outcome()
	if err != nil {
		return err
	}
	if reason != "" {
		f.leftOut[reason]++
		return nil
	}
	game := Game{HalfPoints: halfPoints, SeatsUnknown: r.seatsUnknown}
	game.White, err = f.place(r.white)
	if err != nil {
		return fmt.Errorf("white: %w", err)
	}
	game.Black, err = f.place(r.black)
	if err != nil {
		return fmt.Errorf("black: %w", err)
	}
	if game.White == game.Black {
		return fmt.Errorf("%q is both white and black", f.Names[game.White])
	}
	if halfPoints != drawn {
		game.Forfeit = forfeitKinds[strings.ToLower(r.termination)]
	}
	r.describe(&game)
	if r.playedOnce() {
		if f.written[game] {
			f.leftOut[writtenTwice]++
			return nil
		}
		f.written[game] = true
	}
	game.Line, game.Partner = r.line, NoPartner
	f.Games = append(f.Games, game)
	return nil
}

// outcome returns white's half-points, or why the game is left out.
func (r row) outcome() (halfPoints int, reason omission, err error) {
	result := plainResult(r.result)
	halfPoints = slices.Index(Texts[:], result)
	switch {
	case slices.Contains(walkovers, result), slices.Contains(unplayedTerminations, strings.ToLower(r.termination)):
		return 0, unplayed, nil
	case halfPoints < 0 && !slices.Contains(noResults, result):
		return 0, "", fmt.Errorf("the result %.40q is not 1-0, 0-1 or 1/2-1/2", r.result)
	case isBye(r.white) || isBye(r.black):
		return 0, unplayed, nil
	case halfPoints < 0:
		return 0, unfinished, nil
	case !known(r.white) || !known(r.black):
		return 0, unnamed, nil
	}
	return halfPoints, "", nil
}

// describe gives a game its round and occasion.
func (r row) describe(game *Game) {
	if known(r.round) {
		game.round = hash(r.event, r.round)
	}
	game.Unique = known(r.time) || r.moves != ""
	if game.Unique || known(r.date) {
		game.Occasion = hash(r.event, r.round, r.id, r.date, r.time, r.moves)
	}
}

// playedOnce reports whether an equal row must be the same game written again, and not a second game.
func (r row) playedOnce() bool {
	if known(r.id) {
		return known(r.date)
	}
	return known(r.time) && r.moves != ""
}

// known reports whether a value is more than a placeholder such as ? or ????.??.??.
func known(value string) bool { return strings.Trim(value, "?.:-–— ") != "" }

func isBye(name string) bool { return strings.EqualFold(strings.Trim(name, "()[]<>-*_ "), "bye") }

// hash is never 0, and ignores letter case and the form of a placeholder.
func hash(values ...string) int64 {
	var text []byte
	for _, value := range values {
		if known(value) {
			text = append(text, strings.ToLower(value)...)
		}
		text = append(text, 0)
	}
	sum := sha256.Sum256(text)
	return cmp.Or(int64(binary.BigEndian.Uint64(sum[:])), 1)
}

func (f *File) place(name string) (int, error) {
	if place, seen := f.spellings[name]; seen {
		return place, nil
	}
	if f.garbled(name) {
		return 0, fmt.Errorf("the name %q has a damaged letter: the file may mix encodings, so save it as UTF-8", name)
	}
	if err := naming.Check(name); err != nil {
		return 0, err
	}
	place, seen := f.places[naming.Fold(name)]
	switch {
	case seen:
		f.warnings = append(f.warnings, fmt.Sprintf("%q is taken to be %q", name, f.Names[place]))
	case len(f.Names) == naming.MaxEntrants:
		return 0, naming.ErrCrowded
	default:
		place = len(f.Names)
		f.places[naming.Fold(name)] = place
		f.Names = append(f.Names, name)
	}
	f.spellings[name] = place
	return place, nil
}

func (f *File) checkNotEmpty() error {
	if len(f.Games) > 0 {
		return nil
	}
	return errors.New(strings.Join(append([]string{"it holds no finished games"}, f.omissions()...), "; "))
}
