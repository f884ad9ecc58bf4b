package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"

	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

// A runView is the page of a training run.
type runView struct {
	// Snapshots are rated by all the run's games. The log has only what each was thought to be worth at the time.
	Snapshots []snapshotRating `json:"snapshots"`
	Anchor    string           `json:"anchor"`
	// Learning holds the log's lines of that kind, thinned where they are many.
	Learning []json.RawMessage `json:"learning"`
}

type snapshotRating struct {
	Games int          `json:"games"`
	Elo   float64      `json:"elo"`
	Error float64      `json:"error"`
	Bound rating.Bound `json:"bound,omitempty"`
}

func (s *Server) training(*http.Request) (any, error) {
	if s.Metrics == "" {
		return nil, failf(http.StatusNotFound, "this server has no training run")
	}
	learning, err := readLearning(s.Metrics)
	if err != nil {
		return nil, failure{http.StatusInternalServerError, err}
	}
	view := runView{Snapshots: []snapshotRating{}, Learning: learning}
	table, err := s.runTable()
	if table != nil {
		view.Snapshots, view.Anchor = snapshotsIn(table), table.Anchor
	}
	return view, err
}

// runTable returns the table that 'train' prints, or nil before the run has one.
func (s *Server) runTable() (*report.Table, error) {
	if s.League == nil {
		return nil, nil
	}
	pools, err := s.League.Pools()
	if err != nil {
		return nil, err
	}
	// The run's is the first pool, unless its rules have changed. Later ones may be a person's games.
	for _, pool := range slices.Backward(pools) {
		table, err := pool.Table("")
		if err != nil {
			return nil, err
		}
		if len(snapshotsIn(table)) == 0 {
			continue
		}
		// A run of a game without a script is measured from this.
		const fallbackAnchor = "random"
		if row, ok := table.Standing(fallbackAnchor); table.Anchor == report.MeanAnchor && ok && row.Games > 0 {
			return pool.Table(row.Name)
		}
		return table, nil
	}
	return nil, nil
}

// snapshotsIn returns the ratings of the entrants named net-N, after N games of training, in that order.
func snapshotsIn(table *report.Table) []snapshotRating {
	snapshots := []snapshotRating{}
	for _, row := range table.Entrants {
		var games int
		if _, err := fmt.Sscanf(row.Entry+"\n", "net-%d\n", &games); err != nil {
			continue
		}
		if row.Games > 0 && row.Status != report.Replaced {
			snapshots = append(snapshots, snapshotRating{games, row.Elo, row.Error, row.Bound})
		}
	}
	slices.SortFunc(snapshots, func(a, b snapshotRating) int { return a.Games - b.Games })
	return snapshots
}

// maxMetricLines is the most lines of a run's log that the page is sent.
const maxMetricLines = 600

func readLearning(path string) ([]json.RawMessage, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var all []json.RawMessage
	lines := bufio.NewScanner(file)
	for lines.Scan() {
		var line struct{ Kind string }
		// A run that is going on, or was killed, may have written half a line.
		if json.Unmarshal(lines.Bytes(), &line) == nil && line.Kind == "learning" {
			all = append(all, slices.Clone(lines.Bytes()))
		}
	}
	kept, stride := []json.RawMessage{}, len(all)/maxMetricLines+1
	for i := max(len(all)-1, 0) % stride; i < len(all); i += stride {
		kept = append(kept, all[i])
	}
	return kept, lines.Err()
}
