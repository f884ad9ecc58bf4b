package report

import (
	"fmt"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/rating"
)

// A Game is a finished game. Its arrays are by seat.
type Game struct {
	// Number counts from 0. Games 2k and 2k+1 are a pair.
	Number int
	env.Result
	Armies    [2]string
	Decisions int
	Thinking  [2]time.Duration
	// Forfeit is the fault by which the loser lost. Its kind is empty if there was none.
	Forfeit     env.Forfeit
	Fingerprint env.Fingerprint
	// Luck is seat 0's, if it was measured.
	Luck float64
	// Units and First, the seat that went first, are what [Game.Study] finds.
	Units []Unit
	First env.Seat
}

// HalfPoints returns 0 for a loss, 1 for a draw and 2 for a win.
func (g Game) HalfPoints(seat int) int { return int(2 * g.Scores[seat]) }

// Loser returns the seat that lost a game that was not drawn.
func (g Game) Loser() int { return g.HalfPoints(0) / 2 }

// repeats finds games that were played before, move for move and by the same players in the same seats.
type repeats struct {
	seen map[seatedGame]int
	// twins is as in [rating.DesignEffect].
	games, twins int
}

type seatedGame struct {
	env.Fingerprint
	seatOfA int
}

// add reports whether a game is a sample of its own.
func (r *repeats) add(game Game, seatOfA int) (fresh bool) {
	if r.seen == nil {
		r.seen = map[seatedGame]int{}
	}
	key := seatedGame{game.Fingerprint, seatOfA}
	earlier := r.seen[key]
	r.seen[key]++
	r.games++
	if game.Fingerprint.Rolled {
		return true
	}
	r.twins += earlier
	return earlier == 0
}

func (r *repeats) designEffect() float64 { return rating.DesignEffect(r.games, r.twins) }

// text is empty unless repeats bear on the figures.
func (r *repeats) text() string {
	if r.twins == 0 {
		return ""
	}
	return fmt.Sprintf("only %d of the %d games are distinct, so the intervals are as wide as those of %s",
		len(r.seen), r.games, gamesText(int(float64(r.games)/r.designEffect()+0.5)))
}
