package envtest

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// nonsense is no action in any game.
var nonsense = []string{"", "\x00no such action ☃"}

var (
	digits     = regexp.MustCompile(`\d+`)
	oddNumbers = []string{"0", "1", "7", "-1", "300", "2147483648", "9223372036854775807", "99999999999999999999", "NaN", "1e9"}
)

// offMenu returns texts that are near to actions: earlier ones, and menu entries
// cut short, doubled or with another number. Some may be legal.
func (p *playout) offMenu(now *snapshot) []string {
	var texts []string
	for range 3 {
		if len(p.actions) > 0 {
			texts = append(texts, p.actions[p.rng.IntN(len(p.actions))])
		}
		if len(now.menu) == 0 {
			continue
		}
		text := now.menu[p.rng.IntN(len(now.menu))]
		texts = append(texts, text[:p.rng.IntN(len(text))], text+" "+text[p.rng.IntN(len(text)):])
		texts = append(texts, p.withOddNumber(text))
	}
	return texts
}

// withOddNumber replaces one of a text's numbers, if it has any.
func (p *playout) withOddNumber(text string) string {
	numbers := digits.FindAllStringIndex(text, -1)
	if len(numbers) == 0 {
		return text
	}
	at := numbers[p.rng.IntN(len(numbers))]
	return text[:at[0]] + oddNumbers[p.rng.IntN(len(oddNumbers))] + text[at[1]:]
}

func (p *playout) checkRefusals(now *snapshot) error {
	for _, text := range append(p.offMenu(now), nonsense...) {
		if err := p.checkAttempt(now, text); err != nil {
			return fmt.Errorf("the action %q: %w", text, err)
		}
	}
	return nil
}

func (p *playout) checkAttempt(now *snapshot, text string) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			panic(fmt.Sprintf("the action %q: %v", text, fault))
		}
	}()
	trial, dice, log := p.state.Copy(nil), newDice(p.rng.Uint64()), new(env.Log)
	err = trial.Play(text, dice, log)
	refusal, _ := errors.AsType[*env.Refusal](err)
	if now.seat != env.Nobody {
		preview := env.Try(p.viewOf(p.state, now.seat), text)
		if preview.Legal != (err == nil) || refusal != nil && *preview.Refusal != *refusal {
			return fmt.Errorf("its preview is %s, but playing it gives %v", toJSON(preview), toJSON(refusal))
		}
	}
	switch {
	case err == nil && (now.seat == env.Nobody || slices.Contains(nonsense, text)):
		return errors.New("it is accepted")
	case err == nil:
		return p.checkPosition(snap(trial))
	case refusal == nil || refusal.Reason == "":
		return fmt.Errorf("the error is not a Refusal with a reason: %w", err)
	case len(dice.rolls) > 0 || len(log.Events) > 0:
		return errors.New("it is refused, but rolls dice or logs events")
	}
	return now.expect(trial, "it is refused, but changes the state")
}

func (p *playout) checkPreviews(now *snapshot) error {
	if now.seat == env.Nobody {
		return nil
	}
	view := p.viewOf(p.state, now.seat)
	for _, text := range now.menu {
		preview := env.Try(view, text)
		if !preview.Legal {
			return fmt.Errorf("the menu entry %q is refused in its preview: %w", text, preview.Refusal)
		}
		for _, odds := range preview.Odds {
			chance := strings.HasPrefix(odds.Label, "chance")
			if odds.Label == "" || math.IsNaN(odds.Value) || math.IsInf(odds.Value, 0) || chance && math.Abs(odds.Value-0.5) > 0.5+1e-6 {
				return fmt.Errorf("%q has the impossible odds %v", text, odds)
			}
		}
		if previewer, ok := p.state.(env.Previewer); ok && !slices.Equal(previewer.Odds(text), preview.Odds) {
			return fmt.Errorf("the odds of %q differ between the state and the deciding seat's view", text)
		}
	}
	return now.expect(p.state, "asking for odds changes the state")
}
