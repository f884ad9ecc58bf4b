// Package strict reads YAML, and so JSON, into structs by their json tags. It
// forgives letter case and spacing in keys, refuses all else that it does not
// know, and gives every error its file and line.
package strict

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	// MaxBytes is the size limit of a file, with its aliases expanded.
	MaxBytes = 1 << 20
	// Version is the format version of scenario and army files.
	Version = 1
)

// Parse reads a file as far as its top mapping. An empty file is an empty mapping.
func Parse(name string, text []byte) (Mark, error) {
	if len(text) > MaxBytes {
		return Mark{}, fmt.Errorf("%s: a scenario or army file may have at most 1 MiB", name)
	}
	if isRoster(name, text) {
		return Mark{}, fmt.Errorf("%s: this is a BattleScribe roster, and those are not read; "+
			"\"sandtable army\" writes an army file to start from", name)
	}
	root := Mark{file: name, node: &yaml.Node{Kind: yaml.MappingNode, Line: 1}}
	loader, err := yaml.NewLoader(bytes.NewReader(forParser(text)))
	for found := false; err == nil; {
		var document yaml.Node
		if err = loader.Load(&document); err != nil || len(document.Content) == 0 || isNull(document.Content[0]) {
			continue
		}
		root.node = document.Content[0]
		if found {
			return Mark{}, root.Errorf("a second document starts here, but a file holds one")
		}
		found = true
	}
	if !errors.Is(err, io.EOF) {
		return Mark{}, syntaxError(name, text, err)
	}
	if _, err := root.expand(map[*yaml.Node]int{}); err != nil {
		return Mark{}, err
	}
	if !root.IsMapping() {
		err := root.Errorf("expected lines of the form \"key: value\", but found %s", root.describe())
		if strings.Contains(root.Text(), ":") {
			err = fmt.Errorf("%w; put a space after the colon", err)
		}
		return Mark{}, err
	}
	return root, nil
}

// syntaxError adds to the parser's words the usual causes, which an editor does not show.
func syntaxError(name string, text []byte, err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	switch {
	case !ok:
		return fmt.Errorf("%s: not valid YAML: %w", name, err)
	case fault.Mark.Line == 0:
		return fmt.Errorf("%s: not valid YAML: %s; save it as plain text, in UTF-8", name, fault.Message)
	}
	message := fault.Message
	if fault.ContextMsg != "" && fault.ContextMark.Line != fault.Mark.Line {
		message += fmt.Sprintf(" (%s from line %d)", fault.ContextMsg, fault.ContextMark.Line)
	}
	lines := strings.SplitN(string(text), "\n", fault.Mark.Line+1)
	line := lines[min(fault.Mark.Line, len(lines))-1]
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		message += "; indent with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		message += "; remove the lines of backticks"
	case bytes.ContainsRune(text, '\u00a0'):
		message += "; the file has no-break spaces, which YAML does not count as spaces"
	case strings.Contains(message, "mapping values are not allowed"):
		message += `; check the indent, that the line above is "key: value" or a # comment, and that text with a colon is in quotes`
	}
	return fmt.Errorf("%s:%d: not valid YAML: %s", name, fault.Mark.Line, message)
}

// expand replaces aliases by what they stand for, applies merge keys, and
// returns the size of the value written out. It visits each node once: sizes
// holds those of the anchors that are complete.
func (m Mark) expand(sizes map[*yaml.Node]int) (int, error) {
	total := len(m.node.Value) + 1
	for i, child := range m.node.Content {
		size, complete := sizes[child.Alias]
		switch {
		case child.Kind != yaml.AliasNode:
			var err error
			if size, err = m.to(child).expand(sizes); err != nil {
				return 0, err
			}
		case !complete:
			return 0, m.to(child).Errorf("the alias *%s is inside its own anchor", child.Value)
		default:
			m.node.Content[i] = child.Alias
		}
		if total += size; total > MaxBytes {
			return 0, m.to(child).Errorf("a scenario or army file may have at most 1 MiB with its aliases expanded")
		}
	}
	if m.node.Anchor != "" {
		sizes[m.node] = total
	}
	if m.IsMapping() {
		return total, m.settleKeys()
	}
	return total, nil
}

// settleKeys refuses a key that a mapping has twice, and brings in the keys
// of "<<" that it lacks.
func (m Mark) settleKeys() error {
	var pairs, merged []*yaml.Node
	lines := map[string]int{}
	for key, value := range m.pairs() {
		switch first, twice := lines[Fold(key.Value)]; {
		case key.Kind != yaml.ScalarNode:
			return m.to(key).Errorf("a key must be a word, not %s", m.to(key).describe())
		case key.ShortTag() == "!!merge":
			merged = append(merged, m.to(value).items()...)
		case twice:
			return m.to(key).Errorf("%s is given twice, first on line %d", quote(key.Value), first)
		default:
			lines[Fold(key.Value)] = key.Line
			pairs = append(pairs, key, value)
		}
	}
	for _, base := range merged {
		if base.Kind != yaml.MappingNode {
			return m.to(base).Errorf("<< takes keys with values, not %s", m.to(base).describe())
		}
		for key, value := range m.to(base).pairs() {
			if _, has := lines[Fold(key.Value)]; !has {
				lines[Fold(key.Value)] = key.Line
				pairs = append(pairs, key, value)
			}
		}
	}
	m.node.Content = pairs
	return nil
}

// DecodeSheet is [Mark.Decode] for a whole scenario or army, which may open
// with "rules" and "version" whether or not into has such fields. It checks
// both, and a field for either gets its canonical value.
func (m Mark) DecodeSheet(rules string, into any) error {
	if !m.IsMapping() {
		return m.Decode(into)
	}
	if m.Has("version") {
		at := m.At("version")
		if n, ok := Whole(at.Text()); !ok || n < 1 {
			return at.Errorf("version is the version of the file format, %d, and cannot be %s", Version, at.describe())
		} else if n > Version {
			return at.Errorf("the file has format version %d, and this release reads up to %d", n, Version)
		}
	}
	if at := m.At("rules"); m.Has("rules") && Fold(at.Text()) != Fold(rules) {
		return at.Errorf("this is written for the rules %s, not for %q", at.describe(), rules)
	}
	body := m.Without("rules").Without("version")
	for _, name := range keysOf(into) {
		if value, ok := map[string]string{"rules": rules, "version": strconv.Itoa(Version)}[name]; ok {
			body.node.Content = append(body.node.Content, scalar(name, m.node.Line), scalar(value, m.node.Line))
		}
	}
	return body.Decode(into)
}

// Without returns a copy of a mapping that lacks a key.
func (m Mark) Without(name string) Mark {
	rest := m.to(&yaml.Node{Kind: yaml.MappingNode, Line: m.node.Line})
	for key, value := range m.pairs() {
		if Fold(key.Value) != Fold(name) {
			rest.node.Content = append(rest.node.Content, key, value)
		}
	}
	return rest
}

func scalar(text string, line int) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text, Line: line}
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }
