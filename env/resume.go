package env

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A Position is where some entries have led, kept so that a game can go on
// without playing them again.
type Position struct {
	// Entries counts those entries, and RulesVersion is what they were played under.
	Entries      int `json:"entries"`
	RulesVersion int `json:"rules_version"`
	// Sides holds the sides of each of their dice that came from the seed.
	Sides []int `json:"sides,omitempty"`
	// State is what [Keeper.Position] returned.
	State json.RawMessage `json:"state"`
}

// Unchecked counts the entries up to and including the last [PositionEntry]. They
// can be told from their events, but only their dice can be checked.
func (r *Record) Unchecked() int {
	for i, entry := range slices.Backward(r.Entries) {
		if entry.Type == PositionEntry {
			return i + 1
		}
	}
	return 0
}

// Resume returns a recording referee that goes on from the end of a record, with
// the dice that its seed has still to give. [Record.Cut] takes steps back.
//
// Unlike [Replay] it asks only that each action is legal and rolls the recorded
// dice. If under today's rules they are not, or lead elsewhere than to the
// record's position, the game goes on from that position after a [PositionEntry].
func Resume(rules *Rules, record *Record) (*Referee, error) {
	if record.Dice == nil {
		return nil, errors.New("the record has no seed for its dice, so its game cannot go on")
	}
	r, err := retrace(rules, record)
	if p := record.Position; p != nil && p.Entries == len(record.Entries) && (err != nil || r.strayed(p)) {
		kept := *record
		kept.Entries = append(slices.Clip(record.Entries), Entry{Type: PositionEntry, Position: p})
		r, err = retrace(rules, &kept)
	}
	if err != nil {
		return nil, err
	}
	if record.Waiting != nil && r.await(*record.Waiting) != nil {
		return Resume(rules, record.Cut(len(record.Entries))) // The step is decided again.
	}
	r.advance()
	return r, nil
}

// retrace returns a referee that has taken a record's entries again.
func retrace(rules *Rules, record *Record) (*Referee, error) {
	r, err := reopen(rules, record)
	if err != nil {
		return nil, err
	}
	r.deal.Dice = record.Dice.Seed
	for i := len(r.entries); i < len(record.Entries); i++ {
		if record.Entries[i].Type == ActionEntry && r.state.Menu() > 1 {
			r.decisions++
		}
		if err := r.retake(record.Entries[i]); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return r, nil
}

// position returns where the entries have led, or nil unless the state is a [Keeper].
func (r *Referee) position() (*Position, error) {
	keeper, ok := r.state.(Keeper)
	if !ok {
		return nil, nil
	}
	sides := r.dice.(*seededDice).sides
	if r.waiting != nil {
		sides = sides[:len(sides)-len(r.waiting.seededDice())]
	}
	state, err := keeper.Position()
	return &Position{Entries: len(r.entries), RulesVersion: r.game.Rules.Version, Sides: slices.Clip(sides), State: state}, err
}

// strayed reports whether the game stands elsewhere than in a position that can be
// read. Both are written afresh, as an earlier release may have used other words.
func (r *Referee) strayed(p *Position) bool {
	kept := r.game.Scenario.Start()
	if p.restore(kept) != nil {
		return false
	}
	then, errThen := kept.(Keeper).Position()
	now, errNow := r.state.(Keeper).Position()
	return errThen == nil && errNow == nil && !bytes.Equal(then, now)
}

func (p *Position) restore(state State) error {
	keeper, ok := state.(Keeper)
	switch {
	case !ok:
		return errors.New("this game keeps no positions")
	case p == nil:
		return errors.New("the position is missing")
	}
	return keeper.Restore(p.State)
}

// skip adopts entries that end in a position, and checks their dice against the seed.
func (r *Referee) skip(entries []Entry) error {
	p := entries[len(entries)-1].Position
	if err := p.restore(r.state); err != nil {
		return fmt.Errorf("the saved position: %w", err)
	}
	sides := p.Sides
	for i, entry := range entries {
		if err := entry.check(r.tabletop); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		if entry.Type == ActionEntry {
			r.steps++
		}
		if i < r.trusted {
			continue
		}
		for _, face := range entry.seededDice() {
			if len(sides) == 0 || sides[0] < 1 || r.dice != nil && r.dice.Roll(sides[0], "") != face {
				return fmt.Errorf("step %d: the recorded dice are %v, which the seed does not give", i+1, entry.Dice)
			}
			sides = sides[1:]
		}
	}
	if len(sides) > 0 && len(entries) > r.trusted {
		return errors.New("the saved position counts more dice than were recorded")
	}
	r.entries = slices.Clip(entries)
	return nil
}

// seededDice returns those of the entry's dice that were not typed.
func (e *Entry) seededDice() []int {
	var faces []int
	for i, face := range e.Dice {
		if e.Typed == nil || !e.Typed[i] {
			faces = append(faces, face)
		}
	}
	return faces
}
