package evolution

// The survey: quick estimates of what units can do to each other, unit by unit
// and not model by model. They rank menu candidates and make features, and decide no rule.

// A survey holds the estimates of one position, each made when it is first needed.
type survey struct {
	// epoch changes with the position, which outdates all that is stamped with another.
	epoch     uint32
	outlooks  []outlook
	prospects []prospect
	weighed   uint32
	claims    claims
	fronts    [2]front
	// The rest is working memory, which stays with its state and is not copied.
	duels []duel
	trial volley
	tails tails
	loads []float32
	seen  []uint64
	rows  []int32
}

func (v *survey) forget() { v.epoch++ }

// copyFrom takes over what building the menu found out, which an observation needs
// again, and much of which holds after the next step.
func (v *survey) copyFrom(from *survey) {
	v.epoch, v.weighed, v.outlooks = from.epoch, 0, append(v.outlooks[:0], from.outlooks...)
	v.claims.made, v.fronts = 0, from.fronts
}

// stamp marks what has been worked out for the present position. It is never 0.
func (v *survey) stamp() uint32 { return v.epoch<<1 | 1 }
