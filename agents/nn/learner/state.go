package learner

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
)

// stateMark opens a saved state, and ends in its format's version.
const stateMark = "STSOAP\x00\x01"

// Mark remembers the weights and the optimiser as they are.
func (l *Learner) Mark() {
	l.marked = append(append(l.marked[:0], l.shared.weights...), l.soap.memory...)
	l.markedSteps = l.soap.steps
}

// Rewind undoes the steps since the last call of Mark.
func (l *Learner) Rewind() {
	copy(l.soap.memory, l.marked[copy(l.shared.weights, l.marked):])
	l.soap.resumeAt(l.markedSteps)
}

// resumeAt follows a change to the memory.
func (s *soap) resumeAt(steps uint64) {
	s.steps = steps
	for i := range s.blocks {
		s.blocks[i].invert()
	}
}

// State returns the optimiser's state. With the model's weights, it is all that
// training needs to go on bit for bit.
func (l *Learner) State() []byte {
	data := binary.LittleEndian.AppendUint64([]byte(stateMark), l.soap.steps)
	for _, m := range l.soap.memory {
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
	if end-headLen != 4*len(l.soap.memory) {
		return errors.New("the optimiser's state is for a model of another shape")
	}
	if _, err := binary.Decode(state[headLen:end], binary.LittleEndian, l.soap.memory); err != nil {
		return err
	}
	l.soap.resumeAt(binary.LittleEndian.Uint64(state[len(stateMark):]))
	return nil
}
