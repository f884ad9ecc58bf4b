package evolution

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/evolution/internal/ai"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

func TestCorrections(t *testing.T) {
	p := arrange(t, "terrain: [{kind: rock, at: [30, 10], size: [4, 4]}]", "gunner@10,10 12,10", "10,40").play("ready 1")
	for text, want := range map[string]string{
		"place 1.1 0.2,10": "leave the table",
		"place 1.1 12,10":  "on another base",
		"place 1.1 10,40":  "on another base",
		"place 1.1 30,10":  "impassable",
		"place 1.3 20,20":  "no model",
		"place 1.1":        "a correction is",
	} {
		if err := p.Correct(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
	if err := p.Correct("place 1.1 40,30.25 45", &p.log); err != nil {
		t.Fatal(err)
	}
	if m := p.model(1, 1); m.At != (table.Point{X: 4000, Y: 3025}) || m.Facing != 45 || !m.Ready || p.unit(1).Actions != 1 {
		t.Errorf("the model is %+v, with %d actions", m, p.unit(1).Actions)
	}
}

func TestSpareDiceAreKeptAndStopCorrections(t *testing.T) {
	p := arrange(t, "", "gunner@10,10 hunter@12,10 14,10", "10,25 12,25").play("shoot 1 at 11,25", 4, 4, 3, 5).asks(rules.Placing, 0)
	text, _ := p.Position()
	restored := &state{ai.New(p.Start())}
	if err := restored.Restore(text); err != nil || restored.Hash() != p.Hash() || restored.Text(0) != p.Text(0) {
		t.Errorf("%s is restored with %v", text, err)
	}
	if p.Correct("place 1.1 20,20", nil) == nil {
		t.Error("a model is moved while its dice wait")
	}
}
