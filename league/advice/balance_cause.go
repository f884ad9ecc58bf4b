package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
)

// A Cause is what makes a scenario uneven.
type Cause struct {
	Kind CauseKind `json:"kind"`
	// Effect is how far it alone takes a score from 50%, as a share.
	Effect float64 `json:"effect"`
	Text   string  `json:"text"`
}

// A CauseKind sorts causes.
type CauseKind string

// The kinds of cause.
const (
	// ByOrder is who goes first.
	ByOrder CauseKind = "order"
	// BySeat is a seat's side of the table or its role, whichever army has it.
	BySeat CauseKind = "seat"
	// BySetUp is the steps that the scenario takes before each game, such as a deployment.
	BySetUp CauseKind = "setup"
	// ByPoints is an army with more points, and ByArmies one that is stronger without them.
	ByPoints CauseKind = "points"
	ByArmies CauseKind = "armies"
)

// swappedShare is the games with the armies swapped, and those without a set-up, in percent of the verdict's.
const swappedShare = 40

// orderCause returns what going first is worth with the seats' own strengths taken out, if that is shown to be unfair.
func orderCause(r *report.Balance) *Cause {
	a, b := r.SeatsFirst[0], r.SeatsFirst[1]
	lead, leadError := (a.Score+b.Score)/2-0.5, math.Hypot(a.ScoreError, b.ScoreError)/2
	if a.Games == 0 || b.Games == 0 || math.Abs(lead) <= max(fairMargin, leadError) {
		return nil
	}
	opening := "It matters who goes first."
	if r.Verdict != report.Unfair {
		opening = "But it matters who goes first."
	}
	return &Cause{Kind: ByOrder, Effect: math.Abs(lead), Text: opening + " " + orderText(r)}
}

func orderText(r *report.Balance) string {
	return fmt.Sprintf("Seat 0 scores %.0f%% when it goes first, and %.0f%% when it goes second.",
		100*r.SeatsFirst[0].Score, 100*(1-r.SeatsFirst[1].Score))
}

// blame names the cause with the largest effect.
func (j *judge) blame(ctx context.Context) error {
	causes, err := j.otherCauses(ctx)
	if err != nil {
		return err
	}
	cause := slices.MaxFunc(causes, func(a, b Cause) int { return cmp.Compare(a.Effect, b.Effect) })
	switch order := j.answer.Cause; {
	case order == nil:
	case order.Effect >= cause.Effect && j.seatIsToBlame():
		cause = *order
		cause.Text = "The likeliest cause is who goes first. " + orderText(j.answer.Balance)
	default:
		cause.Text += " It also matters who goes first. " + orderText(j.answer.Balance)
	}
	j.answer.Cause = &cause
	return nil
}

// otherCauses returns those besides who goes first.
func (j *judge) otherCauses(ctx context.Context) ([]Cause, error) {
	if !j.seatIsToBlame() {
		odd := j.oddArmy()
		evidence := fmt.Sprintf("It scores %.0f%% against the others.", 100*odd.Score)
		return []Cause{j.armyCause(math.Abs(odd.Score-0.5), odd.Score > 0.5, odd.Name, j.named(odd.Name), evidence)}, nil
	}
	if len(j.pools[0]) == 0 || !j.Game.HasSetUp() {
		return j.sideCauses(ctx)
	}
	setUp, err := j.setUpCause(ctx)
	if err != nil {
		return nil, err
	}
	sides, err := j.sideCauses(ctx)
	for i := range sides {
		sides[i].Text += fmt.Sprintf(" That is without the setup, with which seat 0 scores %.0f%%.", 100*j.answer.Seats[0].Score)
		// One that favours the seat that is behind explains nothing.
		if (j.bare.Score < 0.5) != (j.answer.Seats[0].Score < 0.5) {
			sides[i].Effect = 0
		}
	}
	return append(sides, setUp), err
}

// setUpCause plays the scenario without its set-up.
func (j *judge) setUpCause(ctx context.Context) (Cause, error) {
	j.status.Stage = "playing without the setup"
	j.status.Planned += j.share(swappedShare)
	bare, _, err := j.playPools(ctx, "without the setup", j.pools)
	j.bare = bare
	score := j.answer.Seats[0].Score
	text := fmt.Sprintf("The likeliest cause is the scenario's setup. Seat 0 scores %.0f%% with it, and %.0f%% without.",
		100*score, 100*bare.Score)
	always := func(first report.Side) bool { return first.Games == j.answer.Games }
	if seat := slices.IndexFunc(j.answer.SeatsFirst[:], always); seat >= 0 {
		text += fmt.Sprintf(" With it, seat %d always goes first.", seat)
	}
	return Cause{Kind: BySetUp, Effect: (score - bare.Score) * math.Copysign(1, score-0.5), Text: text}, err
}

