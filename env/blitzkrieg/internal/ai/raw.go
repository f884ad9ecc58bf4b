package ai

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/raw"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A rawCard is a unit's figures as its card prints them, and its detachment's state.
type rawCard struct {
	marker     float32 `about:"1 for a hidden set-up marker, which has only blast of the rest."`
	infantry   float32 `about:"1 for infantry."`
	vehicle    float32 `about:"1 for a vehicle."`
	engine     float32 `about:"1 for a war engine."`
	flyer      float32 `about:"1 for a flyer."`
	bunker     float32 `about:"1 for a bunker."`
	points     float32 `about:"Its points."`
	speed      float32 `about:"Its Speed, in cm."`
	reach      float32 `about:"Its longest range, in cm."`
	firepower  float32 `about:"Its Firepower in a firefight."`
	antiTank   float32 `about:"Its Anti-Tank shots."`
	superHeavy float32 `about:"The number of its super-heavy weapons."`
	assault    float32 `about:"Its Assault value."`
	armour     float32 `about:"Its Armour."`
	transport  float32 `about:"The infantry that it can carry."`
	capacity   float32 `about:"The Damage Capacity that it has left."`
	shields    float32 `about:"The shields that it has left."`
	aboard     float32 `about:"1 if it is in a carrier."`
	leader     float32 `about:"1 for its detachment's HQ."`
	blast      float32 `about:"Its detachment's Blast markers."`
	broken     float32 `about:"1 if its detachment is broken."`
	done       float32 `about:"1 if its detachment has acted in this phase."`
	onAssault  float32 `about:"1 on Assault orders."`
	onMarch    float32 `about:"1 on March orders."`
	onWatch    float32 `about:"1 on Overwatch orders."`
}

var workStyles = map[terrain.Traits]string{
	rules.Fortification: "fortification", rules.Razorwire: "razorwire", rules.Minefield: "minefield",
}

var rawForm = raw.Form{
	Card: feature.Names[rawCard](), About: feature.About[rawCard](),
	Terrain: raw.KindNames(rules.TerrainKinds, "razorwire", "minefield", scene.Objective),
	Verbs: []raw.Verb{
		{Name: "pass", About: "Passes, where the decision allows it."},
		{Name: "marker", About: "Puts a hidden set-up marker at the point."},
		{Name: "deploy", About: "Deploys the detachment at the point, with the facing."},
		{Name: "enter", About: "Brings it on at the place on its edge that is nearest to the point."},
		{Name: "advance", About: "Gives it Advance orders."},
		{Name: "assault", About: "Gives it Assault orders."},
		{Name: "march", About: "Gives it March orders."},
		{Name: "overwatch", About: "Gives it Overwatch orders."},
		{Name: "move", About: "Moves it as far as it can go towards the point."},
		{Name: "mount", About: "The same, once its infantry have mounted."},
		{Name: "dismount", About: "The same, after which its infantry dismount."},
		{Name: "hold", About: "Keeps it where it is."},
		{Name: "fly", About: "Flies it from the edge to the point, along the facing."},
		{Name: "shoot", About: "Shoots at the enemy or marker that is nearest to the point."},
		{Name: "charge", About: "Charges the enemy that is nearest to the point."},
		{Name: "close", About: "Closes on the enemy that is nearest to the point, for a firefight."},
		{Name: "reveal", About: "Reveals the marker."},
	},
}

func (s *State) RawForm() *raw.Form { return &rawForm }

// ObserveRaw has a model for each unit, whose Unit is its detachment, and then one for each marker.
func (s *State) ObserveRaw(t *raw.Table) {
	t.Size = scene.At(s.Table.Max)
	t.AddGround(&s.Ground)
	for _, w := range s.Works {
		t.Terrain = append(t.Terrain, scene.Polygon(workStyles[w.Kind], w.Corners[:]...))
	}
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Live() && o.Kind.Held() {
			t.Terrain = append(t.Terrain, scene.Disc(scene.Objective, o.At, s.ObjectiveRange))
		} else if o.Live() {
			t.Terrain = append(t.Terrain, scene.Disc(scene.Objective, o.At, rules.CaptureRadius))
		}
	}
	actor := s.menuActor()
	for u, unit := range s.Units {
		d, base := s.Owners[u], scene.Span(2*s.Cards[u].Radius)
		if unit.Place == rules.Lost || s.Detachments[d].Status >= rules.WipedOut {
			continue
		}
		t.Models = append(t.Models, raw.Model{
			Seat: s.SeatOf(u), Unit: d, Number: u, Acts: d == actor,
			OnTable: unit.Place != rules.Away && unit.Place != rules.Aboard,
			At:      scene.At(unit.At), Facing: float64(unit.Facing), Width: base, Depth: base,
		})
		t.Cards = feature.Append(t.Cards, new(s.rawCardOf(u)))
	}
	for i, m := range s.Markers {
		if base := scene.Span(2 * rules.LargeBase); m.Up {
			t.Models = append(t.Models, raw.Model{
				Seat: rules.Defender, Unit: len(s.Detachments) + i, OnTable: true, At: scene.At(m.At),
				Width: base, Depth: base,
			})
			t.Cards = feature.Append(t.Cards, &rawCard{marker: 1, blast: float32(m.Blast)})
		}
	}
}

