package blitzkrieg

// How a stored position is read back, and held to what the rules can reach.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/saved"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A restorer fills a new state. It keeps the first fault, and reads on with harmless values.
type restorer struct {
	*state
	err error
}

func (s *state) Restore(text json.RawMessage) error {
	var p position
	if err := saved.Read(text, positionVersion, &p); err != nil {
		return err
	}
	r := restorer{state: newState(s.field)}
	r.readTable(&p)
	r.readDetachments(p.Detachments)
	r.readSequence(&p)
	r.readFire(&p)
	if r.err == nil {
		r.checkSequence()
	}
	if r.err != nil {
		return fmt.Errorf("the position is damaged: %w", r.err)
	}
	r.Copy(s)
	return nil
}

func (r *restorer) require(holds bool, format string, args ...any) bool {
	if !holds && r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	return holds
}

func (r *restorer) number(field string, n, least, most int) int {
	return either(r.require(n >= least && n <= most, "%s is %d, and not from %d to %d", field, n, least, most), n, least)
}

func (r *restorer) side(field string, seat env.Seat) env.Seat {
	return env.Seat(r.number(field, int(seat), 0, 1))
}

func (r *restorer) word(field, word string, names []string) int {
	i := slices.Index(names, word)
	return either(r.require(i >= 0, "%.30q is no %s", word, field), i, 0)
}

func (r *restorer) flags(words, names []string) (set uint16) {
	for _, word := range words {
		set |= 1 << r.word("state", word, names)
	}
	return set
}

// id finds a name among those of a range of indices. An empty one is none.
func (r *restorer) id(field, id string, first, end int, name func(int) string) int {
	for i := first; i < end && id != ""; i++ {
		if name(i) == id {
			return i
		}
	}
	r.require(id == "", "%s cannot be %.30q", field, id)
	return none
}

func (r *restorer) length(field string, centimetres float64, most length) length {
	if !r.require(centimetres >= 0 && centimetres <= scene.Span(most), "%s is %v cm, and not from 0 to %v", field, centimetres, most) {
		return 0
	}
	return table.FromInches(centimetres)
}

// point reads one that is on the table, or within a margin beyond its far edges.
func (r *restorer) point(at scene.Point, margin length) point {
	return point{X: r.length("x", at[0], r.size.X+margin), Y: r.length("y", at[1], r.size.Y+margin)}
}

func (r *restorer) readTable(p *position) {
	for _, stored := range p.Objectives {
		o := objective{
			at: r.point(stored.At, 0), owner: r.side("an objective's owner", stored.Owner),
			kind: objectiveKind(r.word("objective", stored.Kind, kindNames)), achieved: stored.Achieved,
		}
		placed := r.objectivesOf(o.owner)
		if !r.require(placed < r.sides[o.owner].objectives && (o.kind == forgone || (o.kind == cleanse) == (o.owner == defender)),
			"the %s cannot have objective %d, %v", roleNames[o.owner], placed+1, o.kind) {
			return
		}
		o.bunker = int16(either(o.kind == destroyBunker, r.sides[defender].end+placed, 0))
		r.objectives = append(r.objectives, o)
	}
	for _, m := range p.Markers[:r.number("the number of markers", len(p.Markers), 0, r.markerCount)] {
		r.markers = append(r.markers, marker{
			at: r.point(m.At, 0), blast: int16(r.number("blast", m.Blast, 0, mostBlast)), up: !m.Revealed, dummy: m.Dummy, targeted: m.Targeted, warned: m.Warned,
			tripper: int16(r.id("tripped_by", m.TrippedBy, 0, r.rosters[r.sides[defender].first].first, r.unitID)),
		})
	}
	for _, w := range p.Works[:r.number("the number of works", len(p.Works), 0, int((r.trench+r.wire)/shortestWork)+r.markerCount)] {
		v := [...]verb{doTrench, doWire, doMinefield}[r.word("work", w.Kind, []string{"trench", "wire", "minefield"})]
		a := action{verb: v, at: r.point(w.At, longestMinefield), bearing: w.Bearing, length: r.length("a work's length", w.Length, 2*longestTable)}
		r.require(a.length >= shortestWork, "a work is %v cm long", a.length)
		r.works = append(r.works, newWork(&a))
	}
}

func (r *restorer) readDetachments(stored []storedDetachment) {
	if !r.require(len(stored) == len(r.rosters), "it has %d detachments, and the scenario %d", len(stored), len(r.rosters)) {
		return
	}
	for d, from := range stored {
		roster, det := &r.rosters[d], &r.detachments[d]
		if !r.require(from.ID == roster.id && len(from.Units) == roster.end-roster.first, "%.30q is not the scenario's %s", from.ID, roster.id) {
			return
		}
		*det = detachment{
			status: status(r.word("status", from.Status, statusNames)), order: order(r.word("order", from.Order, orderNames)),
			blast: int16(r.number("blast", from.Blast, 0, mostBlast)), flags: detachmentFlags(r.flags(from.States, detachmentFlagNames)),
			hq: int16(r.id("an HQ", from.HQ, roster.first, roster.end, r.unitID)), lair: unplaced,
		}
		if from.Under != toBeHidden {
			m := r.id("a detachment's marker", from.Under, 0, len(r.markers), markerID)
			r.require(m == none || r.markers[m].up && r.under(m) == none, "%s cannot be under %s", roster.id, from.Under)
			det.lair = int16(m)
		}
		for i := range from.Units {
			r.readUnit(roster.first+i, &from.Units[i])
		}
		r.tighten(d)
		r.checkDetachment(d)
	}
}

