package train

import (
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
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

// opponentChanged reports whether an opponent of the user's own, a file or a bot,
// has another identity than it had. The built-in ones may improve with a release.
func (c curriculum) opponentChanged(before []string) bool {
	specs := slices.DeleteFunc(slices.Clone(c.opponents), func(p *agents.Player) bool { return p.Identity == "" })
	return !slices.EqualFunc(specs, before, func(p *agents.Player, identity string) bool {
		return p.Identity == identity || len(p.Files) == 0 && !p.Clocked
	})
}
