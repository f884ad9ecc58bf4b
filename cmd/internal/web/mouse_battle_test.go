package web

import "testing"

func TestTheMouseInBattle(t *testing.T) {
	playEveryKindOfDecision(t, "battle", []drill{
		{`buy rifleman`, "button + Rifleman", ""},
		{`first`, "button Go first", ""},
		{`start (\w+)`, "button Start at $1", ""},
		{`deploy rifleman at (\w+)`, "row Rifleman; square $1; confirm", ""},
		{`deploy rifleman in (\d+)`, "row Rifleman; on $1; confirm", ""},
		{`(\d+) leave (\w+)`, "unit $1; square $2; confirm", ""},
		{`(\d+) enter (\d+)`, "unit $1; button Enter", `$1 enter`},
		{`(\d+) move (\w+)$`, "unit $1; square $2; confirm", ""},
		{`(\d+) attack (\d+)$`, "unit $1; on $2; odds; confirm", ""},
		{`second`, "button Go second", ""},
		{`done`, "button Done; warned", ""},
		{`deploy jet`, "row Jet; button Deploy off the map", ""},
		{`(\d+) attack (\d+) with shell`, "unit $1; tool with shell; on $2; confirm", ""},
		{`(\d+) hold`, "unit $1; button Hold; warned", ""},
		{`\d+ hold`, "button End the turn; warned", `end`},
		{`(\d+) fly \w+ \w+ attack (\d+)$`, "unit $1; on $2; odds; confirm", `$1 fly \w+ \w+ attack $2 with`},
		{`(\d+) fly \w+ \w+ attack (\d+)$`, "unit $1; on $2; nudge; knob; confirm", `$1 fly \w+ \w+ attack $2 from`},
		{`(\d+) fly`, "unit $1; square a1; confirm", `$1 fly \w+ \w+$$`},
	})
}

func TestTheMouseInAnAirlift(t *testing.T) {
	b := visit(launch(t), newSite(t))
	const scenario = `{rules: battle, map: {width: 16, height: 16, starts: [c3, n14]}, armies: [air-cavalry, militia],
		setup: [buy transport-plane, buy rifleman, buy rifleman, done, buy rifleman, done, {action: roll, dice: [6, 1]}, first,
		{action: roll, dice: [6, 1]}, start c3, start n14, deploy transport-plane, deploy rifleman at n14]}`
	referee := refereeOf(scenario)
	play := func(actions ...string) {
		for _, action := range actions {
			if err := referee.Play(action); err != nil {
				t.Fatal(action, ": ", err)
			}
		}
	}
	b.drill(referee, "row Rifleman; button Deploy aboard", "deploy rifleman in 1")
	play("deploy rifleman in 1", "deploy rifleman at c3")
	b.drill(referee, "unit 1; square h8; confirm", `1 fly \w+ \w+$`)
	play("1 fly a8 p8", "end", "end")
	b.drill(referee, "unit 3; square p8; confirm", "3 leave p8")
	play("3 leave o8", "end", "end")
	b.drill(referee, "unit 3; button Enter Transport plane", "3 enter 1")
}
