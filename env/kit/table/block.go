package table

// A Block is a rectangle with a facing, such as a regiment's footprint. Offsets
// from it are given as ahead and left.
type Block struct {
	Centre       Point
	Width, Depth Length
	Facing       Angle
}

// Slack is how far blocks may cut into each other and still only touch. Centres
// are rounded, so slanted blocks cannot meet exactly.
const Slack Length = 2

// unscale rounds a product with a heading to a length, without a branch.
func unscale(n int64) Length { return Length((n + unit/2) >> 16) }

// Corners returns the corners in the order of [Rectangle].
func (b Block) Corners() [4]Point {
	right, left, twice := b.At(b.Depth/2, -b.Width/2), b.At(b.Depth/2, b.Width/2), b.Centre.Add(b.Centre)
	return [4]Point{right, left, twice.Sub(right), twice.Sub(left)}
}

// Radius returns a little more than the distance from the centre to a corner.
func (b Block) Radius() Length { return max(b.Width, b.Depth)/2 + min(b.Width, b.Depth)/4 + 1 }

// Bounds returns the smallest box that holds the block.
func (b Block) Bounds() Box {
	h := b.Facing.Heading()
	h = Point{h.X.Abs(), h.Y.Abs()}
	half := Point{unscale(h.Dot(Point{b.Depth, b.Width}) / 2), unscale(h.Dot(Point{b.Width, b.Depth}) / 2)}
	return Box{b.Centre.Sub(half), b.Centre.Add(half)}
}

// At returns the point at an offset from the centre.
func (b Block) At(ahead, left Length) Point {
	h := b.Facing.Heading()
	return Point{b.Centre.X + unscale(h.Dot(Point{ahead, -left})), b.Centre.Y + unscale(h.Dot(Point{left, ahead}))}
}

// Local undoes At: X is how far ahead of the centre a point is, and Y how far left.
func (b Block) Local(p Point) Point {
	h, offset := b.Facing.Heading(), p.Sub(b.Centre)
	return Point{unscale(h.Dot(offset)), unscale(h.Cross(offset))}
}

// Moved returns the block shifted by an offset.
func (b Block) Moved(ahead, left Length) Block {
	b.Centre = b.At(ahead, left)
	return b
}

// Swept returns the ground that the block covers as it moves either ahead or left.
func (b Block) Swept(ahead, left Length) Block {
	return Block{b.At(ahead/2, left/2), b.Width + left.Abs(), b.Depth + ahead.Abs(), b.Facing}
}

// Turned returns the block pivoted about its centre. Left is positive.
func (b Block) Turned(by Angle) Block {
	b.Facing = (b.Facing + by).Normal()
	return b
}

// Grow returns the block with a margin on every side. A negative margin shrinks it.
func (b Block) Grow(margin Length) Block {
	b.Width, b.Depth = b.Width+2*margin, b.Depth+2*margin
	return b
}

// Side returns the same ground with the side in an arc as its front.
func (b Block) Side(arc Arc) Block {
	if arc == Left || arc == Right {
		b.Width, b.Depth = b.Depth, b.Width
	}
	return b.Turned(90 * Angle(arc))
}

// Arc returns the arc in which a point lies. The arcs run from the corners at 45
// degrees, and a boundary belongs to the arc that is nearer the front.
func (b Block) Arc(p Point) Arc {
	local := b.Local(p)
	switch aside := local.Y.Abs() - b.Width/2; {
	case local.X >= 0 && local.X-b.Depth/2 >= aside:
		return Front
	case local.X < 0 && -local.X-b.Depth/2 > aside:
		return Rear
	case local.Y > 0:
		return Left
	default:
		return Right
	}
}

// Dist2 returns the square of the distance to a point, which is 0 inside the block.
func (b Block) Dist2(p Point) int64 {
	local := b.Local(p)
	return max(local.X.Abs()-b.Depth/2, 0).Squared() + max(local.Y.Abs()-b.Width/2, 0).Squared()
}

// Within reports whether a point is at most a distance from the block.
func (b Block) Within(p Point, distance Length) bool { return b.Dist2(p) <= distance.Squared() }

// gap returns the widest space between two blocks across any of their edges,
// which is negative if they overlap.
func (b Block) gap(c Block) Length {
	hb, hc, offset := b.Facing.Heading(), c.Facing.Heading(), c.Centre.Sub(b.Centre)
	offset = offset.Add(offset)
	cos, sin := absolute(hb.Dot(hc))/unit, absolute(hb.Cross(hc))/unit
	bw, bd, cw, cd := int64(b.Width), int64(b.Depth), int64(c.Width), int64(c.Depth)
	return unscale(max(
		absolute(hb.Dot(offset))-bd*unit-cd*cos-cw*sin,
		absolute(hb.Cross(offset))-bw*unit-cd*sin-cw*cos,
		absolute(hc.Dot(offset))-cd*unit-bd*cos-bw*sin,
		absolute(hc.Cross(offset))-cw*unit-bd*sin-bw*cos,
	) / 2)
}

func absolute(n int64) int64 { return max(n, -n) }

// Overlaps reports whether two blocks cut into each other by more than [Slack].
func (b Block) Overlaps(c Block) bool { return b.gap(c) < -Slack }

// Nearer reports whether two blocks are less than a distance apart.
func (b Block) Nearer(c Block, distance Length) bool {
	if gap := b.gap(c); gap >= distance || gap <= 0 {
		return gap < distance
	}
	return b.cornerNearer(c, distance) || c.cornerNearer(b, distance)
}

func (b Block) cornerNearer(c Block, distance Length) bool {
	for _, corner := range b.Corners() {
		if c.Dist2(corner) < distance.Squared() {
			return true
		}
	}
	return false
}

// Enters reports whether the block cuts into a polygon by more than [Slack].
func (b Block) Enters(g Polygon) bool {
	corners := b.Grow(-Slack).Corners()
	return g.Overlaps(corners[:])
}

// Reach returns how far the block must move straight ahead to touch another,
// and false if it never would.
func (b Block) Reach(c Block) (Length, bool) {
	corners := c.Corners()
	for i, corner := range corners {
		corners[i] = b.Local(corner)
	}
	// The nearest part of c in the lane ahead is a corner, or where an edge enters the lane.
	half, nearest, farthest := b.Width/2, MaxLength, -MaxLength
	for i, p := range corners {
		if p.Y.Abs() <= half {
			nearest, farthest = min(nearest, p.X), max(farthest, p.X)
		}
		q := corners[(i+1)%4]
		for _, y := range [2]Length{-half, half} {
			if (p.Y < y) != (q.Y < y) {
				x := p.X + Length(int64(q.X-p.X)*int64(y-p.Y)/int64(q.Y-p.Y))
				nearest, farthest = min(nearest, x), max(farthest, x)
			}
		}
	}
	return max(nearest-b.Depth/2, 0), farthest >= b.Depth/2
}

// Outline returns the segment between the block's rightmost and leftmost
// corners, as seen from a point outside it.
func (b Block) Outline(eye Point) Segment {
	corners := b.Corners()
	right, left := corners[0], corners[0]
	for _, corner := range corners[1:] {
		if right.Sub(eye).Cross(corner.Sub(eye)) < 0 {
			right = corner
		}
		if left.Sub(eye).Cross(corner.Sub(eye)) > 0 {
			left = corner
		}
	}
	return Segment{right, left}
}
