package envtest_test

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/envtest"
)

func check(fault string) error {
	long := newBluff(fault, 12)
	short := newBluff(fault, 5)
	short.Rules = long.Rules
	return envtest.Check(3, long, short)
}

func TestSoundGamePasses(t *testing.T) {
	if err := check(""); err != nil {
		t.Error(err)
	}
	if envtest.Check(1) == nil || envtest.Check(0, newBluff("", 1)) == nil {
		t.Error("a check of nothing passes")
	}
}

func TestEachFaultIsNamed(t *testing.T) {
	for fault, want := range map[string]string{
		"repeated feature":            "repeated or empty",
		"terms without a scripter":    "0 values of menu terms",
		"load forgets the draw":       "the drawn scenario loads back as another",
		"unseeded draw":               "the same seed draws another set-up",
		"unseeded event":              "other events",
		"undeclared dice":             "rolls dice, which the rules do not declare",
		"undeclared secrets":          "do not declare secrets",
		"unlabelled die":              "no label",
		"small MaxMenu":               "Info.MaxMenu",
		"small MaxEntities":           "Info.MaxEntities",
		"endless":                     "has not ended",
		"two winners":                 "not a win or a draw",
		"empty menu":                  "the menu is empty",
		"repeated text":               `text "2" is repeated`,
		"entry refused":               `entry "3" is refused`,
		"text differs":                "by text differs",
		"plays after the end":         "it is accepted",
		"accepts anything":            "it is accepted",
		"refusal changes":             "refused, but changes the state",
		"refusal rolls":               "refused, but rolls dice",
		"plain error":                 "not a Refusal",
		"panics":                      `panic: the action ""`,
		"log changes play":            "without a log differs",
		"silent event":                "lacks its text",
		"step allocates":              "Step allocates",
		"observe allocates":           "Observe allocates",
		"observation not reset":       "shows through",
		"skips what is read":          "changes when others are not",
		"NaN":                         "is NaN",
		"unscaled":                    "far from ±1",
		"stray link":                  "the link of",
		"extra global":                "2 values of global features",
		"weak hash":                   "the same hash, but another",
		"shallow copy":                "changes its original",
		"copy keeps the old scenario": "a copy into a used state",
		"view shares memory":          "a view shares memory",
		"impossible odds":             "impossible odds",
		"menu leaks":                  "another menu",
		"observation leaks":           "another observation",
		"hash leaks":                  "another hash",
		"odds leak":                   "odds of",
		"refusal leaks":               "its preview is",
		"hides nothing":               "seat 1 can tell",
		"one secret overlooked":       "can tell private steps apart",
		"samples the truth":           "can tell private steps apart",
		"sample leans on the truth":   "the same seed samples another world",
		"samples one world":           "never vary",
		"position forgets the decoy":  "a restored state differs",
		"restored play differs":       "a restored state continues differently",
		"restores any version":        `version\":99`,
		"refused position changes":    "a position is refused, but changes the state",
		"restores a damaged position": "panic: a damaged position",
		"corrects anything":           `the correction "": it is accepted`,
		"refused correction changes":  "it is refused, but changes the state",
		"hash misses a correction":    "the same hash, but another",
		"reasons leak":                "the reasons for",
		"empty reason":                "is repeated or empty",
		"units change places":         "does not keep its index",
		"stray harm":                  "is impossible, with 2 units",
		"too much harm":               "hider has lost 1.20 times",
	} {
		if err := check(fault); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %.300v, want %s", fault, err, want)
		}
	}
}
