package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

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
	return float32(actionsPerTurn-toLose) * floats.Flag(u.side != s.side)
}

// exposure returns a unit's exposure where it stands. One that is not on the table has none.
func (s *state) exposure(u *unit) *exposure {
	o := s.outlook(u)
	if o.exposed == s.survey.stamp() {
		return &o.here
	}
	o.exposed = s.survey.stamp()
	if setting := o.posed ^ s.front(u.side.Other()); o.setting != setting {
		o.setting, o.here = setting, exposure{gap: inches(o.at, s.surroundings(u).enemy)}
		if u.present() {
			o.here = s.exposureAt(u, o.pose, new(pressure))
		}
	}
	return &o.here
}

// A front identifies all that a side brings to the exposure of its enemies.
type front struct {
	made uint32
	key  hasher
}

func (s *state) front(side env.Seat) hasher {
	f := &s.survey.fronts[side]
	if f.made != s.survey.stamp() {
		f.made, f.key = s.survey.stamp(), hasher(1+bit(s.turn > 0))
		force := s.force(side)
		for i := range force {
			if u := &force[i]; u.present() {
				f.key.add(uint64(s.outlook(u).posed))
				f.key.add(uint64(s.toLose(u)) | uint64(u.pinned)<<8 | bit(u.reacted)<<16)
			}
		}
	}
	return f.key
}

func (s *state) exposureAt(u *unit, p pose, press *pressure) (x exposure) {
	o := s.surroundings(u)
	x.gap = inches(p.at, o.enemy)
	if o.foeCount == 0 {
		x.cover = floats.Flag(s.touchesCover(p.at, u.widest))
		return x
	}
	// The last word keeps a duel apart from its reverse.
	key, memo := p.key(o.makeUp), s.duels()
	key.add(1)
	for i, id := range o.foes[:o.foeCount] {
		foe := &s.units[id]
		f := s.outlook(foe)
		d := &memo[int((key^f.posed)>>40)&(len(memo)-1)]
		if d.key != key^f.posed {
			*d = duel{key: key ^ f.posed}
			s.fillDuel(d, u, foe, &p)
		}
		free := 1 - 0.5*float32(s.toLose(foe))
		x.gap = smaller(d.distance, x.gap)
		x.suffer(d, free, floats.Flag(!foe.reacted)*floats.Flag(foe.pinned == 0))
		if due := press[i]; due.actions > 0 {
			danger := d.danger(o, due.actions)
			x.danger, x.drawn = x.danger+danger, x.drawn+larger(danger-due.actions*due.elsewhere, 0)
		}
		x.consider(id, d.out.harm, smaller(d.out.pins, 2*free)*f.actionWorth(), d.out.worth(f, 2*free))
	}
	share := reciprocals[o.foeCount]
	x.cover, x.hidden, x.pinned = x.cover*share, x.hidden*share, clamp(x.pinned, 0, actionsPerTurn)
	return x
}

// suffer adds what one foe threatens, which has a share of its next turn free. alert is 1 if it may react.
func (x *exposure) suffer(d *duel, free, alert float32) {
	x.charged, x.hidden, x.cover = x.charged+free*d.blows, x.hidden+(1-d.seen), x.cover+d.cover
	x.threat, x.worst, x.pinned = x.threat+free*d.harm, larger(x.worst, free*d.harm), x.pinned+free*d.pins
	alert *= floats.Flag(d.provokes)
	x.reaction, x.stalled = x.reaction+alert*d.harm, x.stalled+alert*d.pins
	x.latent += free * d.movedHarm * (1 - d.seen)
}

// consider counts a shot at a unit.
func (x *exposure) consider(target int16, harm, pins, worth float32) {
	x.fire, x.pins = larger(x.fire, harm), larger(x.pins, pins)
	if worth > x.best {
		x.mark = target
	}
	x.best, x.second = larger(worth, x.best), larger(x.second, smaller(worth, x.best))
}

// actionWorth is what denying a unit one action is worth, on the scale of features.
func (o *outlook) actionWorth() float32 { return 0.1 + 0.15*o.power[0] }
