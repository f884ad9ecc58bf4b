package web

import (
	"strings"
	"testing"
)

func TestTheBuilderHasTheCardsOfEveryBuiltInArmy(t *testing.T) {
	s := newSite(t)
	for _, game := range wargames {
		for _, r := range ask[[]roster](s, "armies/"+game, nil) {
			if r.Scene == nil || r.Warning != "" && !strings.Contains(r.Warning, "It fits") {
				t.Errorf("%s: %s", game, r.Warning)
			}
		}
	}
}
