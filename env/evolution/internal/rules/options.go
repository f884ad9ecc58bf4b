package rules

import (
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// options are the rules that a scenario may change.
type options struct {
	// FireZone is its radius (E7).
	FireZone sheet.Length `json:"fire_zone" sheet:"min=1,max=24"`
	// Obscuring is the bonus to Target of E8, and Cover that to Target and Kill of E9.
	Obscuring int `json:"obscured" sheet:"min=0,max=10"`
	Cover     int `json:"cover" sheet:"min=0,max=10"`
	// Unshakeable lets the trait of that name work (E14).
	Unshakeable bool `json:"unshakeable"`
	// Push is how far a close combat parts two models (E16).
	Push sheet.Length `json:"push_back" sheet:"min=0.5,max=12"`
	// Reaction is how near an enemy's action provokes a unit (E17).
	Reaction sheet.Length `json:"reaction_range" sheet:"min=0,max=60"`
	// Coherence is the command distance of E20, and CoherenceBase that to which W1 adds the army's modifier.
	Coherence     sheet.Length `json:"command_range" sheet:"min=2,max=24"`
	CoherenceBase sheet.Length `json:"command_base" sheet:"min=2,max=24"`
	// BreakPoint is the percentage of its models at which an army is shattered (E21).
	BreakPoint int `json:"break_point" sheet:"min=0,max=75"`
	// Holding is how near a base must be to count for an objective (E23).
	Holding sheet.Length `json:"objective_range" sheet:"min=1,max=24"`
	// Road is what a move that is all on roads adds to Move.
	Road sheet.Length `json:"road" sheet:"min=0,max=12"`

	// VariableCommand is W1, Alternating is W2, W3 and W5, Command is W4, and the last two are W6.
	VariableCommand   bool `json:"command_distance"`
	Alternating       bool `json:"alternating"`
	Command           bool `json:"command_rule"`
	DoubleSuppression bool `json:"double_suppression"`
	Strict            bool `json:"strict"`
}

// defaultOptions are the figures of the texts, with the switches of World at War on or off.
func defaultOptions(atWar bool) options {
	return options{
		FireZone: 6 * sheet.Inch, Obscuring: 1, Cover: 2, Push: 2 * sheet.Inch, Reaction: 10 * sheet.Inch,
		Coherence: 6 * sheet.Inch, CoherenceBase: 4 * sheet.Inch, BreakPoint: 25, Holding: 4 * sheet.Inch,
		Road:            2 * sheet.Inch,
		VariableCommand: atWar, Alternating: atWar, Command: atWar, DoubleSuppression: atWar,
	}
}

// distances are the options' lengths as the table measures them.
type distances struct {
	ZoneRadius, pushBack, ReactionRange, ObjectiveRange, RoadBonus table.Length
}

func (o *options) distances() distances {
	return distances{
		ZoneRadius: terrain.Length(o.FireZone), pushBack: terrain.Length(o.Push),
		ReactionRange: terrain.Length(o.Reaction), ObjectiveRange: terrain.Length(o.Holding),
		RoadBonus: terrain.Length(o.Road),
	}
}

// commandDistance is how near its leader a model of an army must stay (E20, W1).
func (o *options) commandDistance(a *army) table.Length {
	if o.VariableCommand {
		return terrain.Length(o.CoherenceBase) + table.Length(a.Initiative)*inch
	}
	return terrain.Length(o.Coherence)
}

func (o *options) warnings() (warnings []string) {
	if o.VariableCommand && !o.DoubleSuppression {
		warnings = append(warnings,
			"command_distance is on without double_suppression, so units can spread out too far to be suppressed (W1)")
	}
	if o.Command && !o.Alternating {
		warnings = append(warnings, "command_rule does nothing without alternating (W4)")
	}
	if o.Strict && !o.DoubleSuppression {
		warnings = append(warnings, "strict does nothing without double_suppression (W6)")
	}
	return warnings
}
