package picture

import (
	"github.com/sandtable/sandtable/cmd/internal/label"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A tag is a unit's name, placed in pixels.
type tag struct {
	label.Box
	text string
	// unitX and unitY are where the unit stands.
	unitX, unitY float64
}

// placeTags finds each unit's tag a place that covers no piece or other tag. It leaves out those that have none nearby.
func (c canvas) placeTags(s *scene.Scene, scale float64) (tags []tag) {
	const padding, top = 2, heading + margin/2
	room := label.Map{
		Bounds:  label.Box{X: width / 2, Y: (top + height) / 2, Width: width, Height: height - top},
		Nearest: 10, Step: 4, Furthest: 120,
	}
	for _, p := range s.Pieces {
		x, y := c.TransformPoint(p.At[0], p.At[1])
		room.Taken = append(room.Taken, label.Base(x, y, scale*p.Width, scale*p.Depth, p.Facing))
	}
	for _, card := range s.Cards {
		if card.At == nil || card.Tag == "" {
			continue
		}
		x, y := c.TransformPoint(card.At[0], card.At[1])
		w, h := c.MeasureString(card.Tag)
		if box, ok := room.Place(label.Box{X: x, Y: y, Width: w + 2*padding, Height: h + padding}); ok {
			tags = append(tags, tag{box, card.Tag, x, y})
		}
	}
	return tags
}

// inPixels draws without the table's scale.
func (c canvas) inPixels(tags []tag, draw func(tag)) {
	c.Push()
	defer c.Pop()
	c.Identity()
	for _, t := range tags {
		draw(t)
	}
}

// drawLeader draws the line from a tag to its unit.
func (c canvas) drawLeader(t tag) {
	c.DrawLine(t.X, t.Y, t.unitX, t.unitY)
	c.SetHexColor(ink)
	c.Stroke()
}

func (c canvas) drawTag(t tag) {
	const aboveBaseline = 0.3
	c.DrawRectangle(t.X-t.Width/2, t.Y-t.Height/2, t.Width, t.Height)
	c.SetHexColor(paper)
	c.Fill()
	c.SetHexColor(ink)
	c.DrawStringAnchored(t.text, t.X, t.Y, 0.5, aboveBaseline)
}
