package envtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// Every step gets the quick checks. The slow ones are for the first few steps,
// and for one in so many of the rest.
const thoroughEvery = 8

// A playout is one random game, played along several routes that must agree.
type playout struct {
	rules *env.Rules
	info  env.Info
	drawn env.Scenario
	found *findings
	seed  env.Seed
	rng   *rand.Rand

	// state steps by index with a log, and typed by text. Blind steps without a
	// log and is never read; relayed moves to the leftover's memory at every step.
	state, typed, blind, relayed env.State
	// restored, in a Keeper, came from a position and has stepped since.
	restored env.State
	// units and lost are the muster so far, and the share that each unit has lost.
	units []env.Unit
	lost  map[int]float64

	byHash map[uint64]*snapshot
	// entries, actions and rolls are the steps so far.
	entries []int
	actions []string
	rolls   []int
}

func (p *playout) place() string {
	if len(p.actions) == 0 {
		return "at the start"
	}
	return fmt.Sprintf("after step %d, %q", len(p.actions), p.actions[len(p.actions)-1])
}

func (p *playout) run(drawn env.Scenario) error {
	p.rng, p.byHash = p.seed.Derive("choices", 0).Rand(), map[uint64]*snapshot{}
	p.drawn, p.lost = drawn, map[int]float64{}
	p.state, p.typed, p.blind, p.relayed = drawn.Start(), drawn.Start(), drawn.Start(), drawn.Start()
	if _, ok := p.state.(env.Secretive); p.rules.Secrets && !ok {
		return errors.New("the rules declare secrets, but the state is not Secretive")
	}
	for {
		now := snap(p.state)
		if err := p.checkPosition(now); err != nil {
			return err
		}
		if len(p.actions) < thoroughEvery || now.seat == env.Nobody || p.rng.IntN(thoroughEvery) == 0 {
			if err := p.checkThoroughly(now); err != nil {
				return err
			}
		}
		if now.seat == env.Nobody {
			return nil
		}
		if len(p.actions) >= p.info.MaxSteps {
			return errors.New("the game has not ended by Info.MaxSteps")
		}
		if err := p.checkEntries(now); err != nil {
			return err
		}
		if err := p.step(now, p.rng.IntN(len(now.menu))); err != nil {
			return err
		}
	}
}

func (p *playout) checkThoroughly(now *snapshot) error {
	// The observation is overwritten, whatever it held.
	if used := (env.Observation{Globals: []float32{1}, Entities: []float32{1}, Menu: []float32{1}, Links: []env.Link{{}}}); now.seat != env.Nobody {
		if p.state.Observe(&used); !sameObservation(&used, &now.obs) {
			return errors.New("what the observation held before shows through Observe")
		}
		const every = 3
		if err := now.checkSkipping(p.state.Copy(nil), p.rules.Features, len(p.actions)%every, every); err != nil {
			return err
		}
	}
	for _, check := range []func() error{
		func() error { return now.expect(p.state, "reading a state changes it") },
		func() error { return now.expect(p.state.Copy(nil), "a copy differs") },
		func() error { return now.expect(p.typed, "playing by text differs from stepping") },
		func() error { return now.expect(p.blind.Copy(nil), "stepping unread and without a log differs") },
		func() error { return now.expect(p.relayed, "a copy into a used state continues differently") },
		func() error { return p.checkRefusals(now) },
		func() error { return p.checkPreviews(now) },
		func() error { return p.checkSecrets(now) },
		func() error { return now.expect(p.state, "a step of a copy changes its original") },
		func() error { return p.checkKeeper(now) },
		func() error { return p.checkCorrector(now) },
		func() error { return p.checkExplainer(now) },
	} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// checkEntries takes every entry on copies, by index and by text.
func (p *playout) checkEntries(now *snapshot) error {
	var stepped, played env.State
	closely := p.rng.IntN(len(now.menu))
	for entry, text := range now.menu {
		stepped, played = p.state.Copy(stepped), p.state.Copy(played)
		first, second := p.twinDice()
		stepped.Step(entry, first, nil)
		if err := played.Play(text, second, nil); err != nil {
			return fmt.Errorf("the menu entry %q is refused: %w", text, err)
		}
		if !slices.Equal(first.rolls, second.rolls) || stepped.Seat() != played.Seat() ||
			stepped.Seat() != env.Nobody && stepped.Hash() != played.Hash() {
			return fmt.Errorf("playing %q by text differs from stepping", text)
		}
		if entry == closely {
			if err := p.checkPosition(snap(stepped)); err != nil {
				return fmt.Errorf("and then %q: %w", text, err)
			}
		}
	}
	return now.expect(p.state, "a step of a copy changes its original")
}

// step takes an entry along every route.
func (p *playout) step(now *snapshot, entry int) error {
	p.relayed, p.found.leftover = p.relayed.Copy(p.found.leftover), p.relayed
	view, private := p.state.View(), isPrivate(p.state)
	p.entries, p.actions = append(p.entries, entry), append(p.actions, now.menu[entry])

	seed := p.rng.Uint64()
	dice, log, typedLog := newDice(seed), new(env.Log), new(env.Log)
	p.state.Step(entry, dice, log)
	if err := p.typed.Play(now.menu[entry], newDice(seed), typedLog); err != nil {
		return fmt.Errorf("after the same steps by text, it is refused: %w", err)
	}
	blindDice := newDice(seed)
	p.blind.Step(entry, blindDice, nil)
	p.relayed.Step(entry, newDice(seed), nil)
	if p.restored != nil {
		if err := p.restored.Play(now.menu[entry], newDice(seed), nil); err != nil {
			return fmt.Errorf("a restored state continues differently: %w", err)
		}
	}
	p.rolls = append(p.rolls, dice.rolls...)

	switch events, typedEvents := toJSON(log.Events), toJSON(typedLog.Events); {
	case len(dice.rolls) > 0 && !p.rules.Dice:
		return errors.New("the step rolls dice, which the rules do not declare")
	case dice.unlabelled:
		return errors.New("a die has no label")
	case !slices.Equal(dice.rolls, blindDice.rolls):
		return errors.New("the step rolls other dice without a log")
	case events != typedEvents:
		return fmt.Errorf("playing by text gives other events than stepping (%s)", contrast(events, typedEvents))
	case toJSON(view) != now.view:
		return errors.New("a view shares memory with its state")
	case !p.rules.Secrets && (private || slices.ContainsFunc(log.Events, func(e env.Event) bool { return e.Only != nil })):
		return errors.New("a step or an event is private, but the rules do not declare secrets")
	case slices.ContainsFunc(log.Events, func(e env.Event) bool { return e.Kind == "" || e.Kind == "action" || e.Text == "" }):
		return fmt.Errorf("an event lacks its text or a kind of its own: %s", events)
	}
	return p.checkHarm(log.Harm)
}

// watchedDice are fair dice that note their use.
type watchedDice struct {
	rng        *rand.Rand
	rolls      []int
	unlabelled bool
}

func newDice(seed uint64) *watchedDice { return &watchedDice{rng: rand.New(rand.NewPCG(seed, 0))} }

func (p *playout) twinDice() (a, b *watchedDice) {
	seed := p.rng.Uint64()
	return newDice(seed), newDice(seed)
}

func (d *watchedDice) Roll(sides int, label string) int {
	d.unlabelled = d.unlabelled || label == ""
	d.rolls = append(d.rolls, d.rng.IntN(sides)+1)
	return d.rolls[len(d.rolls)-1]
}
