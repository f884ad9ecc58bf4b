package blitzkrieg

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// apartBy stands two files a distance apart, with the Attacker to act in a stage.
func apartBy(t *testing.T, gap float64, attackers, defenders string, st stage) *rig {
	t.Helper()
	r := skirmish(t, "", attackers, defenders).file("A1", 50, 50).file("D1", 50+gap, 50)
	return r.orders("A1", either(st == assaulting && r.rosters[0].class == troops, assault, advance)).in(st, attacker)
}

func (r *rig) totals() [2]int {
	var room crowd
	c := r.link(&room, 0, r.stage == closeCombats)
	return [2]int{r.tallyOf(c, attacker).total, r.tallyOf(c, defender).total}
}

func TestC6AssaultMoves(t *testing.T) {
	r := apartBy(t, 20, rifles, rifles, assaulting)
	r.allows("move A1 1:55,50", "move A1 1:60,50", "move A1 1:68,50", "move A1 1:68,50 2:68,53")
	r.refuses("C6", "move A1 1:54,50", "move A1 1:45,50", "move A1 1:50,50", "move A1 60,50", "charge A1 A1")
	r.refuses("C3", "move A1 1:61,50")
	r.do("hold A1")
	about(t, "the compulsory move", r.unit("A1", 1).at, pt(55, 50))

	r = apartBy(t, 20, rifles, rifles, assaulting)
	r.do("charge A1 D1")
	for u := range 4 {
		same(t, "in contact", r.engaged(u, r.units[u].at), true)
	}
	r = apartBy(t, 20, rifles, rifles, assaulting)
	r.do("close A1 D1")
	about(t, "closing", r.unit("A1", 1).at, pt(58, 50))
}

func TestC6AtMostTwoUnitsOnOneEnemy(t *testing.T) {
	for defenders, most := range map[string]int{rifles: 2, heavy: 4} {
		r := apartBy(t, 12, company, defenders, assaulting)
		for u := r.index("D1", 2); u < r.rosters[1].end; u++ {
			r.units[u].place = lost
		}
		r.put(r.index("D1", 1), pt(62, 62))
		r.do("charge A1 D1")
		var room crowd
		same(t, "in contact", len(r.contacts(&room, r.index("D1", 1), pt(62, 62))), most)
	}
	r := apartBy(t, 10, rifles, rifles, assaulting)
	r.put(r.index("D1", 1), pt(60, 40))
	r.file("A1", 55, 36).refuses("C6", "move A1 1:59.2,38.1 2:58,40 3:59.2,41.9")
	r.allows("move A1 1:59.2,38.1 2:58,40")
}

func TestC6Totals(t *testing.T) {
	r := apartBy(t, 2, guards, company, closeCombats)
	same(t, "four in contact, and five or four in support", r.totals(), [2]int{12, 8})
	same(t, "on the march", r.orders("D1", march).totals(), [2]int{12, 4})
	r.det("A1").flags |= broken
	same(t, "Broken", r.totals(), [2]int{6, 4})
	same(t, "a firefight", apartBy(t, 14.9, tanks, company, firefights).totals(), [2]int{12, 4})
	same(t, "out of reach", apartBy(t, 15.1, tanks, company, firefights).mustFight(0), false)

	r = apartBy(t, 2, list(rifles, rifles, heavy), rifles, closeCombats).file("A2", 54, 59).file("A3", 40, 50)
	same(t, "linked, with a war engine in support", r.totals(), [2]int{4 + 4 + 2, 4})
}

func TestC6Bonuses(t *testing.T) {
	for _, c := range []struct {
		own, enemy tally
		want       int
	}{
		{tally{total: 4}, tally{total: 4}, 0}, {tally{total: 7}, tally{total: 4}, 1}, {tally{total: 8}, tally{total: 4}, 2},
		{tally{total: 12}, tally{total: 4}, 3}, {tally{total: 40}, tally{total: 4}, 4}, {tally{total: 1}, tally{}, 4}, {tally{}, tally{}, 0},
		{tally{}, tally{blast: 1}, 1}, {tally{}, tally{blast: 5}, 2}, {tally{blast: 6}, tally{blast: 5}, 1}, {tally{psychics: 1}, tally{}, 1},
	} {
		same(t, fmt.Sprint(c), c.own.bonus(c.enemy), c.want)
	}
}

