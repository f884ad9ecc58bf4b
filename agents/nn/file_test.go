package nn

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestFileRoundTrip(t *testing.T) {
	for _, rules := range games {
		m := shaken(t, rules, usual)
		m.Provenance = map[string]string{"method": "ppo", "note": "\"naïve\" <run>\n"}
		data, path := must(m.Bytes()), filepath.Join(t.TempDir(), "model.safetensors")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		back := must(ReadFile(path))
		if !slices.Equal(back.Weights, m.Weights) || !reflect.DeepEqual(back.Provenance, m.Provenance) || !bytes.Equal(must(back.Bytes()), data) {
			t.Error("the model changed on its way through a file")
		}
	}
}

type tensors = map[string]safetensors.TensorView

// rewrite opens a model file as any safetensors program would, and saves it changed.
func rewrite(data []byte, change func(map[string]string, tensors)) []byte {
	_, header, _ := safetensors.ReadMetadata(data)
	views := tensors{}
	for _, named := range must(safetensors.Deserialize(data)).Tensors() {
		views[named.Name] = named.TensorView
	}
	change(header.Metadata(), views)
	return must(safetensors.Serialize(views, header.Metadata()))
}

func TestFileHasTheDocumentedLayout(t *testing.T) {
	data := must(shaken(t, nntest.Rules(1, 2, 3), Shape{16, 32, 48, false}).Bytes())
	data = rewrite(data, func(metadata map[string]string, views tensors) {
		if want := map[string]string{
			"sandtable_model": "1", "rules": "toy", "shape": `{"entity":16,"trunk":32,"entry":48}`, "provenance": "{}",
			"features": `{"globals":["g0"],"entities":["side","e1"],"menu":["m0","m1","m2"]}`,
		}; !reflect.DeepEqual(metadata, want) {
			t.Errorf("metadata %v, want %v", metadata, want)
		}
		shapes := map[string][]uint64{}
		for name, view := range views {
			shapes[name] = view.Shape()
		}
		if want := map[string][]uint64{
			"entity1.weight": {2, 16}, "entity1.bias": {16}, "entity2.weight": {16, 16}, "entity2.bias": {16},
			"trunk1.globals": {1, 32}, "trunk1.pooled": {96, 32}, "trunk1.actor": {16, 32}, "trunk1.bias": {32},
			"trunk2.weight": {32, 32}, "trunk2.bias": {32}, "value.weight": {32}, "value.bias": {1},
			"entry1.menu": {3, 48}, "entry1.trunk": {32, 48}, "entry1.actor": {16, 48}, "entry1.target": {16, 48}, "entry1.bias": {48},
			"entry2.weight": {48, 48}, "entry2.bias": {48}, "policy.weight": {48}, "policy.menu": {3},
		}; !reflect.DeepEqual(shapes, want) {
			t.Errorf("tensors %v, want %v", shapes, want)
		}
		delete(metadata, "provenance")
		metadata["format"] = "pt"
	})
	if _, err := Read(data); err != nil {
		t.Errorf("without provenance, and with another program's key: %v", err)
	}
}

func TestReadRefusesWithTheReason(t *testing.T) {
	good := must(shaken(t, wargame, usual).Bytes())
	set := func(key, value string) []byte {
		return rewrite(good, func(m map[string]string, _ tensors) { m[key] = value })
	}
	put := func(name string, kind safetensors.DType, data ...byte) []byte {
		return rewrite(good, func(_ map[string]string, v tensors) {
			v[name] = must(safetensors.NewTensorView(kind, []uint64{uint64(len(data)) / kind.Size()}, data))
		})
	}
	for want, data := range map[string][]byte{
		"not a safetensors file":     []byte("rules: pig\n"),
		"cut short":                  good[:len(good)-1],
		"damaged":                    nil,
		"not a Sandtable model":      set(formatKey, ""),
		"use a newer Sandtable":      set(formatKey, "3"),
		`lacks "rules"`:              set("rules", ""),
		`"features" in the model's`:  set("features", "["),
		"trunk width is 1048576":     set("shape", `{"entity":32,"trunk":1048576,"entry":32}`),
		"has shape [30 64]":          set("shape", `{"entity":32,"trunk":48,"entry":32}`),
		`lacks "shape"`:              rewrite(good, func(m map[string]string, _ tensors) { delete(m, "shape") }),
		`lacks tensor "trunk2.bias"`: rewrite(good, func(_ map[string]string, v tensors) { delete(v, "trunk2.bias") }),
		"is F64, and must be F32":    put("value.bias", safetensors.F64, make([]byte, 8)...),
		`"value.bias" holds NaN`:     put("value.bias", safetensors.F32, 0, 0, 0xc0, 0x7f),
		`"value.bias" holds -Inf`:    put("value.bias", safetensors.F32, 0, 0, 0x80, 0xff),
		`"value.bias" holds 1.7`:     put("value.bias", safetensors.F32, 0, 0, 0, 0x7f),
		`"extra" has no place`:       put("extra", safetensors.F32, 0, 0, 0, 0),
	} {
		_, err := Read(data)
		wantError(t, err, want)
	}
}

