package blitzkrieg

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// apartBy stands two files a distance apart, with the Attacker to act in a stage.
func apartBy(t *testing.T, gap float64, attackers, defenders string, st rules.Stage) *rig {
	t.Helper()
	r := skirmish(t, "", attackers, defenders).file("A1", 50, 50).file("D1", 50+gap, 50)
	return r.orders("A1", cond.If(st == rules.Assaulting && r.Rosters[0].Class == rules.Troops, rules.Assault, rules.Advance)).in(st, rules.Attacker)
}

func (r *rig) totals() [2]int {
	var room rules.UnitBuffer
	c := r.Link(&room, 0, r.Stage == rules.CloseCombats)
	return [2]int{r.TallyOf(c, rules.Attacker).Total, r.TallyOf(c, rules.Defender).Total}
}

func TestC6AssaultMoves(t *testing.T) {
	r := apartBy(t, 20, rifles, rifles, rules.Assaulting)
	r.allows("move A1 1:55,50", "move A1 1:60,50", "move A1 1:68,50", "move A1 1:68,50 2:68,53")
	r.refuses("C6", "move A1 1:54,50", "move A1 1:45,50", "move A1 1:50,50", "move A1 60,50", "charge A1 A1")
	r.refuses("C3", "move A1 1:61,50")
	r.do("hold A1")
	about(t, "the compulsory move", r.unit("A1", 1).At, pt(55, 50))

	r = apartBy(t, 20, rifles, rifles, rules.Assaulting)
	r.do("charge A1 D1")
	for u := range 4 {
		same(t, "in contact", r.Engaged(u, r.State.Units[u].At), true)
	}
	r = apartBy(t, 20, rifles, rifles, rules.Assaulting)
	r.do("close A1 D1")
	about(t, "closing", r.unit("A1", 1).At, pt(58, 50))
}

func TestC6AtMostTwoUnitsOnOneEnemy(t *testing.T) {
	for defenders, most := range map[string]int{rifles: 2, heavy: 4} {
		r := apartBy(t, 12, company, defenders, rules.Assaulting)
		for u := r.index("D1", 2); u < r.Rosters[1].End; u++ {
			r.State.Units[u].Place = rules.Lost
		}
		r.Put(r.index("D1", 1), pt(62, 62))
		r.do("charge A1 D1")
		var room rules.UnitBuffer
		same(t, "in contact", len(r.Contacts(&room, r.index("D1", 1), pt(62, 62))), most)
	}
	r := apartBy(t, 10, rifles, rifles, rules.Assaulting)
	r.Put(r.index("D1", 1), pt(60, 40))
	r.file("A1", 55, 36).refuses("C6", "move A1 1:59.2,38.1 2:58,40 3:59.2,41.9")
	r.allows("move A1 1:59.2,38.1 2:58,40")
}

func TestC6Totals(t *testing.T) {
	r := apartBy(t, 2, guards, company, rules.CloseCombats)
	same(t, "four in contact, and five or four in support", r.totals(), [2]int{12, 8})
	same(t, "on the march", r.orders("D1", rules.March).totals(), [2]int{12, 4})
	r.det("A1").Flags |= rules.Broken
	same(t, "Broken", r.totals(), [2]int{6, 4})
	same(t, "a firefight", apartBy(t, 14.9, tanks, company, rules.Firefights).totals(), [2]int{12, 4})
	same(t, "out of reach", apartBy(t, 15.1, tanks, company, rules.Firefights).MustFight(0), false)

	r = apartBy(t, 2, list(rifles, rifles, heavy), rifles, rules.CloseCombats).file("A2", 54, 59).file("A3", 40, 50)
	same(t, "linked, with a war engine in support", r.totals(), [2]int{4 + 4 + 2, 4})
}

func TestC6Bonuses(t *testing.T) {
	for _, c := range []struct {
		own, enemy rules.Tally
		want       int
	}{
		{rules.Tally{Total: 4}, rules.Tally{Total: 4}, 0}, {rules.Tally{Total: 7}, rules.Tally{Total: 4}, 1}, {rules.Tally{Total: 8}, rules.Tally{Total: 4}, 2},
		{rules.Tally{Total: 12}, rules.Tally{Total: 4}, 3}, {rules.Tally{Total: 40}, rules.Tally{Total: 4}, 4}, {rules.Tally{Total: 1}, rules.Tally{}, 4}, {rules.Tally{}, rules.Tally{}, 0},
		{rules.Tally{}, rules.Tally{Blast: 1}, 1}, {rules.Tally{}, rules.Tally{Blast: 5}, 2}, {rules.Tally{Blast: 6}, rules.Tally{Blast: 5}, 1}, {rules.Tally{Psychics: 1}, rules.Tally{}, 1},
	} {
		same(t, fmt.Sprint(c), c.own.Bonus(c.enemy), c.want)
	}
}

