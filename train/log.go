package train

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"

	"github.com/sandtable/sandtable/agents/nn/learner"
)

// metricsVersion is the format version in every line of the metrics file.
const metricsVersion = 1

// The kinds of line.
const learningKind, ratingKind = "learning", "rating"

// A logFile is only appended to, and keeps its size in a field of the checkpoint.
type logFile struct {
	*os.File
	size *int64
}

// openLog keeps as much of a file as whole says, and returns that part.
func openLog(path string, size *int64, whole func(content []byte) int) (*logFile, []byte, error) {
	var content []byte
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if content, err = os.ReadFile(path); err != nil {
			return nil, nil, err
		}
	}
	kept := whole(content)
	if kept < len(content) {
		if err := os.Truncate(path, int64(kept)); err != nil {
			return nil, nil, err
		}
	}
	*size = int64(kept)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	return &logFile{file, size}, content[:kept], err
}

func (f *logFile) add(entry []byte) error {
	n, err := f.Write(entry)
	*f.size += int64(n)
	return err
}

// openMetrics drops the lines that followed the checkpoint, since their games will be played again.
func (r *run) openMetrics() (err error) {
	var lines []byte
	r.metrics, lines, err = openLog(r.path(metricsFile), &r.MetricsBytes, func(content []byte) int {
		return bytes.LastIndexByte(content[:min(len(content), int(r.MetricsBytes))], '\n') + 1
	})
	r.loggedSnapshot = -1
	for line := range bytes.Lines(lines) {
		var entry struct {
			Kind  string
			Games int
		}
		if json.Unmarshal(line, &entry) == nil && entry.Kind == ratingKind {
			r.loggedSnapshot = entry.Games
		}
	}
	return err
}

// openBoard never drops a whole record: a running TensorBoard reads on from where it
// stopped. It is told to forget the steps that followed the checkpoint.
func (r *run) openBoard() (err error) {
	atCheckpoint := r.BoardBytes
	r.board, _, err = openLog(r.path(boardFile), &r.BoardBytes, wholeRecords)
	switch {
	case err != nil:
		return err
	case r.BoardBytes == 0:
		err = r.board.add(boardHeader())
	case r.BoardBytes > atCheckpoint:
		err = r.board.add(boardRestart(r.Games + 1))
	}
	if err != nil {
		return errors.Join(err, r.board.Close())
	}
	return nil
}

// logRating logs the latest snapshot's rating, unless that is in the log.
func (r *run) logRating() error {
	games, latest := r.Snapshots[len(r.Snapshots)-1].Games, r.rater.latest
	if r.loggedSnapshot == games {
		return nil
	}
	r.loggedSnapshot = games
	return r.log(ratingKind, games, map[string]float32{"elo": float32(latest.Elo), "elo_error": float32(latest.Error)})
}

func (r *run) logLearning(losses learner.Losses) error {
	return r.log(learningKind, r.Games, map[string]float32{
		"rate": float32(r.Recipe.rate(r.Samples)), "policy_loss": losses.Policy, "value_loss": losses.Value,
		"entropy": losses.Entropy, "kl": losses.KL, "gradient_norm": losses.GradientNorm,
	})
}

// log adds figures of a kind to both logs, with the run's counts.
func (r *run) log(kind string, games int, figures map[string]float32) error {
	fields := map[string]any{
		"version": metricsVersion, "kind": kind, "games": games, "samples": r.Samples, "seconds": r.Seconds,
	}
	for name, figure := range figures {
		fields[name] = figure
	}
	line, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	if err := r.metrics.add(append(line, '\n')); err != nil {
		return err
	}
	return r.board.add(boardScalars(games, kind, figures))
}
