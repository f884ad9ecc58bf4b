package nn

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
)

// Whatever header and length of body a file has, a model that is read runs and saves.
func FuzzRead(f *testing.F) {
	file := must(shaken(f, nntest.Rules(2, 2, 2), Shape{16, 16, 16, false}).Bytes())
	end := 8 + binary.LittleEndian.Uint64(file)
	body := file[end:]
	f.Add(file[8:end], uint16(0))
	f.Fuzz(func(t *testing.T, header []byte, cut uint16) {
		size := binary.LittleEndian.AppendUint64(nil, uint64(len(header)))
		m, err := Read(slices.Concat(size, header, body[min(int(cut), len(body)):]))
		if err != nil {
			return
		}
		obs := nntest.Observation(rand.New(rand.NewPCG(1, 2)), m.Features, 3, 3)
		if _, value := m.Evaluator().Evaluate(&obs); !(value >= 0 && value <= 1) {
			t.Errorf("the value is %v", value)
		}
		if _, err := m.Bytes(); err != nil {
			t.Error(err)
		}
	})
}
