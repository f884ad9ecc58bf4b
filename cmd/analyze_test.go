package cmd

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env/games"
)

func TestPositionsAsPeopleSaveThem(t *testing.T) {
	game, err := games.New().Open("pig", nil)
	if err != nil {
		t.Fatal(err)
	}
	player, err := agents.New("random", game.Rules, agents.Options{})
	if err != nil {
		t.Fatal(err)
	}
	an := analyst{game: game, agent: player.New()}
	defer an.agent.Close()
	const rollsOne = `[{"action":"roll","dice":[1]}]`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("[]\r\n" + rollsOne + "\r\n")
	for input, want := range map[string]string{
		wide:                                   "[0 1] <nil>",
		"[]\r" + rollsOne + "\r":               "[0 1] <nil>",
		`[{"action":"roll","dice":[1.0]}]`:     "[1] <nil>",
		"[]\r\n\r\n[\n":                        "[0] line 3: a position is one line of JSON",
		`{"record":"game.json","step":"four"}`: `N}: "step" cannot take a JSON string`,
		`[{"action":"roll","dice":["six"]}]`:   `N}: dice: expected a whole number, but found "six"`,
	} {
		var seats []int
		err := an.read(t.Context(), strings.NewReader(input), func(answer analysis) error {
			seats = append(seats, int(answer.Seat))
			return nil
		})
		if got := fmt.Sprint(seats, " ", err); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, not %s", input, got, want)
		}
	}
}
