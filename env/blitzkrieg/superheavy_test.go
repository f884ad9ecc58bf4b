package blitzkrieg

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

// alone stands the first so many of a detachment 20 cm from a file of rifles.
func alone(t *testing.T, terrain, unit string, count int) *rig {
	t.Helper()
	r := skirmish(t, terrain, fourOf(unit), rifles).file("D1", 30, 10)
	return r.at("A1", []table.Point{pt(10, 10), pt(10, 13), pt(10, 16)}[:count]...).in(rules.Shooting, rules.Attacker)
}

// armed is a war engine with some weapons.
func armed(weapons string) string {
	return "{name: x, main: e}|units: {name: e, type: war engine, speed: 10, armour: 6, damage_capacity: 4, points: 9, weapons: " + weapons + "}"
}

func TestC5ImmobilisedWarEnginesCanBeSingledOut(t *testing.T) {
	r := skirmish(t, "", heavy, "{name: x, main: 2 super-heavy tank}").file("A1", 10, 10).at("D1", pt(30, 10), pt(30, 25))
	r.unit("D1", 2).Flags = rules.Immobilised
	f := r.in(rules.EnginesShooting, rules.Attacker).fire(r.Text(r.entry("shoot A1 D1 immobilised")))
	same(t, "dice", f.Dice, 8)
	same(t, "victims", f.Victims.List(), []int16{int16(r.index("D1", 2))})
}

func TestC5TheTemplateCoversVehiclesByTheirBases(t *testing.T) {
	r := skirmish(t, "", rifles, "{name: x, hq: battle tank, main: 3 line infantry}").at("D1", pt(33.5, 10), pt(26.5, 10))
	var room rules.UnitBuffer
	same(t, "covered", r.UnderTemplate(&room, pt(30, 10)), []int16{int16(r.index("D1", 1))})
}

func TestC5TheTemplateIsInRangeAndCoversAllThatItCan(t *testing.T) {
	r := alone(t, "", "mortar carrier", 1)
	r.refuses("C5", "shoot A1 D1 at=30,8", "shoot A1 D1 at=20,10")
	r.allows("shoot A1 D1 at=30,13")
	r.at("D1", pt(38, 10)).refuses("C5", "shoot A1 D1 at=38,10")
	r.allows("shoot A1 D1 at=37,10", "shoot A1 D1")

	r = alone(t, "", "mortar carrier", 1).at("D1", pt(30, 10), pt(35, 10), pt(32.5, 14.3))
	same(t, "a triangle, of which no side's middle covers all", r.fire("shoot A1 D1").Firepower, 3)

	r = alone(t, "{kind: building, at: [28, 13], size: [2, 4]}", "siege gun", 1).at("D1", pt(32, 10))
	r.refuses("C5", "shoot A1 D1 at=32,10")
	r.allows("shoot A1 D1 at=32,7.5")
}

func TestC5ABarrageAttacksEveryDetachmentUnderIt(t *testing.T) {
	r := skirmish(t, "", list(fourOf("mortar carrier"), rifles), list(rifles, rifles)).at("A1", pt(10, 10), pt(10, 13), pt(10, 16))
	r.at("D1", pt(30, 10), pt(30, 13), pt(30, 16)).at("D2", pt(32.5, 13)).at("A2", pt(27.5, 13)).in(rules.Shooting, rules.Attacker)
	same(t, "friendly fire is noted", slices.Contains(r.Trace("shoot A1 D1").Notes, "The template covers friends"), true)
	// Firepower 9 rolls five dice, and Firepower 3 two.
	r.do("shoot A1 D1", 1, 1, 1, 1, 6, 1, 1, 1, 6)
	same(t, "survivors", [3]int{r.alive("D1"), r.alive("A2"), r.alive("D2")}, [3]int{2, 1, 0})
}

func TestC5BarrageGunsAreSilencedWholeAndRollToFire(t *testing.T) {
	r := alone(t, "", "mortar carrier", 2)
	r.det("A1").Blast = 1
	same(t, "dice with a Blast marker", r.fire("shoot A1 D1").Dice, rules.ColumnB.Dice(3))
	alone(t, "", "mortar carrier", 2).orders("A1", rules.Assault).do("shoot A1 D1", 3, 4, 1, 1)
}

func TestC5TheFirerChoosesWhatIsSilenced(t *testing.T) {
	r := skirmish(t, "", "{name: x, hq: jammer, main: 3 siege gun}", rifles).at("A1", pt(10, 10), pt(10, 13)).file("D1", 30, 10)
	r.det("A1").Blast = 1
	same(t, "unasked", r.in(rules.Shooting, rules.Attacker).fire("shoot A1 D1").Silenced[rules.Disrupt], 1)
	r.do(r.Text(r.entry("shoot A1 D1 silence=mega-cannon")), 4)
}

