package ai

import (
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

const MaxMenu = 32

// An entry is an action on the menu. A shot keeps its volley, for the features.
type entry struct {
	rules.Action
	volley rules.Volley
}

func (s *State) Menu() int {
	if len(s.menu) == 0 && s.ToPlay != env.Nobody {
		s.buildMenu()
	}
	return len(s.menu)
}

func (s *State) buildMenu() {
	switch s.Ask {
	case rules.AskEdge:
		s.offerWords(rules.DoEdge)
	case rules.AskObjective:
		s.offerObjectives()
	case rules.AskDrop:
		s.add(rules.Action{Verb: rules.DoPass})
		s.offerEach(rules.DoDrop)
	case rules.AskFlak:
		s.offerFlak()
	case rules.AskGunnery, rules.AskStrike:
		s.offerVictims()
	case rules.AskReroll:
		s.add(rules.Action{Verb: rules.DoPass})
		s.add(rules.Action{Verb: rules.DoReroll})
	case rules.AskMarker, rules.AskDeploy:
		s.offerPositions()
	case rules.AskFortify:
		s.offerWorks()
	case rules.AskHide:
		s.offerMarkers()
	case rules.AskEntry:
		s.offerEntries()
	case rules.AskOrders:
		s.offerDeclarations()
	case rules.AskFirst:
		s.add(rules.Action{Verb: rules.DoFirst})
		s.add(rules.Action{Verb: rules.DoSecond})
	case rules.AskMove, rules.AskRetreat:
		s.offerMoves()
	case rules.AskIntercept:
		s.add(rules.Action{Verb: rules.DoPass})
		s.offerEach(rules.DoIntercept)
	case rules.AskShoot:
		s.offerShots()
	case rules.AskDeal:
		s.offerDeals()
	case rules.AskAssault:
		s.offerAssaults()
	case rules.AskFight:
		s.offerFights()
	case rules.AskCapture:
		s.offerWords(rules.DoCapture)
	case rules.AskOffer:
		s.add(rules.Action{Verb: rules.DoPass})
		s.offerReveals()
	case rules.AskReveal:
		s.offerReveal(s.Actor)
	case rules.AskTrap:
		s.offerTraps()
	}
	// A correction may have undone the fight or the capture that was asked about.
	if len(s.menu) == 0 && (s.Ask == rules.AskFight || s.Ask == rules.AskCapture) {
		s.add(rules.Action{Verb: rules.DoPass})
	}
}

// add puts an action that is known to be legal on the menu, if there is room.
func (s *State) add(a rules.Action) {
	if len(s.menu) < MaxMenu {
		s.menu = append(s.menu, entry{Action: a})
	}
}

// offer adds an action if it is legal, and unless one that differs only by a little distance is there.
func (s *State) offer(a rules.Action, apart table.Length) {
	for i := range s.menu {
		if there := &s.menu[i].Action; there.At.Within(a.At, apart) {
			alike := *there
			alike.At = a.At
			if alike == a {
				return
			}
		}
	}
	if s.Check(&a) == nil {
		s.add(a)
	}
}

func (s *State) offerWords(v rules.Verb) {
	for word := range rules.Grammars[v].Words {
		s.offer(rules.Action{Verb: v, Word: uint8(word)}, 0)
	}
}

// offerEach offers a verb for each of the deciding seat's detachments.
func (s *State) offerEach(v rules.Verb) {
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		s.offer(rules.Action{Verb: v, Who: int16(d)}, 0)
	}
}

// choosesOrders reports whether the menu is of orders. A detachment that comes to move is first offered those alone.
func (s *State) choosesOrders() bool {
	return s.Ask == rules.AskOrders || s.Ask == rules.AskMove && s.TakesOrders(s.Actor)
}

// offerOrders offers each of a range of orders that a detachment may take.
func (s *State) offerOrders(d int, first, last rules.Order) {
	for o := first; o <= last; o++ {
		if s.CheckOrder(d, o) == nil {
			s.add(rules.Action{Verb: rules.DoOrder, Who: int16(d), Word: uint8(o)})
		}
	}
}

