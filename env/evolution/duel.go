package evolution

import (
	"math/bits"

	"github.com/sandtable/sandtable/env/internal/floats"
)

// A duel is what a unit in some pose and one foe could do to each other, whoever is to act.
// Most steps leave most duels as they were, and search meets the same ones again and again.
type duel struct {
	// key identifies all that the rest depends on: the battle, and the make-up and pose of both units.
	key hasher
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
	out salvo
	// distant is set if the foe must move before it charges, and provokes if it is near enough to react.
	distant, provokes bool
}

// duels returns the state's memo of duels, whose length is a power of two. Each
// has one place there by its key, and takes it from any other.
func (s *state) duels() []duel {
	const perUnit = 64
	if len(s.survey.duels) < perUnit*len(s.units) {
		s.survey.duels = make([]duel, 1<<bits.Len(uint(perUnit*len(s.units)-1)))
	}
	return s.survey.duels
}

// fillDuel works out an empty duel. Both units have their outlooks.
func (s *state) fillDuel(d *duel, u, foe *unit, p *pose) {
	o, f := &s.survey.outlooks[u.id], &s.survey.outlooks[foe.id]
	d.distance = inches(p.at, f.at)
	if d.distance > (max(o.reach+2*inch, f.reach+f.move, 2*f.move) + u.widest + foe.widest).Inches() {
		return
	}
	var b, onFoe bead
	s.beads(&b, &onFoe, p, &f.pose, d.distance, o.body, f.body)
	d.out = s.salvo(o, f, foe, &onFoe, p.stance)
	move := f.move.Inches()
	if b.gap < 2*move+1 {
		r := f.body.melee
		d.blows = o.harm(float32(foe.alive*r.count) * r.hits(o.body.target, o.body.kill, failsSave(o.body, 0)))
		d.distant = b.gap > move
	}
	if d.seen = b.sighted * b.within(f.reach); d.seen > 0 {
		in := s.salvo(f, o, u, &b, asItStands)
		d.cover, d.provokes = b.covered*d.seen, b.provokes()
		d.harm, d.pins, d.worth = in.harm, in.pins, in.worth(o, actionsPerTurn)
	}
	if d.seen < 1 {
		// One move seldom gets round what blocks every line.
		d.likely = 0.35 + 0.65*b.sighted
		b.gap, b.sighted = b.gap-move, 1
		in := s.salvo(f, o, u, &b, afterMoving)
		d.movedHarm, d.movedWorth = in.harm, in.worth(o, actionsPerTurn)
	}
}

// danger returns the most that the foe could do to the unit with some actions.
func (d *duel) danger(o *outlook, actions float32) float32 {
	later := larger(actions-1, 0)
	// A unit has only one leader to lose.
	fire := smaller(actions, 1)*d.worth + later*(d.harm+d.pins*o.actionWorth())
	return larger(larger(d.blows*(actions-floats.Flag(d.distant)), fire), later*d.movedWorth*d.likely)
}
