package evolution

// Each tell method adds one event, and each note method adds a clause to the
// next event about damage. All do nothing without a log.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

func (r ref) String() string {
	if r.number == 0 {
		return strconv.Itoa(int(r.unit) + 1)
	}
	return fmt.Sprintf("%d.%d", r.unit+1, r.number)
}

// MarshalText writes the ref as action text does.
func (r ref) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

func (u *unit) String() string { return fmt.Sprintf("%s %d", u.name, u.id+1) }

func (s *state) sideName(side env.Seat) string {
	return fmt.Sprintf("%s (seat %d)", s.armies[side].Name, side)
}

// count is [phrase.Count] for words whose plural is not made with an s.
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func (s *state) tellRollOff(log *env.Log, rolls [2]int) {
	if log != nil {
		phrase.Tell(log, "roll-off", nil, "%s wins the roll-off, %d to %d", s.sideName(s.seat), rolls[s.seat], rolls[s.seat.Other()])
	}
}

func (s *state) tellInitiative(log *env.Log, totals, modifiers [2]int) {
	if log != nil {
		w, l := higher(totals), higher(totals).Other()
		phrase.Tell(log, "initiative", nil, "%s wins the initiative, %d (2D6%+d) to %d (2D6%+d)",
			s.sideName(w), totals[w], modifiers[w], totals[l], modifiers[l])
	}
}

// tellTurn announces a game turn, or without alternating activation a side's half of it.
func (s *state) tellTurn(log *env.Log, opening bool) {
	switch {
	case log == nil:
	case !s.Alternating:
		phrase.Tell(log, "turn", nil, "Turn %d of %d: %s", s.turn, s.turns, s.sideName(s.side))
	case opening:
		phrase.Tell(log, "turn", nil, "Turn %d of %d", s.turn, s.turns)
	}
}

func (s *state) tellLostActions(log *env.Log, u *unit, lost int8) {
	if log == nil {
		return
	}
	cause := "to suppression"
	if u.pinned < lost {
		cause = "for want of a leader"
	}
	phrase.Tell(log, "lost-action", nil, "%v loses %s %s", u, phrase.Count(int(lost), "action"), cause)
}

// tellMove gives every model's place, which an action in shorthand does not, to the nearest tenth.
func (s *state) tellMove(log *env.Log, u *unit, v verb, from point) {
	if log == nil {
		return
	}
	var places []point
	for _, m := range s.members(u) {
		places = append(places, m.at.Snap(inch/10))
	}
	text := fmt.Sprintf("%ss %.0f\"", verbs[v], from.Dist(u.centre).Inches())
	switch v {
	case doDeploy:
		text = "deploys"
	case doLeave:
		text = "dismounts"
	}
	if s.touchesCover(u.centre, u.widest) {
		text += ", in cover"
	}
	phrase.Tell(log, "move", map[string]any{"unit": u.id + 1, "at": places}, "%v %s", u, text)
}

func (s *state) tellShots(log *env.Log, v *volley) {
	if log == nil {
		return
	}
	u, kind, rolled := &s.units[v.unit], "shoot", 0
	var weapons []string
	for _, f := range v.firers {
		rolled += f.count
		if m := &s.models[f.model]; !v.melee && !slices.Contains(weapons, m.weapons[f.weapon].name) {
			weapons = append(weapons, m.weapons[f.weapon].name)
		}
	}
	deed := "fires " + strings.Join(weapons, ", ")
	switch {
	case v.melee && rolled == 0:
		return
	case v.melee:
		kind, deed = "close-combat", "fights"
	case rolled == 0:
		deed = "has nothing to fire at"
	case v.reaction:
		deed = "reacts and " + deed
	}
	totals := ""
	for _, shot := range v.shots {
		totals += " " + strconv.Itoa(shot.total)
	}
	if totals == "" {
		totals = " nothing"
	}
	phrase.Tell(log, kind, nil, "%v %s: %s, scoring%s", u, deed, count(rolled, "die", "dice"), totals)
}

func (s *state) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// noteShot opens a clause for a die that harms, or would have but for a modifier.
func (s *state) noteShot(log *env.Log, v *volley, shot shot, result effect) {
	if log == nil {
		return
	}
	m := &s.models[v.targets[shot.target].model]
	if result == harmless && shot.total < m.target {
		return
	}
	modifiers := map[sight]string{obscured: " obscured", covered: " in cover"}[s.sightIn(v, shot.firer, shot.target)]
	modifiers += [...]string{"", " from the side", " from the rear"}[m.weakness(s.models[v.firers[shot.firer].model].at)]
	s.note("; %d on %v%s", shot.total, m.ref(), modifiers)
	if result == harmless {
		s.note(" does nothing")
	}
}

