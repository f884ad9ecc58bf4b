package ai

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/raw"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A rawCard is the figures of a unit, or of a card on the deciding seat's price list.
type rawCard struct {
	listed    float32 `about:"1 for a card on the own price list, which buy and deploy name."`
	inReserve float32 `about:"The copies of that card that are bought and not deployed."`
	infantry  float32 `about:"1 for infantry."`
	vehicle   float32 `about:"1 for a vehicle."`
	hovering  float32 `about:"1 for a hovering aircraft."`
	flyby     float32 `about:"1 for a flyby aircraft."`
	cost      float32 `about:"Its cost."`
	hitPoints float32 `about:"Its hit points."`
	defence   float32 `about:"Its Defence."`
	speed     float32 `about:"Its Speed."`
	seats     float32 `about:"The troops that it can carry."`
	reach1    float32 `about:"The reach of its first weapon."`
	power1    float32 `about:"That weapon's Power."`
	antiAir1  float32 `about:"1 if that weapon can attack aircraft."`
	blast1    float32 `about:"The radius of that weapon's blast."`
	reach2    float32 `about:"The reach of its second weapon."`
	power2    float32 `about:"That weapon's Power."`
	antiAir2  float32 `about:"1 if that weapon can attack aircraft."`
	blast2    float32 `about:"The radius of that weapon's blast."`
	left      float32 `about:"The hit points that a unit has left."`
	aboard    float32 `about:"1 if it is in a carrier."`
	riders    float32 `about:"The troops that it carries."`
	canMove   float32 `about:"1 for an own unit that can still move this turn."`
	canAttack float32 `about:"1 for an own unit that can still attack this turn."`
}

const obstacle, ownStart, enemyStart = "obstacle", "own_start", "enemy_start"

var rawForm = raw.Form{
	Card: feature.Names[rawCard](), About: feature.About[rawCard](),
	Terrain: []string{obstacle, ownStart, enemyStart},
	Verbs: []raw.Verb{
		{Name: "buy", About: "Buys the card."},
		{Name: "done", About: "Ends the buying, or the deployment."},
		{Name: "deploy", About: "Deploys the card on the point's square, or a flyby aircraft off the map."},
		{Name: "enter", About: "Puts the card or troop aboard the friend that is nearest to the point."},
		{Name: "leave", About: "Has the troop leave its carrier for the point's square."},
		{Name: "move", About: "Moves the unit to the point's square."},
		{Name: "attack", About: "Attacks the enemy that is nearest to the point, with the first weapon."},
		{Name: "attack2", About: "The same, with the second weapon."},
		{Name: "fly", About: "Flies over the point along the facing's row or column, and attacks any enemy there."},
		{Name: "hold", About: "Gives up what the unit has left this turn."},
		{Name: "end", About: "Ends the turn."},
	},
}

func (s *State) RawForm() *raw.Form { return &rawForm }

func middleOf(q rules.Square) scene.Point { return scene.Point{float64(q.X) + 0.5, float64(q.Y) + 0.5} }

// ObserveRaw lists the units, and then the own cards. A card's Number is 1 more than its index, and a unit's is 0.
func (s *State) ObserveRaw(t *raw.Table) {
	t.Size = scene.Point{float64(s.Width), float64(s.Height)}
	obstacles := scene.Squares(obstacle)
	for q := range s.Obstacles.Squares() {
		obstacles.Points = append(obstacles.Points, middleOf(q))
	}
	t.Terrain = append(t.Terrain, obstacles)
	for i, style := range []string{ownStart, enemyStart} {
		if start := s.Sides[s.ToPlay^env.Seat(i)].Start; start != rules.Nowhere {
			t.Terrain = append(t.Terrain, scene.Squares(style, middleOf(start)))
		}
	}
	s.Menu()
	first, last := s.Entries[0], s.Entries[len(s.Entries)-1]
	for i := range s.Units {
		u := &s.Units[i]
		if u.Place == rules.Disabled {
			continue
		}
		t.Models = append(t.Models, raw.Model{
			Seat: u.Side(), Unit: i, Acts: last.Verb >= rules.Act && last.Unit == u.ID,
			OnTable: u.Place == rules.OnMap, At: middleOf(u.At), Width: 1, Depth: 1,
		})
		c, ready := rawCardOf(u.Card), u.Side() == s.ToPlay && isActive(u)
		c.left, c.aboard, c.riders = float32(u.HP), feature.Flag(u.Place == rules.Aboard), float32(u.Riders)
		c.canMove, c.canAttack = feature.Flag(ready && u.CanMove()), feature.Flag(ready && u.CanAttack())
		t.Cards = feature.Append(t.Cards, &c)
	}
	for i := range s.Armies[s.ToPlay].Units {
		c := rawCardOf(&s.Armies[s.ToPlay].Units[i])
		c.listed, c.inReserve = 1, float32(s.Sides[s.ToPlay].Reserve[i])
		if s.Phase == rules.Buying || c.inReserve > 0 {
			t.Cards = feature.Append(t.Cards, &c)
			t.Models = append(t.Models, raw.Model{
				Seat: s.ToPlay, Unit: len(s.Units) + i, Number: i + 1, Width: 1, Depth: 1,
				Acts: first.Verb == rules.Deploy && int(first.Card) == i,
			})
		}
	}
}

