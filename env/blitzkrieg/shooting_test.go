package blitzkrieg

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/ai"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// duel stands two detachments 20 cm apart, with the Attacker to shoot.
func duel(t *testing.T, terrain, firers, targets string) *rig {
	t.Helper()
	r := skirmish(t, terrain, firers, targets).file("A1", 10, 10).file("D1", 30, 10)
	return r.in(cond.If(r.Rosters[0].Class == rules.Engine, rules.EnginesShooting, rules.Shooting), rules.Attacker)
}

// southRuins covers the first two units of a file at 30,10.
const southRuins = "{kind: ruins, at: [30, 10], size: [10, 8]}"

func TestC5FirepowerTable(t *testing.T) {
	for firepower := 1; firepower <= 20; firepower++ {
		same(t, fmt.Sprint("A ", firepower), rules.ColumnA.Dice(firepower), rules.CeilDiv(3*firepower, 4)-cond.Int(firepower%4 == 3))
		same(t, fmt.Sprint("B ", firepower), rules.ColumnB.Dice(firepower), rules.Half(firepower))
		same(t, fmt.Sprint("C ", firepower), rules.ColumnC.Dice(firepower), []int{1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 7, 8}[firepower-1])
	}
	same(t, "above 20", []int{rules.ColumnA.Dice(26), rules.ColumnB.Dice(40), rules.ColumnC.Dice(41), rules.PointBlank.Dice(27)}, []int{20, 20, 17, 27})
}

func TestC5Columns(t *testing.T) {
	for _, c := range []struct {
		target, terrain string
		flags           rules.UnitFlags
		want            rules.Column
	}{
		{rifles, "", 0, rules.ColumnB}, {rifles, southRuins, 0, rules.ColumnC}, {tanks, southRuins, 0, rules.ColumnC},
		{heavy, "", 0, rules.ColumnA}, {heavy, southRuins, 0, rules.ColumnB}, {heavy, southRuins, rules.Immobilised, rules.ColumnA}, {heavy, "", rules.Immobilised, rules.PointBlank},
	} {
		r := duel(t, c.terrain, rifles, c.target)
		r.unit("D1", 1).Flags = c.flags
		same(t, fmt.Sprint(c), r.fire("shoot A1 D1").Column, c.want)
	}
}

func TestC5BlastMarkersFromTheUnmodifiedSum(t *testing.T) {
	for firepower, want := range map[int][2]int{1: {0, 1}, 7: {0, 1}, 8: {1, 1}, 15: {1, 1}, 16: {2, 2}, 23: {2, 2}, 24: {3, 3}, 50: {3, 3}} {
		v := rules.Volley{Firepower: firepower}
		same(t, fmt.Sprint("Firepower ", firepower), [2]int{v.BlastFor(false, false), v.BlastFor(true, false)}, want)
	}
	for weapons, want := range map[int][2]int{1: {1, 2}, 3: {1, 2}, 4: {2, 2}, 8: {2, 2}, 9: {3, 3}} {
		v := rules.Volley{Firepower: 8, SuperHeavy: weapons}
		same(t, fmt.Sprint("weapons ", weapons), [2]int{v.BlastFor(false, false), v.BlastFor(false, true)}, want)
	}
	r := duel(t, "", company, rifles)
	r.do("shoot A1 D1", times(5, 2)...)
	same(t, "Firepower 9 in the open", r.det("D1").Blast, 1)

	r = duel(t, "", company, rifles).orders("A1", rules.Assault)
	r.det("A1").Blast = 4
	r.do("shoot A1 D1", 1, 1)
	same(t, "the same, muffled and halved", r.det("D1").Blast, 1)
}

func TestC5DiceAreDealtNearestFirst(t *testing.T) {
	r := duel(t, "", company, rifles)
	r.Put(r.index("D1", 3), pt(25, 16))
	r.Put(r.index("D1", 4), pt(41, 19))
	r.do("shoot A1 D1", 2, 3, 1, 1, 1)
	same(t, "the nearest", r.unit("D1", 3).Place, rules.Lost)

	r = duel(t, "", company, rifles)
	r.Put(r.index("D1", 4), pt(41, 19))
	r.do("shoot A1 D1", times(5, 6)...)
	same(t, "left out of range", r.alive("D1"), 1)
}

