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
		{`(\d+) fly \w+ \w+ attack (\d+)$`, "unit $1; on $2; confirm", `$1 fly \w+ \w+ attack $2`},
	})
}
