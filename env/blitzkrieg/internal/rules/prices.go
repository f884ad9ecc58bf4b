package rules

import "fmt"

// fitLimit puts an army that is over a limit at its standard units' former prices, if it fits at those, and returns a
// warning if it has. So a scenario that was built to the point still opens after a price has risen.
func (a *army) fitLimit(limit int) (warning string) {
	if a.points <= limit || len(a.formerPoints) == 0 {
		return ""
	}
	former := army{Mark: a.Mark, Name: a.Name, Strategy: a.Strategy, Limits: a.Limits}
	for _, l := range a.Detachments {
		l.lifted = false
		former.Detachments = append(former.Detachments, l)
	}
	for _, p := range a.Units {
		if points, ok := a.formerPoints[p.Name]; ok {
			p.Points = points
		}
		former.Units = append(former.Units, p)
	}
	if former.check(standardUnits{}) != nil || former.points > limit {
		return ""
	}
	warning = fmt.Sprintf("%s costs %d points, over the limit of %d, so it plays at its standard units' former prices, for %d",
		a.Name, a.points, limit, former.points)
	*a = former
	return warning
}
