package cmd

import (
	"fmt"
	"os"

	"github.com/sandtable/sandtable/env"
)

func readRecord(path string) (*env.Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	record, err := env.ReadRecord(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return record, nil
}

func readRecordOrStdin(path string) (*env.Record, error) {
	if path == "-" {
		return env.ReadRecord(os.Stdin)
	}
	return readRecord(path)
}

// verify checks a record against the rules that it names.
func (a *app) verify(record *env.Record) error {
	rules, err := a.catalogue().Rules(record.Rules)
	if err != nil {
		return fmt.Errorf("the record cannot be checked: %w", err)
	}
	if _, err := env.Replay(rules, record); err != nil {
		return fmt.Errorf("the record does not hold: %w", err)
	}
	return nil
}
