package hash

import "testing"

func TestShortListsOfSmallWordsAllDiffer(t *testing.T) {
	seen := map[Sum]bool{}
	var extend func(h Sum, depth int)
	extend = func(h Sum, depth int) {
		if seen[h] {
			t.Fatalf("two lists have the hash %x", h)
		}
		seen[h] = true
		for word := uint64(0); word < 20 && depth > 0; word++ {
			next := h
			next.Add(word << (3 * word))
			extend(next, depth-1)
		}
	}
	extend(0, 4)
}
