package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A cache is rough figures of a position, for features and terms. It never decides a rule.
// Its lengths are in centimetres, and its worths in hundreds of points.
type cache struct {
	filled    bool
	summaries []summary
	// musters outlast the position.
	musters musters
	// reads tells the features of the menu that are wanted.
	reads *Row
	// sites has each seat's detachments that are present, but for bunkers, and goals the live objectives.
	// They are packed, as a large army's features go through them again and again.
	sites [2][]site
	goals []table.Point
	// handicaps is what each objective counts as further off than it is, for the detachment that is being weighed.
	handicaps []float32
	// contests has an element for each objective, and distractions is the most that each enemy can take off
	// another target. Both are for the detachment whose moves are being weighed.
	contests     []contest
	distractions []float32
	// nearest is the square of the distance from each objective to the nearest unit of each seat that is within its range.
	nearest [][2]int64
	// controls is 1 for each objective that the deciding seat controls and -1 for the
	// enemy's, and lead is its lead in victory points.
	controls []float32
	lead     float32
	// rows is each detachment's entity, and then each marker's.
	rows []int32
	// axis runs along the halfway line, and perAxis scales a product with it to an entity's place.
	axis    table.Point
	perAxis float32
}

// A site is where a detachment is.
type site struct {
	at table.Point
	// sway is the square of a distance beyond which it has none.
	sway       int64
	detachment int32
}

func (s *State) fillCache() {
	if s.filled {
		return
	}
	s.filled, s.summaries = true, append(s.summaries[:0], make([]summary, len(s.Rosters))...)
	s.distractions = append(s.distractions[:0], make([]float32, len(s.Rosters))...)
	s.goals, s.sites[0], s.sites[1] = s.goals[:0], s.sites[0][:0], s.sites[1][:0]
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Live() {
			s.goals = append(s.goals, o.At)
		}
	}
	s.prepareMusters()
	for d := range s.Rosters {
		k := &s.summaries[d]
		if s.summarise(d, k); k.present && k.Class != rules.Bunker {
			sway := table.Length(k.sway()+1) * rules.Cm
			s.sites[k.Seat] = append(s.sites[k.Seat], site{k.at, sway.Squared(), int32(d)})
		}
	}
	s.findControl()
}

// bestShot works out a summary's best, once.
func (s *State) bestShot(d int) float32 {
	k := &s.summaries[d]
	if !k.present || k.aimed {
		return k.best
	}
	reach := (k.Reach + (rangeSlack+1)*rules.Cm).Squared()
	for _, e := range s.sites[k.Seat.Other()] {
		if e.at.Dist2(k.at) < reach {
			enemy := &s.summaries[e.detachment]
			k.best = feature.Max(k.best, k.harm(enemy, feature.Distance(k.at, enemy.at), enemy.cover))
		}
	}
	k.aimed = true
	return k.best
}

// fireToCome estimates the worth that a detachment's fire has yet to take off the enemy in this turn.
func (s *State) fireToCome(d int) float32 {
	k := &s.summaries[d]
	own := cond.If(k.Class == rules.Engine, rules.EnginesShooting, rules.Shooting)
	if s.Stage > own || s.Stage == own && s.Detachments[d].Is(rules.Done) {
		return 0
	}
	return s.bestShot(d) * k.fireShare
}

// progress is 0 in the first turn and 1 in the last.
func (s *State) progress() float32 { return float32(max(s.Turn-1, 0)) / float32(max(s.Turns-1, 1)) }

// urgency is what it is worth to clear an objective, which grows as the game nears its end.
func (s *State) urgency() float32 { return 0.25 + s.progress()*s.progress() }

// favours is 1 for the deciding seat and -1 for the other.
func (s *State) favours(seat env.Seat) float32 {
	if seat == env.Nobody {
		return 0
	}
	return cond.If[float32](seat == s.ToPlay, 1, -1)
}
