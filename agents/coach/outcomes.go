package coach

import "github.com/sandtable/sandtable/env"

// maxForcedSteps ends a run of steps without a choice, in a game that need not end.
const maxForcedSteps = 1000

// A move is a menu entry or, if it has a text, an action that is not on the menu.
type move struct {
	entry int
	text  string
}

func moveOf(state env.State, action string) move {
	for entry := range state.Menu() {
		if state.Text(entry) == action {
			return move{entry: entry}
		}
	}
	return move{text: action}
}

// play makes the move and the forced steps after it. Evaluators know only
// positions in which there is a choice.
func (m move) play(state env.State, dice env.Dice) {
	if m.text == "" {
		state.Step(m.entry, dice, nil)
	} else {
		// The record has shown it to be legal, and no secret bears on that.
		_ = state.Play(m.text, dice, nil)
	}
	for forced := 0; state.Menu() == 1 && forced < maxForcedSteps; forced++ {
		state.Step(0, dice, nil)
	}
}

// An outcome is a position that a move may lead to.
type outcome struct {
	state  env.State
	chance float64
}

// A fan finds the outcomes of moves. What it returns is valid until its next use.
type fan struct {
	// outcomes keeps, past its length, states whose memory can be used again.
	outcomes []outcome
	index    map[sighting]int
	work     env.State
	every    everyRoll
	even     evenRolls
	dice     stream
	worlds   stream
}

// A sighting is what the next to decide knows of an outcome, or how the game ended.
type sighting struct {
	seat  env.Seat
	hash  uint64
	score float64
}

func newFan() *fan {
	return &fan{index: map[sighting]int{}, dice: newStream(), worlds: newStream()}
}

// roll returns the outcomes of a move in a position whose secrets are known:
// exactly if its dice can fall in no more ways than there are trials, and
// otherwise by that many fresh rolls.
func (f *fan) roll(state env.State, m move, trials int, k key) []outcome {
	f.empty()
	f.every.begin(trials, f.dice.restart(k))
	for more := true; more; more = f.every.next() {
		f.work = state.Copy(f.work)
		if m.play(f.work, &f.every); f.every.tooMany() {
			return f.sample(state, env.Nobody, m, trials, k)
		}
		f.add(1 / float64(f.every.oneIn))
	}
	return f.outcomes
}

// sample returns the outcomes of so many trials of a move. Unless the viewer is
// [env.Nobody], each trial is in a world of its own that fits what the viewer knows.
func (f *fan) sample(state env.State, viewer env.Seat, m move, trials int, k key) []outcome {
	f.empty()
	f.even.begin(trials, f.dice.restart(k))
	for more := true; more; more = f.even.next() {
		f.work = state.Copy(f.work)
		if viewer != env.Nobody {
			secretive := f.work.(env.Secretive)
			secretive.Hide(viewer)
			secretive.Sample(f.worlds.restart(k.child(-2 - f.even.trial)))
		}
		m.play(f.work, &f.even)
		f.add(1 / float64(trials))
	}
	return f.outcomes
}

func (f *fan) empty() {
	f.outcomes = f.outcomes[:0]
	clear(f.index)
}

// add counts work as an outcome, or with an earlier one that looks the same.
func (f *fan) add(chance float64) {
	seen := sighting{seat: f.work.Seat()}
	if seen.seat == env.Nobody {
		seen.score = f.work.Result().Scores[0]
	} else {
		seen.hash = f.work.Hash()
	}
	if i, ok := f.index[seen]; ok {
		f.outcomes[i].chance += chance
		return
	}
	n := len(f.outcomes)
	var spare env.State
	if n < cap(f.outcomes) {
		spare = f.outcomes[:n+1][n].state
	}
	f.index[seen] = n
	f.outcomes, f.work = append(f.outcomes, outcome{f.work, chance}), spare
}
