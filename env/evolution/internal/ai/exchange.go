package ai

import (
	"math/bits"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

// An exchange is what a unit in some pose and one foe could do to each other, whoever is to act.
// Most steps leave most exchanges as they were, and search meets the same ones again and again.
type exchange struct {
	// key identifies all that the rest depends on: the game, and the make-up and pose of both units.
	key hash.Sum
	// distance is the inches between their centres.
	distance float32
	// blows is the foe's harm in close combat, if it is in charge reach.
	blows float32
	// seen is the share of the foe that can fire at once, and cover the part of that which meets cover.
	seen, cover float32
	// harm, pins and worth are those of that fire.
	harm, pins, worth float32
	// movedHarm and movedWorth are those of its fire after a move, and likely the chance that one move is enough.
	movedHarm, movedWorth, likely float32
	// out is the unit's own fire.
	out fireEstimate
	// distant is set if the foe must move before it charges, and provokes if it is near enough to react.
	distant, provokes bool
}

// exchanges returns the state's memo of exchanges, whose length is a power of two. Each
// has one place there by its key, and takes it from any other.
func (s *State) exchanges() []exchange {
	const perUnit = 64
	if len(s.Cache.exchanges) < perUnit*len(s.Units) {
		s.Cache.exchanges = make([]exchange, 1<<bits.Len(uint(perUnit*len(s.Units)-1)))
	}
	return s.Cache.exchanges
}

// fillExchange works out an empty exchange. Both units have their summaries.
func (s *State) fillExchange(d *exchange, u, foe *rules.Unit, p *pose) {
	o, f := &s.Cache.summaries[u.ID], &s.Cache.summaries[foe.ID]
	d.distance = feature.Distance(p.at, f.at)
	if d.distance > (max(o.reach+2*table.Inch, f.reach+f.move, 2*f.move) + u.Widest + foe.Widest).Inches() {
		return
	}
	var b, onFoe visibility
	s.estimateVisibility(&b, &onFoe, p, &f.pose, d.distance, o.body, f.body)
	d.out = s.estimateFire(o, f, foe, &onFoe, p.stance)
	move := f.move.Inches()
	if b.gap < 2*move+1 {
		r := f.body.Melee
		each := hitsPerDie(r, o.body.Target, o.body.Kill, failsSave(o.body, 0), o.body.Hits)
		d.blows = o.harm(float32(foe.Alive*r.Count) * each)
		d.distant = b.gap > move
	}
	d.seen = b.sighted * b.within(f.reach)
	if d.seen > 0 {
		in := s.estimateFire(f, o, u, &b, asItStands)
		d.cover, d.provokes = b.covered*d.seen, s.provokes(&b)
		d.harm, d.pins, d.worth = in.harm, in.pins, in.worth(o, rules.ActionsPerTurn)
	}
	if d.seen < 1 {
		// One move seldom gets round what blocks every line.
		d.likely = 0.35 + 0.65*b.sighted
		b.gap, b.sighted = b.gap-move, 1
		in := s.estimateFire(f, o, u, &b, afterMoving)
		d.movedHarm, d.movedWorth = in.harm, in.worth(o, rules.ActionsPerTurn)
	}
}

// danger returns the most that the foe could do to the unit with some actions.
func (d *exchange) danger(o *Summary, actions float32) float32 {
	later := feature.Max(actions-1, 0)
	// A unit has only one leader to lose.
	fire := feature.Min(actions, 1)*d.worth + later*(d.harm+d.pins*o.ActionWorth())
	return feature.Max(feature.Max(d.blows*(actions-feature.Flag(d.distant)), fire), later*d.movedWorth*d.likely)
}
