package evolution

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
)

func oddsOf(p *position, action string) map[string]float64 {
	odds := map[string]float64{}
	for _, o := range p.Odds(action) {
		odds[o.Label] = o.Value
	}
	return odds
}

func about(t *testing.T, what string, got, want, slack float64) {
	t.Helper()
	if math.Abs(got-want) > slack {
		t.Errorf("%s: got %.4f, want %.4f", what, got, want)
	}
}

func TestOddsAreExact(t *testing.T) {
	// A 6 kills, and a 4 or 5 does unless it is saved on a 5 or 6.
	const one = 1.0/6 + 2.0/6*4/6
	odds := oddsOf(arrange(t, "", "20,10 21,10", "20,30"), "shoot 1 at 20,30")
	about(t, "kills", odds["expected kills"], 1-(1-one)*(1-one), 1e-12)
	about(t, "suppression", odds["chance to suppress"], 35.0/36, 1e-12)
	about(t, "a charge", oddsOf(arrange(t, "", "20,26", "20,30"), "charge 1 at 3")["expected kills"], one, 1e-12)
}

func TestOddsMatchPlay(t *testing.T) {
	const action, games = "shoot 1 at 20,30", 10000
	for firers, remark := range map[string]string{
		"gunner@20,10 21,10 22,10 23,10":                                        "",
		"gunner@20,10 21,10 gunner@22,10 23,10 gunner@24,10 25,10 hunter@19,10": " (sampled)",
	} {
		p := arrange(t, "terrain: {kind: wall, at: [18, 29.4], size: [3, 0.2]}", firers+"|24,27", "20,30 18,30 22,31")
		dice, kills, friends, suppressed := env.RandomDice(rand.New(rand.NewPCG(1, 1))), 0, 0, 0
		var copied env.State
		for range games {
			copied = p.Copy(copied)
			s, log := copied.(*state), new(env.Log)
			if err := s.Play(action, dice, log); err != nil {
				t.Fatal(err)
			}
			if s.Phase == rules.Placing {
				s.Step(0, dice, log)
			}
			kills, friends = kills+3-s.State.Units[3].Alive, friends+1-s.State.Units[1].Alive
			for _, e := range log.Events {
				suppressed += cond.Int(strings.HasPrefix(e.Text, "unit 4 is suppressed"))
			}
		}
		odds := oddsOf(p, action)
		about(t, "kills", odds["expected kills"+remark], float64(kills)/games, 0.03)
		about(t, "friends", odds["expected friendly losses"+remark], float64(friends)/games, 0.02)
		about(t, "suppression", odds["chance to suppress"+remark], float64(suppressed)/games, 0.02)
	}
}
