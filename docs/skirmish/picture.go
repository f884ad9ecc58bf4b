package main

import (
	"fmt"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

var terrainLooks = []scene.Kind{
	{Name: "wood", Style: "wood", About: "cover, and blocks sight beyond it"},
	{Name: "building", Style: "building", About: "impassable, and blocks sight"},
}

// Scene draws the position.
func (s *state) Scene(viewer env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.At(tableSize), Unit: `"`, Flipped: viewer == 1, Ground: scene.Terrain(s.ground, terrainLooks),
		Marks: []scene.Shape{scene.Disc(scene.Objective, s.ground.Table.Centre(), objectiveRadius)},
		Turn:  s.round, Clock: fmt.Sprintf("Round %d of %d", s.round, s.scenario.Rounds),
	}
	for seat, score := range s.scores() {
		army := s.scenario.Armies.Of(env.Seat(seat))
		sc.Sides[seat] = scene.Side{
			Name: phrase.SideNames[seat], Army: army.Name, Figures: scene.Figures("Score", score),
		}
	}
	var ready []string
	for i, f := range s.fighters {
		card := scene.Card{
			ID: strconv.Itoa(i + 1), Seat: f.seat, Title: s.label(i), Tag: s.label(i), Model: "rifleman",
			Status: phrase.Count(f.left, "wound") + " left", Strength: scene.Share(f.left, f.Wounds),
			Profiles: []scene.Profile{{Figures: scene.Figures("Move", f.Move, "Range", f.Range, "Dice", f.Dice)}},
		}
		if f.left > 0 {
			card.At, sc.Pieces = new(scene.At(f.at)), append(sc.Pieces, s.piece(i, f.at))
		}
		if s.mayAct(i) {
			ready = append(ready, card.ID)
		}
		sc.Cards = append(sc.Cards, card)
	}
	if len(ready) > 0 {
		sc.Decision = &scene.Decision{
			Prompt: "Move a fighter if you wish, then shoot or hold.", Ready: ready, Focus: ready[0],
		}
	}
	return sc
}

func (s *state) piece(i int, at table.Point) scene.Piece {
	id, seat := strconv.Itoa(i+1), s.fighters[i].seat
	return scene.Piece{
		ID: id, Card: id, Seat: seat, Model: "rifleman",
		At: scene.At(at), Facing: float64(90 + 180*seat), Width: scene.Span(2 * baseRadius),
	}
}

// Sketch turns a drag into a move, and a click on an enemy into a shot.
func (s *state) Sketch(g scene.Gesture) (k scene.Sketch) {
	i := s.named(g.Card)
	if i == nobody || !g.Deciding || !s.mayAct(i) {
		return k
	}
	f, a := &s.fighters[i], action{fighter: i, target: nobody}
	k.Button("Hold", "%v", a)
	if !f.moved {
		k.Offer("move", "Move", scene.Drag, "", "Drag the fighter, or click an enemy to shoot.")
		k.Draw(scene.Disc(scene.Reach, f.at, terrain.Length(f.Move)))
	}
	k.Offer("shoot", "Shoot", scene.Pick, "", "Click the enemy to shoot at.")
	for j, other := range s.fighters {
		if other.seat != f.seat {
			k.Targets = append(k.Targets, strconv.Itoa(j+1))
		}
	}
	eye, tool := f.at, k.Take(g.Tool)
	if mark, marked := g.Mark(scene.Main); s.named(mark.On) != nobody {
		a.target = s.named(mark.On)
		k.Action = a.String()
	} else if marked && tool == "move" {
		a.moves, a.to, eye = true, mark.At.Table(), s.ground.Table.Clamp(mark.At.Table())
		k.Action, k.Ghosts = a.String(), []scene.Piece{s.piece(i, a.to)}
	}
	k.DrawUnder(scene.Seen(eye, s.ground.Table, func(p table.Point) bool { return s.ground.Sees(eye, p, blocksSight) }))
	return k
}

// Trace tells and draws a legal action.
func (s *state) Trace(text string) scene.Trace {
	a, _ := s.read(text)
	f, t := &s.fighters[a.fighter], scene.Trace{Card: strconv.Itoa(a.fighter + 1), Words: s.label(a.fighter) + " holds"}
	if a.moves {
		t.Words = fmt.Sprintf(`%s moves %.1f" to %v`, s.label(a.fighter), f.at.Dist(a.to).Inches(), a.to)
		t.Ghosts = []scene.Piece{s.piece(a.fighter, a.to)}
		t.Draw(scene.Route(scene.Path, f.at, a.to).Of(f.seat))
	} else if a.target != nobody {
		t.Words = s.label(a.fighter) + " shoots at " + s.label(a.target)
		t.Draw(scene.Route(scene.Shot, f.at, s.fighters[a.target].at))
		t.Note(true, "Each die wounds on %d+", s.need(f, f.at, &s.fighters[a.target]))
	}
	return t
}
