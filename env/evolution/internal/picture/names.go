package picture

import (
	"regexp"
	"strconv"
	"strings"
)

// figure matches a model's number, such as 3.2, and the points and lengths that look like one.
var figure = regexp.MustCompile(`-?\d[\d.]*,-?\d[\d.]*|\d+\.\d+"?`)

// Plain names each model that a refusal, or an event of an earlier release, gives by its number.
func (s *State) Plain(text string) string {
	return figure.ReplaceAllStringFunc(text, func(found string) string {
		unit, model, _ := strings.Cut(found, ".")
		u, _ := strconv.Atoi(unit)
		n, _ := strconv.Atoi(model)
		if u < 1 || u > len(s.Units) || n < 1 || n > len(s.Units[u-1].Cards) {
			return found
		}
		return s.Units[u-1].ModelName(n)
	})
}
