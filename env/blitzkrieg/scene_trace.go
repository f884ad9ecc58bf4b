package blitzkrieg

// How an action is told and drawn on the page.

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

func (s *state) Trace(text string) scene.Trace {
	a, refusal := s.read(text)
	switch {
	case refusal != nil:
		return scene.Trace{Words: text}
	case !a.verb.acts():
		return s.traceOnTable(a)
	}
	d := int(a.who)
	t := scene.Trace{Card: s.rosters[d].id}
	deed := map[verb]string{
		doDeploy: "deploys", doEnter: "comes on", doHold: either(s.compelled(d), "closes by the least", "holds"), doMove: either(s.ask == askRetreat, "retreats", "moves"),
		doFly: "flies in", doIntercept: "intercepts", doFight: either(s.stage == closeCombats, "fights hand to hand", "joins a firefight"),
	}[a.verb]
	switch a.verb {
	case doHide:
		deed = "hides under " + s.targetID(a)
		t.Shapes = append(t.Shapes, scene.Circle(scene.Reach, scene.At(s.markers[a.target].at), scene.Span(2*largeBase)))
	case doOrder:
		deed = "takes orders: " + orderLabels[a.word]
		t.Notes = append(t.Notes, orderEffects[a.word])
	case doShoot:
		deed = "shoots at " + s.traceShot(&t, a)
	case doFight:
		t.Notes = append(t.Notes, fmt.Sprintf("%+d to the roll, from totals, Blast markers and psychics", s.combatEdge(d)))
	case doCharge, doClose:
		deed = either(a.verb == doCharge, "charges ", "closes on ") + s.called(int(a.target))
		fallthrough
	case doDeploy, doEnter, doMove, doFly:
		deed += s.traceMove(&t, a)
	case doHold:
		if s.compelled(d) || s.ask == askRetreat {
			deed += s.traceMove(&t, a)
		}
	}
	t.Words = s.called(d) + " " + deed
	return t
}

var orderEffects = []string{
	"One move, and full fire", "One move and half fire, and then it must assault", "Three moves and no fire; it is easier to hit",
	"5 cm of move, and misses are rolled again", "Its flak stays put, and fires at flyers", "Its artillery stays put, and fires around the enemy's move",
	"It flies in during your movement", "It waits for enemy flyers",
}

// traceMove draws where an action takes a detachment, and returns how far that is.
func (s *state) traceMove(t *scene.Trace, a *action) (howFar string) {
	after, r, furthest := s.foresee(a), &s.rosters[a.who], length(0)
	var sheltered, mounted, dismounted, cutOff int
	t.Ghosts = after.miniatures(int(a.who))
	path := func(from, to point) {
		t.Shapes = append(t.Shapes, scene.Line(scene.Path, scene.At(from), scene.At(to)).Of(r.seat))
	}
	for u := r.first; u < r.end; u++ {
		from, to := s.units[u], after.units[u]
		sheltered += either(to.place == standing && to.shelter > 0, 1, 0)
		mounted += either(from.place != aboard && to.place == aboard, 1, 0)
		dismounted += either(from.place == aboard && to.place == standing, 1, 0)
		cutOff += either(from.place != lost && to.place == lost, 1, 0)
		if to.place == flying {
			path(after.sortie.entries[u-r.first], to.at)
		} else if (from.place == standing || from.place == entering) && to.place == standing && from.at != to.at {
			if furthest == 0 {
				path(from.at, to.at)
			}
			furthest = max(furthest, from.at.Dist(to.at))
		}
	}
	for i, units := range [...]int{cutOff, mounted, dismounted, sheltered} {
		if units > 0 {
			t.Notes = append(t.Notes, phrase.Count(units, "unit")+[...]string{" cut off and lost", " mounted", " dismounted", " in cover"}[i])
		}
	}
	return either(furthest > 0, fmt.Sprintf(", %.0f cm", scene.Span(furthest)), "")
}

