package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// An evaluationRow is the terms by which a position is judged. They are also the first of the global features.
type evaluationRow struct {
	attacker         float32 `about:"1 for the attacker, and -1 for the defender."`
	attackerProgress float32 `about:"attacker times progress."`
	morale           float32 `about:"Twice the lead in morale, as a share of an army's at the start."`
	moraleRatio      float32 `about:"The lead in morale, against what both sides have left."`
	moraleLow        float32 `about:"How far the enemy's morale is below a quarter, less the same for the own."`
	blast            float32 `about:"The enemy's Blast markers less the own, against an army's morale."`
	material         float32 `about:"The lead in surviving worth."`
	fielded          float32 `about:"Half the lead in worth on the table."`
	broken           float32 `about:"The enemy's broken worth, less the own."`
	nearHalf         float32 `about:"The morale at stake in the enemy's worn detachments, less the own."`
	points           float32 `about:"Half the lead in objectives."`
	pointsLate       float32 `about:"points times progress."`
	pointsLast       float32 `about:"The sign of that lead, times the share of the last turn that is gone."`
	achieved         float32 `about:"The objectives captured or destroyed; negative for the defender."`
	approach         float32 `about:"The lead in worth, weighted by nearness to an objective."`
	approachLate     float32 `about:"approach times progress."`
	localStrength    float32 `about:"Who has more worth near each objective, summed over them."`
	threat           float32 `about:"Twice the lead in the worth that detachments' best shots take."`
	cover            float32 `about:"The lead in worth that is in cover."`
	holding          float32 `about:"The lead in own objectives controlled, times the share of the game to come."`
	ambush           float32 `about:"The worth expected under the markers; negative for the attacker."`
	ambushLate       float32 `about:"ambush times progress."`
	endgameRow
}

// An endgameRow is the terms for how near each way of winning is.
type endgameRow struct {
	moraleNext     float32 `about:"The lead in the root of the morale expected after the Rally phase."`
	collapse       float32 `about:"How near the enemy's morale is to running out, less the same for the own."`
	moraleAtStake  float32 `about:"The share of its morale that halvings may cost the enemy, less the own."`
	verdictLast    float32 `about:"In the last turn, the sign of the lead in points, unless morale may decide."`
	verdictLate    float32 `about:"That sign in any turn, times the square of progress."`
	fireToCome     float32 `about:"Four times the lead in the worth that fire can still take this turn."`
	moraleLate     float32 `about:"The lead in morale expected after the Rally phase, times progress."`
	attackerMorale float32 `about:"The attacker's share of morale after it; negative for the defender."`
	materialEarly  float32 `about:"material times the share of the game to come."`
	movesLast      float32 `about:"In the Movement phase, above 0 if the seat moves second, and more so late."`
}

// A sideTotals is the sums over one side's detachments.
type sideTotals struct {
	worth, fielded, broken, nearHalf, approach, threat, cover float32
	// next is the morale to be expected after this turn's Rally phase, and atStake what
	// the halving of worn detachments would cost.
	next, atStake float32
	// toCome is the fire that it has left in this turn.
	toCome float32
}

func (s *State) totalsOf(seat env.Seat) (b sideTotals) {
	b.next = s.nextMorale(seat)
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		k, det := &s.summaries[d], &s.Detachments[d]
		b.worth += k.worth
		if !k.present {
			continue
		}
		b.fielded += k.worth
		b.broken += k.worth * feature.Flag(det.Is(rules.Broken))
		b.nearHalf += feature.Flag(!det.Is(rules.Halved)) * float32(k.Value) *
			2 * (1 - float32(k.strength)/float32(k.Strength))
		b.approach += k.worth * feature.Share(1-k.toObjective/100)
		b.cover += k.worth * k.cover
		b.atStake += k.stakes / feature.Max(k.spare, 1)
		b.toCome += s.fireToCome(d)
		if det.Is(rules.Broken) || k.marching && s.Stage <= rules.EnginesShooting ||
			det.Is(rules.Done) && s.Stage == rules.Shooting {
			continue
		}
		b.threat += s.bestShot(d) * cond.If[float32](det.Order == rules.Overwatch, 1.4, 1)
	}
	return b
}

// nextMorale returns the morale that a seat may expect after this turn's Rally phase, as things stand (C8, C9).
func (s *State) nextMorale(seat env.Seat) float32 {
	next := float32(s.Morale[seat])
	for _, det := range s.Detachments[s.Sides[seat].First:s.Sides[seat].End] {
		next -= cond.If(s.Stage == rules.Capturing, float32(det.Blast), lingering(float32(det.Blast)))
	}
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Owner == seat && s.controls[i] == s.favours(seat) {
			next += incomeOf(o.Kind)
		}
	}
	return next
}

// absentWorth adds up a seat's ground detachments that are hidden or in Reserves.
func (s *State) absentWorth(seat env.Seat) (worth float32) {
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		worth += s.summaries[d].worth * feature.Flag(s.Detachments[d].Status <= rules.InReserve &&
			s.Rosters[d].Class != rules.Flyer)
	}
	return worth
}