func TestC5TheFirerChoosesTheDice(t *testing.T) {
	mixed := "{name: x, hq: battle tank, main: [carrier, 2 line infantry]}"
	r := duel(t, "", company, mixed)
	r.do("shoot A1 D1", 6, 3, 2, 1, 1)
	r.awaits(rules.Attacker, rules.AskDeal)
	same(t, "menu", []string{r.Text(0), r.Text(1)}, []string{"deal 6,3", "deal 3,6"})
	r.refuses("C5", "deal 6,6", "deal 6", "deal 6,3,3")
	r.do("deal 3,6")
	same(t, "places", [2]rules.Place{r.unit("D1", 1).Place, r.unit("D1", 2).Place}, [2]rules.Place{rules.Standing, rules.Lost})

	r = duel(t, "", company, mixed)
	r.do("shoot A1 D1", 3, 5, 6, 1, 1)
	same(t, "survivors when one deal hits all", r.alive("D1"), 1)
}

func TestC5AMixedTargetInTheOpenColumn(t *testing.T) {
	r := duel(t, southRuins, company, rifles)
	r.do("shoot A1 D1 open", times(5, 6)...)
	same(t, "in cover", [2]rules.Place{r.unit("D1", 1).Place, r.unit("D1", 2).Place}, [2]rules.Place{rules.Standing, rules.Standing})
	same(t, "survivors", r.alive("D1"), 2)
}

func TestC5SplittingFire(t *testing.T) {
	r := skirmish(t, "", list(company, rifles), list(rifles, rifles)).file("A1", 10, 10).file("A2", 5, 10).file("D1", 30, 10).file("D2", 30, 25)
	r.det("A1").Blast = 3
	r.in(rules.Shooting, rules.Attacker).do("shoot A1 D1 units=1,2")
	r.refuses("C5", "shoot A1 D1", "shoot A2 D1", "shoot A1 D2 units=2,3")
	r.do("shoot A1 D2", 1, 1, 1)
	r.awaits(rules.Defender, rules.AskShoot)
}

func TestC5AntiTank(t *testing.T) {
	hunters, mixed := fourOf("tank hunter"), "{name: x, hq: line infantry, main: [line infantry, 2 battle tank]}"
	r := duel(t, southRuins, hunters, mixed)
	r.do("shoot A1 D1", append(times(7, 3), 4)...)
	same(t, "the nearest vehicle", r.unit("D1", 3).Place, rules.Lost)
	r = duel(t, southRuins, hunters, mixed)
	r.do("shoot A1 D1 infantry", append(times(7, 3), 4)...)
	same(t, "the nearest infantry", r.unit("D1", 1).Place, rules.Lost)

	r = duel(t, "", hunters, mixed).orders("A1", rules.Assault)
	r.det("A1").Blast = 6
	r.do("shoot A1 D1", 3, 4, 4)
	same(t, "survivors of two unsteady shots", r.alive("D1"), 3)
	same(t, "Firepower in a firefight", r.Cards[0].Firepower, 2)
}

func TestC5BarrageAndArtillery(t *testing.T) {
	r := duel(t, strip("hill"), fourOf("mortar carrier"), rifles)
	same(t, "over a hill, on three units", r.fire("shoot A1 D1").Firepower, 12)
	r.do("shoot A1 D1", times(6, 1)...)
	same(t, "Blast markers", r.det("D1").Blast, 1)
}

func TestC5PreparatoryBombardment(t *testing.T) {
	battery := "{name: x, hq: line infantry, main: [2 line infantry, mortar carrier]}"
	r := duel(t, "", battery, rifles)
	r.in(rules.GivingOrders, rules.Attacker).play("order A1 bombard", 5)
	r.play("first")
	r.awaits(rules.Attacker, rules.AskShoot)
	r.play("pass")
	r.play("hold D1")
	r.awaits(rules.Attacker, rules.AskShoot)
	r.play("shoot A1 D1", 1, 1)
	r.play("pass")
	r.refuses("C4", "move A1 4:12,19")
	r.play("move A1 1:12,10", 1)
	same(t, "firers in the Shooting phase", r.fire("shoot A1 D1").Firers, 0b111)
}

