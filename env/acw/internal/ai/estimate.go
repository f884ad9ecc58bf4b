package ai

import (
	"math"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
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

// meanDamage returns an attack's expected damage, but for the rounding of halved dice.
func meanDamage(a rules.Attack) float32 {
	dice := float32(a.Card.Attacks * a.Times)
	if a.Card.Rolled {
		dice *= 3.5
	}
	hits := float32(7 - rules.Natural(a.ToHit))
	if a.ToHit > 6 {
		hits = 0.5
	}
	return dice * hits * float32(7-rules.Natural(a.ToDamage)) * (1. / 36)
}

const (
	leastStrain, mostStrain = -24, 8
	// damageSteps is how many columns of routTable make one point of damage.
	damageSteps, heaviest = 4, 24
)

// routTable holds the chance that a test routs, by the strain before an attack
// and the attack's mean damage. It counts no test where no damage is done.
// unhurt holds the chance of that.
var routTable, unhurt = func() (routs [mostStrain - leastStrain +
	1][heaviest*damageSteps + 2]float32, unhurt [heaviest*damageSteps + 2]float32) {
	for column := range unhurt {
		mean := float64(column) / damageSteps
		p := math.Exp(-mean)
		unhurt[column] = float32(p)
		for damage := 1; damage < 2*heaviest; damage++ {
			p *= mean / float64(damage)
			for row := range routs {
				routs[row][column] += float32(p) * routChance(row+leastStrain+damage)
			}
		}
	}
	return routs, unhurt
}()

// routChance returns the chance that a test at a strain routs.
func routChance(strain int) float32 {
	return [...]float32{0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35}[min(max(strain+3, 0), 10)] * (1. / 36)
}

// routAfter returns the chance of a rout after an attack of some mean damage.
// If due, the test is taken even when the attack does none.
func routAfter(strain int, mean float32, due bool) float32 {
	x := mean * damageSteps
	column := min(int(x), heaviest*damageSteps)
	part := ramp(x-float32(column), 1)
	row := &routTable[min(max(strain, leastStrain), mostStrain)-leastStrain]
	chance := row[column] + part*(row[column+1]-row[column])
	if due {
		chance += routChance(strain) * (unhurt[column] + part*(unhurt[column+1]-unhurt[column]))
	}
	return chance
}

// fire returns the mean damage of a volley over a distance, with a penalty for moving.
func fire(from, at *unitEstimate, distance float32, moved int) float32 {
	reach := from.Card.Reach.Inches()
	if distance > reach || from.Card.Ranged == 0 {
		return 0
	}
	penalties := moved + at.cover
	if 2*distance > reach {
		penalties++
	}
	return meanDamage(rules.Volley(from.Card, at.Card, penalties))
}

// clash returns the mean damage of a charge over a distance.
func clash(from, at *unitEstimate, distance float32) float32 {
	if distance > 2*from.Card.Speed.Inches() {
		return 0
	}
	return meanDamage(rules.Blow(from.Card, at.Card, at.arc(&from.pose), from.rough || at.cover > 0))
}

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
	return f.lasting * (0.4*ramp(float32(f.Damage)+more,
		float32(8+f.Card.Nerve)) + 0.3*ramp(float32(f.strain)+more+2, 9))
}

// harm returns what more damage would do to a unit, beyond what is coming to it already.
func (s *State) harm(f *unitEstimate, mean float32, melee bool) harm {
	strain, due := f.strain, melee || f.Is(rules.TestDue)
	if melee {
		strain = s.meleeStrain(f)
	}
	routs := routAfter(strain, f.coming+mean, due)
	before, after := f.worn(f.coming), f.worn(f.coming+mean)
	h := harm{rout: f.worth * (routs - f.routs) * (1 - before), wear: f.worth *
		(1 - routs) * (after - before), routs: routs - f.routs}
	if !f.Card.Undead() && !f.Is(rules.Wavering) {
		h.waver = f.worth * (1 - after) * (routAfter(strain+rules.RoutAt-rules.WaverAt, f.coming+mean, due) - routs)
	}
	return h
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
