package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/league/advice"
)

// A tally is how an army stands against its own limits, and any scenario's.
type tally struct {
	Total *advice.Total `json:"total,omitempty"`
	// Names lists the cards and units that a limit may name.
	Names []string `json:"names,omitempty"`
	// Breach words the first limit that it exceeds. Such an army can be edited, but not played or saved.
	Breach string `json:"breach,omitempty"`
}

// tallyOf adds up an army, which has its own limits or those given.
func tallyOf(rules *env.Rules, army json.RawMessage, own *env.Limits, scenario env.Limits) (t tally, err error) {
	if rules.LoadList == nil {
		return t, nil
	}
	list, err := rules.LoadList(env.File{Name: "the army", Text: army})
	if err != nil {
		return t, err
	}
	if own != nil {
		list.Limits = *own
	}
	t.Total = new(advice.TotalOf(list, scenario))
	if breach := list.Breach(list.Limits); breach != nil {
		t.Breach = breach.Error()
	} else if breach := list.Breach(scenario); breach != nil {
		t.Breach = "for this scenario, " + breach.Error()
	}
	for _, card := range list.Cards {
		t.Names = append(t.Names, card.Name)
	}
	for _, unit := range list.Units {
		t.Names = append(t.Names, unit.Name)
	}
	slices.Sort(t.Names)
	t.Names = slices.Compact(t.Names)
	return t, nil
}

// loadOverLimits checks an army. If its only fault is that it exceeds its limits, it returns those apart from the rest.
func loadOverLimits(rules *env.Rules, army env.File) (json.RawMessage, *env.Limits, error) {
	text, err := rules.LoadArmy(army)
	if _, exceeds := errors.AsType[*env.Breach](err); !exceeds {
		return text, nil, err
	}
	limits, rest, splitErr := splitLimits(army.Text)
	if splitErr != nil {
		return nil, nil, err
	}
	text, err = rules.LoadArmy(env.File{Name: army.Name, Text: rest})
	return text, &limits, err
}

// splitLimits takes the limits out of an army's file.
func splitLimits(text []byte) (limits env.Limits, rest []byte, err error) {
	var document yaml.Node
	if err := yaml.Load(text, &document); err != nil {
		return limits, nil, err
	}
	root := document.Content[0]
	var kept []*yaml.Node
	for pair := range slices.Chunk(root.Content, 2) {
		switch sheet.Fold(pair[0].Value) {
		case sheet.Fold("max_points"):
			err = errors.Join(err, pair[1].Decode(&limits.MaxPoints))
		case sheet.Fold("limits"):
			err = errors.Join(err, pair[1].Decode(&limits.MostOf))
		default:
			kept = append(kept, pair...)
		}
	}
	if err != nil {
		return limits, nil, err
	}
	root.Content = kept
	rest, err = yaml.Dump(&document)
	return limits, rest, err
}

// withLimits adds limits that are not zero to an army's JSON.
func withLimits(army json.RawMessage, limits env.Limits) (json.RawMessage, error) {
	keys, err := json.Marshal(limits)
	return slices.Concat(bytes.TrimSuffix(army, []byte("}")), []byte(","), bytes.TrimPrefix(keys, []byte("{"))), err
}
