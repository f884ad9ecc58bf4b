package connect4

import "github.com/sandtable/sandtable/env/kit/feature"

var directions = [...]uint{up, across, falling, rising}

// A survey is the lines and threats of a position. It plays no move ahead.
type survey struct {
	own, their     side
	free, landings cells
}

// A side is one seat's share of a survey.
type side struct {
	discs cells
	// threats is the free cells that would complete a line.
	threats cells
	// favoured is the rows that fall to this seat if the board fills by replies in
	// the same column: the odd ones for the first player, the even for the second.
	favoured cells
	// ones and twos hold, by direction, the first cell of each line that has so
	// many of this seat's discs and none of the other's.
	ones, twos [len(directions)]cells
}

func (v *survey) take(own, all cells) {
	v.free, v.landings = board&^all, all.landings()
	favoured := oddRows << (all.count() & 1)
	v.own.take(own, v.free, favoured)
	v.their.take(all^own, v.free, board^favoured)
}

func (s *side) take(discs, free, favoured cells) {
	s.discs, s.threats, s.favoured = discs, discs.completions()&free, favoured
	for i, step := range directions {
		a, b, c, d := discs, discs>>step, discs>>(2*step), discs>>(3*step)
		odd, twoOrThree := a^b^c^d, a&b^c&d^(a^b)&(c^d)
		open := (discs | free).lines(step)
		s.ones[i], s.twos[i] = open&odd&^twoOrThree, open&twoOrThree&^odd
	}
}

func standingFeatures() []named {
	all := []named{{"first_player", "1 if the seat moved first."}, {"filled", "The share of the cells that are taken."}}
	for _, whose := range []named{{"own_", "For the seat, "}, {"their_", "For the other, "}} {
		for _, what := range []named{
			{"wins_now", "1 if a threat can be played now."},
			{"double_threat", "1 if one disc cannot stop its threats."},
			{"favoured_threats", "its threats on rows that favour it, over 2."},
			{"other_threats", "its threats on the other rows, over 2."},
			{"lowest_favoured_threat", "1 for a threat on a favoured row with no enemy threat below."},
			{"lowest_other_threat", "1 for a threat on another row with no enemy threat below."},
			{"stacked_threats", "1 for such a lowest threat with another right over it."},
			{"open_ones", "its ones, over 16."},
			{"open_twos", "its twos, over 6."},
			{"favoured_lines", "the lines that it would have with every free favoured cell, over 12."},
			{"other_lines", "the lines that it would have with every other free cell, over 12."},
			{"any_favoured_line", "1 if it has any of those favoured lines."},
			{"centre_discs", "its discs in the middle column, over 3."},
		} {
			all = append(all, named{whose.name + what.name, whose.about + what.about})
		}
	}
	return all
}

// appendStanding appends the standingFeatures.
func (v *survey) appendStanding(row []float32) []float32 {
	row = append(row, feature.Flag(v.own.favoured == oddRows), 1-share(v.free, columns*rows))
	return v.appendSide(v.appendSide(row, &v.own, &v.their), &v.their, &v.own)
}

func (v *survey) appendSide(row []float32, s, other *side) []float32 {
	var ones, twos int
	for i := range directions {
		ones += s.ones[i].count()
		twos += s.twos[i].count()
	}
	lowest := s.threats &^ other.threats.above()
	favouredLines, otherLines := s.linesOn(v.free&s.favoured), s.linesOn(v.free&^s.favoured)
	return append(row,
		feature.Flag(s.threats&v.landings != 0), feature.Flag(double(s.threats, v.landings)),
		share(s.threats&s.favoured, 2), share(s.threats&^s.favoured, 2),
		feature.Flag(lowest&s.favoured != 0), feature.Flag(lowest&^s.favoured != 0), feature.Flag(lowest&(s.threats>>up) != 0),
		float32(ones)/16, float32(twos)/6, favouredLines, otherLines, feature.Flag(favouredLines > 0),
		share(s.discs&column(columns/2), 3))
}

// linesOn measures the lines that the side would have if it got all the given cells.
func (s *side) linesOn(gained cells) float32 { return float32((s.discs | gained).lineCount()) / 12 }

// double reports whether one disc cannot stop the threats: two can be played
// now, or one can and has another right over it.
func double(threats, landings cells) bool {
	now := threats & landings
	return now&(now-1) != 0 || now<<up&threats != 0
}

