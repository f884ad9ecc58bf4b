package acw

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/table"
)

func (s *state) Text(entry int) string { return s.text(s.entries()[entry]) }

func (s *state) text(a action) string {
	words := []string{a.verb.String()}
	if grammar[a.verb].unit {
		words = append(words, s.name(a.unit))
	}
	if grammar[a.verb].target {
		words = append(words, s.name(a.target))
	}
	if a.verb == deploy || a.verb == rise {
		words = append(words, a.end.Centre.String())
		if a.end.Facing != forwards(s.seat) {
			words = append(words, strconv.Itoa(int(a.end.Facing)))
		}
	}
	if a.ahead != 0 {
		words = append(words, a.ahead.Abs().String())
	}
	if a.left != 0 {
		words = append(words, hand(a.left > 0), a.left.Abs().String())
	}
	if a.pivot != 0 {
		words = append(words, hand(a.pivot > 0), strconv.Itoa(int(degrees(a.pivot))))
	}
	if a.onward != 0 {
		words = append(words, a.onward.String())
	}
	return strings.Join(words, " ")
}

func hand(left bool) string {
	if left {
		return "left"
	}
	return "right"
}

// read turns text into an action that has passed check.
func (s *state) read(text string) (action, *env.Refusal) {
	if s.phase == over {
		return action{}, new(*errOver)
	}
	r := reader{s: s, words: strings.Fields(strings.ReplaceAll(strings.ToLower(text), ", ", ","))}
	a := r.action()
	if r.err != nil {
		return a, refusal("", r.err.Error())
	}
	check := s.check
	if a.verb == charge && !r.steered {
		check = s.routeCharge
	}
	switch why := check(&a); why {
	case nil:
		return a, nil
	case errPhase:
		return a, refusal(why.Rule, fmt.Sprintf("%q is not an action of the %v phase", a.verb, s.phase))
	case errTooFar, errSlowed:
		return a, refusal(why.Rule, fmt.Sprintf("%s: at most %v\"", why.Reason, s.allowance(&a, why == errSlowed)))
	default:
		return a, new(*why)
	}
}

// named returns the unit with a name, or with that number alone. With an error, it returns none.
func (s *state) named(word string) (int, error) {
	if n, err := strconv.Atoi(word); err == nil && n >= 1 && n <= len(s.units) {
		return n - 1, nil
	}
	names := make([]string, len(s.units))
	for i := range names {
		names[i] = s.name(i)
	}
	return sheet.Pick("unit", word, names)
}

// A reader takes the words of an action in turn, and keeps its first error.
type reader struct {
	s     *state
	words []string
	err   error
	// steered is whether a charge gives its own path.
	steered bool
}

func (r *reader) action() action {
	var words []string
	for _, rule := range grammar[halt:] {
		words = append(words, rule.word)
	}
	index, err := sheet.Pick("action", r.next(), words)
	if err != nil {
		r.err = err
		return action{}
	}
	a := action{verb: halt + verb(index)}
	rule, usage := grammar[a.verb], a.verb.String()
	if rule.unit {
		a.unit, usage = r.unit(), usage+" UNIT"
	}
	if rule.target {
		a.target, usage = r.unit(), usage+" TARGET"
	}
	r.details(&a)
	if len(r.words) > 0 {
		r.note(fmt.Errorf("%.40q is one word too many", r.words[0]))
	}
	if r.err != nil {
		r.err = fmt.Errorf("%w; write %s%s", r.err, usage, rule.rest)
	}
	return a
}

// details reads what follows the unit and the target.
func (r *reader) details(a *action) {
	switch a.verb {
	case deploy, rise:
		centre, err := table.ParsePoint(r.next())
		r.note(err)
		facing := forwards(r.s.seat)
		if len(r.words) > 0 {
			facing = r.angle()
		}
		a.end = r.s.units[a.unit].card.block(centre, facing)
	case advance:
		if r.path(a) && len(r.words) > 0 {
			a.onward = r.length()
		}
	case charge:
		if r.steered = len(r.words) > 0; r.steered {
			r.path(a)
		}
	case double:
		a.ahead = r.length()
	case back:
		a.ahead = -r.length()
	case sidestep:
		a.left = table.Length(r.hand()) * r.length()
	case face:
		a.pivot = table.Angle(r.hand()) * r.angle()
	}
}

// path reads a distance, a pivot or both, and reports whether there is a pivot.
func (r *reader) path(a *action) bool {
	if len(r.words) == 0 || r.words[0] != "left" && r.words[0] != "right" {
		a.ahead = r.length()
	}
	if len(r.words) == 0 {
		return false
	}
	a.pivot = table.Angle(r.hand()) * r.angle()
	return true
}

func (r *reader) next() string {
	if len(r.words) == 0 {
		r.note(errors.New("a word is missing"))
		return ""
	}
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

func (r *reader) note(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) unit() int {
	i, err := r.s.named(r.next())
	r.note(err)
	return max(i, 0)
}

func (r *reader) length() table.Length {
	length, err := table.ParseLength(r.next())
	r.note(err)
	if length < 0 {
		r.note(errors.New("a distance cannot be negative"))
	}
	return length
}

func (r *reader) angle() table.Angle {
	angle, err := table.ParseAngle(strings.TrimSuffix(r.next(), "°"))
	r.note(err)
	return angle
}

// hand reads left as 1 and right as -1.
func (r *reader) hand() int {
	index, err := sheet.Pick("direction", r.next(), []string{"left", "right"})
	r.note(err)
	return 1 - 2*index
}
