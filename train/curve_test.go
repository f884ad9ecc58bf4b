package train

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

func TestTheCurveKeepsBoundsApart(t *testing.T) {
	snapshots := []snapshot{{Games: 10}, {Games: 20}}
	for bound, values := range map[rating.Bound]int{"": 1, rating.AtMost: 0} {
		r := &rater{table: &report.Table{Entrants: []report.Standing{
			{Entry: snapshots[0].name(), Elo: -900, Bound: rating.AtMost},
			{Entry: snapshots[1].name(), Elo: -50, Error: 40, Bound: bound},
		}}}
		if points, _ := snapshotRatings(snapshots, r); len(points.XYs) != values {
			t.Errorf("the curve goes through %v", points.XYs)
		}
		path := filepath.Join(t.TempDir(), "curve.svg")
		if err := writeCurve(path, "pig", snapshots, r); err != nil {
			t.Fatal(err)
		}
		if svg, _ := os.ReadFile(path); !strings.Contains(string(svg), "at most this") {
			t.Error("the legend does not explain the bounds")
		}
	}
}
