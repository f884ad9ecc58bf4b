package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

const positionVersion = 2

// A keptPosition names units and models as action text does.
type keptPosition struct {
	Version   int         `json:"version"`
	Phase     string      `json:"phase"`
	Seat      env.Seat    `json:"seat"`
	Side      env.Seat    `json:"side"`
	Opener    env.Seat    `json:"opener"`
	Turn      int         `json:"turn"`
	Active    int         `json:"active,omitempty"`
	Charging  bool        `json:"charging,omitempty"`
	Commanded [2]bool     `json:"commanded"`
	Again     bool        `json:"again,omitempty"`
	Units     []keptUnit  `json:"units"`
	Shots     *keptVolley `json:"shots,omitempty"`
}

type keptUnit struct {
	Place      string `json:"place"`
	Aboard     string `json:"aboard,omitempty"`
	Actions    int8   `json:"actions,omitempty"`
	Suppressed int8   `json:"suppressed,omitempty"`
	Missed     int8   `json:"missed,omitempty"`
	Reacted    bool   `json:"reacted,omitempty"`
	MayReact   bool   `json:"may_react,omitempty"`
	Alighted   bool   `json:"alighted,omitempty"`
	Fell       bool   `json:"fell,omitempty"`
	// Models holds the living.
	Models []keptModel `json:"models,omitempty"`
}

type keptModel struct {
	Number       int16       `json:"number"`
	At           table.Point `json:"at,omitzero"`
	Facing       table.Angle `json:"facing,omitempty"`
	Hits         int8        `json:"hits"`
	Leader       bool        `json:"leader,omitempty"`
	OutOfCommand int8        `json:"out_of_command,omitempty"`
	Ready        bool        `json:"ready,omitempty"`
	Charged      bool        `json:"charged,omitempty"`
	Spent        []string    `json:"spent,omitempty"`
}

// A keptVolley is a Shoot action with spare dice to place. The dice of a close
// combat are not kept, as they follow from who touches whom.
type keptVolley struct {
	Reaction bool        `json:"reaction,omitempty"`
	Targets  []string    `json:"targets"`
	Firers   []keptFirer `json:"firers"`
	Dice     []keptDie   `json:"dice"`
}

type keptFirer struct {
	Model  string `json:"model"`
	Weapon string `json:"weapon"`
}

type keptDie struct {
	From   string `json:"from"`
	Total  int    `json:"total"`
	Target string `json:"target,omitempty"`
}

func (s *State) Position() (json.RawMessage, error) {
	p := keptPosition{
		Version: positionVersion, Phase: PhaseNames[s.Phase],
		Seat: s.ToPlay, Side: s.Side, Opener: s.Opener, Turn: s.Turn,
		Active: s.Active + 1, Charging: s.charging, Commanded: s.commanded, Again: s.again,
	}
	for i := range s.Units {
		p.Units = append(p.Units, s.keepUnit(&s.Units[i]))
	}
	if s.Phase == Placing {
		p.Shots = s.keepVolley(&s.Volley)
	}
	return json.Marshal(p)
}

func (s *State) keepUnit(u *Unit) keptUnit {
	k := keptUnit{
		Place: placeNames[u.Place], Actions: u.Actions, Suppressed: u.Suppressed, Missed: u.missed,
		Reacted: u.Reacted, MayReact: u.Provoked, Alighted: u.Dismounted, Fell: u.fell,
	}
	if u.Place == Aboard {
		k.Aboard = u.Carrier.String()
	}
	for i, m := range s.Members(u) {
		k.Models = append(k.Models, keptModel{
			Number: m.Number, At: m.At, Facing: m.Facing, Hits: m.Left, Leader: i == u.Leader,
			OutOfCommand: m.OutOfCommand, Ready: m.Ready, Charged: m.charged, Spent: m.spentWeapons(),
		})
	}
	return k
}

func (m *Model) spentWeapons() (names []string) {
	for k, w := range m.Weapons {
		if m.spent&(1<<k) != 0 {
			names = append(names, w.Name)
		}
	}
	return names
}

func (s *State) keepVolley(v *Volley) *keptVolley {
	k := &keptVolley{Reaction: v.reaction}
	for _, t := range v.Targets {
		k.Targets = append(k.Targets, s.Models[t.Model].Ref().String())
	}
	for _, f := range v.Firers {
		m := &s.Models[f.Model]
		k.Firers = append(k.Firers, keptFirer{m.Ref().String(), m.Weapons[f.weapon].Name})
	}
	for _, shot := range v.Shots {
		die := keptDie{From: k.Firers[shot.Firer].Model, Total: shot.Total}
		if shot.Target != Waits {
			die.Target = k.Targets[shot.Target]
		}
		k.Dice = append(k.Dice, die)
	}
	return k
}

