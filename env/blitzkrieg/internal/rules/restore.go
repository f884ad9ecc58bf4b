package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A restorer fills a new state. It keeps the first fault, and reads on with harmless values.
type restorer struct {
	*State
	err error
}

func (s *State) Restore(text json.RawMessage) error {
	var p position
	if err := env.ReadPosition(text, positionVersion, &p); err != nil {
		return err
	}
	if p.Version == 1 {
		p.upgrade()
	}
	r := restorer{State: newState(s.field)}
	r.readTable(&p)
	r.readDetachments(p.Detachments)
	r.readSequence(&p)
	r.readFire(&p)
	r.readSortie(p.Sortie)
	r.readFight(p.Fight)
	if r.err == nil {
		r.checkRiders()
		r.checkSequence()
	}
	if r.err != nil {
		return fmt.Errorf("the position is damaged: %w", r.err)
	}
	s.CopyFrom(r.State)
	return nil
}

func (r *restorer) require(holds bool, format string, args ...any) bool {
	if !holds && r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	return holds
}

func (r *restorer) number(field string, n, least, most int) int {
	return cond.If(r.require(n >= least && n <= most, "%s is %d, and not from %d to %d", field, n, least, most),
		n, least)
}

func (r *restorer) side(field string, seat env.Seat) env.Seat {
	return env.Seat(r.number(field, int(seat), 0, 1))
}

func (r *restorer) word(field, word string, names []string) int {
	i := slices.Index(names, word)
	return cond.If(r.require(i >= 0, "%.30q is no %s", word, field), i, 0)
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
	return None
}

func (r *restorer) length(field string, l, most table.Length) table.Length {
	return cond.If(r.require(l >= 0 && l <= most, "%s is %v cm, and not from 0 to %v", field, l, most), l, 0)
}

// point reads one that is on the table, or within a margin beyond its far edges.
func (r *restorer) point(at table.Point, margin table.Length) table.Point {
	return table.Point{X: r.length("x", at.X, r.Table.Max.X+margin), Y: r.length("y", at.Y, r.Table.Max.Y+margin)}
}

func (r *restorer) readTable(p *position) {
	for _, stored := range p.Objectives {
		o := Objective{
			At: r.point(stored.At, 0), Owner: r.side("an objective's owner", stored.Owner),
			Kind: ObjectiveKind(r.word("objective", stored.Kind, kindNames)), Achieved: stored.Achieved,
		}
		placed := r.ObjectivesOf(o.Owner)
		if !r.require(placed < r.Sides[o.Owner].Objectives &&
			(o.Kind == Forgone || (o.Kind == Cleanse) == (o.Owner == Defender)),
			"the %s cannot have objective %d, %v", RoleNames[o.Owner], placed+1, o.Kind) {
			return
		}
		o.bunker = int16(cond.If(o.Kind == DestroyBunker, r.Sides[Defender].End+placed, 0))
		r.Objectives = append(r.Objectives, o)
	}
	for _, m := range p.Markers[:r.number("the number of markers", len(p.Markers), 0, r.markerCount)] {
		r.Markers = append(r.Markers, Marker{
			At: r.point(m.At, 0), Blast: int16(r.number("blast", m.Blast, 0, mostBlast)),
			Up: !m.Revealed, Dummy: m.Dummy, targeted: m.Targeted, warned: m.Warned,
			Tripper: int16(r.id("tripped_by", m.TrippedBy, 0, r.Rosters[r.Sides[Defender].First].First, r.UnitID)),
		})
	}
	most := r.markerCount
	for _, stock := range [...]table.Length{r.trench, r.Wire} {
		most += cond.If(stock == Unlimited, mostWorks, int(stock/ShortestWork))
	}
	for _, w := range p.Works[:r.number("the number of works", len(p.Works), 0, most)] {
		v := [...]Verb{DoTrench, DoWire, DoMinefield}[r.word("work", w.Kind, []string{"trench", "wire", "minefield"})]
		a := Action{
			Verb: v, At: r.point(w.At, LongestMinefield), Bearing: w.Bearing,
			Length: r.length("a work's length", w.Length, 2*LongestTable),
		}
		r.require(a.Length >= ShortestWork, "a work is %v cm long", a.Length)
		r.Works = append(r.Works, NewWork(&a))
	}
}

