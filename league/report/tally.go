// Package report turns results into what people and programs read: the report of a
// match or a balance test, and the table of a pool.
package report

// A Tally counts games from one side.
type Tally struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Score is the wins and half the draws as a share of the games, or 0 without games.
	Score float64 `json:"score"`
}

// Plus returns the sum of two tallies.
func (t Tally) Plus(other Tally) Tally {
	t.Wins, t.Draws, t.Losses = t.Wins+other.Wins, t.Draws+other.Draws, t.Losses+other.Losses
	t.Games = t.Wins + t.Draws + t.Losses
	t.Score = (float64(t.Wins) + float64(t.Draws)/2) / float64(max(t.Games, 1))
	return t
}

// Reversed returns the tally of the other side.
func (t Tally) Reversed() Tally {
	return Tally{}.Plus(Tally{Wins: t.Losses, Draws: t.Draws, Losses: t.Wins})
}

// OneGame is the count of a game from which so many half-points were taken.
func OneGame(halfPoints int) Tally { return [3]Tally{{Losses: 1}, {Draws: 1}, {Wins: 1}}[halfPoints] }

// A Breakdown splits results by seat and by army.
type Breakdown struct {
	Seats  [2]Tally         `json:"seats"`
	Armies map[string]Tally `json:"armies,omitempty"`
}

// Add counts games in a seat, with an army unless that is empty.
func (b *Breakdown) Add(seat int, army string, t Tally) {
	b.Seats[seat] = b.Seats[seat].Plus(t)
	if army == "" {
		return
	}
	if b.Armies == nil {
		b.Armies = map[string]Tally{}
	}
	b.Armies[army] = b.Armies[army].Plus(t)
}
