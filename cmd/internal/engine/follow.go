package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A bot is sent its view as JSON, from which no game can build a state. So a
// world follows the bot's game instead, by playing the steps that the bot hears
// of. Where the other seat has secrets, it draws them until they bear a step
// out. Any such draw will do, since states that differ only in secrets give one view.

// maxGuesses bounds the draws for one step.
const maxGuesses = 100_000

// join starts a world that follows a bot's game, and replies with its id and layout.
func (s *server) join(name string, scenario json.RawMessage, seat env.Seat) (reply, error) {
	rules, err := s.catalogue.Rules(name)
	if err != nil {
		return reply{}, err
	}
	if seat != 0 && seat != 1 {
		return reply{}, fmt.Errorf("there is no seat %d", seat)
	}
	game := env.Game{Name: rules.Name, Rules: rules}
	if game.Scenario, err = rules.Load(env.Source{File: env.File{Name: "the bot's scenario", Text: scenario}}); err != nil {
		return reply{}, err
	}
	game.Scenario = game.Scenario.Draw(env.Seed{}.Rand())
	s.keep(&world{game: game, state: game.Scenario.Start(), viewer: seat, stepsLeft: game.Scenario.Info().MaxSteps})
	return reply{value: map[string]any{"id": s.lastWorld, "layout": layoutOf(game)}}, nil
}

// follow plays on through a bot's events, and checks that it arrives at the bot's view.
func (w *world) follow(ctx context.Context, news []env.Event, view json.RawMessage) error {
	rng := rand.New(&w.dice)
	for len(news) > 0 || w.unseenStep(w.state) {
		heard, fits := 0, false
		for guess := 0; !fits && guess < maxGuesses && ctx.Err() == nil; guess++ {
			heard, fits = w.guess(news, rng)
		}
		if !fits {
			return errors.New("the engine cannot follow the bot's events: it needs every request of the game, from its own release")
		}
		news = news[heard:]
	}
	reached, err := json.Marshal(w.viewOf(w.state).View())
	if err != nil {
		return err
	}
	var got, want any
	if err := errors.Join(json.Unmarshal(reached, &got), json.Unmarshal(view, &want)); err != nil {
		return err
	}
	if w.state.Seat() != w.viewer || !reflect.DeepEqual(got, want) {
		return errors.New("the bot's events do not lead to its view")
	}
	return nil
}

func (w *world) unseenStep(state env.State) bool {
	return w.game.Rules.Secrets && state.Seat() == w.viewer.Other() && state.(env.Secretive).Private()
}

// guess draws the secrets and any unseen steps, and plays the next step in the
// news. If that tells the same events, it keeps the state and returns their number.
func (w *world) guess(news []env.Event, rng *rand.Rand) (heard int, fits bool) {
	state, log := w.state.Copy(nil), new(env.Log)
	if w.game.Rules.Secrets {
		state.(env.Secretive).Hide(w.viewer)
		state.(env.Secretive).Sample(rng)
	}
	seen := func() []env.Event {
		log.Events = slices.DeleteFunc(log.Events, func(e env.Event) bool { return !e.SeenBy(w.viewer) })
		return log.Events
	}
	for w.unseenStep(state) {
		state.Step(rng.IntN(state.Menu()), env.RandomDice(rng), log)
	}
	if next := len(seen()); next < len(news) {
		step := news[next]
		log.Add(step)
		if step.Kind != "action" || state.Seat() == env.Nobody || state.Play(step.Text, diceOf(step, rng), log) != nil {
			return 0, false
		}
	}
	heard = len(seen())
	same := func(a, b env.Event) bool { return a.Kind == b.Kind && a.Text == b.Text }
	if heard > len(news) || !slices.EqualFunc(log.Events, news[:heard], same) {
		return 0, false
	}
	if heard < len(news) && news[heard].Kind != "action" && !w.unseenStep(state) {
		return 0, false
	}
	w.state = state
	return heard, true
}

// diceOf returns the dice that a step is said to have rolled, or a guess where they are secret.
func diceOf(step env.Event, rng *rand.Rand) env.Dice {
	rolls, told := step.Data["dice"].([]any)
	if !told {
		return env.RandomDice(rng)
	}
	dice := new(env.FixedDice)
	for _, roll := range rolls {
		number, _ := roll.(float64)
		dice.Rolls = append(dice.Rolls, int(number))
	}
	return dice
}