func TestC13GroundAttack(t *testing.T) {
	r := skirmish(t, "{kind: hill, at: [90, 60], size: [5, 40]}", list(planes, rifles), list(rifles, rifles)).file("A1", 0, 0).file("D1", 100, 55).file("D2", 70, 80)
	r.in(rules.GivingOrders, rules.Attacker).refuses("C3", "order A1 march")
	r.do("order A1 attack")
	r.in(rules.Moving, rules.Attacker).refuses("C13", "fly A1 5,60 80,60", "move A1 80,60", "fly A1 1:0,60;80,60")
	r.allows("fly A1 1:0,60;80,60 2:0,70;75,70")
	r.do("fly A1 0,60 80,60")
	r.refuses("C5", "shoot A1 D2")
	r.do("shoot A1 D1", 3, 1, 1, 1)
	same(t, "survivors", r.alive("D1"), 3)
	for turn, ready := range map[int]rules.UnitSet{2: 0, 3: 0b11} {
		r.Turn = turn
		same(t, fmt.Sprint("ready in turn ", turn), r.ReadyFlyers(0), ready)
	}
}

func TestC13SnapFireAndFlak(t *testing.T) {
	over := func(defenders string, y float64, o rules.Order) *rig {
		return skirmish(t, "", list(planes, rifles), defenders).file("A1", 0, 0).file("D1", 40, y).orders("A1", rules.GroundAttack).orders("D1", o).in(rules.Moving, rules.Attacker)
	}
	const run = "fly A1 1:0,60;100,60 2:0,61;100,61"
	r := over(rifles, 69, rules.Advance)
	r.do(run, 5, 4, 6, 5)
	same(t, "driven off", [2]int8{int8(r.unit("A1", 1).Place), r.unit("A1", 1).Ready}, [2]int8{int8(rules.Away), 4})
	same(t, "shot down", r.unit("A1", 2).Place, rules.Lost)

	over(fourOf("flak tank"), 90, rules.Advance).do(run, times(8, 4)...)
	r = over(fourOf("flak tank"), 90, rules.FlakWatch)
	same(t, "moves or shoots on Flak orders", r.Mobile(2) || r.CanFire(2), false)
}

func TestC13Interception(t *testing.T) {
	aces := "{name: x, main: 2 ace}|units: {name: ace, type: flyer, armour: 5, intercept: 5, gunnery: 2, points: 50}"
	meet := func(raiders string) *rig {
		r := skirmish(t, "", list(rifles, raiders), list(rifles, planes)).file("A2", 0, 0).file("D2", 0, 0)
		r.orders("A2", rules.GroundAttack).orders("D2", rules.Intercept).in(rules.Moving, rules.Attacker).do("fly A2 0,60 80,60")
		r.awaits(rules.Defender, rules.AskIntercept)
		return r
	}
	r := meet(planes)
	r.do("intercept D2")
	r.do("strike A2.1", 5, 5, 1)
	r.do("strike D2.1", 1)
	same(t, "the interceptors strike first", [2]int{r.alive("A2"), r.alive("D2")}, [2]int{1, 2})
	same(t, "used", r.CanIntercept(r.id("D2")), false)
	r = meet(aces)
	r.do("intercept D2")
	r.do("strike D2.1", 5, 1, 5, 5, 1, 5)
	same(t, "a higher Intercept strikes first", r.alive("D2"), 0)
	r = meet(planes)
	r.do("pass")
	r.with(r.BeginTurn, 1, 1)
	same(t, "still waiting", r.CanIntercept(r.id("D2")), true)
}

