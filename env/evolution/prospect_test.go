package evolution

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/ai"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	southSquad = "20,9 18,10 19.1,10 20.2,10 21.3,10 gunner@22.4,10"
	northSquad = "20,31 18,30 19.1,30 20.2,30 21.3,30 22.4,30"
)

// offered returns the prospects of the menu's entries with a verb.
func (p *position) offered(v rules.Verb) []ai.Estimate {
	return slices.DeleteFunc(slices.Clone(p.EstimateMenu()), func(e ai.Estimate) bool { return e.Verb != v })
}

func TestForeseenShotsAreNearTheExactOdds(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	dice := env.RandomDice(rng)
	var shots, kills, leaders float64
	for _, scenario := range everyScenario(t) {
		s := scenario.Draw(rng).Start().(*state)
		for n := 0; s.Phase != rules.Over && n < 12; {
			entry := rng.IntN(s.Menu())
			if a, p := s.Entries[entry], s.EstimateMenu()[entry]; a.Verb == rules.DoShoot {
				foe := &s.State.Units[a.Target.Unit]
				odds := s.Odds(s.Text(entry))
				kills += math.Abs(float64(p.Kills)*float64(s.Living[foe.Side]-s.BreakAt[foe.Side]) - odds[2].Value)
				leaders += math.Abs(float64(p.Leader/(rules.ActionsPerTurn*s.Summary(foe).ActionWorth())) - odds[3].Value)
				shots, n = shots+1, n+1
			}
			s.Step(entry, dice, nil)
		}
	}
	equal(t, "enough shots", shots > 80, true)
	about(t, "the mean error in kills", kills/shots, 0, 0.1)
	about(t, "the mean error in leaders killed", leaders/shots, 0, 0.05)
}

func TestTheMenuHasAZoneForTheLeaderAlone(t *testing.T) {
	p := arrange(t, "", southSquad, northSquad)
	var chances []float64
	for entry := range p.Menu() {
		if p.Entries[entry].Verb == rules.DoShoot {
			chances = append(chances, p.Odds(p.Text(entry))[3].Value)
		}
	}
	equal(t, "a zone on the whole unit", slices.Min(chances) < 0.3, true)
	equal(t, "a zone on the leader", slices.Max(chances) > 0.85, true)
}

func TestTheMenuDropsAttacksThatCannotSucceed(t *testing.T) {
	const on = "options: {unshakeable: true}"
	equal(t, "shots that only suppress", len(arrange(t, "", "20,25", "fort@20,30").offered(rules.DoShoot)), 1)
	front, rear := arrange(t, on, "20,25", "fort@20,30"), arrange(t, on, "20,35", "fort@20,30")
	equal(t, "attacks on the front", len(front.offered(rules.DoShoot))+len(front.offered(rules.DoCharge)), 0)
	equal(t, "attacks on the rear", len(rear.offered(rules.DoShoot))+len(rear.offered(rules.DoCharge)), 2)
	front.play("shoot 1 at 20,30", 6)
}

func TestTheCountIsForeseen(t *testing.T) {
	p := arrange(t, "turns: 1\nobjectives: [[20, 21]]", "20,10 21,10", "60,30").play("activate 1")
	for entry, e := range p.EstimateMenu() {
		if a := p.Entries[entry]; a.Verb == rules.DoMove && a.End.Y < 10*table.Inch && e.Gain.Odds > 0 {
			t.Errorf("%s gives up the only objective, but gains %.2f", p.Text(entry), e.Gain.Odds)
		}
	}
	equal(t, "the best move gains", ai.BestOffer(p.EstimateMenu()).Odds > 0.1, true)
}

func TestWaitingDiceCountInTheOverview(t *testing.T) {
	p := arrange(t, "", southSquad, "20,30 21.1,30 22.2,30")
	equal(t, "before the roll", p.Overview().Pending, ai.Attack{})
	p.play("shoot 1 at 21,30", 6, 4, 4, 4, 4, 1, 1).asks(rules.Placing, 0)
	equal(t, "harm and suppression wait", p.Overview().Pending.Harm > 0 && p.Overview().Pending.Denied > 0, true)
}
