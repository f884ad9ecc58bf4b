package league

import (
	"database/sql"

	"github.com/sandtable/sandtable/league/rating"
)

// A ledger gathers what new games add to a pool's sums, the tables meetings and sides.
type ledger struct {
	meetings map[[2]int64]*rating.Meeting
	sides    map[side]Tally
}

// A side is an entrant in a seat with an army.
type side struct {
	entrant int64
	seat    int
	army    string
}

// unpaired stands for the half-points of a game's other half while it has none.
const unpaired = -1

func newLedger() ledger {
	return ledger{meetings: map[[2]int64]*rating.Meeting{}, sides: map[side]Tally{}}
}

// add counts a game. The entrant in seat 0 took halfPoints from it, and earlier
// from the game that it makes a pair with.
func (l ledger) add(seats [2]int64, armies [2]string, halfPoints, earlier int) {
	for seat, taken := range [2]int{halfPoints, 2 - halfPoints} {
		key := side{seats[seat], seat, armies[seat]}
		l.sides[key] = l.sides[key].plus(oneGame[taken])
	}
	paired := earlier != unpaired
	if seats[0] > seats[1] {
		seats, halfPoints, earlier = [2]int64{seats[1], seats[0]}, 2-halfPoints, 2-earlier
	}
	if l.meetings[seats] == nil {
		l.meetings[seats] = new(rating.Meeting)
	}
	if m := l.meetings[seats]; paired {
		m.Singles[earlier]--
		m.Pairs[earlier+halfPoints]++
	} else {
		m.Singles[halfPoints]++
	}
}

func (l ledger) store(tx *sql.Tx, pool int64) error {
	for seats, m := range l.meetings {
		_, err := tx.Exec(`INSERT INTO meetings (pool, a, b, pairs0, pairs1, pairs2, pairs3, pairs4, singles0, singles1, singles2)
			VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE SET
			pairs0 = pairs0 + ?4, pairs1 = pairs1 + ?5, pairs2 = pairs2 + ?6, pairs3 = pairs3 + ?7, pairs4 = pairs4 + ?8,
			singles0 = singles0 + ?9, singles1 = singles1 + ?10, singles2 = singles2 + ?11`,
			pool, seats[0], seats[1], m.Pairs[0], m.Pairs[1], m.Pairs[2], m.Pairs[3], m.Pairs[4], m.Singles[0], m.Singles[1], m.Singles[2])
		if err != nil {
			return err
		}
	}
	for s, t := range l.sides {
		_, err := tx.Exec(`INSERT INTO sides (entrant, seat, army, wins, draws, losses) VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET
			wins = wins + ?4, draws = draws + ?5, losses = losses + ?6`, s.entrant, s.seat, s.army, t.Wins, t.Draws, t.Losses)
		if err != nil {
			return err
		}
	}
	return nil
}

// A field is a pool's entrants and their meetings, which number them by their place in it.
type field struct {
	entrants []entrant
	places   map[int64]int
	meetings []rating.Meeting
}

func (p *Pool) field(tx *sql.Tx) (f field, err error) {
	if f.entrants, err = p.entrants(tx); err != nil {
		return f, err
	}
	f.places = map[int64]int{}
	for place, e := range f.entrants {
		f.places[e.id] = place
	}
	f.meetings, err = allRows(tx, func(m *rating.Meeting) []any {
		return []any{&m.A, &m.B, &m.Pairs[0], &m.Pairs[1], &m.Pairs[2], &m.Pairs[3], &m.Pairs[4], &m.Singles[0], &m.Singles[1], &m.Singles[2]}
	}, `SELECT a, b, pairs0, pairs1, pairs2, pairs3, pairs4, singles0, singles1, singles2 FROM meetings WHERE pool = ? ORDER BY a, b`, p.id)
	for i, m := range f.meetings {
		f.meetings[i].A, f.meetings[i].B = f.places[int64(m.A)], f.places[int64(m.B)]
	}
	return f, err
}