// offerDeclarations offers those of the Start phase, or the Overwatch that may follow a bombardment.
func (s *State) offerDeclarations() {
	s.add(rules.Action{Verb: rules.DoPass})
	if s.Stage != rules.GivingOrders {
		s.offerOrders(s.Actor, rules.Overwatch, rules.Overwatch)
		return
	}
	// Missions come first, so that a full menu never keeps flyers on the ground.
	side, last := &s.Sides[s.ToPlay], cond.If(s.airThreat(s.ToPlay.Other()) > 0, rules.Intercept, rules.GroundAttack)
	for d := side.First; d < side.End; d++ {
		s.offerOrders(d, rules.GroundAttack, last)
	}
	s.offerReveals()
	for d := side.First; d < side.End; d++ {
		s.offerOrders(d, rules.FlakWatch, rules.Bombard)
	}
}

// offerFlak offers each unit's fire at each target: all that it has, and one die of several.
func (s *State) offerFlak() {
	s.add(rules.Action{Verb: rules.DoPass})
	targets := &s.Rosters[s.Active]
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		for gunner := s.Rosters[d].First; gunner < s.Rosters[d].End && s.Detachments[d].Is(rules.OnFlak); gunner++ {
			for u := targets.First; u < targets.End; u++ {
				a := rules.Action{
					Verb: rules.DoFlak, Who: int16(d), Gunner: int16(gunner), Target: int16(s.Active), Unit: int16(u),
				}
				dice, guns := s.FlakAt(gunner, u)
				if dice > 0 || guns != 0 {
					s.add(a)
				}
				a.FlakDice = 1
				if dice > 1 || dice == 1 && guns != 0 {
					s.add(a)
				}
			}
		}
	}
}

// offerVictims offers the units that may be picked for a hit, or for a flyer's attack.
func (s *State) offerVictims() {
	for u := range s.Units {
		if s.MayStrike(u) {
			s.add(rules.Action{Verb: rules.DoStrike, Target: int16(s.Owners[u]), Unit: int16(u)})
		}
	}
}

// offerReveals offers the markers that hide something. A dummy gains nothing by being revealed, and
// is offered only where the Defender would else have no choice, since not being asked would give it away.
func (s *State) offerReveals() {
	if s.ToPlay != rules.Defender || s.Active != rules.None {
		return
	}
	for m := range s.Markers {
		if s.Markers[m].Up && s.Under(m) != rules.None {
			s.offerReveal(m)
		}
	}
	for m := range s.Markers {
		if s.Markers[m].Up && len(s.menu) == 1 {
			s.offerReveal(m)
		}
	}
}

// offerReveal offers a marker with each of the orders that can still do something this turn.
func (s *State) offerReveal(m int) {
	a := rules.Action{Verb: rules.DoReveal, AtMarker: true, Target: int16(m)}
	s.add(a)
	for o := rules.Assault; o <= rules.Overwatch && s.Under(m) != rules.None; o++ {
		last := [...]rules.Stage{
			rules.Assault: rules.Assaulting, rules.March: rules.ChoosingMover, rules.Overwatch: rules.Shooting,
		}[o]
		a.Word = uint8(o)
		if s.Stage <= last || s.Ask == rules.AskReveal && o != rules.March {
			s.add(a)
		}
	}
}

func (s *State) offerShots() {
	s.add(rules.Action{Verb: rules.DoPass})
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		if s.MayShoot(d) {
			s.EachShot(d, func(a rules.Action) bool {
				s.offerShot(a)
				return len(s.menu) < MaxMenu
			})
		}
	}
	if s.Stage == rules.Shooting {
		s.offerReveals()
	}
}

// offerShot offers a plain shot, and the variants of it that would differ.
func (s *State) offerShot(a rules.Action) {
	if !s.InReach(&a) {
		return
	}
	v := s.VolleyOf(&a, false)
	s.addShot(a, v)
	if v.Covered > 0 {
		open := a
		open.Modifiers = rules.InTheOpen
		s.addShot(open, s.VolleyOf(&open, false))
	}
	if v.Firers != 0 {
		s.offerAtImmobilised(a, &v)
		s.offerEachWeapon(a, &v)
		s.offerPicks(a, &v)
		s.offerSilences(a, &v)
	}
	if s.Rosters[a.Who].Abilities&rules.Skimmer != 0 {
		a.Modifiers = rules.PoppingUp
		if high := s.VolleyOf(&a, false); high != v {
			s.addShot(a, high)
		}
	}
}

// offerAtImmobilised offers to single out the war engines that cannot move, if others can.
func (s *State) offerAtImmobilised(a rules.Action, all *rules.Volley) {
	if a.AtMarker {
		return
	}
	if r := &s.Rosters[a.Target]; r.Class == rules.Engine && r.End-r.First > 1 {
		a.Modifiers = rules.AtImmobilised
		if v := s.VolleyOf(&a, false); v.Targets() != all.Targets() {
			s.addShot(a, v)
		}
	}
}