func TestC6CloseCombatTable(t *testing.T) {
	for i, want := range [][2]int{{4, 4}, {3, 4}, {3, 5}, {2, 5}, {2, 6}, {2, 6}} {
		same(t, fmt.Sprint("margin ", i+1), [2]int{rules.KillsOn(i+1, true), rules.KillsOn(i+1, false)}, want)
	}
}

func TestC6CloseCombat(t *testing.T) {
	r := apartBy(t, 2, tanks, tanks, rules.CloseCombats)
	// A tie, then a win by 3: the winner kills on 3+ and the loser on 5+, whatever the Armour.
	r.do("fight A1", 2, 2, 5, 2, 3, 2, 1, 1, 5, 4, 4, 4)
	r.do("strike D1.4")
	r.do("strike A1.4")
	same(t, "survivors", [2]int{r.alive("A1"), r.alive("D1")}, [2]int{3, 3})
	same(t, "Blast markers", [2]int16{r.det("A1").Blast, r.det("D1").Blast}, [2]int16{1, 4})
	r.awaits(rules.Defender, rules.AskRetreat)
	r.refuses("C3", "move D1 1:72.1,50")
	r.do("move D1 1:72,50 2:65,53 3:65.1,56")
	same(t, "after the retreat", []rules.Place{r.unit("D1", 1).Place, r.unit("D1", 2).Place, r.unit("D1", 3).Place}, []rules.Place{rules.Standing, rules.Lost, rules.Standing})

	r = apartBy(t, 2, rifles, rifles, rules.CloseCombats).file("D1", 52, 59)
	r.do("fight A1", 6, 1, 1, 1)
	same(t, "Blast markers with one unit in contact", r.det("D1").Blast, 1)
}

func TestC6Firefight(t *testing.T) {
	r := apartBy(t, 10, rifles, tanks, rules.Firefights)
	r.Put(r.index("D1", 3), pt(59, 56))
	r.unit("D1", 4).Flags = rules.OutOfCommand
	r.do("fight A1", 6, 2)
	same(t, "the nearest, and the one out of command", [2]rules.Place{r.unit("D1", 3).Place, r.unit("D1", 4).Place}, [2]rules.Place{rules.Lost, rules.Lost})
	same(t, "the loser", fmt.Sprint(r.alive("D1"), r.det("D1").Blast, r.det("D1").Is(rules.Broken)), "2 1 true")
	same(t, "the winner", r.alive("A1"), 4)
}

func TestC6EachSideAssaultsInTurn(t *testing.T) {
	r := apartBy(t, 40, rifles, rifles, rules.Assaulting).orders("D1", rules.Assault).in(rules.ChoosingAssaulter, rules.Attacker)
	r.play("second")
	r.awaits(rules.Defender, rules.AskAssault)
	r.play("close D1 A1")
	r.awaits(rules.Attacker, rules.AskAssault)
}

func TestC14WarEnginesInCloseCombat(t *testing.T) {
	r := apartBy(t, 3.5, heavy, rifles, rules.CloseCombats)
	r.State.Units[0].Capacity = 3
	r.do("fight A1", 1, 6, 6, 1, 1)
	same(t, "two dice, and never Broken", fmt.Sprint(r.alive("D1"), r.det("A1").Blast, r.det("A1").Is(rules.Broken)), "3 1 false")

	fist := "{name: x, main: fist}|units: {name: fist, type: war engine, speed: 10, assault: 6, armour: 6, damage_capacity: 2, points: 9, abilities: close combat weapon}"
	r = apartBy(t, 5, fist, heavy, rules.CloseCombats)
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
		r.det("A1").Blast, r.det("A1").Flags = 5, rules.Broken
		r.with(r.Rally, c.rolls...)
		same(t, fmt.Sprint(c), fmt.Sprint(r.det("A1").Blast, r.det("A1").Is(rules.Broken)), fmt.Sprint(c.blast, c.broken))
	}
	r := skirmish(t, "", strider, rifles).file("A1", 10, 10)
	r.State.Units[0].Shields, r.State.Units[0].Flags = 0, rules.Immobilised
	r.with(r.Rally, 3, 4, 4)
	same(t, "repairs", fmt.Sprint(r.State.Units[0].Shields, r.State.Units[0].Is(rules.Immobilised)), "1 false")
}

