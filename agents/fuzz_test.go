package agents_test

import (
	"io/fs"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// Whatever options and script make a player, it plays a whole game.
func FuzzSpecAndScript(f *testing.F) {
	game, err := games.New().Open("pig/short", nil)
	if err != nil {
		f.Fatal(err)
	}
	script, err := fs.ReadFile(game.Rules.Files, "script.json")
	if err != nil {
		f.Fatal(err)
	}
	specs := []string{"scripted:script=a", "mcts:sims=3,script=a", "neural:sims=5", "neural:sims=0"}
	for i, options := range []string{"", "memory=1,rollout=scripted", "search=rollouts,value_scale=2,time=1ms", "temperature=0.5"} {
		f.Add(uint8(i), options, script)
	}
	f.Fuzz(func(t *testing.T, kind uint8, options string, script []byte) {
		spec := specs[int(kind)%len(specs)] + "," + options
		player, err := agents.New(spec, game.Rules, agents.Options{Files: map[string][]byte{"script": script}})
		if err != nil {
			return
		}
		if _, err := agents.NewArena(game, player, player).Play(t.Context(), env.Seed{}.Deal(0), 0, false); err != nil {
			t.Errorf("%s: %v", spec, err)
		}
	})
}
