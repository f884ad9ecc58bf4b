package coach

import (
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestEveryRollGoesThroughEachWayOnce(t *testing.T) {
	var dice everyRoll
	dice.begin(18, env.Seed{}.Rand())
	chances := map[int]float64{}
	for more := true; more; more = dice.next() {
		total := dice.Roll(6, "")
		if total == 6 {
			total += dice.Roll(3, "")
		}
		chances[total] += 1 / float64(dice.oneIn)
	}
	if len(chances) != 8 || !near(chances[1], 1.0/6) || !near(chances[7], 1.0/18) || !near(chances[9], 1.0/18) {
		t.Errorf("the chances of a D6 with a D3 on a six are %v", chances)
	}
}

func TestEveryRollGivesUpOnEndlessTies(t *testing.T) {
	var dice everyRoll
	dice.begin(72, env.Seed{}.Rand())
	for a, b := 0, 0; a == b; {
		a, b = dice.Roll(6, ""), dice.Roll(6, "")
	}
	if !dice.tooMany() {
		t.Error("a roll-off is taken to have few outcomes")
	}
}

func TestEvenRollsAreEvenAndFair(t *testing.T) {
	var dice evenRolls
	var pairs [6][5]float64
	const sets, trials = 2000, 12
	rng := env.Seed{}.Rand()
	for range sets {
		var faces [6]int
		dice.begin(trials, rng)
		for more := true; more; more = dice.next() {
			a, b := dice.Roll(6, "")-1, dice.Roll(5, "")-1
			faces[a]++
			pairs[a][b]++
		}
		if faces != [6]int{2, 2, 2, 2, 2, 2} {
			t.Fatalf("twelve trials show the faces %v times", faces)
		}
	}
	// Each pair is expected 800 times, give or take 28 at most.
	for a := range pairs {
		for b, count := range pairs[a] {
			if count < 700 || count > 900 {
				t.Errorf("%d and %d come up %.0f times", a+1, b+1, count)
			}
		}
	}
}
