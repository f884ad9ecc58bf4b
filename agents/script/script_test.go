package script

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sandtable/sandtable/env"
)

const head = `{"format": "sandtable-script", "version": 1,` + "\n"

func TestAScriptAsWindowsSavesIt(t *testing.T) {
	rules := &env.Rules{Name: "pig", Terms: env.Terms{Menu: []string{"roll"}}}
	const text = head + `"rules": "Pig", "menu": {"roll": 2.5}}`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, wide} {
		s, err := Read([]byte(saved))
		if err == nil {
			err = s.Check(rules)
		}
		if err != nil || s.Weights(rules).Menu[0] != 2.5 {
			t.Errorf("%q gives %+v and %v", saved, s, err)
		}
	}
}

func TestWrongScriptsSayWhy(t *testing.T) {
	for rest, want := range map[string]string{
		`"rules": "pig", "menu": {"roll": null}}`:       `the script's weight for "roll" is null`,
		`"rules": "pig", "evaluation": {"lead": null}}`: `the script's weight for "lead" is null`,
		`"rules": "pig", "menu": {"roll": "2"}}`:        `cannot take a JSON string, in line 2`,
		`"rules": "pig",}`:                              "in line 2",
		`"menu": {}}`:                                   `the script needs "rules"`,
	} {
		if _, err := Read([]byte(head + rest)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %s", rest, err, want)
		}
	}
}