// localStrength adds up, over the objectives, who has the more worth near each.
func (s *State) localStrength() (total float32) {
	for _, o := range s.Objectives {
		if !o.Live() {
			continue
		}
		var lead, sum float32
		for seat, sites := range s.sites {
			for _, e := range sites {
				if squared := e.at.Dist2(o.At); squared < e.sway {
					k := &s.summaries[e.detachment]
					pull := k.worth * feature.Share(1-feature.Length(squared)/k.sway())
					lead, sum = lead+s.favours(env.Seat(seat))*pull, sum+pull
				}
			}
		}
		total += lead / (sum + 0.5) * cond.If[float32](o.Kind.Held(), 1, 0.5)
	}
	return total
}

// hiddenWorth estimates what is under the markers, from what both sides know.
func (s *State) hiddenWorth() float32 {
	var worth, expected float32
	markers := s.MarkersUp()
	for d := s.Sides[rules.Defender].First; d < s.Sides[rules.Defender].End && markers > 0; d++ {
		if s.Detachments[d].Status == rules.Unseen {
			chance := cond.If(s.Exhausted, 1, s.ChanceHidden(d, markers, 0))
			worth, expected = worth+chance*s.summaries[d].worth, expected+chance
		}
	}
	if !s.Accounted && expected > 0 {
		return worth * max(1+expected/2, expected) / expected
	}
	return worth
}

// EvaluationTerms appends the terms by which the position is judged.
func (s *State) EvaluationTerms(values []float32) []float32 {
	row := s.evaluate()
	feature.Bound(feature.Values(&row))
	return feature.Append(values, &row)
}

func (s *State) evaluate() evaluationRow {
	s.fillCache()
	us, them := s.ToPlay, s.ToPlay.Other()
	own, enemy := s.totalsOf(us), s.totalsOf(them)
	scale, role, progress := float32(s.Sides[0].Points+s.Sides[1].Points)/800, s.favours(rules.Attacker), s.progress()
	full := float32(s.Sides[0].Morale+s.Sides[1].Morale) / 2
	ownMorale, enemyMorale := float32(s.Morale[us])/full, float32(s.Morale[them])/full
	var points, achieved, holding float32
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Kind.Held() {
			control := s.controls[i]
			points, holding = points+control, holding+control*feature.Flag(control == s.favours(o.Owner))
		} else if o.Kind != rules.Forgone {
			points, achieved = points+role*(feature.Flag(o.Achieved)-0.5), achieved+role*feature.Flag(o.Achieved)
		}
	}
	ambush := -role * s.hiddenWorth() / scale
	approach := (own.approach - enemy.approach) / scale
	return evaluationRow{
		attacker:         role,
		attackerProgress: role * progress,
		morale:           2 * (ownMorale - enemyMorale),
		moraleRatio:      (ownMorale - enemyMorale) / (max(ownMorale, 0) + max(enemyMorale, 0) + 0.2),
		moraleLow:        feature.Share(1-4*enemyMorale) - feature.Share(1-4*ownMorale),
		blast:            4 * float32(s.BlastOn(them)-s.BlastOn(us)) / full,
		material:         (own.worth - enemy.worth) / scale,
		fielded:          (own.fielded - enemy.fielded) / scale / 2,
		broken:           (enemy.broken - own.broken) / scale,
		nearHalf:         4 * (enemy.nearHalf - own.nearHalf) / full,
		points:           points / 2,
		pointsLate:       points * progress / 2,
		pointsLast: min(max(2*points, -1), 1) * feature.Flag(s.Turn == s.Turns) *
			float32(s.Stage-rules.Arriving) / float32(rules.Over-rules.Arriving),
		achieved:      achieved,
		approach:      approach,
		approachLate:  approach * progress,
		localStrength: s.localStrength(),
		threat:        2 * (own.threat - enemy.threat) / scale,
		cover:         (own.cover - enemy.cover) / scale,
		holding:       holding * (1 - progress),
		ambush:        ambush,
		ambushLate:    ambush * progress,
		endgameRow:    s.endgame(&own, &enemy, scale, full),
	}
}

// endgame takes the scales of worth and of morale.
func (s *State) endgame(own, enemy *sideTotals, scale, full float32) endgameRow {
	progress := s.progress()
	turnGone := feature.Share(float32(int(s.Stage)-int(rules.Arriving)) / float32(rules.Over-rules.Arriving))
	doom := func(b *sideTotals) float32 { return feature.Share(0.6 - b.next/(full*(0.5-0.4*turnGone))) }
	safety := func(b *sideTotals) float32 { return feature.Root(feature.Max(b.next, 0) / full) }
	collapse, result := doom(enemy)-doom(own), verdict(s.lead)*(1-feature.Max(doom(own), doom(enemy)))
	return endgameRow{
		moraleNext:     2 * (safety(own) - safety(enemy)),
		collapse:       collapse,
		moraleAtStake:  enemy.atStake/feature.Max(enemy.next, full/4) - own.atStake/feature.Max(own.next, full/4),
		verdictLast:    result * feature.Flag(s.Turn == s.Turns) * (0.25 + turnGone),
		verdictLate:    result * progress * progress,
		fireToCome:     4 * (own.toCome - enemy.toCome) / scale,
		moraleLate:     (own.next - enemy.next) / full * progress,
		attackerMorale: s.favours(rules.Attacker) * cond.If(s.ToPlay == rules.Attacker, own, enemy).next / full,
		materialEarly:  (own.worth - enemy.worth) / scale * (1 - progress),
		movesLast: feature.Flag(s.Stage.Phase() == rules.MovementPhase &&
			s.Stage > rules.ChoosingMover) * -s.favours(s.First) * (0.25 + progress),
	}
}
