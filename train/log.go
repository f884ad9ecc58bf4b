package train

import (
	"encoding/json"
	"errors"
	"os"
)

// metricsVersion is the format version in every line of the metrics file.
const metricsVersion = 1

// A logFile is only appended to, and keeps its size in a field of the checkpoint.
type logFile struct {
	*os.File
	size *int64
}

// openLog cuts a file back to the size that it had at the checkpoint, since what
// was logged after that will happen again.
func openLog(path string, size *int64) (*logFile, error) {
	if info, err := os.Stat(path); err != nil {
		*size = 0
	} else if *size = min(*size, info.Size()); *size < info.Size() {
		if err := os.Truncate(path, *size); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	return &logFile{file, size}, err
}

func (f *logFile) add(entry []byte) error {
	n, err := f.Write(entry)
	*f.size += int64(n)
	return err
}

func (r *run) openLogs() (err error) {
	if r.metrics, err = openLog(r.path(metricsFile), &r.MetricsBytes); err != nil {
		return err
	}
	if r.board, err = openLog(r.path(boardFile), &r.BoardBytes); err == nil && r.BoardBytes == 0 {
		err = r.board.add(boardHeader())
	}
	if err != nil {
		return errors.Join(err, r.metrics.Close(), r.board.Close())
	}
	return nil
}

// log adds figures of a kind to both logs, with the run's counts.
func (r *run) log(kind string, figures map[string]float32) error {
	fields := map[string]any{"version": metricsVersion, "kind": kind, "games": r.Games, "samples": r.Samples, "seconds": r.Seconds}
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
	return r.board.add(boardScalars(r.Games, kind, figures))
}
