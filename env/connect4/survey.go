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

func standingNames() []string {
	names := []string{"first_player", "filled"}
	for _, whose := range []string{"own_", "their_"} {
		for _, what := range []string{
			"wins_now", "double_threat", "favoured_threats", "other_threats", "lowest_favoured_threat",
			"lowest_other_threat", "stacked_threats", "open_ones", "open_twos", "favoured_lines", "other_lines",
			"any_favoured_line", "centre_discs",
		} {
			names = append(names, whose+what)
		}
	}
	return names
}

// appendStanding appends what standingNames names.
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

var dropNames = []string{
	"centrality", "height", "on_favoured_row",
	"wins", "blocks", "gives_away", "spoils_threat", "spoils_favoured_threat",
	"forces", "makes_double", "makes_favoured_threats", "makes_other_threats", "makes_lowest_favoured", "makes_stacked",
	"denies_double", "denies_favoured_threats", "denies_other_threats",
	"under_own_favoured", "under_own_other", "under_their_favoured", "under_their_other",
	"gains_favoured_lines", "cuts_favoured_lines", "cuts_last_favoured_line",
	"own_ones_up", "own_twos_up", "their_ones_up", "their_twos_up",
	"own_ones_across", "own_twos_across", "their_ones_across", "their_twos_across",
	"own_ones_diagonal", "own_twos_diagonal", "their_ones_diagonal", "their_twos_diagonal",
	"own_ones_over", "own_twos_over", "their_ones_over", "their_twos_over",
}

// appendDrop appends what dropNames names, for a disc that lands on a cell.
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
