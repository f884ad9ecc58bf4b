package battle

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// stream returns all that Red is sent, up to Blue's second deployment.
func stream(t *testing.T, bluePurchases ...string) string {
	t.Helper()
	c, err := loadText(testScenario("j10"))
	if err != nil {
		t.Fatal(err)
	}
	r := env.NewReferee(env.Game{Rules: New(nil), Scenario: c}, env.Seed{}.Deal(0), env.Options{Recording: true})
	for _, action := range append(bluePurchases, "done") {
		if err := r.Play(action); err != nil {
			t.Fatal(err)
		}
	}
	var sent []any
	for deployed := false; err == nil; {
		s := r.View(r.Seat()).(*state)
		switch {
		case r.Seat() == 1:
			var obs env.Observation
			s.Observe(&obs)
			sent = append(sent, r.News(1), s.View(), s.Hash(), obs, s.MenuTerms(nil), s.EvaluationTerms(nil), env.Try(s, "2 attack 1"))
			err = r.Step(0)
		case s.Phase != rules.Deploying:
			err = r.Step(0)
		case deployed:
			text, _ := json.Marshal(sent)
			return string(text)
		default:
			deployed, err = true, r.Play(fmt.Sprint("deploy rifleman at ", s.Sides[0].Start))
		}
	}
	t.Fatal(err)
	return ""
}

func TestStreamDoesNotDependOnUndeployedPurchases(t *testing.T) {
	few, many := stream(t, "buy rifleman", "buy tank"), stream(t, "buy jet", "buy jeep", "buy mg-team", "buy rifleman", "buy rifleman")
	if few != many || len(few) < 1000 {
		t.Errorf("Red is sent\n%s\nand\n%s", few, many)
	}
}

func TestSampledPurchasesArePlausibleAndVaried(t *testing.T) {
	g := deployment(t, "", []string{"tank", "rifleman"}, []string{"rifleman"})
	g.play("deploy tank at c3")
	g.Hide(1)
	const samples = 200
	seen, spent, crewed, rng := map[[rules.MaxCards]uint8]bool{}, 0, 0, env.Seed{}.Rand()
	for range samples {
		world := g.Copy(nil).(*state)
		world.Sample(rng)
		if seen[world.Sides[0].Reserve] = true; world.Money(0) < 50 {
			spent++
		}
		if world.CrewShortage(0) <= 0 {
			crewed++
		}
	}
	if len(seen) < samples/4 || spent < samples*3/4 || crewed < samples*2/3 {
		t.Errorf("of %d samples, %d differ, %d spend their money and %d crew their vehicles", samples, len(seen), spent, crewed)
	}
}
