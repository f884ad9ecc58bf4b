package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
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
}

type objectiveView struct {
	Kind     string `json:"kind"`
	At       point  `json:"at"`
	Achieved bool   `json:"achieved,omitempty"`
}

type markerView struct {
	ID    string `json:"id"`
	At    point  `json:"at"`
	Blast int16  `json:"blast,omitempty"`
	// Hides is shown to the Defender only.
	Hides string `json:"hides,omitempty"`
}

type workView struct {
	Kind    string   `json:"kind"`
	Corners [4]point `json:"corners"`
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
	Units  []unitView `json:"units"`
}

type unitView struct {
	Number  int          `json:"number"`
	Name    string       `json:"name"`
	Place   string       `json:"place"`
	At      *point       `json:"at,omitempty"`
	Facing  *table.Angle `json:"facing,omitempty"`
	Carrier int          `json:"carrier,omitempty"`
	Moved   length       `json:"moved,omitempty"`
	Damage  int8         `json:"damage_capacity,omitempty"`
	Shields int8         `json:"shields,omitempty"`
	Ready   int8         `json:"ready,omitempty"`
	States  []string     `json:"states,omitempty"`
}

func (s *state) View() any {
	v := view{
		Turn: s.turn, Phase: phaseNames[s.stage.phase()], Seat: s.seat, Morale: s.morale, Points: s.victoryPoints(), Cup: s.cup,
		Objectives: []objectiveView{}, Markers: s.viewMarkers(), Works: []workView{}, Dice: s.hand.faces(), Victims: s.victimIDs(),
	}
	if s.seat != env.Nobody {
		v.Decision = questions[s.ask].name
	}
	if s.active != none {
		v.Active = s.rosters[s.active].id
	}
	if s.stage > choosingEdge {
		v.Edge = frontNames[s.front]
	}
	for _, o := range s.objectives {
		if o.kind != forgone {
			v.Objectives = append(v.Objectives, objectiveView{objectiveNames[o.kind-1], o.at, o.achieved})
		}
	}
	for _, w := range s.works {
		v.Works = append(v.Works, workView{workNames[w.kind], w.corners})
	}
	for d := range s.detachments {
		if s.detachments[d].status != absent {
			v.Detachments = append(v.Detachments, s.viewDetachment(d))
		}
	}
	return v
}

func (s *state) viewMarkers() []markerView {
	views := []markerView{}
	for i, m := range s.markers {
		if !m.up {
			continue
		}
		v := markerView{ID: markerID(i), At: m.at, Blast: m.blast}
		if d := s.under(i); d != none {
			v.Hides = s.rosters[d].id
		}
		views = append(views, v)
	}
	return views
}

func (s *state) viewDetachment(d int) detachmentView {
	det, r := &s.detachments[d], &s.rosters[d]
	v := detachmentView{
		ID: r.id, Name: r.name, Status: statusNames[det.status], Blast: det.blast, Broken: det.is(broken), Done: det.is(done),
		Units: []unitView{},
	}
	if det.status == unseen && !s.erased && s.stage >= placingMarkers {
		v.Status = either(det.lair == noLair, statusNames[inReserve], "hidden")
	}
	if det.status == fielded && (r.class == troops || det.order != advance) {
		v.Order = orderNames[det.order]
	}
	if det.hq != none && (r.class == troops || r.class == engine) {
		v.HQ = int(det.hq) - r.first + 1
	}
	for u := r.first; u < r.end; u++ {
		if s.units[u].place != lost {
			v.Units = append(v.Units, s.viewUnit(u, r.first))
		}
	}
	return v
}

func (s *state) viewUnit(u, first int) unitView {
	unit, c := s.units[u], s.cards[u]
	v := unitView{Number: u - first + 1, Name: c.name, Place: placeNames[unit.place], Moved: unit.spent, Shields: unit.shields, Ready: unit.ready}
	if unit.place != away {
		v.At = &unit.at
	}
	if unit.place == aboard {
		v.Carrier = int(unit.carrier) - first + 1
	}
	if c.class == engine || unit.place == flying {
		v.Facing = &unit.facing
	}
	if c.class == engine || c.class == bunker {
		v.Damage = unit.capacity
	}
	for _, state := range []struct {
		name  string
		holds bool
	}{
		{"in cover", unit.place == standing && unit.shelter > 0}, {"out of command", unit.is(outOfCommand)}, {"immobilised", unit.is(immobilised)},
		{"stopped", unit.is(stopped)}, {"fired", unit.is(fired)}, {"popped up", unit.is(poppedUp)},
	} {
		if state.holds {
			v.States = append(v.States, state.name)
		}
	}
	return v
}
