package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (r Ref) String() string {
	if r.Number == 0 {
		return strconv.Itoa(int(r.Unit) + 1)
	}
	return fmt.Sprintf("%d.%d", r.Unit+1, r.Number)
}

// MarshalText writes the ref as action text does.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

func (u *Unit) String() string { return fmt.Sprintf("%s %d", u.name, u.ID+1) }

// ModelName is how people call the model with a number on the unit's list, such as "the gunner of squad 4".
func (u *Unit) ModelName(number int) string {
	card, alike := u.Cards[number-1], 0
	for _, other := range u.Cards {
		alike += cond.Int(other == card)
	}
	if len(u.Cards) == 1 {
		return u.String()
	}
	return fmt.Sprintf("%s %s of %v", cond.If(alike > 1, "one", "the"), card.Name, u)
}

func (s *State) ModelName(m *Model) string { return s.UnitOf(m).ModelName(int(m.Number)) }

func (s *State) sideName(side env.Seat) string {
	return fmt.Sprintf("%s (%s)", phrase.SideNames[side], s.Armies[side].Name)
}

func (s *State) tellRollOff(log *env.Log, rolls [2]int) {
	if log != nil {
		log.Tell("roll-off", nil, "%s wins the roll-off, %d to %d",
			s.sideName(s.ToPlay), rolls[s.ToPlay], rolls[s.ToPlay.Other()])
	}
}

func (s *State) tellInitiative(log *env.Log, totals, modifiers [2]int) {
	if log != nil {
		w, l := env.Higher(totals), env.Higher(totals).Other()
		log.Tell("initiative", nil, "%s wins the initiative, %d (2D6%+d) to %d (2D6%+d)",
			s.sideName(w), totals[w], modifiers[w], totals[l], modifiers[l])
	}
}

// tellTurn announces a game turn, or without alternating activation a side's half of it.
func (s *State) tellTurn(log *env.Log, opening bool) {
	switch {
	case log == nil:
	case !s.Alternating:
		log.Tell("turn", nil, "Turn %d of %d: %s", s.Turn, s.Turns, s.sideName(s.Side))
	case opening:
		log.Tell("turn", nil, "Turn %d of %d", s.Turn, s.Turns)
	}
}

func (s *State) tellLostActions(log *env.Log, u *Unit, lost int8) {
	if log == nil {
		return
	}
	cause := "to suppression"
	if u.Suppressed < lost {
		cause = "for want of a leader"
	}
	log.Tell("lost-action", nil, "%v loses %s %s", u, phrase.Count(int(lost), "action"), cause)
}

// tellMove gives every model's place, which an action in shorthand does not, to the nearest tenth.
func (s *State) tellMove(log *env.Log, u *Unit, v Verb, from table.Point) {
	if log == nil {
		return
	}
	var places []table.Point
	for _, m := range s.Members(u) {
		places = append(places, m.At.Snap(inch/10))
	}
	text := fmt.Sprintf("%ss %.0f\"", Verbs[v], from.Dist(u.Centre).Inches())
	switch v {
	case DoDeploy:
		text = "deploys"
	case DoLeave:
		text = "dismounts"
	}
	if s.TouchesCover(u.Centre, u.Widest) {
		text += ", in cover"
	}
	log.Tell("move", map[string]any{"unit": u.ID + 1, "at": places}, "%v %s", u, text)
}

func (s *State) tellShots(log *env.Log, v *Volley) {
	if log == nil {
		return
	}
	u, kind, rolled := &s.Units[v.Unit], "shoot", 0
	var weapons []string
	for _, f := range v.Firers {
		rolled += f.Count
		if m := &s.Models[f.Model]; !v.Melee && !slices.Contains(weapons, m.Weapons[f.weapon].Name) {
			weapons = append(weapons, m.Weapons[f.weapon].Name)
		}
	}
	deed := "fires " + strings.Join(weapons, ", ")
	switch {
	case v.Melee && rolled == 0:
		return
	case v.Melee:
		kind, deed = "close-combat", "fights"
	case rolled == 0:
		deed = "has nothing to fire at"
	case v.reaction:
		deed = "reacts and " + deed
	}
	totals := ""
	for _, shot := range v.Shots {
		totals += " " + strconv.Itoa(shot.Total)
	}
	if totals == "" {
		totals = " nothing"
	}
	log.Tell(kind, nil, "%v %s: %s, scoring%s", u, deed, phrase.Plural(rolled, "die", "dice"), totals)
}