func (r *restorer) readDetachments(stored []storedDetachment) {
	if !r.require(len(stored) == len(r.Rosters),
		"it has %d detachments, and the scenario %d", len(stored), len(r.Rosters)) {
		return
	}
	for d, from := range stored {
		roster, det := &r.Rosters[d], &r.Detachments[d]
		if !r.require(from.ID == roster.ID && len(from.Units) == roster.End-roster.First,
			"%.30q is not the scenario's %s", from.ID, roster.ID) {
			return
		}
		*det = Detachment{
			Status:      Status(r.word("status", from.Status, statusNames)),
			Order:       Order(r.word("order", from.Order, OrderNames)),
			Blast:       int16(r.number("blast", from.Blast, 0, mostBlast)),
			Flags:       detachmentFlags(r.flags(from.States, detachmentFlagNames)),
			HQ:          int16(r.id("an HQ", from.HQ, roster.First, roster.End, r.UnitID)),
			HiddenUnder: Unplaced, quarry: None,
		}
		if from.Under != toBeHidden {
			m := r.id("a detachment's marker", from.Under, 0, len(r.Markers), MarkerID)
			r.require(m == None || r.Markers[m].Up && r.Under(m) == None,
				"%s cannot be under %s", roster.ID, from.Under)
			det.HiddenUnder = int16(m)
		}
		for i := range from.Units {
			r.readUnit(roster.First+i, &from.Units[i])
		}
		r.tighten(d)
		r.checkDetachment(d)
	}
}

func (r *restorer) readUnit(u int, from *storedUnit) {
	c := r.Cards[u]
	first, end := r.unitsOf(r.SeatOf(u))
	for _, work := range from.MinedBy[:r.number("the minefields met", len(from.MinedBy), 0, len(r.Works))] {
		r.Mined = append(r.Mined, mineAttack{int16(u), int16(r.number("mined_by", work, 0, len(r.Works)-1))})
	}
	r.Units[u] = Unit{
		Used: from.Used, FlakSpent: from.FlakSpent,
		Place: Place(r.word("place", from.Place, placeNames)), At: r.point(from.At, 0),
		Facing:   table.Angle(r.number("facing", int(from.Facing), 0, 359)),
		Spent:    r.length("moved", from.Moved, 4*LongestTable),
		Carrier:  int16(r.id("a carrier", from.Carrier, first, end, r.UnitID)),
		Capacity: int8(r.number("damage_capacity", from.Damage, 0, c.Capacity)),
		Shields:  int8(r.number("shields", from.Shields, 0, c.Shields)),
		Shelter:  int8(r.number("shelter", from.Shelter, 0, 2)),
		Ready:    int8(r.number("ready", from.Ready, 0, r.Turns+repairing)),
		Flags:    UnitFlags(r.flags(from.States, unitFlagNames)),
	}
}

// checkDetachment holds a detachment's status and the places of its units to one another.
func (r *restorer) checkDetachment(d int) {
	det, roster := &r.Detachments[d], &r.Rosters[d]
	units, _ := r.Survivors(d)
	suits := true
	switch det.Status {
	case Unseen:
		suits = roster.hides()
	case InReserve, Due:
		suits = roster.Class != Bunker
	case Absent:
		suits = roster.Class == Bunker
	}
	r.require(suits && (units == 0) == (det.Status == WipedOut) &&
		(det.HiddenUnder == NoMarker || det.Status == Unseen),
		"%s cannot be %q", roster.ID, statusNames[det.Status])
	r.require(det.Order == Advance || roster.suits(det.Order) && det.Order != FlakWatch && det.Order != Bombard,
		"%s cannot have those orders", roster.ID)
	r.require((!det.Is(Dropping) || roster.MayDrop && !det.Is(Ordered|Broken|Stalled)) &&
		(!det.Is(reinforced) || roster.Lifter != None && det.Status == Fielded),
		"%s cannot come on in that way", roster.ID)
	onTable := det.Status == Fielded && roster.Class != Flyer
	for u := roster.First; u < roster.End; u++ {
		unit, possible := &r.Units[u], onTable
		switch unit.Place {
		case Away:
			possible = !onTable || roster.Lifter != None
		case Flying:
			possible = det.Status == Fielded && !onTable
		case Aboard:
			possible = onTable && r.Cards[u].Class == Infantry && unit.Carrier != None &&
				r.Cards[unit.Carrier].Transport > 0
		case Lost:
			possible = true
		}
		r.require(possible && (unit.Place == Lost) == (unit.Capacity == 0),
			"%s cannot be %q", r.UnitID(u), placeNames[unit.Place])
	}
}