func TestC8ArmyMorale(t *testing.T) {
	r := skirmish(t, "", list(tanks, rifles, heavy), rifles).file("A1", 10, 10).file("A3", 30, 10).conceal("D1", 100, 60)
	same(t, "at the start, Reserves included", r.Morale, [2]int{4 + 2 + 3, 2})
	r.det("A1").Blast, r.Markers[0].Blast = 2, 3
	r.with(r.CheckMorale)
	same(t, "Blast markers", r.Morale, [2]int{7, 2})
	for u, want := range []int{7, 3, 3, 1} {
		r.with(func() { r.Hit(u, rules.Shot, rules.None) })
		same(t, fmt.Sprint("after loss ", u+1), r.Morale[rules.Attacker], want)
	}
	for _, want := range []int{1, -2, -2} {
		r.with(func() { r.Hit(r.index("A3", 1), rules.Shot, rules.None) }, 1)
		same(t, "a war engine's damage", r.Morale[rules.Attacker], want)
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
	r.Objectives = []rules.Objective{{At: pt(100, 60), Kind: rules.TakeAndHold}, {At: pt(150, 10), Kind: rules.Cleanse, Owner: rules.Defender}}
	r.with(r.CheckMorale, 3)
	same(t, "morale", r.Morale, [2]int{2 + 3, 4 + 1})
	same(t, "at equal distances", r.file("D1", 115, 60).Controller(&r.Objectives[0]), env.Nobody)
	r.file("D1", 114, 60).with(r.CheckMorale)
	same(t, "nobody gains from the enemy's", r.Morale, [2]int{5, 5})
}

func TestC9Capture(t *testing.T) {
	for word, want := range map[string][2]int{"raise": {6, 2}, "lower": {2, -2}} {
		r := skirmish(t, "", rifles, rifles).file("A1", 97.9, 60)
		r.Objectives = []rules.Objective{{At: pt(100, 60), Kind: rules.CaptureIt}}
		same(t, "not touching", r.Captured(), rules.None)
		r.file("A1", 98, 60).in(rules.Capturing, rules.Attacker).do("capture "+word, 4)
		same(t, word, r.Morale, want)
		same(t, "only once", r.Captured(), rules.None)
	}
}

func TestC4OnlyAnAssaultMoveTouchesABunker(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).file("A1", 90, 60).file("D1", 160, 10)
	r.ToPlay = rules.Attacker
	r.PlaceObjective(rules.DestroyBunker, pt(100, 60))
	r.in(rules.Moving, rules.Attacker).do("move A1 1:96.4,60")
	u := r.index("A1", 1)
	same(t, "it moves, but not into contact", r.unit("A1", 1).At.X > pt(93, 0).X && !r.Engaged(u, r.unit("A1", 1).At), true)
}

func TestC9Bunker(t *testing.T) {
	bunkered := func(st rules.Stage) *rig {
		r := skirmish(t, "", rifles, rifles).file("A1", 96.5, 60).file("D1", 109, 60)
		r.ToPlay = rules.Attacker
		r.PlaceObjective(rules.DestroyBunker, pt(100, 60))
		return r.in(st, rules.Attacker)
	}
	r := bunkered(rules.Shooting)
	r.do("shoot A1 B1", 6, 5, 5, 5, 6, 2)
	same(t, "a critical hit", fmt.Sprint(r.Objectives[0].Achieved, r.Morale), "true [2 0]")
	r = bunkered(rules.Shooting)
	r.do("shoot A1 B1", slices.Concat(times(3, 6), []int{1, 1, 1, 1})...)
	same(t, "three hits", r.VictoryPoints(), [2]int{1, 0})
	same(t, "supported in close combat", bunkered(rules.CloseCombats).totals(), [2]int{4, 2 + 4})
}

func TestC6TheStrikerPicksWhoTakesTheHits(t *testing.T) {
	pairs := func() *rig {
		return skirmish(t, "", rifles, rifles).at("A1", pt(50, 50), pt(50, 53)).at("D1", pt(52, 50), pt(52, 53)).in(rules.CloseCombats, rules.Attacker)
	}
	r := pairs()
	r.do("fight A1", 3, 4, 6, 1, 6, 1)
	r.awaits(rules.Defender, rules.AskStrike)
	r.do("strike A1.2")
	same(t, "losses before both have picked", r.alive("A1"), 2)
	r.refuses("C6", "strike D1.3", "strike A1.1")
	same(t, "the menu", r.menuTexts(), []string{"strike D1.1", "strike D1.2"})
	r.do("strike D1.1")
	same(t, "the HQ, and its mate", r.places("D1")[:2], []rules.Place{rules.Lost, rules.Standing})

	r = pairs()
	r.do("fight A1", 4, 3, 6, 6, 1, 1)
	same(t, "two hits take one each", r.alive("D1"), 0)
}

