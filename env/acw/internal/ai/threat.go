package ai

import (
	"math"
	"math/bits"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A threat is what one unit could do to an enemy in its arc, were nothing in the way.
type threat struct {
	// key identifies all that the rest depends on.
	key      hash.Sum
	distance float32
	// fired and dealt are the mean damage of a volley after a Halt and of a charge, and volley and charge their worth.
	fired, dealt, volley, charge float32
	// inSight is known once it has been looked for.
	looked, inSight bool
}

// A memo holds the estimates that most steps leave as they were. Each copy of a state has its own.
type memo struct {
	// field tells the game, as a state may be reused for any.
	field *rules.Field
	// poses has each unit's latest.
	poses []pose
	// threats has a power of two places. A threat takes the one that its key gives it.
	threats []threat
	// actors is the actor's latest. It is tried in many places, which would crowd the others out.
	actors threat
}

// prepareMemo empties the memo if it is of another game.
func (s *State) prepareMemo() {
	const threatsPerUnit = 32
	if m := &s.memo; m.field != s.Field {
		m.field, m.poses = s.Field, zeroed(m.poses, len(s.Units))
		m.threats = zeroed(m.threats, 1<<bits.Len(uint(threatsPerUnit*len(s.Units))))
	}
}

func zeroed[T any](memory []T, length int) []T {
	if length > cap(memory) {
		return make([]T, length)
	}
	clear(memory[:length])
	return memory[:length]
}

func (s *State) poseAt(unit int, at table.Block) *pose {
	p := &s.memo.poses[unit]
	if p.block != at {
		*p = poseOf(s.Field, at)
	}
	return p
}

// setKeys identifies a unit as one that attacks and as one that is attacked, once its estimate is complete.
func (f *unitEstimate) setKeys() {
	f.attackerKey.Add(hash.Point(f.block.Centre)<<32 | uint64(uint16(f.block.Facing))<<16 | uint64(f.index))
	f.targetKey = f.attackerKey
	f.targetKey.Add(uint64(math.Float32bits(f.coming))<<32 | uint64(math.Float32bits(f.routs)))
	f.targetKey.Add(uint64(math.Float32bits(f.lasting))<<32 | uint64(f.Damage)<<16 | hash.Bit(f.Points() > 0)<<3 |
		hash.Bit(f.Is(rules.TestDue))<<2 | hash.Bit(f.Is(rules.Wavering))<<1 | hash.Bit(f.inspired))
}

// threatTo returns a unit's threat to an enemy, valid until the next call.
func (s *State) threatTo(f, t *unitEstimate) *threat {
	if f.index == s.Actor {
		s.memo.actors = threat{}
		s.fillThreat(&s.memo.actors, f, t)
		return &s.memo.actors
	}
	key := f.attackerKey ^ t.targetKey
	p := &s.memo.threats[int(key>>40)&(len(s.memo.threats)-1)]
	if p.key != key {
		*p = threat{key: key}
		s.fillThreat(p, f, t)
	}
	return p
}

func (s *State) fillThreat(p *threat, f, t *unitEstimate) {
	p.distance = t.from(f.eyeX, f.eyeY)
	p.fired, p.dealt = fire(f, t, p.distance, t.coverFrom(&f.pose)), s.clash(f, t, p.distance)
	if p.fired > 0 {
		p.volley = s.volleyHarm(f.Card, t, p.fired).total()
	}
	if p.dealt > 0 && f.Card.Arm != rules.WarEngine {
		p.charge = s.harm(t, p.dealt, true).total()
	}
}