// offerEachWeapon offers each of war engines' weapons by itself, if several bear.
func (s *State) offerEachWeapon(a rules.Action, all *rules.Volley) {
	bearing := all.Weapons[0] | all.Weapons[1]
	if s.Rosters[a.Who].Class != rules.Engine || bearing&(bearing-1) == 0 {
		return
	}
	for w := range rules.MostWeapons {
		if bearing.Has(w) {
			a.Weapons = 1 << w
			s.addShot(a, s.VolleyOf(&a, false))
		}
	}
}

// offerPicks offers Death Rays the first of each kind of unit and each war engine, but for their own choice.
func (s *State) offerPicks(a rules.Action, v *rules.Volley) {
	if v.Guns[rules.DeathRay] == 0 || a.AtMarker {
		return
	}
	var room [rules.MostUnits]*rules.Card
	kinds, valid, first, dearest := room[:0], s.RayTargets(&a, v), s.Rosters[a.Target].First, rules.None
	for i := 0; valid>>i != 0; i++ {
		if valid.Has(i) && (dearest == rules.None || s.Cards[first+i].Points > s.Cards[first+dearest].Points) {
			dearest = i
		}
	}
	for i := 0; valid>>i != 0; i++ {
		if c := s.Cards[first+i]; valid.Has(i) && (c.Class == rules.Engine || !slices.Contains(kinds, c)) {
			kinds, a.Picks = append(kinds, c), 1<<i
			if i != dearest {
				s.addShot(a, *v)
			}
		}
	}
}

// offerSilences offers to have Blast markers silence each kind of super-heavy weapon before the kind that they would.
func (s *State) offerSilences(a rules.Action, v *rules.Volley) {
	left, guns := s.BlastOnFire(int(a.Who))-v.Ordinary, 0
	for kind, count := range v.Guns {
		if count > 0 && guns > 0 && left > 0 {
			a.Silence = [rules.GunKinds]uint8{}
			a.Silence[kind] = uint8(min(int(count), left, math.MaxUint8))
			s.addShot(a, *v)
		}
		guns += int(count)
	}
}

// addShot adds a volley, unless it would neither roll a die nor place a Blast marker.
func (s *State) addShot(a rules.Action, v rules.Volley) {
	fire := v.Ordinary
	for _, guns := range v.Guns {
		fire += int(guns)
	}
	rolls := fire > s.BlastOnFire(int(a.Who)) && (!a.AtMarker || v.Guns[rules.Disrupt]+v.Guns[rules.MegaCannon] > 0)
	if (rolls || v.BlastFor(false, false) > 0) && len(s.menu) < MaxMenu {
		s.menu = append(s.menu, entry{a, v})
	}
}

func (s *State) offerDeals() {
	var seen [rules.Priorities]hash.Sum
	for priority := range uint8(rules.Priorities) {
		for _, die := range s.DealBy(priority) {
			seen[priority].Add(uint64(die))
		}
		if !slices.Contains(seen[:priority], seen[priority]) {
			s.add(rules.Action{Verb: rules.DoDeal, Word: priority})
		}
	}
}

// offerFights offers each fight once, under its first detachment.
func (s *State) offerFights() {
	var room rules.UnitBuffer
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		if !s.MustFight(d) {
			continue
		}
		members := s.Link(&room, d, s.Stage == rules.CloseCombats).Members
		first := slices.IndexFunc(members, func(m int16) bool { return s.Rosters[m].Seat == s.ToPlay })
		if int(members[first]) == d {
			s.add(rules.Action{Verb: rules.DoFight, Who: int16(d)})
		}
	}
}

func (s *State) offerTraps() {
	s.add(rules.Action{Verb: rules.DoTrap})
	m := &s.Markers[s.Trap]
	inwards := table.Bearing(s.Units[m.Tripper].At, m.At)
	s.offer(rules.Action{
		Verb: rules.DoMinefield, At: m.At, Bearing: (inwards + 90).Normal(), Length: rules.LongestMinefield,
	}, 0)
	ahead := s.spot(m.At.Sub(inwards.Step(6 * rules.Cm)))
	s.offer(rules.Action{Verb: rules.DoMinefield, At: ahead, Bearing: inwards, Length: rules.LongestMinefield}, 0)
}

// spot returns the nearest point on the table that is short to write.
func (s *State) spot(p table.Point) table.Point { return s.Table.Clamp(p.Snap(rules.Cm)) }
