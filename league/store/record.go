package store

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/sandtable/sandtable/env"
)

// smallBlob is the size of compressed text below which more effort is not worth its time.
const smallBlob = 4 << 10

// maxUnpacked is the limit of a record.
const maxUnpacked = 64 << 20

var (
	quickEncoder    = encoderAt(zstd.SpeedDefault)
	thoroughEncoder = encoderAt(zstd.SpeedBestCompression)
)

func encoderAt(level zstd.EncoderLevel) func() *zstd.Encoder {
	return sync.OnceValue(func() *zstd.Encoder {
		encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithWindowSize(1<<20))
		if err != nil {
			panic(err)
		}
		return encoder
	})
}

func compress(text []byte) []byte {
	blob := quickEncoder().EncodeAll(text, nil)
	if len(blob) > smallBlob {
		blob = thoroughEncoder().EncodeAll(text, blob[:0])
	}
	return blob
}

// A packedScenario is a row of the scenarios table.
type packedScenario struct {
	hash [sha256.Size]byte
	body []byte
}

func packScenario(text []byte) packedScenario {
	return packedScenario{hash: sha256.Sum256(text), body: compress(text)}
}

func (p packedScenario) store(tx *sql.Tx) error {
	_, err := tx.Exec(`INSERT INTO scenarios (hash, body) VALUES (?, ?) ON CONFLICT DO NOTHING`, p.hash[:], p.body)
	return err
}

// A PackedRecord is a row of the records table, with its scenario apart.
type PackedRecord struct {
	body     []byte
	scenario packedScenario
}

// Pack compresses a record for [Pool.Save]. It can run on any goroutine.
func Pack(record *env.Record) (PackedRecord, error) {
	rest := *record
	rest.Scenario = nil
	text, err := json.Marshal(rest)
	return PackedRecord{body: compress(text), scenario: packScenario(record.Scenario)}, err
}

// store does nothing for a game without a record.
func (p PackedRecord) store(tx *sql.Tx, game int64) error {
	if p.body == nil {
		return nil
	}
	if err := p.scenario.store(tx); err != nil {
		return err
	}
	_, err := tx.Exec(`INSERT INTO records (game, scenario, body) VALUES (?, ?, ?)`, game, p.scenario.hash[:], p.body)
	return err
}

// Record returns the record of a stored game. Games are numbered from 1, across all pools.
func (s *Store) Record(id int64) (record *env.Record, err error) {
	err = s.read(func(tx *sql.Tx) error {
		var body, scenario []byte
		err := tx.QueryRow(`SELECT records.body, scenarios.body FROM games
			LEFT JOIN records ON game = id LEFT JOIN scenarios ON hash = scenario
			WHERE id = ?`, id).Scan(&body, &scenario)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return fmt.Errorf("there is no game %d", id)
		case err != nil:
			return err
		case body == nil:
			return fmt.Errorf("game %d has a result but no record: it was imported, or played without one", id)
		}
		record, err = unpack(body, scenario)
		if err != nil {
			return fmt.Errorf("game %d: %w", id, err)
		}
		return nil
	})
	return record, err
}

func unpack(body, scenario []byte) (*env.Record, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(body), zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxMemory(maxUnpacked))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	record, err := env.ReadRecord(decoder)
	if err != nil {
		return nil, err
	}
	record.Scenario, err = decoder.DecodeAll(scenario, nil)
	return record, err
}
