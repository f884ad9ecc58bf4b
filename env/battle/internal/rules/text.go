package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// Slug returns a name as one word of action text.
func Slug(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "-")) }

var verbWords = [...]string{
	Buy: "buy", Finish: "done", Roll: "roll", GoFirst: "first", GoSecond: "second", TakeStart: "start",
	Deploy: "deploy", Enter: "enter", Leave: "leave", Begin: "begin",
	Act: "move", Fly: "fly", Hold: "hold", EndTurn: "end",
}

// ActionText returns the shortest action text that reads back as the order.
func (s *State) ActionText(o Action) string {
	var words []any
	add := func(when bool, more ...any) {
		if when {
			words = append(words, more...)
		}
	}
	add(o.Unit != NoUnit, o.Unit+1)
	add(o.Verb != Act || o.To != Nowhere, verbWords[o.Verb])
	if o.Verb == Buy || o.Verb == Deploy {
		words = append(words, Slug(s.CardOf(o).Name))
		add(o.To != Nowhere, "at")
		add(o.Target != NoUnit, "in")
	}
	add(o.Entry != Nowhere, o.Entry)
	add(o.To != Nowhere, o.To)
	add(o.Strikes(), "attack")
	add(o.Target != NoUnit, o.Target+1)
	if o.Strikes() {
		add(o.Verb == Fly && o.From != s.EarliestAttack(o), "from", o.From)
		add(o.Weapon > 0, "with", Slug(s.Units[o.Unit].Weapons[o.Weapon].Name))
	}
	return strings.TrimSpace(fmt.Sprintln(words...))
}

// A reader reads one action. It keeps the first refusal by a rule apart from any fault in the words.
type reader struct {
	*State
	*notation.Reader
	o       Action
	refusal error
}

// Read returns the legal order that an action's text gives, or a refusal.
func (s *State) Read(action string) (Action, error) {
	o, err := s.parse(action)
	if err == nil {
		err = s.check(o)
	}
	if err == nil && o.Verb == Fly && o.Target != NoUnit && o.From == Nowhere {
		o.From = s.EarliestAttack(o)
	}
	return o, err
}

// parse returns an order of a kind that the phase takes, and whose units, cards and squares exist.
func (s *State) parse(action string) (Action, error) {
	if s.Phase == Over {
		return Action{}, s.check(Action{})
	}
	r := reader{State: s, Reader: notation.Read(strings.ToLower(action))}
	r.readVerb()
	if r.Err() == nil && !s.Phase.takes(r.o.Verb) {
		return r.o, s.check(r.o)
	}
	r.readOperands()
	if r.End() != nil {
		return r.o, env.Refuse("", "%.60q is not an action; %s", action, PhaseRules[s.Phase].expects)
	}
	return r.o, r.refusal
}

// readVerb takes the unit, if the action starts with one, and the verb. It leaves "attack" to be read.
func (r *reader) readVerb() {
	r.o = NewAction(Act, NoUnit)
	hasUnit := r.More() && isNumber(r.Left()[0])
	if hasUnit {
		r.o.Unit = r.unit()
	}
	if !r.Comes("attack") {
		r.o.Verb = Verb(r.OneOf("action", verbWords[:]))
		if r.o.Verb == Act {
			r.o.To = r.destination()
		}
	}
	if hasUnit != slices.Contains([]Verb{Enter, Leave, Act, Fly, Hold}, r.o.Verb) {
		r.Fail("a unit's number comes before its order, and before no other")
	}
}

func (r *reader) readOperands() {
	switch r.o.Verb {
	case Buy:
		r.o.Card = r.name("B1", "card", r.Rest(), r.Armies[r.ToPlay].cardNames())
	case TakeStart, Leave:
		r.o.To = r.destination()
	case Deploy:
		r.readDeployment()
	case Enter:
		r.o.Target = r.unit()
	case Fly:
		r.o.Entry, r.o.To = r.square(), r.destination()
		r.readAttack()
	case Act:
		r.readAttack()
	}
}

// placed matches the end of a deployment. A card's own name may hold "at" or "in".
var placed = regexp.MustCompile(`^(?:at (?:to )?[a-z]+\d+|in \d+)$`)

func (r *reader) readDeployment() {
	name := []string{r.Word("a card")}
	for r.More() && !placed.MatchString(strings.Join(r.Left(), " ")) {
		name = append(name, r.Word("a card"))
	}
	r.o.Card = r.name("B1", "card", strings.Join(name, " "), r.Armies[r.ToPlay].cardNames())
	if r.Accept("at") {
		r.o.To = r.destination()
	} else if r.Accept("in") {
		r.o.Target = r.unit()
	}
}

func (r *reader) readAttack() {
	if !r.Accept("attack") {
		return
	}
	r.o.Target = r.unit()
	if r.o.Verb == Fly && r.Accept("from") {
		r.o.From = r.square()
	}
	if r.Accept("with") {
		if name := r.Rest(); r.o.Unit != NoUnit {
			r.o.Weapon = r.name("B13", "weapon", name, r.Units[r.o.Unit].weaponNames())
		}
	}
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func (r *reader) unit() UnitID {
	word := r.Word("a unit")
	if !isNumber(word) {
		r.Fail("expected a unit's number")
	}
	id, err := r.readUnit(word)
	r.refusal = cmp.Or(r.refusal, err)
	return id
}

func (r *reader) destination() Square {
	r.Accept("to")
	return r.square()
}

func (r *reader) square() Square {
	word := r.Word("a square")
	if isNumber(word) {
		r.Fail("expected a square")
	}
	q, err := r.readSquare(word)
	r.refusal = cmp.Or(r.refusal, err)
	return q
}

func (r *reader) name(rule, kind, text string, known []string) uint8 {
	if text == "" {
		r.Fail("the %s is missing", kind)
	}
	i, err := sheet.Pick(kind, text, known)
	if err != nil && r.refusal == nil {
		r.refusal = env.Refuse(rule, "%v", err)
	}
	return uint8(max(i, 0))
}

func (s *State) readUnit(text string) (UnitID, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > len(s.Units) {
		return NoUnit, env.Refuse("B4", "no unit %.10s has been deployed", text)
	}
	return UnitID(n - 1), nil
}

func (s *State) readSquare(text string) (q Square, err error) {
	if q.UnmarshalText([]byte(text)) != nil || !s.OnMap(q) {
		return Nowhere, env.Refuse("B4", "%.10s is not on the map, which runs from a1 to %v",
			text, Square{int8(s.Width - 1), int8(s.Height - 1)})
	}
	return q, nil
}

// Allows reports whether an action is legal.
func (s *State) Allows(action string) bool {
	_, err := s.Read(action)
	return err == nil
}

// UnitOf returns the unit of a card or a piece, or nil.
func (s *State) UnitOf(id string) *Unit {
	if n, err := s.readUnit(id); err == nil {
		return &s.Units[n]
	}
	return nil
}
