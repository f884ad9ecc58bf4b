package blitzkrieg

import (
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

type verb uint8

const (
	doPass verb = iota
	doEdge
	doDraw
	doObjective
	doMarker
	doDeploy
	doTrench
	doWire
	doHide
	doEnter
	doOrder
	doFirst
	doSecond
	doHold
	doMove
	doFly
	doIntercept
	doShoot
	doDeal
	doCharge
	doClose
	doFight
	doCapture
	doReveal
	doTrap
	doMinefield
)

// A style is one or more of the words that may follow an action.
type style uint8

const (
	afoot style = 1 << iota
	mounting
	dismounting
	more
	inTheOpen
	atInfantry
	poppingUp
)

var styleNames = []string{"afoot", "mount", "dismount", "more", "open", "infantry", "popup"}

// The choices of a Capture.
const raise, lower = 0, 1

// A grammar is what may follow a verb.
type grammar struct {
	name string
	// operands has a letter for each: the acting Detachment, a Target, a Marker, a
	// Word, a point From and a point At, a Bearing and a Length. Clauses replace the points and the bearing.
	operands string
	words    []string
	styles   style
	clauses  bool
	usage    string
}

var grammars = [...]grammar{
	doPass:      {name: "pass"},
	doEdge:      {name: "edge", operands: "W", words: frontNames, usage: "west"},
	doDraw:      {name: "draw"},
	doObjective: {name: "objective", operands: "WA", words: objectiveNames, usage: "hold 100,60"},
	doMarker:    {name: "marker", operands: "A", usage: "100,60"},
	doDeploy:    {name: "deploy", operands: "DAB", clauses: true, usage: "D1 100,60 180"},
	doTrench:    {name: "trench", operands: "ABL", usage: "100,60 90 20"},
	doWire:      {name: "wire", operands: "ABL", usage: "100,60 90 20"},
	doHide:      {name: "hide", operands: "DM", usage: "D1 M2"},
	doEnter:     {name: "enter", operands: "DA", styles: afoot, usage: "A1 0,60"},
	doOrder:     {name: "order", operands: "DW", words: orderNames, usage: "A1 march"},
	doFirst:     {name: "first"},
	doSecond:    {name: "second"},
	doHold:      {name: "hold", operands: "D", usage: "A1"},
	doMove:      {name: "move", operands: "DA", styles: mounting | dismounting | more, clauses: true, usage: "A1 30,60"},
	doFly:       {name: "fly", operands: "DFA", clauses: true, usage: "A1 0,60 70,60"},
	doIntercept: {name: "intercept", operands: "D", usage: "D1"},
	doShoot:     {name: "shoot", operands: "DT", styles: inTheOpen | atInfantry | poppingUp, usage: "A1 D2"},
	doDeal:      {name: "deal", usage: "6,4,5"},
	doCharge:    {name: "charge", operands: "DT", usage: "A1 D2"},
	doClose:     {name: "close", operands: "DT", usage: "A1 D2"},
	doFight:     {name: "fight", operands: "D", usage: "A1"},
	doCapture:   {name: "capture", operands: "W", words: []string{"raise", "lower"}, usage: "raise"},
	doReveal:    {name: "reveal", operands: "MW", words: orderNames, clauses: true, usage: "M1 overwatch"},
	doTrap:      {name: "trap"},
	doMinefield: {name: "minefield", operands: "ABL", usage: "100,60 90 15"},
}

// acts reports whether the verb's first operand is the detachment that acts.
func (v verb) acts() bool { return strings.HasPrefix(grammars[v].operands, "D") }

// An action is what a menu entry or an action text stands for.
type action struct {
	verb verb
	// word is an index into the verb's words. For a deal on the menu it is a priority.
	word  uint8
	style style
	// atMarker says that the target is a marker.
	atMarker    bool
	who, target int16
	bearing     table.Angle
	from, at    point
	length      length
	// detail is nil in a menu entry.
	*detail
}

// A detail is what only an action text can say.
type detail struct {
	clauses []clause
	// firers is the units that shoot, or zero for all that can.
	firers   unitSet
	template *point
	dice     []int8
}

// A unitSet has a bit for each unit of a detachment.
type unitSet uint32

func (set unitSet) has(i int) bool { return set>>i&1 != 0 }

type clauseKind uint8

const (
	walks clauseKind = iota
	faces
	mounts
	dismounts
)

// A clause is what one unit does.
type clause struct {
	kind          clauseKind
	unit, carrier int
	facing        table.Angle
	path          []point
}

func (a *action) unitByUnit() bool { return a.detail != nil && len(a.clauses) > 0 }

// kind returns the kind of objective that the action places.
func (a *action) kind() objectiveKind { return objectiveKind(a.word + 1) }

func markerID(m int) string { return "M" + strconv.Itoa(m+1) }

func (s *state) targetID(a *action) string {
	if a.atMarker {
		return markerID(int(a.target))
	}
	return s.rosters[a.target].id
}

// targetSeat returns whose the target is.
func (s *state) targetSeat(a *action) env.Seat {
	if a.atMarker {
		return defender
	}
	return s.rosters[a.target].seat
}

func (s *state) Text(entry int) string {
	s.Menu()
	a := &s.menu[entry].action
	p := &grammars[a.verb]
	words := []string{p.name}
	for _, operand := range p.operands {
		switch operand {
		case 'D':
			words = append(words, s.rosters[a.who].id)
		case 'T', 'M':
			words = append(words, s.targetID(a))
		case 'W':
			if a.verb != doReveal || order(a.word) != advance {
				words = append(words, p.words[a.word])
			}
		case 'F':
			words = append(words, a.from.String())
		case 'A':
			words = append(words, a.at.String())
		case 'B':
			words = append(words, strconv.Itoa(int(a.bearing)))
		case 'L':
			words = append(words, a.length.String())
		}
	}
	for i, name := range styleNames {
		if a.style>>i&1 != 0 {
			words = append(words, name)
		}
	}
	if a.verb == doDeal {
		words = append(words, writeDice(s.dealBy(a.word)))
	}
	return strings.Join(words, " ")
}
