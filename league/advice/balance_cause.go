package advice

import (
	"context"
	"fmt"
	"math"
	"strings"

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
	// ByPoints is an army with more points, and ByArmies one that is stronger without them.
	ByPoints CauseKind = "points"
	ByArmies CauseKind = "armies"
)

// swappedShare is the games with the armies swapped, in percent of the verdict's.
const swappedShare = 40

// orderCause returns what going first is worth with the seats' own strengths taken out, if that is shown to be unfair.
func orderCause(r *report.Balance) (Cause, bool) {
	a, b := r.SeatsFirst[0], r.SeatsFirst[1]
	lead, leadError := (a.Score+b.Score)/2-0.5, math.Hypot(a.ScoreError, b.ScoreError)/2
	if a.Games == 0 || b.Games == 0 || math.Abs(lead) <= max(fairMargin, leadError) {
		return Cause{}, false
	}
	opening := "The likeliest cause is who goes first."
	if r.Verdict != report.Unfair {
		opening = "But it matters who goes first."
	}
	return Cause{Kind: ByOrder, Effect: math.Abs(lead), Text: opening + " " + orderText(r)}, true
}

func orderText(r *report.Balance) string {
	return fmt.Sprintf("Seat 0 scores %.0f%% when it goes first, and %.0f%% when it goes second.",
		100*r.SeatsFirst[0].Score, 100*(1-r.SeatsFirst[1].Score))
}

// otherCauses tells the seats from the armies, by playing with the armies swapped.
func (j *judge) otherCauses(ctx context.Context) ([]Cause, error) {
	if !j.seatsAreUneven() {
		odd := j.oddArmy()
		return []Cause{j.armyCause(math.Abs(odd.Score-0.5), odd.Score > 0.5, odd.Name,
			named(odd.Name),
			fmt.Sprintf("It scores %.0f%% against the others.", 100*odd.Score))}, nil
	}
	score := j.answer.Seats[0].Score
	if len(j.pools[0]) == 0 || j.samePools() {
		return []Cause{j.seatCause(score, "")}, nil
	}
	swapped, ok, err := j.playSwapped(ctx)
	if err != nil || !ok {
		return []Cause{j.seatCause(score, " The armies cannot change seats, so the cause may also lie with them.")}, err
	}
	stronger := env.Seat(0)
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

// named allows for a role in brackets after an army's name.
func named(name string) selection {
	return func(_ env.Seat, a army) bool { return name == a.Name || strings.HasPrefix(name, a.Name+" (") }
}

func (j *judge) seatCause(score float64, evidence string) Cause {
	ahead := 0
	if score < 0.5 {
		ahead = 1
	}
	cause := Cause{Kind: BySeat, Effect: math.Abs(score - 0.5)}
	cause.Text = fmt.Sprintf("The likeliest cause is seat %d's side of the table, or its role.%s", ahead, evidence)
	switch first := j.answer.SeatsFirst; {
	case first[0].Games > 0 && first[1].Games > 0:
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

// playSwapped returns seat 0's score when the seats trade armies, if the scenario takes them so.
func (j *judge) playSwapped(ctx context.Context) (score float64, ok bool, err error) {
	j.status.Stage = "playing with the armies swapped"
	swapped, ok := j.pairings([2][]army{j.pools[1], j.pools[0]}, inSeat(0))
	if !ok {
		return 0, false, nil
	}
	entrants := enter([]pairings{swapped})
	err = compare(ctx, j.inquiry, j.Seed.Derive("swapped", 0), entrants, j.share(swappedShare))
	return entrants[0].tally.Score, true, err
}
