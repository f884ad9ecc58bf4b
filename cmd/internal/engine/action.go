package engine

import (
	"encoding/json"
	"strconv"

	"github.com/sandtable/sandtable/env"
)

// An action is, in JSON, a number for a menu entry or a string for a text.
type action env.Action

func (a action) MarshalJSON() ([]byte, error) {
	if a.Text != nil {
		return json.Marshal(a.Text)
	}
	return json.Marshal(a.Entry)
}

func (a *action) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &a.Text)
	}
	a.Entry, _ = strconv.Atoi(string(text)) // A number out of range comes back as one that no menu has.
	return nil
}

// A sentAction is an action or, as an object in JSON, an order.
type sentAction struct {
	plain action
	order *order
}

func (a *sentAction) UnmarshalJSON(text []byte) error {
	if text[0] == '{' {
		return json.Unmarshal(text, &a.order)
	}
	return a.plain.UnmarshalJSON(text)
}

// resolve returns the action that a seat has sent. Where the episode is over, any will do.
func (e *episode) resolve(sent sentAction, seat env.Seat) (action, error) {
	if sent.order == nil || e.referee.Seat() != seat || seat == e.seat && e.now.Done() {
		return sent.plain, nil
	}
	return e.format.action(e.referee.View(seat), sent.order)
}

// resolve returns the action that the deciding seat has sent. Where the game is over, any will do.
func (w *sampledState) resolve(sent sentAction) (action, error) {
	if sent.order == nil || w.result() != nil {
		return sent.plain, nil
	}
	return w.format.action(w.view(), sent.order)
}
