package ai

import (
	"math"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// ramp rises from 0 to 1 as x goes from 0 to width.
func ramp(x, width float32) float32 {
	if x <= 0 {
		return 0
	}
	if x >= width {
		return 1
	}
	return x * (1 / width)
}

// meanOf returns the average of an amount.
func meanOf(a rules.Amount) float32 {
	const meanD6 = 3.5
	if a.Rolled {
		return meanD6 * float32(a.Count)
	}
	return float32(a.Count)
}

// damagePerHit returns the mean damage of a die that has hit.
func damagePerHit(a *rules.Attack) float32 {
	return float32(7-a.DamageNeed()) * (1. / 6) * feature.Max(meanOf(a.Blast), 1)
}

// meanDamage returns an attack's expected damage. It is a little off for halved dice and for Elite units.
func meanDamage(a rules.Attack) float32 {
	dice, hits := meanOf(a.Card.Attacks)*float32(a.Times), float32(7-max(a.ToHit, 2))*(1./6)
	if a.ToHit > 6 {
		dice, hits = feature.Max(dice/2, 1), 1./6
	}
	if a.Card.Elite {
		dice += 1 - hits/dice
	}
	return dice * hits * damagePerHit(&a)
}

const (
	leastStrain, mostStrain = -24, 8
	// damageSteps is how many columns of a routTable make one point of damage.
	damageSteps, heaviest = 4, 24
	columns               = heaviest*damageSteps + 2
)

// A routTable holds the chances that one kind of nerve test routs.
type routTable struct {
	// now is by strain, from that at which no roll routs to that at which all but a double 1 do.
	now [11]float32
	// afterAttack is by the strain before an attack and the attack's mean damage. It counts no test where no
	// damage is done, and unhurt holds the chance of that.
	afterAttack [mostStrain - leastStrain + 1][columns]float32
	unhurt      [columns]float32
}

// plainTest is that of a unit that rolls once, and inspiredTest that of one that must fail twice.
var plainTest, inspiredTest = newRoutTable(1), newRoutTable(2)

func newRoutTable(rolls float64) *routTable {
	t := new(routTable)
	for i, ways := range [...]float64{0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35} {
		t.now[i] = float32(math.Pow(ways/36, rolls))
	}
	for column := range columns {
		mean := float64(column) / damageSteps
		p := math.Exp(-mean)
		t.unhurt[column] = float32(p)
		for damage := 1; damage < 2*heaviest; damage++ {
			p *= mean / float64(damage)
			for row := range t.afterAttack {
				t.afterAttack[row][column] += float32(p) * t.routs(row+leastStrain+damage)
			}
		}
	}
	return t
}

// routs returns the chance that a test at a strain routs.
func (t *routTable) routs(strain int) float32 { return t.now[min(max(strain+3, 0), len(t.now)-1)] }

// routsAfter returns the chance of a rout after an attack of some mean damage.
// If due, the test is taken even when the attack does none.
func (t *routTable) routsAfter(strain int, mean float32, due bool) float32 {
	x := mean * damageSteps
	column := min(int(x), heaviest*damageSteps)
	part := ramp(x-float32(column), 1)
	row := &t.afterAttack[min(max(strain, leastStrain), mostStrain)-leastStrain]
	chance := row[column] + part*(row[column+1]-row[column])
	if due {
		chance += t.routs(strain) * (t.unhurt[column] + part*(t.unhurt[column+1]-t.unhurt[column]))
	}
	return chance
}

// fire returns the mean damage of a volley over a distance, with penalties for moving and for cover.
func fire(from, at *unitEstimate, distance float32, penalties int) float32 {
	reach := from.Card.Reach.Inches()
	if distance > reach || from.Card.Ranged == 0 {
		return 0
	}
	penalties += cond.Int(2*distance > reach) + cond.Int(at.Card.Skirmishers)
	return meanDamage(rules.Volley(from.Card, at.Card, penalties))
}

// clash returns the mean damage of a charge over a distance.
func (s *State) clash(from, at *unitEstimate, distance float32) float32 {
	if distance > 2*from.Card.Speed.Inches() {
		return 0
	}
	return meanDamage(s.Field.Blow(from.Card, at.Card, at.arc(&from.pose), from.rough || at.cover > 0))
}

// yardstick is the target against which a card's attacks are measured.
var yardstick = rules.StandardCard("line", rules.Company)

func (s *State) meleePower(c *rules.Card) float32 {
	if c.Arm == rules.WarEngine {
		return 0
	}
	return meanDamage(s.Field.Blow(c, yardstick, table.Front, false))
}

func firePower(c *rules.Card) float32 {
	if c.Ranged == 0 {
		return 0
	}
	return meanDamage(rules.Volley(c, yardstick, 0))
}

func sideFirePower(side []unitEstimate) (sum float32) {
	for k := range side {
		sum += firePower(side[k].Card)
	}
	return sum
}

// contrast runs from -1 to 1 as one of two figures, neither negative, outweighs the other.
func contrast(one, other float32) float32 { return (one - other) / (one + other + 0.1) }

// A harm is what an attack adds to a unit's troubles, as a loss of worth.
type harm struct {
	rout, waver, wear float32
	// routs is what it adds to the chance of a rout.
	routs float32
}

func (h harm) total() float32 { return h.rout + 0.3*h.waver + h.wear }

// worn returns the share of its worth that a unit has as good as lost, with some
// more damage. Late in the game, damage has less time to tell.
func (f *unitEstimate) worn(more float32) float32 {
	return f.lasting * (0.4*f.battered(more) + 0.3*ramp(float32(f.strain)+more+2, 9))
}

// battered rises from 0 to 1 as a unit's damage, with some more, nears that at which any test routs it.
func (f *unitEstimate) battered(more float32) float32 {
	return ramp(float32(f.Damage)+more, float32(8+f.nerve))
}

// frailty returns the chance that a test routs a unit, after one more point of damage.
func (f *unitEstimate) frailty() float32 { return f.test.routs(f.strain + 1) }

// harm returns what more damage would do to a unit, beyond what is coming to it already.
func (s *State) harm(f *unitEstimate, mean float32, melee bool) harm {
	strain, due := f.strain, melee || f.Is(rules.TestDue)
	if melee {
		strain += f.yell
	}
	mean += f.coming
	routs := f.test.routsAfter(strain, mean, due)
	before, after := f.worn(f.coming), f.worn(mean)
	h := harm{
		rout:  f.worth * (routs - f.routs) * (1 - before),
		wear:  f.worth * (1 - routs) * (after - before),
		routs: routs - f.routs,
	}
	if f.Card.Shambling || f.Is(rules.Wavering) {
		return h
	}
	shaken := plainTest.routsAfter(strain+s.Field.RoutsOn-s.Field.WaversOn, mean, due)
	wavers := shaken - routs
	if f.test == inspiredTest {
		// A first roll that routs may give way to a second that wavers.
		first := plainTest.routsAfter(strain, mean, due)
		wavers = (shaken - first) * (1 + first)
	}
	h.waver = f.worth * (1 - after) * wavers
	return h
}

// volleyHarm returns the harm of a unit's volley. A few dice with Blast mostly do nothing, and now and then much.
func (s *State) volleyHarm(from *rules.Card, at *unitEstimate, mean float32) harm {
	if from.Blast.Count == 0 {
		return s.harm(at, mean, false)
	}
	volley := rules.Volley(from, at.Card, 0)
	blow := feature.Max(mean, damagePerHit(&volley))
	h, lands := s.harm(at, blow, false), mean/blow
	return harm{rout: lands * h.rout, waver: lands * h.waver, wear: lands * h.wear, routs: lands * h.routs}
}

// added returns the worth of more damage on top of some that others would do.
func (s *State) added(f *unitEstimate, others, mean float32, melee bool) float32 {
	sum := s.harm(f, others+mean, melee).total()
	if others > 0 {
		sum -= s.harm(f, others, melee).total()
	}
	return sum
}

// squash runs smoothly from -1 to 1.
func squash(x float32) float32 { return x / feature.Root(1+x*x) }

// amplify brings a worth, which for one volley is a few hundredths, to about the scale of the other features.
func amplify(worth float32) float32 { return 3 * squash(worth*(8./3)) }
