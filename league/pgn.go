package league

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
	// pgnTag also takes a value with quotes that are not escaped, which some programs write.
	pgnTag = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:\\.|[^\\\n])*?)"\s*\]`)
)

// pgnTerminations has PGN's words for forfeits.
var pgnTerminations = map[string]string{
	"timeout": "time forfeit", "crash": "abandoned", "malformed": "rules infraction", "illegal": "rules infraction",
}

// writePGN writes each game as its tags and result, without moves.
func writePGN(w io.Writer, pool string, games gameSource) error {
	return games(func(g storedGame) error {
		date := "????.??.??"
		if g.played != 0 {
			date = time.Unix(g.played, 0).UTC().Format("2006.01.02")
		}
		var text strings.Builder
		for _, tag := range [][2]string{
			{"Event", pool}, {"Site", "?"}, {"Date", date}, {"Round", fmt.Sprint(g.Pair)},
			{"White", g.White}, {"Black", g.Black}, {"Result", g.Result},
			{"GameId", fmt.Sprint(g.ID)}, {"Termination", pgnTerminations[g.Forfeit]},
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
	// start is where it starts in the text.
	start int
	// tags has their names in lower case.
	tags map[string]string
	// moved is set once the tags are over, and ending is the result after the moves.
	moved  bool
	ending string
}

// readPGN takes the tags and results, and passes over moves and comments.
func (r *Results) readPGN(text string) error {
	at := func(offset int, err error) error {
		return fmt.Errorf("line %d: %w", 1+strings.Count(text[:offset], "\n"), err)
	}
	game := pgnGame{tags: map[string]string{}}
	for offset := 0; offset < len(text); {
		token, tag, err := pgnToken(text[offset:], offset == 0 || text[offset-1] == '\n')
		if err != nil {
			return at(offset, err)
		}
		_, repeated := game.tags[tag[0]]
		isEnding := token == unfinishedText || slices.Contains(resultTexts[:], token)
		switch {
		case tag[0] != "":
			if game.moved || repeated {
				if err := r.addPGN(game); err != nil {
					return at(game.start, err)
				}
				game = pgnGame{tags: map[string]string{}}
			}
			if len(game.tags) == 0 {
				game.start = offset
			}
			game.tags[tag[0]] = tag[1]
		case len(game.tags) == 0: // A title before the first game.
		case isEnding && game.ending != "":
			return at(offset, errors.New("there is a second result, or a game without tags"))
		case isEnding:
			game.ending, game.moved = token, true
		case !strings.ContainsAny(token[:1], " \t\n{;%"):
			game.moved = true
		}
		offset += len(token)
	}
	if err := r.addPGN(game); err != nil {
		return at(game.start, err)
	}
	return nil
}

// pgnToken returns the space, comment, tag or word that a text starts with, and a tag's name and value.
func pgnToken(text string, startsLine bool) (token string, tag [2]string, err error) {
	switch c := text[0]; {
	case c == '[':
		parts := pgnTag.FindStringSubmatch(text)
		if parts == nil {
			return "", tag, errors.New(`a tag does not have the form [Name "value"]`)
		}
		return parts[0], [2]string{strings.ToLower(parts[1]), pgnUnescapes.Replace(parts[2])}, nil
	case c == '{':
		comment, _, closed := strings.Cut(text, "}")
		if !closed || strings.Contains(comment, "\n[White \"") {
			return "", tag, errors.New("a comment is never closed")
		}
		return text[:len(comment)+1], tag, nil
	case c == ';' || c == '%' && startsLine:
		token, _, _ = strings.Cut(text, "\n")
		return token, tag, nil
	}
	if end := strings.IndexAny(text, " \t\n{;["); end >= 0 {
		return text[:max(end, 1)], tag, nil
	}
	return text, tag, nil
}

func (r *Results) addPGN(game pgnGame) error {
	if len(game.tags) == 0 {
		return nil
	}
	result := cmp.Or(game.tags["result"], game.ending)
	switch {
	case result == "":
		return errors.New("the game has no result")
	case game.ending != "" && game.ending != unfinishedText && game.ending != resultSpellings.Replace(result):
		return fmt.Errorf("the game's Result tag is %.40q, but its moves end in %s", result, game.ending)
	case result != unfinishedText && slices.ContainsFunc([]string{game.tags["white"], game.tags["black"]}, func(name string) bool { return name == "" || name == "?" }):
		return errors.New("the game does not name both White and Black")
	}
	return r.add(game.tags["white"], game.tags["black"], result)
}
