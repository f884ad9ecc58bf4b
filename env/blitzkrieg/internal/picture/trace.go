package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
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
	case !a.Verb.Acts():
		return s.traceOnTable(a)
	}
	d := int(a.Who)
	t := scene.Trace{Card: s.Rosters[d].ID}
	deed := map[rules.Verb]string{
		rules.DoDeploy:    "deploys",
		rules.DoDrop:      "will come by drop pod",
		rules.DoEnter:     cond.If(s.Detachments[d].Is(rules.Dropping), "marks its drop point", "comes on"),
		rules.DoHold:      cond.If(s.Compelled(d), "closes by the least", "holds"),
		rules.DoMove:      cond.If(s.Ask == rules.AskRetreat, "retreats", "moves"),
		rules.DoFly:       cond.If(a.Modifiers&rules.Unloading != 0, "flies in to unload", "flies in"),
		rules.DoIntercept: "intercepts",
		rules.DoFight:     cond.If(s.Stage == rules.CloseCombats, "fights hand to hand", "joins a firefight"),
	}[a.Verb]
	switch a.Verb {
	case rules.DoHide:
		deed = "hides under " + s.TargetID(a)
		t.Draw(scene.Disc(scene.Reach, s.Markers[a.Target].At, 2*rules.LargeBase))
	case rules.DoOrder:
		deed = "takes orders: " + orderLabels[a.Word]
		t.Notes = append(t.Notes, rules.OrderEffects[a.Word])
	case rules.DoShoot:
		deed = "shoots at " + s.traceShot(&t, a)
	case rules.DoFight:
		t.Notes = append(t.Notes,
			fmt.Sprintf("%+d to the roll, from totals, Blast markers and psychics", s.CombatEdge(d)))
	case rules.DoBoard:
		deed = "boards " + s.called(int(a.Target)) + s.traceMove(&t, a)
	case rules.DoCharge, rules.DoClose:
		deed = cond.If(a.Verb == rules.DoCharge, "charges ", "closes on ") + s.called(int(a.Target))
		fallthrough
	case rules.DoDeploy, rules.DoEnter, rules.DoMove, rules.DoFly:
		deed += s.traceMove(&t, a)
	case rules.DoHold:
		if s.Compelled(d) || s.Ask == rules.AskRetreat {
			deed += s.traceMove(&t, a)
		}
	}
	t.Words = s.called(d) + " " + deed
	return t
}

// traceMove draws where an action takes a detachment, and returns how far that is.
func (s *State) traceMove(t *scene.Trace, a *rules.Action) (howFar string) {
	after, r, furthest := &State{s.Foresee(a)}, &s.Rosters[a.Who], table.Length(0)
	var sheltered, mounted, dismounted, cutOff int
	t.Ghosts = after.miniatures(int(a.Who))
	path := func(from, to table.Point) {
		t.Draw(scene.Route(scene.Path, from, to).Of(r.Seat))
	}
	for u := r.First; u < r.End; u++ {
		from, to := s.Units[u], after.Units[u]
		sheltered += cond.Int(to.Place == rules.Standing && to.Shelter > 0)
		mounted += cond.Int(from.Place != rules.Aboard && to.Place == rules.Aboard)
		dismounted += cond.Int(from.Place == rules.Aboard && to.Place == rules.Standing)
		cutOff += cond.Int(from.Place != rules.Lost && to.Place == rules.Lost)
		if to.Place == rules.Flying {
			path(after.Sortie.Entries[u-r.First], to.At)
		} else if (from.Place == rules.Standing || from.Place == rules.Entering) &&
			to.Place == rules.Standing && from.At != to.At {
			if furthest == 0 {
				path(from.At, to.At)
			}
			furthest = max(furthest, from.At.Dist(to.At))
		}
	}
	for i, units := range [...]int{cutOff, mounted, dismounted, sheltered} {
		if units > 0 {
			t.Notes = append(t.Notes,
				phrase.Count(units, "unit")+[...]string{" cut off and lost", " mounted", " dismounted", " in cover"}[i])
		}
	}
	return cond.If(furthest > 0, fmt.Sprintf(", %.0f cm", scene.Span(furthest)), "")
}

// traceShot draws a volley and notes its modifiers. It returns the target's name.
func (s *State) traceShot(t *scene.Trace, a *rules.Action) string {
	f, r := s.Aim(a, s.VolleyOf(a, false)), &s.Rosters[a.Who]
	target, at := s.TargetID(a), s.TargetAt(a)
	if !a.AtMarker {
		target, at = s.called(int(a.Target)), s.Units[f.Victims.Units[0]].At
	}
	for u := r.First; u < r.End; u++ {
		if f.Firers.Has(u - r.First) {
			t.Draw(scene.Route(scene.Shot, s.Units[u].At, at))
		}
	}
	s.traceGuns(t, a, &f)
	blast := s.BlastOnFire(int(a.Who))
	t.Note(a.AtMarker, "A marker takes Blast markers, and no losses")
	forCover := !a.AtMarker && f.Covered > 0 && s.Detachments[a.Target].Order != rules.March
	t.Note(f.Dice > 0, "%s%s; dice are kept on %d+",
		phrase.Title(rules.ColumnNames[f.Column]), cond.If(forCover, ", for cover", ""), f.Needs)
	t.Note(!a.AtMarker && f.Guns[rules.AntiTank]+f.Guns[rules.Pulsar] > 0,
		"Anti-Tank shots hit on %d+", rules.AntiTankNeeds)
	t.Note(f.Guns[rules.Disrupt] > 0, "Disrupt places a Blast marker on %d+", rules.DisruptNeeds)
	t.Note(blast > 0, "−%d Firepower for Blast markers", blast)
	t.Note(f.Unsteady, "Half Firepower, on Assault orders")
	t.Note(f.Reroll, "Misses are rolled again, on Overwatch")
	return target
}

