package web

import "testing"

func TestTheMouseInACW(t *testing.T) {
	playEveryKindOfDecision(t, "acw", []drill{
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
	})
}
