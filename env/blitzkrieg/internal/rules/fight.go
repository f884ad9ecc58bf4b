package rules

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// A fight is the close combat or firefight that is being resolved. Its detachments are marked inFight.
type fight struct {
	on bool
	// Dice is each seat's roll, and mayReroll says that its Supreme Commander has yet to keep or change it (C15).
	Dice      [2]int
	mayReroll [2]bool
	// decided says that the loser is known, and the hits that each seat has scored are still to be taken.
	decided bool
	loser   env.Seat
	hits    [2]int
}

// Fighters returns the combat that is being resolved.
func (s *State) Fighters(room *UnitBuffer) Combat {
	c := Combat{Melee: s.Stage == CloseCombats, Members: room[:0]}
	for d := range s.Detachments {
		if s.Detachments[d].Is(inFight) {
			c.Members = append(c.Members, int16(d))
		}
	}
	return c
}

// beginFight resolves the close combat or firefight that a detachment is in, as far as it can without a decision.
func (s *State) beginFight(d int) {
	var room UnitBuffer
	c := s.Link(&room, d, s.Stage == CloseCombats)
	for _, member := range c.Members {
		s.Detachments[member].Flags |= inFight
	}
	s.rollCombat(c)
	s.fightOn()
}

// fightOn goes on with the fight until it needs a decision, or is over.
func (s *State) fightOn() {
	var room UnitBuffer
	c, f := s.Fighters(&room), &s.Fight
	for !f.decided {
		if f.mayReroll[Attacker] || f.mayReroll[Defender] {
			return
		}
		margin := s.Lead(c, Attacker)
		if margin != 0 {
			s.decideFight(c, margin)
			break
		}
		for _, member := range c.Members {
			s.blast(int(member), 1)
		}
		s.rollCombat(c)
	}
	if s.picksLeft(c, Attacker) == 0 && s.picksLeft(c, Defender) == 0 {
		s.endFight(c)
	}
}

// asksOfFight sets the decision that the fight waits for. The side that is assaulting is the
// first to say whether it re-rolls, and the winner the first to pick its victims.
func (s *State) asksOfFight() bool {
	if !s.Fight.decided {
		return s.asks(cond.If(s.Fight.mayReroll[s.Mover], s.Mover, s.Mover.Other()), AskReroll, None)
	}
	var room UnitBuffer
	winner := s.Fight.loser.Other()
	return s.asks(cond.If(s.picksLeft(s.Fighters(&room), winner) > 0, winner, s.Fight.loser), AskStrike, None)
}

// Lead returns by how much a seat is ahead in the fight, with the dice as they lie.
func (s *State) Lead(c Combat, seat env.Seat) int {
	return s.Fight.Dice[seat] - s.Fight.Dice[seat.Other()] + s.EdgeIn(c, seat)
}

var combatLabels = [2]string{"Attacker's combat", "Defender's combat"}

func (s *State) rollCombat(c Combat) {
	s.Fight = fight{on: true}
	for seat := range env.Seat(2) {
		s.Fight.Dice[seat], s.Fight.mayReroll[seat] = s.d6(combatLabels[seat]), s.commanderFights(c, seat)
	}
	s.tellScores(c)
}

// commanderFights reports whether a seat's Supreme Commander adds its Assault or its Firepower to a combat.
func (s *State) commanderFights(c Combat, seat env.Seat) bool {
	u := s.Sides[seat].Commander
	return u != None && slices.Contains(c.Members, int16(s.Owners[u])) && s.Confronts(u, c, c.Melee) &&
		s.contribution(u, c, true) > 0
}

// reroll has the deciding seat roll its die again, or keep it.
func (s *State) reroll(again bool) {
	s.Fight.mayReroll[s.ToPlay] = false
	if again {
		var room UnitBuffer
		s.Fight.Dice[s.ToPlay] = s.d6(combatLabels[s.ToPlay])
		s.tellScores(s.Fighters(&room))
	}
	s.fightOn()
}

func (s *State) tellScores(c Combat) {
	if s.Log == nil {
		return
	}
	var ids [2][]string
	for _, member := range c.Members {
		ids[s.Rosters[member].Seat] = append(ids[s.Rosters[member].Seat], s.Rosters[member].ID)
	}
	a, d := s.TallyOf(c, Attacker), s.TallyOf(c, Defender)
	s.tell(cond.If(c.Melee, "close combat", "firefight"),
		"%s: %s (total %d, +%d) scores %d, %s (total %d, +%d) scores %d",
		cond.If(c.Melee, "Close combat", "Firefight"),
		strings.Join(ids[Attacker], " "), a.Total, a.Bonus(d), s.Fight.Dice[Attacker]+a.Bonus(d),
		strings.Join(ids[Defender], " "), d.Total, d.Bonus(a), s.Fight.Dice[Defender]+d.Bonus(a))
}

// KillsOn returns the roll that kills in a close combat won by a margin.
func KillsOn(margin int, won bool) int {
	return cond.If(won, [...]int{4, 3, 3, 2, 2}, [...]int{4, 4, 5, 5, 6})[min(margin, 5)-1]
}

// Blows returns how many dice a unit in contact rolls for hits (C6, C14, C15).
func (s *State) Blows(u int) int {
	return Half(int(s.Units[u].Capacity)) * cond.If(s.Cards[u].Has(rampage), 2, 1)
}

