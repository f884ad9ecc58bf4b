package env

import "math/rand/v2"

// A Fingerprint tells a game from others of its scenario: by its steps and its rolls.
type Fingerprint struct {
	Hash uint64
	// Rolled is set if the game rolled dice. Two such games are then alike only by chance.
	Rolled bool
}

// mix is a round of the SplitMix64 finaliser.
func (f *Fingerprint) mix(value uint64) {
	x := (f.Hash + value + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	f.Hash = x ^ x>>31
}

func (f *Fingerprint) mixText(text string) {
	for i := range len(text) {
		f.mix(uint64(text[i]))
	}
	f.mix(uint64(len(text)))
}

func (f *Fingerprint) mixRoll(face int) {
	f.mix(uint64(face))
	f.Rolled = true
}

func fingerprintOf(entries []Entry) (f Fingerprint) {
	for _, entry := range entries {
		f.mix(uint64(entry.Seat))
		f.mixText(entry.Action)
		for _, face := range entry.Dice {
			f.mixRoll(face)
		}
	}
	return f
}

// on completes the fingerprint of a game's steps. Without dice, the same steps on another set-up are common.
func (f Fingerprint) on(scenario []byte) Fingerprint {
	if !f.Rolled {
		f.mixText(string(scenario))
	}
	return f
}

// Fingerprint is that of the recorded game.
func (r *Record) Fingerprint() Fingerprint { return fingerprintOf(r.Entries).on(r.Scenario) }

// Fingerprint is that of the game so far. It is the record's if the referee records, and
// can otherwise be compared only with those of other games that are not recorded.
func (r *Referee) Fingerprint() Fingerprint {
	f := r.trace
	if r.recording {
		f = fingerprintOf(r.entries)
	}
	if f.Rolled {
		return f
	}
	scenario, _ := r.game.Scenario.MarshalJSON() // If that fails, the steps alone must do.
	return f.on(scenario)
}

// tracedDice are fair dice that add their rolls to a fingerprint.
type tracedDice struct {
	rng   *rand.Rand
	trace *Fingerprint
}

func (d *tracedDice) Roll(sides int, _ string) int {
	face := d.rng.IntN(sides) + 1
	d.trace.mixRoll(face)
	return face
}
