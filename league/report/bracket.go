package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxExtraGames is how long a level tie goes on, a pair at a time, before the higher seed takes it.
const maxExtraGames = 20

// A Draw is the terms of a knockout.
type Draw struct {
	// Seeds has the names, the strongest first.
	Seeds []string
	// TieGames is the even number of games in a tie.
	TieGames int
	// Withdrawn has those who lose any tie that is not decided.
	Withdrawn []string
}

// A TieGame is a game of a knockout. Its score is that of the first player.
type TieGame struct {
	ID      int64
	Players [2]string
	Score   float64
}

// A Bracket is a knockout as it stands.
type Bracket struct {
	TieGames int     `json:"tie_games"`
	Rounds   []Round `json:"rounds"`
	// Winner is empty until the final is decided.
	Winner string `json:"winner"`
}

// A Round has half the ties of the one before.
type Round struct {
	Name string `json:"name"`
	Ties []Tie  `json:"ties"`
}

// A Tie is the games between two players of a knockout. A player is empty for a bye, or while it is not known.
type Tie struct {
	Players [2]string `json:"players"`
	// Seeds counts from 1.
	Seeds  [2]int     `json:"seeds"`
	Points [2]float64 `json:"points"`
	// Games holds ids.
	Games  []int64 `json:"games"`
	Winner string  `json:"winner"`
	// Note says how it was decided, unless on points.
	Note string `json:"note,omitempty"`
	// Wanted is how many games it needs next.
	Wanted int `json:"-"`
}

// Bracket returns where some games, in the order of their numbers, have brought the knockout.
func (d Draw) Bracket(games []TieGame) *Bracket {
	// The first seed meets the last, and can meet the second only in the final.
	places := []int{1}
	for len(places) < max(len(d.Seeds), 2) {
		var wider []int
		for _, seed := range places {
			wider = append(wider, seed, 2*len(places)+1-seed)
		}
		places = wider
	}
	players := make([]string, len(places))
	for i, seed := range places {
		if seed <= len(d.Seeds) {
			players[i] = d.Seeds[seed-1]
		}
	}
	b := &Bracket{TieGames: d.TieGames}
	for len(players) > 1 {
		round := Round{Name: roundName(len(players))}
		var winners []string
		for pair := range slices.Chunk(players, 2) {
			tie := d.tie([2]string(pair), games)
			if len(b.Rounds) == 0 && pair[1] == "" {
				tie.Winner, tie.Note = pair[0], "bye"
			}
			round.Ties, winners = append(round.Ties, tie), append(winners, tie.Winner)
		}
		b.Rounds, players = append(b.Rounds, round), winners
	}
	b.Winner = players[0]
	return b
}

func roundName(players int) string {
	names := map[int]string{2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}
	return cmp.Or(names[players], fmt.Sprintf("Round of %d", players))
}

func (d Draw) tie(players [2]string, games []TieGame) Tie {
	t := Tie{Players: players, Games: []int64{}}
	for side, name := range players {
		t.Seeds[side] = slices.Index(d.Seeds, name) + 1
	}
	if slices.Contains(players[:], "") {
		return t
	}
	for _, g := range games {
		if side := slices.Index(players[:], g.Players[0]); side >= 0 && g.Players[1] == players[1-side] && d.wanted(t) > 0 {
			t.Points[side] += g.Score
			t.Points[1-side] += 1 - g.Score
			t.Games = append(t.Games, g.ID)
		}
	}
	higher := 0
	if t.Seeds[1] < t.Seeds[0] {
		higher = 1
	}
	switch wanted := d.wanted(t); {
	case wanted > 0 && slices.Contains(d.Withdrawn, players[1-higher]):
		t.Winner, t.Note = players[higher], "walkover"
	case wanted > 0 && slices.Contains(d.Withdrawn, players[higher]):
		t.Winner, t.Note = players[1-higher], "walkover"
	case wanted > 0:
		t.Wanted = wanted
	case t.Points[0] == t.Points[1]:
		t.Winner, t.Note = players[higher], "level, so the higher seed goes through"
	case t.Points[0] > t.Points[1]:
		t.Winner = players[0]
	default:
		t.Winner = players[1]
	}
	return t
}

func (d Draw) wanted(t Tie) int {
	switch played := len(t.Games); {
	case played < d.TieGames:
		return d.TieGames - played
	case played%2 == 1:
		return 1
	case t.Points[0] == t.Points[1] && played < d.TieGames+maxExtraGames:
		return 2
	}
	return 0
}

// Open returns the ties that need games.
func (b *Bracket) Open() (ties []Tie) {
	for _, round := range b.Rounds {
		for _, tie := range round.Ties {
			if tie.Wanted > 0 {
				ties = append(ties, tie)
			}
		}
	}
	return ties
}

// String returns the bracket as lines of text.
func (b *Bracket) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Knockout, with %s to a tie\n", gamesText(b.TieGames))
	for _, round := range b.Rounds {
		fmt.Fprintf(&text, "%s\n", round.Name)
		for _, t := range round.Ties {
			fmt.Fprintf(&text, "  %s\n", t.text())
		}
	}
	if b.Winner != "" {
		fmt.Fprintf(&text, "%s wins the knockout.\n", b.Winner)
	}
	return text.String()
}

func (t Tie) text() string {
	names := [2]string{"?", "?"}
	for side, name := range t.Players {
		if name != "" {
			names[side] = fmt.Sprintf("%s (%d)", name, t.Seeds[side])
		}
	}
	switch {
	case t.Note == "bye":
		return names[0] + " has a bye"
	case t.Note != "":
		return fmt.Sprintf("%s %g-%g %s: %s (%s)", names[0], t.Points[0], t.Points[1], names[1], t.Winner, t.Note)
	case len(t.Games) == 0:
		return names[0] + " against " + names[1]
	}
	return fmt.Sprintf("%s %g-%g %s", names[0], t.Points[0], t.Points[1], names[1])
}
