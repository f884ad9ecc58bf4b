package battle

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func (g game) menuTexts() (texts []string) {
	for entry := range g.Menu() {
		texts = append(texts, g.Text(entry))
	}
	return texts
}

func TestTheMenuRollsAllDiceBeforeTheMovesThatAreLeft(t *testing.T) {
	g := position(t, "", "rifleman at a20, mg-team at a1, jet", "rifleman at g1")
	if got, want := g.menuTexts(), []string{"2 attack 4", "2 hold"}; !slices.Equal(got, want) {
		t.Fatalf("the menu is %q, want %q", got, want)
	}
	g.play("2 attack 4", 1, 1)
	for _, next := range []string{"3 fly", "1 move", "2 move"} {
		if got := g.menuTexts(); !strings.HasPrefix(got[0], next) {
			t.Fatalf("the menu is %q, want %q", got, next)
		}
		g.play(next[:1] + " hold")
	}
}

func (g game) offers(pattern string) bool {
	return slices.ContainsFunc(g.menuTexts(), regexp.MustCompile("^"+pattern+"$").MatchString)
}

func (g game) wantOffered(patterns ...string) {
	g.t.Helper()
	for _, pattern := range patterns {
		if !g.offers(pattern) {
			g.t.Fatalf("the menu %q lacks %q", g.menuTexts(), pattern)
		}
	}
}

func TestTheMenuDeploysAVehicleWhereItsCrewCanBoard(t *testing.T) {
	for troop, furthest := range map[string]int{"rifleman": 2, "mg-team": 1} {
		g, got := deployment(t, "", []string{"jeep", troop, troop}, []string{"rifleman"}), 0
		g.Menu()
		for _, e := range g.Entries {
			if g.CardOf(e.Action).Name == "Jeep" {
				got = max(got, e.To.Distance(g.Sides[0].Start))
			}
		}
		if got != furthest {
			t.Errorf("a jeep for a %s is offered up to %d squares out, want %d", troop, got, furthest)
		}
	}
}

func TestTheMenuOffersEveryStageOfAnAirlift(t *testing.T) {
	g := deployment(t, "", []string{"transport-plane", "rifleman", "rifleman"}, []string{"rifleman"})
	g.wantOffered("deploy transport-plane")
	g.playAll("deploy transport-plane", "deploy rifleman at r18")
	g.wantOffered("deploy rifleman in 1")
	g.playAll("deploy rifleman in 1", "done")
	if g.offers("deploy rifleman in 1") {
		t.Error("the menu offers to put the last troop aboard, which loses")
	}
	g.playAll("deploy rifleman at a1", "done")
	g.wantOffered(`3 leave [b-d][2-4]`)
	g.play("begin")
	g.wantOffered(`1 fly (a\d+ t(1[6-9]|20)|[p-t]1 [p-t]20)`, "1 hold")
	g.playAll("1 fly a17 t17", "end", "end")
	g.wantOffered(`3 leave [st]1[6-8]`)
	g.playAll("3 leave s16")
	g.playAll("end", "end")
	g.wantOffered("3 enter 1")
}

func TestTheMenuLetsAnotherAircraftDrawTheFire(t *testing.T) {
	g := position(t, "", "jet, transport-plane, rifleman at a20", "mg-team at j10")
	g.wantOffered(`1 fly .* attack 4`, `2 fly \w+ \w+`)
	before := g.figure("flak_worth")
	g.play("2 fly a8 t8", 1, 1)
	if after := g.figure("flak_worth"); before == 0 || after != 0 {
		t.Errorf("the jet expects flak worth %v before the decoy and %v after it", before, after)
	}
}

// The estimate is worst at one hit point, where it underrates the chance that all miss.
func TestAVolleyIsNearTheExactOdds(t *testing.T) {
	g := position(t, "", "jet, rifleman at a1", "mg-team at j10, mg-team at k10, rocketeer at l10")
	jet := &g.State.Units[0]
	o, err := g.Read("1 fly a8 t8")
	if err != nil {
		t.Fatal(err)
	}
	_, flak := g.FlakOn(jet, o)
	for jet.HP = 1; int(jet.HP) <= jet.HitPoints; jet.HP++ {
		if exact := 1 - g.Survival(jet, o.Flight(), 19); math.Abs(float64(flak.Disables(jet))-exact) > 0.15 {
			t.Errorf("with %d hit points the estimate is %.2f, and the odds are %.2f", jet.HP, flak.Disables(jet), exact)
		}
	}
}