func (s *State) Restore(text json.RawMessage) error {
	var p keptPosition
	if err := env.ReadPosition(text, positionVersion, &p); err != nil {
		return err
	}
	t := s.Start()
	for _, restore := range []func(*keptPosition) error{
		t.restoreProgress, t.restoreUnits, t.restoreVolley, t.restoreDecision,
	} {
		if err := restore(&p); err != nil {
			return err
		}
	}
	*s = *t
	return nil
}

func (s *State) restoreProgress(p *keptPosition) error {
	now := slices.Index(PhaseNames[:], p.Phase)
	switch {
	case now < 0:
		return fmt.Errorf("there is no phase %q", p.Phase)
	case min(p.Side, p.Opener) < 0 || max(p.Side, p.Opener, p.Seat) > 1 || p.Seat < 0 && Phase(now) != Over:
		return errors.New("a seat is 0 or 1")
	case p.Turn < 0 || p.Turn > s.Turns:
		return fmt.Errorf("the game has no turn %d", p.Turn)
	case len(p.Units) != len(s.Units):
		return fmt.Errorf("the position has %d units, and the armies %d", len(p.Units), len(s.Units))
	case p.Active != 0 && (p.Active < 0 || p.Active > len(s.Units) ||
		s.Units[p.Active-1].Side != p.Side || p.Turn == 0):
		return fmt.Errorf("unit %d cannot be acting", p.Active)
	case p.Active == 0 && (p.Charging || p.Shots != nil || Phase(now) == Striking):
		return errors.New("there is an attack, but no unit is acting")
	}
	s.progress = progress{
		Phase: Phase(now), ToPlay: p.Seat, Side: p.Side, Opener: p.Opener, Turn: p.Turn,
		Active: p.Active - 1, charging: p.Charging, commanded: p.Commanded, again: p.Again,
	}
	return nil
}

func (s *State) restoreUnits(p *keptPosition) error {
	for i, k := range p.Units {
		if err := s.restoreUnit(&s.Units[i], k); err != nil {
			return fmt.Errorf("%v: %w", &s.Units[i], err)
		}
	}
	for i, k := range p.Units {
		if u := &s.Units[i]; u.Place == Aboard {
			transport := s.ModelOf(k.Aboard)
			if transport == nil || transport.Seats == 0 ||
				s.UnitOf(transport).Side != u.Side || !s.UnitOf(transport).Present() {
				return fmt.Errorf("%v cannot be aboard %q", u, k.Aboard)
			}
			u.Carrier = transport.Ref()
			if s.passengers(transport) > transport.Seats {
				return fmt.Errorf("%q has no seats left for %v", k.Aboard, u)
			}
		}
	}
	return nil
}

func (s *State) restoreUnit(u *Unit, k keptUnit) error {
	where := slices.Index(placeNames[:], k.Place)
	switch {
	case where < 0 || (place(where) == Destroyed) != (len(k.Models) == 0) ||
		len(k.Models) > len(u.Cards) || place(where) == Undeployed && s.Turn > 0:
		return fmt.Errorf("it cannot be %q with %d models", k.Place, len(k.Models))
	case min(k.Actions, k.Suppressed, k.Missed) < 0 || max(k.Actions, k.Suppressed, k.Missed) > ActionsPerTurn ||
		k.Actions > 0 && (s.Turn == 0 || len(k.Models) == 0):
		return errors.New("its count of actions is impossible")
	case k.MayReact && place(where) != Destroyed &&
		(s.Active < 0 || u.Side == s.Side || place(where) != OnTable || k.Reacted):
		return errors.New("it has nothing to react to")
	}
	u.Place = place(where)
	u.Alive = len(k.Models)
	u.Leader = -1
	u.Actions = k.Actions
	u.Suppressed = k.Suppressed
	u.missed, u.fell = k.Missed, k.Fell
	u.Reacted, u.Provoked, u.Dismounted = k.Reacted, k.MayReact, k.Alighted
	s.Living[u.Side] += u.Alive
	s.Lost[u.Side] += u.Points
	for i, m := range k.Models {
		if m.Number < 1 || int(m.Number) > len(u.Cards) || i > 0 && m.Number <= k.Models[i-1].Number {
			return fmt.Errorf("its model %d is unknown or out of order", m.Number)
		}
		if err := s.restoreModel(&s.Members(u)[i], u.Cards[m.Number-1], m); err != nil {
			return fmt.Errorf("model %d: %w", m.Number, err)
		}
		s.Lost[u.Side] -= u.Cards[m.Number-1].Points
		if m.Leader {
			u.Leader = i
		}
	}
	if u.Alive > 0 && u.Leader < 0 && s.Turn == 0 {
		return errors.New("it has no leader")
	}
	if u.Present() {
		s.Measure(u)
	}
	return nil
}

