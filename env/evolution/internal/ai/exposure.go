package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/hash"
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

// An enemyActions has, for each of a unit's foes, the actions that the foe takes
// before the unit acts again, and what one of them could do to another target.
type enemyActions [mostFoes]struct{ actions, elsewhere float32 }

func (s *State) setEnemyActions(p *enemyActions, u *rules.Unit) {
	o := s.surroundings(u)
	for i, id := range o.foes[:o.foeCount] {
		foe := &s.Units[id]
		p[i].actions, p[i].elsewhere = s.actionsDue(foe), 0
		if p[i].actions > 0 {
			x := s.exposure(foe)
			p[i].elsewhere = x.best
			if int(x.mark) == u.ID {
				p[i].elsewhere = x.second
			}
		}
	}
}

// actionsDue estimates how many actions a unit takes before an enemy that is done for now acts again.
func (s *State) actionsDue(u *rules.Unit) float32 {
	toLose := s.ToLose(u)
	switch {
	case u.Actions > 0:
		return float32(max(u.Actions-toLose, 0))
	case s.Turn == s.Turns:
		return 0
	case s.Alternating || s.Turn == 0:
		return float32(rules.ActionsPerTurn-toLose) / 2
	}
	return float32(rules.ActionsPerTurn-toLose) * feature.Flag(u.Side != s.Side)
}

// exposure returns a unit's exposure where it stands. One that is not on the table has none.
func (s *State) exposure(u *rules.Unit) *exposure {
	o := s.Summary(u)
	if o.exposed == s.Cache.stamp() {
		return &o.here
	}
	o.exposed = s.Cache.stamp()
	if setting := o.posed ^ s.sideKey(u.Side.Other()); o.setting != setting {
		o.setting, o.here = setting, exposure{gap: feature.Distance(o.at, s.surroundings(u).enemy)}
		if u.Present() {
			o.here = s.exposureAt(u, o.pose, new(enemyActions))
		}
	}
	return &o.here
}

// A sideKey identifies all that a side brings to the exposure of its enemies.
type sideKey struct {
	made uint32
	key  hash.Sum
}

func (s *State) sideKey(side env.Seat) hash.Sum {
	f := &s.Cache.sideKeys[side]
	if f.made != s.Cache.stamp() {
		f.made, f.key = s.Cache.stamp(), hash.Sum(1+hash.Bit(s.Turn > 0))
		force := s.Force(side)
		for i := range force {
			if u := &force[i]; u.Present() {
				f.key.Add(uint64(s.Summary(u).posed))
				f.key.Add(uint64(s.ToLose(u)) | uint64(u.Suppressed)<<8 | hash.Bit(u.Reacted)<<16)
			}
		}
	}
	return f.key
}

func (s *State) exposureAt(u *rules.Unit, p pose, press *enemyActions) (x exposure) {
	o := s.surroundings(u)
	x.gap = feature.Distance(p.at, o.enemy)
	if o.foeCount == 0 {
		x.cover = feature.Flag(s.TouchesCover(p.at, u.Widest))
		return x
	}
	// The last word keeps an exchange apart from its reverse.
	key, memo := p.key(o.makeUp), s.exchanges()
	key.Add(1)
	for i, id := range o.foes[:o.foeCount] {
		foe := &s.Units[id]
		f := s.Summary(foe)
		d := &memo[int((key^f.posed)>>40)&(len(memo)-1)]
		if d.key != key^f.posed {
			*d = exchange{key: key ^ f.posed}
			s.fillExchange(d, u, foe, &p)
		}
		free := 1 - 0.5*float32(s.ToLose(foe))
		x.gap = feature.Min(d.distance, x.gap)
		x.suffer(d, free, feature.Flag(!foe.Reacted)*feature.Flag(foe.Suppressed == 0))
		if due := press[i]; due.actions > 0 {
			danger := d.danger(o, due.actions)
			x.danger, x.drawn = x.danger+danger, x.drawn+feature.Max(danger-due.actions*due.elsewhere, 0)
		}
		x.consider(id, d.out.harm, feature.Min(d.out.pins, 2*free)*f.ActionWorth(), d.out.worth(f, 2*free))
	}
	share := reciprocals[o.foeCount]
	x.cover, x.hidden, x.pinned = x.cover*share, x.hidden*share, feature.Clamp(x.pinned, 0, rules.ActionsPerTurn)
	return x
}

// suffer adds what one foe threatens, which has a share of its next turn free. alert is 1 if it may react.
func (x *exposure) suffer(d *exchange, free, alert float32) {
	x.charged, x.hidden, x.cover = x.charged+free*d.blows, x.hidden+(1-d.seen), x.cover+d.cover
	x.threat, x.worst, x.pinned = x.threat+free*d.harm, feature.Max(x.worst, free*d.harm), x.pinned+free*d.pins
	alert *= feature.Flag(d.provokes)
	x.reaction, x.stalled = x.reaction+alert*d.harm, x.stalled+alert*d.pins
	x.latent += free * d.movedHarm * (1 - d.seen)
}

// consider counts a shot at a unit.
func (x *exposure) consider(target int16, harm, pins, worth float32) {
	x.fire, x.pins = feature.Max(x.fire, harm), feature.Max(x.pins, pins)
	if worth > x.best {
		x.mark = target
	}
	x.best, x.second = feature.Max(worth, x.best), feature.Max(x.second, feature.Min(worth, x.best))
}

// ActionWorth is what denying a unit one action is worth, on the scale of features.
func (o *Summary) ActionWorth() float32 { return 0.1 + 0.15*o.power[0] }
