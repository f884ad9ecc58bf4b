package rules

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

const positionVersion = 2

// The words of a position, in the order of the values or the bits that they stand for.
var (
	stageNames = []string{
		"edge", "objectives", "drops", "markers", "war engines", "fortifications",
		"hiding", "entry points", "arrivals", "orders",
		"movement initiative", "bombardment before", "movement",
		"bombardment after", "shooting", "war engines shooting",
		"assault initiative", "assault moves", "close combats", "firefights", "rally", "captures", "over",
	}
	unitFlagNames = []string{
		"out of command", "immobilised", "fired", "popped up", "stopped",
		"moved", "off road", "turned", "reversed", "loading", "unloading",
		"hosts", "struck", "attacked", "supported",
	}
	detachmentFlagNames = []string{
		"broken", "halved", "has moved before", "must retreat", "ordered", "stalled", "done", "tested", "targeted",
		"on flak", "bombarding", "may watch", "dropping", "landed", "in fight", "reinforced",
	}
	kindNames = append([]string{"none"}, ObjectiveNames...)
	workNames = map[terrain.Traits]string{Fortification: "trench", Razorwire: "wire", Minefield: "minefield"}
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
	Holder   env.Seat    `json:"holder"`
	Favoured env.Seat    `json:"favoured"`
	Cup      [2]int      `json:"cup"`
	Morale   [2]int      `json:"morale"`
	Passed   [2]bool     `json:"passed"`

	Edge       string      `json:"edge"`
	Drawn      string      `json:"drawn_objective"`
	FirstEntry table.Point `json:"first_entry"`
	Entries    int         `json:"entries"`
	Flankers   int         `json:"flankers"`

	Offered   bool   `json:"reveal_offered,omitempty"`
	Trap      string `json:"trap,omitempty"`
	Accounted bool   `json:"defender_seen,omitempty"`
	Exhausted bool   `json:"reserves_exhausted,omitempty"`

	Active    string        `json:"active,omitempty"`
	BlastLeft int           `json:"blast_left,omitempty"`
	Dice      []int         `json:"dice,omitempty"`
	Victims   []string      `json:"victims,omitempty"`
	Sortie    *storedSortie `json:"sortie,omitempty"`
	Splash    *storedSplash `json:"splash,omitempty"`
	Fight     *storedFight  `json:"fight,omitempty"`

	Objectives  []storedObjective  `json:"objectives"`
	Markers     []storedMarker     `json:"markers"`
	Works       []storedWork       `json:"works"`
	Detachments []storedDetachment `json:"detachments"`
}

type storedSortie struct {
	Intercepted bool                    `json:"intercepted"`
	Arrived     bool                    `json:"past_flak"`
	Entries     [MostFlyers]table.Point `json:"entries"`
	Drop        bool                    `json:"drop,omitempty"`
	Unloads     bool                    `json:"unloads,omitempty"`
	FlakOver    bool                    `json:"flak_over,omitempty"`
	// Interceptors lists those in the air, each against the one before.
	Interceptors []string `json:"interceptors,omitempty"`
	Dogfight     bool     `json:"dogfight,omitempty"`
	LastGunner   string   `json:"last_gunner,omitempty"`
}

type storedSplash struct {
	At         table.Point `json:"at"`
	Salvo      int         `json:"salvo"`
	Unmodified int         `json:"unmodified"`
	Next       int         `json:"next"`
	Target     string      `json:"target,omitempty"`
}

type storedFight struct {
	Dice      [2]int   `json:"dice"`
	MayReroll [2]bool  `json:"may_reroll"`
	Decided   bool     `json:"decided"`
	Loser     env.Seat `json:"loser"`
	Hits      [2]int   `json:"hits"`
}

type storedObjective struct {
	Kind     string      `json:"kind"`
	Owner    env.Seat    `json:"owner"`
	At       table.Point `json:"at"`
	Achieved bool        `json:"achieved,omitempty"`
}

type storedMarker struct {
	At        table.Point `json:"at"`
	Blast     int         `json:"blast,omitempty"`
	TrippedBy string      `json:"tripped_by,omitempty"`
	Revealed  bool        `json:"revealed,omitempty"`
	Dummy     bool        `json:"known_dummy,omitempty"`
	Targeted  bool        `json:"targeted,omitempty"`
	Warned    bool        `json:"warned,omitempty"`
}

type storedWork struct {
	Kind    string       `json:"kind"`
	At      table.Point  `json:"at"`
	Bearing table.Angle  `json:"bearing"`
	Length  table.Length `json:"length"`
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
	Place     string       `json:"place"`
	At        table.Point  `json:"at,omitzero"`
	Facing    table.Angle  `json:"facing,omitempty"`
	Moved     table.Length `json:"moved,omitempty"`
	Carrier   string       `json:"carrier,omitempty"`
	Damage    int          `json:"damage_capacity,omitempty"`
	Shields   int          `json:"shields,omitempty"`
	Shelter   int          `json:"shelter,omitempty"`
	Ready     int          `json:"ready,omitempty"`
	Used      WeaponSet    `json:"weapons_used,omitempty"`
	FlakSpent uint8        `json:"flak_spent,omitempty"`
	// MinedBy is the minefields, as indices among the works, that have attacked it in this turn.
	MinedBy []int    `json:"mined_by,omitempty"`
	States  []string `json:"states,omitempty"`
}

