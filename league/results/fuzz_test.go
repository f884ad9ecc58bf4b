package results

import (
	"bytes"
	"slices"
	"testing"
)

// FuzzResults wants whatever can be imported to come back the same from both exports.
func FuzzResults(f *testing.F) {
	for _, text := range []string{
		"white,black,result\nred,blue,1-0\nblue,red,1/2-1/2\n",
		"\ufeffTitle\r\n\r\nResult;Black;White;Note\r\n½-½;\"a;b\";'=c;\"x\ny\"\r\n*;a;b\r\n",
		"white|black|result\n?|a|1:0\n", "white|black|result\n!|[White \"a\"]|1:0\n",
		"[Event \"e\"]\n[White \"a \\\"b\\\"\"]\n[Black \"c\"]\n[Result \"0-1\"]\n\n1. e4 {1-0} e5 ; note\n% skip\n0-1\n\n[White \"c\"][Black \"d\"] 1-0",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		read, err := Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		read.Warnings()
		games := func(visit func(Result) error) error {
			for _, g := range read.Games {
				must(0, visit(Result{White: read.Names[g.White], Black: read.Names[g.Black], Result: Texts[g.HalfPoints]}))
			}
			return nil
		}
		var asCSV, asPGN bytes.Buffer
		must(0, WriteCSV(&asCSV, games, false))
		must(0, WritePGN(&asPGN, "pool", games))
		for _, export := range []string{asCSV.String(), asPGN.String()} {
			again, err := Read(bytes.NewBufferString(export))
			if err != nil || !slices.Equal(scores(again), scores(read)) {
				t.Fatalf("%q was exported as\n%s\nand read back as %+v, %v", read.Names, export, again, err)
			}
		}
	})
}
