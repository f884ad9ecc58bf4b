package rules

import (
	"math"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// mostClauses and mostLegs bound the work that one action text can ask for.
const mostClauses, mostLegs = 8 * MostUnits, 32

// A reader reads one action.
type reader struct {
	*notation.Reader
	s *State
	a *Action
}

// Read returns the legal action that a text stands for.
func (s *State) Read(text string) (*Action, *env.Refusal) {
	if s.ToPlay == env.Nobody {
		return nil, env.Refuse("", "the game is over")
	}
	var verbs []string
	for _, g := range Grammars {
		verbs = append(verbs, g.Name)
	}
	r := reader{Reader: notation.Read(strings.ToLower(text)), s: s}
	r.a = &Action{Verb: Verb(r.OneOf("action", verbs)), Detail: new(Detail)}
	if r.Err() != nil {
		return nil, env.Refuse("", "%v", r.Err())
	}
	g := &Grammars[r.a.Verb]
	r.readOperands(g)
	for r.More() && r.Err() == nil {
		r.readExtra(g, r.Word(""))
	}
	if r.Err() != nil {
		return nil, env.Refuse("", "%v (an example: %s)", r.Err(), strings.TrimSpace(g.Name+" "+g.usage))
	}
	return r.a, s.Check(r.a)
}

// Allows reports whether an action is legal.
func (s *State) Allows(action string) bool {
	_, refusal := s.Read(action)
	return refusal == nil
}

func isClause(word string) bool { return strings.Contains(word, ":") }

func (r *reader) readOperands(g *grammar) {
	for _, operand := range g.Operands {
		atClauses := g.clauses && r.More() && isClause(r.Left()[0])
		if atClauses && operand != 'D' && operand != 'M' || r.a.Verb == DoReveal && operand == 'W' && !r.More() {
			return
		}
		r.readOperand(g, operand)
		if operand == 'A' && g.clauses && slices.ContainsFunc(r.Left(), isClause) {
			r.Fail("give a point for the whole detachment or a clause for each unit, not both")
		}
	}
}

func (r *reader) readOperand(g *grammar, operand rune) {
	switch a := r.a; operand {
	case 'D':
		a.Who = r.detachment(r.Word("a detachment"))
	case 'T', 'M':
		r.readTarget(r.Word("a target"), operand == 'M')
	case 'W':
		a.Word = uint8(r.OneOf("word", g.Words))
	case 'F':
		a.From = r.pointIn(r.Word("a point"))
	case 'A':
		a.At = r.pointIn(r.Word("a point"))
	case 'B':
		a.Bearing = r.Angle()
	case 'L':
		a.Length = r.Length()
	case 'G':
		a.Who, a.Gunner = r.unit(r.Word("a unit"))
	case 'U':
		a.Target, a.Unit = r.unit(r.Word("a unit"))
	}
}

func (r *reader) readTarget(word string, onlyMarker bool) {
	r.a.AtMarker = onlyMarker || strings.HasPrefix(word, "m")
	if !r.a.AtMarker {
		r.a.Target = r.detachment(word)
		return
	}
	for m, marker := range r.s.Markers {
		if marker.Up && strings.EqualFold(word, MarkerID(m)) {
			r.a.Target = int16(m)
			return
		}
	}
	r.Fail("there is no marker %.20q on the table", word)
}

// DetachmentNamed returns the detachment with an ID, or none.
func (s *State) DetachmentNamed(id string) int {
	return slices.IndexFunc(s.Rosters, func(r Roster) bool { return strings.EqualFold(r.ID, id) })
}

func (r *reader) detachment(word string) int16 {
	d := r.s.DetachmentNamed(word)
	if d == None {
		r.Fail("there is no detachment %.20q", word)
	}
	return int16(max(d, 0))
}

// unit reads a name such as a2.5.
func (r *reader) unit(word string) (detachment, unit int16) {
	id, number, _ := strings.Cut(word, ".")
	d := r.detachment(id)
	roster := &r.s.Rosters[d]
	return d, int16(roster.First + r.IndexIn(number, "a unit", roster.End-roster.First))
}

func (r *reader) pointIn(text string) table.Point {
	p, err := table.ParsePoint(text)
	if err != nil || p.X < 0 || p.Y < 0 {
		r.Fail("%.30q is not a point on the table in centimetres, such as 12.5,30", text)
	}
	return p
}

// readExtra reads one of the words after the operands.
func (r *reader) readExtra(g *grammar, word string) {
	a := r.a
	key, value, _ := strings.Cut(word, "=")
	switch i := slices.Index(modifierNames, word); {
	case i >= 0 && g.modifiers>>i&1 != 0:
		a.Modifiers |= 1 << i
	case g.clauses && isClause(word) && len(a.clauses) < mostClauses:
		a.clauses = append(a.clauses, r.clause(word))
	case a.Verb == DoShoot && value != "":
		r.readShotOption(key, value)
	case a.Verb == DoFlak && key == "dice":
		a.FlakDice = uint8(r.IndexIn(value, "a number of dice", math.MaxUint8) + 1)
	case a.Verb == DoDeal:
		for face := range strings.SplitSeq(word, ",") {
			a.Dice = append(a.Dice, int8(r.IndexIn(face, "a face of a die", 6)+1))
		}
	default:
		r.Fail("%.30q does not belong in this action", word)
	}
}

func (r *reader) readShotOption(key, list string) {
	a := r.a
	size := func(d int16) int { return r.s.Rosters[d].End - r.s.Rosters[d].First }
	for value := range strings.SplitSeq(list, cond.If(key == "at", ";", ",")) {
		switch {
		case key == "at" && len(a.Templates) < mostLegs:
			a.Templates = append(a.Templates, r.pointIn(value))
		case key == "units":
			a.firers |= 1 << r.IndexIn(value, "a unit", size(a.Who))
		case key == "weapons":
			a.Weapons |= 1 << r.IndexIn(value, "a weapon", MostWeapons)
		case key == "pick" && !a.AtMarker:
			a.Picks |= 1 << r.IndexIn(value, "a unit", size(a.Target))
		case key == "silence":
			kind, err := sheet.Pick("super-heavy weapon", value, GunWords)
			r.Note(err)
			guns := &a.Silence[max(kind, 0)]
			*guns = min(*guns, math.MaxUint8-1) + 1
		default:
			r.Fail("%.30q does not belong in this action", key+"="+value)
		}
	}
}

// clause reads 3:10,20;15,25 or 3:face=90 or 3:mount=7 or 3:mount=a2.7 or 3:dismount=10,20.
// Its units are counted within their detachment.
func (r *reader) clause(word string) (c clause) {
	number, rest, _ := strings.Cut(word, ":")
	c.unit = r.IndexIn(number, "a unit", MostUnits)
	switch key, value, _ := strings.Cut(rest, "="); key {
	case "face":
		facing, err := table.ParseAngle(value)
		r.Note(err)
		return clause{kind: faces, unit: c.unit, facing: facing}
	case "mount":
		if !strings.Contains(value, ".") || r.a.Verb != DoMove {
			carrier := r.IndexIn(value, "a unit", MostUnits)
			return clause{kind: mounts, unit: c.unit, carrier: carrier, host: int(r.a.Who)}
		}
		host, carrier := r.unit(value)
		return clause{kind: mounts, unit: c.unit, carrier: int(carrier) - r.s.Rosters[host].First, host: int(host)}
	case "dismount":
		c.kind, rest = dismounts, value
	}
	if strings.Count(rest, ";") >= mostLegs {
		r.Fail("a path may have at most %d points", mostLegs)
		return c
	}
	for text := range strings.SplitSeq(rest, ";") {
		c.path = append(c.path, r.pointIn(text))
	}
	return c
}