func rawCardOf(c *rules.Card) rawCard {
	row := rawCard{
		infantry: feature.Flag(c.Kind == rules.Infantry), vehicle: feature.Flag(c.Kind == rules.Vehicle),
		hovering: feature.Flag(c.Kind == rules.Hovering), flyby: feature.Flag(c.Kind == rules.Flyby),
		cost: float32(c.Cost), hitPoints: float32(c.HitPoints), defence: float32(c.Defence),
		speed: float32(c.Speed), seats: float32(c.Seats),
	}
	row.reach1, row.power1, row.antiAir1, row.blast1 = weaponFigures(c, 0)
	row.reach2, row.power2, row.antiAir2, row.blast2 = weaponFigures(c, 1)
	return row
}

func weaponFigures(c *rules.Card, weapon int) (reach, power, antiAir, blast float32) {
	if weapon >= len(c.Weapons) {
		return 0, 0, 0, 0
	}
	w := &c.Weapons[weapon]
	return float32(w.Reach), float32(w.Power), feature.Flag(w.AntiAir), float32(w.BlastRadius)
}

func (s *State) OrderText(o raw.Order) string {
	q := rules.Square{X: int8(min(int(o.At[0]), s.Width-1)), Y: int8(min(int(o.At[1]), s.Height-1))}
	unit := o.Model.Unit + 1
	switch {
	case o.Verb == "done" || o.Verb == "end":
		return o.Verb
	case o.Model.Number > 0:
		return cardOrder(o, &s.Armies[s.ToPlay].Units[o.Model.Number-1], q)
	case o.Verb == "enter":
		return fmt.Sprintf("%d enter %d", unit, o.Friend.Unit+1)
	case o.Verb == "move" || o.Verb == "leave":
		return fmt.Sprintf("%d %s %v", unit, o.Verb, q)
	case o.Verb == "attack":
		return fmt.Sprintf("%d attack %d", unit, o.Enemy.Unit+1)
	case o.Verb == "attack2" && len(s.Units[o.Model.Unit].Weapons) > 1:
		return fmt.Sprintf("%d attack %d with %s", unit, o.Enemy.Unit+1, rules.Slug(s.Units[o.Model.Unit].Weapons[1].Name))
	case o.Verb == "fly":
		return s.flightOrder(o, q)
	}
	return fmt.Sprintf("%d %s", unit, o.Verb)
}

func cardOrder(o raw.Order, c *rules.Card, q rules.Square) string {
	switch name := rules.Slug(c.Name); {
	case o.Verb == "enter":
		return fmt.Sprintf("deploy %s in %d", name, o.Friend.Unit+1)
	case o.Verb == "deploy" && c.Kind != rules.Flyby:
		return fmt.Sprintf("deploy %s at %v", name, q)
	default:
		return o.Verb + " " + name
	}
}

func (s *State) flightOrder(o raw.Order, over rules.Square) string {
	// The quarters are east, north, west and south.
	quarter, line := (o.Facing+45).Normal()/90, int(over.Y)
	if quarter%2 == 1 {
		line = s.Height + int(over.X)
	}
	ends := s.rowOrColumn(line)
	text := fmt.Sprintf("%d fly %v %v", o.Model.Unit+1, ends[quarter/2], ends[1-quarter/2])
	if o.Enemy.Seat != o.Model.Seat && o.Enemy.At == middleOf(over) {
		text += fmt.Sprintf(" attack %d", o.Enemy.Unit+1)
	}
	return text
}

// Standings counts the cost that is disabled. What survives, which decides B14, is secret while a reserve is.
func (s *State) Standings() (all [2]env.Standing) {
	for i := range s.Units {
		if u := &s.Units[i]; u.Place == rules.Disabled {
			all[u.Side()].Losses += u.Cost
			all[u.Side().Other()].Points += u.Cost
		}
	}
	return all
}
