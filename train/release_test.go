package train

import "testing"

// Gob passes in silence over a field that has lost its name, so the commands' test
// of the same files would not notice.
func TestCheckpointOfTheFirstReleaseIsReadWhole(t *testing.T) {
	c, err := readCheckpoint("../cmd/testdata/release/1/run/checkpoint")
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
		"counts":    c.Iterations == 3 && c.Games == 24 && c.Samples == 1486 && c.Seconds > 0 && c.RatingSeconds > 0,
		"snapshots": len(c.Snapshots) == 2 && c.Snapshots[1].Games == 24,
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
