package picture

import (
	"cmp"
	"encoding/json"
	"fmt"

	"git.sr.ht/~sbinet/gg"

	"github.com/sandtable/sandtable/env"
)

// A scene is the part of what a game sends to the page that a picture shows.
// Package env/internal/scene describes the fields.
type scene struct {
	Size          point
	Ground, Marks []shape
	Pieces        []piece
	Cards         []struct {
		Tag string
		At  *point
	}
	Sides [2]struct {
		Army    string
		Figures []struct{ Name, Value string }
	}
	Clock string
}

type point [2]float64

type shape struct {
	Style, Form string
	Points      []point
	Radius      float64
	Seat        env.Seat
}

type piece struct {
	Seat                       env.Seat
	At                         point
	Facing, Width, Depth, Hurt float64
}

// sceneOf returns nil for a game without scenes.
func sceneOf(view env.State, viewer env.Seat) (*scene, error) {
	game, ok := view.(interface{ Presenter() any })
	if !ok {
		return nil, nil
	}
	presenter, ok := game.Presenter().(interface {
		Scene(viewer env.Seat, deciding bool) any
	})
	if !ok {
		return nil, nil
	}
	text, err := json.Marshal(presenter.Scene(viewer, false))
	if err != nil {
		return nil, err
	}
	s := new(scene)
	return s, json.Unmarshal(text, s)
}

const (
	grass = "#c9cf9f"
	// heading is the height of the lines above the table.
	heading = 56
)

var (
	seatColours = map[env.Seat]string{0: "#2459a6", 1: "#b8352b"}
	// styleColours colours the usual kinds of terrain. Any other is grey.
	styleColours = map[string]string{
		"wood": "#4f7d45", "hedge": "#3d6536", "scrub": "#8aa05a", "field": "#d8c46a", "marsh": "#7fa896",
		"hill": "#b39b62", "rough": "#a08f6c", "road": "#d9ccb0", "fence": "#7d5c38", "building": "#8f5f4c",
		"water": "#6fa3c7", "river": "#6fa3c7", "pond": "#6fa3c7", "objective": "#d9a514",
	}
)

// drawScene draws the table with north at the top, whichever seat views it, so
// that it does not turn from one frame to the next.
func (c canvas) drawScene(s *scene) error {
	if err := c.setType(14); err != nil {
		return err
	}
	c.drawHeading(s)
	scale := min((width-2*margin)/s.Size[0], (height-heading-2*margin)/s.Size[1])
	c.Translate((width-scale*s.Size[0])/2, (height+heading+scale*s.Size[1])/2)
	c.Scale(scale, -scale)
	c.DrawRectangle(0, 0, s.Size[0], s.Size[1])
	c.paint(grass, ink)
	for _, shape := range append(s.Ground, s.Marks...) {
		c.drawShape(shape)
	}
	for _, piece := range s.Pieces {
		c.drawPiece(piece)
	}
	if err := c.setType(11); err != nil {
		return err
	}
	for _, card := range s.Cards {
		if card.At != nil {
			c.drawTag(card.Tag, *card.At)
		}
	}
	return nil
}

// drawTag names a unit, a little above it and within the picture.
func (c canvas) drawTag(tag string, at point) {
	x, y := c.TransformPoint(at[0], at[1])
	w, h := c.MeasureString(tag)
	x, y = min(max(x-w/2, 2), width-w-2), y-16
	c.Push()
	defer c.Pop()
	c.Identity()
	c.DrawRectangle(x-2, y-h+2, w+4, h)
	c.SetHexColor(paper + "c0")
	c.Fill()
	c.SetHexColor(ink)
	c.DrawString(tag, x, y)
}

func (c canvas) drawHeading(s *scene) {
	c.SetHexColor(ink)
	c.DrawString(s.Clock, margin, 22)
	for seat, side := range s.Sides {
		line := fmt.Appendf(nil, "Seat %d: %s", seat, side.Army)
		for _, figure := range side.Figures {
			line = fmt.Appendf(line, ", %s %s", figure.Name, figure.Value)
		}
		c.SetHexColor(seatColours[env.Seat(seat)])
		c.DrawString(string(line), margin, float64(40+18*seat))
	}
}

func (c canvas) drawShape(s shape) {
	for _, p := range s.Points {
		switch s.Form {
		case "circle":
			c.DrawCircle(p[0], p[1], s.Radius)
		case "squares":
			c.DrawRectangle(p[0]-0.5, p[1]-0.5, 1, 1)
		default:
			c.LineTo(p[0], p[1])
		}
	}
	colour, opacity := cmp.Or(seatColours[s.Seat], styleColours[s.Style], "#77736b"), "b0"
	if s.Seat != env.Nobody || s.Style == "objective" || s.Style == "zone" {
		opacity = "30"
	}
	switch s.Form {
	case "line":
		opacity = "00"
	case "polygon":
		c.ClosePath()
	}
	c.paint(colour+opacity, colour)
}

// drawPiece draws a base that pales with its losses, and a line to its front.
func (c canvas) drawPiece(p piece) {
	c.Push()
	defer c.Pop()
	c.Translate(p.At[0], p.At[1])
	c.Rotate(gg.Radians(p.Facing))
	if p.Depth == 0 {
		c.DrawCircle(0, 0, p.Width/2)
	} else {
		c.DrawRectangle(-p.Depth/2, -p.Width/2, p.Depth, p.Width)
	}
	c.paint(fmt.Sprintf("%s%02x", cmp.Or(seatColours[p.Seat], ink), 255-int(160*min(p.Hurt, 1))), ink)
	c.DrawLine(0, 0, cmp.Or(p.Depth, p.Width)/2, 0)
	c.SetHexColor(paper)
	c.Stroke()
}

// paint fills and outlines the path.
func (c canvas) paint(fill, outline string) {
	c.SetHexColor(fill)
	c.FillPreserve()
	c.SetHexColor(outline)
	c.Stroke()
}
