package web

import (
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestTheMouseInBlitzkrieg(t *testing.T) {
	playEveryKindOfDecision(t, "blitzkrieg", []drill{
		{`edge west`, "button West", ""},
		{`objective hold (\S+)`, "tool hold; at $1; confirm", `objective hold`},
		{`marker (\S+)`, "at $1; confirm", `marker`},
		{`trench (\S+)`, "at $1; at $1+6; confirm", `trench`},
		{`hide (\w+) (\w+)`, "unit $1; on $2; confirm", ""},
		{`enter (\w+) (\S+)$`, "unit $1; at $2; confirm", `enter $1`},
		{`order (\w+) march`, "unit $1; button March", ""},
		{`second`, "button Go second", ""},
		{`move (\w+) (\S+)$`, "unit $1; at $2; confirm", `move $1`},
		{`fly (\w+) \S+ (\S+)`, "unit $1; at $2; confirm", `fly $1`},
		{`fly (\w+) \S+ (\S+)`, "unit $1; tool each; at 80,50; at 80,2; at 88,52; confirm", `fly $1 1:\S+,0;\S+ 2:\S+,0;`},
		{`intercept (\w+)`, "button Intercept with $1", ""},
		{`shoot (\w+) (D\d+)$`, "unit $1; on $2; odds; confirm", ""},
		{`deal`, "confirm", ""},
		{`charge (\w+) (\w+)`, "unit $1; on $2; confirm", ""},
		{`fight (\w+)`, "button Fight with $1; odds; confirm", ""},
		{`capture lower`, "button Lower", ""},
		{`reveal (\w+) overwatch`, "unit $1; tool overwatch; confirm", ""},
		{`trap`, "button Booby trap; confirm", ""},
		{`strike (\S+)`, "on $1; confirm", ""},
		{`flak (\w+)\.(\d+) (\S+) dice=1`, "unit $1; tool one; on $1.$2; on $3; confirm", ""},
	})
}

func TestTheMouseDeploysAWarEngine(t *testing.T) {
	playEveryKindOfDecision(t, "blitzkrieg/breakthrough", []drill{
		{`deploy (\w+) (\S+)`, "at $2; knob; confirm", `deploy $1`},
	})
}

func TestTheMouseInBlitzkriegsAirAssault(t *testing.T) {
	playEveryKindOfDecision(t, "blitzkrieg/air-assault", []drill{
		{`drop (\w+)`, "button Drop $1", ""},
		{`fly (\w+) \S+ (\S+) unload`, "unit $1; tool unload; at $2; confirm", `fly $1 .* unload`},
		{`shoot (\w+) (D\d+) weapons=1`, "unit $1; tool weapons=1; on $2; confirm", ""},
		{`shoot (\w+) (\w+) pick=(\d+)`, "unit $1; tool pick; on $2.$3; confirm", ""},
		{`board (\w+) (\w+)`, "unit $1; button Board $2", ""},
		{`reroll`, "button Roll again; confirm", ""},
	})
}

// column is a game in which a mixed detachment is about to come on, 28 cm from a hidden one.
const column = `rules: blitzkrieg
points: 500
table: [90, 90]
trench: 0
terrain: [{kind: ruins, at: [62, 45], size: [7, 14]}]
armies:
  - name: Column
    strategy: 4
    detachments: [{name: Vanguard, hq: command squad, main: [2 line infantry, carrier], support: [mortar carrier, tank hunter]}]
  - name: Screen
    detachments:
      - {name: Motor rifles, hq: command squad, main: [2 line infantry, carrier]}
      - {name: Reserve, hq: command squad, main: 3 line infantry}
setup:
  - edge west
  - {action: "objective hold 70,25", dice: [6, 1, 1]}
  - marker 58,45
  - marker 35,75
`

func TestTheMouseInBlitzkriegsFreeChoices(t *testing.T) {
	b := visit(launch(t), newSite(t))
	drill := func(setUp, steps, played string) {
		t.Helper()
		b.drill(env.NewReferee(must(catalogue.Load(env.File{Name: "column", Text: []byte(column + setUp)}, nil)), env.Deal{}, env.Options{Recording: true}), steps, played)
	}
	then := func(setUp string, steps ...string) string {
		for _, step := range steps {
			setUp += "  - " + step + "\n"
		}
		return setUp
	}
	toMove := []string{"correction: place A1.3 30,45", "reveal M1", "pass", "{action: pass, dice: [1]}", "pass", "first"}
	hidden := then("", "pass", "hide D1 M1", "pass")
	riding, afoot := then(then(hidden, "enter A1 0,45"), toMove...), then(then(hidden, "enter A1 0,45 afoot"), toMove...)
	toShoot := func(from string) string {
		return then(afoot, "correction: place A1.1 "+from, "hold A1", "{action: hold D1, dice: [1]}", "pass")
	}

	drill("", "tool wire; at 50,40; at 50,50; confirm", `wire 5\S+ 90 `)
	drill(hidden, "tool afoot; at 2,45; confirm", `enter A1 0,\S+ afoot`)
	drill(then(hidden, "enter A1 0,45"), "unit M1; tool march; carry D1.4 58,55; carry D1.2 58,55; confirm", `reveal M1 march 1:.* 2:mount=4$`)
	drill(riding, "tool dismount; at 40,45; confirm", `move A1 \S+ dismount`)
	drill(riding, "tool units; carry A1.4 40,38; carry A1.1 43,38; confirm", `move A1 4:\S+ 1:dismount=\S+$`)
	drill(afoot, "tool some; carry A1.4 37,45; carry A1.2 37,45; confirm", `move A1 4:\S+ 2:\S+ 2:mount=4 more$`)
	drill(afoot, "tool path; on A1.1; at 33,42; at 37,42; confirm", `move A1 1:\S+;\S+ more$`)
	drill(then(afoot, "move A1 4:35,62 more", "{action: reveal M2, dice: [4]}"), "at 29,75; at 41,75; confirm", `minefield `)
	drill(toShoot("35,45"), "tool split; on A1.2; on A1.6; on D1.1; confirm", `shoot A1 D1 units=2,6$`)
	drill(toShoot("35,45"), "tool template; on A1.5; on D1.1; confirm", `shoot A1 D1 units=5 at=`)
	drill(toShoot("35,45"), "tool open; on D1.1; confirm", `shoot A1 D1 open$`)
	drill(then(toShoot("43,45"), "pass", "{action: pass, dice: [1, 1]}", "pass", "second", "{action: fight D1, dice: [1, 6]}"),
		"at 20,45; confirm", `move A1 `)
}
