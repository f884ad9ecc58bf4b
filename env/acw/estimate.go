package acw

// Estimates are quick and rough: one sight line for eight, and Poisson damage
// for binomial. They make features and terms, and decide no rule.

import (
	"math"

	"github.com/sandtable/sandtable/env/internal/floats"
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

// mean returns an attack's expected damage, but for the rounding of halved dice.
func (a attack) mean() float32 {
	dice := float32(a.card.attacks * a.times)
	if a.card.rolled {
		dice *= 3.5
	}
	hits := float32(7 - natural(a.toHit))
	if a.toHit > 6 {
		hits = 0.5
	}
	return dice * hits * float32(7-natural(a.toDamage)) * (1. / 36)
}

const (
	leastStrain, mostStrain = -24, 8
	// damageSteps is how many columns of routTable make one point of damage.
	damageSteps, heaviest = 4, 24
)

// routTable holds the chance that a test routs, by the strain before an attack
// and the attack's mean damage. It counts no test where no damage is done.
// unhurt holds the chance of that.
var routTable, unhurt = func() (routs [mostStrain - leastStrain + 1][heaviest*damageSteps + 2]float32, unhurt [heaviest*damageSteps + 2]float32) {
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
func fire(from, at *figure, distance float32, moved int) float32 {
	reach := from.card.reach.Inches()
	if distance > reach || from.card.ranged == 0 {
		return 0
	}
	penalties := moved + at.cover
	if 2*distance > reach {
		penalties++
	}
	return volley(from.card, at.card, penalties).mean()
}

// clash returns the mean damage of a charge over a distance.
func clash(from, at *figure, distance float32) float32 {
	if distance > 2*from.card.speed.Inches() {
		return 0
	}
	return blow(from.card, at.card, at.arc(&from.pose), from.rough || at.cover > 0).mean()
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
func (f *figure) worn(more float32) float32 {
	return f.lasting * (0.4*ramp(float32(f.damage)+more, float32(8+f.card.nerve)) + 0.3*ramp(float32(f.strain)+more+2, 9))
}

// harm returns what more damage would do to a unit, beyond what is coming to it already.
func (s *state) harm(f *figure, mean float32, melee bool) harm {
	strain, due := f.strain, melee || f.is(shaken)
	if melee {
		strain = s.meleeStrain(f)
	}
	routs := routAfter(strain, f.coming+mean, due)
	before, after := f.worn(f.coming), f.worn(f.coming+mean)
	h := harm{rout: f.worth * (routs - f.doom) * (1 - before), wear: f.worth * (1 - routs) * (after - before), routs: routs - f.doom}
	if !f.card.undead() && !f.is(wavering) {
		h.waver = f.worth * (1 - after) * (routAfter(strain+routAt-waverAt, f.coming+mean, due) - routs)
	}
	return h
}

// added returns the worth of more damage on top of some that others would do.
func (s *state) added(f *figure, others, mean float32, melee bool) float32 {
	sum := s.harm(f, others+mean, melee).total()
	if others > 0 {
		sum -= s.harm(f, others, melee).total()
	}
	return sum
}

// squash runs smoothly from -1 to 1.
func squash(x float32) float32 { return x / floats.Root(1+x*x) }

// loud brings a worth, which for one volley is a few hundredths, to about the scale of the other features.
func loud(worth float32) float32 { return 3 * squash(worth*(8./3)) }
