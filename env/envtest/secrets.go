package envtest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// viewOf returns a copy of a state as the referee would hand it to a seat.
func (p *playout) viewOf(state env.State, viewer env.Seat) env.State {
	view := state.Copy(nil)
	if p.rules.Secrets {
		view.(env.Secretive).Hide(viewer)
	}
	return view
}

func isPrivate(state env.State) bool {
	secretive, ok := state.(env.Secretive)
	return ok && secretive.Private()
}

func sample(view env.State, seed uint64) env.State {
	world := view.Copy(nil)
	world.(env.Secretive).Sample(rand.New(rand.NewPCG(seed, 1)))
	return world
}

// checkSecrets gets states that differ only in secrets in two ways: from the
// game's own sampler, and, trusting no sampler, by other private steps.
func (p *playout) checkSecrets(now *snapshot) error {
	if !p.rules.Secrets || now.seat == env.Nobody {
		return nil
	}
	for viewer := range env.Seat(2) {
		view := p.viewOf(p.state, viewer)
		if viewer == now.seat {
			if what := now.decisionDiffers(snap(view)); what != "" {
				return fmt.Errorf("hiding the other seat's secrets gives the deciding seat another %s", what)
			}
		}
		world, second := sample(view, p.rng.Uint64()), sample(view, p.rng.Uint64())
		p.found.worldsVary = p.found.worldsVary || toJSON(world.View()) != toJSON(second.View())
		if err := p.checkAlike(viewer, p.state, world); err != nil {
			return fmt.Errorf("seat %d can tell a sampled world from the true one: %w", viewer, err)
		}
		if err := p.checkWorld(world); err != nil {
			return fmt.Errorf("in a world sampled for seat %d: %w", viewer, err)
		}
	}
	if !isPrivate(p.state) {
		return nil
	}
	viewer := now.seat.Other()
	a, newsOfA := p.playInPrivate(viewer)
	b, newsOfB := p.playInPrivate(viewer)
	if a.Seat() == viewer && b.Seat() == viewer && newsOfA == newsOfB {
		if err := p.checkAlike(viewer, a, b); err != nil {
			return fmt.Errorf("seat %d can tell private steps apart: %w", viewer, err)
		}
	}
	return nil
}

// checkWorld plays on for a few steps, as search would.
func (p *playout) checkWorld(world env.State) error {
	for range thoroughEvery {
		s := snap(world)
		if err := p.checkPosition(s); err != nil || s.seat == env.Nobody {
			return err
		}
		world.Step(p.rng.IntN(len(s.menu)), newDice(p.rng.Uint64()), nil)
	}
	return nil
}

// playInPrivate takes random steps on a copy for as long as they are hidden from
// the viewer, and returns the copy and the events that the viewer saw.
func (p *playout) playInPrivate(viewer env.Seat) (env.State, string) {
	state, log := p.state.Copy(nil), new(env.Log)
	for steps := 0; steps < p.info.MaxSteps && state.Seat() == viewer.Other() && isPrivate(state); steps++ {
		state.Step(p.rng.IntN(state.Menu()), newDice(p.rng.Uint64()), log)
	}
	return state, toJSON(slices.DeleteFunc(log.Events, func(e env.Event) bool { return !e.SeenBy(viewer) }))
}

// checkAlike checks that two states that differ only in secrets are the same to a viewer.
func (p *playout) checkAlike(viewer env.Seat, a, b env.State) error {
	viewOfA, viewOfB := p.viewOf(a, viewer), p.viewOf(b, viewer)
	if x, y := toJSON(viewOfA.View()), toJSON(viewOfB.View()); x != y {
		return fmt.Errorf("another view (%s)", contrast(x, y))
	}
	if a.Seat() == viewer {
		s := snap(a)
		if what := s.decisionDiffers(snap(b)); what != "" {
			return fmt.Errorf("another %s", what)
		}
		if err := samePreviews(s.menu, viewOfA, viewOfB); err != nil {
			return err
		}
	}
	seed := p.rng.Uint64()
	return snap(sample(viewOfA, seed)).expect(sample(viewOfB, seed), "the same seed samples another world")
}

func samePreviews(menu []string, a, b env.State) error {
	for _, text := range menu {
		if x, y := toJSON(env.Try(a, text)), toJSON(env.Try(b, text)); x != y {
			return fmt.Errorf("another preview (%s)", contrast(x, y))
		}
	}
	return nil
}