// traceShot draws a volley and notes its modifiers. It returns the target's name.
func (s *state) traceShot(t *scene.Trace, a *action) string {
	f, r := s.aim(a, s.volleyOf(a, false)), &s.rosters[a.who]
	note := func(holds bool, format string, args ...any) {
		if holds {
			t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
		}
	}
	target, at := s.targetID(a), s.targetAt(a)
	if !a.atMarker {
		target, at = s.called(int(a.target)), s.units[f.victims.units[0]].at
	}
	for u := r.first; u < r.end; u++ {
		if f.firers.has(u - r.first) {
			t.Shapes = append(t.Shapes, scene.Line(scene.Shot, scene.At(s.units[u].at), scene.At(at)))
		}
	}
	if a.template != nil {
		t.Shapes = append(t.Shapes, scene.Circle(scene.Blast, scene.At(*a.template), scene.Span(templateRadius)))
	}
	blast := s.muffling(int(a.who))
	note(a.atMarker, "A marker takes Blast markers, and no losses")
	forCover := !a.atMarker && f.covered > 0 && s.detachments[a.target].order != march
	note(f.dice > 0, "%s%s; dice are kept on %d+", scene.Title(columnNames[f.column]), either(forCover, ", for cover", ""), f.needs)
	note(f.shots > 0, "Anti-Tank shots hit on %d+", antiTankNeeds)
	note(blast > 0, "−%d Firepower for Blast markers", blast)
	note(f.unsteady, "Half Firepower, on Assault orders")
	note(f.reroll, "Misses are rolled again, on Overwatch")
	return target
}

// traceOnTable is for the actions that name no detachment of the deciding seat.
func (s *state) traceOnTable(a *action) (t scene.Trace) {
	switch a.verb {
	case doEdge:
		t.Words, t.Shapes = "The attack comes from the "+frontNames[a.word], []scene.Shape{front(a.word).drawn(&s.landscape)}
	case doObjective:
		kind := a.kind()
		t.Words, t.Shapes = fmt.Sprintf("Places %v at %v", kind, a.at), []scene.Shape{scene.Circle(scene.Objective, scene.At(a.at), scene.Span(near))}
	case doMarker:
		t.Words, t.Ghosts = fmt.Sprintf("Places a marker at %v", a.at), []scene.Piece{markerPiece(len(s.markers), a.at)}
	case doTrench, doWire, doMinefield:
		w := newWork(a)
		t.Words, t.Shapes = fmt.Sprintf("Lays %v cm of %s", a.length, grammars[a.verb].name), []scene.Shape{scene.Polygon(scene.Reach, w.corners[:]...)}
	case doDeal:
		return s.traceDeal(a.dice)
	case doReveal:
		t.Words, t.Card = "Reveals "+s.targetID(a), s.targetID(a)
	case doCapture:
		t.Words = either(a.word == raise, "Raises its own morale", "Lowers the enemy's morale")
	case doPass:
		t.Words = either(s.ask == askShoot && s.active != none, "Ceases fire", prompts[s.ask].pass)
	default:
		t.Words = map[verb]string{doDraw: "Draws an objective", doFirst: "Goes first", doSecond: "Goes second", doTrap: "Springs a booby trap"}[a.verb]
	}
	return t
}

// traceDeal labels each victim with its dice.
func (s *state) traceDeal(dice []int8) (t scene.Trace) {
	var hit []string
	for i, victim := range s.hand.victims.list() {
		var faces []string
		for n, u := i, int(victim); n < len(dice); n += s.hand.victims.count {
			faces = append(faces, fmt.Sprint(dice[n]))
			if int(dice[n]) >= s.armour(u) {
				hit = append(hit, s.cards[u].name)
			}
		}
		if len(faces) > 0 {
			t.Shapes = append(t.Shapes, scene.Circle(scene.Range, scene.At(s.units[victim].at), scene.Span(2*smallBase)).Named(strings.Join(faces, " ")))
		}
	}
	t.Words = "Deals the dice, hitting " + either(len(hit) > 0, strings.Join(hit, ", "), "nothing")
	return t
}
