package picture

import (
	"fmt"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (s *State) Trace(text string) scene.Trace {
	a, refusal := s.Read(text)
	switch {
	case refusal != nil:
		return scene.Trace{Words: text}
	case a.Verb == rules.Fight:
		return scene.Trace{Words: "Fights " + s.Label(a.Target), Card: s.Name(a.Target)}
	case !rules.Grammar[a.Verb].Unit:
		words := map[rules.Verb]string{
			rules.Roll: "The dice are rolled", rules.First: "Goes first", rules.Second: "Goes second", rules.End: "Ends the phase",
		}
		return scene.Trace{Words: words[a.Verb]}
	}
	u := &s.Units[a.Unit]
	t := scene.Trace{Card: s.Name(a.Unit)}
	if a.Verb >= rules.Advance && a.Verb <= rules.Charge || a.Verb == rules.Deploy || a.Verb == rules.Rise {
		t.Ghosts = []scene.Piece{s.miniature(a.Unit, a.End)}
	}
	if u.Fielded() && len(t.Ghosts) > 0 {
		t.Shapes = []scene.Shape{scene.Route(scene.Path, u.Centre, u.At(a.Ahead, a.Left), a.End.Centre).Of(u.Seat)}
	}
	switch a.Verb {
	case rules.Shoot:
		t.Shapes = []scene.Shape{scene.Route(scene.Shot, rules.Champion(u.Block), s.Units[a.Target].Centre)}
		t.Notes = attackNotes(s.Shot(&a))
		t.Notes = append(t.Notes, s.PenaltyWords(&a, "−1 to hit: %s")...)
	case rules.Charge:
		strike := s.Field.Blow(u.Card, s.Units[a.Target].Card, a.Side, a.Hindered)
		t.Notes = attackNotes(strike)
		if a.Hindered {
			t.Notes = append(t.Notes, "−1 to hit: hindered")
		}
		if s.Units[a.Target].Card.Skirmishers {
			t.Notes = append(t.Notes, "+1 to hit: skirmishers")
		}
	}
	t.Words = s.Label(a.Unit) + " " + s.deed(a)
	return t
}

// attackNotes says what an attack rolls and needs.
func attackNotes(a rules.Attack) []string {
	whole := a.Card.Attacks.String()
	if a.Times > 1 {
		whole += fmt.Sprintf(" × %d", a.Times)
	}
	count, need := a.Pool(a.Card.Attacks.Count)
	dice, halved := phrase.Plural(count, "die", "dice"), a.ToHit > 6
	if a.Card.Attacks.Rolled {
		dice = cond.If(halved, "Half of ", "") + whole + " dice"
	}
	notes := []string{fmt.Sprintf("%s hit on %d+ and damage on %d+", dice, need, a.DamageNeed())}
	if halved {
		least := cond.If(a.Card.Attacks == rules.Amount{Count: 1} && a.Times == 1, " but at least 1", "")
		notes = append(notes, fmt.Sprintf("That is half of %s%s, as it needs %d", whole, least, a.ToHit))
	} else if a.Times > 1 && !a.Card.Attacks.Rolled {
		notes = append(notes, "That is "+whole)
	}
	if a.Card.Elite {
		notes = append(notes, "Elite: one missed die is rolled again")
	}
	if a.Blast.Count > 0 {
		notes = append(notes, fmt.Sprintf("Blast: each hit becomes %v", a.Blast))
	}
	return notes
}

var sideNames = [...]string{table.Front: "front", table.Left: "left flank", table.Rear: "rear", table.Right: "right flank"}

func (s *State) deed(a rules.Action) string {
	pivot := fmt.Sprintf("%s %d°", rules.Hand(a.Pivot > 0), rules.Degrees(a.Pivot))
	switch a.Verb {
	case rules.Advance:
		if a.Pivot == 0 {
			return fmt.Sprintf(`advances %v"`, a.Distance())
		}
		return fmt.Sprintf(`advances %v", pivoting %s`, a.Distance(), pivot)
	case rules.Double:
		return fmt.Sprintf(`goes %v" at the double`, a.Distance())
	case rules.Sidestep:
		return fmt.Sprintf(`sidesteps %v" %s`, a.Distance(), rules.Hand(a.Left > 0))
	case rules.Back:
		return fmt.Sprintf(`steps back %v"`, a.Distance())
	case rules.Face:
		return "turns " + pivot
	case rules.Charge:
		return fmt.Sprintf("charges the %s of %s", sideNames[a.Side], s.Label(a.Target))
	case rules.Shoot:
		return "fires at " + s.Label(a.Target)
	case rules.Deploy, rules.Rise:
		return fmt.Sprintf(`%ss %.0f" from the west edge`, a.Verb, a.End.Centre.X.Inches())
	}
	return map[rules.Verb]string{
		rules.Halt: "halts", rules.Reserve: "is held in reserve",
		rules.Leave: "is left out", rules.Wait: "waits underground",
		rules.Hold: "holds its fire", rules.Stay: "stays", rules.Pursue: "pursues", rules.Retire: "falls back",
	}[a.Verb]
}
