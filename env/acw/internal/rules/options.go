package rules

import (
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// Options are the figures of the rules that a scenario may change, but for the lengths.
type Options struct {
	Turns int `json:"turns" sheet:"default=8,min=1,max=50"`
	// DrawMargin is the lead that wins, in hundredths of the dearer army's cost (A2).
	DrawMargin int `json:"draw_margin" sheet:"default=5,min=0,max=50"`
	// SightRoll sees a doubtful target (A9).
	SightRoll       int  `json:"sight_roll" sheet:"default=4,min=1,max=6"`
	ChargeStopsFire bool `json:"charge_stops_fire" sheet:"default=true"`
	// FlankAttacks and RearAttacks multiply a charger's At (A13).
	FlankAttacks int `json:"flank_attacks" sheet:"default=2,min=1,max=4"`
	RearAttacks  int `json:"rear_attacks" sheet:"default=3,min=1,max=4"`
	// WaversOn and RoutsOn are the least totals of a nerve test with those results (A15).
	WaversOn int `json:"wavers_on" sheet:"default=8,min=3,max=20"`
	RoutsOn  int `json:"routs_on" sheet:"default=10,min=5,max=20"`
	// RebelYell is the Ne that it takes away (A17).
	RebelYell int `json:"rebel_yell" sheet:"default=1,min=0,max=4"`
	// ReserveRoll brings a reserve on (A19).
	ReserveRoll int `json:"reserve_roll" sheet:"default=5,min=1,max=6"`
}

// UsualRoutsOn is the default of [Options.RoutsOn].
const UsualRoutsOn = 10

// ranges are the lengths of the rules that a scenario may change.
type ranges struct {
	ObjectiveRange sheet.Length `json:"objective_range" sheet:"default=3,min=1,max=12"`
	ReserveGap     sheet.Length `json:"reserve_gap" sheet:"default=6,min=1,max=24"`
	InspiringRange sheet.Length `json:"inspiring_range" sheet:"default=6,min=1,max=24"`
}

// ObjectiveRadius is how near a unit must be to hold or contest an objective (A2).
func (r *ranges) ObjectiveRadius() table.Length { return terrain.Length(r.ObjectiveRange) }

// check holds the options of a file to each other.
func (o *Options) check(file sheet.Mark) error {
	if o.WaversOn <= o.RoutsOn {
		return nil
	}
	at := file.At("routs_on")
	if file.Has("wavers_on") {
		at = file.At("wavers_on")
	}
	return at.Errorf(`"wavers_on" is %d, and may not be above "routs_on", which is %d`, o.WaversOn, o.RoutsOn)
}

func (o *Options) addTo(h *hash.Sum) {
	h.Four(o.Turns, o.DrawMargin, o.SightRoll, hash.Bits(o.ChargeStopsFire))
	h.Four(o.FlankAttacks, o.RearAttacks, o.WaversOn, o.RoutsOn)
	h.Four(o.RebelYell, o.ReserveRoll, 0, 0)
}
