package strict

import (
	"fmt"
	"iter"

	"go.yaml.in/yaml/v4"
)

// A Mark is a value's place in a file. A struct that embeds one, or has an
// exported field of the type, is told its own place when it is decoded. The
// zero Mark is nowhere, and its errors have no place.
type Mark struct {
	file string
	node *yaml.Node
	// key is the key that the value stands under, if any.
	key *yaml.Node
}

// Errorf returns an error that starts with the file and line.
func (m Mark) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if m.node == nil {
		return err
	}
	return fmt.Errorf("%s:%d: %w", m.file, m.node.Line, err)
}

// At follows a path of keys (strings) and list indices (ints) for as far as the
// file has it, so that an error about a missing value falls on what lacks it.
func (m Mark) At(path ...any) Mark {
	for _, step := range path {
		next, ok := m.child(step)
		if !ok {
			break
		}
		m = next
	}
	return m
}

// Has reports whether the value is a mapping that gives the key a value.
func (m Mark) Has(key string) bool {
	child, ok := m.child(key)
	return ok && !isNull(child.node)
}

// IsList reports whether the value is a list.
func (m Mark) IsList() bool { return m.node != nil && m.node.Kind == yaml.SequenceNode }

// IsMapping reports whether the value is keys with values.
func (m Mark) IsMapping() bool { return m.node != nil && m.node.Kind == yaml.MappingNode }

// Text returns a plain value as it is written, and "" for a list or a mapping.
func (m Mark) Text() string {
	if m.node == nil {
		return ""
	}
	return m.node.Value
}

func (m Mark) to(node *yaml.Node) Mark { return Mark{file: m.file, node: node} }

func (m Mark) child(step any) (Mark, bool) {
	switch step := step.(type) {
	case int:
		if m.IsList() && step >= 0 && step < len(m.node.Content) {
			return Mark{m.file, m.node.Content[step], m.key}, true
		}
		return m, step == 0
	case string:
		for key, value := range m.pairs() {
			if Fold(key.Value) == Fold(step) {
				return Mark{m.file, value, key}, true
			}
		}
	}
	return m, false
}

// pairs yields the keys and values of a mapping.
func (m Mark) pairs() iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; m.IsMapping() && i < len(m.node.Content); i += 2 {
			if !yield(m.node.Content[i], m.node.Content[i+1]) {
				return
			}
		}
	}
}

// items returns the elements of a list. Any other value is a list of one.
func (m Mark) items() []*yaml.Node {
	if m.IsList() {
		return m.node.Content
	}
	return []*yaml.Node{m.node}
}

func (m Mark) describe() string {
	switch {
	case m.IsList():
		return "a list"
	case m.IsMapping():
		return "keys with values"
	case isNull(m.node):
		return "nothing"
	}
	return quote(m.node.Value)
}

// faultf is Errorf with the value's key in front.
func (m Mark) faultf(format string, args ...any) error {
	if m.key == nil {
		return m.Errorf(format, args...)
	}
	return m.Errorf("%s: %w", m.key.Value, fmt.Errorf(format, args...))
}

func (m Mark) expected(what string) error {
	return m.faultf("expected %s, but found %s", what, m.describe())
}

// Marshal returns the value as a file of its own.
func (m Mark) Marshal() ([]byte, error) { return yaml.Marshal(m.node) }
