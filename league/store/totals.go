package store

import (
	"database/sql"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

// totals gathers what new games add to a pool's sums, the tables meetings and sides.
type totals struct {
	meetings map[[2]int64]*meeting
	sides    map[side]report.Tally
}

// A meeting is from the side of the entrant with the lower id.
type meeting struct {
	rating.Meeting
	repeats int
}

// A side is an entrant in a seat with an army.
type side struct {
	entrant int64
	seat    int
	army    string
}

const (
	// unpaired stands for the half-points of a game's other half while it has none.
	unpaired = -1
	// unknownSeat is the seat of both sides of a game whose file does not give them.
	unknownSeat = -1
)

func newTotals() totals {
	return totals{meetings: map[[2]int64]*meeting{}, sides: map[side]report.Tally{}}
}

func (t totals) meeting(seats [2]int64) *meeting {
	key := [2]int64{min(seats[0], seats[1]), max(seats[0], seats[1])}
	if t.meetings[key] == nil {
		t.meetings[key] = new(meeting)
	}
	return t.meetings[key]
}

// addResult counts a game in its meeting. The entrant in seat 0 took halfPoints from it,
// and earlier from the game that it makes a pair with.
func (t totals) addResult(seats [2]int64, halfPoints, earlier int) {
	paired := earlier != unpaired
	if seats[0] > seats[1] {
		halfPoints, earlier = 2-halfPoints, 2-earlier
	}
	m := t.meeting(seats)
	if paired {
		m.Singles[earlier]--
		m.Pairs[earlier+halfPoints]++
	} else {
		m.Singles[halfPoints]++
	}
}

func (t totals) addSide(s side, halfPoints int) {
	t.sides[s] = t.sides[s].Plus(report.OneGame(halfPoints))
}

// addFingerprint stores a game's fingerprint, and counts the game if it is a repeat.
func (t totals) addFingerprint(tx *sql.Tx, seats [2]int64, fingerprint env.Fingerprint) error {
	var earlier int
	err := tx.QueryRow(`INSERT INTO fingerprints (seat0, seat1, fingerprint, games) VALUES (?, ?, ?, 1)
		ON CONFLICT DO UPDATE SET games = games + 1 RETURNING games - 1`,
		seats[0], seats[1], int64(fingerprint.Hash)).Scan(&earlier)
	if err != nil || earlier == 0 {
		return err
	}
	m := t.meeting(seats)
	m.repeats++
	if !fingerprint.Rolled {
		m.Twins += earlier
	}
	return nil
}

func (t totals) store(tx *sql.Tx, pool int64) error {
	for seats, m := range t.meetings {
		_, err := tx.Exec(`INSERT INTO meetings (pool, a, b, `+meetingColumns+`)
			VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) ON CONFLICT DO UPDATE SET
			pairs0 = pairs0 + ?4, pairs1 = pairs1 + ?5, pairs2 = pairs2 + ?6,
			pairs3 = pairs3 + ?7, pairs4 = pairs4 + ?8,
			singles0 = singles0 + ?9, singles1 = singles1 + ?10, singles2 = singles2 + ?11,
			repeats = repeats + ?12, twins = twins + ?13`,
			pool, seats[0], seats[1], m.Pairs[0], m.Pairs[1], m.Pairs[2], m.Pairs[3], m.Pairs[4],
			m.Singles[0], m.Singles[1], m.Singles[2], m.repeats, m.Twins)
		if err != nil {
			return err
		}
	}
	for s, tally := range t.sides {
		_, err := tx.Exec(`INSERT INTO sides (entrant, seat, army, wins, draws, losses) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
			ON CONFLICT DO UPDATE SET wins = wins + ?4, draws = draws + ?5, losses = losses + ?6`,
			s.entrant, s.seat, s.army, tally.Wins, tally.Draws, tally.Losses)
		if err != nil {
			return err
		}
	}
	return nil
}

const meetingColumns = `pairs0, pairs1, pairs2, pairs3, pairs4, singles0, singles1, singles2, repeats, twins`

// A Field is a pool's entrants and their meetings, which number them by their places in it.
type Field struct {
	Entrants []Entrant
	// Places finds an entrant by its id.
	Places   map[int64]int
	Meetings []rating.Meeting
	repeats  int
}

func (f Field) games() (games int) {
	for _, m := range f.Meetings {
		games += m.Games()
	}
	return games
}

// Field returns the pool's entrants and meetings as they stand.
func (p *Pool) Field() (f Field, err error) {
	err = p.store.read(func(tx *sql.Tx) error {
		f, err = p.field(tx)
		return err
	})
	return f, err
}

func (p *Pool) field(tx *sql.Tx) (Field, error) {
	entrants, err := p.entrants(tx)
	if err != nil {
		return Field{}, err
	}
	f := Field{Entrants: entrants, Places: map[int64]int{}}
	for place, e := range entrants {
		f.Places[e.ID] = place
	}
	var a, b int64
	var m meeting
	columns := []any{
		&a, &b, &m.Pairs[0], &m.Pairs[1], &m.Pairs[2], &m.Pairs[3], &m.Pairs[4],
		&m.Singles[0], &m.Singles[1], &m.Singles[2], &m.repeats, &m.Twins,
	}
	const query = `SELECT a, b, ` + meetingColumns + ` FROM meetings WHERE pool = ? AND ` + meetingCounts + `
		ORDER BY a, b`
	err = eachRow(tx, query, []any{p.id}, columns, func() error {
		m.A, m.B = f.Places[a], f.Places[b]
		f.Meetings = append(f.Meetings, m.Meeting)
		f.repeats += m.repeats
		return nil
	})
	return f, err
}
