package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A verb is the first word of an action.
type verb uint8

const (
	noOrder verb = iota
	halt
	advance
	double
	sidestep
	back
	face
	charge
	roll
	first
	second
	deploy
	reserve
	leave
	rise
	wait
	shoot
	hold
	end
	fight
	stay
	pursue
	retire
)

// grammar gives each verb's word, what follows it, and when it may be used.
var grammar = [...]struct {
	word         string
	phases       uint16
	unit, target bool
	// rest describes what comes after the unit and the target.
	rest string
}{
	halt:     {"halt", 1 << moving, true, false, ""},
	advance:  {"advance", 1 << moving, true, false, " [INCHES] [left|right DEGREES [INCHES]]"},
	double:   {"double", 1 << moving, true, false, " INCHES"},
	sidestep: {"sidestep", 1 << moving, true, false, " left|right INCHES"},
	back:     {"back", 1 << moving, true, false, " INCHES"},
	face:     {"face", 1 << moving, true, false, " left|right DEGREES"},
	charge:   {"charge", 1 << moving, true, true, " [[INCHES] left|right DEGREES]"},
	roll:     {"roll", 1<<rollingOff | 1<<summoning | 1<<testingNerve, false, false, ""},
	first:    {"first", 1 << choosing, false, false, ""},
	second:   {"second", 1 << choosing, false, false, ""},
	deploy:   {"deploy", 1 << deploying, true, false, " X,Y [FACING]"},
	reserve:  {"reserve", 1 << deploying, true, false, ""},
	leave:    {"leave", 1 << deploying, true, false, ""},
	rise:     {"rise", 1 << moving, true, false, " X,Y [FACING]"},
	wait:     {"wait", 1 << moving, true, false, ""},
	shoot:    {"shoot", 1 << shooting, true, true, ""},
	hold:     {"hold", 1 << shooting, true, false, ""},
	end:      {"end", 1<<moving | 1<<shooting, false, false, ""},
	fight:    {"fight", 1 << fighting, false, true, ""},
	stay:     {"stay", 1 << regrouping, true, false, ""},
	pursue:   {"pursue", 1 << regrouping, true, false, ""},
	retire:   {"retire", 1 << regrouping, true, false, ""},
}

func (v verb) String() string { return grammar[v].word }

// An action is one decision, from the menu or from text.
type action struct {
	unit, target int
	// A move goes ahead or left, pivots, and goes onward. Any of these may be 0.
	ahead, left, onward table.Length
	// end is where the unit finishes. It is given for deploy and rise, and check
	// fills it in for the rest, along with the sight, side and hindrance.
	end      table.Block
	pivot    table.Angle
	verb     verb
	sight    sight
	side     table.Arc
	hindered bool
}

func (a *action) distance() table.Length { return a.ahead.Abs() + a.left.Abs() + a.onward }

// check returns why an action is not allowed, or else works out its outcome as
// far as that needs no dice. It changes nothing in the state.
func (s *state) check(a *action) *env.Refusal {
	if grammar[a.verb].phases&(1<<s.phase) == 0 {
		return errPhase
	}
	if grammar[a.verb].unit && s.units[a.unit].seat != s.seat {
		return errNotYours
	}
	switch a.verb {
	case deploy, reserve, leave:
		return s.checkDeployment(a)
	case rise, wait:
		return s.checkRising(a)
	case halt, advance, double, sidestep, back, face, charge:
		return s.checkOrder(a)
	case shoot, hold:
		return s.checkShot(a)
	case fight:
		if !s.units[a.target].is(attacked) {
			return errNoCombat
		}
	case stay, pursue, retire:
		if !s.units[a.unit].is(victorious) {
			return errNoRegroup
		}
	}
	return nil
}

// resolve carries out an action that has passed check, and moves on to the next decision.
func (s *state) resolve(a action, dice env.Dice, log *env.Log) {
	switch a.verb {
	case roll:
		s.rollDice(dice, log)
	case first, second:
		if a.verb == second {
			s.seat = s.seat.Other()
		}
		s.first, s.phase = s.seat, deploying
	case deploy, reserve, leave:
		s.deploy(a, log)
	case rise, wait:
		s.rise(a)
	case halt, advance, double, sidestep, back, face:
		s.units[a.unit].Block, s.units[a.unit].order = a.end, a.verb
	case charge:
		s.charge(a, dice, log)
	case shoot, hold:
		s.shoot(a, dice, log)
	case end:
		s.endPhase()
	case fight:
		s.fight(a.target, dice, log)
	case stay, pursue, retire:
		s.regroup(a, dice, log)
	}
	s.settle(log)
}

func (s *state) Step(entry int, dice env.Dice, log *env.Log) {
	s.resolve(s.entries()[entry], dice, log)
}

func (s *state) Play(text string, dice env.Dice, log *env.Log) error {
	a, refusal := s.read(text)
	if refusal != nil {
		return refusal
	}
	s.resolve(a, dice, log)
	return nil
}
