package strict

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
)

// Tidy rewrites a scenario or army from JSON as YAML for people to edit. It
// opens with the rules and the format version, and keeps the order of the rest.
func Tidy(rules string, json []byte) ([]byte, error) {
	root, err := Parse("the JSON of "+rules, json)
	if err != nil {
		return nil, err
	}
	version := &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(Version)}
	pairs := []*yaml.Node{scalar("rules", 1), scalar(rules, 1), scalar("version", 1), version}
	for key, value := range root.pairs() {
		if key.Value != "rules" && key.Value != "version" {
			pairs = append(pairs, key, value)
		}
	}
	root.node.Content = pairs
	restyle(root.node)
	root.node.Style = 0
	return yaml.Dump(root.node, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
}

// shortLine is the most text that is set on one line, in brackets.
const shortLine = 56

// restyle drops JSON's quotes and brackets, but for short collections of plain
// values or of points, and returns the length of the node's text.
func restyle(node *yaml.Node) int {
	node.Style = 0
	length := len(node.Value) + 2
	for _, child := range node.Content {
		length += restyle(child)
	}
	nested := slices.ContainsFunc(node.Content, func(child *yaml.Node) bool {
		return child.Kind == yaml.MappingNode || child.Kind == yaml.SequenceNode && child.Style != yaml.FlowStyle
	})
	if node.Kind != yaml.ScalarNode && !nested && length <= shortLine {
		node.Style = yaml.FlowStyle
	}
	return length
}
