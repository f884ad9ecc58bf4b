package env

import "fmt"

// An Event is one thing that a step did: a roll, a move, a loss.
type Event struct {
	// Kind is a short fixed word that programs can rely on, such as "save".
	// The kind "action" is kept for [Referee.News].
	Kind string `json:"kind"`
	// Text tells it in plain words, with rolls and modifiers.
	Text string `json:"text"`
	// Data holds what a program needs beyond the action's text and dice.
	Data map[string]any `json:"data,omitempty"`
	// Only, if set, is the one seat that learns of the event.
	Only *Seat `json:"only,omitempty"`
}

// SeenBy reports whether a seat is in the event's audience.
func (e Event) SeenBy(seat Seat) bool { return e.Only == nil || *e.Only == seat }

// A Log collects the events of a step. Search passes a nil log, so a game tests
// for that before it spends anything on an event.
type Log struct {
	Events []Event
	// Harm holds the losses in a [Mustered] game. Records do not keep it.
	Harm []Harm
}

// Add appends an event.
func (l *Log) Add(e Event) { l.Events = append(l.Events, e) }

// Tell appends an event that both seats see, whose text is formatted as by fmt.Sprintf.
func (l *Log) Tell(kind string, data map[string]any, format string, args ...any) {
	l.Add(Event{Kind: kind, Text: fmt.Sprintf(format, args...), Data: data})
}
