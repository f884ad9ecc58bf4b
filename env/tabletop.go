package env

import (
	"errors"
	"fmt"
	"slices"
)

// NewTabletop returns the recording referee of a game on a real table. It rolls
// nothing unasked: a step that needs dice, forced or not, is held back as a
// [Throw] until [Referee.Roll] has given them all.
func NewTabletop(game Game, deal Deal) *Referee {
	r := setUp(game, deal, true)
	r.tabletop = true
	r.advance()
	return r
}

// A Throw is a roll that a tabletop game waits for.
type Throw struct {
	// Step is the step that rolls it, with its dice and events so far.
	Step Entry
	// Label says what the dice are for.
	Label string
	Sides int
	// Count is how many such dice to roll now. What they show may call for more.
	Count int
}

// countingTrials is how often a throw is tried, to learn how many dice it takes whatever they show.
const countingTrials = 24

// Throw returns the roll that the game waits for, or nil. While there is one,
// views show the position before its step, and no decision is taken.
func (r *Referee) Throw() *Throw {
	if r.waiting == nil {
		return nil
	}
	standIns := RandomDice(Seed{}.Rand())
	throw, _ := r.rehearse(*r.waiting, standIns)
	for range countingTrials {
		again, _ := r.rehearse(*r.waiting, standIns)
		throw.Count = min(throw.Count, again.Count)
	}
	// Where misses are rolled again, the fewest dice are all hits, which chance seldom gives.
	for _, face := range [...]int{1, throw.Sides} {
		again, _ := r.rehearse(*r.waiting, &streak{Dice: standIns, face: face, left: throw.Count})
		throw.Count = min(throw.Count, again.Count)
	}
	return throw
}

// A streak is dice whose first few show one face.
type streak struct {
	Dice
	face, left int
}

func (d *streak) Roll(sides int, label string) int {
	if d.left == 0 {
		return d.Dice.Roll(sides, label)
	}
	d.left--
	return min(d.face, sides)
}

// Roll gives the waiting [Throw] some or all of its dice as they fell on the
// table or, with none, leaves it to the seed. The game then plays on to the next
// throw or decision. A refusal changes nothing.
func (r *Referee) Roll(faces ...int) error {
	if r.waiting == nil {
		return &Refusal{Reason: "there are no dice to roll"}
	}
	step, wanted := *r.waiting, r.nextThrow(*r.waiting)
	if step.Typed == nil {
		step.Typed = make([]bool, len(step.Dice))
	}
	for i := 0; i < len(faces) || len(faces) == 0 && wanted.like(r.nextThrow(step)); i++ {
		var face int
		switch {
		case len(faces) == 0:
			face = r.dice.Roll(wanted.Sides, wanted.Label)
		case !wanted.like(r.nextThrow(step)):
			return &Refusal{Reason: fmt.Sprintf("%d dice are given, but this roll takes only %d", len(faces), i)}
		case faces[i] < 1 || faces[i] > wanted.Sides:
			return &Refusal{Reason: fmt.Sprintf("a D%d cannot show %d", wanted.Sides, faces[i])}
		default:
			face = faces[i]
		}
		step.Dice, step.Typed = append(slices.Clip(step.Dice), face), append(slices.Clip(step.Typed), len(faces) > 0)
	}
	err := r.attempt(step)
	r.advance()
	return err
}

// TakeBack undoes the last roll that was typed, and all that has happened since,
// so that the game waits for that roll again.
func (r *Referee) TakeBack() error {
	record, err := r.Record([2]string{})
	if err != nil {
		return err
	}
	steps := record.Entries
	if r.waiting != nil {
		steps = append(steps, *r.waiting)
	}
	for i := len(steps) - 1; i >= max(record.Unchecked(), r.trusted); i-- {
		if slices.Contains(steps[i].Typed, true) {
			return r.rollAgain(record.Cut(i), steps[i])
		}
	}
	return &Refusal{Reason: "no typed roll is left to take back"}
}

// rollAgain goes back to the end of a record, and on to the last typed roll of the next step.
func (r *Referee) rollAgain(record *Record, step Entry) error {
	back, err := retrace(r.game.Rules, record)
	if err != nil {
		return err
	}
	n := len(step.Dice) - 1
	for !step.Typed[n] {
		n--
	}
	mistyped := back.nextThrow(step.upTo(n))
	for n > 0 && step.Typed[n-1] && mistyped.like(back.nextThrow(step.upTo(n-1))) {
		n--
	}
	if err := back.await(step.upTo(n)); err != nil {
		return err
	}
	back.game, back.deal = r.game, r.deal
	back.told = [2]int{min(r.told[0], len(back.entries)), min(r.told[1], len(back.entries))}
	*r = *back
	return nil
}

