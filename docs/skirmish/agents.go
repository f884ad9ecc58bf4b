package main

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// maxMenu has room for a hold, a shot at each of eight enemies, and eight moves.
const maxMenu = 17

// Menu offers the choices of the first fighter that may act. Action text may name any other.
func (s *state) Menu() int {
	for i := 0; i < len(s.fighters) && len(s.menu) == 0; i++ {
		f, middle := &s.fighters[i], s.ground.Table.Centre()
		s.offer(action{fighter: i, target: nobody})
		for target := range s.fighters {
			s.offer(action{fighter: i, target: target})
		}
		stride := terrain.Length(f.Move) - table.Inch/10
		for turn := table.Angle(0); turn < 360; turn += 45 {
			to := f.at.Add((table.Bearing(f.at, middle) + turn).Step(stride))
			s.offer(action{fighter: i, target: nobody, moves: true, to: to.Snap(table.Inch / 10)})
		}
	}
	return len(s.menu)
}

func (s *state) offer(a action) {
	if s.check(a) == nil && !slices.Contains(s.menu, a) {
		s.menu = append(s.menu, a)
	}
}

func (s *state) Text(entry int) string {
	s.Menu()
	return s.menu[entry].String()
}

func (s *state) Step(entry int, dice env.Dice, log *env.Log) {
	s.Menu()
	s.resolve(s.menu[entry], dice, log)
}

// wounds returns the wounds that a fighter's dice can expect to score on a target from a point.
func (s *state) wounds(f *fighter, from table.Point, target *fighter) float32 {
	need := s.need(f, from, target)
	return feature.Flag(need > 0) * float32(f.Dice*(7-need)) / 6
}

func (s *state) Odds(text string) []env.Odds {
	a, err := s.read(text)
	if err != nil || a.target == nobody {
		return nil
	}
	f := &s.fighters[a.fighter]
	return []env.Odds{{Label: "expected wounds", Value: float64(s.wounds(f, f.at, &s.fighters[a.target]))}}
}

// A field's name is its feature's, and the command features prints its tag.
type globalRow struct {
	late     float32 `about:"The share of the rounds that have begun."`
	lead     float32 `about:"The lead in points, over 6."`
	leadLate float32 `about:"lead times late."`
}

type fighterRow struct {
	side       float32 `about:"1 for an own fighter, and -1 for an enemy."`
	x          float32 `about:"Its place across the table, from -1 to 1."`
	y          float32 `about:"Its place up the table, from -1 at the own edge to 1."`
	woundsLeft float32 `about:"The wounds that it has left, over 3."`
	dice       float32 `about:"The dice of its shot, over 3."`
	acted      float32 `about:"1 if it has acted this round."`
}

type entryRow struct {
	moves     float32 `about:"1 for a move."`
	wounds    float32 `about:"The wounds that its shot is expected to score."`
	finishes  float32 `about:"Those, as a share of the wounds that the target has left."`
	bestShot  float32 `about:"The wounds of its best shot after the move."`
	exposure  float32 `about:"The wounds that all enemies could score on it there, over 3."`
	toMiddle  float32 `about:"Its distance from the objective, over 15 inches."`
	holdsLate float32 `about:"late, if it ends at the objective."`
}

func (s *state) Observe(obs *env.Observation) {
	obs.Reset()
	scores, late := s.scores(), float32(s.round)/float32(s.scenario.Rounds)
	lead := feature.Cap(float32(scores[s.seat]-scores[s.seat.Other()])/6, 2)
	obs.Globals = feature.Append(obs.Globals, &globalRow{late: late, lead: lead, leadLate: lead * late})
	for _, f := range s.fighters {
		x, y := feature.Place(f.at, tableSize)
		obs.Entities = feature.Append(obs.Entities, &fighterRow{
			side: feature.Side(f.seat, s.seat), x: x * feature.Side(s.seat, 0), y: y * feature.Side(s.seat, 0),
			woundsLeft: float32(f.left) / 3, dice: float32(f.Dice) / 3, acted: feature.Flag(f.acted),
		})
	}
	s.Menu()
	for _, a := range s.menu {
		obs.Menu = feature.Append(obs.Menu, new(s.describe(a, late)))
		obs.Links = append(obs.Links, env.Link{Actor: int32(a.fighter), Target: int32(a.target)})
	}
}

// describe says what an action does, and how it leaves its fighter.
func (s *state) describe(a action, late float32) (row entryRow) {
	after, middle := s.fighters[a.fighter], s.ground.Table.Centre()
	if a.moves {
		row.moves, after.at = 1, a.to
	} else if a.target != nobody {
		row.wounds = s.wounds(&after, after.at, &s.fighters[a.target])
		row.finishes = row.wounds / float32(s.fighters[a.target].left)
	}
	for i := range s.fighters {
		other := &s.fighters[i]
		row.bestShot = max(row.bestShot, row.moves*s.wounds(&after, after.at, other))
		row.exposure += feature.Flag(other.left > 0) * s.wounds(other, other.at, &after) / 3
	}
	row.toMiddle = feature.Distance(after.at, middle) / 15
	row.holdsLate = feature.Flag(after.at.Within(middle, objectiveRadius)) * late
	return row
}

// View is the position for outside bots.
func (s *state) View() any {
	view := []map[string]any{}
	for _, f := range s.fighters {
		view = append(view, map[string]any{"at": f.at, "wounds": f.left, "moved": f.moved, "acted": f.acted})
	}
	return map[string]any{"round": s.round, "seat": s.seat, "fighters": view}
}
