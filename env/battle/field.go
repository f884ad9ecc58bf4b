package battle

// A field is all that stays the same through a game. Its states share it.
type field struct {
	width, height, rounds int
	terrain               *terrain
	// all holds the squares of the map, each of which is open or has an obstacle.
	all, open, obstacles board
	// screened holds a board for each square; see screenedFrom.
	screened []board
	armies   [2]*army
	matchup  matchup
	// fingerprint tells the hashes of different fields apart.
	fingerprint uint64
}

func newField(c *scenario) *field {
	f := &field{
		width: c.Map.Width, height: c.Map.Height, rounds: c.Rounds, terrain: &c.Map,
		armies: [2]*army{c.Armies.Of(0), c.Armies.Of(1)},
	}
	f.all, f.open = c.Map.boards()
	f.obstacles = f.all
	f.obstacles.subtract(&f.open)
	f.castShadows(max(f.armies[0].reach(), f.armies[1].reach()))
	f.matchup.weigh(f.armies)
	for _, row := range f.open[:f.height] {
		f.fingerprint = mix(f.fingerprint, uint64(row))
	}
	for _, a := range f.armies {
		for _, letter := range a.Name {
			f.fingerprint = mix(f.fingerprint, uint64(letter))
		}
	}
	return f
}

// mostUnits bounds the units of both sides together.
func (f *field) mostUnits() int { return f.armies[0].most + f.armies[1].most }

func (f *field) onMap(q square) bool { return f.terrain.inside(q, 0) }

// footing returns the squares that a unit of a card may cross and stop on (B4, B10).
func (f *field) footing(c *card) *board {
	if c.flies() {
		return &f.all
	}
	return &f.open
}
