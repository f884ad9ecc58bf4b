package results

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Texts is the result of a game by white's half-points.
var Texts = [3]string{"0-1", "1/2-1/2", "1-0"}

// drawn is the half-points of a draw.
const drawn = 1

// These are results as [plainResult] returns them.
var (
	noResults = []string{"*", "?", "", "-"}
	walkovers = strings.Fields("0-0 +-- --+ --- +- -+ -- +/- -/+ -/- 1f-0f 0f-1f 0f-0f bye")
)

// halfResult matches a result that has lost its dash or a side, and so looks like a number.
var halfResult = regexp.MustCompile(`^(0\d|[-+])`)

var spellings = strings.NewReplacer(
	" ", "", "\u00a0", "", "'", "", "–", "-", "—", "-", "−", "-", ":", "-",
	"½", "1/2", "0.5", "1/2", "0,5", "1/2", ".5", "1/2", ",5", "1/2", "1.0", "1", "1,0", "1", "0.0", "0", "0,0", "0")

// plainResult turns the ways in which people write a result into those of PGN.
func plainResult(text string) string {
	// A number is white's points.
	points, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	halfPoints := slices.Index([]float64{0, 0.5, 1}, points)
	if err == nil && halfPoints >= 0 && !halfResult.MatchString(text) {
		return Texts[halfPoints]
	}
	plain := spellings.Replace(strings.ToLower(text))
	if plain == "1/2" || plain == "draw" {
		return Texts[drawn]
	}
	return plain
}

// forfeitKinds has the kind of forfeit that a Termination stands for, in the words of
// the PGN standard and of match runners.
var forfeitKinds = map[string]string{
	"time forfeit": "timeout", "timeout": "timeout", "stalled connection": "timeout",
	"abandoned": "crash", "crash": "crash", "disconnect": "crash",
	"illegal move": "illegal", "rules infraction": "illegal",
}

// terminations has the PGN standard's words for forfeits.
var terminations = map[string]string{
	"timeout": "time forfeit", "crash": "abandoned", "malformed": "rules infraction", "illegal": "rules infraction",
	"memory": "rules infraction", "processes": "rules infraction", "disk": "rules infraction",
}

var unplayedTerminations = []string{"unplayed", "bye", "walkover"}

// unknownSeats is the value of the column or tag "seats" for a game whose seats are not known.
const unknownSeats = "unknown"

// A Result is a game as it is exported. White is seat 0.
type Result struct {
	ID           int64  `json:"id"`
	Pair         int    `json:"pair"`
	White        string `json:"white"`
	Black        string `json:"black"`
	Result       string `json:"result"`
	Reason       string `json:"reason,omitempty"`
	Forfeit      string `json:"forfeit,omitempty"`
	WhiteArmy    string `json:"white_army,omitempty"`
	BlackArmy    string `json:"black_army,omitempty"`
	SeatsUnknown bool   `json:"seats_unknown,omitempty"`
	// Played is a Unix time, or 0.
	Played int64 `json:"-"`
}

// A Source visits games, with those of a pair together.
type Source func(visit func(Result) error) error