func TestDamagedHeadersNeverPanic(t *testing.T) {
	good := must(shaken(t, nntest.Rules(2, 2, 2), Shape{16, 16, 16, false}).serialise())
	headerLen, _, _ := safetensors.ReadMetadata(good)
	rng, refused := rand.New(rand.NewPCG(11, 12)), 0
	for i := range 8 + headerLen {
		data := slices.Clone(good)
		data[i] ^= 1 << rng.IntN(5)
		if m, err := Read(data); err != nil {
			refused++
		} else {
			obs := nntest.Observation(rng, m.Features, 3, 3)
			m.Evaluator().Evaluate(&obs)
		}
	}
	if refused < int(headerLen)*9/10 {
		t.Errorf("only %d of %d damaged headers were refused", refused, headerLen)
	}
}

func TestEveryFlippedBitIsNoticed(t *testing.T) {
	m := shaken(t, nntest.Rules(1, 0, 1), Shape{0, 16, 16, false})
	m.Provenance = map[string]string{"games": "1000"}
	data := must(m.Bytes())
	for bit := range 8 * len(data) {
		if bit/8 > headerEnd(data) && bit%31 != 0 {
			continue
		}
		flipped := slices.Clone(data)
		flipped[bit/8] ^= 1 << (bit % 8)
		if _, err := Read(flipped); err == nil {
			t.Fatalf("bit %d of byte %d goes unnoticed", bit%8, bit/8)
		}
	}
}

func TestWeightsCanBeEditedWithOtherTools(t *testing.T) {
	m := shaken(t, wargame, usual)
	edited := must(Read(rewrite(must(m.Bytes()), func(_ map[string]string, v tensors) {
		v["value.bias"] = must(safetensors.NewTensorView(safetensors.F32, []uint64{1}, []byte{0, 0, 0x80, 0x3f}))
	})))
	if got := edited.layout().ValueBias.In(edited.Weights)[0]; got != 1 {
		t.Errorf("the edited weight is %v", got)
	}
}

// The manual's code must give back the model that it was given.
func TestTheManualsPythonSavesWhatItLoads(t *testing.T) {
	if exec.Command("python3", "-c", "import safetensors.numpy").Run() != nil {
		t.Skip("python3 lacks safetensors")
	}
	_, code, _ := strings.Cut(string(must(os.ReadFile("../../docs/models.md"))), "## Editing a model")
	_, code, _ = strings.Cut(code, "```python")
	code, _, _ = strings.Cut(code, "```")
	// A transpose that is contiguous is what PyTorch keeps.
	code += `
weights, metadata = load("in")
save({name: np.ascontiguousarray(w) for name, w in weights.items()}, metadata, "out")`
	m, python := shaken(t, wargame, usual), exec.Command("python3", "-c", code)
	python.Dir = t.TempDir()
	must(0, os.WriteFile(filepath.Join(python.Dir, "in"), must(m.Bytes()), 0o600))
	if output, err := python.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if !slices.Equal(must(ReadFile(filepath.Join(python.Dir, "out"))).Weights, m.Weights) {
		t.Error("the weights are scrambled")
	}
}

func TestReadFileRefusesBySize(t *testing.T) {
	file := must(os.Create(filepath.Join(t.TempDir(), "huge")))
	defer file.Close()
	if err := file.Truncate(maxFileBytes + 1); err != nil {
		t.Fatal(err)
	}
	_, err := ReadFile(file.Name())
	wantError(t, err, "huge: a model file may be 256 MiB at most")
}

func TestBytesRefusesABrokenModel(t *testing.T) {
	m := shaken(t, wargame, usual)
	m.Weights[0] = float32(math.NaN())
	_, err := m.Bytes()
	wantError(t, err, `"entity1.weight" holds NaN`)
	m.Weights = m.Weights[1:]
	_, err = m.Bytes()
	wantError(t, err, "its shape and features need")
}
