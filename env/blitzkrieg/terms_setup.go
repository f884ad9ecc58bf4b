package blitzkrieg

// The terms of the set-up.

func (s *state) weighObjective(a *action, r *row) {
	kind := a.kind()
	r[tHold], r[tCapture], r[tBunker] = bit(kind == takeAndHold), bit(kind == captureIt), bit(kind == destroyBunker)
	for _, o := range s.objectives {
		r[tKindAgain] += bit(o.kind == kind) / float32(max(s.objectivesOf(s.seat), 1))
	}
	// What suits one side's objective is the opposite of what suits the other's.
	sign := s.favours(attacker)
	r[tObjectiveDepth], r[tObjectiveApart] = sign*s.beyondHalfway(a.at), sign*(s.toObjective(a.at)/40-1)*bit(len(s.objectives) > 0)
	r[tObjectiveInland] = sign * apart(a.at, s.nearestOn(s.entrance(defender), a.at)) / 30
	r[tSiteCover] = bit(s.groundAt(a.at)&givesCover != 0)
	r[tCleanseDepth], r[tCleanseApart] = -r[tObjectiveDepth]*bit(kind == cleanse), -r[tObjectiveApart]*bit(kind == cleanse)
	r[tHoldCover] = r[tSiteCover] * r[tHold]
}

func (s *state) beyondHalfway(at point) float32 {
	return (s.depth(at) - s.depth(s.table().Centre())).Inches() / 40
}

func (s *state) weighSite(a *action, r *row) {
	at := a.at
	if a.verb == doHide {
		at = s.markers[a.target].at
	}
	r[tTrench], r[tWire] = bit(a.verb == doTrench), bit(a.verb == doWire)
	r[tSiteDepth], r[tSiteGoal] = s.beyondHalfway(at), share(1-s.toObjective(at)/40)
	r[tSiteCover] = float32(s.groundAt(at).shelter()) * either[float32](a.verb == doTrench, -1, 1)
	if a.verb == doHide {
		r[tLairGoal], r[tLairCover] = r[tSiteGoal], r[tSiteCover]*s.summaries[a.who].infantry
	}
	r[tSiteCrowd] = bit(a.verb == doMarker && s.markerWithin(at, snapRange) != none)
}
