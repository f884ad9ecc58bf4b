package picture

import (
	"cmp"
	"fmt"

	"git.sr.ht/~sbinet/gg"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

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
func (c canvas) drawScene(s *scene.Scene) error {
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
	if err := c.setType(11); err != nil {
		return err
	}
	tags := c.placeTags(s, scale)
	c.inPixels(tags, c.drawLeader)
	for _, piece := range s.Pieces {
		c.drawPiece(piece)
	}
	c.inPixels(tags, c.drawTag)
	return nil
}

func (c canvas) drawHeading(s *scene.Scene) {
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

func (c canvas) drawShape(s scene.Shape) {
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
	if s.Seat != env.Nobody || s.Style == scene.Objective || s.Style == scene.Zone {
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

// drawPiece draws a base, and a line to its front.
func (c canvas) drawPiece(p scene.Piece) {
	c.Push()
	defer c.Pop()
	c.Translate(p.At[0], p.At[1])
	c.Rotate(gg.Radians(p.Facing))
	if p.Depth == 0 {
		c.DrawCircle(0, 0, p.Width/2)
	} else {
		c.DrawRectangle(-p.Depth/2, -p.Width/2, p.Depth, p.Width)
	}
	c.paint(cmp.Or(seatColours[p.Seat], ink), ink)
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
