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
		{`done`, "button Done", ""},
		{`deploy jet`, "row Jet; button Deploy off the map", ""},
		{`(\d+) attack (\d+) with shell`, "unit $1; tool with shell; on $2; confirm", ""},
		{`(\d+) hold`, "unit $1; button Hold", ""},
		{`\d+ hold`, "button End the turn", `end`},
		{`(\d+) fly \w+ \w+ attack (\d+)$`, "unit $1; on $2; odds; confirm", `$1 fly \w+ \w+ attack $2 with`},
		{`(\d+) fly \w+ \w+ attack (\d+)$`, "unit $1; on $2; nudge; knob; confirm", `$1 fly \w+ \w+ attack $2 from`},
		{`(\d+) fly`, "unit $1; square a1; confirm", `$1 fly \w+ \w+$$`},
	})
}
