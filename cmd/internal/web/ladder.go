package web

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// matchedID stands for the opponent that follows the player's results. A game is saved with the one that it then was.
const matchedID = "matched"

// ladder lists the opponents that the matched one can be, the weakest first.
func (s *Server) ladder(rules *env.Rules) (rungs []opponent) {
	offered := s.opponents[rules.Name]()
	var ids []string
	for _, o := range offered {
		if strings.HasPrefix(o.Name, "Level ") {
			ids = append(ids, o.ID)
		}
	}
	slices.Sort(ids)
	if len(ids) == 0 {
		ids = []string{"random", "scripted", "mcts"}
	}
	for _, id := range append(ids, Strongest) {
		if o, err := s.opponent(rules, id); err == nil {
			rungs = append(rungs, o)
		}
	}
	return rungs
}

// matched returns the opponent on the player's rung.
func (s *Server) matched(rules *env.Rules) opponent {
	rungs := s.ladder(rules)
	return rungs[min(max(s.progressIn(rules.Name).Rung, 0), len(rungs)-1)]
}

// matchesByDefault reports whether the default opponent is the matched one: it is unless the command line names one.
func (s *Server) matchesByDefault(rules *env.Rules) bool {
	return !slices.Contains(s.Agents, s.opponents[rules.Name]()[0].ID)
}

// match puts the matched opponent in a seat that asks for it, and reports whether it then plays a person.
func (s *Server) match(rules *env.Rules, seats *[2]string) (playsPerson bool) {
	for seat, id := range seats {
		facesPerson := seats[1-seat] == Person
		if id == matchedID || id == "" && facesPerson && s.matchesByDefault(rules) {
			seats[seat], playsPerson = s.matched(rules).ID, facesPerson
		}
	}
	return playsPerson
}

// climb moves the matched opponent a rung up after a win and down after a loss, and says who is next.
func (g *liveGame) climb() {
	if !g.Matched {
		return
	}
	rungs := g.server.ladder(g.rules)
	met := slices.IndexFunc(rungs, func(o opponent) bool { return o.ID == g.Seats[g.viewer().Other()] })
	next := min(max(met+int(2*g.Record.Result.Scores[g.viewer()])-1, 0), len(rungs)-1)
	g.noteProgress(func(p *gameProgress) { p.Rung, p.Played = next, true })
	g.Matched, g.NextOpponent = false, rungs[next].Name
}
