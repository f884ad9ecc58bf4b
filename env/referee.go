package env

import (
	"fmt"
	"slices"
)

// StepLimit is the [Result.Reason] of the draw that ends a game at [Info.MaxSteps].
const StepLimit = "step limit"

// A Referee runs one real game. It holds the true state and the dice, hands out
// views, takes the steps that leave no choice, and writes the record. It is not
// safe for concurrent use.
type Referee struct {
	game      Game
	deal      Deal
	state     State
	view      State
	dice      Dice
	maxSteps  int
	steps     int
	decisions int
	// stopped is the result of a game that ended outside its rules.
	stopped *Result
	// trace follows the steps and rolls of a game that is not recorded.
	trace Fingerprint

	recording bool
	entries   []Entry
	// trusted counts the entries whose dice are not from the seed: see [Record.Fork].
	trusted int
	// told counts, by seat, the entries that News has handed out.
	told [2]int

	tabletop bool
	// waiting is the step of a tabletop game that has not had all its dice.
	waiting *Entry
}

// Options are the settings of a [Referee] or an [Env]. The zero value is the fastest.
type Options struct {
	// Recording keeps every step, for [Referee.Record] and [Referee.News].
	// Without it, a step by menu entry does not allocate.
	Recording bool
}

// NewReferee sets a game up and plays on to its first decision.
func NewReferee(game Game, deal Deal, options Options) *Referee {
	r := setUp(game, deal, options.Recording)
	r.advance()
	return r
}

func setUp(game Game, deal Deal, recording bool) *Referee {
	setup := deal.Setup.Rand()
	game.Scenario = game.Scenario.Draw(setup)
	info := game.Scenario.Info()
	r := &Referee{
		game: game, deal: deal, state: game.Scenario.Start(),
		maxSteps: info.MaxSteps, recording: recording,
	}
	r.dice = &tracedDice{deal.Dice.Rand(), &r.trace}
	if recording {
		r.dice = &seededDice{Dice: r.dice}
	}
	for r.steps < info.Opening && r.Seat() != Nobody {
		r.take(setup.IntN(r.state.Menu()))
	}
	return r
}

// Game returns the game with its scenario as drawn.
func (r *Referee) Game() Game { return r.game }

// Seat returns who decides next, or [Nobody] once the game is over.
func (r *Referee) Seat() Seat {
	if r.stopped != nil {
		return Nobody
	}
	return r.state.Seat()
}

// Result returns how the game ended. It is valid once Seat is [Nobody].
func (r *Referee) Result() Result {
	if r.stopped != nil {
		return *r.stopped
	}
	return r.state.Result()
}

// Decisions counts the steps so far in which a seat had a choice.
func (r *Referee) Decisions() int { return r.decisions }

// View returns a copy of the state without the other seat's secrets or, for
// [Nobody], without those of either. The next call reuses its memory.
func (r *Referee) View(seat Seat) State {
	r.view = r.state.Copy(r.view)
	switch {
	case !r.game.Rules.Secrets:
	case seat == Nobody:
		r.view.(Secretive).Hide(0)
		r.view.(Secretive).Hide(1)
	default:
		r.view.(Secretive).Hide(seat)
	}
	return r.view
}

var errOver = &Refusal{Reason: "the game is over"}

// ready returns a refusal unless the game waits for a decision.
func (r *Referee) ready() error {
	switch {
	case r.Seat() == Nobody:
		return errOver
	case r.waiting != nil:
		return &Refusal{Reason: "there are dice to roll first"}
	}
	return nil
}

// Step takes a menu entry for the deciding seat, and plays on to the next
// decision. On an error, a [*Refusal], it has changed nothing.
func (r *Referee) Step(entry int) error {
	if err := r.ready(); err != nil {
		return err
	}
	if n := r.state.Menu(); entry < 0 || entry >= n {
		return &Refusal{Reason: fmt.Sprintf("there is no entry %d in a menu of %d", entry, n)}
	}
	r.take(entry)
	r.decisions++
	r.advance()
	return nil
}

// Play is Step for any action text.
func (r *Referee) Play(action string) error {
	err := r.ready()
	switch {
	case err != nil:
	case r.tabletop:
		err = r.attempt(Entry{Action: action})
	default:
		err = r.play(action, r.dice)
	}
	if err != nil {
		return err
	}
	r.decisions++
	r.advance()
	return nil
}

