package connect4

import "fmt"

// Reasons makes the state an [env.Explainer].
func (s *state) Reasons(entry int) []string {
	var v survey
	v.take(s.own, s.all)
	cell := v.landings & column(s.column(entry))
	if cell&v.own.threats != 0 {
		return []string{"makes four in a line"}
	}
	over := cell << up & board
	landings, threats := v.landings^cell|over, (s.own|cell).completions()&(v.free^cell)
	var reasons []string
	for _, reason := range []struct {
		holds bool
		text  string
	}{
		{cell&v.their.threats != 0, "blocks four in a line"},
		{landings&v.their.threats != 0, "lets the opponent make four"},
		{double(threats, landings), "makes two threats that one disc cannot stop"},
		{threats&landings != 0 && !double(threats, landings), "threatens four next move"},
		{threats&^v.own.threats&^landings != 0, "sets up a threat for later"},
	} {
		if reason.holds {
			reasons = append(reasons, reason.text)
		}
	}
	return append(reasons,
		fmt.Sprintf("lies on %d of your open lines", linesThrough(cell, s.own|v.free)),
		fmt.Sprintf("cuts %d of the opponent's", linesThrough(cell, v.their.discs|v.free)))
}

// linesThrough counts the lines of four within some cells that pass through one of them.
func linesThrough(cell, within cells) int { return within.lineCount() - (within &^ cell).lineCount() }
