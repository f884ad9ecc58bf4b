package env

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Replay plays a record's entries under the rules, and returns the state after
// the last. It fails at the first action, roll, event or result that the rules
// do not bear out. The record of an unfinished game holds as far as it goes.
func Replay(rules *Rules, record *Record) (State, error) { return Walk(rules, record, nil) }

// Walk is [Replay] that calls visit, if it is not nil, with the index of each entry
// that holds and the states around it. They are valid during the call, and are
// not to be changed. The entries that [Record.Unchecked] counts are not visited.
func Walk(rules *Rules, record *Record, visit func(entry int, before, after State) error) (State, error) {
	r, err := reopen(rules, record)
	if err != nil {
		return nil, underRules(err, rules, record)
	}
	var before State
	for i := len(r.entries); i < len(record.Entries); i++ {
		if visit != nil {
			before = r.state.Copy(before)
		}
		if err := r.repeat(record.Entries[i]); err != nil {
			return nil, underRules(fmt.Errorf("step %d: %w", i+1, err), rules, record)
		}
		if visit != nil {
			if err := visit(i, before, r.state); err != nil {
				return nil, err
			}
		}
	}
	if err := r.checkResult(record); err != nil {
		return nil, underRules(err, rules, record)
	}
	return r.state, nil
}

// underRules adds to an error that the rules have changed, if they have.
func underRules(err error, rules *Rules, record *Record) error {
	if record.RulesVersion == rules.Version {
		return err
	}
	return fmt.Errorf("%w (it was played under version %d of the rules, and this is version %d)",
		err, record.RulesVersion, rules.Version)
}

// reopen returns a referee that stands before the first entry that the rules can check.
func reopen(rules *Rules, record *Record) (*Referee, error) {
	game, err := record.Game(rules)
	if err != nil {
		return nil, err
	}
	r := &Referee{
		game: game, state: game.Scenario.Start(), maxSteps: game.Scenario.Info().MaxSteps,
		recording: true, tabletop: record.Tabletop,
	}
	r.dice, err = record.Dice.derive()
	if err != nil {
		return nil, err
	}
	if record.Dice != nil {
		r.trusted = record.Dice.From
		if r.trusted < 0 || r.trusted > len(record.Entries) {
			return nil, fmt.Errorf("the seed cannot take over after step %d", r.trusted)
		}
	}
	if n := record.Unchecked(); n > 0 {
		err = r.skip(record.Entries[:n])
	}
	return r, err
}

func (r *Referee) checkResult(record *Record) error {
	switch over := r.Seat() == Nobody; {
	case record.Result == nil && over:
		return errors.New("the game is over, but the record has no result")
	case record.Result != nil && !over:
		return errors.New("the record has a result, but the game is not over")
	case over && *record.Result != r.Result():
		return fmt.Errorf("the recorded result is %v (%q), but the rules give %v (%q)",
			record.Result.Scores, record.Result.Reason, r.Result().Scores, r.Result().Reason)
	}
	return nil
}

// derive returns the dice that the origin describes, or nil if there is none.
func (o *DiceOrigin) derive() (Dice, error) {
	switch {
	case o == nil:
		return nil, nil
	case o.Generator != diceGenerator:
		return nil, fmt.Errorf("the dice come from an unknown generator, %q", o.Generator)
	case o.Commitment != o.Seed.Commitment():
		return nil, errors.New("the dice's seed does not match its commitment")
	}
	return &seededDice{Dice: RandomDice(o.Seed.Rand())}, nil
}

// repeat plays one recorded entry, and compares what happens with what it says.
func (r *Referee) repeat(entry Entry) error {
	switch {
	case entry.Type != ActionEntry || r.Seat() == Nobody:
	case entry.Seat != r.Seat():
		return fmt.Errorf("it is recorded for seat %d, but seat %d is to decide", entry.Seat, r.Seat())
	case entry.Private != isPrivate(r.state):
		return errors.New("the record and the rules disagree on whether it is private")
	}
	if err := r.retake(entry); err != nil {
		return err
	}
	if !sameEvents(entry.Events, r.entries[len(r.entries)-1].Events) {
		return errors.New("the recorded events are not what the rules give")
	}
	return nil
}

// retake plays a recorded entry again, checks its dice, and records it afresh.
func (r *Referee) retake(entry Entry) error {
	if r.Seat() == Nobody {
		return errOver
	}
	if err := entry.check(r.tabletop); err != nil {
		return err
	}
	dice := &repeatedDice{FixedDice{Rolls: entry.Dice}, entry.Typed, r.dice}
	if len(r.entries) < r.trusted {
		dice.seeded = nil
	}
	var err error
	switch entry.Type {
	case ForfeitEntry:
		r.Forfeit(entry.Seat, entry.Forfeit)
	case ActionEntry:
		err = r.play(entry.Action, dice)
	default:
		err = r.amend(entry)
	}
	if err != nil {
		return fmt.Errorf("%q is refused: %w", entry.Action, err)
	}
	if err := dice.Err(); err != nil {
		return err
	}
	fresh := &r.entries[len(r.entries)-1]
	fresh.Typed = entry.Typed
	if !slices.Equal(fresh.Dice, entry.Dice) {
		return fmt.Errorf("the recorded dice are %v, but the seed gives %v", entry.Dice, fresh.Dice)
	}
	return nil
}

// check finds what is wrong with an entry under any rules.
func (e *Entry) check(tabletop bool) error {
	seated := e.Seat == 0 || e.Seat == 1
	switch {
	case e.Type == ForfeitEntry && (e.Forfeit == nil || !seated || e.Action != "" || len(e.Dice)+len(e.Events) > 0):
		return errors.New("a forfeit has a seat and a fault, and nothing else")
	case !seated:
		return fmt.Errorf("there is no seat %d", e.Seat)
	case !tabletop && (e.Typed != nil || e.Type == CorrectionEntry):
		return errors.New("only a game that is marked as tabletop may have typed dice or corrections")
	case e.Typed != nil && len(e.Typed) != len(e.Dice):
		return fmt.Errorf("it has %d dice, but says of %d whether they were typed", len(e.Dice), len(e.Typed))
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
