package engine

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
)

// A modelFile identifies a model without reading it. An empty path is the shipped one.
type modelFile struct {
	rules         *env.Rules
	path          string
	size, changed int64
}

// loadModel makes the network that of a model file, which it reads only if that is new or has changed.
func (s *server) loadModel(path string, rules *env.Rules) error {
	file := modelFile{rules: rules, path: path}
	if info, err := os.Stat(path); err == nil {
		file.size, file.changed = info.Size(), info.ModTime().UnixNano()
	}
	if file == s.networkFile {
		return nil
	}
	model, err := agents.LoadModel(path, rules)
	if err == nil {
		s.network, s.networkFile = model.Judge(), file
	}
	return err
}

// readModel replies with a model file, or a game's shipped model, as one that reads exactly the game's features.
func (s *server) readModel(source string) (reply, error) {
	name, path := source, ""
	if _, unknown := s.catalogue.Rules(name); unknown != nil && strings.ContainsAny(source, "."+string(filepath.Separator)) {
		model, err := nn.ReadFile(source)
		if err != nil {
			return reply{}, err
		}
		name, path = model.Rules, source
	}
	rules, err := s.catalogue.Rules(name)
	if err != nil {
		return reply{}, err
	}
	model, err := agents.LoadModel(path, rules)
	if err != nil {
		return reply{}, err
	}
	file, err := model.Bytes()
	return reply{map[string]any{"game": rules.Name, "shape": model.Shape}, [][]byte{file}}, err
}
