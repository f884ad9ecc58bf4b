package bot

import (
	"strings"
	"testing"
)

func TestClockText(t *testing.T) {
	if got := (Clock{}).String(); got != "10s+100ms" {
		t.Errorf("the zero clock is %q", got)
	}
	for text, want := range map[string]string{
		"10s+100ms": "10s+100ms", "10+0.1": "10s+100ms", " 1M + 2S ": "1m0s+2s", "1m0s+2s": "1m0s+2s", "500ms": "500ms+0s",
	} {
		var clock Clock
		if err := clock.Set(text); err != nil || clock.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, clock, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "BANK+INCREMENT", "fast": `"fast"`, "10s+": `""`, "1s+1s+1s": `"1s+1s"`, "-1s": `"-1s"`, "25h": "24h", "0s+1s": "empty bank",
	} {
		var clock Clock
		if err := clock.Set(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want an error with %s", text, err, want)
		}
	}
}