func TestC6CloseCombatTable(t *testing.T) {
	for i, want := range [][2]int{{4, 4}, {3, 4}, {3, 5}, {2, 5}, {2, 6}, {2, 6}} {
		same(t, fmt.Sprint("margin ", i+1), [2]int{killsOn(i+1, true), killsOn(i+1, false)}, want)
	}
}

func TestC6CloseCombat(t *testing.T) {
	r := apartBy(t, 2, tanks, tanks, closeCombats)
	// A tie, then a win by 3: the winner kills on 3+ and the loser on 5+, whatever the Armour.
	r.do("fight A1", 2, 2, 5, 2, 3, 2, 1, 1, 5, 4, 4, 4)
	same(t, "survivors", [2]int{r.alive("A1"), r.alive("D1")}, [2]int{3, 3})
	same(t, "Blast markers", [2]int16{r.det("A1").blast, r.det("D1").blast}, [2]int16{1, 4})
	r.awaits(defender, askRetreat)
	r.refuses("C3", "move D1 1:72.1,50")
	r.do("move D1 1:72,50 2:65,53 3:65.1,56")
	same(t, "after the retreat", []place{r.unit("D1", 1).place, r.unit("D1", 2).place, r.unit("D1", 3).place}, []place{standing, lost, standing})

	r = apartBy(t, 2, rifles, rifles, closeCombats).file("D1", 52, 59)
	r.do("fight A1", 6, 1, 1, 1)
	same(t, "Blast markers with one unit in contact", r.det("D1").blast, 1)
}

func TestC6Firefight(t *testing.T) {
	r := apartBy(t, 10, rifles, tanks, firefights)
	r.put(r.index("D1", 3), pt(59, 56))
	r.unit("D1", 4).flags = outOfCommand
	r.do("fight A1", 6, 2)
	same(t, "the nearest, and the one out of command", [2]place{r.unit("D1", 3).place, r.unit("D1", 4).place}, [2]place{lost, lost})
	same(t, "the loser", fmt.Sprint(r.alive("D1"), r.det("D1").blast, r.det("D1").is(broken)), "2 1 true")
	same(t, "the winner", r.alive("A1"), 4)
}

func TestC6EachSideAssaultsInTurn(t *testing.T) {
	r := apartBy(t, 40, rifles, rifles, assaulting).orders("D1", assault).in(choosingAssaulter, attacker)
	r.play("second")
	r.awaits(defender, askAssault)
	r.play("close D1 A1")
	r.awaits(attacker, askAssault)
}

func TestC14WarEnginesInCloseCombat(t *testing.T) {
	r := apartBy(t, 3.5, heavy, rifles, closeCombats)
	r.units[0].capacity = 3
	r.do("fight A1", 1, 6, 6, 1, 1)
	same(t, "two dice, and never Broken", fmt.Sprint(r.alive("D1"), r.det("A1").blast, r.det("A1").is(broken)), "3 1 false")

	fist := "{name: x, main: fist}|units: {name: fist, type: war engine, speed: 10, assault: 6, armour: 6, damage_capacity: 2, points: 9, abilities: close combat weapon}"
	r = apartBy(t, 5, fist, heavy, closeCombats)
	same(t, "totals", r.totals(), [2]int{12, 6})
	r.do("fight A1", 3, 3, 1, 1, 1, 1)
	same(t, "catastrophic damage", r.alive("D1"), 0)
}

