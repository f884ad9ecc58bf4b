package env

import (
	"errors"
	"fmt"
	"slices"
)

// Resume returns a recording referee that goes on from the end of a record, with
// the dice that its seed has still to give. A record cut short takes steps back.
// Unlike [Replay] it asks only that each action is legal and rolls the recorded
// dice, so that a saved game outlives most corrections to the rules.
func Resume(rules *Rules, record *Record) (*Referee, error) {
	if record.Dice == nil {
		return nil, errors.New("the record has no seed for its dice, so its game cannot go on")
	}
	scenario, err := rules.Load(Source{File: File{Name: "the record's scenario", Text: record.Scenario}})
	if err != nil {
		return nil, err
	}
	scenario = scenario.Draw(Seed{}.Rand())
	r := &Referee{
		game: Game{Name: rules.Name, Rules: rules, Scenario: scenario}, deal: Deal{Dice: record.Dice.Seed},
		state: scenario.Start(), maxSteps: scenario.Info().MaxSteps, recording: true,
	}
	if r.dice, err = record.Dice.derive(); err != nil {
		return nil, err
	}
	for i, entry := range record.Entries {
		if err := r.retake(entry); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	r.advance()
	return r, nil
}

// retake plays a recorded entry again, and records it afresh.
func (r *Referee) retake(entry Entry) error {
	switch {
	case r.Seat() == Nobody:
		return errOver
	case entry.Type == ForfeitEntry && (entry.Seat == 0 || entry.Seat == 1):
		r.Forfeit(entry.Seat, entry.Forfeit)
		return nil
	}
	if r.state.Menu() > 1 {
		r.decisions++
	}
	err := r.record(entry.Action, func(dice Dice, log *Log) error { return r.state.Play(entry.Action, dice, log) })
	if err != nil {
		return fmt.Errorf("%q is refused: %w", entry.Action, err)
	}
	r.count()
	if rolled := r.entries[len(r.entries)-1].Dice; !slices.Equal(rolled, entry.Dice) {
		return fmt.Errorf("the recorded dice are %v, but the seed gives %v", entry.Dice, rolled)
	}
	return nil
}
