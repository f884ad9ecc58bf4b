package env

// An Env is a game in the style of a gym environment, in which the caller plays
// both seats. It is asked only where a seat has a choice.
type Env struct {
	game    Game
	options Options
	referee *Referee
	now     Timestep
}

// A Timestep is where an episode stands. It is valid until its [Env] changes.
type Timestep struct {
	// Seat is who decides next, and whose side the observation is from. It is
	// [Nobody] once the episode has terminated.
	Seat Seat
	// Observation is empty once the episode has terminated. A truncated episode
	// has its last position here, for a learner to bootstrap from.
	Observation Observation
	// ActionMask has [Info.MaxMenu] elements, set for the entries that may be taken.
	ActionMask []bool
	// Rewards is, by seat, 1 for a win and -1 for a loss, and otherwise 0.
	Rewards [2]float32
	// Terminated is set if the rules ended the game, and Truncated if [Info.MaxSteps] did.
	Terminated, Truncated bool
}

// Done reports whether the episode is over.
func (t *Timestep) Done() bool { return t.Terminated || t.Truncated }

// NewEnv returns an environment, which takes no step before [Env.Reset].
func NewEnv(game Game, options Options) *Env {
	return &Env{game: game, options: options, now: Timestep{ActionMask: make([]bool, game.Scenario.Info().MaxMenu)}}
}

// Reset starts an episode. The seed decides its set-up and its dice.
func (e *Env) Reset(seed Seed) *Timestep {
	e.referee = NewReferee(e.game, seed.Deal(0), e.options)
	return e.observe()
}

var errNotReset = &Refusal{Reason: "the environment has not been reset"}

// Step takes a menu entry. One that is masked is a [*Refusal], and changes nothing.
func (e *Env) Step(entry int) (*Timestep, error) {
	if e.referee == nil {
		return nil, errNotReset
	}
	err := e.referee.Step(entry)
	return e.observe(), err
}

// Play is Step for any action text that the rules allow, on the menu or not.
func (e *Env) Play(action string) (*Timestep, error) {
	if e.referee == nil {
		return nil, errNotReset
	}
	err := e.referee.Play(action)
	return e.observe(), err
}

// Referee returns the episode's referee, for its views, menu texts, news and
// record, or nil before the first reset. Take steps through the Env.
func (e *Env) Referee() *Referee { return e.referee }

func (e *Env) observe() *Timestep {
	now := &e.now
	now.Seat = e.referee.state.Seat()
	now.Terminated = now.Seat == Nobody
	now.Truncated = !now.Terminated && e.referee.Seat() == Nobody
	now.Rewards = [2]float32{}
	if now.Terminated {
		now.Observation.Reset()
		for seat, score := range e.referee.Result().Scores {
			now.Rewards[seat] = float32(2*score - 1)
		}
	} else {
		e.referee.View(now.Seat).Observe(&now.Observation)
	}
	for entry := range now.ActionMask {
		now.ActionMask[entry] = entry < len(now.Observation.Links) && !now.Truncated
	}
	return now
}
