package web

import "testing"

func TestTheMouseInEvolution(t *testing.T) {
	playEveryKindOfDecision(t, "evolution", []drill{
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
	})
}

func TestTheMouseInWorldAtWar(t *testing.T) {
	playEveryKindOfDecision(t, "world-at-war", []drill{
		{`command`, "button Command", ""},
		{`activate (\d+)`, "unit $1; button Hold", `hold $1`},
		{`shoot (\d+) at (\S+)$`, "unit $1; tool shoot; at $2; confirm", `shoot $1 at`},
	})
}
