package engine

import "github.com/sandtable/sandtable/env"

// A timestep is what Python is shown of a position. Its seat is always the caller's, and it has no mask.
type timestep struct {
	env.Timestep
	// decisions counts both seats' choices since the last timestep.
	decisions int
	// ending is set if the game is over, which it need not be in a truncated episode.
	ending *ending
}

// An ending tells how a game ended.
type ending struct {
	Reason  string       `json:"reason"`
	Forfeit *env.Forfeit `json:"forfeit,omitempty"`
}

// begin clears the timestep, and keeps its memory.
func (t *timestep) begin(seat env.Seat) {
	*t = timestep{Timestep: env.Timestep{Seat: seat, Observation: t.Observation}}
	t.Observation.Reset()
}

func (t *timestep) end(result env.Result) {
	t.Truncated = result.Reason == env.StepLimit
	t.Terminated = !t.Truncated
	for seat, score := range result.Scores {
		t.Rewards[seat] = float32(2*score - 1)
	}
	t.ending = &ending{Reason: result.Reason}
}

// layOut returns the endings by index, and five arrays: a row of figures for
// each timestep, then all their globals, entities, menus and links. Python pads
// the rows, so that no padding crosses the pipe.
func layOut(rules *env.Rules, timesteps ...*timestep) reply {
	n, endings := len(timesteps), map[int]*ending{}
	arrays := make([][]byte, 1+4*n)
	var figures []float32
	for i, t := range timesteps {
		obs := &t.Observation
		if t.ending != nil {
			endings[i] = t.ending
		}
		if len(obs.Globals) == 0 {
			obs.Globals = append(obs.Globals, make([]float32, len(rules.Features.Globals))...)
		}
		entities := len(obs.Entities) / max(len(rules.Features.Entities), 1)
		figures = append(figures, float32(t.Seat), float32(entities), float32(len(obs.Links)),
			t.Rewards[t.Seat], flag(t.Terminated), flag(t.Truncated), float32(t.decisions))
		arrays[1+i], arrays[1+n+i] = raw(obs.Globals), raw(obs.Entities)
		arrays[1+2*n+i], arrays[1+3*n+i] = raw(obs.Menu), raw(obs.Links)
	}
	arrays[0] = raw(figures)
	return reply{endings, arrays}
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
