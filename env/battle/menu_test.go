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
