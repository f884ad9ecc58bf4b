package picture

import (
	"slices"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// Caution says what an order exposes its unit to, and whether it is wasted.
func (s *State) Caution(action string) (c scene.Caution) {
	o, err := s.Read(action)
	switch {
	case err != nil:
	case s.Phase == rules.Buying:
		s.warnOfForce(&c, o)
	case o.Verb == rules.EndTurn || o.Verb == rules.Hold:
		var idle []string
		for i := range s.Units {
			u := &s.Units[i]
			if u.Side() == s.ToPlay && u.Place == rules.OnMap && (o.Verb == rules.EndTurn || u.ID == o.Unit) {
				if _, hasShot := s.AnyAttack(u); hasShot {
					idle = append(idle, u.Label())
				}
			}
		}
		c.Warn(len(idle) > 0, "%s can still attack.", scene.Listed(idle))
	case (o.Verb == rules.Act || o.Verb == rules.Leave) && o.To != rules.Nowhere:
		s.expose(&c, o.Unit, o.To)
	}
	return c
}

// warnOfForce is for an action that ends a side's buying, after which no purchase can be taken back.
func (s *State) warnOfForce(c *scene.Caution, o rules.Action) {
	after := new(rules.State)
	after.CopyFrom(s.State)
	if o.Verb == rules.Buy {
		after.Resolve(o, nil, nil)
	}
	seat, more := s.ToPlay, false
	for i := range s.Armies[seat].Units {
		more = more || after.CheckPurchase(&s.Armies[seat].Units[i]) == nil
	}
	switch {
	case o.Verb == rules.Buy && more:
		return
	case !after.Stands(seat):
		c.Warn(true, "You have no infantry or helicopter, so you would lose at once.")
	case o.Verb == rules.Buy:
		c.Warn(true, "This is the last that you can buy. It completes your force, which cannot then be changed.")
	default:
		c.Warn(more, "You can buy more with the %d that you have left. Money that is not spent is lost.", s.Money(seat))
	}
	short := after.CrewShortage(seat)
	c.Warn(short > 0, "Your vehicles are %s short of full crews.", phrase.Count(short, "troop"))
}

// expose lists the enemies that could attack a unit on a square in their next turn.
func (s *State) expose(c *scene.Caution, id rules.UnitID, at rules.Square) {
	after := new(rules.State)
	after.CopyFrom(s.State)
	u := &after.Units[id]
	u.Place, u.At = rules.OnMap, at
	var now, moving, flying []string
	for i := range after.Units {
		enemy := &after.Units[i]
		strikesFrom := func(q rules.Square) bool {
			return slices.ContainsFunc(enemy.Weapons, func(w rules.Weapon) bool {
				return w.Harms(u.Card) && after.CanStrike(enemy, q, &w, u)
			})
		}
		switch {
		case enemy.Seat == u.Seat:
		case enemy.Place == rules.Circling && strikesFrom(at):
			flying = append(flying, enemy.Label())
		case enemy.Place != rules.OnMap || !enemy.CanAttack():
		case strikesFrom(enemy.At):
			now = append(now, enemy.Label())
			c.Shapes = append(c.Shapes, scene.Line(scene.Threat, CentreOf(enemy.At), CentreOf(at)).Of(enemy.Side()))
		case enemy.Crew() == rules.FullCrew:
			if reach := after.Destinations(enemy); slices.ContainsFunc(slices.Collect(reach.Squares()), strikesFrom) {
				moving = append(moving, enemy.Label())
			}
		}
	}
	c.Expose("Under fire from", now)
	c.Expose("Within a move and a shot of", moving)
	c.Expose("Open to a flight by", flying)
	if len(c.Threats) == 0 {
		c.Threats = []string{"No enemy on the map can attack this square next turn"}
	}
}
