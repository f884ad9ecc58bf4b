package games

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryFeatureOfEveryGameHasASentence(t *testing.T) {
	for _, rules := range New().All() {
		f, g := rules.Features, rules.Glossary
		names, sentences := slices.Concat(f.Globals, f.Entities, f.Menu), slices.Concat(g.Globals, g.Entities, g.Menu)
		if len(names) != len(sentences) {
			t.Fatalf("%s has %d features and %d sentences", rules.Name, len(names), len(sentences))
		}
		for i, sentence := range sentences {
			if !strings.HasSuffix(sentence, ".") {
				t.Errorf("%s: %s has the sentence %q", rules.Name, names[i], sentence)
			}
		}
	}
}
