package agents

import (
	"strconv"

	"github.com/sandtable/sandtable/search"
)

func xf(s *spec, key string, d float32) float32 {
	if t, ok := s.take(key); ok {
		f, _ := strconv.ParseFloat(t, 32)
		return float32(f)
	}
	return d
}

func xp(s *spec, settings *search.Settings) {
	settings.Method = search.Method(xf(s, "method", float32(settings.Method)))
	settings.Explore = xf(s, "explore", settings.Explore)
	settings.ValueScale = xf(s, "scale", settings.ValueScale)
	settings.Candidates = int(xf(s, "cands", float32(settings.Candidates)))
}