// Forfeit ends a game that is still going as a loss for a seat, 0 or 1. A record needs the fault.
func (r *Referee) Forfeit(seat Seat, fault *Forfeit) {
	if r.Seat() == Nobody {
		return
	}
	result := forfeited(seat)
	r.stopped, r.waiting = &result, nil
	r.trace.mix(uint64(seat))
	if r.recording {
		r.entries = append(r.entries, Entry{Type: ForfeitEntry, Seat: seat, Forfeit: fault})
	}
}

func forfeited(seat Seat) Result { return Win(seat.Other(), "forfeit") }

// News returns the events that seat 0 or 1 may see and has not been handed yet. Each
// step that it may see comes first as an event of the kind "action", which has
// its dice unless one of its events is kept from the seat.
func (r *Referee) News(seat Seat) []Event {
	news := []Event{}
	for _, entry := range r.entries[r.told[seat]:] {
		if entry.Type == ActionEntry && (!entry.Private || entry.Seat == seat) {
			data := map[string]any{"seat": entry.Seat}
			if len(entry.Dice) > 0 && allSeenBy(seat, entry.Events) {
				data["dice"] = entry.Dice
			}
			news = append(news, Event{Kind: "action", Text: entry.Action, Data: data})
		}
		for _, event := range entry.Events {
			if event.SeenBy(seat) {
				news = append(news, event)
			}
		}
	}
	r.told[seat] = len(r.entries)
	return news
}

func allSeenBy(seat Seat, events []Event) bool {
	return !slices.ContainsFunc(events, func(e Event) bool { return !e.SeenBy(seat) })
}

// Record returns the game so far, with both seats' secrets and the dice's seed.
// It needs [Options.Recording]. [Resume] goes on from it.
func (r *Referee) Record(players [2]string) (*Record, error) {
	if !r.recording {
		return nil, fmt.Errorf("this game of %s is not recorded", r.game.Name)
	}
	scenario, err := r.game.Scenario.MarshalJSON()
	if err != nil {
		return nil, fmt.Errorf("recording the scenario: %w", err)
	}
	record := &Record{
		Format: recordFormat, Version: recordVersion,
		Rules: r.game.Rules.Name, RulesVersion: r.game.Rules.Version,
		Scenario: scenario, Players: players,
		Dice:     originOf(r.deal.Dice, r.trusted),
		Tabletop: r.tabletop, Entries: slices.Clip(r.entries), Waiting: r.waiting,
	}
	if r.Seat() == Nobody {
		record.Result = new(r.Result())
		return record, nil
	}
	record.Position, err = r.position()
	if err != nil {
		return nil, fmt.Errorf("recording the position: %w", err)
	}
	return record, nil
}

// advance takes the steps that leave no choice.
func (r *Referee) advance() {
	for r.Seat() != Nobody && r.waiting == nil && r.state.Menu() == 1 {
		r.take(0)
	}
}

func (r *Referee) take(entry int) {
	switch {
	case r.tabletop:
		if err := r.attempt(Entry{Action: r.state.Text(entry)}); err != nil {
			panic(fmt.Sprintf("%s refuses an entry of its own menu: %v", r.game.Name, err))
		}
	case r.recording:
		_ = r.record(r.state.Text(entry), r.dice, func(dice Dice, log *Log) error {
			r.state.Step(entry, dice, log)
			return nil
		})
	default:
		r.trace.mix(uint64(entry))
		r.state.Step(entry, r.dice, nil)
		r.count()
	}
}

func (r *Referee) play(action string, dice Dice) error {
	return r.record(action, dice, func(dice Dice, log *Log) error { return r.state.Play(action, dice, log) })
}

// record runs a step. Unless it is refused, it is counted and, when recording, made an entry.
func (r *Referee) record(action string, dice Dice, step func(Dice, *Log) error) error {
	if r.recording {
		entry := Entry{Type: ActionEntry, Seat: r.state.Seat(), Action: action, Private: isPrivate(r.state)}
		noted, log := &notedDice{Dice: dice}, new(Log)
		if err := step(noted, log); err != nil {
			return err
		}
		entry.Dice, entry.Events = noted.rolls, log.Events
		r.entries = append(r.entries, entry)
	} else {
		if err := step(dice, nil); err != nil {
			return err
		}
		r.trace.mixText(action)
	}
	r.count()
	return nil
}

func isPrivate(state State) bool {
	secretive, ok := state.(Secretive)
	return ok && secretive.Private()
}

// count notes a step, and truncates the game at the scenario's limit.
func (r *Referee) count() {
	r.steps++
	if r.steps >= r.maxSteps && r.state.Seat() != Nobody {
		r.stopped = new(Win(Nobody, StepLimit))
	}
}
