package env

import (
	"fmt"
	"sync"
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

	envs     []*Env
	workers  int
	seed     Seed
	episodes []int
}

// NewBatch returns a batch of environments that are stepped by so many
// goroutines. It takes no step before [Batch.Reset].
func NewBatch(game Game, size, workers int) (*Batch, error) {
	if size < 1 || workers < 1 {
		return nil, fmt.Errorf("a batch needs at least one environment and one worker, not %d and %d", size, workers)
	}
	info, features := game.Scenario.Info(), game.Rules.Features
	entities, entries := size*info.MaxEntities, size*info.MaxMenu
	b := &Batch{
		Size: size, MaxEntities: info.MaxEntities, MaxMenu: info.MaxMenu,
		Globals:  make([]float32, size*len(features.Globals)),
		Entities: make([]float32, entities*len(features.Entities)), EntityMask: make([]bool, entities),
		Menu: make([]float32, entries*len(features.Menu)), MenuLinks: make([]int32, entries*2), ActionMask: make([]bool, entries),
		Seats: make([]Seat, size), Rewards: make([][2]float32, size), Terminated: make([]bool, size), Truncated: make([]bool, size),
		workers: min(workers, size), episodes: make([]int, size),
	}
	for range size {
		b.envs = append(b.envs, NewEnv(game, Options{}))
	}
	return b, nil
}

// Reset starts the first episode of every environment.
func (b *Batch) Reset(seed Seed) {
	b.seed = seed
	clear(b.episodes)
	b.advance(nil)
}

// Step takes a menu entry in each environment. If any is masked in an episode
// that goes on, the error is a [*Refusal], and no environment changes.
func (b *Batch) Step(entries []int) error {
	if len(entries) != b.Size {
		return fmt.Errorf("a batch of %d environments cannot take %d entries", b.Size, len(entries))
	}
	for i, e := range b.envs {
		switch entry := entries[i]; {
		case e.referee == nil:
			return errNotReset
		case !e.now.Done() && (entry < 0 || entry >= b.MaxMenu || !e.now.ActionMask[entry]):
			return &Refusal{Reason: fmt.Sprintf("environment %d has no entry %d in its menu of %d", i, entry, len(e.now.Observation.Links))}
		}
	}
	b.advance(entries)
	return nil
}

// Referee returns the referee of an environment's episode, as [Env.Referee] does.
func (b *Batch) Referee(i int) *Referee { return b.envs[i].referee }

// advance gives each worker a run of environments. Without entries, all are reset.
func (b *Batch) advance(entries []int) {
	if b.workers == 1 {
		b.advanceRun(0, entries)
		return
	}
	var running sync.WaitGroup
	for worker := range b.workers {
		running.Go(func() { b.advanceRun(worker, entries) })
	}
	running.Wait()
}

func (b *Batch) advanceRun(worker int, entries []int) {
	for i := worker * b.Size / b.workers; i < (worker+1)*b.Size/b.workers; i++ {
		e := b.envs[i]
		if entries == nil || e.now.Done() {
			e.Reset(b.seed.Derive("episode", b.episodes[i]*b.Size+i))
			b.episodes[i]++
		} else {
			_, _ = e.Step(entries[i]) // Step has checked the entry.
		}
		b.layOut(i, &e.now, len(e.game.Rules.Features.Entities))
	}
}

func (b *Batch) layOut(i int, now *Timestep, entityWidth int) {
	obs := &now.Observation
	pad(part(b.Globals, i, b.Size), obs.Globals)
	pad(part(b.Entities, i, b.Size), obs.Entities)
	pad(part(b.Menu, i, b.Size), obs.Menu)
	pad(part(b.ActionMask, i, b.Size), now.ActionMask)
	for row := range b.MaxEntities {
		b.EntityMask[i*b.MaxEntities+row] = row*entityWidth < len(obs.Entities)
	}
	links := part(b.MenuLinks, i, b.Size)
	for row := range b.MaxMenu {
		link := Link{NoEntity, NoEntity}
		if row < len(obs.Links) {
			link = obs.Links[row]
		}
		links[2*row], links[2*row+1] = link.Actor, link.Target
	}
	b.Seats[i], b.Rewards[i], b.Terminated[i], b.Truncated[i] = now.Seat, now.Rewards, now.Terminated, now.Truncated
}

// part returns the ith of n equal parts.
func part[T any](all []T, i, n int) []T { return all[i*(len(all)/n):][:len(all)/n] }

func pad[T any](into, values []T) { clear(into[copy(into, values):]) }
