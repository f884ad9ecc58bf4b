package train

import (
	"path/filepath"
	"testing"
)

// Gob passes in silence over a field that has lost its name, so the commands' test
// of the same files would not notice.
func TestCheckpointOfEachReleaseIsReadWhole(t *testing.T) {
	folders, err := filepath.Glob("../cmd/testdata/release/[0-9]*")
	if len(folders) == 0 {
		t.Fatal("there are no releases:", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { wantWholeCheckpoint(t, folder) })
	}
}

// wantWholeCheckpoint reads a run that each release makes with the same settings.
func wantWholeCheckpoint(t *testing.T, folder string) {
	c, err := readCheckpoint(filepath.Join(folder, "run", "checkpoint"))
	if err != nil {
		t.Fatal(err)
	}
	if len(c.replay) != 32 {
		t.Fatalf("the window has %d samples", len(c.replay))
	}
	sample, r := c.replay[0], c.Recipe
	for part, kept := range map[string]bool{
		"settings":  r.Rules == "pig" && r.Method == Search && r.Batch == 64 && r.Network.Trunk == 16 && r.Search.Window == 32 && r.PPO.Decisions == 128,
		"identity":  c.RulesVersion == 1 && len(c.Scenarios) == 1 && len(c.Names) == 1 && c.Shipped != "" && len(c.Opponents) == 1,
		"counts":    c.Iterations == 3 && c.Games == 24 && (c.Samples == 1486 || filepath.Base(folder) != "1" && c.Samples > 0) && c.Seconds > 0 && c.RatingSeconds > 0,
		"snapshots": len(c.Snapshots) >= 2 && c.Snapshots[len(c.Snapshots)-1].Games == 24,
		"logs":      c.MetricsBytes > 0 && c.BoardBytes > 0,
		"weights":   len(c.Model) > 0 && len(c.Average) > 0 && len(c.Optimiser) > 0,
		"past":      len(c.Past) == 3 && c.PastDue == 3,
		"samples":   len(sample.Observation.Globals) > 0 && len(sample.Observation.Menu) > 0 && len(sample.Observation.Links) == 2 && len(sample.Policy) == 2 && sample.Value > 0,
	} {
		if !kept {
			t.Errorf("a checkpoint loses its %s", part)
		}
	}
}
