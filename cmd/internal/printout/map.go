package printout

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/sandtable/sandtable/cmd/internal/label"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

const (
	// rulerRoom is kept on each side of the map for its figures and the names of its edges.
	rulerRoom = 9
	// leastStep is how near two lines of the measuring grid may be.
	leastStep = 11
)

// terrainColours are pale, to spare ink. They go by the name of a kind of terrain, or else by its style.
var terrainColours = map[string]colour{
	"wood": {166, 204, 156}, "hedge": {86, 140, 78}, "scrub": {208, 222, 166}, "field": {242, 228, 160},
	"marsh": {184, 218, 206}, "hill": {228, 210, 172}, "rough": {214, 202, 182}, "road": {236, 228, 212},
	"fence": {140, 104, 66}, "wall": {120, 120, 120}, "building": {206, 160, 144}, "rock": {172, 172, 172},
	"water": {166, 204, 232}, "river": {166, 204, 232}, "pond": {166, 204, 232}, "obstacle": {150, 150, 150},
	"trench": {178, 150, 112}, "wire": {90, 90, 90}, "minefield": {240, 180, 170},
}

// A tableMap is a table on the page, with north at the top.
type tableMap struct {
	*document
	table *scene.Scene
	// left and top are the north-west corner, and scale is millimetres for each of the table's units.
	left, top, scale float64
	labels           label.Map
}

func (m *tableMap) at(p scene.Point) fpdf.PointType {
	return fpdf.PointType{X: m.left + p[0]*m.scale, Y: m.top + (m.table.Size[1]-p[1])*m.scale}
}

// drawMap draws the map within a height, and returns how much of that it took. Named gives the tags their names.
func (d *document) drawMap(b *battle, tagged []feature, height float64, named bool) float64 {
	size := b.start.Size
	m := &tableMap{document: d, table: &b.start, top: d.y + rulerRoom}
	m.scale = min((d.width()-2*rulerRoom)/size[0], (height-2*rulerRoom)/size[1])
	width, depth := size[0]*m.scale, size[1]*m.scale
	m.left = margin + (d.width()-width)/2
	bounds := label.Box{X: m.left + width/2, Y: m.top + depth/2, Width: width, Height: depth}
	m.labels = label.Map{Bounds: bounds, Nearest: 3.5, Step: 1.5, Furthest: 150}

	d.pdf.ClipRect(m.left, m.top, width, depth, false)
	for _, shape := range b.ground() {
		name, _, _ := strings.Cut(shape.Label, ":")
		d.brush(cmp.Or(terrainColours[name], terrainColours[shape.Style], lightGrey))
		d.pen(darkGrey, hairline)
		m.drawShape(shape, "FD")
	}
	m.drawGrid()
	for _, shape := range b.marks() {
		m.drawMark(shape)
	}
	if b.deployed != nil && len(b.deployed.Pieces) > 0 {
		for _, piece := range b.deployed.Pieces {
			m.drawPiece(piece)
		}
	} else {
		m.nameZones()
	}
	d.pdf.ClipEnd()
	d.pen(black, 3*hairline)
	d.pdf.Rect(m.left, m.top, width, depth, "D")
	m.drawRulers()
	m.drawTags(tagged, named)
	return depth + 2*rulerRoom
}

// drawShape draws with the pen, the brush or both, as the PDF library's style says.
func (m *tableMap) drawShape(shape scene.Shape, paint string) {
	var points []fpdf.PointType
	for _, p := range shape.Points {
		points = append(points, m.at(p))
	}
	for i, p := range points {
		switch {
		case shape.Form == "circle":
			m.pdf.Circle(p.X, p.Y, shape.Radius*m.scale, paint)
		case shape.Form == "squares":
			m.pdf.Rect(p.X-m.scale/2, p.Y-m.scale/2, m.scale, m.scale, paint)
		case shape.Form == "line" && i > 0:
			m.pdf.Line(points[i-1].X, points[i-1].Y, p.X, p.Y)
		}
	}
	if shape.Form == "polygon" {
		m.pdf.Polygon(points, paint)
	}
}

func (m *tableMap) drawMark(shape scene.Shape) {
	switch c := seatColours[shape.Seat]; {
	case isZone(shape) && shape.Seat != env.Nobody:
		m.pen(c, 0.4, 2, 1)
		m.drawShape(shape, "D")
	case shape.Style == scene.Edge:
		m.pen(c, 2.5)
		m.drawShape(shape, "D")
	default:
		m.pen(gold, 0.5)
		m.drawShape(shape, "D")
		if shape.Style == scene.Objective {
			m.drawStar(m.at(shape.Points[0]))
		}
	}
}