func (s *State) restoreModel(m *Model, c *Card, k keptModel) error {
	switch {
	case !s.Table.Contains(k.At) || k.Facing != k.Facing.Normal():
		return errors.New("it is off the table, or faces no direction")
	case k.Hits < 1 || int(k.Hits) > c.Hits || k.OutOfCommand < 0 || k.OutOfCommand > ActionsPerTurn:
		return errors.New("its Hits or its lost actions are impossible")
	}
	*m = Model{
		Card: c, unit: m.unit, Number: k.Number, At: k.At,
		Facing: k.Facing, Left: k.Hits, OutOfCommand: k.OutOfCommand, Ready: k.Ready, charged: k.Charged,
	}
	for _, name := range k.Spent {
		if n := c.weaponNamed(name); n >= 0 {
			m.spent |= 1 << n
		}
	}
	return nil
}

func (c *Card) weaponNamed(name string) int {
	return slices.IndexFunc(c.Weapons, func(w *Weapon) bool { return w.Name == name })
}

var errVolley = errors.New("the waiting dice do not fit the models on the table")

func (s *State) restoreVolley(p *keptPosition) error {
	v, k := &s.Volley, p.Shots
	if s.Phase == Striking {
		s.Contacts(v, &s.Units[s.Active])
	}
	if k == nil {
		return nil
	}
	if p.Version == 1 {
		// Its dice may have been rolled past a large model, and must still have their targets.
		whole, open := s.field, *s.field
		open.tall, s.field = nil, &open
		defer func() { s.field = whole }()
	}
	v.reset(volleyHead{reaction: k.Reaction})
	for i, name := range k.Targets {
		m := s.ModelOf(name)
		if m == nil || !s.UnitOf(m).Present() || slices.Index(k.Targets, name) != i {
			return errVolley
		}
		v.Targets = append(v.Targets, Target{Model: s.UnitOf(m).First + s.indexOf(m.Ref()), Unit: int(m.unit)})
	}
	for _, f := range k.Firers {
		if !s.restoreFirer(v, s.ModelOf(f.Model), f.Weapon) {
			return errVolley
		}
	}
	for _, die := range k.Dice {
		from := slices.IndexFunc(k.Firers, func(f keptFirer) bool { return f.Model == die.From })
		to := slices.Index(k.Targets, die.Target)
		if from < 0 || to < 0 && die.Target != "" {
			return errVolley
		}
		v.Shots, v.Waiting = append(v.Shots, Shot{die.Total, from, to}), v.Waiting || to == Waits
	}
	if !v.Waiting {
		return errVolley
	}
	return nil
}

// restoreFirer aims a model's weapon again, although a Slow one is spent by now.
func (s *State) restoreFirer(v *Volley, m *Model, weapon string) bool {
	if m == nil || m.weaponNamed(weapon) < 0 || !s.UnitOf(m).Present() || len(v.Firers) > 0 && int(m.unit) != v.Unit {
		return false
	}
	spent := m.spent
	m.spent, v.Unit = 0, int(m.unit)
	fires := s.addFirer(v, s.UnitOf(m).First+s.indexOf(m.Ref()), m.weaponNamed(weapon))
	m.spent = spent
	return fires
}

// restoreDecision has the rules find what is to be decided, which a damaged file cannot then get wrong.
func (s *State) restoreDecision(*keptPosition) error {
	if s.Phase == RollingOff && s.Turn > 0 || s.Phase == ChoosingOrder && s.Active >= 0 {
		return fmt.Errorf("the phase %q cannot come now", PhaseNames[s.Phase])
	}
	dice := new(env.FixedDice)
	if s.Phase >= Deploying || s.shattered(nil) {
		s.Advance(dice, nil)
	}
	if dice.Err() != nil {
		return errors.New("the position is not one in which anybody decides")
	}
	return nil
}
