package train

import (
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// upgrade fits a checkpoint to the rules and features that its game has now. The
// weights carry over. The optimiser and the window, which cannot, start afresh.
func (c *checkpoint) upgrade(rules *env.Rules) error {
	model, err := nn.Read(c.Model)
	if err != nil {
		return err
	}
	had, has := model.Features, rules.Features
	if c.RulesVersion == rules.Version &&
		slices.Equal(had.Globals, has.Globals) && slices.Equal(had.Entities, has.Entities) && slices.Equal(had.Menu, has.Menu) {
		return nil
	}
	c.RulesVersion, c.Optimiser, c.window = rules.Version, nil, nil
	files := []*[]byte{&c.Model, &c.Average}
	for i := range c.Past {
		files = append(files, &c.Past[i])
	}
	for _, file := range files {
		if model, err = nn.Read(*file); err != nil {
			return err
		}
		if model, err = model.For(rules); err != nil {
			return err
		}
		if *file, err = model.Bytes(); err != nil {
			return err
		}
	}
	return nil
}

// builtInName returns a game's name if its scenario, which has that hash, is the one shipped under it.
func builtInName(game env.Game, hash string) string {
	if shipped, err := games.New(game.Rules).Load(env.File{Name: game.Name}, nil); err == nil {
		if theirs, err := fingerprint(shipped.Scenario.MarshalJSON()); err == nil && theirs == hash {
			return game.Name
		}
	}
	return ""
}

// scenarioChanged reports whether the user has changed a scenario. A release may change those that it ships.
func (c *checkpoint) scenarioChanged(now curriculum) bool {
	for i, hash := range now.hashes {
		sameName := i < len(c.BuiltIn) && c.BuiltIn[i] != "" && c.BuiltIn[i] == now.builtIn[i]
		if !sameName && (i >= len(c.Scenarios) || c.Scenarios[i] != hash) {
			return true
		}
	}
	return false
}

// opponentChanged reports whether an opponent of the user's own, a file or a bot,
// has another identity than it had. The built-in ones may improve with a release.
func (c curriculum) opponentChanged(before []string) bool {
	specs := slices.DeleteFunc(slices.Clone(c.opponents), func(p *agents.Player) bool { return p.Identity == "" })
	return !slices.EqualFunc(specs, before, func(p *agents.Player, identity string) bool {
		return p.Identity == identity || len(p.Files) == 0 && !p.Clocked
	})
}
