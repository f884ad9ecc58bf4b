package battle

// The stored form of a position. Every later release must read it.

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/saved"
	"github.com/sandtable/sandtable/env/internal/scene"
)

const positionVersion = 1

// A keptPosition names cards, units and squares as action text does.
type keptPosition struct {
	Version int         `json:"version"`
	Phase   string      `json:"phase"`
	Round   int         `json:"round"`
	Seat    env.Seat    `json:"seat"`
	First   env.Seat    `json:"first"`
	Winner  env.Seat    `json:"winner,omitempty"`
	Reason  string      `json:"reason,omitempty"`
	Sides   [2]keptSide `json:"sides"`
	// Units is in the order of their numbers.
	Units []keptUnit `json:"units,omitempty"`
}

type keptSide struct {
	Start   string         `json:"start,omitempty"`
	Ready   bool           `json:"ready,omitempty"`
	Reserve map[string]int `json:"reserve,omitempty"`
	MayHold []string       `json:"may_hold,omitempty"`
}

// A keptUnit is on its square or aboard a carrier, unless it is disabled or a flyby aircraft.
type keptUnit struct {
	Seat        env.Seat `json:"seat"`
	Card        string   `json:"card"`
	HitPoints   int16    `json:"hp"`
	Square      string   `json:"square,omitempty"`
	Aboard      unitID   `json:"aboard,omitempty"`
	Moved       bool     `json:"moved,omitempty"`
	Attacked    bool     `json:"attacked,omitempty"`
	Transferred bool     `json:"transferred,omitempty"`
}

var keptPhases = []string{
	buying: "buying", rollingForTurn: "rolling for the first turn", choosingTurn: "choosing the first turn",
	rollingForStart: "rolling for starting squares", choosingStart: "choosing a starting square", deploying: "deploying",
	arriving: "arriving", boarding: "boarding", acting: "acting", over: "over",
}

func (s *state) Position() (json.RawMessage, error) {
	p := keptPosition{
		Version: positionVersion, Phase: keptPhases[s.phase], Round: s.round,
		Seat: s.seat, First: s.first, Winner: s.winner, Reason: s.reason,
	}
	for seat := range env.Seat(len(s.sides)) {
		if s.sides[seat].hidden {
			return nil, errors.New("a seat's view lacks the other's purchases, and cannot be stored")
		}
		v := s.sideView(seat)
		p.Sides[seat] = keptSide{Start: v.Start, Ready: v.Ready, Reserve: v.Reserve, MayHold: v.MayHold}
	}
	for _, u := range s.units {
		p.Units = append(p.Units, keptUnit{
			Seat: u.side(), Card: u.Name, HitPoints: u.hp, Square: nameIfAny(u.at), Aboard: u.carrier + 1,
			Moved: u.done&moved != 0, Attacked: u.done&attacked != 0, Transferred: u.done&transferred != 0,
		})
	}
	return json.Marshal(p)
}

func (s *state) Restore(position json.RawMessage) error {
	var p keptPosition
	if err := saved.Read(position, positionVersion, &p); err != nil {
		return err
	}
	t := newState(s.field)
	if err := t.restoreProgress(&p); err != nil {
		return err
	}
	for seat := range env.Seat(len(t.sides)) {
		if err := t.restoreSide(seat, &p.Sides[seat]); err != nil {
			return fmt.Errorf("%s: %w", scene.SideNames[seat], err)
		}
	}
	for i := range p.Units {
		if err := t.restoreUnit(&p.Units[i]); err != nil {
			return fmt.Errorf("unit %d: %w", i+1, err)
		}
	}
	if err := t.restoreRiders(p.Units); err != nil {
		return err
	}
	*s = *t
	return nil
}

func isSeat(seat env.Seat) bool { return seat == 0 || seat == 1 }

func (s *state) restoreProgress(p *keptPosition) error {
	index := slices.Index(keptPhases, p.Phase)
	// A seat is known, or else it is nobody.
	fits := func(seat env.Seat, known bool) bool { return known && isSeat(seat) || !known && seat == env.Nobody }
	switch now := phase(index); {
	case index < 0:
		return fmt.Errorf("there is no phase %q", p.Phase)
	case !fits(p.Seat, now != over) || !fits(p.First, now > choosingTurn) || !fits(p.Winner, p.Winner != env.Nobody):
		return fmt.Errorf("the seats do not fit the phase %q", p.Phase)
	case p.Round < 0 || p.Round > s.rounds || now != over && (p.Round == 0) != (now <= deploying):
		return fmt.Errorf("the phase %q has no round %d", p.Phase, p.Round)
	case now < deploying && len(p.Units) > 0:
		return errors.New("there are units before the deployment")
	case p.Sides[0].Start != "" && p.Sides[0].Start == p.Sides[1].Start:
		return errors.New("both sides start on one square")
	}
	s.progress = progress{phase: phase(index), round: p.Round, seat: p.Seat, first: p.First, winner: p.Winner, reason: p.Reason}
	return nil
}

