package games_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type object = map[string]any

// A garbler makes mistakes that a parser gets past, which a fuzzer's changes to
// single bytes seldom do: other numbers, and parts of other sound texts.
type garbler struct {
	*rand.Rand
	sound []string
}

// garble returns a text with the few mistakes that a seed stands for. Seed 0 makes none.
func garble(text string, seed uint64, sound []string) string {
	if seed == 0 {
		return text
	}
	g := garbler{rand.New(rand.NewPCG(seed, 0)), sound}
	var value, donor any
	if !strings.HasPrefix(text, "{") || json.Unmarshal([]byte(text), &value) != nil {
		return g.words(text, oneOf(g, sound))
	}
	for range 1 + g.IntN(3) {
		_ = json.Unmarshal([]byte(oneOf(g, sound)), &donor) // Without one, nothing is borrowed.
		value, donor = g.value(value, donor), nil
	}
	garbled, _ := json.Marshal(value) // It was read from JSON.
	return string(garbled)
}

func oneOf[T any](g garbler, list []T) (one T) {
	if len(list) > 0 {
		one = list[g.IntN(len(list))]
	}
	return one
}

func (g garbler) number(n float64) float64 {
	return oneOf(g, []float64{0, 1, 2, -1, n - 1, n + 1, n + 1, n + 0.01, n + 5, n - 5, -n, 2 * n, 10 * n, 127, 200, 360, 9999, 1 << 15, 1 << 31, 1 << 62})
}

var numerals = regexp.MustCompile(`\d+(\.\d+)?`)

// words changes a text's numbers, or joins its start to the end of another.
func (g garbler) words(text, donor string) string {
	if head, tail := strings.SplitAfter(text, " "), strings.Split(donor, " "); g.IntN(2) == 0 {
		text = strings.TrimSpace(strings.Join(head[:g.IntN(len(head)+1)], "") + " " + strings.Join(tail[g.IntN(len(tail)+1):], " "))
	}
	count := len(numerals.FindAllStringIndex(text, -1))
	return numerals.ReplaceAllStringFunc(text, func(numeral string) string {
		if n, err := strconv.ParseFloat(numeral, 64); err == nil && g.IntN(count+1) == 0 {
			return strconv.FormatFloat(g.number(n), 'f', -1, 64)
		}
		return numeral
	})
}

// value changes one part of a JSON value. The donor is what another has in the same place.
func (g garbler) value(value, donor any) any {
	if value == nil || donor != nil && g.IntN(12) == 0 {
		return donor
	}
	switch value := value.(type) {
	case object:
		other, _ := donor.(object)
		key := oneOf(g, append(slices.Sorted(maps.Keys(value)), slices.Sorted(maps.Keys(other))...))
		if value[key] = g.value(value[key], other[key]); g.IntN(16) == 0 {
			delete(value, key)
		}
	case []any:
		other, _ := donor.([]any)
		return g.list(value, oneOf(g, other))
	case string:
		other, _ := donor.(string)
		if g.IntN(2) == 0 {
			return other
		}
		return g.words(value, other)
	case float64:
		return g.number(value)
	case bool:
		return !value
	}
	return value
}

func (g garbler) list(list []any, donor any) []any {
	if len(list) == 0 || g.IntN(12) == 0 {
		return append(list, donor)
	}
	i := g.IntN(len(list))
	if g.IntN(12) == 0 {
		return slices.Delete(list, i, i+1)
	}
	list[i] = g.value(list[i], donor)
	return list
}
