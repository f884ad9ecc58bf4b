package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

func (s *State) weighObjective(a *rules.Action, r *Row) {
	kind := a.Kind()
	r.hold = feature.Flag(kind == rules.TakeAndHold)
	r.capture = feature.Flag(kind == rules.CaptureIt)
	r.bunker = feature.Flag(kind == rules.DestroyBunker)
	for _, o := range s.Objectives {
		r.kindAgain += feature.Flag(o.Kind == kind) / float32(max(s.ObjectivesOf(s.ToPlay), 1))
	}
	// What suits one side's objective is the opposite of what suits the other's.
	sign := s.favours(rules.Attacker)
	r.objectiveDepth = sign * s.beyondHalfway(a.At)
	r.objectiveApart = sign * (s.toObjective(a.At)/40 - 1) * feature.Flag(len(s.Objectives) > 0)
	r.objectiveInland = sign * feature.Distance(a.At, s.NearestOn(s.Entrance(rules.Defender), a.At)) / 30
	r.siteCover = feature.Flag(s.GroundAt(a.At)&rules.GivesCover != 0)
	r.cleanseDepth = -r.objectiveDepth * feature.Flag(kind == rules.Cleanse)
	r.cleanseApart = -r.objectiveApart * feature.Flag(kind == rules.Cleanse)
	r.holdCover = r.siteCover * r.hold
}

func (s *State) beyondHalfway(at table.Point) float32 {
	return (s.Depth(at) - s.Depth(s.Table.Centre())).Inches() / 40
}

func (s *State) weighSite(a *rules.Action, r *Row) {
	const crowded = 10 * rules.Cm
	at := a.At
	if a.Verb == rules.DoHide {
		at = s.Markers[a.Target].At
	}
	r.trench, r.wire = feature.Flag(a.Verb == rules.DoTrench), feature.Flag(a.Verb == rules.DoWire)
	if r.trench+r.wire > 0 {
		r.worksLaid = feature.Share(float32(len(s.Works)) / float32(2*len(s.Markers)+len(s.Objectives)+1))
		r.workIdle = feature.Flag(a.Length == rules.ShortestWork)
	}
	r.siteDepth, r.siteGoal = s.beyondHalfway(at), feature.Share(1-s.toObjective(at)/40)
	r.siteCover = float32(rules.ShelterOf(s.GroundAt(at))) * cond.If[float32](a.Verb == rules.DoTrench, -1, 1)
	if a.Verb == rules.DoHide {
		r.lairGoal, r.lairCover = r.siteGoal, r.siteCover*s.summaries[a.Who].infantry
	}
	r.siteCrowd = feature.Flag(a.Verb == rules.DoMarker && s.MarkerWithin(at, crowded) != rules.None)
}
