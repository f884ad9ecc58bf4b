package results

import (
	"compress/gzip"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sandtable/sandtable/league/internal/naming"
)

const cleanCSV = `white,black,result
Ann,"Zoë, Jr",1-0
"Zoë, Jr",Ann,1/2-1/2
Bob,Ann,0-1
Bob,"Zoë, Jr",1-0
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scores lists a file's games as white, black and white's half-points.
func scores(f *File) (games []string) {
	for _, g := range f.Games {
		games = append(games, fmt.Sprintf("%s/%s %d", f.Names[g.White], f.Names[g.Black], g.HalfPoints))
	}
	return games
}

var cleanScores = []string{"Ann/Zoë, Jr 2", "Zoë, Jr/Ann 1", "Bob/Ann 0", "Bob/Zoë, Jr 2"}

func gzipped(text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return packed.String()
}

func TestResultsAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"spreadsheet": "\ufeffSpring results;;;\r\n;;;\r\nResult;WHITE; Black ;Notes\r\n1–0;Ann;Zoë, Jr;\"long\r\nwin\"\r\n;;;\r\n" +
			"0,5 - 0,5;zoë, jr;Ann;\r\n\r\n0:1;Bob;Ann\r\n*;Ann;Bob\r\nResult;White;Black\r\n'1-0; Bob ;Zoë, Jr",
		"clean":        cleanCSV,
		"gzip":         gzipped(cleanCSV),
		"late accent":  strings.Repeat("A long title\n", 300) + cleanCSV,
		"Windows-1252": "White;Black;Result\r\nAnn;Zo\xeb, Jr;1\x960\r\nZo\xeb, Jr;Ann;\xbd-\xbd\r\nBob;Ann;0-1\r\nBob;Zo\xeb, Jr;1-0",
		"joined":       "\ufeffwhite;black;result\nAnn;Zoë, Jr;1-0\nZoë, Jr;Ann;½-½\n\ufeffresult;white;black\n0-1;Bob;Ann\n1-0;Bob;Zoë, Jr\n",
		"points":       "white;black;result\nAnn;Zoë, Jr;1\nZoë, Jr;Ann;,5\nBob;Ann;0\nBob;Zoë, Jr;1.0\n",
		"old Mac":      strings.ReplaceAll(cleanCSV, "\n", "\r"),
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
			"white\tblack\tresult\nAnn\tZoë, Jr\t1-0\nZoe\u0308, Jr\tAnn\t½-½\nBob\tAnn\t0-1\nBob\tZoë, Jr\t1-0\n")),
		"PGN": `Spring results
[Event "a"]
[White "Ann"][Black "Zoë, Jr"]
[Result "1-0"]

1. e4 {a comment with 0-1
[%clk 0:01] in it} e5 ; and 0-1 here
% and 0-1 here
2. Qh5 (2. Nf3) 1-0
[white "Zoë, Jr"] [black "Ann"] 1/2-1/2
[White "Bob"] [Black "Ann"] [Result "0-1"]

