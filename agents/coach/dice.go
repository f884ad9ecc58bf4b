package coach

import "math/rand/v2"

// everyRoll is dice that go through all the ways in which a step can roll, like
// an odometer whose wheels depend on those before them.
type everyRoll struct {
	wheels []wheel
	// rolled counts the dice of the present way, whose chance is one in oneIn.
	rolled, oneIn int
	// limit is the greatest oneIn that is followed. Past it, rng rolls, so that a
	// rule that re-rolls ties comes to an end.
	limit int
	rng   *rand.Rand
}

type wheel struct{ face, sides int }

func (d *everyRoll) begin(limit int, rng *rand.Rand) {
	*d = everyRoll{wheels: d.wheels[:0], oneIn: 1, limit: limit, rng: rng}
}

func (d *everyRoll) Roll(sides int, _ string) int {
	if !d.tooMany() {
		d.oneIn *= sides
	}
	if d.tooMany() {
		return d.rng.IntN(sides) + 1
	}
	if d.rolled == len(d.wheels) {
		d.wheels = append(d.wheels, wheel{1, sides})
	}
	d.rolled++
	return d.wheels[d.rolled-1].face
}

func (d *everyRoll) tooMany() bool { return d.oneIn > d.limit }

// next turns to the next way, and reports whether there is one.
func (d *everyRoll) next() bool {
	d.rolled, d.oneIn = 0, 1
	for len(d.wheels) > 0 {
		if last := &d.wheels[len(d.wheels)-1]; last.face < last.sides {
			last.face++
			return true
		}
		d.wheels = d.wheels[:len(d.wheels)-1]
	}
	return false
}

// evenRolls is dice for a set of trials, as a Latin hypercube (McKay, Beckman and
// Conover, 1979): each trial's dice are fair, and over the trials each die shows
// its faces as evenly as it can.
type evenRolls struct {
	trials, trial, rolled int
	// shares holds a number from 0 to 1 for each trial of the first die, then of the second, and so on.
	shares []float64
	rng    *rand.Rand
}

func (d *evenRolls) begin(trials int, rng *rand.Rand) {
	*d = evenRolls{trials: trials, shares: d.shares[:0], rng: rng}
}

func (d *evenRolls) Roll(sides int, _ string) int {
	first := d.rolled * d.trials
	if first == len(d.shares) {
		offset := d.rng.Float64()
		for i := range d.trials {
			d.shares = append(d.shares, (float64(i)+offset)/float64(d.trials))
			other := first + d.rng.IntN(i+1)
			d.shares[first+i], d.shares[other] = d.shares[other], d.shares[first+i]
		}
	}
	d.rolled++
	return min(int(d.shares[first+d.trial]*float64(sides))+1, sides)
}

// next turns to the next trial, and reports whether there is one.
func (d *evenRolls) next() bool {
	d.trial, d.rolled = d.trial+1, 0
	return d.trial < d.trials
}

// A stream is a generator that is cheap to start again.
type stream struct {
	*rand.Rand
	source *rand.PCG
}

func newStream() stream {
	source := new(rand.PCG)
	return stream{rand.New(source), source}
}

func (s stream) restart(k key) *rand.Rand {
	s.source.Seed(uint64(k), uint64(k.child(0)))
	return s.Rand
}

// A key names the random numbers of one estimate. Estimates that are compared
// share a key, so that they meet the same dice.
type key uint64

// child returns the key of the nth part of an estimate.
func (k key) child(n int) key { return key(rand.NewPCG(uint64(k), uint64(n)).Uint64()) }
