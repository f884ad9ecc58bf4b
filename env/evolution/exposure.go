package evolution

import "github.com/sandtable/sandtable/env/internal/table"

// A salvo is an estimate of one Shoot action.
type salvo struct {
	// harm is on the scale of features, and pins is the actions that suppression costs, from 0 to 2.
	harm, pins float32
	// leader is the chance to kill the leader with a zone for that alone.
	leader float32
}

// A stance says which of a unit's weapons count as set up (E6).
type stance uint8

const (
	asItStands stance = iota
	afterMoving
	afterReady
)

// A bead is how a target appears to those who fire at it.
type bead struct {
	gap      length
	seen     sight
	weakness int
}

// salvo estimates one unit's fire at another.
func (s *state) salvo(from, at *outlook, target *unit, b bead, firing stance) salvo {
	if b.gap > from.reach {
		return salvo{}
	}
	kind := bit(at.body.armoured)
	hits, counted, double := s.gunfire(from.guns[kind][:from.gunCount[kind]], at.body, b, firing)
	if counted == 0 {
		// The weapons for the other kind of target may reach further.
		hits, counted, double = s.gunfire(from.guns[1-kind][:from.gunCount[1-kind]], at.body, b, firing)
	}
	out := salvo{harm: at.harm(hits), pins: s.expectedPins(target, counted, double)}
	// A zone for the leader alone has its centre behind the unit, which cover mostly hides.
	if target.leader >= 0 && target.alive > 2 && b.seen < covered {
		hits = clamp(hits, 0, 2)
		out.leader = 0.9 * hits * (1 - hits/4)
	}
	return out
}

// gunfire returns the Hits that some guns take from a card, their dice as
// suppression counts them, and whether any counts double.
func (s *state) gunfire(guns []gun, body *card, b bead, firing stance) (hits, counted float32, double bool) {
	toHit, toKill := s.cardScores(body, b.seen)
	for i := range guns {
		g := &guns[i]
		r := g.dice
		if firing == afterReady || g.ready > 0 && firing == asItStands {
			r = g.readyDice
		} else if g.needsReady {
			continue
		}
		if b.gap <= g.reach {
			n, twice := g.models*float32(r.count)*g.pace(), g.double && s.DoubleSuppression
			hits += n * r.hits(toHit-b.weakness, toKill-b.weakness, failsSave(body, g.piercing))
			counted, double = counted+n+n*flag(twice), double || twice
		}
	}
	return hits, counted, double
}

// worth returns the better of a salvo's two uses, on a unit that has some actions still to lose.
func (v salvo) worth(at *outlook, actions float32) float32 {
	each := at.actionWorth()
	denied := clamp(v.pins, 0, actions) * each
	return denied + larger(v.harm, v.leader*(at.perHit+actions*each-denied))
}

// expectedPins estimates the actions that a unit would lose to some counted dice before they are rolled (E14, W6).
func (s *state) expectedPins(u *unit, counted float32, double bool) float32 {
	if s.armoured(u) || counted < float32(u.alive) {
		return 0
	}
	// A straight line stands in for the chance that enough dice are not 1s.
	enough := func(need float32) float32 { return clamp(0.5+(counted*(5.0/6)-need+0.4)*0.35, 0, 1) }
	pins := enough(float32(u.alive))
	if double && s.Strict {
		return pins + enough(2*float32(u.alive))
	}
	return pins + pins*flag(double)
}

// An exposure is what a unit could do and suffer at one place.
type exposure struct {
	// fire and pins are its best shot: the harm, and the worth of the actions that it denies.
	fire, pins float32
	// best is the most that one shot is worth, at the unit mark, and second the most at any other.
	best, second float32
	mark         int16
	// threat is one Shoot from every foe that sees it, and worst the greatest of them.
	threat, worst float32
	// latent is the same from foes that would have to move first.
	latent float32
	// pinned is the actions that it may lose, and reaction the fire of foes that it would provoke.
	pinned, reaction float32
	// stalled is the actions that it may lose to that fire.
	stalled float32
	// charged is what foes in charge reach could do in close combat.
	charged float32
	// cover and hidden are the shares of its foes against which it has cover and is unseen.
	cover, hidden float32
	// gap is the inches to the nearest foe.
	gap float32
	// danger is all that its foes could do to it before it acts again, and drawn the
	// part that they could not do to its friends anyway. Both need a pressure.
	danger, drawn float32
}

// A pressure has, for each of a unit's foes, the actions that the foe takes
// before the unit acts again, and what one of them could do to another target.
type pressure [mostFoes]struct{ actions, elsewhere float32 }

func (s *state) setPressure(p *pressure, u *unit) {
	o := s.surroundings(u)
	for i, id := range o.foes[:o.foeCount] {
		foe := &s.units[id]
		if p[i].actions, p[i].elsewhere = s.actionsDue(foe), 0; p[i].actions > 0 {
			x := s.exposure(foe)
			if p[i].elsewhere = x.best; int(x.mark) == u.id {
				p[i].elsewhere = x.second
			}
		}
	}
}

