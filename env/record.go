package env

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

const (
	recordFormat  = "sandtable-record"
	recordVersion = 1
	diceGenerator = "chacha8"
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
	Dice *DiceOrigin `json:"dice,omitempty"`
	// Tabletop marks a game on a real table: only that may have typed dice and corrections.
	Tabletop bool    `json:"tabletop,omitempty"`
	Entries  []Entry `json:"entries"`
	// Waiting is the step of a tabletop game that waits for dice, with those that it has.
	Waiting *Entry `json:"waiting,omitempty"`
	// Position is where the entries have led, in an unfinished game of a [Keeper].
	Position *Position `json:"position,omitempty"`
	// Result is nil while the game goes on.
	Result *Result `json:"result,omitempty"`
}

// DiceOrigin says where a game's rolls came from.
type DiceOrigin struct {
	Generator string `json:"generator"`
	Seed      Seed   `json:"seed"`
	// Commitment is the SHA-256 of the seed, which can be shown before the game.
	Commitment string `json:"commitment"`
	// From counts the entries that were played before this seed took over. Their dice are taken on trust.
	From int `json:"from,omitempty"`
}

func originOf(seed Seed, from int) *DiceOrigin {
	return &DiceOrigin{Generator: diceGenerator, Seed: seed, Commitment: seed.Commitment(), From: from}
}

// The types of [Entry].
const (
	ActionEntry  = "action"
	ForfeitEntry = "forfeit"
	// A CorrectionEntry has what a [Corrector] was told as its Action.
	CorrectionEntry = "correction"
	// A PositionEntry marks where a game went on from its saved position, because
	// the rules no longer bore out the entries before it.
	PositionEntry = "position"
)

// An Entry is one step of a game, or something else that changed it.
type Entry struct {
	Type   string `json:"type"`
	Seat   Seat   `json:"seat"`
	Action string `json:"action,omitempty"`
	Dice   []int  `json:"dice,omitempty"`
	// Typed, if any die was rolled on a real table, says of each whether it was.
	Typed []bool `json:"typed,omitempty"`
	// Private marks a step of which the other seat sees only its events.
	Private  bool      `json:"private,omitempty"`
	Events   []Event   `json:"events,omitempty"`
	Forfeit  *Forfeit  `json:"forfeit,omitempty"`
	Position *Position `json:"position,omitempty"`
}

// Apply does to a state what the entry did, whatever its type, and compares
// nothing: [Walk] does that. An action rolls the given dice, or its own if they are nil.
func (e *Entry) Apply(state State, dice Dice, log *Log) error {
	switch e.Type {
	case ActionEntry:
		if dice != nil {
			return state.Play(e.Action, dice, log)
		}
		own := &FixedDice{Rolls: e.Dice}
		return cmp.Or(state.Play(e.Action, own, log), own.Err())
	case CorrectionEntry:
		if corrector, ok := state.(Corrector); ok {
			return corrector.Correct(e.Action, log)
		}
		return &Refusal{Reason: "this game takes no corrections"}
	case PositionEntry:
		return e.Position.restore(state)
	case ForfeitEntry:
		return nil
	}
	return fmt.Errorf("this release knows no entry of type %q", e.Type)
}

// Cut returns the record as it stood after so many of its entries, from 0 to all.
// It shares memory with the whole.
func (r *Record) Cut(entries int) *Record {
	cut := *r
	cut.Waiting = nil
	if entries < len(r.Entries) {
		cut.Entries, cut.Position, cut.Result = r.Entries[:entries:entries], nil, nil
	}
	if r.Dice != nil && r.Dice.From > entries {
		cut.Dice = originOf(r.Dice.Seed, entries)
	}
	return &cut
}

// Fork is Cut for a game that is to go on with other dice, as it must once its seed has been shown.
func (r *Record) Fork(entries int, dice Seed) *Record {
	fork := r.Cut(entries)
	fork.Dice, fork.Position = originOf(dice, len(fork.Entries)), nil
	return fork
}

// Game returns the record's game, with its scenario as drawn.
func (r *Record) Game(rules *Rules) (Game, error) {
	if r.Rules != rules.Name {
		return Game{}, fmt.Errorf("the record is of %s, not of %s", r.Rules, rules.Name)
	}
	// The scenario is written afresh: another program may have indented it past
	// the size limit, or used escapes that YAML lacks.
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(r.Scenario))
	decoder.UseNumber()
	if decoder.Decode(&fields) != nil || fields == nil {
		return Game{}, errors.New("the record has no scenario")
	}
	text, err := json.Marshal(fields)
	if err != nil {
		return Game{}, err
	}
	scenario, err := rules.Load(Source{File: File{Name: "the record's scenario", Text: text}})
	if err != nil {
		return Game{}, err
	}
	return Game{Name: rules.Name, Rules: rules, Scenario: scenario.Draw(Seed{}.Rand())}, nil
}

// A Forfeit is a fault by which a player loses a game. An agent returns one as its error.
type Forfeit struct {
	// Kind is "crash", "timeout", "malformed" or "illegal"; or, of a submitted bot, "memory", "processes" or "disk".
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	// Request and Reply are the last exchange with a bot, and Stderr the end of its standard error.
	Request string `json:"request,omitempty"`
	Reply   string `json:"reply,omitempty"`
	Stderr  string `json:"stderr,omitempty"`
}

func (f *Forfeit) Error() string { return fmt.Sprintf("forfeit (%s): %s", f.Kind, f.Detail) }
