package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A deployment is a scenario's "setup" as the layout editor holds it.
type deployment struct {
	// Steps set the armies up by the rules.
	Steps []env.Step `json:"steps"`
	// Places then say where pieces really stand.
	Places []place `json:"places"`
}

// A place is what a correction says.
type place struct {
	Piece  string     `json:"piece"`
	At     [2]float64 `json:"at"`
	Facing int        `json:"facing"`
}

const placeFormat = "place %s %g,%g %d"

func (p place) String() string { return fmt.Sprintf(placeFormat, p.Piece, p.At[0], p.At[1], p.Facing) }

// deploymentOf takes the corrections that end a set-up for its places, the last for each piece.
func deploymentOf(steps []env.Step) deployment {
	d := deployment{Steps: append([]env.Step{}, steps...), Places: []place{}}
	for _, step := range slices.Backward(steps) {
		var p place
		if _, err := fmt.Sscanf(step.Correction, placeFormat, &p.Piece, &p.At[0], &p.At[1], &p.Facing); err != nil {
			break
		}
		if !slices.ContainsFunc(d.Places, func(later place) bool { return later.Piece == p.Piece }) {
			d.Places = slices.Insert(d.Places, 0, p)
		}
		d.Steps = d.Steps[:len(d.Steps)-1]
	}
	return d
}

// deploy returns a game with a set-up.
func (s *Server) deploy(game env.Game, d deployment) (env.Game, error) {
	if len(d.Steps) == 0 {
		return game, nil
	}
	var keys map[string]any
	if err := recode(game.Scenario, &keys); err != nil {
		return game, err
	}
	keys["setup"] = d.Steps
	game, err := s.loadKeys(keys, nil)
	if err != nil || len(d.Places) == 0 {
		return game, err
	}
	corrections, err := arrange(game.Scenario.Start(), d.Places)
	if err != nil {
		return game, err
	}
	for _, p := range corrections {
		d.Steps = append(d.Steps, env.Step{Correction: p.String()})
	}
	keys["setup"] = d.Steps
	return s.loadKeys(keys, nil)
}

// arrange corrects a state, and returns the places in an order that works: a
// piece may have to wait for another to make room, or be put aside for it.
func arrange(state env.State, places []place) (done []place, err error) {
	corrector, ok := state.(env.Corrector)
	if !ok {
		return nil, errors.New("this game takes no corrections")
	}
	table := measure(state)
	if len(places) > len(table.Pieces) {
		return nil, errors.New("more pieces are placed than are on the table")
	}
	take := func(p place) bool {
		err = corrector.Correct(p.String(), nil)
		if err == nil {
			done = append(done, p)
		}
		return err == nil
	}
	left, aside := slices.Clone(places), map[string]bool{}
	for len(left) > 0 {
		before := len(left)
		left = slices.DeleteFunc(left, take)
		if len(left) < before {
			continue
		}
		i := slices.IndexFunc(left, func(p place) bool { return !aside[p.Piece] })
		if i < 0 {
			return nil, err
		}
		aside[left[i].Piece] = true
		putAside(left[i], table.Size, places, take)
	}
	return done, nil
}

// putAside moves a piece to the first point that takes it, well away from where any is to stand.
func putAside(p place, size [2]float64, wanted []place, take func(place) bool) {
	// It tries so many points along each side, and keeps this share of the table clear.
	const points, clearance = 16, 0.125
	gap := clearance * max(size[0], size[1])
	for n := range points * points {
		p.At = [2]float64{float64(int(size[0])*(n%points)/points) + 0.5, float64(int(size[1])*(n/points)/points) + 0.5}
		near := func(w place) bool {
			return max(w.At[0]-p.At[0], p.At[0]-w.At[0], w.At[1]-p.At[1], p.At[1]-w.At[1]) < gap
		}
		if !slices.ContainsFunc(wanted, near) && take(p) {
			return
		}
	}
}

// scriptedSetUp has the script set up both armies of a plan, and returns the steps.
func (s *Server) scriptedSetUp(r *http.Request) (any, error) {
	_, game, err := s.readPlan(r)
	if err != nil {
		return nil, err
	}
	g := &liveGame{server: s, rules: game.Rules, save: save{Seats: [2]string{Person, Person}, Record: new(env.Record)}}
	err = g.seat(env.NewReferee(game, s.deal(), env.Options{Recording: true}))
	for err == nil && g.turn() == 0 && g.referee.Seat() != env.Nobody {
		err = g.decideByScript(r.Context())
		if err == nil {
			err = g.catchUp()
		}
	}
	if err != nil {
		return nil, err
	}
	return g.setUpSteps(r.Context(), gameRequest{})
}

// setUpSteps returns the steps of a game before its first turn, as a scenario's "setup" has them.
func (g *liveGame) setUpSteps(context.Context, gameRequest) (any, error) {
	if g.people() != [2]bool{true, true} {
		return nil, errors.New("an agent's set-up may hold secrets")
	}
	state, steps := g.referee.Game().Scenario.Start(), []env.Step{}
	for _, entry := range g.Record.Entries {
		if drawn := sceneOf(state); drawn == nil || drawn.Turn != 0 || entry.Type != env.ActionEntry {
			break
		}
		if err := entry.Apply(state, nil, nil); err != nil {
			return nil, err
		}
		steps = append(steps, env.Step{Action: entry.Action, Dice: entry.Dice})
	}
	return steps, nil
}