// actionsDue estimates how many actions a unit takes before an enemy that is done for now acts again.
func (s *state) actionsDue(u *unit) float32 {
	toLose := s.toLose(u)
	switch {
	case u.actions > 0:
		return float32(max(u.actions-toLose, 0))
	case s.turn == s.turns:
		return 0
	case s.Alternating || s.turn == 0:
		return float32(actionsPerTurn-toLose) / 2
	}
	return float32(actionsPerTurn-toLose) * flag(u.side != s.side)
}

// A pose is where and how a unit stands. Its facing matters only if it is Armoured.
type pose struct {
	at     point
	facing table.Angle
	stance
}

func (s *state) poseOf(u *unit) pose { return pose{at: u.centre, facing: s.models[u.first].facing} }

// weakness is how much lower the scores of a body in the pose are from a point.
func (p pose) weakness(body *card, from point) int {
	if !body.armoured {
		return 0
	}
	return arcWeakness(p.facing, from.Sub(p.at))
}

// exposure returns a unit's exposure where it stands. One that is not on the table has none.
func (s *state) exposure(u *unit) *exposure {
	o := s.surroundings(u)
	if o.exposed != s.survey.stamp() {
		o.exposed, o.here = s.survey.stamp(), exposure{gap: inches(o.at, o.enemy)}
		if u.present() {
			o.here = s.exposureAt(u, s.poseOf(u), new(pressure))
		}
	}
	return &o.here
}

func (s *state) exposureAt(u *unit, p pose, press *pressure) (x exposure) {
	o := s.surroundings(u)
	x.gap = inches(p.at, o.enemy)
	if o.foeCount == 0 {
		x.cover = flag(s.touchesCover(p.at, u.widest))
		return x
	}
	for i, id := range o.foes[:o.foeCount] {
		foe := &s.units[id]
		f := s.outlook(foe)
		distance := inches(p.at, f.at)
		gap := length(distance*float32(inch)) - u.widest - foe.widest
		x.gap = clamp(distance, 0, x.gap)
		if gap > max(o.reach, f.reach+f.move, 2*f.move) {
			x.hidden++
			continue
		}
		ofMe, ofFoe := s.glance(p.at, f.at, distance, o.body, f.body)
		free, due := 1-0.5*float32(s.toLose(foe)), press[i]
		danger := s.suffer(&x, u, foe, bead{gap, ofMe, p.weakness(o.body, f.at)}, free, due.actions)
		x.danger, x.drawn = x.danger+danger, x.drawn+larger(danger-due.actions*due.elsewhere, 0)
		if ofFoe != blocked {
			out := s.salvo(o, f, foe, bead{gap, ofFoe, s.poseOf(foe).weakness(f.body, p.at)}, p.stance)
			x.consider(id, out.harm, clamp(out.pins, 0, 2*free)*f.actionWorth(), out.worth(f, 2*free))
		}
	}
	share := reciprocals[o.foeCount]
	x.cover, x.hidden, x.pinned = x.cover*share, x.hidden*share, clamp(x.pinned, 0, actionsPerTurn)
	return x
}

// suffer adds what one foe threatens, which has a share of its next turn free.
// It returns the most that the foe could do to the unit with some actions.
func (s *state) suffer(x *exposure, u, foe *unit, b bead, free, actions float32) (danger float32) {
	o, f := &s.survey.outlooks[u.id], &s.survey.outlooks[foe.id]
	if b.gap < 2*f.move+inch {
		r := f.body.melee
		blows := o.harm(float32(foe.alive*r.count) * r.hits(o.body.target, o.body.kill, failsSave(o.body, 0)))
		x.charged, danger = x.charged+free*blows, blows*(actions-flag(b.gap > f.move))
	}
	if b.seen == blocked || b.gap > f.reach {
		b.gap -= f.move
		in := s.salvo(f, o, u, b, afterMoving)
		x.hidden, x.latent = x.hidden+1, x.latent+free*in.harm
		// One move seldom gets round what blocks a line.
		return larger(danger, larger(actions-1, 0)*in.worth(o, actionsPerTurn)*(1-0.65*flag(b.seen == blocked)))
	}
	in := s.salvo(f, o, u, b, asItStands)
	x.cover += flag(b.seen == covered)
	x.threat, x.worst, x.pinned = x.threat+free*in.harm, larger(x.worst, free*in.harm), x.pinned+free*in.pins
	if b.gap <= reactionRange+inch && !foe.reacted && foe.pinned == 0 {
		x.reaction, x.stalled = x.reaction+in.harm, x.stalled+in.pins
	}
	// A unit has only one leader to lose.
	return larger(danger, clamp(actions, 0, 1)*in.worth(o, actionsPerTurn)+larger(actions-1, 0)*(in.harm+in.pins*o.actionWorth()))
}

// consider counts a shot at a unit.
func (x *exposure) consider(target int16, harm, pins, worth float32) {
	x.fire, x.pins = larger(x.fire, harm), larger(x.pins, pins)
	if worth > x.best {
		x.best, x.second, x.mark = worth, x.best, target
	} else {
		x.second = larger(x.second, worth)
	}
}

// actionWorth is what denying a unit one action is worth, on the scale of features.
func (o *outlook) actionWorth() float32 { return 0.1 + 0.15*o.power[0] }
