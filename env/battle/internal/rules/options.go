package rules

import "github.com/sandtable/sandtable/env/kit/sheet"

// The largest roll that a scenario may ask for, and the widest blast.
const (
	mostDice, mostSides = 4, 20
	maxBlastRadius      = 3
)

// Options are the figures of the rules that a scenario may change.
type Options struct {
	sheet.Mark
	// DeploymentPercent is how much of its Speed a unit may deploy from its starting square (B3).
	DeploymentPercent int `json:"deployment_percent" sheet:"min=0,max=100"`
	// AttackRoll decides a hit, and EqualHits whether a total that only equals Defence is one (B6).
	AttackRoll sheet.Dice `json:"attack_roll"`
	EqualHits  bool       `json:"equal_hits"`
	// DamageRoll follows a hit (B7).
	DamageRoll sheet.Dice `json:"damage_roll"`
	// FullCrew is how many troops let a vehicle both move and attack (B8).
	FullCrew int `json:"full_crew" sheet:"min=1,max=10"`
	// FreeAttacks is how many flights a unit may fire at in a turn (B12).
	FreeAttacks int `json:"free_attacks" sheet:"min=0,max=9"`
	// BlastRadius is how far from its target a blast strikes (B13).
	BlastRadius int `json:"blast_radius" sheet:"min=1,max=3"`
}

// DefaultOptions returns the figures of the rulebook.
func DefaultOptions() Options {
	twoD6 := sheet.Dice{Times: 1, Count: 2, Sides: 6}
	return Options{
		DeploymentPercent: 50, AttackRoll: twoD6, DamageRoll: twoD6, FullCrew: 2, FreeAttacks: 1, BlastRadius: 1,
	}
}

func (o *Options) check() error {
	if err := checkRoll(o.Mark, "attack_roll", o.AttackRoll); err != nil {
		return err
	}
	return checkRoll(o.Mark, "damage_roll", o.DamageRoll)
}

func checkRoll(options sheet.Mark, key string, d sheet.Dice) error {
	if d.Times != 1 || d.Bonus != 0 || d.Count > mostDice || d.Sides > mostSides {
		return options.At(key).Errorf(
			"%s: expected the plain sum of 1 to %d dice of up to %d sides, such as 3D6, not %v",
			key, mostDice, mostSides, d)
	}
	return nil
}

// ApplyTo gives an army's cards the figures that follow from the options, or says what is wrong with the army.
func (o *Options) ApplyTo(a *Army) error {
	if err := a.check(); err != nil {
		return err
	}
	rolls := &weaponRolls{attack: newRoll(o.AttackRoll), damage: newRoll(o.DamageRoll), margin: 1}
	if o.EqualHits {
		rolls.margin = 0
	}
	for i := range a.Units {
		c := &a.Units[i]
		c.DeploymentRange = c.Speed * o.DeploymentPercent / 100
		if c.Kind == Vehicle {
			c.CrewNeeded = o.FullCrew
		}
		if c.AirReach > 0 && c.Kind != Flyby {
			c.FreeAttacks = uint8(o.FreeAttacks)
		}
		for k := range c.Weapons {
			w := &c.Weapons[k]
			w.rolls = rolls
			if w.Blast {
				w.BlastRadius = o.BlastRadius
			}
		}
	}
	return nil
}