var dropFeatures = []named{
	{"centrality", "0 in an outer column, rising to 1 in the middle."},
	{"height", "0 in the bottom row, rising to 1 in the top."},
	{"on_favoured_row", "1 on a row that favours the seat."},
	{"wins", "1 if it completes a line."},
	{"blocks", "1 if it takes the other's threat."},
	{"gives_away", "1 right under the other's threat."},
	{"spoils_threat", "1 right under an own threat."},
	{"spoils_favoured_threat", "1 right under an own threat on a favoured row."},
	{"forces", "1 if an own threat can then be played."},
	{"makes_double", "1 if one disc then cannot stop the own threats."},
	{"makes_favoured_threats", "The threats that it makes on favoured rows, over 2."},
	{"makes_other_threats", "The threats that it makes on the other rows, over 2."},
	{"makes_lowest_favoured", "1 if it makes a favoured threat for later, with no enemy threat below."},
	{"makes_stacked", "1 if it makes a threat right over or under another."},
	{"denies_double", "1 if the other's disc there would make a double threat."},
	{"denies_favoured_threats", "The threats on its favoured rows that the other would make there, over 2."},
	{"denies_other_threats", "The threats on other rows that the other would make there, over 2."},
	{"under_own_favoured", "1 if the column has an own threat on a favoured row."},
	{"under_own_other", "1 if the column has an own threat on another row."},
	{"under_their_favoured", "1 if the column has the other's threat on a row that favours it."},
	{"under_their_other", "1 if the column has the other's threat on another row."},
	{"gains_favoured_lines", "Three times the rise in own_favoured_lines."},
	{"cuts_favoured_lines", "Three times the fall in their_favoured_lines."},
	{"cuts_last_favoured_line", "1 if it cuts the last of those."},
	{"own_ones_up", "Own ones upright through the cell, over 4."},
	{"own_twos_up", "Own twos upright through the cell, over 2."},
	{"their_ones_up", "The other's ones upright through the cell, over 4."},
	{"their_twos_up", "The other's twos upright through the cell, over 2."},
	{"own_ones_across", "Own ones across through the cell, over 4."},
	{"own_twos_across", "Own twos across through the cell, over 2."},
	{"their_ones_across", "The other's ones across through the cell, over 4."},
	{"their_twos_across", "The other's twos across through the cell, over 2."},
	{"own_ones_diagonal", "Own ones on a diagonal through the cell, over 4."},
	{"own_twos_diagonal", "Own twos on a diagonal through the cell, over 2."},
	{"their_ones_diagonal", "The other's ones on a diagonal through the cell, over 4."},
	{"their_twos_diagonal", "The other's twos on a diagonal through the cell, over 2."},
	{"own_ones_over", "Own ones through the cell above, but not upright, over 4."},
	{"own_twos_over", "Own twos through the cell above, but not upright, over 2."},
	{"their_ones_over", "The other's ones through the cell above, but not upright, over 4."},
	{"their_twos_over", "The other's twos through the cell above, but not upright, over 2."},
}

// appendDrop appends the dropFeatures of a disc that lands on a cell.
func (v *survey) appendDrop(row []float32, cell cells) []float32 {
	own, their := &v.own, &v.their
	c, r := cell.place()
	over, free := cell<<up&board, v.free^cell
	landings := v.landings ^ cell | over
	threats, denied := (own.discs|cell).completions()&free, (their.discs|cell).completions()&free
	made, spared := threats&^own.threats, denied&^their.threats
	ownLines, theirLines := own.linesOn(v.free&own.favoured), their.linesOn(v.free&their.favoured)
	theirLinesLeft := their.linesOn(free & their.favoured)
	row = append(row,
		float32(min(c, columns-1-c))/3, float32(r)/(rows-1), feature.Flag(cell&own.favoured != 0),
		feature.Flag(cell&own.threats != 0), feature.Flag(cell&their.threats != 0), feature.Flag(over&their.threats != 0),
		feature.Flag(over&own.threats != 0), feature.Flag(over&own.threats&own.favoured != 0),
		feature.Flag(threats&landings != 0), feature.Flag(double(threats, landings)),
		share(made&own.favoured, 2), share(made&^own.favoured, 2),
		feature.Flag(made&own.favoured&^their.threats.above()&^landings != 0), feature.Flag(made&(threats>>up|threats<<up) != 0),
		feature.Flag(double(denied, landings)), share(spared&their.favoured, 2), share(spared&^their.favoured, 2),
		feature.Flag(own.threats&column(c)&free&own.favoured != 0), feature.Flag(own.threats&column(c)&free&^own.favoured != 0),
		feature.Flag(their.threats&column(c)&free&their.favoured != 0), feature.Flag(their.threats&column(c)&free&^their.favoured != 0),
		3*(own.linesOn(v.free&own.favoured|cell)-ownLines), 3*(theirLines-theirLinesLeft),
		feature.Flag(theirLines > 0 && theirLinesLeft == 0))
	row = v.appendLines(row, cell, 0, 1)
	row = v.appendLines(row, cell, 1, 2)
	row = v.appendLines(row, cell, 2, 4)
	return v.appendLines(row, over, 1, 4)
}

// appendLines counts each side's ones and twos through a cell, in a range of the directions.
func (v *survey) appendLines(row []float32, cell cells, from, to int) []float32 {
	var ownOnes, ownTwos, theirOnes, theirTwos float32
	for i := from; i < to; i++ {
		starts := cell | cell>>directions[i]
		starts |= starts >> (2 * directions[i])
		ownOnes += share(v.own.ones[i]&starts, 4)
		ownTwos += share(v.own.twos[i]&starts, 2)
		theirOnes += share(v.their.ones[i]&starts, 4)
		theirTwos += share(v.their.twos[i]&starts, 2)
	}
	return append(row, ownOnes, ownTwos, theirOnes, theirTwos)
}

// share returns the count of a set, on a scale where so many cells are 1.
func share(set cells, full float32) float32 { return float32(set.count()) * (1 / full) }
