package train

import (
	"encoding/json"
	"os"
)

// metricsVersion is the format version in every line of the metrics file.
const metricsVersion = 1

// metrics is the run's log: a JSON object a line.
type metrics struct {
	file *os.File
	size int64
}

// openMetrics cuts the file back to the size that it had at the checkpoint,
// since what was logged after that will happen again.
func openMetrics(path string, size int64) (*metrics, error) {
	if info, err := os.Stat(path); err != nil {
		size = 0
	} else if size = min(size, info.Size()); size < info.Size() {
		if err := os.Truncate(path, size); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	return &metrics{file, size}, err
}

// log adds a line of a kind, with the run's counts and the given figures.
func (r *run) log(kind string, figures map[string]any) error {
	figures["version"], figures["kind"] = metricsVersion, kind
	figures["games"], figures["samples"], figures["seconds"] = r.Games, r.Samples, r.Seconds
	line, err := json.Marshal(figures)
	if err != nil {
		return err
	}
	n, err := r.metrics.file.Write(append(line, '\n'))
	r.metrics.size += int64(n)
	return err
}
