package evolution

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

// testCards are the tests' own, so that a change of the shipped armies breaks no rule's test.
const testCards = `
  weapons:
    rifle: {range: 24, dice: D6}
    mg: {range: 36, dice: 2x(D6+1), ready: 4x(D6+1), traits: [Double Suppression]}
    mortar: {range: 36, dice: D6, traits: [Ready]}
    gun: {range: 48, dice: D10+2, traits: [Piercing/2, Slow]}
    hull: {range: 30, dice: 3xD6, facing: front}
    port: {range: 30, dice: D6, facing: left}
    stern: {range: 30, dice: D6, facing: rear}
  models:
    man: {move: 4, target: 4, save: 5, kill: 6, points: 10, weapons: [rifle]}
    gunner: {like: man, points: 30, weapons: [mg]}
    bomber: {like: man, weapons: [mortar]}
    hunter: {like: man, weapons: [gun, rifle]}
    brute: {like: man, close_combat: 2xD6}
    carrier: {size: 3, move: 8, target: 6, save: 4, kill: 9, points: 50, traits: [Armoured, Transport/3]}
    tank: {size: 4, move: 7, close_combat: 2xD10, target: 7, save: 3, kill: 10, points: 90, weapons: [gun, hull], traits: [Armoured, Hits/2]}
    fort: {like: tank, hits: 2, weapons: [hull, port, stern], traits: [Armoured, Unshakeable]}
`

// A position is a game under test.
type position struct {
	*state
	t   *testing.T
	log env.Log
}

// sketch writes a scenario. Each side's units are separated by "|" and their
// models by spaces; a model is card@x,y, or just x,y for a man. A leading "!"
// marks a Command unit. Each side also has six men in a corner, so that a few
// losses do not shatter it, unless it ends in "$".
func sketch(settings string, sides [2]string) (text string, places []table.Point) {
	text = settings + "\narmies:\n"
	for seat, side := range sides {
		side, alone := strings.CutSuffix(side, "$")
		if y := 1 + 46*seat; !alone {
			side += fmt.Sprintf("|71,%[1]d 70,%[1]d 69,%[1]d 68,%[1]d 67,%[1]d 66,%[1]d", y)
		}
		text += fmt.Sprintf("- name: side %d\n  initiative: %d%s  units:\n", seat, 1+2*seat, testCards)
		for unit := range strings.SplitSeq(side, "|") {
			unit, command := strings.CutPrefix(strings.TrimSpace(unit), "!")
			var cards []string
			for word := range strings.FieldsSeq(unit) {
				card, at, named := strings.Cut(word, "@")
				if !named {
					card, at = "man", word
				}
				place, _ := table.ParsePoint(at)
				cards, places = append(cards, card), append(places, place)
			}
			text += fmt.Sprintf("  - {name: unit, command: %t, models: [%s]}\n", command, strings.Join(cards, ", "))
		}
	}
	return text, places
}

// begin returns a sketched game before its roll-off.
func begin(t *testing.T, settings, south, north string) *position {
	t.Helper()
	text, _ := sketch(settings, [2]string{south, north})
	scenario, err := load(New(nil), text)
	if err != nil {
		t.Fatal(err)
	}
	return &position{state: scenario.Start().(*state), t: t}
}

// arrange returns a sketched game with every model in its place and seat 0 to act.
func arrange(t *testing.T, settings, south, north string) *position {
	t.Helper()
	p := begin(t, settings, south, north)
	_, places := sketch(settings, [2]string{south, north})
	for i := range p.Models {
		p.Models[i].At, p.Models[i].Facing = places[i], p.Zones[p.UnitOf(&p.Models[i]).Side].Facing
	}
	for i := range p.State.Units {
		p.State.Units[i].Place = rules.OnTable
		p.Measure(&p.State.Units[i])
	}
	p.StartTurn(nil)
	p.Advance(nil, nil)
	return p
}

// play takes an action, which must use exactly these rolls.
func (p *position) play(action string, rolls ...int) *position {
	p.t.Helper()
	dice := &env.FixedDice{Rolls: rolls}
	if err := errors.Join(p.Play(action, dice, &p.log), dice.Err()); err != nil {
		p.t.Fatalf("%s: %v", action, err)
	}
	return p
}

// refuses checks that a rule refuses an action, and that nothing changes.
func (p *position) refuses(rule, action string) *position {
	p.t.Helper()
	before, dice := p.Hash(), new(env.FixedDice)
	err := p.Play(action, dice, nil)
	if refusal, ok := errors.AsType[*env.Refusal](err); !ok || refusal.Rule != rule || p.Hash() != before || dice.Err() != nil {
		p.t.Fatalf("%s: got %v, want a refusal under %q that changes nothing", action, err, rule)
	}
	return p
}

// asks checks what is to be decided next, and by whom.
func (p *position) asks(want rules.Phase, seat env.Seat) *position {
	p.t.Helper()
	if p.Phase != want || p.ToPlay != seat {
		p.t.Fatalf("seat %d is to %s, want seat %d to %s", p.ToPlay, rules.PhaseNames[p.Phase], seat, rules.PhaseNames[want])
	}
	return p
}

// declines lets every provoked unit decline.
func (p *position) declines() *position {
	p.t.Helper()
	for p.Phase == rules.Reacting {
		p.play(fmt.Sprint("decline ", p.Reactor().ID+1))
	}
	return p
}

// passes holds with every unit of the side whose turn it is that has actions left.
func (p *position) passes() *position {
	p.t.Helper()
	for side, turn := p.Side, p.Turn; p.declines().Phase == rules.Acting && p.Side == side && p.Turn == turn; {
		id := p.Active
		if id < 0 {
			id = slices.IndexFunc(p.State.Units, func(u rules.Unit) bool { return u.Side == side && u.Actions > 0 })
		}
		p.play(fmt.Sprint("hold ", id+1))
	}
	return p
}

func (p *position) unit(id int) *rules.Unit { return &p.State.Units[id-1] }

func (p *position) model(id, number int16) *rules.Model {
	return p.Find(rules.Ref{Unit: id - 1, Number: number})
}

// lives checks which models of a unit are left, such as "1 3".
func (p *position) lives(id int, want string) *position {
	p.t.Helper()
	var numbers []string
	for _, m := range p.Members(p.unit(id)) {
		numbers = append(numbers, fmt.Sprint(m.Number))
	}
	equal(p.t, fmt.Sprint("the living of unit ", id), strings.Join(numbers, " "), want)
	return p
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
