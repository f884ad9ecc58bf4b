package learner

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
)

// adam is AdamW (Loshchilov and Hutter, 2019). Gorgonia's solver cannot save its state.
type adam struct {
	steps uint64
	// moments holds the running mean of the gradient, then that of its square.
	moments []float32
}

// step moves weights against the gradient times scale.
func (a *adam) step(weights, gradient []float32, scale float32, h Hyper) {
	const beta1, beta2, epsilon = 0.9, 0.99, 1e-8
	a.steps++
	bias1, bias2 := 1-math.Pow(beta1, float64(a.steps)), math.Sqrt(1-math.Pow(beta2, float64(a.steps)))
	kernel.Adam(weights, a.moments, a.moments[len(weights):], gradient, &kernel.AdamStep{
		Scale: scale, Beta1: beta1, Beta2: beta2, Keep: 1 - h.Rate*h.Decay,
		Rate: float32(float64(h.Rate) * bias2 / bias1), Epsilon: float32(epsilon * bias2),
	})
}

// stateMark opens a saved state, and ends in its format's version.
const stateMark = "STADAM\x00\x01"

// State returns the optimiser's state. With the model's weights, it is all that
// training needs to go on bit for bit.
func (l *Learner) State() []byte {
	data := binary.LittleEndian.AppendUint64([]byte(stateMark), l.adam.steps)
	for _, m := range l.adam.moments {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(m))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Restore takes up what [Learner.State] returned for a model of the same shape
// and features. After an error the optimiser is as it was.
func (l *Learner) Restore(state []byte) error {
	const headLen = len(stateMark) + 8
	end := len(state) - crc32.Size
	if !bytes.HasPrefix(state, []byte(stateMark)) {
		return errors.New("not an optimiser's state, or one from another version of Sandtable")
	}
	if end < headLen || binary.LittleEndian.Uint32(state[end:]) != crc32.ChecksumIEEE(state[:end]) {
		return errors.New("the optimiser's state is damaged: its checksum is wrong")
	}
	if end-headLen != 4*len(l.adam.moments) {
		return fmt.Errorf("the optimiser's state is for %d weights, and the model has %d", (end-headLen)/8, l.layout.Len)
	}
	if _, err := binary.Decode(state[headLen:end], binary.LittleEndian, l.adam.moments); err != nil {
		return err
	}
	l.adam.steps = binary.LittleEndian.Uint64(state[len(stateMark):])
	return nil
}
