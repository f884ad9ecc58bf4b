package evolution

import "github.com/sandtable/sandtable/env/internal/table"

// A sight is how well one model sees another. The worst that applies counts (E8, E9).
type sight uint8

const (
	// unchecked is clear of terrain, with models on the line yet to be looked for.
	unchecked sight = iota
	plain
	obscured
	covered
	blocked
)

// wallReach is the gap within which a base counts as touching cover (E9).
const wallReach = inch / 4

// An eye is one end of a line of sight.
type eye struct {
	at point
	// through is how far from there cover does not hinder, and touch how near it must be to protect.
	through, touch length
}

func (m *model) eye() eye { return eye{m.at, m.seeThrough(), m.radius + wallReach} }

// sight returns what the terrain leaves of a line of sight (E8 to E10).
func (g *ground) sight(from, to eye) sight {
	line := table.Segment{A: from.at, B: to.at}
	worst := unchecked
	for p := range g.near(line.Bounds()) {
		if !p.cuts(line) {
			continue
		}
		if worst = max(worst, p.hinders(line, from.through, to.through)); worst == blocked {
			break
		}
		if p.shelters(to.at, to.touch) {
			worst = covered
		}
	}
	return worst
}

// hinders returns what the piece does to a line that cuts it, cover apart.
func (p *piece) hinders(line table.Segment, throughA, throughB length) sight {
	switch {
	case p.solid:
		return blocked
	case !p.cover && p.low:
		return obscured
	case !p.cover:
		return unchecked
	}
	if middle, ok := line.Trim(throughA, throughB); !ok || !p.Shape.Cuts(middle) {
		return unchecked
	}
	if p.deep {
		return blocked
	}
	return obscured
}

// screened reports whether a model outside the firer's unit stands on its line to a target (E8).
func (s *state) screened(firer, target *model) bool {
	line := table.Segment{A: firer.at, B: target.at}
	box := line.Bounds()
	for i := range s.units {
		u := &s.units[i]
		if !u.present() || u.id == int(firer.unit) || !u.box.Meets(box) {
			continue
		}
		others := s.members(u)
		for j := range others {
			if other := &others[j]; other != target && line.Nearer(other.at, other.radius) {
				return true
			}
		}
	}
	return false
}

// zoneEye returns the centre of a Fire Zone as something to see. On a model's
// base it is as easy to see as that model (E7).
func (s *state) zoneEye(centre point) eye {
	for i := range s.units {
		if u := &s.units[i]; u.present() && u.box.Contains(centre) {
			for _, m := range s.members(u) {
				if m.at.Within(centre, m.radius) {
					return eye{at: centre, through: m.seeThrough()}
				}
			}
		}
	}
	return eye{at: centre}
}