func TestC6AnAssaultMayDisregardEngagedEnemies(t *testing.T) {
	r := skirmish(t, "", rifles, list(rifles, rifles)).at("A1", pt(50, 50), pt(44, 60)).at("D1", pt(44, 50)).at("D2", pt(62, 50))
	r.orders("A1", rules.Assault).in(rules.Assaulting, rules.Attacker).refuses("C6", "move A1 1:60,50")
	r.allows("move A1 2:44,52 1:60,50")
}

func TestC14AFirefightCountsTheWeaponsInArc(t *testing.T) {
	for facing, want := range map[table.Angle]int{0: 9, 80: 8, 180: 0} {
		r := skirmish(t, "", strider, rifles).file("A1", 50, 50).at("D1", pt(60, 50)).in(rules.Firefights, rules.Attacker)
		r.unit("A1", 1).Facing = facing
		same(t, fmt.Sprint("facing ", facing), r.totals()[rules.Attacker], want)
	}
}

func TestC14AWarEngineSupportsOneCloseCombat(t *testing.T) {
	beside := func() *rig {
		r := skirmish(t, "", list(rifles, rifles, heavy), list(rifles, rifles, rifles)).file("A3", 50, 50)
		return r.at("A1", pt(50, 60)).at("D1", pt(52, 60)).at("A2", pt(50, 40)).at("D2", pt(52, 40)).in(rules.CloseCombats, rules.Attacker)
	}
	r := beside()
	same(t, "the first combat", r.totals(), [2]int{3, 1})
	r.do("fight A2", 6, 1, 6, 1)
	same(t, "the second", r.totals(), [2]int{1, 1})
	same(t, "while it is engaged", beside().at("D3", pt(46.5, 50)).totals(), [2]int{1, 1})
}

func TestC15JumpTroopsChargeOverAnEngagedEnemy(t *testing.T) {
	r := skirmish(t, "", fourOf("jump infantry"), rifles).at("A1", pt(50, 50), pt(56, 58)).at("D1", pt(56, 50), pt(64, 50))
	r.orders("A1", rules.Assault).in(rules.Assaulting, rules.Attacker).refuses("C4", "move A1 1:62,50", "move A1 2:56,52 1:60,50")
	r.allows("move A1 2:56,52 1:62,50")
}

func TestC15Rampage(t *testing.T) {
	r := skirmish(t, "", fourOf("shock infantry"), rifles).at("A1", pt(50, 50), pt(30, 50)).at("D1", pt(52, 50)).in(rules.CloseCombats, rules.Attacker)
	r.do("fight A1", 1, 6, 1, 1, 1)
	same(t, "in contact, and not", r.places("A1")[:2], []rules.Place{rules.Lost, rules.Standing})
}

func TestC15SupremeCommander(t *testing.T) {
	for gap, rolls := range map[float64][]int{29: {1, 6}, 31: {1}} {
		r := skirmish(t, "", list(rifles, staff), rifles).file("A1", 10, 10).file("A2", 10+gap, 10)
		r.det("A1").Blast = 2
		r.in(rules.Moving, rules.Attacker).do("move A1 1:5,10", rolls...)
	}
	r := skirmish(t, "", staff, guards).at("A1", pt(50, 50)).at("D1", pt(52, 50)).in(rules.CloseCombats, rules.Attacker)
	r.do("fight A1", 1, 3)
	r.awaits(rules.Attacker, rules.AskReroll)
	same(t, "the chance to beat a 4", math.Round(6*r.Odds("reroll")[0].Value), 2)
	r.do("reroll", 6, 1, 1)
	r.awaits(rules.Defender, rules.AskRetreat)

	r = skirmish(t, "", staff, guards).at("A1", pt(45, 50), pt(50, 50)).at("D1", pt(52, 50)).in(rules.CloseCombats, rules.Attacker)
	r.do("fight A1", 1, 3, 1, 1)
	r.awaits(rules.Attacker, rules.AskRetreat)
}