func (r *restorer) readUnit(u int, from *storedUnit) {
	c, roster := r.cards[u], &r.rosters[r.owners[u]]
	r.units[u] = unit{
		place: place(r.word("place", from.Place, placeNames)), at: r.point(from.At, 0), facing: table.Angle(r.number("facing", int(from.Facing), 0, 359)),
		spent: r.length("moved", from.Moved, 4*longestTable), carrier: int16(r.id("a carrier", from.Carrier, roster.first, roster.end, r.unitID)),
		capacity: int8(r.number("damage_capacity", from.Damage, 0, c.capacity)), shields: int8(r.number("shields", from.Shields, 0, c.shields)),
		shelter: int8(r.number("shelter", from.Shelter, 0, 2)), ready: int8(r.number("ready", from.Ready, 0, r.turns+repairing)),
		flags: unitFlags(r.flags(from.States, unitFlagNames)),
	}
}

// checkDetachment holds a detachment's status and the places of its units to one another.
func (r *restorer) checkDetachment(d int) {
	det, roster := &r.detachments[d], &r.rosters[d]
	units, _ := r.survivors(d)
	suits := true
	switch det.status {
	case unseen:
		suits = roster.hides()
	case inReserve, due:
		suits = roster.class != bunker
	case absent:
		suits = roster.class == bunker
	}
	r.require(suits && (units == 0) == (det.status == wipedOut) && (det.lair == noLair || det.status == unseen),
		"%s cannot be %q", roster.id, statusNames[det.status])
	r.require(det.order == advance || det.order == bombard || r.checkSuits(d, det.order) == nil, "%s cannot have those orders", roster.id)
	onTable := det.status == fielded && roster.class != flyer
	for u := roster.first; u < roster.end; u++ {
		unit, possible := &r.units[u], onTable
		switch unit.place {
		case away:
			possible = !onTable
		case flying:
			possible = det.status == fielded && !onTable
		case aboard:
			possible = onTable && r.cards[u].class == infantry && unit.carrier != none && r.cards[unit.carrier].transport > 0 && r.units[unit.carrier].place != lost
		case lost:
			possible = true
		}
		r.require(possible && (unit.place == lost) == (unit.capacity == 0), "%s cannot be %q", r.unitID(u), placeNames[unit.place])
	}
}

func (r *restorer) readSequence(p *position) {
	const mostMorale = 10 * mostPoints
	var decisions []string
	for _, q := range questions {
		decisions = append(decisions, q.name)
	}
	r.stage, r.ask = stage(r.word("stage", p.Stage, stageNames)), question(r.word("decision", p.Decision, decisions))
	r.turn = r.number("turn", p.Turn, either(r.stage < arriving, 0, 1), either(r.stage < arriving, 0, r.turns))
	r.seat = env.Seat(r.number("seat", int(p.Seat), either(r.stage == over, -1, 0), either(r.stage == over, -1, 1)))
	r.mover, r.first, r.favoured = r.side("mover", p.Mover), r.side("first", p.First), r.side("favoured", p.Favoured)
	for seat := range env.Seat(2) {
		r.cup[seat], r.morale[seat] = r.number("cup", p.Cup[seat], 0, 3), r.number("morale", p.Morale[seat], -mostMorale, mostMorale)
	}
	r.front, r.drawn = front(r.word("edge", p.Edge, frontNames)), objectiveKind(r.word("drawn objective", p.Drawn, kindNames[:cleanse]))
	r.anchor, r.entries = r.point(p.FirstEntry, 0), r.number("entries", p.Entries, 0, r.sides[attacker].end)
	r.flanked, r.trap = r.number("flankers", p.Flankers, 0, r.flankers), r.id("trap", p.Trap, 0, len(r.markers), markerID)
	r.passed, r.offered, r.accounted, r.exhausted = p.Passed, p.Offered, p.Accounted, p.Exhausted
	if r.ask.aboutMarker() {
		r.actor = r.id("about", p.About, 0, len(r.markers), markerID)
	} else {
		r.actor = r.id("about", p.About, 0, r.sides[defender].end, r.detachmentID)
	}
	if r.stage == over {
		r.result = *cmp.Or(p.Result, new(env.Result))
		score := r.result.Scores[attacker]
		r.require(slices.Contains([]float64{0, 0.5, 1}, score) && r.result.Scores[defender] == 1-score &&
			(r.result.Reason == byMorale || r.result.Reason == byPoints), "its result is impossible")
	}
}

