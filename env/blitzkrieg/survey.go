package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
)

// A survey is rough figures of a position, for features and terms. It never decides a rule.
// Its lengths are in centimetres, and its worths in hundreds of points.
type survey struct {
	surveyed  bool
	summaries []summary
	// handicaps is what each objective counts as further off than it is, for the detachment that is being weighed.
	handicaps []float32
	// contests has an element for each objective, and distractions is the most that each enemy can take off
	// another target. Both are for the detachment whose moves are being weighed.
	contests     []contest
	distractions []float32
	// controls is 1 for each objective that the deciding seat controls and -1 for the enemy's, and lead is its lead in victory points.
	controls []float32
	lead     float32
	// rows is each detachment's entity, and then each marker's.
	rows []int32
	// axis runs along the halfway line, and perAxis scales a product with it to an entity's place.
	axis    point
	perAxis float32
}

func apart(p, q point) float32 { return root(p.Dist2(q)) }

// root returns the centimetres of a squared length.
func root(squared int64) float32 {
	return floats.Root(float32(squared)) * (1 / float32(cm))
}

// share clips to the range from 0 to 1. It compares, as the built-in min and max pay to handle NaN.
func share(x float32) float32 {
	if x < 0 {
		return 0
	}
	return lesser(x, 1)
}

func lesser(a, b float32) float32 { return either(a < b, a, b) }

func greater(a, b float32) float32 { return either(a > b, a, b) }

func bit(b bool) float32 { return floats.Flag(b) }

func (s *state) takeSurvey() {
	if s.surveyed {
		return
	}
	s.surveyed, s.summaries = true, append(s.summaries[:0], make([]summary, len(s.rosters))...)
	s.distractions = append(s.distractions[:0], make([]float32, len(s.rosters))...)
	for d := range s.rosters {
		s.summarise(d, &s.summaries[d])
	}
	s.surveyControl()
}

// bestShot works out a summary's best, once.
func (s *state) bestShot(d int) float32 {
	k := &s.summaries[d]
	for e := s.sides[k.seat.Other()].first; e < s.sides[k.seat.Other()].end && k.present && !k.aimed; e++ {
		if enemy := &s.summaries[e]; enemy.present {
			k.best = greater(k.best, k.harm(enemy, apart(k.at, enemy.at), enemy.cover))
		}
	}
	k.aimed = true
	return k.best
}

// fireToCome estimates the worth that a detachment's fire has yet to take off the enemy in this turn.
func (s *state) fireToCome(d int) float32 {
	k := &s.summaries[d]
	own := either(k.class == engine, enginesShooting, shooting)
	if s.stage > own || s.stage == own && s.detachments[d].is(done) {
		return 0
	}
	return s.bestShot(d) * k.zeal
}

// progress is 0 in the first turn and 1 in the last.
func (s *state) progress() float32 { return float32(max(s.turn-1, 0)) / float32(max(s.turns-1, 1)) }

// urgency is what it is worth to clear an objective, which grows as the game nears its end.
func (s *state) urgency() float32 { return 0.25 + s.progress()*s.progress() }

// favours is 1 for the deciding seat and -1 for the other.
func (s *state) favours(seat env.Seat) float32 {
	if seat == env.Nobody {
		return 0
	}
	return either[float32](seat == s.seat, 1, -1)
}
