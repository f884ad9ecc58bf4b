package agents

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// NeuralSearch returns the settings with which the neural agent searches a rule
// set, for those who put a network of their own in its place.
func NeuralSearch(rules *env.Rules) (settings search.Settings, err error) {
	config, err := parseSpec("neural", "", "").searchConfig(rules)
	config.apply(&settings)
	return settings, err
}
