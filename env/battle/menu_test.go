package battle

import (
	"math"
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

// The estimate is worst at one hit point, where it underrates the chance that all miss.
func TestAVolleyIsNearTheExactOdds(t *testing.T) {
	g := position(t, "", "jet, rifleman at a1", "mg-team at j10, mg-team at k10, rocketeer at l10")
	jet := &g.units[0]
	o, err := g.read("1 fly a8 t8")
	if err != nil {
		t.Fatal(err)
	}
	_, flak := g.flakOn(jet, o)
	for jet.hp = 1; int(jet.hp) <= jet.HitPoints; jet.hp++ {
		if exact := 1 - g.survival(jet, o.flight(), 19); math.Abs(float64(flak.disables(jet))-exact) > 0.15 {
			t.Errorf("with %d hit points the estimate is %.2f, and the odds are %.2f", jet.hp, flak.disables(jet), exact)
		}
	}
}
