package env

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sandtable/sandtable/env/jsonfile"
)

const (
	maxRecordBytes = 64 << 20
	// maxRecordObjects is more than a game puts in so many bytes. Empty entries
	// would take fifty times their size in memory.
	maxRecordObjects = 2_000_000
)

// ReadRecord reads a record of at most 64 MiB and two million objects. [Replay]
// checks it against the rules.
func ReadRecord(r io.Reader) (*Record, error) {
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(r, maxRecordBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > maxRecordBytes:
		return nil, fmt.Errorf("a record may have at most %d MiB", maxRecordBytes>>20)
	case bytes.Count(text, []byte("{")) > maxRecordObjects:
		return nil, errors.New("a record may have at most two million entries, events and other objects")
	}
	// A newer record need not fit today's fields, so its version is read first.
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, fmt.Errorf("not a record: %w", jsonfile.Locate(err, text))
	}
	if head.Format != recordFormat {
		return nil, fmt.Errorf("not a record: its format is %q, not %q", head.Format, recordFormat)
	}
	if head.Version < 1 || head.Version > recordVersion {
		return nil, fmt.Errorf("the record has format version %d, and this release reads up to %d", head.Version, recordVersion)
	}
	record := new(Record)
	if err := json.Unmarshal(text, record); err != nil {
		return nil, fmt.Errorf("damaged record: %w", jsonfile.Locate(err, text))
	}
	return record, nil
}
