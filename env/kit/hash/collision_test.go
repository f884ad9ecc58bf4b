package hash

import "testing"

// A state's words are small fields side by side, so two states differ in a few bits of neighbouring words.
func TestAFewBitsOfOneWordDoNotUndoABitOfTheLast(t *testing.T) {
	seen := map[Sum][2]uint64{}
	bit := func(n int) uint64 { return 1 << n } // 0 for n = 64
	for i := range 65 {
		for j := range 65 {
			for k := j; k < 65; k++ {
				words := [2]uint64{bit(i), bit(j) | bit(k)}
				var h Sum
				h.Add(words[0])
				h.Add(words[1])
				if other, ok := seen[h]; ok && other != words {
					t.Fatalf("%x and %x have one hash", other, words)
				}
				seen[h] = words
			}
		}
	}
}
