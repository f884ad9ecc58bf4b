package printout

import (
	"strings"

	"github.com/sandtable/sandtable/cmd/internal/label"
	"github.com/sandtable/sandtable/env"
)

const dotRadius = 0.45

// drawTags puts a dot at each feature, and its tag as near as there is room, with a line between them.
func (m *tableMap) drawTags(features []feature, named bool) {
	const manyTags = 150
	s := style{size: 7, bold: true}
	if len(features) > manyTags {
		s.size = 5
	}
	var dots []label.Box
	for _, f := range features {
		p := m.at(f.at)
		dots = append(dots, label.Box{X: p.X, Y: p.Y, Width: 2 * dotRadius, Height: 2 * dotRadius})
	}
	m.labels.Taken = append(m.labels.Taken, dots...)
	tags, texts := make([]label.Box, len(features)), make([]string, len(features))
	m.pen(black, hairline)
	for i, f := range features {
		texts[i] = f.tag
		if name, _, _ := strings.Cut(f.name, ","); named && f.seat == env.Nobody {
			texts[i] += " " + tidy(name)
		}
		tag := label.Box{X: dots[i].X, Y: dots[i].Y, Width: m.measure(texts[i], s) + 0.8, Height: s.leading()}
		tags[i], _ = m.labels.Place(tag) // Without room, it covers its dot.
		m.pdf.Line(dots[i].X, dots[i].Y, tags[i].X, tags[i].Y)
	}
	for i, tag := range tags {
		m.brush(black)
		m.pen(white, hairline)
		m.pdf.Circle(dots[i].X, dots[i].Y, dotRadius, "FD")
		m.brush(white)
		m.pen(seatColours[features[i].seat], hairline/2)
		m.pdf.RoundedRect(tag.X-tag.Width/2, tag.Y-tag.Height/2, tag.Width, tag.Height, 0.5, "1234", "FD")
		m.writeIn(texts[i], tag.X, tag.Y-tag.Height/2, 0, centre, s)
	}
}
