package evolution

import (
	"strings"
	"testing"
)

func TestReasons(t *testing.T) {
	p := arrange(t, "objectives: [[10, 17]]\nterrain: [{kind: wood, at: [6, 10], size: [3, 3]}]", "gunner@10,10", "10,30 12,30 14,30")
	var all []string
	for entry := range p.Menu() {
		reasons := p.Reasons(entry)
		if len(reasons) == 0 {
			t.Errorf("%s has no reason", p.Text(entry))
		}
		all = append(all, strings.Fields(p.Text(entry))[0]+": "+strings.Join(reasons, ", "))
	}
	// Each die kills on a 5 or 6, and on a 3 or 4 unless it is saved: 5/9 in all.
	for _, want := range []string{"shoot: 1.1 expected kills", "move: takes an objective", "in cover", "kills next action, against 1.1 now"} {
		if !strings.Contains(strings.Join(all, "\n"), want) {
			t.Errorf("no entry has %q:\n%s", want, strings.Join(all, "\n"))
		}
	}
}