func (m *tableMap) nameZones() {
	for _, shape := range m.table.Marks {
		if isZone(shape) && shape.Seat != env.Nobody {
			name, s := tidy(m.table.Sides[shape.Seat].Name+"'s zone"), style{size: 8, bold: true, colour: seatColours[shape.Seat]}
			p := m.at(middle(shape.Points))
			m.writeIn(name, p.X, p.Y-s.leading()/2, 0, centre, s)
			m.labels.Taken = append(m.labels.Taken, label.Box{X: p.X, Y: p.Y, Width: m.measure(name, s), Height: s.leading()})
		}
	}
}

func (m *tableMap) drawStar(centre fpdf.PointType) {
	var corners []fpdf.PointType
	for i := range 10 {
		radius := [2]float64{2.4, 1}[i%2]
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		corners = append(corners, fpdf.PointType{X: centre.X + radius*sin, Y: centre.Y - radius*cos})
	}
	m.brush(gold)
	m.pdf.Polygon(corners, "F")
}

// drawPiece draws a base, and a line to its front.
func (m *tableMap) drawPiece(piece scene.Piece) {
	p, width, depth := m.at(piece.At), piece.Width*m.scale, piece.Depth*m.scale
	m.labels.Taken = append(m.labels.Taken, label.Base(p.X, p.Y, width, depth, piece.Facing))
	m.pdf.TransformBegin()
	defer m.pdf.TransformEnd()
	m.pdf.TransformRotate(piece.Facing, p.X, p.Y)
	m.brush(seatColours[piece.Seat])
	m.pen(white, hairline)
	if depth == 0 {
		m.pdf.Circle(p.X, p.Y, width/2, "FD")
	} else {
		m.pdf.Rect(p.X-depth/2, p.Y-width/2, depth, width, "FD")
	}
	if !m.table.Grid {
		m.pdf.Line(p.X, p.Y, p.X+cmp.Or(depth, width)/2, p.Y)
	}
}

// step returns how far apart the lines of the grid are, in the table's units.
func (m *tableMap) step() float64 {
	steps := []float64{1, 5, 10, 20, 30, 50, 100}
	if m.table.Unit == `"` {
		steps = []float64{1, 3, 6, 12, 24}
	}
	for _, step := range steps {
		if m.table.Grid || step*m.scale >= leastStep {
			return step
		}
	}
	return math.Ceil(leastStep / m.scale)
}

// lines returns where the grid's lines lie along a side of the table: whole steps from the nearer end.
func (m *tableMap) lines(length float64) (places []float64) {
	for along := 0.0; along <= length/2; along += m.step() {
		places = append(places, along)
		// On a grid they are always a square apart. Elsewhere a figure needs room.
		if apart := length - 2*along; apart > 0 && (m.table.Grid || apart >= m.step()/2) {
			places = append(places, length-along)
		}
	}
	return places
}

func (m *tableMap) drawGrid() {
	m.pen(colour{165, 165, 165}, hairline/2)
	for axis, length := range m.table.Size {
		for _, along := range m.lines(length) {
			var from, to scene.Point
			from[axis], to[axis], to[1-axis] = along, along, m.table.Size[1-axis]
			m.drawShape(scene.Line("", from, to), "D")
		}
	}
}

// drawRulers marks each line with its distance from the nearer edge, or each row and column of squares with its name.
func (m *tableMap) drawRulers() {
	s, size := style{size: 7}, m.table.Size
	far := m.at(scene.Point{size[0], 0})
	for axis, length := range size {
		for _, along := range m.lines(length) {
			mark := strconv.Itoa(int(math.Round(min(along, length-along))))
			p := m.at(scene.Point{along, along})
			if m.table.Grid {
				if along == length {
					continue
				}
				p = m.at(scene.Point{along + 0.5, along + 0.5})
				mark = [2]string{scene.Column(int(along)), strconv.Itoa(int(along) + 1)}[axis]
			}
			if axis == 0 {
				m.writeIn(mark, p.X, m.top-s.leading()-0.6, 0, centre, s)
				m.writeIn(mark, p.X, far.Y+0.8, 0, centre, s)
			} else {
				m.writeIn(mark, m.left-1, p.Y-s.leading()/2, 0, right, s)
				m.write(mark, far.X+1, p.Y-s.leading()/2, s)
			}
		}
	}
	s, mid := style{size: 8, bold: true}, m.at(scene.Point{size[0] / 2, size[1] / 2})
	m.writeIn("North", mid.X, m.top-rulerRoom+1, 0, centre, s)
	m.writeIn("South", mid.X, far.Y+rulerRoom-1-s.leading(), 0, centre, s)
	for side, name := range []string{"West", "East"} {
		x := [2]float64{m.left - rulerRoom, far.X + rulerRoom - s.leading()}[side]
		m.pdf.TransformBegin()
		m.pdf.TransformRotate(90, x, mid.Y)
		m.writeIn(name, x, mid.Y, 0, centre, s)
		m.pdf.TransformEnd()
	}
}
