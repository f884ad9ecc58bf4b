package engine

import "github.com/sandtable/sandtable/env"

// A timestep is what Python is shown of a position.
type timestep struct {
	// seat is whose side the observation and the reward are from.
	seat                  env.Seat
	observation           env.Observation
	reward                float32
	terminated, truncated bool
	// decisions counts both seats' choices since the last timestep.
	decisions int
	ending    ending
}

// An ending tells how an episode ended.
type ending struct {
	Reason  string       `json:"reason"`
	Forfeit *env.Forfeit `json:"forfeit,omitempty"`
}

func (t *timestep) done() bool { return t.terminated || t.truncated }

// begin clears the timestep, and keeps its memory.
func (t *timestep) begin(seat env.Seat) {
	*t = timestep{seat: seat, observation: t.observation}
	t.observation.Reset()
}

func (t *timestep) end(result env.Result) {
	t.truncated = result.Reason == env.StepLimit
	t.terminated = !t.truncated
	t.reward, t.ending.Reason = float32(2*result.Scores[t.seat]-1), result.Reason
}

// layOut returns the endings by index, and five arrays: a row of figures for
// each timestep, then all their globals, entities, menus and links. Python pads
// the rows, so that no padding crosses the pipe.
func layOut(rules *env.Rules, timesteps ...*timestep) reply {
	n, endings := len(timesteps), map[int]ending{}
	arrays := make([][]byte, 1+4*n)
	var figures []float32
	for i, t := range timesteps {
		obs := &t.observation
		if t.done() {
			endings[i] = t.ending
		}
		if len(obs.Globals) == 0 {
			obs.Globals = append(obs.Globals, make([]float32, len(rules.Features.Globals))...)
		}
		entities := len(obs.Entities) / max(len(rules.Features.Entities), 1)
		figures = append(figures, float32(t.seat), float32(entities), float32(len(obs.Links)),
			t.reward, flag(t.terminated), flag(t.truncated), float32(t.decisions))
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
