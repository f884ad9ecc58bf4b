package web

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// A drill is one kind of decision, made with the mouse. It takes the first position
// whose menu has an entry like offered, and uses that entry's $1, $2… in its steps.
// The action that is then played must be like played, or else like offered.
type drill struct{ offered, steps, played string }

var drills = map[string][]drill{
	"evolution": {
		{`second`, "button Go second", ""},
		{`deploy (\d+) at (\S+)`, "unit $1; at $2; knob; confirm", `deploy $1 to \S+ facing`},
		{`deploy (\d+) in`, "unit $1; button Deploy aboard", ""},
		{`move (\d+) to (\S+)`, "drag $1 $2; confirm", `move $1 to`},
		{`move (\d+) to`, "unit $1; tool models; nudge; confirm", `move $1: \d+ to`},
		{`shoot (\d+) at (\S+)$`, "unit $1; tool shoot; at $2; odds; confirm", `shoot $1 at`},
		{`charge (\d+) at (\d+)`, "unit $1; tool charge; on $2; confirm", ""},
		{`ready (\d+)`, "unit $1; button Ready", ""},
		{`leave (\d+) to (\S+)`, "unit $1; at $2; confirm", `leave $1 to`},
		{`decline (\d+)`, "button Decline", ""},
		{`place (\S+)`, "on $1; confirm", `place $1`},
		{`strike (\S+)`, "on $1; confirm", `strike $1`},
		{`lead (\S+)`, "on $1; confirm", ""},
	},
	"world-at-war": {
		{`command`, "button Command", ""},
		{`activate (\d+)`, "unit $1; button Hold", `hold $1`},
		{`shoot (\d+) at (\S+)$`, "unit $1; tool shoot; at $2; confirm", `shoot $1 at`},
	},
	"battle": {
		{`buy rifleman`, "button + Rifleman", ""},
		{`first`, "button Go first", ""},
		{`start (\w+)`, "button Start at $1", ""},
		{`deploy rifleman at (\w+)`, "row Rifleman; square $1; confirm", ""},
		{`deploy rifleman in (\d+)`, "row Rifleman; on $1; confirm", ""},
		{`(\d+) leave (\w+)`, "unit $1; square $2; confirm", ""},
		{`(\d+) enter (\d+)`, "unit $1; button Enter", `$1 enter`},
		{`(\d+) move (\w+)$`, "unit $1; square $2; confirm", ""},
		{`(\d+) attack (\d+)$`, "unit $1; on $2; odds; confirm", ""},
		{`(\d+) fly \w+ \w+ attack (\d+)$`, "unit $1; on $2; confirm", `$1 fly \w+ \w+ attack $2`},
	},
	"acw": {
		{`deploy (\w+) (\S+)$`, "unit $1; at $2; confirm", `deploy $1`},
		{`reserve (\w+)`, "unit $1; button Hold in reserve", ""},
		{`rise (\w+) (\S+)$`, "unit $1; at $2; confirm", `rise $1`},
		{`double (\w+)`, "unit $1; tool double; at 36,24; confirm", ""},
		{`advance (\w+) 5$`, "unit $1; knob; confirm", `face $1 (left|right)`},
		{`advance (\w+) 5$`, "unit $1; tool advance; at 36,24; confirm", `advance $1`},
		{`charge (\w+) (\w+)$`, "unit $1; on $2; odds; confirm", ""},
		{`shoot (\w+) (\w+)`, "unit $1; on $2; odds; confirm", ""},
		{`fight (\w+)`, "button Fight; odds; confirm", `fight`},
		{`pursue (\w+)`, "button Pursue", ""},
	},
	"blitzkrieg": {
		{`edge west`, "button West", ""},
		{`objective hold (\S+)`, "tool hold; at $1; confirm", `objective hold`},
		{`marker (\S+)`, "at $1; confirm", `marker`},
		{`deploy (\w+) (\S+)`, "at $2; knob; confirm", `deploy $1`},
		{`trench (\S+)`, "at $1; at $1+6; confirm", `trench`},
		{`hide (\w+) (\w+)`, "unit $1; on $2; confirm", ""},
		{`enter (\w+) (\S+)$`, "unit $1; at $2; confirm", `enter $1`},
		{`order (\w+) march`, "unit $1; button March", ""},
		{`second`, "button Go second", ""},
		{`move (\w+) (\S+)$`, "unit $1; at $2; confirm", `move $1`},
		{`fly (\w+) \S+ (\S+)`, "unit $1; at $2; confirm", `fly $1`},
		{`intercept (\w+)`, "button Intercept with $1", ""},
		{`shoot (\w+) (D\d+)$`, "unit $1; on $2; odds; confirm", ""},
		{`deal`, "confirm", ""},
		{`charge (\w+) (\w+)`, "unit $1; on $2; confirm", ""},
		{`fight (\w+)`, "button Fight with $1; odds; confirm", ""},
		{`capture lower`, "button Lower", ""},
		{`reveal (\w+) overwatch`, "unit $1; tool overwatch; confirm", ""},
		{`trap`, "button Booby trap; confirm", ""},
	},
}

