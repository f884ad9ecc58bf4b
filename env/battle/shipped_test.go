package battle_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/games"
)

// everything is all that a card or a map can have.
var everything = []string{
	"infantry", "vehicle", "hovering", "flyby", "vehicle with seats", "hovering with seats", "flyby with seats",
	"rocket", "machine gun", "other", "blast", "several weapons", "no weapon", "sight short of range", "limit",
	"obstacles", "more than two starts",
}

// noteUses draws a scenario, and notes what its map and cards have.
func noteUses(t *testing.T, game env.Game, n int, used map[string]bool) *rules.Scenario {
	t.Helper()
	text, err := json.Marshal(game.Scenario.Draw(env.ParseSeed("uses").Derive("draw", n).Rand()))
	if err != nil {
		t.Fatal(err)
	}
	c, err := rules.Load(env.Source{File: env.File{Name: game.Name, Text: text}})
	if err != nil {
		t.Fatal(err)
	}
	note := func(name string, holds bool) { used[name] = used[name] || holds }
	note("obstacles", len(c.Map.Obstacles) > 0)
	note("bare map", len(c.Map.Obstacles) == 0)
	note("more than two starts", len(c.Map.Starts) > 2)
	for seat := range env.Seat(2) {
		for _, card := range c.Armies.Of(seat).Units {
			note(card.Type, true)
			note(fmt.Sprint(card.Type, " with seats"), card.Seats > 0)
			note("several weapons", len(card.Weapons) > 1)
			note("no weapon", len(card.Weapons) == 0)
			note("limit", card.Limit > 0)
			note("slow", card.Speed == 1)
			note("fast", card.Speed >= 16)
			note("fragile", card.HitPoints == 1)
			note("huge", card.HitPoints > 100)
			note("melee only", card.GroundReach == 1)
			note("long-ranged", card.GroundReach == 15)
			for _, w := range card.Weapons {
				note(w.Type, true)
				note("blast", w.Blast)
				note("sight short of range", w.Reach < w.Range)
			}
		}
	}
	return c
}

func wantUsed(t *testing.T, used map[string]bool, names ...string) {
	t.Helper()
	for _, name := range names {
		if !used[name] {
			t.Errorf("nothing has %q", name)
		}
	}
}

func TestShippedScenariosUseEverything(t *testing.T) {
	catalogue, used := games.New(), map[string]bool{}
	for _, name := range games.Scenarios(open(t, catalogue, "battle").Rules) {
		if name != "wild" {
			noteUses(t, open(t, catalogue, "battle/"+name), 0, used)
		}
	}
	wantUsed(t, used, everything...)
}

func TestWildDrawsGoFarBeyondThem(t *testing.T) {
	game, used := open(t, games.New(), "battle/wild"), map[string]bool{}
	for n := range 60 {
		c, usual := noteUses(t, game, n, used), rules.DefaultOptions()
		usual.Mark = c.Options.Mark
		for name, holds := range map[string]bool{
			"small army": c.Armies.Of(0).Money <= 400, "large army": c.Armies.Of(0).Money >= 2500,
			"rulebook": c.Options == usual, "house rules": c.Options != usual, "crowded map": len(c.Map.Obstacles) > 40,
		} {
			used[name] = used[name] || holds
		}
	}
	wantUsed(t, used, everything...)
	wantUsed(t, used, "slow", "fast", "fragile", "huge", "melee only", "long-ranged",
		"small army", "large army", "rulebook", "house rules", "bare map", "crowded map")
}