// decideFight names the loser, given the Attacker's margin.
// In a close combat it places Blast markers and rolls for hits.
func (s *State) decideFight(c Combat, margin int) {
	f := &s.Fight
	f.decided, f.loser = true, cond.If(margin > 0, Defender, Attacker)
	if !c.Melee {
		return
	}
	s.commitSupporters(c)
	margin = max(margin, -margin)
	var dice [2]int
	for _, d := range c.Members {
		r, engaged := &s.Rosters[d], 0
		for u := r.First; u < r.End; u++ {
			if s.Confronts(u, c, true) {
				dice[r.Seat], engaged = dice[r.Seat]+s.Blows(u), engaged+1
			}
		}
		if r.Seat == f.loser {
			s.blast(int(d), min(margin, engaged))
		}
	}
	for seat := range env.Seat(2) {
		needs := KillsOn(margin, seat != f.loser)
		f.hits[seat] = s.rollHits(dice[seat], needs, "close combat hit")
		if s.Log != nil {
			s.tell("blows", "The %s scores %s on %d+", RoleNames[seat], phrase.Count(f.hits[seat], "hit"), needs)
		}
	}
}

// inContact returns a seat's units that touch an enemy in a close combat.
func (s *State) inContact(room *UnitBuffer, c Combat, seat env.Seat) []int16 {
	units := room[:0]
	for _, d := range c.Members {
		r := &s.Rosters[d]
		for u := r.First; u < r.End && r.Seat == seat && c.Melee; u++ {
			if s.Confronts(u, c, true) {
				units = append(units, int16(u))
			}
		}
	}
	return units
}

// picksLeft returns how many victims a seat has yet to pick. Every enemy in contact takes
// a hit before any takes another, so it picks only for those of the last round.
func (s *State) picksLeft(c Combat, seat env.Seat) int {
	if s.Fight.hits[seat] == 0 {
		return 0
	}
	var room UnitBuffer
	victims := s.inContact(&room, c, seat.Other())
	left := s.Fight.hits[seat] % max(len(victims), 1)
	for _, u := range victims {
		left -= cond.Int(s.Units[u].Is(struck))
	}
	return max(left, 0)
}

var errNotEngaged = env.Refuse("C6", "pick an enemy that is in contact in this combat, and that you have not picked")

// MayStrike reports whether the deciding seat may pick a unit: for a hit in close combat, or for a flyer to attack.
func (s *State) MayStrike(u int) bool {
	unit := &s.Units[u]
	if s.SeatOf(u) == s.ToPlay {
		return false
	}
	if s.Ask == AskGunnery {
		return unit.Place == Flying && s.Owners[u] == s.foesOf(s.Gunner())
	}
	var room UnitBuffer
	return s.Detachments[s.Owners[u]].Is(inFight) && !unit.Is(struck) && s.Confronts(u, s.Fighters(&room), true)
}

func (s *State) strike(u int) {
	if s.Ask == AskGunnery {
		s.attackFlyer(u)
		return
	}
	s.Units[u].Flags |= struck
	s.fightOn()
}

// endFight takes the losses, and breaks the losers.
func (s *State) endFight(c Combat) {
	loser := s.Fight.loser
	if c.Melee {
		s.takeBlows(c)
	} else {
		s.loseFirefight(c, loser)
	}
	s.Fight = fight{}
	for _, member := range c.Members {
		det := &s.Detachments[member]
		det.Flags = det.Flags&^inFight | Done
		if s.Rosters[member].Seat == loser {
			s.Rout(int(member))
		}
	}
}

// takeBlows applies both sides' hits in a close combat at once.
func (s *State) takeBlows(c Combat) {
	var rooms [3]UnitBuffer
	engaged := [2][]int16{s.inContact(&rooms[0], c, Attacker), s.inContact(&rooms[1], c, Defender)}
	winners, felled := engaged[s.Fight.loser.Other()], rooms[2][:0]
	for _, u := range winners {
		if v := s.duels(int(u)); v != None {
			felled = append(felled, int16(v))
		}
	}
	for seat := range env.Seat(2) {
		victims, strikers := engaged[seat], engaged[seat.Other()]
		for i, u := range victims {
			hits := s.Fight.hits[seat.Other()]/len(victims) + cond.Int(s.Units[u].Is(struck))
			s.Units[u].Flags &^= struck
			for range hits {
				s.Hit(int(u), Bare, s.Owners[strikers[i%len(strikers)]])
			}
		}
	}
	for _, v := range felled {
		if s.Units[v].Place != Lost {
			s.catastrophe(int(v), s.Owners[winners[0]])
		}
	}
}

// loseFirefight gives each detachment that lost a firefight a Blast marker, and
// a hit on its unit nearest to the winners.
func (s *State) loseFirefight(c Combat, loser env.Seat) {
	for _, d := range c.Members {
		r := &s.Rosters[d]
		victim, by, least := None, None, int64(0)
		for u := r.First; u < r.End && r.Seat == loser; u++ {
			for _, e := range c.Members {
				if s.Rosters[e].Seat == loser || s.Units[u].Place != Standing {
					continue
				}
				v := s.NearestOf(int(e), s.Units[u].At)
				if apart := s.Units[u].At.Dist2(s.Units[v].At); victim == None || apart < least {
					victim, by, least = u, int(e), apart
				}
			}
		}
		if victim != None {
			s.blast(int(d), 1)
			s.Hit(victim, Shot, by)
		}
	}
}
