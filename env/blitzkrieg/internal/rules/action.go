package rules

import (
	"slices"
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
	DoDrop
	DoBoard
	DoFlak
	DoStrike
	DoReroll
)

// A Modifier is one or more of the words that may follow an action.
type Modifier uint16

const (
	afoot Modifier = 1 << iota
	Mounting
	Dismounting
	more
	InTheOpen
	AtInfantry
	PoppingUp
	AtImmobilised
	Unloading
)

var modifierNames = []string{"afoot", "mount", "dismount", "more", "open", "infantry", "popup", "immobilised", "unload"}

// The choices of a Capture.
const Raise, Lower = 0, 1

// A grammar is what may follow a verb.
type grammar struct {
	Name string
	// Operands has a letter for each: the acting Detachment, a Target, a Marker, a
	// Word, a point From and a point At, a Bearing, a Length, a unit that is the Gunner and an enemy Unit.
	// Clauses replace the points and the bearing.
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
	DoFly:       {Name: "fly", Operands: "DFA", modifiers: Unloading, clauses: true, usage: "A1 0,60 70,60"},
	DoIntercept: {Name: "intercept", Operands: "D", usage: "D1"},
	DoShoot: {
		Name: "shoot", Operands: "DT", modifiers: InTheOpen | AtInfantry | PoppingUp | AtImmobilised, usage: "A1 D2",
	},
	DoDeal:      {Name: "deal", usage: "6,4,5"},
	DoCharge:    {Name: "charge", Operands: "DT", usage: "A1 D2"},
	DoClose:     {Name: "close", Operands: "DT", usage: "A1 D2"},
	DoFight:     {Name: "fight", Operands: "D", usage: "A1"},
	DoCapture:   {Name: "capture", Operands: "W", Words: []string{"raise", "lower"}, usage: "raise"},
	DoReveal:    {Name: "reveal", Operands: "MW", Words: OrderNames, clauses: true, usage: "M1 overwatch"},
	DoTrap:      {Name: "trap"},
	DoMinefield: {Name: "minefield", Operands: "ABL", usage: "100,60 90 15"},
	DoDrop:      {Name: "drop", Operands: "D", usage: "A1"},
	DoBoard:     {Name: "board", Operands: "DT", usage: "A1 A2"},
	DoFlak:      {Name: "flak", Operands: "GU", usage: "D1.5 A6.1 dice=1"},
	DoStrike:    {Name: "strike", Operands: "U", usage: "D1.1"},
	DoReroll:    {Name: "reroll"},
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
	// Gunner is a unit of Who, and Unit one of Target.
	Gunner, Unit int16
	// FlakDice is how many to roll, and Weapons which of a war engine's shoot. Zero is all.
	FlakDice uint8
	Weapons  WeaponSet
	// Silence is how many super-heavy weapons of each kind Blast markers silence first.
	Silence [GunKinds]uint8
	// Picks is the units at which Death Rays are aimed.
	Picks UnitSet
	// Detail is nil in a menu entry.
	*Detail
}

// A Detail is what only an action text can say.
type Detail struct {
	clauses []clause
	// firers is the units that shoot, or zero for all that can.
	firers UnitSet
	// Templates is the middle of the barrage, if any, and then of each Mega Cannon shot. The last serves for the rest.
	Templates []table.Point
	Dice      []int8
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
	// host is the carrier's detachment.
	host   int
	facing table.Angle
	path   []table.Point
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
		case 'G':
			words = append(words, s.UnitID(int(a.Gunner)))
		case 'U':
			words = append(words, s.UnitID(int(a.Unit)))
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
	return strings.Join(append(words, a.options()...), " ")
}

// options writes the words of the form key=value.
func (a *Action) options() (words []string) {
	var weapons, picks, silenced []string
	for i := range MostUnits {
		if a.Weapons.Has(i) {
			weapons = append(weapons, strconv.Itoa(i+1))
		}
		if a.Picks.Has(i) {
			picks = append(picks, strconv.Itoa(i+1))
		}
	}
	for kind, guns := range a.Silence {
		silenced = append(silenced, slices.Repeat(GunWords[kind:kind+1], int(guns))...)
	}
	for i, values := range [...][]string{weapons, picks, silenced} {
		if len(values) > 0 {
			words = append(words, [...]string{"weapons=", "pick=", "silence="}[i]+strings.Join(values, ","))
		}
	}
	if a.FlakDice > 0 {
		words = append(words, "dice="+strconv.Itoa(int(a.FlakDice)))
	}
	return words
}
