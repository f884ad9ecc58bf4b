package engine

import "github.com/sandtable/sandtable/env"

// A timestep is what Python is shown of a position. Its seat is always the caller's, and it has no mask.
type timestep struct {
	env.Timestep
	raw rawSight
	// decisions counts both seats' choices since the last timestep.
	decisions int
	// refused is set if the menu's first entry stood in for the caller's action.
	refused   bool
	standings [2]env.Standing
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
	*t = timestep{Timestep: env.Timestep{Seat: seat, Observation: t.Observation}, raw: t.raw}
	t.Observation.Reset()
	t.raw.clear()
}

func (t *timestep) end(result env.Result) {
	t.Truncated = result.Reason == env.StepLimit
	t.Terminated = !t.Truncated
	for seat, score := range result.Scores {
		t.Rewards[seat] = float32(2*score - 1)
	}
	t.ending = &ending{Reason: result.Reason}
}

// A format says what a game's observations hold.
type format struct {
	rules *env.Rules
	// raw is nil unless the caller has asked for raw observations.
	raw *rawFormat
}

// observe fills in the observation of a timestep that has begun, from the deciding seat's view.
func (f format) observe(view env.State, t *timestep) {
	view.Observe(&t.Observation)
	if f.raw != nil {
		f.raw.observe(view, &t.raw)
	}
}

// observeWorld makes a timestep of a state that still has both seats' secrets. It
// returns the spare state, whose memory it may use.
func (f format) observeWorld(world env.State, t *timestep, spare env.State) env.State {
	t.begin(world.Seat())
	// A game's features are free of the other seat's secrets by its contract, and its raw table is not.
	if f.raw != nil && f.rules.Secrets {
		spare = world.Copy(spare)
		spare.(env.Secretive).Hide(t.Seat)
		world = spare
	}
	f.observe(world, t)
	return spare
}

// A shown is the value of a reply that holds timesteps.
type shown struct {
	Count int `json:"count"`
	// Endings are by index.
	Endings map[int]*ending `json:"endings"`
	// Asks says that the engine waits for an answer to the timesteps.
	Asks bool `json:"asks"`
}

// layOut replies with a row of figures for each timestep, and then all their
// globals, entities, menus and links, and any raw parts. Python pads the rows,
// so that no padding crosses the pipe.
func (f format) layOut(timesteps ...*timestep) reply {
	const parts, rawParts, figuresEach = 4, 3, 15
	n, endings := len(timesteps), map[int]*ending{}
	arrays, figures := make([][]byte, 1+(parts+rawParts)*n), make([]float32, 0, figuresEach*n)
	for i, t := range timesteps {
		obs := &t.Observation
		if t.ending != nil {
			endings[i] = t.ending
		}
		if len(obs.Globals) == 0 {
			obs.Globals = append(obs.Globals, make([]float32, len(f.rules.Features.Globals))...)
		}
		entities := len(obs.Entities) / max(len(f.rules.Features.Entities), 1)
		figures = append(figures, float32(t.Seat), float32(entities), float32(len(obs.Links)),
			t.Rewards[t.Seat], flag(t.Terminated), flag(t.Truncated), float32(t.decisions),
			float32(len(t.raw.table.Models)), flag(t.refused))
		for _, s := range [...]env.Standing{t.standings[t.Seat], t.standings[t.Seat.Other()]} {
			figures = append(figures, float32(s.Points), float32(s.Losses), float32(s.Objectives))
		}
		own := [parts + rawParts][]byte{bytesOf(obs.Globals), bytesOf(obs.Entities), bytesOf(obs.Menu), bytesOf(obs.Links)}
		if f.raw != nil {
			own[parts], own[parts+1], own[parts+2] = f.raw.arrays(&t.raw)
		}
		for part, array := range own {
			arrays[1+part*n+i] = array
		}
	}
	arrays[0] = bytesOf(figures)
	return reply{&shown{Count: n, Endings: endings}, arrays}
}

// ask is layOut for timesteps that the caller must answer.
func (f format) ask(timesteps ...*timestep) reply {
	question := f.layOut(timesteps...)
	question.value.(*shown).Asks = true
	return question
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
