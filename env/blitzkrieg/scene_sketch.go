package blitzkrieg

// How pointing at the table makes action text.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A sketcher answers one gesture.
type sketcher struct {
	*state
	scene.Sketch
	g scene.Gesture
	// d is the selected detachment, or none.
	d int
	// at is the main mark, if marked, and on is the card of the piece under it.
	at     point
	on     string
	marked bool
	// eye is the piece whose sight is drawn, if any.
	eye *scene.Piece
}

func (s *state) Sketch(g scene.Gesture) scene.Sketch {
	d, _ := s.parseDetachment(g.Card)
	main, marked := g.Mark(scene.Main)
	k := &sketcher{state: s, g: g, d: int(d), at: s.table().Clamp(main.At.Table()), marked: marked}
	k.on, _, _ = strings.Cut(main.On, ".")
	if k.d != none {
		if pieces := s.miniatures(k.d); len(pieces) > 0 {
			k.eye = &pieces[0]
		}
	}
	switch {
	case !g.Deciding:
	case g.Card == wholeTable:
		k.sketchOnTable()
	case !slices.Contains(s.awaited(), g.Card):
	case k.d == none:
		k.sketchReveal()
	default:
		k.sketchDetachment()
	}
	if k.eye != nil {
		k.drawSight(k.eye.At.Table())
	}
	return k.Sketch
}

// drawSight shades what terrain hides from a point, and rings the detachment's longest range.
func (k *sketcher) drawSight(from point) {
	seen := scene.Around(from, k.size.Dist(point{})).While(scene.Sight, func(p point) bool {
		return k.table().Grow(cm).Contains(p) && k.clearLine(from, p)
	})
	k.Shapes = slices.Insert(k.Shapes, 0, seen, scene.Circle(scene.Range, scene.At(from), scene.Span(k.rosters[k.d].reach)))
}

func (k *sketcher) pointOf(m scene.Mark) point { return k.table().Clamp(m.At.Table()) }

func (k *sketcher) button(label, action string) {
	if k.allows(action) {
		k.Button(label, "%s", action)
	}
}

// act sets the action, once the player has pointed somewhere.
func (k *sketcher) act(format string, args ...any) {
	if k.marked {
		k.Action = fmt.Sprintf(format, args...)
	}
}

// drawRegion shows where a test holds, as seen from deep in the Defender's half.
func (k *sketcher) drawRegion(test func(point) bool) {
	centre := k.table().Centre().Add(k.rim(int(k.front)+5)).Scale(1, 2)
	k.Draw(scene.Around(centre, k.size.Dist(point{})).While(scene.Zone, test).Of(k.seat))
}

func (k *sketcher) sketchOnTable() {
	switch k.ask {
	case askObjective:
		for i, hint := range []string{
			"Worth morale each turn that you hold it.", "Touch it once to gain morale.",
			"Destroy it to cost the enemy morale.", "Worth morale each turn that you hold it.",
		} {
			if kind := objectiveKind(i + 1); (kind == cleanse) == (k.seat == defender) && (k.drawn == forgone || k.drawn == kind) {
				k.Offer(objectiveNames[i], kind.String(), scene.Aim, "C9", hint)
			}
		}
		k.drawRegion(func(p point) bool { return k.inDefendersHalf(p) && k.inZone(p) })
		k.act("objective %s %v", k.Take(k.g.Tool), k.at)
	case askMarker:
		k.Offer("marker", "Marker", scene.Aim, "C11", "Click anywhere in your zone.")
		k.drawRegion(k.inZone)
		k.act("%s %v", k.Take(), k.at)
	case askFortify, askTrap:
		k.sketchWork()
	case askDeal:
		k.sketchDeal()
	}
}

// sketchWork takes a click for each end of a trench, razorwire or a minefield.
func (k *sketcher) sketchWork() {
	const hint = "Click one end, and then the other."
	if k.ask == askTrap {
		k.Offer("minefield", "Minefield", scene.Aim, "C11", hint)
	} else {
		k.Offer("trench", fmt.Sprintf("Trench: %v cm", k.stock(fortification)), scene.Aim, "C12", hint)
		k.Offer("wire", fmt.Sprintf("Razorwire: %v cm", k.stock(razorwire)), scene.Aim, "C12", hint)
		k.drawRegion(k.inZone)
	}
	k.Take(k.g.Tool)
	if !k.marked {
		return
	}
	k.Next = "end"
	if end, ok := k.g.Mark(k.Next); ok {
		to := k.pointOf(end)
		k.act("%s %v %d %v", k.Tool, k.at.Add(to).Scale(1, 2), table.Bearing(k.at, to), k.at.Dist(to)/cm*cm)
		k.Draw(scene.Line(scene.Range, scene.At(k.at), scene.At(to)))
	}
}

