package rules

import (
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// optionKeys is the main figures of the rules as a scenario may change them.
type optionKeys struct {
	NoMansLand     measure `json:"no_mans_land" sheet:"min=0,max=40"`
	EntrySpread    measure `json:"entry_spread" sheet:"min=0,max=240"`
	CommandRadius  measure `json:"command_radius" sheet:"min=15,max=120"`
	SnapFireRange  measure `json:"snap_fire_range" sheet:"min=5,max=20"`
	FirefightRange measure `json:"firefight_range" sheet:"min=10,max=25"`
	ObjectiveRange measure `json:"objective_range" sheet:"min=5,max=30"`
	RevealRange    measure `json:"reveal_range" sheet:"min=10,max=30"`
	RetreatMove    measure `json:"retreat_move" sheet:"min=10,max=60"`
	OverwatchMove  measure `json:"overwatch_move" sheet:"min=0,max=15"`
	MarchMoves     int     `json:"march_moves" sheet:"min=1,max=4"`
	// StartsOn is the roll with which one of the Defender's detachments starts the game (Z6).
	StartsOn           sheet.Need `json:"starts_on" sheet:"min=2,max=6"`
	PointsPerMorale    int        `json:"points_per_morale" sheet:"min=20,max=200"`
	PointsPerObjective int        `json:"points_per_objective" sheet:"min=200,max=50000"`
	PointsPerCleanse   int        `json:"points_per_cleanse" sheet:"min=200,max=50000"`
	// Edges is the kinds from which the Defender picks the Attacker's edge (Z2). None is all.
	Edges []string `json:"edges,omitempty" sheet:"max=3,oneof=long|short|corner"`
}

// rulebookOptions is the default of each.
var rulebookOptions = optionKeys{
	NoMansLand: measure(20 * Cm), EntrySpread: measure(15 * Cm), CommandRadius: measure(30 * Cm),
	SnapFireRange: measure(10 * Cm), FirefightRange: measure(15 * Cm), ObjectiveRange: measure(15 * Cm),
	RevealRange: measure(15 * Cm), RetreatMove: measure(20 * Cm), OverwatchMove: measure(5 * Cm),
	MarchMoves: 3, StartsOn: 6, PointsPerMorale: 50, PointsPerObjective: 500, PointsPerCleanse: 1000,
}

// Options is those figures as the rules use them.
type Options struct {
	// NoMansLand is the strip by the Attacker's edge (Z2), and EntrySpread how near entry points lie to the first (Z9).
	NoMansLand, EntrySpread  table.Length
	CommandRadius, SnapRange table.Length
	// FirefightRange is also that of support in a close combat, and at which a retreat is cut off (C6).
	FirefightRange, ObjectiveRange, RevealRange table.Length
	RetreatMove, OverwatchMove                  table.Length
	MarchMoves, StartsOn, PointsPerMorale       int
	edges                                       []string
}

func (k *optionKeys) options() Options {
	return Options{
		NoMansLand: table.Length(k.NoMansLand), EntrySpread: table.Length(k.EntrySpread),
		CommandRadius: table.Length(k.CommandRadius), SnapRange: table.Length(k.SnapFireRange),
		FirefightRange: table.Length(k.FirefightRange), ObjectiveRange: table.Length(k.ObjectiveRange),
		RevealRange: table.Length(k.RevealRange), RetreatMove: table.Length(k.RetreatMove),
		OverwatchMove: table.Length(k.OverwatchMove), MarchMoves: k.MarchMoves, StartsOn: int(k.StartsOn),
		PointsPerMorale: k.PointsPerMorale, edges: k.Edges,
	}
}