func TestC7Rally(t *testing.T) {
	for _, c := range []struct {
		rolls  []int
		blast  int16
		broken bool
	}{{[]int{2}, 4, true}, {[]int{3, 3}, 3, true}, {[]int{3, 4}, 3, false}, {[]int{6}, 0, false}} {
		r := skirmish(t, "", rifles, rifles).file("A1", 10, 10)
		r.det("A1").blast, r.det("A1").flags = 5, broken
		r.with(r.rally, c.rolls...)
		same(t, fmt.Sprint(c), fmt.Sprint(r.det("A1").blast, r.det("A1").is(broken)), fmt.Sprint(c.blast, c.broken))
	}
	r := skirmish(t, "", strider, rifles).file("A1", 10, 10)
	r.units[0].shields, r.units[0].flags = 0, immobilised
	r.with(r.rally, 3, 4, 4)
	same(t, "repairs", fmt.Sprint(r.units[0].shields, r.units[0].is(immobilised)), "1 false")
}

func TestC8ArmyMorale(t *testing.T) {
	r := skirmish(t, "", list(tanks, rifles, heavy), rifles).file("A1", 10, 10).file("A3", 30, 10).conceal("D1", 100, 60)
	same(t, "at the start, Reserves included", r.morale, [2]int{4 + 2 + 3, 2})
	r.det("A1").blast, r.markers[0].blast = 2, 3
	r.with(r.checkMorale)
	same(t, "Blast markers", r.morale, [2]int{7, 2})
	for u, want := range []int{7, 3, 3, 1} {
		r.with(func() { r.hit(u, shot, none) })
		same(t, fmt.Sprint("after loss ", u+1), r.morale[attacker], want)
	}
	for _, want := range []int{1, -2, -2} {
		r.with(func() { r.hit(r.index("A3", 1), shot, none) }, 1)
		same(t, "a war engine's damage", r.morale[attacker], want)
	}
}

func TestC9Placement(t *testing.T) {
	r := newRig(t, "objectives_from: limit", rifles, rifles)
	r.play("edge west")
	r.refuses("C9", "objective hold 166,60", "objective hold 100,14")
	r.play("objective hold 165,15")
	r.allows("objective cleanse 165,15")
	r.play("objective cleanse 179,119")
	r.refuses("C9", "objective hold 151,15")
	r.allows("objective hold 150,15")
}

func TestC9HoldAndCleanse(t *testing.T) {
	r := skirmish(t, "", rifles, list(rifles, rifles)).file("A1", 85, 60).file("D1", 150, 20).conceal("D2", 101, 60)
	r.objectives = []objective{{at: pt(100, 60), kind: takeAndHold}, {at: pt(150, 10), kind: cleanse, owner: defender}}
	r.with(r.checkMorale, 3)
	same(t, "morale", r.morale, [2]int{2 + 3, 4 + 1})
	same(t, "at equal distances", r.file("D1", 115, 60).controller(&r.objectives[0]), env.Nobody)
	r.file("D1", 114, 60).with(r.checkMorale)
	same(t, "nobody gains from the enemy's", r.morale, [2]int{5, 5})
}

func TestC9Capture(t *testing.T) {
	for word, want := range map[string][2]int{"raise": {6, 2}, "lower": {2, -2}} {
		r := skirmish(t, "", rifles, rifles).file("A1", 97.9, 60)
		r.objectives = []objective{{at: pt(100, 60), kind: captureIt}}
		same(t, "not touching", r.captured(), none)
		r.file("A1", 98, 60).in(capturing, attacker).do("capture "+word, 4)
		same(t, word, r.morale, want)
		same(t, "only once", r.captured(), none)
	}
}

func TestC9Bunker(t *testing.T) {
	bunkered := func(st stage) *rig {
		r := skirmish(t, "", rifles, rifles).file("A1", 96.5, 60).file("D1", 109, 60)
		r.seat = attacker
		r.placeObjective(destroyBunker, pt(100, 60))
		return r.in(st, attacker)
	}
	r := bunkered(shooting)
	r.do("shoot A1 B1", 6, 5, 5, 5, 6, 2)
	same(t, "a critical hit", fmt.Sprint(r.objectives[0].achieved, r.morale), "true [2 0]")
	r = bunkered(shooting)
	r.do("shoot A1 B1", slices.Concat(times(3, 6), []int{1, 1, 1, 1})...)
	same(t, "three hits", r.victoryPoints(), [2]int{1, 0})
	same(t, "supported in close combat", bunkered(closeCombats).totals(), [2]int{4, 2 + 4})
}
