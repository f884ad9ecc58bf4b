package web

import "testing"

func TestTheMouseInBlitzkrieg(t *testing.T) {
	playEveryKindOfDecision(t, "blitzkrieg", []drill{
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
	})
}
