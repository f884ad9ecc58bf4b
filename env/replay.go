package env

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Replay plays a record's entries under the rules, and returns the state after
// the last. It fails at the first action, roll, event or result that the rules
// do not bear out. The record of an unfinished game holds as far as it goes.
func Replay(rules *Rules, record *Record) (State, error) {
	state, err := replay(rules, record)
	if err != nil && record.RulesVersion != rules.Version {
		err = fmt.Errorf("%w (it was played under version %d of the rules, and this is version %d)", err, record.RulesVersion, rules.Version)
	}
	return state, err
}

func replay(rules *Rules, record *Record) (State, error) {
	if record.Rules != rules.Name {
		return nil, fmt.Errorf("the record is of %s, not of %s", record.Rules, rules.Name)
	}
	scenario, err := record.loadScenario(rules)
	if err != nil {
		return nil, err
	}
	r := &Referee{state: scenario.Draw(Seed{}.Rand()).Start(), maxSteps: scenario.Info().MaxSteps, recording: true}
	if r.dice, err = record.Dice.derive(); err != nil {
		return nil, err
	}
	for i, entry := range record.Entries {
		if err := r.repeat(entry); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	switch over := r.Seat() == Nobody; {
	case record.Result == nil && over:
		return nil, errors.New("the game is over, but the record has no result")
	case record.Result != nil && !over:
		return nil, errors.New("the record has a result, but the game is not over")
	case over && *record.Result != r.Result():
		return nil, fmt.Errorf("the recorded result is %v (%q), but the rules give %v (%q)",
			record.Result.Scores, record.Result.Reason, r.Result().Scores, r.Result().Reason)
	}
	return r.state, nil
}

// loadScenario writes the scenario afresh before it loads it. Another program may
// have indented it past the size limit, or used escapes that YAML lacks.
func (r *Record) loadScenario(rules *Rules) (Scenario, error) {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(r.Scenario))
	if decoder.UseNumber(); decoder.Decode(&fields) != nil || fields == nil {
		return nil, errors.New("the record has no scenario")
	}
	text, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	return rules.Load(Source{File: File{Name: "the record's scenario", Text: text}})
}

// derive returns the dice that the origin describes, or nil if there is none.
func (o *DiceOrigin) derive() (Dice, error) {
	switch {
	case o == nil:
		return nil, nil
	case o.Generator != diceGenerator:
		return nil, fmt.Errorf("the dice come from an unknown generator, %q", o.Generator)
	case o.Commitment != commitment(o.Seed):
		return nil, errors.New("the dice's seed does not match its commitment")
	}
	return RandomDice(o.Seed.Rand()), nil
}

// repeat plays one recorded entry, and compares what happens with what it says.
func (r *Referee) repeat(entry Entry) error {
	switch {
	case r.Seat() == Nobody:
		return errOver
	case entry.Type == ForfeitEntry:
		if entry.Forfeit == nil || entry.Seat != 0 && entry.Seat != 1 || entry.Action != "" || len(entry.Dice)+len(entry.Events) > 0 {
			return errors.New("a forfeit has a seat and a fault, and nothing else")
		}
		r.Forfeit(entry.Seat, entry.Forfeit)
		return nil
	case entry.Type != ActionEntry:
		return fmt.Errorf("the entry of type %q is no action and no forfeit", entry.Type)
	case entry.Seat != r.Seat():
		return fmt.Errorf("it is recorded for seat %d, but seat %d is to decide", entry.Seat, r.Seat())
	case entry.Private != isPrivate(r.state):
		return errors.New("the record and the rules disagree on whether it is private")
	}
	fixed, log := &FixedDice{Rolls: entry.Dice}, new(Log)
	dice := &notedDice{Dice: fixed}
	if r.dice != nil {
		dice.Dice = r.dice
	}
	if err := r.state.Play(entry.Action, dice, log); err != nil {
		return fmt.Errorf("%q is refused: %w", entry.Action, err)
	}
	r.count()
	switch {
	case r.dice == nil && fixed.Err() != nil:
		return fixed.Err()
	case !slices.Equal(dice.rolls, entry.Dice):
		return fmt.Errorf("the recorded dice are %v, but the seed gives %v", entry.Dice, dice.rolls)
	case !sameEvents(entry.Events, log.Events):
		return errors.New("the recorded events are not what the rules give")
	}
	return nil
}

// sameEvents compares what events say to programs. Their wording may differ
// between releases.
func sameEvents(recorded, replayed []Event) bool {
	return slices.EqualFunc(recorded, replayed, func(a, b Event) bool {
		return reflect.DeepEqual(substance(a), substance(b))
	})
}

// substance returns an event without its text, as JSON would read it back.
func substance(event Event) any {
	event.Text = ""
	text, err := json.Marshal(event)
	var value any
	if err != nil || json.Unmarshal(text, &value) != nil {
		return &event // Equal to no value that was read from JSON.
	}
	return value
}