func TestC5AfterABombardmentTheRestMayGoOnOverwatch(t *testing.T) {
	r := duel(t, "", "{name: x, hq: line infantry, main: [2 line infantry, mortar carrier]}", rifles).orders("A1", rules.Bombard)
	r.in(rules.Moving, rules.Attacker).refuses("C3", "move A1 1:16,10", "order A1 overwatch")
	r.in(rules.BombardingBefore, rules.Defender).do("shoot A1 D1", 1, 1)
	same(t, "the menu", r.menuTexts(), []string{"pass", "order A1 overwatch"})
	r.do("order A1 overwatch")
	r.in(rules.Shooting, rules.Attacker).do("shoot A1 D1", 1, 1, 1, 1)
}

func TestC5HeavyBarrage(t *testing.T) {
	r := alone(t, "", "rocket battery", 1)
	same(t, "Firepower", r.fire("shoot A1 D1").Firepower, 6)
	r.do("shoot A1 D1", 1, 1, 1)
	for _, free := range []bool{false, true} {
		r.with(r.BeginTurn)
		same(t, fmt.Sprint("turn ", r.Turn), [2]bool{r.Mobile(0), r.CanFire(0)}, [2]bool{free, free})
	}
}

func TestC5DeathRay(t *testing.T) {
	const beam = "{name: x, main: beam tank}"
	r := duel(t, "{kind: fortification, at: [50, 10], size: [4, 4]}", beam, rifles)
	r.Put(r.index("D1", 1), pt(50, 10))
	r.Put(r.index("D1", 2), pt(30, 25))
	r.allows("shoot A1 D1 pick=4")
	r.do("shoot A1 D1 pick=1", 2)
	same(t, "the HQ", r.unit("D1", 1).Place, rules.Lost)

	r = duel(t, "", beam, heavy)
	r.do("shoot A1 D1", 2, 4, 4)
	same(t, "a critical hit", fmt.Sprint(r.unit("D1", 1).Capacity, r.unit("D1", 1).Is(rules.Immobilised)), "3 true")
	duel(t, "", beam, strider).do("shoot A1 D1", 2)
	duel(t, "", rifles, rifles).refuses("C5", "shoot A1 D1 pick=1")
	duel(t, "", beam, motor).entry("shoot A1 D1 pick=2")
}

func TestC5Disrupt(t *testing.T) {
	for roll, want := range map[int]string{4: "1 4", 3: "0 4"} {
		r := alone(t, "", "jammer", 1)
		r.do("shoot A1 D1", roll)
		same(t, "Blast markers and survivors", fmt.Sprint(r.det("D1").Blast, r.alive("D1")), want)
	}
}

func TestC5MegaCannon(t *testing.T) {
	r := alone(t, strip("fortification"), "siege gun", 1).at("D1", pt(16, 30), pt(16, 33))
	r.do("shoot A1 D1", 3, 2)
	same(t, "Blast markers and survivors", fmt.Sprint(r.det("D1").Blast, r.alive("D1")), "2 1")
}

func TestC5Pulsar(t *testing.T) {
	r := duel(t, "", "{name: x, main: pulse tank}", tanks)
	r.do("shoot A1 D1", 3, 3, 3, 3, 3)
	same(t, "Blast markers", r.det("D1").Blast, 0)
}

func TestC14OneWeaponsShotsCountAsOne(t *testing.T) {
	r := duel(t, "", armed("{range: 45, anti_tank: 4}"), tanks)
	r.do("shoot A1 D1", 3, 3, 3, 3)
	same(t, "Blast markers, and Firepower in a firefight", fmt.Sprint(r.det("D1").Blast, r.Cards[0].Firepower), "0 1")
}

func TestC14EachWeaponMayHaveItsOwnTarget(t *testing.T) {
	r := skirmish(t, "", strider, list(rifles, tanks)).file("A1", 10, 20).file("D1", 30, 10).file("D2", 40, 25).in(rules.EnginesShooting, rules.Attacker)
	r.do(r.Text(r.entry("shoot A1 D1 weapons=1")), 1, 1, 1, 1)
	r.refuses("C5", "shoot A1 D2 weapons=1")
	r.do("shoot A1 D2", 4, 1)
	same(t, "tanks", r.alive("D2"), 3)
	duel(t, "", rifles, rifles).refuses("C14", "shoot A1 D1 weapons=1")
}

func TestC14AnArcMayFaceASide(t *testing.T) {
	r := skirmish(t, "", armed("{range: 45, firepower: 4, arc: 180, faces: left}"), list(rifles, rifles))
	r.file("A1", 50, 50).file("D1", 50, 70).file("D2", 50, 20).in(rules.EnginesShooting, rules.Attacker)
	r.allows("shoot A1 D1")
	r.refuses("C5", "shoot A1 D2")
}

func TestC15HeavyWeaponsWithRapidFireAndAssault(t *testing.T) {
	r := duel(t, "", fourOf("x")+"|units: {name: x, type: infantry, points: 1, speed: 10, armour: 3, assault: 1, "+
		"weapons: {range: 30, firepower: 1}, abilities: [heavy weapons, rapid fire, assault]}", rifles)
	same(t, "four on Overwatch", r.orders("A1", rules.Overwatch).fire("shoot A1 D1").Firepower, 8)
	same(t, "Assault and range", fmt.Sprint(r.Cards[0].Assault, r.Cards[0].Reach), "2 45")
}
