package search

// These come from regressing some rollouts on others and on the logits, and from matches, in four wargames.
const (
	// A point of value is worth up to fullTrust logits: half that after halfTrust rollouts,
	// and half that again where the seats' values are typically halfGap apart.
	fullTrust, halfTrust, halfGap = 800, 2, 0.045
	// priorHandovers is how many handovers of halfGap the typical gap starts from.
	priorHandovers = 4
	// The changes of value at steps with dice are mostly luck. They count half after halfLuck rollouts, and in full in the limit.
	halfLuck = 1
)

// trust returns the logits that a point of value is worth. More rollouts even out luck, but not
// the evaluator's errors, of which the gap between the seats' values is the one measure at hand.
func trust(rollouts float32, g gap) float32 {
	unsure := (g.squares/(halfGap*halfGap) + priorHandovers) / (g.count + priorHandovers)
	return fullTrust * rollouts / (rollouts + halfTrust) / (1 + unsure)
}

// A course is where a rollout has come to, or a weighted sum of such.
type course struct {
	// score is seat 0's by the latest value, and luck how much of it has come at steps with dice.
	score, luck float32
	// away is 1 if that value is not the searching seat's, and luckyAway how much of that has come with dice.
	away, luckyAway float32
}

func (c *course) add(weight float32, other course) {
	c.score += weight * other.score
	c.luck += weight * other.luck
	c.away += weight * other.away
	c.luckyAway += weight * other.luckyAway
}

// estimate returns seat 0's score from the sum of so many rollouts, where the other seat's values are too high by a bias.
func (c *course) estimate(rollouts, bias float32) float32 {
	score, luck := c.score-bias*c.away, c.luck-bias*c.luckyAway
	return min(max((score-luck*halfLuck/(rollouts+halfLuck))/rollouts, 0), 1)
}

// A gap measures how much higher the other seat rates seat 0's chances than the searching seat
// does, at the steps where play changes hands without dice. The two know different secrets and
// make different errors. Left in, the gap would favour a line for merely ending its turn sooner or later.
type gap struct{ sum, squares, count float32 }

func (g *gap) add(other gap) {
	g.sum += other.sum
	g.squares += other.squares
	g.count += other.count
}

func (g *gap) mean() float32 { return g.sum / max(g.count, 1) }
