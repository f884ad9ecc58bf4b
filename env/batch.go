package env

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// A Batch steps many environments at once, and lays their timesteps out in
// padded arrays, an environment after another. Padding is 0, false or [NoEntity].
//
// It resets by itself, in what Gymnasium calls next-step mode: an episode's last
// step shows its end, and the step after that ignores its entry and shows the
// start of a new one, with no reward. The kth episode of environment i, both
// from 0, is that of an [Env] reset with seed.Derive("episode", k*Size+i), with
// any number of workers.
//
// Reset and Step overwrite the arrays. The caller only reads the fields.
type Batch struct {
	// Size is the number of environments; the maxima are those of [Info].
	Size, MaxEntities, MaxMenu int

	Globals    []float32 // Size × global features
	Entities   []float32 // Size × MaxEntities × entity features
	EntityMask []bool    // Size × MaxEntities
	Menu       []float32 // Size × MaxMenu × menu features
	MenuLinks  []int32   // Size × MaxMenu × 2: actor and target
	ActionMask []bool    // Size × MaxMenu

	// These have an element for each environment, as in [Timestep].
	Seats                 []Seat
	Rewards               [][2]float32
	Terminated, Truncated []bool

	members []BatchMember
	workers int
	// actions are those of the step in hand. stepMember is takeAction, bound once so that a step does not allocate.
	actions    []Action
	stepMember func(i int) error
	// claimed counts the members that workers have taken on, and failures has an error for each member.
	claimed  atomic.Int64
	failures []error
}

// An Action is a menu entry or, if Text is set, any action that the rules allow.
type Action struct {
	Entry int
	Text  *string
}

// A BatchMember is an environment with a series of episodes, such as one against an opponent.
type BatchMember interface {
	// Timestep returns where its episode stands, or nil if it has none.
	Timestep() *Timestep
	// Referee returns that episode's referee.
	Referee() *Referee
	// NextEpisode starts the next of its series.
	NextEpisode() error
	// Check returns the [*Refusal] of an action, and changes nothing.
	Check(Action) error
	// Act takes an action that Check has allowed.
	Act(Action) error
}

// NewBatch returns a batch of environments that are stepped by so many
// goroutines. It takes no step before [Batch.Reset].
func NewBatch(game Game, size, workers int) (*Batch, error) {
	if size < 1 || workers < 1 {
		return nil, fmt.Errorf("a batch needs at least one environment and one worker, not %d and %d", size, workers)
	}
	padded := make([]BatchMember, size)
	b := BatchOf(padded, workers)
	b.allocate(game)
	for i := range padded {
		padded[i] = &paddedEnv{env: NewEnv(game, Options{}), batch: b, index: i}
	}
	return b, nil
}

// BatchOf returns a batch of environments of the caller's own. It has no arrays and no use for
// [Batch.Reset]: the caller seeds its members through [Batch.Each], and reads their timesteps.
func BatchOf(members []BatchMember, workers int) *Batch {
	size := len(members)
	b := &Batch{
		Size: size, members: members, workers: max(min(workers, size), 1),
		actions: make([]Action, size), failures: make([]error, size),
	}
	b.stepMember = b.takeAction
	return b
}

// Reset starts the first episode of every environment.
func (b *Batch) Reset(seed Seed) {
	_ = b.Each(func(i int) error {
		member := b.members[i].(*paddedEnv)
		member.seed, member.episodes = seed, 0
		return member.NextEpisode() // It never fails.
	})
}

// Step takes a menu entry in each environment. If any is masked in an episode
// that goes on, the error is a [*Refusal], and no environment changes.
func (b *Batch) Step(entries []int) error {
	if err := b.checkCount(len(entries)); err != nil {
		return err
	}
	for i, entry := range entries {
		b.actions[i] = Action{Entry: entry}
	}
	return b.Act(b.actions)
}

// Act is [Batch.Step] for actions that may be text.
func (b *Batch) Act(actions []Action) error {
	if err := b.checkCount(len(actions)); err != nil {
		return err
	}
	for i, member := range b.members {
		now := member.Timestep()
		if now == nil {
			return errNotReset
		}
		if now.Done() {
			continue
		}
		if err := member.Check(actions[i]); err != nil {
			return b.nameMember(i, err)
		}
	}
	copy(b.actions, actions)
	return b.Each(b.stepMember)
}

func (b *Batch) checkCount(actions int) error {
	if actions != b.Size {
		return fmt.Errorf("a batch of %d environments cannot take %d actions", b.Size, actions)
	}
	return nil
}

// nameMember says in a refusal which of several environments it is from.
func (b *Batch) nameMember(i int, err error) error {
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok || b.Size == 1 {
		return err
	}
	return &Refusal{Rule: refusal.Rule, Reason: fmt.Sprintf("environment %d: %s", i, refusal.Reason)}
}

func (b *Batch) takeAction(i int) error {
	member := b.members[i]
	if member.Timestep().Done() {
		return member.NextEpisode()
	}
	return member.Act(b.actions[i])
}

// Referee returns the referee of an environment's episode, as [Env.Referee] does.
func (b *Batch) Referee(i int) *Referee { return b.members[i].Referee() }

// Each has the workers call do for every environment, and returns the error of the first that fails.
func (b *Batch) Each(do func(i int) error) error {
	b.claimed.Store(0)
	if b.workers == 1 {
		b.work(do)
		return cmp.Or(b.failures...)
	}
	var running sync.WaitGroup
	for range b.workers - 1 {
		running.Go(func() { b.work(do) })
	}
	b.work(do)
	running.Wait()
	return cmp.Or(b.failures...)
}

// claimsPerWorker is enough to even out slow environments, and so few that workers seldom share a cache line.
const claimsPerWorker = 8

func (b *Batch) work(do func(i int) error) {
	run := max(b.Size/(claimsPerWorker*b.workers), 1)
	for {
		end := int(b.claimed.Add(int64(run)))
		if end-run >= b.Size {
			return
		}
		for i := end - run; i < min(end, b.Size); i++ {
			b.failures[i] = do(i)
		}
	}
}
