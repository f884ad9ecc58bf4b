package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// view is a position as bots read it.
type view struct {
	Turn        int              `json:"turn"`
	Phase       string           `json:"phase"`
	Seat        env.Seat         `json:"seat"`
	Decision    string           `json:"decision,omitempty"`
	Active      string           `json:"active,omitempty"`
	Edge        string           `json:"edge,omitempty"`
	Morale      [2]int           `json:"morale"`
	Points      [2]int           `json:"victory_points"`
	Cup         [2]int           `json:"cup"`
	Objectives  []objectiveView  `json:"objectives"`
	Markers     []markerView     `json:"markers"`
	Works       []workView       `json:"works"`
	Detachments []detachmentView `json:"detachments"`
	// Dice wait to be dealt to Victims.
	Dice    []int    `json:"dice,omitempty"`
	Victims []string `json:"victims,omitempty"`
	// Gunner is the flyer that is to attack, and CombatDice each seat's die in the combat that is being fought.
	Gunner     string `json:"gunner,omitempty"`
	CombatDice []int  `json:"combat_dice,omitempty"`
}

type objectiveView struct {
	Kind     string      `json:"kind"`
	At       table.Point `json:"at"`
	Achieved bool        `json:"achieved,omitempty"`
}

type markerView struct {
	ID    string      `json:"id"`
	At    table.Point `json:"at"`
	Blast int16       `json:"blast,omitempty"`
	// Hides is shown to the Defender only.
	Hides string `json:"hides,omitempty"`
}

type workView struct {
	Kind    string         `json:"kind"`
	Corners [4]table.Point `json:"corners"`
}

type detachmentView struct {
	ID     string     `json:"id"`
	Name   string     `json:"name"`
	Status string     `json:"status"`
	Order  string     `json:"order,omitempty"`
	Blast  int16      `json:"blast,omitempty"`
	Broken bool       `json:"broken,omitempty"`
	Done   bool       `json:"done,omitempty"`
	HQ     int        `json:"hq,omitempty"`
	States []string   `json:"states,omitempty"`
	Units  []unitView `json:"units"`
}

type unitView struct {
	Number  int          `json:"number"`
	Name    string       `json:"name"`
	Place   string       `json:"place"`
	At      *table.Point `json:"at,omitempty"`
	Facing  *table.Angle `json:"facing,omitempty"`
	Carrier int          `json:"carrier,omitempty"`
	// Aboard names the carrier, if it is another detachment's.
	Aboard    string       `json:"aboard,omitempty"`
	FlakSpent uint8        `json:"flak_spent,omitempty"`
	Moved     table.Length `json:"moved,omitempty"`
	Damage    int8         `json:"damage_capacity,omitempty"`
	Shields   int8         `json:"shields,omitempty"`
	Ready     int8         `json:"ready,omitempty"`
	States    []string     `json:"states,omitempty"`
}

func (s *State) View() any {
	v := view{
		Turn: s.Turn, Phase: PhaseNames[s.Stage.Phase()], Seat: s.ToPlay,
		Morale: s.Morale, Points: s.VictoryPoints(), Cup: s.Cup,
		Objectives: []objectiveView{}, Markers: s.viewMarkers(),
		Works: []workView{}, Dice: s.Kept.faces(), Victims: s.VictimIDs(),
	}
	if s.ToPlay != env.Nobody {
		v.Decision = Questions[s.Ask].Name
	}
	if s.Active != None {
		v.Active = s.Rosters[s.Active].ID
	}
	if s.Ask == AskGunnery {
		v.Gunner = s.UnitID(s.Gunner())
	}
	if s.Fight.on {
		v.CombatDice = slices.Clone(s.Fight.Dice[:])
	}
	if s.Stage > ChoosingEdge {
		v.Edge = FrontNames[s.Front]
	}
	for _, o := range s.Objectives {
		if o.Kind != Forgone {
			v.Objectives = append(v.Objectives, objectiveView{ObjectiveNames[o.Kind-1], o.At, o.Achieved})
		}
	}
	for _, w := range s.Works {
		v.Works = append(v.Works, workView{workNames[w.Kind], w.Corners})
	}
	for d := range s.Detachments {
		if s.Detachments[d].Status != Absent {
			v.Detachments = append(v.Detachments, s.viewDetachment(d))
		}
	}
	return v
}

func (s *State) viewMarkers() []markerView {
	views := []markerView{}
	for i, m := range s.Markers {
		if !m.Up {
			continue
		}
		v := markerView{ID: MarkerID(i), At: m.At, Blast: m.Blast}
		if d := s.Under(i); d != None {
			v.Hides = s.Rosters[d].ID
		}
		views = append(views, v)
	}
	return views
}

func (s *State) viewDetachment(d int) detachmentView {
	det, r := &s.Detachments[d], &s.Rosters[d]
	v := detachmentView{
		ID: r.ID, Name: r.Name, Status: statusNames[det.Status],
		Blast: det.Blast, Broken: det.Is(Broken), Done: det.Is(Done),
		States: wordsOf(det.Flags&(Ordered|OnFlak|Bombarding|Dropping|Landed|inFight), detachmentFlagNames),
		Units:  []unitView{},
	}
	if det.Status == Unseen && !s.Erased && s.Stage >= PlacingMarkers {
		v.Status = cond.If(det.HiddenUnder == NoMarker, statusNames[InReserve], "hidden")
	}
	if det.Status == Fielded && (r.Class == Troops || det.Stance() != Advance) {
		v.Order = OrderNames[det.Stance()]
	}
	if det.HQ != None && (r.Class == Troops || r.Class == Engine) {
		v.HQ = int(det.HQ) - r.First + 1
	}
	for u := r.First; u < r.End; u++ {
		if s.Units[u].Place != Lost {
			v.Units = append(v.Units, s.viewUnit(u, r.First))
		}
	}
	return v
}

func (s *State) viewUnit(u, first int) unitView {
	unit, c := s.Units[u], s.Cards[u]
	v := unitView{
		Number: u - first + 1, Name: c.Name, Place: placeNames[unit.Place], Moved: unit.Spent,
		Shields: unit.Shields, Ready: unit.Ready, FlakSpent: unit.FlakSpent,
	}
	if unit.Place != Away {
		v.At = &unit.At
	}
	if s.isGuest(u) || unit.Place == Away && unit.Carrier != None {
		v.Aboard = s.UnitID(int(unit.Carrier))
	} else if unit.Place == Aboard {
		v.Carrier = int(unit.Carrier) - first + 1
	}
	if c.Class == Engine || unit.Place == Flying {
		v.Facing = &unit.Facing
	}
	if c.Class == Engine || c.Class == Bunker {
		v.Damage = unit.Capacity
	}
	for _, state := range []struct {
		name  string
		holds bool
	}{
		{"in cover", unit.Place == Standing && unit.Shelter > 0},
		{"out of command", unit.Is(OutOfCommand)}, {"immobilised", unit.Is(Immobilised)},
		{"stopped", unit.Is(stopped)}, {"fired", unit.Is(fired)}, {"popped up", unit.Is(poppedUp)},
		{"struck", unit.Is(struck)},
	} {
		if state.holds {
			v.States = append(v.States, state.name)
		}
	}
	return v
}