func (s *State) Position() (json.RawMessage, error) {
	if s.Erased {
		return nil, errors.New("the Attacker's view lacks the secrets of a position")
	}
	p := position{
		Version: positionVersion, Turn: s.Turn, Stage: stageNames[s.Stage],
		Seat: s.ToPlay, Decision: Questions[s.Ask].Name,
		About: idOf(s.Actor, cond.If(s.Ask.aboutMarker(), MarkerID, s.detachmentID)),
		Mover: s.Mover, First: s.First, Holder: s.Holder, Favoured: s.Favoured,
		Cup: s.Cup, Morale: s.Morale, Passed: s.passed,
		Edge: FrontNames[s.Front], Drawn: kindNames[s.Drawn],
		FirstEntry: s.Anchor, Entries: s.Entries, Flankers: s.flanked,
		Offered: s.Offered, Trap: idOf(s.Trap, MarkerID), Accounted: s.Accounted, Exhausted: s.Exhausted,
		Active: idOf(s.Active, s.detachmentID), BlastLeft: s.blastLeft, Dice: s.Kept.faces(), Victims: s.VictimIDs(),
	}
	if s.Stage == Over {
		p.Result = &s.Outcome
	}
	s.storeUnfinished(&p)
	for _, o := range s.Objectives {
		p.Objectives = append(p.Objectives, storedObjective{kindNames[o.Kind], o.Owner, o.At, o.Achieved})
	}
	for _, m := range s.Markers {
		p.Markers = append(p.Markers,
			storedMarker{m.At, int(m.Blast), idOf(int(m.Tripper), s.UnitID), !m.Up, m.Dummy, m.targeted, m.warned})
	}
	for _, w := range s.Works {
		p.Works = append(p.Works, storedWork{workNames[w.Kind], w.Centre, w.bearing, w.Length})
	}
	for d := range s.Detachments {
		p.Detachments = append(p.Detachments, s.storeDetachment(d))
	}
	return json.Marshal(p)
}

// storeUnfinished adds the sortie, the barrage or the fight that is under way.
func (s *State) storeUnfinished(p *position) {
	if run := &s.Sortie; run.flying || run.dropping {
		p.Sortie = &storedSortie{
			Intercepted: run.intercepted, Arrived: run.arrived, Entries: run.Entries, Drop: run.dropping,
			Unloads: run.unloads, FlakOver: run.pastFlak, Dogfight: run.dogfight,
			LastGunner: idOf(cond.If(run.flying, run.lastGunner, None), s.UnitID),
		}
		for d := run.latest; run.flying && d != s.Active; d = int(s.Detachments[d].quarry) {
			p.Sortie.Interceptors = slices.Insert(p.Sortie.Interceptors, 0, s.Rosters[d].ID)
		}
	}
	if b := &s.splash; b.salvo > 0 {
		p.Splash = &storedSplash{b.at, b.salvo, b.unmodified, b.next, idOf(b.target, s.detachmentID)}
	}
	if f := &s.Fight; f.on {
		p.Fight = &storedFight{f.Dice, f.mayReroll, f.decided, f.loser, f.hits}
	}
}

func (s *State) storeDetachment(d int) storedDetachment {
	det, r := &s.Detachments[d], &s.Rosters[d]
	stored := storedDetachment{
		ID: r.ID, Status: statusNames[det.Status], Order: OrderNames[det.Order],
		Blast: int(det.Blast), HQ: idOf(int(det.HQ), s.UnitID),
		Under:  cond.If(det.HiddenUnder == Unplaced, toBeHidden, idOf(int(det.HiddenUnder), MarkerID)),
		States: wordsOf(det.Flags, detachmentFlagNames),
	}
	for _, u := range s.Units[r.First:r.End] {
		stored.Units = append(stored.Units, storedUnit{
			Place: placeNames[u.Place], At: u.At, Facing: u.Facing,
			Moved: u.Spent, Carrier: idOf(int(u.Carrier), s.UnitID),
			Damage: int(u.Capacity), Shields: int(u.Shields), Shelter: int(u.Shelter),
			Ready: int(u.Ready), Used: u.Used, FlakSpent: u.FlakSpent, States: wordsOf(u.Flags, unitFlagNames),
		})
	}
	for _, m := range s.Mined {
		if s.Owners[m.unit] == d {
			unit := &stored.Units[int(m.unit)-r.First]
			unit.MinedBy = append(unit.MinedBy, int(m.work))
		}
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

// upgrade rewrites a position of version 1 as version 2 has it. That did not say who held the initiative,
// had Flak and a bombardment as orders, and noted only that some minefield had attacked a unit.
func (p *position) upgrade() {
	p.Holder = p.Mover
	if p.Sortie != nil {
		p.Sortie.FlakOver = p.Sortie.Arrived
	}
	var minefields []int
	for i, w := range p.Works {
		if w.Kind == workNames[Minefield] {
			minefields = append(minefields, i)
		}
	}
	for i := range p.Detachments {
		d := &p.Detachments[i]
		switch d.Order {
		case OrderNames[FlakWatch]:
			d.Order, d.States = OrderNames[Overwatch], append(d.States, "on flak")
		case OrderNames[Bombard]:
			d.Order, d.States = OrderNames[Advance], append(d.States, "bombarding")
		}
		for j := range d.Units {
			u := &d.Units[j]
			if at := slices.Index(u.States, "mined"); at >= 0 {
				u.States, u.MinedBy = slices.Delete(u.States, at, at+1), minefields
			}
		}
	}
}
