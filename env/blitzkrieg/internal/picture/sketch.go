package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A sketcher answers one gesture.
type sketcher struct {
	*State
	scene.Sketch
	g scene.Gesture
	// d is the selected detachment, or none.
	d int
	// at is the main mark, if marked, and on is the card of the piece under it.
	at     table.Point
	on     string
	marked bool
	// eye is the piece whose sight is drawn, if any.
	eye *scene.Piece
}

func (s *State) Sketch(g scene.Gesture) scene.Sketch {
	main, marked := g.Mark(scene.Main)
	k := &sketcher{State: s, g: g, d: s.DetachmentNamed(g.Card), at: s.Table.Clamp(main.At.Table()), marked: marked}
	k.on, _, _ = strings.Cut(main.On, ".")
	if k.d != rules.None {
		if pieces := s.miniatures(k.d); len(pieces) > 0 {
			k.eye = &pieces[0]
		}
	}
	switch {
	case !g.Deciding:
	case g.Card == WholeTable:
		k.sketchOnTable()
	case !slices.Contains(s.awaited(), g.Card):
	case k.d == rules.None:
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
func (k *sketcher) drawSight(from table.Point) {
	seen := scene.Seen(from, k.Table, func(p table.Point) bool { return k.InSight(from, p) })
	k.DrawUnder(seen, scene.Disc(scene.Range, from, k.Rosters[k.d].Reach))
}

func (k *sketcher) pointOf(m scene.Mark) table.Point { return k.Table.Clamp(m.At.Table()) }

func (k *sketcher) button(label, action string) {
	if k.Allows(action) {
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
func (k *sketcher) drawRegion(test func(table.Point) bool) {
	centre := k.Table.Centre().Add(k.Rim(int(k.Front)+5)).Scale(1, 2)
	k.Draw(scene.Around(centre, k.Table.Max.Dist(table.Point{})).While(scene.Zone, test).Of(k.ToPlay))
}

func (k *sketcher) sketchOnTable() {
	switch k.Ask {
	case rules.AskObjective:
		for i, hint := range []string{
			"Worth morale each turn that you hold it.", "Touch it once to gain morale.",
			"Destroy it to cost the enemy morale.", "Worth morale each turn that you hold it.",
		} {
			if kind := rules.ObjectiveKind(i + 1); (kind == rules.Cleanse) == (k.ToPlay == rules.Defender) &&
				(k.Drawn == rules.Forgone || k.Drawn == kind) {
				k.Offer(rules.ObjectiveNames[i], kind.String(), scene.Aim, "C9", hint)
			}
		}
		k.drawRegion(func(p table.Point) bool { return k.InDefendersHalf(p) && k.InZone(p) })
		k.act("objective %s %v", k.Take(k.g.Tool), k.at)
	case rules.AskMarker:
		k.Offer("marker", "Marker", scene.Aim, "C11", "Click anywhere in your zone.")
		k.drawRegion(k.InZone)
		k.act("%s %v", k.Take(), k.at)
	case rules.AskFortify, rules.AskTrap:
		k.sketchWork()
	case rules.AskDeal:
		k.sketchDeal()
	case rules.AskGunnery, rules.AskStrike:
		k.sketchVictim()
	}
}

// sketchVictim takes a click on the unit that is to be hit, or attacked in the air.
func (k *sketcher) sketchVictim() {
	k.Offer("strike", "Pick", scene.Pick, rules.Questions[k.Ask].Rule, "Click one of the ringed enemies.")
	for u := range k.Units {
		if k.MayStrike(u) {
			k.Targets = append(k.Targets, k.UnitID(u))
			k.Draw(scene.Disc(scene.Range, k.Units[u].At, 2*k.Cards[u].Radius))
		}
	}
	main, _ := k.g.Mark(scene.Main)
	k.act("%s %s", k.Take(), main.On)
}

// stockLabel names a kind of work, with how much of it is left if there is a limit.
func (k *sketcher) stockLabel(name string, kind terrain.Traits) string {
	left := k.Stock(kind)
	return cond.If(left == rules.Unlimited, name, fmt.Sprintf("%s: %v cm", name, left))
}

// sketchWork takes a click for each end of a trench, razorwire or a minefield.
func (k *sketcher) sketchWork() {
	const hint = "Click one end, and then the other."
	if k.Ask == rules.AskTrap {
		k.Offer("minefield", "Minefield", scene.Aim, "C11", hint)
	} else {
		k.Offer("trench", k.stockLabel("Trench", rules.Fortification), scene.Aim, "C12", hint)
		k.Offer("wire", k.stockLabel("Razorwire", rules.Razorwire), scene.Aim, "C12", hint)
		k.drawRegion(k.InZone)
	}
	k.Take(k.g.Tool)
	if !k.marked {
		return
	}
	k.Next = "end"
	if end, ok := k.g.Mark(k.Next); ok {
		to := k.pointOf(end)
		k.act("%s %v %d %v", k.Tool, k.at.Add(to).Scale(1, 2), table.Bearing(k.at, to), k.at.Dist(to)/rules.Cm*rules.Cm)
		k.Draw(scene.Route(scene.Range, k.at, to))
	}
}

// sketchDeal deals first to the units that are clicked, in that order.
func (k *sketcher) sketchDeal() {
	k.Offer("deal", "Deal", scene.Pick, "C5", "Click the units that you most want to hit, or confirm this deal.")
	k.Take()
	victims := k.VictimIDs()
	k.Targets = victims[:min(len(victims), k.Kept.Dice)]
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
	k.Next, k.Action = fmt.Sprint("victim ", len(k.g.Marks)), "deal "+rules.WriteDice(k.DealInTurn(turns))
}

// sketchReveal has a tool for each order that a marker's detachment could take.
func (k *sketcher) sketchReveal() {
	head := "reveal " + k.g.Card
	a, _ := k.Read(head)
	k.d = k.Under(int(a.Target))
	if k.d == rules.None {
		k.Button("Reveal the dummy", "%s", head)
		return
	}
	for o, name := range rules.OrderNames {
		if k.Allows(head + " " + name) {
			k.Offer(name, "Reveal: "+orderLabels[o], scene.Pick, "C11",
				"Choose its orders. Then drag any unit to another place, or on to a carrier.")
		}
	}
	k.Draw(scene.Disc(scene.Reach, k.Markers[a.Target].At, rules.Near))
	if k.g.Tool != "" || k.Ask == rules.AskReveal {
		head += " " + k.Take(k.g.Tool)
		k.Action = head
		k.adjust(head)
	}
}

func (k *sketcher) sketchDetachment() {
	id := k.g.Card
	switch k.Ask {
	case rules.AskDeploy:
		k.Offer("deploy", "Deploy", scene.Drag, "Z7", "Click in your zone. Then drag the knob to turn.")
		k.drawRegion(k.InZone)
		k.act("%s %s %v %d", k.Take(), id, k.at,
			k.g.Facing(k.at, table.Bearing(k.at, k.NearestOn(k.Front.Stretch(), k.at))))
		k.adjust("deploy " + id)
	case rules.AskHide:
		k.Offer("hide", "Hide", scene.Pick, "C11", "Click the marker that hides this detachment.")
		k.target(rules.None)
		k.act("%s %s %s", k.Take(), id, k.on)
	case rules.AskEntry:
		k.sketchEntry()
	case rules.AskOrders:
		k.offerOrders()
	case rules.AskShoot:
		k.sketchShot()
	case rules.AskFlak:
		k.sketchFlak()
	default:
		k.offerOrders()
		if k.Detachments[k.d].Is(rules.Dropping) {
			return
		}
		k.Button(cond.If(k.Compelled(k.d), "Close by the least", "Hold"), "hold %s", id)
		if k.Rosters[k.d].Class == rules.Flyer {
			k.sketchFlight()
		} else {
			k.sketchMove()
		}
	}
}

func (k *sketcher) offerOrders() {
	for o, name := range rules.OrderNames {
		k.button(orderLabels[o], "order "+k.g.Card+" "+name)
	}
}

// target makes targets of the markers and of the enemy of a detachment, if that is not none.
func (k *sketcher) target(d int) {
	for u := range k.Units {
		if d != rules.None && k.Units[u].Place == rules.Standing && k.SeatOf(u) != k.Rosters[d].Seat {
			k.Targets = append(k.Targets, k.UnitID(u))
		}
	}
	for m := range k.Markers {
		if k.Markers[m].Up && (d == rules.None || k.Ask == rules.AskShoot && k.ToPlay == rules.Attacker) {
			k.Targets = append(k.Targets, rules.MarkerID(m))
		}
	}
}

// has reports whether any of the selected detachment's units passes a test.
func (k *sketcher) has(test func(c *rules.Card, u rules.Unit) bool) bool {
	for u := k.Rosters[k.d].First; u < k.Rosters[k.d].End; u++ {
		if k.Units[u].Place != rules.Lost && test(k.Cards[u], k.Units[u]) {
			return true
		}
	}
	return false
}

func (k *sketcher) sketchEntry() {
	dropping := k.Detachments[k.d].Is(rules.Dropping)
	hint := cond.If(dropping, "Click the point round which the pods scatter.", "Click near the marked edge.")
	k.Offer("aboard", "Enter", scene.Aim, "Z9", hint)
	if k.has(func(c *rules.Card, _ rules.Unit) bool { return c.Transport > 0 }) {
		k.Offer("afoot", "Enter on foot", scene.Aim, "Z9", hint)
	}
	how := cond.If(k.Take(k.g.Tool) == "afoot", "afoot", "")
	if dropping {
		k.act("enter %s %v %s", k.g.Card, k.at, how)
		return
	}
	edge := k.Entrance(k.ToPlay)
	for i := range rules.HalfSides {
		if edge.Has(i) {
			k.Draw(scene.Route(scene.Edge, k.Rim(i), k.Rim(i+1)))
		}
	}
	if k.Stage == rules.MarkingEntries && k.Entries > 0 {
		k.Draw(scene.Disc(scene.Reach, k.Anchor, k.EntrySpread))
	}
	k.act("enter %s %v %s", k.g.Card, k.NearestOn(edge, k.at), how)
}
