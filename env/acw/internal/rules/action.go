package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Verb is the first word of an action.
type Verb uint8

const (
	NoOrder Verb = iota
	Halt
	Advance
	Double
	Sidestep
	Back
	Face
	Charge
	Roll
	First
	Second
	Deploy
	Reserve
	Leave
	Rise
	Wait
	Shoot
	Hold
	End
	Fight
	Stay
	Pursue
	Retire
)

// Grammar gives each verb's word, what follows it, and when it may be used.
var Grammar = [...]struct {
	word         string
	phases       uint16
	Unit, target bool
	// rest describes what comes after the unit and the target.
	rest string
}{
	Halt:     {"halt", 1 << Moving, true, false, ""},
	Advance:  {"advance", 1 << Moving, true, false, " [INCHES] [left|right DEGREES [INCHES]]"},
	Double:   {"double", 1 << Moving, true, false, " INCHES"},
	Sidestep: {"sidestep", 1 << Moving, true, false, " left|right INCHES"},
	Back:     {"back", 1 << Moving, true, false, " INCHES"},
	Face:     {"face", 1 << Moving, true, false, " left|right DEGREES"},
	Charge:   {"charge", 1 << Moving, true, true, " [[INCHES] left|right DEGREES]"},
	Roll:     {"roll", 1<<RollingOff | 1<<Summoning | 1<<TestingNerve, false, false, ""},
	First:    {"first", 1 << Choosing, false, false, ""},
	Second:   {"second", 1 << Choosing, false, false, ""},
	Deploy:   {"deploy", 1 << Deploying, true, false, " X,Y [FACING]"},
	Reserve:  {"reserve", 1 << Deploying, true, false, ""},
	Leave:    {"leave", 1 << Deploying, true, false, ""},
	Rise:     {"rise", 1 << Moving, true, false, " X,Y [FACING]"},
	Wait:     {"wait", 1 << Moving, true, false, ""},
	Shoot:    {"shoot", 1 << Shooting, true, true, ""},
	Hold:     {"hold", 1 << Shooting, true, false, ""},
	End:      {"end", 1<<Moving | 1<<Shooting, false, false, ""},
	Fight:    {"fight", 1 << Fighting, false, true, ""},
	Stay:     {"stay", 1 << Regrouping, true, false, ""},
	Pursue:   {"pursue", 1 << Regrouping, true, false, ""},
	Retire:   {"retire", 1 << Regrouping, true, false, ""},
}

func (v Verb) String() string { return Grammar[v].word }

// An Action is one decision, from the menu or from text.
type Action struct {
	Unit, Target int
	// A move goes ahead or left, pivots, and goes onward. Any of these may be 0.
	Ahead, Left, Onward table.Length
	// End is where the unit finishes. It is given for deploy and rise, and check
	// fills it in for the rest, along with the sight, side and hindrance.
	End      table.Block
	Pivot    table.Angle
	Verb     Verb
	Sight    Sight
	Side     table.Arc
	Hindered bool
}

func (a *Action) Distance() table.Length { return a.Ahead.Abs() + a.Left.Abs() + a.Onward }

// Check returns why an action is not allowed, or else works out its outcome as
// far as that needs no dice. It changes nothing in the state.
func (s *State) Check(a *Action) *env.Refusal {
	if Grammar[a.Verb].phases&(1<<s.Phase) == 0 {
		return errPhase
	}
	if Grammar[a.Verb].Unit && s.Units[a.Unit].Seat != s.ToPlay {
		return ErrNotYours
	}
	switch a.Verb {
	case Deploy, Reserve, Leave:
		return s.checkDeployment(a)
	case Rise, Wait:
		return s.checkRising(a)
	case Halt, Advance, Double, Sidestep, Back, Face, Charge:
		return s.CheckOrder(a)
	case Shoot, Hold:
		return s.checkShot(a)
	case Fight:
		if !s.Units[a.Target].Is(Attacked) {
			return ErrNoCombat
		}
	case Stay, Pursue, Retire:
		if !s.Units[a.Unit].Is(MayRegroup) {
			return errNoRegroup
		}
	}
	return nil
}

// Resolve carries out an action that has passed check, and moves on to the next decision.
func (s *State) Resolve(a Action, dice env.Dice, log *env.Log) {
	switch a.Verb {
	case Roll:
		s.rollDice(dice, log)
	case First, Second:
		if a.Verb == Second {
			s.ToPlay = s.ToPlay.Other()
		}
		s.First, s.Phase = s.ToPlay, Deploying
	case Deploy, Reserve, Leave:
		s.deploy(a, log)
	case Rise, Wait:
		s.rise(a)
	case Halt, Advance, Double, Sidestep, Back, Face:
		s.Units[a.Unit].Block, s.Units[a.Unit].Order = a.End, a.Verb
	case Charge:
		s.charge(a, dice, log)
	case Shoot, Hold:
		s.shoot(a, dice, log)
	case End:
		s.endPhase()
	case Fight:
		s.fight(a.Target, dice, log)
	case Stay, Pursue, Retire:
		s.regroup(a, dice, log)
	}
	s.Settle(log)
}

func (s *State) Play(text string, dice env.Dice, log *env.Log) error {
	a, refusal := s.Read(text)
	if refusal != nil {
		return refusal
	}
	s.Resolve(a, dice, log)
	return nil
}
