package printout

import (
	"math"
	"slices"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

const dotRadius = 0.45

// A box is an upright rectangle on the page, about its centre.
type box struct{ x, y, width, height float64 }

func (a box) overlaps(b box) bool {
	return 2*math.Abs(a.x-b.x) < a.width+b.width && 2*math.Abs(a.y-b.y) < a.height+b.height
}

// drawTags puts a dot at each feature, and its tag as near as there is room, with a line between them.
func (m *tableMap) drawTags(features []feature, named bool) {
	const manyTags = 150
	s := style{size: 7, bold: true}
	if len(features) > manyTags {
		s.size = 5
	}
	var dots []box
	for _, f := range features {
		p := m.at(f.at)
		dots = append(dots, box{p.X, p.Y, 2 * dotRadius, 2 * dotRadius})
	}
	m.taken = append(m.taken, dots...)
	tags, texts := make([]box, len(features)), make([]string, len(features))
	m.pen(black, hairline)
	for i, f := range features {
		texts[i] = f.tag
		if name, _, _ := strings.Cut(f.name, ","); named && f.seat == env.Nobody {
			texts[i] += " " + tidy(name)
		}
		tags[i] = m.freePlace(box{dots[i].x, dots[i].y, m.measure(texts[i], s) + 0.8, s.leading()})
		m.taken = append(m.taken, tags[i])
		m.pdf.Line(dots[i].x, dots[i].y, tags[i].x, tags[i].y)
	}
	for i, tag := range tags {
		m.brush(black)
		m.pen(white, hairline)
		m.pdf.Circle(dots[i].x, dots[i].y, dotRadius, "FD")
		m.brush(white)
		m.pen(seatColours[features[i].seat], hairline/2)
		m.pdf.RoundedRect(tag.x-tag.width/2, tag.y-tag.height/2, tag.width, tag.height, 0.5, "1234", "FD")
		m.writeIn(texts[i], tag.x, tag.y-tag.height/2, 0, centre, s)
	}
}

// freePlace moves a tag to the nearest place on the map at which it covers nothing that is taken.
func (m *tableMap) freePlace(tag box) box {
	const nearest, step, furthest = 3.5, 1.5, 150
	near, far := fpdf.PointType{X: m.left, Y: m.top}, m.at(scene.Point{m.table.Size[0], 0})
	for radius := float64(nearest); radius < furthest; radius += step {
		for arc := 0.0; arc < 2*math.Pi*radius; arc += step {
			moved := tag
			moved.x, moved.y = tag.x+radius*math.Sin(arc/radius), tag.y-radius*math.Cos(arc/radius)
			inside := moved.x-tag.width/2 > near.X && moved.x+tag.width/2 < far.X &&
				moved.y-tag.height/2 > near.Y && moved.y+tag.height/2 < far.Y
			if inside && !slices.ContainsFunc(m.taken, moved.overlaps) {
				return moved
			}
		}
	}
	return tag
}