// traceGuns draws a volley's templates, and notes what its rays pick and what is silenced.
func (s *State) traceGuns(t *scene.Trace, a *rules.Action, f *rules.Fire) {
	template := func(middle table.Point) {
		var room rules.UnitBuffer
		t.Draw(scene.Disc(scene.Blast, middle, rules.TemplateRadius))
		own := slices.ContainsFunc(s.UnderTemplate(&room, middle), func(u int16) bool {
			return s.SeatOf(int(u)) == s.ToPlay
		})
		t.Note(own, "The template covers friends")
	}
	if f.Salvo > 0 {
		template(f.Template)
	}
	shells := 0
	s.EachGun(a, f, func(u int, g rules.Gun) {
		if g.Kind == rules.DeathRay && !a.AtMarker {
			t.Note(true, "A Death Ray hits %s on %d+", s.unitName(s.RayVictim(a, u, g)), rules.DeathRayNeeds)
		}
		for range cond.If(g.Kind == rules.MegaCannon, g.Shots, 0) {
			if middle, found := s.CannonTemplate(a, &f.Volley, u, g, shells); found {
				template(middle)
			}
			shells++
		}
	}, rules.DeathRay, rules.MegaCannon)
	for kind, guns := range f.Silenced {
		t.Note(guns > 0, "Blast markers silence %d × %s", guns, rules.GunNames[kind])
	}
}

// traceOnTable is for the actions that name no detachment of the deciding seat.
func (s *State) traceOnTable(a *rules.Action) (t scene.Trace) {
	switch a.Verb {
	case rules.DoEdge:
		t.Words = "The attack comes from the " + rules.FrontNames[a.Word]
		t.Shapes = []scene.Shape{drawFront(rules.Front(a.Word), &s.Landscape)}
	case rules.DoObjective:
		kind := a.Kind()
		t.Words = fmt.Sprintf("Places %v at %v", kind, a.At)
		t.Shapes = []scene.Shape{scene.Disc(scene.Objective, a.At, s.ObjectiveRange)}
	case rules.DoMarker:
		t.Words, t.Ghosts = fmt.Sprintf("Places a marker at %v", a.At), []scene.Piece{markerPiece(len(s.Markers), a.At)}
	case rules.DoTrench, rules.DoWire, rules.DoMinefield:
		w := rules.NewWork(a)
		t.Words = fmt.Sprintf("Lays %v cm of %s", a.Length, rules.Grammars[a.Verb].Name)
		t.Shapes = []scene.Shape{scene.Polygon(scene.Reach, w.Corners[:]...)}
	case rules.DoDeal:
		return s.traceDeal(a.Dice)
	case rules.DoFlak:
		t.Words = phrase.Title(s.unitName(int(a.Gunner))) + " fires flak at " + s.unitName(int(a.Unit))
		t.Card = s.Rosters[a.Who].ID
		t.Draw(scene.Route(scene.Shot, s.Units[a.Gunner].At, s.Units[a.Unit].At))
	case rules.DoStrike:
		t.Words = "Picks " + s.unitName(int(a.Unit))
		t.Draw(scene.Disc(scene.Reach, s.Units[a.Unit].At, 2*s.Cards[a.Unit].Radius))
	case rules.DoReveal:
		t.Words, t.Card = "Reveals marker "+s.TargetID(a), s.TargetID(a)
	case rules.DoCapture:
		t.Words = cond.If(a.Word == rules.Raise, "Raises its own morale", "Lowers the enemy's morale")
	case rules.DoPass:
		t.Words = cond.If(s.Ask == rules.AskShoot && s.Active != rules.None, "Ceases fire", prompts[s.Ask].pass)
	default:
		t.Words = map[rules.Verb]string{
			rules.DoDraw: "Draws an objective", rules.DoFirst: "Goes first",
			rules.DoSecond: "Goes second", rules.DoTrap: "Springs a booby trap", rules.DoReroll: "Rolls its die again",
		}[a.Verb]
	}
	return t
}

// traceDeal labels each victim with its dice.
func (s *State) traceDeal(dice []int8) (t scene.Trace) {
	var hit []string
	for i, victim := range s.Kept.Victims.List() {
		var faces []string
		for n, u := i, int(victim); n < len(dice); n += s.Kept.Victims.Count {
			faces = append(faces, fmt.Sprint(dice[n]))
			if int(dice[n]) >= s.Armour(u) {
				hit = append(hit, s.Cards[u].Name)
			}
		}
		if len(faces) > 0 {
			t.Draw(scene.Disc(scene.Range, s.Units[victim].At, 2*rules.SmallBase).Named(strings.Join(faces, " ")))
		}
	}
	t.Words = "Deals the dice, hitting " + cond.If(len(hit) > 0, strings.Join(hit, ", "), "nothing")
	return t
}
