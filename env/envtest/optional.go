package envtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// checkKeeper restores the position, and hands the result on to be played with the rest.
func (p *playout) checkKeeper(now *snapshot) error {
	keeper, ok := p.state.(env.Keeper)
	if !ok {
		return nil
	}
	if p.restored == nil {
		p.restored = p.drawn.Start()
	}
	if err := now.expect(p.restored, "a restored state continues differently"); err != nil {
		return err
	}
	restored, err := p.restore(p.state, now)
	if err != nil {
		return err
	}
	p.restored = restored
	position, _ := keeper.Position()
	for _, text := range []string{"", "[]", "{}", `{"version":99,` + strings.Replace(string(position[1:]), `"version"`, `"was"`, 1)} {
		if restored.(env.Keeper).Restore([]byte(text)) == nil {
			return fmt.Errorf("the position %.40q is accepted", text)
		}
	}
	if err := now.expect(restored, "a position is refused, but changes the state"); err != nil {
		return err
	}
	for i := 0; i < 3 && err == nil; i++ {
		err = p.checkDamaged(now, p.withOddNumber(string(position)))
	}
	return err
}

// restore returns a new state in the position of another, if it reads the same.
func (p *playout) restore(state env.State, now *snapshot) (env.State, error) {
	position, err := state.(env.Keeper).Position()
	if err != nil {
		return nil, fmt.Errorf("it has no position: %w", err)
	}
	restored := p.drawn.Start()
	if err := restored.(env.Keeper).Restore(position); err != nil {
		return nil, fmt.Errorf("its position is not restored: %w", err)
	}
	if again, _ := restored.(env.Keeper).Position(); string(again) != string(position) {
		return nil, fmt.Errorf("a restored state has another position (%s)", contrast(string(position), string(again)))
	}
	return restored, now.expect(restored, "a restored state differs")
}

// checkDamaged checks that a damaged position is refused or can be played.
func (p *playout) checkDamaged(now *snapshot, position string) error {
	defer func() {
		if fault := recover(); fault != nil {
			whole, _ := p.state.(env.Keeper).Position()
			panic(fmt.Sprintf("a damaged position (%s): %v", contrast(position, string(whole)), fault))
		}
	}()
	trial := p.state.Copy(nil)
	if trial.(env.Keeper).Restore([]byte(position)) != nil {
		return now.expect(trial, "a damaged position is refused, but changes the state")
	}
	return p.playOn(trial)
}

// playOn reads a state and takes a few steps in it.
func (p *playout) playOn(state env.State) error {
	for i := 0; i < 3 && snap(state).seat != env.Nobody; i++ {
		if state.Menu() == 0 {
			return errors.New("after a restoration or a correction, the menu is empty")
		}
		state.Step(p.rng.IntN(state.Menu()), newDice(p.rng.Uint64()), new(env.Log))
	}
	return nil
}

// corrections returns nonsense and, where a scene has pieces, a small move and an odd one.
func (p *playout) corrections() []string {
	texts := slices.Clone(nonsense)
	shown, ok := p.state.(scene.Drawer)
	if !ok {
		return texts
	}
	pieces := shown.Scene(env.Nobody).Pieces
	if len(pieces) == 0 {
		return texts
	}
	piece := pieces[p.rng.IntN(len(pieces))]
	text := fmt.Sprintf("place %s %.2f,%.2f", piece.ID, piece.At[0]+float64(p.rng.IntN(5)-2), piece.At[1]+float64(p.rng.IntN(5)-2))
	return append(texts, text, p.withOddNumber(text+" 90"))
}

func (p *playout) checkCorrector(now *snapshot) error {
	if _, ok := p.state.(env.Corrector); !ok || now.seat == env.Nobody {
		return nil
	}
	for _, text := range p.corrections() {
		if err := p.checkCorrection(now, text); err != nil {
			return fmt.Errorf("the correction %q: %w", text, err)
		}
	}
	return nil
}

func (p *playout) checkCorrection(now *snapshot, text string) error {
	trial, log := p.state.Copy(nil), new(env.Log)
	snap(trial) // Fills the caches that a correction must empty.
	if err := trial.(env.Corrector).Correct(text, log); err != nil {
		if refusal, _ := errors.AsType[*env.Refusal](err); refusal == nil || refusal.Reason == "" || len(log.Events) > 0 {
			return fmt.Errorf("the error is not a Refusal with a reason and no events: %w", err)
		}
		return now.expect(trial, "it is refused, but changes the state")
	}
	if slices.Contains(nonsense, text) {
		return errors.New("it is accepted")
	}
	corrected := snap(trial)
	if err := p.checkPosition(corrected); err != nil {
		return err
	}
	if _, ok := trial.(env.Keeper); ok {
		if _, err := p.restore(trial, corrected); err != nil {
			return err
		}
	}
	return p.playOn(trial)
}

func (p *playout) checkExplainer(now *snapshot) error {
	explainer, ok := p.state.(env.Explainer)
	if !ok || now.seat == env.Nobody {
		return nil
	}
	entry := p.rng.IntN(len(now.menu))
	reasons := explainer.Reasons(entry)
	if reason, ok := repeatedOrEmpty(reasons); ok {
		return fmt.Errorf("the reason %q for %q is repeated or empty", reason, now.menu[entry])
	}
	if !slices.Equal(reasons, p.viewOf(p.state, now.seat).(env.Explainer).Reasons(entry)) {
		return fmt.Errorf("the reasons for %q differ between the state and the deciding seat's view", now.menu[entry])
	}
	return now.expect(p.state, "asking for reasons changes the state")
}

// checkHarm adds up the losses of a step that has just been taken.
func (p *playout) checkHarm(harms []env.Harm) error {
	mustered, ok := p.state.(env.Mustered)
	if !ok {
		return nil
	}
	units := mustered.Units()
	if len(units) < len(p.units) || !slices.Equal(units[:len(p.units)], p.units) {
		return errors.New("a unit does not keep its index")
	}
	if slices.ContainsFunc(units, func(u env.Unit) bool { return u.Name == "" || u.Seat != 0 && u.Seat != 1 }) {
		return errors.New("a unit lacks its name or its seat")
	}
	p.units = slices.Clone(units)
	for _, h := range harms {
		if h.By < -1 || h.On < 0 || max(h.By, h.On) >= len(units) || !(h.Share > 0) {
			return fmt.Errorf("the harm %+v is impossible, with %d units", h, len(units))
		}
		if p.lost[h.On] += h.Share; p.lost[h.On] > 1+1e-6 {
			return fmt.Errorf("%s has lost %.2f times its full strength", units[h.On].Name, p.lost[h.On])
		}
	}
	return nil
}