func (s *state) cardNamed(seat env.Seat, name string) (*card, error) {
	i := slices.Index(s.armies[seat].cardNames(), name)
	if i < 0 {
		return nil, fmt.Errorf("the price list has no %q", name)
	}
	return &s.armies[seat].Units[i], nil
}

// rebuy counts one more of a card in a seat's reserve or among what it has fielded, if B1 allows it.
func (s *state) rebuy(seat env.Seat, c *card, counts *[maxCards]uint8) error {
	if !s.sides[seat].canBuy(c, s.money(seat)) {
		return fmt.Errorf("the side cannot have bought so many of %s", c.Name)
	}
	counts[c.index]++
	return nil
}

func (s *state) restoreSide(seat env.Seat, k *keptSide) error {
	d := &s.sides[seat]
	d.start, d.ready = nowhere, k.Ready
	mayHaveStart := s.phase > choosingStart || s.phase == choosingStart && seat != s.seat
	if i := slices.IndexFunc(s.terrain.Starts, func(q square) bool { return q.String() == k.Start }); i >= 0 && mayHaveStart {
		d.start = s.terrain.Starts[i]
	} else if k.Start != "" || s.phase > choosingStart {
		return fmt.Errorf("it cannot start at %q", k.Start)
	}
	for _, name := range k.MayHold {
		c, err := s.cardNamed(seat, name)
		if err != nil {
			return err
		}
		d.unseen |= 1 << c.index
	}
	if s.phase == buying && d.unseen != 1<<len(s.armies[seat].Units)-1 {
		return errors.New("it may hold any card until the buying is over")
	}
	for _, name := range slices.Sorted(maps.Keys(k.Reserve)) {
		c, err := s.cardNamed(seat, name)
		if k.Reserve[name] < 1 || !slices.Contains(k.MayHold, name) {
			err = fmt.Errorf("it cannot hold %d of %q", k.Reserve[name], name)
		}
		for n := 0; err == nil && n < k.Reserve[name]; n++ {
			err = s.rebuy(seat, c, &d.reserve)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *state) restoreUnit(k *keptUnit) error {
	if !isSeat(k.Seat) {
		return errors.New("a seat is 0 or 1")
	}
	c, err := s.cardNamed(k.Seat, k.Card)
	if err != nil {
		return err
	}
	u := unit{card: c, id: unitID(len(s.units)), seat: int8(k.Seat), at: nowhere, carrier: noUnit, hp: k.HitPoints}
	for deed, done := range [...]bool{moved: k.Moved, attacked: k.Attacked, transferred: k.Transferred} {
		if done {
			u.done |= uint8(deed)
		}
	}
	switch placed := k.Square != "" || k.Aboard != 0; {
	case u.hp < 0 || int(u.hp) > c.HitPoints:
		return fmt.Errorf("%s cannot have %d hit points", c.Name, u.hp)
	case placed != (u.hp > 0 && c.kind != flyby) || k.Square != "" && k.Aboard != 0:
		return errors.New("it has no place, or one that it cannot have")
	case c.kind == flyby && k.Moved != k.Attacked:
		return errors.New("a flight is both its move and its attack")
	case u.hp == 0:
		u.place = disabled
	case c.kind == flyby:
		u.place = circling
	case k.Aboard != 0:
		u.place = aboard
	default:
		if u.at, err = s.readSquare(k.Square); err != nil {
			return err
		}
		if err := s.checkVacant(c, u.at); err != nil {
			return err
		}
	}
	s.units = append(s.units, u)
	return s.rebuy(k.Seat, c, &s.sides[k.Seat].fielded)
}

func (s *state) restoreRiders(kept []keptUnit) error {
	for i, k := range kept {
		if u := &s.units[i]; u.place == aboard {
			if k.Aboard < 1 || int(k.Aboard) > len(s.units) || u.kind != infantry ||
				s.units[k.Aboard-1].seat != u.seat || !s.units[k.Aboard-1].hasSeat() {
				return fmt.Errorf("%v cannot be aboard unit %d", u, k.Aboard)
			}
			u.mount(&s.units[k.Aboard-1])
		}
	}
	return nil
}
