package evolution

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/ai"
)

func TestWhatIsRememberedChangesNoObservation(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	dice := env.RandomDice(rng)
	var warm env.State
	var got, want env.Observation
	for n, scenario := range everyScenario(t) {
		warm = scenario.Draw(rng).Start().Copy(warm)
		for step := 0; warm.Seat() != env.Nobody && step < 250; step++ {
			cold := warm.Copy(nil).(*state)
			cold.Entries, cold.Cache = nil, ai.Cache{}
			warm.Observe(&got)
			cold.Observe(&want)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("scenario %d, step %d: the observation depends on what came before", n, step)
			}
			warm.Step(rng.IntN(warm.Menu()), dice, nil)
		}
	}
}
