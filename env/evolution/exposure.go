package evolution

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

// salvo estimates one unit's fire at another.
func (s *state) salvo(from, at *outlook, target *unit, b *bead, firing stance) salvo {
	if b.sighted == 0 || b.within(from.reach) == 0 {
		return salvo{}
	}
	kind := bit(at.body.armoured)
	hits, counted, double := s.gunfire(from.guns[kind][:from.gunCount[kind]], at.body, b, firing)
	if counted == 0 {
		// The weapons for the other kind of target may reach further.
		hits, counted, double = s.gunfire(from.guns[1-kind][:from.gunCount[1-kind]], at.body, b, firing)
	}
	out := salvo{harm: at.harm(hits), pins: s.expectedPins(target, counted, double)}
	// A zone for the leader alone has its centre behind the unit, which terrain round it mostly hides.
	if target.leader >= 0 && target.alive > 2 {
		hits = clamp(hits, 0, 2)
		out.leader = 0.9 * hits * (1 - hits/4) * (1 - b.covered) * b.sighted
	}
	return out
}

// within returns the share of the firers who have a target within a range.
func (b *bead) within(reach length) float32 {
	beyond := reach.Inches() - b.gap
	if magnitude(beyond) > b.depth/2+0.5 {
		return flag(beyond > 0)
	}
	return 0.5 + beyond/(b.depth+1)
}

// gunfire returns the Hits that some guns take from a card, their dice as
// suppression counts them, and whether any counts double.
func (s *state) gunfire(guns []gun, body *card, b *bead, firing stance) (hits, counted float32, double bool) {
	toHit, toKill := body.target-b.weakness, body.kill-b.weakness
	for i := range guns {
		g := &guns[i]
		r := g.dice
		if firing == afterReady || g.ready > 0 && firing == asItStands {
			r = g.readyDice
		} else if g.needsReady {
			continue
		}
		n := g.models * float32(r.count) * g.pace() * b.sighted * b.within(g.reach)
		if n == 0 {
			continue
		}
		fails, twice := failsSave(body, g.piercing), g.double && s.DoubleSuppression
		each := r.hits(toHit, toKill, fails) * (1 - b.obscured - b.covered)
		if b.obscured > 0 {
			each += r.hits(toHit+1, toKill, fails) * b.obscured
		}
		if b.covered > 0 {
			each += r.hits(toHit+s.Cover, toKill+s.Cover, fails) * b.covered
		}
		hits, counted, double = hits+n*each, counted+n+n*flag(twice), double || twice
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

// exposure returns a unit's exposure where it stands. One that is not on the table has none.
func (s *state) exposure(u *unit) *exposure {
	o := s.surroundings(u)
	if o.exposed != s.survey.stamp() {
		o.exposed, o.here = s.survey.stamp(), exposure{gap: inches(o.at, o.enemy)}
		if u.present() {
			o.here = s.exposureAt(u, o.pose, new(pressure))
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
		x.gap = clamp(distance, 0, x.gap)
		if distance > (max(o.reach+2*inch, f.reach+f.move, 2*f.move) + u.widest + foe.widest).Inches() {
			x.hidden++
			continue
		}
		onMe, onFoe := s.beads(&p, &f.pose, distance, o.body, f.body)
		free, due := 1-0.5*float32(s.toLose(foe)), press[i]
		danger := s.suffer(&x, u, foe, onMe, free, due.actions)
		x.danger, x.drawn = x.danger+danger, x.drawn+larger(danger-due.actions*due.elsewhere, 0)
		if onFoe.sighted > 0 {
			out := s.salvo(o, f, foe, &onFoe, p.stance)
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
	move := f.move.Inches()
	if b.gap < 2*move+1 {
		r := f.body.melee
		blows := o.harm(float32(foe.alive*r.count) * r.hits(o.body.target, o.body.kill, failsSave(o.body, 0)))
		x.charged, danger = x.charged+free*blows, blows*(actions-flag(b.gap > move))
	}
	seen := b.sighted * b.within(f.reach)
	x.hidden += 1 - seen
	if seen > 0 {
		in := s.salvo(f, o, u, &b, asItStands)
		x.cover += b.covered * seen
		x.threat, x.worst, x.pinned = x.threat+free*in.harm, larger(x.worst, free*in.harm), x.pinned+free*in.pins
		if b.provokes() && !foe.reacted && foe.pinned == 0 {
			x.reaction, x.stalled = x.reaction+in.harm, x.stalled+in.pins
		}
		// A unit has only one leader to lose.
		danger = larger(danger, clamp(actions, 0, 1)*in.worth(o, actionsPerTurn)+larger(actions-1, 0)*(in.harm+in.pins*o.actionWorth()))
	}
	if seen < 1 {
		// One move seldom gets round what blocks every line.
		likely := 0.35 + 0.65*b.sighted
		b.gap, b.sighted = b.gap-move, 1
		in := s.salvo(f, o, u, &b, afterMoving)
		x.latent += free * in.harm * (1 - seen)
		danger = larger(danger, larger(actions-1, 0)*in.worth(o, actionsPerTurn)*likely)
	}
	return danger
}

// provokes reports whether the target is near enough for its actions to provoke the firers (E17).
func (b *bead) provokes() bool { return b.gap-b.depth/2 <= reactionRange.Inches()+0.3 }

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
