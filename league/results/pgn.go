package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	pgnEscapes   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	pgnUnescapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	pgnTag       = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:\\.|[^\\"\n])*)"\s*\]`)
	// looseTag takes what some programs write: quotes or backslashes that are not escaped, or no
	// quotes at all. Such a tag ends at the last bracket of its line, or before the next tag.
	looseTag = regexp.MustCompile(`^(\[\s*(\w+)\s*"?([^\n]*?)"?\s*\])[ \t]*(\n|$|\[\w+ ")`)
)

// WritePGN writes each game as its tags and result, without moves.
func WritePGN(w io.Writer, event string, games Source) error {
	return games(func(g Result) error {
		date := "????.??.??"
		if g.Played != 0 {
			date = time.Unix(g.Played, 0).UTC().Format("2006.01.02")
		}
		var text strings.Builder
		for _, tag := range [][2]string{
			{"Event", event}, {"Site", "?"}, {"Date", date}, {"Round", fmt.Sprint(g.Pair)},
			{"White", g.White}, {"Black", g.Black}, {"Result", g.Result},
			{"GameId", fmt.Sprint(g.ID)}, {"Termination", terminations[g.Forfeit]}, {"Seats", g.seats()},
		} {
			if tag[1] != "" {
				fmt.Fprintf(&text, "[%s \"%s\"]\n", tag[0], pgnEscapes.Replace(tag[1]))
			}
		}
		_, err := fmt.Fprintf(w, "%s\n%s\n\n", text.String(), g.Result)
		return err
	})
}

// A pgnGame is what has been read of a game.
type pgnGame struct {
	line int
	// tags has their names in lower case.
	tags map[string]string
	// moves is the main line, without numbers, comments or marks.
	moves []byte
	// variations counts the open brackets among the moves.
	variations int
	// moved is set once the tags are over, and ending is the result after the moves.
	moved  bool
	ending string
}

// errCutShort is a comment or a tag within which the file ends.
var errCutShort = errors.New("the file ends here")

func (f *File) readPGN(text string) error {
	game, line := pgnGame{}, 1
	for offset := 0; offset < len(text); {
		token, tag, err := pgnToken(text[offset:], offset == 0 || text[offset-1] == '\n')
		if errors.Is(err, errCutShort) {
			return f.endCutShort(game, text[offset] == '[')
		}
		_, repeated := game.tags[tag[0]]
		switch {
		case err != nil:
		case tag[0] != "" && (game.tags == nil || game.moved || repeated):
			if err := f.addPGN(game); err != nil {
				return err
			}
			game = pgnGame{line: line, tags: map[string]string{tag[0]: tag[1]}}
		case tag[0] != "":
			game.tags[tag[0]] = tag[1]
		case game.tags != nil: // Anything before the first game is a title.
			err = game.take(token)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		offset += len(token)
		line += strings.Count(token, "\n")
	}
	if game.tags != nil && cmp.Or(game.tags["result"], game.ending) == "" {
		return f.endCutShort(game, false)
	}
	return f.addPGN(game)
}

// endCutShort ends a file whose last game is still being written.
func (f *File) endCutShort(game pgnGame, inTag bool) error {
	finished := game.ending != "" || game.moved && inTag
	if !finished || inTag {
		f.leftOut[unfinished]++
	}
	if finished {
		return f.addPGN(game)
	}
	return nil
}

// take reads a token after the tags.
func (g *pgnGame) take(token string) error {
	switch isEnding := token == "*" || isResult(token); {
	case strings.ContainsAny(token[:1], " \t\n{;%"):
		return nil
	case token == "(":
		g.variations++
	case token == ")":
		g.variations = max(g.variations-1, 0)
	case g.variations > 0:
	case isEnding && g.ending != "":
		return errors.New("there is a second result, or a game without tags")
	case isEnding:
		g.ending = token
	case g.ending == "" && token != g.tags["result"] && token[0] != '$':
		move := token[strings.LastIndexByte(token, '.')+1:]
		g.moves = append(g.moves, strings.TrimRight(move, "+#!?")...)
	}
	g.moved = true
	return nil
}

// pgnToken returns the space, comment, tag or word that a text starts with, and a tag's name and value.
func pgnToken(text string, startsLine bool) (token string, tag [2]string, err error) {
	switch c := text[0]; {
	case c == '[':
		return readTag(text)
	case c == '{':
		comment, _, closed := strings.Cut(text, "}")
		if strings.Contains(comment, "\n[White \"") {
			return "", tag, errors.New("a comment is never closed")
		}
		if !closed {
			return "", tag, errCutShort
		}
		return text[:len(comment)+1], tag, nil
	case c == ';' || c == '%' && startsLine:
		token, _, _ = strings.Cut(text, "\n")
		return token, tag, nil
	}
	if end := strings.IndexAny(text, " \t\n{;[()"); end >= 0 {
		return text[:max(end, 1)], tag, nil
	}
	return text, tag, nil
}

func readTag(text string) (token string, tag [2]string, err error) {
	parts := pgnTag.FindStringSubmatch(text)
	if parts != nil {
		return parts[0], [2]string{strings.ToLower(parts[1]), strings.TrimSpace(pgnUnescapes.Replace(parts[2]))}, nil
	}
	parts = looseTag.FindStringSubmatch(text)
	if parts != nil {
		return parts[1], [2]string{strings.ToLower(parts[2]), strings.TrimSpace(parts[3])}, nil
	}
	if !strings.Contains(strings.TrimSpace(text), "\n") {
		return "", tag, errCutShort
	}
	return "", tag, errors.New(`a tag does not have the form [Name "value"]`)
}

func (f *File) addPGN(game pgnGame) error {
	if game.tags == nil {
		return nil
	}
	r, err := game.row()
	if err == nil {
		err = f.add(r)
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", game.line, err)
	}
	return nil
}

func (g pgnGame) row() (row, error) {
	tags := g.tags
	r := row{
		line: g.line, white: tags["white"], black: tags["black"], result: cmp.Or(tags["result"], g.ending),
		termination: tags["termination"], seatsUnknown: tags["seats"] == unknownSeats,
		event: tags["event"], round: tags["round"], id: tags["gameid"], moves: string(g.moves),
		date: cmp.Or(tags["date"], tags["utcdate"]), time: cmp.Or(tags["gamestarttime"], tags["utctime"], tags["time"]),
	}
	_, hasWhite := tags["white"]
	_, hasBlack := tags["black"]
	result := plainResult(r.result)
	switch {
	case isResult(result) && hasWhite != hasBlack:
		return r, errors.New("the game does not name both White and Black")
	case isResult(g.ending) && slices.Contains(noResults, result) && result != "*":
		r.result = g.ending
	case isResult(g.ending) && g.ending != result && !slices.Contains(walkovers, result):
		return r, fmt.Errorf("the game's Result tag is %.40q, but its moves end in %s", r.result, g.ending)
	}
	return r, nil
}
