package blitzkrieg

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/table"
)

// mostClauses and mostLegs bound the work that one action text can ask for.
const mostClauses, mostLegs = 8 * mostUnits, 32

// read returns the legal action that a text stands for.
func (s *state) read(text string) (*action, *env.Refusal) {
	if s.seat == env.Nobody {
		return nil, &env.Refusal{Reason: "the game is over"}
	}
	a, err := s.parse(text)
	if err != nil {
		return nil, &env.Refusal{Reason: err.Error()}
	}
	return a, s.check(a)
}

func (s *state) parse(text string) (*action, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) == 0 {
		return nil, errors.New("the action is empty")
	}
	var verbs []string
	for _, p := range grammars {
		verbs = append(verbs, p.name)
	}
	v, err := sheet.Pick("action", words[0], verbs)
	if err != nil {
		return nil, err
	}
	a, p := &action{verb: verb(v), detail: new(detail)}, &grammars[v]
	if err := s.parseOperands(a, p, words[1:]); err != nil {
		return nil, fmt.Errorf("%w (an example: %s)", err, strings.TrimSpace(p.name+" "+p.usage))
	}
	return a, nil
}

func isClause(word string) bool { return strings.Contains(word, ":") }

func (s *state) parseOperands(a *action, p *grammar, words []string) error {
	for _, operand := range p.operands {
		atClauses := p.clauses && len(words) > 0 && isClause(words[0])
		if atClauses && operand != 'D' && operand != 'M' || a.verb == doReveal && operand == 'W' && len(words) == 0 {
			break
		}
		if len(words) == 0 {
			return errors.New("the action is cut short")
		}
		if err := s.parseOperand(a, operand, words[0]); err != nil {
			return err
		}
		words = words[1:]
		if operand == 'A' && p.clauses && slices.ContainsFunc(words, isClause) {
			return errors.New("give a point for the whole detachment or a clause for each unit, not both")
		}
	}
	for _, word := range words {
		if err := s.parseExtra(a, p, word); err != nil {
			return err
		}
	}
	return nil
}

func (s *state) parseOperand(a *action, operand rune, word string) (err error) {
	switch operand {
	case 'D':
		a.who, err = s.parseDetachment(word)
	case 'T', 'M':
		a.atMarker = operand == 'M' || word[0] == 'm'
		if !a.atMarker {
			a.target, err = s.parseDetachment(word)
			break
		}
		m, bad := parseNumber(strings.TrimPrefix(word, "m"), len(s.markers))
		if a.target = int16(m); bad != nil || word[0] != 'm' || !s.markers[m].up {
			err = fmt.Errorf("there is no marker %.20q on the table", word)
		}
	case 'W':
		var i int
		i, err = sheet.Pick("word", word, grammars[a.verb].words)
		a.word = uint8(i)
	case 'F':
		a.from, err = parsePoint(word)
	case 'A':
		a.at, err = parsePoint(word)
	case 'B':
		a.bearing, err = table.ParseAngle(word)
	case 'L':
		if a.length, err = table.ParseLength(word); err != nil {
			err = fmt.Errorf("%.20q is not a number of centimetres", word)
		}
	}
	return err
}

func (s *state) parseDetachment(word string) (int16, error) {
	d := slices.IndexFunc(s.rosters, func(r roster) bool { return strings.EqualFold(r.id, word) })
	if d < 0 {
		return none, fmt.Errorf("there is no detachment %.20q", word)
	}
	return int16(d), nil
}

// parseNumber reads a number from 1 to most, and returns it counted from 0.
func parseNumber(word string, most int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("%.20q is not a number from 1 to %d", word, most)
	}
	return n - 1, nil
}

func parsePoint(word string) (point, error) {
	p, err := table.ParsePoint(word)
	if err != nil || p.X < 0 || p.Y < 0 {
		return p, fmt.Errorf("%.30q is not a point on the table in centimetres, such as 12.5,30", word)
	}
	return p, nil
}

// parseExtra reads one of the words after the operands.
func (s *state) parseExtra(a *action, p *grammar, word string) error {
	key, value, _ := strings.Cut(word, "=")
	switch i := slices.Index(styleNames, word); {
	case i >= 0 && p.styles>>i&1 != 0:
		a.style |= 1 << i
		return nil
	case p.clauses && isClause(word) && len(a.clauses) < mostClauses:
		c, err := parseClause(word)
		a.clauses = append(a.clauses, c)
		return err
	case a.verb == doShoot && key == "at":
		at, err := parsePoint(value)
		a.template = &at
		return err
	case a.verb == doShoot && key == "units":
		return parseList(value, s.rosters[a.who].end-s.rosters[a.who].first, func(i int) { a.firers |= 1 << i })
	case a.verb == doDeal:
		return parseList(word, 6, func(i int) { a.dice = append(a.dice, int8(i+1)) })
	}
	return fmt.Errorf("%.30q does not belong in this action", word)
}

func parseList(text string, most int, add func(int)) error {
	for word := range strings.SplitSeq(text, ",") {
		n, err := parseNumber(word, most)
		if err != nil {
			return err
		}
		add(n)
	}
	return nil
}

// parseClause reads 3:10,20;15,25 or 3:face=90 or 3:mount=7 or 3:dismount=10,20.
// Its units are counted within their detachment.
func parseClause(word string) (c clause, err error) {
	number, rest, _ := strings.Cut(word, ":")
	if c.unit, err = parseNumber(number, mostUnits); err != nil {
		return c, err
	}
	switch key, value, _ := strings.Cut(rest, "="); key {
	case "face":
		c.kind = faces
		c.facing, err = table.ParseAngle(value)
		return c, err
	case "mount":
		c.kind = mounts
		c.carrier, err = parseNumber(value, mostUnits)
		return c, err
	case "dismount":
		c.kind, rest = dismounts, value
	}
	for text := range strings.SplitSeq(rest, ";") {
		p, err := parsePoint(text)
		if err != nil {
			return c, err
		}
		c.path = append(c.path, p)
		if len(c.path) > mostLegs {
			return c, fmt.Errorf("a path may have at most %d points", mostLegs)
		}
	}
	return c, nil
}