// mostGames is how many games may be searched for a game's rarest decision.
const mostGames = 300

func playEveryKindOfDecision(ctx context.Context, t *testing.T, name string) {
	b, game, left := visit(ctx, newSite(t)), must(catalogue.Open(name, nil)), slices.Clone(drills[name])
	patterns := map[string]*regexp.Regexp{}
	for _, d := range left {
		patterns[d.offered] = regexp.MustCompile("^" + d.offered)
	}
	for n := 0; len(left) > 0 && n < mostGames; n++ {
		for referee := range positions(t, game, n) {
			view := referee.View(referee.Seat())
			for entry := range view.Menu() {
				text := view.Text(entry)
				left = slices.DeleteFunc(left, func(d drill) bool {
					found := patterns[d.offered].FindString(text)
					if found != "" {
						expand := func(template string) string { return patterns[d.offered].ReplaceAllString(found, template) }
						b.drill(referee, expand(d.steps), cmp.Or(expand(d.played), regexp.QuoteMeta(found)))
					}
					return found != ""
				})
			}
		}
	}
	if len(left) > 0 {
		t.Errorf("no position offers %v", left)
	}
}

// drill opens a position for two people, takes some steps, and checks what was played.
func (b *tab) drill(referee *env.Referee, steps, played string) {
	record := must(referee.Record([2]string{"Ann", "Ben"}))
	game := &battle{server: b.Server, id: newID(), save: save{Format: saveFormat, Game: record.Rules, Seats: [2]string{Person, Person}, Record: record}}
	if err := game.write(); err != nil {
		b.t.Fatal(err)
	}
	b.t.Log(steps)
	b.goTo("#/game/" + game.id)
	if referee.Game().Rules.Secrets {
		b.press(".lift", "")
	}
	await[bool](b, `!!(window.prompted = document.querySelector(".prompt"))`)
	b.perform(steps)
	await[bool](b, "!prompted.isConnected")
	if got := must(readSave(b.savePath(game.id))).Record.Entries[len(record.Entries)].Action; !regexp.MustCompile("^" + played).MatchString(got) {
		b.t.Errorf("%s played %q, not %q", steps, got, played)
	}
}

// perform takes steps with the mouse.
func (b *tab) perform(steps string) {
	b.t.Helper()
	piece := func(id string) [2]float64 {
		return b.pixel(fmt.Sprintf(`[data-piece=%q] .base, [data-piece^="%s."] .base`, id, id), "")
	}
	aside := func(from [2]float64, x, y float64) { b.drag(from, [2]float64{from[0] + x, from[1] + y}) }
	for step := range strings.SplitSeq(steps, "; ") {
		switch verb, what, _ := strings.Cut(step, " "); verb {
		case "unit":
			b.press("[data-tab=Forces]", "")
			b.press(fmt.Sprintf("[data-unit=%q]", what), "")
		case "row":
			b.press(".unit.ready", what)
		case "tool":
			b.press(fmt.Sprintf("[data-tool=%q]", what), "")
		case "button":
			b.press(".bar button", what)
		case "at":
			b.click(b.spot(what))
		case "square":
			b.click(b.spot(fmt.Sprintf("%d.5, %s - 0.5", what[0]-'a', what[1:])))
		case "on":
			b.click(piece(what))
		case "drag":
			unit, to, _ := strings.Cut(what, " ")
			b.drag(piece(unit), b.spot(to))
		case "nudge":
			aside(b.pixel(".ghost .base", ""), 0, -18)
		case "knob":
			aside(b.pixel(".knob", ""), 8, 0)
		case "odds":
			b.shows(".bubble .odds", "")
		case "confirm":
			b.press(".confirm", "")
		default:
			b.t.Fatal("unknown step", step)
		}
	}
}
