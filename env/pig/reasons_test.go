package pig_test

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/pig"
)

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		own, turnTotal, entry int
		want                  string
	}{
		{10, 0, 0, "nothing to lose; +3.3 points expected from the roll"},
		{70, 26, 0, "3 in 6 to win now; 1 in 6 to lose the turn total of 26; -1.0 points expected from the roll"},
		{99, 0, 0, "5 in 6 to win now; nothing to lose; +3.3 points expected from the roll"},
		{70, 26, 1, "banks 26, for a score of 96 against 40; passes the die to an opponent who needs 60"},
	} {
		if got := strings.Join(pig.Position(c.own, 40, c.turnTotal).(env.Explainer).Reasons(c.entry), "; "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
