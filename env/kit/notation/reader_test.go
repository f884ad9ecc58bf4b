package notation

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestReader(t *testing.T) {
	for text, want := range map[string]string{
		"move 3 to 12.5,30":                    "0 2 12.5,30 45",
		" MOVE\t3 To 12.5 , 30  Facing -90°\n": "0 2 12.5,30 270",
		"":                                     "the action is missing",
		"mvoe 3 to 1,1":                        `did you mean "move"`,
		"move 5 to 1,1":                        "from 1 to 4",
		"move 3 at 1,1":                        `expected "to"`,
		"move 3 to 1":                          "is not a point",
		"move 3 to 1,1 facing":                 "an angle is missing",
		"move 3 to 1,1 now":                    `"now" is not expected`,
	} {
		r := Read(text)
		verb, unit := r.OneOf("action", []string{"move", "hold"}), r.Index("a unit", 4)
		r.Expect("to")
		got := fmt.Sprint(verb, unit, r.Point(), r.Facing(45))
		if refusal, ok := errors.AsType[*env.Refusal](r.End()); ok {
			got = refusal.Reason
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}