// checkRiders holds each passenger to a carrier that can have it.
func (r *restorer) checkRiders() {
	for u, unit := range r.Units {
		if unit.Carrier == None || unit.Place != Aboard && unit.Place != Away {
			continue
		}
		carrier, host := &r.Units[unit.Carrier], r.Owners[unit.Carrier]
		carried := (carrier.Place == Standing || carrier.Place == Entering) &&
			(host == r.Owners[u] || carrier.Is(hosts))
		lifted := host == r.Rosters[r.Owners[u]].Lifter && carrier.Place != Lost
		r.require(cond.If(unit.Place == Aboard, carried, lifted),
			"%s cannot be aboard %s", r.UnitID(u), r.UnitID(int(unit.Carrier)))
	}
}

func (r *restorer) readSequence(p *position) {
	const mostMorale = 10 * mostPoints
	var decisions []string
	for _, q := range Questions {
		decisions = append(decisions, q.Name)
	}
	r.Stage, r.Ask = Stage(r.word("stage", p.Stage, stageNames)), Question(r.word("decision", p.Decision, decisions))
	r.Turn = r.number("turn", p.Turn, cond.If(r.Stage < Arriving, 0, 1), cond.If(r.Stage < Arriving, 0, r.Turns))
	r.ToPlay = env.Seat(r.number("seat", int(p.Seat), cond.If(r.Stage == Over, -1, 0), cond.If(r.Stage == Over, -1, 1)))
	r.Mover, r.First, r.Favoured = r.side("mover", p.Mover), r.side("first", p.First), r.side("favoured", p.Favoured)
	r.Holder = r.side("holder", p.Holder)
	for seat := range env.Seat(2) {
		r.Cup[seat] = r.number("cup", p.Cup[seat], 0, 3)
		r.Morale[seat] = r.number("morale", p.Morale[seat], -mostMorale, mostMorale)
	}
	r.Front = Front(r.word("edge", p.Edge, FrontNames))
	r.Drawn = ObjectiveKind(r.word("drawn objective", p.Drawn, kindNames[:Cleanse]))
	r.Anchor, r.Entries = r.point(p.FirstEntry, 0), r.number("entries", p.Entries, 0, r.Sides[Attacker].End)
	r.flanked = r.number("flankers", p.Flankers, 0, r.Flankers)
	r.Trap = r.id("trap", p.Trap, 0, len(r.Markers), MarkerID)
	r.passed, r.Offered, r.Accounted, r.Exhausted = p.Passed, p.Offered, p.Accounted, p.Exhausted
	if r.Ask.aboutMarker() {
		r.Actor = r.id("about", p.About, 0, len(r.Markers), MarkerID)
	} else {
		r.Actor = r.id("about", p.About, 0, r.Sides[Defender].End, r.detachmentID)
	}
	if r.Stage == Over {
		r.Outcome = *cmp.Or(p.Result, new(env.Result))
		score := r.Outcome.Scores[Attacker]
		r.require(slices.Contains([]float64{0, 0.5, 1}, score) && r.Outcome.Scores[Defender] == 1-score &&
			(r.Outcome.Reason == ByMorale || r.Outcome.Reason == ByPoints), "its result is impossible")
	}
}

func (r *restorer) readFire(p *position) {
	const mostDice = math.MaxInt16
	r.Active = r.id("active", p.Active, 0, r.Sides[Defender].End, r.detachmentID)
	r.blastLeft = r.number("blast_left", p.BlastLeft, 0, mostBlast)
	r.Kept.Dice = r.number("the number of dice", len(p.Dice), 0, mostDice)
	for _, die := range p.Dice[:r.Kept.Dice] {
		r.Kept.Showing[r.number("a die", die, 1, 6)]++
	}
	for _, id := range p.Victims[:r.number("the number of victims", len(p.Victims), 0, MostUnits)] {
		u := r.id("a victim", id, 0, len(r.Units), r.UnitID)
		if r.require(u != None && r.Units[u].Place == Standing, "the victim %.30q is not on the table", id) {
			r.Kept.Victims.add(int16(u))
		}
	}
	if b := p.Splash; b != nil && r.require(r.Kept.Dice > 0, "no barrage can be under way") {
		const mostSalvo = MostUnits * MostWeapons * 30
		r.splash = splash{
			at: r.point(b.At, 0), salvo: r.number("salvo", b.Salvo, 1, mostSalvo),
			unmodified: r.number("unmodified", b.Unmodified, 1, mostSalvo),
			next:       r.number("next", b.Next, 0, len(r.Rosters)),
			target:     r.id("a barrage's target", b.Target, 0, len(r.Rosters), r.detachmentID),
		}
	}
}

