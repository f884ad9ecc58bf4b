package evolution

// The stored form of a position. Every later release must read it.

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/saved"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

const positionVersion = 1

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
	// Models holds the living.
	Models []keptModel `json:"models,omitempty"`
}

type keptModel struct {
	Number       int16       `json:"number"`
	At           scene.Point `json:"at,omitzero"`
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

func (s *state) Position() (json.RawMessage, error) {
	p := keptPosition{
		Version: positionVersion, Phase: phaseNames[s.phase], Seat: s.seat, Side: s.side, Opener: s.opener, Turn: s.turn,
		Active: s.active + 1, Charging: s.charging, Commanded: s.commanded, Again: s.again,
	}
	for i := range s.units {
		p.Units = append(p.Units, s.keepUnit(&s.units[i]))
	}
	if s.phase == placing {
		p.Shots = s.keepVolley(&s.volley)
	}
	return json.Marshal(p)
}

func (s *state) keepUnit(u *unit) keptUnit {
	k := keptUnit{
		Place: placeNames[u.place], Actions: u.actions, Suppressed: u.pinned, Missed: u.missed,
		Reacted: u.reacted, MayReact: u.provoked, Alighted: u.alighted,
	}
	if u.place == aboard {
		k.Aboard = u.carrier.String()
	}
	for i, m := range s.members(u) {
		k.Models = append(k.Models, keptModel{
			Number: m.number, At: scene.At(m.at), Facing: m.facing, Hits: m.left, Leader: i == u.leader,
			OutOfCommand: m.astray, Ready: m.ready, Charged: m.charged, Spent: m.spentWeapons(),
		})
	}
	return k
}

func (m *model) spentWeapons() (names []string) {
	for k, w := range m.weapons {
		if m.spent&(1<<k) != 0 {
			names = append(names, w.name)
		}
	}
	return names
}

func (s *state) keepVolley(v *volley) *keptVolley {
	k := &keptVolley{Reaction: v.reaction}
	for _, t := range v.targets {
		k.Targets = append(k.Targets, s.models[t.model].ref().String())
	}
	for _, f := range v.firers {
		m := &s.models[f.model]
		k.Firers = append(k.Firers, keptFirer{m.ref().String(), m.weapons[f.weapon].name})
	}
	for _, shot := range v.shots {
		die := keptDie{From: k.Firers[shot.firer].Model, Total: shot.total}
		if shot.target != waits {
			die.Target = k.Targets[shot.target]
		}
		k.Dice = append(k.Dice, die)
	}
	return k
}

func (s *state) Restore(text json.RawMessage) error {
	var p keptPosition
	if err := saved.Read(text, positionVersion, &p); err != nil {
		return err
	}
	t := s.start()
	for _, restore := range []func(*keptPosition) error{t.restoreProgress, t.restoreUnits, t.restoreVolley, t.restoreDecision} {
		if err := restore(&p); err != nil {
			return err
		}
	}
	*s = *t
	return nil
}

func (s *state) restoreProgress(p *keptPosition) error {
	now := slices.Index(phaseNames[:], p.Phase)
	switch {
	case now < 0:
		return fmt.Errorf("there is no phase %q", p.Phase)
	case min(p.Side, p.Opener) < 0 || max(p.Side, p.Opener, p.Seat) > 1 || p.Seat < 0 && phase(now) != over:
		return errors.New("a seat is 0 or 1")
	case p.Turn < 0 || p.Turn > s.turns:
		return fmt.Errorf("the game has no turn %d", p.Turn)
	case len(p.Units) != len(s.units):
		return fmt.Errorf("the position has %d units, and the armies %d", len(p.Units), len(s.units))
	case p.Active != 0 && (p.Active < 0 || p.Active > len(s.units) || s.units[p.Active-1].side != p.Side || p.Turn == 0):
		return fmt.Errorf("unit %d cannot be acting", p.Active)
	case p.Active == 0 && (p.Charging || p.Shots != nil || phase(now) == striking):
		return errors.New("there is an attack, but no unit is acting")
	}
	s.progress = progress{
		phase: phase(now), seat: p.Seat, side: p.Side, opener: p.Opener, turn: p.Turn,
		active: p.Active - 1, charging: p.Charging, commanded: p.Commanded, again: p.Again,
	}
	return nil
}

func (s *state) restoreUnits(p *keptPosition) error {
	for i, k := range p.Units {
		if err := s.restoreUnit(&s.units[i], k); err != nil {
			return fmt.Errorf("%v: %w", &s.units[i], err)
		}
	}
	for i, k := range p.Units {
		if u := &s.units[i]; u.place == aboard {
			transport := s.modelOf(k.Aboard)
			if transport == nil || transport.seats == 0 || s.unitOf(transport).side != u.side || !s.unitOf(transport).present() {
				return fmt.Errorf("%v cannot be aboard %q", u, k.Aboard)
			}
			u.carrier = transport.ref()
		}
	}
	return nil
}

func (s *state) restoreUnit(u *unit, k keptUnit) error {
	where := slices.Index(placeNames[:], k.Place)
	switch {
	case where < 0 || (place(where) == destroyed) != (len(k.Models) == 0) || len(k.Models) > len(u.cards) || place(where) == undeployed && s.turn > 0:
		return fmt.Errorf("it cannot be %q with %d models", k.Place, len(k.Models))
	case min(k.Actions, k.Suppressed, k.Missed) < 0 || max(k.Actions, k.Suppressed, k.Missed) > actionsPerTurn ||
		k.Actions > 0 && (s.turn == 0 || len(k.Models) == 0):
		return errors.New("its count of actions is impossible")
	case k.MayReact && place(where) != destroyed && (s.active < 0 || u.side == s.side || place(where) != onTable || k.Reacted):
		return errors.New("it has nothing to react to")
	}
	u.place, u.alive, u.leader, u.actions, u.pinned, u.missed = place(where), len(k.Models), -1, k.Actions, k.Suppressed, k.Missed
	u.reacted, u.provoked, u.alighted = k.Reacted, k.MayReact, k.Alighted
	s.standing[u.side] += u.alive
	s.lost[u.side] += u.points
	for i, m := range k.Models {
		if m.Number < 1 || int(m.Number) > len(u.cards) || i > 0 && m.Number <= k.Models[i-1].Number {
			return fmt.Errorf("its model %d is unknown or out of order", m.Number)
		}
		if err := s.restoreModel(&s.members(u)[i], u.cards[m.Number-1], m); err != nil {
			return fmt.Errorf("model %d: %w", m.Number, err)
		}
		if s.lost[u.side] -= u.cards[m.Number-1].points; m.Leader {
			u.leader = i
		}
	}
	if u.alive > 0 && u.leader < 0 && s.turn == 0 {
		return errors.New("it has no leader")
	}
	if u.present() {
		s.measure(u)
	}
	return nil
}

func (s *state) restoreModel(m *model, c *card, k keptModel) error {
	switch size := scene.At(s.table.Max); {
	case min(k.At[0], k.At[1]) < 0 || k.At[0] > size[0] || k.At[1] > size[1] || k.Facing != k.Facing.Normal():
		return errors.New("it is off the table, or faces no direction")
	case k.Hits < 1 || int(k.Hits) > c.hits || k.OutOfCommand < 0 || k.OutOfCommand > actionsPerTurn:
		return errors.New("its Hits or its lost actions are impossible")
	}
	*m = model{
		card: c, unit: m.unit, number: k.Number, at: point{X: table.FromInches(k.At[0]), Y: table.FromInches(k.At[1])},
		facing: k.Facing, left: k.Hits, astray: k.OutOfCommand, ready: k.Ready, charged: k.Charged,
	}
	for _, name := range k.Spent {
		if n := c.weaponNamed(name); n >= 0 {
			m.spent |= 1 << n
		}
	}
	return nil
}

func (c *card) weaponNamed(name string) int {
	return slices.IndexFunc(c.weapons, func(w *weapon) bool { return w.name == name })
}

var errVolley = errors.New("the waiting dice do not fit the models on the table")

func (s *state) restoreVolley(p *keptPosition) error {
	v, k := &s.volley, p.Shots
	if s.phase == striking {
		s.contacts(v, &s.units[s.active])
	}
	if k == nil {
		return nil
	}
	v.reset(volleyHead{reaction: k.Reaction})
	for i, name := range k.Targets {
		m := s.modelOf(name)
		if m == nil || !s.unitOf(m).present() || slices.Index(k.Targets, name) != i {
			return errVolley
		}
		v.targets = append(v.targets, target{model: s.unitOf(m).first + s.indexOf(m.ref()), unit: int(m.unit)})
	}
	for _, f := range k.Firers {
		if !s.restoreFirer(v, s.modelOf(f.Model), f.Weapon) {
			return errVolley
		}
	}
	for _, die := range k.Dice {
		from, to := slices.IndexFunc(k.Firers, func(f keptFirer) bool { return f.Model == die.From }), slices.Index(k.Targets, die.Target)
		if from < 0 || to < 0 && die.Target != "" {
			return errVolley
		}
		v.shots, v.waiting = append(v.shots, shot{die.Total, from, to}), v.waiting || to == waits
	}
	if !v.waiting {
		return errVolley
	}
	return nil
}

// restoreFirer aims a model's weapon again, although a Slow one is spent by now.
func (s *state) restoreFirer(v *volley, m *model, weapon string) bool {
	if m == nil || m.weaponNamed(weapon) < 0 || !s.unitOf(m).present() || len(v.firers) > 0 && int(m.unit) != v.unit {
		return false
	}
	spent := m.spent
	m.spent, v.unit = 0, int(m.unit)
	fires := s.addFirer(v, s.unitOf(m).first+s.indexOf(m.ref()), m.weaponNamed(weapon))
	m.spent = spent
	return fires
}

// restoreDecision has the rules find what is to be decided, which a damaged file cannot then get wrong.
func (s *state) restoreDecision(*keptPosition) error {
	if s.phase == rollingOff && s.turn > 0 || s.phase == choosingOrder && s.active >= 0 {
		return fmt.Errorf("the phase %q cannot come now", phaseNames[s.phase])
	}
	dice := new(env.FixedDice)
	if s.phase >= deploying || s.shattered(nil) {
		s.advance(dice, nil)
	}
	if dice.Err() != nil {
		return errors.New("the position is not one in which anybody decides")
	}
	return nil
}
