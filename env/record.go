package env

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	recordFormat   = "sandtable-record"
	recordVersion  = 1
	maxRecordBytes = 64 << 20
	diceGenerator  = "chacha8"
)

// A Record is a whole game, as JSON. It replays without menus or generators,
// and can be told from its events alone.
type Record struct {
	Format       string `json:"format"`
	Version      int    `json:"version"`
	Rules        string `json:"rules"`
	RulesVersion int    `json:"rules_version"`
	// Scenario is the scenario as it was drawn.
	Scenario json.RawMessage `json:"scenario"`
	// Players holds names by seat, for people to read. Nothing is started from them.
	Players [2]string `json:"players"`
	// Dice, if set, lets a replay derive every roll again.
	Dice    *DiceOrigin `json:"dice,omitempty"`
	Entries []Entry     `json:"entries"`
	// Result is nil while the game goes on.
	Result *Result `json:"result,omitempty"`
}

// DiceOrigin says where a game's rolls came from.
type DiceOrigin struct {
	Generator string `json:"generator"`
	Seed      Seed   `json:"seed"`
	// Commitment is the SHA-256 of the seed, which can be shown before the game.
	Commitment string `json:"commitment"`
}

func commitment(seed Seed) string {
	sum := sha256.Sum256(seed[:])
	return hex.EncodeToString(sum[:])
}

// The types of [Entry].
const (
	ActionEntry  = "action"
	ForfeitEntry = "forfeit"
)

// An Entry is one step of a game, or the forfeit that ended it.
type Entry struct {
	Type   string `json:"type"`
	Seat   Seat   `json:"seat"`
	Action string `json:"action,omitempty"`
	Dice   []int  `json:"dice,omitempty"`
	// Private marks a step of which the other seat sees only its events.
	Private bool     `json:"private,omitempty"`
	Events  []Event  `json:"events,omitempty"`
	Forfeit *Forfeit `json:"forfeit,omitempty"`
}

// A Forfeit is a fault by which a player loses a game. An agent returns one as its error.
type Forfeit struct {
	// Kind is "crash", "timeout", "malformed" or "illegal".
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	// Request and Reply are the last exchange with a bot, and Stderr the end of its standard error.
	Request string `json:"request,omitempty"`
	Reply   string `json:"reply,omitempty"`
	Stderr  string `json:"stderr,omitempty"`
}

func (f *Forfeit) Error() string { return fmt.Sprintf("forfeit (%s): %s", f.Kind, f.Detail) }

// ReadRecord reads a record of at most 64 MiB. [Replay] checks it against the rules.
func ReadRecord(r io.Reader) (*Record, error) {
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(r, maxRecordBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxRecordBytes {
		return nil, fmt.Errorf("a record may have at most %d MiB", maxRecordBytes>>20)
	}
	// A newer record need not fit today's fields, so its version is read first.
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, fmt.Errorf("not a record: %w", err)
	}
	if head.Format != recordFormat {
		return nil, fmt.Errorf("not a record: its format is %q, not %q", head.Format, recordFormat)
	}
	if head.Version < 1 || head.Version > recordVersion {
		return nil, fmt.Errorf("the record has format version %d, and this release reads up to %d", head.Version, recordVersion)
	}
	record := new(Record)
	if err := json.Unmarshal(text, record); err != nil {
		return nil, fmt.Errorf("damaged record: %w", err)
	}
	return record, nil
}