func (r *restorer) readSortie(p *storedSortie) {
	if p == nil || !r.require(r.Stage == Moving && r.Active != None &&
		r.Rosters[r.Active].Class == cond.If(p.Drop, Troops, Flyer), "no flyers can be attacking, nor pods landing") {
		return
	}
	if p.Drop {
		r.Sortie = sortie{dropping: true, pastFlak: p.FlakOver}
		return
	}
	r.Sortie = sortie{
		flying: true, intercepted: p.Intercepted, arrived: p.Arrived, pastFlak: p.FlakOver, unloads: p.Unloads,
		dogfight: p.Dogfight, latest: r.Active,
		lastGunner: r.id("last_gunner", p.LastGunner, 0, len(r.Units), r.UnitID),
	}
	for i, at := range p.Entries {
		r.Sortie.Entries[i] = r.point(at, 0)
	}
	for _, id := range p.Interceptors {
		d := r.id("an interceptor", id, 0, len(r.Rosters), r.detachmentID)
		if r.require(d != None && d != r.Active && r.Rosters[d].Class == Flyer && r.Detachments[d].quarry == None &&
			r.Rosters[d].Seat != r.Rosters[r.Sortie.latest].Seat, "%.30q cannot be intercepting", id) {
			r.Detachments[d].quarry, r.Sortie.latest = int16(r.Sortie.latest), d
		}
	}
	intercepting := len(p.Interceptors) > 0
	r.require((intercepting || !p.Dogfight) && (!intercepting || !p.Intercepted) &&
		(!p.Unloads || r.Rosters[r.Active].Cargo != None), "the flyers cannot be doing that")
}

func (r *restorer) readFight(p *storedFight) {
	var room UnitBuffer
	c := r.Fighters(&room)
	r.require((p != nil) == (len(c.Members) > 0) && (p != nil) == (r.Ask == AskReroll || r.Ask == AskStrike),
		"the combat does not fit the decision")
	if p == nil || r.err != nil {
		return
	}
	r.Fight = fight{on: true, mayReroll: p.MayReroll, decided: p.Decided, loser: r.side("loser", p.Loser)}
	for seat := range env.Seat(2) {
		r.Fight.Dice[seat] = r.number("a die", p.Dice[seat], 1, 6)
		r.Fight.hits[seat] = r.number("hits", p.Hits[seat], 0, cond.If(c.Melee, math.MaxInt16, 0))
	}
	var other UnitBuffer
	first := int(c.Members[0])
	r.require(r.MustFight(first) && slices.Equal(r.Link(&other, first, c.Melee).Members, c.Members),
		"those detachments are not in one combat")
}

// firstInPlay is the earliest stage in which a detachment of each class can be in play.
var firstInPlay = map[Class]Stage{
	Bunker: placingObjectives, Flyer: PlacingMarkers, Engine: deployingEngines, Troops: MarkingEntries,
}