func (r *restorer) readFire(p *position) {
	const mostDice = math.MaxInt16
	r.active, r.muffled = r.id("active", p.Active, 0, r.sides[defender].end, r.detachmentID), r.number("blast_left", p.Muffled, 0, mostBlast)
	r.hand.dice = r.number("the number of dice", len(p.Dice), 0, mostDice)
	for _, die := range p.Dice[:r.hand.dice] {
		r.hand.showing[r.number("a die", die, 1, 6)]++
	}
	for _, id := range p.Victims[:r.number("the number of victims", len(p.Victims), 0, mostUnits)] {
		u := r.id("a victim", id, 0, len(r.units), r.unitID)
		if r.require(u != none && r.units[u].place == standing, "the victim %.30q is not on the table", id) {
			r.hand.victims.add(int16(u))
		}
	}
	if p.Sortie != nil {
		r.sortie = sortie{flying: true, intercepted: p.Sortie.Intercepted, arrived: p.Sortie.Arrived}
		for i, at := range p.Sortie.Entries {
			r.sortie.entries[i] = r.point(at, 0)
		}
	}
}

// firstInPlay is the earliest stage in which a detachment of each class can be in play.
var firstInPlay = map[class]stage{bunker: placingObjectives, flyer: placingMarkers, engine: deployingEngines, troops: markingEntries}

// checkSequence holds the decision to the stage, and to what it is about.
func (r *restorer) checkSequence() {
	drawn := 0
	for _, draw := range [...]stage{choosingMover, shooting, enginesShooting, choosingAssaulter} {
		drawn += either(r.stage >= draw, 1, 0)
	}
	r.require(r.stage < arriving || r.cup[0]+r.cup[1] == 5-drawn, "the cup cannot hold %v in that stage", r.cup)
	r.require(r.stage <= placingMarkers || len(r.markers) == r.markerCount, "a marker is missing")
	r.require(r.stage > hiding || !slices.ContainsFunc(r.markers, func(m marker) bool { return !m.up }), "a marker is revealed before anything is hidden")
	for d, det := range r.detachments {
		r.require(det.status != fielded || r.stage >= firstInPlay[r.rosters[d].class], "%s cannot be in play yet", r.rosters[d].id)
	}
	r.require((r.hand.dice > 0) == (r.ask == askDeal) && (r.hand.dice > 0) == (r.hand.victims.count > 0), "the dice do not fit the decision")
	r.require((r.trap != none) == (r.ask == askTrap) && (r.trap == none || r.markers[r.trap].tripper != none), "the trap does not fit the decision")
	r.require(!r.sortie.flying || r.stage == moving && r.active != none && r.rosters[r.active].class == flyer, "no flyers can be attacking")
	r.require(r.entries == 0 || r.isOn(r.entrance(attacker), r.anchor), "the first entry point is not on the Attacker's edge")
	r.require(r.active == none || r.rosters[r.active].seat == r.mover || r.stage != moving && r.stage != assaulting,
		"it is not the active detachment's turn to move")
	r.require(r.stage == over || r.canAsk() && r.canAnswer(), "the decision %q cannot come up there", questions[r.ask].name)
}

// canAnswer reports whether the decision has a menu, and the rules allow all of it.
func (r *restorer) canAnswer() bool {
	for entry := range r.Menu() {
		if !r.allows(r.Text(entry)) {
			return false
		}
	}
	return r.Menu() > 0
}

// canAsk reports whether the decision can come up in the stage, for that seat and about that actor.
func (r *restorer) canAsk() bool {
	own := r.actor != none && !r.ask.aboutMarker() && r.rosters[r.actor].seat == r.seat
	inPlay := own && r.detachments[r.actor].status == fielded
	defends := r.seat == defender && r.stage >= arriving
	switch r.ask {
	case askEdge:
		return r.seat == defender && r.stage == choosingEdge
	case askMarker:
		return r.seat == defender && r.stage == placingMarkers && len(r.markers) < r.markerCount
	case askFortify, askHide:
		return r.seat == defender && r.stage == either(r.ask == askHide, hiding, fortifying)
	case askObjective:
		return r.stage == placingObjectives && r.objectivesOf(r.seat) < r.sides[r.seat].objectives
	case askDeploy:
		return r.stage == deployingEngines && own && r.awaitsDeployment(r.actor)
	case askEntry:
		return (r.stage == markingEntries || r.stage == arriving) && own && r.isDue(r.actor)
	case askOrders:
		return r.stage == givingOrders
	case askFirst:
		return r.stage == choosingMover || r.stage == choosingAssaulter
	case askMove:
		return r.stage == moving && inPlay && r.seat == r.mover
	case askAssault:
		return r.stage == assaulting && inPlay && r.seat == r.mover && r.rosters[r.actor].class != flyer
	case askRetreat:
		return r.stage >= closeCombats && inPlay && r.rosters[r.actor].class == troops
	case askIntercept:
		return r.sortie.flying
	case askShoot, askDeal:
		return r.stage >= bombardingBefore && r.stage <= enginesShooting && (r.ask == askShoot || r.active != none)
	case askFight:
		return r.stage == closeCombats || r.stage == firefights
	case askCapture:
		return r.stage == capturing && r.seat == attacker
	case askReveal:
		return defends && r.actor != none && r.markers[r.actor].up
	}
	return defends
}