// sideCauses tells the seats from the armies, by playing with the armies swapped.
func (j *judge) sideCauses(ctx context.Context) ([]Cause, error) {
	score := j.bare.Score
	if len(j.pools[0]) == 0 || j.samePools() {
		return []Cause{j.seatCause(score, "")}, nil
	}
	j.status.Stage = "playing with the armies swapped"
	result, ok, err := j.playPools(ctx, "swapped", [2][]army{j.pools[1], j.pools[0]})
	if err != nil || !ok {
		return []Cause{j.seatCause(score, " The armies cannot change seats, so the cause may also lie with them.")}, err
	}
	swapped, stronger := result.Score, env.Seat(0)
	if swapped > score {
		stronger = 1
	}
	name := fmt.Sprintf("seat %d's armies", stronger)
	if len(j.pools[stronger]) == 1 {
		name = j.pools[stronger][0].Name
	}
	evidence := fmt.Sprintf("Seat 0 scores %.0f%%, and %.0f%% with the armies swapped.", 100*score, 100*swapped)
	return []Cause{
		j.seatCause((score+swapped)/2, " "+evidence),
		j.armyCause(math.Abs(score-swapped)/2, true, name, inSeat(stronger), evidence),
	}, nil
}

// A selection picks some of a scenario's armies.
type selection func(env.Seat, army) bool

func inSeat(seat env.Seat) selection {
	return func(s env.Seat, _ army) bool { return s == seat }
}

// named picks the armies that have a name in the games' results, where a game may add the seat's role.
func (j *judge) named(name string) selection {
	var own [2][]string
	for seat, pool := range j.pools {
		for _, a := range pool {
			game, err := j.fielding(j.pools, seat, a)
			if err == nil && game.Scenario.Draw(j.Seed.Rand()).Info().Armies[seat] == name {
				own[seat] = append(own[seat], a.Name)
			}
		}
	}
	return func(seat env.Seat, a army) bool { return slices.Contains(own[seat], a.Name) }
}

// fielding returns the game of an army in a seat, against the first of the other pool.
func (j *judge) fielding(pools [2][]army, seat int, a army) (env.Game, error) {
	armies := [2]env.File{pools[0][0].file, pools[1][0].file}
	armies[seat] = a.file
	return j.rearm(armies)
}

func (j *judge) seatCause(score float64, evidence string) Cause {
	ahead := 0
	if score < 0.5 {
		ahead = 1
	}
	cause := Cause{Kind: BySeat, Effect: math.Abs(score - 0.5)}
	cause.Text = fmt.Sprintf("The likeliest cause is seat %d's side of the table, or its role.%s", ahead, evidence)
	switch first := j.answer.SeatsFirst; {
	case first[0].Games > 0 && first[1].Games > 0 || len(j.answer.Lists) > 0 && j.Game.HasSetUp():
	case len(j.answer.Lists) == 0 && first[0].Games+first[1].Games > 0:
		cause.Kind = ByOrder
		cause.Text = fmt.Sprintf(
			"The likeliest cause is who goes first. That is always the same seat, and it scores %.0f%%.",
			100*j.answer.Order[0].Score)
	case first[ahead].Games > 0:
		cause.Text += " It also always goes first."
	}
	return cause
}

// armyCause blames some armies, which are the stronger or the weaker, or their points if those lean the same way.
func (j *judge) armyCause(
	effect float64, stronger bool, name string, blamed selection, evidence string,
) Cause {
	const unequal = 1.05
	var points, armies [2]float64
	for seat, pool := range j.pools {
		for _, a := range pool {
			group := 1
			if blamed(env.Seat(seat), a) {
				group = 0
			}
			points[group] += float64(a.Points())
			armies[group]++
		}
	}
	theirs, others := points[0]/max(armies[0], 1), points[1]/max(armies[1], 1)
	if stronger && theirs > unequal*others || !stronger && others > unequal*theirs {
		text := fmt.Sprintf("The likeliest cause is the points: %.0f for %s, against %.0f. %s",
			theirs, name, others, evidence)
		return Cause{Kind: ByPoints, Effect: effect, Text: text}
	}
	gets := "less"
	if stronger {
		gets = "more"
	}
	text := fmt.Sprintf("The likeliest cause is the armies: a point buys %s in %s. %s", gets, name, evidence)
	return Cause{Kind: ByArmies, Effect: effect, Text: text}
}

// playPools returns seat 0's score with some armies and no set-up, if the scenario takes them.
func (j *judge) playPools(ctx context.Context, purpose string, pools [2][]army) (score Score, ok bool, err error) {
	games, ok := j.pairings(pools, inSeat(0))
	if !ok {
		return scoreOf(report.Tally{}), false, nil
	}
	entrants := enter([]pairings{games})
	err = compare(ctx, j.inquiry, j.Seed.Derive(purpose, 0), entrants, j.share(swappedShare))
	return scoreOf(entrants[0].tally), true, err
}
