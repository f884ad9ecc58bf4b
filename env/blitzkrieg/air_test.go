package blitzkrieg

import (
	"testing"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	wing    = "{name: w, main: 3 fighter-bomber}"
	escorts = "{name: x, hq: line infantry, main: [flak tank, mortar carrier, line infantry]}"
)

// raid has two flights on Ground Attack, and a detachment on Flak orders 30 cm from their course.
func raid(t *testing.T, defenders string) *rig {
	t.Helper()
	r := skirmish(t, "", list(wing, wing, rifles), defenders).file("A1", 0, 0).file("A2", 0, 0).file("D1", 40, 90)
	return r.orders("A1", rules.GroundAttack).orders("A2", rules.GroundAttack).orders("D1", rules.FlakWatch).in(rules.Moving, rules.Attacker)
}

func TestC13FlakDiceAreForTheWholeTurn(t *testing.T) {
	r := raid(t, escorts)
	r.do("fly A1 0,60 100,60")
	r.awaits(rules.Defender, rules.AskFlak)
	r.refuses("C13", "flak D1.2 A1.1 dice=3", "flak D1.1 A1.1", "flak D1.2 A2.1")
	r.do(r.Text(r.entry("flak D1.2 A1.3 dice=1")), 5, 5)
	r.do("flak D1.2 A1.1", 4)
	same(t, "flyers", r.alive("A1"), 2)
	r.do("fly A2 0,60 100,60")
	same(t, "asked again", r.Ask == rules.AskFlak, false)

	r = raid(t, escorts)
	r.do("fly A1 0,60 100,60")
	r.do("pass")
	r.do("fly A2 0,60 100,60")
	r.do("flak D1.2 A2.1", 4, 4)
}

func TestC13FlakFiresSuperHeavyWeaponsWithTheirEffect(t *testing.T) {
	r := raid(t, fourOf("x")+"|units: {name: x, type: vehicle, points: 1, speed: 10, armour: 3, weapons: {range: 45, anti_tank: 1}, abilities: flak}")
	r.Cards[0].Armour = 6
	r.do("fly A1 0,60 100,60")
	r.do("flak D1.1 A1.1", 4, 6)
	same(t, "flyers", r.alive("A1"), 2)
	r.refuses("C13", "flak D1.1 A1.2")
}

func TestC13OnFlakOrdersTheRestAreOnOverwatch(t *testing.T) {
	r := duel(t, "", escorts, rifles)
	r.det("A1").Blast = 0
	r.in(rules.GivingOrders, rules.Attacker).do("order A1 flak")
	r.in(rules.Moving, rules.Attacker).refuses("C3", "move A1 1:16,10")
	r.in(rules.Shooting, rules.Attacker).do("shoot A1 D1 units=1", 1, 1)
}

func TestC13FlakOrdersGoWithABombardment(t *testing.T) {
	r := skirmish(t, "", list(wing, rifles), escorts).file("A1", 0, 0).file("A2", 60, 90).file("D1", 40, 90).orders("A1", rules.GroundAttack)
	r.in(rules.GivingOrders, rules.Defender).do("order D1 bombard")
	r.do("order D1 flak")
	r.in(rules.BombardingBefore, rules.Attacker).do("shoot D1 A2", 1, 1, 1, 1)
	r.in(rules.Moving, rules.Attacker).do("fly A1 0,60 100,60")
	r.do("flak D1.2 A1.1", 1, 1)
}

func TestC13FlyersFlyParallelAndStopTogether(t *testing.T) {
	r := skirmish(t, "", list(planes, rifles), rifles).file("A1", 0, 0).orders("A1", rules.GroundAttack).in(rules.Moving, rules.Attacker)
	r.refuses("C13", "fly A1 1:0,60;80,60 2:80,0;80,55", "fly A1 1:0,60;80,60 2:0,65;30,65")
	a, _ := r.Read("fly A1 0,20 60,80")
	after := r.Foresee(a)
	same(t, "the second's course", table.Bearing(after.Sortie.Entries[1], after.Units[1].At), 45)
}