// checkSequence holds the decision to the stage, and to what it is about.
func (r *restorer) checkSequence() {
	drawn := 0
	for _, draw := range [...]Stage{ChoosingMover, Shooting, EnginesShooting, ChoosingAssaulter} {
		drawn += cond.Int(r.Stage >= draw)
	}
	r.require(r.Stage < Arriving || r.Cup[0]+r.Cup[1] == 5-drawn, "the cup cannot hold %v in that stage", r.Cup)
	r.require(r.Stage <= PlacingMarkers || len(r.Markers) == r.markerCount, "a marker is missing")
	r.require(r.Stage > Hiding || !slices.ContainsFunc(r.Markers, func(m Marker) bool { return !m.Up }),
		"a marker is revealed before anything is hidden")
	for d, det := range r.Detachments {
		r.require(det.Status != Fielded || r.Stage >= firstInPlay[r.Rosters[d].Class],
			"%s cannot be in play yet", r.Rosters[d].ID)
	}
	r.require((r.Kept.Dice > 0) == (r.Ask == AskDeal) && (r.Kept.Dice > 0) == (r.Kept.Victims.Count > 0),
		"the dice do not fit the decision")
	r.require((r.Trap != None) == (r.Ask == AskTrap) && (r.Trap == None || r.Markers[r.Trap].Tripper != None),
		"the trap does not fit the decision")
	r.require(r.Entries == 0 || r.IsOn(r.Entrance(Attacker), r.Anchor),
		"the first entry point is not on the Attacker's edge")
	r.require(r.Active == None || r.Rosters[r.Active].Seat == r.Mover || r.Stage != Moving && r.Stage != Assaulting,
		"it is not the active detachment's turn to move")
	r.require(r.Stage == Over || r.canAsk(), "the decision %q cannot come up there", Questions[r.Ask].Name)
}

// canAsk reports whether the decision can come up in the stage, for that seat and about that actor.
func (r *restorer) canAsk() bool {
	own := r.Actor != None && !r.Ask.aboutMarker() && r.Rosters[r.Actor].Seat == r.ToPlay
	inPlay := own && r.Detachments[r.Actor].Status == Fielded
	defends := r.ToPlay == Defender && r.Stage >= Arriving
	switch r.Ask {
	case AskEdge:
		return r.ToPlay == Defender && r.Stage == ChoosingEdge
	case AskMarker:
		return r.ToPlay == Defender && r.Stage == PlacingMarkers && len(r.Markers) < r.markerCount
	case AskFortify, AskHide:
		return r.ToPlay == Defender && r.Stage == cond.If(r.Ask == AskHide, Hiding, Fortifying)
	case AskObjective:
		return r.Stage == placingObjectives && r.ObjectivesOf(r.ToPlay) < r.Sides[r.ToPlay].Objectives
	case AskDrop:
		return r.Stage == choosingDrops && own
	case AskDeploy:
		return r.Stage == deployingEngines && own && r.AwaitsDeployment(r.Actor)
	case AskEntry:
		return (r.Stage == MarkingEntries || r.Stage == Arriving) && own && r.IsDue(r.Actor)
	case AskOrders:
		return r.Stage == GivingOrders ||
			(r.Stage == BombardingBefore || r.Stage == BombardingAfter) && own && r.mayWatch(r.Actor)
	case AskFirst:
		return r.Stage == ChoosingMover || r.Stage == ChoosingAssaulter
	case AskMove:
		return r.Stage == Moving && inPlay && r.ToPlay == r.Mover && r.Sortie == sortie{}
	case AskAssault:
		return r.Stage == Assaulting && inPlay && r.ToPlay == r.Mover && r.Rosters[r.Actor].Class != Flyer
	case AskRetreat:
		return r.Stage >= CloseCombats && inPlay && r.Rosters[r.Actor].Class == Troops
	case AskIntercept:
		_, aloft := r.airborne(r.Sortie.latest)
		return r.Sortie.flying && !r.Sortie.intercepted && !r.Sortie.dogfight && aloft > 0 &&
			r.Rosters[r.Sortie.latest].Seat != r.ToPlay
	case AskGunnery:
		return r.Sortie.dogfight && r.Gunner() != None && r.SeatOf(r.Gunner()) == r.ToPlay
	case AskFlak:
		return (r.Sortie.dropping || r.Sortie.flying && r.Sortie.intercepted) && r.ToPlay != r.Mover
	case AskReroll, AskStrike:
		return (r.Stage == CloseCombats || r.Stage == Firefights) && r.Fight.decided == (r.Ask == AskStrike)
	case AskShoot, AskDeal:
		return r.Stage >= BombardingBefore && r.Stage <= EnginesShooting &&
			(r.Ask == AskShoot || r.Active != None) && (!r.Sortie.flying || r.Sortie.intercepted) && !r.Sortie.dropping
	case AskFight:
		return r.Stage == CloseCombats || r.Stage == Firefights
	case AskCapture:
		return r.Stage == Capturing && r.ToPlay == Attacker
	case AskReveal:
		return defends && r.Actor != None && r.Markers[r.Actor].Up
	}
	return defends
}
