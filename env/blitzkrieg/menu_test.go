package blitzkrieg

import (
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/ai"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

func (r *rig) menuTexts() (texts []string) {
	for entry := range r.Menu() {
		texts = append(texts, r.Text(entry))
	}
	return texts
}

// entry returns the first on the menu that starts with a text.
func (r *rig) entry(start string) int {
	r.t.Helper()
	entry := slices.IndexFunc(r.menuTexts(), func(text string) bool { return strings.HasPrefix(text, start) })
	if entry < 0 {
		r.t.Fatalf("%q is not among %q", start, r.menuTexts())
	}
	return entry
}

func (r *rig) terms(start string) *ai.Row {
	return &feature.Rows[ai.Row](r.MenuTerms(nil))[r.entry(start)]
}

func (r *rig) objective(kind rules.ObjectiveKind, x, y float64) *rig {
	r.Objectives = append(r.Objectives, rules.Objective{At: pt(x, y), Kind: kind})
	return r
}

func TestADetachmentIsOfferedItsOrdersAndThenItsMoves(t *testing.T) {
	r := skirmish(t, "", list(rifles, rifles), rifles).file("A1", 10, 10).file("A2", 10, 50).in(rules.Moving, rules.Attacker)
	same(t, "orders", r.menuTexts(), []string{"order A1 advance", "order A1 assault", "order A1 march", "order A1 overwatch"})
	r.do("order A1 march")
	r.entry("move A1 40,15")
	r.do("hold A1")
	r.entry("order A2 march")
}

func TestAnAgentCannotDigForEver(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).conceal("", 100, 60).in(rules.Fortifying, rules.Defender)
	for r.Menu() > 1 {
		r.do(r.Text(1))
	}
	same(t, "a trench, wire and one piece more", len(r.Works), 3)
	r.allows("trench 150,20 0 20")
}

func TestACrowdedEntryLosesNobody(t *testing.T) {
	const many = 12
	r := newRig(t, "points: 2000", list(slices.Repeat([]string{company}, many)...), rifles)
	for d := range many {
		r.Detachments[d].Status = rules.Due
		r.Enter(&rules.Action{Who: int16(d)})
		r.FinishMove(d)
		same(t, "units that came on", r.alive(r.Rosters[d].ID), 9)
	}
}

func TestTheMenuLeavesOutWhatCannotWork(t *testing.T) {
	r := skirmish(t, "", rifles, list(rifles, rifles, rifles)).file("A1", 20, 20).file("D1", 40, 20).conceal("", 40, 40).conceal("D2", 90, 90)
	same(t, "shots, with too little Firepower for the marker", r.in(rules.Shooting, rules.Attacker).menuTexts(), []string{"pass", "shoot A1 D1"})
	r.det("A1").Blast = 4
	same(t, "shots, with no Firepower left", r.in(rules.Shooting, rules.Attacker).menuTexts(), []string{"pass"})
	r.Offered = true
	same(t, "reveals", r.in(rules.Rallying, rules.Attacker).menuTexts(), []string{"pass", "reveal M2"})
	r.Markers[1].Up = false
	same(t, "reveals, with only a dummy left", r.in(rules.Rallying, rules.Attacker).menuTexts(), []string{"pass", "reveal M1"})
}

func TestCarriersMayDashForTheLastObjective(t *testing.T) {
	r := skirmish(t, "", motor, rifles).file("A1", 60, 56).objective(rules.TakeAndHold, 95, 60)
	r.Turn = r.Turns
	r.orders("A1", rules.Advance).in(rules.Moving, rules.Attacker)
	same(t, "the win", r.terms("move A1 86,60").WinsOnPoints, 0.5)
	same(t, "the first reason", r.Reasons(r.entry("move A1 86,60"))[0], "takes the Take & Hold")
}

func TestAnAssaultIsWeighedByItsFightAndTakenBack(t *testing.T) {
	r := skirmish(t, "", guards, rifles).file("A1", 20, 20).file("D1", 35, 20).orders("A1", rules.Assault).in(rules.Assaulting, rules.Attacker)
	before, odds := r.Hash(), r.terms("charge A1 D1").FightOdds
	same(t, "the hash", r.Hash(), before)
	same(t, "the first reason", r.Reasons(r.entry("charge"))[0], "91% to win the close combat")
	r.do("charge A1 D1")
	same(t, "the odds", odds, 2*ai.Winning[r.in(rules.CloseCombats, rules.Attacker).CombatEdge(0)+7]-1)
}

func TestTheChanceToHalveIsBinomial(t *testing.T) {
	r := skirmish(t, "", tanks, tanks).file("A1", 20, 20).file("D1", 50, 20).in(rules.Shooting, rules.Attacker)
	// Six dice need two sixes: 1 - (5/6)^6 - (5/6)^5.
	same(t, "reasons", r.Reasons(r.entry("shoot"))[0], "about 26% to halve it, for 4 morale")
}
