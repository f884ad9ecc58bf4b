package terrain

import (
	"encoding/json"

	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Where the sides may deploy from.
const (
	LongEdges  = "long edges"
	ShortEdges = "short edges"
	Corners    = "corners"
)

// leastDepth is that of the shallowest zone worth deploying in.
const leastDepth = 2 * table.Inch

// A Deployment is the "deployment" of a scenario. The game sets Depth and Gap before the file is read.
type Deployment struct {
	sheet.Mark
	// From is empty for the south and north edges, whichever are longer. Seat 0 is in the south, or else the west.
	From string `json:"from,omitempty" sheet:"oneof=long edges|short edges|corners"`
	// Depth is how far from its edge a side deploys. Both give up depth alike to stay Gap apart.
	// Corners reach as far as Gap lets them.
	Depth sheet.Length `json:"depth" sheet:"min=2,max=120"`
	Gap   sheet.Length `json:"gap" sheet:"min=0,max=240"`
	// Drawn has the corners of a convex zone for each seat, in place of all those.
	Drawn *[2][]Pair `json:"zones,omitempty"`
}

// MarshalJSON leaves out the figures that do not apply.
func (d Deployment) MarshalJSON() ([]byte, error) {
	type fields Deployment
	switch {
	case d.Drawn != nil:
		return json.Marshal(map[string]any{"zones": d.Drawn})
	case d.From == Corners:
		return json.Marshal(map[string]any{"from": d.From, "gap": d.Gap})
	}
	return json.Marshal(fields(d))
}

// Check holds the deployment to a table's size, which is written at a mark. Zones is for a checked deployment.
func (d *Deployment) Check(size table.Point, tableAt sheet.Mark) error {
	if d.Drawn != nil {
		return d.checkDrawn(size)
	}
	if d.From == Corners && d.Has("depth") {
		return d.At("depth").Errorf(`corners reach as far as "gap" lets them, and take no "depth"`)
	}
	if d.depth(size) < leastDepth {
		return tableAt.Errorf(
			`a table of %v leaves no room to deploy %v apart; make it larger, or "gap" under "deployment" smaller`,
			size, d.Gap)
	}
	return nil
}

func (d *Deployment) checkDrawn(size table.Point) error {
	if d.Has("from") || d.Has("depth") || d.Has("gap") {
		return d.At("zones").Errorf(`drawn "zones" take no "from", "depth" or "gap" beside them`)
	}
	const mostCorners = 32
	var shapes [2]table.Polygon
	for seat, corners := range d.Drawn {
		at := d.At("zones", seat)
		if len(corners) > mostCorners {
			return at.Errorf("zones: a zone has at most %d corners", mostCorners)
		}
		for i, corner := range corners {
			if !corner.On(size) {
				return at.At(i).Errorf("zones: the point is off the table, which ends at %v", size)
			}
		}
		shape, err := polygonOf(corners)
		if err != nil {
			return at.Errorf("zones: %w", err)
		}
		shapes[seat] = shape
	}
	if shapes[0].Overlaps(shapes[1]) {
		return d.At("zones").Errorf("zones: the two overlap")
	}
	return nil
}

// fromWest reports whether the sides deploy from the west and east edges.
func (d *Deployment) fromWest(size table.Point) bool {
	return d.From == LongEdges && size.Y > size.X || d.From == ShortEdges && size.Y <= size.X
}

// cornerToDiagonal is how far a table's corner is from the line between its two neighbours.
func cornerToDiagonal(size table.Point) table.Length {
	return table.Length(int64(size.X) * int64(size.Y) / int64(size.Dist(table.Point{})+1))
}

// depth returns how far a zone reaches from its edge or corner.
func (d *Deployment) depth(size table.Point) table.Length {
	switch {
	case d.From == Corners:
		return cornerToDiagonal(size) - Length(d.Gap)/2
	case d.fromWest(size):
		return min(Length(d.Depth), (size.X-Length(d.Gap))/2)
	}
	return min(Length(d.Depth), (size.Y-Length(d.Gap))/2)
}

// Zones returns where each seat deploys.
func (d *Deployment) Zones(size table.Point) Zones {
	if d.Drawn != nil {
		var zones Zones
		for seat, corners := range d.Drawn {
			shape, _ := polygonOf(corners)
			zones[seat] = newZone(shape, 0)
		}
		zones[0].Facing = table.Bearing(zones[0].Centre, zones[1].Centre)
		zones[1].Facing = (zones[0].Facing + 180).Normal()
		return zones
	}
	depth := d.depth(size)
	first := BoxZone(table.Box{Max: table.Point{X: size.X, Y: depth}}, table.North)
	if d.From == Corners {
		legs := size.Scale(int64(depth), int64(cornerToDiagonal(size)))
		facing := table.Bearing(table.Point{}, table.Point{X: size.Y, Y: size.X})
		first = newZone(table.Polygon{{}, {X: legs.X}, {Y: legs.Y}}, facing)
	} else if d.fromWest(size) {
		first = BoxZone(table.Box{Max: table.Point{X: depth, Y: size.Y}}, table.East)
	}
	return Zones{first, newZone(halfTurned(first.Shape, size), (first.Facing + 180).Normal())}
}
