package env

import (
	"fmt"
	"slices"
)

// Truncated is the reason of the draw that ends a game at [Info.MaxSteps].
const Truncated = "step limit"

// A Referee runs one real game. It holds the true state and the dice, hands out
// views, takes the steps that leave no choice, and writes the record.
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

	recording bool
	entries   []Entry
	// told counts, by seat, the entries that News has handed out.
	told [2]int
}

// NewReferee sets a game up and plays on to its first decision. Without
// recording it has no record and no news, and its steps do not allocate.
func NewReferee(game Game, deal Deal, recording bool) *Referee {
	setup := deal.Setup.Rand()
	game.Scenario = game.Scenario.Draw(setup)
	info := game.Scenario.Info()
	r := &Referee{
		game: game, deal: deal, state: game.Scenario.Start(), dice: RandomDice(deal.Dice.Rand()),
		maxSteps: info.MaxSteps, recording: recording,
	}
	for r.steps < info.Opening && r.Seat() != Nobody {
		r.take(setup.IntN(r.state.Menu()))
	}
	r.advance()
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

// View returns a copy of the state without the other seat's secrets. The next
// call reuses its memory.
func (r *Referee) View(seat Seat) State {
	r.view = r.state.Copy(r.view)
	if r.game.Rules.Secrets {
		r.view.(Secretive).Hide(seat)
	}
	return r.view
}

var errOver = &Refusal{Reason: "the game is over"}

// Step takes a menu entry for the deciding seat, and plays on to the next decision.
func (r *Referee) Step(entry int) error {
	if r.Seat() == Nobody {
		return errOver
	}
	if n := r.state.Menu(); entry < 0 || entry >= n {
		return &Refusal{Reason: fmt.Sprintf("there is no entry %d in a menu of %d", entry, n)}
	}
	r.take(entry)
	r.decisions++
	r.advance()
	return nil
}

// Play is Step for any action text. A refusal changes nothing.
func (r *Referee) Play(action string) error {
	if r.Seat() == Nobody {
		return errOver
	}
	err := r.record(action, func(dice Dice, log *Log) error { return r.state.Play(action, dice, log) })
	if err != nil {
		return err
	}
	r.count()
	r.decisions++
	r.advance()
	return nil
}

// Forfeit ends a game that is still going as a loss for a seat.
func (r *Referee) Forfeit(seat Seat, fault *Forfeit) {
	if r.Seat() == Nobody {
		return
	}
	result := forfeited(seat)
	r.stopped = &result
	if r.recording {
		r.entries = append(r.entries, Entry{Type: ForfeitEntry, Seat: seat, Forfeit: fault})
	}
}

func forfeited(seat Seat) Result { return Win(seat.Other(), "forfeit") }

// News returns the events that a seat may see and has not been handed yet. Each
// step that it may see comes first as an event of the kind "action", which has
// its dice unless one of its events is kept from the seat.
func (r *Referee) News(seat Seat) []Event {
	news := []Event{}
	for _, entry := range r.entries[r.told[seat]:] {
		if entry.Type == ActionEntry && (!entry.Private || entry.Seat == seat) {
			data := map[string]any{"seat": entry.Seat}
			if len(entry.Dice) > 0 && !slices.ContainsFunc(entry.Events, func(e Event) bool { return !e.SeenBy(seat) }) {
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

// Record returns the game so far, with both seats' secrets and the dice's seed.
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
		Dice:    &DiceOrigin{Generator: diceGenerator, Seed: r.deal.Dice, Commitment: commitment(r.deal.Dice)},
		Entries: slices.Clip(r.entries),
	}
	if r.Seat() == Nobody {
		record.Result = new(r.Result())
	}
	return record, nil
}

// advance takes the steps that leave no choice.
func (r *Referee) advance() {
	for r.Seat() != Nobody && r.state.Menu() == 1 {
		r.take(0)
	}
}

func (r *Referee) take(entry int) {
	if r.recording {
		_ = r.record(r.state.Text(entry), func(dice Dice, log *Log) error {
			r.state.Step(entry, dice, log)
			return nil
		})
	} else {
		r.state.Step(entry, r.dice, nil)
	}
	r.count()
}

// record runs a step and, when recording, makes an entry of it unless it is refused.
func (r *Referee) record(action string, step func(Dice, *Log) error) error {
	if !r.recording {
		return step(r.dice, nil)
	}
	entry := Entry{Type: ActionEntry, Seat: r.state.Seat(), Action: action, Private: isPrivate(r.state)}
	dice, log := &notedDice{Dice: r.dice}, new(Log)
	if err := step(dice, log); err != nil {
		return err
	}
	entry.Dice, entry.Events = dice.rolls, log.Events
	r.entries = append(r.entries, entry)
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
		r.stopped = new(Win(Nobody, Truncated))
	}
}