// sketchDeal deals first to the units that are clicked, in that order.
func (k *sketcher) sketchDeal() {
	k.Offer("deal", "Deal", scene.Pick, "C5", "Click the units that you most want to hit, or confirm this deal.")
	k.Take()
	victims := k.victimIDs()
	k.Targets = victims[:min(len(victims), k.hand.dice)]
	var wanted []string
	for _, m := range k.g.Marks {
		wanted = append(wanted, m.On)
	}
	var turns []int
	for _, id := range append(wanted, victims...) {
		if n := slices.Index(victims, id); n >= 0 && !slices.Contains(turns, n) {
			turns = append(turns, n)
		}
	}
	k.Next, k.Action = fmt.Sprint("victim ", len(k.g.Marks)), "deal "+writeDice(k.dealInTurn(turns))
}

// sketchReveal has a tool for each order that a marker's detachment could take.
func (k *sketcher) sketchReveal() {
	head := "reveal " + k.g.Card
	a, _ := k.read(head)
	k.d = k.under(int(a.target))
	if k.d == none {
		k.Button("Reveal the dummy", "%s", head)
		return
	}
	for o, name := range orderNames {
		if k.allows(head + " " + name) {
			k.Offer(name, "Reveal: "+orderLabels[o], scene.Pick, "C11", "Choose its orders. Then drag any unit to another place, or on to a carrier.")
		}
	}
	k.Draw(scene.Circle(scene.Reach, scene.At(k.markers[a.target].at), scene.Span(near)))
	if k.g.Tool != "" || k.ask == askReveal {
		head += " " + k.Take(k.g.Tool)
		k.Action = head
		k.adjust(head)
	}
}

func (k *sketcher) sketchDetachment() {
	id := k.g.Card
	switch k.ask {
	case askDeploy:
		k.Offer("deploy", "Deploy", scene.Drag, "Z7", "Click in your zone. Then drag the knob to turn.")
		k.drawRegion(k.inZone)
		k.act("%s %s %v %d", k.Take(), id, k.at, k.g.Facing(k.at, table.Bearing(k.at, k.nearestOn(k.front.stretch(), k.at))))
		k.adjust("deploy " + id)
	case askHide:
		k.Offer("hide", "Hide", scene.Pick, "C11", "Click the marker that hides this detachment.")
		k.target(none)
		k.act("%s %s %s", k.Take(), id, k.on)
	case askEntry:
		k.sketchEntry()
	case askOrders:
		for o, name := range orderNames {
			k.button(orderLabels[o], "order "+id+" "+name)
		}
	case askShoot:
		k.sketchShot()
	default:
		k.Button(either(k.compelled(k.d), "Close by the least", "Hold"), "hold %s", id)
		if k.rosters[k.d].class == flyer {
			k.sketchFlight()
		} else {
			k.sketchMove()
		}
	}
}

// target makes targets of the markers and of the enemy of a detachment, if that is not none.
func (k *sketcher) target(d int) {
	for u := range k.units {
		if d != none && k.units[u].place == standing && k.seatOf(u) != k.rosters[d].seat {
			k.Targets = append(k.Targets, k.unitID(u))
		}
	}
	for m := range k.markers {
		if k.markers[m].up && (d == none || k.ask == askShoot && k.seat == attacker) {
			k.Targets = append(k.Targets, markerID(m))
		}
	}
}

// has reports whether any of the selected detachment's units passes a test.
func (k *sketcher) has(test func(c *card, u unit) bool) bool {
	for u := k.rosters[k.d].first; u < k.rosters[k.d].end; u++ {
		if k.units[u].place != lost && test(k.cards[u], k.units[u]) {
			return true
		}
	}
	return false
}

func (k *sketcher) sketchEntry() {
	const hint = "Click near the marked edge."
	k.Offer("aboard", "Enter", scene.Aim, "Z9", hint)
	if k.has(func(c *card, _ unit) bool { return c.transport > 0 }) {
		k.Offer("afoot", "Enter on foot", scene.Aim, "Z9", hint)
	}
	edge := k.entrance(k.seat)
	for i := range halfSides {
		if edge.has(i) {
			k.Draw(scene.Line(scene.Edge, scene.At(k.rim(i)), scene.At(k.rim(i+1))))
		}
	}
	if k.stage == markingEntries && k.entries > 0 {
		k.Draw(scene.Circle(scene.Reach, scene.At(k.anchor), scene.Span(near)))
	}
	k.act("enter %s %v %s", k.g.Card, k.nearestOn(edge, k.at), either(k.Take(k.g.Tool) == "afoot", "afoot", ""))
}
