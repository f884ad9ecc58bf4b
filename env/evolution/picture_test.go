package evolution

import (
	"strings"
	"testing"
)

func TestTheToHitLineCoversEveryFirer(t *testing.T) {
	// The second firer alone has a friend on its line to the target.
	p := arrange(t, "", "10,10 14,10|13,17.5", "12,25 50,40")
	notes := strings.Join(p.Trace("shoot 1 at 12,25").Notes, "; ")
	for _, want := range []string{
		"1 in the open: hit on 4+, killed on 6+, for 1 firer", "1 obscured (+1): hit on 5+, killed on 6+, for 1 firer",
	} {
		if !strings.Contains(notes, want) {
			t.Errorf("%q lacks %q", notes, want)
		}
	}
}