// upTo returns a step with only its first dice.
func (e *Entry) upTo(dice int) Entry {
	step := Entry{Action: e.Action, Dice: e.Dice[:dice]}
	if e.Typed != nil {
		step.Typed = e.Typed[:dice]
	}
	return step
}

// Correct has a [Corrector] match a tabletop game to its real table. A refusal changes nothing.
func (r *Referee) Correct(correction string) error {
	if !r.tabletop {
		return &Refusal{Reason: "only a tabletop game can be corrected"}
	}
	if err := r.ready(); err != nil {
		return err
	}
	if err := r.amend(Entry{Type: CorrectionEntry, Action: correction}); err != nil {
		return err
	}
	r.advance()
	return nil
}

// amend applies and records an entry that is no step.
func (r *Referee) amend(entry Entry) error {
	entry, log := Entry{Type: entry.Type, Seat: r.Seat(), Action: entry.Action}, new(Log)
	if err := entry.Apply(r.state, nil, log); err != nil {
		return err
	}
	entry.Events = log.Events
	r.entries = append(r.entries, entry)
	return nil
}

// attempt takes a step if it has all its dice, and otherwise leaves it waiting.
func (r *Referee) attempt(step Entry) error {
	if !slices.Contains(step.Typed, true) {
		step.Typed = nil
	}
	throw, err := r.rehearse(step, RandomDice(Seed{}.Rand()))
	switch {
	case err != nil:
		return err
	case throw != nil:
		r.waiting = &throw.Step
		return nil
	}
	r.waiting = nil
	if err := r.play(step.Action, &FixedDice{Rolls: step.Dice}); err != nil {
		return err
	}
	r.entries[len(r.entries)-1].Typed = step.Typed
	return nil
}

// await takes up a recorded step that was waiting, and draws its seeded dice again.
func (r *Referee) await(step Entry) error {
	if !r.tabletop || r.Seat() == Nobody || step.check(true) != nil {
		return errors.New("no step can be waiting")
	}
	for i, face := range step.Dice {
		throw := r.nextThrow(step.upTo(i))
		if throw == nil || face < 1 || face > throw.Sides ||
			(step.Typed == nil || !step.Typed[i]) && r.dice.Roll(throw.Sides, throw.Label) != face {
			return errors.New("the waiting step does not roll its recorded dice")
		}
	}
	if r.state.Menu() > 1 {
		r.decisions++
	}
	return r.attempt(step)
}

// nextThrow returns the roll that a step lacks, or nil if it lacks none or is refused.
func (r *Referee) nextThrow(step Entry) *Throw {
	throw, _ := r.rehearse(step, RandomDice(Seed{}.Rand()))
	return throw
}

// like reports whether another throw is more of the same dice.
func (t *Throw) like(o *Throw) bool { return o != nil && o.Label == t.Label && o.Sides == t.Sides }

// rehearse plays a step on a copy, and returns the first roll that it lacks, if any.
func (r *Referee) rehearse(step Entry, standIns Dice) (*Throw, error) {
	dice := &rehearsal{given: step.Dice, standIns: standIns}
	err := r.state.Copy(nil).Play(step.Action, dice, &dice.log)
	if t := dice.lacking; t != nil {
		t.Step = Entry{
			Type: ActionEntry, Seat: r.state.Seat(), Action: step.Action, Private: isPrivate(r.state),
			Dice: step.Dice, Typed: step.Typed, Events: t.Step.Events,
		}
	}
	return dice.lacking, err
}

// A rehearsal is dice that run out, and then note what is asked for next.
type rehearsal struct {
	given    []int
	standIns Dice
	log      Log
	lacking  *Throw
	// past is set once the step has gone on from the lacking roll to another.
	past bool
}

func (d *rehearsal) Roll(sides int, label string) int {
	if len(d.given) > 0 {
		face := d.given[0]
		d.given = d.given[1:]
		return face
	}
	if d.lacking == nil {
		d.lacking = &Throw{Step: Entry{Events: slices.Clone(d.log.Events)}, Label: label, Sides: sides}
	}
	if d.past = d.past || !d.lacking.like(&Throw{Label: label, Sides: sides}); !d.past {
		d.lacking.Count++
	}
	return d.standIns.Roll(sides, label)
}
