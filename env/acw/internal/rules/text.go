package rules

import (
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (s *State) ActionText(a Action) string {
	words := []string{a.Verb.String()}
	if Grammar[a.Verb].Unit {
		words = append(words, s.Name(a.Unit))
	}
	if Grammar[a.Verb].target {
		words = append(words, s.Name(a.Target))
	}
	if a.Verb == Deploy || a.Verb == Rise {
		words = append(words, a.End.Centre.String())
		if a.End.Facing != s.Field.Camps[s.ToPlay].Facing {
			words = append(words, strconv.Itoa(int(a.End.Facing)))
		}
	}
	if a.Ahead != 0 {
		words = append(words, a.Ahead.Abs().String())
	}
	if a.Left != 0 {
		words = append(words, Hand(a.Left > 0), a.Left.Abs().String())
	}
	if a.Pivot != 0 {
		words = append(words, Hand(a.Pivot > 0), strconv.Itoa(int(Degrees(a.Pivot))))
	}
	if a.Onward != 0 {
		words = append(words, a.Onward.String())
	}
	return strings.Join(words, " ")
}

func Hand(left bool) string {
	if left {
		return "left"
	}
	return "right"
}

// Read turns text into an action that has passed check.
func (s *State) Read(text string) (Action, *env.Refusal) {
	if s.Phase == Over {
		return Action{}, new(*errOver)
	}
	r := reader{s: s, Reader: notation.Read(text)}
	a, usage := r.action()
	if err := r.End(); err != nil {
		return a, env.Refuse("", "%v%s", err, usage)
	}
	check := s.Check
	if a.Verb == Charge && !r.steered {
		check = s.RouteCharge
	}
	switch why := check(&a); why {
	case nil:
		return a, nil
	case errPhase:
		return a, env.Refuse(why.Rule, "%q is not an action of the %v phase", a.Verb, s.Phase)
	case ErrTooFar, ErrSlowed:
		return a, env.Refuse(why.Rule, "%s: at most %v\"", why.Reason, s.Allowance(&a, why == ErrSlowed))
	case ErrEnemyNear:
		return a, env.Refuse(why.Rule, "%s: it must be at least %v\" away", why.Reason, s.Field.ReserveGap)
	default:
		return a, new(*why)
	}
}

// Named returns the unit with a name, or with that number alone. With an error, it returns none.
func (s *State) Named(word string) (int, error) {
	if n, err := strconv.Atoi(word); err == nil && n >= 1 && n <= len(s.Units) {
		return n - 1, nil
	}
	names := make([]string, len(s.Units))
	for i := range names {
		names[i] = s.Name(i)
	}
	return sheet.Pick("unit", word, names)
}

// A reader reads one action.
type reader struct {
	*notation.Reader
	s *State
	// steered is whether a charge gives its own path.
	steered bool
}

// action also returns how its verb is written, to follow a refusal.
func (r *reader) action() (a Action, usage string) {
	var words []string
	for _, rule := range Grammar[Halt:] {
		words = append(words, rule.word)
	}
	a.Verb = Halt + Verb(r.OneOf("action", words))
	if r.Err() != nil {
		return a, ""
	}
	rule := Grammar[a.Verb]
	usage = "; write " + rule.word
	if rule.Unit {
		a.Unit, usage = r.unit(), usage+" UNIT"
	}
	if rule.target {
		a.Target, usage = r.unit(), usage+" TARGET"
	}
	r.details(&a)
	return a, usage + rule.rest
}

// details reads what follows the unit and the target.
func (r *reader) details(a *Action) {
	switch a.Verb {
	case Deploy, Rise:
		centre, facing := r.Point(), r.s.Field.Camps[r.s.ToPlay].Facing
		if r.More() {
			facing = r.Angle()
		}
		a.End = r.s.Units[a.Unit].Card.Block(centre, facing)
	case Advance:
		if r.path(a) && r.More() {
			a.Onward = r.Length()
		}
	case Charge:
		r.steered = r.More()
		if r.steered {
			r.path(a)
		}
	case Double:
		a.Ahead = r.Length()
	case Back:
		a.Ahead = -r.Length()
	case Sidestep:
		a.Left = table.Length(r.hand()) * r.Length()
	case Face:
		a.Pivot = table.Angle(r.hand()) * r.Angle()
	}
}

// path reads a distance, a pivot or both, and reports whether there is a pivot.
func (r *reader) path(a *Action) bool {
	if !r.Comes("left", "right") {
		a.Ahead = r.Length()
	}
	if !r.More() {
		return false
	}
	a.Pivot = table.Angle(r.hand()) * r.Angle()
	return true
}

func (r *reader) unit() int {
	i, err := r.s.Named(r.Word("a unit"))
	r.Note(err)
	return max(i, 0)
}

// hand reads left as 1 and right as -1.
func (r *reader) hand() int { return 1 - 2*r.OneOf("direction", []string{"left", "right"}) }