func TestC14DamageAndCriticalHits(t *testing.T) {
	for _, c := range []struct {
		rolls    []int
		capacity int8
		stopped  bool
		morale   int
	}{
		{[]int{5}, 3, false, 0}, {[]int{6, 3, 3}, 2, false, 0}, {[]int{6, 3, 4}, 3, true, 0}, {[]int{6, 4, 5}, 3, true, 0},
		{[]int{6, 5, 5, 2}, 1, false, 0}, {[]int{6, 5, 6, 3, 4}, 0, false, 0}, {[]int{6, 6, 6, 5}, 0, false, 1},
	} {
		r := duel(t, "", rifles, heavy)
		r.with(func() { r.Hit(r.index("D1", 1), rules.Shot, rules.None) }, c.rolls...)
		u := r.unit("D1", 1)
		same(t, fmt.Sprint(c), fmt.Sprint(u.Capacity, u.Is(rules.Immobilised), r.Morale[rules.Attacker]-2), fmt.Sprint(c.capacity, c.stopped, c.morale))
	}
}

func TestC14ShieldsAndArcs(t *testing.T) {
	r := duel(t, "", strider, rifles)
	r.with(func() { r.Hit(0, rules.Shot, rules.None); r.Hit(0, rules.Bare, rules.None) }, 1)
	same(t, "shields and damage", [2]int8{r.State.Units[0].Shields, r.State.Units[0].Capacity}, [2]int8{1, 4})
	for facing, want := range map[table.Angle][2]int{0: {8, 1}, 80: {8, 0}, 180: {0, 0}} {
		r.State.Units[0].Facing = facing
		v := r.VolleyOf(&rules.Action{Target: 1}, false)
		same(t, fmt.Sprint("facing ", facing), [2]int{v.Firepower, v.SuperHeavy}, want)
	}
}

func TestC15AbilitiesOfFire(t *testing.T) {
	r := duel(t, "", guards, rifles)
	same(t, "Rapid Fire on Advance", r.fire("shoot A1 D1").Firepower, 4)
	same(t, "Rapid Fire on Overwatch", r.orders("A1", rules.Overwatch).fire("shoot A1 D1").Firepower, 8)

	r = duel(t, "", fourOf("weapon team"), fourOf("jump leader"))
	team, leader := r.Cards[0], r.Cards[4]
	same(t, "Heavy Weapons", [3]int{team.Firepower, int(team.Reach / rules.Cm), team.Assault}, [3]int{2, 45, 1})
	same(t, "a Hero's Assault", leader.Assault, 4)
	r.do("shoot A1 D1", 4, 4, 1, 1, 4, 3)
	same(t, "Saves", [2]rules.Place{r.unit("D1", 1).Place, r.unit("D1", 2).Place}, [2]rules.Place{rules.Standing, rules.Lost})
}

func TestOddsAgreeWithPlay(t *testing.T) {
	for firers, o := range map[string]rules.Order{
		"{name: x, hq: battle tank, main: [2 line infantry, tank hunter]}":      rules.Overwatch,
		"{name: x, hq: jammer, main: [siege gun, 2 mortar carrier]}":            rules.Assault,
		"{name: x, hq: line infantry, main: [2 line infantry, rocket battery]}": rules.Assault,
		"{name: x, main: [pulse tank, beam tank]}":                              rules.Advance,
	} {
		r := duel(t, southRuins, firers, company).orders("A1", o)
		odds := map[string]float64{}
		for _, o := range r.Odds("shoot A1 D1") {
			odds[o.Label] = o.Value
		}
		const trials = 3000
		var blast float64
		dice := env.RandomDice(rand.New(rand.NewPCG(1, 2)))
		a, _ := r.Read("shoot A1 D1")
		for range trials {
			trial := r.Clone()
			trial.Dice = dice
			trial.Shoot(a)
			blast += float64(trial.Detachments[1].Blast) / trials
		}
		if want := odds["expected blast markers"]; math.Abs(blast-want) > 0.06 {
			t.Errorf("%s: %.3f Blast markers in play, and %.3f by the odds", firers, blast, want)
		}
	}
	win, tie := ai.ChancesInCombat(1)
	same(t, "thirty-sixths", [2]float64{math.Round(36 * win), math.Round(36 * tie)}, [2]float64{21, 5})
}
