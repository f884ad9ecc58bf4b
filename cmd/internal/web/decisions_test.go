package web

import (
	"cmp"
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

// mostGames is how many games may be searched for a game's rarest decision.
const mostGames = 300

// playEveryKindOfDecision runs drills in a built-in game or scenario.
func playEveryKindOfDecision(t *testing.T, name string, left []drill) {
	b, game := visit(launch(t), newSite(t)), must(catalogue.Open(name, nil))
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

// refereeOf starts the game in a scenario's text.
func refereeOf(scenario string) *env.Referee {
	return env.NewReferee(must(catalogue.Load(env.File{Name: "the scenario", Text: []byte(scenario)}, nil)), env.Deal{}, env.Options{Recording: true})
}

// openPosition shows a position as a game for two people, and returns its ID.
func (b *tab) openPosition(referee *env.Referee) string {
	id := b.savePosition(referee, [2]string{Person, Person}, [2]string{"Ann", "Ben"})
	b.goTo("#/game/" + id)
	if referee.Game().Rules.Secrets {
		b.press(".lift", "")
	}
	return id
}

// savePosition makes a saved game of a position, and returns its ID.
func (s *site) savePosition(referee *env.Referee, seats, players [2]string) string {
	record := must(referee.Record(players))
	game := &liveGame{server: s.Server, id: newID(), save: save{Format: saveFormat, Game: record.Rules, Seats: seats, Record: record}}
	if err := game.write(); err != nil {
		s.t.Fatal(err)
	}
	return game.id
}

// drill opens a position, takes some steps, and checks what was played.
func (b *tab) drill(referee *env.Referee, steps, played string) {
	b.t.Log(steps)
	id, before := b.openPosition(referee), len(must(referee.Record([2]string{})).Entries)
	await[bool](b, `!!(window.prompted = document.querySelector(".prompt"))`)
	b.perform(steps)
	await[bool](b, "!prompted.isConnected")
	if got := must(readSave(b.savePath(id))).Record.Entries[before].Action; !regexp.MustCompile("^" + played).MatchString(got) {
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
			if b.text(`document.querySelector("[data-unit]")?.checkVisibility()`) != "true" {
				b.press("[data-tab=Forces]", "")
			}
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
			aside(b.pixel(".proposed .base", ""), 0, -18)
		case "nose":
			model, to, _ := strings.Cut(what, " ")
			b.drag(b.pixel(fmt.Sprintf(`[data-proposed="facing %s"] .base`, model), ""), b.spot(to))
		case "carry":
			proposed, to, _ := strings.Cut(what, " ")
			b.drag(b.pixel(fmt.Sprintf(`[data-proposed=%q] .base`, proposed), ""), b.spot(to))
		case "knob":
			aside(b.pixel(".knob", ""), 8, 0)
		case "turn":
			b.drag(b.pixel(".knob", ""), b.spot(what))
		case "odds":
			b.shows(".bubble .odds", "")
		case "warned":
			if await[string](b, `String(prompted.isConnected && !!document.querySelector(".warning"))`) == "true" {
				b.press(".confirm", "")
			}
		case "confirm":
			b.press(".confirm", "")
		default:
			b.t.Fatal("unknown step", step)
		}
	}
}