func TestC13InterceptorsPickTheirTargetsAndCanBeIntercepted(t *testing.T) {
	meet := func() *rig {
		r := skirmish(t, "", list(planes, planes, rifles), list(planes, rifles)).file("A1", 0, 0).file("A2", 0, 0).file("D1", 0, 0)
		r.orders("A1", rules.GroundAttack).orders("A2", rules.Intercept).orders("D1", rules.Intercept)
		r.in(rules.Moving, rules.Attacker).do("fly A1 0,60 80,60")
		r.do("intercept D1")
		r.awaits(rules.Attacker, rules.AskIntercept)
		return r
	}
	r := meet()
	r.do("pass")
	r.do("strike A1.2", 1)
	r.do("strike A1.2", 5, 5)
	same(t, "the bombers", r.places("A1"), []rules.Place{rules.Flying, rules.Lost})

	r = meet()
	r.Holder = rules.Defender
	r.do("intercept A2")
	r.refuses("C13", "strike A1.1")
	for _, victim := range []string{"A2.1", "D1.1", "A2.1", "D1.1"} {
		r.do("strike "+victim, 1)
	}
	same(t, "what is left to attack", r.menuTexts(), []string{"strike A1.1", "strike A1.2"})
}

func TestC13AirTransport(t *testing.T) {
	const ten = "{name: r, hq: line infantry, main: 9 line infantry}"
	lift := func(y float64) *rig {
		r := skirmish(t, "", list(lifters, ten, tanks), rifles).file("A1", 0, 0).file("D1", 100, y)
		r.with(func() { r.Lose(1, "", rules.None) })
		return r.orders("A1", rules.GroundAttack).in(rules.Moving, rules.Attacker)
	}
	r := lift(60)
	r.do("fly A1 0,60 80,60 unload")
	same(t, "Firepower", r.fire("shoot A1 D1").Steady, 1)
	r.do("shoot A1 D1", 1)
	same(t, "orders", r.menuTexts(), []string{"order A2 advance", "order A2 assault"})
	r.refuses("C16", "order A2 march")
	r.do("order A2 assault")
	r.do("hold A2")
	for n := 1; n <= 10; n++ {
		same(t, "landed", r.unit("A2", n).Place == rules.Standing && r.unit("A2", n).At.Within(pt(80, 60), rules.Transfer), n <= 4)
	}
	r.Turn = 2
	r.det("A3").Status = rules.WipedOut
	r.with(func() { r.RollReserves(rules.Attacker) })
	r.with(func() { r.Lose(0, "", rules.None); r.RollReserves(rules.Attacker) }, 4)
	r.in(rules.Arriving, rules.Attacker).do("enter A2 0,60")
	same(t, "the first wave, and the rest", r.places("A2")[3:5], []rules.Place{rules.Standing, rules.Entering})

	r = lift(69)
	r.do("fly A1 0,60 130,60 unload", 5, 5)
	same(t, "survivors of a lifter that is shot down", r.alive("A2"), 6)
}

func TestC16DropPods(t *testing.T) {
	r := newRig(t, "terrain: {kind: river, at: [100, 70], size: [4, 6]}", list(fourOf("drop infantry"), rifles), escorts)
	r.play("edge west")
	r.play("objective hold 100,60")
	r.refuses("C16", "drop A2")
	r.play("drop A1", 6)
	same(t, "statuses", [2]rules.Status{r.det("A1").Status, r.det("A2").Status}, [2]rules.Status{rules.InReserve, rules.Due})
	r.Turn = 2
	r.with(func() { r.RollReserves(rules.Attacker) }, 4)
	r.file("A2", 5, 5).file("D1", 118, 60).orders("D1", rules.FlakWatch).in(rules.Arriving, rules.Attacker).do("enter A1 100,60")
	r.in(rules.Moving, rules.Attacker).refuses("C16", "order A1 march", "hold A1")
	// They land 10 cm north, 10 cm east by north, and twice 3 cm west. One enemy is near the second.
	r.do("order A1 advance", 4, 3, 3, 1, 3, 4, 3, 3, 5, 6, 1, 1, 1, 2, 6, 1, 1, 1, 2, 6, 4, 1, 1)
	same(t, "places", r.places("A1"), []rules.Place{rules.Lost, rules.Lost, rules.Standing, rules.Standing})
	same(t, "the third", r.unit("A1", 3).At, pt(97, 60))
	r.do("flak D1.2 A1.4", 4, 1)
	same(t, "survivors", r.alive("A1"), 1)
	r.allows("move A1 3:87,60")
}
