package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A groundRow is what the set-up has made of the table. Without it a value could not tell
// those choices apart, and training, which leans on the value, would never reward them.
type groundRow struct {
	trenches      float32 `about:"The root of the metres of trench, for the Defender, and negated for the Attacker."`
	wire          float32 `about:"The same for razorwire."`
	minefields    float32 `about:"Half the number of minefields, signed likewise."`
	frontWidth    float32 `about:"The length of the halfway line, over 120 cm, less 1."`
	approachWay   float32 `about:"The objectives' mean distance from the Attacker's edge over 60 cm, less 1, signed likewise."`
	markerShelter float32 `about:"The mean Armour that the ground under the markers gives infantry, signed likewise."`
}

func (s *State) groundRow() (row groundRow) {
	if s.Ask == rules.AskEdge {
		return row
	}
	for i := range s.Works {
		switch w := &s.Works[i]; w.Kind {
		case rules.Fortification:
			row.trenches += w.Length.Inches() / 100
		case rules.Razorwire:
			row.wire += w.Length.Inches() / 100
		default:
			row.minefields += 0.5
		}
	}
	for _, goal := range s.goals {
		row.approachWay += (s.Depth(goal).Inches()/60 - 1) / float32(len(s.goals))
	}
	for i := range s.Markers {
		if m := &s.Markers[i]; m.Up {
			row.markerShelter += float32(rules.ShelterOf(s.GroundAt(m.At)))
		}
	}
	line, defends := s.Halfway(), s.favours(rules.Defender)
	return groundRow{
		trenches: defends * feature.Root(row.trenches), wire: defends * feature.Root(row.wire),
		minefields: defends * row.minefields, frontWidth: feature.Distance(line.A, line.B)/120 - 1,
		approachWay: defends * row.approachWay, markerShelter: defends * row.markerShelter / float32(max(s.MarkersUp(), 1)),
	}
}