// menuActor returns the first detachment that a menu entry is about, or none.
func (s *State) menuActor() int {
	for i := range s.Menu() {
		if operands := rules.Grammars[s.menu[i].Verb].Operands; operands != "" && operands[0] == 'D' {
			return int(s.menu[i].Who)
		}
	}
	return rules.None
}

func (s *State) rawCardOf(u int) rawCard {
	c, unit, det := s.Cards[u], &s.Units[u], &s.Detachments[s.Owners[u]]
	return rawCard{
		infantry: feature.Flag(c.Class == rules.Infantry), vehicle: feature.Flag(c.Class == rules.Vehicle),
		engine: feature.Flag(c.Class == rules.Engine), flyer: feature.Flag(c.Class == rules.Flyer),
		bunker: feature.Flag(c.Class == rules.Bunker), points: float32(c.Points), speed: c.Speed.Inches(),
		reach: c.Reach.Inches(), firepower: float32(c.Firepower), antiTank: s.unitFigures[u].antiTank,
		superHeavy: float32(len(c.Guns)), assault: float32(c.Assault), armour: float32(c.Armour),
		transport: float32(c.Transport), capacity: float32(unit.Capacity), shields: float32(unit.Shields),
		aboard: feature.Flag(unit.Place == rules.Aboard), leader: feature.Flag(int(det.HQ) == u),
		blast: float32(det.Blast), broken: feature.Flag(det.Is(rules.Broken)), done: feature.Flag(det.Is(rules.Done)),
		onAssault: feature.Flag(det.Order == rules.Assault), onMarch: feature.Flag(det.Order == rules.March),
		onWatch: feature.Flag(det.Order == rules.Overwatch),
	}
}

// rawID returns what action text calls a model's detachment or marker.
func (s *State) rawID(m raw.Model) string {
	if m.Unit >= len(s.Detachments) {
		return rules.MarkerID(m.Unit - len(s.Detachments))
	}
	return s.Rosters[m.Unit].ID
}

func (s *State) OrderText(o raw.Order) string {
	id, at := s.rawID(o.Model), s.Table.Clamp(o.At.Table())
	switch o.Verb {
	case "pass":
		return o.Verb
	case "marker":
		return fmt.Sprintf("marker %v", at)
	case "deploy":
		return fmt.Sprintf("deploy %s %v %d", id, at, o.Facing)
	case "enter":
		if o.Model.Unit >= len(s.Detachments) || !s.Detachments[o.Model.Unit].Is(rules.Dropping) {
			at = s.NearestOn(s.Entrance(s.ToPlay), at)
		}
		return fmt.Sprintf("enter %s %v", id, at)
	case "move":
		return fmt.Sprintf("move %s %v", id, at)
	case "mount", "dismount":
		return fmt.Sprintf("move %s %v %s", id, at, o.Verb)
	case "fly":
		return fmt.Sprintf("fly %s %v %v", id, s.EdgeBehind(at, o.Facing.Step(100*rules.Cm)), at)
	case "shoot", "charge", "close":
		return fmt.Sprintf("%s %s %s", o.Verb, id, s.rawID(o.Enemy))
	}
	if slices.Contains(rules.OrderNames, o.Verb) {
		return fmt.Sprintf("order %s %s", id, o.Verb)
	}
	return o.Verb + " " + id
}

// Standings counts victory points (Z11), and the objectives that are controlled, captured or destroyed.
func (s *State) Standings() (all [2]env.Standing) {
	for seat, points := range s.VictoryPoints() {
		all[seat].Points = points
	}
	for u := range s.Rosters[s.Sides[rules.Defender].End-1].End {
		if s.Units[u].Place == rules.Lost {
			all[s.SeatOf(u)].Losses += s.Cards[u].Points
		}
	}
	for i := range s.Objectives {
		switch o := &s.Objectives[i]; {
		case o.Achieved:
			all[rules.Attacker].Objectives++
		case o.Kind.Held() && s.Controller(o) != env.Nobody:
			all[s.Controller(o)].Objectives++
		}
	}
	return all
}
