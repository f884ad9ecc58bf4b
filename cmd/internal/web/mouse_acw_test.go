package web

import (
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestTheMouseInACW(t *testing.T) {
	playEveryKindOfDecision(t, "acw", []drill{
		{`deploy (\w+) (\S+)$`, "unit $1; at $2; confirm", `deploy $1`},
		{`first`, "button Go first", ""},
		{`second`, "button Go second", ""},
		{`wait (\w+)`, "unit $1; button Wait", ""},
		{`reserve (\w+)`, "unit $1; button Hold in reserve", ""},
		{`rise (\w+) (\S+)$`, "unit $1; at $2; confirm", `rise $1`},
		{`double (\w+)`, "unit $1; tool double; at 36,24; confirm", ""},
		{`advance (\w+) 5$`, "unit $1; knob; confirm", `face $1 (left|right)`},
		{`charge (\w+) (\w+)$`, "unit $1; on $2; odds; confirm", ""},
		{`shoot (\w+) (\w+)`, "unit $1; on $2; odds; confirm", ""},
		{`fight (\w+)`, "button Fight; odds; confirm", `fight`},
	})
}

// picket starts with one unit left to deploy.
const picket = `
rules: acw
table: [48, 36]
armies:
  - {name: picket, allegiance: union, units: [{type: cavalry, size: troop, at: 1}, {type: line, size: company}]}
  - {name: post, allegiance: union, units: [{type: officer, ne: 0}, {type: line, size: regiment}]}
setup:
  - {action: roll, dice: [6, 1]}
  - first
  - deploy cavalry1 20,5
  - deploy line4 36,32
  - deploy line2 36,5
`

// crowd has no room for its brigade, which may still wait underground.
const crowd = `
rules: acw
table: [16, 32]
armies:
  - {name: crowd, allegiance: zombie, units: [{type: zombie, size: company}, {type: zombie, size: brigade, points: 10}]}
  - {name: post, allegiance: union, units: [{type: officer}]}
setup:
  - {action: roll, dice: [6, 1]}
  - first
  - deploy zombie1 8,2
  - deploy officer3 8,30
`

func TestTheMouseGivesEveryOrderInACW(t *testing.T) {
	b, scenario := visit(launch(t), newSite(t)), picket
	b.drill(refereeOf(crowd), "unit zombie2; button Leave it out", `leave zombie2$`)

	var referee *env.Referee
	play := func(steps ...string) {
		for _, step := range steps {
			scenario += "  - " + step + "\n"
		}
		referee = refereeOf(scenario)
	}
	play()
	b.drill(referee, "unit officer3; at 24,32; turn 20,28; confirm", `deploy officer3 24,32 22\d$`)

	play("deploy officer3 24,32", "correction: place officer3 26,18", "correction: place line4 36,24")
	b.drill(referee, "button Halt the rest", `end$`)
	b.drill(referee, "unit line2; tool advance; at 36,9; confirm", `advance line2 `)
	b.drill(referee, "unit line2; at 38.3,5; confirm", `sidestep line2 right 2\.\d$`)
	b.drill(referee, "unit line2; at 36,2.7; confirm", `back line2 2\.\d$`)
	b.drill(referee, "unit line2; tool face; at 30,11; confirm", `face line2 left 4\d$`)
	b.drill(referee, "unit line2; at 37,9; turn 42,14; confirm", `advance line2 [\d.]+ right 4\d [\d.]+$`)
	b.drill(referee, "unit cavalry1; tool route; at 20,9.5; turn 26,18; odds; confirm", `charge cavalry1 officer3 4\.\d right 3\d$`)

	play("charge cavalry1 officer3")
	b.drill(referee, "unit line2; button Halt", `halt line2$`)

	play("halt line2")
	b.drill(referee, "unit line2; button Hold fire", `hold line2$`)
	b.drill(referee, "button End the shooting; confirm", `end$`)

	play("end", "{action: fight officer3, dice: [1, 6, 6, 6, 6]}")
	b.drill(referee, "button Stay", "stay")
	b.drill(referee, "button Pursue", "pursue")
	b.drill(referee, "button Fall back", "retire")
}
