package envtest_test

import (
	"encoding/json"
	"errors"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Bluff also has every optional interface, and for their sake a marker that does nothing.

type position struct {
	Version                              int `json:"version"`
	Steps, Number, Decoy, Points, Marker int
}

func (s *round) Position() (json.RawMessage, error) {
	p := position{1, s.steps, s.number, s.decoy, s.points[0], s.marker}
	if s.is("position forgets the decoy") {
		p.Decoy = 0
	}
	return json.Marshal(p)
}

func (s *round) Restore(text json.RawMessage) error {
	var p position
	err := json.Unmarshal(text, &p)
	switch {
	case err != nil && s.is("refused position changes"):
		s.points[0]++
		return err
	case err != nil || p.Version < 1 || p.Version > 1 && !s.is("restores any version"):
		return errors.New("no position")
	case p.Marker < 0 || p.Marker > 9 && !s.is("restores a damaged position"):
		return errors.New("the marker is off the table")
	}
	s.steps, s.number, s.decoy, s.points[0], s.marker = max(p.Steps, 0), p.Number, p.Decoy, p.Points, p.Marker
	_ = make([]int, 10)[s.marker]
	s.restored = true
	return nil
}

func (s *round) Scene(env.Seat) scene.Scene {
	return scene.Scene{Pieces: []scene.Piece{{ID: "marker", At: scene.Point{float64(s.marker), 0}}}}
}
func (s *round) Sketch(scene.Gesture) scene.Sketch { return scene.Sketch{} }
func (s *round) Trace(string) scene.Trace          { return scene.Trace{} }

func (s *round) Correct(text string, _ *env.Log) error {
	c, err := notation.ReadCorrection(text)
	switch x := int(c.At.X / table.Inch); {
	case err != nil && s.is("corrects anything"):
		return nil
	case err != nil:
		return err
	case x >= 0 && x <= 9:
		s.marker = x
		return nil
	case s.is("refused correction changes"):
		s.marker = 9
	}
	return &env.Refusal{Reason: "that is off the table"}
}

func (s *round) Reasons(int) []string {
	switch {
	case s.is("reasons leak"):
		return []string{"it is " + strconv.Itoa(s.number)}
	case s.is("empty reason"):
		return []string{""}
	}
	return []string{"a hunch"}
}

func (s *round) Units() []env.Unit {
	if s.is("units change places") && s.steps > 4 {
		return []env.Unit{{Seat: 1, Name: "guesser"}, {Name: "hider"}}
	}
	return []env.Unit{{Name: "hider"}, {Seat: 1, Name: "guesser"}}
}

// harm wears the hider down, by the same share in each round.
func (s *round) harm() env.Harm {
	switch s.fault {
	case "stray harm":
		return env.Harm{By: 1, On: 2, Share: 0.01}
	case "too much harm":
		return env.Harm{By: 1, Share: 0.6}
	}
	return env.Harm{By: 1, Share: 0.01}
}