func (s *state) noteWound(log *env.Log, m *model) {
	switch {
	case log == nil:
	case m.left == 0:
		s.note(" kills")
	default:
		s.note(" leaves %s", phrase.Count(int(m.left), "Hit"))
	}
}

func (s *state) noteSave(log *env.Log, m *model, rolled, need int) {
	switch {
	case log == nil:
		return
	case rolled >= need:
		s.note(" is saved (%d for %d+)", rolled, need)
		return
	case rolled == 0:
		s.note(" has no save and")
	default:
		s.note(" beats the save (%d for %d+) and", rolled, need)
	}
	s.noteWound(log, m)
}

// noteWreck opens a clause for a passenger of a destroyed transport.
func (s *state) noteWreck(log *env.Log, m *model, room bool) {
	if log == nil {
		return
	}
	if s.note("; the wreck on %v", m.ref()); !room {
		s.note(" leaves no room and kills")
	}
}

// tellNotes makes an event of the clauses so far, with those of some models that have just died.
func (s *state) tellNotes(log *env.Log, kind string, dead []ref) {
	if len(s.notes) == 0 {
		return
	}
	var data map[string]any
	if len(dead) > 0 {
		data = map[string]any{"dead": dead}
	}
	phrase.Tell(log, kind, data, "%s", strings.TrimPrefix(strings.Join(s.notes, ""), "; "))
	s.notes = s.notes[:0]
}

func (s *state) tellDamage(log *env.Log, v *volley) {
	if log == nil {
		return
	}
	var dead []ref
	for _, t := range v.targets {
		if m := &s.models[t.model]; m.left == 0 {
			dead = append(dead, m.ref())
		}
	}
	s.tellNotes(log, "damage", dead)
}

func (s *state) tellBailOut(log *env.Log, u *unit) {
	if log == nil {
		return
	}
	var dead []ref
	for _, m := range s.members(u) {
		if m.left == 0 {
			dead = append(dead, m.ref())
		}
	}
	s.tellNotes(log, "bail-out", dead)
}

func (s *state) tellSuppressed(log *env.Log, u *unit, more int8) {
	if log != nil && more > 0 {
		phrase.Tell(log, "suppressed", map[string]any{"unit": u.id + 1}, "%v is suppressed, with %s to lose", u, phrase.Count(int(u.pinned), "action"))
	}
}

func (s *state) tellPushed(log *env.Log, m *model, distance length) {
	if log != nil {
		phrase.Tell(log, "pushed", map[string]any{"model": m.ref(), "at": m.at}, "%v is pushed back %v\"", m.ref(), distance)
	}
}

func (s *state) tellAstray(log *env.Log, m *model) {
	if log != nil {
		phrase.Tell(log, "out-of-command", map[string]any{"model": m.ref()}, "%v is out of command", m.ref())
	}
}

func (s *state) tellLeaderless(log *env.Log, u *unit) {
	if log != nil {
		phrase.Tell(log, "out-of-command", map[string]any{"unit": u.id + 1}, "%v has lost its leader", u)
	}
}

func (s *state) tellLeader(log *env.Log, m *model) {
	if log != nil {
		phrase.Tell(log, "leader", map[string]any{"model": m.ref()}, "%v now leads %v", m.ref(), s.unitOf(m))
	}
}

func (s *state) tellDestroyed(log *env.Log, u *unit) {
	if log != nil {
		phrase.Tell(log, "destroyed", map[string]any{"unit": u.id + 1}, "%v is destroyed", u)
	}
}

func (s *state) tellEnd(log *env.Log, winner env.Seat) {
	if log == nil {
		return
	}
	outcome, held := "A draw", s.objectivesHeld()
	if winner != env.Nobody {
		outcome = s.sideName(winner) + " wins"
	}
	phrase.Tell(log, "end", nil, "%s (%s). By seat: objectives %d and %d, points destroyed %d and %d, models left %d and %d",
		outcome, s.result.Reason, held[0], held[1], s.lost[1], s.lost[0], s.standing[0], s.standing[1])
}
