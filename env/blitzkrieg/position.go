package blitzkrieg

// The stored form of a position. Its fields and words are kept for good.

import (
	"encoding/json"
	"errors"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

const positionVersion = 1

// The words of a position, in the order of the values or the bits that they stand for.
var (
	stageNames = []string{
		"edge", "objectives", "markers", "war engines", "fortifications", "hiding", "entry points", "arrivals", "orders",
		"movement initiative", "bombardment before", "movement", "bombardment after", "shooting", "war engines shooting",
		"assault initiative", "assault moves", "close combats", "firefights", "rally", "captures", "over",
	}
	unitFlagNames = []string{
		"out of command", "immobilised", "fired", "mined", "popped up", "stopped", "moved", "off road", "turned", "reversed", "loading", "unloading",
	}
	detachmentFlagNames = []string{"broken", "halved", "has moved before", "must retreat", "ordered", "stalled", "done", "tested", "targeted"}
	kindNames           = append([]string{"none"}, objectiveNames...)
	workNames           = map[ground]string{fortification: "trench", razorwire: "wire", minefield: "minefield"}
)

// toBeHidden is the marker of a detachment that has yet to be given one.
const toBeHidden = "to be chosen"

// A position is all of a state that changes. Lengths are centimetres, and pairs are by seat.
type position struct {
	Version int    `json:"version"`
	Turn    int    `json:"turn"`
	Stage   string `json:"stage"`
	// Seat has the Decision, which may be About a detachment or a marker.
	Seat     env.Seat    `json:"seat"`
	Decision string      `json:"decision"`
	About    string      `json:"about,omitempty"`
	Result   *env.Result `json:"result,omitempty"`
	Mover    env.Seat    `json:"mover"`
	First    env.Seat    `json:"first"`
	Favoured env.Seat    `json:"favoured"`
	Cup      [2]int      `json:"cup"`
	Morale   [2]int      `json:"morale"`
	Passed   [2]bool     `json:"passed"`

	Edge       string      `json:"edge"`
	Drawn      string      `json:"drawn_objective"`
	FirstEntry scene.Point `json:"first_entry"`
	Entries    int         `json:"entries"`
	Flankers   int         `json:"flankers"`

	Offered   bool   `json:"reveal_offered,omitempty"`
	Trap      string `json:"trap,omitempty"`
	Accounted bool   `json:"defender_seen,omitempty"`
	Exhausted bool   `json:"reserves_exhausted,omitempty"`

	Active  string        `json:"active,omitempty"`
	Muffled int           `json:"blast_left,omitempty"`
	Dice    []int         `json:"dice,omitempty"`
	Victims []string      `json:"victims,omitempty"`
	Sortie  *storedSortie `json:"sortie,omitempty"`

	Objectives  []storedObjective  `json:"objectives"`
	Markers     []storedMarker     `json:"markers"`
	Works       []storedWork       `json:"works"`
	Detachments []storedDetachment `json:"detachments"`
}

type storedSortie struct {
	Intercepted bool                    `json:"intercepted"`
	Arrived     bool                    `json:"past_flak"`
	Entries     [mostFlyers]scene.Point `json:"entries"`
}

type storedObjective struct {
	Kind     string      `json:"kind"`
	Owner    env.Seat    `json:"owner"`
	At       scene.Point `json:"at"`
	Achieved bool        `json:"achieved,omitempty"`
}

type storedMarker struct {
	At        scene.Point `json:"at"`
	Blast     int         `json:"blast,omitempty"`
	TrippedBy string      `json:"tripped_by,omitempty"`
	Revealed  bool        `json:"revealed,omitempty"`
	Dummy     bool        `json:"known_dummy,omitempty"`
	Targeted  bool        `json:"targeted,omitempty"`
	Warned    bool        `json:"warned,omitempty"`
}

type storedWork struct {
	Kind    string      `json:"kind"`
	At      scene.Point `json:"at"`
	Bearing table.Angle `json:"bearing"`
	Length  float64     `json:"length"`
}

type storedDetachment struct {
	ID     string       `json:"id"`
	Status string       `json:"status"`
	Order  string       `json:"order"`
	Blast  int          `json:"blast,omitempty"`
	HQ     string       `json:"hq,omitempty"`
	Under  string       `json:"under,omitempty"`
	States []string     `json:"states,omitempty"`
	Units  []storedUnit `json:"units"`
}

type storedUnit struct {
	Place   string      `json:"place"`
	At      scene.Point `json:"at,omitzero"`
	Facing  table.Angle `json:"facing,omitempty"`
	Moved   float64     `json:"moved,omitempty"`
	Carrier string      `json:"carrier,omitempty"`
	Damage  int         `json:"damage_capacity,omitempty"`
	Shields int         `json:"shields,omitempty"`
	Shelter int         `json:"shelter,omitempty"`
	Ready   int         `json:"ready,omitempty"`
	States  []string    `json:"states,omitempty"`
}

func (s *state) Position() (json.RawMessage, error) {
	if s.erased {
		return nil, errors.New("the Attacker's view lacks the secrets of a position")
	}
	p := position{
		Version: positionVersion, Turn: s.turn, Stage: stageNames[s.stage], Seat: s.seat, Decision: questions[s.ask].name,
		About: idOf(s.actor, either(s.ask.aboutMarker(), markerID, s.detachmentID)),
		Mover: s.mover, First: s.first, Favoured: s.favoured, Cup: s.cup, Morale: s.morale, Passed: s.passed,
		Edge: frontNames[s.front], Drawn: kindNames[s.drawn], FirstEntry: scene.At(s.anchor), Entries: s.entries, Flankers: s.flanked,
		Offered: s.offered, Trap: idOf(s.trap, markerID), Accounted: s.accounted, Exhausted: s.exhausted,
		Active: idOf(s.active, s.detachmentID), Muffled: s.muffled, Dice: s.hand.faces(), Victims: s.victimIDs(),
	}
	if s.stage == over {
		p.Result = &s.result
	}
	if s.sortie.flying {
		p.Sortie = &storedSortie{Intercepted: s.sortie.intercepted, Arrived: s.sortie.arrived}
		for i, at := range s.sortie.entries {
			p.Sortie.Entries[i] = scene.At(at)
		}
	}
	for _, o := range s.objectives {
		p.Objectives = append(p.Objectives, storedObjective{kindNames[o.kind], o.owner, scene.At(o.at), o.achieved})
	}
	for _, m := range s.markers {
		p.Markers = append(p.Markers, storedMarker{scene.At(m.at), int(m.blast), idOf(int(m.tripper), s.unitID), !m.up, m.dummy, m.targeted, m.warned})
	}
	for _, w := range s.works {
		p.Works = append(p.Works, storedWork{workNames[w.kind], scene.At(w.centre), w.bearing, scene.Span(w.length)})
	}
	for d := range s.detachments {
		p.Detachments = append(p.Detachments, s.storeDetachment(d))
	}
	return json.Marshal(p)
}

func (s *state) storeDetachment(d int) storedDetachment {
	det, r := &s.detachments[d], &s.rosters[d]
	stored := storedDetachment{
		ID: r.id, Status: statusNames[det.status], Order: orderNames[det.order], Blast: int(det.blast), HQ: idOf(int(det.hq), s.unitID),
		Under: either(det.lair == unplaced, toBeHidden, idOf(int(det.lair), markerID)), States: wordsOf(det.flags, detachmentFlagNames),
	}
	for _, u := range s.units[r.first:r.end] {
		stored.Units = append(stored.Units, storedUnit{
			Place: placeNames[u.place], At: scene.At(u.at), Facing: u.facing, Moved: scene.Span(u.spent), Carrier: idOf(int(u.carrier), s.unitID),
			Damage: int(u.capacity), Shields: int(u.shields), Shelter: int(u.shelter), Ready: int(u.ready), States: wordsOf(u.flags, unitFlagNames),
		})
	}
	return stored
}

// idOf names a unit, a detachment or a marker, and gives "" for none.
func idOf(index int, name func(int) string) string {
	if index < 0 {
		return ""
	}
	return name(index)
}

func wordsOf[T ~uint16](flags T, names []string) (words []string) {
	for i, name := range names {
		if flags>>i&1 != 0 {
			words = append(words, name)
		}
	}
	return words
}
