package bot

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzBotReply wants each line to be refused with short advice, or to mean what a
// plain reading of it says.
func FuzzBotReply(f *testing.F) {
	for _, line := range []string{
		`{"id":3,"action":"roll"}`, `{"id":3.0,"try":"\u00e9\ud800","action":null}`, `{"id":3,"name":"bot","want":["observation"]}`,
		`{"Id":3,"Action":"roll"}`, `{"id":4}`, `{"id":"3"}`, `{"id":1e999}`, `{"id":3,"action":{"try":[1]}}`, `[3]`, `null`, "\xff",
		`{"id":` + strings.Repeat("9", 3000) + `}`,
	} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		if kept := excerpt(string(line)); !utf8.ValidString(kept) || len(kept) > 2100 {
			t.Errorf("the record would keep %q", kept)
		}
		for _, reply := range []any{nil, new(helloReply), new(actReply)} {
			if flaw := readReply(line, 3, reply); flaw != nil {
				if flaw.detail == "" || len(flaw.detail) > 100 || flaw.advice == "" {
					t.Errorf("it is refused with %+v", flaw)
				}
				continue
			}
			var fields map[string]json.RawMessage
			if err := json.Unmarshal(line, &fields); err != nil || len(fields) == 0 {
				t.Fatalf("it is taken for a reply, though it is no object with fields: %v", err)
			}
			var action *string
			if act, ok := reply.(*actReply); ok && len(fields) == 2 && fields["id"] != nil && json.Unmarshal(fields["action"], &action) == nil {
				if action == nil || act.Try != nil || *act.Action != *action {
					t.Errorf("its action is %s, and it is read as %+v", fields["action"], act)
				}
			}
		}
	})
}
