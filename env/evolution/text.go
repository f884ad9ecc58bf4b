package evolution

import (
	"fmt"
	"strings"
)

func (s *state) Text(entry int) string {
	s.Menu()
	a := s.menu[entry]
	head := fmt.Sprintf("%s %d", verbs[a.verb], a.unit+1)
	switch a.verb {
	case doRoll, doFirst, doSecond, doCommand:
		return verbs[a.verb]
	case doDeploy, doBoard:
		if a.target.number > 0 {
			return fmt.Sprintf("%s in %v", head, a.target)
		}
		return fmt.Sprintf("%s at %v facing %d", head, a.at, a.facing)
	case doMove, doLeave:
		return fmt.Sprintf("%s to %v facing %d", head, a.at, a.facing)
	case doShoot:
		if a.with != nil {
			return fmt.Sprintf("%s at %v with %s", head, a.at, a.with.name)
		}
		return fmt.Sprintf("%s at %v", head, a.at)
	case doCharge:
		return fmt.Sprintf("%s at %v", head, a.target)
	case doLead:
		return fmt.Sprintf("lead %v", a.target)
	case doPlace, doStrike:
		words := []string{verbs[a.verb]}
		for _, t := range s.pick(a.policy) {
			words = append(words, s.models[s.volley.targets[t].model].ref().String())
		}
		return strings.Join(words, " ")
	}
	return head
}
