package nn

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

const (
	// formatKey is the metadata key that marks a model file and holds its version.
	formatKey     = "sandtable_model"
	formatVersion = 2
	maxFileBytes  = 256 << 20
)

var errTooLarge = fmt.Errorf("a model file may be %d MiB at most", maxFileBytes>>20)

// Bytes returns the model as a safetensors file with a checksum. Equal models give equal bytes.
func (m *Model) Bytes() ([]byte, error) {
	file, err := m.serialise()
	if err != nil {
		return nil, err
	}
	return addChecksum(file), nil
}

// Hash identifies the model with its provenance. Checkpoints keep it, so it never changes for a given model.
func (m *Model) Hash() (string, error) {
	file, err := m.serialise()
	return fmt.Sprintf("%x", sha256.Sum256(file)), err
}

func (m *Model) serialise() ([]byte, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	// Readers in other languages should meet empty lists and objects, not nulls.
	plain := Model{Shape: m.Shape, Provenance: map[string]string{}}
	plain.Features.Globals = append([]string{}, m.Features.Globals...)
	plain.Features.Entities = append([]string{}, m.Features.Entities...)
	plain.Features.Menu = append([]string{}, m.Features.Menu...)
	maps.Copy(plain.Provenance, m.Provenance)
	metadata := map[string]string{formatKey: strconv.Itoa(m.version()), "rules": m.Rules}
	for _, field := range plain.jsonFields() {
		text, err := json.Marshal(field.value)
		if err != nil {
			return nil, err
		}
		metadata[field.key] = string(text)
	}
	views := map[string]safetensors.TensorView{}
	for _, t := range m.layout().Tensors {
		data, err := binary.Append(nil, binary.LittleEndian, t.In(m.Weights))
		if err != nil {
			return nil, err
		}
		if views[t.Name], err = safetensors.NewTensorView(safetensors.F32, dimensions(t), data); err != nil {
			return nil, err
		}
	}
	return safetensors.Serialize(views, metadata)
}

// version is the first of the format that can hold the model.
func (m *Model) version() int {
	if m.Shape.EntryValues {
		return formatVersion
	}
	return 1
}

// A jsonField is a field of a model that the metadata holds as JSON.
type jsonField struct {
	key      string
	value    any
	optional bool
}

func (m *Model) jsonFields() []jsonField {
	return []jsonField{
		{"features", &m.Features, false},
		{"shape", &m.Shape, false},
		{"provenance", &m.Provenance, true},
	}
}

func dimensions(t *network.Tensor) []uint64 {
	if t.Vector {
		return []uint64{uint64(t.Rows)}
	}
	return []uint64{uint64(t.Rows), uint64(t.Cols)}
}

// ReadFile reads a model file. Its errors name the file.
func ReadFile(path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1)) // a pipe has no size
	if err != nil {
		return nil, err
	}
	m, err := Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Read parses what [Model.Bytes] writes. Pass the result through [Model.For]
// before it meets a game's observations.
func Read(data []byte) (*Model, error) {
	if len(data) > maxFileBytes {
		return nil, errTooLarge
	}
	headerLen, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, fmt.Errorf("not a safetensors file, or one that is damaged or cut short: %w", err)
	}
	if err := verifyChecksum(data); err != nil {
		return nil, err
	}
	m, err := readMetadata(header.Metadata())
	if err != nil {
		return nil, err
	}
	l, stored := m.layout(), header.Tensors()
	if err := checkTensors(l, stored); err != nil {
		return nil, err
	}
	m.Weights = make([]float32, l.Len)
	body := data[lengthBytes+headerLen:]
	for _, t := range l.Tensors {
		start := stored[t.Name].DataOffsets[0]
		if _, err := binary.Decode(body[start:], binary.LittleEndian, t.In(m.Weights)); err != nil {
			return nil, fmt.Errorf("tensor %q: %w", t.Name, err)
		}
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	return m, nil
}

func readMetadata(metadata map[string]string) (*Model, error) {
	switch version, err := strconv.Atoi(metadata[formatKey]); {
	case err != nil || version < 1:
		return nil, fmt.Errorf("not a Sandtable model: its metadata has no version under %q", formatKey)
	case version > formatVersion:
		return nil, fmt.Errorf("the model has format version %d, and this program reads up to %d: "+
			"use a newer Sandtable", version, formatVersion)
	}
	m := &Model{Rules: metadata["rules"]}
	if m.Rules == "" {
		return nil, errors.New(`the model's metadata lacks "rules"`)
	}
	for _, field := range m.jsonFields() {
		if text, ok := metadata[field.key]; ok {
			if err := json.Unmarshal([]byte(text), field.value); err != nil {
				return nil, fmt.Errorf("%q in the model's metadata: %w", field.key, err)
			}
		} else if !field.optional {
			return nil, fmt.Errorf("the model's metadata lacks %q", field.key)
		}
	}
	if m.Provenance == nil {
		m.Provenance = map[string]string{}
	}
	return m, m.validateDesign()
}

func checkTensors(l *network.Layout, stored map[string]*safetensors.TensorInfo) error {
	for _, t := range l.Tensors {
		switch info := stored[t.Name]; {
		case info == nil:
			return fmt.Errorf("the model lacks tensor %q", t.Name)
		case info.DType != safetensors.F32:
			return fmt.Errorf("tensor %q is %v, and must be F32", t.Name, info.DType)
		case !slices.Equal(info.Shape, dimensions(t)):
			return fmt.Errorf("tensor %q has shape %v, but the model's shape and features need %v",
				t.Name, info.Shape, dimensions(t))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		if l.Find(name) == nil {
			return fmt.Errorf("tensor %q has no place in this network", name)
		}
	}
	return nil
}
