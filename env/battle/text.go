package battle

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

// slug returns a name as one word of action text.
func slug(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "-")) }

var verbWords = [...]string{
	buy: "buy", finish: "done", roll: "roll", goFirst: "first", goSecond: "second", takeStart: "start",
	deploy: "deploy", enter: "enter", leave: "leave", begin: "begin", act: "move", fly: "fly", hold: "hold", endTurn: "end",
}

// text returns the shortest action text that reads back as the order.
func (s *state) text(o order) string {
	var words []any
	add := func(when bool, more ...any) {
		if when {
			words = append(words, more...)
		}
	}
	add(o.unit != noUnit, o.unit+1)
	add(o.verb != act || o.to != nowhere, verbWords[o.verb])
	if o.verb == buy || o.verb == deploy {
		words = append(words, slug(s.cardOf(o).Name))
		add(o.to != nowhere, "at")
		add(o.target != noUnit, "in")
	}
	add(o.entry != nowhere, o.entry)
	add(o.to != nowhere, o.to)
	add(o.strikes(), "attack")
	add(o.target != noUnit, o.target+1)
	if o.strikes() {
		add(o.verb == fly && o.from != s.earliestAttack(o), "from", o.from)
		add(o.weapon > 0, "with", slug(s.units[o.unit].Weapons[o.weapon].Name))
	}
	return strings.TrimSpace(fmt.Sprintln(words...))
}

// grammar holds the forms of action text. A group's name says what it holds.
var grammar = func() []form {
	const (
		actor  = `(?P<unit>\d+) `
		to     = ` (?:to )?(?P<to>[a-z]+\d+)`
		strike = `attack (?P<target>\d+)`
		with   = `(?: with (?P<weapon>.+))?`
	)
	parse := func(v verb, pattern string) form { return form{v, regexp.MustCompile("^" + pattern + "$")} }
	forms := []form{
		parse(buy, `buy (?P<card>.+)`),
		parse(takeStart, `start`+to),
		parse(deploy, `deploy (?P<card>.+?)(?: at`+to+`| in (?P<target>\d+))?`),
		parse(enter, actor+`enter (?P<target>\d+)`),
		parse(leave, actor+`leave`+to),
		parse(act, actor+`move`+to+`(?: `+strike+with+`)?`),
		parse(act, actor+strike+with),
		parse(fly, actor+`fly (?P<entry>[a-z]+\d+)`+to+`(?: `+strike+`(?: from (?P<from>[a-z]+\d+))?`+with+`)?`),
		parse(hold, actor+`hold`),
	}
	for _, v := range []verb{finish, roll, goFirst, goSecond, begin, endTurn} {
		forms = append(forms, parse(v, verbWords[v]))
	}
	return forms
}()

type form struct {
	verb    verb
	pattern *regexp.Regexp
}

// read returns the legal order that an action's text gives, or a refusal.
func (s *state) read(action string) (order, error) {
	if s.phase == over {
		return order{}, s.check(order{})
	}
	plain := strings.ToLower(strings.Join(strings.Fields(action), " "))
	for _, f := range grammar {
		parts := f.pattern.FindStringSubmatch(plain)
		if parts == nil {
			continue
		}
		o := newOrder(f.verb, noUnit)
		for i, group := range f.pattern.SubexpNames() {
			if parts[i] == "" || !s.phase.takes(f.verb) {
				continue
			}
			if err := s.fill(&o, group, parts[i]); err != nil {
				return o, err
			}
		}
		if err := s.check(o); err != nil {
			return o, err
		}
		if o.verb == fly && o.target != noUnit && o.from == nowhere {
			o.from = s.earliestAttack(o)
		}
		return o, nil
	}
	return order{}, phrase.Refuse("", "%.60q is not an action; %s", action, phaseRules[s.phase].expects)
}

// fill puts one group of a form into an order.
func (s *state) fill(o *order, group, text string) (err error) {
	switch group {
	case "unit":
		o.unit, err = s.readUnit(text)
	case "target":
		o.target, err = s.readUnit(text)
	case "to":
		o.to, err = s.readSquare(text)
	case "entry":
		o.entry, err = s.readSquare(text)
	case "from":
		o.from, err = s.readSquare(text)
	case "card":
		o.card, err = readName("B1", "card", text, s.armies[s.seat].cardNames())
	case "weapon":
		o.weapon, err = readName("B13", "weapon", text, s.units[o.unit].weaponNames())
	}
	return err
}

func (s *state) readUnit(text string) (unitID, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > len(s.units) {
		return noUnit, phrase.Refuse("B4", "no unit %.10s has been deployed", text)
	}
	return unitID(n - 1), nil
}

func (s *state) readSquare(text string) (q square, err error) {
	if q.UnmarshalText([]byte(text)) != nil || !s.onMap(q) {
		return nowhere, phrase.Refuse("B4", "%.10s is not on the map, which runs from a1 to %v", text, square{int8(s.width - 1), int8(s.height - 1)})
	}
	return q, nil
}

func readName(rule, what, text string, known []string) (uint8, error) {
	i, err := sheet.Pick(what, text, known)
	if err != nil {
		return 0, phrase.Refuse(rule, "%v", err)
	}
	return uint8(i), nil
}

// allows reports whether an action is legal.
func (s *state) allows(action string) bool {
	_, err := s.read(action)
	return err == nil
}

// unitOf returns the unit of a card or a piece, or nil.
func (s *state) unitOf(id string) *unit {
	if n, err := s.readUnit(id); err == nil {
		return &s.units[n]
	}
	return nil
}
