package env

import "fmt"

func (b *Batch) allocate(game Game) {
	info, features := game.Scenario.Info(), game.Rules.Features
	b.MaxEntities, b.MaxMenu = info.MaxEntities, info.MaxMenu
	entities, entries := b.Size*b.MaxEntities, b.Size*b.MaxMenu
	b.Globals = make([]float32, b.Size*len(features.Globals))
	b.Entities = make([]float32, entities*len(features.Entities))
	b.EntityMask = make([]bool, entities)
	b.Menu = make([]float32, entries*len(features.Menu))
	b.MenuLinks = make([]int32, entries*2)
	b.ActionMask = make([]bool, entries)
	b.Seats = make([]Seat, b.Size)
	b.Rewards = make([][2]float32, b.Size)
	b.Terminated = make([]bool, b.Size)
	b.Truncated = make([]bool, b.Size)
}

// A paddedEnv is a member of a batch from [NewBatch]. It writes each timestep into the batch's arrays.
type paddedEnv struct {
	env   *Env
	batch *Batch
	index int
	// episodes counts those that it has started from the seed.
	seed     Seed
	episodes int
}

func (p *paddedEnv) Referee() *Referee { return p.env.referee }

func (p *paddedEnv) Timestep() *Timestep {
	if p.env.referee == nil {
		return nil
	}
	return &p.env.now
}

func (p *paddedEnv) NextEpisode() error {
	p.env.Reset(p.seed.Derive("episode", p.episodes*p.batch.Size+p.index))
	p.episodes++
	p.layOut()
	return nil
}

func (p *paddedEnv) Check(action Action) error { return action.Check(p.env.referee, &p.env.now) }

func (p *paddedEnv) Act(action Action) error {
	err := action.Take(p.env.referee)
	p.env.observe()
	p.layOut()
	return err
}

// Check returns the [*Refusal] of the action at a referee's present timestep, and changes nothing.
func (a Action) Check(referee *Referee, now *Timestep) error {
	if a.Text != nil {
		if preview := Try(referee.View(now.Seat), *a.Text); !preview.Legal {
			return preview.Refusal
		}
		return nil
	}
	if menu := len(now.Observation.Links); a.Entry < 0 || a.Entry >= menu {
		return &Refusal{Reason: fmt.Sprintf("there is no entry %d in a menu of %d", a.Entry, menu)}
	}
	return nil
}

// Take has a referee take the action for the deciding seat.
func (a Action) Take(referee *Referee) error {
	if a.Text != nil {
		return referee.Play(*a.Text)
	}
	return referee.Step(a.Entry)
}

func (p *paddedEnv) layOut() {
	b, i, now := p.batch, p.index, &p.env.now
	obs := &now.Observation
	pad(part(b.Globals, i, b.Size), obs.Globals)
	pad(part(b.Entities, i, b.Size), obs.Entities)
	pad(part(b.Menu, i, b.Size), obs.Menu)
	pad(part(b.ActionMask, i, b.Size), now.ActionMask)
	entityWidth := len(p.env.game.Rules.Features.Entities)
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
	b.Seats[i], b.Rewards[i] = now.Seat, now.Rewards
	b.Terminated[i], b.Truncated[i] = now.Terminated, now.Truncated
}

// part returns the ith of n equal parts.
func part[T any](all []T, i, n int) []T { return all[i*(len(all)/n):][:len(all)/n] }

func pad[T any](into, values []T) { clear(into[copy(into, values):]) }