func (s *State) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// noteShot opens a clause for a die that harms, or would have but for a modifier.
func (s *State) noteShot(log *env.Log, v *Volley, shot Shot, result Effect) {
	if log == nil {
		return
	}
	m := &s.Models[v.Targets[shot.Target].Model]
	if result == Harmless && shot.Total < m.Target {
		return
	}
	modifiers := map[Sight]string{Obscured: ", obscured,", Covered: ", in cover,"}[s.SightIn(v, shot.Firer, shot.Target)]
	arc := [...]string{"", " from the side", " from the rear"}[m.Weakness(s.Models[v.Firers[shot.Firer].Model].At)]
	s.note("; %s%s takes a roll of %d%s", s.ModelName(m), modifiers, shot.Total, arc)
	if result == Harmless {
		s.note(", which does nothing")
	}
}

func (s *State) noteWound(log *env.Log, m *Model) {
	switch {
	case log == nil:
	case m.Left == 0:
		s.note(" and is killed")
	default:
		s.note(" and has %s left", phrase.Count(int(m.Left), "Hit"))
	}
}

func (s *State) noteSave(log *env.Log, m *Model, rolled, need int) {
	switch {
	case log == nil:
		return
	case rolled >= need:
		s.note(" and saves (%d, needing %d)", rolled, need)
		return
	case rolled == 0:
		s.note(", has no save")
	default:
		s.note(", fails its save (%d, needing %d)", rolled, need)
	}
	s.noteWound(log, m)
}

// noteWreck opens a clause for a passenger of a destroyed transport.
func (s *State) noteWreck(log *env.Log, m *Model, room bool) {
	if log == nil {
		return
	}
	s.note("; %s is in the wreck", s.ModelName(m))
	if !room {
		s.note(", finds no room and is killed")
	}
}

// tellNotes makes an event of the clauses so far, with those of some models that have just died.
func (s *State) tellNotes(log *env.Log, kind string, dead []Ref) {
	if len(s.notes) == 0 {
		return
	}
	var data map[string]any
	if len(dead) > 0 {
		data = map[string]any{"dead": dead}
	}
	log.Tell(kind, data, "%s", strings.TrimPrefix(strings.Join(s.notes, ""), "; "))
	s.notes = s.notes[:0]
}

func (s *State) tellDamage(log *env.Log, v *Volley) {
	if log == nil {
		return
	}
	var dead []Ref
	for _, t := range v.Targets {
		if m := &s.Models[t.Model]; m.Left == 0 {
			dead = append(dead, m.Ref())
		}
	}
	s.tellNotes(log, "damage", dead)
}

func (s *State) tellBailOut(log *env.Log, u *Unit) {
	if log == nil {
		return
	}
	var dead []Ref
	for _, m := range s.Members(u) {
		if m.Left == 0 {
			dead = append(dead, m.Ref())
		}
	}
	s.tellNotes(log, "bail-out", dead)
}

func (s *State) tellSuppressed(log *env.Log, u *Unit, more int8) {
	if log != nil && more > 0 {
		log.Tell("suppressed", map[string]any{
			"unit": u.ID + 1}, "%v is suppressed, with %s to lose", u, phrase.Count(int(u.Suppressed), "action"))
	}
}

func (s *State) tellPushed(log *env.Log, m *Model, distance table.Length) {
	if log != nil {
		log.Tell("pushed", map[string]any{"model": m.Ref(), "at": m.At},
			"%s is pushed back %v\"", s.ModelName(m), distance)
	}
}

func (s *State) tellOutOfCommand(log *env.Log, m *Model) {
	if log != nil {
		log.Tell("out-of-command", map[string]any{"model": m.Ref()}, "%s is out of command", s.ModelName(m))
	}
}

func (s *State) tellLeaderless(log *env.Log, u *Unit) {
	if log != nil {
		log.Tell("out-of-command", map[string]any{"unit": u.ID + 1}, "%v has lost its leader", u)
	}
}

func (s *State) tellLeader(log *env.Log, m *Model) {
	if log != nil {
		log.Tell("leader", map[string]any{"model": m.Ref()}, "%s takes command", s.ModelName(m))
	}
}

func (s *State) tellDestroyed(log *env.Log, u *Unit) {
	if log != nil {
		log.Tell("destroyed", map[string]any{"unit": u.ID + 1}, "%v is destroyed", u)
	}
}

func (s *State) tellEnd(log *env.Log, winner env.Seat) {
	if log == nil {
		return
	}
	outcome, held := "A draw", s.ObjectivesHeld()
	if winner != env.Nobody {
		outcome = s.sideName(winner) + " wins"
	}
	log.Tell("end", nil,
		"%s (%s). Blue and Red: objectives %d and %d, points destroyed %d and %d, models left %d and %d",
		outcome, s.outcome.Reason, held[0], held[1], s.Lost[1], s.Lost[0], s.Living[0], s.Living[1])
}