[White "Ann"] [Black "Bob"] [Result "*"] *
[White "Bob"] [Black "Zoë, Jr"] [Result "1-0"] 1. d4`,
	} {
		got, err := Read(strings.NewReader(text))
		if err != nil || !slices.Equal(scores(got), cleanScores) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestDoubtfulNamesAreWarnedOf(t *testing.T) {
	file := must(Read(strings.NewReader("white,black,result\nBig Al,Bo,1-0\nBIG\u00a0AL,Bo.,1-0\nBo,Cy,*\n")))
	want := []string{`"BIG\u00a0AL" is taken to be "Big Al"`, `"Bo." and "Bo" are taken to be two players`, "left out for having no result: 1 game"}
	if got := file.Warnings(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadResultsAreNamed(t *testing.T) {
	crowd := "white,black,result\n"
	for i := range naming.MaxEntrants {
		crowd += fmt.Sprintf("host,%d,1-0\n", i)
	}
	for text, words := range map[string]string{
		"":                                                "no line names the columns",
		"white,black,result\n":                            "no finished games",
		"a,b,1-0\nwhite,black,result\n":                   "line 1 has a result",
		"white,black,result,result\n":                     "two columns called result",
		"title\n" + cleanCSV + "\na,b,2-0":                `line 8: the result "2-0"`,
		cleanCSV + "a,b,Jan-00":                           "turned it into a date",
		cleanCSV + "a,b":                                  "line 6: it ends before the column result",
		cleanCSV + "a,b,1-O":                              `the result "1-O"`,
		cleanCSV + "a,b,1":                                "as those above it",
		cleanCSV + "a,b,01":                               `the result "01"`,
		cleanCSV + "a;b;1-0":                              "separator",
		"PK\x03\x04\x00":                                  "not text",
		gzipped(cleanCSV)[:40]:                            "cannot be unpacked",
		cleanCSV + "a,A,1-0":                              "both white and black",
		cleanCSV + "Zoë, Jr,b,1-0":                        "needs quotes",
		cleanCSV + "\"a,b,1-0\nb,a,1-0\n":                 "line 6: a quote is not closed",
		cleanCSV + "Zo\xeb,b,1-0":                         "mix encodings",
		crowd:                                             "line 2001: black: a pool may have at most 2000",
		"\n[White \"a\"]\n[Result \"1-0\"]":               "line 2: the game does not name both",
		`[White "a"][Black "b"] 1. e4`:                    "no result",
		"[White \"a\"]\n[Black b\n\n1-0":                  "line 2: a tag",
		"[White \"a\"][Black \"b\"] { 1-0\n[White \"b\"]": "never closed",
		`[White "a"][Black "b"] 1-0 e4 0-1`:               "a second result",

		`[White "a"][Black "b"][Result "1-0"] 0-1`:          "its moves end in 0-1",
		"white,black,result,note\na,b,1-0,\"x\nb,a,1-0,y\n": "line 2: a quote is not closed",
	} {
		_, err := Read(strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%.80q gives %v, want an error with %q", text, err, words)
		}
	}
}

// pgn writes a game. Further tags are whole lines.
func pgn(white, black, result, moves string, tags ...string) string {
	return fmt.Sprintf("[White %q]\n[Black %q]\n[Result %q]\n%s\n\n%s %s\n\n", white, black, result, strings.Join(tags, "\n"), moves, result)
}

func TestWhatIsLeftOutIsCounted(t *testing.T) {
	game := pgn("a", "b", "1-0", "1. e4 e5 2. 0-0", `[Round "1"]`, `[GameStartTime "09:00"]`)
	const row = "no,white,black,result\n1,a,b,1-0\n"
	for text, leftOut := range map[string]int{
		game + game: 1,
		game + pgn("a", "Bye", "1-0", "") + pgn("?", "?", "?", "") + pgn("a", "?", "1-0", ""): 3,
		game + pgn("a", "b", "0-0", "") + pgn("a", "b", "+:-", "") + pgn("a", "b", "-:-", ""): 3,
		game + pgn("a", "b", "1-0", "", `[Termination "UNPLAYED"]`):                           1,
		game + "[White \"b\"]\n[Black \"a\"]\n[Result \"0-1\"]\n\n1. d4 {+0.2":                1,
		game + "[White \"b\"]\n[Bla": 1,
		game + "[White \"b\"]\n":     1,
		pgn("a", "b", "1-0", "", `[Site "C:\games\"]`, `[PlyCount 9]`, `[Event "Cup ["A"] heat"]`): 0,
		row + "2,a,,1-0\n3,b,a,0-0\n4,,,\n5\n6,a,b,\n7,(bye),b,0-1\n":                              6,
	} {
		f, err := Read(strings.NewReader(text))
		if err != nil || !slices.Equal(scores(f), []string{"a/b 2"}) || f.LeftOut() != leftOut || (len(f.Warnings()) > 0) != (leftOut > 0) {
			t.Errorf("%q gives %+v, %v", text, f, err)
		}
	}
}

func TestTerminationsAreForfeits(t *testing.T) {
	for termination, kind := range map[string]string{
		"Time Forfeit": "timeout", "abandoned": "crash", "illegal move": "illegal", "rules infraction": "illegal", "adjudication": "",
	} {
		tag := fmt.Sprintf("[Termination %q]", termination)
		games := must(Read(strings.NewReader(pgn("a", "b", "0-1", "", tag) + pgn("a", "b", "1/2-1/2", "", tag)))).Games
		if games[0].Forfeit != kind || games[1].Forfeit != "" {
			t.Errorf("%s gives %+v", termination, games)
		}
	}
}

func TestRoundsMakePairs(t *testing.T) {
	var text string
	for _, game := range []string{"ab1", "ab2", "cd1", "ba1", "dc1", "ba2", "ab3", "ba4", "ab?", "ab?", "ba?"} {
		text += pgn(game[:1], game[1:2], "1-0", "", fmt.Sprintf("[Round %q]", game[2:]))
	}
	var partners []int
	for _, game := range must(Read(strings.NewReader(text))).Games {
		partners = append(partners, game.Partner)
	}
	if want := []int{3, 5, 4, 0, 2, 1, 7, 6, NoPartner, 10, 9}; !slices.Equal(partners, want) {
		t.Errorf("got %v, want %v", partners, want)
	}
}
