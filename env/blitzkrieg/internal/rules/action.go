package rules

import (
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

type Verb uint8

const (
	DoPass Verb = iota
	DoEdge
	DoDraw
	DoObjective
	DoMarker
	DoDeploy
	DoTrench
	DoWire
	DoHide
	DoEnter
	DoOrder
	DoFirst
	DoSecond
	DoHold
	DoMove
	DoFly
	DoIntercept
	DoShoot
	DoDeal
	DoCharge
	DoClose
	DoFight
	DoCapture
	DoReveal
	DoTrap
	DoMinefield
)

// A Modifier is one or more of the words that may follow an action.
type Modifier uint8

const (
	afoot Modifier = 1 << iota
	Mounting
	Dismounting
	more
	InTheOpen
	AtInfantry
	PoppingUp
)

var modifierNames = []string{"afoot", "mount", "dismount", "more", "open", "infantry", "popup"}

// The choices of a Capture.
const Raise, Lower = 0, 1

// A grammar is what may follow a verb.
type grammar struct {
	Name string
	// Operands has a letter for each: the acting Detachment, a Target, a Marker, a
	// Word, a point From and a point At, a Bearing and a Length. Clauses replace the points and the bearing.
	Operands  string
	Words     []string
	modifiers Modifier
	clauses   bool
	usage     string
}

var Grammars = [...]grammar{
	DoPass:      {Name: "pass"},
	DoEdge:      {Name: "edge", Operands: "W", Words: FrontNames, usage: "west"},
	DoDraw:      {Name: "draw"},
	DoObjective: {Name: "objective", Operands: "WA", Words: ObjectiveNames, usage: "hold 100,60"},
	DoMarker:    {Name: "marker", Operands: "A", usage: "100,60"},
	DoDeploy:    {Name: "deploy", Operands: "DAB", clauses: true, usage: "D1 100,60 180"},
	DoTrench:    {Name: "trench", Operands: "ABL", usage: "100,60 90 20"},
	DoWire:      {Name: "wire", Operands: "ABL", usage: "100,60 90 20"},
	DoHide:      {Name: "hide", Operands: "DM", usage: "D1 M2"},
	DoEnter:     {Name: "enter", Operands: "DA", modifiers: afoot, usage: "A1 0,60"},
	DoOrder:     {Name: "order", Operands: "DW", Words: OrderNames, usage: "A1 march"},
	DoFirst:     {Name: "first"},
	DoSecond:    {Name: "second"},
	DoHold:      {Name: "hold", Operands: "D", usage: "A1"},
	DoMove: {
		Name: "move", Operands: "DA", modifiers: Mounting | Dismounting | more, clauses: true, usage: "A1 30,60",
	},
	DoFly:       {Name: "fly", Operands: "DFA", clauses: true, usage: "A1 0,60 70,60"},
	DoIntercept: {Name: "intercept", Operands: "D", usage: "D1"},
	DoShoot:     {Name: "shoot", Operands: "DT", modifiers: InTheOpen | AtInfantry | PoppingUp, usage: "A1 D2"},
	DoDeal:      {Name: "deal", usage: "6,4,5"},
	DoCharge:    {Name: "charge", Operands: "DT", usage: "A1 D2"},
	DoClose:     {Name: "close", Operands: "DT", usage: "A1 D2"},
	DoFight:     {Name: "fight", Operands: "D", usage: "A1"},
	DoCapture:   {Name: "capture", Operands: "W", Words: []string{"raise", "lower"}, usage: "raise"},
	DoReveal:    {Name: "reveal", Operands: "MW", Words: OrderNames, clauses: true, usage: "M1 overwatch"},
	DoTrap:      {Name: "trap"},
	DoMinefield: {Name: "minefield", Operands: "ABL", usage: "100,60 90 15"},
}

// Acts reports whether the verb's first operand is the detachment that acts.
func (v Verb) Acts() bool { return strings.HasPrefix(Grammars[v].Operands, "D") }

// An Action is what a menu entry or an action text stands for.
type Action struct {
	Verb Verb
	// Word is an index into the verb's words. For a deal on the menu it is a priority.
	Word      uint8
	Modifiers Modifier
	// AtMarker says that the target is a marker.
	AtMarker    bool
	Who, Target int16
	Bearing     table.Angle
	From, At    table.Point
	Length      table.Length
	// detail is nil in a menu entry.
	*Detail
}

// A Detail is what only an action text can say.
type Detail struct {
	clauses []clause
	// firers is the units that shoot, or zero for all that can.
	firers   UnitSet
	Template *table.Point
	Dice     []int8
}

// A UnitSet has a bit for each unit of a detachment.
type UnitSet uint32

func (set UnitSet) Has(i int) bool { return set>>i&1 != 0 }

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
	path          []table.Point
}

func (a *Action) unitByUnit() bool { return a.Detail != nil && len(a.clauses) > 0 }

// Kind returns the kind of objective that the action places.
func (a *Action) Kind() ObjectiveKind { return ObjectiveKind(a.Word + 1) }

func MarkerID(m int) string { return "M" + strconv.Itoa(m+1) }

func (s *State) TargetID(a *Action) string {
	if a.AtMarker {
		return MarkerID(int(a.Target))
	}
	return s.Rosters[a.Target].ID
}

// targetSeat returns whose the target is.
func (s *State) targetSeat(a *Action) env.Seat {
	if a.AtMarker {
		return Defender
	}
	return s.Rosters[a.Target].Seat
}

// ActionText writes an action that has no detail.
func (s *State) ActionText(a *Action) string {
	p := &Grammars[a.Verb]
	words := []string{p.Name}
	for _, operand := range p.Operands {
		switch operand {
		case 'D':
			words = append(words, s.Rosters[a.Who].ID)
		case 'T', 'M':
			words = append(words, s.TargetID(a))
		case 'W':
			if a.Verb != DoReveal || Order(a.Word) != Advance {
				words = append(words, p.Words[a.Word])
			}
		case 'F':
			words = append(words, a.From.String())
		case 'A':
			words = append(words, a.At.String())
		case 'B':
			words = append(words, strconv.Itoa(int(a.Bearing)))
		case 'L':
			words = append(words, a.Length.String())
		}
	}
	for i, name := range modifierNames {
		if a.Modifiers>>i&1 != 0 {
			words = append(words, name)
		}
	}
	if a.Verb == DoDeal {
		words = append(words, WriteDice(s.DealBy(a.Word)))
	}
	return strings.Join(words, " ")
}
